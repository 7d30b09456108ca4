//! The blocks of a function, with the attachments and debug records of their instructions.

use std::borrow::Cow;

use super::cursor::{NAME, Name};
use super::keywords::DEBUG_RECORDS;
use super::parser::Parser;
use crate::error::Result;
use crate::ir::body::{BlockData, BodyData};
use crate::ir::instructions::Kind;
use crate::ir::release::Feature;
use crate::ir::word::{GlobalId, Tag, TypeId, Word};
use crate::text::syntax::accepted::Accepted;
use crate::text::syntax::implied::location_position;

impl<'t> Parser<'t> {
    pub(super) fn function_body(&mut self, function: Word, result: TypeId) -> Result<()> {
        self.expect(b'{')?;
        loop {
            self.basic_block(result)?;
            if self.peek() == b'}' || self.is_at_word("uselistorder") && self.byte(self.at + 12) != b':' {
                break;
            }
        }
        while self.eat_word("uselistorder") {
            self.typed_value()?;
            self.use_list_order()?;
        }
        self.expect(b'}')?;
        self.budget
            .limits()
            .check_count("instructions", self.body.insts.len() as u64)
            .map_err(|error| error.at_offset(self.at as u64))?;
        self.resolve_locals(function)?;
        let body = &mut self.body;
        self.body_bytes += 44 * body.insts.len() + 4 * (body.words.len() + body.groups.words.len());
        let copy = Box::new(BodyData::clone(body));
        self.module.set_body_data(GlobalId(function), Some(copy));
        body.insts.clear();
        body.words.clear();
        body.blocks.clear();
        body.groups.entries.clear();
        body.groups.words.clear();
        Ok(())
    }

    fn label(&mut self) -> Result<Option<Name<'t>>> {
        let start = self.at;
        if self.peek() == b'"' {
            let name = self.quoted_name(start)?;
            return self.expect(b':').map(|()| Some(name));
        }
        let label = self.run(NAME, start);
        if label.is_empty() || self.byte(start + label.len()) != b':' {
            return Ok(None);
        }
        let is_number = label.iter().all(u8::is_ascii_digit);
        let name = if is_number { Name::Number(self.u32()?) } else { Name::Text(Cow::Borrowed(label)) };
        self.seek(start + label.len() + 1);
        Ok(Some(name))
    }

    fn basic_block(&mut self, result: TypeId) -> Result<()> {
        let (start, label) = (self.at, self.label()?);
        let name = self.define_local(label, Word::new(Tag::Block, self.body.blocks.len()), TypeId::LABEL, start)?;
        loop {
            self.tick()?;
            if let Some(places) = &mut self.places {
                places.add_instruction(self.at);
            }
            if self.peek() == b'#' {
                self.debug_record()?;
            } else if self.statement(result)?.is_terminator() {
                self.body.blocks.push(BlockData { name, end: self.body.insts.len() as u32 });
                return Ok(());
            }
        }
    }

    /// Reads an instruction with its name and attachments. Until the end, its location is the word of a node.
    #[inline(always)]
    fn statement(&mut self, result: TypeId) -> Result<Kind> {
        let (start, mut name) = (self.at, None);
        if self.peek() == b'%' {
            name = Some(self.name()?);
            self.expect(b'=')?;
        }
        let (kind, ty) = self.instruction(result)?;
        let inst = self.body.push_inst(kind, ty, &self.words);
        self.words.clear();
        let mut location = Word::NULL;
        while self.eat(b',') {
            if self.rest().starts_with(b"!dbg ") {
                self.advance(4);
                location = self.node_reference()?;
            } else {
                self.other_attachment(&mut location)?;
            }
        }
        let attachments = self.words.len() / 3;
        if attachments != 0 {
            self.store_attachments(start)?;
        }
        let name = match ty {
            TypeId::VOID if name.is_none() => Word::NULL,
            TypeId::VOID => return Err(self.error_at(start, "an instruction without a result cannot have a name")),
            _ => self.define_local(name, inst.0, ty, start)?,
        };
        let data = &mut self.body.insts[inst.index()];
        (data.location, data.is_named) = (location.0, !name.is_null());
        self.body.words.extend(data.is_named.then_some(name));
        Ok(kind)
    }

    /// Pushes the rank of the kind, the kind and the node.
    fn other_attachment(&mut self, location: &mut Word) -> Result<()> {
        let (kind, node) = (self.attachment_kind()?, self.node_reference()?);
        if kind.is_location() {
            *location = node
        } else {
            self.words.extend([Word(kind.rank), kind.word, node])
        }
        self.tick()
    }

    fn store_attachments(&mut self, start: usize) -> Result<()> {
        let (attachments, known) = (self.words.as_chunks_mut::<3>().0, self.body.words.len());
        attachments.sort_by_key(|attachment| attachment[0]);
        // Of two of one kind, the later stays.
        for same in attachments.chunk_by(|left, right| left[0] == right[0]) {
            self.body.words.extend_from_slice(&same[same.len() - 1][1..]);
        }
        self.words.clear();
        let count = u16::try_from((self.body.words.len() - known) / 2);
        let count = count.map_err(|_| self.error_at(start, "an instruction can have at most 65535 attachments"))?;
        self.body.insts.last_mut().into_iter().for_each(|inst| inst.attachments = count);
        Ok(())
    }

    fn debug_record(&mut self) -> Result<()> {
        let start = self.at;
        self.at += 1;
        let kind = self.keyword(&DEBUG_RECORDS, "a kind of debug record")?;
        self.require(Feature::DebugRecords, Feature::DebugRecords.description(), start)?;
        self.require_keyword(kind, start)?;
        self.note_debug_form(true, start)?;
        self.expect(b'(')?;
        for (position, field) in kind.schema().fields.iter().enumerate() {
            if position == location_position(kind) {
                self.words.push(Word::NULL);
                continue;
            }
            let is_value = field.sort.tags() & Tag::Instruction.bit() != 0;
            let operand = if is_value { self.local_metadata()? } else { self.node_reference()? };
            self.words.push(operand);
            self.expect(b',')?;
        }
        let location = self.node_reference()?;
        let record = self.body.push_inst(kind, TypeId::VOID, &self.words);
        self.body.insts[record.index()].location = location.0;
        self.words.clear();
        self.expect(b')')
    }

    /// A module has debug records or calls of debug intrinsics, and never both.
    #[inline]
    pub(super) fn note_debug_form(&mut self, is_record: bool, start: usize) -> Result<()> {
        if !is_record && !self.module.has(Accepted::DebugIntrinsics) {
            self.upgrade(Accepted::DebugIntrinsics, start)?;
        }
        let is_alike = *self.metadata.has_records.get_or_insert(is_record) == is_record;
        self.ensure(is_alike, start, "a module cannot have both debug records and calls of debug intrinsics")
    }

    /// Reads `, { 1, 0 }`. The model holds no order of uses.
    pub(super) fn use_list_order(&mut self) -> Result<()> {
        self.expect(b',')?;
        let (start, mut order) = (self.at, Vec::new());
        self.list(*b"{}", |this| this.u32().map(|position| order.push(position as usize)))?;
        self.ensure(!order.is_sorted(), start, "this order changes nothing")?;
        order.sort_unstable();
        self.has_use_list_orders = true;
        self.ensure(order.iter().copied().eq(0..order.len()), start, "this order does not hold each position once")
    }
}
