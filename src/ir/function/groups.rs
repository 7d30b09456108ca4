//! Operands that are themselves short records, kept in a table of their function.
//!
//! A group is never changed, so instructions may share one; whether they do is not content. The sorts bound the
//! nesting at three: bundles, a bundle, a wrapped value.

use crate::ir::field::{FromWord, FromWords, PLAIN_VALUE_TAGS, Sort, group_sort};
use crate::ir::schema::{Field, Schema, Tail, field};
use crate::ir::{BlockId, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Kind {
    /// `metadata T value`
    Value,
    /// `!DIArgList(...)`
    ArgList,
    /// A tag and its operands.
    Bundle,
    /// The bundles of one call. A call without any has null instead.
    Bundles,
    /// The indirect targets of a `callbr`.
    Blocks,
}

impl Kind {
    pub(crate) const ALL: [Self; 5] = [Self::Value, Self::ArgList, Self::Bundle, Self::Bundles, Self::Blocks];

    #[inline]
    pub(crate) fn of(kind: u8) -> Self {
        Self::ALL[usize::from(kind)]
    }
}

const PLAIN_VALUE: Sort = Sort::reference(PLAIN_VALUE_TAGS);

const fn list(name: &'static str, fields: &'static [Field], tail: &'static str, sorts: &'static [Sort]) -> Schema {
    Schema::new(name, fields, Some(Tail { name: tail, sorts }))
}

pub(crate) const SCHEMAS: &[Schema] = &[
    Schema::new("ValueAsMetadata", &[field("value", PLAIN_VALUE)], None),
    list("ArgList", &[], "values", &[PLAIN_VALUE]),
    list("Bundle", &[field("tag", <&[u8]>::SORT)], "operands", <Value as FromWords>::SORTS),
    list("Bundles", &[], "bundles", &[group_sort(1 << Kind::Bundle as u8)]),
    list("Blocks", &[], "blocks", <BlockId as FromWords>::SORTS),
];
