//! Reading a page of records: of a table, of named metadata or of annotation maps.

use super::page::{PageState, Streams};
use super::runs::RecordReader;
use super::{Codebook, Counts, WideUses};
use crate::error::{Result, ensure};
use crate::format::family::MAX_SHAPE_WORDS;
use crate::ir::schema::fixed_storage;
use crate::ir::table::{Entry, Storage};
use crate::ir::types;
use crate::ir::word::Tag;

/// An entry that is about to be overwritten.
pub(crate) const BLANK: Entry = Entry { start: 0, len: 0, kind: 0, storage: Storage::Uniqued };

/// The records of a table that no file stores.
pub(crate) fn implicit_records(tag: Option<Tag>) -> usize {
    if tag == Some(Tag::Type) { types::BUILTIN.len() } else { 0 }
}

/// A page whose sizes are known to be possible.
pub(crate) struct RecordPage<'a> {
    pub(crate) words: usize,
    items: usize,
    streams: Streams<'a>,
}

/// What a page says besides its records.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) wide_uses: WideUses,
    /// The positions of the globals that have a body.
    pub(crate) defined: Vec<usize>,
}

impl<'a> RecordPage<'a> {
    pub(crate) fn new(page: &'a [u8], items: usize) -> Result<Self> {
        let streams = Streams::of(page)?;
        let (words, most_words) =
            (streams.count, streams.numbers.bits_left() * MAX_SHAPE_WORDS as u64 + streams.words.bit_len());
        let is_possible = items as u64 <= streams.numbers.bits_left() && u64::from(words) <= most_words;
        ensure!(is_possible, Malformed, "a page of {} bytes cannot hold {items} records of {words} words", page.len());
        Ok(Self { words: words as usize, items, streams })
    }

    /// Fills `entries` with the first records, and leaves their words in `reader`. The first has index `first`, and its
    /// words start at `start` in their pool.
    pub(crate) fn decode(
        &self,
        (book, counts): (&Codebook, &Counts),
        (first, start): (usize, u32),
        entries: &mut [Entry],
        reader: &mut RecordReader,
    ) -> Result<Findings> {
        let (mut state, tag) = (PageState::new(self.streams, book), book.family.tag);
        reader.clear();
        let read = reader.read::<false, _>(&mut state, entries, |form, offset| Entry {
            start: start.wrapping_add(offset),
            ..form.entry
        });
        let (is_whole, len) = (entries.len() == self.items, reader.words().len());
        state.check_end(read.map(drop), is_whole)?;
        ensure!(
            len == self.words || !is_whole && len < self.words,
            Malformed,
            "a page has {len} words, not {}",
            self.words
        );
        let mut defined: Vec<usize> = Vec::new();
        if let Some(tag) = tag.filter(|&tag| tag != Tag::Node) {
            // Outside metadata, `extra` says that a global has a body.
            for (index, entry) in (first..).zip(entries) {
                defined.extend((entry.storage == Storage::Distinct).then_some(index));
                entry.storage = fixed_storage(tag, entry.kind).unwrap_or(entry.storage);
            }
        }
        Ok(Findings { wide_uses: state.finish(counts)?, defined })
    }
}
