//! Numbering types as they are used, and writing their table.

use super::refusal::expressible;
use super::walk::{Visitor, Walk};
use super::{Exporter, UNNUMBERED};
use crate::error::Result;
use crate::ir::release::Feature;
use crate::ir::types::Kind;
use crate::ir::word::{Tag, Word};
use crate::ir::{Module, TypeId, TypeKind};
use crate::llvm::codes::ty;

pub(super) const MAX_INTEGER_BITS: u32 = 1 << 23;
const ADDRESS_SPACE_LIMIT: u32 = 1 << 24;

#[derive(Clone)]
pub(super) struct TypeTable {
    numbers: Vec<u32>,
    order: Vec<TypeId>,
    is_reached: Vec<bool>,
    /// Whether the pointers so far are typed, if there are any.
    has_typed_pointers: Option<bool>,
}

impl TypeTable {
    pub(super) fn new(module: &Module) -> Self {
        let len = module.table(Tag::Type).len();
        Self {
            numbers: vec![UNNUMBERED; len],
            order: Vec::new(),
            is_reached: vec![false; len],
            has_typed_pointers: None,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.order.len()
    }

    /// A table whose types are numbered by their places in a list. A null takes a number and has no record.
    pub(super) fn given(module: &Module, list: &[Word]) -> Self {
        let mut table = Self::new(module);
        for (number, &ty) in (0..).zip(list).filter(|(_, ty)| !ty.is_null()) {
            table.numbers[ty.index()] = number;
            table.order.push(TypeId(ty));
        }
        table
    }
}

/// Lists the types that a type is the first to reach, the parts first wherever there is no cycle.
struct Reach<'m, 't> {
    module: &'m Module,
    is_reached: &'t mut [bool],
    found: Vec<Word>,
}

impl<'m> Visitor<'m> for Reach<'m, '_> {
    fn enter(&mut self, word: Word) -> Option<&'m [Word]> {
        let is_new = word.is(Tag::Type) && !std::mem::replace(&mut self.is_reached[word.index()], true);
        is_new.then(|| self.module.record(word).words)
    }

    fn leave(&mut self, word: Word) {
        self.found.push(word);
    }
}

/// Numbers a type after its parts, but for named structs: only they may be referred to before their record.
struct Number<'m, 't> {
    module: &'m Module,
    table: &'t mut TypeTable,
    root: Option<Word>,
}

impl<'m> Visitor<'m> for Number<'m, '_> {
    fn enter(&mut self, word: Word) -> Option<&'m [Word]> {
        let is_root = self.root.take().is_some();
        let record =
            (word.is(Tag::Type) && self.table.numbers[word.index()] == UNNUMBERED).then(|| self.module.record(word))?;
        (is_root || record.kind != Kind::NamedStruct as u8).then_some(record.words)
    }

    fn leave(&mut self, word: Word) {
        self.table.numbers[word.index()] = self.table.order.len() as u32;
        self.table.order.push(TypeId(word));
    }
}

impl Exporter<'_> {
    #[inline]
    pub(super) fn type_number(&mut self, ty: TypeId) -> Result<u32> {
        match self.types.numbers[ty.index()] {
            UNNUMBERED => self.number_type(ty),
            number => Ok(number),
        }
    }

    #[inline]
    pub(super) fn push_type(&mut self, ty: TypeId) -> Result<()> {
        let number = self.type_number(ty)?;
        self.push(number);
        Ok(())
    }

    #[cold]
    fn number_type(&mut self, ty: TypeId) -> Result<u32> {
        let (module, mut walk) = (self.module, Walk::default());
        let mut reach = Reach { module, is_reached: &mut self.types.is_reached, found: Vec::new() };
        walk.run(ty.0, &mut reach);
        for word in reach.found {
            self.check_type(TypeId(word))?;
            walk.run(word, &mut Number { module, table: &mut self.types, root: Some(word) });
        }
        Ok(self.types.numbers[ty.index()])
    }

    pub(super) fn number_unused_types(&mut self) -> Result<()> {
        let module = self.module;
        for ty in module.named_types() {
            let name = module.bytes(module.record(ty.0).word(crate::ir::types::at::NamedStruct::name));
            self.type_number(ty).map_err(|error| error.within(format_args!("%{}", name.escape_ascii())))?;
        }
        Ok(())
    }

    fn check_type(&mut self, ty: TypeId) -> Result<()> {
        let view = self.module.ty(ty);
        if let Some(space) = view.address_space() {
            let is_typed = view.code() == Kind::TypedPointer;
            let may_mix = self.has(Feature::MixedPointers);
            if is_typed || !may_mix && !self.module.may_have_opaque_pointers() {
                self.require(if is_typed { Feature::TypedPointers } else { Feature::OpaquePointers })?;
            }
            let is_like_the_others = *self.types.has_typed_pointers.get_or_insert(is_typed) == is_typed;
            expressible!(is_like_the_others || may_mix, "typed and opaque pointers in one module");
            expressible!(space < ADDRESS_SPACE_LIMIT, "the address space {space}");
        }
        match view.kind() {
            TypeKind::X86Mmx(_) => self.require(Feature::MmxType)?,
            TypeKind::Integer(integer) => {
                expressible!((1..=MAX_INTEGER_BITS).contains(&integer.bits()), "the type i{}", integer.bits());
            }
            TypeKind::Byte(byte) => {
                self.require(Feature::ByteTypes)?;
                expressible!((1..=MAX_INTEGER_BITS).contains(&byte.bits()), "the type b{}", byte.bits());
            }
            TypeKind::BFloat(_) => self.require(Feature::BFloatType)?,
            TypeKind::X86Amx(_) => self.require(Feature::AmxType)?,
            TypeKind::Vector(vector) => {
                expressible!(vector.length() > 0, "a vector type without elements");
                if vector.is_scalable() {
                    self.require(Feature::ScalableVectors)?;
                }
            }
            TypeKind::NamedStruct(named) => {
                let is_sound = !named.is_opaque() || (named.fields().is_empty() && !named.is_packed());
                expressible!(is_sound, "the opaque struct %{} with a layout", named.name().escape_ascii());
            }
            TypeKind::Target(target) => {
                self.require(Feature::TargetTypes)?;
                let is_sound = target.parameters().is_sorted_by_key(|(ty, _)| ty.is_none())
                    && target.parameters().all(|(ty, integer)| ty.is_none() || integer == 0);
                expressible!(is_sound, "a target extension type whose types do not precede its integers");
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn write_types(&mut self) {
        self.out.enter(&self.formats.types);
        self.out.record(ty::NUMENTRY, &[self.types.order.len() as u64]);
        for ty in std::mem::take(&mut self.types.order) {
            let code = self.type_record(ty);
            self.emit(code);
        }
        self.out.exit();
    }

    fn push_parts(&mut self, parts: impl IntoIterator<Item = TypeId>) {
        self.record.extend(parts.into_iter().map(|part| u64::from(self.types.numbers[part.index()])));
    }

    fn name_next_type(&mut self, name: &[u8]) {
        if !name.is_empty() {
            self.emit_text(ty::STRUCT_NAME, name);
        }
    }

    fn type_record(&mut self, id: TypeId) -> u32 {
        match self.module.ty(id).kind() {
            TypeKind::Void(_) => ty::VOID,
            TypeKind::Metadata(_) => ty::METADATA,
            TypeKind::Label(_) => ty::LABEL,
            TypeKind::Token(_) => ty::TOKEN,
            TypeKind::Half(_) => ty::HALF,
            TypeKind::BFloat(_) => ty::BFLOAT,
            TypeKind::Float(_) => ty::FLOAT,
            TypeKind::Double(_) => ty::DOUBLE,
            TypeKind::X86Fp80(_) => ty::X86_FP80,
            TypeKind::Fp128(_) => ty::FP128,
            TypeKind::PpcFp128(_) => ty::PPC_FP128,
            TypeKind::X86Amx(_) => ty::X86_AMX,
            TypeKind::X86Mmx(_) => ty::X86_MMX,
            TypeKind::Integer(integer) => {
                self.push(integer.bits());
                ty::INTEGER
            }
            TypeKind::Byte(byte) => {
                self.push(byte.bits());
                ty::BYTE
            }
            TypeKind::Pointer(pointer) => {
                self.push(pointer.address_space());
                ty::OPAQUE_POINTER
            }
            TypeKind::TypedPointer(pointer) => {
                self.push_parts([pointer.pointee()]);
                self.push(pointer.address_space());
                ty::POINTER
            }
            TypeKind::Array(array) => {
                self.push(array.length());
                self.push_parts([array.element()]);
                ty::ARRAY
            }
            TypeKind::Vector(vector) => {
                self.push(vector.length());
                self.push_parts([vector.element()]);
                self.record.extend(vector.is_scalable().then_some(1));
                ty::VECTOR
            }
            TypeKind::Function(function) => {
                self.push(function.is_variadic());
                self.push_parts([function.result()].into_iter().chain(function.parameters()));
                ty::FUNCTION
            }
            TypeKind::Struct(literal) => {
                self.push(literal.is_packed());
                self.push_parts(literal.fields());
                ty::STRUCT_ANON
            }
            TypeKind::NamedStruct(named) => {
                self.name_next_type(named.name());
                self.push(named.is_packed());
                self.push_parts(named.fields());
                if named.is_opaque() { ty::OPAQUE } else { ty::STRUCT_NAMED }
            }
            TypeKind::Target(target) => {
                self.name_next_type(target.name());
                let types = target.parameters().filter_map(|(ty, _)| ty);
                self.push_len(types.clone().count());
                self.push_parts(types);
                self.record.extend(target.parameters().filter(|(ty, _)| ty.is_none()).map(|(_, n)| u64::from(n)));
                ty::TARGET_TYPE
            }
        }
    }
}
