//! Finding the shapes of many records at once.
//!
//! Each step is a loop of its own, since a processor overlaps short chains of work better than long ones. Whether a
//! key is found is hard to predict and known late, so no branch depends on it.

use super::patterns::{Key, Level};
use super::shapes::{Guess, NO_SHAPE, Shapes};
use super::stored::Record;
use crate::format::family::MAX_SHAPE_WORDS;
use crate::ir::word::Word;

/// The most records of one search.
pub(super) const CHUNK: usize = 64;
/// Nearly every record has at most this many words.
const SHORT: usize = 16;

/// All arrays but `pending` are by record.
#[repr(C, align(64))]
pub(super) struct Search {
    words: [[u32; SHORT]; CHUNK],
    heads: [u64; CHUNK],
    patterns: [u16; CHUNK],
    guesses: [Guess; CHUNK],
    /// The records that have no shape yet.
    pending: [u8; CHUNK],
    pub(super) found: [u16; CHUNK],
    pub(super) spare: [Word; MAX_SHAPE_WORDS],
}

impl Search {
    pub(super) const fn new() -> Self {
        Self {
            words: [[0; _]; _],
            heads: [0; _],
            patterns: [0; _],
            guesses: [Guess::FIRST; _],
            pending: [0; _],
            found: [NO_SHAPE; _],
            spare: [Word::NULL; _],
        }
    }

    /// Gives each record a specific shape, or else a general one, or else none.
    #[inline(always)]
    pub(super) fn run<R: Record>(&mut self, shapes: &Shapes, records: &[R], pool: &[Word]) {
        let mut pending = self.make_keys(shapes, records, pool);
        for is_retry in [false, true] {
            for at in (0..pending).filter(|_| is_retry).map(|next| usize::from(self.pending[next]) % CHUNK) {
                if let Some(pattern) = shapes.patterns().at(self.patterns[at].into()) {
                    self.words[at] = pattern.fixed_words(Level::General, |word| self.words[at][word]);
                }
            }
            pending = self.look_up(shapes, pending);
        }
    }

    /// Returns how many records are pending. A long one is looked up at once.
    #[inline(always)]
    fn make_keys<R: Record>(&mut self, shapes: &Shapes, records: &[R], pool: &[Word]) -> usize {
        let mut pending = 0;
        self.found = [NO_SHAPE; _];
        for (at, record) in records[..records.len().min(CHUNK)].iter().enumerate() {
            let Some(record) = record.stored().as_candidate(pool, &mut self.spare) else { continue };
            let position = shapes.patterns().position(record.head);
            let Some(pattern) = shapes.patterns().at(position) else { continue };
            if record.len() <= SHORT {
                self.words[at] = pattern.fixed_words(Level::Specific, |word| record.words[word].0);
                (self.heads[at], self.patterns[at], self.pending[pending % CHUNK]) =
                    (record.head, position as u16, at as u8);
                pending += 1;
            } else {
                let look_up = |level: Level| shapes.look_up(record.head, &pattern.key(level, &record).words);
                self.found[at] = Some(look_up(Level::Specific))
                    .filter(|&shape| shape != NO_SHAPE)
                    .unwrap_or_else(|| look_up(Level::General));
            }
        }
        pending
    }

    /// Returns how many records are still pending.
    #[inline(always)]
    fn look_up(&mut self, shapes: &Shapes, pending: usize) -> usize {
        let (pending, mut missed) = (pending.min(CHUNK), 0);
        for at in self.pending[..pending].iter().map(|&at| usize::from(at) % CHUNK) {
            self.guesses[at] = shapes.guess(Key::hash_of(self.heads[at], &self.words[at]));
        }
        for next in 0..pending {
            let at = usize::from(self.pending[next]) % CHUNK;
            (self.found[at], self.pending[missed % CHUNK]) = (self.guesses[at].number(), at as u8);
            missed += usize::from(!shapes.confirms(self.guesses[at], self.heads[at], &self.words[at]));
        }
        let mut left = 0;
        for next in 0..missed.min(CHUNK) {
            let at = usize::from(self.pending[next]) % CHUNK;
            let is_absent = self.guesses[at].is_last();
            self.found[at] = if is_absent { NO_SHAPE } else { shapes.look_up(self.heads[at], &self.words[at]) };
            self.pending[left % CHUNK] = at as u8;
            left += usize::from(self.found[at] == NO_SHAPE);
        }
        left
    }
}
