//! That the module's release has each kind, field, operation and flag that the module uses. The tables say which do.

use super::Verifier;
use super::fault::Place;
use crate::ir::constants::removed_expression;
use crate::ir::field::{FromWord, Sort};
use crate::ir::flags::FlagSet;
use crate::ir::named::Names;
use crate::ir::release::{Feature, InReleases, Releases};
use crate::ir::schema::{Field, Record, Schema, schemas};
use crate::ir::typing::Checked;
use crate::ir::word::{Tag, Word};
use crate::ir::{CallingConvention, ConstId, ConstantKind, Flags, Module, NodeId, Release, nodes, types};

/// For each family of records, the kinds of which a release lacks anything, as bits. No other kind needs a look.
#[derive(Clone)]
pub(super) struct Gaps([u64; Tag::Group as usize + 1]);

impl Gaps {
    pub(super) fn of(release: Release) -> Self {
        let mut gaps = Self([0; Tag::Group as usize + 1]);
        for tag in Tag::ALL {
            let is_whole = |field: &Field| {
                let mut of_values = operations(tag, field).into_iter().flat_map(|names| names.releases);
                release.has(field.releases) && of_values.all(|&releases| release.has(releases))
            };
            for (kind, schema) in schemas(tag).iter().enumerate() {
                let has_gap = !release.has(schema.releases) || !schema.fields.iter().all(is_whole);
                gaps.0[tag as usize] |= u64::from(has_gap) << kind;
            }
        }
        gaps
    }
}

/// The named values of a field, if a release reads only those that it names. Any calling convention and any number of
/// DWARF is read.
fn operations(tag: Tag, field: &Field) -> Option<&'static Names> {
    match field.sort {
        Sort::Named(names) if tag != Tag::Node && tag != Tag::Attribute && !names.is_flags => {
            (names.type_name != CallingConvention::NAMES.type_name).then_some(names)
        }
        _ => None,
    }
}

fn describe(tag: Tag, schema: &Schema) -> String {
    format!("the {} `{}`", tag.name(), if schema.label.is_empty() { schema.name } else { schema.label })
}

impl Verifier<'_> {
    #[inline]
    pub(super) fn require(&self, feature: Feature) -> Checked {
        self.require_in(feature.releases(), feature.description())
    }

    #[inline]
    pub(super) fn require_in(&self, releases: Releases, what: impl std::fmt::Display) -> Checked {
        releases.lack(what, self.module.release()).map_or(Ok(()), Err)
    }

    #[inline]
    pub(super) fn check_available(&self, tag: Tag, record: Record<'_>) -> Checked {
        if self.gaps.0[tag as usize] >> record.kind & 1 == 0 { Ok(()) } else { self.check_gaps(tag, record) }
    }

    fn check_gaps(&self, tag: Tag, record: Record<'_>) -> Checked {
        let schema = &schemas(tag)[usize::from(record.kind)];
        if !self.has(schema.releases) && !self.reads_anyway(tag, record) {
            return self.require_in(schema.releases, describe(tag, schema));
        }
        for (field, &word) in schema.fields.iter().zip(record.words).filter(|(_, word)| !word.is_null()) {
            let is_vendors = || tag == Tag::Node && self.module.has_node_field(nodes::Kind::of(record.kind), field);
            if !self.has(field.releases) && !is_vendors() {
                let name = if field.label.is_empty() { field.name } else { field.label };
                return self.require_in(field.releases, format_args!("`{name}` on {}", describe(tag, schema)));
            }
            if let Some(names) = operations(tag, field) {
                let number = u32::from_word(word, record.strings);
                if let Some(releases) = names.releases_of(number.into()).filter(|&releases| !self.has(releases)) {
                    return self.require_in(releases, format_args!("`{}`", names.name_of(number).unwrap_or_default()));
                }
            }
        }
        Ok(())
    }

    /// Whether the release reads a kind of record that it does not write by default.
    fn reads_anyway(&self, tag: Tag, record: Record<'_>) -> bool {
        match tag {
            Tag::Constant => removed_expression(ConstantKind::of(record)).is_some(),
            Tag::Type => {
                record.kind == types::Kind::Pointer as u8
                    && (self.module.may_have_opaque_pointers() || self.has(Feature::MixedPointers))
            }
            _ => false,
        }
    }

    #[inline]
    pub(super) fn check_flags_available(&self, set: FlagSet, flags: Flags) -> Checked {
        let run = if flags == Flags::EMPTY { None } else { set.lacking(flags, self.module.release()) };
        run.map_or(Ok(()), |run| self.require_in(run.releases, run.description))
    }

    /// In code, a reader turns an expression that its release has removed into instructions. Elsewhere it cannot.
    pub(super) fn check_removed_expressions(&self, nodes: impl Iterator<Item = NodeId>) {
        let module = self.module;
        let check = |place: Place<'_>, words: &[Word]| {
            let mut pending = words.to_vec();
            while let Some(word) = pending.pop() {
                if word.is(Tag::Constant) && self.is_new("outside code", [word]) {
                    self.place.set(Place { global: place.global, node: place.node, ..Place::default() });
                    self.check(removal(module, ConstId(word)).map_or(Ok(()), Err));
                    pending.extend(module.record(word).words);
                }
            }
        };
        module.globals().for_each(|it| check(Place { global: Some(it.id()), ..Place::default() }, it.record.words));
        nodes.for_each(|node| check(Place { node: Some(node), ..Place::default() }, module.record(node.0).words));
        module.annotation_maps().flat_map(|map| map.iter()).for_each(|(_, value)| check(Place::default(), &[value.0]));
    }
}

/// Why a constant can stand only in code, if its release no longer has such an expression.
pub(super) fn removal(module: &Module, constant: ConstId) -> Option<String> {
    let (name, releases) = removed_expression(module.constant(constant).kind())?;
    releases.lack(format_args!("`{name}` as a constant expression outside code"), module.release())
}
