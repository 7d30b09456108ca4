//! Addresses, and the instructions that touch memory.

use super::operators::check_flags;
use super::{Checked, require};
use crate::ir::flags::FlagSet;
use crate::ir::release::{Feature, InReleases};
use crate::ir::types::Kind;
use crate::ir::word::Word;
use crate::ir::{Align, Flags, InstructionKind, Module, Ordering, RmwOp, TypeId, Value};

impl Align {
    /// Checks that LLVM can hold an alignment.
    pub(crate) fn check(align: Option<Self>) -> Checked {
        let bytes = align.map_or(1, Self::bytes);
        require!(bytes <= 1 << 32, "an alignment of {bytes} is above the largest, 2^32");
        Ok(())
    }
}

fn check_ordering(operation: &str, ordering: Ordering, refused: &[Ordering]) -> Checked {
    let is_allowed = ordering.name().is_some() && !refused.contains(&ordering);
    require!(is_allowed, "{operation} cannot have the ordering `{ordering:?}`");
    Ok(())
}

impl Module {
    /// Checks a GEP, instruction or constant, whose `operands` are the pointer and the indices.
    pub(super) fn check_address(
        &self,
        source: TypeId,
        flags: Flags,
        operands: &[Word],
        type_of: &dyn Fn(Word) -> TypeId,
    ) -> Checked {
        check_flags("getelementptr", flags, FlagSet::ADDRESS)?;
        let base = type_of(operands[0]);
        self.check_pointer("getelementptr", self.scalar_type(base), source)?;
        let mut shape = self.vector_shape(base);
        for ty in operands[1..].iter().map(|&index| type_of(index)) {
            require!(self.integer_lane_bits(ty).is_some(), "an index has type {}, not an integer type", self.brief(ty));
            if let Some(lanes) = self.vector_shape(ty) {
                require!(*shape.get_or_insert(lanes) == lanes, "the vectors of a `getelementptr` differ in length");
            }
        }
        self.indexed_type(source, &operands[1..])?;
        Ok(())
    }

    fn check_pointer(&self, operation: &str, pointer: TypeId, pointee: TypeId) -> Checked {
        require!(
            self.may_point_to(pointer, pointee),
            "`{operation}` needs a pointer to {}, not {}",
            self.brief(pointee),
            self.brief(pointer)
        );
        Ok(())
    }

    fn check_access(&self, operation: &str, pointer: TypeId, value: TypeId, align: Option<Align>) -> Checked {
        require!(self.is_storable(value), "`{operation}` cannot keep a {} in memory", self.brief(value));
        self.check_pointer(operation, pointer, value)?;
        Align::check(align)
    }

    fn check_atomic_size(&self, ty: TypeId) -> Checked {
        let (bits, is_scalable) = self.primitive_bits(ty);
        let fits = self.pointer_lane_space(ty).is_some() || bits >= 8 && bits.is_power_of_two();
        require!(fits && !is_scalable, "an atomic access takes a power of two of bytes, not {}", self.brief(ty));
        Ok(())
    }

    fn check_plain_or_atomic(&self, ty: TypeId, ordering: Ordering, scope: &[u8], align: Option<Align>) -> Checked {
        if ordering == Ordering::NOT_ATOMIC {
            require!(scope.is_empty(), "an access that is not atomic cannot have a sync scope");
            return Ok(());
        }
        require!(align.is_some(), "an atomic load or store needs an alignment");
        let scalar = self.ty(if self.has(Feature::AtomicVectorAccess) { self.scalar_type(ty) } else { ty });
        let is_scalar = matches!(scalar.code(), Kind::Integer | Kind::Byte | Kind::Pointer | Kind::TypedPointer);
        require!(is_scalar || scalar.float_bits().is_some(), "an atomic access cannot have type {}", self.brief(ty));
        self.check_atomic_size(ty)
    }

    fn check_rmw_operand(&self, op: RmwOp, ty: TypeId, is_elementwise: bool) -> Checked {
        if is_elementwise {
            let feature = Feature::ElementwiseAtomics;
            require!(self.has(feature), "`elementwise` exists only from {}", feature.releases().first);
            require!(self.vector_shape(ty).is_some(), "`elementwise` takes a vector, not {}", self.brief(ty));
        }
        let lane = self.ty(if self.has(Feature::AtomicRmwOnVectors) { self.scalar_type(ty) } else { ty });
        let fits = match op {
            RmwOp::XCHG => {
                matches!(lane.code(), Kind::Integer | Kind::Byte | Kind::Pointer | Kind::TypedPointer)
                    || lane.float_bits().is_some()
            }
            RmwOp::FADD | RmwOp::FSUB | RmwOp::FMAX | RmwOp::FMIN => self.float_lane_bits(ty).is_some(),
            _ if op >= RmwOp::FMAXIMUM => self.float_lane_bits(ty).is_some(),
            _ => lane.integer_bits().is_some(),
        };
        require!(op.name().is_some(), "there is no `atomicrmw` operation {}", op.0);
        require!(fits, "`atomicrmw {op:?}` cannot work on {}", self.brief(ty));
        self.check_atomic_size(ty)
    }

    /// Checks an instruction that touches memory. Any other passes.
    pub(super) fn check_memory(
        &self,
        inst: InstructionKind<'_>,
        ty: TypeId,
        type_of: &dyn Fn(Value) -> TypeId,
    ) -> Checked {
        const WEAK: [Ordering; 3] = [Ordering::NOT_ATOMIC, Ordering::UNORDERED, Ordering::MONOTONIC];
        match inst {
            InstructionKind::Alloca(alloca) => {
                let count = type_of(alloca.count());
                let is_integer = self.type_code(count) == Kind::Integer;
                require!(is_integer, "the count of an `alloca` has type {}, not an integer type", self.brief(count));
                self.check_access("alloca", ty, alloca.allocated_type(), alloca.align())
            }
            InstructionKind::Load(load) => {
                self.check_access("load", type_of(load.pointer()), ty, load.align())?;
                check_ordering("a `load`", load.ordering(), &[Ordering::RELEASE, Ordering::ACQ_REL])?;
                self.check_plain_or_atomic(ty, load.ordering(), load.sync_scope(), load.align())
            }
            InstructionKind::Store(store) => {
                let value = type_of(store.value());
                self.check_access("store", type_of(store.pointer()), value, store.align())?;
                check_ordering("a `store`", store.ordering(), &[Ordering::ACQUIRE, Ordering::ACQ_REL])?;
                self.check_plain_or_atomic(value, store.ordering(), store.sync_scope(), store.align())
            }
            InstructionKind::Fence(fence) => check_ordering("a `fence`", fence.ordering(), &WEAK),
            InstructionKind::CompareExchange(exchange) => {
                let value = type_of(exchange.expected());
                self.check_access("cmpxchg", type_of(exchange.pointer()), value, exchange.align())?;
                self.expect_type("the replacement of a `cmpxchg`", type_of(exchange.replacement()), value)?;
                let fits = self.type_code(value) == Kind::Integer || self.is_pointer(value);
                require!(fits, "`cmpxchg` takes an integer or a pointer, not {}", self.brief(value));
                check_ordering("a `cmpxchg`", exchange.success_ordering(), &WEAK[..2])?;
                let refused = [Ordering::NOT_ATOMIC, Ordering::UNORDERED, Ordering::RELEASE, Ordering::ACQ_REL];
                check_ordering("a `cmpxchg` that fails", exchange.failure_ordering(), &refused)?;
                self.check_atomic_size(value)
            }
            InstructionKind::AtomicRmw(rmw) => {
                let value = type_of(rmw.value());
                self.check_access("atomicrmw", type_of(rmw.pointer()), value, rmw.align())?;
                check_ordering("an `atomicrmw`", rmw.ordering(), &WEAK[..2])?;
                self.check_rmw_operand(rmw.op(), value, rmw.is_elementwise())
            }
            _ => Ok(()),
        }
    }
}
