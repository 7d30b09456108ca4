//! The flags of instructions and constant expressions, as the operand that each opcode gives them.

use super::Exporter;
use super::refusal::{expressible, inexpressible, number_of};
use crate::error::{Error, Result};
use crate::ir::{BinaryOp, CastOp, Flags, Predicate, TypeId};
use crate::llvm::release::Feature;

/// The flags that an opcode may have, in the order of their bits.
type Bits = &'static [Flags];

const WRAP: Bits = &[Flags::NUW, Flags::NSW];
const GEP: Bits = &[Flags::INBOUNDS, Flags::NUSW, Flags::NUW];
/// The lowest bit is an old way to set all the others.
pub(super) const FAST_MATH: Bits =
    &[Flags::EMPTY, Flags::NNAN, Flags::NINF, Flags::NSZ, Flags::ARCP, Flags::CONTRACT, Flags::AFN, Flags::REASSOC];

#[inline]
pub(super) fn encode(flags: Flags, bits: Bits) -> Result<u64> {
    if flags == Flags::EMPTY {
        return Ok(0);
    }
    let stray = bits.iter().fold(flags, |rest, &flag| rest.without(flag));
    if stray != Flags::EMPTY {
        return Err(stray_flag(stray));
    }
    Ok(bits.iter().rev().fold(0, |code, flag| code << 1 | u64::from(flags.number() & flag.number() != 0)))
}

#[cold]
fn stray_flag(stray: Flags) -> Error {
    inexpressible(format_args!(
        "the flag `{:?}` on this operation",
        Flags::from_number(1 << stray.number().trailing_zeros())
    ))
}

impl Exporter<'_> {
    /// Pushes flags as a last operand, which is left out when there are none.
    #[inline]
    pub(super) fn push_flags(&mut self, flags: Flags, bits: Bits) -> Result<()> {
        if flags != Flags::EMPTY {
            self.push(encode(flags, bits)?);
        }
        Ok(())
    }

    fn push_flags_since(&mut self, feature: Feature, flags: Flags, bits: Bits) -> Result<()> {
        self.push_flags(flags, bits)?;
        if flags == Flags::EMPTY { Ok(()) } else { self.require(feature) }
    }

    fn is_float(&self, ty: TypeId) -> bool {
        self.module.ty(self.module.scalar_type(ty)).float_bits().is_some()
    }

    /// Integer and floating-point operations share their numbers, and the type tells them apart.
    #[inline]
    pub(super) fn binary_code(&self, op: BinaryOp, ty: TypeId) -> Result<u32> {
        let shared = match op {
            BinaryOp::FADD => BinaryOp::ADD,
            BinaryOp::FSUB => BinaryOp::SUB,
            BinaryOp::FMUL => BinaryOp::MUL,
            BinaryOp::FDIV => BinaryOp::SDIV,
            BinaryOp::FREM => BinaryOp::SREM,
            _ => op,
        };
        expressible!(shared <= BinaryOp::XOR, "{op:?}");
        expressible!(self.is_float(ty) == (shared != op), "`{op:?}` on operands of this type");
        Ok(shared.number())
    }

    #[inline]
    pub(super) fn push_binary_flags(&mut self, op: BinaryOp, flags: Flags) -> Result<()> {
        match op {
            BinaryOp::ADD | BinaryOp::SUB | BinaryOp::MUL | BinaryOp::SHL => self.push_flags(flags, WRAP),
            BinaryOp::UDIV | BinaryOp::SDIV | BinaryOp::LSHR | BinaryOp::ASHR => {
                self.push_flags(flags, &[Flags::EXACT])
            }
            BinaryOp::OR => self.push_flags_since(Feature::Disjoint, flags, &[Flags::DISJOINT]),
            _ => self.push_flags(flags, if op >= BinaryOp::FADD { FAST_MATH } else { &[] }),
        }
    }

    #[inline]
    pub(super) fn cast_code(&self, op: CastOp) -> Result<u32> {
        if op == CastOp::PTRTOADDR {
            self.require(Feature::PtrToAddr)?;
        }
        number_of!(op)
    }

    #[inline]
    pub(super) fn push_cast_flags(&mut self, op: CastOp, flags: Flags) -> Result<()> {
        match op {
            CastOp::TRUNC => self.push_flags_since(Feature::TruncFlags, flags, WRAP),
            CastOp::ZEXT => self.push_flags_since(Feature::ZextNonNegative, flags, &[Flags::NNEG]),
            CastOp::FPTRUNC | CastOp::FPEXT => self.push_flags_since(Feature::FloatCastFastMath, flags, FAST_MATH),
            CastOp::SITOFP => self.push_flags_since(Feature::IntCastFastMath, flags, FAST_MATH),
            CastOp::UITOFP if flags.without(Flags::NNEG) == Flags::EMPTY => {
                self.push_flags_since(Feature::UiToFpNonNegative, flags, &[Flags::NNEG])
            }
            CastOp::UITOFP => {
                // The fast-math flags move up a bit, to leave the lowest to `nneg`.
                self.push(encode(flags.without(Flags::NNEG), FAST_MATH)? << 1 | u64::from(flags.contains(Flags::NNEG)));
                self.require(Feature::IntCastFastMath)
            }
            _ => self.push_flags(flags, &[]),
        }
    }

    /// Pushes a predicate, which a reader takes for `icmp` or `fcmp` by the type of the operands.
    #[inline]
    pub(super) fn push_predicate(&mut self, predicate: Predicate, ty: TypeId, flags: Flags) -> Result<()> {
        self.push(number_of!(predicate)?);
        expressible!(self.is_float(ty) == predicate.is_float(), "`{predicate:?}` on operands of this type");
        if predicate.is_float() {
            self.push_flags(flags, FAST_MATH)
        } else {
            self.push_flags_since(Feature::SameSign, flags, &[Flags::SAMESIGN])
        }
    }

    /// Before there were other flags, the operand was one for `inbounds`.
    #[inline]
    pub(super) fn gep_flags(&self, flags: Flags) -> Result<u64> {
        let code = encode(flags, GEP)?;
        if flags.without(Flags::NUSW) == Flags::INBOUNDS && !self.has(Feature::GepFlags) {
            return Ok(1);
        }
        if code != 0 {
            self.require(Feature::GepFlags)?;
        }
        Ok(code)
    }
}
