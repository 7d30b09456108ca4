//! Reading the short operands of one record with no branch on their kinds or lengths, and no check of each load.

use std::hint::select_unpredictable;

use super::BitCursor;
use super::abbreviation::{Scalar, Tail};

/// A record with more operands is not read through a window.
pub(super) const SHORT_RECORD: usize = 64;
/// An operand with more bits is read by its `Scalar`.
const MOST_BITS: u32 = 24;
/// One byte says where in a window a load is.
const WINDOW_BYTES: usize = 256;

/// An operand as masks. One of fixed width is a single chunk, and a literal is one without bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unpacking {
    literal: u64,
    /// The bits that end the operand if they are clear, and the one that ends it in any case.
    continuations: u32,
    last: u32,
    /// The operand's bits from that one on: one, or none for a literal.
    closing_bits: u32,
    /// The payload of the first and third chunk, and of the others.
    even: u32,
    odd: u32,
    /// The later pair of chunks, once the gaps within pairs are closed.
    later: u32,
    scalar: Scalar,
}

impl Unpacking {
    pub(super) const VBR6: Self = Self::of(Scalar::Vbr6);

    #[inline]
    pub(super) const fn of(scalar: Scalar) -> Self {
        let long = Self { literal: 0, continuations: 0, last: 0, closing_bits: 1, even: 0, odd: 0, later: 0, scalar };
        let width = match scalar {
            Scalar::Literal(literal) => return Self { literal, last: 1, closing_bits: 0, ..long },
            Scalar::Fixed(width @ ..=MOST_BITS) => return Self { last: 1 << (width - 1), even: u32::MAX, ..long },
            Scalar::Vbr6 => 6,
            Scalar::Vbr(width @ ..=16) => width,
            _ => return long,
        };
        let (payload, two_chunks) = ((1u64 << (width - 1)) - 1, 1 | 1 << (2 * width));
        let continuations = (two_chunks | two_chunks << width) << (width - 1);
        Self {
            continuations: continuations as u32 % (1 << MOST_BITS),
            even: (payload * two_chunks) as u32,
            odd: ((payload * two_chunks) << width) as u32,
            later: (u64::MAX << (2 * width)) as u32,
            ..long
        }
    }
}

/// An abbreviation whose records may be read through a window.
#[derive(Clone, Debug)]
pub(super) struct ShortLayout {
    pub(super) code: u32,
    pub(super) scalars: Vec<Unpacking>,
    pub(super) element: Option<Unpacking>,
}

impl ShortLayout {
    pub(super) fn of(code: Scalar, scalars: &[Scalar], tail: Tail) -> Option<Self> {
        let Scalar::Literal(code) = code else { return None };
        let element = match tail {
            Tail::None => None,
            Tail::Array(Scalar::Char6) | Tail::Blob | Tail::Unusable => return None,
            Tail::Array(element) => Some(Unpacking::of(element)),
        };
        let code = u32::try_from(code).ok().filter(|_| scalars.len() <= SHORT_RECORD)?;
        Some(Self { code, scalars: scalars.iter().copied().map(Unpacking::of).collect(), element })
    }
}

/// The bits from the start of a record on. What is read is right only if [`Window::bits_read`] then says so.
pub(super) struct Window<'a> {
    bytes: &'a [u8; WINDOW_BYTES + 8],
    position: u32,
    /// At least `MOST_BITS` from the position on, so that an operand need not wait for its load.
    ahead: u32,
}

impl<'a> Window<'a> {
    /// Reads a first field of at most 32 bits. `None` near the end of the bytes.
    #[inline(always)]
    pub(super) fn open(cursor: &BitCursor<'a>, width: u32) -> Option<(Self, u32)> {
        let mut window = Self { bytes: cursor.next_bytes()?, position: cursor.position() as u32 % 8, ahead: 0 };
        let first = window.peek() & !(u64::MAX << (width % 64));
        window.skip(width);
        Some((window, first as u32))
    }

    #[inline(always)]
    fn peek(&self) -> u64 {
        let bytes = self.bytes[(self.position / 8) as usize % WINDOW_BYTES..].first_chunk();
        u64::from_le_bytes(*bytes.expect("a window has eight bytes more")) >> (self.position % 8)
    }

    #[inline(always)]
    fn skip(&mut self, bits: u32) {
        self.ahead = (self.peek() >> (bits % 64)) as u32;
        self.position += bits;
    }

    #[inline(always)]
    pub(super) fn read(&mut self, operand: &Unpacking) -> u64 {
        let bits = self.ahead;
        let stops = !bits & operand.continuations | operand.last;
        if stops == 0 {
            let value;
            (value, self.position) = read_long(self.bytes, self.position, &operand.scalar);
            self.skip(0);
            return value;
        }
        self.skip(stops.trailing_zeros() + operand.closing_bits);
        let chunks = bits & (stops ^ (stops - 1));
        let pairs = chunks & operand.even | (chunks & operand.odd) >> 1;
        u64::from(pairs - 3 * ((pairs & operand.later) >> 2)) | operand.literal
    }

    /// Reads a code or a count, if it has at most two chunks of six bits.
    #[inline(always)]
    pub(super) fn read_small(&mut self) -> Option<u32> {
        let (bits, is_long) = (self.ahead, self.ahead & 32 != 0);
        self.skip(select_unpredictable(is_long, 12, 6));
        (bits & 0x820 != 0x820).then_some(bits & 31 | select_unpredictable(is_long, bits >> 1 & 0x3e0, 0))
    }

    /// The bits from the window's first byte to its position, unless an operand was too wide or lay beyond it.
    #[inline(always)]
    pub(super) fn bits_read(&self) -> Option<u32> {
        (self.position < 8 * WINDOW_BYTES as u32).then_some(self.position)
    }
}

#[cold]
#[inline(never)]
fn read_long(bytes: &[u8], position: u32, scalar: &Scalar) -> (u64, u32) {
    let mut cursor = BitCursor::new(bytes);
    cursor.seek(position.into());
    let value = scalar.read(&mut cursor);
    value.map_or((0, 8 * WINDOW_BYTES as u32), |value| (value, cursor.position() as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_reads_what_a_cursor_does() {
        bolero::check!().with_iterations(3000).with_type::<(Vec<u8>, Vec<(u8, u8)>, u8)>().for_each(|input| {
            let (bytes, operands, start) = input;
            let bytes: Vec<u8> = bytes.iter().copied().chain([0xfb]).cycle().take(400).collect();
            let mut cursor = BitCursor::new(&bytes);
            cursor.seek((*start).into());
            let (origin, width) = (cursor.position() / 8 * 8, 1 + u32::from(*start) % 32);
            let (mut window, first) = Window::open(&cursor, width).unwrap();
            assert_eq!(u64::from(first), cursor.read(width));
            for &(kind, width) in operands {
                let width = u32::from(width);
                let scalars =
                    [Scalar::Fixed(1 + width % 32), Scalar::Vbr(2 + width % 31), Scalar::Literal(width.into())];
                let scalar = [&scalars[..], &[Scalar::Vbr6, Scalar::Char6]].concat()[usize::from(kind) % 5];
                let (value, expected) = (window.read(&Unpacking::of(scalar)), scalar.read(&mut cursor));
                let Some(bits) = window.bits_read() else {
                    assert!(expected.is_none() || cursor.position() - origin >= 2048, "{scalar:?}");
                    return;
                };
                assert_eq!((Some(value), origin + u64::from(bits)), (expected, cursor.position()), "{scalar:?}");
            }
        });
    }
}
