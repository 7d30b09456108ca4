//! Leading what unwinds out of an inlined body to where its `invoke` did.

use super::Site;
use crate::error::{Result, error};
use crate::ir::build::Builder;
use crate::ir::instructions::{Kind, at};
use crate::ir::word::{BlockId, InstId, Word};
use crate::ir::{AttributeName, ConstantKind, Instruction, Module, TypeId};

/// A phi of the unwind destination, and its value for the `invoke`.
type Entry = (InstId, Word);

impl Module {
    fn may_unwind(&self, inst: Instruction<'_>) -> bool {
        let Some(call) = inst.as_call().filter(|_| inst.data.kind == Kind::Call) else { return false };
        match call.callee().as_constant().map(|callee| self.constant(callee).kind()) {
            _ if self.call_has(call, AttributeName::NOUNWIND) => false,
            Some(ConstantKind::InlineAsm(asm)) => asm.can_unwind(),
            // No release lets these be invoked.
            _ => !self.is_plain_intrinsic(inst) && !self.callee_name(inst).starts_with(b"llvm.objc."),
        }
    }
}

impl Builder<'_> {
    /// Makes the copy's calls invokes, gives its landing pads the outer one's clauses, and has its `resume`s go on in
    /// the outer one's block. The invokes take the place of their calls in `copied`.
    pub(super) fn forward_unwinding(&mut self, site: &Site, unwind: BlockId, copied: &mut [InstId]) -> Result<()> {
        let mut entries: Vec<Entry> = Vec::new();
        for (phi, position) in self.phi_entries(self.block_of(site.call)?)?.into_iter().rev() {
            if self.block_of(phi)? == unwind {
                entries.push((phi, self.instruction(phi)?.record().words[position]));
                self.module.swap_remove_pair(self.function, phi, position);
            }
        }
        let pad = self.body()?.block(unwind).pad().map(|pad| pad.id());
        let pad = pad.ok_or_else(|| error!(Misuse, "{unwind:?} has no pad"))?;
        let mut resumes = Vec::new();
        for inst in copied {
            let view = self.instruction(*inst)?;
            match view.data.kind {
                Kind::Resume => resumes.push(*inst),
                Kind::LandingPad => self.inherit_clauses(*inst, pad),
                _ if self.module.may_unwind(view) => *inst = self.make_invoke(*inst, unwind, &entries)?,
                _ => {}
            }
        }
        if resumes.is_empty() { Ok(()) } else { self.forward_resumes(&resumes, pad, &entries) }
    }

    fn inherit_clauses(&mut self, inner: InstId, outer: InstId) {
        let outer = self.module.inst_parts(self.function, outer).0;
        let (mut words, attachments, name) = self.module.inst_parts(self.function, inner);
        words[at::LandingPad::is_cleanup] = words[at::LandingPad::is_cleanup].max(outer[at::LandingPad::is_cleanup]);
        words.extend(&outer[at::LandingPad::clauses..]);
        self.module.store_inst(self.function, inner, &words, &attachments, name);
    }

    fn make_invoke(&mut self, call: InstId, unwind: BlockId, entries: &[Entry]) -> Result<InstId> {
        let (block, ty) = (self.block_of(call)?, self.type_of(call.0));
        let next = self.data()?.next_inst(block, call).ok_or_else(|| error!(Misuse, "{block:?} has no terminator"))?;
        let normal = self.split_before(next, b"")?;
        let (old, attachments, name) = self.module.inst_parts(self.function, call);
        let words = [&old[..at::Invoke::normal], &[normal.0, unwind.0], &old[at::Call::arguments..]].concat();
        let invoke = self.put(Kind::Invoke, ty, &words, call)?;
        self.replace_local(call.0, invoke.0);
        self.module.body_mut(self.function).detach_inst(call);
        self.module.store_inst(self.function, invoke, &words, &attachments, name);
        entries.iter().for_each(|&(phi, value)| self.module.push_element(self.function, phi, &[value, block.0]));
        Ok(invoke)
    }

    /// Splits the outer block after its pad. Phis there join the pad, and each phi before it, with the `resume`s.
    fn forward_resumes(&mut self, resumes: &[InstId], pad: InstId, entries: &[Entry]) -> Result<()> {
        let unwind = self.block_of(pad)?;
        let first =
            self.data()?.next_inst(unwind, pad).ok_or_else(|| error!(Misuse, "{unwind:?} has no terminator"))?;
        let handler = self.split_before(first, b"")?;
        self.branch_at_end(unwind, handler, self.instruction(pad)?.location());

        let mut joined = Vec::new();
        for (old, value) in entries.iter().map(|&(phi, value)| (phi, Some(value))).chain([(pad, None)]) {
            let phi = self.put(Kind::Phi, self.type_of(old.0), &[Word::NULL], first)?;
            self.replace_local(old.0, phi.0);
            self.module.push_element(self.function, phi, &[old.0, unwind.0]);
            joined.push((old.0, phi, value));
        }
        // In a loop through the handler, the copy may have been handed what now has a phi.
        let current = |value: Word| joined.iter().find(|it| it.0 == value).map_or(value, |it| it.1.0);
        let values: Vec<_> = joined.iter().map(|&(_, phi, value)| (phi, value.map(current))).collect();
        for &resume in resumes {
            let (block, exception) =
                (self.block_of(resume)?, self.instruction(resume)?.record().word(at::Resume::value));
            for &(phi, value) in &values {
                self.module.push_element(self.function, phi, &[value.unwrap_or(exception), block.0]);
            }
            self.put(Kind::Branch, TypeId::VOID, &[handler.0], resume)?;
            self.discard(resume);
        }
        Ok(())
    }
}
