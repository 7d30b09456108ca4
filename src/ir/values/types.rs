//! Types.

use crate::ir::schema::{Record, records};
use crate::ir::word::{TypeId, Word};

records! {
    /// A type, to match on.
    enum TypeKind {}

    /// `void`
    Void = "void" {}
    /// `metadata`
    Metadata = "metadata" {}
    /// `label`
    Label = "label" {}
    /// `token`
    Token = "token" {}
    /// `iN`
    Integer = "" { bits: u32 }
    /// `ptr`
    Pointer = "" where since(15) { address_space: u32 }
    /// `half`
    Half = "half" {}
    /// `bfloat`
    BFloat = "bfloat" where since(11) {}
    /// `float`
    Float = "float" {}
    /// `double`
    Double = "double" {}
    /// `x86_fp80`
    X86Fp80 = "x86_fp80" {}
    /// `fp128`
    Fp128 = "fp128" {}
    /// `ppc_fp128`
    PpcFp128 = "ppc_fp128" {}
    /// `x86_amx`
    X86Amx = "x86_amx" where since(12) {}
    /// `x86_mmx`, up to LLVM 19.
    X86Mmx = "x86_mmx" where until(19) {}
    /// `T*`, up to LLVM 16.
    TypedPointer = "" where until(16) { pointee: TypeId, address_space: u32 }
    /// `[N x T]`
    Array = "" { element: TypeId, length: u64 }
    /// `<N x T>` or `<vscale x N x T>`
    Vector = "" { element: TypeId, length: u32, is_scalable: bool where since(9) }
    /// `R (P, ...)`
    Function = "" { result: TypeId, is_variadic: bool } [parameters: TypeId]
    /// `{ T, ... }`, a struct identified by its fields.
    Struct = "" { is_packed: bool } [fields: TypeId]
    /// `%name`, a struct with an identity of its own. The name may be empty.
    NamedStruct = "" { name: &'a [u8], is_packed: bool, is_opaque: bool } [fields: TypeId]
    /// `target("name", T, ..., N, ...)`
    Target = "" where since(16) { name: &'a [u8] } [
        /// Each is a type or, where that is `None`, an integer. The types come first.
        parameters: (Option<TypeId>, u32)
    ]
    /// `bN`, from LLVM 23.
    Byte = "" where since(23) { bits: u32 }
}

macro_rules! builtin_types {
    ($($name:ident = $index:literal, $text:literal, $kind:ident [$($field:literal)?];)*) => {
        impl TypeId {
            $(
                #[doc = concat!("`", $text, "`, which has this id in every module.")]
                pub const $name: Self = Self::at($index);
            )*
        }

        /// The first entries of every type table. Files count on them, so the list never changes.
        pub(crate) const BUILTIN: &[(Kind, &[Word])] = &[$((Kind::$kind, &[$(Word($field))?])),*];
    };
}

builtin_types! {
    VOID = 0, "void", Void [];
    METADATA = 1, "metadata", Metadata [];
    LABEL = 2, "label", Label [];
    TOKEN = 3, "token", Token [];
    PTR = 4, "ptr", Pointer [];
    I1 = 5, "i1", Integer [1];
    I8 = 6, "i8", Integer [8];
    I16 = 7, "i16", Integer [16];
    I32 = 8, "i32", Integer [32];
    I64 = 9, "i64", Integer [64];
    I128 = 10, "i128", Integer [128];
    FLOAT = 11, "float", Float [];
    DOUBLE = 12, "double", Double [];
}

/// A view of a type.
#[derive(Clone, Copy)]
pub struct Type<'a>(pub(crate) Record<'a>);

impl<'a> Type<'a> {
    /// The kind of type, with its fields.
    #[inline]
    pub fn kind(&self) -> TypeKind<'a> {
        TypeKind::of(self.0)
    }

    #[inline]
    pub(crate) fn code(&self) -> Kind {
        Kind::of(self.0.kind)
    }

    /// The width, if this is an integer type.
    #[inline]
    pub fn integer_bits(&self) -> Option<u32> {
        (self.code() == Kind::Integer).then(|| Integer(self.0).bits())
    }

    /// The width, if this is a floating-point type.
    #[inline]
    pub fn float_bits(&self) -> Option<u32> {
        match self.code() {
            Kind::Half | Kind::BFloat => Some(16),
            Kind::Float => Some(32),
            Kind::Double => Some(64),
            Kind::X86Fp80 => Some(80),
            Kind::Fp128 | Kind::PpcFp128 => Some(128),
            _ => None,
        }
    }

    /// The address space, if this is a pointer type, typed or not.
    #[inline]
    pub fn address_space(&self) -> Option<u32> {
        match self.kind() {
            TypeKind::Pointer(pointer) => Some(pointer.address_space()),
            TypeKind::TypedPointer(pointer) => Some(pointer.address_space()),
            _ => None,
        }
    }

    /// The signature, if this is a function type.
    #[inline]
    pub fn as_function(&self) -> Option<Function<'a>> {
        (self.code() == Kind::Function).then_some(Function(self.0))
    }

    /// The element type and length, if this is a vector type.
    #[inline]
    pub fn as_vector(&self) -> Option<Vector<'a>> {
        (self.code() == Kind::Vector).then_some(Vector(self.0))
    }

    /// The fields, if this is a struct, named or not. An opaque one has none.
    #[inline]
    pub fn struct_fields(&self) -> Option<crate::ir::List<'a, TypeId>> {
        match self.kind() {
            TypeKind::Struct(literal) => Some(literal.fields()),
            TypeKind::NamedStruct(named) => Some(named.fields()),
            _ => None,
        }
    }

    /// The type of a struct's field or an array's element, if there is one at that position.
    pub fn member(&self, position: u64) -> Option<TypeId> {
        match self.kind() {
            TypeKind::Array(array) => (position < array.length()).then(|| array.element()),
            _ => self.struct_fields()?.get(usize::try_from(position).ok()?),
        }
    }
}

impl std::fmt::Debug for Type<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kind().fmt(f)
    }
}
