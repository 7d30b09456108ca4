//! The model of strings: each byte is the one that followed the same text before, or else is spelt out.

use super::mixer::{Mixer, each, index_of, mix, table_bits};
use crate::bitstream::Channel;

/// The lengths of text by which earlier places are found, the longer first.
const SPANS: [usize; 2] = [12, 4];
/// From this length on, a match is not looked to be bettered.
const LONG: usize = 24;
/// For this many copies, a place where a match broke off is asked about with care.
const WARINESS: u8 = 3;

pub(super) struct TextModel<C> {
    pub(super) mixer: Mixer<C>,
    /// The strings so far, each with a zero after it. It starts with zeros and the dictionary.
    text: Vec<u8>,
    /// By the hash of each span: the place after the last one.
    places: Vec<u32>,
    bits: u32,
    /// The place of the byte that is expected, or zero, and how many before it were as expected.
    source: usize,
    matched: usize,
    /// One bit for each of the last guesses: whether it failed.
    failures: u32,
    word: u32,
    digits: u32,
    /// A match of this length, unless it is zero, goes on at little cost wherever none broke off before.
    trusted: usize,
    /// By place in the text.
    wariness: Vec<u8>,
    /// By the byte that such a match expects.
    doubts: [u16; 256],
}

impl<C: Channel> TextModel<C> {
    pub(super) fn new(mixer: Mixer<C>, values: usize, dictionary: &[u8], trusted: u32) -> Self {
        let bits = table_bits(values + dictionary.len()) - 1;
        let (text, places) = (vec![0; 2 * LONG], vec![0; 1 << bits]);
        let (trusted, wariness, doubts) = (trusted as usize, vec![0; text.len() + dictionary.len()], [1 << 9; _]);
        let mut model = Self {
            mixer,
            text,
            places,
            bits,
            source: 0,
            matched: 0,
            failures: 0,
            word: 0,
            digits: 0,
            trusted,
            wariness,
            doubts,
        };
        dictionary.iter().for_each(|&byte| model.append(byte));
        model
    }

    /// The last eight bytes before a place, the last one highest.
    #[inline(always)]
    fn before(&self, place: usize) -> u64 {
        u64::from_le_bytes(*self.text[..place].last_chunk().expect("the text starts with zeros"))
    }

    #[inline(always)]
    fn push(&mut self, byte: u8) {
        if self.source > 0 {
            self.matched = if self.text[self.source] == byte { self.matched + 1 } else { 0 };
            self.source += 1;
        }
        self.text.push(byte);
        self.word = if byte.is_ascii_alphabetic() { mix(self.word, byte.into()) } else { 0 };
        self.digits = if matches!(byte, b'0'..=b'9' | b'a'..=b'f') { (self.digits + 1).min(33) } else { 0 };
    }

    /// As `push`, and looks for a better match.
    #[inline(always)]
    fn append(&mut self, byte: u8) {
        self.push(byte);
        let (end, last) = (self.text.len(), self.before(self.text.len()));
        let short = mix(0, (last >> 32) as u32);
        let long = mix(mix(short, last as u32), (self.before(end - 8) >> 32) as u32);
        for (hash, span) in [long, short].into_iter().zip(SPANS) {
            let slot = &mut self.places[index_of(hash, self.bits)];
            if self.matched >= span {
                *slot = end as u32;
                continue;
            }
            let place = std::mem::replace(slot, end as u32) as usize;
            if place == 0 || place == end {
                continue;
            }
            let mut same = 0;
            for back in (0..LONG).step_by(8) {
                same += ((self.before(place - back) ^ self.before(end - back)).leading_zeros() / 8) as usize;
                if same < back + 8 {
                    break;
                }
            }
            if same >= span {
                (self.source, self.matched) = (place, same);
            }
        }
        if self.matched == 0 && self.failures & 15 == 15 {
            (self.source, self.failures) = (0, 0);
        }
    }

    /// Codes a byte, or with `None` the end of a string.
    #[inline(always)]
    pub(super) fn code(&mut self, wanted: Option<u8>) -> Option<u8> {
        let guess = (self.source > 0).then(|| self.text[self.source]);
        let is_calm = |&guess: &u8| guess != 0 && self.wariness[self.source] == 0;
        let calm = guess.filter(|_| self.matched >= self.trusted && self.trusted > 0).filter(is_calm);
        if let Some(guess) = calm
            && self.mixer.likely(&mut self.doubts[usize::from(guess)], wanted == Some(guess))
        {
            self.failures <<= 1;
            self.wariness.push(0);
            self.push(guess);
            return Some(guess);
        }
        let (last, byte) = (self.before(self.text.len()), wanted.unwrap_or(0));
        let order = |bytes: u32| mix(bytes, (last >> 32) as u32 >> (32 - 8 * bytes));
        let six = mix(order(4), last as u32 >> 16);
        let is_right = guess.is_some_and(
            #[inline(always)]
            |guess| {
                let length = if self.matched < 12 { self.matched as u32 } else { (self.matched.ilog2() + 9).min(15) };
                let state = mix(5, length << 8 | self.failures & 255);
                let guess_hash = u32::from(guess) << 8;
                let guessing = |hash: u32| mix(hash, guess_hash);
                let is_right = if calm.is_some() {
                    false
                } else if self.matched >= LONG {
                    self.mixer.flag([state, guessing(order(2)), guessing(six)], guess == byte)
                } else {
                    let hashes = [order(1), order(2), order(3), six, mix(7, self.digits)];
                    let [a, b, c, d, e] = each(hashes, guessing);
                    self.mixer.flag([state, a, b, c, d, e], guess == byte)
                };
                self.failures = self.failures << 1 | u32::from(!is_right);
                is_right
            },
        );
        let byte = guess.filter(|_| is_right).unwrap_or_else(|| {
            let failed = mix(8, guess.map_or(256, u32::from));
            let hashes = [order(1), order(2), order(3), mix(6, self.word), mix(7, self.digits), failed];
            let high = self.mixer.bits(hashes, 4, (byte >> 4).into());
            (high << 4 | self.mixer.bits(each(hashes, |hash| mix(hash, high)), 4, (byte & 15).into())) as u8
        });
        let is_end = byte == 0 && self.mixer.flag([mix(9, order(1)), mix(9, order(3)), mix(9, 0)], wanted.is_none());
        let wariness = if is_right {
            self.wariness[self.source].saturating_sub(1)
        } else {
            WARINESS * u8::from(self.matched >= SPANS[1])
        };
        if !is_right {
            self.wariness[self.source] |= wariness;
        }
        self.wariness.push(wariness);
        self.append(byte);
        (!is_end).then_some(byte)
    }
}
