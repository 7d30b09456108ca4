//! Attributes.

use std::fmt;

use super::output::Output;
use super::printer::{Printer, keyword};
use crate::ir::attributes::{Kind, syntax::Frame};
use crate::ir::release::Feature;
use crate::ir::word::Word;
use crate::ir::{Attribute, AttributeKind, AttributeName, AttributeSetId};

struct Value<'o, 's>(&'o mut Output<'s>);

impl fmt::Write for Value<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.text(text);
        Ok(())
    }
}

impl<'m> Printer<'m, '_> {
    /// The attributes of a set, in LLVM's order.
    pub(super) fn sorted_attributes(&self, set: AttributeSetId) -> Vec<Attribute<'m>> {
        let module = self.module;
        let mut attributes: Vec<_> = module.attribute_set(set).attributes().map(|id| module.attribute(id)).collect();
        attributes.sort_by_key(|attribute| {
            // These two gained a number in some release, and with it another place. Their rows have one of the two.
            let (name, is_number) = (attribute.name(), attribute.0.kind == Kind::Integer as u8);
            let is_bare = attribute.0.kind == Kind::Flag as u8;
            let before = match name {
                Some(AttributeName::DEAD_ON_RETURN) if is_number => Some(AttributeName::CAPTURES),
                Some(AttributeName::UWTABLE) if !module.has(Feature::UnwindTableKind) => Some(AttributeName::SWIFTSELF),
                // Without a type, these stand among the others that are only a name.
                Some(AttributeName::BYVAL) if is_bare => Some(AttributeName::BUILTIN),
                Some(AttributeName::INALLOCA) if is_bare => Some(AttributeName::IMMARG),
                Some(AttributeName::SRET) if is_bare => Some(AttributeName::STRICTFP),
                _ => None,
            };
            (attribute.0.kind, before.or(name).map(AttributeName::rank), before.is_some())
        });
        attributes
    }

    pub(super) fn attribute_set(&mut self, set: AttributeSetId, is_in_group: bool) {
        for (position, attribute) in self.sorted_attributes(set).into_iter().enumerate() {
            if !self.out.proceed() {
                return;
            }
            self.out.text_if(position > 0, " ");
            self.attribute(attribute, is_in_group);
        }
    }

    /// A space and a set, if there is one.
    #[inline]
    pub(super) fn spaced_attributes(&mut self, set: Option<AttributeSetId>) {
        if let Some(set) = set {
            self.out.text(" ");
            self.attribute_set(set, false);
        }
    }

    pub(super) fn attribute(&mut self, attribute: Attribute<'m>, is_in_group: bool) {
        if let Some(name) = attribute.name() {
            match AttributeName::NAMES.values.get(name.rank()) {
                Some((_, text)) => self.out.text(text),
                None => keyword!(self, AttributeName, name),
            };
        }
        match attribute.kind() {
            AttributeKind::Flag(_) => {}
            AttributeKind::Text(text) => _ = self.out.quoted(text.key()).quoted_if_any("=", text.value()),
            AttributeKind::Integer(integer) => self.attribute_number(integer.name(), integer.value(), is_in_group),
            AttributeKind::Typed(typed) => {
                if let Some(ty) = typed.ty() {
                    self.out.text("(");
                    self.ty(ty.0);
                    self.out.text(")");
                }
            }
            AttributeKind::Range(range) => {
                self.out.text("(");
                self.ty(self.type_of(range.lower().0).0);
                self.out.text(" ");
                self.bounds([range.lower().0, range.upper().0]);
            }
            AttributeKind::RangeList(list) => {
                self.out.text("(");
                self.list(list.ranges(), |printer, (lower, upper)| {
                    printer.out.text("(");
                    printer.bounds([lower.0, upper.0]);
                });
                self.out.text(")");
            }
        }
    }

    fn bounds(&mut self, bounds: [Word; 2]) {
        self.list(bounds, |printer, bound| printer.bare_integer(bound, false));
        self.out.text(")");
    }

    pub(super) fn attribute_number(&mut self, name: AttributeName, value: u64, is_in_group: bool) {
        let Some(syntax) = name.syntax() else {
            self.out.text("(").unsigned(value).text(")");
            return;
        };
        let (open, close) = match syntax.frame {
            _ if syntax.implied == Some(value) => return,
            Frame::SpaceOrEquals | Frame::ParenthesesOrEquals if is_in_group => ("=", ""),
            Frame::SpaceOrEquals => (" ", ""),
            Frame::Parentheses | Frame::ParenthesesOrEquals => ("(", ")"),
        };
        // `Output` keeps a failure of its sink for later.
        _ = (syntax.print)(value, self.module.release, &mut Value(self.out.text(open)));
        self.out.text(close);
    }
}
