//! Wide integers.

use super::output::Output;
use crate::text::syntax::natural::Natural;

/// Decimal digits cost the square of their number, so integers longer than this many bytes are in hexadecimal.
const LONGEST_DECIMAL: usize = 8 << 10;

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
