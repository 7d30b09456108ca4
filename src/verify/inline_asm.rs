//! The constraints of inline assembly, against its type and its calls.

use foldhash::HashSet;

use super::body::BodyVerifier;
use super::calls::Call;
use crate::ir::constants::InlineAsm;
use crate::ir::constraints::Constraint;
use crate::ir::instructions::CallBranch;
use crate::ir::release::Rule;
use crate::ir::typing::{Checked, require};
use crate::ir::word::Word;
use crate::ir::{AttributeName, BlockId, ConstantKind, InstructionKind, Module, TypeId};

impl Module {
    pub(crate) fn check_constraints(&self, asm: InlineAsm<'_>) -> Checked {
        let Some(signature) = self.ty(asm.function_type()).as_function() else { return Ok(()) };
        let constraints = Constraint::all(asm);
        require!(!signature.is_variadic(), "inline assembly cannot be variadic");
        require!(
            constraints.clone().map(Constraint::rank).is_sorted(),
            "constraints must be outputs, then inputs, then clobbers"
        );
        let outputs = constraints.clone().filter(|&constraint| constraint == Constraint::Output).count();
        let (result, fields) = (signature.result(), self.ty(signature.result()).struct_fields());
        let fits = match outputs {
            0 => result == TypeId::VOID,
            1 => fields.is_none(),
            _ => fields.is_some_and(|fields| fields.len() == outputs),
        };
        require!(fits, "inline assembly with {outputs} outputs cannot return {}", self.brief(result));
        let (inputs, parameters) = (constraints.filter(Constraint::has_argument).count(), signature.parameters().len());
        require!(inputs == parameters, "inline assembly with {inputs} inputs cannot have {parameters} parameters");
        Ok(())
    }
}

impl<'a> BodyVerifier<'_, 'a> {
    fn check_targets_by_address(&self, call: Call<'a>, branch: CallBranch<'a>) -> Checked {
        let block_at = |&argument: &Word| match self.constant_kind(argument)? {
            ConstantKind::BlockAddress(address) if address.function() == self.id() => Some(address.block()),
            _ => None,
        };
        let passed: HashSet<BlockId> = call.arguments.iter().filter_map(block_at).collect();
        let mut targets = HashSet::from_iter([branch.default()]);
        for target in self.body.block_list(branch.indirect_targets()) {
            require!(targets.insert(target), "the targets of a `callbr` must differ");
            require!(passed.contains(&target), "the address of each indirect target must be an argument");
        }
        Ok(())
    }

    pub(super) fn check_asm_call(&self, call: Call<'a>, asm: InlineAsm<'a>) -> Checked {
        self.module.expect_type("the inline assembly", asm.function_type(), call.function_type)?;
        let mut targets = 0;
        if let InstructionKind::CallBranch(branch) = call.inst.kind() {
            require!(!asm.can_unwind(), "the assembly of a `callbr` cannot unwind");
            targets = self.body.block_list(branch.indirect_targets()).len();
            if self.has(Rule::CallBranchByAddress) {
                self.check_targets_by_address(call, branch)?;
            }
        }
        if !self.is_new("constraints", [call.callee, call.attributes.into(), Word(targets as u32)]) {
            return Ok(());
        }
        let labels = Constraint::all(asm).filter(|&constraint| constraint == Constraint::Label).count();
        // Up to LLVM 14 the targets were passed as arguments.
        require!(
            labels == targets || !self.has(Rule::CallBranchLabels),
            "the assembly has {labels} label constraints for {targets} indirect targets"
        );
        for (position, (constraint, &argument)) in
            Constraint::all(asm).filter(Constraint::has_argument).zip(call.arguments).enumerate()
        {
            let has_type = self.parameter_names(call.attributes, position).has(AttributeName::ELEMENTTYPE);
            if !self.has(Rule::IndirectAsmElementType) {
                break;
            } else if constraint == Constraint::Input {
                require!(!has_type, "argument {position} has `elementtype`, but its constraint is not indirect");
            } else {
                let fits = has_type && self.module.is_pointer(self.type_of(argument));
                require!(
                    fits,
                    "argument {position} has an indirect constraint, and so must be a pointer with `elementtype`"
                );
            }
        }
        Ok(())
    }
}
