//! Atomic operations, and atomic accesses of types that a release cannot access so.

use super::{Lowerer, Lowering};
use crate::ir::instructions::{Kind, at};
use crate::ir::release::{Feature, InReleases, Releases, Rule};
use crate::ir::typing::infer::Inferred;
use crate::ir::word::Word;
use crate::ir::{Align, BinaryOp as B, CastOp, Ordering, Predicate as P, RmwOp, TypeId};

impl Lowerer<'_> {
    /// The integer with all the bits of a value. A pointer that is more than its bits is refused.
    fn whole_integer(&mut self, ty: TypeId, row: Releases) -> TypeId {
        if self.module.pointer_lane_space(ty).is_some_and(|space| !self.layout.is_integral(space)) {
            self.refuse("this atomic access of a pointer that is not integral", row);
        }
        let bits = self.layout.of_type(self.module, ty).map_or(8, |layout| layout.bits());
        self.integers_like(TypeId::I8, u32::try_from(bits).unwrap_or(8))
    }

    fn pointer_integers(&mut self, ty: TypeId) -> Option<TypeId> {
        let space = self.module.pointer_lane_space(ty)?;
        Some(self.integers_like(ty, self.layout.pointer_bits(space)))
    }

    fn pack(&mut self, value: Word, integer: TypeId) -> Word {
        let lanes = self.pointer_integers(self.type_of(value));
        let value = lanes.map_or(value, |lanes| self.cast(CastOp::PTRTOINT, value, lanes));
        self.cast(CastOp::BITCAST, value, integer)
    }

    fn unpack(&mut self, value: Word, ty: TypeId) -> Word {
        let lanes = self.pointer_integers(ty);
        let value = self.cast(CastOp::BITCAST, value, lanes.unwrap_or(ty));
        self.cast(CastOp::INTTOPTR, value, ty)
    }

    /// The integer that an access goes through, if it is atomic and of a vector that the release cannot access so.
    #[inline]
    fn integer_for_access(&mut self, ordering: Word, ty: impl FnOnce(&Self) -> TypeId) -> Option<TypeId> {
        let feature = Feature::AtomicVectorAccess;
        let ty = (!ordering.is_null() && !self.has(feature)).then(|| ty(self))?;
        self.module.vector_shape(ty)?;
        self.note(Lowering::Atomic, feature.description());
        Some(self.whole_integer(ty, feature.releases()))
    }

    #[inline]
    pub(super) fn lower_atomic_load(&mut self, ty: TypeId, record: &mut [Word]) -> Option<Word> {
        let integer = self.integer_for_access(record[at::Load::ordering], |_| ty)?;
        record[at::Load::pointer] = self.repoint(record[at::Load::pointer], integer);
        let loaded = self.out.emit(Kind::Load, integer, record);
        Some(self.unpack(loaded, ty))
    }

    #[inline]
    pub(super) fn lower_atomic_store(&mut self, record: &mut [Word]) {
        let value = record[at::Store::value];
        if let Some(integer) = self.integer_for_access(record[at::Store::ordering], |this| this.type_of(value)) {
            record[at::Store::value] = self.pack(value, integer);
            record[at::Store::pointer] = self.repoint(record[at::Store::pointer], integer);
        }
    }

    /// Without an alignment, an operation has that of its size.
    fn lower_atomic_alignment(&mut self, align: &mut Word, ty: TypeId) {
        self.lower_alignment(align);
        if align.is_null() || self.has(Feature::AtomicAlignment) {
            return;
        }
        match std::mem::take(align).cmp(&self.size_as_alignment(ty)) {
            std::cmp::Ordering::Less => {
                self.refuse("an atomic operation aligned below its size", Feature::AtomicAlignment)
            }
            std::cmp::Ordering::Equal => {}
            std::cmp::Ordering::Greater => self.note(Lowering::Access, Feature::AtomicAlignment.description()),
        }
    }

    fn size_as_alignment(&self, ty: TypeId) -> Word {
        self.layout.of_type(self.module, ty).ok().and_then(|layout| Align::new(layout.store_size())).into()
    }

    pub(super) fn lower_compare_exchange(&mut self, record: &mut [Word]) {
        use at::CompareExchange::{align, expected, failure_ordering, success_ordering};
        let ty = self.type_of(record[expected]);
        self.lower_atomic_alignment(&mut record[align], ty);
        let raised = match [success_ordering, failure_ordering].map(|position| Ordering(record[position].0)) {
            _ if self.has(Rule::AnyFailureOrdering) => return,
            [success, Ordering::SEQ_CST] if success != Ordering::SEQ_CST => Ordering::SEQ_CST,
            [Ordering::MONOTONIC, Ordering::ACQUIRE] => Ordering::ACQUIRE,
            [Ordering::RELEASE, Ordering::ACQUIRE] => Ordering::ACQ_REL,
            _ => return,
        };
        self.note(Lowering::Access, "a `cmpxchg` that fails with a stronger ordering than it succeeds with");
        record[success_ordering] = Word(raised.0);
    }

    /// The releases that have an `atomicrmw` as it is.
    fn releases_of_rmw(&self, op: RmwOp, ty: TypeId, is_elementwise: bool) -> Releases {
        let (is_vector, is_float) = (self.module.vector_shape(ty).is_some(), self.module.float_lane_bits(ty).is_some());
        let is_plain_pointer = self.module.pointer_lane_space(ty).is_some_and(|space| self.layout.is_integral(space));
        let needs = [
            (true, RmwOp::NAMES.releases_of(op.0.into()).unwrap_or(Releases::ALL)),
            (is_elementwise, Feature::ElementwiseAtomics.releases()),
            (is_vector && (op == RmwOp::XCHG || !is_float), Feature::AtomicRmwOnVectors.releases()),
            (is_vector, Rule::AtomicFloatVectors.releases()),
            (self.module.is_pointer(ty), Rule::AtomicPointerExchange.releases()),
            (is_plain_pointer, Rule::ReadablePointerExchange.releases()),
            (is_float, Rule::AtomicFloatExchange.releases()),
        ];
        needs.iter().filter(|need| need.0).map(|need| need.1).max_by_key(|it| it.first).unwrap_or(Releases::ALL)
    }

    pub(super) fn lower_atomic_rmw(&mut self, ty: TypeId, record: &mut [Word]) -> Option<Word> {
        use at::AtomicRmw::{align, is_elementwise, op, pointer, value};
        let operation = RmwOp(record[op].0);
        let releases = self.releases_of_rmw(operation, ty, !record[is_elementwise].is_null());
        self.lower_atomic_alignment(&mut record[align], ty);
        if self.has(releases) {
            return None;
        }
        let (shown, integer) = (self.module.brief(ty).to_string(), self.whole_integer(ty, releases));
        self.note(Lowering::Atomic, format!("`atomicrmw {operation:?}` of `{shown}`"));
        record[pointer] = self.repoint(record[pointer], integer);
        if operation == RmwOp::XCHG {
            (record[value], record[is_elementwise]) = (self.pack(record[value], integer), Word::NULL);
            let old = self.out.emit(Kind::AtomicRmw, integer, record);
            return Some(self.unpack(old, ty));
        }
        let old = self.exchange_in_loop(ty, integer, record);
        if old.is_none() {
            self.refuse(format_args!("`atomicrmw {operation:?}` of `{shown}`"), releases);
        }
        old
    }

    /// The first load is only a guess, which the exchange checks. Old code generators for GPUs have no atomic load.
    fn exchange_in_loop(&mut self, ty: TypeId, integer: TypeId, rmw: &[Word]) -> Option<Word> {
        use at::AtomicRmw::{align, is_volatile, op, ordering, pointer, sync_scope, value};
        let stated = if rmw[align].is_null() { self.size_as_alignment(integer) } else { rmw[align] };
        let guess = self.out.emit(Kind::Load, integer, &[rmw[pointer], stated, true.into()]);
        let (before, again, after) = (self.out.current_block(), self.out.new_block(), self.out.new_block());
        self.out.emit(Kind::Branch, TypeId::VOID, &[again]);

        self.out.continue_in(again, Word::NULL);
        let found = self.out.reserve(integer);
        let expected = self.out.emit(Kind::Phi, integer, &[Word::NULL, guess, before, found, again]);
        let old = self.unpack(expected, ty);
        let new = self.combine(RmwOp(rmw[op].0), old, rmw[value]);
        let replacement = self.pack(new.unwrap_or(old), integer);
        let pair = self.module.intern_inferred(Inferred::WithFlag(integer))?;
        let (failure, is_weak) = (Word(Ordering::MONOTONIC.0), false.into());
        let operands = [rmw[pointer], expected, replacement, rmw[align], rmw[ordering], failure, is_weak];
        let record = [&operands[..], &[rmw[is_volatile], rmw[sync_scope]]].concat();
        let outcome = self.out.emit(Kind::CompareExchange, pair, &record);
        self.out.write(found, Kind::ExtractValue, &[outcome, Word(0)], &[], Word::NULL);
        let is_done = self.member(outcome, 1)?;
        self.out.emit(Kind::CondBranch, TypeId::VOID, &[is_done, after, again]);
        self.out.continue_in(after, Word::NULL);
        new.map(|_| old)
    }

    /// What an operation stores.
    fn combine(&mut self, op: RmwOp, old: Word, value: Word) -> Option<Word> {
        let ty = self.type_of(old);
        let by_intrinsic = |this: &mut Self, name| this.intrinsic(name, ty, &[old, value]);
        Some(match op {
            RmwOp::ADD => self.binary(B::ADD, old, value),
            RmwOp::SUB => self.binary(B::SUB, old, value),
            RmwOp::AND => self.binary(B::AND, old, value),
            RmwOp::OR => self.binary(B::OR, old, value),
            RmwOp::XOR => self.binary(B::XOR, old, value),
            RmwOp::FADD => self.binary(B::FADD, old, value),
            RmwOp::FSUB => self.binary(B::FSUB, old, value),
            RmwOp::NAND => {
                let both = self.binary(B::AND, old, value);
                self.binary_with(B::XOR, both, -1)
            }
            RmwOp::MAX => self.pick(P::SGT, old, value),
            RmwOp::MIN => self.pick(P::SLT, old, value),
            RmwOp::UMAX => self.pick(P::UGT, old, value),
            RmwOp::UMIN => self.pick(P::ULT, old, value),
            RmwOp::FMAX => by_intrinsic(self, "maxnum")?,
            RmwOp::FMIN => by_intrinsic(self, "minnum")?,
            RmwOp::FMAXIMUM => by_intrinsic(self, "maximum")?,
            RmwOp::FMINIMUM => by_intrinsic(self, "minimum")?,
            RmwOp::FMAXIMUMNUM => by_intrinsic(self, "maximumnum")?,
            RmwOp::FMINIMUMNUM => by_intrinsic(self, "minimumnum")?,
            RmwOp::USUB_SAT => by_intrinsic(self, "usub.sat")?,
            RmwOp::UINC_WRAP => {
                let (wraps, zero, next) =
                    (self.compare(P::UGE, old, value), self.zero(ty), self.binary_with(B::ADD, old, 1));
                self.select(wraps, zero, next)
            }
            RmwOp::UDEC_WRAP => {
                // One below zero is above every bound.
                let previous = self.binary_with(B::SUB, old, 1);
                self.pick(P::ULT, previous, value)
            }
            RmwOp::USUB_COND => {
                let (fits, difference) = (self.compare(P::UGE, old, value), self.binary(B::SUB, old, value));
                self.select(fits, difference, old)
            }
            _ => return None,
        })
    }
}
