//! Writing short fields two at a time, with no branch on their kinds or lengths.

use super::BitWriter;
use super::writer::Burst;

/// Two fields of this many bits fit in one store.
const MOST_BITS: usize = 28;
const MOST_CHUNKS: usize = 4;

/// By the highest set bit of a value: the bits that say that a chunk follows, above a byte with the field's length.
type Lengths = [u32; 32];

static FIXED: [Lengths; MOST_BITS + 1] = {
    let (mut tables, mut width) = ([[0; 32]; MOST_BITS + 1], 0);
    while width <= MOST_BITS {
        tables[width] = [width as u32; 32];
        width += 1;
    }
    tables
};

static CHUNKED: [Lengths; MOST_BITS / 2 + 1] = {
    let (mut tables, mut width) = ([[0; 32]; MOST_BITS / 2 + 1], 2);
    while width <= MOST_BITS / 2 {
        let (mut bit, mut chunks, mut continuations) = (0, 1, 0);
        while bit < 32 {
            if bit == chunks * (width - 1) && chunks < most_chunks(width) {
                continuations |= 1 << (chunks * width - 1);
                chunks += 1;
            }
            tables[width][bit] = continuations << 8 | (chunks * width) as u32;
            bit += 1;
        }
        width += 1;
    }
    tables
};

const fn most_chunks(width: usize) -> usize {
    if MOST_BITS / width < MOST_CHUNKS { MOST_BITS / width } else { MOST_CHUNKS }
}

/// How a literal, a fixed field or a variable-width one takes a value that is short enough.
#[derive(Clone, Copy, Debug)]
pub(super) struct Packing {
    literal: u64,
    /// The bits in which a value may not differ from `literal`.
    forced: u64,
    /// The bits of the last two chunks, and then those of the odd ones: each moves up to make room.
    later: u32,
    odd: u32,
    lengths: &'static Lengths,
}

impl Packing {
    pub(super) fn literal(literal: u64) -> Self {
        Self { literal, forced: u64::MAX, later: 0, odd: 0, lengths: &FIXED[0] }
    }

    pub(super) fn fixed(width: u32) -> Option<Self> {
        Some(Self { lengths: FIXED.get(width as usize)?, forced: u64::MAX << width, ..Self::literal(0) })
    }

    /// The width is at least two.
    pub(super) fn vbr(width: u32) -> Option<Self> {
        ((width as usize) < CHUNKED.len()).then(|| Self::short_vbr(width))
    }

    #[inline(always)]
    fn short_vbr(width: u32) -> Self {
        let payload = width - 1;
        let chunk = (1u64 << payload) - 1;
        Self {
            literal: 0,
            forced: u64::MAX << (most_chunks(width as usize) as u32 * payload),
            later: u32::MAX << (2 * payload),
            odd: (chunk << payload | chunk << (2 * width + payload)) as u32,
            lengths: &CHUNKED[width as usize],
        }
    }

    #[inline(always)]
    fn misfit(&self, value: u64) -> u64 {
        (value ^ self.literal) & self.forced
    }

    /// The bits of a value that fits, and their number.
    #[inline(always)]
    fn pack(&self, value: u64) -> (u64, u32) {
        let value = (value ^ self.literal) as u32;
        let halves = value + 3 * (value & self.later);
        let entry = self.lengths[(value | 1).ilog2() as usize];
        (((halves + (halves & self.odd)) | entry >> 8).into(), entry & 0xff)
    }
}

#[inline(always)]
fn write_both(bits: &mut Burst<'_>, (first, first_len): (u64, u32), (second, second_len): (u64, u32)) {
    bits.write(first | second << first_len, first_len + second_len);
}

impl BitWriter {
    /// Writes an abbreviation id and a value for each packing, unless one does not fit.
    #[inline(always)]
    pub(super) fn try_write_packed(&mut self, (id, width): (u32, u32), packings: &[Packing], values: &[u64]) -> bool {
        if packings.iter().zip(values).any(|(packing, &value)| packing.misfit(value) != 0) {
            return false;
        }
        let ((packings, last_packing), (pairs, last)) = (packings.as_chunks::<2>(), values.as_chunks::<2>());
        self.burst(
            pairs.len() + 2,
            #[inline(always)]
            |bits| {
                bits.write(id.into(), width);
                for ([first, second], &[a, b]) in packings.iter().zip(pairs) {
                    write_both(bits, first.pack(a), second.pack(b));
                }
                if let ([packing], &[value]) = (last_packing, last) {
                    write_both(bits, packing.pack(value), (0, 0));
                }
            },
        );
        true
    }

    /// Writes up to 32 bits, and then the number of some values and the values, in chunks of six bits.
    pub(super) fn write_vbr6_array(&mut self, (head, head_len): (u64, u32), values: &[u64]) {
        let vbr6 = Packing::short_vbr(6);
        let (first, later) = values.split_at(values.len().min(1024));
        self.burst(
            2 + first.len(),
            #[inline(always)]
            |bits| {
                if later.is_empty() {
                    write_both(bits, (head, head_len), vbr6.pack(first.len() as u64));
                } else {
                    bits.write(head, head_len);
                    bits.write_vbr(values.len() as u64, 6);
                }
                write_vbr6_run(bits, first);
            },
        );
        later.chunks(1024).for_each(|run| self.burst(run.len(), |bits| write_vbr6_run(bits, run)));
    }

    /// Writes a record in full, after the abbreviation id that says so.
    #[inline(always)]
    pub(super) fn write_unabbreviated(&mut self, id_width: u32, code: u32, operands: &[u64]) {
        let id = super::block_writer::UNABBREVIATED;
        let head = if code < 1024 && id_width <= 20 {
            let (code, len) = Packing::short_vbr(6).pack(code.into());
            (id | code << id_width, id_width + len)
        } else {
            self.write(id, id_width);
            self.write_vbr(code.into(), 6);
            (0, 0)
        };
        self.write_vbr6_array(head, operands);
    }
}

#[inline(always)]
fn write_vbr6_run(bits: &mut Burst<'_>, values: &[u64]) {
    let (vbr6, (pairs, last)) = (Packing::short_vbr(6), values.as_chunks::<2>());
    for &[a, b] in pairs {
        if vbr6.misfit(a | b) == 0 {
            write_both(bits, vbr6.pack(a), vbr6.pack(b));
        } else {
            bits.write_vbr(a, 6);
            bits.write_vbr(b, 6);
        }
    }
    if let &[value] = last {
        bits.write_vbr(value, 6);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_fields_are_those_written_one_by_one() {
        let values = (0..64).flat_map(|bit| [(1u64 << bit) - 1, 1 << bit, 0x5a5a_5a5a_5a5a_5a5a >> bit]);
        for (value, width) in values.flat_map(|value| (2..=14).map(move |width| (value, width))) {
            let (mut packed, mut plain) = (BitWriter::new(), BitWriter::new());
            let packings = [Packing::vbr(width).unwrap(), Packing::literal(9), Packing::fixed(2 * width).unwrap()];
            let fits = value >> (most_chunks(width as usize) as u32 * (width - 1)) == 0;
            assert_eq!(packed.try_write_packed((5, 3), &packings, &[value, 9, 11]), fits);
            assert!(!packed.try_write_packed((5, 3), &packings, &[0, 8, 0]));
            assert!(!packed.try_write_packed((5, 3), &packings, &[0, 9, 1 << (2 * width)]));
            if fits {
                plain.write(5, 3);
                plain.write_vbr(value, width);
                plain.write(11, 2 * width);
            }
            let operands = vec![value; [1, 2, 5, 1025][width as usize % 4]];
            packed.write_unabbreviated(2 * width, value as u32, &operands);
            plain.write(3, 2 * width);
            let all = [(value as u32).into(), operands.len() as u64].into_iter().chain(operands);
            all.for_each(|value| plain.write_vbr(value, 6));
            assert_eq!(packed.into_bytes(), plain.into_bytes(), "{value} in chunks of {width}");
        }
    }
}
