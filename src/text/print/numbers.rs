//! Wide integers.

use std::cmp::Ordering;
use std::fmt::Write;

use super::output::Output;

/// Decimal digits cost the square of their number, so integers longer than this many bytes are in hexadecimal.
const LONGEST_DECIMAL: usize = 8 << 10;

/// A natural number in 64-bit limbs, the lowest first.
pub(super) struct Natural(Vec<u64>);

impl Natural {
    pub(super) fn new(value: u128) -> Self {
        Self(vec![value as u64, (value >> 64) as u64])
    }

    pub(super) fn bits(&self) -> usize {
        let top = self.0.iter().rposition(|&limb| limb != 0);
        top.map_or(0, |top| 64 * (top + 1) - self.0[top].leading_zeros() as usize)
    }

    pub(super) fn compare(&self, other: &Self) -> Ordering {
        let used = self.bits().div_ceil(64);
        self.bits().cmp(&other.bits()).then_with(|| self.0[..used].iter().rev().cmp(other.0[..used].iter().rev()))
    }

    /// Multiplies by `base` to the power of `exponent`.
    pub(super) fn scale(&mut self, base: u64, mut exponent: u32) {
        while exponent > 0 {
            let step = exponent.min(u64::MAX.ilog(base));
            let mut carry = 0;
            for limb in &mut self.0 {
                let product = u128::from(*limb) * u128::from(base.pow(step)) + carry;
                (*limb, carry) = (product as u64, product >> 64);
            }
            self.0.extend((carry != 0).then_some(carry as u64));
            exponent -= step;
        }
    }

    pub(super) fn into_decimal(mut self) -> String {
        const GROUP: u128 = 10u128.pow(19);
        let mut groups = Vec::new();
        while let Some(top) = self.0.iter().rposition(|&limb| limb != 0) {
            self.0.truncate(top + 1);
            let mut rest = 0;
            for limb in self.0.iter_mut().rev() {
                let value = rest << 64 | u128::from(*limb);
                (*limb, rest) = ((value / GROUP) as u64, value % GROUP);
            }
            groups.push(rest as u64);
        }
        let mut digits = groups.pop().unwrap_or(0).to_string();
        groups.iter().rev().for_each(|group| _ = write!(digits, "{group:019}"));
        digits
    }
}

impl Output<'_> {
    /// An integer from its little-endian two's complement.
    pub(super) fn wide_integer(&mut self, bytes: &[u8]) {
        let is_negative = bytes.last().is_some_and(|&top| top >= 0x80);
        if bytes.len() > LONGEST_DECIMAL {
            self.text(if is_negative { "s0x" } else { "u0x" });
            return bytes.iter().rev().for_each(|&byte| _ = self.hex(byte.into(), 2));
        }
        let mut carry = is_negative;
        let limbs = bytes.chunks(8).map(|chunk| {
            let mut limb = [if is_negative { 0xff } else { 0 }; 8];
            limb[..chunk.len()].copy_from_slice(chunk);
            let mut limb = u64::from_le_bytes(limb);
            if is_negative {
                (limb, carry) = (!limb).overflowing_add(carry.into());
            }
            limb
        });
        self.text_if(is_negative, "-").text(&Natural(limbs.collect()).into_decimal());
    }
}
