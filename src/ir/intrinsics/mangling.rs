//! How the name of an intrinsic spells its overloaded types.

use crate::ir::{Module, TypeId, TypeKind};

/// A base name with its types.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct MangledName {
    pub(crate) bytes: Vec<u8>,
    /// Whether it spells a struct without a name. LLVM then adds `.0`, `.1` and so on, a number for each signature.
    pub(crate) needs_number: bool,
}

impl MangledName {
    /// Types share their parts, so a few can spell out to any length.
    pub(crate) const LONGEST: usize = 64 << 10;

    /// Whether a function of this name is spelt as LLVM would.
    pub(crate) fn is(&self, name: &[u8]) -> bool {
        match name.strip_prefix(&self.bytes[..]) {
            Some([b'.', digits @ ..]) => self.needs_number && digits.iter().all(u8::is_ascii_digit),
            rest => rest.is_some_and(<[u8]>::is_empty) && !self.needs_number,
        }
    }
}

enum Step {
    Type(TypeId),
    Text(&'static str),
    Number(u64),
}

/// `None` if a type has no spelling, or the name would be too long.
pub(super) fn mangle(module: &Module, base: &str, overloads: &[TypeId]) -> Option<MangledName> {
    let mut name = MangledName { bytes: base.into(), needs_number: false };
    let mut steps: Vec<Step> = overloads.iter().rev().flat_map(|&ty| [Step::Type(ty), Step::Text(".")]).collect();
    while let Some(step) = steps.pop() {
        match step {
            Step::Text(text) => name.bytes.extend(text.bytes()),
            Step::Number(number) => name.bytes.extend(number.to_string().bytes()),
            Step::Type(ty) => steps.extend(open(module, ty, &mut name)?.into_iter().rev()),
        }
        (name.bytes.len() + steps.len() <= MangledName::LONGEST).then_some(())?;
    }
    Some(name)
}

/// The steps that spell a type. One with a name of its own writes up to the end of that.
fn open(module: &Module, ty: TypeId, name: &mut MangledName) -> Option<Vec<Step>> {
    use Step::{Number, Text, Type};
    Some(match module.ty(ty).kind() {
        TypeKind::Void(_) => vec![Text("isVoid")],
        TypeKind::Metadata(_) => vec![Text("Metadata")],
        TypeKind::Label(_) | TypeKind::Token(_) => return None,
        TypeKind::Integer(integer) => vec![Text("i"), Number(integer.bits().into())],
        TypeKind::Byte(byte) => vec![Text("b"), Number(byte.bits().into())],
        TypeKind::Half(_) => vec![Text("f16")],
        TypeKind::BFloat(_) => vec![Text("bf16")],
        TypeKind::Float(_) => vec![Text("f32")],
        TypeKind::Double(_) => vec![Text("f64")],
        TypeKind::X86Fp80(_) => vec![Text("f80")],
        TypeKind::Fp128(_) => vec![Text("f128")],
        TypeKind::PpcFp128(_) => vec![Text("ppcf128")],
        TypeKind::X86Amx(_) => vec![Text("x86amx")],
        TypeKind::X86Mmx(_) => vec![Text("x86mmx")],
        TypeKind::Pointer(pointer) => vec![Text("p"), Number(pointer.address_space().into())],
        TypeKind::TypedPointer(typed) => vec![Text("p"), Number(typed.address_space().into()), Type(typed.pointee())],
        TypeKind::Array(array) => vec![Text("a"), Number(array.length()), Type(array.element())],
        TypeKind::Vector(vector) => {
            let start = if vector.is_scalable() { "nxv" } else { "v" };
            vec![Text(start), Number(vector.length().into()), Type(vector.element())]
        }
        TypeKind::Function(function) => {
            let (start, end) = (Text("f_"), Text(if function.is_variadic() { "varargf" } else { "f" }));
            [start, Type(function.result())].into_iter().chain(function.parameters().map(Type)).chain([end]).collect()
        }
        TypeKind::Struct(literal) => {
            [Text("sl_")].into_iter().chain(literal.fields().map(Type)).chain([Text("s")]).collect()
        }
        TypeKind::NamedStruct(named) => {
            name.bytes.extend(b"s_".iter().chain(named.name()));
            name.needs_number |= named.name().is_empty();
            vec![Text("s")]
        }
        TypeKind::Target(target) => {
            name.bytes.extend(b"t".iter().chain(target.name()));
            let parts =
                target.parameters().flat_map(|(ty, number)| [Text("_"), ty.map_or(Number(number.into()), Type)]);
            parts.chain([Text("t")]).collect()
        }
    })
}
