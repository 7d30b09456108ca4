//! Making types.

use crate::error::{Result, ensure, error};
use crate::ir::release::Feature;
use crate::ir::table::Storage;
use crate::ir::types::{Kind, at};
use crate::ir::word::{Tag, TypeId, Word};
use crate::ir::{Module, TypeKind};

macro_rules! plain_types {
    ($($name:ident = $kind:ident, $text:literal;)*) => {$(
        #[doc = concat!("`", $text, "`")]
        pub fn $name(&mut self) -> TypeId {
            self.intern_type(Kind::$kind, &[])
        }
    )*};
}

/// # Making types
///
/// The commonest are constants: [`TypeId::VOID`], [`TypeId::I32`], [`TypeId::PTR`], [`TypeId::DOUBLE`] and so on.
impl Module {
    plain_types! {
        half_type = Half, "half";
        bfloat_type = BFloat, "bfloat";
        x86_fp80_type = X86Fp80, "x86_fp80";
        fp128_type = Fp128, "fp128";
        ppc_fp128_type = PpcFp128, "ppc_fp128";
        x86_amx_type = X86Amx, "x86_amx";
        x86_mmx_type = X86Mmx, "x86_mmx";
    }

    /// `iN`
    pub fn int_type(&mut self, bits: u32) -> Result<TypeId> {
        self.type_of_width(Kind::Integer, bits)
    }

    /// `bN`, from LLVM 23.
    pub fn byte_type(&mut self, bits: u32) -> Result<TypeId> {
        self.type_of_width(Kind::Byte, bits)
    }

    fn type_of_width(&mut self, kind: Kind, bits: u32) -> Result<TypeId> {
        let bits = self.int_word(bits.into());
        self.checked_type(kind, &[bits], &[])
    }

    /// `ptr addrspace(N)`
    pub fn pointer_type(&mut self, address_space: u32) -> Result<TypeId> {
        ensure!(!self.has_typed_pointers(), Misuse, "this module has typed pointers; use `pointer_to`");
        let address_space = self.int_word(address_space.into());
        self.checked_type(Kind::Pointer, &[address_space], &[])
    }

    /// `T*`, up to LLVM 16. In a module for LLVM 15 or 16, the first of these makes typed pointers its dialect.
    pub fn typed_pointer_type(&mut self, pointee: TypeId, address_space: u32) -> Result<TypeId> {
        ensure!(self.has(Feature::TypedPointers), Misuse, "{} has no typed pointers; use `pointer_to`", self.release);
        let words = [self.word_of(pointee), self.int_word(address_space.into())];
        self.checked_type(Kind::TypedPointer, &words, &[])
    }

    /// A pointer to a type in the module's dialect: `T*` where pointers are typed, as in LLVM 14, and else `ptr`.
    pub fn pointer_to(&mut self, pointee: TypeId, address_space: u32) -> Result<TypeId> {
        self.own(pointee)?;
        if self.has_typed_pointers() {
            self.typed_pointer_type(pointee, address_space)
        } else {
            self.pointer_type(address_space)
        }
    }

    /// `[N x T]`
    pub fn array_type(&mut self, element: TypeId, length: u64) -> Result<TypeId> {
        let words = [self.word_of(element), self.int_word(length)];
        self.checked_type(Kind::Array, &words, &[])
    }

    /// `<N x T>`
    pub fn vector_type(&mut self, element: TypeId, length: u32) -> Result<TypeId> {
        self.any_vector_type(element, length, false)
    }

    /// `<vscale x N x T>`
    pub fn scalable_vector_type(&mut self, element: TypeId, length: u32) -> Result<TypeId> {
        self.any_vector_type(element, length, true)
    }

    fn any_vector_type(&mut self, element: TypeId, length: u32, is_scalable: bool) -> Result<TypeId> {
        let words = [self.word_of(element), self.int_word(length.into()), is_scalable.into()];
        self.checked_type(Kind::Vector, &words, &[])
    }

    /// `R (P, Q)`
    pub fn function_type(&mut self, result: TypeId, parameters: &[TypeId]) -> Result<TypeId> {
        self.checked_type(Kind::Function, &[self.word_of(result), false.into()], parameters)
    }

    /// `R (P, Q, ...)`
    pub fn variadic_function_type(&mut self, result: TypeId, parameters: &[TypeId]) -> Result<TypeId> {
        self.checked_type(Kind::Function, &[self.word_of(result), true.into()], parameters)
    }

    /// `{ T, U }`
    pub fn struct_type(&mut self, fields: &[TypeId]) -> Result<TypeId> {
        self.checked_type(Kind::Struct, &[false.into()], fields)
    }

    /// `<{ T, U }>`
    pub fn packed_struct_type(&mut self, fields: &[TypeId]) -> Result<TypeId> {
        self.checked_type(Kind::Struct, &[true.into()], fields)
    }

    /// `target("name", T, ..., N, ...)`
    pub fn target_type(&mut self, name: impl AsRef<[u8]>, types: &[TypeId], integers: &[u32]) -> Result<TypeId> {
        let mut words = vec![self.bytes_word(name.as_ref())];
        words.extend(self.own_all(types)?.into_iter().flat_map(|ty| [ty, Word::NULL]));
        words.extend(integers.iter().flat_map(|&integer| [Word::NULL, self.int_word(integer.into())]));
        Ok(self.intern_type(Kind::Target, &words))
    }

    /// `%name = type { T, U }`. The name must be free, or empty.
    pub fn add_struct(&mut self, name: impl AsRef<[u8]>, fields: &[TypeId]) -> Result<TypeId> {
        self.struct_type(fields)?;
        let ty = self.declare_struct(name)?;
        self.define_struct(ty, fields).map(|()| ty)
    }

    /// `%name = type opaque`, which can be used at once and defined later. The name must be free, or empty.
    pub fn declare_struct(&mut self, name: impl AsRef<[u8]>) -> Result<TypeId> {
        let name = name.as_ref();
        let word = self.bytes_word(name);
        ensure!(
            self.named_entry(Tag::Type, word).is_none(),
            Misuse,
            "there is already a type %{}",
            name.escape_ascii()
        );
        let words = [word, false.into(), true.into()];
        Ok(self.give(|module| module.push_record(Tag::Type, Kind::NamedStruct as u8, Storage::Distinct, &words)))
    }

    /// Gives an opaque struct its fields.
    pub fn define_struct(&mut self, ty: TypeId, fields: &[TypeId]) -> Result<()> {
        self.set_struct_body(ty, fields, false)
    }

    /// Gives an opaque struct its fields, with no padding between them.
    pub fn define_packed_struct(&mut self, ty: TypeId, fields: &[TypeId]) -> Result<()> {
        self.set_struct_body(ty, fields, true)
    }

    fn set_struct_body(&mut self, ty: TypeId, fields: &[TypeId], is_packed: bool) -> Result<()> {
        let ty = self.own(ty)?;
        let is_opaque = matches!(self.ty(ty).kind(), TypeKind::NamedStruct(named) if named.is_opaque());
        ensure!(is_opaque, Misuse, "{} is not an opaque struct", self.brief(ty));
        self.own_all(fields)?;
        ensure!(!fields.contains(&ty), Misuse, "{} cannot contain itself", self.brief(ty));
        let name = self.record(ty.0).word(at::NamedStruct::name);
        let words = self.type_words(Kind::NamedStruct, &[name, is_packed.into(), false.into()], fields)?;
        self.store_record(ty.0, &words);
        Ok(())
    }

    /// The struct of a name.
    pub fn struct_named(&mut self, name: impl AsRef<[u8]>) -> Option<TypeId> {
        let name = self.bytes_word(name.as_ref());
        self.named_entry(Tag::Type, name).map(|word| self.marked(TypeId(word)))
    }

    fn type_words(&mut self, kind: Kind, head: &[Word], list: &[TypeId]) -> Result<Vec<Word>> {
        let words: Vec<Word> = head.iter().copied().chain(list.iter().map(|&ty| self.word_of(ty))).collect();
        let words = self.own_record(None, kind.schema(), &words)?;
        self.check_type_parts(kind, &words).map_err(|cause| error!(Misuse, "{cause}"))?;
        Ok(words)
    }

    fn checked_type(&mut self, kind: Kind, head: &[Word], list: &[TypeId]) -> Result<TypeId> {
        let words = self.type_words(kind, head, list)?;
        Ok(self.intern_type(kind, &words))
    }

    /// A type in a role that only some kinds of type can have.
    pub(crate) fn part(&mut self, ty: TypeId, role: &str, is_allowed: impl Fn(Kind) -> bool) -> Result<Word> {
        let ty = self.own(ty)?;
        ensure!(is_allowed(self.ty(ty).code()), Misuse, "{} cannot be {role}", self.brief(ty));
        Ok(ty.0)
    }
}
