//! Attributes, their sets, and the lists of sets that functions and calls have.
//!
//! [`AttributeValue`] reads and makes the attributes that hold a value, by the type of that value.

mod canonical;
mod floats;
mod functions;
mod memory;
pub(crate) mod names;
mod pointers;
mod ranges;
pub(crate) mod syntax;
mod value;

pub use floats::{DenormalEnvironment, DenormalMode, Denormals, FloatClasses};
pub use functions::{AllocKind, AllocSize, UnwindTable, VscaleRange};
pub use memory::{Access, Memory, MemoryLocation};
pub use names::AttributeName;
pub use pointers::{Captured, Captures, DeadOnReturn, Dereferenceable, DereferenceableOrNull, StackAlign};
pub use ranges::{Initializes, ValueRange};
pub use value::AttributeValue;

use super::List;
use super::field::{FromWord, FromWords};
use super::schema::{Record, Schema, Tail, field, records};
use super::word::{AttributeId, AttributeSetId, ConstId, TypeId};

// The first field of every kind but `Text` is the name.
records! {
    /// An attribute, to match on.
    enum AttributeKind {}

    /// An attribute that is only a name, such as `nounwind`.
    Flag = "" { name: AttributeName }
    /// An attribute with a type, such as `byval(T)`.
    Typed = "" { name: AttributeName, ty: Option<TypeId> }
    /// An attribute with a number, such as `align 8` or `memory(read)`.
    Integer = "" {
        name: AttributeName,
        /// It is packed as in the bitcode of the module's release. [`AttributeValue`] gives its meaning.
        value: u64,
    }
    /// `range(T lower, upper)`. The bounds are integer constants.
    Range = "" { name: AttributeName, lower: ConstId, upper: ConstId }
    /// `initializes((lower, upper), ...)`. The bounds are integer constants.
    RangeList = "" { name: AttributeName } [ranges: (ConstId, ConstId)]
    /// `"key"="value"`
    Text = "" { key: &'a [u8], value: &'a [u8] }
}

/// A set is not empty, and is in the order of `Module::attribute_set_word`.
pub(crate) const SET_SCHEMAS: &[Schema] =
    &[Schema::new("AttributeSet", &[], Some(Tail { name: "attributes", sorts: <AttributeId as FromWords>::SORTS }))];

/// A list is not empty, and does not end in a parameter without attributes.
pub(crate) const LIST_SCHEMAS: &[Schema] = &[Schema::new(
    "AttributeList",
    &[field("function", <Option<AttributeSetId>>::SORT), field("result", <Option<AttributeSetId>>::SORT)],
    Some(Tail { name: "parameters", sorts: <Option<AttributeSetId> as FromWords>::SORTS }),
)];

/// A view of an attribute.
#[derive(Clone, Copy)]
pub struct Attribute<'a>(pub(crate) Record<'a>);

impl<'a> Attribute<'a> {
    /// The kind of attribute, with its fields.
    pub fn kind(&self) -> AttributeKind<'a> {
        AttributeKind::of(self.0)
    }

    /// The name, unless this is a string attribute.
    pub fn name(&self) -> Option<AttributeName> {
        (self.0.kind != Kind::Text as u8).then(|| self.0.get(at::Flag::name))
    }

    /// What a set is sorted by: names by number, and then strings by key.
    pub(crate) fn sort_key(&self) -> (u64, &'a [u8]) {
        self.name().map_or_else(|| (u64::MAX, Text(self.0).key()), |name| (u64::from(name.0), &[]))
    }
}

impl std::fmt::Debug for Attribute<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kind().fmt(f)
    }
}

/// A view of the attributes of one function, result, parameter or variable.
#[derive(Clone, Copy)]
pub struct AttributeSet<'a>(pub(crate) Record<'a>);

impl<'a> AttributeSet<'a> {
    /// The attributes.
    pub fn attributes(&self) -> List<'a, AttributeId> {
        List::new(self.0.words, self.0.strings)
    }
}

/// A view of the attribute sets of a function or call.
#[derive(Clone, Copy)]
pub struct AttributeList<'a>(pub(crate) Record<'a>);

impl<'a> AttributeList<'a> {
    /// The attributes of the function itself.
    pub fn function(&self) -> Option<AttributeSetId> {
        self.0.get(0)
    }

    /// The attributes of the result.
    pub fn result(&self) -> Option<AttributeSetId> {
        self.0.get(1)
    }

    /// The attributes of one parameter.
    pub fn parameter(&self, position: usize) -> Option<AttributeSetId> {
        self.parameters().get(position).flatten()
    }

    /// The attributes of each parameter, up to the last that has any.
    pub fn parameters(&self) -> List<'a, Option<AttributeSetId>> {
        List::new(&self.0.words[2..], self.0.strings)
    }
}
