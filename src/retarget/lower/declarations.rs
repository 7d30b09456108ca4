//! Declaring intrinsics by their signatures, while the module's own index of names is out of date.

use foldhash::HashMap;

use crate::ir::globals::{Kind, at};
use crate::ir::intrinsics::{Intrinsic, PREFIX};
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{GlobalId, Module, TypeId};

/// The names that start as an intrinsic's does, and are taken.
#[derive(Default)]
pub(super) struct Declarations(HashMap<Vec<u8>, Word>);

impl Declarations {
    /// Those of all globals but the ones that are about to be declared anew.
    pub(super) fn except(module: &Module, is_renewed: impl Fn(Word) -> bool) -> Self {
        let others = module.live(Tag::Global).filter(|&word| !is_renewed(word));
        let named = others.map(|word| (module.global(GlobalId(word)).name(), word));
        Self(named.filter(|(name, _)| name.starts_with(PREFIX.as_bytes())).map(|it| (it.0.into(), it.1)).collect())
    }

    /// The function for an intrinsic of the module's release, if that can have this signature. A new one has an
    /// address of the type `ty`, and takes the place of `slot` if that is given.
    pub(super) fn declare(
        &mut self,
        module: &mut Module,
        intrinsic: Intrinsic<'_>,
        (signature, ty): (TypeId, TypeId),
        slot: Option<Word>,
    ) -> Option<Word> {
        let mangled = intrinsic.mangled_name(module, &intrinsic.overloads_in(module, signature)?)?;
        let is_alike = |word: &Word| module.global(GlobalId(*word)).value_type() == signature;
        let mut numbered = (0u64..).map(|number| [&mangled.bytes, format!(".{number}").as_bytes()].concat());
        let is_free = |name: &Vec<u8>| self.0.get(name).is_none_or(is_alike);
        let name = if mangled.needs_number { numbered.find(is_free)? } else { mangled.bytes.clone() };
        if let Some(found) = self.0.get(&name) {
            return Some(*found).filter(is_alike);
        }
        let attributes = intrinsic.attribute_list(module, signature).ok()?;
        let mut words = function_record(module, &name, signature, ty);
        words[at::Function::attributes] = attributes.into();
        let function = match slot {
            Some(slot) => {
                module.table_mut(Tag::Global).rewrite(slot.index(), &words);
                slot
            }
            None => module.push_record(Tag::Global, Kind::Function as u8, Storage::Distinct, &words),
        };
        self.0.insert(name, function);
        Some(function)
    }
}

/// The record of an external function.
pub(super) fn function_record(module: &mut Module, name: &[u8], signature: TypeId, ty: TypeId) -> Vec<Word> {
    let mut words = vec![Word::NULL; at::Function::FIELDS];
    words[at::Function::name] = module.bytes_word(name);
    (words[at::Function::value_type], words[at::Function::ty]) = (signature.0, ty.0);
    words
}

/// The name of a function that is only declared, if it starts as an intrinsic's does.
pub(super) fn reserved_name(module: &Module, global: Word) -> Option<&[u8]> {
    let function = module.global(GlobalId(global)).as_function()?;
    Some(function.name())
        .filter(|name| name.starts_with(PREFIX.as_bytes()) && module.body_data(GlobalId(global)).is_none())
}
