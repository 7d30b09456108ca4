//! Packing symbols and their extra bits into a stream.

use super::steps::{LANES, ROOM};
use crate::bitstream::BitWriter;

/// The most bits that one write of a `Burst` takes.
const MAX_WIDTH: u32 = 56;

/// Bits and their width.
pub(super) type Field = (u64, u32);

#[inline(always)]
pub(super) fn joined(first: Field, second: Field) -> Field {
    (first.0 | second.0 << (first.1 % 64), first.1 + second.1)
}

/// A symbol's width with its extra bits, its code, and the code's length. The lowest is the shortest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry(pub(super) u32);

impl Entry {
    /// Wider than any write.
    pub(super) const ABSENT: Self = Self(u32::MAX);

    pub(super) fn new(code: u16, length: u8, extra_bits: u32) -> Self {
        Self((u32::from(length) + extra_bits) << 24 | u32::from(code) << 8 | u32::from(length))
    }

    /// The code, and then the extra bits, which are the low ones of the distance.
    #[inline(always)]
    pub(super) fn field(self, distance: u32) -> Field {
        let (width, code) = (self.0 >> 24, u64::from((self.0 >> 8) as u16));
        ((code | u64::from(distance) << (self.0 % 64)) & !(u64::MAX << (width % 64)), width)
    }
}

/// Some values whose symbols have been looked up.
pub(super) struct Fields {
    pub(super) entries: [Entry; ROOM],
    pub(super) distances: [u32; ROOM],
    /// The fields of two values each, unless that is too wide to write.
    pair_bits: [u64; ROOM / 2],
    pair_widths: [u32; ROOM / 2],
}

impl Fields {
    pub(super) fn new() -> Self {
        Self { entries: [Entry(0); _], distances: [0; _], pair_bits: [0; _], pair_widths: [0; _] }
    }

    #[inline(always)]
    fn field(&self, at: usize) -> Field {
        self.entries[at].field(self.distances[at])
    }

    /// Writes the first `len` values. `absent` gives the fields of one that has no entry.
    #[inline(always)]
    pub(super) fn write(&mut self, len: usize, out: &mut BitWriter, mut absent: impl FnMut(usize) -> [Field; 2]) {
        if len % 2 == 1 {
            self.entries[len] = Entry(0);
        }
        let pairs = len.div_ceil(2).min(ROOM / 2);
        for pair in 0..pairs.next_multiple_of(LANES).min(ROOM / 2) {
            (self.pair_bits[pair], self.pair_widths[pair]) = joined(self.field(2 * pair), self.field(2 * pair + 1));
        }
        out.burst(
            2 * len,
            #[inline(always)]
            |burst| {
                for pair in 0..pairs {
                    if self.pair_widths[pair] <= MAX_WIDTH {
                        burst.write(self.pair_bits[pair], self.pair_widths[pair]);
                        continue;
                    }
                    for at in [2 * pair, 2 * pair + 1] {
                        let (mut bits, mut width) = self.field(at);
                        if self.entries[at] == Entry::ABSENT {
                            let [first, second] = absent(at);
                            burst.write(first.0, first.1);
                            (bits, width) = second;
                        }
                        burst.write(bits, width);
                    }
                }
            },
        );
    }
}
