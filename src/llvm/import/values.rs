//! LLVM's numbering of values, and the words that stand in for what is not yet read.

use super::importer::Importer;
use super::record::{Operands, entry, missing};
use crate::error::{Result, ensure};
use crate::ir::word::{Tag, TypeId, Word};

/// A value with its type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub(super) word: Word,
    pub(super) ty: TypeId,
}

/// The tags, unused by the model, of words that are replaced before a module is returned.
#[derive(Clone, Copy)]
pub(super) enum Ahead {
    /// Over the id of metadata that must be a string.
    Text = 28,
    /// Over the id of any metadata.
    Metadata,
    /// Over the position of a constant that waits for its operands.
    Constant,
    /// Over the id of a value.
    Value,
}

const _: () = assert!((Tag::Group as u32) < Ahead::Text as u32);

impl Ahead {
    #[inline]
    pub(super) fn word(self, id: u64) -> Result<Word> {
        if id >= Word::INDEX_LIMIT as u64 {
            return Err(missing(if matches!(self, Self::Text | Self::Metadata) { "metadata" } else { "value" }, id));
        }
        Ok(Word((self as u32) << Word::INDEX_BITS | id as u32))
    }

    #[inline]
    pub(super) fn is(self, word: Word) -> bool {
        word.0 >> Word::INDEX_BITS == self as u32
    }
}

#[inline]
pub(super) fn is_constant(word: Word) -> bool {
    word.is(Tag::Constant) || word.is(Tag::Global)
}

impl Importer<'_> {
    /// The id that a relative operand counts back to. Those ahead wrap at 32 bits.
    #[inline(always)]
    pub(super) fn absolute(&self, relative: u64) -> u64 {
        (self.values.len() as u32).wrapping_sub(relative as u32).into()
    }

    /// The value of an id, or a stand-in for it.
    #[inline(always)]
    pub(super) fn value_at(&mut self, id: u64) -> Result<Word> {
        match usize::try_from(id).ok().and_then(|index| self.values.get(index)) {
            Some(slot) => Ok(slot.word),
            None => self.value_ahead(id),
        }
    }

    pub(super) fn value_ahead(&mut self, id: u64) -> Result<Word> {
        self.function.has_values_ahead = true;
        Ahead::Value.word(id)
    }

    /// Reads a value whose type follows from the instruction.
    #[inline(always)]
    pub(super) fn value(&mut self, operands: &mut Operands<'_>) -> Result<Word> {
        self.value_at(self.absolute(operands.next()?))
    }

    /// Reads a value that is followed by its type if it lies ahead.
    #[inline(always)]
    pub(super) fn typed_value(&mut self, operands: &mut Operands<'_>) -> Result<Slot> {
        let id = self.absolute(operands.next()?);
        match self.values.get(id as usize) {
            Some(&slot) => Ok(slot),
            None => self.typed_value_ahead(id, operands.next()?),
        }
    }

    #[inline(never)]
    fn typed_value_ahead(&mut self, id: u64, ty: u64) -> Result<Slot> {
        let ty = self.type_at(ty)?;
        if ty == TypeId::METADATA {
            return Ok(Slot { word: self.metadata_operand(id)?, ty });
        }
        let word = self.value_ahead(id)?;
        let stated = *self.function.types_ahead.entry(word).or_insert(ty);
        ensure!(stated == ty, Malformed, "value {id} is used with two types");
        Ok(Slot { word, ty })
    }

    /// The constant of an id, which must be known by now.
    #[inline]
    pub(super) fn constant_at(&self, id: u64) -> Result<Word> {
        require_constant(entry(&self.values, id, "constant")?.word)
    }

    /// Reads the number of a basic block.
    #[inline(always)]
    pub(super) fn block(&self, operands: &mut Operands<'_>) -> Result<Word> {
        let id = operands.next()?;
        if id < self.function.declared_blocks {
            Ok(Word::new(Tag::Block, id as usize))
        } else {
            Err(missing("block", id))
        }
    }
}

#[inline]
pub(super) fn require_constant(word: Word) -> Result<Word> {
    ensure!(is_constant(word), Malformed, "an operand that must be a constant is not one");
    Ok(word)
}
