//! Binary decisions, each coded with a chance to which several contexts add what they have learnt.

use crate::bitstream::on_best_cpu;
use crate::bitstream::{Arithmetic, Channel, rarely};

const ONE: i32 = 4096;
/// A weight is the log of odds, in 512ths of a bit, above three bits that count its uses.
const COUNT_BITS: u32 = 3;
const USES: i32 = (1 << COUNT_BITS) - 1;
const MOST_WEIGHT: i32 = 4095;
const MOST_ODDS: i32 = 3071;
/// By a weight's uses: how fast it learns, and what its uses grow by.
const STEPS: [(i32, i32); 8] = [(2000, 1), (1840, 1), (1692, 1), (1556, 1), (1431, 1), (1316, 1), (1210, 1), (900, 0)];

/// In 256ths.
const fn log2(value: i32) -> i32 {
    let whole = value.ilog2();
    let part = (value << 8 >> whole) - 256;
    256 * whole as i32 + part + ((88 * part * (256 - part)) >> 16)
}

/// For odds from the lowest on, in 256ths of a bit: the least chance that has them.
static CHANCES: [u16; 2 * MOST_ODDS as usize + 1] = {
    let (mut chances, mut at, mut chance) = ([0; _], 0, 1);
    while at < chances.len() {
        while log2(chance) - log2(ONE - chance) < at as i32 - MOST_ODDS {
            chance += 1;
        }
        chances[at] = chance as u16;
        at += 1;
    }
    chances
};

/// As `map`, which is not always inlined.
#[inline(always)]
pub(super) fn each<T: Copy, U: Copy + Default, const N: usize>(items: [T; N], change: impl Fn(T) -> U) -> [U; N] {
    let mut changed = [U::default(); N];
    for at in 0..N {
        changed[at] = change(items[at]);
    }
    changed
}

/// Folds a value into the hash of a context.
#[inline(always)]
pub(super) fn mix(hash: u32, value: u32) -> u32 {
    (hash ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b1).rotate_left(15)
}

/// The bits of an index into a table for this many values.
pub(super) fn table_bits(values: usize) -> u32 {
    (values.max(1).ilog2() + 3).clamp(10, 19)
}

#[inline(always)]
pub(super) fn index_of(hash: u32, bits: u32) -> usize {
    (hash.rotate_right(15) >> (32 - bits)) as usize
}

pub(super) struct Mixer<C> {
    pub(super) coder: Arithmetic<C>,
    weights: Vec<i16>,
    bits: u32,
}

impl<C: Channel> Mixer<C> {
    pub(super) fn new(coder: Arithmetic<C>, values: usize) -> Self {
        let bits = table_bits(values);
        Self { coder, weights: vec![0; 1 << bits], bits }
    }

    #[inline(always)]
    fn decide<const N: usize>(coder: &mut Arithmetic<C>, weights: &mut [i16], slots: [usize; N], wanted: bool) -> bool {
        let stored = each(slots, |slot| i32::from(weights[slot]));
        let odds = stored.iter().fold(0, |sum, weight| sum + (weight >> COUNT_BITS)) >> 1;
        let chance = CHANCES[(odds.clamp(-MOST_ODDS, MOST_ODDS) + MOST_ODDS) as usize];
        let outcome = coder.decide(chance, wanted);
        let error = (ONE * i32::from(outcome) - i32::from(chance)) / N as i32;
        for at in 0..N {
            // The uses ride along in the low bits of the sum.
            let (rate, more_uses) = STEPS[stored[at] as usize % STEPS.len()];
            let step = (error * rate + ONE / 2) >> (12 - COUNT_BITS) & !USES;
            let mut changed = stored[at] + step + more_uses;
            if !(-MOST_WEIGHT << COUNT_BITS..=MOST_WEIGHT << COUNT_BITS | USES).contains(&changed) {
                rarely();
                changed = (changed >> COUNT_BITS).clamp(-MOST_WEIGHT, MOST_WEIGHT) << COUNT_BITS | changed & USES;
            }
            weights[slots[at]] = changed as i16;
        }
        outcome
    }

    #[inline(always)]
    pub(super) fn flag<const N: usize>(&mut self, hashes: [u32; N], wanted: bool) -> bool {
        Self::decide(&mut self.coder, &mut self.weights, each(hashes, |hash| index_of(hash, self.bits)), wanted)
    }

    /// Codes up to four bits, the highest first. The weights of a context lie together.
    #[inline(always)]
    pub(super) fn bits<const N: usize>(&mut self, hashes: [u32; N], width: u32, wanted: u32) -> u32 {
        on_best_cpu!({
            let (rows, weights, mut node) = (each(hashes, |hash| index_of(hash, self.bits)), &mut self.weights[..], 1);
            for bit in (0..width).rev() {
                let outcome =
                    Self::decide(&mut self.coder, weights, each(rows, |row| row ^ node), wanted >> bit & 1 == 1);
                node = node << 1 | usize::from(outcome);
            }
            node as u32 - (1 << width)
        })
    }

    /// Codes a decision that is nearly always true, with a chance of its own in 2^16 that it is not.
    #[inline(always)]
    pub(super) fn likely(&mut self, doubt: &mut u16, wanted: bool) -> bool {
        let outcome = self.coder.decide(ONE as u16 - (*doubt >> 4).max(1), wanted);
        *doubt = if outcome { *doubt - (*doubt).div_ceil(128) } else { *doubt + ((u16::MAX - *doubt) >> 7) };
        outcome
    }
}
