//! The keys and numbers that the writer and the reader of the readable form share.

use crate::ir::field::Sort;
use crate::ir::schema::{Tail, schemas};
use crate::ir::word::Tag;
use crate::ir::{globals, groups};

pub(super) const FORMAT: &str = "irpack";
pub(super) const VERSION: u64 = 1;

/// The largest integer that a reader which holds numbers as doubles keeps apart from its neighbours.
pub(super) const MAX_EXACT: u64 = (1 << 53) - 1;

/// Each table but the globals', with the key of its list.
pub(super) const TABLES: [(Tag, &str); 7] = [
    (Tag::Comdat, "comdats"),
    (Tag::Type, "types"),
    (Tag::Constant, "constants"),
    (Tag::Attribute, "attributes"),
    (Tag::AttributeSet, "attribute_sets"),
    (Tag::AttributeList, "attribute_lists"),
    (Tag::Node, "nodes"),
];

/// For each kind of global, the key of a reference to one and the key of their list.
pub(super) const GLOBALS: [(&str, &str); globals::SCHEMAS.len()] =
    [("variable", "variables"), ("function", "functions"), ("alias", "aliases"), ("ifunc", "ifuncs")];

/// The keys of references in a field that may hold several sorts of thing.
pub(super) const REFERENCES: [(Tag, &str); 6] = [
    (Tag::Constant, "constant"),
    (Tag::Node, "node"),
    (Tag::String, "string"),
    (Tag::Instruction, "instruction"),
    (Tag::Argument, "argument"),
    (Tag::Block, "block"),
];

/// The keys of the groups that are operands.
pub(super) const WRAPPERS: [(groups::Kind, &str); 2] =
    [(groups::Kind::Value, "metadata"), (groups::Kind::ArgList, "arg_list")];

/// The key of a field or list of a schema.
pub(super) fn key(name: &'static str) -> &'static str {
    match name {
        "ty" => "type",
        "kind" => "subkind",
        "all_attachments" => "attachments",
        _ => name,
    }
}

/// The keys within an element of a list, where an element is more than one word.
pub(super) fn element_keys(tail: &Tail) -> &'static [&'static str] {
    match tail.name {
        "all_attachments" => &["argument", "kind", "node"],
        "attachments" => &["kind", "node"],
        "cases" | "incoming" => &["value", "block"],
        "clauses" => &["is_filter", "value"],
        "entries" => &["type", "value"],
        "parameters" => &["type", "integer"],
        "ranges" => &["lower", "upper"],
        _ => &["first", "second", "third"],
    }
}

/// The one table that a field indexes, if a plain index says all.
pub(super) fn only_target(sort: Sort) -> Option<Tag> {
    Tag::ALL.into_iter().find(|tag| sort.tags() == tag.bit() && !matches!(tag, Tag::Global | Tag::Group | Tag::String))
}

/// The one kind of group that a field holds, if it is not an operand.
pub(super) fn only_group(sort: Sort) -> Option<groups::Kind> {
    let is_wrapper = |kind| WRAPPERS.iter().any(|wrapper| wrapper.0 == kind);
    groups::Kind::ALL.into_iter().find(|&kind| sort.allows_group(kind) && !is_wrapper(kind))
}

/// Whether a field is left out when it is null. Numbers and choices never are, since their zero means something.
pub(super) fn is_left_out_if_null(sort: Sort) -> bool {
    match sort {
        Sort::U32 | Sort::U64 | Sort::I64 => false,
        Sort::Named(names) => names.is_flags,
        _ => true,
    }
}

pub(super) const TYPE: Sort = Sort::reference(Tag::Type.bit());
pub(super) const NODE: Sort = Sort::reference(Tag::Node.bit());

// What the model holds outside its tables is written as if it had a schema too.
pub(super) const ATTACHMENTS: Tail = Tail { name: "attachments", sorts: &[Sort::Bytes, NODE] };
pub(super) const ARGUMENTS: Tail = Tail { name: "arguments", sorts: &[Sort::Bytes] };
pub(super) const METADATA_KINDS: Tail = Tail { name: "metadata_kinds", sorts: &[Sort::Bytes] };
pub(super) const NAMED_NODES: Tail = Tail { name: "nodes", sorts: &[NODE] };
pub(super) const ENTRIES: Tail =
    Tail { name: "entries", sorts: &[TYPE, Sort::reference(crate::ir::field::CONSTANT_TAGS)] };

/// Whether the records of a table say their kind. Those of a family of one, and globals, need not.
pub(super) fn has_kind_key(tag: Tag) -> bool {
    tag != Tag::Global && schemas(tag).len() > 1
}

/// How many of the header's strings are written even when empty. The later ones are unknown to older readers.
pub(super) const USUAL_HEADER_FIELDS: usize = 6;
/// The key that says that each accessor of a property stands under its own name, whatever the release.
pub(super) const NAMED_ACCESSORS: &str = "named_accessors";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_record_has_a_key_twice_or_an_unnamed_part() {
        for tag in Tag::ALL {
            let own: &[&str] = match tag {
                Tag::Instruction => &["id", "kind", "name", "type", "location", "attachments"],
                Tag::Node => &["id", "kind", "distinct"],
                Tag::Global => &["id", "arguments", "blocks"],
                _ => &["id", "kind"],
            };
            for schema in schemas(tag) {
                let names =
                    schema.fields.iter().map(|field| field.name).chain(schema.tail.iter().map(|tail| tail.name));
                let keys: Vec<&str> = names.map(key).chain(own.iter().copied()).collect();
                assert_eq!(keys.iter().collect::<std::collections::HashSet<_>>().len(), keys.len(), "{}", schema.name);
                for tail in schema.tail.iter().filter(|tail| tail.sorts.len() > 1) {
                    assert!(element_keys(tail).len() == tail.sorts.len() && element_keys(tail)[0] != "first");
                }
            }
        }
    }
}
