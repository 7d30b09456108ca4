//! Wide integers and floating-point numbers.

use std::fmt::Write;

use super::output::Output;
use crate::ir::types::Kind;

/// Decimal digits cost the square of their number, so integers longer than this many bytes are in hexadecimal.
const LONGEST_DECIMAL: usize = 8 << 10;

/// A natural number in 64-bit limbs, the lowest first.
struct Natural(Vec<u64>);

impl Natural {
    /// Multiplies by `base` to the power of `exponent`.
    fn scale(&mut self, base: u64, mut exponent: u32) {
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

    fn into_decimal(mut self) -> String {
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

/// A number, if it is finite, in LLVM's six significant digits.
///
/// LLVM first cuts the exact decimal expansion to about twenty bits, and only then rounds. So 0.3 gives
/// itself back, and 0.7, which is cut to 0.699999, does not.
fn short_decimal(value: f64) -> Option<String> {
    value.is_finite().then_some(())?;
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if value == 0.0 {
        return Some(format!("{sign}0.000000e+00"));
    }
    let (biased, fraction) = ((value.to_bits() >> 52 & 0x7ff) as i32, value.to_bits() & ((1 << 52) - 1));
    let significand = fraction | u64::from(biased != 0) << 52;
    let twos = biased.max(1) - 1075 + significand.trailing_zeros() as i32;
    let mut exact = Natural(vec![significand >> significand.trailing_zeros()]);
    exact.scale(if twos < 0 { 5 } else { 2 }, twos.unsigned_abs());
    let bits = 64 * exact.0.len() - exact.0.last()?.leading_zeros() as usize;
    let digits = exact.into_decimal();
    let kept = &digits[..digits.len() - bits.saturating_sub(20) * 59 / 196];
    let seven: u32 = format!("{kept:0<7.7}").parse().ok()?;
    let (mut six, mut exponent) = ((seven + 5) / 10, digits.len() as i32 - 1 + twos.min(0));
    if six == 1_000_000 {
        (six, exponent) = (100_000, exponent + 1);
    }
    Some(format!("{sign}{}.{:05}0e{exponent:+03}", six / 100_000, six % 100_000))
}

/// The bits of the `double` that equals a `float`. A cast would not keep a signalling NaN.
fn widen(bits: u32) -> u64 {
    match f32::from_bits(bits) {
        value if value.is_nan() => u64::from(bits >> 31) << 63 | 0x7ff << 52 | u64::from(bits & 0x7f_ffff) << 29,
        value => f64::from(value).to_bits(),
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

    /// A number of a floating-point type, from its bit pattern.
    pub(super) fn float(&mut self, kind: Kind, low: u64, high: u64) {
        match kind {
            Kind::Half => self.text("0xH").hex(low, 4),
            Kind::BFloat => self.text("0xR").hex(low, 4),
            Kind::X86Fp80 => self.text("0xK").hex(high, 4).hex(low, 16),
            Kind::Fp128 => self.text("0xL").hex(low, 16).hex(high, 16),
            Kind::PpcFp128 => self.text("0xM").hex(low, 16).hex(high, 16),
            _ => {
                let bits = if kind == Kind::Float { widen(low as u32) } else { low };
                let value = f64::from_bits(bits);
                match short_decimal(value).filter(|text| text.parse() == Ok(value)) {
                    Some(text) => self.text(&text),
                    None => self.text("0x").hex(bits, 16 - bits.leading_zeros() / 4),
                }
            }
        };
    }

    /// As `float`, in the spelling of LLVM 23. Numbers wider than `double` are always in bits.
    pub(super) fn float_literal(&mut self, kind: Kind, bits: u128) {
        let (high, low) = ((bits >> 64) as u64, bits as u64);
        let (width, fraction_width) = match kind {
            Kind::Half => (16, 10),
            Kind::BFloat => (16, 7),
            Kind::Float => (32, 23),
            Kind::X86Fp80 | Kind::Fp128 | Kind::PpcFp128 => {
                self.text("f0x").hex(high, if kind == Kind::X86Fp80 { 4 } else { 16 }).hex(low, 16);
                return;
            }
            _ => (64, 52),
        };
        let (is_negative, top) = (low >> (width - 1) & 1 == 1, (1 << (width - 1 - fraction_width)) - 1);
        let (exponent, fraction) = (low >> fraction_width & top, low & ((1 << fraction_width) - 1));
        if exponent == top {
            return self.non_finite(is_negative, fraction, 1 << (fraction_width - 1));
        }
        let text = match kind {
            Kind::Float => {
                let value = f32::from_bits(low as u32);
                short_decimal(value.into()).filter(|text| text.parse() == Ok(value))
            }
            // Six digits tell any two of these apart.
            Kind::Half | Kind::BFloat => {
                let significand = (fraction | u64::from(exponent != 0) << fraction_width) as f64;
                let value = significand * 2f64.powi(exponent.max(1) as i32 - top as i32 / 2 - fraction_width as i32);
                short_decimal(if is_negative { -value } else { value })
            }
            _ => short_decimal(f64::from_bits(low)).filter(|text| text.parse() == Ok(f64::from_bits(low))),
        };
        match text {
            Some(text) => self.text(&text),
            None => self.text("f0x").hex(low, width / 4),
        };
    }

    fn non_finite(&mut self, is_negative: bool, fraction: u64, quiet_bit: u64) {
        self.text(if is_negative { "-" } else { "+" });
        match fraction & !quiet_bit {
            0 => self.text(if fraction == 0 { "inf" } else { "qnan" }),
            payload => {
                self.text_if(payload == fraction, "s").text("nan(0x");
                self.hex(payload, 16 - payload.leading_zeros() / 4).text(")")
            }
        };
    }
}
