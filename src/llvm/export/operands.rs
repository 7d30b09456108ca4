//! The value operands of instructions, which count back from the next result.

use super::refusal::{expressible, inexpressible};
use super::{Exporter, UNNUMBERED};
use crate::error::{Error, Result};
use crate::ir::TypeId;
use crate::ir::word::{Tag, Word};

pub(super) fn is_metadata(word: Word) -> bool {
    matches!(word.tag(), Tag::Node | Tag::String | Tag::Group)
}

#[cold]
fn no_value(word: Word) -> Error {
    match word.tag() {
        Tag::Instruction => inexpressible("a use of an instruction that has no result"),
        Tag::Block => inexpressible("a block as this operand"),
        _ => inexpressible("metadata as this operand"),
    }
}

impl Exporter<'_> {
    /// The number and the type of a constant, an argument or a result.
    #[inline(always)]
    pub(super) fn value(&self, word: Word) -> Result<(u32, TypeId)> {
        let (locals, index) = (&self.locals, word.index());
        if word.is(Tag::Instruction) && locals.numbers[index] != UNNUMBERED {
            Ok((locals.numbers[index], locals.body.insts[index].ty))
        } else if word.is(Tag::Constant) || word.is(Tag::Global) {
            Ok((self.constant_number(word), self.constant_type(word)))
        } else if word.is(Tag::Argument) {
            Ok((locals.first_argument + index as u32, TypeId(locals.parameters[index])))
        } else {
            Err(no_value(word))
        }
    }

    #[inline]
    pub(super) fn push_relative(&mut self, number: u32) {
        self.push(self.locals.next.wrapping_sub(number));
    }

    /// Pushes a value, and its type if a reader has not met the value yet. Returns the type.
    #[inline]
    pub(super) fn push_value(&mut self, word: Word) -> Result<TypeId> {
        let (number, ty) = self.value(word)?;
        self.push_relative(number);
        if number >= self.locals.next {
            self.push_type(ty)?;
        }
        Ok(ty)
    }

    /// The number of a value whose type a reader takes to be `expected`.
    #[inline]
    pub(super) fn value_of(&self, word: Word, expected: TypeId) -> Result<u32> {
        let (number, ty) = self.value(word)?;
        expressible!(
            ty == expected && ty != TypeId::METADATA,
            "an operand of another type than the instruction implies"
        );
        Ok(number)
    }

    #[inline]
    pub(super) fn push_value_of(&mut self, word: Word, expected: TypeId) -> Result<()> {
        self.push_relative(self.value_of(word, expected)?);
        Ok(())
    }

    /// Pushes the type of a value and then the value. Returns the type.
    pub(super) fn push_type_and_value(&mut self, word: Word) -> Result<TypeId> {
        let ty = self.value(word)?.1;
        self.push_type(ty)?;
        self.push_value_of(word, ty)?;
        Ok(ty)
    }

    /// Pushes the blocks among `words` that are not null.
    #[inline]
    pub(super) fn push_blocks(&mut self, words: &[Word]) {
        self.record.extend(words.iter().filter(|word| !word.is_null()).map(|word| word.index() as u64));
    }

    /// Pushes integer fields.
    #[inline]
    pub(super) fn push_ints(&mut self, words: &[Word]) {
        self.record.extend(words.iter().map(|&word| self.module.int(word)));
    }
}
