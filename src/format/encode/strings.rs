//! The content of the blocks of strings.

use std::ops::Range;

use super::block::{Content, Plan};
use super::effort::Effort;
use super::matches::{Match, Matcher, PADDING, word_at};
use super::page::{Buffers, PageCoder};
use super::steps::Number;
use crate::bitstream::on_best_cpu;
use crate::format::adaptive;
use crate::format::family::{Family, string};
use crate::format::strings::{
    DICTIONARY, DIGIT_BITS, DIGITS, EACH_BYTE, LONG_MATCH, LONG_RUN, MIN_MATCH, distance_context,
};

/// This many bytes take about as long to code as a record.
const BYTES_PER_RECORD: usize = 16;
/// What a string counts for beside its bytes, since short ones repeat less and take longer to decode.
const BYTES_PER_STRING: usize = 32;

pub(super) struct StringContent<'m> {
    pub(super) strings: Vec<&'m [u8]>,
    /// A page starts here, unless it is zero.
    pub(super) first_cut: usize,
    pub(super) effort: &'m Effort,
}

#[derive(Default)]
pub(super) struct Scratch {
    text: Vec<u8>,
    /// The bytes that no match covers.
    bytes: Vec<u8>,
    sequences: Vec<Number>,
}

/// The values of eight digits, the first lowest.
#[inline(always)]
fn packed_digits(word: u64) -> u64 {
    let values = (word & (EACH_BYTE * 15)) + 9 * (word >> 6 & EACH_BYTE);
    let values = values & (EACH_BYTE * 15);
    let pairs = (values | values >> 4) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs | pairs >> 8) & 0x0000_ffff_0000_ffff;
    (fours | fours >> 16) & 0xffff_ffff
}

impl Scratch {
    /// Finds the sequences and the bytes of the text, and writes its digits. Returns how many those are.
    #[inline(always)]
    fn parse<const THOROUGH: bool>(&mut self, first: usize, coder: &mut PageCoder<'_>) -> usize {
        let (Self { text, bytes, sequences, .. }, mut digits) = (self, 0);
        let last_run = Matcher::new(first > 0).parse::<THOROUGH>(
            text,
            first,
            #[inline(always)]
            |Match { run, start, len, distance }| {
                if run <= 16 {
                    bytes.extend_from_slice(&text[start - run..][..16]);
                    bytes.truncate(bytes.len() - 16 + run);
                } else {
                    bytes.extend_from_slice(&text[start - run..start]);
                }
                let (short_run, short_len) = (run.min(LONG_RUN), (len - MIN_MATCH).min(LONG_MATCH));
                let mut push = |is_given: bool, context: usize, value: usize| {
                    sequences.push(Number::new(context, value as u32));
                    sequences.truncate(sequences.len() - usize::from(!is_given));
                };
                push(true, string::TOKEN, short_run * (LONG_MATCH + 1) + short_len);
                push(short_run == LONG_RUN, string::LONG_RUN, run - short_run);
                push(short_len == LONG_MATCH, string::LONG_MATCH, len - MIN_MATCH - short_len);
                push(true, distance_context(short_len), distance);
                if distance == DIGITS {
                    digits += len;
                    for at in (0..len).step_by(8) {
                        let width = DIGIT_BITS * (len - at).min(8) as u32;
                        coder
                            .buffers
                            .tokens
                            .plain
                            .write(packed_digits(word_at(text, start + at)) & ((1 << width) - 1), width);
                    }
                }
            },
        );
        bytes.extend_from_slice(&text[last_run..text.len() - PADDING]);
        digits
    }
}

impl Content for StringContent<'_> {
    type Scratch = Scratch;

    const HAS_RECORDS: bool = false;

    fn pages(&self) -> Vec<Plan> {
        let (mut pages, mut len): (Vec<Plan>, usize) = (Vec::new(), 0);
        for (index, string) in self.strings.iter().enumerate() {
            len += string.len() + BYTES_PER_STRING;
            match pages.last_mut() {
                Some(page) if len <= self.effort.string_bytes && index != self.first_cut => {
                    (page.items.end, page.records) = (index + 1, len.div_ceil(BYTES_PER_RECORD));
                }
                _ => {
                    len = string.len() + BYTES_PER_STRING;
                    pages.push(Plan { items: index..index + 1, records: len.div_ceil(BYTES_PER_RECORD) });
                }
            }
        }
        pages
    }

    fn adaptive_page(&self, _: &'static Family, items: Range<usize>, _: &mut Buffers) -> Vec<u8> {
        adaptive::encode_strings(items.start, &self.strings[items])
    }

    fn code(&self, items: Range<usize>, _: usize, coder: &mut PageCoder<'_>, scratch: &mut Scratch) -> u32 {
        let dictionary = if items.start == 0 { DICTIONARY } else { &[] };
        let len: usize = self.strings[items.clone()].iter().map(|string| string.len()).sum();
        scratch.text.clear();
        scratch.text.reserve(dictionary.len() + len + PADDING);
        scratch.text.extend_from_slice(dictionary);
        for string in &self.strings[items] {
            coder.number(string::LENGTH, string.len() as u32);
            scratch.text.extend_from_slice(string);
        }
        scratch.text.extend([0; PADDING]);
        scratch.bytes.clear();
        scratch.bytes.reserve(len.min(1 << 10) + 16);
        scratch.sequences.clear();
        scratch.sequences.reserve(len.min(1 << 10));
        let digits = match self.effort.is_thorough {
            true => scratch.parse::<true>(dictionary.len(), coder),
            false => on_best_cpu!(scratch.parse::<false>(dictionary.len(), coder)),
        };
        coder.number(string::DIGITS, digits as u32);
        coder.number(string::BYTES, scratch.bytes.len() as u32);
        let (first, second) = scratch.bytes.split_at(scratch.bytes.len() / 2);
        let as_number = |&byte: &u8| Number::new(string::BYTE, byte.into());
        coder.buffers.numbers.extend(first.iter().map(as_number));
        coder.buffers.numbers.extend_from_slice(&scratch.sequences);
        coder.flush_numbers(false);
        coder.buffers.numbers.extend(second.iter().map(as_number));
        coder.flush_numbers(true);
        len as u32
    }
}
