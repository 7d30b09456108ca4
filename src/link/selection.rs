//! Choosing the definitions of an input that are linked whether or not anything uses them, and which of two wins.

use foldhash::HashSet;

use super::comdats::Choice;
use super::globals::Incoming;
use super::transfer::Transfer;
use crate::error::{Error, Result, bail, error};
use crate::ir::globals::{Kind, at};
use crate::ir::module::needs::{is_local, linkage_of};
use crate::ir::schema::Record;
use crate::ir::word::{GlobalId, Tag, TypeId, Word};
use crate::ir::{DataLayout, DllStorage, Linkage, Module, UnnamedAddr, Visibility};

/// How firmly a global holds its name against another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    #[default]
    Declaration,
    AvailableExternally,
    LinkOnce,
    Weak,
    Common,
    Strong,
}

impl Strength {
    pub(super) fn of(global: Record<'_>, has_body: bool) -> Self {
        let is_defined = match Kind::of(global.kind) {
            Kind::Variable => !global.word(at::Variable::initializer).is_null(),
            Kind::Function => has_body,
            Kind::Alias | Kind::IFunc => true,
        };
        match linkage_of(global) {
            _ if !is_defined => Self::Declaration,
            Linkage::AVAILABLE_EXTERNALLY => Self::AvailableExternally,
            Linkage::LINKONCE | Linkage::LINKONCE_ODR => Self::LinkOnce,
            Linkage::WEAK | Linkage::WEAK_ODR | Linkage::EXTERN_WEAK => Self::Weak,
            Linkage::COMMON => Self::Common,
            _ => Self::Strong,
        }
    }

    pub(super) fn in_module(module: &Module, global: Word) -> Self {
        Self::of(module.record(global), module.body_data(GlobalId(global)).is_some())
    }

    /// Whether a definition may be dropped where nothing uses it, as every module that does has its own.
    pub(super) fn is_optional(self) -> bool {
        matches!(self, Self::AvailableExternally | Self::LinkOnce)
    }
}

/// The bytes of a variable, under a module's own data layout.
pub(super) fn size_of_variable(module: &Module, variable: Word) -> Result<u64> {
    let ty = TypeId(module.record(variable).word(at::Variable::value_type));
    Ok(DataLayout::with_first_fault(module).0.of_type(module, ty)?.size())
}

impl Transfer<'_> {
    /// Pairs each global with the one of the output that it is linked to.
    pub(super) fn find_namesakes(&mut self) -> Result<()> {
        let (source, mut names) = (self.source, HashSet::<Word>::default());
        self.incoming = vec![Incoming::default(); source.table(Tag::Global).len()];
        for global in source.live(Tag::Global) {
            let record = source.record(global);
            let strength = Strength::of(record, self.bodies.get(global.index()).is_some_and(Option::is_some));
            let mut incoming = Incoming { strength, ..Incoming::default() };
            if !is_local(record) {
                let name = self.word(record.word(at::Variable::name));
                let output = &self.linker.output;
                if !name.is_null() && !names.insert(name) {
                    let (name, input) = (source.at(GlobalId(global)), &output.inputs[output.origin() as usize]);
                    bail!(Malformed, "{input} has two globals named {name}");
                }
                if let Some(&namesake) = output.symbols.get(&name).filter(|&&it| !is_local(output.module.record(it))) {
                    (incoming.namesake, incoming.rival) = (namesake, Strength::in_module(&output.module, namesake));
                }
            }
            self.incoming[global.index()] = incoming;
        }
        Ok(())
    }

    pub(super) fn select(&mut self) -> Result<()> {
        let mut losers = Vec::new();
        for global in self.source.globals() {
            self.consider(global.id().0, &mut losers)?;
        }
        let mut next = 0;
        while let Some(&global) = self.wanted.get(next) {
            self.want_fellows(global);
            next += 1;
        }
        self.wanted.reverse();
        losers.into_iter().try_for_each(|(global, has_won)| self.keep_loser(global, has_won))
    }

    /// `losers` gets the globals of `nodeduplicate` comdats that both sides define, and whether the input's has won.
    fn consider(&mut self, global: Word, losers: &mut Vec<(Word, bool)>) -> Result<()> {
        let (record, Incoming { namesake, strength, rival, .. }) =
            (self.source.record(global), self.incoming[global.index()]);
        let is_appending = linkage_of(record) == Linkage::APPENDING;
        let name = self.source.bytes(record.word(at::Variable::name));
        let is_named = !namesake.is_null() || !is_local(record) && self.linker.required.contains(name);
        if self.options.is_only_needed && !is_appending && (!is_named || rival != Strength::Declaration) {
            return Ok(());
        }
        if !namesake.is_null() {
            self.match_types(global, namesake);
            if !is_appending {
                self.merge_properties(global, namesake);
            }
        }
        let is_lazy = !is_named && !self.options.overrides && (linkage_of(record).is_local() || strength.is_optional());
        let choice = self.groups.choice_of(global);
        if is_lazy || strength == Strength::Declaration || choice == Choice::Earlier {
            return Ok(());
        }
        let has_won = match self.wins(global)? {
            Some(has_won) => has_won,
            None if choice == Choice::Apart => false,
            None => return Err(self.defined_twice(global)),
        };
        if choice == Choice::Both && rival != Strength::Declaration {
            losers.push((global, has_won));
        }
        if has_won {
            self.want(global);
        }
        Ok(())
    }

    pub(super) fn want(&mut self, global: Word) {
        if !std::mem::replace(&mut self.incoming[global.index()].is_wanted, true) {
            self.wanted.push(global);
        }
    }

    /// Adds the `linkonce` members of a global's comdat, since a group is kept whole.
    pub(super) fn want_fellows(&mut self, global: Word) {
        for fellow in self.groups.take_members(global) {
            let Incoming { strength, rival, .. } = self.incoming[fellow.index()];
            if strength == Strength::LinkOnce && (self.options.overrides || rival < strength) {
                self.want(fellow);
            }
        }
    }

    /// Whether a definition replaces its namesake. `None` if neither gives way.
    fn wins(&self, global: Word) -> Result<Option<bool>> {
        let (record, Incoming { namesake, strength, rival, .. }) =
            (self.source.record(global), self.incoming[global.index()]);
        let module = &self.linker.output.module;
        let is_appending = |record| linkage_of(record) == Linkage::APPENDING;
        if namesake.is_null() || self.options.overrides || is_appending(record) || is_appending(module.record(namesake))
        {
            return Ok(Some(true));
        }
        Ok(match (strength, rival) {
            (Strength::Strong, Strength::Strong) => None,
            (Strength::Common, Strength::Common) => {
                Some(size_of_variable(self.source, global)? > size_of_variable(module, namesake)?)
            }
            (Strength::AvailableExternally, Strength::AvailableExternally) => {
                Some(record.get::<DllStorage>(at::Variable::dll_storage) == DllStorage::DLLIMPORT)
            }
            _ => Some(strength > rival),
        })
    }

    fn defined_twice(&self, global: Word) -> Error {
        let (name, earlier, later) = self.parties(global);
        error!(Conflict, "{name} is defined in both {earlier} and {later}")
    }

    /// For a message: a global that has a namesake, the input of that, and this input.
    pub(super) fn parties(&self, global: Word) -> (String, &str, &str) {
        let output = &self.linker.output;
        let (earlier, later) = output.both(output.slots[self.incoming[global.index()].namesake.index()].origin);
        (self.source.at(GlobalId(global)), earlier, later)
    }

    /// Gives the namesake what both must agree on. A definition that replaces it takes that over.
    fn merge_properties(&mut self, global: Word, namesake: Word) {
        use at::Variable::{align, is_constant, is_dso_local, unnamed_addr, visibility};
        let Incoming { strength, rival, .. } = self.incoming[global.index()];
        let (own, other) = (self.source.record(global), self.linker.output.module.record(namesake));
        let first_of = |position: usize, order: &[u32]| {
            let words = [other.word(position), own.word(position)];
            (position, order.iter().map(|&value| Word::small(value)).find(|it| words.contains(it)).unwrap_or(words[0]))
        };
        let mut merged = vec![
            first_of(visibility, &[Visibility::HIDDEN.0, Visibility::PROTECTED.0]),
            first_of(unnamed_addr, &[UnnamedAddr::NONE.0, UnnamedAddr::LOCAL.0]),
        ];
        if !merged[0].1.is_null() && linkage_of(other) != Linkage::EXTERN_WEAK {
            merged.push((is_dso_local, true.into()));
        }
        match (strength, rival) {
            _ if [own.kind, other.kind] != [Kind::Variable as u8; 2] => {}
            (Strength::Declaration, Strength::Declaration) => merged.push(first_of(is_constant, &[0])),
            (Strength::Common, Strength::Common) => merged.push((align, own.word(align).max(other.word(align)))),
            _ => {}
        }
        merged.into_iter().for_each(|(position, word)| self.output().set_field(namesake, position, word));
        self.incoming[global.index()].is_merged = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ErrorKind, Linker, Release};

    #[test]
    fn an_input_with_two_globals_of_one_name_is_refused() {
        let mut sound = Module::new(Release::LLVM_22);
        let [first, second] = ["a", "b"].map(|name| sound.add_variable(name, TypeId::I32).unwrap());
        let mut twins = sound.clone();
        twins.table_mut(Tag::Global).words_of_mut(second.index())[at::Variable::name] =
            sound.record(first.0).word(at::Variable::name);
        for earlier in [Module::new(Release::LLVM_22), sound] {
            let mut linker = Linker::new();
            linker.add("earlier.bc", earlier).unwrap();
            let error = linker.add("twins.irp", twins.clone()).unwrap_err();
            assert_eq!((error.kind(), error.message()), (ErrorKind::Malformed, "twins.irp has two globals named @a"));
        }
    }
}
