//! Choosing between comdats of one name, and putting what is linked into the output's comdats.

use foldhash::{HashMap, HashSet};

use super::globals::Role;
use super::selection::{Strength, size_of_variable};
use super::transfer::Transfer;
use crate::error::{Result, bail, ensure, error};
use crate::ir::globals::{COMDAT_SCHEMAS, Kind, at};
use crate::ir::module::needs::{Source, comdat_members, comdat_of, comdat_position, is_local, linkage_of, object_of};
use crate::ir::table::Storage;
use crate::ir::word::{ComdatId, GlobalId, Tag, Word};
use crate::ir::{ComdatSelection, Linkage, Module};

/// Whose members are linked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Choice {
    #[default]
    Own,
    Earlier,
    Both,
    /// The key of one is a local, so they are two groups that only happen to share a name.
    Apart,
}

/// The comdats of an input.
#[derive(Default)]
pub(super) struct Groups {
    /// By the index of the global. An alias is in the comdat of its aliasee.
    comdats: Vec<Word>,
    /// By the index of the comdat.
    choices: Vec<Choice>,
    members: HashMap<Word, Vec<Word>>,
    /// The globals that are named as their comdat is, by comdat.
    local_keys: HashMap<Word, Word>,
    /// The private members of comdats that have lost. No object defines them, so they become `available_externally`.
    pub(super) discarded: HashSet<Word>,
    /// The output's copies of the losers of `nodeduplicate` comdats.
    pub(super) unnamed: Vec<Word>,
    /// The output's globals that are to be in a comdat, each with the input's comdat.
    pub(super) linked: Vec<(Word, Word)>,
}

impl Groups {
    pub(super) fn choice_of(&self, global: Word) -> Choice {
        let comdat = self.comdats[global.index()];
        if comdat.is_null() { Choice::Own } else { self.choices[comdat.index()] }
    }

    /// The members of a global's comdat, the first time that they are asked for.
    pub(super) fn take_members(&mut self, global: Word) -> Vec<Word> {
        self.members.remove(&self.comdats[global.index()]).unwrap_or_default()
    }

    pub(super) fn is_local_key(&self, global: Word) -> bool {
        self.local_keys.get(&self.comdats[global.index()]) == Some(&global)
    }
}

impl Transfer<'_> {
    pub(super) fn choose_comdats(&mut self) -> Result<()> {
        let (source, groups) = (self.source, &mut self.groups);
        groups.comdats = vec![Word::NULL; source.table(Tag::Global).len()];
        groups.choices = vec![Choice::Own; source.table(Tag::Comdat).len()];
        if groups.choices.is_empty() {
            return Ok(());
        }
        groups.members = comdat_members(source)?;
        for (&comdat, members) in &groups.members {
            for &member in members {
                let record = source.record(member);
                groups.comdats[member.index()] = comdat;
                if is_local(record) && source.comdat(ComdatId(comdat)).name() == source.global(GlobalId(member)).name()
                {
                    groups.local_keys.insert(comdat, member);
                }
            }
        }
        let mut beaten = HashSet::default();
        for comdat in source.live(Tag::Comdat) {
            let name = self.word(source.record(comdat).word(0));
            let Some(&(earlier, origin)) = self.linker.output.comdats.get(&name) else { continue };
            let choice = self.choose(comdat, earlier).map_err(|error| {
                let (name, (first, second)) = (source.comdat(ComdatId(comdat)).name(), self.linker.output.both(origin));
                error!(
                    Conflict,
                    "the comdats ${} of {first} and {second} cannot be linked: {error}",
                    name.escape_ascii()
                )
            })?;
            self.groups.choices[comdat.index()] = choice;
            let members =
                self.groups.members.get(&comdat).filter(|_| choice == Choice::Earlier).map_or(&[][..], Vec::as_slice);
            // An alias needs a real definition.
            if members.iter().all(|&member| source.record(member).kind != Kind::Alias as u8) {
                let is_private = |&&member: &&Word| linkage_of(source.record(member)) == Linkage::PRIVATE;
                self.groups.discarded.extend(members.iter().filter(is_private));
            }
            beaten.extend((choice == Choice::Own).then_some(earlier));
        }
        if beaten.is_empty() { Ok(()) } else { self.dissolve(&beaten) }
    }

    fn choose(&mut self, comdat: Word, earlier: Word) -> Result<Choice> {
        use ComdatSelection as S;
        let (source, output) = (self.source, &self.linker.output);
        let module = &output.module;
        let (own, other) = (source.comdat(ComdatId(comdat)), module.comdat(ComdatId(earlier)).selection());
        let earlier_key = output.symbols.get(&module.record(earlier).word(0)).copied();
        let has_local_key = self.groups.local_keys.contains_key(&comdat)
            || earlier_key.map(|key| module.record(key)).is_some_and(|key| is_local(key) && comdat_of(key) == earlier);
        let selection = match (other, own.selection()) {
            _ if has_local_key => return Ok(Choice::Apart),
            (S::ANY, S::ANY) => return Ok(Choice::Earlier),
            (S::NODEDUPLICATE, S::NODEDUPLICATE) => return Ok(Choice::Both),
            (S::ANY, S::LARGEST) | (S::LARGEST, S::ANY) => S::LARGEST,
            (first, second) if first == second => first,
            (first, second) => bail!(Conflict, "one selects by `{first:?}` and the other by `{second:?}`"),
        };
        let variable = |module: &Module, key: Option<Word>| {
            let object = key.and_then(|key| object_of(module, key));
            let variable = object.filter(|&object| module.record(object).kind == Kind::Variable as u8);
            variable.ok_or_else(|| error!(Conflict, "`{selection:?}` needs a variable of that name in both"))
        };
        let keys =
            (variable(source, source.global_named(own.name()).map(|key| key.id().0))?, variable(module, earlier_key)?);
        let sizes = (size_of_variable(source, keys.0)?, size_of_variable(module, keys.1)?);
        match selection {
            S::LARGEST if sizes.0 > sizes.1 => return Ok(Choice::Own),
            S::SAMESIZE => ensure!(sizes.0 == sizes.1, Conflict, "their sizes are {} and {} bytes", sizes.1, sizes.0),
            S::EXACTMATCH => {
                let position = at::Variable::initializer;
                let values = (source.record(keys.0).word(position), module.record(keys.1).word(position));
                ensure!(self.is_same_constant(values), Conflict, "their contents differ");
            }
            _ => {}
        }
        Ok(Choice::Earlier)
    }

    /// Whether a constant of the input is one of the output.
    fn is_same_constant(&mut self, pair: (Word, Word)) -> bool {
        let (source, mut pending, mut seen) = (self.source, vec![pair], HashSet::default());
        while let Some((own, other)) = pending.pop() {
            let other = self.module().resolve(other);
            let is_same = match own.tag() {
                tag if tag != other.tag() => false,
                Tag::Type => self.unify_by_shape(own, other),
                Tag::Global => self.incoming[own.index()].namesake == other,
                Tag::Constant => {
                    let (own, other) = (source.record(own), self.linker.output.module.record(other));
                    let parts = own.words.iter().copied().zip(other.words.iter().copied());
                    pending.extend(parts.filter(|&part| seen.insert(part)));
                    own.kind == other.kind && own.words.len() == other.words.len()
                }
                _ => self.word(own) == other,
            };
            if !is_same {
                return false;
            }
        }
        true
    }

    /// Takes the members out of the output's comdats that have lost. They stay only as long as something uses them.
    fn dissolve(&mut self, beaten: &HashSet<Word>) -> Result<()> {
        let output = &mut self.linker.output;
        let mut members = comdat_members(&output.module)?;
        for member in beaten.iter().filter_map(|comdat| members.remove(comdat)).flatten() {
            let record = output.module.record(member);
            output.slots[member.index()].is_doomed = true;
            if !is_local(record) {
                let (kind, words) = output.module.declaration_of(GlobalId(member))?;
                output.redefine(member, kind as u8, &words);
            } else if let Some(position) = comdat_position(record.kind) {
                output.set_field(member, position, Word::NULL);
            }
        }
        for incoming in self.incoming.iter_mut().filter(|incoming| !incoming.namesake.is_null()) {
            incoming.rival = Strength::in_module(&output.module, incoming.namesake);
        }
        Ok(())
    }

    /// Keeps the content of a variable that has lost its name in a `nodeduplicate` comdat: other members may count on it.
    pub(super) fn keep_loser(&mut self, global: Word, has_won: bool) -> Result<()> {
        let namesake = self.incoming[global.index()].namesake;
        let loser = if has_won { self.linker.output.module.record(namesake) } else { self.source.record(global) };
        if loser.kind != Kind::Variable as u8 {
            let (name, earlier, later) = self.parties(global);
            bail!(Conflict, "{name} is in a `nodeduplicate` comdat in both {earlier} and {later}, and is no variable");
        }
        if has_won {
            let mut words = loser.words[..at::Variable::FIELDS].to_vec();
            words[at::Variable::name] = Word::NULL;
            make_local(&mut words, Linkage::PRIVATE);
            self.output().add_global(Kind::Variable as u8, &words);
        } else {
            let copy = self.add_global(global, Role::Unnamed);
            self.groups.unnamed.push(copy);
        }
        Ok(())
    }

    /// It comes last, since a comdat is renamed with its key.
    pub(super) fn bind_comdats(&mut self) {
        for (global, comdat) in std::mem::take(&mut self.groups.linked) {
            let copy = self.copies.get(comdat).unwrap_or_else(|| self.add_comdat(comdat));
            self.copies.set(comdat, copy);
            if let Some(position) = comdat_position(self.module().record(global).kind) {
                self.output().set_field(global, position, copy);
            }
        }
    }

    fn add_comdat(&mut self, comdat: Word) -> Word {
        let record = self.source.record(comdat);
        let [mut name, selection] = [0, 1].map(|position| self.word(record.word(position)));
        let key = self.groups.local_keys.get(&comdat).and_then(|&key| self.copies.get(key));
        let (choice, output) = (self.groups.choices[comdat.index()], &mut self.linker.output);
        if let Some(key) = key.filter(|key| key.is(Tag::Global)) {
            name = output.module.record(key).word(at::Variable::name);
        }
        if choice == Choice::Apart && output.comdats.contains_key(&name) {
            name = output.free_name(name);
        }
        let (copy, origin) = match output.comdats.get(&name) {
            Some(&found) => found,
            None => (output.module.push_record(Tag::Comdat, 0, Storage::Distinct, &[name]), output.origin()),
        };
        let words = [name, selection];
        output.module.table_mut(Tag::Comdat).rewrite(copy.index(), COMDAT_SCHEMAS[0].trim(&words));
        output.comdats.insert(name, (copy, origin));
        copy
    }
}

/// Gives the words of a global a local linkage, and what goes with one.
pub(super) fn make_local(words: &mut [Word], linkage: Linkage) {
    words[at::Variable::linkage] = Word::small(linkage.0);
    words[at::Variable::visibility] = Word::NULL;
    words[at::Variable::dll_storage] = Word::NULL;
    words[at::Variable::is_dso_local] = true.into();
}
