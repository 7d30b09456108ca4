//! Taking a record apart, and the errors for one that does not fit.

use crate::error::{Error, Result, ensure, error};
use crate::ir::named::Names;
use crate::ir::word::Word;
use crate::llvm::blocks::block_name;

/// The widest integer type that LLVM has.
const MAX_INTEGER_BITS: u64 = 1 << 23;

/// The operands of a record that are still to be read.
#[derive(Clone, Copy)]
pub(super) struct Operands<'r>(pub(super) &'r [u64]);

impl<'r> Operands<'r> {
    #[inline(always)]
    pub(super) fn next(&mut self) -> Result<u64> {
        self.optional().ok_or_else(too_short)
    }

    #[inline(always)]
    pub(super) fn optional(&mut self) -> Option<u64> {
        self.0.split_off_first().copied()
    }

    /// An operand that older or other writers leave out.
    #[inline(always)]
    pub(super) fn or_zero(&mut self) -> u64 {
        self.optional().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn flag(&mut self) -> Result<Word> {
        Ok((self.next()? != 0).into())
    }

    #[inline]
    pub(super) fn take(&mut self, count: u64) -> Result<&'r [u64]> {
        self.0.split_off(..usize::try_from(count).unwrap_or(usize::MAX)).ok_or_else(too_short)
    }

    /// A count, and that many operands.
    pub(super) fn counted(&mut self) -> Result<&'r [u64]> {
        let count = self.next()?;
        self.take(count)
    }

    #[inline]
    pub(super) fn rest(&mut self) -> &'r [u64] {
        std::mem::take(&mut self.0)
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Checks that nothing is left, since what is left would be lost.
    #[inline(always)]
    pub(super) fn finish(self, code: u32) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Err(too_long(code, self.0.len())) }
    }
}

#[cold]
pub(super) fn too_short() -> Error {
    error!(Malformed, "a record has too few operands")
}

#[cold]
pub(super) fn too_long(code: u32, extra: usize) -> Error {
    error!(Unsupported, "record {code} ends in {extra} unknown operands")
}

#[cold]
pub(super) fn unknown_record(code: u32) -> Error {
    error!(Unsupported, "unknown record {code}")
}

#[cold]
pub(super) fn unknown_block(id: u32) -> Error {
    error!(Unsupported, "unknown or misplaced block {id} ({})", block_name(id))
}

#[cold]
pub(super) fn unknown(what: &str, value: u64) -> Error {
    error!(Unsupported, "unknown {what} {value}")
}

#[cold]
pub(super) fn missing(what: &str, id: u64) -> Error {
    error!(Malformed, "there is no {what} {id}")
}

/// The entry of a table that an operand names.
#[inline(always)]
pub(super) fn entry<T: Copy>(table: &[T], id: u64, what: &str) -> Result<T> {
    usize::try_from(id).ok().and_then(|index| table.get(index)).copied().ok_or_else(|| missing(what, id))
}

/// As [`entry`], for an operand that counts from one and is zero for none.
#[inline(always)]
pub(super) fn optional_entry(table: &[Word], id: u64, what: &str) -> Result<Word> {
    if id == 0 { Ok(Word::NULL) } else { entry(table, id - 1, what) }
}

/// A value that the model numbers as LLVM does, and that must have a name there.
#[inline]
pub(super) fn known(names: &Names, value: u64, what: &str) -> Result<Word> {
    let is_it = |&(number, _): &(u32, &str)| u64::from(number) == value;
    let is_known = names.values.get(value as usize).is_some_and(is_it) || names.values.iter().any(is_it);
    if is_known { Ok(Word::small(value as u32)) } else { Err(unknown(what, value)) }
}

/// An alignment, which LLVM and the model both store as its logarithm plus one.
#[inline]
pub(super) fn alignment(value: u64) -> Result<Word> {
    ensure!(value <= 64, Malformed, "an alignment of 2^{} bytes is impossible", value - 1);
    Ok(Word::small(value as u32))
}

pub(super) fn address_space(value: u64) -> Result<Word> {
    ensure!(value < 1 << 24, Malformed, "the address space {value} is wider than 24 bits");
    Ok(Word::small(value as u32))
}

pub(super) fn bit_width(value: u64) -> Result<u32> {
    ensure!((1..=MAX_INTEGER_BITS).contains(&value), Malformed, "an integer cannot have {value} bits");
    Ok(value as u32)
}

/// An integer whose sign is in its lowest bit. Minus zero stands for the least.
#[inline]
pub(super) fn signed(value: u64) -> i64 {
    match value {
        1 => i64::MIN,
        _ if value & 1 == 1 => -((value >> 1) as i64),
        _ => (value >> 1) as i64,
    }
}

/// Appends a string that is stored as one operand for each byte.
#[inline]
pub(super) fn text_into(operands: &[u64], text: &mut Vec<u8>) -> Result<()> {
    // Some writers widen a `char` with its sign.
    let is_byte = |&operand: &u64| operand < 256 || matches!(operand, 0xffff_ff80..=0xffff_ffff) || !operand < 128;
    let are_bytes = operands.iter().fold(0, |all, operand| all | operand) < 256 || operands.iter().all(is_byte);
    ensure!(are_bytes, Malformed, "a string holds a character that is not a byte");
    text.extend(operands.iter().map(|&operand| operand as u8));
    Ok(())
}

pub(super) fn text(operands: &[u64]) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    text_into(operands, &mut text)?;
    Ok(text)
}
