//! Choosing the shapes of a block: layouts, with the words that many records of that layout share.

use foldhash::HashMap;

use super::order::Order;
use super::patterns::{Candidate, Key, Level, Patterns, SLOT};
use super::steps::OpenWords;
use crate::bitstream::BitWriter;
use crate::format::family::{Family, MAX_SHAPE_WORDS};
use crate::format::prediction::{CLASS_BITS, INDEX_ORDER, class_and_index};

/// A lazy reader parses them all, so they are few.
const MAX_SPECIFIC: usize = 320;
const MAX_GENERAL: usize = 320;
const TABLE_LEN: usize = (12 * (MAX_SPECIFIC + MAX_GENERAL)).next_power_of_two();

/// How often each specific shape occurs.
pub(super) struct Census {
    family: &'static Family,
    patterns: Patterns,
    counts: Vec<(Key, u32)>,
    /// In `counts`.
    positions: HashMap<Key, u32>,
    /// By a key's quick hash: the position to try first.
    recent: Box<[u32; 1024]>,
}

impl Census {
    pub(super) fn new(family: &'static Family) -> Self {
        Self {
            family,
            patterns: Patterns::default(),
            counts: Vec::new(),
            positions: HashMap::default(),
            recent: Box::new([0; _]),
        }
    }

    #[inline(always)]
    pub(super) fn count(&mut self, record: &Candidate<'_>) {
        let key = self.patterns.learn(self.family, record).key(Level::Specific, record);
        let slot = &mut self.recent[key.hash() % 1024];
        if let Some(known) = self.counts.get_mut(*slot as usize).filter(|known| known.0.matches(key.head, &key.words)) {
            known.1 += 1;
            return;
        }
        *slot = *self.positions.entry(key).or_insert(self.counts.len() as u32);
        match self.counts.get_mut(*slot as usize) {
            Some(known) => known.1 += 1,
            None => self.counts.push((key, 1)),
        }
    }
}

#[repr(C, align(64))]
struct Shape {
    key: Key,
    open: OpenWords,
}

/// Stands for no shape. It is also the mask for a number in `Shapes::table`.
pub(super) const NO_SHAPE: u16 = 0x7fff;
/// In `Shapes::table`: a key with this hash, or one before, is in a later entry.
const OVERFLOWED: u16 = 0x8000;

/// An entry of `Shapes::table`.
#[derive(Clone, Copy, Default)]
pub(super) struct Guess(u16);

impl Guess {
    #[inline(always)]
    pub(super) fn number(self) -> u16 {
        self.0 & NO_SHAPE
    }

    /// Whether a key that this does not name has no shape.
    #[inline(always)]
    pub(super) fn is_last(self) -> bool {
        self.0 & OVERFLOWED == 0
    }
}

pub(super) struct Shapes {
    patterns: Patterns,
    /// By number.
    shapes: Vec<Shape>,
    /// A shape's number, at its key's hash or soon after. An empty entry names the first, which then does not match.
    table: Box<[u16; TABLE_LEN]>,
}

impl Shapes {
    pub(super) fn none() -> Self {
        Self { patterns: Patterns::default(), shapes: Vec::new(), table: Box::new([0; TABLE_LEN]) }
    }

    pub(super) fn len(&self) -> usize {
        self.shapes.len()
    }

    #[inline(always)]
    pub(super) fn open_words(&self, number: u16) -> Option<&OpenWords> {
        self.shapes.get(usize::from(number)).map(|shape| &shape.open)
    }

    pub(super) fn patterns(&self) -> &Patterns {
        &self.patterns
    }

    /// The first place to look for a key.
    #[inline(always)]
    pub(super) fn guess(&self, hash: usize) -> Guess {
        Guess(self.table[hash % TABLE_LEN])
    }

    /// Whether a guess names the shape of a key.
    #[inline(always)]
    pub(super) fn confirms<const N: usize>(&self, guess: Guess, head: u64, words: &[u32; N]) -> bool {
        self.shapes.get(usize::from(guess.number())).is_some_and(|shape| shape.key.matches(head, words))
    }

    #[inline(never)]
    pub(super) fn look_up<const N: usize>(&self, head: u64, words: &[u32; N]) -> u16 {
        for guess in (Key::hash_of(head, words)..).map(|at| self.guess(at)) {
            if self.confirms(guess, head, words) {
                return guess.number();
            } else if guess.is_last() {
                break;
            }
        }
        NO_SHAPE
    }

    /// Keeps the shapes that pay for themselves, and writes them as the first part of a codebook.
    pub(super) fn choose(census: Census, order: &Order, out: &mut BitWriter) -> Self {
        let Census { family, patterns, counts, .. } = census;
        let most_frequent = |counts: Vec<(Key, u32)>, least: u32, most: usize| {
            let (mut kept, mut rest): (Vec<_>, Vec<_>) = counts.into_iter().partition(|entry| entry.1 >= least);
            // By the file's words, since the module's ids are not content.
            kept.sort_by_cached_key(|(key, count)| (std::cmp::Reverse(*count), key.renumbered(order)));
            rest.extend(kept.drain(most.min(kept.len())..));
            (kept, rest)
        };
        let (specific, rest) = most_frequent(counts, 6, MAX_SPECIFIC);
        let mut general: HashMap<Key, u32> = HashMap::default();
        rest.into_iter().for_each(|(key, count)| *general.entry(patterns.generalise(&key)).or_default() += count);
        let mut all: HashMap<Key, u32> =
            most_frequent(general.into_iter().collect(), 2, MAX_GENERAL).0.into_iter().collect();
        specific.into_iter().for_each(|(key, count)| *all.entry(key).or_default() += count);
        let all = most_frequent(all.into_iter().collect(), 0, usize::MAX).0;

        out.write_golomb(all.len() as u32, 0);
        let mut shapes = Self { patterns, shapes: Vec::with_capacity(all.len()), table: Box::new([0; TABLE_LEN]) };
        let mut is_taken = bitvec::bitarr![0; TABLE_LEN];
        for (number, (key, _)) in (0..).zip(all) {
            let mut at = key.hash() % TABLE_LEN;
            while is_taken.replace(at, true) {
                shapes.table[at] |= OVERFLOWED;
                at = (at + 1) % TABLE_LEN;
            }
            shapes.table[at] = number;
            shapes.add(family, key, order, out);
        }
        shapes
    }

    fn add(&mut self, family: &Family, key: Key, order: &Order, out: &mut BitWriter) {
        let (stored, mut open) = (key.renumbered(order), OpenWords::default());
        let layout = key.layout(family);
        out.write_golomb((layout.kind - family.first_kind()) as u32, 3);
        for (count, order) in [(layout.extra, 0), (layout.fields, 1), (layout.tail, 0)] {
            out.write_golomb(count, order);
        }
        let (mut words, mut len) = ([0; MAX_SHAPE_WORDS], 0);
        layout.for_each_word(family, |position, context| {
            words[len] = if position == key.len() { stored.ty().0 } else { stored.words[position] };
            if words[len] == SLOT {
                open.push(context, position);
            }
            len += 1;
        });
        let (words, is_literal) = (&words[..len], |word: u32| word != SLOT && word != 0);
        let mask =
            |has: &dyn Fn(u32) -> bool| words.iter().rev().fold(0, |mask, &word| mask << 1 | u64::from(has(word)));
        out.write(mask(&|word| word == SLOT), len as u32);
        out.write(mask(&is_literal), len as u32);
        for (class, index) in words.iter().copied().filter(|&word| is_literal(word)).map(class_and_index) {
            out.write(class.into(), CLASS_BITS);
            out.write_golomb(index, INDEX_ORDER);
        }
        self.shapes.push(Shape { key, open });
    }
}
