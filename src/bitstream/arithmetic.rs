//! An arithmetic coder of decisions whose chances are given. `spec/exact.md` defines it.
//!
//! Both directions have one interface, so that a format is written down once. A call takes the value to encode and
//! returns it; in decoding it ignores the value given, and returns the one that it read.

use std::hint::select_unpredictable;

use super::{BitCursor, BitWriter};

pub(super) const CHANCE_BITS: u32 = 12;
/// That of the Golomb code for the length of the arithmetic part.
const LEN_ORDER: u32 = 7;

/// Where the bytes of a coder go, or come from.
pub(crate) trait Channel {
    const IS_WRITING: bool;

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
    const IS_WRITING: bool = true;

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
    const IS_WRITING: bool = false;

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

pub(crate) struct Arithmetic<C> {
    channel: C,
    low: u32,
    high: u32,
}

impl Arithmetic<Coding> {
    pub(crate) fn writer() -> Self {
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

impl<'a> Arithmetic<Coded<'a>> {
    pub(crate) fn reader(bytes: &'a [u8]) -> Self {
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

impl<C: Channel> Arithmetic<C> {
    fn over(channel: C) -> Self {
        Self { channel, low: 0, high: u32::MAX }
    }

    /// Codes a decision that is true with a chance in 4,096.
    #[inline(always)]
    pub(crate) fn decide(&mut self, chance: u16, wanted: bool) -> bool {
        let middle = self.low + ((self.high - self.low) >> CHANCE_BITS) * u32::from(chance);
        let outcome = self.channel.decide(middle, wanted);
        (self.low, self.high) = select_unpredictable(outcome, (self.low, middle), (middle.wrapping_add(1), self.high));
        while (self.low ^ self.high) >> 24 == 0 {
            self.channel.shift((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
        }
        outcome
    }

    /// Codes the low `width` bits of a value, with nothing learned.
    #[inline]
    pub(crate) fn bits(&mut self, value: u64, width: u32) -> u64 {
        let low = self.channel.plain(value, width.min(32));
        if width > 32 { low | self.channel.plain(value >> 32, width - 32) << 32 } else { low }
    }
}
