//! Arithmetic, comparisons, casts and shuffles, which instructions and constant expressions share.

use super::{Checked, require};
use crate::ir::flags::FlagSet;
use crate::ir::types::Kind;
use crate::ir::{BinaryOp, CastOp, ConstId, ConstantKind, Flags, Module, Predicate, TypeId, TypeKind};

/// Whether the module's release has the flags is the verifier's to say.
pub(super) fn check_flags(operation: &str, flags: Flags, allowed: FlagSet) -> Checked {
    let extra = flags.without(allowed.all());
    require!(extra == Flags::EMPTY, "`{operation}` cannot have the flag `{:?}`", extra.first());
    Ok(())
}

impl Module {
    pub(super) fn check_binary(&self, op: BinaryOp, left: TypeId, right: TypeId, flags: Flags) -> Checked {
        let name = op.name().ok_or_else(|| format!("there is no binary operation {}", op.0))?;
        require!(left == right, "the operands of `{name}` have types {} and {}", self.brief(left), self.brief(right));
        if op >= BinaryOp::FADD {
            require!(self.float_lane_bits(left).is_some(), "`{name}` takes floats, not {}", self.brief(left));
            return check_flags(name, flags, FlagSet::FAST_MATH);
        }
        require!(self.integer_lane_bits(left).is_some(), "`{name}` takes integers, not {}", self.brief(left));
        check_flags(name, flags, FlagSet::of_binary(op))
    }

    pub(super) fn check_compare(&self, predicate: Predicate, left: TypeId, right: TypeId, flags: Flags) -> Checked {
        let name = predicate.name().ok_or_else(|| format!("there is no predicate {}", predicate.0))?;
        require!(left == right, "the operands of `{name}` have types {} and {}", self.brief(left), self.brief(right));
        if predicate.is_float() {
            require!(self.float_lane_bits(left).is_some(), "`fcmp` takes floats, not {}", self.brief(left));
            return check_flags("fcmp", flags, FlagSet::FAST_MATH);
        }
        let is_ordered = self.integer_lane_bits(left).is_some() || self.pointer_lane_space(left).is_some();
        require!(is_ordered, "`icmp` takes integers or pointers, not {}", self.brief(left));
        check_flags("icmp", flags, FlagSet::of_compare(predicate))
    }

    pub(crate) fn check_cast(&self, op: CastOp, from: TypeId, to: TypeId, flags: Flags) -> Checked {
        let name = op.name().ok_or_else(|| format!("there is no cast {}", op.0))?;
        require!(self.is_valid_cast(op, from, to), "`{name}` cannot turn {} into {}", self.brief(from), self.brief(to));
        check_flags(name, flags, FlagSet::of_cast(op))
    }

    fn is_valid_cast(&self, op: CastOp, from: TypeId, to: TypeId) -> bool {
        if op == CastOp::BITCAST {
            return self.is_valid_bitcast(from, to);
        }
        let (integer, float) = (|ty| self.integer_lane_bits(ty), |ty| self.float_lane_bits(ty));
        let pointer = |ty| self.pointer_lane_space(ty);
        let (source, target) = match op {
            CastOp::TRUNC | CastOp::ZEXT | CastOp::SEXT => (integer(from), integer(to)),
            CastOp::FPTRUNC | CastOp::FPEXT => (float(from), float(to)),
            CastOp::FPTOUI | CastOp::FPTOSI => (float(from), integer(to)),
            CastOp::UITOFP | CastOp::SITOFP => (integer(from), float(to)),
            CastOp::PTRTOINT | CastOp::PTRTOADDR => (pointer(from), integer(to)),
            CastOp::INTTOPTR => (integer(from), pointer(to)),
            _ => (pointer(from), pointer(to)),
        };
        let fits = |(source, target): (u32, u32)| match op {
            CastOp::TRUNC | CastOp::FPTRUNC => source > target,
            CastOp::ZEXT | CastOp::SEXT | CastOp::FPEXT => source < target,
            CastOp::ADDRSPACECAST => source != target,
            _ => true,
        };
        source.zip(target).is_some_and(fits) && self.vector_shape(from) == self.vector_shape(to)
    }

    fn is_valid_bitcast(&self, from: TypeId, to: TypeId) -> bool {
        let is_single = |ty| {
            self.is_first_class(ty) && !matches!(self.type_code(ty), Kind::Array | Kind::Struct | Kind::NamedStruct)
        };
        let is_bytes = |ty| self.type_code(self.scalar_type(ty)) == Kind::Byte;
        let lanes = |ty| self.vector_shape(ty).unwrap_or((1, false));
        match (self.pointer_lane_space(from), self.pointer_lane_space(to)) {
            (Some(source), Some(target)) => source == target && lanes(from) == lanes(to),
            (Some(_), None) => is_bytes(to),
            (None, Some(_)) => is_bytes(from),
            (None, None) => is_single(from) && is_single(to) && self.primitive_bits(from) == self.primitive_bits(to),
        }
    }

    /// Whether a type is a float, or a vector, an array or a literal struct of one kind of float.
    pub(crate) fn is_made_of_floats(&self, ty: TypeId) -> bool {
        let mut part = ty;
        if let TypeKind::Struct(literal) = self.ty(part).kind()
            && let Some(first) = literal.fields().next()
            && literal.fields().all(|field| field == first)
        {
            part = first;
        }
        while let TypeKind::Array(array) = self.ty(part).kind() {
            part = array.element();
        }
        self.float_lane_bits(part).is_some()
    }

    /// Checks the flags of a phi, select or call, which may be fast-math flags where the result is made of floats.
    pub(super) fn check_result_flags(&self, operation: &str, flags: Flags, result: TypeId) -> Checked {
        if flags == Flags::EMPTY {
            return Ok(());
        }
        check_flags(operation, flags, FlagSet::FAST_MATH)?;
        let is_float = self.is_made_of_floats(result);
        require!(is_float, "a `{operation}` of type {} cannot have fast-math flags", self.brief(result));
        Ok(())
    }

    pub(super) fn check_select(&self, condition: TypeId, if_true: TypeId, if_false: TypeId) -> Checked {
        self.expect_type("the second choice of a `select`", if_false, if_true)?;
        require!(if_true != TypeId::TOKEN, "a `select` cannot choose between tokens");
        let shape = self.vector_shape(condition);
        require!(
            self.scalar_type(condition) == TypeId::I1 && (shape.is_none() || shape == self.vector_shape(if_true)),
            "a condition of type {} cannot select {}",
            self.brief(condition),
            self.brief(if_true)
        );
        Ok(())
    }

    pub(super) fn check_shuffle(&self, left: TypeId, right: TypeId, mask: ConstId) -> Checked {
        self.expect_type("the second vector of a `shufflevector`", right, left)?;
        let (mask, (length, is_scalable)) = (self.constant(mask), self.vector_shape(left).unwrap_or_default());
        let is_alike = self.vector_shape(mask.ty()).is_some_and(|shape| shape.1 == is_scalable);
        require!(
            is_alike && self.scalar_type(mask.ty()) == TypeId::I32,
            "a mask of type {} cannot shuffle {}",
            self.brief(mask.ty()),
            self.brief(left)
        );
        let limit = if is_scalable { 1 } else { 2 * u64::from(length) };
        let is_lane = |kind: ConstantKind<'_>| match kind {
            ConstantKind::Undef(_) | ConstantKind::Poison(_) | ConstantKind::Null(_) => true,
            ConstantKind::Integer(lane) => u64::from(lane.value() as u32) < limit,
            _ => false,
        };
        let is_in_range = match mask.kind() {
            ConstantKind::Aggregate(lanes) => lanes.elements().all(|lane| is_lane(self.constant(lane).kind())),
            ConstantKind::Data(data) => {
                data.bytes().as_chunks().0.iter().all(|&lane| u64::from(u32::from_le_bytes(lane)) < limit)
            }
            splat => is_lane(splat),
        };
        require!(is_in_range, "each lane of a shuffle's mask must be undefined or a number below {limit}");
        Ok(())
    }
}
