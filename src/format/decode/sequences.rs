//! Reading a page of strings that is made of runs of bytes, matches and hexadecimal digits.

use super::Codebook;
use super::code::{Code, Symbols};
use super::page::Streams;
use crate::bitstream::BitCursor;
use crate::bitstream::on_best_cpu;
use crate::error::{Result, ensure, error};
use crate::format::family::string;
use crate::format::strings::{
    DIGIT_BITS, DIGITS, EACH_BYTE, LONG_MATCH, LONG_RUN, MAX_MATCH, MIN_MATCH, distance_context,
};

/// Short runs and matches are copied in pieces of this size, whatever their length.
const PIECE: usize = 32;

/// Eight digits from their values, the first lowest.
#[inline(always)]
fn spelt_digits(packed: u64) -> [u8; 8] {
    let fours = (packed | packed << 16) & 0x0000_ffff_0000_ffff;
    let pairs = (fours | fours << 8) & 0x00ff_00ff_00ff_00ff;
    let values = (pairs | pairs << 4) & (EACH_BYTE * 15);
    let letters = (values + EACH_BYTE * 6) >> 4 & EACH_BYTE;
    (values + EACH_BYTE * u64::from(b'0') + letters * u64::from(b'a' - b'9' - 1)).to_le_bytes()
}

struct Sequences<'a> {
    book: &'a Codebook,
    dictionary: &'a [u8],
    numbers: Symbols<'a>,
    digits: BitCursor<'a>,
}

/// Fills `ends` with where each string ends when the first starts at `start`, and `out` with at least the first `wanted`
/// strings.
pub(super) fn decode<'a>(
    mut streams: Streams<'a>,
    (book, dictionary): (&'a Codebook, &'a [u8]),
    start: u32,
    (ends, wanted): (&mut [u32], usize),
    out: &mut [u8],
) -> Result<()> {
    let mut numbers = Symbols::new(streams.numbers);
    let (codes, mut total) = (book.codes(), 0u64);
    let length = codes.of(string::LENGTH);
    for end in &mut *ends {
        total += u64::from(numbers.number(length));
        *end = start.wrapping_add(total as u32);
    }
    let is_whole = wanted == ends.len();
    let enough = ends[..wanted].last().filter(|_| !is_whole).map_or(usize::MAX, |end| end.wrapping_sub(start) as usize);
    let [digits, bytes] = [string::DIGITS, string::BYTES].map(|context| numbers.number(codes.of(context)));
    let mut sequences = Sequences { book, dictionary, numbers, digits: streams.words };
    let digits_end = u64::from(digits) * u64::from(DIGIT_BITS);
    streams.words.seek(digits_end);
    let read = (|| {
        let is_possible = total == out.len() as u64 && bytes as usize <= out.len();
        ensure!(is_possible, Malformed, "the lengths of the strings do not add up");
        let bytes = on_best_cpu!(sequences.read_bytes(&mut streams.words, bytes as usize))?;
        on_best_cpu!(sequences.fill(&bytes, out, enough))?;
        let digits_read = sequences.digits.position();
        ensure!(
            digits_read == digits_end || !is_whole && digits_read < digits_end,
            Malformed,
            "the strings do not have {digits} digits"
        );
        Ok(())
    })();
    streams.numbers.seek(sequences.numbers.position());
    book.check_used()?;
    super::check_end(&[streams.numbers, streams.words], read, is_whole)
}

impl<'a> Sequences<'a> {
    /// The bytes of all runs, and a piece more. Their halves are in two streams, so that neither waits for the other.
    #[inline(always)]
    fn read_bytes(&mut self, words: &mut BitCursor<'a>, count: usize) -> Result<Vec<u8>> {
        let (mut bytes, code, mut excess) = (vec![0u8; count + PIECE], self.book.codes().of(string::BYTE), 0);
        let (mut numbers, mut others) = (self.numbers, Symbols::new(*words));
        let (first, second) = bytes[..count].split_at_mut(count / 2);
        let ((first_fours, first), (second_fours, _)) = (first.as_chunks_mut::<4>(), second.as_chunks_mut::<4>());
        let done = 4 * first_fours.len();
        for (first, second) in first_fours.iter_mut().zip(second_fours) {
            for (bytes, input) in [(first, &mut numbers), (second, &mut others)] {
                let [a, b, c, d] = input.four_numbers(code);
                (*bytes, excess) = ([a as u8, b as u8, c as u8, d as u8], excess | a | b | c | d);
            }
        }
        for (bytes, input) in [(first, &mut numbers), (&mut second[done..], &mut others)] {
            for byte in bytes {
                let number = input.number(code);
                (*byte, excess) = (number as u8, excess | number);
            }
        }
        self.numbers = numbers;
        words.seek(others.position());
        ensure!(excess >> 8 == 0, Malformed, "a string holds a value that is no byte");
        Ok(bytes)
    }

    /// May stop once `enough` of `out` is filled.
    #[inline(always)]
    fn fill(&mut self, mut bytes: &[u8], out: &mut [u8], enough: usize) -> Result<()> {
        let (codes, mut numbers, mut at) = (self.book.codes(), self.numbers, 0);
        let [tokens, long_runs, long_matches] =
            [string::TOKEN, string::LONG_RUN, string::LONG_MATCH].map(|context| codes.of(context));
        let distances: [&Code; LONG_MATCH + 1] = std::array::from_fn(|len| codes.of(distance_context(len)));
        while out.len() - at > bytes.len() - PIECE && at < enough {
            let token = numbers.number(tokens) as usize;
            let (mut run, mut len) = (token / (LONG_MATCH + 1), token % (LONG_MATCH + 1));
            let distance_code = distances[len];
            if run == LONG_RUN {
                run = run.saturating_add(numbers.number(long_runs) as usize);
            }
            if len == LONG_MATCH {
                len += numbers.number(long_matches).min(MAX_MATCH as u32) as usize;
            }
            let (len, distance) = (len + MIN_MATCH, numbers.number(distance_code) as usize);
            let (left, room) = (bytes.len() - PIECE, out.len() - at);
            if run > left || len > MAX_MATCH.min(room - left) || token / (LONG_MATCH + 1) > LONG_RUN {
                self.numbers = numbers;
                return Err(error!(Malformed, "a run or a match does not fit its strings"));
            }
            match out[at..].first_chunk_mut::<PIECE>() {
                Some(piece) if run <= PIECE => piece.copy_from_slice(&bytes[..PIECE]),
                _ => out[at..at + run].copy_from_slice(&bytes[..run]),
            }
            (at, bytes) = (at + run, &bytes[run..]);
            if len <= distance && distance <= at && at + len + PIECE <= out.len() {
                out.copy_within(at - distance..at - distance + PIECE, at);
                for at in (at + PIECE..at + len).step_by(PIECE) {
                    out.copy_within(at - distance..at - distance + PIECE, at);
                }
            } else {
                self.rare_match(&mut out[..at + len], at, distance)?;
            }
            at += len;
        }
        self.numbers = numbers;
        if at < enough {
            out[at..].copy_from_slice(&bytes[..bytes.len() - PIECE]);
        }
        Ok(())
    }

    /// Fills `out` from `start` on, with digits or a match that overlaps itself, the dictionary or the page's end.
    #[inline(never)]
    fn rare_match(&mut self, out: &mut [u8], start: usize, distance: usize) -> Result<()> {
        if distance == DIGITS {
            let (eights, rest) = out[start..].as_chunks_mut::<8>();
            eights.iter_mut().for_each(|eight| *eight = spelt_digits(self.digits.read_short(8 * DIGIT_BITS)));
            rest.copy_from_slice(&spelt_digits(self.digits.read_short(rest.len() as u32 * DIGIT_BITS))[..rest.len()]);
            return Ok(());
        }
        let dictionary = self.dictionary;
        ensure!(distance <= start + dictionary.len(), Malformed, "a match starts before its page");
        let earlier = &dictionary[dictionary.len() - distance.saturating_sub(start)..];
        let mut at = out.len().min(start + earlier.len());
        out[start..at].copy_from_slice(&earlier[..at - start]);
        let from = at.saturating_sub(distance);
        // A match that overlaps itself repeats, so each copy may be twice as long as the last.
        while at < out.len() {
            let len = (at - from).min(out.len() - at);
            out.copy_within(from..from + len, at);
            at += len;
        }
        Ok(())
    }
}
