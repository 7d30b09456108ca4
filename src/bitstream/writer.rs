//! Writing bits, least significant first.

/// The widest field that one store can place, whatever the position within a byte.
pub(super) const MAX_STORE: u32 = 56;

/// For each chunk width and number of significant bits, the chunks that a variable-width integer takes.
const CHUNKS: [[u8; 32]; 9] = {
    let mut table = [[1; 32]; 9];
    let mut width = 2;
    while width <= 8 {
        let mut bits = 1usize;
        while bits < 32 {
            table[width][bits] = bits.div_ceil(width - 1) as u8;
            bits += 1;
        }
        width += 1;
    }
    table
};

/// The chunks of a variable-width integer and their bits, if it has at most four of at most eight bits.
/// Lengths are too irregular to predict, so this has no branch on them.
#[inline(always)]
fn short_vbr(value: u64, width: u32) -> Option<(u64, u32)> {
    let payload = width - 1;
    if width > 8 || value >> (4 * payload) != 0 {
        return None;
    }
    let bits = width * u32::from(CHUNKS[width as usize][(64 - (value | 1).leading_zeros()) as usize % 32]);
    let pair = (1 << (2 * payload)) - 1;
    let halves = value & pair | (value & !pair) << 2;
    let low_chunks = ((1 << payload) - 1) * (1 | 1 << (2 * width));
    let spread = halves & low_chunks | (halves & !low_chunks) << 1;
    let continuations = (1 | 1 << width | 1 << (2 * width)) << payload;
    Some((spread | continuations & ((1 << (bits - 1)) - 1), bits))
}

/// A [`BitWriter`] that has room for a known number of writes.
pub(crate) struct Burst<'a> {
    /// From the first byte that is not complete.
    buffer: &'a mut [u8],
    len: u32,
    pending: u64,
    pending_bits: u32,
}

impl Burst<'_> {
    /// As [`BitWriter::write`], for widths up to 56.
    #[inline(always)]
    pub(crate) fn write(&mut self, value: u64, width: u32) {
        let (word, bits) = (self.pending | value << self.pending_bits, self.pending_bits + width);
        self.buffer[self.len as usize..self.len as usize + 8].copy_from_slice(&word.to_le_bytes());
        self.len += bits / 8;
        self.pending = word >> (bits & 56);
        self.pending_bits = bits % 8;
    }

    /// As [`BitWriter::write_vbr`].
    #[inline(always)]
    pub(crate) fn write_vbr(&mut self, value: u64, width: u32) {
        match short_vbr(value, width) {
            Some((chunks, bits)) => self.write(chunks, bits),
            None => self.write_long_vbr(value, width),
        }
    }

    /// As `write_vbr`, a chunk at a time.
    #[inline(always)]
    pub(super) fn write_long_vbr(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.write(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.write(value, width);
    }
}

/// Appends fields of any width to a buffer. Every write stores a whole word, so none branches on the position.
#[derive(Clone, Debug, Default)]
pub(crate) struct BitWriter {
    /// Longer than what is written.
    buffer: Vec<u8>,
    /// The number of complete bytes.
    len: usize,
    /// The bits of the incomplete byte.
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    pub(crate) const fn new() -> Self {
        Self { buffer: Vec::new(), len: 0, pending: 0, pending_bits: 0 }
    }

    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self { buffer: Vec::with_capacity(bytes), ..Self::default() }
    }

    /// The number of bits written.
    #[inline]
    pub(crate) fn bit_len(&self) -> u64 {
        self.len as u64 * 8 + u64::from(self.pending_bits)
    }

    /// Writes `value`, which must fit in `width` bits. The width may be 0 to 64.
    #[inline(always)]
    pub(crate) fn write(&mut self, value: u64, width: u32) {
        debug_assert!(width == 64 || value >> width == 0, "{value} does not fit in {width} bits");
        if width > MAX_STORE {
            self.write_wide(value, width);
        } else {
            self.store(value, width);
        }
    }

    #[inline(never)]
    fn write_wide(&mut self, value: u64, width: u32) {
        self.store(value & 0xffff_ffff, 32);
        self.store(value >> 32, width - 32);
    }

    #[inline(always)]
    fn store(&mut self, value: u64, width: u32) {
        self.burst(0, |burst| burst.write(value, width));
    }

    /// Zeroes only a little ahead, so that the bytes are still in cache when they are written.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, room: usize) {
        let len = self.len + room + self.len.clamp(64, 16 << 10);
        if len > self.buffer.capacity() {
            // Doubling would have a large file hold up to twice its size.
            self.buffer.reserve_exact(len + len / 4 - self.buffer.len());
        }
        self.buffer.resize(len, 0);
    }

    /// Writes `value` in chunks of `width` bits (2 to 32), where the top bit of each says that another follows.
    #[inline(always)]
    pub(crate) fn write_vbr(&mut self, value: u64, width: u32) {
        match short_vbr(value, width) {
            Some((chunks, bits)) => self.store(chunks, bits),
            None => self.write_long_vbr(value, width),
        }
    }

    #[inline(never)]
    fn write_long_vbr(&mut self, value: u64, width: u32) {
        self.burst(2, |burst| burst.write_long_vbr(value, width));
    }

    /// Makes room for `fields` writes of up to 80 bits at once, so that the position stays in registers during them.
    #[inline(always)]
    pub(crate) fn burst(&mut self, fields: usize, write: impl FnOnce(&mut Burst<'_>)) {
        self.try_burst(
            fields,
            #[inline(always)]
            |burst| {
                write(burst);
                true
            },
        );
    }

    /// As `burst`, but what was written is taken back if `write` returns false.
    #[inline(always)]
    pub(super) fn try_burst(&mut self, fields: usize, write: impl FnOnce(&mut Burst<'_>) -> bool) -> bool {
        let room = 10 * fields + 16;
        if self.buffer.len() < self.len + room {
            self.grow(room);
        }
        let Self { len, pending, pending_bits, .. } = *self;
        let mut burst = Burst { buffer: &mut self.buffer[len..], len: 0, pending, pending_bits };
        let is_kept = write(&mut burst);
        if is_kept {
            (self.len, self.pending, self.pending_bits) = (len + burst.len as usize, burst.pending, burst.pending_bits);
        }
        is_kept
    }

    /// Pads with zeros to a multiple of `bits`, which is a power of two up to 64.
    #[inline]
    pub(crate) fn align(&mut self, bits: u32) {
        self.write(0, self.bit_len().wrapping_neg() as u32 & (bits - 1));
    }

    /// Pads to a whole byte, then copies `bytes`.
    pub(crate) fn write_bytes(&mut self, bytes: &[u8]) {
        self.align(8);
        if let Some(room) = self.buffer.get_mut(self.len..self.len + bytes.len()) {
            room.copy_from_slice(bytes);
        } else {
            self.buffer.truncate(self.len);
            self.buffer.extend_from_slice(bytes);
        }
        self.len += bytes.len();
    }

    /// As `write_bytes` for each part, with room for `more` bytes after them. The first part's buffer becomes the
    /// writer's, since moving its bytes up costs less than touching as much new memory.
    pub(crate) fn write_parts(&mut self, mut parts: Vec<Vec<u8>>, more: usize) {
        let len: usize = parts.iter().map(Vec::len).sum();
        let Some((first, later)) = parts.split_first_mut() else { return };
        let head = self.take_bytes();
        first.reserve_exact(head.len() + len + more - first.len());
        first.extend_from_slice(head);
        let moved = ..first.len() - head.len();
        first.copy_within(moved, head.len());
        first[..head.len()].copy_from_slice(head);
        later.iter_mut().for_each(|part| first.append(&mut std::mem::take(part)));
        (self.len, self.buffer) = (first.len(), std::mem::take(first));
    }

    /// Writes all that another writer has written.
    pub(crate) fn append(&mut self, other: &Self) {
        if self.pending_bits == 0 {
            self.write_bytes(&other.buffer[..other.len]);
        } else {
            let (fours, rest) = other.buffer[..other.len].as_chunks();
            for run in fours.chunks(1024) {
                self.burst(run.len(), |bits| {
                    run.iter().for_each(|&four| bits.write(u32::from_le_bytes(four).into(), 32))
                });
            }
            rest.iter().for_each(|&byte| self.write(byte.into(), 8));
        }
        self.write(other.pending, other.pending_bits);
    }

    /// Fills in 32 bits that were written as zeros at `bit`, and that end before the incomplete byte.
    pub(crate) fn patch_u32(&mut self, bit: u64, value: u32) {
        debug_assert!(bit + 32 <= self.len as u64 * 8);
        let shifted = (u64::from(value) << (bit % 8)).to_le_bytes();
        for (byte, bits) in self.buffer[(bit / 8) as usize..].iter_mut().zip(&shifted[..5]) {
            *byte |= bits;
        }
    }

    /// The words of 32 bits that are complete.
    pub(crate) fn whole_words(&self) -> &[u8] {
        &self.buffer[..(self.bit_len() / 32 * 4) as usize]
    }

    /// As `into_bytes`, and starts anew in the same buffer.
    pub(crate) fn take_bytes(&mut self) -> &[u8] {
        self.align(8);
        &self.buffer[..std::mem::take(&mut self.len)]
    }

    /// The bytes written, the last one padded with zeros.
    pub(crate) fn into_bytes(mut self) -> Vec<u8> {
        self.align(8);
        self.buffer.truncate(self.len);
        self.buffer
    }
}

#[cfg(test)]
mod tests {
    use bitvec::prelude::*;

    use super::BitWriter;

    fn push(bits: &mut BitVec<u8, Lsb0>, value: u64, width: u32) {
        bits.extend((0..width).map(|bit| value >> bit & 1 == 1));
    }

    #[test]
    fn writes_what_a_bit_vector_holds() {
        bolero::check!().with_iterations(2000).with_type::<Vec<(u8, u64, u8, u8)>>().for_each(|steps| {
            let (mut writer, mut expected) = (BitWriter::new(), BitVec::<u8, Lsb0>::new());
            for &(action, value, shift, width) in steps {
                let mut value = value >> (shift % 64);
                match action % 8 {
                    0 => {
                        writer.align(32);
                        expected.resize(expected.len().next_multiple_of(32), false);
                    }
                    1 => {
                        writer.write_bytes(&value.to_le_bytes()[..3]);
                        expected.resize(expected.len().next_multiple_of(8), false);
                        push(&mut expected, value, 24);
                    }
                    2 => {
                        let at = writer.bit_len();
                        writer.write(0, 40);
                        writer.patch_u32(at, value as u32);
                        push(&mut expected, value & 0xffff_ffff, 40);
                    }
                    3 | 4 => {
                        let width = u32::from(width % 65);
                        writer.write(value & u64::MAX.checked_shr(64 - width).unwrap_or(0), width);
                        push(&mut expected, value, width);
                    }
                    _ => {
                        let width = 2 + u32::from(width % 10);
                        writer.write_vbr(value, width);
                        loop {
                            push(&mut expected, value, width - 1);
                            value >>= width - 1;
                            expected.push(value != 0);
                            if value == 0 {
                                break;
                            }
                        }
                    }
                }
                assert_eq!(writer.bit_len(), expected.len() as u64);
            }
            expected.set_uninitialized(false);
            assert_eq!(writer.into_bytes(), expected.into_vec());
        });
    }
}
