//! The type table.

use foldhash::HashMap;

use super::importer::Importer;
use super::record::{Operands, address_space, bit_width, entry, missing, unknown_record};
use super::support::too_old;
use crate::error::{Result, bail, ensure};
use crate::ir::release::Feature;
use crate::ir::table::Storage;
use crate::ir::types::{self, Kind};
use crate::ir::word::{Tag, TypeId, Word};
use crate::llvm::codes::ty;
use crate::llvm::evidence::named_by;

#[derive(Clone, Default)]
pub(super) struct Types {
    pub(super) by_id: Vec<TypeId>,
    /// The structs that were named before their records, by id.
    ahead: HashMap<u64, TypeId>,
    /// The name for the next struct or target type.
    next_name: Word,
    pub(super) is_read: bool,
    has_typed_pointers: bool,
    pub(super) has_opaque_pointers: bool,
}

impl Importer<'_> {
    #[inline(always)]
    pub(super) fn type_at(&self, id: u64) -> Result<TypeId> {
        entry(&self.types.by_id, id, "type")
    }

    /// Reads the id of a type.
    #[inline(always)]
    pub(super) fn ty(&self, operands: &mut Operands<'_>) -> Result<TypeId> {
        self.type_at(operands.next()?)
    }

    /// The type of the address of a `pointee`, in the module's style of pointers.
    #[inline]
    pub(super) fn pointer_to(&mut self, pointee: TypeId, space: u64) -> Result<TypeId> {
        if self.types.has_typed_pointers {
            return Ok(self.module.intern_pointer_to(pointee, address_space(space)?));
        }
        self.types.has_opaque_pointers = true;
        Ok(if space == 0 { TypeId::PTR } else { self.module.intern_type(Kind::Pointer, &[address_space(space)?]) })
    }

    /// What a pointer of an early release points to, where a record leaves that type out.
    pub(super) fn pointee(&self, pointer: TypeId, what: &str) -> Result<TypeId> {
        match self.module.ty(pointer).kind() {
            types::TypeKind::TypedPointer(typed) => Ok(typed.pointee()),
            _ => bail!(Malformed, "{what} has no type, and no typed pointer to take one from"),
        }
    }

    /// LLVM 14 writes opaque pointers if asked to. A module can say so only by the type of its globals.
    pub(super) fn weigh_opaque_pointers(&mut self) {
        let has_globals = self.module.table(Tag::Global).len() > 0;
        let is_mixed = self.may_mix_pointers() && (self.types.has_typed_pointers || !has_globals);
        if self.types.has_opaque_pointers && !is_mixed {
            self.evidence.suggests(Feature::OpaquePointers);
            self.evidence.uses_if(Feature::OpaquePointers, !has_globals);
        }
    }

    fn may_mix_pointers(&self) -> bool {
        let named = self.source.identity.producer.as_deref().and_then(named_by);
        named.is_some_and(|release| release.has(Feature::MixedPointers))
    }

    pub(super) fn read_types(&mut self) -> Result<()> {
        ensure!(self.types.by_id.is_empty(), Malformed, "the module has two type tables");
        self.types.is_read = true;
        let mut promised = None;
        self.each_record(|this, code, operands| {
            match code {
                ty::NUMENTRY => promised = Some(operands.next()?),
                ty::STRUCT_NAME => this.types.next_name = this.name_word(operands.rest())?,
                _ => {
                    let ty = this.with_words(|this, words| this.read_type(code, operands, words))?;
                    let id = this.types.by_id.len() as u64;
                    let is_awaited = !this.types.ahead.is_empty() && this.types.ahead.contains_key(&id);
                    ensure!(!is_awaited, Malformed, "type {id} is used before its record, but is not a named struct");
                    this.types.by_id.push(ty);
                }
            }
            Ok(())
        })?;
        if let Some(&id) = self.types.ahead.keys().min() {
            return Err(missing("type", id));
        }
        let count = self.types.by_id.len() as u64;
        ensure!(promised.is_none_or(|n| n == count), Malformed, "the type table has {count} types, not as it says");
        let is_mixed = self.types.has_typed_pointers && self.types.has_opaque_pointers;
        ensure!(!is_mixed || self.may_mix_pointers(), Malformed, "the type table has both typed and opaque pointers");
        Ok(())
    }

    /// A type inside another, which may be a struct that comes later.
    fn inner_type(&mut self, id: u64) -> Word {
        if id < self.types.by_id.len() as u64 {
            return self.types.by_id[id as usize].0;
        }
        let opaque = [Word::NULL, false.into(), true.into()];
        let declare =
            || TypeId(self.module.push_record(Tag::Type, Kind::NamedStruct as u8, Storage::Distinct, &opaque));
        self.types.ahead.entry(id).or_insert_with(declare).0
    }

    fn read_type(&mut self, code: u32, operands: &mut Operands<'_>, words: &mut Vec<Word>) -> Result<TypeId> {
        let kind = match code {
            ty::VOID => Kind::Void,
            ty::HALF => Kind::Half,
            ty::BFLOAT => Kind::BFloat,
            ty::FLOAT => Kind::Float,
            ty::DOUBLE => Kind::Double,
            ty::X86_FP80 => Kind::X86Fp80,
            ty::FP128 => Kind::Fp128,
            ty::PPC_FP128 => Kind::PpcFp128,
            ty::LABEL => Kind::Label,
            ty::METADATA => Kind::Metadata,
            ty::X86_MMX => Kind::X86Mmx,
            ty::X86_AMX => Kind::X86Amx,
            ty::TOKEN => Kind::Token,
            ty::INTEGER => {
                words.push(Word::small(bit_width(operands.next()?)?));
                Kind::Integer
            }
            ty::BYTE => {
                self.evidence.uses(Feature::ByteTypes);
                words.push(Word::small(bit_width(operands.next()?)?));
                Kind::Byte
            }
            ty::POINTER => {
                self.types.has_typed_pointers = true;
                self.evidence.uses_old(Feature::TypedPointers);
                words.extend([self.inner_type(operands.next()?), address_space(operands.or_zero())?]);
                Kind::TypedPointer
            }
            ty::OPAQUE_POINTER => {
                self.types.has_opaque_pointers = true;
                words.push(address_space(operands.next()?)?);
                Kind::Pointer
            }
            ty::ARRAY => {
                let length = self.module.int_word(operands.next()?);
                words.extend([self.inner_type(operands.next()?), length]);
                Kind::Array
            }
            ty::VECTOR => {
                let length = self.u32_word(operands.next()?)?;
                words.extend([self.inner_type(operands.next()?), length, (operands.or_zero() != 0).into()]);
                self.evidence.uses_if(Feature::ScalableVectors, !words[types::at::Vector::is_scalable].is_null());
                Kind::Vector
            }
            ty::FUNCTION => {
                let is_variadic = operands.flag()?;
                words.extend([self.inner_type(operands.next()?), is_variadic]);
                words.extend(operands.rest().iter().map(|&id| self.inner_type(id)));
                Kind::Function
            }
            ty::STRUCT_ANON => {
                words.push(operands.flag()?);
                words.extend(operands.rest().iter().map(|&id| self.inner_type(id)));
                Kind::Struct
            }
            ty::STRUCT_NAMED | ty::OPAQUE => return self.read_named_struct(code == ty::OPAQUE, operands, words),
            ty::TARGET_TYPE => {
                self.evidence.uses(Feature::TargetTypes);
                words.push(std::mem::take(&mut self.types.next_name));
                words.extend(operands.counted()?.iter().flat_map(|&id| [self.inner_type(id), Word::NULL]));
                for &integer in operands.rest() {
                    words.extend([Word::NULL, self.u32_word(integer)?]);
                }
                Kind::Target
            }
            ty::FUNCTION_OLD => return Err(too_old("a function type with attributes")),
            _ => return Err(unknown_record(code)),
        };
        self.evidence.uses_if(kind, matches!(kind, Kind::BFloat | Kind::X86Amx));
        Ok(self.module.intern_type(kind, words))
    }

    fn read_named_struct(
        &mut self,
        opaque: bool,
        operands: &mut Operands<'_>,
        words: &mut Vec<Word>,
    ) -> Result<TypeId> {
        let is_packed = operands.next()? != 0 && !opaque;
        words.extend([std::mem::take(&mut self.types.next_name), is_packed.into(), opaque.into()]);
        if !opaque {
            words.extend(operands.rest().iter().map(|&id| self.inner_type(id)));
        }
        Ok(match self.types.ahead.remove(&(self.types.by_id.len() as u64)) {
            Some(declared) => {
                self.module.table_mut(Tag::Type).rewrite(declared.index(), words);
                declared
            }
            None => TypeId(self.module.push_record(Tag::Type, Kind::NamedStruct as u8, Storage::Distinct, words)),
        })
    }
}
