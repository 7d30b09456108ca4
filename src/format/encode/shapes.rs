//! Choosing the shapes of a block: layouts, with the words that many records of that layout share.

use foldhash::HashMap;

use super::order::Order;
use super::patterns::{Candidate, Key, Level, Patterns, SLOT, Scope};
use super::steps::OpenWords;
use crate::bitstream::BitWriter;
use crate::format::decode::{self, Codebook};
use crate::format::family::{Companions, Family, MAX_SHAPE_WORDS, usage};
use crate::format::prediction::{CLASS_BITS, INDEX_ORDER, KIND_ORDER, SHAPE_BITS_ORDER, class_and_index};
use crate::ir::word::Word;

/// A lazy reader parses them all, so they are few.
const MAX_SPECIFIC: usize = 160;
const MAX_GENERAL: usize = 320;
const MIN_SPECIFIC_USES: u32 = 8;
const MIN_GENERAL_USES: u32 = 3;
/// A shape that is used less often in its block gets no codes of its own.
const MIN_USES_FOR_CODES: usize = 140;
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
    pub(super) fn new(family: &'static Family, scope: Scope) -> Self {
        Self {
            family,
            patterns: Patterns::new(scope),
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
#[derive(Clone, Copy)]
pub(super) struct Guess(u16);

impl Guess {
    pub(super) const FIRST: Self = Self(0);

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
    /// By the number that starts a record, whether it has a shape or not.
    pub(super) companions: Vec<Companions>,
    /// By context: the context of a kind that it is, or stands in for.
    pub(super) homes: Vec<u16>,
    /// The shape and use of each context after the family's.
    own: Vec<(usize, usize)>,
}

impl Shapes {
    fn new(family: &Family, patterns: Patterns, keys: &[Key]) -> Self {
        let (mut table, mut is_taken) = (Box::new([0; TABLE_LEN]), bitvec::bitarr![0; TABLE_LEN]);
        let (mut shapes, mut companions) = (Vec::with_capacity(keys.len()), Vec::new());
        for (number, &key) in (0..).zip(keys) {
            let mut at = key.hash() % TABLE_LEN;
            while is_taken.replace(at, true) {
                table[at] |= OVERFLOWED;
                at = (at + 1) % TABLE_LEN;
            }
            table[at] = number;
            let (layout, mut open) = (key.layout(family), OpenWords::default());
            layout.for_each_word(family, |position, context| {
                if position < key.len() && key.words[position] == SLOT {
                    open.push(context, position);
                }
            });
            shapes.push(Shape { key, open });
            companions.push(family.companions[layout.kind - family.first_kind()]);
        }
        companions.extend(&family.companions);
        Self { patterns, shapes, table, companions, homes: (0..family.sorts.len() as u16).collect(), own: Vec::new() }
    }

    pub(super) fn none(family: &Family) -> Self {
        Self::new(family, Patterns::default(), &[])
    }

    /// Those of a built-in codebook, with no codes of their own yet.
    pub(super) fn of(book: &Codebook) -> Self {
        let mut patterns = Patterns::new(Scope::BuiltIn);
        let key = |shape: &decode::Shape| {
            let (layout, words) = (shape.layout(), shape.words(Word(SLOT)));
            let record = Candidate::new(layout.kind, layout.extra, layout.whole_len(book.family), shape.ty(), &words);
            patterns.learn(book.family, &record);
            Key { head: record.head, words: words.map(|word| word.0) }
        };
        let keys: Vec<Key> =
            book.shapes().expect("a test reads every built-in codebook").into_iter().map(key).collect();
        Self::new(book.family, patterns, &keys)
    }

    /// How many contexts there are, with those that shapes have for themselves.
    pub(super) fn contexts(&self) -> usize {
        self.homes.len()
    }

    /// The shape and use that a context after the family's is for.
    pub(super) fn use_of(&self, context: usize) -> (usize, usize) {
        self.own[context + self.own.len() - self.homes.len()]
    }

    /// Gives a use of a shape a context of its own.
    pub(super) fn add_own(&mut self, shape: usize, usage: usize) -> usize {
        let context = self.homes.len();
        let place = match usage.checked_sub(usage::WORDS) {
            Some(word) => &mut self.shapes[shape].open.contexts_mut()[word],
            None => &mut self.companions[shape][usage],
        };
        self.homes.push(std::mem::replace(place, context as u16));
        self.own.push((shape, usage));
        context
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

    /// Keeps the shapes that pay for themselves, and writes them as the first part of a codebook. Each record of
    /// the census stands for `share` of the block.
    pub(super) fn choose(census: Census, share: usize, order: &Order, out: &mut BitWriter) -> Self {
        let Census { family, patterns, counts, .. } = census;
        let most_frequent = |counts: Vec<(Key, u32)>, least: u32, most: usize| {
            let (mut kept, mut rest): (Vec<_>, Vec<_>) = counts.into_iter().partition(|entry| entry.1 >= least);
            // By the file's words, since the module's ids are not content.
            kept.sort_by_cached_key(|(key, count)| (std::cmp::Reverse(*count), key.renumbered(order)));
            rest.extend(kept.drain(most.min(kept.len())..));
            (kept, rest)
        };
        let (specific, rest) = most_frequent(counts, MIN_SPECIFIC_USES, MAX_SPECIFIC);
        let mut general: HashMap<Key, u32> = HashMap::default();
        rest.into_iter().for_each(|(key, count)| *general.entry(patterns.generalise(&key)).or_default() += count);
        let mut all: HashMap<Key, u32> =
            most_frequent(general.into_iter().collect(), MIN_GENERAL_USES, MAX_GENERAL).0.into_iter().collect();
        specific.into_iter().for_each(|(key, count)| *all.entry(key).or_default() += count);
        let all = most_frequent(all.into_iter().collect(), 0, usize::MAX).0;

        out.write_golomb(all.len() as u32, 0);
        let keys: Vec<Key> = all.iter().map(|entry| entry.0).collect();
        let mut bits = BitWriter::new();
        keys.iter().for_each(|key| write_shape(family, &key.renumbered(order), &mut bits, out));
        let mut shapes = Self::new(family, patterns, &keys);
        for shape in 0..all.partition_point(|entry| entry.1 as usize * share >= MIN_USES_FOR_CODES) {
            let words = usage::WORDS..usage::WORDS + shapes.shapes[shape].open.contexts_mut().len();
            (0..family.companion_count()).chain(words).for_each(|usage| _ = shapes.add_own(shape, usage));
        }
        shapes
    }
}

/// `out` is a buffer, which is empty before and after.
fn write_shape(family: &Family, key: &Key, out: &mut BitWriter, codebook: &mut BitWriter) {
    let layout = key.layout(family);
    codebook.write_golomb((layout.kind - family.first_kind()) as u32, KIND_ORDER);
    for (count, order) in [(layout.extra, 0), (layout.fields, 1), (layout.tail, 0)] {
        out.write_golomb(count, order);
    }
    let (mut words, mut len) = ([0; MAX_SHAPE_WORDS], 0);
    layout.for_each_word(family, |position, _| {
        words[len] = if position == key.len() { key.ty().0 } else { key.words[position] };
        len += 1;
    });
    let (words, is_literal) = (&words[..len], |word: u32| word != SLOT && word != 0);
    let mask = |has: &dyn Fn(u32) -> bool| words.iter().rev().fold(0, |mask, &word| mask << 1 | u64::from(has(word)));
    out.write(mask(&|word| word == SLOT), len as u32);
    out.write(mask(&is_literal), len as u32);
    for (class, index) in words.iter().copied().filter(|&word| is_literal(word)).map(class_and_index) {
        out.write(class.into(), CLASS_BITS);
        out.write_golomb(index, INDEX_ORDER);
    }
    codebook.append_with_length(out, SHAPE_BITS_ORDER);
}
