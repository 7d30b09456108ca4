//! Reading a page of records: of a table, of named metadata or of annotation maps.

use super::page::{PageState, WordBuffer};
use super::{Codebook, Counts, WideUses};
use crate::bitstream::BitCursor;
use crate::error::{Result, ensure};
use crate::format::family::MAX_SHAPE_WORDS;
use crate::format::prediction::register;
use crate::ir::schema::fixed_storage;
use crate::ir::table::{Entry, Storage};
use crate::ir::types;
use crate::ir::word::{Tag, Word};

/// An entry that is about to be overwritten.
pub(crate) const BLANK: Entry = Entry { start: 0, len: 0, kind: 0, storage: Storage::Uniqued };

/// The records of a table that no file stores.
pub(crate) fn implicit_records(tag: Option<Tag>) -> usize {
    if tag == Some(Tag::Type) { types::BUILTIN.len() } else { 0 }
}

/// A page whose sizes are known to be possible.
pub(crate) struct RecordPage<'a> {
    pub(crate) words: usize,
    cursor: BitCursor<'a>,
}

/// What a page says besides its records.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) wide_uses: WideUses,
    /// The positions of the globals that have a body.
    pub(crate) defined: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct RecordScratch(WordBuffer);

impl<'a> RecordPage<'a> {
    pub(crate) fn new(page: &'a [u8], items: usize) -> Result<Self> {
        let mut cursor = BitCursor::new(page);
        let (words, bits) = (cursor.read_golomb(4), cursor.bits_left());
        let is_possible = items as u64 <= bits && u64::from(words) <= bits * MAX_SHAPE_WORDS as u64;
        ensure!(is_possible, Malformed, "a page of {} bytes cannot hold {items} records of {words} words", page.len());
        Ok(Self { words: words as usize, cursor })
    }

    /// Fills `entries` and `words`. The first record has index `first`, and its words start at `start` in their pool.
    pub(crate) fn decode(
        &self,
        (book, counts): (&Codebook, &Counts),
        (first, start): (usize, u32),
        (entries, words): (&mut [Entry], &mut [Word]),
        RecordScratch(out): &mut RecordScratch,
    ) -> Result<Findings> {
        let (mut cursor, mut state, tag) = (self.cursor, PageState::new(book), book.family.tag);
        state.registers.set(register::HERE, tag.map_or(0, |tag| Word::new(tag, 0).0 + first as u32));
        let (mut previous, mut defined): (usize, Vec<usize>) = (0, Vec::new());
        out.len = 0;
        let mut read = Ok(());
        for (position, entry) in entries.iter_mut().enumerate() {
            let offset = start.wrapping_add(out.len as u32);
            let form = match state.record(&mut cursor, previous, out) {
                Ok(form) => form,
                Err(error) => {
                    read = Err(error);
                    break;
                }
            };
            let chosen = if form.extra == 0 { Storage::Uniqued } else { Storage::Distinct };
            let storage = tag.and_then(|tag| fixed_storage(tag, form.kind)).unwrap_or(chosen);
            *entry = Entry { start: offset, len: form.record_len, kind: form.kind, storage };
            if tag == Some(Tag::Global) && form.extra == 1 {
                defined.push(first + position);
            }
            state.registers.advance(register::HERE, true);
            previous = form.contexts.into();
        }
        super::check_end(&{ cursor }, read)?;
        ensure!(out.len == words.len(), Malformed, "a page has {} words, not {}", out.len, words.len());
        words.copy_from_slice(out.filled());
        Ok(Findings { wide_uses: state.finish(counts)?, defined })
    }
}
