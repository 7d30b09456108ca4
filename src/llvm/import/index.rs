//! LLVM's index of a module's metadata, by which a body can be read without all the strings and nodes before it.

use std::sync::Arc;

use super::importer::Importer;
use super::metadata::split_strings;
use super::record::{Operands, missing};
use crate::bitstream::{Bookmark, Entry, RecordBuffer};
use crate::error::{Result, ensure};
use crate::ir::table::Storage;
use crate::ir::word::{Tag, TypeId, Word};
use crate::llvm::codes::metadata;

/// The index of a string or node that is in no table is its id plus this.
pub(super) const INDEXED: usize = Word::INDEX_LIMIT / 2;

/// A kind, its storage and its words.
pub(crate) type OwnedRecord = (u8, Storage, Vec<Word>);

/// A record's code and operands.
type RawRecord = (u32, Vec<u64>);

pub(crate) struct MetadataIndex {
    /// Where the bytes of the strings start in the stream, and where each ends from there.
    first_byte: usize,
    string_ends: Vec<usize>,
    /// The bit at which each record starts, and that at which the last one ends.
    positions: Vec<u64>,
}

impl MetadataIndex {
    /// The string whose word has this index, if that is of one in the index.
    pub(crate) fn string<'a>(&self, stream: &'a [u8], index: usize) -> Option<&'a [u8]> {
        let id = index.checked_sub(INDEXED)?;
        let end = *self.string_ends.get(id)?;
        Some(&stream[self.first_byte..][id.checked_sub(1).map_or(0, |before| self.string_ends[before])..end])
    }
}

impl Importer<'_> {
    /// Numbers the module's metadata without reading it, and returns the records that follow the nodes.
    ///
    /// With `None` there is no index that holds. The importer can then read the blocks, and so name any fault.
    pub(super) fn index_metadata(&mut self, blocks: &[Bookmark]) -> Option<Vec<RawRecord>> {
        let (&[block], before) = (blocks, self.reader.clone()) else { return None };
        self.reader.resume(block);
        self.reader.enter();
        let rest = self.read_index();
        if rest.is_none() {
            self.reader = before;
            self.metadata.by_id.clear();
        }
        rest
    }

    fn read_index(&mut self) -> Option<Vec<RawRecord>> {
        let (mut operands, mut first_byte, mut string_ends) = (RecordBuffer::new(), 0, Vec::new());
        let mut entry = self.reader.next_keeping_blob(&mut operands, metadata::STRINGS.into()).ok()?;
        if entry == Entry::Record(metadata::STRINGS) {
            let (ends, bytes) = split_strings(&mut Operands(&operands), self.reader.take_blob()).ok()?;
            (first_byte, string_ends) = (bytes.as_ptr().addr() - self.source.stream.bytes.as_ptr().addr(), ends);
            entry = self.reader.next(&mut operands).ok()?;
        }
        let (Entry::Record(metadata::INDEX_OFFSET), &[low, high]) = (entry, &operands[..]) else { return None };
        let (start, mut inside, mut positions) = (self.reader.position(), self.reader.inside(), RecordBuffer::new());
        let end = start.checked_add(high << 32 | low)?;
        self.reader.seek(end);
        let has_index = self.reader.next(&mut positions).ok()? == Entry::Record(metadata::INDEX);
        let mut positions = positions.into_vec();
        let is_whole = has_index && positions.first() == Some(&0) && !positions[1..].contains(&0);
        let last = positions.iter_mut().fold(start, |before, step| {
            *step = before.saturating_add(*step);
            *step
        });
        let count = string_ends.len() + positions.len();
        if !is_whole || last >= end || count >= INDEXED || self.budget.limits().count() < count as u64 {
            return None;
        }
        positions.push(end);

        self.metadata.by_id.reserve(count);
        self.metadata.by_id.extend((0..string_ends.len()).map(|id| Word::new(Tag::String, INDEXED + id)));
        for (bits, id) in positions.windows(2).zip(string_ends.len()..) {
            let word = match u32::try_from(self.reader.code_at(&inside, bits[0])?).ok()? {
                metadata::VALUE => {
                    self.reader.record_at(&mut inside, bits[0]..bits[1], &mut operands).ok()?;
                    let &[ty, value] = &operands[..] else { return None };
                    self.type_at(ty).ok().filter(|&ty| ty != TypeId::METADATA && ty != TypeId::VOID)?;
                    self.constant_at(value).ok()?
                }
                metadata::STRING_OLD => return None,
                _ => Word::new(Tag::Node, INDEXED + id),
            };
            self.metadata.by_id.push(word);
        }
        let mut rest = Vec::new();
        loop {
            match self.reader.next(&mut operands).ok()? {
                Entry::Record(code @ (metadata::NAME | metadata::NAMED_NODE | metadata::GLOBAL_DECL_ATTACHMENT)) => {
                    self.account(operands.len()).ok()?;
                    rest.push((code, operands.to_vec()));
                }
                Entry::End => break,
                _ => return None,
            }
        }
        self.metadata.index = Some((Arc::new(MetadataIndex { first_byte, string_ends, positions }), inside));
        Some(rest)
    }

    /// Reads a node that is in the index and in no table.
    #[inline(always)]
    pub(super) fn indexed_node(&mut self, node: Word) -> Result<Option<OwnedRecord>> {
        if node.index() < INDEXED || self.metadata.index.is_none() {
            Ok(None)
        } else {
            self.read_indexed(node).map(Some)
        }
    }

    #[inline(never)]
    fn read_indexed(&mut self, node: Word) -> Result<OwnedRecord> {
        let (id, mut record) = (node.index() - INDEXED, RecordBuffer::new());
        let is_there = self.metadata.by_id.get(id) == Some(&node);
        let (index, inside) =
            self.metadata.index.as_mut().filter(|_| is_there).ok_or_else(|| missing("node", id as u64))?;
        let bits = &index.positions[id - index.string_ends.len()..];
        let code = self.reader.record_at(inside, bits[0]..bits[1], &mut record)?;
        self.account(record.len())?;

        let had_operands_ahead = std::mem::take(&mut self.metadata.has_operands_ahead);
        let mut operands = Operands(&record);
        let read = self.read_node(code, &mut operands);
        let names_too_much = std::mem::replace(&mut self.metadata.has_operands_ahead, had_operands_ahead);
        read?;
        let table = self.module.table_mut(Tag::Node);
        let entry = table.entries.pop().expect("the node was just added");
        let words = table.words.split_off(entry.start as usize);
        operands.finish(code)?;
        ensure!(!names_too_much, Malformed, "node {id} names metadata that does not exist");
        Ok((entry.kind, if words.contains(&node) { Storage::Distinct } else { entry.storage }, words))
    }
}
