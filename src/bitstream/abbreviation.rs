//! Abbreviations as a reader holds them: checked once, then applied to each record.

use std::sync::OnceLock;

use super::BitCursor;
use super::window::ShortLayout;
use crate::error::{Error, Result, bail, ensure, error};

const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// The widest fixed field or chunk that LLVM reads.
const MAX_WIDTH: u64 = 32;

/// How one operand is stored.
#[derive(Clone, Copy, Debug)]
pub(super) enum Scalar {
    Literal(u64),
    Fixed(u32),
    Vbr6,
    Vbr(u32),
    Char6,
}

/// What follows the scalars of a record.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tail {
    None,
    Array(Scalar),
    Blob,
    /// An array or a blob out of place. Zig defines such abbreviations, and LLVM objects only when one is used.
    Unusable,
}

/// The layout of a record.
#[derive(Clone, Debug)]
pub(super) struct Abbreviation {
    pub(super) code: Scalar,
    pub(super) scalars: Vec<Scalar>,
    pub(super) tail: Tail,
    /// Made at the first use, since a small module uses few of its abbreviations.
    short: OnceLock<Option<ShortLayout>>,
}

#[cold]
pub(super) fn too_wide() -> Error {
    error!(Malformed, "a variable-width integer is wider than 64 bits")
}

impl Scalar {
    #[inline(always)]
    pub(super) fn read(self, cursor: &mut BitCursor<'_>) -> Option<u64> {
        match self {
            Self::Literal(value) => Some(value),
            Self::Fixed(width) => Some(cursor.read_short(width)),
            Self::Vbr6 => cursor.read_vbr6(),
            Self::Vbr(width) => cursor.read_vbr(width),
            Self::Char6 => Some(CHAR6[cursor.read_short(6) as usize & 63].into()),
        }
    }

    /// The fewest bits that an operand takes.
    pub(super) fn min_width(self) -> u64 {
        match self {
            Self::Literal(_) => 0,
            Self::Fixed(width) | Self::Vbr(width) => width.into(),
            Self::Vbr6 | Self::Char6 => 6,
        }
    }

    /// Appends `count` operands. False if one is too wide.
    #[inline(always)]
    pub(super) fn read_many(self, cursor: &mut BitCursor<'_>, count: usize, operands: &mut Vec<u64>) -> bool {
        let mut fits = true;
        // Each arm is a loop of its own, with no dispatch inside and the cursor in registers.
        macro_rules! fill {
            ($scalar:expr) => {{
                let (start, mut local) = (operands.len(), *cursor);
                operands.resize(start + count, 0);
                for slot in &mut operands[start..] {
                    match $scalar.read(&mut local) {
                        Some(value) => *slot = value,
                        None => fits = false,
                    }
                }
                *cursor = local;
            }};
        }
        match self {
            Self::Vbr6 => fill!(Self::Vbr6),
            Self::Fixed(width) => fill!(Self::Fixed(width)),
            Self::Char6 => fill!(Self::Char6),
            other => fill!(other),
        }
        fits
    }
}

impl Abbreviation {
    #[inline(always)]
    pub(super) fn short(&self) -> Option<&ShortLayout> {
        self.short.get_or_init(|| ShortLayout::of(self.code, &self.scalars, self.tail)).as_ref()
    }

    /// Reads a definition that must end by the bit `end`.
    pub(super) fn define(cursor: &mut BitCursor<'_>, end: u64) -> Result<Self> {
        let count = cursor.read_vbr(5).ok_or_else(too_wide)?;
        let room = end.saturating_sub(cursor.position()) / 4;
        ensure!(count <= room, Malformed, "an abbreviation has {count} operands, more than its block has room for");
        ensure!(count > 0, Malformed, "an abbreviation has no operands");
        let Operand::Scalar(code) = Self::operand(cursor)? else {
            (1..count).try_for_each(|_| Self::operand(cursor).map(drop))?;
            return Ok(Self {
                code: Scalar::Literal(0),
                scalars: Vec::new(),
                tail: Tail::Unusable,
                short: OnceLock::new(),
            });
        };
        let (mut scalars, mut tail) = (Vec::with_capacity(count.min(64) as usize), Tail::None);
        let mut left = (1..count).rev();
        while let Some(to_come) = left.next() {
            tail = match (Self::operand(cursor)?, tail, to_come) {
                (Operand::Scalar(scalar), Tail::None, _) => {
                    scalars.push(scalar);
                    Tail::None
                }
                (Operand::Blob, Tail::None, 1) => Tail::Blob,
                (Operand::Array, Tail::None, 2) => match left.next().map(|_| Self::operand(cursor)).transpose()? {
                    Some(Operand::Scalar(element)) if element.min_width() > 0 => Tail::Array(element),
                    _ => Tail::Unusable,
                },
                _ => Tail::Unusable,
            };
        }
        Ok(Self { code, scalars, tail, short: OnceLock::new() })
    }

    #[inline(always)]
    fn operand(cursor: &mut BitCursor<'_>) -> Result<Operand> {
        if cursor.read_short(1) == 1 {
            return Ok(Operand::Scalar(Scalar::Literal(cursor.read_vbr(8).ok_or_else(too_wide)?)));
        }
        Ok(match cursor.read_short(3) {
            encoding @ (1 | 2) => Operand::Scalar(match (encoding, cursor.read_vbr(5).ok_or_else(too_wide)?) {
                (_, 0) => Scalar::Literal(0),
                (1, width @ 1..=MAX_WIDTH) => Scalar::Fixed(width as u32),
                (2, 6) => Scalar::Vbr6,
                (2, width @ 2..=MAX_WIDTH) => Scalar::Vbr(width as u32),
                (_, width) => bail!(Malformed, "an abbreviation has a field of {width} bits"),
            }),
            3 => Operand::Array,
            4 => Operand::Scalar(Scalar::Char6),
            5 => Operand::Blob,
            encoding => bail!(Malformed, "an abbreviation has the unknown encoding {encoding}"),
        })
    }
}

enum Operand {
    Scalar(Scalar),
    Array,
    Blob,
}
