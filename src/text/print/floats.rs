//! Floating-point numbers.

use std::cmp::Ordering;

use super::output::Output;
use crate::ir::types::Kind;
use crate::text::syntax::natural::Natural;

/// How a type lays out its bits: a sign, an exponent, perhaps the integer bit, and a fraction.
#[derive(Clone, Copy)]
struct Format {
    width: u32,
    fraction_width: u32,
    has_integer_bit: bool,
}

impl Format {
    fn of(kind: Kind) -> Self {
        let (width, fraction_width) = match kind {
            Kind::Half => (16, 10),
            Kind::BFloat => (16, 7),
            Kind::Float => (32, 23),
            Kind::X86Fp80 => (80, 63),
            Kind::Fp128 | Kind::PpcFp128 => (128, 112),
            _ => (64, 52),
        };
        Self { width, fraction_width, has_integer_bit: kind == Kind::X86Fp80 }
    }
}

/// `significand` times two to the power of `twos`, which is the step to the next number of its type.
#[derive(Clone, Copy)]
struct Finite {
    significand: u128,
    twos: i32,
    /// Whether the step to the number before it is half as long.
    starts_binade: bool,
}

#[derive(Clone, Copy)]
enum Magnitude {
    Finite(Finite),
    Infinite,
    NotANumber { is_quiet: bool, payload: u128 },
}

#[derive(Clone, Copy)]
struct Number {
    is_negative: bool,
    magnitude: Magnitude,
}

impl Number {
    /// `None` for bits that no literal gives.
    fn of(kind: Kind, bits: u128) -> Option<Self> {
        if kind == Kind::PpcFp128 {
            return Self::of_pair(bits as u64, (bits >> 64) as u64);
        }
        let Format { width, fraction_width, has_integer_bit } = Format::of(kind);
        let exponent_start = fraction_width + u32::from(has_integer_bit);
        let top = (1 << (width - 1 - exponent_start)) - 1;
        let (exponent, fraction) = ((bits >> exponent_start) as i32 & top, bits & ((1 << fraction_width) - 1));
        if has_integer_bit && (bits >> fraction_width & 1 == 1) != (exponent != 0) {
            return None;
        }
        let quiet_bit = 1 << (fraction_width - 1);
        let magnitude = match (exponent == top, fraction) {
            (true, 0) => Magnitude::Infinite,
            (true, _) => Magnitude::NotANumber { is_quiet: fraction >= quiet_bit, payload: fraction & !quiet_bit },
            (false, _) => Magnitude::Finite(Finite {
                significand: fraction | u128::from(exponent != 0) << fraction_width,
                twos: exponent.max(1) - top / 2 - fraction_width as i32,
                starts_binade: fraction == 0 && exponent > 1,
            }),
        };
        Some(Self { is_negative: bits >> (width - 1) & 1 == 1, magnitude })
    }

    /// A literal of `ppc_fp128` is rounded to 106 bits, and held as the nearest `double` and what is left over.
    fn of_pair(nearest: u64, rest: u64) -> Option<Self> {
        const PRECISION: u32 = 106;
        const LEAST_TWOS: i32 = -1074;
        let (large, small) = (Self::of(Kind::Double, nearest.into())?, Self::of(Kind::Double, rest.into())?);
        let (Magnitude::Finite(high), Magnitude::Finite(low)) = (large.magnitude, small.magnitude) else {
            return (rest == 0).then_some(large);
        };
        let is_nearest = f64::from_bits(nearest) + f64::from_bits(rest) == f64::from_bits(nearest);
        (is_nearest && (low.significand != 0 || rest == 0)).then_some(())?;
        // One bit to spare, as the sum may fall below a power of two.
        let twos = (high.twos - 54).max(LEAST_TWOS);
        let in_steps = |part: Finite| match (part.significand, part.twos - twos) {
            (0, _) => Some(0),
            (significand, shift @ 0..) => Some(significand << shift),
            (significand, shift) => (significand.trailing_zeros() as i32 >= -shift).then(|| significand >> -shift),
        };
        let (high, low) = (in_steps(high)?, in_steps(low)?);
        let sum = if large.is_negative == small.is_negative { high + low } else { high - low };
        let spare = (u128::BITS - sum.leading_zeros()).saturating_sub(PRECISION);
        (sum.trailing_zeros() >= spare).then_some(())?;
        let (significand, twos) = (sum >> spare, twos + spare as i32);
        let starts_binade = significand.is_power_of_two() && twos > LEAST_TWOS;
        Some(Self { magnitude: Magnitude::Finite(Finite { significand, twos, starts_binade }), ..large })
    }

    /// The number in six significant digits, if it is finite and those give it back.
    fn short_decimal(self) -> Option<String> {
        let Magnitude::Finite(finite) = self.magnitude else { return None };
        let (six, exponent) = if finite.significand == 0 { (0, 0) } else { finite.six_digits()? };
        let sign = if self.is_negative { "-" } else { "" };
        (six == 0 || finite.is_nearest_to(six, exponent - 5))
            .then(|| format!("{sign}{}.{:05}0e{exponent:+03}", six / 100_000, six % 100_000))
    }
}

impl Finite {
    /// LLVM's six digits, and the power of ten of the first.
    ///
    /// LLVM first cuts the exact decimal expansion to about twenty bits, and only then rounds. So 0.3 gives
    /// itself back, and 0.7, which is cut to 0.699999, does not.
    fn six_digits(self) -> Option<(u32, i32)> {
        let zeros = self.significand.trailing_zeros();
        let (mut exact, twos) = (Natural::new(self.significand >> zeros), self.twos + zeros as i32);
        exact.scale(if twos < 0 { 5 } else { 2 }, twos.unsigned_abs());
        let (bits, digits) = (exact.bits(), exact.into_decimal());
        let kept = &digits[..digits.len() - bits.saturating_sub(20) * 59 / 196];
        let seven: u32 = format!("{kept:0<7.7}").parse().ok()?;
        let (six, exponent) = ((seven + 5) / 10, digits.len() as i32 - 1 + twos.min(0));
        Some(if six == 1_000_000 { (100_000, exponent + 1) } else { (six, exponent) })
    }

    /// Whether `digits` times ten to the power of `tens` rounds to this number.
    fn is_nearest_to(self, digits: u32, tens: i32) -> bool {
        // How the decimal compares with a number of quarter steps.
        let compare = |quarters: u128| {
            let mut sides = [Natural::new(digits.into()), Natural::new(quarters)];
            for (base, exponent) in [(5, tens), (2, tens + 2 - self.twos)] {
                sides[usize::from(exponent < 0)].scale(base, exponent.unsigned_abs());
            }
            sides[0].compare(&sides[1])
        };
        let (middle, takes_ties) = (4 * self.significand, self.significand.is_multiple_of(2));
        let is_inside = |order: Ordering, inward: Ordering| order == inward || order.is_eq() && takes_ties;
        is_inside(compare(middle + 2), Ordering::Less)
            && is_inside(compare(middle - if self.starts_binade { 1 } else { 2 }), Ordering::Greater)
    }
}

/// The bits of the `double` that equals a `float`. A cast would not keep a signalling NaN.
fn widen(bits: u32) -> u64 {
    match f32::from_bits(bits) {
        value if value.is_nan() => u64::from(bits >> 31) << 63 | 0x7ff << 52 | u64::from(bits & 0x7f_ffff) << 29,
        value => f64::from(value).to_bits(),
    }
}

impl Output<'_> {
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
                match Number::of(Kind::Double, bits.into()).and_then(Number::short_decimal) {
                    Some(text) => self.text(&text),
                    None => self.text("0x").hex(bits, 16 - bits.leading_zeros() / 4),
                }
            }
        };
    }

    /// As `float`, in the spelling of LLVM 23.
    pub(super) fn float_literal(&mut self, kind: Kind, bits: u128) {
        let number = Number::of(kind, bits);
        let sign = if number.is_some_and(|number| number.is_negative) { "-" } else { "+" };
        let text = number.and_then(|number| match number.magnitude {
            Magnitude::Finite(_) => number.short_decimal(),
            Magnitude::Infinite => Some(format!("{sign}inf")),
            Magnitude::NotANumber { payload: 0, .. } => Some(format!("{sign}qnan")),
            Magnitude::NotANumber { is_quiet, payload } => {
                Some(format!("{sign}{}nan(0x{payload:X})", if is_quiet { "" } else { "s" }))
            }
        });
        let digits = Format::of(kind).width as usize / 4;
        self.text(&text.unwrap_or_else(|| format!("f0x{bits:0digits$X}")));
    }
}
