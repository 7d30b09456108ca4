//! Types, by what an operation needs of them.

use crate::generator::fields::Generator;
use crate::ir::field::Sort;
use crate::ir::release::Feature;
use crate::ir::table::Storage;
use crate::ir::types::{BUILTIN, Kind, at};
use crate::ir::word::{Tag, Word};
use crate::ir::{TypeId, TypeKind};
use crate::text::syntax::accepted::Accepted;

/// The length of a vector and whether it scales, or `None` for a scalar.
pub(super) type Shape = Option<(u32, bool)>;

impl Generator<'_> {
    /// Fills the pool with types that memory can hold.
    pub(super) fn storable_types(&mut self) {
        for ty in (0..BUILTIN.len()).map(TypeId::at) {
            if self.module.is_storable(ty) && self.has_type_kind(self.module.type_code(ty)) {
                self.offer(ty.0);
            }
        }
        for _ in 0..self.count(20) {
            let kind = if self.choose.one_in(8) { Kind::NamedStruct } else { self.choose.pick(Kind::ALL) };
            if let Some(ty) = self.new_type(kind).filter(|&ty| self.module.is_storable(ty)) {
                self.offer(ty.0);
            }
        }
    }

    fn has_type_kind(&self, kind: Kind) -> bool {
        match kind {
            Kind::Pointer => !self.typing.has_typed_pointers,
            Kind::TypedPointer => self.typing.has_typed_pointers,
            _ => self.has(kind),
        }
    }

    fn new_type(&mut self, kind: Kind) -> Option<TypeId> {
        let mut words = self.record_with(kind.schema(), |choose| choose.below(4));
        self.keep_to_release(kind.schema(), &mut words);
        match kind {
            _ if !self.has_type_kind(kind) => return None,
            Kind::NamedStruct => return Some(self.named_struct(words)),
            // Constants of a type are made in full, so it must not be very wide.
            Kind::Integer | Kind::Byte => words[at::Integer::bits] = Word::small(self.choose.integer(300) as u32),
            Kind::Target => {
                let mut parameters: Vec<&[Word]> = words[at::Target::parameters..].chunks(2).collect();
                parameters.sort_by_key(|parameter| parameter[0].is_null());
                let one_part = |pair: &[Word]| [pair[0], if pair[0].is_null() { pair[1] } else { Word::NULL }];
                let name = self.module.bytes_word(self.choose.pick(&[b"a.b", b"c.d"]));
                words = [name].into_iter().chain(parameters.into_iter().flat_map(one_part)).collect();
            }
            _ => {}
        }
        self.module.check_type_parts(kind, &words).is_ok().then(|| self.module.intern_type(kind, &words))
    }

    fn named_struct(&mut self, mut words: Vec<Word>) -> TypeId {
        words[at::NamedStruct::name] = self.unique_name(words[at::NamedStruct::name]);
        let ty = TypeId(self.module.push_record(Tag::Type, Kind::NamedStruct as u8, Storage::Distinct, &words));
        let is_opaque = self.choose.one_in(4) && (!self.is_spellable || self.has(Accepted::OpaqueConstants));
        words[at::NamedStruct::is_opaque] = is_opaque.into();
        if is_opaque {
            words[at::NamedStruct::is_packed] = Word::NULL;
            words.truncate(at::NamedStruct::FIELDS);
        } else if self.choose.one_in(2) {
            words.push(self.pointer_to(ty).0);
        }
        self.fill(ty.0, &words);
        ty
    }

    pub(super) fn storable_type(&mut self) -> TypeId {
        self.type_where(|generator, ty| generator.module.type_code(ty) != Kind::X86Amx)
    }

    /// One of the pool's types that passes a test, or `i32`.
    pub(super) fn type_where(&mut self, is_wanted: fn(&Self, TypeId) -> bool) -> TypeId {
        let pool = self.pool(Tag::Type).iter().map(|&ty| TypeId(ty));
        let wanted: Vec<TypeId> = pool.filter(|&ty| is_wanted(self, ty)).collect();
        self.choose.try_pick(&wanted).unwrap_or(TypeId::I32)
    }

    /// Whether LLVM allows a global variable of a storable type, as it must for the keys and values of annotations.
    pub(super) fn fits_in_variable(&self, ty: TypeId) -> bool {
        match self.module.ty(ty).kind() {
            TypeKind::X86Amx(_) | TypeKind::Target(_) => false,
            TypeKind::Vector(vector) => !vector.is_scalable(),
            TypeKind::Array(array) => self.fits_in_variable(array.element()),
            TypeKind::NamedStruct(named) if named.is_opaque() => false,
            _ => self.module.ty(ty).struct_fields().into_iter().flatten().all(|field| self.fits_in_variable(field)),
        }
    }

    pub(super) fn integer_type(&mut self) -> TypeId {
        if self.choose.one_in(2) {
            self.type_where(|it, ty| it.module.type_code(ty) == Kind::Integer)
        } else {
            TypeId::I32
        }
    }

    pub(super) fn float_type(&mut self) -> TypeId {
        self.type_where(|generator, ty| generator.module.ty(ty).float_bits().is_some())
    }

    /// An integer, float or pointer type.
    pub(super) fn scalar_type(&mut self) -> TypeId {
        match self.choose.below(3) {
            0 => self.integer_type(),
            1 => self.float_type(),
            _ => self.pointer_to(TypeId::I8),
        }
    }

    pub(super) fn pointer_to(&mut self, pointee: TypeId) -> TypeId {
        let space = if self.choose.one_in(4) { self.choose.pick(&[1, 5, 0xff_ffff]) } else { 0 };
        self.pointer_in(space, pointee)
    }

    pub(super) fn pointer_in(&mut self, space: u32, pointee: TypeId) -> TypeId {
        if self.typing.has_typed_pointers {
            self.module.intern_type(Kind::TypedPointer, &[pointee.0, Word::small(space)])
        } else {
            self.module.intern_type(Kind::Pointer, &[Word::small(space)])
        }
    }

    pub(super) fn vector_shape(&mut self) -> Shape {
        Some((self.choose.pick(&[2, 1, 4]), self.choose.one_in(4) && self.has(Feature::ScalableVectors)))
    }

    pub(super) fn shape(&mut self) -> Shape {
        if self.choose.one_in(4) { self.vector_shape() } else { None }
    }

    pub(super) fn shaped(&mut self, scalar: TypeId, shape: Shape) -> TypeId {
        let Some((length, is_scalable)) = shape else { return scalar };
        self.module.intern_type(Kind::Vector, &[scalar.0, Word::small(length), is_scalable.into()])
    }

    /// A function type. An intrinsic's may have tokens, metadata and labels in it.
    pub(super) fn signature(&mut self, is_intrinsic: bool) -> TypeId {
        let result = match self.choose.below(4) {
            0 => TypeId::VOID,
            1 if is_intrinsic => TypeId::TOKEN,
            _ => self.storable_type(),
        };
        let mut words = vec![result.0, self.word(Sort::Bool)];
        for _ in 0..self.choose.below(4) {
            let special = [TypeId::TOKEN, TypeId::METADATA, TypeId::METADATA, TypeId::LABEL];
            words.push(
                if is_intrinsic && self.choose.one_in(2) { self.choose.pick(&special) } else { self.storable_type() }.0,
            );
        }
        self.module.intern_type(Kind::Function, &words)
    }

    pub(super) fn parameters(&self, signature: TypeId) -> Vec<TypeId> {
        self.module.ty(signature).as_function().into_iter().flat_map(|function| function.parameters()).collect()
    }
}
