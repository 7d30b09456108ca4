//! Turning words into steps from the register that predicts each best, a batch at a time.
//!
//! A batch is a set of arrays, so that the choice of a base compiles to vector instructions.

use std::hint::select_unpredictable;

use super::literals::{Literals, literal_hash};
use super::order::Renumbering;
use super::tally::Key;
use crate::format::family::MAX_SHAPE_WORDS;
use crate::format::place::Place;
use crate::format::prediction::{BUCKETS, Registers, base, bucket_of};
use crate::ir::word::{Tag, Word};

/// Small enough for the batch to stay in the first cache.
const BATCH: usize = 256;
pub(super) const LANES: usize = 8;
pub(super) const ROOM: usize = (BATCH + MAX_SHAPE_WORDS).next_multiple_of(2 * LANES);

/// The words that a shape leaves open.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenWords {
    contexts: [u16; MAX_SHAPE_WORDS],
    positions: [u8; MAX_SHAPE_WORDS],
    len: u8,
}

impl OpenWords {
    pub(super) fn push(&mut self, context: usize, position: usize) {
        let at = usize::from(self.len);
        (self.contexts[at], self.positions[at], self.len) = (context as u16, position as u8, self.len + 1);
    }

    pub(super) fn contexts_mut(&mut self) -> &mut [u16] {
        &mut self.contexts[..usize::from(self.len)]
    }
}

/// A word in its context, with the symbol of its step.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) context: usize,
    pub(super) value: u32,
    pub(super) symbol: u32,
}

pub(super) struct Batch {
    len: usize,
    /// From here on, `values` are still positions in a pool.
    fetched: usize,
    contexts: [u16; ROOM],
    values: [u32; ROOM],
    // What the registers held at each word.
    here: [u32; ROOM],
    block: [u32; ROOM],
    previous: [u32; ROOM],
    highest: [u32; ROOM],
    latest: [u32; ROOM],
    /// A base and a bucket.
    symbols: [u32; ROOM],
    pub(super) distances: [u32; ROOM],
    literal_hashes: [u32; ROOM],
}

/// A base, and what it starts from.
type Origin = (u32, u32);

impl Batch {
    pub(super) const fn new() -> Self {
        let [values, here, block, previous, highest, latest, symbols, distances, literal_hashes] = [[0; ROOM]; _];
        let contexts = [0; ROOM];
        Self {
            len: 0,
            fetched: 0,
            contexts,
            values,
            here,
            block,
            previous,
            highest,
            latest,
            symbols,
            distances,
            literal_hashes,
        }
    }

    /// Only instructions set places, and elsewhere they must be zero.
    pub(super) fn forget_places(&mut self) {
        (self.here, self.block) = ([0; _], [0; _]);
    }

    pub(super) fn clear(&mut self) {
        (self.len, self.fetched) = (0, 0);
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.len >= BATCH
    }

    /// Adds a word of the file, after `fetch`.
    #[inline(always)]
    pub(super) fn push(&mut self, context: usize, word: Word, place: Place) {
        debug_assert!(self.fetched == self.len && !self.is_full());
        let at = self.len % BATCH;
        (self.contexts[at], self.values[at]) = (context as u16, word.0);
        (self.here[at], self.block[at]) = (place.here, place.block);
        (self.len, self.fetched) = (at + 1, at + 1);
    }

    /// Adds the open words of a record that starts at `start` in a pool. `CODE` says that it is an instruction.
    #[inline(always)]
    pub(super) fn push_open_words<const CODE: bool>(&mut self, open: &OpenWords, start: u32, place: Place) {
        debug_assert!(!self.is_full());
        let (at, len) = (self.len % BATCH, usize::from(open.len));
        // More than the record has are copied, so that no branch depends on its shape.
        self.copy_lanes::<CODE>(at, 0, open, start, place);
        if !CODE || len > LANES {
            self.copy_lanes::<CODE>(at, LANES, open, start, place);
            if len > 2 * LANES {
                self.copy_lanes::<CODE>(at, 2 * LANES, open, start, place);
            }
        }
        self.len = at + len;
    }

    #[inline(always)]
    fn copy_lanes<const CODE: bool>(&mut self, at: usize, first: usize, open: &OpenWords, start: u32, place: Place) {
        let (from, to) = (first..first + LANES, at + first..at + first + LANES);
        let positions: [u32; LANES] =
            std::array::from_fn(|lane| start.wrapping_add(open.positions[first + lane].into()));
        self.values[to.clone()].copy_from_slice(&positions);
        self.contexts[to.clone()].copy_from_slice(&open.contexts[from]);
        if CODE {
            self.here[to.clone()].fill(place.here);
            self.block[to].fill(place.block);
        }
    }

    /// Replaces positions by the file's words. In a loop of its own, the cache misses overlap.
    #[inline(always)]
    pub(super) fn fetch(&mut self, pool: &[Word], renumbering: &Renumbering<'_>) {
        for value in &mut self.values[self.fetched..self.len] {
            *value = renumbering.of(pool[*value as usize]).0;
        }
        self.fetched = self.len;
    }

    /// Takes the shortest step to each word, and remembers the words.
    #[inline(always)]
    pub(super) fn choose_steps(&mut self, registers: &mut Registers, homes: &[u16]) {
        debug_assert_eq!(self.fetched, self.len);
        for at in 0..self.len.min(ROOM) {
            [self.previous[at], self.highest[at], self.latest[at]] =
                registers.remember(homes[usize::from(self.contexts[at])].into(), Word(self.values[at]));
        }
        for at in 0..self.len.next_multiple_of(LANES).min(ROOM) {
            let (base, from) = self.best_origin(at);
            let distance = self.values[at].wrapping_sub(from);
            (self.symbols[at], self.distances[at]) = (base * BUCKETS + bucket_of(distance), distance);
            self.literal_hashes[at] = literal_hash(self.values[at]);
        }
    }

    /// Tries the two bases that predict a word's tag best, and its context's previous word. Near ties go to the
    /// likelier.
    #[inline(always)]
    fn best_origin(&self, at: usize) -> Origin {
        let either = |is_first: bool, a: Origin, b: Origin| {
            let mask = u32::from(is_first).wrapping_neg();
            (a.0 & mask | b.0 & !mask, a.1 & mask | b.1 & !mask)
        };
        let (word, top) = (self.values[at], self.values[at] >> Word::INDEX_BITS);
        let (is, is_int) = (|tag: Tag| top == tag as u32, top <= Tag::Int as u32);
        let (class, first) = either(is_int, (0, 0), (top.wrapping_sub(Tag::Int as u32), top << Word::INDEX_BITS));
        let bases = class.wrapping_mul(3);
        let first = (base::FIRST + bases, first);
        let next = (base::NEXT + bases, self.highest[at].wrapping_add(1));

        let mut likely = either(is_int | is(Tag::Argument), first, next);
        likely = either(is(Tag::Instruction), (base::HERE, self.here[at]), likely);
        likely = either(is(Tag::Block), (base::BLOCK, self.block[at]), likely);
        let mut other = either(is(Tag::Block), next, first);
        other = either((top == 0) | is(Tag::Node) | is(Tag::String), (base::LATEST + bases, self.latest[at]), other);
        let previous = (base::PREVIOUS, self.previous[at]);

        let size = |origin: Origin| {
            let distance = word.wrapping_sub(origin.1) as i32;
            (distance ^ distance >> 31).min(1 << 26)
        };
        let lead = 4 * i32::from(is(Tag::Instruction) | is(Tag::Block));
        let (likely_size, previous_size) = (size(likely), 4 * size(previous) + lead);
        let better = either(previous_size < likely_size, previous, likely);
        either(4 * size(other) + 3 <= likely_size.min(previous_size), other, better)
    }

    #[inline(always)]
    pub(super) fn steps(&self) -> impl ExactSizeIterator<Item = Step> {
        (0..self.len.min(ROOM)).map(|at| Step {
            context: self.contexts[at].into(),
            value: self.values[at],
            symbol: self.symbols[at],
        })
    }

    /// Gives each word its key. It is a literal if it can be, unless a register holds the very word.
    #[inline(always)]
    pub(super) fn make_keys(&self, literals: &Literals, keys: &mut [Key; ROOM]) -> usize {
        let (len, literals) = (self.len.min(ROOM), literals.view());
        for (at, key) in keys[..len].iter_mut().enumerate() {
            let (context, step) = (self.contexts[at], self.symbols[at]);
            let (literal, is_literal) = literals.symbol(context.into(), self.values[at], self.literal_hashes[at]);
            *key = Key::new(context.into(), select_unpredictable(is_literal & (step % BUCKETS != 0), literal, step));
        }
        len
    }
}

/// A number in its context.
#[derive(Clone, Copy, Default)]
pub(super) struct Number {
    pub(super) context: u32,
    pub(super) value: u32,
}

impl Number {
    pub(super) const ZERO: Self = Self { context: 0, value: 0 };

    #[inline(always)]
    pub(super) fn new(context: usize, value: u32) -> Self {
        Self { context: context as u32, value }
    }

    /// A large number is a step from zero.
    #[inline(always)]
    pub(super) fn key(self) -> Key {
        let step = base::FIRST * BUCKETS + bucket_of(self.value);
        Key::new(self.context, if self.value < Key::SMALL { Key::NUMBERS + self.value } else { step })
    }
}
