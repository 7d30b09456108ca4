//! Finding what a page of strings repeats, and the hashes in it that are spelt in hexadecimal.

use std::sync::LazyLock;

use crate::format::strings::{DICTIONARY, DIGITS, EACH_BYTE, MAX_MATCH, MIN_MATCH};

const HASH_BITS: u32 = 13;
/// Fewer digits are cheaper as bytes.
const MIN_DIGITS: usize = 12;
/// The zeros after a text, so that it can be read in words up to its end.
pub(super) const PADDING: usize = 32;

/// By the hash of five bytes: the low bits of the last position that had them.
type Recent = [u16; 1 << HASH_BITS];

#[inline(always)]
pub(super) fn word_at(text: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(*text[at..].first_chunk().expect("the text is padded"))
}

#[inline(always)]
fn hash(word: u64) -> usize {
    ((word << 24).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS)) as usize
}

/// How many of a word's first bytes are lower-case hexadecimal digits.
#[inline(always)]
fn leading_digits(word: u64) -> usize {
    let low = word & (EACH_BYTE * 127);
    let within =
        |first: u8, last: u8| (low + EACH_BYTE * u64::from(128 - first)) & !(low + EACH_BYTE * u64::from(127 - last));
    let digits = (within(b'0', b'9') | within(b'a', b'f')) & !word;
    ((!digits & (EACH_BYTE * 128)).trailing_zeros() / 8) as usize
}

/// Sums `step` over the words from a position on, until it gives less than a word or `most` is reached.
#[inline(always)]
fn run_length(most: usize, step: impl Fn(usize) -> usize) -> usize {
    let mut len = 0;
    loop {
        let more = step(len);
        len += more;
        if more < 8 || len >= most {
            return len.min(most);
        }
    }
}

pub(super) struct Match {
    /// The bytes between the previous match and this one.
    pub(super) run: usize,
    pub(super) start: usize,
    pub(super) len: usize,
    pub(super) distance: usize,
}

pub(super) struct Matcher(Box<Recent>);

impl Matcher {
    /// One for a text that starts with the dictionary, or not.
    pub(super) fn new(has_dictionary: bool) -> Self {
        static OF_DICTIONARY: LazyLock<Box<Recent>> = LazyLock::new(|| {
            let mut recent: Box<Recent> = Box::new([0; _]);
            DICTIONARY.windows(8).zip(0..).for_each(|(bytes, at)| recent[hash(word_at(bytes, 0))] = at);
            recent
        });
        Self(if has_dictionary { OF_DICTIONARY.clone() } else { Box::new([0; _]) })
    }

    /// The length and distance of a match at a position, which is remembered.
    #[inline(always)]
    fn probe(&mut self, text: &[u8], at: usize, end: usize) -> (usize, usize) {
        let word = word_at(text, at);
        let distance = usize::from((at as u16).wrapping_sub(std::mem::replace(&mut self.0[hash(word)], at as u16)));
        if distance == 0 || (word_at(text, at - distance) ^ word) as u32 != 0 {
            return (0, 0);
        }
        let equal =
            |len| ((word_at(text, at + len) ^ word_at(text, at - distance + len)).trailing_zeros() / 8) as usize;
        (run_length(MAX_MATCH.min(end - at), equal), distance)
    }

    /// Parses a padded text, which starts with the dictionary if `first` is not zero. Returns where the last run starts.
    ///
    /// `THOROUGH` takes three times as long to save a twentieth.
    #[inline(always)]
    pub(super) fn parse<const THOROUGH: bool>(
        &mut self,
        text: &[u8],
        first: usize,
        mut found: impl FnMut(Match),
    ) -> usize {
        let (end, mut at, mut run_start) = (text.len() - PADDING, first, first);
        while at + MIN_MATCH <= end {
            let (mut len, mut distance) = self.probe(text, at, end);
            let count_digits = |most: usize| run_length(most, |len| leading_digits(word_at(text, at + len)));
            if len < 8 && leading_digits(word_at(text, at)) == 8 && count_digits(MIN_DIGITS) == MIN_DIGITS {
                (len, distance) = (count_digits(MAX_MATCH), DIGITS);
            } else if len == 0 {
                // What has gone on for long without a match is likely to be noise.
                at += 1 + ((at - run_start) >> 8).min(16);
                continue;
            } else {
                if THOROUGH && at + MIN_MATCH < end {
                    let later = self.probe(text, at + 1, end);
                    if later.0 > len + 1 {
                        (at, (len, distance)) = (at + 1, later);
                    }
                }
                let mut remember = |at: usize| self.0[hash(word_at(text, at))] = at as u16;
                if THOROUGH {
                    (at + 1..at + len).for_each(remember)
                } else {
                    [at + 1, at + len - 2].into_iter().for_each(&mut remember)
                }
                while at > run_start && at > distance && len < MAX_MATCH && text[at - 1] == text[at - 1 - distance] {
                    (at, len) = (at - 1, len + 1);
                }
            }
            found(Match { run: at - run_start, start: at, len, distance });
            at += len;
            run_start = at;
        }
        run_start
    }
}
