//! Saying where a source variable is, in the form that the module uses: debug records, or calls of `llvm.dbg.*`.

use super::{Builder, InstructionFields, inst};
use crate::error::{Result, ensure};
use crate::ir::instructions::Kind;
use crate::ir::release::Feature;
use crate::ir::word::{InstId, NodeId, Tag, Word};
use crate::ir::{Instruction, Module, Value};

impl Module {
    /// Whether an instruction is a call of `llvm.dbg.value` or its kin.
    pub(crate) fn is_debug_call(&self, inst: Instruction<'_>) -> bool {
        let callee = inst.as_call().filter(|_| inst.data.kind == Kind::Call).and_then(|call| call.callee().as_global());
        callee.is_some_and(|callee| self.global(callee).name().starts_with(b"llvm.dbg."))
    }

    /// LLVM cannot read a module with both forms, so one that has calls gets more of them.
    fn uses_debug_calls(&mut self) -> bool {
        let has_calls = || self.bodies().flat_map(|body| body.instructions()).any(|inst| self.is_debug_call(inst));
        let uses_calls = self.edits.uses_debug_calls.unwrap_or_else(|| !self.has(Feature::DebugRecords) || has_calls());
        *self.edits.uses_debug_calls.insert(uses_calls)
    }
}

/// # Variables and labels of the source
///
/// These make a debug record, or the call that stands for one before LLVM 19 and in modules that have such calls.
/// The builder must have a location. A value may be an [`arg_list`](Self::arg_list).
impl Builder<'_> {
    /// `#dbg_value`: from here on, a variable has this value.
    pub fn debug_value(&mut self, value: impl Into<Value>, variable: NodeId, expression: NodeId) -> Result<InstId> {
        let value = value.into();
        let record = inst::DebugValue::new().value(value).variable(variable).expression(expression);
        self.record_or_call(record, "llvm.dbg.value", &[value, variable.into(), expression.into()])
    }

    /// `#dbg_declare`: a variable is at this address.
    pub fn debug_declare(&mut self, address: impl Into<Value>, variable: NodeId, expression: NodeId) -> Result<InstId> {
        let address = address.into();
        let record = inst::DebugDeclare::new().value(address).variable(variable).expression(expression);
        self.record_or_call(record, "llvm.dbg.declare", &[address, variable.into(), expression.into()])
    }

    /// `#dbg_assign`: the store that has `assign_id` attached gives a variable this value. The value and the address
    /// each come with their expression.
    pub fn debug_assign(
        &mut self,
        variable: NodeId,
        assign_id: NodeId,
        (value, expression): (impl Into<Value>, NodeId),
        (address, address_expression): (impl Into<Value>, NodeId),
    ) -> Result<InstId> {
        let (value, address) = (value.into(), address.into());
        let record = inst::DebugAssign::new().value(value).variable(variable).expression(expression);
        let record = record.assign_id(assign_id).address(address).address_expression(address_expression);
        let operands =
            [value, variable.into(), expression.into(), assign_id.into(), address, address_expression.into()];
        self.record_or_call(record, "llvm.dbg.assign", &operands)
    }

    /// `#dbg_label`: a label is here.
    pub fn debug_label(&mut self, label: NodeId) -> Result<InstId> {
        self.record_or_call(inst::DebugLabel::new().label(label), "llvm.dbg.label", &[label.into()])
    }

    fn record_or_call(
        &mut self,
        record: impl Into<InstructionFields>,
        name: &str,
        operands: &[Value],
    ) -> Result<InstId> {
        if !self.module.uses_debug_calls() {
            return self.insert(record);
        }
        // All is checked before the intrinsic is declared, so that a refusal adds nothing.
        self.insertion_point()?;
        ensure!(self.location().is_some(), Misuse, "a call of {name} needs a location; call `set_location` first");
        let mut arguments = Vec::new();
        for &operand in operands {
            let word: Word = self.own(operand)?;
            let is_metadata = matches!(word.tag(), Tag::Node | Tag::String | Tag::Group);
            arguments.push(if is_metadata { operand } else { self.wrap(operand)?.into() });
        }
        let intrinsic = self.module.declare_intrinsic(name, &[])?;
        self.call(intrinsic, &arguments)
    }
}
