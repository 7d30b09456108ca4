//! What annotation maps and attachments on arguments must keep to, since ordinary IR carries them through LLVM.

use foldhash::HashSet;

use crate::ir::{ConstId, ConstantKind, Module, TypeId, TypeKind, types};

/// The name of the global that carries the annotation maps.
pub(crate) const ANNOTATION_TABLE: &str = "irpack.annotations";
/// The kind of the attachment that carries those of a function's arguments.
pub(crate) const ARGUMENTS_KIND: &[u8] = b"irpack.arguments";

/// Finds what keeps a global from standing for a key or holding a value. A type is looked into only once.
#[derive(Default)]
pub(crate) struct Obstacles {
    /// Each type with whether it must also have a size.
    checked: HashSet<(TypeId, bool)>,
}

impl Obstacles {
    pub(crate) fn in_key(&mut self, module: &Module, key: TypeId) -> Option<&'static str> {
        let Some(function) = module.ty(key).as_function() else { return self.in_type(module, key, false) };
        let is_special = |ty| {
            matches!(ty, TypeId::TOKEN | TypeId::METADATA | TypeId::LABEL)
                || module.type_code(ty) == types::Kind::X86Amx
        };
        let is_intrinsic = function.parameters().chain([function.result()]).any(is_special);
        is_intrinsic.then_some("a signature that only intrinsics have")
    }

    pub(crate) fn in_value(&mut self, module: &Module, value: ConstId) -> Option<&'static str> {
        match module.constant(value).kind() {
            ConstantKind::InlineAsm(_) => Some("inline assembly"),
            _ => self.in_type(module, module.constant(value).ty(), true),
        }
    }

    fn in_type(&mut self, module: &Module, ty: TypeId, needs_size: bool) -> Option<&'static str> {
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            if !self.checked.insert((ty, needs_size)) {
                continue;
            }
            let view = module.ty(ty);
            match view.kind() {
                TypeKind::Void(_) | TypeKind::Label(_) | TypeKind::Metadata(_) => return Some("a type without values"),
                TypeKind::Token(_) => return Some("a token type"),
                TypeKind::X86Amx(_) => return Some("the type x86_amx"),
                TypeKind::Target(_) => return Some("a target extension type"),
                TypeKind::Vector(vector) if vector.is_scalable() => return Some("a scalable vector type"),
                TypeKind::NamedStruct(named) if named.is_opaque() && needs_size => return Some("an opaque struct"),
                TypeKind::Array(array) => pending.push(array.element()),
                _ => pending.extend(view.struct_fields().into_iter().flatten()),
            }
        }
        None
    }
}
