//! The flags of instructions and constant expressions, as the operand that each opcode gives them.

use super::Exporter;
use super::refusal::{expressible, inexpressible, number_of};
use crate::error::Result;
use crate::ir::flags::FlagSet;
use crate::ir::{BinaryOp, CastOp, Flags, Predicate, TypeId};

impl Exporter<'_> {
    /// The operand for some of an operation's flags.
    #[inline]
    pub(super) fn flags_operand(&self, flags: Flags, set: FlagSet) -> Result<u64> {
        if flags == Flags::EMPTY {
            return Ok(0);
        }
        let stray = flags.without(set.all());
        expressible!(stray == Flags::EMPTY, "the flag `{:?}` on this operation", stray.first());
        if let Some(run) = set.lacking(flags, self.release) {
            self.require_in(Some(run.releases), run.description)?;
        }
        Ok(set.encode(flags, self.release))
    }

    /// Pushes flags as a last operand, which is left out when there are none.
    #[inline]
    pub(super) fn push_flags(&mut self, flags: Flags, set: FlagSet) -> Result<()> {
        if flags != Flags::EMPTY {
            self.push(self.flags_operand(flags, set)?);
        }
        Ok(())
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
    pub(super) fn cast_code(&self, op: CastOp) -> Result<u32> {
        let releases =
            CastOp::NAMES.releases_of(op.number().into()).ok_or_else(|| inexpressible(format_args!("{op:?}")))?;
        self.require_in(Some(releases), format_args!("`{op:?}`"))?;
        Ok(op.number())
    }

    /// Pushes a predicate, which a reader takes for `icmp` or `fcmp` by the type of the operands.
    #[inline]
    pub(super) fn push_predicate(&mut self, predicate: Predicate, ty: TypeId, flags: Flags) -> Result<()> {
        self.push(number_of!(predicate)?);
        expressible!(self.is_float(ty) == predicate.is_float(), "`{predicate:?}` on operands of this type");
        self.push_flags(flags, FlagSet::of_compare(predicate))
    }
}
