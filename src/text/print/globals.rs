//! Variables, functions, aliases and ifuncs.

use super::groups::Group;
use super::printer::{Printer, keyword};
use super::types::end_of_parameters;
use crate::ir::globals::{Function, Variable};
use crate::ir::intrinsics::{DefinedAttributes, Intrinsic};
use crate::ir::release::Spelling;
use crate::ir::word::{Tag, Word};
use crate::ir::{
    ArgId, Body, CodeModel, ComdatId, ComdatSelection, ConstId, ConstantKind, DllStorage, Global, GlobalId, GlobalKind,
    Linkage, Sanitizers, ThreadLocal, TypeId, UnnamedAddr, Visibility,
};
use crate::text::syntax::implied::is_dso_local_implied;
use crate::text::syntax::remarks;

/// Writes a space and the name of a value, unless that is its type's default.
macro_rules! unless_default {
    ($printer:expr, $ty:ident, $value:expr) => {
        if $value != $ty::default() {
            $printer.out.text(" ");
            keyword!($printer, $ty, $value);
        }
    };
}

/// Whether a global is `dso_local` without the text's saying so.
pub(crate) fn implies_dso_local(global: Global<'_>) -> bool {
    is_dso_local_implied(global.linkage(), global.visibility())
}

impl<'m> Printer<'m, '_> {
    /// A definition or declaration, without a final newline.
    pub(super) fn global(&mut self, word: Word) {
        if !word.is(Tag::Global) {
            return self.typed_value(word);
        }
        let global = self.module.global(GlobalId(word));
        self.argument_attachments(global);
        match global.kind() {
            GlobalKind::Variable(variable) => self.variable(global, variable),
            GlobalKind::Function(function) => self.function(global, function),
            GlobalKind::Alias(alias) => self.indirect_symbol(global, " alias ", alias.aliasee()),
            GlobalKind::IFunc(ifunc) => self.indirect_symbol(global, " ifunc ", ifunc.resolver()),
        }
    }

    fn linkage(&mut self, global: Global<'m>) {
        unless_default!(self, Linkage, global.linkage());
        self.out.text_if(global.is_dso_local() && !implies_dso_local(global), " dso_local");
        unless_default!(self, Visibility, global.visibility());
        unless_default!(self, DllStorage, global.dll_storage());
        self.out.text_if(global.thread_local() != ThreadLocal::NONE, " thread_local");
        if global.thread_local() > ThreadLocal::GENERAL_DYNAMIC {
            self.out.text("(");
            keyword!(self, ThreadLocal, global.thread_local()).text(")");
        }
    }

    fn attachments(&mut self, global: Global<'m>, separator: &str) {
        for attachment in global.attachment_words().chunks_exact(3).filter(|attachment| attachment[0].is_null()) {
            self.out.text(separator);
            self.attachment(attachment[1], attachment[2]);
        }
    }

    fn argument_attachments(&mut self, global: Global<'m>) {
        for attachment in global.attachment_words().chunks_exact(3).filter(|attachment| !attachment[0].is_null()) {
            self.out.text(remarks::ARGUMENT).unsigned(self.module.int(attachment[0]) - 1).text(": ");
            self.attachment(attachment[1], attachment[2]);
            self.out.text("\n");
        }
    }

    fn comdat(&mut self, global: Global<'m>, lead: &str) {
        let Some(comdat) = global.comdat().map(|id| self.module.comdat(id)) else { return };
        self.out.text(lead);
        if comdat.name() != global.name() {
            self.out.text("($").name(comdat.name()).text(")");
        }
    }

    pub(super) fn comdat_definition(&mut self, id: ComdatId) {
        let comdat = self.module.comdat(id);
        self.out.text("$").name(comdat.name()).text(" = comdat ");
        if comdat.selection() == ComdatSelection::NODEDUPLICATE && self.module.has(Spelling::NoDuplicates) {
            self.out.text(ComdatSelection::OLD_NODEDUPLICATE);
        } else {
            keyword!(self, ComdatSelection, comdat.selection());
        }
    }

    fn variable(&mut self, global: Global<'m>, variable: Variable<'m>) {
        self.global_name(global.id);
        self.out
            .text(" =")
            .text_if(variable.initializer().is_none() && global.linkage() == Linkage::EXTERNAL, " external");
        self.linkage(global);
        unless_default!(self, UnnamedAddr, global.unnamed_addr());
        if let space @ 1.. = self.address_space_of(global.ty()) {
            self.out.text(" addrspace(").unsigned(space).text(")");
        }
        self.out.text_if(variable.is_externally_initialized(), " externally_initialized");
        self.out.text(if variable.is_constant() { " constant " } else { " global " });
        self.ty(global.value_type().0);
        if let Some(initializer) = variable.initializer() {
            self.out.text(" ");
            self.value(initializer.0);
        }
        self.out.quoted_if_any(", section ", variable.section()).quoted_if_any(", partition ", global.partition());
        if variable.code_model() != CodeModel::DEFAULT {
            self.out.text(", code_model \"");
            keyword!(self, CodeModel, variable.code_model()).text("\"");
        }
        let mut sanitizers = variable.sanitizers().number();
        while sanitizers != 0 {
            self.out.text(", ");
            keyword!(self, Sanitizers, Sanitizers(1 << sanitizers.trailing_zeros()));
            sanitizers &= sanitizers - 1;
        }
        self.comdat(global, ", comdat");
        self.align(", align ", variable.align());
        self.attachments(global, ", ");
        self.attribute_group(variable.attributes().map(Group::Stored));
    }

    fn indirect_symbol(&mut self, global: Global<'m>, keyword: &str, target: ConstId) {
        use ConstantKind::*;
        self.global_name(global.id);
        self.out.text(" =");
        self.linkage(global);
        unless_default!(self, UnnamedAddr, global.unnamed_addr());
        self.out.text(keyword);
        self.ty(global.value_type().0);
        self.out.text(", ");
        // LLVM's parser takes these two without a type, and all else with one.
        match self.module.constant(target).kind() {
            Cast(_) | GetElementPtr(_) => self.value(target.0),
            _ => self.typed_value(target.0),
        }
        self.out.quoted_if_any(", partition ", global.partition());
        self.attachments(global, ", ");
    }

    fn function_comments(&mut self, global: Global<'m>, group: Option<Group>) {
        match group {
            Some(Group::OfIntrinsic(text)) => _ = self.out.text("; Function Attrs: ").text(text).text("\n"),
            Some(Group::Stored(set)) => {
                let mut named = self.sorted_attributes(set);
                named.retain(|attribute| attribute.name().is_some());
                self.out.text_if(!named.is_empty(), "; Function Attrs:");
                for &attribute in &named {
                    self.out.text(" ");
                    self.attribute(attribute, false);
                }
                self.out.text_if(!named.is_empty(), "\n");
            }
            None => {}
        }
        let is_unknown =
            self.module.has(Spelling::UnknownIntrinsics) && Intrinsic::is_unknown(self.module.release, global.name());
        self.out.text_if(is_unknown, "; Unknown intrinsic\n");
    }

    fn function(&mut self, global: Global<'m>, function: Function<'m>) {
        let group = self.numbering.function_group(global);
        self.function_comments(global, group.filter(|_| !self.numbering.is_for_diff));
        self.enter(global.id);
        if self.body.is_some() {
            self.out.text("define");
        } else {
            self.out.text("declare");
            self.attachments(global, " ");
        }
        self.linkage(global);
        self.calling_convention(function.calling_convention());
        self.signature(global, function);
        unless_default!(self, UnnamedAddr, global.unnamed_addr());
        self.code_address_space(global.ty());
        self.attribute_group(group);
        self.out.quoted_if_any(" section ", function.section()).quoted_if_any(" partition ", global.partition());
        self.comdat(global, " comdat");
        self.align(" align ", function.align());
        self.align(" prefalign(", function.preferred_align());
        self.out.text_if(function.preferred_align().is_some(), ")").quoted_if_any(" gc ", function.garbage_collector());
        let constants = [
            (" prefix ", function.prefix()),
            (" prologue ", function.prologue()),
            (" personality ", function.personality()),
        ];
        for (label, constant) in constants {
            if let Some(constant) = constant {
                self.out.text(label);
                self.typed_value(constant.0);
            }
        }
        if let Some(body) = self.body {
            self.attachments(global, " ");
            self.out.text(" {");
            body.blocks().for_each(|block| self.block(block, false));
            self.out.text("\n}");
        }
    }

    /// The attributes that an intrinsic has at a place of this type, after a space.
    fn defined_attributes(&mut self, set: DefinedAttributes, ty: TypeId) {
        self.out.text_if(!set.text().is_empty(), " ").text(set.text());
        if let Some((bits, [lower, upper])) = set.range(self.module, ty) {
            self.out.text(" range(i").unsigned(bits).text(" ").signed(lower).text(", ").signed(upper).text(")");
        }
    }

    fn signature(&mut self, global: Global<'m>, function: Function<'m>) {
        let attributes = function.attributes().map(|list| self.module.attribute_list(list));
        let Some(signature) = self.module.ty(global.value_type()).as_function() else { return self.bad_reference() };
        let intrinsic = self.numbering.intrinsic(global);
        let place = |printer: &mut Self, place: usize, ty: TypeId| match intrinsic {
            Some(intrinsic) => {
                printer.defined_attributes(intrinsic.value_attributes().nth(place - 1).unwrap_or_default(), ty);
            }
            None => printer.spaced_attributes(attributes.and_then(|list| list.0.get(place))),
        };
        place(self, 1, signature.result());
        self.out.text(" ");
        self.ty(signature.result().0);
        self.out.text(" ");
        self.global_name(global.id);
        self.out.text("(");
        self.list(signature.parameters().enumerate(), |printer, (position, ty)| {
            printer.ty(ty.0);
            place(printer, 2 + position, ty);
            let has_numbers = printer.module.has(Spelling::NumberedArguments);
            let is_shown = |body: &Body<'_>| has_numbers || body.data.argument_names.get(position) != Some(&Word::NULL);
            if let Some(body) = printer.body.filter(is_shown) {
                printer.local(body, ArgId::at(position).0, " %");
            }
        });
        self.out.text(end_of_parameters(signature.is_variadic(), signature.parameters().len()));
    }
}
