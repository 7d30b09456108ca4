//! The instructions that need no file of their own. Each leaves its record on the stack.

use super::keywords::{OPCODES, Opcode, Operator};
use super::parser::Parser;
use crate::error::Result;
use crate::ir::field::Sort;
use crate::ir::flags::FlagSet;
use crate::ir::instructions::{Kind, at, traits};
use crate::ir::release::InReleases;
use crate::ir::word::{Tag, TypeId, Word};
use crate::ir::{BinaryOp, Predicate, TailCall};
use crate::text::syntax::accepted::Accepted;

/// The kind of an instruction, and the type of its result.
pub(super) type Read = (Kind, TypeId);

#[inline(always)]
pub(super) fn is_plain_integer(ty: TypeId) -> bool {
    (TypeId::I1..=TypeId::I128).contains(&ty)
}

impl Parser<'_> {
    /// `result` is the type of the function's.
    #[inline(always)]
    pub(super) fn instruction(&mut self, result: TypeId) -> Result<Read> {
        let start = self.at;
        match self.keyword(&OPCODES, "an instruction")? {
            Opcode::Kind(Kind::Load) => self.load(start),
            Opcode::Kind(Kind::Store) => self.store(start),
            Opcode::Kind(Kind::GetElementPtr) => self.element_address(start),
            Opcode::Kind(kind) if !self.module.has(kind) => {
                Err(self.lacking(kind.releases(), self.shown(start), start))
            }
            Opcode::Kind(kind) if kind.is_call() => self.call(kind, TailCall::NONE, start),
            Opcode::Kind(Kind::Branch) if self.is_at_word("label") => {
                self.block().map(|target| self.words.push(target))?;
                Ok((Kind::Branch, TypeId::VOID))
            }
            Opcode::Kind(Kind::Branch) => self.rarer_instruction(Kind::CondBranch, result, start),
            Opcode::Kind(kind) => self.rarer_instruction(kind, result, start),
            Opcode::Operator(operator) => self.operation(operator, start),
            Opcode::Tail(tail) => self.expect_word("call").and_then(|()| self.call(Kind::Call, tail, start)),
        }
    }

    /// Checks the record on the stack. `stated` is the type of its result, where its operands do not tell.
    pub(super) fn checked_instruction(&mut self, kind: Kind, stated: TypeId, start: usize) -> Result<Read> {
        let inferred = self.module.infer(kind, &self.words, |value| self.type_of(value));
        let inferred = inferred.map_err(|why| self.error_at(start, why))?;
        let ty = self.module.intern_inferred(inferred).unwrap_or(stated);
        self.checked(self.module.check_operand_types(kind, ty, &self.words, |value| self.type_of(value)), start)?;
        Ok((kind, ty))
    }

    /// Reads a comma that leads to another operand, and not to an attachment.
    #[inline(always)]
    pub(super) fn has_more_operands(&mut self) -> bool {
        let comma = self.at;
        if self.rest().starts_with(b", !") || !self.eat(b',') {
            return false;
        }
        let is_attachment = self.peek() == b'!';
        if is_attachment {
            self.at = comma;
        }
        !is_attachment
    }

    /// Reads a value with its type, for a field of a sort.
    pub(super) fn operand(&mut self, sort: Sort) -> Result<Word> {
        let (start, (_, value)) = (self.at, self.typed_value()?);
        let what = if sort.tags() & Tag::Block.bit() != 0 { "expected a block" } else { "expected a constant" };
        self.ensure(sort.allows(value), start, what).map(|()| value)
    }

    /// Pushes some fields of a kind, each a value with its type, with commas between them.
    pub(super) fn push_operands(&mut self, kind: Kind, positions: std::ops::Range<usize>) -> Result<()> {
        for (count, field) in kind.schema().fields[positions].iter().enumerate() {
            if count != 0 {
                self.expect(b',')?;
            }
            self.operand(field.sort).map(|value| self.words.push(value))?;
        }
        Ok(())
    }

    /// `T left, right`
    #[inline(always)]
    fn pair(&mut self) -> Result<(TypeId, Word, Word)> {
        let (ty, left) = self.typed_value()?;
        self.expect(b',')?;
        Ok((ty, left, self.value(ty)?))
    }

    fn operation(&mut self, operator: Operator, start: usize) -> Result<Read> {
        match operator {
            Operator::Unary(op) => {
                self.require_keyword(Kind::Unary, start)?;
                let (flags, (ty, operand)) = (self.flags(FlagSet::FAST_MATH)?, self.typed_value()?);
                self.words.extend([Word::small(op.0), operand, flags]);
                self.checked_instruction(Kind::Unary, ty, start)
            }
            Operator::Binary(op) => {
                let (flags, (ty, left, right)) = (self.flags(FlagSet::of_binary(op))?, self.pair()?);
                self.words.extend([Word::small(op.0), left, right, flags]);
                let is_plain = is_plain_integer(ty) && op < BinaryOp::FADD;
                if is_plain { Ok((Kind::Binary, ty)) } else { self.checked_instruction(Kind::Binary, ty, start) }
            }
            Operator::Cast(op, releases) => {
                self.require_keyword(releases, start)?;
                let (flags, (_, operand)) = (self.flags(FlagSet::of_cast(op))?, self.typed_value()?);
                self.expect_word("to")?;
                let ty = self.ty()?;
                self.words.extend([Word::small(op.0), operand, flags]);
                self.checked_instruction(Kind::Cast, ty, start)
            }
            Operator::Compare { is_float } => {
                let flags = self.flags(FlagSet::of_compare(if is_float { Predicate::FOEQ } else { Predicate::EQ }))?;
                let (predicate, (ty, left, right)) = (self.predicate(is_float)?, self.pair()?);
                self.words.extend([predicate, left, right, flags]);
                let is_plain = !is_float && (is_plain_integer(ty) || ty == TypeId::PTR);
                if is_plain {
                    Ok((Kind::Compare, TypeId::I1))
                } else {
                    self.checked_instruction(Kind::Compare, ty, start)
                }
            }
        }
    }

    #[inline(never)]
    fn rarer_instruction(&mut self, kind: Kind, result: TypeId, start: usize) -> Result<Read> {
        self.require_keyword(kind, start)?;
        let (fields, mut stated) = (kind.schema().fields.len(), TypeId::VOID);
        match kind {
            _ if kind.is::<{ traits::PLAIN }>() => self.push_operands(kind, 0..fields)?,
            Kind::Return => self.ret(result)?,
            Kind::Switch => self.switch()?,
            Kind::IndirectBranch => {
                self.push_operands(kind, 0..fields)?;
                self.expect(b',')?;
                self.push_blocks()?;
            }
            Kind::CleanupReturn | Kind::CatchReturn => {
                self.expect_word("from")?;
                let pad = self.value(TypeId::TOKEN)?;
                let is_catch = kind == Kind::CatchReturn;
                let target =
                    if is_catch { self.expect_word("to").and_then(|()| self.block())? } else { self.unwind()? };
                self.words.extend([pad, target]);
            }
            Kind::CatchSwitch | Kind::CatchPad | Kind::CleanupPad => self.pad(kind)?,
            Kind::LandingPad => stated = self.landing_pad()?,
            Kind::Phi => stated = self.phi(start)?,
            Kind::Select => {
                let flags = self.flags(FlagSet::SELECT)?;
                self.push_operands(kind, 0..at::Select::flags)?;
                self.words.push(flags);
            }
            Kind::ShuffleVector => self.push_operands(kind, 0..fields)?,
            Kind::VaArg => {
                self.push_operands(kind, 0..fields)?;
                self.expect(b',')?;
                stated = self.ty()?;
            }
            Kind::ExtractValue | Kind::InsertValue => {
                self.push_operands(kind, 0..fields)?;
                while self.has_more_operands() {
                    self.u32().map(|index| self.words.push(self.module.int_word(index.into())))?;
                    self.tick()?;
                }
            }
            Kind::Alloca => stated = self.alloca()?,
            Kind::Fence => self.scope_and_ordering().map(|(scope, ordering)| self.words.extend([ordering, scope]))?,
            Kind::CompareExchange => self.compare_exchange(start)?,
            Kind::AtomicRmw => self.read_modify_write(start)?,
            _ => return Err(self.error_at(start, format_args!("{} has no syntax", self.shown(start)))),
        }
        self.checked_instruction(kind, stated, start)
    }

    fn ret(&mut self, result: TypeId) -> Result<()> {
        let (start, ty) = (self.at, self.any_type()?);
        if ty != result {
            let (ty, result) = (self.module.brief(ty), self.module.brief(result));
            return Err(self.error_at(start, format_args!("the function returns {result}, not {ty}")));
        }
        if ty != TypeId::VOID {
            self.value(ty).map(|value| self.words.push(value))?;
        }
        Ok(())
    }

    fn switch(&mut self) -> Result<()> {
        self.push_operands(Kind::Switch, 0..at::Switch::cases)?;
        self.expect(b'[')?;
        let mut cases = Vec::new();
        while !self.eat(b']') {
            let (start, case) = (self.at, self.typed_constant()?);
            self.expect(b',')?;
            self.block().map(|target| self.words.extend([case, target]))?;
            cases.push((case, start));
            self.tick()?;
        }
        cases.sort_unstable();
        let repeated = cases.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1).min();
        repeated.map_or(Ok(()), |start| Err(self.error_at(start, "the `switch` already has this case")))
    }

    /// `[label %a, label %b]`
    pub(super) fn push_blocks(&mut self) -> Result<()> {
        self.list(*b"[]", |this| this.block().map(|block| this.words.push(block)))
    }

    fn unwind(&mut self) -> Result<Word> {
        self.expect_word("unwind")?;
        if self.eat_word("to") { self.expect_word("caller").map(|()| Word::NULL) } else { self.block() }
    }

    fn pad(&mut self, kind: Kind) -> Result<()> {
        self.expect_word("within")?;
        if self.peek() != b'%' && (kind == Kind::CatchPad || !self.is_at_word("none")) {
            return Err(self.expected("the enclosing pad"));
        }
        self.value(TypeId::TOKEN).map(|parent| self.words.push(parent))?;
        if kind != Kind::CatchSwitch {
            return self.list(*b"[]", |this| this.typed_value().map(|(_, argument)| this.words.push(argument)));
        }
        self.words.push(Word::NULL);
        let start = self.at;
        self.push_blocks()?;
        self.ensure(self.words.len() > at::CatchSwitch::handlers, start, "a `catchswitch` needs a handler")?;
        self.words[at::CatchSwitch::unwind] = self.unwind()?;
        Ok(())
    }

    fn landing_pad(&mut self) -> Result<TypeId> {
        let (ty, is_cleanup) = (self.ty()?, self.eat_word("cleanup"));
        self.words.push(is_cleanup.into());
        while let Some(clause) = ["catch", "filter"].iter().position(|keyword| self.eat_word(keyword)) {
            self.typed_constant().map(|matched| self.words.extend([(clause == 1).into(), matched]))?;
            self.tick()?;
        }
        Ok(ty)
    }

    fn phi(&mut self, start: usize) -> Result<TypeId> {
        let (flags, ty) = (self.flags(FlagSet::PHI)?, self.ty()?);
        self.words.push(flags);
        if self.peek() != b'[' {
            return self.accept(Accepted::EmptyPhis, start).map(|()| ty);
        }
        loop {
            self.expect(b'[')?;
            let value = self.value(ty)?;
            self.expect(b',')?;
            self.bare_block().map(|source| self.words.extend([value, source]))?;
            self.expect(b']')?;
            if !self.has_more_operands() {
                return Ok(ty);
            }
            self.tick()?;
        }
    }
}
