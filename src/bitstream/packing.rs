//! Writing short fields two at a time, with no branch on their kinds or lengths.

use super::BitWriter;
use super::writer::{Burst, MAX_STORE};

const MOST_CHUNKS: usize = 4;
const WIDEST_FIXED: usize = 32;
const WIDEST_CHUNK: usize = 14;
/// The length of a value that does not fit, or needs more chunks. No store has room for it.
const TOO_LONG: u32 = 64;

/// From this many values on, an array is written in runs.
const LONG_ARRAY: usize = 256;

/// By the leading zeros of a value: the bits that say that a chunk follows, and the field's length.
type Lengths = [(u32, u32); 65];

/// By width. A literal has none.
static FIXED: [Lengths; WIDEST_FIXED + 1] = {
    let (mut tables, mut width) = ([[(0, TOO_LONG); _]; _], 0);
    while width <= WIDEST_FIXED {
        let mut bits = 0;
        while bits <= width {
            tables[width][64 - bits].1 = width as u32;
            bits += 1;
        }
        width += 1;
    }
    tables
};

static CHUNKED: [Lengths; WIDEST_CHUNK + 1] = {
    let (mut tables, mut width) = ([[(0, TOO_LONG); _]; _], 2);
    while width <= WIDEST_CHUNK {
        let (mut bits, mut chunks, mut continuations) = (0, 1, 0u64);
        while chunks <= MOST_CHUNKS && chunks * width <= WIDEST_FIXED {
            tables[width][64 - bits] = (continuations as u32, (chunks * width) as u32);
            if bits == chunks * (width - 1) {
                continuations |= 1 << (chunks * width - 1);
                chunks += 1;
            }
            bits += 1;
        }
        width += 1;
    }
    tables
};

/// How a literal, a fixed field or a variable-width one takes a value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Packing {
    literal: u64,
    /// The bits of the last two chunks, and then those of the odd ones: each moves up to make room.
    later: u32,
    odd: u32,
    lengths: &'static Lengths,
    /// Zero unless the width varies.
    chunk_width: u32,
}

impl Packing {
    pub(super) const fn literal(literal: u64) -> Self {
        Self { literal, later: 0, odd: 0, lengths: &FIXED[0], chunk_width: 0 }
    }

    /// The width is at most 32.
    pub(super) const fn fixed(width: u32) -> Self {
        Self { lengths: &FIXED[width as usize], ..Self::literal(0) }
    }

    /// The width is from 2 to 32.
    pub(super) const fn vbr(chunk_width: u32) -> Self {
        if chunk_width as usize > WIDEST_CHUNK {
            // In the first table, every value is too long.
            return Self { lengths: &CHUNKED[0], chunk_width, ..Self::literal(0) };
        }
        let payload = chunk_width - 1;
        let chunk = (1u64 << payload) - 1;
        let odd = (chunk << payload | chunk << (2 * chunk_width + payload)) as u32;
        Self { literal: 0, later: u32::MAX << (2 * payload), odd, lengths: &CHUNKED[chunk_width as usize], chunk_width }
    }

    /// The bits of a value and their number, which may be `TOO_LONG`.
    #[inline(always)]
    fn pack(&self, value: u64) -> (u64, u32) {
        let value = value ^ self.literal;
        let (continuations, len) = self.lengths[value.leading_zeros() as usize];
        let halves = (value as u32).wrapping_add((value as u32 & self.later).wrapping_mul(3));
        ((halves.wrapping_add(halves & self.odd) | continuations).into(), len)
    }
}

const VBR6: Packing = Packing::vbr(6);

/// Writes up to 32 bits, and then the values, if there is room for two in each store.
#[inline(always)]
fn write_short<'p>(
    bits: &mut Burst<'_>,
    (mut head, mut head_len): (u64, u32),
    (odd_packing, packings): (&Packing, impl Iterator<Item = &'p [Packing; 2]>),
    values: &[u64],
) -> bool {
    let (odd, pairs) = values.as_rchunks::<2>();
    if let Some(&first) = odd.first() {
        let (packed, len) = odd_packing.pack(first);
        (head, head_len) = (head | packed << (head_len % 64), head_len + len);
    }
    if head_len > MAX_STORE {
        return false;
    }
    bits.write(head, head_len);
    for (&[a, b], [first, second]) in pairs.iter().zip(packings) {
        let ((a, a_len), (b, b_len)) = (first.pack(a), second.pack(b));
        if a_len + b_len > MAX_STORE {
            return false;
        }
        bits.write(a | b << (a_len % 64), a_len + b_len);
    }
    true
}

impl BitWriter {
    /// Writes an abbreviation id and a value for each packing, or nothing if one does not fit.
    #[inline(always)]
    pub(super) fn try_write_packed(&mut self, (id, width): (u32, u32), packings: &[Packing], values: &[u64]) -> bool {
        if values.is_empty() {
            self.write(id.into(), width);
            return true;
        }
        self.write_short_fields((id.into(), width), packings, values)
            || self.try_write_long((id.into(), width), packings, values)
    }

    #[inline(never)]
    fn write_short_fields(&mut self, head: (u64, u32), packings: &[Packing], values: &[u64]) -> bool {
        let packings = &packings[..values.len()];
        self.try_burst(
            values.len(),
            #[inline(always)]
            |bits| write_short(bits, head, (&packings[0], packings.as_rchunks().1.iter()), values),
        )
    }

    /// The packings are used again and again for as long as there are values.
    #[cold]
    #[inline(never)]
    fn try_write_long(&mut self, head: (u64, u32), packings: &[Packing], values: &[u64]) -> bool {
        self.try_burst(2 * values.len() + 1, |bits| {
            bits.write(head.0, head.1);
            values.iter().zip(packings.iter().cycle()).all(|(&value, packing)| match packing.pack(value) {
                (_, TOO_LONG) if packing.chunk_width == 0 => false,
                (packed, len) => {
                    if len == TOO_LONG {
                        bits.write_long_vbr(value, packing.chunk_width)
                    } else {
                        bits.write(packed, len)
                    }
                    true
                }
            })
        })
    }

    /// Writes up to 32 bits, and then the number of some values and the values, in chunks of six bits.
    #[inline(always)]
    pub(super) fn write_vbr6_array(&mut self, head: (u64, u32), values: &[u64]) {
        if values.len() >= LONG_ARRAY {
            return self.write_long_array(head, values);
        }
        let (count, len) = VBR6.pack(values.len() as u64);
        self.write_vbr6_run((head.0 | count << head.1, head.1 + len), values);
    }

    #[inline(never)]
    fn write_long_array(&mut self, head: (u64, u32), values: &[u64]) {
        self.write(head.0, head.1);
        self.write_vbr(values.len() as u64, 6);
        values.chunks(32).for_each(|run| self.write_vbr6_run((0, 0), run));
    }

    #[inline(never)]
    fn write_vbr6_run(&mut self, head: (u64, u32), values: &[u64]) {
        let is_written = self.try_burst(
            values.len(),
            #[inline(always)]
            |bits| write_short(bits, head, (&VBR6, std::iter::repeat(&[VBR6; 2])), values),
        );
        if !is_written {
            self.try_write_long(head, &[VBR6], values);
        }
    }

    /// Writes a record in full, after the abbreviation id that says so.
    #[inline(always)]
    pub(super) fn write_unabbreviated(&mut self, id_width: u32, code: u32, operands: &[u64]) {
        let id = super::block_writer::UNABBREVIATED;
        let head = if code < 1024 && id_width <= 20 {
            let (code, len) = VBR6.pack(code.into());
            (id | code << id_width, id_width + len)
        } else {
            self.write(id, id_width);
            self.write_vbr(code.into(), 6);
            (0, 0)
        };
        self.write_vbr6_array(head, operands);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_fields_are_those_written_one_by_one() {
        let values = (0..64).flat_map(|bit| [(1u64 << bit) - 1, 1 << bit, 0x5a5a_5a5a_5a5a_5a5a >> bit]);
        for (value, width) in values.flat_map(|value| (2..=32).map(move |width| (value, width))) {
            let (mut packed, mut plain) = (BitWriter::new(), BitWriter::new());
            let packings = [Packing::vbr(width), Packing::literal(9), Packing::fixed(width), Packing::vbr(width)];
            assert!(!packed.try_write_packed((5, 3), &packings[..3], &[value, 8, 0]));
            assert!(!packed.try_write_packed((5, 3), &packings, &[value, 9, 1 << width, 0]));
            for operands in [&[value, 9, (1 << width) - 1][..], &[value, 9, 3, value]] {
                assert!(packed.try_write_packed((3, width), &packings[..operands.len()], operands));
                plain.write(3, width);
                plain.write_vbr(value, width);
                plain.write(operands[2], width);
                operands[3..].iter().for_each(|&value| plain.write_vbr(value, width));
            }
            let operands = vec![value; [0, 1, 2, 5, 1025][width as usize % 5]];
            packed.write_unabbreviated(width, value as u32, &operands);
            plain.write(3, width);
            let all = [(value as u32).into(), operands.len() as u64].into_iter().chain(operands);
            all.for_each(|value| plain.write_vbr(value, 6));
            assert_eq!(packed.into_bytes(), plain.into_bytes(), "{value} in chunks of {width}");
        }
    }
}
