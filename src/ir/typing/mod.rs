//! The type rules of one type, constant or instruction by itself. The builder and the verifier both ask here.
//!
//! What needs the rest of a function, the data layout or the bodies of named structs is the verifier's alone.

pub(crate) mod carried;
mod constants;
pub(crate) mod infer;
mod instructions;
mod memory;
mod operators;

use std::fmt;

use super::module::Module;
use super::release::Feature;
use super::types::{self, Kind, TypeKind};
use super::word::{TypeId, Word};

/// Nothing, or what is wrong.
pub(crate) type Checked = Result<(), String>;

/// Returns a message from the enclosing function unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(format!($($message)*));
        }
    };
}

pub(crate) use require;

/// The widest integer type.
const MAX_BITS: u32 = 1 << 23;
const MAX_ADDRESS_SPACE: u32 = (1 << 24) - 1;

/// A type in a message. Only its outer levels are spelt out, so that a message is short whatever the type.
#[derive(Clone, Copy)]
pub(crate) struct Brief<'a> {
    module: &'a Module,
    ty: TypeId,
    levels: u32,
}

impl fmt::Display for Brief<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(levels) = self.levels.checked_sub(1) else { return f.write_str("...") };
        let inner = |ty: TypeId| Self { ty, levels, ..*self };
        let list = |types: super::List<'_, TypeId>| {
            let rest = (types.len() > 6).then(|| "...".to_owned());
            types.take(6).map(|ty| inner(ty).to_string()).chain(rest).collect::<Vec<_>>().join(", ")
        };
        let space = |space: u32| if space == 0 { String::new() } else { format!(" addrspace({space})") };
        let view = self.module.ty(self.ty);
        match view.kind() {
            TypeKind::Integer(ty) => write!(f, "i{}", ty.bits()),
            TypeKind::Byte(ty) => write!(f, "b{}", ty.bits()),
            TypeKind::Pointer(ty) => write!(f, "ptr{}", space(ty.address_space())),
            TypeKind::TypedPointer(ty) => write!(f, "{}{}*", inner(ty.pointee()), space(ty.address_space())),
            TypeKind::Array(ty) => write!(f, "[{} x {}]", ty.length(), inner(ty.element())),
            TypeKind::Vector(ty) => {
                let scale = if ty.is_scalable() { "vscale x " } else { "" };
                write!(f, "<{scale}{} x {}>", ty.length(), inner(ty.element()))
            }
            TypeKind::Function(ty) => {
                let rest = ["", ", ...", "..."][usize::from(ty.is_variadic()) << u8::from(ty.parameters().is_empty())];
                write!(f, "{} ({}{rest})", inner(ty.result()), list(ty.parameters()))
            }
            TypeKind::Struct(ty) if ty.is_packed() => write!(f, "<{{ {} }}>", list(ty.fields())),
            TypeKind::Struct(ty) => write!(f, "{{ {} }}", list(ty.fields())),
            TypeKind::NamedStruct(ty) if ty.name().is_empty() => f.write_str("an unnamed struct"),
            TypeKind::NamedStruct(ty) => write!(f, "%{}", Abridged(ty.name())),
            TypeKind::Target(ty) => write!(f, "target(\"{}\")", Abridged(ty.name())),
            _ => f.write_str(view.code().schema().label),
        }
    }
}

/// A name in a message: escaped, and cut if it is very long.
pub(crate) struct Abridged<'a>(pub(crate) &'a [u8]);

impl fmt::Display for Abridged<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shown, rest) = self.0.split_at(self.0.len().min(512));
        write!(f, "{}{}", shown.escape_ascii(), if rest.is_empty() { "" } else { "..." })
    }
}

/// The word at a position of a record that may be trimmed.
#[inline]
fn field(words: &[Word], position: usize) -> Word {
    words.get(position).copied().unwrap_or_default()
}

impl Module {
    pub(crate) fn brief(&self, ty: TypeId) -> Brief<'_> {
        Brief { module: self, ty, levels: 4 }
    }

    #[inline]
    pub(crate) fn type_code(&self, ty: TypeId) -> Kind {
        self.ty(ty).code()
    }

    /// The length and scalability, if this is a vector type.
    #[inline]
    pub(crate) fn vector_shape(&self, ty: TypeId) -> Option<(u32, bool)> {
        self.ty(ty).as_vector().map(|vector| (vector.length(), vector.is_scalable()))
    }

    /// The width of an integer, or of the integers of a vector.
    #[inline]
    pub(crate) fn integer_lane_bits(&self, ty: TypeId) -> Option<u32> {
        self.ty(self.scalar_type(ty)).integer_bits()
    }

    /// The width of a float, or of the floats of a vector.
    #[inline]
    pub(crate) fn float_lane_bits(&self, ty: TypeId) -> Option<u32> {
        self.ty(self.scalar_type(ty)).float_bits()
    }

    /// The address space of a pointer, or of the pointers of a vector.
    #[inline]
    pub(crate) fn pointer_lane_space(&self, ty: TypeId) -> Option<u32> {
        self.ty(self.scalar_type(ty)).address_space()
    }

    #[inline]
    pub(crate) fn is_pointer(&self, ty: TypeId) -> bool {
        matches!(self.type_code(ty), Kind::Pointer | Kind::TypedPointer)
    }

    /// Whether `pointer` is an opaque pointer, or a typed pointer to `pointee`.
    #[inline]
    pub(crate) fn may_point_to(&self, pointer: TypeId, pointee: TypeId) -> bool {
        match self.ty(pointer).kind() {
            TypeKind::TypedPointer(typed) => typed.pointee() == pointee,
            kind => matches!(kind, TypeKind::Pointer(_)),
        }
    }

    /// Whether a value can have this type.
    #[inline]
    pub(crate) fn is_first_class(&self, ty: TypeId) -> bool {
        !matches!(self.type_code(ty), Kind::Void | Kind::Function)
    }

    /// Whether this is a type that memory or an aggregate can hold, given that its parts are.
    #[inline]
    pub(crate) fn is_storable(&self, ty: TypeId) -> bool {
        !matches!(self.type_code(ty), Kind::Void | Kind::Function | Kind::Label | Kind::Metadata | Kind::Token)
    }

    /// Whether the producer of such a value must stay in sight: a token, or in LLVM 22 a DirectX handle.
    #[inline]
    pub(crate) fn is_token_like(&self, ty: TypeId) -> bool {
        let is_handle = |name: &[u8]| name.starts_with(b"dx.") && name != b"dx.Padding";
        ty == TypeId::TOKEN
            || self.has(Feature::TokenLikeHandles)
                && matches!(self.ty(ty).kind(), TypeKind::Target(target) if is_handle(target.name()))
    }

    /// The bits of a scalar or vector whose size needs no data layout, else zero; and whether they scale.
    pub(crate) fn primitive_bits(&self, ty: TypeId) -> (u64, bool) {
        let (lanes, is_scalable) = self.vector_shape(ty).unwrap_or((1, false));
        let scalar = self.ty(self.scalar_type(ty));
        let bits = match scalar.kind() {
            TypeKind::Integer(integer) => integer.bits(),
            TypeKind::Byte(byte) => byte.bits(),
            TypeKind::X86Mmx(_) => 64,
            TypeKind::X86Amx(_) => 8192,
            _ => scalar.float_bits().unwrap_or(0),
        };
        (u64::from(bits) * u64::from(lanes), is_scalable)
    }

    #[inline]
    pub(crate) fn expect_type(&self, what: impl fmt::Display, found: TypeId, wanted: TypeId) -> Checked {
        require!(found == wanted, "{what} has type {}, not {}", self.brief(found), self.brief(wanted));
        Ok(())
    }

    /// Checks the parts of a type against what its kind can hold.
    pub(crate) fn check_type_parts(&self, kind: Kind, words: &[Word]) -> Checked {
        let record = super::schema::Record {
            kind: kind as u8,
            storage: super::table::Storage::Uniqued,
            words,
            strings: &self.strings,
        };
        let part = |role: &str, ty: TypeId, is_allowed: bool| {
            require!(is_allowed, "{role} cannot have type {}", self.brief(ty));
            Ok(())
        };
        let space = types::Type(record).address_space().unwrap_or(0);
        require!(space <= MAX_ADDRESS_SPACE, "the address space {space} does not fit in 24 bits");
        match TypeKind::of(record) {
            TypeKind::Integer(_) | TypeKind::Byte(_) => {
                let bits = self.int(field(words, types::at::Integer::bits));
                require!(
                    (1..=u64::from(MAX_BITS)).contains(&bits),
                    "a width of {bits} bits is not from 1 to {MAX_BITS}"
                );
                Ok(())
            }
            TypeKind::TypedPointer(pointer) => {
                let (pointee, code) = (pointer.pointee(), self.type_code(pointer.pointee()));
                let is_allowed = code == Kind::Function || self.is_storable(pointee) && code != Kind::X86Amx;
                part("what a pointer points to", pointee, is_allowed)
            }
            TypeKind::Array(array) => {
                let element = array.element();
                part(
                    "an array's element",
                    element,
                    self.is_storable(element) && self.type_code(element) != Kind::X86Amx,
                )
            }
            TypeKind::Vector(vector) => {
                require!(vector.length() > 0, "a vector cannot have no elements");
                let element = self.ty(vector.element());
                let is_scalar = element.float_bits().is_some()
                    || element.address_space().is_some()
                    || matches!(element.code(), Kind::Integer | Kind::Byte | Kind::Target);
                part("a vector's element", vector.element(), is_scalar)
            }
            TypeKind::Function(function) => {
                let result = function.result();
                let is_allowed = !matches!(self.type_code(result), Kind::Function | Kind::Label | Kind::Metadata);
                part("a function's result", result, is_allowed)?;
                function.parameters().try_for_each(|ty| part("a parameter", ty, self.is_first_class(ty)))
            }
            TypeKind::NamedStruct(named) if named.is_opaque() => {
                require!(named.fields().is_empty(), "an opaque struct cannot have fields");
                Ok(())
            }
            TypeKind::Target(target) => {
                let is_integer = target.parameters().map(|parameter| parameter.0.is_none());
                require!(is_integer.is_sorted(), "the types of a target type must come before its integers");
                Ok(())
            }
            _ => {
                let mut fields = types::Type(record).struct_fields().into_iter().flatten();
                fields.try_for_each(|ty| part("a struct's field", ty, self.is_storable(ty)))
            }
        }
    }
}
