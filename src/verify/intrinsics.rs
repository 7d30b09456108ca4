//! What single intrinsics ask of their surroundings, and of where their pointers come from.

use super::body::BodyVerifier;
use super::calls::Call;
use super::lookup::is_constant;
use super::tokens::{GC_RELOCATE, GC_RESULT, SETUP, SLOT, STATEPOINT, TEARDOWN};
use crate::ir::instructions::{self, Kind, at};
use crate::ir::release::Rule;
use crate::ir::typing::{Abridged, Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeName, ConstantKind, GlobalId, ThreadLocal, TypeId, TypeKind, attributes, types};

impl<'a> BodyVerifier<'_, 'a> {
    /// Checks a call of an intrinsic that has the type it is declared with.
    pub(super) fn check_intrinsic_call(&self, call: Call<'a>, name: &str) {
        if !self.check(self.check_signature(call.callee, call.function_type)) {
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
                .and_then(|()| self.check_intrinsic_operands(call, name)),
        });
    }

    fn check_surroundings(&self, call: Call<'a>, name: &str) -> Checked {
        let block = self.block_of(call.inst);
        match name {
            "va_start" => {
                require!(self.signature.is_variadic(), "`va_start` needs a variadic function")
            }
            SETUP => require!(
                self.unsigned(call.argument(0)).is_some(),
                "the count of `preallocated.setup` must be a constant"
            ),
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
            _ => {}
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
                    || self.has(Rule::StructuredAlloca) && self.call_of(first, "structured.alloca").is_some()
                    || matches!(self.constant_kind(first), Some(ConstantKind::Poison(_)));
                require!(fits, "a lifetime marker takes an `alloca` or `poison`");
            }
            "structured.alloca" if self.has(Rule::StructuredAlloca) => {
                let result = call.attributes.and_then(|list| module.attribute_list(list).result());
                require!(
                    self.names(result).has(AttributeName::ELEMENTTYPE),
                    "the result of this intrinsic needs `elementtype`"
                );
            }
            "structured.gep" => self.check_element_type(call, 0)?,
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
