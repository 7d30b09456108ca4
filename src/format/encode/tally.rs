//! Counting the symbols of each context, and numbering them as they come.

use crate::format::prediction::{BUCKET_RANGES, BUCKETS, base};

/// A context above a symbol: a base with a bucket, a small number, or a slot of the context's literals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(pub(super) u32);

impl Key {
    const SYMBOL_BITS: u32 = 13;
    pub(super) const SYMBOLS: usize = 1 << Self::SYMBOL_BITS;
    /// The first symbols that are no steps.
    pub(super) const NUMBERS: u32 = base::COUNT * BUCKETS;
    pub(super) const LITERALS: u32 = Self::NUMBERS + 1024;
    /// Numbers below this are counted one by one, and the others by their buckets.
    pub(super) const SMALL: u32 = 256;

    #[inline(always)]
    pub(super) fn new(context: u32, symbol: u32) -> Self {
        Self(context << Self::SYMBOL_BITS | symbol)
    }

    #[inline(always)]
    pub(super) fn context(self) -> usize {
        (self.0 >> Self::SYMBOL_BITS) as usize
    }

    #[inline(always)]
    pub(super) fn symbol(self) -> u32 {
        self.0 % Self::SYMBOLS as u32
    }

    /// The lowest distance that it stands for, and how many bits pick one. A literal has none.
    pub(super) fn range(self) -> (u32, u32) {
        match self.symbol() {
            step @ ..Self::NUMBERS => BUCKET_RANGES[(step % BUCKETS) as usize],
            other => (other - Self::NUMBERS, 0),
        }
    }
}

/// Keys are numbered a row at a time, so that neighbours share their cache lines.
pub(super) const ROW: usize = 64;

/// A key's id is its place in its row. The first row is for the keys that have none.
pub(super) struct Tally {
    /// By a key without its place in a row: the first id of the row, or zero.
    starts: Vec<u32>,
    /// By row: its first key.
    pub(super) rows: Vec<Key>,
    /// By id.
    pub(super) counts: Vec<u32>,
}

impl Tally {
    pub(super) fn new(contexts: usize) -> Self {
        Self { starts: vec![0; contexts * Key::SYMBOLS / ROW], rows: vec![Key(0)], counts: vec![0; ROW] }
    }

    #[inline(always)]
    pub(super) fn find(&self, key: Key) -> u32 {
        self.starts[key.0 as usize / ROW] + key.0 % ROW as u32
    }

    pub(super) fn key(&self, id: u32) -> Key {
        Key(self.rows[id as usize / ROW].0 + id % ROW as u32)
    }

    /// The id of a key, whose row is added if it is new.
    #[inline(never)]
    pub(super) fn add(&mut self, key: Key) -> u32 {
        let start = &mut self.starts[key.0 as usize / ROW];
        if *start == 0 {
            *start = self.counts.len() as u32;
            self.rows.push(Key(key.0 - key.0 % ROW as u32));
            self.counts.extend([0; ROW]);
        }
        self.find(key)
    }

    /// The first key and the counts of each row.
    pub(super) fn counted_rows(&self) -> impl Iterator<Item = (Key, &[u32; ROW])> {
        self.rows.iter().copied().zip(self.counts.as_chunks().0).skip(1)
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        for (first, counts) in other.counted_rows() {
            let start = self.add(first) as usize;
            self.counts[start..].iter_mut().zip(counts).for_each(|(sum, &count)| *sum = sum.saturating_add(count));
        }
    }

    /// Counts some keys, and puts the id of each in `ids`.
    #[inline(always)]
    pub(super) fn count_all(&mut self, keys: &[Key], ids: &mut [u32]) {
        let (starts, counts) = (&self.starts[..], &mut self.counts[..]);
        for (key, id) in keys.iter().zip(&mut *ids) {
            *id = starts[key.0 as usize / ROW] + key.0 % ROW as u32;
            counts[*id as usize] = counts[*id as usize].saturating_add(1);
        }
        if counts[..ROW].iter().fold(0, |any, count| any | count) != 0 {
            self.count_new(keys, ids);
        }
    }

    /// Counts the keys that had no row.
    #[inline(never)]
    fn count_new(&mut self, keys: &[Key], ids: &mut [u32]) {
        self.counts[..ROW].fill(0);
        for (&key, id) in keys.iter().zip(ids).filter(|(_, id)| **id < ROW as u32) {
            *id = self.add(key);
            self.counts[*id as usize] += 1;
        }
    }

    /// Puts the id of each key in `ids`.
    #[inline(always)]
    pub(super) fn find_all(&self, keys: &[Key], ids: &mut [u32]) {
        let starts = &self.starts[..];
        for (key, id) in keys.iter().zip(ids) {
            *id = starts[key.0 as usize / ROW] + key.0 % ROW as u32;
        }
    }
}
