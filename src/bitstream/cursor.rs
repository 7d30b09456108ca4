//! Reading bits, least significant first.

/// The number of bits that [`BitCursor::peek`] is sure to hold.
pub(crate) const PEEK_BITS: u32 = 57;

/// Reads fields of any width, with one unaligned load for each.
///
/// Reading never fails: past the end come zeros. Ask [`overran`](Self::overran) before trusting what was read.
/// The cursor is `Copy` so that a hot loop can keep it in registers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BitCursor<'a> {
    bytes: &'a [u8],
    position: u64,
}

impl<'a> BitCursor<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// The number of bits before the cursor.
    #[inline]
    pub(crate) fn position(&self) -> u64 {
        self.position
    }

    #[inline]
    pub(crate) fn seek(&mut self, position: u64) {
        self.position = position;
    }

    #[inline]
    pub(crate) fn bit_len(&self) -> u64 {
        self.bytes.len() as u64 * 8
    }

    /// Whether anything was read from past the end.
    #[inline]
    pub(crate) fn overran(&self) -> bool {
        self.position > self.bit_len()
    }

    /// The next bits, of which the low [`PEEK_BITS`] are valid.
    #[inline(always)]
    pub(crate) fn peek(&self) -> u64 {
        let at = (self.position >> 3).min(usize::MAX as u64 - 8) as usize;
        let word = match self.bytes.get(at..at + 8).and_then(|bytes| bytes.first_chunk()) {
            Some(bytes) => u64::from_le_bytes(*bytes),
            None => last_word(self.bytes, at),
        };
        word >> (self.position & 7)
    }

    #[inline(always)]
    pub(crate) fn skip(&mut self, bits: u32) {
        self.position += u64::from(bits);
    }

    /// Reads a field of at most [`PEEK_BITS`] bits.
    #[inline(always)]
    pub(crate) fn read_short(&mut self, width: u32) -> u64 {
        debug_assert!(width <= PEEK_BITS);
        let value = self.peek() & ((1 << width) - 1);
        self.skip(width);
        value
    }

    /// Reads a field of 0 to 64 bits.
    pub(crate) fn read(&mut self, width: u32) -> u64 {
        if width <= PEEK_BITS {
            self.read_short(width)
        } else {
            self.read_short(32) | self.read_short(width - 32) << 32
        }
    }

    /// Reads an integer in chunks of 2 to 32 bits, whose top bits say that more follow. `None` if it passes 64 bits.
    #[inline(always)]
    pub(crate) fn read_vbr(&mut self, width: u32) -> Option<u64> {
        let more = 1 << (width - 1);
        let (mut value, mut shift) = (0, 0);
        loop {
            let chunk = self.read_short(width);
            let bits = chunk & (more - 1);
            if shift >= 64 || (bits << shift) >> shift != bits {
                return None;
            }
            value |= bits << shift;
            if chunk & more == 0 {
                return Some(value);
            }
            shift += width - 1;
        }
    }

    /// [`read_vbr`](Self::read_vbr) for 6-bit chunks, without a branch on the length up to 40 bits.
    #[inline(always)]
    pub(crate) fn read_vbr6(&mut self) -> Option<u64> {
        let word = self.peek();
        let stops = !word & 0x8208_2082_0820;
        if stops == 0 {
            let value;
            (value, self.position) = long_vbr6(*self);
            return value;
        }
        self.skip(stops.trailing_zeros() + 1);
        // Closes the gaps between chunks, then between pairs of them, then between the halves.
        let chunks = word & (stops ^ (stops - 1));
        let pairs = (chunks & 0x01f0_1f01_f01f) | (chunks >> 1 & 0x3e03_e03e_03e0);
        let halves = (pairs & 0x0003_ff00_03ff) | (pairs >> 2 & 0x0ffc_000f_fc00);
        Some((halves & 0xf_ffff) | (halves >> 4 & 0xff_fff0_0000))
    }

    /// Moves to the next multiple of 32 bits.
    #[inline]
    pub(crate) fn align_to_word(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    /// The bytes from the cursor's on, if there are as many.
    #[inline(always)]
    pub(super) fn next_bytes<const N: usize>(&self) -> Option<&'a [u8; N]> {
        let at = usize::try_from(self.position / 8).ok()?;
        self.bytes.get(at..at.checked_add(N)?)?.first_chunk()
    }

    /// Takes whole bytes. The cursor must be at the start of one.
    pub(crate) fn read_bytes(&mut self, len: u64) -> Option<&'a [u8]> {
        debug_assert!(self.position.is_multiple_of(8));
        let bytes = self.bytes.get(usize::try_from(self.position / 8).ok()?..)?.get(..usize::try_from(len).ok()?)?;
        self.position += len * 8;
        Some(bytes)
    }
}

/// The positions of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}

#[cold]
#[inline(never)]
fn last_word(bytes: &[u8], at: usize) -> u64 {
    if let Some(last) = bytes.last_chunk() {
        let past = at.saturating_sub(bytes.len() - 8).min(8);
        return u64::from_le_bytes(*last).unbounded_shr(8 * past as u32);
    }
    bytes.get(at..).unwrap_or_default().iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[inline(never)]
fn long_vbr6(mut cursor: BitCursor<'_>) -> (Option<u64>, u64) {
    (cursor.read_vbr(6), cursor.position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_cross_bytes_and_end_in_zeros() {
        let mut cursor = BitCursor::new(&[0b1010_1101, 0xff, 1, 2, 3, 4, 5, 6, 7, 0x18]);
        assert_eq!([cursor.read(0), cursor.read(3), cursor.read(9)], [0, 0b101, 0b1_1111_0101]);
        assert_eq!(cursor.read(64), 0x8070_6050_4030_201f);
        assert_eq!(cursor.read(4), 1);
        assert!(!cursor.overran());
        assert_eq!(cursor.read(1), 0);
        assert!(cursor.overran());
    }

    #[test]
    fn the_branchless_vbr_agrees_with_the_loop() {
        bolero::check!().with_iterations(5000).with_type::<([u8; 16], u8)>().for_each(|(bytes, run)| {
            // Long integers are rare in random bits, so force a run of continuation bits.
            let forced = (0..run % 16).fold(u128::from_le_bytes(*bytes), |bits, chunk| bits | 32 << (6 * chunk));
            let bytes = forced.to_le_bytes();
            let (mut fast, mut plain) = (BitCursor::new(&bytes), BitCursor::new(&bytes));
            while !plain.overran() {
                assert_eq!((fast.read_vbr6(), fast.position()), (plain.read_vbr(6), plain.position()));
            }
        });
    }

    #[test]
    fn a_vbr_past_64_bits_is_refused() {
        assert_eq!(BitCursor::new(&[255, 255, 255, 255, 255, 255, 255, 255, 255, 1]).read_vbr(8), Some(u64::MAX));
        assert_eq!(BitCursor::new(&[255, 255, 255, 255, 255, 255, 255, 255, 255, 2]).read_vbr(8), None);
    }
}
