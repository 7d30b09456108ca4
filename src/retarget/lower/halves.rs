//! The conversions of `half` that an old code generator for x86 calls.
//!
//! It passes a `half` as an integer. Today's runtimes lack these functions, or have the name and pass it in a vector
//! register. So the module gets its own, with internal linkage, which the calls then bind to.

use super::{Log, Lowering};
use crate::error::Result;
use crate::ir::build::global;
use crate::ir::release::{Releases, until};
use crate::ir::word::Tag;
use crate::ir::{
    BinaryOp as B, Builder, CastOp, Flags, GlobalId, Linkage, Module, Predicate as P, Release, TypeId, Value, types,
};
use crate::retarget::history::layouts::{X86, is_of};

const HALVES_AS_INTEGERS: Releases = until(14);

type Convert = fn(&mut Builder<'_>, Value) -> Result<Value>;

/// Each has a name, a parameter, a result and a body.
const CONVERSIONS: [(&str, TypeId, TypeId, Convert); 3] = [
    ("__gnu_h2f_ieee", TypeId::I16, TypeId::FLOAT, widen),
    ("__gnu_f2h_ieee", TypeId::FLOAT, TypeId::I16, |builder, float| narrow(builder, float, SINGLE)),
    ("__truncdfhf2", TypeId::DOUBLE, TypeId::I16, |builder, float| narrow(builder, float, DOUBLE)),
];

#[derive(Clone, Copy)]
struct Format {
    float: TypeId,
    integer: TypeId,
    fraction_bits: u32,
    bias: u64,
}

const SINGLE: Format = Format { float: TypeId::FLOAT, integer: TypeId::I32, fraction_bits: 23, bias: 127 };
const DOUBLE: Format = Format { float: TypeId::DOUBLE, integer: TypeId::I64, fraction_bits: 52, bias: 1023 };

/// The module still has its own release.
pub(super) fn define_conversions(module: &mut Module, to: Release, log: &mut Log) -> Result<()> {
    let triple = module.target_triple();
    // Apple's code generator calls other names, which its runtime has.
    let is_affected = is_of(triple, X86) && !triple.windows(5).any(|part| part == b"apple");
    let has_halves = || module.live(Tag::Type).any(|ty| module.type_code(TypeId(ty)) == types::Kind::Half);
    if !(is_affected && to.has(HALVES_AS_INTEGERS) && !module.has(HALVES_AS_INTEGERS) && has_halves()) {
        return Ok(());
    }
    let mut defined: Vec<GlobalId> = Vec::new();
    for (name, parameter, result, convert) in CONVERSIONS {
        if module.global_named(name).is_some() {
            continue;
        }
        let signature = module.function_type(result, &[parameter])?;
        let function = module.add_function(name, signature)?;
        let mut builder = module.builder(function)?;
        let entry = builder.append_block("")?;
        builder.position_at_end(entry)?;
        let argument = builder.argument(0)?.into();
        let value = convert(&mut builder, argument)?;
        builder.ret(value)?;
        module.update_global(function, global::Function::new().linkage(Linkage::INTERNAL))?;
        defined.push(function);
    }
    if !defined.is_empty() {
        log.count(Lowering::LibraryCall, "the conversions of `half`", 1);
        module.mark_compiler_used(&defined)?;
    }
    defined.into_iter().for_each(|function| module.pack_body(function));
    module.edits = Default::default();
    Ok(())
}

/// Arithmetic on the bits of a float.
struct Bits<'a, 'm> {
    builder: &'a mut Builder<'m>,
    format: Format,
}

impl Bits<'_, '_> {
    fn number(&mut self, number: u64) -> Result<Value> {
        self.builder.module_mut().const_int(self.format.integer, number).map(Value::from)
    }

    fn join(&mut self, op: B, left: Value, right: Value) -> Result<Value> {
        self.builder.binary(op, left, right, Flags::EMPTY).map(Value::from)
    }

    fn apply(&mut self, left: Value, steps: &[(B, u64)]) -> Result<Value> {
        steps.iter().try_fold(left, |left, &(op, right)| self.number(right).and_then(|it| self.join(op, left, it)))
    }

    fn cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Result<Value> {
        self.builder.cast(op, value, ty).map(Value::from)
    }

    /// The bits of the result of an operation on the floats with these bits.
    fn as_floats(&mut self, op: B, left: Value, right: u64) -> Result<Value> {
        let right = self.number(right)?;
        let left = self.cast(CastOp::BITCAST, left, self.format.float)?;
        let right = self.cast(CastOp::BITCAST, right, self.format.float)?;
        let result = self.join(op, left, right)?;
        self.cast(CastOp::BITCAST, result, self.format.integer)
    }

    fn if_below(&mut self, value: Value, bound: u64, below: Value, otherwise: Value) -> Result<Value> {
        let bound = self.number(bound)?;
        let is_below = self.builder.compare(P::ULT, value, bound)?;
        self.builder.select(is_below, below, otherwise).map(Value::from)
    }
}

fn widen(builder: &mut Builder<'_>, half: Value) -> Result<Value> {
    let mut bits = Bits { builder, format: SINGLE };
    let half = bits.cast(CastOp::ZEXT, half, TypeId::I32)?;
    let sign = bits.apply(half, &[(B::AND, 0x8000), (B::SHL, 16)])?;
    let moved = bits.apply(half, &[(B::AND, 0x7fff), (B::SHL, 13)])?;
    // The product mends the exponent's bias, and normalises a subnormal.
    let finite = bits.as_floats(B::FMUL, moved, (127 + 112) << 23)?;
    let special = bits.apply(moved, &[(B::OR, 0xff << 23)])?;
    let magnitude = bits.if_below(moved, 0x7c00 << 13, finite, special)?;
    let whole = bits.join(B::OR, sign, magnitude)?;
    bits.cast(CastOp::BITCAST, whole, TypeId::FLOAT)
}

/// Rounds to the nearest, and to even in a tie.
fn narrow(builder: &mut Builder<'_>, float: Value, format: Format) -> Result<Value> {
    let mut bits = Bits { builder, format };
    let power = |exponent: i64| format.bias.wrapping_add_signed(exponent) << format.fraction_bits;
    let (infinity, dropped) = (power(format.bias as i64 + 1), u64::from(format.fraction_bits - 10));
    let sign_bit = infinity + (1 << format.fraction_bits);
    let whole = bits.cast(CastOp::BITCAST, float, format.integer)?;
    let sign = bits.apply(whole, &[(B::LSHR, u64::from(sign_bit.ilog2() - 15)), (B::AND, 0x8000)])?;
    let magnitude = bits.apply(whole, &[(B::AND, sign_bit - 1)])?;

    // Beside this number the last place is that of a subnormal `half`, so the sum does the rounding.
    let anchor = power(i64::from(format.fraction_bits) - 24);
    let sum = bits.as_floats(B::FADD, magnitude, anchor)?;
    let subnormal = bits.apply(sum, &[(B::SUB, anchor)])?;
    let is_odd = bits.apply(magnitude, &[(B::LSHR, dropped), (B::AND, 1)])?;
    let nudged = bits.join(B::ADD, magnitude, is_odd)?;
    let normal = bits.apply(nudged, &[(B::SUB, power(-15)), (B::ADD, (1 << (dropped - 1)) - 1), (B::LSHR, dropped)])?;
    let nan = bits.apply(magnitude, &[(B::LSHR, dropped), (B::AND, 0x1ff), (B::OR, 0x7e00)])?;
    let overflow = bits.number(0x7c00)?;

    let mut result = nan;
    for (bound, value) in [(infinity + 1, overflow), (power(16), normal), (power(-14), subnormal)] {
        result = bits.if_below(magnitude, bound, value, result)?;
    }
    let result = bits.join(B::OR, sign, result)?;
    bits.cast(CastOp::TRUNC, result, TypeId::I16)
}
