//! An abbreviation as a file defined it, and writing records in it.

use crate::bitstream::abbreviation::{Abbreviation, Scalar, Tail};
use crate::bitstream::block_writer::{CHAR6_CODES, NOT_CHAR6};
use crate::bitstream::packing::Packing;
use crate::bitstream::writer::Burst;
use crate::bitstream::{BitCursor, BitWriter, Fields};
use crate::error::{Result, ensure};

pub(super) const MOST_BITS: u64 = 4096;

pub(super) struct Definition {
    /// Its own bits, and how many they are.
    pub(super) bytes: Vec<u8>,
    pub(super) len: u64,
    pub(super) layout: Abbreviation,
    /// One for each scalar, if all have one and the code is a literal.
    packings: Option<Vec<Packing>>,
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
        Scalar::Vbr(width) => bits.write_vbr(value, width),
        Scalar::Char6 => bits.write(CHAR6_CODES[value as usize].into(), 6),
    }
}

/// Writes values in runs, with room for 64 bits in chunks of two for each.
#[inline(always)]
fn put_array(bits: &mut BitWriter, scalar: Scalar, values: &[u64]) {
    bits.write_vbr(values.len() as u64, 6);
    for run in values.chunks(512) {
        bits.burst(
            2 * run.len(),
            #[inline(always)]
            |bits| {
                for &value in run {
                    put(bits, scalar, value);
                }
            },
        );
    }
}

impl Definition {
    pub(super) fn new(bytes: Vec<u8>, len: u64) -> Result<Self> {
        let mut cursor = BitCursor::new(&bytes);
        let layout = Abbreviation::define(&mut cursor, len)?;
        ensure!(cursor.position() == len, Malformed, "an abbreviation is not as long as it says");
        let packing = |scalar: &Scalar| match *scalar {
            Scalar::Literal(value) => Some(Packing::literal(value)),
            Scalar::Fixed(width) => Some(Packing::fixed(width)),
            Scalar::Vbr6 => Some(Packing::vbr(6)),
            Scalar::Vbr(width) => Some(Packing::vbr(width)),
            Scalar::Char6 => None,
        };
        let mut packings = Vec::with_capacity(layout.scalars.len());
        packings.extend(layout.scalars.iter().map_while(packing));
        let is_packed = packings.len() == layout.scalars.len()
            && matches!((layout.code, layout.tail), (Scalar::Literal(_), Tail::None | Tail::Array(Scalar::Vbr6)));
        Ok(Self { bytes, len, layout, packings: is_packed.then_some(packings), is_shunned: false })
    }

    /// The code of its records, if they all have the same.
    pub(super) fn code(&self) -> Option<u64> {
        if let Scalar::Literal(code) = self.layout.code { Some(code) } else { None }
    }

    /// Whether a record with this many operands could fit.
    #[inline(always)]
    pub(super) fn has_room_for(&self, operands: usize) -> bool {
        let scalars = self.layout.scalars.len();
        operands == scalars || operands > scalars && matches!(self.layout.tail, Tail::Array(_))
    }

    pub(super) fn fits(&self, fields: Fields<'_>) -> bool {
        let Some((scalars, rest)) = fields.operands.split_at_checked(self.layout.scalars.len()) else { return false };
        holds(self.layout.code, fields.code.into())
            && self.layout.scalars.iter().zip(scalars).all(|(&scalar, &value)| holds(scalar, value))
            && match (self.layout.tail, fields.blob) {
                (Tail::None, None) | (Tail::Blob, Some(_)) => rest.is_empty(),
                (Tail::Array(Scalar::Char6), None) => rest.iter().all(|&value| holds(Scalar::Char6, value)),
                // The elements of an array are never literals.
                (Tail::Array(element), None) => holds(element, rest.iter().fold(0, |all, value| all | value)),
                _ => false,
            }
    }

    /// Does as `write` for operands that it has room for, if they fit. Their code must be its own.
    #[inline(always)]
    pub(super) fn try_write(&self, bits: &mut BitWriter, id: (u32, u32), operands: &[u64]) -> bool {
        let Some(packings) = &self.packings else { return false };
        let (scalars, rest) = operands.split_at(packings.len());
        let is_written = bits.try_write_packed(id, packings, scalars);
        if is_written && matches!(self.layout.tail, Tail::Array(_)) {
            bits.write_vbr6_array((0, 0), rest);
        }
        is_written
    }

    /// Writes an abbreviation id of some width and then a record that fits, up to any blob.
    pub(super) fn write(&self, bits: &mut BitWriter, (id, width): (u32, u32), fields: Fields<'_>) {
        let (scalars, rest) = fields.operands.split_at(self.layout.scalars.len());
        bits.burst(2 * scalars.len() + 3, |bits| {
            bits.write(id.into(), width);
            put(bits, self.layout.code, fields.code.into());
            self.layout.scalars.iter().zip(scalars).for_each(|(&scalar, &value)| put(bits, scalar, value));
        });
        match self.layout.tail {
            Tail::Array(Scalar::Vbr6) => bits.write_vbr6_array((0, 0), rest),
            Tail::Array(Scalar::Char6) => put_array(bits, Scalar::Char6, rest),
            Tail::Array(Scalar::Fixed(width)) => put_array(bits, Scalar::Fixed(width), rest),
            Tail::Array(element) => put_array(bits, element, rest),
            Tail::None | Tail::Blob | Tail::Unusable => {}
        }
    }
}
