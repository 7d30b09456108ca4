//! The producers and users of pad, statepoint and preallocation tokens.

use super::body::BodyVerifier;
use super::calls::Call;
use super::exceptions::is_funclet_pad;
use crate::ir::instructions::Kind;
use crate::ir::release::Rule;
use crate::ir::typing::{Checked, require};
use crate::ir::word::Word;
use crate::ir::{AttributeKind, AttributeName, Instruction, TypeId, TypeKind, types};

pub(super) const STATEPOINT: &str = "experimental.gc.statepoint";
pub(super) const GC_RESULT: &str = "experimental.gc.result";
pub(super) const GC_RELOCATE: &str = "experimental.gc.relocate";
pub(super) const SETUP: &str = "call.preallocated.setup";
pub(super) const SLOT: &str = "call.preallocated.arg";
pub(super) const TEARDOWN: &str = "call.preallocated.teardown";

/// The positions of a statepoint's arguments.
mod position {
    pub(super) const PATCH_BYTES: usize = 1;
    pub(super) const TARGET: usize = 2;
    pub(super) const COUNT: usize = 3;
    pub(super) const FLAGS: usize = 4;
    pub(super) const WRAPPED: usize = 5;
}

impl<'a> BodyVerifier<'_, 'a> {
    /// The call that a word names, if it is one of this intrinsic.
    pub(super) fn call_of(&self, word: Word, intrinsic: &str) -> Option<Call<'a>> {
        Call::of(self.placed(word)?).filter(|call| self.intrinsic(call.callee) == Some(intrinsic))
    }

    pub(super) fn check_token_use(&self, token: Instruction<'a>, user: Instruction<'a>) -> Checked {
        let (kind, word) = (user.data.kind, token.id().0);
        if is_funclet_pad(token.data.kind) {
            use Kind::*;
            let fits = matches!(kind, Call | Invoke | CleanupPad | CatchSwitch | CleanupReturn | CatchReturn);
            require!(fits, "`{}` cannot use the token of a pad", user.opcode_name());
        } else if self.call_of(word, STATEPOINT).is_some() {
            let projection = [GC_RESULT, GC_RELOCATE].iter().find_map(|name| self.call_of(user.id().0, name));
            let fits = projection.is_some_and(|call| call.argument(0) == word);
            require!(fits, "a statepoint's token can only be the first argument of `gc.result` or `gc.relocate`");
        } else if let Some(setup) = self.call_of(word, SETUP) {
            self.check_setup_use(
                setup,
                Call::of(user).ok_or("only a call can use the token of `preallocated.setup`")?,
            )?;
        }
        Ok(())
    }

    fn check_setup_use(&self, setup: Call<'a>, user: Call<'a>) -> Checked {
        let count = self.integer(setup.argument(0)).unwrap_or(0);
        match self.intrinsic(user.callee) {
            Some(TEARDOWN) => {}
            Some(SLOT) => {
                let fits = self.integer(user.argument(1)).is_some_and(|index| (0..count).contains(&index));
                require!(fits, "the index of `preallocated.arg` must be a constant below its setup's count, {count}");
            }
            _ => {
                let is_first = self.is_new("preallocated call", [self.id().0, setup.inst.id().0]);
                require!(is_first, "only one call can use the token of a `preallocated.setup`");
                let is_bundled = user.bundle(b"preallocated") == Some(&[setup.inst.id().0]);
                require!(is_bundled, "a call takes the token of `preallocated.setup` only in a `preallocated` bundle");
                let is_marked =
                    |&argument: &usize| self.argument_names(user, argument).has(AttributeName::PREALLOCATED);
                let marked = (0..user.arguments.len()).filter(is_marked).count() as i64;
                require!(
                    marked == count && marked > 0,
                    "the call has {marked} `preallocated` arguments, but its setup is for {count}"
                );
            }
        }
        Ok(())
    }

    pub(super) fn check_preallocation(&self, call: Call<'a>, name: &str) -> Checked {
        require!(self.call_of(call.argument(0), SETUP).is_some(), "the token must come from `preallocated.setup`");
        let has_type = self.function_names(call.attributes).has(AttributeName::PREALLOCATED);
        require!(has_type || name != SLOT, "a call of `preallocated.arg` needs the attribute `preallocated`");
        Ok(())
    }

    pub(super) fn check_has_collector(&self) -> Checked {
        require!(!self.function.garbage_collector().is_empty(), "this intrinsic needs a function that names a `gc`");
        Ok(())
    }

    /// The signature of what a statepoint calls.
    fn wrapped_signature(&self, statepoint: Call<'a>) -> Option<types::Function<'a>> {
        let attribute = self.parameter_attribute(statepoint.attributes, position::TARGET, AttributeName::ELEMENTTYPE);
        let ty = match (attribute, self.module.ty(self.type_of(statepoint.argument(position::TARGET))).kind()) {
            (Some(AttributeKind::Typed(typed)), _) => typed.ty()?,
            (_, TypeKind::TypedPointer(pointer)) => pointer.pointee(),
            _ => return None,
        };
        self.module.ty(ty).as_function()
    }

    pub(super) fn check_statepoint(&self, call: Call<'a>) -> Checked {
        self.check_has_collector()?;
        require!(!self.limits_memory(call.attributes), "a statepoint must be free to read and write all memory");
        let number = |position: usize| self.integer(call.argument(position));
        require!(number(position::PATCH_BYTES) >= Some(0), "a statepoint's number of patch bytes cannot be negative");
        require!(matches!(number(position::FLAGS), Some(0..=3)), "a statepoint's flags must be from 0 to 3");
        let wrapped =
            self.wrapped_signature(call).ok_or("a statepoint's target needs a function type as its `elementtype`")?;
        let count = number(position::COUNT).and_then(|count| usize::try_from(count).ok());
        let (count, fixed) =
            (count.ok_or("a statepoint's number of call arguments cannot be negative")?, wrapped.parameters().len());
        require!(
            count == fixed || wrapped.is_variadic() && count > fixed,
            "a statepoint passes {count} arguments to a target that takes {fixed}"
        );
        require!(
            !wrapped.is_variadic() || wrapped.result() == TypeId::VOID,
            "a statepoint's variadic target must return void"
        );
        let rest = call.arguments.get(position::WRAPPED..).and_then(|rest| rest.split_at_checked(count));
        let ends_in_zeros =
            |(_, end): &(_, &[Word])| end.len() == 2 && end.iter().all(|&it| self.integer(it) == Some(0));
        let (passed, _) =
            rest.filter(ends_in_zeros).ok_or("a statepoint's call arguments must be followed by just two zeros")?;
        for (index, (&argument, parameter)) in passed.iter().zip(wrapped.parameters()).enumerate() {
            self.module.expect_type(
                format_args!("the statepoint's call argument {index}"),
                self.type_of(argument),
                parameter,
            )?;
        }
        Ok(())
    }

    pub(super) fn check_gc_result(&self, call: Call<'a>) -> Checked {
        self.check_has_collector()?;
        if self.is_undefined(call.argument(0)) {
            return Ok(());
        }
        let statepoint =
            self.call_of(call.argument(0), STATEPOINT).ok_or("the token of `gc.result` must come from a statepoint")?;
        let wrapped = self.wrapped_signature(statepoint);
        wrapped.map_or(Ok(()), |wrapped| self.module.expect_type("`gc.result`", call.inst.ty(), wrapped.result()))
    }

    pub(super) fn check_gc_relocate(&self, call: Call<'a>) -> Checked {
        let (module, ty, mut token) = (self.module, call.inst.ty(), call.argument(0));
        require!(module.pointer_lane_space(ty).is_some(), "`gc.relocate` must give a pointer or a vector of them");
        if self.is_undefined(token) {
            return Ok(());
        }
        if let Some(pad) = self.placed(token).filter(|inst| inst.data.kind == Kind::LandingPad) {
            let mut edges = self.edges_into(self.block_of(pad));
            let only = edges.next().filter(|_| edges.next().is_none());
            token = only.ok_or("the landing pad of a statepoint must have one predecessor")?.id().0;
        }
        let statepoint =
            self.call_of(token, STATEPOINT).ok_or("the token of `gc.relocate` must come from a statepoint")?;
        let live = statepoint.bundle(b"gc-live").unwrap_or(statepoint.arguments);
        let pick = |position: usize| live.get(usize::try_from(self.unsigned(call.argument(position))?).ok()?);
        let derived =
            pick(1).and(pick(2)).ok_or("the indices of `gc.relocate` must be within the statepoint's live values")?;
        let old = self.type_of(*derived);
        let form = |ty: TypeId| (module.pointer_lane_space(ty), module.vector_shape(ty).is_some());
        require!(form(old) == form(ty), "`gc.relocate` cannot turn {} into {}", module.brief(old), module.brief(ty));
        if self.has(Rule::RelocationByCollector) {
            self.check_has_collector()?;
            let has_own_space = matches!(self.function.garbage_collector(), b"statepoint-example" | b"coreclr");
            require!(!has_own_space || form(ty).0 == Some(1), "this `gc` relocates only pointers in address space 1");
        }
        Ok(())
    }
}
