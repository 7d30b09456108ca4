//! The values of a page as tokens, which wait for the block's codes, and writing them in those.

use std::borrow::Cow;

use super::book::Alphabet;
use super::fields::{Entry, Field, Fields, ROOM, joined};
use super::tally::{Key, ROW, Tally};
use crate::bitstream::on_best_cpu;
use crate::bitstream::{BitWriter, golomb_halves, ones};
use crate::format::container::write_varint;
use crate::format::prediction::{
    BASE_ORDER, BUCKETS, ESCAPE_ORDER, NUMBER_ORDER, PAGE_COUNT_ORDER, STEP_ORDER, base, class_and_index, zigzag,
};

/// A token has a key's id above this many of the lowest bits of a distance.
const DISTANCE_BITS: u32 = 13;
/// Distances from here on, up or down, have more extra bits than that.
const FAR: u32 = 4 << DISTANCE_BITS;

#[derive(Clone)]
pub(super) struct Stream {
    tokens: Vec<u32>,
    /// The key and distance of each value that fits no token. Its token is zero.
    large: Vec<(Key, u32)>,
}

impl Stream {
    const EMPTY: Self = Self { tokens: Vec::new(), large: Vec::new() };

    pub(super) fn clear(&mut self) {
        self.tokens.clear();
        self.large.clear();
    }

    #[inline(always)]
    pub(super) fn extend(&mut self, keys: &[Key], ids: &[u32], distances: &[u32]) {
        let fits = |id: u32, distance: u32| {
            (id.wrapping_sub(ROW as u32) < (u32::MAX >> DISTANCE_BITS) - ROW as u32)
                & (distance.wrapping_add(FAR) < 2 * FAR)
        };
        let (first, mut all_fit) = (self.tokens.len(), true);
        self.tokens.extend(ids.iter().zip(distances).map(|(&id, &distance)| {
            all_fit &= fits(id, distance);
            ((id << DISTANCE_BITS) | (distance % (1 << DISTANCE_BITS))) * u32::from(fits(id, distance))
        }));
        for (chunk, tokens) in self.tokens[first..].chunks(32).enumerate().take_while(|_| !all_fit) {
            let large = tokens.iter().zip(0..).fold(0u32, |large, (&token, at)| large | u32::from(token == 0) << at);
            for at in ones(large.into()) {
                self.large.push((keys[32 * chunk + at], distances[32 * chunk + at]));
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct PageTokens {
    pub(super) count: u32,
    pub(super) numbers: Stream,
    /// Bits that stand ahead of the words.
    pub(super) plain: BitWriter,
    pub(super) words: Stream,
}

impl PageTokens {
    pub(super) const EMPTY: Self =
        Self { count: 0, numbers: Stream::EMPTY, plain: BitWriter::new(), words: Stream::EMPTY };
}

/// The codes of a block.
pub(super) struct Codes {
    pub(super) tally: Tally,
    /// By context: the one whose code it has.
    pub(super) owners: Vec<u16>,
    /// By id.
    pub(super) entries: Vec<Entry>,
    /// By context, and empty where there is no code.
    pub(super) escapes: Vec<Entry>,
}

/// Writes pages whose tokens have the ids of one tally.
pub(super) struct TokenWriter<'a> {
    alphabet: &'a Alphabet,
    codes: &'a Codes,
    tally: &'a Tally,
    entries: Cow<'a, [Entry]>,
    /// Whether the second stream of a page holds words, and not more numbers.
    has_words: bool,
}

/// Buffers that are kept from page to page.
#[derive(Default)]
pub(super) struct Output {
    fields: Box<Fields>,
    numbers: BitWriter,
    words: BitWriter,
}

impl Codes {
    pub(super) fn entry(&self, key: Key) -> Entry {
        self.entries[self.tally.find(self.owned(key)) as usize]
    }

    fn owned(&self, key: Key) -> Key {
        Key::new(self.owners[key.context()].into(), key.symbol())
    }

    /// The entries by the ids of another tally.
    fn entries_for(&self, tally: &Tally) -> Vec<Entry> {
        let mut entries = Vec::with_capacity(tally.counts.len());
        entries.extend([Entry::ABSENT; ROW]);
        for (first, _) in tally.counted_rows() {
            entries.extend_from_slice(&self.entries[self.tally.find(self.owned(first)) as usize..][..ROW]);
        }
        entries
    }
}

impl<'a> TokenWriter<'a> {
    pub(super) fn new(alphabet: &'a Alphabet, codes: &'a Codes, tally: &'a Tally, has_words: bool) -> Self {
        let entries = if std::ptr::eq(tally, &codes.tally) {
            Cow::Borrowed(&codes.entries[..])
        } else {
            codes.entries_for(tally).into()
        };
        Self { alphabet, codes, tally, entries, has_words }
    }

    pub(super) fn write(&self, page: &PageTokens, Output { fields, numbers, words }: &mut Output) -> Vec<u8> {
        numbers.write_golomb(page.count, PAGE_COUNT_ORDER);
        self.write_stream(&page.numbers, false, fields, numbers);
        words.append(&page.plain);
        self.write_stream(&page.words, self.has_words, fields, words);
        let (numbers, words) = (numbers.take_bytes(), words.take_bytes());
        let mut bytes = Vec::with_capacity(numbers.len() + words.len() + 8);
        write_varint(&mut bytes, numbers.len() as u64);
        bytes.extend_from_slice(numbers);
        bytes.extend_from_slice(words);
        bytes
    }

    #[inline(never)]
    fn write_stream(&self, stream: &Stream, is_word: bool, fields: &mut Fields, out: &mut BitWriter) {
        let (mut large, entries) = (stream.large.iter(), &self.entries[..]);
        let mut rare = |token: u32| {
            let (key, distance) = match token {
                0 => *large.next().expect("each such token has its value"),
                token => (self.tally.key(token >> DISTANCE_BITS), token),
            };
            self.rare_value(key, distance, is_word)
        };
        on_best_cpu!(for tokens in stream.tokens.chunks(ROOM) {
            fields.write(tokens, |token| entries[(token >> DISTANCE_BITS) as usize], &mut rare, out);
        });
    }

    /// Of `distance` only the extra bits count.
    #[inline(never)]
    fn rare_value(&self, key: Key, distance: u32, is_word: bool) -> [Field; 2] {
        let entry = self.codes.entry(key);
        if entry != Entry::ABSENT {
            return [entry.field(distance), (0, 0)];
        }
        let escape = self.codes.escapes[self.codes.owned(key).context()];
        let (base, distance) = if key.symbol() >= Key::LITERALS {
            let (class, index) = class_and_index(self.alphabet.literals.value(key.context(), key.symbol()));
            (base::FIRST + 3 * class, index)
        } else {
            let (least, extra_bits) = key.range();
            (key.symbol() / BUCKETS, least.wrapping_add(distance & ((1 << extra_bits) - 1)))
        };
        let order = if escape == Entry::EMPTY { 0 } else { ESCAPE_ORDER };
        let (head, [zeros, rest]) = if is_word {
            let [zeros, rest] = golomb_halves(base, BASE_ORDER);
            (joined(zeros, rest), golomb_halves(zigzag(distance), STEP_ORDER + order))
        } else {
            ((0, 0), golomb_halves(distance, NUMBER_ORDER + order))
        };
        [joined(joined(escape.field(0), head), zeros), rest]
    }
}
