//! Constant expressions. They are held as written: LLVM folds them again when it reads the bitcode.

use super::constants::{Open, Shape, Start};
use super::keywords::Operator;
use super::parser::Parser;
use crate::error::Result;
use crate::ir::constants::{Kind, at, removed_expression};
use crate::ir::flags::FlagSet;
use crate::ir::release::Feature;
use crate::ir::word::{ConstId, Tag, TypeId, Word};
use crate::ir::{instructions, types};
use crate::text::syntax::accepted::Accepted;

/// The instruction whose fields are those of an expression, but for the type.
fn instruction_like(kind: Kind) -> Option<instructions::Kind> {
    use instructions::Kind as Instruction;
    Some(match kind {
        Kind::Unary => Instruction::Unary,
        Kind::Binary => Instruction::Binary,
        Kind::Compare => Instruction::Compare,
        Kind::Select => Instruction::Select,
        Kind::ExtractElement => Instruction::ExtractElement,
        Kind::InsertElement => Instruction::InsertElement,
        Kind::ShuffleVector => Instruction::ShuffleVector,
        _ => return None,
    })
}

/// The length of a record that has all the operands that the text gives it.
fn full_length(shape: Shape) -> usize {
    match shape {
        Shape::Aggregate | Shape::Expression(Kind::GetElementPtr) => usize::MAX,
        Shape::Expression(Kind::Binary) => at::Binary::flags,
        Shape::Expression(kind) => kind.schema().fields.len(),
        Shape::Splat => 2,
        Shape::Member(kind) => 1 + kind.schema().fields.len(),
    }
}

impl Parser<'_> {
    /// Reads from after an expression's keyword up to its first operand.
    pub(super) fn begin_expression(&mut self, keyword: Start, wanted: Option<TypeId>, start: usize) -> Result<()> {
        let (mut flags, mut operator) = (Word::NULL, None);
        let shape = match keyword {
            Start::Kind(kind) => self.require_keyword(kind, start).map(|()| Shape::Expression(kind))?,
            Start::Member(kind) => self.accept(Accepted::AggregateExpressions, start).map(|()| Shape::Member(kind))?,
            Start::Operator(which) => {
                let (kind, number) = match which {
                    Operator::Unary(op) => (Kind::Unary, op.0),
                    Operator::Binary(op) => {
                        flags = self.flags(FlagSet::of_binary(op))?;
                        (Kind::Binary, op.0)
                    }
                    Operator::Cast(op, releases) => {
                        self.require_keyword(releases, start).map(|()| (Kind::Cast, op.0))?
                    }
                    Operator::Compare { is_float } => (Kind::Compare, self.predicate(is_float)?.0),
                };
                operator = Some(Word::small(number));
                Shape::Expression(kind)
            }
            _ => self.accept(Accepted::Splats, start).map(|()| Shape::Splat)?,
        };
        self.open_constant(shape, wanted, start, flags)?;
        self.words.extend(operator);
        if shape == Shape::Expression(Kind::GetElementPtr) { self.begin_address() } else { self.expect(b'(') }
    }

    fn begin_address(&mut self) -> Result<()> {
        let (flags, start, mut range) = (self.flags(FlagSet::ADDRESS)?, self.at, [Word::NULL; 2]);
        if self.eat_word("inrange") {
            self.require(Feature::GepFlags, "`inrange` with offsets", start)?;
            self.expect(b'(')?;
            for (bound, end) in range.iter_mut().zip(*b",)") {
                *bound = self.integer(TypeId::I64, 64)?;
                self.expect(end)?;
            }
            let [lower, upper] = range.map(|bound| self.module.constant(ConstId(bound)).as_i64());
            self.ensure(lower < upper, start, "`inrange` must end after it starts")?;
        }
        self.expect(b'(')?;
        let source = self.ty()?;
        self.words.extend([source.0, flags, range[0], range[1], Word::NULL]);
        self.expect(b',')
    }

    /// Reads up to the type of the next operand, if there is one.
    #[inline]
    pub(super) fn has_next_operand(&mut self, open: Open) -> Result<bool> {
        let len = self.words.len() - open.base;
        if len == full_length(open.shape) || !self.eat(b',') {
            return Ok(false);
        }
        let start = self.at;
        if open.shape == Shape::Expression(Kind::GetElementPtr) && self.eat_word("inrange") {
            self.require(Feature::InrangeIndex, Feature::InrangeIndex.description(), start)?;
            let marked = &mut self.words[open.base + at::GetElementPtr::in_range_index];
            let is_first = marked.is_null();
            *marked = self.module.int_word((len - at::GetElementPtr::pointer) as u64);
            self.ensure(is_first, start, "only one index can be `inrange`")?;
        }
        Ok(true)
    }

    pub(super) fn close_expression(&mut self, kind: Kind, open: Open) -> Result<Word> {
        let Open { base, start, .. } = open;
        let shortest = match kind {
            Kind::GetElementPtr => 0,
            Kind::PointerAuth => at::PointerAuth::discriminator,
            _ => full_length(open.shape),
        };
        if self.words.len() - base < shortest {
            return Err(self.expected_mark(b','));
        }
        self.words.extend((kind == Kind::Binary).then_some(open.flags));
        let (words, type_of) = (&self.words[base..], |word| self.constant_type(word));
        let inferred = match (kind, instruction_like(kind)) {
            (_, Some(like)) => Some(self.module.infer(like, &words[1..], type_of)),
            (Kind::GetElementPtr, _) => {
                let source = TypeId(words[at::GetElementPtr::source_type]);
                Some(self.module.infer_address(source, &words[at::GetElementPtr::pointer..], type_of))
            }
            _ => None,
        };
        let inferred = inferred.transpose().map_err(|why| self.error_at(start, why))?;
        let ty = match inferred.and_then(|inferred| self.module.intern_inferred(inferred)) {
            Some(ty) => ty,
            None if kind == Kind::PointerAuth => self.complete_pointer_auth(open)?,
            None => self.expect_word("to").and_then(|()| self.ty())?,
        };
        self.expect(b')')?;
        self.words[base] = ty.0;
        if kind == Kind::GetElementPtr {
            self.fit_range(base, ty);
        }
        let known = self.module.table(Tag::Constant).len();
        let constant = self.module.intern_constant(kind, &self.words[base..]).0;
        if constant.index() == known {
            if let Some((name, releases)) = removed_expression(self.module.constant(ConstId(constant)).kind()) {
                self.require(releases, format_args!("`{name}` as a constant"), start)?;
            }
            self.checked(self.module.check_constant_types(kind, &self.words[base..]), start)?;
        }
        Ok(constant)
    }

    /// Gives the bounds of an `inrange` the width of an index into their address space.
    fn fit_range(&mut self, base: usize, ty: TypeId) {
        for position in [at::GetElementPtr::in_range_start, at::GetElementPtr::in_range_end] {
            let bound = self.words[base + position];
            let Some(value) = (!bound.is_null()).then(|| self.module.constant(ConstId(bound)).as_i64()).flatten()
            else {
                return;
            };
            let bits = self.layout.index_bits(self.module.pointer_lane_space(ty).unwrap_or(0)).clamp(1, 1 << 23);
            let index = self.module.intern_type(types::Kind::Integer, &[Word::small(bits)]);
            self.words[base + position] = self.module.intern_integer(index, bits, &value.to_le_bytes()).0;
        }
    }

    /// Adds the operands that were left out, which are zero, and gives the type.
    fn complete_pointer_auth(&mut self, open: Open) -> Result<TypeId> {
        let symbol = Feature::PtrAuthDeactivation;
        if self.words.len() - open.base > at::PointerAuth::deactivation_symbol {
            self.require(symbol, symbol.description(), open.start)?;
        }
        for position in self.words.len() - open.base..at::PointerAuth::FIELDS - usize::from(!self.module.has(symbol)) {
            let ty = if position == at::PointerAuth::discriminator { TypeId::I64 } else { TypeId::PTR };
            self.words.push(self.module.intern_zero(ty).0);
        }
        Ok(self.constant_type(self.words[open.base + at::PointerAuth::pointer]))
    }
}
