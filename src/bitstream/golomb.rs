//! Exponential Golomb codes: for `value + 2^order` of `n + order + 1` bits, `n` zeros, a one, then the bits below
//! its top one.

use super::writer::{Burst, MAX_STORE};
use super::{BitCursor, BitWriter, on_best_cpu};

#[inline]
pub(crate) fn golomb_len(value: u32, order: u32) -> u32 {
    2 * (u64::from(value) + (1 << order)).ilog2() + 1 - order
}

/// The zeros with the one, and then the rest, each with its width.
#[inline(always)]
pub(crate) fn golomb_halves(value: u32, order: u32) -> [(u64, u32); 2] {
    let shifted = u64::from(value) + (1 << order);
    let width = shifted.ilog2();
    [(1 << (width - order), width - order + 1), (shifted ^ 1 << width, width)]
}

impl Burst<'_> {
    #[inline(always)]
    fn write_golomb(&mut self, value: u32, order: u32) {
        let [zeros, rest] = golomb_halves(value, order);
        if zeros.1 + rest.1 <= MAX_STORE {
            self.write(zeros.0 | rest.0 << zeros.1, zeros.1 + rest.1);
        } else {
            self.write(zeros.0, zeros.1);
            self.write(rest.0, rest.1);
        }
    }
}

impl BitWriter {
    #[inline]
    pub(crate) fn write_golomb(&mut self, value: u32, order: u32) {
        self.burst(1, |burst| burst.write_golomb(value, order));
    }

    /// Writes the values that `codes` gives for each item, each in its order.
    #[inline(always)]
    pub(crate) fn write_golombs<T: Copy, const N: usize>(&mut self, items: &[T], codes: impl Fn(T) -> [(u32, u32); N]) {
        on_best_cpu!(for items in items.chunks(1024) {
            self.burst(
                N * items.len(),
                #[inline(always)]
                |burst| {
                    for &item in items {
                        for (value, order) in codes(item) {
                            burst.write_golomb(value, order);
                        }
                    }
                },
            );
        });
    }

    /// Writes how many bits another writer has, and then moves them here.
    pub(crate) fn append_with_length(&mut self, other: &mut Self, order: u32) {
        self.write_golomb(other.bit_len() as u32, order);
        self.append(other);
        other.take_bytes();
    }
}

impl BitCursor<'_> {
    /// A code too long for 32 bits moves the cursor past the end, where `overran` finds it.
    #[inline(always)]
    pub(crate) fn read_golomb(&mut self, order: u32) -> u32 {
        self.golomb_from(self.peek(), order, 22)
    }

    /// `bits` are the next ones, and enough for a code of `most_zeros`.
    #[inline(always)]
    fn golomb_from(&mut self, bits: u64, order: u32, most_zeros: u32) -> u32 {
        debug_assert!(order < 8);
        let zeros = bits.trailing_zeros();
        if zeros > most_zeros {
            let (value, position) = long_golomb(*self, zeros, order);
            self.seek(position);
            return value;
        }
        let width = zeros + order;
        self.skip(zeros + 1 + width);
        ((bits >> (zeros + 1)) as u32 & !(u32::MAX << (width % 32)) | 1 << (width % 32)) - (1 << order)
    }

    /// A field of at most 8 bits and a code, with one load for both.
    #[inline(always)]
    pub(crate) fn read_short_and_golomb(&mut self, width: u32, order: u32) -> (u32, u32) {
        let bits = self.peek();
        (bits as u32 & ((1 << width) - 1), self.read_golomb_after(bits, width, order))
    }

    /// Passes over a field of at most 8 bits, and reads a code. `bits` are those that `peek` gives.
    #[inline(always)]
    pub(crate) fn read_golomb_after(&mut self, bits: u64, width: u32, order: u32) -> u32 {
        self.skip(width);
        self.golomb_from(bits >> width, order, 20)
    }

    /// The number of bits after the cursor.
    #[inline]
    pub(crate) fn bits_left(&self) -> u64 {
        self.bit_len().saturating_sub(self.position())
    }
}

#[cold]
#[inline(never)]
fn long_golomb(mut cursor: BitCursor<'_>, zeros: u32, order: u32) -> (u32, u64) {
    let width = zeros + order;
    if width <= 32 {
        cursor.skip(zeros + 1);
        if let Ok(value) = u32::try_from(cursor.read_short(width) + (1 << width) - (1 << order)) {
            return (value, cursor.position());
        }
    }
    (0, cursor.bit_len() + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_width_and_order_comes_back_in_its_stated_length() {
        for order in 0..8 {
            for value in (0..32).flat_map(|bit| [(1u32 << bit) - 1, 1 << bit]).chain([u32::MAX]) {
                let mut writer = BitWriter::new();
                writer.write_golomb(value, order);
                assert_eq!(writer.bit_len(), u64::from(golomb_len(value, order)));
                let bytes = writer.into_bytes();
                let mut cursor = BitCursor::new(&bytes);
                assert_eq!((cursor.read_golomb(order), cursor.overran()), (value, false));
            }
        }
    }

    #[test]
    fn a_code_past_32_bits_is_an_overrun() {
        let mut cursor = BitCursor::new(&[0, 0, 0, 0, 255, 255, 255, 255, 255, 255]);
        cursor.read_golomb(0);
        assert!(cursor.overran());
    }
}
