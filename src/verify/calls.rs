//! Calls: their attributes against their arguments, bundles, and `musttail`.

use super::attributes::{Names, Owner};
use super::body::BodyVerifier;
use super::convergence;
use super::exceptions::is_funclet_pad;
use super::lookup::is_constant;
use super::tokens::{SETUP, SLOT, STATEPOINT};
use crate::ir::instructions::{self, Kind, at};
use crate::ir::release::SMALL_ARGUMENT_ALIGNMENT;
use crate::ir::release::{Releases, Rule, since};
use crate::ir::typing::{Abridged, Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{
    AttributeKind, AttributeListId, AttributeName as Name, BlockId, CallingConvention as Convention, CastOp,
    ConstantKind, Instruction, InstructionKind, TailCall, TypeId, globals, types,
};

/// A `call`, `invoke` or `callbr`, as words.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub(super) inst: Instruction<'a>,
    pub(super) callee: Word,
    pub(super) function_type: TypeId,
    pub(super) attributes: Option<AttributeListId>,
    pub(super) arguments: &'a [Word],
}

impl<'a> Call<'a> {
    #[inline]
    pub(super) fn of(inst: Instruction<'a>) -> Option<Self> {
        let site = inst.as_call()?;
        let (callee, arguments) = (inst.record().word(at::Call::callee), site.arguments().words());
        Some(Self { inst, callee, function_type: site.function_type(), attributes: site.attributes(), arguments })
    }

    /// An argument, or null if there are too few.
    pub(super) fn argument(&self, position: usize) -> Word {
        self.arguments.get(position).copied().unwrap_or_default()
    }

    pub(super) fn bundles(&self) -> impl ExactSizeIterator<Item = (&'a [u8], &'a [Word])> + use<'a> {
        let bundles = self.inst.body.bundles(instructions::Call(self.inst.record()).bundles());
        bundles.map(|bundle| (bundle.tag(), bundle.operands().words()))
    }

    /// The operands of the first bundle with a tag.
    pub(super) fn bundle(&self, tag: &[u8]) -> Option<&'a [Word]> {
        self.bundles().find(|bundle| bundle.0 == tag).map(|bundle| bundle.1)
    }

    pub(super) fn convention(&self) -> Convention {
        instructions::Call(self.inst.record()).calling_convention()
    }

    pub(super) fn is_musttail(&self) -> bool {
        self.inst.data.kind == Kind::Call && instructions::Call(self.inst.record()).tail_call() == TailCall::MUSTTAIL
    }
}

const ATTACHED_CALL: &[u8] = b"clang.arc.attachedcall";

/// The bundles that a call has at most one of, each with its number of operands where that is fixed, and the
/// releases that know it. To any other it is like any unknown tag.
const SINGLE_BUNDLES: [(&[u8], Option<usize>, Releases); 10] = [
    (b"deopt", None, Releases::ALL),
    (b"gc-transition", None, Releases::ALL),
    (b"gc-live", None, Releases::ALL),
    (b"funclet", Some(1), Releases::ALL),
    (b"cfguardtarget", Some(1), Releases::ALL),
    (b"ptrauth", Some(2), since(15)),
    (b"kcfi", Some(1), since(16)),
    (b"preallocated", Some(1), Releases::ALL),
    (ATTACHED_CALL, Some(1), Releases::ALL),
    (convergence::BUNDLE, Some(1), since(18)),
];

/// The conventions of functions that only the hardware enters.
const ENTRY_CONVENTIONS: [Convention; 11] = [
    Convention::AMDGPU_CS_CHAIN,
    Convention::AMDGPU_CS_CHAIN_PRESERVE,
    Convention::AMDGPU_CS,
    Convention::AMDGPU_ES,
    Convention::AMDGPU_GS,
    Convention::AMDGPU_HS,
    Convention::AMDGPU_KERNEL,
    Convention::AMDGPU_LS,
    Convention::AMDGPU_PS,
    Convention::AMDGPU_VS,
    Convention::AMDGPU_GFX_WHOLE_WAVE,
];

/// The attributes that change how an argument is passed.
const PASSING: [Name; 10] = [
    Name::INALLOCA,
    Name::INREG,
    Name::SWIFTERROR,
    Name::PREALLOCATED,
    Name::BYREF,
    Name::SRET,
    Name::BYVAL,
    Name::ALIGNSTACK,
    Name::SWIFTSELF,
    Name::SWIFTASYNC,
];
/// Those that `tailcc` and `swifttailcc` cannot keep across a tail call.
const UNKEPT: &[Name] = PASSING.split_at(5).0;

impl<'a> BodyVerifier<'_, 'a> {
    /// The function that is called, if it is called directly and by its own type.
    #[inline]
    pub(super) fn called_function(&self, call: Call<'a>) -> Option<globals::Function<'a>> {
        self.as_global(call.callee)?.as_function().filter(|function| function.value_type() == call.function_type)
    }

    /// The function attributes of a call and of what it calls.
    pub(super) fn call_names(&self, call: Call<'a>) -> Names {
        self.function_names(call.attributes) | self.callee_names(call.callee)
    }

    /// The attributes of an argument, on the call and on what it calls.
    pub(super) fn argument_names(&self, call: Call<'a>, position: usize) -> Names {
        let callee = self.called_function(call).map(|_| self.callee_parameter_names(call.callee, position));
        self.parameter_names(call.attributes, position) | callee.unwrap_or_default()
    }

    pub(super) fn check_call(&self, call: Call<'a>) {
        let signature = types::Function(self.module.record(call.function_type.0));
        let intrinsic = self.intrinsic(self.strip_casts(call.callee));
        let asm =
            if let Some(ConstantKind::InlineAsm(asm)) = self.constant_kind(call.callee) { Some(asm) } else { None };
        let owner = Owner::Call { is_intrinsic: intrinsic.is_some(), is_asm: asm.is_some() };
        // LLVM does not look at the attributes of a `callbr`.
        if call.inst.data.kind != Kind::CallBranch {
            self.check_attribute_list(call.attributes, call.function_type, owner, &|position| {
                call.arguments.get(position).map(|&argument| self.type_of(argument))
            });
            self.check(self.check_call_attributes(call, intrinsic));
        }
        self.check(self.check_callee(call, signature, intrinsic));
        self.check(self.check_call_form(call, signature));
        if call.bundles().len() > 0 {
            self.check_bundles(call, intrinsic);
        }
        if let Some(asm) = asm {
            self.check(self.check_asm_call(call, asm));
        } else if call.inst.data.kind == Kind::CallBranch {
            self.check(self.check_branch_to_intrinsic(call, intrinsic));
        }
        if call.is_musttail() {
            self.check(self.check_musttail(call, signature, asm.is_some()));
        }
        if let Some(name) = intrinsic.filter(|_| self.called_function(call).is_some()) {
            self.check_intrinsic_call(call, name);
        }
        self.check_debug(self.check_inlinable_has_location(call));
    }

    fn check_callee(&self, call: Call<'a>, signature: types::Function<'a>, intrinsic: Option<&str>) -> Checked {
        let convention = call.convention();
        let is_chain = matches!(convention, Convention::AMDGPU_CS_CHAIN | Convention::AMDGPU_CS_CHAIN_PRESERVE);
        let is_entry = ENTRY_CONVENTIONS.contains(&convention) || convention == Convention::SPIR_KERNEL;
        let is_callable =
            !is_entry || !self.has(if is_chain { Rule::UncallableChains } else { Rule::UncallableEntries });
        require!(is_callable, "a function of the convention `{convention:?}` cannot be called");
        let Some(name) = intrinsic else {
            let mut parameters = signature.parameters();
            if let Some(ty) = parameters.find(|&ty| ty == TypeId::METADATA || self.module.is_token_like(ty)) {
                return Err(format!("only an intrinsic can take a {} as a fixed argument", self.module.brief(ty)));
            }
            let result = signature.result();
            let is_special = self.module.is_token_like(result) || self.module.type_code(result) == types::Kind::X86Amx;
            require!(!is_special, "only an intrinsic can return a {}", self.module.brief(result));
            return self.check_passed_alignments(signature);
        };
        let declared = self.as_global(self.strip_casts(call.callee)).map(|global| global.value_type());
        require!(
            declared == Some(call.function_type),
            "an intrinsic must be called with the type that it is declared with"
        );
        let is_tile =
            |&word: &Word| is_constant(word) && self.module.type_code(self.type_of(word)) == types::Kind::X86Amx;
        require!(!call.arguments.iter().any(is_tile), "an intrinsic cannot take a constant x86_amx");
        let can_be_invoked = [STATEPOINT, "donothing", "coro.resume", "coro.destroy", "wasm.rethrow"].contains(&name)
            || name == "wasm.throw" && self.has(Rule::InvokedThrow)
            || ["seh.try.", "seh.scope.", "coro.await.suspend.", "experimental.patchpoint"]
                .iter()
                .any(|it| name.starts_with(it));
        require!(can_be_invoked || call.inst.data.kind != Kind::Invoke, "this intrinsic cannot be invoked");
        Ok(())
    }

    fn check_passed_alignments(&self, signature: types::Function<'a>) -> Checked {
        let most: u64 = if self.has(Rule::SmallByValAlign) { SMALL_ARGUMENT_ALIGNMENT } else { 1 << 32 };
        // No builtin type is aligned that far.
        for ty in signature.parameters().chain([signature.result()]).filter(|ty| ty.index() >= types::BUILTIN.len()) {
            if self.has(Rule::ArgumentAlign) && !self.module.is_pointer(ty) && !self.types[ty.index()].is_unsized {
                let fits = self.layout.of_type(self.module, ty).map_or(true, |layout| layout.align().bytes() <= most);
                require!(
                    fits,
                    "a call cannot pass {}, which is aligned to more than {most} bytes",
                    self.module.brief(ty)
                );
            }
        }
        Ok(())
    }

    fn check_branch_to_intrinsic(&self, call: Call<'a>, intrinsic: Option<&str>) -> Checked {
        require!(
            intrinsic == Some("amdgcn.kill") && self.has(Rule::CallBranchToKill),
            "`callbr` can only call inline assembly"
        );
        require!(call.bundles().len() == 0, "a `callbr` of an intrinsic cannot have bundles");
        let targets = self.body.block_list(instructions::CallBranch(call.inst.record()).indirect_targets()).words();
        let is_end = |it: Instruction<'a>| {
            it.data.kind == Kind::Unreachable || self.call_of(it.id().0, "amdgcn.unreachable").is_some()
        };
        let fits = matches!(targets, &[target] if self.head(BlockId(target)).is_some_and(is_end));
        require!(fits, "`amdgcn.kill` needs one indirect target, which is unreachable");
        Ok(())
    }

    fn check_call_attributes(&self, call: Call<'a>, intrinsic: Option<&str>) -> Checked {
        let own = self.function_names(call.attributes);
        let callee = self.strip_casts(call.callee);
        let is_undefined = || self.definition(callee).is_none() && self.kept_attributes(callee).is_none();
        let is_backed = self.callee_names(callee).has(Name::SPECULATABLE) || intrinsic.is_some() && is_undefined();
        require!(!own.has(Name::SPECULATABLE) || is_backed, "a call can be `speculatable` only if its callee is");
        require!(
            !own.has(Name::PREALLOCATED) || intrinsic == Some(SLOT),
            "only a call of `preallocated.arg` can itself be `preallocated`"
        );
        require!(!own.has(Name::JUMPTABLE), "a call cannot be `jumptable`");
        let notable = Names::of(&[Name::INALLOCA, Name::SWIFTERROR, Name::IMMARG, Name::PREALLOCATED, Name::SRET]);
        for position in 0..call.arguments.len() {
            let names = self.argument_names(call, position);
            if names.meets(notable) {
                self.check_argument(
                    call,
                    position,
                    self.kept(names, self.type_of(call.arguments[position])),
                    intrinsic,
                )
                .map_err(|fault| format!("argument {position} {fault}"))?;
            }
        }
        Ok(())
    }

    fn check_argument(&self, call: Call<'a>, position: usize, names: Names, intrinsic: Option<&str>) -> Checked {
        let argument = call.arguments[position];
        let alloca = |word: Word| {
            self.placed(word).filter(|it| it.data.kind == Kind::Alloca).map(|it| instructions::Alloca(it.record()))
        };
        if names.has(Name::INALLOCA) {
            require!(position + 1 == call.arguments.len(), "is `inalloca`, but is not the last");
            let is_plain_alloca = alloca(self.strip_local_casts(argument)).is_some_and(|alloca| !alloca.is_inalloca());
            require!(!is_plain_alloca, "is `inalloca`, but its `alloca` is not");
        }
        if position >= types::Function(self.module.record(call.function_type.0)).parameters().len() {
            require!(!names.has(Name::SRET) || intrinsic == Some(STATEPOINT), "is variadic, and so cannot be `sret`");
            return Ok(());
        }
        if names.has(Name::SWIFTERROR) {
            let is_parameter = argument.is(Tag::Argument)
                && self.parameter_names(self.function.attributes(), argument.index()).has(Name::SWIFTERROR);
            let fits = is_parameter || alloca(argument).is_some_and(|alloca| alloca.is_swifterror());
            require!(fits, "is `swifterror`, but is not a `swifterror` `alloca` or parameter");
        }
        if names.has(Name::IMMARG) && intrinsic.is_some() {
            let is_declared = self.may_be_immediate(call.callee, position);
            require!(is_declared, "is `immarg` on the call, but not on the intrinsic");
            self.check_immediate(argument)?;
            let is_outside =
                self.has(Rule::ImmediateInRange) && self.is_outside_defined_range(call.callee, position, argument);
            require!(!is_outside, "is outside its `range`");
            let range = [call.attributes, self.kept_attributes(call.callee)]
                .into_iter()
                .find_map(|list| self.parameter_attribute(list, position, Name::RANGE));
            if let Some(AttributeKind::Range(range)) = range.filter(|_| self.has(Rule::ImmediateInRange)) {
                let is_outside = self.interval(range.lower().0, range.upper().0).zip(self.bits_of(argument));
                require!(is_outside.is_none_or(|(interval, value)| interval.contains(value)), "is outside its `range`");
            }
        }
        if names.has(Name::PREALLOCATED) {
            let has_bundle = call.bundle(b"preallocated").is_some();
            require!(
                has_bundle != call.is_musttail(),
                "is `preallocated`, which needs either that bundle or `musttail`"
            );
        }
        Ok(())
    }

    fn check_immediate(&self, argument: Word) -> Checked {
        let kind = self.constant_kind(argument);
        let is_number =
            matches!(kind, Some(ConstantKind::Integer(_) | ConstantKind::WideInteger(_) | ConstantKind::Float(_)));
        let is_vector = self.has(Rule::VectorImmediates)
            && kind.is_some()
            && self.module.vector_shape(self.type_of(argument)).is_some();
        require!(is_number || is_vector, "must be a plain number, since it is `immarg`");
        Ok(())
    }

    /// The value under a few casts and offsets of zero.
    pub(super) fn strip_local_casts(&self, word: Word) -> Word {
        let under = |&word: &Word| match self.placed(word)?.kind() {
            InstructionKind::Cast(cast) if matches!(cast.op(), CastOp::BITCAST | CastOp::ADDRSPACECAST) => {
                Some(cast.operand().into())
            }
            InstructionKind::GetElementPtr(gep) if gep.indices().all(|index| self.is_null(index.into())) => {
                Some(gep.pointer().into())
            }
            _ => None,
        };
        // Unreachable code may cast in a circle.
        self.strip_casts(std::iter::successors(Some(word), under).take(64).last().unwrap_or(word))
    }

    fn check_bundles(&self, call: Call<'a>, intrinsic: Option<&str>) {
        let mut counts = [0; SINGLE_BUNDLES.len()];
        for (tag, operands) in call.bundles() {
            for &operand in operands.iter().filter(|_| tag != ATTACHED_CALL) {
                self.check(self.check_operand(call.inst, usize::MAX, operand, None));
            }
            if tag == convergence::BUNDLE && self.has(Rule::ConvergenceControl) {
                self.seen.has_convergence_tokens.set(true);
            }
            if let Some(row) = SINGLE_BUNDLES.iter().position(|row| row.0 == tag && self.has(row.2)) {
                counts[row] += 1;
                self.check(self.check_bundle(call, (tag, operands), SINGLE_BUNDLES[row].1, counts[row]));
            } else if intrinsic == Some("assume") {
                self.check(self.check_assumption(tag, operands));
            }
        }
    }

    fn check_bundle(
        &self,
        call: Call<'a>,
        (tag, operands): (&[u8], &[Word]),
        wanted: Option<usize>,
        count: u32,
    ) -> Checked {
        require!(count == 1, "a call can have only one `{}` bundle", Abridged(tag));
        let wanted = wanted.unwrap_or(operands.len());
        require!(
            operands.len() == wanted,
            "a `{}` bundle takes {wanted} operands, not {}",
            Abridged(tag),
            operands.len()
        );
        let is_i32 = |word: Word| self.integer_type(word) == Some(TypeId::I32);
        match tag {
            b"funclet" => {
                require!(
                    self.kind_of(operands[0]).is_some_and(is_funclet_pad),
                    "a `funclet` bundle takes a `cleanuppad` or a `catchpad`"
                );
            }
            b"ptrauth" => {
                require!(
                    is_i32(operands[0]) && self.type_of(operands[1]) == TypeId::I64,
                    "a `ptrauth` bundle takes a constant i32 and an i64"
                );
                require!(self.called_function(call).is_none(), "a direct call cannot have a `ptrauth` bundle");
            }
            b"kcfi" => require!(is_i32(operands[0]), "a `kcfi` bundle takes a constant i32"),
            b"preallocated" => {
                require!(
                    self.call_of(operands[0], SETUP).is_some(),
                    "a `preallocated` bundle takes the token of `preallocated.setup`"
                );
            }
            ATTACHED_CALL => {
                let ty = call.inst.ty();
                let fits =
                    self.module.is_pointer(ty) || ty == TypeId::VOID && self.call_names(call).has(Name::NORETURN);
                require!(fits, "a call with an attached call must return a pointer, or not return");
                let name = self.as_global(operands[0]).map_or(&[][..], |global| global.name());
                let action = name.strip_prefix(b"llvm.objc.").or(name.strip_prefix(b"objc_"));
                let action = action.and_then(|name| name.strip_suffix(b"AutoreleasedReturnValue"));
                require!(
                    matches!(action, Some(b"retain" | b"unsafeClaim"))
                        || action == Some(b"claim") && self.has(Rule::ClaimedResults),
                    "an attached call must retain or claim the result"
                );
            }

            _ => {}
        }
        Ok(())
    }

    fn check_musttail(&self, call: Call<'a>, callee: types::Function<'a>, is_asm: bool) -> Checked {
        let (module, caller, convention) = (self.module, self.signature, call.convention());
        let are_alike = |left: TypeId, right: TypeId| {
            left == right
                || module.is_pointer(left) && module.ty(left).address_space() == module.ty(right).address_space()
        };
        require!(!is_asm, "inline assembly cannot be called `musttail`");
        require!(
            caller.is_variadic() == callee.is_variadic(),
            "a `musttail` call must be variadic just if its caller is"
        );
        require!(are_alike(caller.result(), callee.result()), "a `musttail` call must have its caller's result type");
        require!(
            convention == self.function.calling_convention(),
            "a `musttail` call must have its caller's convention"
        );
        self.check_musttail_return(call.inst)?;
        let lists = [self.function.attributes(), call.attributes];
        if matches!(convention, Convention::TAIL | Convention::SWIFT_TAIL) {
            for list in lists.into_iter().flatten().filter(|list| self.is_new("tail convention", [list.0])) {
                let names =
                    module.attribute_list(list).parameters().fold(Names::default(), |all, set| all | self.names(set));
                let unkept = UNKEPT.iter().find(|&&name| names.has(name));
                unkept.map_or(Ok(()), |name| {
                    Err(format!("a `musttail` call under `{convention:?}` cannot involve `{name:?}`"))
                })?;
            }
            require!(!caller.is_variadic(), "a `musttail` call under `{convention:?}` cannot be variadic");
            return Ok(());
        }
        if self.intrinsic(call.callee).is_none() {
            let (ours, theirs) = (caller.parameters(), callee.parameters());
            let are_same = ours.len() == theirs.len() && ours.zip(theirs).all(|(left, right)| are_alike(left, right));
            require!(are_same, "a `musttail` call must have its caller's parameter types");
        }
        for position in 0..caller.parameters().len().min(call.arguments.len()) {
            let is_copied = self.parameter_names(lists[0], position).meets(Names::of(&[Name::BYVAL, Name::BYREF]));
            let kept = self.kept(Names::of(&PASSING), self.type_of(call.arguments[position]));
            for name in PASSING.into_iter().filter(|&name| kept.has(name)).chain(is_copied.then_some(Name::ALIGN)) {
                let [ours, theirs] = lists.map(|list| self.find_attribute(self.parameter_set(list, position), name));
                require!(
                    ours == theirs,
                    "a `musttail` call and its caller differ in `{name:?}` on parameter {position}"
                );
            }
        }
        Ok(())
    }

    fn check_musttail_return(&self, call: Instruction<'a>) -> Checked {
        let (mut result, mut next) = (call, self.after(call));
        if let Some(inst) = next
            && let InstructionKind::Cast(cast) = inst.kind()
            && cast.op() == CastOp::BITCAST
            && self.has(Rule::CastAfterMustTail)
            && Word::from(cast.operand()) == call.id().0
        {
            (result, next) = (inst, self.after(inst));
        }
        let ret =
            next.filter(|next| next.data.kind == Kind::Return).ok_or("a `musttail` call must be followed by `ret`")?;
        let value = ret.record().word(at::Return::value);
        require!(
            value.is_null() || value == result.id().0 || self.is_undefined(value),
            "the result of a `musttail` call must be returned"
        );
        Ok(())
    }
}
