//! Choosing the shapes of a block: layouts, with the words that many records of that layout share.

use foldhash::HashMap;

use super::fitting::write_literal;
use super::order::Order;
use super::patterns::{Candidate, Key, Level, Patterns, SLOT};
use crate::bitstream::BitWriter;
use crate::format::family::{Family, MAX_SHAPE_WORDS};
use crate::format::slot::{Slot, Slots};
use crate::ir::word::Word;

/// A lazy reader parses them all, so they are few.
const MAX_SPECIFIC: usize = 320;
const MAX_GENERAL: usize = 320;

/// How often each specific shape occurs.
pub(super) struct Census {
    patterns: Patterns,
    counts: HashMap<Key, u32>,
}

impl Census {
    pub(super) fn new(family: &'static Family) -> Self {
        Self { patterns: Patterns::new(family), counts: HashMap::default() }
    }

    pub(super) fn count(&mut self, record: &Candidate<'_>) {
        *self.counts.entry(self.patterns.learn(record).key(Level::Specific, record)).or_default() += 1;
    }
}

pub(super) struct Shapes {
    patterns: Patterns,
    /// By number.
    keys: Vec<Key>,
    slots: Vec<Slots>,
    /// One more than a shape's number, at its key's hash or soon after.
    table: Vec<u16>,
}

impl Shapes {
    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline(always)]
    fn find_within<const N: usize>(&self, record: &Candidate<'_>) -> Option<u16> {
        let pattern = self.patterns.get(record)?;
        for &level in pattern.levels() {
            let words = pattern.fixed_words::<N>(level, record.words);
            let mut at = Key::hash_of(record.head, &words);
            while let Some(number) = usize::from(self.table[at & (self.table.len() - 1)]).checked_sub(1) {
                if self.keys[number].matches(record.head, &words) {
                    return Some(number as u16);
                }
                at += 1;
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn slots_of(&self, shape: u16) -> &Slots {
        &self.slots[usize::from(shape)]
    }

    /// The number of a record's shape.
    #[inline(always)]
    pub(super) fn find(&self, record: &Candidate<'_>) -> Option<u16> {
        if record.len() <= 16 { self.find_within::<16>(record) } else { self.find_within::<MAX_SHAPE_WORDS>(record) }
    }

    /// Keeps the shapes that pay for themselves, and writes them as the first part of a codebook.
    pub(super) fn choose(census: Census, order: &Order, out: &mut BitWriter) -> Self {
        let Census { mut patterns, counts } = census;
        let most_frequent = |counts: HashMap<Key, u32>, least: u32, most: usize| {
            let (mut kept, mut rest): (Vec<_>, Vec<_>) = counts.into_iter().partition(|entry| entry.1 >= least);
            // By the file's words, since the module's ids are not content.
            kept.sort_by_cached_key(|(key, count)| (std::cmp::Reverse(*count), key.renumbered(order)));
            rest.extend(kept.drain(most.min(kept.len())..));
            (kept, rest)
        };
        let (specific, rest) = most_frequent(counts, 4, MAX_SPECIFIC);
        let mut general: HashMap<Key, u32> = HashMap::default();
        rest.into_iter().for_each(|(key, count)| *general.entry(patterns.generalise(&key)).or_default() += count);
        let mut all: HashMap<Key, u32> = most_frequent(general, 2, MAX_GENERAL).0.into_iter().collect();
        for (key, count) in specific {
            patterns.note_specific(&key);
            *all.entry(key).or_default() += count;
        }
        let all = most_frequent(all, 0, usize::MAX).0;

        out.write_golomb(all.len() as u32, 0);
        let table = vec![0; (8 * all.len()).next_power_of_two()];
        let mut shapes = Self { patterns, keys: Vec::with_capacity(all.len()), table, slots: Vec::new() };
        all.into_iter().for_each(|(key, _)| shapes.add(key, order, out));
        shapes
    }

    fn add(&mut self, key: Key, order: &Order, out: &mut BitWriter) {
        let (family, stored, mut slots) = (self.patterns.family, key.renumbered(order), Slots::default());
        let layout = key.layout(family);
        out.write_golomb((layout.kind - family.first_kind()) as u32, 3);
        for (count, order) in [(layout.extra, 0), (layout.fields, 1), (layout.tail, 0)] {
            out.write_golomb(count, order);
        }
        layout.for_each_word(family, |position, context| {
            let word = if position == key.len() { stored.ty() } else { Word(stored.words[position]) };
            out.write((word.0 != SLOT).into(), 1);
            if word.0 == SLOT { slots.push(Slot::new(context, position, false)) } else { write_literal(out, word.0) }
        });
        let mask = self.table.len() - 1;
        let free = (key.hash()..).find(|at| self.table[at & mask] == 0).expect("the table is mostly empty");
        self.keys.push(key);
        self.slots.push(slots);
        self.table[free & mask] = self.keys.len() as u16;
    }
}
