//! Floating-point numbers.
//!
//! Up to LLVM 22 a decimal number is a `double`, which a narrower type must hold exactly. From 23 it is rounded once,
//! to its type.

use super::parser::Parser;
use crate::error::Result;
use crate::ir::TypeId;
use crate::ir::release::{InReleases, Spelling};
use crate::ir::types::Kind;
use crate::text::syntax::accepted::Accepted;
use crate::text::syntax::natural::Natural;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Format {
    /// With the leading bit.
    precision: u32,
    exponent_bits: u32,
    stores_leading_bit: bool,
}

const fn ieee(precision: u32, exponent_bits: u32) -> Format {
    Format { precision, exponent_bits, stores_leading_bit: false }
}

const DOUBLE: Format = ieee(53, 11);

/// `significand * 2^exponent`, or a little more if it `is_inexact`.
#[derive(Clone, Copy)]
struct Magnitude {
    significand: u128,
    exponent: i64,
    is_inexact: bool,
}

impl Magnitude {
    /// The top of a long number, which is still more than any format keeps.
    fn of(mut number: Natural, exponent: i64, mut is_inexact: bool) -> Self {
        let dropped = number.bits().saturating_sub(126);
        is_inexact |= number.0.drain(..dropped / 64).any(|limb| limb != 0);
        is_inexact |= number.shrink(2, dropped as u32 % 64);
        let significand = number.0.iter().take(2).rev().fold(0, |all, &limb| all << 64 | u128::from(limb));
        Self { significand, exponent: exponent + dropped as i64, is_inexact }
    }

    /// `digits * 10^exponent`
    fn of_decimal(digits: &[u8], exponent: i64) -> Self {
        // Beyond this every format has overflowed, or underflowed.
        const RANGE: i64 = 5000;
        let (mut number, exponent) = (Natural::of_decimal(digits), exponent.clamp(-RANGE - digits.len() as i64, RANGE));
        let fives = exponent.unsigned_abs() as u32;
        if exponent >= 0 {
            number.scale(5, fives);
            return Self::of(number, exponent, false);
        }
        let limbs = (fives as usize * 7 / 3 + 192) / 64;
        number.0.splice(..0, std::iter::repeat_n(0, limbs));
        let is_inexact = number.shrink(5, fives);
        Self::of(number, exponent - 64 * limbs as i64, is_inexact)
    }

    /// The nearest multiple of `2^quantum`, the even one of two.
    fn rounded(self, quantum: i64) -> Self {
        let shift = (quantum - self.exponent).min(127);
        if shift <= 0 {
            return Self { significand: self.significand.unbounded_shl(-shift as u32), exponent: quantum, ..self };
        }
        let (kept, rest, half) = (self.significand >> shift, self.significand & ((1 << shift) - 1), 1 << (shift - 1));
        let goes_up = rest > half || rest == half && (self.is_inexact || kept & 1 == 1);
        Self { significand: kept + u128::from(goes_up), exponent: quantum, is_inexact: self.is_inexact || rest != 0 }
    }

    /// The exponent of the bit above the highest.
    fn top(self) -> i64 {
        self.exponent + i64::from(128 - self.significand.leading_zeros())
    }
}

impl Format {
    /// For a pair of doubles, that of each.
    fn of(kind: Kind) -> Self {
        match kind {
            Kind::Half => ieee(11, 5),
            Kind::BFloat => ieee(8, 8),
            Kind::Float => ieee(24, 8),
            Kind::X86Fp80 => Self { stores_leading_bit: true, ..ieee(64, 15) },
            Kind::Fp128 => ieee(113, 15),
            _ => DOUBLE,
        }
    }

    fn stored_bits(self) -> u32 {
        self.precision - u32::from(!self.stores_leading_bit)
    }

    fn sign(self, is_negative: bool) -> u128 {
        u128::from(is_negative) << (self.stored_bits() + self.exponent_bits)
    }

    fn infinity(self) -> u128 {
        ((1 << self.exponent_bits) - 1) << self.stored_bits()
            | u128::from(self.stores_leading_bit) << (self.precision - 1)
    }

    fn smallest_quantum(self) -> i64 {
        3 - (1 << (self.exponent_bits - 1)) - i64::from(self.precision)
    }

    /// The bits of the nearest number, and whether it is another. `None` if it is too large.
    fn pack(self, value: Magnitude) -> Option<(u128, bool)> {
        if value.significand == 0 {
            return Some((0, false));
        }
        let quantum = |value: Magnitude| (value.top() - i64::from(self.precision)).max(self.smallest_quantum());
        // Rounding up may carry into a new bit.
        let near = value.rounded(quantum(value));
        let near = near.rounded(quantum(near));
        let is_normal = near.significand >> (self.precision - 1) != 0;
        let biased = if is_normal { near.exponent - self.smallest_quantum() + 1 } else { 0 };
        let stored = near.significand & ((1 << self.stored_bits()) - 1);
        (biased < (1 << self.exponent_bits) - 1)
            .then(|| ((biased as u128) << self.stored_bits() | stored, near.is_inexact))
    }

    /// The bits of the number that equals a `double`, if there is one.
    fn narrow(self, double: u64) -> Option<u128> {
        let (biased, fraction) = ((double >> 52 & 0x7ff) as i64, u128::from(double) & ((1 << 52) - 1));
        let magnitude = if biased == 0x7ff {
            let lost = DOUBLE.precision.checked_sub(self.precision)?;
            (fraction.trailing_zeros() >= lost).then_some(self.infinity() | fraction >> lost)?
        } else {
            let (significand, exponent) = (fraction | u128::from(biased != 0) << 52, biased.max(1) - 1075);
            self.pack(Magnitude { significand, exponent, is_inexact: false }).filter(|packed| !packed.1)?.0
        };
        Some(self.sign(double >> 63 == 1) | magnitude)
    }
}

/// A `ppc_fp128`: the nearest `double`, and above it the `double` for what that misses.
fn pair_of_doubles(value: Magnitude, is_negative: bool) -> Option<u128> {
    let whole = value.rounded((value.top() - 106).max(DOUBLE.smallest_quantum()));
    let whole = Magnitude { is_inexact: false, ..whole };
    let first = whole.rounded((whole.top() - 53).max(whole.exponent)).rounded(whole.exponent).significand;
    let rest = DOUBLE.pack(Magnitude { significand: first.abs_diff(whole.significand), ..whole })?.0;
    let rest = rest | DOUBLE.sign(rest != 0 && is_negative != (first > whole.significand));
    Some(rest << 64 | DOUBLE.sign(is_negative) | DOUBLE.pack(whole)?.0)
}

fn hexadecimal(digits: &[u8]) -> Option<u128> {
    u128::from_str_radix(str::from_utf8(digits).ok()?, 16).ok().or(digits.is_empty().then_some(0))
}

impl Parser<'_> {
    /// Reads a number of a floating-point type, and gives its bits.
    pub(super) fn float_bits(&mut self, ty: TypeId) -> Result<u128> {
        let (start, kind) = (self.at, self.module.type_code(ty));
        let is_fraction = |this: &Self| this.byte(start + 2 + this.digits(start + 2, 16).len()) == b'.';
        let bits = match self.rest() {
            [b'0', b'x', letter @ (b'H' | b'R' | b'K' | b'L' | b'M'), ..] => self.lettered_bits(*letter, kind),
            [b'0', b'x', ..] if !is_fraction(self) => {
                let double = self.hexadecimal_after(2).and_then(|bits| u64::try_from(bits).ok());
                double
                    .filter(|_| self.module.ty(ty).float_bits() <= Some(64))
                    .and_then(|it| Format::of(kind).narrow(it))
            }
            [b'f', b'0', b'x', ..] => {
                self.require_keyword(Spelling::FloatLiterals, start)?;
                let fits = self.module.ty(ty).float_bits() == Some(4 * self.digits(start + 3, 16).len() as u32);
                self.hexadecimal_after(3).filter(|_| fits)
            }
            [b'+' | b'-', b'a'..=b'z', ..] => self.non_finite(Format::of(kind))?,
            _ => self.fraction(kind)?,
        };
        let ty = self.module.brief(ty);
        bits.ok_or_else(|| self.error_at(start, format_args!("{} is not exactly a number of {ty}", self.shown(start))))
    }

    fn hexadecimal_after(&mut self, prefix: usize) -> Option<u128> {
        let digits = self.digits(self.at + prefix, 16);
        let (value, len) = (hexadecimal(digits), digits.len());
        self.advance(prefix + len);
        value.filter(|_| len != 0)
    }

    /// `0xH3C00` and its kin.
    fn lettered_bits(&mut self, letter: u8, kind: Kind) -> Option<u128> {
        let digits = self.digits(self.at + 3, 16);
        let halves = |first: usize| {
            let (first, second) = digits.split_at(first.min(digits.len()));
            hexadecimal(first).zip(hexadecimal(second)).filter(|_| second.len() <= 16)
        };
        let bits = match (letter, kind) {
            (b'H', Kind::Half) | (b'R', Kind::BFloat) => hexadecimal(digits).filter(|&bits| bits <= 0xffff),
            (b'K', Kind::X86Fp80) => halves(4).map(|(high, low)| high << 64 | low),
            (b'L', Kind::Fp128) | (b'M', Kind::PpcFp128) => {
                halves(if digits.len() < 16 { 0 } else { 16 }).map(|(low, high)| high << 64 | low)
            }
            _ => None,
        };
        let len = digits.len();
        self.advance(3 + len);
        bits.filter(|_| len != 0)
    }

    /// `+inf`, `-qnan`, `+nan(0x1)` or `+snan(0x1)`.
    fn non_finite(&mut self, format: Format) -> Result<Option<u128>> {
        self.require_keyword(Spelling::FloatLiterals, self.at)?;
        let (sign, quiet) = (format.sign(self.peek() == b'-'), 1 << (format.precision - 2));
        self.at += 1;
        let payload = |this: &mut Self| {
            let payload = this.in_parentheses(|this| match this.rest().starts_with(b"0x") {
                true => Ok(this.hexadecimal_after(2)),
                false => Err(this.expected("a payload in hexadecimal")),
            });
            payload.map(|payload| payload.filter(|&payload| payload < quiet))
        };
        let fraction = match () {
            () if self.eat_word("inf") => Some(0),
            () if self.eat_word("qnan") => Some(quiet),
            () if self.eat_word("nan") => payload(self)?.map(|payload| payload | quiet),
            () if self.eat_word("snan") => payload(self)?.filter(|&payload| payload != 0),
            () => return Err(self.expected_among("a floating-point number", &["inf", "qnan", "nan", "snan"])),
        };
        Ok(fraction.map(|fraction| sign | format.infinity() | fraction))
    }

    /// `-1.5e3`, or `0x1.8p3`.
    fn fraction(&mut self, kind: Kind) -> Result<Option<u128>> {
        let (start, is_negative, format) = (self.at, self.peek() == b'-', Format::of(kind));
        let unsigned = start + usize::from(matches!(self.peek(), b'+' | b'-'));
        let is_binary = self.text[unsigned.min(self.text.len())..].starts_with(b"0x");
        let (first, radix, letter) = if is_binary { (unsigned + 2, 16, b'p') } else { (unsigned, 10, b'e') };
        let point = first + self.digits(first, radix).len();
        if point == first || self.byte(point) != b'.' {
            return Err(self.expected("a floating-point number, such as `1.0`"));
        }
        let (places, text) = (self.digits(point + 1, radix).len(), self.text);
        let (mut end, mut exponent) = (point + 1 + places, 0);
        let power = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
        if let (true, digits @ [_, ..]) = (self.byte(end).to_ascii_lowercase() == letter, self.digits(power, 10)) {
            let size = digits.iter().fold(0, |size: i64, digit| (10 * size + i64::from(digit - b'0')).min(1 << 40));
            (end, exponent) = (power + digits.len(), if self.byte(end + 1) == b'-' { -size } else { size });
        }
        let is_wide = matches!(kind, Kind::X86Fp80 | Kind::Fp128 | Kind::PpcFp128);
        if is_binary || is_wide {
            self.require(Spelling::FloatLiterals, "this way to write a number of its type", start)?;
        }
        if !self.module.has(Spelling::FloatLiterals) {
            self.seek(end);
            let double = str::from_utf8(&text[start..end]).ok().and_then(|text| text.parse::<f64>().ok());
            return Ok(double.and_then(|double| format.narrow(double.to_bits())));
        }
        let digits = [&text[first..point], &text[point + 1..][..places]].concat();
        let value = if is_binary {
            Magnitude::of(Natural::of_hexadecimal(&digits), exponent - 4 * places as i64, false)
        } else {
            self.check_digits(digits.len())?;
            Magnitude::of_decimal(&digits, exponent - places as i64)
        };
        self.seek(end);
        let Some((bits, _)) = format.pack(value).filter(|packed| packed.0 != 0 || value.significand == 0) else {
            // Older releases round it to infinity or to zero.
            const OUT_OF_RANGE: Accepted = Accepted::FloatsOutOfRange;
            return Err(self.lacking(OUT_OF_RANGE.releases(), OUT_OF_RANGE.description(), start));
        };
        Ok(if kind == Kind::PpcFp128 {
            pair_of_doubles(value, is_negative)
        } else {
            Some(format.sign(is_negative) | bits)
        })
    }
}
