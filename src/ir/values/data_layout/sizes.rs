//! The size and alignment of a type.

use std::sync::PoisonError;

use foldhash::{HashMap, HashSet};

use super::DataLayout;
use super::parts::{Alignments, Class};
use super::target_types::StandIn;
use crate::error::{Error, Result, ensure, error};
use crate::ir::release::Feature;
use crate::ir::types::Kind;
use crate::ir::word::Word;
use crate::ir::{Align, Module, TypeId, TypeKind};

const BYTE_ALIGNED: Alignments = Alignments::of_bytes(1, 1);

/// The size and alignment of a type. The sizes of a [scalable](Self::is_scalable) one are for a `vscale` of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeLayout {
    bits: u64,
    alignments: Alignments,
    is_scalable: bool,
}

impl TypeLayout {
    /// The bytes from one element of an array to the next: C's `sizeof`, and LLVM's alloc size.
    pub fn size(&self) -> u64 {
        self.store_size().next_multiple_of(self.align().bytes())
    }

    /// The bytes that a store may write.
    pub fn store_size(&self) -> u64 {
        self.bits.div_ceil(8)
    }

    /// The bits that hold a value.
    pub fn bits(&self) -> u64 {
        self.bits
    }

    /// The alignment that the ABI requires, which a `load` or `store` has unless it states one.
    pub fn align(&self) -> Align {
        self.alignments.abi
    }

    /// The alignment to take where there is a choice, which an `alloca` has unless it states one.
    pub fn preferred_align(&self) -> Align {
        self.alignments.preferred
    }

    /// Whether the sizes are to be multiplied by `vscale`.
    pub fn is_scalable(&self) -> bool {
        self.is_scalable
    }

    fn fixed(bits: u32, alignments: Alignments) -> Self {
        Self { bits: bits.into(), alignments, is_scalable: false }
    }

    /// An array of this type, unless its bits overflow.
    fn repeated(self, length: u64) -> Option<Self> {
        Some(Self { bits: self.size().checked_mul(length)?.checked_mul(8)?, ..self })
    }
}

/// What is remembered of an array or a struct.
#[derive(Debug)]
pub(super) struct Measured {
    layout: TypeLayout,
    field_offsets: Box<[u64]>,
}

type Known = HashMap<TypeId, Measured>;

/// The types within an array or a struct.
fn members(module: &Module, ty: TypeId) -> Option<&[Word]> {
    match module.ty(ty).kind() {
        TypeKind::Array(array) => Some(&array.0.words[..1]),
        TypeKind::NamedStruct(named) if named.is_opaque() => None,
        _ => module.ty(ty).struct_fields().map(|fields| fields.words()),
    }
}

/// The alignment of what the string does not list.
fn natural(bits: u64) -> Alignments {
    let bytes = bits.div_ceil(8).next_power_of_two();
    Alignments::of_bytes(bytes, bytes)
}

fn no_size(module: &Module, ty: TypeId) -> Error {
    error!(Misuse, "{} has no size", module.brief(ty))
}

fn too_large(module: &Module, ty: TypeId) -> Error {
    error!(Misuse, "the size of {} is 2^64 bits or more", module.brief(ty))
}

impl DataLayout {
    /// The size and alignment of a type. Each type is measured once, however many others hold it.
    ///
    /// # Errors
    /// [`ErrorKind::Misuse`](crate::ErrorKind::Misuse) if the type has no size, as a function or an opaque struct has
    /// none, or if its size is 2^64 bits or more.
    ///
    /// # Panics
    /// It may, if the type is of another module.
    pub fn of_type(&self, module: &Module, ty: TypeId) -> Result<TypeLayout> {
        match members(module, ty) {
            Some(_) => self.with_measured(module, ty, |measured| measured.layout),
            None => self.of_single(module, ty),
        }
    }

    /// The bytes from the start of a struct to one of its fields.
    ///
    /// # Errors
    /// As [`of_type`](Self::of_type), and if the type is not a struct with that field.
    ///
    /// # Panics
    /// It may, if the type is of another module.
    pub fn field_offset(&self, module: &Module, ty: TypeId, field: usize) -> Result<u64> {
        let has_field = module.ty(ty).struct_fields().is_some_and(|fields| field < fields.len());
        ensure!(has_field, Misuse, "{} has no field {field}", module.brief(ty));
        self.with_measured(module, ty, |measured| measured.field_offsets[field])
    }

    /// Measures an array or a struct, the innermost of its members first.
    fn with_measured<T>(&self, module: &Module, root: TypeId, read: impl FnOnce(&Measured) -> T) -> Result<T> {
        let known = &mut *self.measured.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(measured) = known.get(&root) {
            return Ok(read(measured));
        }
        let (mut stack, mut entered) = (vec![(root, 0)], HashSet::from_iter([root]));
        while let Some((ty, next)) = stack.pop() {
            let Some(&member) = members(module, ty).and_then(|members| members.get(next)) else {
                known.insert(ty, self.of_aggregate(module, ty, known)?);
                continue;
            };
            stack.push((ty, next + 1));
            let member = TypeId(member);
            if members(module, member).is_some() && !known.contains_key(&member) {
                ensure!(entered.insert(member), Misuse, "{} contains itself", module.brief(member));
                stack.push((member, 0));
            }
        }
        Ok(read(&known[&root]))
    }

    /// All arrays and structs among its members are known.
    fn of_aggregate(&self, module: &Module, ty: TypeId, known: &Known) -> Result<Measured> {
        let of_member = |ty: TypeId| known.get(&ty).map_or_else(|| self.of_single(module, ty), |it| Ok(it.layout));
        let (fields, is_packed) = match module.ty(ty).kind() {
            TypeKind::Array(array) => {
                let layout = of_member(array.element())?.repeated(array.length());
                return Ok(Measured { layout: layout.ok_or_else(|| too_large(module, ty))?, field_offsets: [].into() });
            }
            TypeKind::Struct(literal) => (literal.fields(), literal.is_packed()),
            TypeKind::NamedStruct(named) => (named.fields(), named.is_packed()),
            _ => return Err(no_size(module, ty)),
        };
        let first = fields.get(0);
        let mut field_offsets = Vec::with_capacity(fields.len());
        let (mut end, mut align, mut is_scalable, mut is_uniform) = (0u64, BYTE_ALIGNED.abi, false, true);
        for field in fields {
            let layout = of_member(field)?;
            let field_align = if is_packed { BYTE_ALIGNED.abi } else { layout.align() };
            let start = end.next_multiple_of(field_align.bytes());
            field_offsets.push(start);
            // No size or alignment is above 2^61, so only the bits can overflow.
            end = start + layout.size();
            end.checked_mul(8).ok_or_else(|| too_large(module, ty))?;
            align = align.max(field_align);
            is_scalable |= layout.is_scalable;
            is_uniform &= Some(field) == first && module.type_code(field) == Kind::Vector;
        }
        if is_scalable && !is_uniform {
            return Err(no_size(module, ty));
        }
        let bits = end.next_multiple_of(align.bytes()).checked_mul(8).ok_or_else(|| too_large(module, ty))?;
        let abi = if is_packed { align } else { align.max(self.aggregates.abi) };
        let alignments = Alignments { abi, preferred: align.max(self.aggregates.preferred) };
        Ok(Measured { layout: TypeLayout { bits, alignments, is_scalable }, field_offsets: field_offsets.into() })
    }

    /// Of any type but an array or a struct.
    fn of_single(&self, module: &Module, ty: TypeId) -> Result<TypeLayout> {
        let scalar = self.of_scalar(module, module.scalar_type(ty)).ok_or_else(|| no_size(module, ty))?;
        let Some((length, is_scalable)) = module.vector_shape(ty) else { return Ok(scalar) };
        self.of_vector(module, scalar, length.into(), is_scalable).ok_or_else(|| too_large(module, ty))
    }

    fn of_scalar(&self, module: &Module, ty: TypeId) -> Option<TypeLayout> {
        let view = module.ty(ty);
        let bits = || module.primitive_bits(ty).0 as u32;
        let listed_or_natural =
            |class| TypeLayout::fixed(bits(), self.listed(class, bits().into()).unwrap_or(natural(bits().into())));
        Some(match view.kind() {
            TypeKind::Integer(_) | TypeKind::Byte(_) => self.of_integer(bits()),
            TypeKind::Pointer(_) | TypeKind::TypedPointer(_) => self.of_pointer(view.address_space()?),
            TypeKind::Half(_)
            | TypeKind::BFloat(_)
            | TypeKind::Float(_)
            | TypeKind::Double(_)
            | TypeKind::X86Fp80(_)
            | TypeKind::Fp128(_)
            | TypeKind::PpcFp128(_) => listed_or_natural(Class::Float),
            TypeKind::X86Mmx(_) => listed_or_natural(Class::Vector),
            TypeKind::X86Amx(_) => TypeLayout::fixed(bits(), Alignments::of_bytes(64, 64)),
            TypeKind::Target(target) => match StandIn::of(module, target)? {
                StandIn::Pointer => self.of_pointer(0),
                StandIn::Array { length, element_bits } => self.of_integer(element_bits).repeated(length)?,
                StandIn::Vector { length, element_bits, is_scalable } => {
                    self.of_vector(module, self.of_integer(element_bits), length, is_scalable)?
                }
            },
            TypeKind::Void(_)
            | TypeKind::Metadata(_)
            | TypeKind::Label(_)
            | TypeKind::Token(_)
            | TypeKind::Function(_)
            | TypeKind::Array(_)
            | TypeKind::Vector(_)
            | TypeKind::Struct(_)
            | TypeKind::NamedStruct(_) => return None,
        })
    }

    fn listed(&self, class: Class, bits: u64) -> Option<Alignments> {
        self.listed.get(&(class, bits.try_into().ok()?)).copied()
    }

    /// It is aligned as the next listed integer that is no narrower, or else as the widest.
    fn of_integer(&self, bits: u32) -> TypeLayout {
        let from = |bits| self.listed.range((Class::Integer, bits)..=(Class::Integer, u32::MAX));
        let listed = from(bits).next().or_else(|| from(0).next_back());
        TypeLayout::fixed(bits, listed.map_or(BYTE_ALIGNED, |row| *row.1))
    }

    fn of_pointer(&self, address_space: u32) -> TypeLayout {
        let pointer = self.pointer(address_space);
        TypeLayout::fixed(pointer.bits, pointer.alignments)
    }

    /// Its elements have no padding between them.
    fn of_vector(&self, module: &Module, element: TypeLayout, length: u64, is_scalable: bool) -> Option<TypeLayout> {
        let bits = element.bits.checked_mul(length)?;
        let span = if module.has(Feature::VectorsAlignAsArrays) { element.repeated(length)?.bits } else { bits };
        let unlisted = if self.vectors_align_as_elements { element.alignments } else { natural(span) };
        Some(TypeLayout { bits, alignments: self.listed(Class::Vector, bits).unwrap_or(unlisted), is_scalable })
    }
}
