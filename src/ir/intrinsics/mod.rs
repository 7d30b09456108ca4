//! LLVM's intrinsics: the name, overloading, signature and attributes of each, in each release.

mod attributes;
mod declare;
mod mangling;
mod outdated;
mod pattern;
mod shape;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use attributes::DefinedAttributes;
pub(crate) use mangling::MangledName;

use self::pattern::Signature;
use self::table::{LONGEST_NAME, Row, Table};
use crate::error::Result;
use crate::ir::{AttributeListId, Module, Release, TypeId};

/// What the name of every intrinsic starts with.
pub(crate) const PREFIX: &str = "llvm.";

/// An intrinsic as one release defines it. It borrows the name that it was found by.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intrinsic<'n> {
    /// With `llvm.`, and without the overloaded types.
    pub(crate) name: &'n str,
    row: Row,
}

impl<'n> Intrinsic<'n> {
    /// The intrinsic that a function of this name is, whatever types the name spells.
    pub(crate) fn find(release: Release, name: &'n [u8]) -> Option<Self> {
        let table = Table::of(name.strip_prefix(PREFIX.as_bytes())?)?;
        let ends = (PREFIX.len()..=name.len().min(LONGEST_NAME)).rev();
        // The longest name that is this one up to a dot decides. Only an overloaded one may be followed by more.
        let found = ends.filter(|&end| name.get(end).is_none_or(|&byte| byte == b'.')).find_map(|end| {
            let name = str::from_utf8(&name[..end]).ok()?;
            Some(Self { name, row: table.row(&name[PREFIX.len()..], release)? })
        })?;
        (found.is_overloaded() || found.name.len() == name.len()).then_some(found)
    }

    /// Whether a name starts as an intrinsic's does, and the release is known not to have it.
    pub(crate) fn is_unknown(release: Release, name: &[u8]) -> bool {
        name.strip_prefix(PREFIX.as_bytes()).and_then(Table::of).is_some() && Intrinsic::find(release, name).is_none()
    }

    /// The name without `llvm.`.
    pub(crate) fn short_name(&self) -> &'n str {
        &self.name[PREFIX.len()..]
    }

    pub(crate) fn is_overloaded(&self) -> bool {
        self.row.signature.split(' ').any(|word| word.starts_with('T'))
    }

    /// The overloaded types, in the order of the name, if the intrinsic can have this function type.
    pub(crate) fn overloads_in(&self, module: &Module, signature: TypeId) -> Option<Vec<TypeId>> {
        Signature::parse(self.row.signature)?.overloads_in(module, module.ty(signature).as_function()?)
    }

    /// The name that LLVM gives it with these overloaded types, if it has one.
    pub(crate) fn mangled_name(&self, module: &Module, overloads: &[TypeId]) -> Option<MangledName> {
        mangling::mangle(module, self.name, overloads)
    }

    pub(crate) fn function_attributes(&self) -> DefinedAttributes {
        DefinedAttributes(self.row.function_attributes)
    }

    /// The attributes of the result, and then of the parameters, up to the last that has any.
    pub(crate) fn value_attributes(&self) -> impl Iterator<Item = DefinedAttributes> + use<> {
        self.row.other_attributes.split('|').map(DefinedAttributes)
    }

    /// The attributes that LLVM gives a declaration with this function type.
    pub(crate) fn attribute_list(&self, module: &mut Module, signature: TypeId) -> Result<Option<AttributeListId>> {
        let function = module.ty(signature).as_function();
        let types: Vec<TypeId> =
            function.iter().flat_map(|it| [it.result()].into_iter().chain(it.parameters())).collect();
        let places = [(self.function_attributes(), signature)].into_iter().chain(self.value_attributes().zip(types));
        let sets = places.map(|(set, ty)| set.make(module, ty)).collect::<Result<Vec<_>>>()?;
        let list = module.attribute_list_word(&sets);
        Ok((!list.is_null()).then_some(AttributeListId(list)))
    }
}
