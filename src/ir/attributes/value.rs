//! Reading and making attributes by the type of their value, in the form that the module's release has.

use super::{Attribute, AttributeKind, AttributeName};
use crate::error::Result;
use crate::ir::word::{AttributeId, AttributeSetId};
use crate::ir::{AttributeList, Module, build::AttributePlace};

/// A type whose values an attribute holds: [`Memory`](super::Memory), [`Captures`](super::Captures) and the other
/// types of [this module](super) that are named for an attribute, and [`Align`](crate::ir::Align) for `align`.
///
/// A value means the same in every release, whichever attributes spell it there. Where a release cannot say all that
/// a value promises, it says the most that follows from it, which may be nothing.
///
/// ```
/// use irpack::ir::attributes::{Access, Memory, MemoryLocation};
/// use irpack::ir::{TypeId, build::AttributePlace};
/// use irpack::{Module, Release};
///
/// let mut module = Module::new(Release::LLVM_15);
/// let signature = module.function_type(TypeId::I64, &[TypeId::PTR])?;
/// let strlen = module.add_function("strlen", signature)?;
/// let reads_arguments = Memory::NONE.with(MemoryLocation::Arguments, Access::Read);
/// module.set_attribute_value(strlen, AttributePlace::Function, reads_arguments)?;
/// assert!(module.to_string().contains("argmemonly readonly"));
///
/// let set = module.attributes_at(strlen, AttributePlace::Function);
/// assert_eq!(module.attribute_value::<Memory>(set), Some(reads_arguments));
/// # Ok::<(), irpack::Error>(())
/// ```
pub trait AttributeValue: Forms {}

impl<T: Forms> AttributeValue for T {}

/// The attributes that spell a type of values. It is public only to seal [`AttributeValue`].
pub trait Forms: Sized {
    /// The attributes that spell it in any release.
    const NAMES: &'static [AttributeName];
    /// The keys of the string attributes that do.
    const KEYS: &'static [&'static str] = &[];

    fn read(module: &Module, set: AttributeSetId) -> Option<Self>;

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>>;

    fn is_form(attribute: Attribute<'_>) -> bool {
        match attribute.kind() {
            AttributeKind::Text(text) => Self::KEYS.iter().any(|key| key.as_bytes() == text.key()),
            _ => attribute.name().is_some_and(|name| Self::NAMES.contains(&name)),
        }
    }
}

impl AttributeList<'_> {
    /// The attributes at a place.
    pub fn at(&self, place: AttributePlace) -> Option<AttributeSetId> {
        match place {
            AttributePlace::Function => self.function(),
            AttributePlace::Result => self.result(),
            AttributePlace::Parameter(position) => self.parameter(position as usize),
        }
    }
}

/// # Values of attributes
impl Module {
    /// The value of a type that a set of attributes holds, in any release's form. It is `None` if the set has no
    /// such attribute, or one whose number means nothing.
    ///
    /// # Panics
    /// If the set is not of this module.
    pub fn attribute_value<V: AttributeValue>(&self, set: Option<AttributeSetId>) -> Option<V> {
        V::read(self, set?)
    }

    /// The attributes that spell a value in the module's release: one as a rule, but in an old release two or none.
    ///
    /// # Errors
    /// If no attribute can hold the value, such as an empty range.
    pub(crate) fn value_attributes(&mut self, value: impl AttributeValue) -> Result<Vec<AttributeId>> {
        value.make(self)
    }

    /// The number of an attribute in a set. A bare name gives the number that it implies.
    pub(crate) fn attribute_number(&self, set: AttributeSetId, name: AttributeName) -> Option<u64> {
        match self.find_attribute(Some(set), name)?.kind() {
            AttributeKind::Integer(integer) => Some(integer.value()),
            _ => name.syntax()?.implied,
        }
    }

    /// The value of a string attribute in a set.
    pub(crate) fn attribute_text(&self, set: AttributeSetId, key: &str) -> Option<&[u8]> {
        self.attribute_set(set).attributes().find_map(|id| match self.attribute(id).kind() {
            AttributeKind::Text(text) if text.key() == key.as_bytes() => Some(text.value()),
            _ => None,
        })
    }

    /// A promise as an attribute with a number, or as nothing if the module's release lacks the attribute.
    pub(super) fn promise(&mut self, name: AttributeName, value: u64) -> Result<Vec<AttributeId>> {
        let is_said = name.is_in(self.release) && !(value == 0 && name.is_absent_at_zero());
        is_said.then(|| self.int_attribute(name, value)).into_iter().collect()
    }
}
