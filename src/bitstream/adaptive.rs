//! An arithmetic coder of flags and numbers, which learns how likely each is. `spec/exact.md` defines it.
//!
//! Both directions have one interface, so that a format is written down once. A call takes the value to encode and
//! returns it; in decoding it ignores the value given, and returns the one that it read.

use std::hint::select_unpredictable;

use super::{BitCursor, BitWriter};

const CHANCE_BITS: u32 = 12;
const EVEN: u16 = 1 << (CHANCE_BITS - 1);
/// A chance moves by this power of two's part of the way towards each outcome.
const INERTIA: u32 = 4;
/// Contexts are taken modulo this.
const CONTEXTS: usize = 512;
/// That of the Golomb code for the length of the arithmetic part.
const LEN_ORDER: u32 = 7;
const FLAGS: usize = 2;
const LENGTHS: usize = 30;

/// Where the bytes of a coder go, or come from.
pub(crate) trait Channel {
    /// The outcome of a decision that is true up to `middle`.
    fn decide(&self, middle: u32, wanted: bool) -> bool;

    /// Moves on by a byte that is settled.
    fn shift(&mut self, byte: u8);

    /// Passes up to 32 bits around the arithmetic.
    fn plain(&mut self, wanted: u64, width: u32) -> u64;
}

/// The bytes that an encoder writes.
#[derive(Default)]
pub(crate) struct Coding {
    bytes: Vec<u8>,
    plain: BitWriter,
}

impl Channel for Coding {
    #[inline(always)]
    fn decide(&self, _: u32, wanted: bool) -> bool {
        wanted
    }

    #[inline(always)]
    fn shift(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    #[inline(always)]
    fn plain(&mut self, wanted: u64, width: u32) -> u64 {
        let bits = wanted & ((1 << width) - 1);
        self.plain.write(bits, width);
        bits
    }
}

/// The bytes that a decoder reads. Past their end come zeros.
pub(crate) struct Coded<'a> {
    bytes: &'a [u8],
    next: usize,
    window: u32,
    plain: BitCursor<'a>,
}

impl Channel for Coded<'_> {
    #[inline(always)]
    fn decide(&self, middle: u32, _: bool) -> bool {
        self.window <= middle
    }

    #[inline(always)]
    fn shift(&mut self, _: u8) {
        self.window = self.window << 8 | u32::from(self.bytes.get(self.next).copied().unwrap_or(0));
        self.next += 1;
    }

    #[inline(always)]
    fn plain(&mut self, _: u64, width: u32) -> u64 {
        self.plain.read_short(width)
    }
}

pub(crate) struct Adaptive<C> {
    channel: C,
    low: u32,
    high: u32,
    /// For each context, the chance that each of its flags is true, and that a number is longer than each length.
    chances: Box<[[u16; FLAGS + LENGTHS]; CONTEXTS]>,
}

pub(crate) type Encoder = Adaptive<Coding>;
pub(crate) type Decoder<'a> = Adaptive<Coded<'a>>;

impl Encoder {
    pub(crate) fn new() -> Self {
        Self::over(Coding::default())
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        let (Coding { bytes, plain }, mut all) = (self.channel, BitWriter::new());
        all.write_golomb(bytes.len() as u32, LEN_ORDER);
        [&bytes[..], &self.low.to_be_bytes(), &plain.into_bytes()].into_iter().for_each(|part| all.write_bytes(part));
        all.into_bytes()
    }

    /// About the bytes written so far.
    pub(crate) fn len(&self) -> usize {
        self.channel.bytes.len() + (self.channel.plain.bit_len() / 8) as usize
    }
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        let mut plain = BitCursor::new(bytes);
        let len = u64::from(plain.read_golomb(LEN_ORDER)) + 4;
        plain.seek(plain.position().next_multiple_of(8));
        let bytes = plain.read_bytes(len).unwrap_or_default();
        let mut coded = Coded { bytes, next: 0, window: 0, plain };
        (0..4).for_each(|_| coded.shift(0));
        Self::over(coded)
    }

    /// Whether anything was read from past the end.
    pub(crate) fn overran(&self) -> bool {
        self.channel.next > self.channel.bytes.len() || self.channel.plain.overran()
    }

    /// Whether just as much was read as an encoder wrote.
    pub(crate) fn is_at_end(&self) -> bool {
        let Coded { bytes, next, plain, .. } = self.channel;
        next == bytes.len() && !plain.overran() && plain.bits_left() < 8
    }
}

impl<C: Channel> Adaptive<C> {
    fn over(channel: C) -> Self {
        Self { channel, low: 0, high: u32::MAX, chances: Box::new([[EVEN; FLAGS + LENGTHS]; CONTEXTS]) }
    }

    #[inline(always)]
    fn decide(&mut self, chance: u16, wanted: bool) -> bool {
        let middle = self.low + ((self.high - self.low) >> CHANCE_BITS) * u32::from(chance);
        let outcome = self.channel.decide(middle, wanted);
        (self.low, self.high) = select_unpredictable(outcome, (self.low, middle), (middle.wrapping_add(1), self.high));
        while (self.low ^ self.high) >> 24 == 0 {
            self.channel.shift((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
        }
        outcome
    }

    #[inline(always)]
    fn learned(&mut self, context: usize, slot: usize, wanted: bool) -> bool {
        let chance = self.chances[context % CONTEXTS][slot];
        let outcome = self.decide(chance, wanted);
        let (raised, lowered) = (chance + (((1 << CHANCE_BITS) - chance) >> INERTIA), chance - (chance >> INERTIA));
        self.chances[context % CONTEXTS][slot] = select_unpredictable(outcome, raised, lowered);
        outcome
    }

    /// Codes a context's first or second flag.
    #[inline(always)]
    pub(crate) fn flag(&mut self, context: usize, which: usize, flag: bool) -> bool {
        self.learned(context, which % FLAGS, flag)
    }

    /// Codes the low `width` bits of a value, with nothing learned.
    #[inline]
    pub(crate) fn bits(&mut self, value: u64, width: u32) -> u64 {
        let low = self.channel.plain(value, width.min(32));
        if width > 32 { low | self.channel.plain(value >> 32, width - 32) << 32 } else { low }
    }

    /// Codes a small number, by whether it is above each lower one.
    #[inline]
    pub(crate) fn count(&mut self, context: usize, wanted: u32, most: u32) -> u32 {
        let mut count = 0;
        while count < most && self.learned(context, FLAGS + (count as usize).min(LENGTHS - 1), wanted > count) {
            count += 1;
        }
        count
    }

    /// Codes how many bits a number has, and then those below its highest.
    pub(crate) fn number(&mut self, context: usize, number: u64) -> u64 {
        let len = self.count(context, 64 - number.leading_zeros(), 64);
        len.checked_sub(1).map_or(0, |rest| 1 << rest | self.bits(number, rest))
    }

    /// Codes a difference that wraps at 64 bits.
    #[inline]
    pub(crate) fn step(&mut self, context: usize, step: u64) -> u64 {
        let zigzag = self.number(context, step << 1 ^ (step as i64 >> 63) as u64);
        zigzag >> 1 ^ (zigzag & 1).wrapping_neg()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_encoded_is_decoded_to_the_last_byte() {
        bolero::check!().with_iterations(300).with_type::<Vec<(u8, u64, u8)>>().for_each(|values| {
            let values = || values.iter().map(|&(context, value, shift)| (context.into(), value >> (shift % 64)));
            let mut encoder = Encoder::new();
            for (context, value) in values() {
                encoder.flag(context, 1, value % 7 == 0);
                encoder.number(context, value);
                encoder.step(context, value.wrapping_neg());
            }
            let bytes = encoder.finish();
            let mut decoder = Decoder::new(&bytes);
            for (context, value) in values() {
                let read = (decoder.flag(context, 1, false), decoder.number(context, 0), decoder.step(context, 0));
                assert_eq!(read, (value % 7 == 0, value, value.wrapping_neg()));
            }
            assert!(decoder.is_at_end());
        });
    }
}
