//! The instructions that address, read and write memory.

use super::instructions::{Read, is_plain_integer};
use super::parser::Parser;
use crate::error::Result;
use crate::ir::flags::FlagSet;
use crate::ir::instructions::{Kind, at};
use crate::ir::release::Feature;
use crate::ir::word::{TypeId, Word};
use crate::ir::{Align, Ordering, RmwOp};

/// Whether this is a builtin type that memory can hold.
#[inline(always)]
fn is_plain(ty: TypeId) -> bool {
    (TypeId::PTR..=TypeId::DOUBLE).contains(&ty)
}

impl Parser<'_> {
    /// Reads `, align N`, or gives null.
    #[inline(always)]
    fn stated_alignment(&mut self) -> Result<Word> {
        if !self.has_more_operands() {
            return Ok(Word::NULL);
        }
        self.expect_word("align")?;
        self.alignment()
    }

    fn ordering(&mut self) -> Result<Word> {
        self.named(Ordering::NAMES, Ordering::UNORDERED.0, "an atomic ordering")
    }

    pub(super) fn scope_and_ordering(&mut self) -> Result<(Word, Word)> {
        let scope = if self.eat_word("syncscope") { self.in_parentheses(Self::bytes_word)? } else { Word::NULL };
        Ok((scope, self.ordering()?))
    }

    /// Pushes what follows the operands of a load or store of a type, and checks the whole.
    #[inline(always)]
    fn access(&mut self, kind: Kind, [ty, pointer]: [TypeId; 2], options: [bool; 2], start: usize) -> Result<Read> {
        let [is_atomic, is_volatile] = options;
        let (scope, ordering) = if is_atomic { self.scope_and_ordering()? } else { Default::default() };
        let mut align = self.stated_alignment()?;
        if align.is_null() && !is_atomic && !self.module.has(Feature::ImpliedAlignment) {
            align = self.layout_of(ty, start)?.align().into();
        }
        self.words.extend([align, is_volatile.into(), ordering, scope]);
        let result = if kind == Kind::Load { ty } else { TypeId::VOID };
        let is_known = !is_atomic && pointer == TypeId::PTR && is_plain(ty);
        if is_known { Ok((kind, result)) } else { self.checked_instruction(kind, result, start) }
    }

    pub(super) fn load(&mut self, start: usize) -> Result<Read> {
        let (options, ty) = ([self.eat_word("atomic"), self.eat_word("volatile")], self.ty()?);
        self.expect(b',')?;
        let (pointer_type, pointer) = self.typed_value()?;
        self.words.push(pointer);
        self.access(Kind::Load, [ty, pointer_type], options, start)
    }

    pub(super) fn store(&mut self, start: usize) -> Result<Read> {
        let (options, (ty, value)) = ([self.eat_word("atomic"), self.eat_word("volatile")], self.typed_value()?);
        self.expect(b',')?;
        let (pointer_type, pointer) = self.typed_value()?;
        self.words.extend([value, pointer]);
        self.access(Kind::Store, [ty, pointer_type], options, start)
    }

    pub(super) fn element_address(&mut self, start: usize) -> Result<Read> {
        let (flags, source) = (self.flags(FlagSet::ADDRESS)?, self.ty()?);
        self.expect(b',')?;
        let (pointer_type, pointer) = self.typed_value()?;
        self.words.extend([source.0, flags, pointer]);
        let mut is_known = pointer_type == TypeId::PTR;
        while self.has_more_operands() {
            let (ty, index) = self.typed_value()?;
            is_known &= is_plain_integer(ty);
            self.words.push(index);
            self.tick()?;
        }
        if self.words.len() > at::GetElementPtr::indices {
            self.require_size(source, start)?;
        }
        let indices = &self.words[at::GetElementPtr::indices..];
        if is_known && (indices.len() < 2 || self.module.indexed_type(source, indices).is_ok()) {
            return Ok((Kind::GetElementPtr, TypeId::PTR));
        }
        self.checked_instruction(Kind::GetElementPtr, TypeId::VOID, start)
    }

    pub(super) fn alloca(&mut self) -> Result<TypeId> {
        let (is_inalloca, is_swifterror) = (self.eat_word("inalloca"), self.eat_word("swifterror"));
        let (start, ty) = (self.at, self.ty()?);
        let (mut count, mut align, mut space) = (self.small_integer(TypeId::I32, 1), Word::NULL, 0);
        let mut has_more = self.has_more_operands();
        if has_more && !self.is_at_word("align") && !self.is_at_word("addrspace") {
            (count, has_more) = (self.typed_value()?.1, self.has_more_operands());
        }
        if has_more && self.eat_word("align") {
            (align, has_more) = (self.alignment()?, self.has_more_operands());
        }
        if has_more {
            space = self.address_space()?.ok_or_else(|| self.expected("`align`, `addrspace` or an attachment"))?;
        }
        if align.is_null() && !self.module.has(Feature::ImpliedAlignment) {
            align = self.layout_of(ty, start)?.preferred_align().into();
        }
        self.words.extend([ty.0, count, align, is_inalloca.into(), is_swifterror.into()]);
        Ok(self.pointer_to(ty, space))
    }

    /// Reads an alignment, which is by default the size of the value.
    fn atomic_alignment(&mut self, value: Word, start: usize) -> Result<Word> {
        match self.stated_alignment()? {
            Word::NULL if !self.module.has(Feature::AtomicAlignment) => Ok(Word::NULL),
            Word::NULL => Ok(Align::new(self.layout_of(self.type_of(value), start)?.store_size()).into()),
            stated => self.require_feature(Feature::AtomicAlignment, start).map(|()| stated),
        }
    }

    pub(super) fn compare_exchange(&mut self, start: usize) -> Result<()> {
        let (is_weak, is_volatile) = (self.eat_word("weak"), self.eat_word("volatile"));
        self.push_operands(Kind::CompareExchange, 0..at::CompareExchange::align)?;
        let ((scope, success), failure) = (self.scope_and_ordering()?, self.ordering()?);
        let align = self.atomic_alignment(self.words[at::CompareExchange::expected], start)?;
        self.words.extend([align, success, failure, is_weak.into(), is_volatile.into(), scope]);
        Ok(())
    }

    pub(super) fn read_modify_write(&mut self, start: usize) -> Result<()> {
        let (is_volatile, keyword, is_elementwise) = (self.eat_word("volatile"), self.at, self.eat_word("elementwise"));
        if is_elementwise {
            self.require_keyword(Feature::ElementwiseAtomics, keyword)?;
        }
        self.named(RmwOp::NAMES, 0, "an atomic operation").map(|op| self.words.push(op))?;
        self.push_operands(Kind::AtomicRmw, at::AtomicRmw::pointer..at::AtomicRmw::align)?;
        let (scope, ordering) = self.scope_and_ordering()?;
        let align = self.atomic_alignment(self.words[at::AtomicRmw::value], start)?;
        self.words.extend([align, ordering, is_volatile.into(), scope, is_elementwise.into()]);
        Ok(())
    }
}
