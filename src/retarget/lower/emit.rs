//! Writing the code that takes an instruction's place. Little is checked here: an expansion is checked as a whole.

use super::Lowerer;
use crate::ir::instructions::{Kind, at};
use crate::ir::word::{ConstId, Word};
use crate::ir::{BinaryOp, CastOp, Predicate, TypeId, constants, types};

/// The longest vector that is spelt out, or worked on, lane by lane.
pub(super) const MOST_LANES: u32 = 4096;

impl Lowerer<'_> {
    #[inline]
    pub(super) fn type_of(&self, value: Word) -> TypeId {
        self.out.type_of(self.module, value)
    }

    /// The bits of each lane of an integer or a float.
    pub(super) fn lane_bits(&self, ty: TypeId) -> u32 {
        self.module.integer_lane_bits(ty).or_else(|| self.module.float_lane_bits(ty)).unwrap_or(1).max(1)
    }

    /// The length of a vector that is neither scalable nor too long.
    pub(super) fn fixed_lanes(&self, ty: TypeId) -> Option<u32> {
        self.module
            .vector_shape(ty)
            .filter(|&(length, is_scalable)| !is_scalable && length <= MOST_LANES)
            .map(|it| it.0)
    }

    pub(super) fn vector_of(&mut self, lane: TypeId, length: u32, is_scalable: bool) -> TypeId {
        let words = [lane.0, self.module.int_word(length.into()), is_scalable.into()];
        self.module.intern_type(types::Kind::Vector, &words)
    }

    /// `lane`, or as many of it as `like` has lanes.
    pub(super) fn in_lanes_of(&mut self, like: TypeId, lane: TypeId) -> TypeId {
        self.module.vector_shape(like).map_or(lane, |(length, is_scalable)| self.vector_of(lane, length, is_scalable))
    }

    pub(super) fn integers_like(&mut self, like: TypeId, bits: u32) -> TypeId {
        let bits = self.module.int_word(bits.into());
        let lane = self.module.intern_type(types::Kind::Integer, &[bits]);
        self.in_lanes_of(like, lane)
    }

    pub(super) fn pointer_to(&mut self, pointee: TypeId, space: u32) -> TypeId {
        let space = self.module.int_word(space.into());
        if self.has_typed_pointers {
            self.module.intern_type(types::Kind::TypedPointer, &[pointee.0, space])
        } else {
            self.module.intern_type(types::Kind::Pointer, &[space])
        }
    }

    pub(super) fn signature(&mut self, result: TypeId, arguments: &[Word]) -> TypeId {
        let parameters = arguments.iter().map(|&argument| self.type_of(argument).0);
        let words: Vec<Word> = [result.0, false.into()].into_iter().chain(parameters).collect();
        self.module.intern_type(types::Kind::Function, &words)
    }

    pub(super) fn zero(&mut self, ty: TypeId) -> Word {
        self.module.intern_zero(ty).0
    }

    pub(super) fn undef(&mut self, ty: TypeId) -> Word {
        self.module.intern_constant(constants::Kind::Undef, &[ty.0]).0
    }

    pub(super) fn aggregate(&mut self, ty: TypeId, elements: &[Word]) -> Word {
        self.module.intern_constant(constants::Kind::Aggregate, &[&[ty.0], elements].concat()).0
    }

    /// A constant in each lane of a type, which need not be a vector.
    pub(super) fn splat(&mut self, ty: TypeId, lane: Word) -> Word {
        let lane_type = self.module.scalar_type(ty);
        if lane == self.zero(lane_type) {
            return self.zero(ty);
        }
        match self.fixed_lanes(ty) {
            _ if lane_type == ty => lane,
            Some(length) => self.aggregate(ty, &vec![lane; length as usize]),
            None => {
                let (undef, index, mask) = (self.undef(ty), self.zero(TypeId::I32), self.in_lanes_of(ty, TypeId::I32));
                let first = self.module.intern_constant(constants::Kind::InsertElement, &[ty.0, undef, lane, index]);
                let words = [ty.0, first.0, undef, self.zero(mask)];
                self.module.intern_constant(constants::Kind::ShuffleVector, &words).0
            }
        }
    }

    /// An integer in each lane, from two's complement bytes that are cut or extended by their sign.
    pub(super) fn integer_of_bytes(&mut self, ty: TypeId, bytes: &[u8]) -> Word {
        self.expect_lanes(ty, false);
        let lane = self.module.intern_integer(self.module.scalar_type(ty), self.lane_bits(ty), bytes);
        self.splat(ty, lane.0)
    }

    pub(super) fn integer(&mut self, ty: TypeId, value: impl Into<i128>) -> Word {
        self.integer_of_bytes(ty, &value.into().to_le_bytes())
    }

    /// The least signed integer or, with `is_greatest`, the greatest.
    pub(super) fn signed_limit(&mut self, ty: TypeId, is_greatest: bool) -> Word {
        let top = self.lane_bits(ty) - 1;
        let mut bytes = vec![0u8; top as usize / 8];
        bytes.push(u8::MAX << (top % 8));
        bytes.iter_mut().filter(|_| is_greatest).for_each(|byte| *byte = !*byte);
        self.integer_of_bytes(ty, &bytes)
    }

    pub(super) fn unsigned_of(&self, word: Word) -> Option<u64> {
        self.integer_of(word).and_then(|_| self.module.constant_u64(ConstId(word)))
    }

    fn expect_lanes(&mut self, ty: TypeId, are_floats: bool) {
        let bits = if are_floats { self.module.float_lane_bits(ty) } else { self.module.integer_lane_bits(ty) };
        self.frame.is_ill_typed |= bits.is_none();
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: Word, right: Word) -> Word {
        self.out.emit(Kind::Binary, self.type_of(left), &[Word(op.0), left, right])
    }

    pub(super) fn binary_with(&mut self, op: BinaryOp, left: Word, right: impl Into<i128>) -> Word {
        let right = self.integer(self.type_of(left), right);
        self.binary(op, left, right)
    }

    pub(super) fn compare(&mut self, predicate: Predicate, left: Word, right: Word) -> Word {
        let ty = self.in_lanes_of(self.type_of(left), TypeId::I1);
        self.out.emit(Kind::Compare, ty, &[Word(predicate.0), left, right])
    }

    pub(super) fn compare_with(&mut self, predicate: Predicate, left: Word, right: impl Into<i128>) -> Word {
        let right = self.integer(self.type_of(left), right);
        self.compare(predicate, left, right)
    }

    pub(super) fn select(&mut self, condition: Word, if_true: Word, if_false: Word) -> Word {
        self.out.emit(Kind::Select, self.type_of(if_true), &[condition, if_true, if_false])
    }

    /// `left` where it stands in this relation to `right`, and else `right`.
    pub(super) fn pick(&mut self, predicate: Predicate, left: Word, right: Word) -> Word {
        let holds = self.compare(predicate, left, right);
        self.select(holds, left, right)
    }

    /// A value that has the type already stays as it is.
    pub(super) fn cast(&mut self, op: CastOp, value: Word, ty: TypeId) -> Word {
        if self.type_of(value) == ty { value } else { self.out.emit(Kind::Cast, ty, &[Word(op.0), value]) }
    }

    /// Cuts an integer, or extends it with `extension`.
    pub(super) fn resize(&mut self, extension: CastOp, value: Word, ty: TypeId) -> Word {
        let is_cut = self.lane_bits(self.type_of(value)) > self.lane_bits(ty);
        self.cast(if is_cut { CastOp::TRUNC } else { extension }, value, ty)
    }

    /// The bits of a float, lane by lane.
    pub(super) fn bits_of(&mut self, value: Word) -> Word {
        let ty = self.type_of(value);
        let bits = self.integers_like(ty, self.lane_bits(ty));
        self.cast(CastOp::BITCAST, value, bits)
    }

    /// The same address, as a pointer to another type.
    pub(super) fn repoint(&mut self, pointer: Word, pointee: TypeId) -> Word {
        let old = self.type_of(pointer);
        let lane = self.pointer_to(pointee, self.module.pointer_lane_space(old).unwrap_or(0));
        let ty = self.in_lanes_of(old, lane);
        self.cast(CastOp::BITCAST, pointer, ty)
    }

    /// One lane of a vector. Any other value is in every lane.
    pub(super) fn lane(&mut self, value: Word, position: u32) -> Word {
        let (ty, index) = (self.type_of(value), self.integer(TypeId::I32, position));
        let lane = self.module.scalar_type(ty);
        if lane == ty { value } else { self.out.emit(Kind::ExtractElement, lane, &[value, index]) }
    }

    pub(super) fn vector(&mut self, ty: TypeId, lanes: &[Word]) -> Word {
        let start = self.undef(ty);
        (0u32..).zip(lanes).fold(start, |vector, (position, &lane)| {
            let index = self.integer(TypeId::I32, position);
            self.out.emit(Kind::InsertElement, ty, &[vector, lane, index])
        })
    }

    pub(super) fn member(&mut self, aggregate: Word, position: u32) -> Option<Word> {
        let ty = self.module.ty(self.type_of(aggregate)).member(position.into())?;
        Some(self.out.emit(Kind::ExtractValue, ty, &[aggregate, Word(position)]))
    }

    pub(super) fn structure(&mut self, ty: TypeId, members: &[Word]) -> Word {
        let start = self.undef(ty);
        (0..).zip(members).fold(start, |whole, (at, &it)| self.out.emit(Kind::InsertValue, ty, &[whole, it, Word(at)]))
    }

    /// A plain call of a function.
    #[inline]
    pub(super) fn call(&mut self, callee: Word, signature: TypeId, result: TypeId, arguments: &[Word]) -> Word {
        let mut record = [Word::NULL; at::Call::arguments + 6];
        (record[at::Call::callee], record[at::Call::function_type]) = (callee, signature.0);
        let call = match record.get_mut(at::Call::arguments..at::Call::arguments + arguments.len()) {
            Some(room) => {
                room.copy_from_slice(arguments);
                self.out.emit(Kind::Call, result, &record[..at::Call::arguments + arguments.len()])
            }
            None => self.out.emit(Kind::Call, result, &[&record[..at::Call::arguments], arguments].concat()),
        };
        if result == TypeId::VOID { Word::NULL } else { call }
    }
}
