//! Operations and their flags. What a bit of flags means depends on the operation.

use super::importer::Importer;
use super::record::{known, unknown};
use crate::error::Result;
use crate::ir::flags::FlagSet;
use crate::ir::named::Names;
use crate::ir::word::{TypeId, Word};
use crate::ir::{BinaryOp, CastOp, Predicate};

impl Importer<'_> {
    #[inline]
    pub(super) fn flags(&mut self, set: FlagSet, stored: u64) -> Result<Word> {
        if stored == 0 {
            return Ok(Word::NULL);
        }
        let (flags, first) = set.decode(stored).ok_or_else(|| unknown("instruction flags", stored))?;
        self.evidence.needs(first);
        Ok(Word::small(flags.number()))
    }

    #[inline]
    pub(super) fn fast_math(&mut self, stored: u64) -> Result<Word> {
        self.flags(FlagSet::FAST_MATH, stored)
    }

    /// A value that the model numbers as LLVM does, and that only some releases have.
    #[inline]
    pub(super) fn dated(&mut self, names: &Names, value: u64, what: &str) -> Result<Word> {
        self.evidence.uses(names.releases_of(value).ok_or_else(|| unknown(what, value))?);
        Ok(Word::small(value as u32))
    }

    /// The operation and the flags. Floats and integers share their codes, so the type tells them apart.
    #[inline]
    pub(super) fn binary_operation(&mut self, code: u64, ty: TypeId, stored: u64) -> Result<[Word; 2]> {
        use BinaryOp as B;
        if code > B::XOR.number().into() {
            return Err(unknown("binary operation", code));
        }
        let mut op = B::from_number(code as u32);
        if self.module.ty(self.module.scalar_type(ty)).float_bits().is_some() {
            op = match op {
                B::ADD => B::FADD,
                B::SUB => B::FSUB,
                B::MUL => B::FMUL,
                B::SDIV => B::FDIV,
                B::SREM => B::FREM,
                _ => return Err(unknown("binary operation on floats", code)),
            };
        }
        Ok([Word::small(op.number()), self.flags(FlagSet::of_binary(op), stored)?])
    }

    #[inline]
    pub(super) fn cast_operation(&mut self, code: u64, stored: u64) -> Result<[Word; 2]> {
        let op = self.dated(CastOp::NAMES, code, "cast")?;
        Ok([op, self.flags(FlagSet::of_cast(CastOp::from_number(op.0)), stored)?])
    }

    #[inline]
    pub(super) fn comparison(&mut self, code: u64, stored: u64) -> Result<[Word; 2]> {
        let [first_integer, last_integer] = [Predicate::EQ, Predicate::SLE].map(|op| u64::from(op.number()));
        let is_integer = (first_integer..=last_integer).contains(&code);
        let predicate = if is_integer { Word::small(code as u32) } else { known(Predicate::NAMES, code, "predicate")? };
        Ok([predicate, self.flags(FlagSet::of_compare(Predicate::from_number(predicate.0)), stored)?])
    }
}
