//! Finding few edits that turn predicted items into a file's. Any that do are right, so this may change at will.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::differences::{Corrected, Differences, Edit};
use super::replay::NO_BLOCK;
use super::tape::Tape;
use crate::bitstream::{Coding, Item};
use crate::error::Result;

/// How far ahead a match is looked for, short of a unique one.
const NEAR: usize = 4;

/// Whether an item is a block, and its id or code.
type Key = (bool, u32);

/// The records and blocks in one block of a tape.
struct Side<'t> {
    tape: &'t Tape,
    children: Vec<usize>,
    next: usize,
    /// Made at the first difference: the last child of each key, and the one at which each pair starts, if only one.
    last: HashMap<Key, usize>,
    pairs: HashMap<u64, Option<usize>>,
}

impl<'t> Side<'t> {
    fn new(tape: &'t Tape, items: Range<usize>) -> Self {
        Self { tape, children: tape.children(items), next: 0, last: HashMap::default(), pairs: HashMap::default() }
    }

    fn at(&self, child: usize) -> Option<Item<'t>> {
        self.children.get(child).map(|&position| self.tape.item(position))
    }

    fn ahead(&self, by: usize) -> Option<Item<'t>> {
        self.at(self.next + by)
    }

    fn take(&mut self) -> Range<usize> {
        self.next += 1;
        self.tape.extent(self.children[self.next - 1])
    }

    fn has_later(&mut self, wanted: Key) -> bool {
        if self.last.is_empty() {
            self.last = (0..self.children.len()).filter_map(|child| Some((key(self.at(child)?), child))).collect();
        }
        self.last.get(&wanted).is_some_and(|&last| last >= self.next)
    }

    fn pair(&self, child: usize) -> u64 {
        FixedState::default().hash_one((self.at(child), self.at(child + 1)))
    }

    /// The child at which a pair starts, if it is still to come and there is no other like it.
    fn find(&mut self, pair: u64) -> Option<usize> {
        if self.pairs.is_empty() {
            for child in 0..self.children.len() {
                self.pairs.entry(self.pair(child)).and_modify(|only| *only = None).or_insert(Some(child));
            }
        }
        self.pairs.get(&pair).copied().flatten().filter(|&child| child >= self.next)
    }

    /// How far ahead the other side's next pair is, if both have it only once.
    fn distance_to(&mut self, other: &mut Self) -> Option<usize> {
        let pair = other.pair(other.next);
        other.find(pair).and(self.find(pair)).map(|child| child - self.next)
    }
}

fn key(item: Item<'_>) -> Key {
    match item {
        Item::Enter(block) => (true, block),
        Item::Record(fields) => (false, fields.code),
        Item::Exit => (true, NO_BLOCK),
    }
}

/// How many to pass over on each side, where the next two differ.
fn skips<'t>(predicted: &mut Side<'t>, actual: &mut Side<'t>, [guess, wanted]: [Key; 2]) -> (usize, usize) {
    if !predicted.has_later(wanted) {
        return (0, 1);
    }
    if !actual.has_later(guess) {
        return (1, 0);
    }
    let near = || (1..=NEAR).flat_map(|by| [(by, 0), (0, by)]);
    let agree = |&(p, a): &(usize, usize)| (0..2).all(|by| predicted.ahead(p + by) == actual.ahead(a + by));
    if let Some(skips) = [(1, 1)].into_iter().chain(near()).find(agree) {
        return skips;
    }
    let (dropped, inserted) = (predicted.distance_to(actual), actual.distance_to(predicted));
    let far = dropped.map(|by| (by, 0)).into_iter().chain(inserted.map(|by| (0, by))).min_by_key(|(p, a)| p + a);
    let is_alike =
        |&(p, a): &(usize, usize)| guess != wanted && predicted.ahead(p).map(key) == actual.ahead(a).map(key);
    far.filter(|&far| far != (0, 0)).or_else(|| [(1, 1)].into_iter().chain(near()).find(is_alike)).unwrap_or((1, 1))
}

struct Aligner<'a, 'd> {
    predicted: &'a Tape,
    actual: &'a Tape,
    differences: &'a mut Differences<'d, Coding>,
    scratch: Corrected,
    run: u64,
}

pub(super) fn encode_edits(predicted: &Tape, actual: &Tape, differences: &mut Differences<'_, Coding>) -> Result<()> {
    let mut aligner = Aligner { predicted, actual, differences, scratch: Corrected::default(), run: 0 };
    aligner.block(NO_BLOCK, 0..predicted.len(), 0..actual.len())?;
    aligner.edit(Edit::End);
    Ok(())
}

impl Aligner<'_, '_> {
    fn edit(&mut self, edit: Edit) {
        if self.run > 0 {
            self.differences.edit(Edit::Keep(std::mem::take(&mut self.run)));
        }
        self.differences.edit(edit);
    }

    /// It calls itself only for a block that was predicted, and those nest three deep.
    fn block(&mut self, block: u32, predicted: Range<usize>, actual: Range<usize>) -> Result<()> {
        let (mut predicted, mut actual) = (Side::new(self.predicted, predicted), Side::new(self.actual, actual));
        loop {
            let (guess, wanted) = (predicted.ahead(0), actual.ahead(0));
            let skips = match (guess, wanted) {
                (None, None) => return Ok(()),
                (Some(_), None) => (1, 0),
                (None, Some(_)) => (0, 1),
                (Some(guess), Some(wanted)) if guess == wanted => {
                    let (guess_items, wanted_items) = (predicted.take(), actual.take());
                    self.run += 1;
                    if let Item::Enter(inner) = guess {
                        let inside = |items: Range<usize>| items.start + 1..items.end - 1;
                        self.block(inner, inside(guess_items), inside(wanted_items))?;
                        self.run += 1;
                    }
                    continue;
                }
                (Some(guess), Some(wanted)) => skips(&mut predicted, &mut actual, [guess, wanted].map(key)),
            };
            match (skips, guess, wanted) {
                ((1, 1), Some(Item::Record(guess)), Some(Item::Record(wanted))) if guess.code == wanted.code => {
                    self.edit(Edit::Patch);
                    self.differences.patch(block, guess, wanted, &mut self.scratch)?;
                    (predicted.next, actual.next) = (predicted.next + 1, actual.next + 1);
                }
                ((dropped, inserted), ..) => {
                    for _ in 0..dropped.min(predicted.children.len() - predicted.next) {
                        predicted.take().for_each(|_| self.edit(Edit::Drop));
                    }
                    for _ in 0..inserted.min(actual.children.len() - actual.next) {
                        self.insert(block, actual.take())?;
                    }
                }
            }
        }
    }

    fn insert(&mut self, block: u32, items: Range<usize>) -> Result<()> {
        let mut open = Vec::new();
        for position in items {
            match self.actual.item(position) {
                Item::Enter(inner) => {
                    open.push(inner);
                    self.edit(Edit::Enter(inner));
                }
                Item::Exit => {
                    open.pop();
                    self.edit(Edit::Exit);
                }
                Item::Record(fields) => {
                    self.edit(Edit::Insert(fields.code));
                    self.differences.insert(open.last().copied().unwrap_or(block), fields, &mut self.scratch)?;
                }
            }
        }
        Ok(())
    }
}
