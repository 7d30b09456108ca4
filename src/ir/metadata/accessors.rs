//! The getter and setter of an Objective-C property, which LLVM exchanges up to release 21.
//!
//! Clang writes them rightly in every release, and the model holds what it means. For those releases, LLVM's text has
//! each under the other's label, and an `.irp` file has each in the other's place.

use std::borrow::Cow;

use super::nodes::{Kind, at};
use crate::ir::Module;
use crate::ir::release::{Feature, Release};
use crate::ir::table::Table;
use crate::ir::word::{Tag, Word};

type Property = [Word; at::ObjCProperty::FIELDS];

/// The words of a node with its accessors exchanged, if it is a property, they differ, and the release does that.
#[inline]
pub(crate) fn exchanged(release: Release, kind: u8, stored: &[Word]) -> Option<Property> {
    use at::ObjCProperty::{getter, setter};
    if kind != Kind::ObjCProperty as u8 || !release.has(Feature::ExchangedAccessors) {
        return None;
    }
    let mut words: Property = std::array::from_fn(|position| stored.get(position).copied().unwrap_or_default());
    words.swap(setter, getter);
    (words[setter] != words[getter]).then_some(words)
}

fn exchanges(release: Release, nodes: &Table) -> impl Iterator<Item = (usize, Property)> {
    let entries = if release.has(Feature::ExchangedAccessors) { &nodes.entries[..] } else { &[] };
    let properties = entries.iter().enumerate().filter(|(_, entry)| entry.kind == Kind::ObjCProperty as u8);
    properties.filter_map(move |(index, entry)| Some((index, exchanged(release, entry.kind, nodes.words_of(index))?)))
}

/// Exchanges the accessors of every property among `nodes`, if the release does that.
pub(crate) fn exchange_all(release: Release, nodes: &mut Table) {
    for (index, words) in exchanges(release, nodes).collect::<Vec<_>>() {
        nodes.rewrite(index, Kind::ObjCProperty.schema().trim(&words));
    }
}

/// A module as an `.irp` file holds it. It is fit only to be written.
pub(crate) fn as_stored(module: &Module) -> Cow<'_, Module> {
    let mut module = Cow::Borrowed(module);
    if exchanges(module.release, module.table(Tag::Node)).next().is_some() {
        exchange_all(module.release, module.to_mut().table_mut(Tag::Node));
    }
    module
}
