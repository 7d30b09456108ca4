//! The arithmetic between long numbers and their digits.
#![cfg_attr(not(feature = "parse"), allow(dead_code))]

/// A natural number in 64-bit limbs, the lowest first.
pub(crate) struct Natural(pub(crate) Vec<u64>);

fn limb_of(digits: &[u8], radix: u32) -> u64 {
    let value = |&digit: &u8| u64::from(char::from(digit).to_digit(radix).unwrap_or(0));
    digits.iter().map(value).fold(0, |limb, digit| limb * u64::from(radix) + digit)
}

/// The factors of a power, each as large as a limb holds.
fn factors(base: u64, exponent: u32) -> impl Iterator<Item = u64> {
    let step = u64::MAX.ilog(base);
    (0..exponent).step_by(step as usize).map(move |done| base.pow(step.min(exponent - done)))
}

impl Natural {
    pub(crate) fn new(value: u128) -> Self {
        Self(vec![value as u64, (value >> 64) as u64])
    }

    pub(crate) fn of_decimal(digits: &[u8]) -> Self {
        let mut number = Self(Vec::new());
        digits.chunks(19).for_each(|group| number.multiply_add(10u64.pow(group.len() as u32), limb_of(group, 10)));
        number
    }

    pub(crate) fn of_hexadecimal(digits: &[u8]) -> Self {
        Self(digits.rchunks(16).map(|group| limb_of(group, 16)).collect())
    }

    fn multiply_add(&mut self, factor: u64, mut carry: u64) {
        for limb in &mut self.0 {
            let product = u128::from(*limb) * u128::from(factor) + u128::from(carry);
            (*limb, carry) = (product as u64, (product >> 64) as u64);
        }
        self.0.extend((carry != 0).then_some(carry));
    }

    /// Divides, and returns the remainder.
    fn divide(&mut self, divisor: u64) -> u64 {
        let mut rest = 0;
        for limb in self.0.iter_mut().rev() {
            let value = rest << 64 | u128::from(*limb);
            (*limb, rest) = ((value / u128::from(divisor)) as u64, value % u128::from(divisor));
        }
        self.0.truncate(self.bits().div_ceil(64));
        rest as u64
    }

    /// Multiplies by `base` to the power of `exponent`.
    pub(crate) fn scale(&mut self, base: u64, exponent: u32) {
        factors(base, exponent).for_each(|factor| self.multiply_add(factor, 0));
    }

    /// Divides by `base` to the power of `exponent`, and tells whether anything was left over.
    pub(crate) fn shrink(&mut self, base: u64, exponent: u32) -> bool {
        factors(base, exponent).fold(false, |is_inexact, factor| (self.divide(factor) != 0) | is_inexact)
    }

    /// The position of the highest bit that is set, from one.
    pub(crate) fn bits(&self) -> usize {
        let top = self.0.iter().rposition(|&limb| limb != 0);
        top.map_or(0, |top| 64 * (top + 1) - self.0[top].leading_zeros() as usize)
    }

    pub(crate) fn compare(&self, other: &Self) -> std::cmp::Ordering {
        let used = self.bits().div_ceil(64);
        self.bits().cmp(&other.bits()).then_with(|| self.0[..used].iter().rev().cmp(other.0[..used].iter().rev()))
    }

    /// Little-endian, with a zero on top.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|limb| limb.to_le_bytes()).chain([0]).collect()
    }

    pub(crate) fn into_decimal(mut self) -> String {
        let mut groups = Vec::new();
        while self.bits() != 0 {
            groups.push(self.divide(10u64.pow(19)));
        }
        let top = groups.pop().unwrap_or(0).to_string();
        groups.iter().rev().fold(top, |digits, group| digits + &format!("{group:019}"))
    }
}
