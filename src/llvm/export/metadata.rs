//! Blocks of metadata: strings, wrapped constants, the index, names and the attachments of globals.

use super::Exporter;
use super::reach::place_of_user;
use crate::bitstream::{BitWriter, BlockWriter};
use crate::error::Result;
use crate::ir::word::{Tag, Word};
use crate::ir::{Global, GlobalId, TypeId};
use crate::llvm::codes::metadata;

/// With no more records than this, a lazy reader gains nothing from an index.
const INDEX_THRESHOLD: usize = 25;

/// Writes the records of some kinds, numbered from `first`. Returns the number after the last.
pub(super) fn write_kinds<'n>(out: &mut BlockWriter<'_>, first: usize, names: impl Iterator<Item = &'n [u8]>) -> usize {
    names.fold(first, |number, name| {
        let operands: Vec<u64> = [number as u64].into_iter().chain(name.iter().copied().map(u64::from)).collect();
        out.record(metadata::KIND, &operands);
        number + 1
    })
}

impl Exporter<'_> {
    /// The number of a string, a node, or a constant that a node names.
    #[inline]
    pub(super) fn metadata_number(&self, word: Word) -> u32 {
        self.survey.metadata_numbers.get(word)
    }

    /// Zero for null, and otherwise one more than the number.
    #[inline]
    pub(super) fn optional_metadata(&self, word: Word) -> u32 {
        if word.is_null() { 0 } else { self.metadata_number(word) + 1 }
    }

    pub(super) fn write_metadata_kinds(&mut self) {
        self.out.enter(&self.formats.metadata_kinds);
        let (records, count) = &self.formats.fixed_kinds;
        let first = if self.out.try_append(records) { *count } else { 0 };
        write_kinds(&mut self.out, first, self.survey.kinds.names[first..].iter().copied());
        self.out.exit();
    }

    pub(super) fn write_module_metadata(&mut self) -> Result<()> {
        let (module, all) = (self.module, self.survey.module_metadata());
        if all.is_empty() && module.named_metadata.is_empty() {
            return Ok(());
        }
        self.out.enter(&self.formats.metadata);
        let records = self.write_strings(all);
        if records.len() > INDEX_THRESHOLD {
            self.write_indexed(records)?;
        } else {
            records.iter().try_for_each(|&word| self.write_metadata(word))?;
        }
        self.write_named_metadata();
        self.survey.globals.iter().for_each(|&id| self.write_declaration_attachments(id));
        self.out.exit();
        Ok(())
    }

    pub(super) fn write_named_metadata(&mut self) {
        let module = self.module;
        for named in &module.named_metadata {
            self.emit_text(metadata::NAME, module.bytes(named.name));
            named.nodes.iter().for_each(|&node| self.push(self.metadata_number(node)));
            self.emit(metadata::NAMED_NODE);
        }
    }

    /// Those of a defined function are in its block.
    pub(super) fn write_declaration_attachments(&mut self, id: GlobalId) {
        let global = self.module.global(id);
        if self.module.body_data(id).is_none() && !global.attachment_words().is_empty() {
            self.push(self.constant_number(id.0));
            self.push_attachments_of(global);
            self.emit(metadata::GLOBAL_DECL_ATTACHMENT);
        }
    }

    /// Writes the records between the offset of their index and the index, which gives the size of each.
    fn write_indexed(&mut self, records: &[Word]) -> Result<()> {
        self.out.record(metadata::INDEX_OFFSET, &[0, 0]);
        let start = self.out.bits.bit_len();
        let (mut steps, mut previous) = (Vec::with_capacity(records.len()), start);
        for &word in records {
            let position = self.out.bits.bit_len();
            steps.push(position - std::mem::replace(&mut previous, position));
            self.write_metadata(word)?;
        }
        let offset = self.out.bits.bit_len() - start;
        self.out.bits.patch_u32(start - 64, offset as u32);
        self.out.bits.patch_u32(start - 32, (offset >> 32) as u32);
        self.out.record(metadata::INDEX, &steps);
        Ok(())
    }

    /// Writes the strings that `all` starts with as one record, and returns the rest.
    pub(super) fn write_strings<'w>(&mut self, all: &'w [Word]) -> &'w [Word] {
        let (words, rest) = all.split_at(all.partition_point(|word| word.is(Tag::String)));
        if !words.is_empty() {
            let strings = words.iter().map(|&word| self.module.bytes(word));
            let mut lengths = BitWriter::new();
            strings.clone().for_each(|string| lengths.write_vbr(string.len() as u64, 6));
            lengths.align(32);
            let lengths = lengths.into_bytes();
            let operands = [words.len() as u64, lengths.len() as u64];
            self.out.record_with_blob(metadata::STRINGS, &operands, [&lengths[..]].into_iter().chain(strings));
        }
        rest
    }

    /// Writes a node, or a constant that a node names.
    #[inline]
    pub(super) fn write_metadata(&mut self, word: Word) -> Result<()> {
        let written = if word.is(Tag::Node) {
            self.write_node(self.module.record(word))
        } else {
            self.write_wrapped(self.constant_type(word), self.constant_number(word))
        };
        written.map_err(|error| error.within(place_of_user(self.module, word)))
    }

    /// Writes a value as metadata.
    pub(super) fn write_wrapped(&mut self, ty: TypeId, value: u32) -> Result<()> {
        let operands = [self.type_number(ty)?, value];
        self.out.record(metadata::VALUE, &operands.map(u64::from));
        Ok(())
    }

    #[inline]
    pub(super) fn push_attachment(&mut self, kind: Word, node: Word) {
        self.push_all([self.survey.kind_numbers[&kind], self.metadata_number(node)]);
    }

    pub(super) fn push_attachments_of(&mut self, global: Global<'_>) {
        global.attachment_words().chunks_exact(3).for_each(|words| self.push_attachment(words[1], words[2]));
    }
}
