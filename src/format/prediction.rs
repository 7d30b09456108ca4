//! What the coder of a page remembers, and the symbols that give a word as a step from one of those memories.

use super::family::MAX_CONTEXTS;
use super::place::Place;
use crate::ir::word::{Tag, Word};

/// The registers. Those by tag are indexed by a word's top five bits.
pub(super) mod register {
    /// By tag: the highest word so far.
    pub(crate) const HIGHEST: usize = 0;
    /// By tag: the latest word.
    pub(crate) const LATEST: usize = 32;
    pub(crate) const ZERO: usize = 64;
    /// In a function: the next value, and the current block.
    pub(crate) const HERE: usize = 65;
    pub(crate) const BLOCK: usize = 66;
    /// By context: its previous word.
    pub(crate) const PREVIOUS: usize = 67;
    pub(crate) const COUNT: usize = 2048;
}

const _: () = assert!(register::PREVIOUS + MAX_CONTEXTS <= register::COUNT);

/// With room for any masked context, so that a hot loop needs no other check.
pub(super) struct Registers([u32; register::PREVIOUS + register::COUNT]);

impl Registers {
    /// Of no use before a `reset`.
    pub(super) const ZERO: Self = Self([0; _]);

    /// As at the start of a page.
    pub(super) fn new() -> Self {
        let mut registers = Self::ZERO;
        registers.reset(0);
        registers
    }

    /// As `new`, for a block with this many contexts.
    pub(super) fn reset(&mut self, contexts: usize) {
        self.0[..register::PREVIOUS + contexts].fill(0);
        Tag::ALL[1..].iter().for_each(|&tag| self.forget(tag));
    }

    pub(super) fn forget(&mut self, tag: Tag) {
        self.0[register::HIGHEST + tag as usize] = Word::new(tag, 0).0 - 1;
        self.0[register::LATEST + tag as usize] = Word::new(tag, 0).0;
    }

    /// As at the start of a function.
    pub(super) fn enter_function(&mut self) {
        [Tag::Instruction, Tag::Argument, Tag::Block, Tag::Group].into_iter().for_each(|tag| self.forget(tag));
        self.move_to(Place::FUNCTION_START);
    }

    #[inline(always)]
    pub(super) fn move_to(&mut self, place: Place) {
        (self.0[register::HERE], self.0[register::BLOCK]) = (place.here, place.block);
    }

    #[inline(always)]
    pub(super) fn get(&self, register: usize) -> u32 {
        self.0[register % register::COUNT]
    }

    /// Returns what the context's previous word was, and the highest and the latest with the word's top bits.
    #[inline(always)]
    pub(super) fn remember(&mut self, context: usize, word: Word) -> [u32; 3] {
        let tag = (word.0 >> Word::INDEX_BITS) as usize;
        let highest = self.0[register::HIGHEST + tag];
        self.0[register::HIGHEST + tag] = highest.max(word.0);
        let mut swap = |register: usize| std::mem::replace(&mut self.0[register], word.0);
        [swap(register::PREVIOUS + context % register::COUNT), highest, swap(register::LATEST + tag)]
    }

    /// One more than the highest index seen with a tag.
    pub(super) fn reach(&self, tag: Tag) -> usize {
        (self.get(register::HIGHEST + tag as usize) + 1 - Word::new(tag, 0).0) as usize
    }
}

/// What a step starts from.
pub(super) mod base {
    pub(crate) const PREVIOUS: u32 = 0;
    pub(crate) const HERE: u32 = 1;
    pub(crate) const BLOCK: u32 = 2;
    /// From here on, three for each class, which is a tag's position in `Tag::ALL`: the first word, the one after the highest, and the latest.
    pub(crate) const FIRST: u32 = 3;
    pub(crate) const NEXT: u32 = 4;
    pub(crate) const LATEST: u32 = 5;
    pub(crate) const COUNT: u32 = FIRST + 3 * super::Tag::ALL.len() as u32;
}

/// By a symbol's head: the register that it reads, and what it adds. The first is that of context zero.
static SOURCES: [(u16, u32); 1 << head::BITS] = {
    let mut sources = [(register::ZERO as u16, 0); _];
    sources[base::PREVIOUS as usize].0 = register::PREVIOUS as u16;
    sources[base::HERE as usize].0 = register::HERE as u16;
    sources[base::BLOCK as usize].0 = register::BLOCK as u16;
    let mut class = 0;
    while class < Tag::ALL.len() as u32 {
        let top = (first_of(class) >> Word::INDEX_BITS) as usize;
        sources[(base::FIRST + 3 * class) as usize].1 = first_of(class);
        sources[(base::NEXT + 3 * class) as usize] = ((register::HIGHEST + top) as u16, 1);
        sources[(base::LATEST + 3 * class) as usize].0 = (register::LATEST + top) as u16;
        sources[(head::LITERAL + class) as usize].1 = first_of(class);
        class += 1;
    }
    sources
};

/// The register that a base or another head reads in a context, and what it adds.
#[inline(always)]
pub(super) fn source(head: u32, context: usize) -> (u16, u32) {
    let (register, offset) = SOURCES[head as usize % SOURCES.len()];
    (register + context as u16 * u16::from(head == base::PREVIOUS), offset)
}

/// The number of ranges that steps fall in. Even ones go up, and odd ones down.
pub(super) const BUCKETS: u32 = 128;

/// The bucket of a step, which wraps at 32 bits.
#[inline(always)]
pub(super) fn bucket_of(step: u32) -> u32 {
    let sign = step >> 31;
    let size = step ^ sign.wrapping_neg();
    // A float's exponent and first bit are the range, and vector units have no other quick way to it. Clearing a
    // lower bit keeps rounding from carrying into them.
    let top_bits = ((size & !(size >> 8)) as i32 as f32).to_bits() >> 22;
    let range = if size < 8 { size } else { top_bits.wrapping_sub(2 * 126) };
    2 * range + sign
}

/// The lowest step of each bucket, and the number of bits that pick one of its steps.
pub(super) const BUCKET_RANGES: [(u32, u32); BUCKETS as usize] = {
    let mut ranges = [(0, 0); BUCKETS as usize];
    let mut range = 0;
    while range < BUCKETS / 2 {
        let (least, bits) = if range < 8 { (range, 0) } else { ((2 + range % 2) << (range / 2 - 2), range / 2 - 2) };
        ranges[2 * range as usize] = (least, bits);
        ranges[2 * range as usize + 1] = (!(least + ((1 << bits) - 1)), bits);
        range += 1;
    }
    ranges
};

/// The longest code, and the most symbols in one.
pub(super) const MAX_CODE_LENGTH: u32 = 12;
pub(super) const MAX_SYMBOLS: usize = 1023;
const _: () = assert!(MAX_CODE_LENGTH <= crate::bitstream::CodeSpace::LONGEST);

/// What a code's symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symbol {
    Step { base: u32, bucket: u32 },
    Literal(u32),
    Escape,
}

impl Symbol {
    pub(super) fn as_literal(self) -> Option<u32> {
        if let Self::Literal(value) = self { Some(value) } else { None }
    }
}

/// In a codebook, a symbol is a head and then a Golomb code. The heads are the bases, the classes of literals, and the
/// escape.
pub(super) mod head {
    pub(crate) const BITS: u32 = 6;
    pub(crate) const LITERAL: u32 = super::base::COUNT;
    pub(crate) const ESCAPE: u32 = LITERAL + super::Tag::ALL.len() as u32;
    const _: () = assert!(ESCAPE == (1 << BITS) - 1);
}

/// The bits of a class in a shape, and the Golomb order of what follows a class or a head.
pub(super) const CLASS_BITS: u32 = 4;
pub(super) const INDEX_ORDER: u32 = 3;

/// The Golomb orders of a shape's kind, and of the bits that an indexed codebook says a shape and a code take.
pub(super) const KIND_ORDER: u32 = 3;
pub(super) const SHAPE_BITS_ORDER: u32 = 5;
pub(super) const CODE_BITS_ORDER: u32 = 7;

/// The word of a class with index zero.
#[inline(always)]
pub(super) const fn first_of(class: u32) -> u32 {
    if class == 0 { 0 } else { (class + Tag::Int as u32) << Word::INDEX_BITS }
}

/// Any value as a class and an index. One that has no tag counts as an integer.
pub(super) fn class_and_index(value: u32) -> (u32, u32) {
    let class = (value >> Word::INDEX_BITS).saturating_sub(Tag::Int as u32);
    let class = if (class as usize) < Tag::ALL.len() { class } else { 0 };
    (class, value - first_of(class))
}

/// The Golomb orders of an escaped number, of an escaped word's base and step, and of the count that starts a page.
pub(super) const NUMBER_ORDER: u32 = 1;
pub(super) const BASE_ORDER: u32 = 2;
pub(super) const STEP_ORDER: u32 = 0;
pub(super) const PAGE_COUNT_ORDER: u32 = 4;
/// What the later encodings add to the order of a number or step that follows an escape, since small ones have symbols.
pub(super) const ESCAPE_ORDER: u32 = 4;

#[inline]
pub(super) fn zigzag(step: u32) -> u32 {
    step << 1 ^ (step >> 31).wrapping_neg()
}

#[inline]
pub(super) fn unzigzag(number: u32) -> u32 {
    number >> 1 ^ (number & 1).wrapping_neg()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_is_within_its_bucket() {
        // Runs of ones are where a conversion to floating point would round up.
        for step in (0..32)
            .flat_map(|bit| [(1u32 << bit) - 1, 1 << bit, 3 << bit, (3u32 << bit).wrapping_sub(1)])
            .flat_map(|step| [step, !step])
        {
            let (least, bits) = BUCKET_RANGES[bucket_of(step) as usize];
            assert_eq!(step.wrapping_sub(least) >> bits, 0, "{step:#x}");
        }
    }
}
