//! Declarations of intrinsics, whose names spell their types, and `nocallback`, which only they keep.

use super::globals::Role;
use super::selection::Strength;
use super::transfer::{EMPTIED, GONE, Transfer};
use crate::error::error;
use crate::ir::globals::{Kind, at};
use crate::ir::intrinsics::{Intrinsic, PREFIX};
use crate::ir::word::{AttributeId, AttributeListId, GlobalId, Tag, TypeId, Word};
use crate::ir::{AttributeName, Module};

impl Transfer<'_> {
    pub(super) fn is_intrinsic(&self, global: Word) -> bool {
        let view = self.source.global(GlobalId(global));
        view.code() == Kind::Function && view.name().starts_with(PREFIX.as_bytes())
    }

    /// The output's declaration, if a global declares an intrinsic. It is never cast: that would call another function.
    pub(super) fn intrinsic(&mut self, global: Word) -> Option<Word> {
        if self.incoming[global.index()].strength != Strength::Declaration || !self.is_intrinsic(global) {
            return None;
        }
        let view = self.source.global(GlobalId(global));
        let (signature, ty) = (self.word(view.value_type().0), self.word(view.ty().0));
        let module = self.module();
        let known = Intrinsic::find(module.release, view.name());
        // A struct that it spells may have another name now.
        let spells_struct = view.name().windows(2).any(|pair| pair == b"s_");
        let mangled = known
            .filter(|_| spells_struct)
            .and_then(|known| known.mangled_name(module, &known.overloads_in(module, TypeId(signature))?));
        let is_numbered = mangled.as_ref().is_some_and(|mangled| mangled.needs_number);
        let stem = mangled.as_ref().map_or(view.name(), |mangled| &mangled.bytes);
        let numbered = (0u64..).map(|number| [stem, format!(".{number}").as_bytes()].concat());
        for name in (!is_numbered).then(|| stem.to_vec()).into_iter().chain(numbered) {
            let name = self.module().string_word(&name);
            let output = &self.linker.output;
            let Some(&holder) = output.symbols.get(&name) else {
                return Some(if self.is_pulling {
                    self.add_global_named(global, Role::Declaration, name)
                } else {
                    GONE
                });
            };
            let held = output.module.record(holder);
            if held.word(at::Function::value_type) == signature {
                return Some(self.output().cast(holder, ty));
            }
            if known.is_some() && !is_numbered && self.failure.is_none() {
                let (name, (earlier, later)) =
                    (self.source.at(view.id()), output.both(output.slots[holder.index()].origin));
                self.failure =
                    Some(error!(Conflict, "the intrinsic {name} has one type in {earlier} and another in {later}"));
            }
        }
        None
    }

    /// `nocallback` says that a function never calls back into its caller's module, which linking may make untrue.
    pub(super) fn strip_no_callback(&mut self) {
        let source = self.source;
        let is_it =
            |module: &Module, word: Word| module.attribute(AttributeId(word)).name() == Some(AttributeName::NOCALLBACK);
        for list in source.live(Tag::AttributeList) {
            let of_function = source.attribute_list(AttributeListId(list)).function();
            if source.find_attribute(of_function, AttributeName::NOCALLBACK).is_none() {
                continue;
            }
            let whole = self.word(list);
            let module = self.module();
            let mut sets = module.record(whole).words.to_vec();
            let kept: Vec<Word> =
                module.record(sets[0]).words.iter().copied().filter(|&it| !is_it(module, it)).collect();
            sets[0] = module.attribute_set_word(&kept);
            let stripped = module.attribute_list_word(&sets);
            self.unstripped.insert(list, whole);
            self.copies.set(list, if stripped.is_null() { EMPTIED } else { stripped });
        }
    }
}
