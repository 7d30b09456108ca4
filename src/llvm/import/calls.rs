//! `call`, `invoke`, `callbr` and their operand bundles.

use super::globals::CONVENTION_MASK;
use super::importer::Importer;
use super::record::{Operands, entry, unknown};
use super::support::too_old;
use crate::error::{Result, ensure};
use crate::ir::instructions::{Kind, at};
use crate::ir::release::Feature;
use crate::ir::word::{Tag, TypeId, Word};
use crate::ir::{TailCall, groups, types};
use crate::llvm::codes::BUNDLE_METADATA_MARKER;
use crate::llvm::codes::call::{HAS_FLAGS, HAS_TYPE, INVOKE_HAS_TYPE, MUST_TAIL, NO_TAIL, TAIL};

/// Takes the calling convention out of `packed`, which may also hold `others` and must hold `has_type`.
#[inline]
fn convention(packed: u64, shift: u32, has_type: u64, others: u64) -> Result<Word> {
    if packed & !(CONVENTION_MASK << shift | others) != has_type {
        let lacks_type = packed & has_type == 0;
        return Err(if lacks_type { too_old("a call without its type") } else { unknown("options of a call", packed) });
    }
    Ok(Word::small((packed >> shift & CONVENTION_MASK) as u32))
}

impl Importer<'_> {
    #[inline]
    pub(super) fn read_call(&mut self, operands: &mut Operands<'_>) -> Result<()> {
        let (attributes, packed) = (self.attribute_list(operands.next()?)?, operands.next()?);
        let convention = convention(packed, 1, HAS_TYPE, TAIL | MUST_TAIL | NO_TAIL | HAS_FLAGS)?;
        let tail = match packed {
            _ if packed & NO_TAIL != 0 => TailCall::NOTAIL,
            _ if packed & MUST_TAIL != 0 => TailCall::MUSTTAIL,
            _ if packed & TAIL != 0 => TailCall::TAIL,
            _ => TailCall::NONE,
        };
        let flags = if packed & HAS_FLAGS == 0 { Word::NULL } else { self.fast_math(operands.next()?)? };
        let fields = [attributes, convention, Word::small(tail.number()), flags];
        self.with_words(|this, words| this.finish_call(Kind::Call, fields, operands, words))
    }

    pub(super) fn read_invoke(&mut self, operands: &mut Operands<'_>, words: &mut Vec<Word>) -> Result<()> {
        let attributes = self.attribute_list(operands.next()?)?;
        let convention = convention(operands.next()?, 0, INVOKE_HAS_TYPE, 0)?;
        let fields = [attributes, convention, self.block(operands)?, self.block(operands)?];
        self.finish_call(Kind::Invoke, fields, operands, words)
    }

    pub(super) fn read_call_branch(&mut self, operands: &mut Operands<'_>, words: &mut Vec<Word>) -> Result<()> {
        let attributes = self.attribute_list(operands.next()?)?;
        self.evidence.uses(Kind::CallBranch);
        let (convention, default) = (convention(operands.next()?, 1, HAS_TYPE, 0)?, self.block(operands)?);
        self.blocks(operands.counted()?, words)?;
        let targets = self.function.body.push_group(groups::Kind::Blocks, words);
        words.clear();
        self.finish_call(Kind::CallBranch, [attributes, convention, default, targets], operands, words)
    }

    /// Reads the type, the callee and the arguments. The last two `fields` are those of the kind of call.
    #[inline]
    fn finish_call(
        &mut self,
        kind: Kind,
        fields: [Word; 4],
        operands: &mut Operands<'_>,
        words: &mut Vec<Word>,
    ) -> Result<()> {
        let (signature, callee) = (self.ty(operands)?, self.typed_value(operands)?.word);
        let mut bundles = Word::NULL;
        if !self.function.bundles.is_empty() {
            bundles = self.function.body.push_group(groups::Kind::Bundles, &self.function.bundles);
            self.function.bundles.clear();
        }
        words.extend([callee, signature.0, fields[0], fields[1], bundles, fields[2], fields[3]]);
        debug_assert_eq!(words.len(), at::Call::arguments);

        let entry = self.module.table(Tag::Type).entries[signature.index()];
        ensure!(entry.kind == types::Kind::Function as u8, Malformed, "the type of a call is not a function type");
        let type_word = |this: &Self, at: usize| this.module.table(Tag::Type).words[entry.start as usize + at];
        for position in types::at::Function::parameters..entry.len as usize {
            words.push(match TypeId(type_word(self, position)) {
                TypeId::LABEL => self.block(operands)?,
                TypeId::METADATA => self.metadata_operand(self.absolute(operands.next()?))?,
                _ => self.value(operands)?,
            });
        }
        while !operands.is_empty() {
            let is_variadic = !type_word(self, types::at::Function::is_variadic).is_null();
            ensure!(is_variadic, Malformed, "a call has more arguments than its type");
            words.push(self.typed_value(operands)?.word);
        }
        self.emit(kind, TypeId(type_word(self, types::at::Function::result)), words);
        Ok(())
    }

    pub(super) fn read_bundle(&mut self, operands: &mut Operands<'_>, words: &mut Vec<Word>) -> Result<()> {
        words.push(entry(&self.bundle_tags, operands.next()?, "bundle tag")?);
        while let Some(&first) = operands.0.first() {
            words.push(if first == BUNDLE_METADATA_MARKER {
                self.evidence.uses(Feature::MetadataInBundles);
                self.metadata_operand(self.absolute(operands.take(2)?[1]))?
            } else {
                self.typed_value(operands)?.word
            });
        }
        let bundle = self.function.body.push_group(groups::Kind::Bundle, words);
        self.function.bundles.push(bundle);
        Ok(())
    }
}
