//! Numbering what is local to a function: its values, and the metadata that wraps them or locates its debug records.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::refusal::{expressible, inexpressible};
use super::{Exporter, UNNUMBERED};
use crate::error::Result;
use crate::ir::body::{BodyData, InstData};
use crate::ir::instructions::{Kind, at};
use crate::ir::release::Feature;
use crate::ir::word::{Tag, Word};
use crate::ir::{DebugLoc, GlobalId, TypeId, groups};
use crate::llvm::codes::metadata;

pub(super) struct Locals<'m> {
    pub(super) function: GlobalId,
    pub(super) body: &'m BodyData,
    pub(super) parameters: &'m [Word],
    pub(super) first_argument: u32,
    /// The value number of each instruction that has a result.
    pub(super) numbers: Vec<u32>,
    /// The number of the next result.
    pub(super) next: u32,
    /// The metadata number of each value that is wrapped, and of each argument list.
    pub(super) wrapped: HashMap<Word, u32>,
    /// The metadata number of each of the body's locations that a debug record has.
    pub(super) location_numbers: Vec<u32>,
    location_nodes: HashMap<&'m DebugLoc, u32>,
    next_metadata: u32,
    is_block_open: bool,
}

impl Locals<'_> {
    pub(super) fn new() -> Self {
        static NO_BODY: LazyLock<BodyData> = LazyLock::new(BodyData::default);
        Self {
            function: GlobalId::at(0),
            body: &NO_BODY,
            parameters: &[],
            first_argument: 0,
            numbers: Vec::new(),
            next: 0,
            wrapped: HashMap::default(),
            location_numbers: Vec::new(),
            location_nodes: HashMap::default(),
            next_metadata: 0,
            is_block_open: false,
        }
    }

    /// Numbers the results of the body's instructions, from `first`.
    pub(super) fn number_results(&mut self, first: u32) {
        let mut next = first;
        self.next = first;
        self.numbers.clear();
        self.numbers.extend(self.body.insts.iter().map(|inst| {
            let has_result = inst.ty != TypeId::VOID;
            next += u32::from(has_result);
            if has_result { next - 1 } else { UNNUMBERED }
        }));
    }

    /// Forgets the metadata of the last function.
    pub(super) fn start_metadata_at(&mut self, first: u32) {
        // Clearing would cost every later function the room of the largest.
        if self.wrapped.capacity() + self.location_nodes.capacity() > 16 * self.body.insts.len() + 1024 {
            (self.wrapped, self.location_nodes) = Default::default();
        }
        self.wrapped.clear();
        self.location_nodes.clear();
        self.location_numbers.clear();
        self.location_numbers.resize(self.body.locations.len(), UNNUMBERED);
        self.next_metadata = first;
    }

    pub(super) fn location_number(&self, inst: &InstData) -> Option<u32> {
        self.location_numbers.get((inst.location as usize).wrapping_sub(1)).copied()
    }

    /// The value that a `#dbg_value` at this position names directly, which it can if that needs no forward reference.
    #[inline]
    pub(super) fn simple_value(&self, position: usize, inst: &InstData) -> Option<Word> {
        let value = self.body.record_words(inst)[at::DebugValue::value];
        let is_known = match value.tag() {
            Tag::Instruction => value.index() < position,
            tag => matches!(tag, Tag::Constant | Tag::Global | Tag::Argument),
        };
        (inst.kind == Kind::DebugValue && is_known).then_some(value)
    }
}

impl<'m> Exporter<'m> {
    /// Writes the function's block of metadata, if it needs one. `own` is what no other function reaches.
    pub(super) fn write_function_metadata(&mut self, own: &[Word], has_debug_records: bool) -> Result<()> {
        let body = self.locals.body;
        self.locals.start_metadata_at((self.survey.module_metadata().len() + own.len()) as u32);
        if !own.is_empty() {
            self.open_metadata_block();
            let records = self.write_strings(own);
            records.iter().try_for_each(|&word| self.write_metadata(word))?;
        }
        let may_wrap = has_debug_records || body.groups.len() > 0;
        for (position, inst) in body.insts.iter().enumerate().take_while(|_| may_wrap) {
            let written = if inst.kind.is_debug_record() {
                self.prepare_debug_record(position, inst)
            } else if inst.kind.is_call() && body.groups.len() > 0 {
                self.wrap_groups(body.record_words(inst))
            } else {
                continue;
            };
            written.map_err(|error| self.in_instruction(error, position))?;
        }
        self.close_metadata_block();
        Ok(())
    }

    pub(super) fn close_metadata_block(&mut self) {
        if std::mem::take(&mut self.locals.is_block_open) {
            self.out.exit();
        }
    }

    pub(super) fn open_metadata_block(&mut self) {
        if !std::mem::replace(&mut self.locals.is_block_open, true) {
            self.out.enter(&self.formats.metadata);
        }
    }

    /// The number of the metadata record that is about to be written.
    fn start_metadata(&mut self) -> u32 {
        self.open_metadata_block();
        self.locals.next_metadata += 1;
        self.locals.next_metadata - 1
    }

    fn prepare_debug_record(&mut self, position: usize, inst: &InstData) -> Result<()> {
        let body = self.locals.body;
        if self.locals.location_number(inst) == Some(UNNUMBERED)
            && let Some(location) = body.location(inst)
        {
            let fresh = self.locals.next_metadata;
            let number = *self.locals.location_nodes.entry(location).or_insert(fresh);
            if number == fresh {
                self.start_metadata();
                self.write_location_node(location)?;
            }
            self.locals.location_numbers[inst.location as usize - 1] = number;
        }
        let skipped = usize::from(self.locals.simple_value(position, inst).is_some());
        for &word in &body.record_words(inst)[skipped..] {
            if !(word.is_null() || word.is(Tag::Node) || word.is(Tag::String)) {
                self.wrap(word)?;
            }
        }
        Ok(())
    }

    /// Wraps the metadata operands of a call, and of its bundles.
    fn wrap_groups(&mut self, words: &[Word]) -> Result<()> {
        for &word in words.iter().filter(|word| word.is(Tag::Group)) {
            match self.locals.body.group(word) {
                (groups::Kind::Value | groups::Kind::ArgList, _) => drop(self.wrap(word)?),
                (_, inner) => self.wrap_groups(inner)?,
            }
        }
        Ok(())
    }

    /// A wrapped value is the same metadata as the value in a debug record.
    fn unwrapped(&self, word: Word) -> Word {
        match word.is(Tag::Group).then(|| self.locals.body.group(word)) {
            Some((groups::Kind::Value, &[value])) => value,
            _ => word,
        }
    }

    /// Writes a value or an argument list as metadata, unless the function already has it.
    pub(super) fn wrap(&mut self, word: Word) -> Result<u32> {
        let word = self.unwrapped(word);
        if let Some(&number) = self.locals.wrapped.get(&word) {
            return Ok(number);
        }
        let number;
        if word.is(Tag::Group) {
            self.require(Feature::ArgumentLists)?;
            let values = self.locals.body.group(word).1.iter().map(|&value| self.wrap(value).map(u64::from));
            let values = values.collect::<Result<Vec<u64>>>()?;
            number = self.start_metadata();
            self.out.record(metadata::ARG_LIST, &values);
        } else {
            let (value, ty) = self.value(word)?;
            expressible!(ty != TypeId::METADATA, "metadata wrapped as metadata");
            number = self.start_metadata();
            self.write_wrapped(ty, value)?;
        }
        self.locals.wrapped.insert(word, number);
        Ok(number)
    }

    /// The number of a metadata operand of a call or a debug record.
    #[inline]
    pub(super) fn operand_metadata(&self, word: Word) -> Result<u32> {
        if word.is(Tag::Node) || word.is(Tag::String) {
            return Ok(self.metadata_number(word));
        }
        let number = self.locals.wrapped.get(&self.unwrapped(word));
        number.copied().ok_or_else(|| inexpressible("this operand as metadata"))
    }
}
