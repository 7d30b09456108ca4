//! Function blocks: the order of their parts, debug locations and records, names, attachments, and their index.

use std::ops::Range;

use super::Exporter;
use super::reach::AddressUsers;
use super::refusal::{expressible, inexpressible, place_of};
use super::survey::FunctionSurvey;
use crate::error::{Error, Result};
use crate::ir::body::{BodyData, InstData};
use crate::ir::instructions::{Kind, at};
use crate::ir::release::Feature;
use crate::ir::word::Word;
use crate::ir::{DebugLoc, Global, GlobalId, InstId, TypeId, types};
use crate::llvm::codes::{function, metadata, symtab};

impl<'m> Exporter<'m> {
    /// Writes some of the defined functions, and returns the bit at which each starts.
    pub(super) fn write_functions(&mut self, positions: Range<usize>, users: &AddressUsers) -> Result<Vec<u64>> {
        let (module, survey, mut starts) = (self.module, self.survey, Vec::with_capacity(positions.len()));
        for (position, function) in positions.clone().zip(&survey.functions[positions]) {
            starts.push(self.out.bits.bit_len());
            self.out.enter(&self.formats.function);
            self.write_declarations(position, function)?;
            let global = module.global(function.id);
            self.write_blocks()?;
            if let Some(users) = users.get(&function.id) {
                self.out.record(function::BLOCKADDR_USERS, users);
            }
            self.write_local_names().map_err(|error| error.within(place_of(global)))?;
            self.write_attachments(global);
            self.out.exit();
        }
        Ok(starts)
    }

    /// Writes the table through which a lazy reader finds a function. Its offsets are in words of the file.
    pub(super) fn write_function_index(&mut self, starts: &[u64], origin: u64) {
        self.out.enter(&self.formats.value_names);
        for (function, start) in self.survey.functions.iter().zip(starts) {
            self.out.record(symtab::FNENTRY, &[self.constant_number(function.id.0).into(), (origin + start) / 32]);
        }
        self.out.exit();
    }

    /// Writes all that comes before the instructions.
    fn write_declarations(&mut self, position: usize, function: &FunctionSurvey<'m>) -> Result<()> {
        let survey = self.survey;
        let first_argument = (survey.globals.len() + survey.module_constants.len()) as u32;
        let first_constant = self.start_body(function.id, function.body, first_argument)?;
        let constants = self.number_constants(survey.constants_of(function), first_constant);
        self.locals.number_results(first_constant + constants.len() as u32);
        self.write_constants(&constants)?;
        self.write_function_metadata(survey.metadata_of(position), function.debug_records > 0)
    }

    /// Declares a function's blocks and makes it the current one. Returns the number after its arguments.
    pub(super) fn start_body(&mut self, id: GlobalId, body: &'m BodyData, first_argument: u32) -> Result<u32> {
        let global = self.module.global(id);
        if body.blocks.is_empty() {
            return Err(inexpressible("a function body without a block").within(place_of(global)));
        }
        self.out.record(function::DECLAREBLOCKS, &[body.blocks.len() as u64]);
        self.locals.function = id;
        self.locals.body = body;
        self.locals.parameters = &self.module.record(global.value_type().0).words[types::at::Function::parameters..];
        self.locals.first_argument = first_argument;
        Ok(first_argument + self.locals.parameters.len() as u32)
    }

    /// Gives an error the place of the instruction at a position of the current function.
    #[cold]
    pub(super) fn in_instruction(&self, error: Error, position: usize) -> Error {
        let (data, function) = (self.locals.body, self.locals.function);
        let block = data.blocks.partition_point(|block| block.end as usize <= position);
        let start = block.checked_sub(1).map_or(0, |previous| data.blocks[previous].end as usize);
        let opcode = self.module.body(function).map_or("", |body| body.instruction(InstId::at(position)).opcode_name());
        self.in_block(error.within(format_args!("instruction {} (`{opcode}`)", position - start)), block)
    }

    #[cold]
    fn in_block(&self, error: Error, block: usize) -> Error {
        let error = match self.module.bytes(self.locals.body.blocks[block].name) {
            [] => error.within(format_args!("block {block}")),
            name => error.within(format_args!("%{}", name.escape_ascii())),
        };
        error.within(place_of(self.module.global(self.locals.function)))
    }

    pub(super) fn write_blocks(&mut self) -> Result<()> {
        let body = self.locals.body;
        // A reader starts the next block at each terminator.
        if let Some(block) = body.first_misshapen_block() {
            return Err(self.in_block(inexpressible("a block that does not end at its first terminator"), block));
        }
        let (mut start, mut last_location) = (0, None);
        for (position, inst) in body.insts.iter().enumerate().filter(|(_, inst)| !inst.kind.is_debug_record()) {
            let written = self.write_instruction(inst).and_then(|()| self.write_location(inst, &mut last_location));
            written.map_err(|error| self.in_instruction(error, position))?;
            // Debug records are stored after the instruction that they stand before.
            for record in start..position {
                self.write_debug_record(record).map_err(|error| self.in_instruction(error, record))?;
            }
            start = position + 1;
        }
        Ok(())
    }

    #[inline]
    fn write_location(&mut self, inst: &InstData, last: &mut Option<&'m DebugLoc>) -> Result<()> {
        let Some(location) = self.locals.body.location(inst) else { return Ok(()) };
        if last.replace(location) == Some(location) {
            self.out.record(function::DEBUG_LOC_AGAIN, &[]);
        } else {
            let (operands, len) = self.location_operands(location)?;
            self.out.record(function::DEBUG_LOC, &operands[..len]);
        }
        Ok(())
    }

    fn write_debug_record(&mut self, position: usize) -> Result<()> {
        let inst = &self.locals.body.insts[position];
        let words = self.locals.body.record_words(inst);
        self.require(Feature::DebugRecords)?;
        let is_bare = inst.attachments == 0 && !inst.is_named && inst.ty == TypeId::VOID;
        expressible!(is_bare, "a debug record with an attachment, a name or a result");
        let is_label = inst.kind == Kind::DebugLabel;
        let node = words.get(if is_label { at::DebugLabel::location_node } else { at::DebugValue::location_node });
        let node = node.filter(|node| !node.is_null()).map(|&node| self.metadata_number(node));
        let location = node.or_else(|| self.locals.location_number(inst));
        self.push(location.ok_or_else(|| inexpressible("a debug record without a location"))?);

        use at::DebugAssign::{address, address_expression, assign_id, expression, value, variable};
        let simple = self.locals.simple_value(position, inst);
        let (code, fields): (u32, &[usize]) = match inst.kind {
            Kind::DebugLabel => (function::DEBUG_LABEL, &[at::DebugLabel::label]),
            Kind::DebugValue if simple.is_some() => (function::DEBUG_VALUE_SIMPLE, &[variable, expression]),
            Kind::DebugValue => (function::DEBUG_VALUE, &[variable, expression, value]),
            Kind::DebugDeclare => (function::DEBUG_DECLARE, &[variable, expression, value]),
            Kind::DebugAssign => {
                (function::DEBUG_ASSIGN, &[variable, expression, value, assign_id, address_expression, address])
            }
            _ => {
                self.require(Feature::DeclareValueRecords)?;
                (function::DEBUG_DECLARE_VALUE, &[variable, expression, value])
            }
        };
        for &field in fields {
            self.push(self.operand_metadata(words[field])?);
        }
        if let Some(word) = simple {
            self.push_value(word)?;
        }
        self.emit(code);
        Ok(())
    }

    fn write_local_names(&mut self) -> Result<()> {
        let (body, first_argument) = (self.locals.body, self.locals.first_argument);
        let mut is_open = false;
        let mut write = |this: &mut Self, code: u32, number: u32, name: Word| {
            let name = this.module.bytes(name);
            expressible!(!name.contains(&0), "a zero byte in the name %{}", name.escape_ascii());
            expressible!(
                number != super::UNNUMBERED,
                "the name %{} on an instruction without a result",
                name.escape_ascii()
            );
            if !std::mem::replace(&mut is_open, true) {
                this.out.enter(&this.formats.value_names);
            }
            this.push(number);
            this.emit_text(code, name);
            Ok(())
        };
        for (number, &name) in (first_argument..).zip(&body.argument_names).filter(|(_, name)| !name.is_null()) {
            write(self, symtab::ENTRY, number, name)?;
        }
        for (number, block) in (0..).zip(&body.blocks).filter(|(_, block)| !block.name.is_null()) {
            write(self, symtab::BBENTRY, number, block.name)?;
        }
        for (position, inst) in body.insts.iter().enumerate().filter(|(_, inst)| inst.is_named) {
            write(self, symtab::ENTRY, self.locals.numbers[position], body.name_word(inst))?;
        }
        if is_open {
            self.out.exit();
        }
        Ok(())
    }

    pub(super) fn write_attachments(&mut self, function: Global<'_>) {
        let body = self.locals.body;
        let instructions = body.insts.iter().filter(|inst| !inst.kind.is_debug_record());
        let mut attached = (0u32..).zip(instructions).filter(|(_, inst)| inst.attachments > 0).peekable();
        if function.attachment_words().is_empty() && attached.peek().is_none() {
            return;
        }
        self.out.enter(&self.formats.attachments);
        if !function.attachment_words().is_empty() {
            self.push_attachments_of(function);
            self.emit(metadata::ATTACHMENT);
        }
        for (number, inst) in attached {
            self.push(number);
            body.attachment_words(inst).chunks_exact(2).for_each(|words| self.push_attachment(words[0], words[1]));
            self.emit(metadata::ATTACHMENT);
        }
        self.out.exit();
    }
}
