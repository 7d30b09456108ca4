//! Packing symbols and their extra bits into a stream.

use crate::bitstream::{BitWriter, rarely};

/// The most bits that one write of a `Burst` takes.
const MAX_WIDTH: u32 = 56;
/// The most values of one `Fields`.
pub(super) const ROOM: usize = 256;

/// Bits and their width.
pub(super) type Field = (u64, u32);

#[inline(always)]
pub(super) fn joined(first: Field, second: Field) -> Field {
    (first.0 | second.0 << (first.1 % 64), first.1 + second.1)
}

/// A symbol's width with its extra bits, its code, and the code's length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry(u32);

impl Entry {
    /// Takes no bits.
    pub(super) const EMPTY: Self = Self(0);
    /// Wider than any write.
    pub(super) const ABSENT: Self = Self(u32::MAX);

    pub(super) fn new(code: u16, length: u8, extra_bits: u32) -> Self {
        Self((u32::from(length) + extra_bits) << 24 | u32::from(code) << 8 | u32::from(length))
    }

    #[inline(always)]
    fn width(self) -> u32 {
        self.0 >> 24
    }

    /// The code, and then the extra bits, which are the low ones of the distance.
    pub(super) fn field(self, distance: u32) -> Field {
        let bits = u64::from((self.0 >> 8) as u16) | u64::from(distance) << (self.0 % 64);
        (bits & !(u64::MAX << (self.width() % 64)), self.width())
    }

    /// The bits of `field`, where they are fewer than 32. Vector units do eight of these at once.
    #[inline(always)]
    fn short_bits(self, distance: u32) -> u32 {
        (u32::from((self.0 >> 8) as u16) | distance << (self.0 % 32)) & !(u32::MAX << (self.width() % 32))
    }
}

/// Some values on their way into a stream.
pub(super) struct Fields {
    entries: [Entry; ROOM],
    bits: [u32; ROOM],
    widths: [u32; ROOM],
}

impl Default for Fields {
    fn default() -> Self {
        Self { entries: [Entry::EMPTY; _], bits: [0; _], widths: [0; _] }
    }
}

impl Fields {
    /// Writes at most `ROOM` tokens, whose low bits are those of a distance. `absent` gives the fields of one that has
    /// no entry.
    #[inline(always)]
    pub(super) fn write(
        &mut self,
        tokens: &[u32],
        entry_of: impl Fn(u32) -> Entry,
        mut absent: impl FnMut(u32) -> [Field; 2],
        out: &mut BitWriter,
    ) {
        let (tokens, Self { entries, bits, widths }) = (&tokens[..tokens.len().min(ROOM)], self);
        let (fours, rest) = tokens.as_chunks::<4>();
        for (entries, &[a, b, c, d]) in entries.as_chunks_mut::<4>().0.iter_mut().zip(fours) {
            (entries[0], entries[1]) = (entry_of(a), entry_of(b));
            (entries[2], entries[3]) = (entry_of(c), entry_of(d));
        }
        for at in tokens.len() - rest.len()..tokens.len().next_multiple_of(4) {
            (entries[at], bits[at], widths[at]) = (tokens.get(at).map_or(Entry::EMPTY, |&token| entry_of(token)), 0, 0);
        }
        for (at, &token) in tokens.iter().enumerate() {
            (bits[at], widths[at]) = (entries[at].short_bits(token), entries[at].width());
        }
        out.burst(
            2 * tokens.len(),
            #[inline(always)]
            |burst| {
                for first in (0..tokens.len().div_ceil(4).min(ROOM / 4)).map(|four| 4 * four) {
                    let field = |at: usize| (u64::from(bits[at]), widths[at]);
                    let four =
                        joined(joined(joined(field(first), field(first + 1)), field(first + 2)), field(first + 3));
                    if four.1 <= MAX_WIDTH {
                        burst.write(four.0, four.1);
                        continue;
                    }
                    rarely();
                    for (at, &token) in (first..).zip(&tokens[first..]).take(4) {
                        let mut last = field(at);
                        if last.1 > MAX_WIDTH {
                            let escape;
                            [escape, last] = absent(token);
                            burst.write(escape.0, escape.1);
                        }
                        burst.write(last.0, last.1);
                    }
                }
            },
        );
    }
}
