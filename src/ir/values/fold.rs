//! Working out a constant expression of integers, as LLVM's reader does wherever it can.

use super::constants::ConstantKind;
use crate::ir::{BinaryOp, CastOp, ConstId, Module, TypeId};

/// How many expressions one value may go through. It bounds the depth of the recursion, too.
const MOST_STEPS: u32 = 64;
/// Without a data layout, LLVM takes a pointer to hold this much of an integer.
const POINTER_BITS: u32 = 64;

fn truncated(value: u128, bits: u32) -> u128 {
    value & u128::MAX >> (128 - bits)
}

fn sign_extended(value: u128, bits: u32) -> i128 {
    (value as i128) << (128 - bits) >> (128 - bits)
}

fn apply(op: BinaryOp, left: u128, right: u128, bits: u32) -> Option<u128> {
    let shift = u32::try_from(right).ok().filter(|&shift| shift < bits);
    let [signed_left, signed_right] = [left, right].map(|value| sign_extended(value, bits));
    Some(match op {
        BinaryOp::ADD => left.wrapping_add(right),
        BinaryOp::SUB => left.wrapping_sub(right),
        BinaryOp::MUL => left.wrapping_mul(right),
        BinaryOp::UDIV => left.checked_div(right)?,
        BinaryOp::UREM => left.checked_rem(right)?,
        BinaryOp::SDIV => signed_left.checked_div(signed_right)? as u128,
        BinaryOp::SREM => signed_left.checked_rem(signed_right)? as u128,
        BinaryOp::SHL => left << shift?,
        BinaryOp::LSHR => left >> shift?,
        BinaryOp::ASHR => (signed_left >> shift?) as u128,
        BinaryOp::AND => left & right,
        BinaryOp::OR => left | right,
        BinaryOp::XOR => left ^ right,
        _ => return None,
    })
}

impl Module {
    /// The plain integer that an expression of up to 128 bits comes to. Any other constant stays as it is.
    pub(crate) fn folded_integer(&mut self, constant: ConstId) -> ConstId {
        let view = self.constant(constant);
        let (ty, is_expression) = (view.ty(), matches!(view.kind(), ConstantKind::Cast(_) | ConstantKind::Binary(_)));
        let (bits, mut steps) = (self.ty(ty).integer_bits().filter(|_| is_expression), MOST_STEPS);
        match bits.and_then(|bits| Some((bits, self.evaluate(constant, &mut steps)?))) {
            Some((bits, value)) => self.intern_integer(ty, bits, &value.to_le_bytes()),
            None => constant,
        }
    }

    fn folding_width(&self, ty: TypeId) -> Option<u32> {
        let bits = if self.is_pointer(ty) { Some(POINTER_BITS) } else { self.ty(ty).integer_bits() };
        bits.filter(|bits| (1..=128).contains(bits))
    }

    fn evaluate(&self, constant: ConstId, steps: &mut u32) -> Option<u128> {
        *steps = steps.checked_sub(1)?;
        let view = self.constant(constant);
        let bits = self.folding_width(view.ty())?;
        let value = match view.kind() {
            ConstantKind::Null(_) => 0,
            ConstantKind::Integer(integer) => i128::from(integer.value()) as u128,
            ConstantKind::WideInteger(wide) => {
                let sign = wide.bytes().last().map_or(0, |&top| i128::from(top as i8 >> 7));
                wide.bytes().iter().rev().fold(sign, |value, &byte| value << 8 | i128::from(byte)) as u128
            }
            ConstantKind::Cast(cast) => {
                let (operand, from) = (self.evaluate(cast.operand(), steps)?, self.constant(cast.operand()).ty());
                match cast.op() {
                    CastOp::SEXT => sign_extended(operand, self.folding_width(from)?) as u128,
                    CastOp::TRUNC | CastOp::ZEXT | CastOp::BITCAST => operand,
                    CastOp::PTRTOINT | CastOp::PTRTOADDR | CastOp::INTTOPTR => operand,
                    _ => return None,
                }
            }
            ConstantKind::Binary(binary) => {
                apply(binary.op(), self.evaluate(binary.left(), steps)?, self.evaluate(binary.right(), steps)?, bits)?
            }
            _ => return None,
        };
        Some(truncated(value, bits))
    }
}
