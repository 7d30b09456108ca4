//! Operations and their flags. What a bit of flags means depends on the operation.

use super::importer::Importer;
use super::record::{known, unknown};
use crate::error::Result;
use crate::ir::word::{TypeId, Word};
use crate::ir::{BinaryOp, CastOp, Flags, Predicate};
use crate::llvm::release::Feature;

/// The flags whose bits are set in `stored`, given what each bit means.
#[inline]
fn decode(stored: u64, meanings: &[Flags]) -> Result<Word> {
    if stored >> meanings.len() != 0 {
        return Err(unknown("instruction flags", stored));
    }
    let set = meanings.iter().enumerate().filter(|(bit, _)| stored >> bit & 1 == 1);
    Ok(Word::small(set.fold(0, |all, (_, flag)| all | flag.number())))
}

#[inline]
pub(super) fn fast_math(stored: u64) -> Result<Word> {
    use Flags as F;
    if stored == 0 {
        return Ok(Word::NULL);
    }
    decode(stored, &[F::FAST, F::NNAN, F::NINF, F::NSZ, F::ARCP, F::CONTRACT, F::AFN, F::REASSOC])
}

/// The flags of a `getelementptr`.
#[inline]
pub(super) fn address(stored: u64) -> Result<Word> {
    decode(stored, &[Flags::INBOUNDS | Flags::NUSW, Flags::NUSW, Flags::NUW])
}

impl Importer<'_> {
    /// The operation and the flags. Floats and integers share their codes, so the type tells them apart.
    #[inline]
    pub(super) fn binary_operation(&mut self, code: u64, ty: TypeId, stored: u64) -> Result<[Word; 2]> {
        use BinaryOp as B;
        if code > B::XOR.number().into() {
            return Err(unknown("binary operation", code));
        }
        let op = B::from_number(code as u32);
        if self.module.ty(self.module.scalar_type(ty)).float_bits().is_some() {
            let op = match op {
                B::ADD => B::FADD,
                B::SUB => B::FSUB,
                B::MUL => B::FMUL,
                B::SDIV => B::FDIV,
                B::SREM => B::FREM,
                _ => return Err(unknown("binary operation on floats", code)),
            };
            return Ok([Word::small(op.number()), fast_math(stored)?]);
        }
        let flags = match op {
            _ if stored == 0 => Word::NULL,
            B::ADD | B::SUB | B::MUL | B::SHL => decode(stored, &[Flags::NUW, Flags::NSW])?,
            B::UDIV | B::SDIV | B::LSHR | B::ASHR => decode(stored, &[Flags::EXACT])?,
            B::OR => self.flags_of(Feature::Disjoint, stored, &[Flags::DISJOINT])?,
            _ => decode(stored, &[])?,
        };
        Ok([Word::small(op.number()), flags])
    }

    #[inline]
    pub(super) fn cast_operation(&mut self, code: u64, stored: u64) -> Result<[Word; 2]> {
        let op = known(CastOp::NAMES, code, "cast")?;
        if op.0 == CastOp::PTRTOADDR.number() {
            self.evidence.uses(Feature::PtrToAddr);
        }
        let flags = match CastOp::from_number(op.0) {
            _ if stored == 0 => Word::NULL,
            CastOp::TRUNC => self.flags_of(Feature::TruncFlags, stored, &[Flags::NUW, Flags::NSW])?,
            CastOp::ZEXT => self.flags_of(Feature::ZextNonNegative, stored, &[Flags::NNEG])?,
            CastOp::UITOFP => {
                let non_negative = self.flags_of(Feature::UiToFpNonNegative, stored & 1, &[Flags::NNEG])?;
                Word(non_negative.0 | self.fast_math_of(Feature::IntCastFastMath, stored >> 1)?.0)
            }
            CastOp::SITOFP => self.fast_math_of(Feature::IntCastFastMath, stored)?,
            CastOp::FPTRUNC | CastOp::FPEXT => self.fast_math_of(Feature::FloatCastFastMath, stored)?,
            _ => decode(stored, &[])?,
        };
        Ok([op, flags])
    }

    #[inline]
    pub(super) fn comparison(&mut self, code: u64, stored: u64) -> Result<[Word; 2]> {
        let [first_integer, last_integer] = [Predicate::EQ, Predicate::SLE].map(|op| u64::from(op.number()));
        if (first_integer..=last_integer).contains(&code) {
            return Ok([Word::small(code as u32), self.flags_of(Feature::SameSign, stored, &[Flags::SAMESIGN])?]);
        }
        Ok([known(Predicate::NAMES, code, "predicate")?, fast_math(stored)?])
    }

    #[inline]
    fn flags_of(&mut self, feature: Feature, stored: u64, meanings: &[Flags]) -> Result<Word> {
        self.evidence.uses_if(feature, stored != 0);
        decode(stored, meanings)
    }

    fn fast_math_of(&mut self, feature: Feature, stored: u64) -> Result<Word> {
        self.evidence.uses_if(feature, stored != 0);
        fast_math(stored)
    }
}
