//! The pools that hold records and strings.

use std::ops::Range;

use super::owner::{Owned, Owner};
use crate::ir::schema::Record;
use crate::ir::word::{Tag, Word};

/// What identifies a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Storage {
    /// Its content.
    Uniqued,
    /// Its position.
    Distinct,
    /// A node that stands in for one not yet made.
    Temporary,
    /// Nothing: it was replaced by the word in `Entry::start`, and has no words.
    Replaced,
    /// Nothing: it was deleted. Its words are still there, so an old id reads without a panic.
    Erased,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) start: u32,
    pub(crate) len: u32,
    pub(crate) kind: u8,
    pub(crate) storage: Storage,
}

impl Entry {
    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        if self.len == 0 { 0..0 } else { self.start as usize..self.start as usize + self.len as usize }
    }

    #[inline]
    pub(crate) fn is_live(self) -> bool {
        !matches!(self.storage, Storage::Replaced | Storage::Erased)
    }
}

/// The records of one family.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub(crate) entries: Vec<Entry>,
    pub(crate) words: Vec<Word>,
}

/// The end of a pool as an offset. Like `Vec`, a pool panics when full; limits keep input from filling one.
#[inline]
pub(crate) fn pool_offset(len: usize) -> u32 {
    u32::try_from(len).expect("a pool of a module holds at most 2^32 items")
}

#[inline]
pub(crate) fn next_index(len: usize) -> usize {
    assert!(len < Word::INDEX_LIMIT, "a table of a module holds at most 2^27 entries");
    len
}

/// Puts some runs of a pool end to end in `room`. One loop can then go through them, and their cache misses overlap.
#[inline]
pub(crate) fn gather<'r>(
    pool: &[Word],
    runs: impl Iterator<Item = Range<usize>>,
    room: &'r mut Vec<Word>,
) -> &'r mut [Word] {
    const USUAL: usize = 16;
    let mut len = 0;
    for run in runs {
        let run_len = run.end - run.start;
        if room.len() < len + run_len + USUAL {
            room.resize(2 * len + run_len + USUAL, Word::NULL);
        }
        match pool.get(run.start..run.start + USUAL) {
            Some(words) if run_len <= USUAL => room[len..len + USUAL].copy_from_slice(words),
            _ => room[len..len + run_len].copy_from_slice(&pool[run]),
        }
        len += run_len;
    }
    &mut room[..len]
}

impl Table {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(crate) fn words_of(&self, index: usize) -> &[Word] {
        &self.words[self.entries[index].range()]
    }

    #[inline]
    pub(crate) fn words_of_mut(&mut self, index: usize) -> &mut [Word] {
        &mut self.words[self.entries[index].range()]
    }

    #[inline]
    pub(crate) fn record<'a>(&'a self, index: usize, strings: &'a dyn StringSource) -> Record<'a> {
        let entry = self.entries[index];
        Record { kind: entry.kind, storage: entry.storage, words: &self.words[entry.range()], strings }
    }

    /// Appends a record that is already in its stored form (`Schema::trim`), and returns its index.
    #[inline]
    pub(crate) fn push(&mut self, kind: u8, storage: Storage, words: &[Word]) -> usize {
        let (index, start) = (next_index(self.entries.len()), self.words.len() as u32);
        self.words.extend_from_slice(words);
        self.entries.push(Entry { start, len: pool_offset(self.words.len()) - start, kind, storage });
        index
    }

    /// Gives a record other words, in their stored form.
    pub(crate) fn rewrite(&mut self, index: usize, words: &[Word]) {
        let entry = &mut self.entries[index];
        if words.len() > entry.len as usize {
            entry.start = pool_offset(self.words.len());
            self.words.resize(pool_offset(self.words.len() + words.len()) as usize, Word::NULL);
        }
        entry.len = words.len() as u32;
        self.words[entry.range()].copy_from_slice(words);
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.entries.shrink_to_fit();
        self.words.shrink_to_fit();
    }
}

/// Where views find their strings: a module's pool, or the pages that a reader has checked.
pub(crate) trait StringSource: Sync {
    fn string(&self, index: usize) -> &[u8];

    fn owner(&self) -> Owner {
        Owner::UNKNOWN
    }
}

impl dyn StringSource + '_ {
    /// An id as a view gives it out.
    #[inline(always)]
    pub(crate) fn marked<T: Owned>(&self, id: T) -> T {
        if cfg!(debug_assertions) { id.owned_by(self.owner()) } else { id }
    }

    /// The bytes of a `String` word, or none for null.
    #[inline]
    pub(crate) fn bytes(&self, word: Word) -> &[u8] {
        if word.is_null() { &[] } else { self.string(word.index()) }
    }

    /// The value of an `Int` or `Wide` word.
    #[inline]
    pub(crate) fn int(&self, word: Word) -> u64 {
        if word.is_int() {
            return u64::from(word.0);
        }
        debug_assert!(word.is(Tag::Wide));
        self.string(word.index()).first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
    }
}

/// All strings, end to end.
#[derive(Clone, Debug)]
pub(crate) struct Strings {
    pub(crate) bytes: Vec<u8>,
    /// Where each string starts, and where the last one ends.
    pub(crate) offsets: Vec<u32>,
}

impl Default for Strings {
    fn default() -> Self {
        Self { bytes: Vec::new(), offsets: vec![0] }
    }
}

impl Strings {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> &[u8] {
        &self.bytes[self.offsets[index] as usize..self.offsets[index + 1] as usize]
    }

    #[inline]
    pub(crate) fn push(&mut self, string: &[u8]) -> usize {
        let index = next_index(self.len());
        self.bytes.extend_from_slice(string);
        self.offsets.push(pool_offset(self.bytes.len()));
        index
    }
}

impl StringSource for Strings {
    #[inline]
    fn string(&self, index: usize) -> &[u8] {
        self.get(index)
    }
}
