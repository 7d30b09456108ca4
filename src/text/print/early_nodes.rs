//! The fields of debug-info nodes that early releases print in another way.

use super::nodes::Fields;
use super::printer::Printer;
use crate::ir::nodes::{Kind, at};
use crate::ir::release::Feature;
use crate::ir::word::Tag;
use crate::text::syntax::early_labels::{OLD_SUBPROGRAM_FLAGS, VIRTUALITIES, labels_of};
use crate::text::syntax::node_layout::FieldLayout;

impl Printer<'_, '_> {
    /// Prints a field or leaves it out, and says so, unless later releases do the same with it.
    pub(super) fn early_field(&mut self, fields: &mut Fields<'_>, field: &FieldLayout) -> bool {
        let (kind, word) = (Kind::of(fields.node.kind), fields.node.word(field.position));
        match kind {
            Kind::Subprogram if !self.module.has(Feature::SubprogramFlags) => self.old_flags(fields, field.position),
            Kind::Subrange if field.position == at::Subrange::lower_bound => {
                !self.module.has(Feature::BoundsAsMetadata) && self.is_integer(word) && self.is_zero(word)
            }
            _ => {
                let mut labels = labels_of(kind, field.position).map_or(&[][..], |labels| labels.1).iter();
                let is_empty = word.is_null() || word.is(Tag::String) && self.module.bytes(word).is_empty();
                let early = labels.find(|it| self.module.has(it.releases) && !is_empty);
                let Some(early) = early.filter(|it| !it.is_bool || word == true.into()) else { return false };
                self.out.text(fields.lead(", ")).text(early.label).text(": ");
                if early.is_bool {
                    self.out.text("true");
                } else {
                    self.field_value(fields.node, field.sort, word);
                }
                true
            }
        }
    }

    /// Prints what later became `spFlags`: each part before the field that follows it, and the last in its place.
    fn old_flags(&mut self, fields: &mut Fields<'_>, position: usize) -> bool {
        let flags = self.module.int(fields.node.word(at::Subprogram::subprogram_flags));
        let [local, definition, optimized, virtuality] =
            OLD_SUBPROGRAM_FLAGS.map(|(label, bits)| (label, u64::from(bits)));
        let Some(kind) = VIRTUALITIES.get((flags & virtuality.1) as usize) else { return false };
        if flags & !(local.1 | definition.1 | optimized.1 | virtuality.1) != 0 {
            return false;
        }
        let parts = match position {
            at::Subprogram::scope_line => &[local, definition][..],
            at::Subprogram::virtual_index if flags & virtuality.1 != 0 => &[virtuality],
            at::Subprogram::subprogram_flags => &[optimized],
            _ => &[],
        };
        for &(label, bits) in parts {
            let value = if bits == virtuality.1 {
                kind
            } else if flags & bits == 0 {
                "false"
            } else {
                "true"
            };
            self.out.text(fields.lead(", ")).text(label).text(": ").text(value);
        }
        position == at::Subprogram::subprogram_flags
    }
}
