//! Flags and numbers under an arithmetic coder, which learns how likely each is. `spec/exact.md` defines it.

use std::hint::select_unpredictable;

use super::arithmetic::{Arithmetic, CHANCE_BITS, Channel, Coded, Coding};

const EVEN: u16 = 1 << (CHANCE_BITS - 1);
/// A chance moves by this power of two's part of the way towards each outcome.
const INERTIA: u32 = 4;
/// Contexts are taken modulo this.
const CONTEXTS: usize = 512;
const FLAGS: usize = 2;
const LENGTHS: usize = 30;

pub(crate) struct Adaptive<C> {
    pub(crate) arithmetic: Arithmetic<C>,
    /// For each context, the chance that each of its flags is true, and that a number is longer than each length.
    chances: Box<[[u16; FLAGS + LENGTHS]; CONTEXTS]>,
}

pub(crate) type Encoder = Adaptive<Coding>;
pub(crate) type Decoder<'a> = Adaptive<Coded<'a>>;

impl Encoder {
    pub(crate) fn new() -> Self {
        Self::over(Arithmetic::writer())
    }
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self::over(Arithmetic::reader(bytes))
    }
}

impl<C: Channel> Adaptive<C> {
    fn over(arithmetic: Arithmetic<C>) -> Self {
        Self { arithmetic, chances: Box::new([[EVEN; FLAGS + LENGTHS]; CONTEXTS]) }
    }

    #[inline(always)]
    fn learned(&mut self, context: usize, slot: usize, wanted: bool) -> bool {
        let chance = self.chances[context % CONTEXTS][slot];
        let outcome = self.arithmetic.decide(chance, wanted);
        let (raised, lowered) = (chance + (((1 << CHANCE_BITS) - chance) >> INERTIA), chance - (chance >> INERTIA));
        self.chances[context % CONTEXTS][slot] = select_unpredictable(outcome, raised, lowered);
        outcome
    }

    /// Codes a context's first or second flag.
    #[inline(always)]
    pub(crate) fn flag(&mut self, context: usize, which: usize, flag: bool) -> bool {
        self.learned(context, which % FLAGS, flag)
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
        len.checked_sub(1).map_or(0, |rest| 1 << rest | self.arithmetic.bits(number, rest))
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
            let bytes = encoder.arithmetic.finish();
            let mut decoder = Decoder::new(&bytes);
            for (context, value) in values() {
                let read = (decoder.flag(context, 1, false), decoder.number(context, 0), decoder.step(context, 0));
                assert_eq!(read, (value % 7 == 0, value, value.wrapping_neg()));
            }
            assert!(decoder.arithmetic.is_at_end());
        });
    }
}
