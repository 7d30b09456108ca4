//! Exception handling, instruction by instruction: where pads stand, and how they are entered.

use super::body::BodyVerifier;
use crate::ir::instructions::{self, Kind};
use crate::ir::typing::{Checked, require};
use crate::ir::word::Word;
use crate::ir::{BlockId, Instruction, InstructionKind, TypeId};

pub(super) fn is_funclet_pad(kind: Kind) -> bool {
    matches!(kind, Kind::CleanupPad | Kind::CatchPad)
}

/// Whether a kind of instruction makes a token that others nest in.
pub(super) fn is_nesting_pad(kind: Kind) -> bool {
    is_funclet_pad(kind) || kind == Kind::CatchSwitch
}

/// The block that a terminator unwinds to, unless it does not unwind or unwinds to the caller.
pub(super) fn unwind_target(inst: Instruction<'_>) -> Option<BlockId> {
    match inst.kind() {
        InstructionKind::Invoke(invoke) => Some(invoke.unwind()),
        InstructionKind::CleanupReturn(ret) => ret.unwind(),
        InstructionKind::CatchSwitch(switch) => switch.unwind(),
        _ => None,
    }
}

impl<'a> BodyVerifier<'_, 'a> {
    pub(super) fn check_exception_handling(&self, inst: Instruction<'a>) -> Checked {
        let head_kind = |block: BlockId| self.head(block).map(|head| head.data.kind);
        if let Some(target) = unwind_target(inst) {
            let fits = |kind| is_nesting_pad(kind) || kind == Kind::LandingPad && inst.data.kind == Kind::Invoke;
            require!(
                head_kind(target).is_some_and(fits),
                "`{}` cannot unwind to {}, which does not start with a pad for it",
                inst.opcode_name(),
                self.block_name(target)
            );
        }
        match inst.kind() {
            InstructionKind::Resume(resume) => {
                require!(self.function.personality().is_some(), "`resume` needs a function with a personality");
                self.check_exception_type(self.type_of(resume.value().into()))
            }
            InstructionKind::LandingPad(pad) => {
                require!(pad.is_cleanup() || !pad.clauses().is_empty(), "a `landingpad` needs a clause or `cleanup`");
                self.check_pad_standing(inst)?;
                self.check_exception_type(inst.ty())?;
                self.check_entered_by_unwinding(inst)
            }
            InstructionKind::CleanupPad(pad) => {
                self.check_pad_standing(inst)?;
                self.check_parent(pad.parent().into())?;
                self.check_entered_by_unwinding(inst)
            }
            InstructionKind::CatchSwitch(switch) => {
                self.check_pad_standing(inst)?;
                self.check_parent(switch.parent().into())?;
                require!(!switch.handlers().is_empty(), "a `catchswitch` needs a handler");
                let are_pads = switch.handlers().all(|handler| head_kind(handler) == Some(Kind::CatchPad));
                require!(are_pads, "each handler of a `catchswitch` must start with a `catchpad`");
                self.check_entered_by_unwinding(inst)
            }
            InstructionKind::CatchPad(pad) => {
                self.check_pad_standing(inst)?;
                let switch = self.placed(pad.parent().into()).filter(|parent| parent.data.kind == Kind::CatchSwitch);
                let (switch, block) =
                    (switch.ok_or("the parent of a `catchpad` must be a `catchswitch`")?, self.block_of(inst));
                let is_from_switch = self.edges_into(block).all(|edge| edge.id() == switch.id());
                require!(is_from_switch, "a `catchpad` can be entered only from its `catchswitch`");
                require!(unwind_target(switch) != Some(block), "a `catchswitch` cannot unwind to its own `catchpad`");
                Ok(())
            }
            InstructionKind::CleanupReturn(ret) => {
                require!(self.kind_of(ret.pad().into()) == Some(Kind::CleanupPad), "`cleanupret` takes a `cleanuppad`");
                Ok(())
            }
            InstructionKind::CatchReturn(ret) => {
                require!(self.kind_of(ret.pad().into()) == Some(Kind::CatchPad), "`catchret` takes a `catchpad`");
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn check_exception_type(&self, ty: TypeId) -> Checked {
        let first = self.seen.exception_type.get().unwrap_or(ty);
        self.seen.exception_type.set(Some(first));
        let (ty, first) = (self.module.brief(ty), (first != ty).then(|| self.module.brief(first)));
        first.map_or(Ok(()), |first| {
            Err(format!("the exception has type {ty} here, but {first} earlier in the function"))
        })
    }

    fn check_pad_standing(&self, pad: Instruction<'a>) -> Checked {
        let (name, block) = (pad.opcode_name(), self.block_of(pad));
        self.seen.has_funclets.set(self.seen.has_funclets.get() || is_nesting_pad(pad.data.kind));
        require!(self.function.personality().is_some(), "a `{name}` needs a function with a personality");
        require!(block != self.entry, "a `{name}` cannot be in the entry block");
        let is_first = self.head(block).is_some_and(|head| head.id() == pad.id());
        require!(is_first, "a `{name}` must be the first instruction of its block after the phis");
        Ok(())
    }

    fn check_parent(&self, parent: Word) -> Checked {
        let fits = self.is_null(parent) || self.kind_of(parent).is_some_and(is_funclet_pad);
        require!(fits, "the parent must be `none`, a `cleanuppad` or a `catchpad`");
        Ok(())
    }

    fn check_entered_by_unwinding(&self, pad: Instruction<'a>) -> Checked {
        let block = self.block_of(pad);
        for edge in self.edges_into(block) {
            let is_also_normal =
                edge.data.kind == Kind::Invoke && instructions::Invoke(edge.record()).normal() == block;
            require!(
                unwind_target(edge) == Some(block) && !is_also_normal,
                "a `{}` can be entered only by unwinding, but {} jumps to it",
                pad.opcode_name(),
                self.block_name(self.block_of(edge))
            );
        }
        Ok(())
    }
}
