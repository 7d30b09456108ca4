//! An abbreviation as a file defined it, and writing records in it.

use crate::bitstream::abbreviation::{Abbreviation, Scalar, Tail};
use crate::bitstream::block_writer::{CHAR6_CODES, NOT_CHAR6};
use crate::bitstream::writer::Burst;
use crate::bitstream::{BitCursor, BitWriter, Fields};
use crate::error::{Result, ensure};

pub(super) const MOST_BITS: u64 = 4096;

pub(super) struct Definition {
    /// Its own bits, and how many they are.
    pub(super) bytes: Vec<u8>,
    pub(super) len: u64,
    pub(super) layout: Abbreviation,
    /// For each scalar, the bits that it cannot choose and their values.
    forced: Box<[(u64, u64)]>,
    /// Whether it has a scalar of six-bit characters, or its code is not a literal.
    is_unusual: bool,
    /// Whether the writer passed it over when it last fitted.
    pub(super) is_shunned: bool,
}

#[inline]
fn holds(scalar: Scalar, value: u64) -> bool {
    match scalar {
        Scalar::Literal(literal) => value == literal,
        Scalar::Fixed(width) => value >> width == 0,
        Scalar::Vbr6 | Scalar::Vbr(_) => true,
        Scalar::Char6 => value < 256 && CHAR6_CODES[value as usize] != NOT_CHAR6,
    }
}

#[inline(always)]
fn put(bits: &mut Burst<'_>, scalar: Scalar, value: u64) {
    match scalar {
        Scalar::Literal(_) => {}
        Scalar::Fixed(width) => bits.write(value, width),
        Scalar::Vbr6 => bits.write_vbr(value, 6),
        Scalar::Vbr(8) => bits.write_vbr(value, 8),
        Scalar::Vbr(width) => bits.write_vbr(value, width),
        Scalar::Char6 => bits.write(CHAR6_CODES[value as usize].into(), 6),
    }
}

/// Writes values in runs, with room for 64 bits in chunks of two for each.
#[inline(always)]
pub(super) fn put_all(bits: &mut BitWriter, scalar: Scalar, values: &[u64]) {
    for run in values.chunks(1024) {
        bits.burst(2 * run.len(), |bits| run.iter().for_each(|&value| put(bits, scalar, value)));
    }
}

impl Definition {
    pub(super) fn new(bytes: Vec<u8>, len: u64) -> Result<Self> {
        let mut cursor = BitCursor::new(&bytes);
        let layout = Abbreviation::define(&mut cursor, len)?;
        ensure!(cursor.position() == len, Malformed, "an abbreviation is not as long as it says");
        let forced = layout.scalars.iter().map(|scalar| match *scalar {
            Scalar::Literal(value) => (u64::MAX, value),
            Scalar::Fixed(width) => (u64::MAX << width, 0),
            Scalar::Vbr6 | Scalar::Vbr(_) | Scalar::Char6 => (0, 0),
        });
        let is_unusual = !matches!(layout.code, Scalar::Literal(_))
            || layout.scalars.iter().any(|scalar| matches!(scalar, Scalar::Char6));
        Ok(Self { bytes, len, forced: forced.collect(), layout, is_unusual, is_shunned: false })
    }

    /// The code of its records, if they all have the same.
    pub(super) fn code(&self) -> Option<u64> {
        if let Scalar::Literal(code) = self.layout.code { Some(code) } else { None }
    }

    #[inline(always)]
    pub(super) fn fits(&self, fields: Fields<'_>) -> bool {
        let Some((scalars, rest)) = fields.operands.split_at_checked(self.forced.len()) else { return false };
        let misfit = scalars.iter().zip(&self.forced).fold(0, |all, (value, (mask, bits))| all | value & mask ^ bits);
        misfit == 0
            && holds(self.layout.code, fields.code.into())
            && (!self.is_unusual || self.layout.scalars.iter().zip(scalars).all(|(&how, &value)| holds(how, value)))
            && match (self.layout.tail, fields.blob) {
                (Tail::None, None) | (Tail::Blob, Some(_)) => rest.is_empty(),
                (Tail::Array(Scalar::Vbr6), None) => true,
                (Tail::Array(element), None) => rest.iter().all(|&value| holds(element, value)),
                _ => false,
            }
    }

    /// Writes an abbreviation id and then a record that fits, up to any blob.
    #[inline(always)]
    pub(super) fn write(&self, bits: &mut BitWriter, (id, width): (u32, u32), fields: Fields<'_>) {
        let (scalars, rest) = fields.operands.split_at(self.layout.scalars.len());
        bits.burst(2 * scalars.len() + 3, |bits| {
            bits.write(id.into(), width);
            if self.is_unusual {
                put(bits, self.layout.code, fields.code.into());
            }
            self.layout.scalars.iter().zip(scalars).for_each(|(&scalar, &value)| put(bits, scalar, value));
        });
        if let Tail::Array(element) = self.layout.tail {
            bits.write_vbr(rest.len() as u64, 6);
            match element {
                Scalar::Vbr6 => put_all(bits, Scalar::Vbr6, rest),
                Scalar::Char6 => put_all(bits, Scalar::Char6, rest),
                other => put_all(bits, other, rest),
            }
        }
    }
}
