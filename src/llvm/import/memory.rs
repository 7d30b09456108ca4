//! The instructions that address, read and write memory.

use super::importer::Importer;
use super::record::{Operands, alignment, entry, known, unknown};
use super::support::too_old;
use super::values::Slot;
use crate::error::Result;
use crate::ir::flags::FlagSet;
use crate::ir::instructions::Kind;
use crate::ir::release::Feature;
use crate::ir::word::{TypeId, Word};
use crate::ir::{Ordering, RmwOp, types};
use crate::llvm::codes::{RMW_ELEMENTWISE, function};

fn ordering(operands: &mut Operands<'_>) -> Result<Word> {
    known(Ordering::NAMES, operands.next()?, "atomic ordering")
}

impl Importer<'_> {
    /// The first two scopes are fixed, whatever the file calls them.
    fn sync_scope(&mut self, operands: &mut Operands<'_>) -> Result<Word> {
        match operands.next()? {
            0 => Ok(self.module.bytes_word(b"singlethread")),
            1 => Ok(Word::NULL),
            id => entry(&self.sync_scopes, id, "sync scope"),
        }
    }

    #[inline(always)]
    pub(super) fn read_load(&mut self, operands: &mut Operands<'_>, is_atomic: bool) -> Result<()> {
        let (pointer, ty) = (self.typed_value(operands)?.word, self.ty(operands)?);
        let (align, is_volatile) = (alignment(operands.next()?)?, operands.flag()?);
        if is_atomic {
            let words = [pointer, align, is_volatile, ordering(operands)?, self.sync_scope(operands)?];
            self.emit(Kind::Load, ty, &words);
        } else {
            self.emit(Kind::Load, ty, &[pointer, align, is_volatile]);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn read_store(&mut self, operands: &mut Operands<'_>, is_atomic: bool) -> Result<()> {
        let (pointer, value) = (self.typed_value(operands)?.word, self.typed_value(operands)?.word);
        let (align, is_volatile) = (alignment(operands.next()?)?, operands.flag()?);
        if is_atomic {
            let words = [value, pointer, align, is_volatile, ordering(operands)?, self.sync_scope(operands)?];
            self.emit(Kind::Store, TypeId::VOID, &words);
        } else {
            self.emit(Kind::Store, TypeId::VOID, &[value, pointer, align, is_volatile]);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn read_element_address(&mut self, operands: &mut Operands<'_>) -> Result<()> {
        self.with_words(|this, words| {
            let stored = operands.next()?;
            let (source, pointer) = (this.ty(operands)?, this.typed_value(operands)?);
            words.extend([source.0, this.flags(FlagSet::ADDRESS, stored)?, pointer.word]);
            // No builtin type is a vector, so most results are known without a look-up.
            let mut is_plain = pointer.ty == TypeId::PTR;
            while !operands.is_empty() {
                let index = this.typed_value(operands)?;
                is_plain &= index.ty.index() < types::BUILTIN.len();
                words.push(index.word);
            }
            if !is_plain {
                return this.emit_inferred(Kind::GetElementPtr, words);
            }
            this.emit(Kind::GetElementPtr, TypeId::PTR, words);
            Ok(())
        })
    }

    pub(super) fn read_alloca(&mut self, operands: &mut Operands<'_>) -> Result<()> {
        let (allocated, _count_type) = (self.ty(operands)?, self.ty(operands)?);
        let (count, packed) = (self.value_at(operands.next()?)?, operands.next()?);
        let [is_inalloca, has_type, is_swifterror] = [5, 6, 7].map(|bit| packed >> bit & 1 == 1);
        if !has_type {
            return Err(too_old("an `alloca` without its allocated type"));
        }
        if packed >> 11 != 0 {
            return Err(unknown("options of `alloca`", packed));
        }
        // The flags split the alignment in two.
        let align = alignment(packed & 31 | packed >> 8 << 5)?;
        self.evidence.uses_if(Feature::AllocaAddressSpace, !operands.is_empty());
        let ty = self.pointer_to(allocated, operands.optional().unwrap_or(self.spaces.stack.into()))?;
        self.emit(Kind::Alloca, ty, &[allocated.0, count, align, is_inalloca.into(), is_swifterror.into()]);
        Ok(())
    }

    pub(super) fn read_fence(&mut self, operands: &mut Operands<'_>) -> Result<()> {
        let words = [ordering(operands)?, self.sync_scope(operands)?];
        self.emit(Kind::Fence, TypeId::VOID, &words);
        Ok(())
    }

    fn atomic_alignment(&mut self, operands: &mut Operands<'_>) -> Result<Word> {
        let align = alignment(operands.or_zero())?;
        self.evidence.uses_if(Feature::AtomicAlignment, !align.is_null());
        Ok(align)
    }

    pub(super) fn read_compare_exchange(&mut self, operands: &mut Operands<'_>) -> Result<()> {
        let (pointer, expected) = (self.typed_value(operands)?.word, self.typed_value(operands)?.word);
        let (replacement, is_volatile, success) = (self.value(operands)?, operands.flag()?, ordering(operands)?);
        let (scope, failure, is_weak) = (self.sync_scope(operands)?, ordering(operands)?, operands.flag()?);
        let align = self.atomic_alignment(operands)?;
        let words = [pointer, expected, replacement, align, success, failure, is_weak, is_volatile, scope];
        self.emit_inferred(Kind::CompareExchange, &words)
    }

    pub(super) fn read_read_modify_write(&mut self, code: u32, operands: &mut Operands<'_>) -> Result<()> {
        let pointer = self.typed_value(operands)?;
        let value = if code == function::ATOMICRMW_OLD {
            self.evidence.uses_old(Feature::RmwTypeFromPointer);
            Slot { word: self.value(operands)?, ty: self.pointee(pointer.ty, "an `atomicrmw`")? }
        } else {
            self.typed_value(operands)?
        };
        let (pointer, packed) = (pointer.word, operands.next()?);
        let (op, is_elementwise) = (packed & !RMW_ELEMENTWISE, packed & RMW_ELEMENTWISE != 0);
        let op = self.dated(RmwOp::NAMES, op, "operation of `atomicrmw`")?;
        self.evidence.uses_if(Feature::ElementwiseAtomics, is_elementwise);
        let (is_volatile, ordering, scope) = (operands.flag()?, ordering(operands)?, self.sync_scope(operands)?);
        let align = self.atomic_alignment(operands)?;
        let words = [op, pointer, value.word, align, ordering, is_volatile, scope, is_elementwise.into()];
        self.emit(Kind::AtomicRmw, value.ty, &words);
        Ok(())
    }
}
