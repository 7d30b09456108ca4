//! Reading the operands of one short record, with no check of bounds and no branch on their kinds or lengths.

use super::BitCursor;
use super::abbreviation::Scalar;

/// A record is short if it has at most so many fields and elements, and ends within so many bytes.
pub(super) const MOST_FIELDS: usize = 32;
const MOST_ELEMENTS: u64 = 64;
const LEN: usize = 256;

/// The bits that say that a chunk follows, of four chunks of six bits and of nine.
const FOUR_CHUNKS: u64 = 0x82_0820;
const NINE_CHUNKS: u64 = 0x20_8208_2082_0820;

/// How a literal, a fixed field or a variable-width one of up to four chunks is read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    literal: u64,
    /// The bits of which the lowest clear one ends the field, counted from the bit before it. A fixed field has one.
    stops: u64,
    /// The bits that count as clear whatever they are.
    forced: u64,
    /// The bits of the even chunks and of the odd ones. Then those of the first pair and of the second, once each is closed.
    chunks: [u64; 2],
    pairs: [u64; 2],
}

impl Field {
    pub(super) fn of(scalar: Scalar) -> Option<Self> {
        let fixed =
            |literal: u64, width: u32| Self { literal, stops: 0, forced: 1 << width, chunks: [!0, 0], pairs: [!0, 0] };
        let width = match scalar {
            Scalar::Literal(value) => return Some(fixed(value, 0)),
            Scalar::Fixed(width) => return Some(fixed(0, width)),
            Scalar::Vbr6 => 6,
            Scalar::Vbr(width @ ..=14) => width,
            Scalar::Vbr(_) | Scalar::Char6 => return None,
        };
        let (chunk, pair) = ((1u64 << (width - 1)) - 1, (1u64 << (2 * width - 2)) - 1);
        let (even, stops) = (chunk | chunk << (2 * width), (1..=4).map(|chunks| 1 << (chunks * width)).sum());
        Some(Self { literal: 0, stops, forced: 0, chunks: [even, even << width], pairs: [pair, pair << (2 * width)] })
    }
}

/// The bytes ahead of a cursor. What is read past them, or from too long a field, is wrong, and `end` says so.
pub(super) struct Window<'a> {
    bytes: &'a [u8; LEN + 8],
    position: usize,
}

/// The value of up to four chunks of six bits.
#[inline(always)]
fn closed(chunks: u64) -> u64 {
    let pairs = (chunks & 0x01_f01f) | (chunks >> 1 & 0x3e_03e0);
    (pairs & 0x3ff) | (pairs >> 2 & 0xf_fc00)
}

/// Moves a position past the window for good.
const SPOILT: usize = 8 * LEN;

impl<'a> Window<'a> {
    #[inline(always)]
    pub(super) fn at(cursor: &BitCursor<'a>) -> Option<Self> {
        Some(Self { bytes: cursor.ahead()?, position: (cursor.position() % 8) as usize })
    }

    /// Where the cursor that stood at `start` now belongs, if all was read well.
    #[inline(always)]
    pub(super) fn end(&self, start: u64) -> Option<u64> {
        (self.position < SPOILT).then(|| start / 8 * 8 + self.position as u64)
    }

    #[inline(always)]
    fn peek(&self) -> u64 {
        let word = self.bytes[self.position / 8 % LEN..].first_chunk().expect("the window has a word more");
        u64::from_le_bytes(*word) >> (self.position % 8)
    }

    #[inline(always)]
    pub(super) fn fixed(&mut self, width: u32) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position += width as usize;
        value
    }

    #[inline(always)]
    pub(super) fn field(&mut self, field: &Field) -> u64 {
        let word = self.peek();
        let stops = !word << 1 & field.stops | field.forced;
        if stops == 0 {
            self.position += SPOILT;
            return 0;
        }
        let len = stops.trailing_zeros();
        self.position += len as usize;
        let chunks = word & ((1 << len) - 1);
        let pairs = chunks & field.chunks[0] | (chunks & field.chunks[1]) >> 1;
        pairs & field.pairs[0] | (pairs & field.pairs[1]) >> 2 | field.literal
    }

    #[inline(always)]
    pub(super) fn vbr6(&mut self) -> u64 {
        let word = self.peek();
        let stops = !word & FOUR_CHUNKS;
        if stops == 0 {
            let value;
            (value, self.position) = long_vbr6(self.bytes, self.position);
            return value;
        }
        self.position += stops.trailing_zeros() as usize + 1;
        closed(word & (stops ^ (stops - 1)))
    }

    /// Reads a count and appends that many values, two for each load.
    #[inline(always)]
    pub(super) fn vbr6_array(&mut self, operands: &mut Vec<u64>) -> Option<()> {
        let (count, start) = (Some(self.vbr6()).filter(|&count| count <= MOST_ELEMENTS)? as usize, operands.len());
        // A copy of fixed length is inlined.
        operands.extend_from_slice(&[0; 8]);
        operands.resize(start + count.next_multiple_of(2), 0);
        let mut last = self.position;
        for pair in operands[start..].as_chunks_mut::<2>().0 {
            let word = self.peek();
            let stops = !word & NINE_CHUNKS;
            let (first, both) = (stops.trailing_zeros() + 1, (stops & stops.wrapping_sub(1)).trailing_zeros() + 1);
            if first > 24 || both - first > 24 {
                pair[0] = self.vbr6();
                last = self.position;
                pair[1] = self.vbr6();
                continue;
            }
            *pair = [closed(word & ((1 << first) - 1)), closed(word >> first & ((1 << (both - first)) - 1))];
            (last, self.position) = (self.position + first as usize, self.position + both as usize);
        }
        // An odd count has read one too many.
        self.position = if count % 2 == 1 { last } else { self.position };
        operands.truncate(start + count);
        Some(())
    }
}

#[inline(never)]
fn long_vbr6(bytes: &[u8; LEN + 8], position: usize) -> (u64, usize) {
    let mut cursor = BitCursor::new(bytes);
    cursor.seek(position as u64);
    cursor.read_vbr6().map_or((0, position + SPOILT), |value| (value, cursor.position() as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_reads_what_a_cursor_does_or_says_that_it_cannot() {
        bolero::check!().with_iterations(3000).with_type::<([[u8; 24]; 11], u8, u8)>().for_each(
            |(bytes, width, skip)| {
                let (mut cursor, width) = (BitCursor::new(bytes.as_flattened()), 2 + u32::from(width % 13));
                cursor.seek((skip % 8).into());
                let (start, mut window, mut values) = (cursor.position(), Window::at(&cursor).unwrap(), Vec::new());
                let scalars = [Scalar::Fixed(2 * width), Scalar::Literal(7), Scalar::Vbr(width), Scalar::Vbr6];
                values.extend(scalars.map(|scalar| window.field(&Field::of(scalar).unwrap())));
                if let Some(end) = window.vbr6_array(&mut values).and_then(|()| window.end(start)) {
                    let mut expected = Vec::from(scalars.map(|scalar| scalar.read(&mut cursor).unwrap()));
                    expected.extend((0..cursor.read_vbr6().unwrap()).map(|_| cursor.read_vbr6().unwrap()));
                    assert_eq!((values, end), (expected, cursor.position()));
                }
            },
        );
    }
}
