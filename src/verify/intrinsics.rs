//! What single intrinsics ask of their arguments and their surroundings.

use super::body::BodyVerifier;
use super::calls::Call;
use super::lookup::is_constant;
use super::tokens::{GC_RELOCATE, GC_RESULT, SETUP, SLOT, STATEPOINT, TEARDOWN};
use crate::ir::instructions::{self, Kind, at};
use crate::ir::release::Rule;
use crate::ir::typing::{Abridged, Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{
    AttributeKind, AttributeName, ConstantKind, GlobalId, ThreadLocal, TypeId, TypeKind, attributes, types,
};

const ROUNDING_MODES: [&str; 6] = ["dynamic", "tonearest", "tonearestaway", "downward", "upward", "towardzero"];
const EXCEPTION_MODES: [&str; 3] = ["ignore", "maytrap", "strict"];
const FLOAT_PREDICATES: [&str; 14] =
    ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une"];

impl<'a> BodyVerifier<'_, 'a> {
    /// Checks a call of an intrinsic that has the type it is declared with.
    pub(super) fn check_intrinsic_call(&self, call: Call<'a>, name: &str) {
        if !self.check(self.check_signature(call)) {
            return;
        }
        if let Some(name) = name.strip_prefix("dbg.") {
            return self.check_debug_intrinsic(call, name);
        }
        if self.has(Rule::ConvergenceControl) && self.control_operation(call).is_some() {
            self.seen.has_convergence_tokens.set(true);
        }
        self.check(match name {
            STATEPOINT => self.check_statepoint(call),
            GC_RESULT => self.check_gc_result(call),
            GC_RELOCATE => self.check_gc_relocate(call),
            SLOT | TEARDOWN => self.check_preallocation(call, name),
            _ => self
                .check_surroundings(call, name)
                .and_then(|()| self.check_addresses(call, name))
                .and_then(|()| self.check_numbers(call, name)),
        });
    }

    fn check_signature(&self, call: Call<'a>) -> Checked {
        let Some(signature) = self.globals[call.callee.index()].signature else { return Ok(()) };
        let mut matched = self.immediates.borrow_mut();
        let immediates = matched
            .entry(call.callee)
            .or_insert_with(|| self.match_signature(signature, call.function_type))
            .clone()?;
        for (position, &argument) in call.arguments.iter().enumerate().take(32).filter(|it| immediates >> it.0 & 1 == 1)
        {
            // Where the attribute is there, the rules of calls have spoken.
            if !self.argument_names(call, position).has(AttributeName::IMMARG) {
                self.check_immediate(argument).map_err(|fault| format!("argument {position} {fault}"))?;
            }
        }
        Ok(())
    }

    fn check_surroundings(&self, call: Call<'a>, name: &str) -> Checked {
        let block = self.block_of(call.inst);
        match name {
            // Before LLVM 19 it is not overloaded, so a name with a type in it is some other function.
            "va_start"
                if self.has(Rule::OverloadedVaStart)
                    || self.module.global(GlobalId(call.callee)).name() == b"llvm.va_start" =>
            {
                require!(self.signature.is_variadic(), "`va_start` needs a variadic function")
            }
            "gcroot" | "gcread" | "gcwrite" => self.check_has_collector()?,
            "assume" if self.has(Rule::UnconditionalAssumptions) && call.bundles().len() > 0 => {
                require!(
                    self.integer(call.argument(0)) == Some(-1),
                    "an `assume` with bundles must have the condition `true`"
                );
            }
            "localescape" => {
                require!(block == self.entry, "`localescape` must be in the entry block");
                require!(self.is_new("localescape", [self.id().0]), "a function can call `localescape` only once");
            }
            "experimental.guard" | "experimental.deoptimize" => {
                require!(call.bundle(b"deopt").is_some(), "this intrinsic needs a `deopt` bundle");
                if name == "experimental.deoptimize" {
                    let ret = self.after(call.inst).filter(|next| next.data.kind == Kind::Return);
                    let result = if call.inst.ty() == TypeId::VOID { Word::NULL } else { call.inst.id().0 };
                    let is_returned = ret.is_some_and(|ret| ret.record().word(at::Return::value) == result);
                    require!(is_returned, "`deoptimize` must be followed by a `ret` of its result");
                }
            }
            "callbr.landingpad" if self.has(Rule::CallBranchLandingPad) => {
                let first = self.head(block).filter(|first| first.id() == call.inst.id());
                let branch = first.and(self.placed(call.argument(0))).filter(|it| it.data.kind == Kind::CallBranch);
                let is_only_source = |id| self.edges_into(block).map(|edge| edge.id() == id).min() == Some(true);
                require!(
                    branch.is_some_and(|branch| is_only_source(branch.id())),
                    "`callbr.landingpad` must start a block that only its `callbr` leads to"
                );
            }
            "eh.exceptionpointer" | "eh.exceptioncode" => {
                require!(self.kind_of(call.argument(0)) == Some(Kind::CatchPad), "this intrinsic takes a `catchpad`");
            }
            "experimental.noalias.scope.decl" => {
                require!(
                    self.tuple(call.argument(0)).is_some_and(|list| list.len() == 1),
                    "`scope.decl` takes a list of one scope"
                );
                self.check_scopes(call.argument(0))?;
            }
            _ if name.starts_with("experimental.constrained.") => self.check_constrained(call, name)?,
            _ => {}
        }
        Ok(())
    }

    fn check_constrained(&self, call: Call<'a>, name: &str) -> Checked {
        let is_among = |word: Word, prefix: &str, names: &[&str]| {
            let rest = self.text(word).and_then(|text| text.strip_prefix(prefix.as_bytes()));
            names.iter().any(|name| Some(name.as_bytes()) == rest)
        };
        let [.., before, last] = *call.arguments else { return Ok(()) };
        require!(is_among(last, "fpexcept.", &EXCEPTION_MODES), "the last argument must name how exceptions behave");
        if name.contains(".fcmp") {
            require!(is_among(before, "", &FLOAT_PREDICATES), "the comparison must name a predicate");
        } else if self.type_of(before) == TypeId::METADATA {
            require!(
                is_among(before, "round.", &ROUNDING_MODES),
                "the argument before the last must name a rounding mode"
            );
        }
        Ok(())
    }

    fn alloca_under(&self, word: Word) -> Option<(instructions::Alloca<'a>, bool)> {
        let inst = self.placed(self.strip_local_casts(word)).filter(|inst| inst.data.kind == Kind::Alloca)?;
        let alloca = instructions::Alloca(inst.record());
        let is_fixed = self.integer_type(alloca.count().into()).is_some() && !alloca.is_inalloca();
        Some((alloca, is_fixed && self.block_of(inst) == self.entry))
    }

    /// The rules about where a pointer argument comes from.
    fn check_addresses(&self, call: Call<'a>, name: &str) -> Checked {
        let (module, first) = (self.module, call.argument(0));
        let function_under =
            |word: Word| self.as_global(self.strip_local_casts(word)).filter(|it| it.as_function().is_some());
        match name {
            "lifetime.start" | "lifetime.end" if self.has(Rule::LifetimeOfAlloca) && call.arguments.len() == 1 => {
                let fits = self.kind_of(first) == Some(Kind::Alloca)
                    || matches!(self.constant_kind(first), Some(ConstantKind::Poison(_)));
                require!(fits, "a lifetime marker takes an `alloca` or `poison`");
            }
            "gcroot" => {
                let (alloca, _) = self.alloca_under(first).ok_or("the root of `gcroot` must be an `alloca`")?;
                require!(is_constant(call.argument(1)), "the metadata of `gcroot` must be a constant");
                let is_described = module.is_pointer(alloca.allocated_type()) || !self.is_null(call.argument(1));
                require!(is_described, "a root that is not a pointer needs metadata that is not null");
            }
            "stackprotector" => require!(
                self.alloca_under(call.argument(1)).is_some(),
                "the slot of `stackprotector` must be an `alloca`"
            ),
            "init.trampoline" => {
                require!(function_under(call.argument(1)).is_some(), "`init.trampoline` takes a function")
            }
            "localescape" => {
                let is_static =
                    |&word: &Word| self.is_null(word) || self.alloca_under(word).is_some_and(|alloca| alloca.1);
                require!(call.arguments.iter().all(is_static), "`localescape` takes only static allocas");
            }
            "localrecover" => {
                let parent = function_under(first).filter(|&parent| !self.is_declaration(parent));
                let count = self.escaped_count(parent.ok_or("`localrecover` takes a function that is defined")?.id());
                require!(
                    self.unsigned(call.argument(2)).is_none_or(|index| index < count),
                    "the function lets only {count} allocas escape"
                );
            }
            "threadlocal.address" if self.has(Rule::ThreadLocalAddress) => {
                let is_local = self.as_global(first).is_some_and(|global| global.thread_local() != ThreadLocal::NONE);
                require!(is_local, "`threadlocal.address` takes a thread-local global");
            }
            "coro.id" => {
                let info = self.strip_local_casts(call.argument(3));
                let table = self
                    .as_global(info)
                    .and_then(|it| it.as_variable())
                    .filter(|it| it.is_constant())
                    .and_then(|it| it.initializer());
                let is_table =
                    table.is_some_and(|table| matches!(module.constant(table).kind(), ConstantKind::Aggregate(_)));
                require!(
                    is_table || self.is_null(info),
                    "the last argument of `coro.id` must be null or a constant table"
                );
            }
            "preserve.array.access.index"
            | "preserve.struct.access.index"
            | "aarch64.ldxr"
            | "aarch64.ldaxr"
            | "arm.ldrex"
            | "arm.ldaex" => {
                self.check_element_type(call, 0)?;
            }
            "aarch64.stxr" | "aarch64.stlxr" | "arm.strex" | "arm.stlex" => self.check_element_type(call, 1)?,
            _ => {}
        }
        Ok(())
    }

    fn check_element_type(&self, call: Call<'a>, position: usize) -> Checked {
        let is_typed =
            matches!(self.module.ty(self.type_of(call.argument(position))).kind(), TypeKind::TypedPointer(_));
        let has_type = self.parameter_names(call.attributes, position).has(AttributeName::ELEMENTTYPE);
        require!(has_type || is_typed, "argument {position} of this intrinsic needs `elementtype`");
        Ok(())
    }

    /// The number of arguments of a function's `localescape`.
    fn escaped_count(&self, function: GlobalId) -> u64 {
        *self.across_functions.borrow_mut().escaped.entry(function).or_insert_with(|| {
            let calls = self
                .module
                .body(function)
                .and_then(|body| body.entry())
                .into_iter()
                .flat_map(|entry| entry.instructions());
            let escape = calls.filter_map(Call::of).find(|call| self.intrinsic(call.callee) == Some("localescape"));
            escape.map_or(0, |call| call.arguments.len() as u64)
        })
    }

    /// The rules about constant arguments and the sizes of types.
    fn check_numbers(&self, call: Call<'a>, name: &str) -> Checked {
        let (module, ty) = (self.module, call.inst.ty());
        let (number, type_at) =
            (|position| self.unsigned(call.argument(position)), |position| self.type_of(call.argument(position)));
        let at_most = |position: usize, most: u64| {
            require!(
                number(position).is_none_or(|number| number <= most),
                "argument {position} must be at most {most}"
            );
            Ok(())
        };
        let same_shape = |left: TypeId, right: TypeId| {
            let fits = module.vector_shape(left) == module.vector_shape(right);
            require!(fits, "{} and {} must have the same number of elements", module.brief(left), module.brief(right));
            Ok(())
        };
        let bits = u64::from(module.integer_lane_bits(ty).unwrap_or(0));
        match name {
            SETUP => require!(number(0).is_some(), "the count of `preallocated.setup` must be a constant"),
            "prefetch" => at_most(1, 1)
                .and(at_most(2, 3))
                .and(at_most(3, if self.has(Rule::PrefetchCache) { 1 } else { u64::MAX }))?,
            "is.fpclass" if self.has(Rule::FloatClassMask) => at_most(1, 0x3ff).and(same_shape(ty, type_at(0)))?,
            "smul.fix" | "smul.fix.sat" | "sdiv.fix" | "sdiv.fix.sat" => at_most(2, bits.saturating_sub(1))?,
            "umul.fix" | "umul.fix.sat" | "udiv.fix" | "udiv.fix.sat" => at_most(2, bits)?,
            "bswap" => require!(bits.is_multiple_of(16), "`bswap` takes an even number of bytes"),
            "scmp" | "ucmp" if self.has(Rule::ThreeWayComparison) => {
                require!(bits >= 2, "the result of a three-way comparison needs two bits");
                same_shape(ty, type_at(0))?;
            }
            "lround" | "llround" | "lrint" | "llrint" => same_shape(ty, type_at(0))?,
            "invariant.start" => {
                require!(
                    self.integer(call.argument(0)).is_none_or(|size| size >= -1),
                    "the size of `invariant.start` cannot be below -1"
                );
            }
            "ptrmask" if self.has(Rule::PointerMaskWidth) => {
                same_shape(ty, type_at(1))?;
                let fits =
                    self.pointer_widths(ty).map(|widths| widths.index_bits) == module.integer_lane_bits(type_at(1));
                require!(fits, "`ptrmask` takes a pointer and a mask as wide as its index");
            }
            "masked.load" => same_shape(ty, type_at(call.arguments.len() - 2))?,
            "masked.store" => same_shape(type_at(0), type_at(call.arguments.len() - 1))?,
            "vector.insert" if self.has(Rule::SubvectorBounds) => self.check_subvector(ty, type_at(1), number(2))?,
            "vector.extract" if self.has(Rule::SubvectorBounds) => self.check_subvector(type_at(0), ty, number(1))?,
            "memcpy.element.unordered.atomic"
            | "memmove.element.unordered.atomic"
            | "memset.element.unordered.atomic" => {
                let size = number(3).unwrap_or(1);
                require!(size.is_power_of_two(), "the size of an atomic element must be a power of two");
                for position in 0..if name.starts_with("memset") { 1 } else { 2 } {
                    let align = self.parameter_attribute(call.attributes, position, AttributeName::ALIGN);
                    let is_aligned = matches!(align, Some(AttributeKind::Integer(align)) if align.value() >= size);
                    require!(is_aligned, "argument {position} needs an `align` of at least the element's size");
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn check_subvector(&self, whole: TypeId, part: TypeId, index: Option<u64>) -> Checked {
        let module = self.module;
        require!(
            module.scalar_type(whole) == module.scalar_type(part),
            "a vector and its part must have one type of element"
        );
        let (Some(whole), Some(part), Some(index)) = (module.vector_shape(whole), module.vector_shape(part), index)
        else {
            return Ok(());
        };
        require!(index.checked_rem(part.0.into()) == Some(0), "the index of a part must be a multiple of its length");
        require!(
            whole.1 != part.1 || index.saturating_add(part.0.into()) <= u64::from(whole.0),
            "the part reaches past the end of its vector"
        );
        Ok(())
    }

    /// Checks a bundle of `llvm.assume`.
    pub(super) fn check_assumption(&self, tag: &[u8], operands: &[Word]) -> Checked {
        let is_pointer = |word: &Word| self.module.is_pointer(self.type_of(*word));
        let is_integer = |word: &Word| self.module.type_code(self.type_of(*word)) == types::Kind::Integer;
        let fits = match (tag, operands) {
            (b"ignore", _) => true,
            (b"separate_storage", _) => operands.len() == 2 && operands.iter().all(is_pointer),
            (b"align", [pointer, numbers @ ..]) => {
                is_pointer(pointer) && (1..=2).contains(&numbers.len()) && numbers.iter().all(is_integer)
            }
            (b"dereferenceable", [pointer, size]) if self.has(Rule::AssumedSizeIsAnyInteger) => {
                is_pointer(pointer) && is_integer(size)
            }
            _ => {
                let name = str::from_utf8(tag).ok().and_then(|tag| AttributeName::NAMES.value_of(tag));
                let row = name.and_then(|name| AttributeName(name).row());
                let row = row.ok_or_else(|| {
                    format!("the bundle `{}` of an `assume` is not named for an attribute", Abridged(tag))
                })?;
                match row.payload {
                    // From LLVM 23 on, each assumption has a form of its own.
                    _ if !self.has(Rule::AssumptionsLikeAttributes) => true,
                    attributes::Kind::Integer => {
                        matches!(operands, [_, number] if number.is(Tag::Constant))
                    }
                    _ if row.places & attributes::names::place::PARAMETER != 0 => operands.len() == 1,
                    _ => operands.is_empty(),
                }
            }
        };
        require!(fits, "the operands do not suit the assumption `{}`", Abridged(tag));
        Ok(())
    }
}
