//! Integers of any length.

use super::parser::Parser;
use crate::error::{Error, ErrorKind, Result};
use crate::ir::constants::{Kind, sign_extend};
use crate::ir::field::zigzag;
use crate::ir::types;
use crate::ir::word::{TypeId, Word};
use crate::text::syntax::natural::Natural;

/// Decimal digits cost the square of their number. Hexadecimal ones have no limit.
pub(super) const MOST_DIGITS: usize = 100_000;

/// An integer as it is written.
pub(super) struct Literal {
    /// Little-endian two's complement, with at least the byte of the sign.
    pub(super) bytes: Vec<u8>,
    /// Whether it has a minus sign, or starts with `s0x`.
    pub(super) is_signed: bool,
}

impl Literal {
    pub(super) fn is_negative(&self) -> bool {
        self.bytes.last().is_some_and(|&top| top >= 0x80)
    }

    /// The fewest bits that hold it: with a sign only if it is signed.
    pub(super) fn bits(&self) -> usize {
        let fill = if self.is_negative() { 0xff } else { 0 };
        let top = self.bytes.iter().rposition(|&byte| byte != fill);
        let bits = top.map_or(0, |top| 8 * top + 8 - (self.bytes[top] ^ fill).leading_zeros() as usize);
        (bits + usize::from(self.is_signed)).max(1)
    }
}

/// A small table of the integer constants that were last asked for.
#[derive(Clone)]
pub(super) struct RecentIntegers(Vec<(i64, Word, Word)>);

impl Default for RecentIntegers {
    fn default() -> Self {
        Self(vec![Default::default(); 512])
    }
}

impl Parser<'_> {
    pub(super) fn is_at_integer(&self) -> bool {
        matches!(self.rest(), [b'0'..=b'9' | b'-', ..] | [b'u' | b's', b'0', b'x', ..])
    }

    /// The digits from an offset on.
    pub(super) fn digits(&self, from: usize, radix: u32) -> &[u8] {
        let rest = self.text.get(from..).unwrap_or_default();
        &rest[..rest.iter().take_while(|&&byte| char::from(byte).is_digit(radix)).count()]
    }

    pub(super) fn check_digits(&self, count: usize) -> Result<()> {
        if count <= MOST_DIGITS {
            return Ok(());
        }
        let why = format!("this number has {count} digits, and a decimal one may have {MOST_DIGITS}; use hexadecimal");
        Err(Error::new(ErrorKind::LimitExceeded, why).at_offset(self.at as u64))
    }

    pub(super) fn literal(&mut self) -> Result<Literal> {
        let (prefix, radix) = match self.rest() {
            [b'u' | b's', b'0', b'x', ..] => (3, 16),
            rest => (usize::from(rest.starts_with(b"-")), 10),
        };
        let (digits, sign) = (self.digits(self.at + prefix, radix), self.peek());
        let end = self.at + prefix + digits.len();
        if digits.is_empty() || self.byte(end) == b'.' || self.rest().starts_with(b"0x") {
            return Err(self.expected("an integer"));
        }
        if radix == 10 {
            self.check_digits(digits.len())?;
        }
        let number = if radix == 10 { Natural::of_decimal(digits) } else { Natural::of_hexadecimal(digits) };
        let mut bytes = number.to_bytes();
        match (sign, number.bits()) {
            (b'-', _) => {
                let mut carry = true;
                bytes.iter_mut().for_each(|byte| (*byte, carry) = (!*byte).overflowing_add(carry.into()));
            }
            // LLVM takes the highest bit that is set for the sign.
            (b's', bits @ 1..) => {
                bytes.truncate(bits.div_ceil(8));
                bytes[(bits - 1) / 8] |= 0xff << ((bits - 1) % 8);
            }
            _ => {}
        }
        self.seek(end);
        Ok(Literal { bytes, is_signed: matches!(sign, b'-' | b's') })
    }

    #[inline(never)]
    pub(super) fn number_within(&mut self, min: i128, max: i128) -> Result<i128> {
        let (start, literal) = (self.at, self.literal()?);
        let fill = if literal.is_negative() { -1 } else { 0 };
        let value = literal.bytes.iter().take(16).rev().fold(fill, |value: i128, &byte| value << 8 | i128::from(byte));
        if literal.bits() < 128 && (min..=max).contains(&value) {
            return Ok(value);
        }
        Err(self.error_at(start, format_args!("expected a number from {min} to {max}, found {}", self.shown(start))))
    }

    #[inline(always)]
    fn short_integer(&mut self) -> Option<i64> {
        let is_negative = self.peek() == b'-';
        let (value, end) = self.short_digits(self.at + usize::from(is_negative))?;
        (!matches!(self.byte(end), b'.' | b'x')).then(|| self.seek(end))?;
        Some(if is_negative { -(value as i64) } else { value as i64 })
    }

    pub(super) fn signed(&mut self) -> Result<i64> {
        self.short_integer()
            .map_or_else(|| self.number_within(i64::MIN.into(), i64::MAX.into()).map(|it| it as i64), Ok)
    }

    /// Reads an integer, and gives its low 64 bits. Like LLVM, it cuts off what does not fit.
    #[inline(always)]
    pub(super) fn low_bits(&mut self) -> Result<i64> {
        let low = |literal: Literal| sign_extend(&literal.bytes[..literal.bytes.len().min(8)]);
        self.short_integer().map_or_else(|| self.literal().map(low), Ok)
    }

    /// Reads a constant of a type whose integers have `bits` bits.
    #[inline]
    pub(super) fn integer(&mut self, ty: TypeId, bits: u32) -> Result<Word> {
        if bits > 64 {
            let literal = self.literal()?;
            self.make_room(literal.bytes.len())?;
            return Ok(self.module.intern_integer(ty, bits, &literal.bytes).0);
        }
        let value = self.low_bits()?;
        Ok(self.small_integer(ty, value << (64 - bits) >> (64 - bits)))
    }

    /// The constant of a value that is sign-extended from its type.
    #[inline]
    pub(super) fn small_integer(&mut self, ty: TypeId, value: i64) -> Word {
        let hash = (value as u64 ^ (ty.index() as u64) << 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 55;
        let recent = &mut self.constants.recent.0[hash as usize];
        if (recent.0, recent.1) != (value, ty.0) {
            let number = self.module.int_word(zigzag(value));
            *recent = (value, ty.0, self.module.intern_constant(Kind::Integer, &[ty.0, number]).0);
        }
        recent.2
    }

    /// The constant of a literal, in the integer type of this many bits.
    pub(super) fn integer_of_width(&mut self, literal: &Literal, bits: usize, start: usize) -> Result<Word> {
        self.make_room(literal.bytes.len())?;
        self.words.push(self.module.int_word(bits.min(u32::MAX as usize) as u64));
        let ty = self.make_type(types::Kind::Integer, self.words.len() - 1, start)?;
        Ok(self.module.intern_integer(ty, bits as u32, &literal.bytes).0)
    }
}
