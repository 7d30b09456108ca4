//! Metadata.

use super::expression::signed_constant;
use super::printer::Printer;
use crate::ir::accessors;
use crate::ir::dwarf::{DebugFlags, Encoding, FixedPointKind, SubprogramFlags, Tag as DwarfTag};
use crate::ir::field::{Sort, unzigzag};
use crate::ir::named::Names;
use crate::ir::nodes::{self, Kind, at};
use crate::ir::release::{Feature, Spelling};
use crate::ir::schema::Record;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, ConstantKind, DebugLoc, NodeKind, Release};
use crate::text::syntax::node_layout::{ENUM_KINDS, FieldLayout, Layout, POINTER_AUTH, Rule};

pub(crate) fn has_unsigned_ratio(ty: nodes::FixedPointType<'_>) -> bool {
    ty.encoding() != Encoding::SIGNED_FIXED
}

/// The fields of a node that is being printed.
pub(super) struct Fields<'m> {
    pub(super) node: Record<'m>,
    is_first: bool,
}

impl Fields<'_> {
    /// `lead`, which starts with a comma and a space, as it stands at this point.
    #[inline]
    pub(super) fn lead<'t>(&mut self, lead: &'t str) -> &'t str {
        if std::mem::take(&mut self.is_first) { &lead[2..] } else { lead }
    }
}

impl<'m> Printer<'m, '_> {
    /// An operand of a node or debug record.
    pub(super) fn metadata(&mut self, word: Word) {
        let word = self.module.resolve(word);
        match word.tag() {
            Tag::Int => _ = self.out.text("null"),
            Tag::String => _ = self.out.text("!").quoted(self.module.bytes(word)),
            Tag::Node if self.is_expression(word) => self.expression(nodes::Expression(self.module.record(word))),
            Tag::Node => _ = self.out.text("!").unsigned(self.numbering.number(word)),
            Tag::Group => self.value(word),
            _ => self.typed_value(word),
        }
    }

    #[inline]
    fn is_expression(&self, node: Word) -> bool {
        self.module.table(Tag::Node).entries[node.index()].kind == Kind::Expression as u8
    }

    /// `!kind !N`
    pub(super) fn attachment(&mut self, kind: Word, node: Word) {
        if self.out.proceed() {
            self.out.metadata_name(self.module.bytes(kind)).text(" ");
            self.metadata(node);
        }
    }

    /// `!N = ...`. An expression has no number, and stands alone.
    pub(super) fn node_definition(&mut self, word: Word) {
        self.metadata(word);
        if !word.is(Tag::Node) || self.is_expression(word) {
            return;
        }
        let node = self.module.record(word);
        self.out.text(match node.storage {
            Storage::Distinct => " = distinct !",
            Storage::Temporary => " = <temporary!> !",
            _ => " = !",
        });
        if node.kind == Kind::Tuple as u8 {
            return self.operands_in_braces(node.words);
        }
        self.out.text(Kind::of(node.kind).schema().label).text("(");
        let exchanged = accessors::exchanged(self.module.release, node.kind, node.words);
        let node = exchanged.as_ref().map_or(node, |words| Record { words, ..node });
        let (layout, mut fields) = (Layout::of(node.kind), Fields { node, is_first: true });
        let is_early = self.module.release < Release::PRESUMED;
        for field in &layout.fields {
            if is_early && self.early_field(&mut fields, field) {
                continue;
            }
            if field.rule != Rule::Default(0) || !node.word(field.position).is_null() {
                self.field(&mut fields, field);
            }
        }
        if let Some(operands @ [_, ..]) = node.words.get(layout.fields.len()..) {
            self.out.text(fields.lead(", operands: "));
            self.operands_in_braces(operands);
        }
        self.out.text(")");
    }

    fn operands_in_braces(&mut self, operands: &[Word]) {
        self.out.text("{");
        self.list(operands, |printer, &operand| printer.metadata(operand));
        self.out.text("}");
    }

    pub(super) fn location_body(&mut self, location: &DebugLoc) {
        self.out.text("!DILocation(line: ").unsigned(location.line);
        self.number_if_any(", column: ", location.column.into());
        self.out.text(", scope: ");
        self.metadata(location.scope);
        if !location.inlined_at.is_null() {
            self.out.text(", inlinedAt: ");
            self.metadata(location.inlined_at);
        }
        self.out.text_if(location.is_implicit, ", isImplicitCode: true");
        self.number_if_any(", atomGroup: ", location.atom_group);
        self.number_if_any(", atomRank: ", location.atom_rank.into());
        self.out.text(")");
    }

    #[inline(always)]
    fn number_if_any(&mut self, lead: &str, number: u64) {
        if number != 0 {
            self.out.text(lead).unsigned(number);
        }
    }

    pub(super) fn is_integer(&self, word: Word) -> bool {
        word.is(Tag::Constant)
            && matches!(
                self.module.constant(ConstId(word)).kind(),
                ConstantKind::Integer(_) | ConstantKind::WideInteger(_)
            )
    }

    fn field(&mut self, fields: &mut Fields<'_>, field: &FieldLayout) {
        let word = self.module.resolve(fields.node.word(field.position));
        let is_shown = match field.rule {
            Rule::Dependent => return self.dependent_field(fields, field),
            Rule::Always
                if word.is_null() && (fields.node.kind, field.position) == (Kind::Label as u8, at::Label::line) =>
            {
                self.dialect_of(fields.node).has(Spelling::LabelsOnLineZero)
            }
            Rule::Always => true,
            Rule::Default(_) if field.sort == Sort::Text => !self.module.bytes(word).is_empty(),
            Rule::Default(default) => word != Word(default),
            Rule::Size if self.is_integer(word) => !self.is_zero(word),
            Rule::Size | Rule::Bound | Rule::ExpressionBound | Rule::MayBeEmpty => !word.is_null(),
        };
        if !is_shown {
            return;
        }
        self.out.text(fields.lead(&field.lead));
        match field.rule {
            Rule::Size | Rule::Bound if self.is_integer(word) => self.bare_integer(word, field.rule == Rule::Size),
            Rule::ExpressionBound if word.is(Tag::Node) && self.is_expression(word) => {
                match signed_constant(nodes::Expression(self.module.record(word))) {
                    Some(bound) => _ = self.out.signed(bound),
                    None => self.metadata(word),
                }
            }
            _ => self.field_value(fields.node, field.sort, word),
        }
    }

    /// The release whose words a node is printed in. No `llvm-dis` prints one that has more than its release can
    /// hold, so that gets the newest.
    #[cold]
    fn dialect_of(&self, node: Record<'_>) -> Release {
        let (release, schema) = (self.module.release, Kind::of(node.kind).schema());
        let mut fields = schema.fields.iter().zip(node.words);
        let fits =
            release.has(schema.releases) && fields.all(|(field, word)| word.is_null() || release.has(field.releases));
        if fits { release } else { Release::NEWEST }
    }

    #[inline]
    fn name_within(&self, node: Record<'_>, names: &Names, value: u32) -> Option<&'static str> {
        names.name_in(self.module.release, value).or_else(|| names.name_in(self.dialect_of(node), value))
    }

    pub(super) fn field_value(&mut self, node: Record<'_>, sort: Sort, word: Word) {
        match sort {
            Sort::Reference { .. } => self.metadata(word),
            Sort::Bytes | Sort::Text => _ = self.out.quoted(self.module.bytes(word)),
            Sort::Bool => _ = self.out.text(if word.is_null() { "false" } else { "true" }),
            Sort::U32 | Sort::U64 | Sort::Align => _ = self.out.unsigned(self.module.int(word)),
            Sort::I64 => _ = self.out.signed(unzigzag(self.module.int(word))),
            Sort::OptionalU32 => _ = self.out.unsigned(self.module.int(word).saturating_sub(1)),
            Sort::Named(names) => {
                let value = self.module.int(word) as u32;
                if names.is_flags {
                    self.node_flags(node, names, value);
                } else {
                    self.name_or_value(self.name_within(node, names, value), value.into());
                }
            }
        }
    }

    fn node_flags(&mut self, node: Record<'_>, names: &Names, value: u32) {
        let mut wide = [0; 3];
        if names.type_name == DebugFlags::NAMES.type_name {
            let base = DebugFlags::INDIRECT_VIRTUAL_BASE.0;
            let base = if value & base == base { base } else { 0 };
            wide = [value & DebugFlags::PUBLIC.0, value & DebugFlags::VIRTUAL_INHERITANCE.0, base];
        }
        let mut rest = value;
        for flag in wide.into_iter().chain((0..32).map(|bit| 1 << bit)) {
            if rest & flag != 0
                && let Some(name) = self.name_within(node, names, flag)
            {
                self.out.text_if(rest != value, " | ").text(name);
                rest &= !flag;
            }
        }
        if rest != 0 || value == 0 {
            self.out.text_if(rest != value, " | ").unsigned(rest);
        }
    }

    fn dependent_field(&mut self, fields: &mut Fields<'_>, field: &FieldLayout) {
        let word = fields.node.word(field.position);
        let (mut is_shown, mut is_unsigned) = (!word.is_null(), false);
        match NodeKind::of(fields.node) {
            NodeKind::Enumerator(enumerator) => is_unsigned = enumerator.is_unsigned(),
            NodeKind::FixedPointType(ty) => {
                is_shown &= (ty.kind() == FixedPointKind::RATIONAL) != (field.position == at::FixedPointType::factor);
                is_unsigned = has_unsigned_ratio(ty);
            }
            NodeKind::DerivedType(ty)
                if is_shown || ty.tag() == DwarfTag::LLVM_PTRAUTH_TYPE && self.module.has(Feature::PtrAuth) =>
            {
                return self.pointer_auth(ty.pointer_auth());
            }
            NodeKind::CompositeType(ty) => {
                if let Some(name) = ty.enum_kind().and_then(|kind| ENUM_KINDS.get(kind as usize)) {
                    self.out.text(fields.lead(&field.lead)).text(name);
                    return;
                }
            }
            NodeKind::File(file) => {
                is_shown = file.checksum_kind().0 != 0 || file.checksum().is_some_and(|sum| !sum.is_empty())
            }
            NodeKind::CompileUnit(unit) => is_shown |= unit.source_language_name().0 == 0,
            NodeKind::Subprogram(function) => {
                is_shown |=
                    function.subprogram_flags().0 & (SubprogramFlags::VIRTUAL | SubprogramFlags::PURE_VIRTUAL).0 != 0;
            }
            _ => {}
        }
        if is_shown {
            self.out.text(fields.lead(&field.lead));
            if self.is_integer(word) {
                self.bare_integer(word, is_unsigned)
            } else {
                self.field_value(fields.node, field.sort, word)
            }
        }
    }

    fn pointer_auth(&mut self, bits: u32) {
        for (label, mask) in POINTER_AUTH.into_iter().filter(|&(_, mask)| mask.is_power_of_two() || bits & mask != 0) {
            self.out.text(", ").text(label).text(": ");
            match (mask.is_power_of_two(), (bits & mask) >> mask.trailing_zeros()) {
                (true, value) => self.out.text(if value == 0 { "false" } else { "true" }),
                (false, value) => self.out.unsigned(value),
            };
        }
    }
}
