//! Types.

use super::printer::{Printer, Step};
use crate::ir::word::Word;
use crate::ir::{TypeId, TypeKind, types};

impl<'m> Printer<'m, '_> {
    #[inline]
    pub(super) fn open_type(&mut self, ty: Word) {
        match TypeId(ty) {
            TypeId::PTR => _ = self.out.text("ptr"),
            TypeId::I8 => _ = self.out.text("i8"),
            TypeId::I32 => _ = self.out.text("i32"),
            TypeId::I64 => _ = self.out.text("i64"),
            _ => self.open_any_type(self.module.resolve(ty)),
        }
    }

    fn open_any_type(&mut self, word: Word) {
        let ty = self.module.ty(TypeId(word));
        match ty.kind() {
            TypeKind::Integer(integer) => _ = self.out.text("i").unsigned(integer.bits()),
            TypeKind::Byte(byte) => _ = self.out.text("b").unsigned(byte.bits()),
            TypeKind::Pointer(pointer) => {
                self.out.text("ptr");
                self.then_address_space(pointer.address_space());
            }
            TypeKind::TypedPointer(pointer) => {
                self.then(&[Step::Text("*")]);
                self.then_address_space(pointer.address_space());
                self.then(&[Step::Type(pointer.pointee().0)]);
            }
            TypeKind::Array(array) => {
                self.out.text("[").unsigned(array.length()).text(" x ");
                self.then(&[Step::Type(array.element().0), Step::Text("]")]);
            }
            TypeKind::Vector(vector) => {
                self.out.text("<").text_if(vector.is_scalable(), "vscale x ").unsigned(vector.length()).text(" x ");
                self.then(&[Step::Type(vector.element().0), Step::Text(">")]);
            }
            TypeKind::Function(function) => {
                let parameters = function.parameters().words();
                let end = Step::Text(end_of_parameters(function.is_variadic(), parameters.len()));
                self.then(&[Step::Type(function.result().0), Step::Text(" ("), Step::List(parameters), end]);
            }
            TypeKind::Struct(literal) => self.open_struct(literal.is_packed(), literal.fields().words()),
            TypeKind::NamedStruct(_) => {
                let name = ty.0.word(types::at::NamedStruct::name);
                self.name_or_number("%", name, name.is_null().then(|| self.numbering.number(word)));
            }
            TypeKind::Target(target) => {
                self.out.text("target(").quoted(target.name());
                self.then(&[Step::Text(")")]);
                for (ty, number) in target.parameters().rev() {
                    self.then(&[Step::Text(", "), ty.map_or(Step::Number(number.into()), |ty| Step::Type(ty.0))]);
                }
            }
            _ => _ = self.out.text(ty.code().schema().label),
        }
    }

    fn then_address_space(&mut self, space: u32) {
        if space != 0 {
            self.then(&[Step::Text(" addrspace("), Step::Number(space.into()), Step::Text(")")]);
        }
    }

    /// Starts the fields of a struct type or a struct constant.
    pub(super) fn open_struct(&mut self, is_packed: bool, fields: &'m [Word]) {
        self.out.text_if(is_packed, "<").text("{").text_if(!fields.is_empty(), " ");
        let end = if is_packed { " }>" } else { " }" };
        self.then(&[Step::List(fields), Step::Text(&end[usize::from(fields.is_empty())..])]);
    }

    /// `%name = type { ... }`
    pub(super) fn type_definition(&mut self, ty: TypeId) {
        self.ty(ty.0);
        if let TypeKind::NamedStruct(named) = self.module.ty(ty).kind() {
            self.out.text(" = type ").text_if(named.is_opaque(), "opaque");
            if !named.is_opaque() {
                self.complete(|printer| printer.open_struct(named.is_packed(), named.fields().words()));
            }
        }
    }
}

/// What closes a list of `count` parameters or arguments.
pub(super) fn end_of_parameters(is_variadic: bool, count: usize) -> &'static str {
    match (is_variadic, count) {
        (false, _) => ")",
        (true, 0) => "...)",
        (true, _) => ", ...)",
    }
}
