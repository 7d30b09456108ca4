//! Which words of a record belong in its shape, worked out for all its words at once.

use std::ops::Range;

use super::order::Order;
use crate::format::container::BlockKind;
use crate::format::family::{Family, Layout, MAX_SHAPE_WORDS, lane};
use crate::ir::field::Sort;
use crate::ir::types;
use crate::ir::word::{Tag, Word};

/// In a key, a word that the shape leaves open or that is past the end. No word has these top bits.
pub(super) const SLOT: u32 = u32::MAX;
/// A record with a larger `extra` gets no shape.
const EXTRAS: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Level {
    /// Tried first: with the constants, callee, attributes and the like.
    Specific,
    /// For the records that are left.
    General,
}

const NOTHING: Range<u32> = 0..0;
const INTS: Range<u32> = 0..Word::INT_LIMIT;
const CONSTANTS: Range<u32> = Word::new(Tag::Constant, 0).0..Word::new(Tag::Node, 0).0;
const REFERENCES: Range<u32> = Word::new(Tag::String, 0).0..Word::new(Tag::Instruction, 0).0;

/// Which words a shape may fix.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Scope {
    #[default]
    Module,
    /// Those that mean the same in every module.
    BuiltIn,
}

impl Scope {
    fn narrow(self, range: Range<u32>) -> Range<u32> {
        match self {
            Self::Module => range,
            _ if range == INTS => range,
            _ if range == REFERENCES => Word::new(Tag::Type, 0).0..Word::new(Tag::Type, types::BUILTIN.len()).0,
            _ => NOTHING,
        }
    }
}

/// The words that are part of a shape in one context, at each level. Null always is.
fn fixed_ranges(family: &Family, context: usize) -> [Range<u32>; 2] {
    let (kind, lane) = family.kind_and_lane(context);
    let (schema, sort) = (family.schemas[kind], family.sorts[context]);
    let name = schema.name_at(lane.checked_sub(lane::FIELD).unwrap_or(usize::MAX));
    match (family.block, lane, sort, name) {
        (_, lane::ATTACHMENT_KIND, ..) => [REFERENCES, REFERENCES],
        (_, lane::ATTACHMENT_NODE, ..) => [REFERENCES, NOTHING],
        (_, lane::NAME, ..) => [NOTHING, NOTHING],
        (_, _, Sort::Bool | Sort::Align | Sort::Named(_) | Sort::OptionalU32, _) => [INTS, INTS],
        (BlockKind::Functions, _, _, "arguments" | "incoming" | "cases" | "variable") => [NOTHING, NOTHING],
        (BlockKind::Functions, _, _, "expression" | "address_expression") => [REFERENCES, NOTHING],
        (BlockKind::Functions, _, _, "function_type") => [REFERENCES, REFERENCES],
        (BlockKind::Functions, _, Sort::U32, _) => [INTS, NOTHING],
        (BlockKind::Functions, ..) if sort.tags() & Tag::Constant.bit() != 0 => [CONSTANTS, NOTHING],
        (BlockKind::Functions, ..) if sort.tags() & Tag::Node.bit() == 0 => [REFERENCES, NOTHING],
        _ => match (family.tag, name, sort) {
            (Some(Tag::Node), "align" | "arg", _) => [INTS, INTS],
            (Some(Tag::Node), "unit", _) | (Some(Tag::Global), "ty", _) => [REFERENCES, REFERENCES],
            (Some(Tag::Global), "all_attachments", Sort::Bytes) => [REFERENCES, REFERENCES],
            (Some(Tag::Global), "attributes" | "personality", _) | (Some(Tag::Constant), "ty", _) => {
                [REFERENCES, NOTHING]
            }
            _ => [NOTHING, NOTHING],
        },
    }
}

/// A record that is small enough to have a shape. Its words are the module's, and go on with whatever follows.
pub(super) struct Candidate<'w> {
    /// The length of the words, the `extra` number, the kind, and an instruction's type.
    pub(super) head: u64,
    pub(super) words: &'w [Word; MAX_SHAPE_WORDS],
}

impl<'w> Candidate<'w> {
    #[inline(always)]
    pub(super) fn fits(extra: u32, len: usize) -> bool {
        (len < MAX_SHAPE_WORDS) & ((extra as usize) < EXTRAS)
    }

    #[inline(always)]
    pub(super) fn new(kind: usize, extra: u32, len: usize, ty: Word, words: &'w [Word; MAX_SHAPE_WORDS]) -> Self {
        Self { head: ((kind * EXTRAS + extra as usize) * 32 + len) as u64 | u64::from(ty.0) << 32, words }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.head as usize % 32
    }
}

/// A shape, as what records are matched against.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(C)]
pub(super) struct Key {
    pub(super) words: [u32; MAX_SHAPE_WORDS],
    pub(super) head: u64,
}

impl Key {
    /// Words of `SLOT` add nothing, so the hash does not depend on how many are looked at.
    #[inline(always)]
    pub(super) fn hash_of<const N: usize>(head: u64, words: &[u32; N]) -> usize {
        const FACTORS: [u32; MAX_SHAPE_WORDS] = {
            let (mut factors, mut at) = ([0x9e37_79b9u32; MAX_SHAPE_WORDS], 1);
            while at < MAX_SHAPE_WORDS {
                factors[at] = factors[at - 1].wrapping_mul(factors[0]);
                at += 1;
            }
            factors
        };
        let sum = (0..N).fold(0u32, |sum, at| sum.wrapping_add((!words[at]).wrapping_mul(FACTORS[at])));
        (head.wrapping_add(u64::from(sum) << 16).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 51) as usize
    }

    #[inline(always)]
    pub(super) fn hash(&self) -> usize {
        Self::hash_of(self.head, &self.words)
    }

    #[inline(always)]
    pub(super) fn matches<const N: usize>(&self, head: u64, words: &[u32; N]) -> bool {
        let differences = words.iter().zip(&self.words).fold(0, |differences, (a, b)| differences | (a ^ b));
        (self.head ^ head) | u64::from(differences) == 0
    }

    pub(super) fn len(&self) -> usize {
        self.head as usize % 32
    }

    pub(super) fn ty(&self) -> Word {
        Word((self.head >> 32) as u32)
    }

    pub(super) fn renumbered(&self, order: &Order) -> Self {
        let head = u64::from(self.head as u32) | u64::from(order.renumber(self.ty()).0) << 32;
        Self { head, words: self.words.map(|word| order.renumber(Word(word)).0) }
    }

    pub(super) fn layout(&self, family: &Family) -> Layout {
        let (kind, extra) = (self.head as u32 as usize / 32 / EXTRAS, (self.head as usize / 32 % EXTRAS) as u32);
        let record_len = self.len() - if family.is_instruction(kind) { extra as usize } else { 0 };
        Layout::of(family, kind, extra, &self.words.map(Word)[..record_len])
    }
}

/// For one kind, `extra` and length: the range of words that is fixed at each position and level.
#[repr(align(32))]
pub(super) struct Pattern {
    starts: [[u32; MAX_SHAPE_WORDS]; 2],
    /// With the top bit flipped, since vector units compare signed numbers.
    lens: [[i32; MAX_SHAPE_WORDS]; 2],
    /// `SLOT` past the end, else zero.
    padding: [u32; MAX_SHAPE_WORDS],
}

impl Pattern {
    #[inline(always)]
    pub(super) fn fixed_words<const N: usize>(&self, level: Level, word_at: impl Fn(usize) -> u32) -> [u32; N] {
        let (starts, lens) = (&self.starts[level as usize], &self.lens[level as usize]);
        let mut fixed = [0; N];
        for at in 0..N {
            let word = word_at(at);
            let is_open = ((word.wrapping_sub(starts[at]) ^ 1 << 31) as i32 >= lens[at]) & (word != 0);
            fixed[at] = word | u32::from(is_open).wrapping_neg() | self.padding[at];
        }
        fixed
    }

    #[inline(always)]
    pub(super) fn key(&self, level: Level, record: &Candidate<'_>) -> Key {
        Key { head: record.head, words: self.fixed_words(level, |at| record.words[at].0) }
    }
}

/// The patterns of the layouts that a sample had.
#[derive(Default)]
pub(super) struct Patterns {
    scope: Scope,
    /// By the low half of a head: one more than the position in `patterns`.
    positions: Vec<u16>,
    patterns: Vec<Pattern>,
}

impl Patterns {
    pub(super) fn new(scope: Scope) -> Self {
        Self { scope, ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn position(&self, head: u64) -> usize {
        self.positions.get(head as u32 as usize).map_or(0, |&position| usize::from(position)).wrapping_sub(1)
    }

    #[inline(always)]
    pub(super) fn at(&self, position: usize) -> Option<&Pattern> {
        self.patterns.get(position)
    }

    #[inline(always)]
    pub(super) fn learn(&mut self, family: &Family, record: &Candidate<'_>) -> &Pattern {
        if self.at(self.position(record.head)).is_none() {
            self.add(family, record);
        }
        &self.patterns[self.position(record.head)]
    }

    #[inline(never)]
    fn add(&mut self, family: &Family, record: &Candidate<'_>) {
        let (starts, lens) = ([[0; MAX_SHAPE_WORDS]; 2], [[i32::MIN; MAX_SHAPE_WORDS]; 2]);
        let mut pattern = Pattern { starts, lens, padding: [SLOT; MAX_SHAPE_WORDS] };
        pattern.padding[..record.len()].fill(0);
        // With every word open, the layout has all its fields.
        let layout = Key { head: record.head, words: [SLOT; MAX_SHAPE_WORDS] }.layout(family);
        layout.for_each_word(family, |position, context| {
            for (level, range) in
                fixed_ranges(family, context).map(|range| self.scope.narrow(range)).into_iter().enumerate()
            {
                pattern.starts[level][position] = range.start;
                pattern.lens[level][position] = ((range.end - range.start) ^ 1 << 31) as i32;
            }
        });
        self.patterns.push(pattern);
        self.positions.resize(self.positions.len().max(record.head as u32 as usize + 1), 0);
        self.positions[record.head as u32 as usize] = self.patterns.len() as u16;
    }

    pub(super) fn generalise(&self, key: &Key) -> Key {
        self.patterns[self.position(key.head)]
            .key(Level::General, &Candidate { head: key.head, words: &key.words.map(Word) })
    }
}
