//! Choosing the shapes of a block: layouts, with the words that many records of that layout share.

use foldhash::HashMap;

use super::codes::write_literal;
use crate::bitstream::BitWriter;
use crate::format::container::BlockKind;
use crate::format::family::{Family, Layout, MAX_SHAPE_WORDS, lane};
use crate::ir::field::{CONSTANT_TAGS, Sort};
use crate::ir::word::{Tag, Word};

/// A lazy reader parses them all, so they are few.
const MAX_SPECIFIC: usize = 512;
const MAX_GENERAL: usize = 384;

/// In a key, a word that the shape leaves open. No word has these top bits.
const SLOT: u32 = u32::MAX;
const INTS: u32 = 0xff;

/// The tags, by a word's top five bits, that are part of a shape in one context. Null always is.
#[derive(Clone, Copy)]
struct Policy {
    /// For the shapes that are tried first.
    specific: u32,
    /// For those that take what is left.
    general: u32,
}

impl Policy {
    fn of(family: &Family, context: usize) -> Self {
        let (kind, lane) = family.kind_and_lane(context);
        let (schema, sort) = (family.schemas[kind], family.sorts[context]);
        let name = lane.checked_sub(lane::FIELD).map_or(schema.name_at(usize::MAX), |field| schema.fields[field].name);
        let any = sort.tags() & !Tag::Wide.bit();
        let (specific, general) = match (family.block, lane, sort, name) {
            (_, lane::TYPE | lane::ATTACHMENT_KIND, ..) => (any, any),
            (_, lane::ATTACHMENT_NODE, ..) => (any, 0),
            (_, lane::NAME, ..) => (0, 0),
            (_, _, Sort::Bool | Sort::Align | Sort::Named(_) | Sort::OptionalU32, _) => (INTS, INTS),
            (BlockKind::Functions, _, _, "arguments" | "incoming" | "cases") => (0, 0),
            (BlockKind::Functions, _, Sort::Reference { .. }, "expression" | "address_expression") => (any, 0),
            (BlockKind::Functions, ..) => {
                (INTS | any & (CONSTANT_TAGS | Tag::Type.bit() | Tag::AttributeList.bit() | Tag::String.bit()), 0)
            }
            _ => match (family.tag, name) {
                (Some(Tag::Node), "align" | "arg") => (INTS, INTS),
                (Some(Tag::Node), "size" | "unit") => (any, 0),
                (Some(Tag::Global), "ty") => (any, any),
                (Some(Tag::Global), "all_attachments") => (Tag::String.bit(), Tag::String.bit()),
                (Some(Tag::Global), "attributes" | "personality") | (Some(Tag::Constant), "ty") => (any, 0),
                _ => (0, 0),
            },
        };
        Self { specific, general }
    }
}

/// A record that is small enough to have a shape: the words that are in the file, and their contexts.
pub(super) struct Candidate {
    pub(super) words: [Word; MAX_SHAPE_WORDS + 8],
    pub(super) contexts: [u16; MAX_SHAPE_WORDS + 8],
    len: usize,
    layout: u32,
}

type Key = [u32; MAX_SHAPE_WORDS + 1];

fn unpack_layout(packed: u32) -> Layout {
    let [kind, extra, fields, tail] = packed.to_le_bytes().map(u32::from);
    Layout { kind: kind as usize, extra, fields, tail }
}

impl Candidate {
    pub(super) fn new() -> Self {
        Self { words: [Word::NULL; MAX_SHAPE_WORDS + 8], contexts: [0; MAX_SHAPE_WORDS + 8], len: 0, layout: 0 }
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, family: &Family, layout: Layout, words: &[Word]) {
        let mut len = 0;
        layout.for_each_word(family, |position, context| {
            (self.words[len % 32], self.contexts[len % 32]) = (words[position], context as u16);
            len += 1;
        });
        self.len = len;
        self.layout = layout.kind as u32 | layout.extra << 8 | layout.fields << 16 | layout.tail << 24;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Chosen {
    pub(super) number: u32,
    /// A bit for each of the candidate's words that the shape leaves open.
    pub(super) slots: u32,
}

pub(super) struct Shapes {
    family: &'static Family,
    policies: Vec<Policy>,
    by_key: HashMap<Box<[u32]>, Chosen>,
    /// Whether any shape of a kind is specific, and so worth looking for.
    has_specific: Vec<bool>,
}

/// How often each specific shape occurs.
pub(super) type Census = HashMap<Box<[u32]>, u32>;

impl Shapes {
    pub(super) fn none(family: &'static Family) -> Self {
        let policies = (0..family.sorts.len()).map(|context| Policy::of(family, context)).collect();
        Self { family, policies, by_key: HashMap::default(), has_specific: vec![false; family.schemas.len()] }
    }

    pub(super) fn len(&self) -> usize {
        self.by_key.len()
    }

    #[inline(always)]
    fn key<'k>(&self, record: &Candidate, tags: impl Fn(&Policy) -> u32, key: &'k mut Key) -> &'k [u32] {
        key[0] = record.layout;
        let words = record.words[..record.len].iter().zip(&record.contexts);
        for (slot, (word, &context)) in key[1..].iter_mut().zip(words) {
            let is_fixed =
                (tags(&self.policies[usize::from(context)]) >> (word.0 >> Word::INDEX_BITS) & 1 != 0) | word.is_null();
            *slot = std::hint::select_unpredictable(is_fixed, word.0, SLOT);
        }
        &key[..=record.len]
    }

    pub(super) fn count(&self, record: &Candidate, census: &mut Census) {
        let mut key = Key::default();
        let key = self.key(record, |policy| policy.specific, &mut key);
        match census.get_mut(key) {
            Some(count) => *count += 1,
            None => drop(census.insert(key.into(), 1)),
        }
    }

    #[inline(always)]
    pub(super) fn find(&self, record: &Candidate) -> Option<Chosen> {
        let mut key = Key::default();
        if self.has_specific[record.layout as usize & 0xff]
            && let Some(&chosen) = self.by_key.get(self.key(record, |policy| policy.specific, &mut key))
        {
            return Some(chosen);
        }
        self.by_key.get(self.key(record, |policy| policy.general, &mut key)).copied()
    }

    fn generalise(&self, key: &[u32]) -> Box<[u32]> {
        let mut general: Box<[u32]> = key.into();
        let mut words = general[1..].iter_mut();
        unpack_layout(key[0]).for_each_word(self.family, |_, context| {
            if let Some(word) = words.next().filter(|word| **word != 0)
                && self.policies[context].general >> (*word >> Word::INDEX_BITS) & 1 == 0
            {
                *word = SLOT;
            }
        });
        general
    }

    /// Keeps the shapes that pay for themselves, and writes them as the first part of a codebook.
    pub(super) fn choose(&mut self, census: Census, out: &mut BitWriter) {
        fn most_frequent(counts: Census, least: u32, most: usize) -> [Vec<(Box<[u32]>, u32)>; 2] {
            let (mut kept, mut rest): (Vec<_>, Vec<_>) = counts.into_iter().partition(|entry| entry.1 >= least);
            kept.sort_unstable_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
            rest.extend(kept.drain(most.min(kept.len())..));
            [kept, rest]
        }

        let [specific, rest] = most_frequent(census, 6, MAX_SPECIFIC);
        let mut general = Census::default();
        rest.into_iter().for_each(|(key, count)| *general.entry(self.generalise(&key)).or_default() += count);
        let mut all: Census = most_frequent(general, 2, MAX_GENERAL).into_iter().take(1).flatten().collect();
        for (key, count) in specific {
            self.has_specific[key[0] as usize & 0xff] |= self.generalise(&key) != key;
            *all.entry(key).or_default() += count;
        }
        let [all, _] = most_frequent(all, 0, usize::MAX);

        out.write_golomb(all.len() as u32, 0);
        for (number, (key, _)) in (0..).zip(all) {
            let layout = unpack_layout(key[0]);
            out.write_golomb((layout.kind - self.family.first_kind()) as u32, 3);
            [(layout.extra, 0), (layout.fields, 1), (layout.tail, 0)]
                .into_iter()
                .for_each(|(n, order)| out.write_golomb(n, order));
            let mut slots = 0;
            for (position, &word) in key[1..].iter().enumerate() {
                out.write((word != SLOT).into(), 1);
                if word == SLOT { slots |= 1 << position } else { write_literal(out, word) }
            }
            self.by_key.insert(key, Chosen { number, slots });
        }
    }
}
