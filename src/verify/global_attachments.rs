//! The attachments of globals.

use foldhash::HashSet;

use super::Verifier;
use crate::ir::release::Rule;
use crate::ir::typing::{Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{Global, TypeId, globals};

impl<'a> Verifier<'a> {
    pub(super) fn check_global_attachments(&self, global: Global<'a>) {
        let (is_function, is_declaration) = (global.as_function().is_some(), self.is_declaration(global));
        let parameters = self
            .module
            .ty(global.value_type())
            .as_function()
            .filter(|_| is_function)
            .map_or(0, |it| it.parameters().len());
        let mut seen = HashSet::default();
        for &[argument, kind, node] in global.attachment_words().as_chunks().0 {
            if !argument.is_null() {
                let exists = self.module.int(argument) <= parameters as u64;
                self.check(exists.then_some(()).ok_or("an attachment is on an argument that does not exist".into()));
                continue;
            }
            let kind = self.module.bytes(kind);
            let is_single = is_function && !is_declaration && matches!(kind, b"dbg" | b"prof" | b"kcfi_type");
            if is_single && !seen.insert(kind) {
                self.check(Err(format!("a function can have only one `!{}`", kind.escape_ascii())));
            }
            if global.code() == globals::Kind::IFunc && matches!(kind, b"dbg" | b"prof") {
                let is_refused = self.has(Rule::IFuncAttachments);
                self.check(if is_refused {
                    Err(format!("an ifunc cannot have `!{}`", kind.escape_ascii()))
                } else {
                    Ok(())
                });
            } else if kind == b"dbg" {
                self.check_debug_attachment(self.check_global_debug_attachment(global, node));
            } else {
                self.check(self.check_global_attachment(global, kind, node));
            }
        }
    }

    fn check_global_attachment(&self, global: Global<'a>, kind: &[u8], node: Word) -> Checked {
        let operands = self.tuple(node).unwrap_or_default();
        match kind {
            b"prof" if global.as_function().is_some() => {
                require!(!self.is_declaration(global), "a declaration cannot have `!prof`");
                let fits = match (operands.first().and_then(|&name| self.text(name)), operands.get(1)) {
                    (Some(b"function_entry_count" | b"synthetic_function_entry_count"), Some(&count)) => {
                        count.is(Tag::Constant)
                    }
                    (Some(b"unknown"), _) if self.has(Rule::UnknownProfileNamesPass) => {
                        return self.check_profile_shape(operands);
                    }
                    _ => false,
                };
                require!(fits, "a function's `!prof` must be an entry count");
            }
            b"kcfi_type" if global.as_function().is_some() && self.has(Rule::KcfiType) => {
                require!(
                    matches!(operands, &[id] if self.integer_type(id) == Some(TypeId::I32)),
                    "`!kcfi_type` must hold one i32"
                );
            }
            b"associated" | b"implicit.ref"
                if self.has(if kind == b"associated" { Rule::AssociatedPointer } else { Rule::ImplicitReference }) =>
            {
                require!(
                    kind == b"associated" || !self.is_declaration(global),
                    "a declaration cannot have `!implicit.ref`"
                );
                let kind = kind.escape_ascii();
                let pointer = operands.first().filter(|&&word| operands.len() == 1 && super::lookup::is_constant(word));
                let pointer = pointer
                    .filter(|&&word| self.module.is_pointer(self.module.constant(crate::ir::ConstId(word)).ty()));
                let target =
                    self.strip_casts_and_aliases(*pointer.ok_or_else(|| format!("`!{kind}` must hold one pointer"))?);
                require!(
                    target.is_none_or(|target| target.id() != global.id()),
                    "`!{kind}` cannot name the global that it is on"
                );
            }
            b"elf_section_properties" if self.has(Rule::SectionProperties) => {
                require!(
                    self.are_integers(operands) && operands.len() == 2,
                    "`!elf_section_properties` must hold two integers"
                );
            }
            b"reqd_work_group_size" if global.as_function().is_some() && self.has(Rule::WorkGroupSize) => {
                let product =
                    operands.iter().try_fold(1u64, |product, &size| product.checked_mul(self.unsigned(size)?));
                require!(
                    operands.len() == 3 && product.is_some(),
                    "`!reqd_work_group_size` must hold three integers whose product has 64 bits"
                );
            }
            b"absolute_symbol" if self.has(Rule::AbsoluteSymbolRanges) => {
                let bits = self.pointer_widths(global.ty()).map(|widths| widths.bits);
                self.check_ranges("`!absolute_symbol`", node, bits, true)?;
            }
            _ => {}
        }
        Ok(())
    }
}
