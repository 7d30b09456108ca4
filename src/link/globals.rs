//! Linking the globals of an input: each gets its place and name when it is first named, and its content afterwards.

use foldhash::HashMap;

use super::comdats::make_local;
use super::output::{Output, POINTER_CASTS};
use super::selection::Strength;
use super::transfer::{GONE, Transfer};
use crate::ir::globals::{Kind, at};
use crate::ir::module::needs::{Source, comdat_of, is_local, linkage_of};
use crate::ir::word::{GlobalId, Tag, TypeId, Word};
use crate::ir::{Linkage, constants};

/// What is known of a global of the input.
#[derive(Clone, Copy, Default)]
pub(super) struct Incoming {
    pub(super) strength: Strength,
    /// The global of the output that it is linked to, or null, and the strength of that.
    pub(super) namesake: Word,
    pub(super) rival: Strength,
    /// Whether the namesake has the visibility and `unnamed_addr` of both.
    pub(super) is_merged: bool,
    pub(super) is_wanted: bool,
    /// Whether the output has this very definition under its name.
    pub(super) is_linked: bool,
    /// The internal copy of a definition that has lost, for the aliases of it.
    pub(super) stand_in: Word,
}

/// What a global of the input becomes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Definition,
    Declaration,
    StandIn,
    Unnamed,
}

/// A global of the output that has only its names, types and numbers so far.
pub(super) struct Unfilled {
    global: Word,
    copy: Word,
    /// In the input's words. It is empty for an array that is only appended to an earlier one.
    words: Vec<Word>,
}

impl Transfer<'_> {
    pub(super) fn link_wanted(&mut self) {
        loop {
            self.fill_hollow();
            if let Some(unfilled) = self.unfilled.pop() {
                self.fill(unfilled, true);
            } else if let Some(global) = self.wanted.pop() {
                self.word(global);
            } else {
                return;
            }
        }
    }

    /// Whether the definition of a global is linked, now that something names it.
    pub(super) fn is_taken(&mut self, global: Word) -> bool {
        let Incoming { strength, rival, is_wanted, .. } = self.incoming[global.index()];
        if strength == Strength::Declaration || !self.is_pulling {
            return false;
        }
        if is_wanted || is_local(self.source.record(global)) {
            return true;
        }
        let is_supplied =
            rival <= Strength::AvailableExternally && (strength.is_optional() || self.options.is_only_needed);
        if is_supplied {
            self.want(global);
            self.want_fellows(global);
        }
        is_supplied
    }

    /// The address in the output of a global that has no copy yet.
    pub(super) fn global(&mut self, global: Word) -> Word {
        let (record, namesake) = (self.source.record(global), self.incoming[global.index()].namesake);
        if let Some(intrinsic) = self.intrinsic(global) {
            return intrinsic;
        }
        let is_taken = self.is_taken(global);
        let is_appending = |record| linkage_of(record) == Linkage::APPENDING;
        let copy = match is_taken {
            false if !namesake.is_null() => namesake,
            false if !self.is_pulling => return GONE,
            false => self.add_global(global, Role::Declaration),
            true if is_appending(record) || !namesake.is_null() && is_appending(self.module().record(namesake)) => {
                self.appending_global(global)
            }
            true => self.add_global(global, Role::Definition),
        };
        let ty = self.word(record.word(at::Variable::ty));
        self.output().cast(copy, ty)
    }

    pub(super) fn add_global(&mut self, global: Word, role: Role) -> Word {
        let name = self.word(self.source.record(global).word(at::Variable::name));
        self.add_global_named(global, role, if role == Role::Unnamed { Word::NULL } else { name })
    }

    pub(super) fn add_global_named(&mut self, global: Word, role: Role, mut name: Word) -> Word {
        let (record, incoming) = (self.source.record(global), self.incoming[global.index()]);
        let declared = (role == Role::Declaration && incoming.strength != Strength::Declaration)
            .then(|| self.source.declaration_of(GlobalId(global)).ok());
        let (kind, mut words) = declared.flatten().unwrap_or_else(|| (Kind::of(record.kind), record.words.to_vec()));
        let is_discarded = self.groups.discarded.contains(&global);
        match role {
            Role::StandIn => make_local(&mut words, Linkage::INTERNAL),
            Role::Unnamed => {
                words.truncate(at::Variable::FIELDS);
                make_local(&mut words, Linkage::PRIVATE);
            }
            Role::Definition if is_discarded => {
                words[at::Variable::linkage] = Word::small(Linkage::AVAILABLE_EXTERNALLY.0)
            }
            Role::Definition | Role::Declaration => {}
        }
        let mut outline: Vec<Word> = words.iter().map(|&word| if word.is_int() { word } else { Word::NULL }).collect();
        for position in [at::Variable::ty, at::Variable::value_type] {
            outline[position] = self.word(words[position]);
        }

        let is_key = self.groups.is_local_key(global);
        let output = &mut self.linker.output;
        let copy = if role == Role::Definition && !incoming.namesake.is_null() {
            outline[at::Variable::name] = name;
            self.replace_namesake(incoming, kind, &mut outline)
        } else {
            let is_held = output.symbols.contains_key(&name);
            if role == Role::StandIn || is_local(record) {
                if is_held || !name.is_null() && role == Role::StandIn || is_key && output.comdats.contains_key(&name) {
                    name = output.free_name(name);
                }
            } else if is_held {
                // LLVM spends a number on the newcomer first. So do we, to give the same names.
                output.last_suffix += 1;
                output.vacate(name);
            }
            outline[at::Variable::name] = name;
            output.add_global(kind as u8, &outline)
        };

        let unfilled = Unfilled { global, copy, words };
        if role == Role::Declaration {
            self.declarations.push(unfilled);
            return copy;
        }
        self.incoming[global.index()].is_linked |= role == Role::Definition;
        self.groups
            .linked
            .extend(Some((copy, comdat_of(record))).filter(|(_, comdat)| !comdat.is_null() && !is_discarded));
        self.unfilled.push(unfilled);
        copy
    }

    pub(super) fn extend_later(&mut self, global: Word, array: Word) {
        self.output().last_suffix += 1;
        self.unfilled.push(Unfilled { global, copy: array, words: Vec::new() });
    }

    fn replace_namesake(&mut self, incoming: Incoming, kind: Kind, outline: &mut [Word]) -> Word {
        use at::Variable::{align, is_dso_local, unnamed_addr, visibility};
        let output = self.output();
        let old = output.module.record(incoming.namesake);
        if incoming.is_merged {
            (outline[visibility], outline[unnamed_addr]) = (old.word(visibility), old.word(unnamed_addr));
            outline[is_dso_local].0 |= u32::from(!outline[visibility].is_null());
            let are_variables = kind == Kind::Variable && old.kind == kind as u8;
            if are_variables && [incoming.strength, incoming.rival] == [Strength::Common; 2] {
                outline[align] = old.word(align);
            }
        }
        // As above: LLVM renames both for a moment.
        output.last_suffix += 2;
        let (copy, origin) = (output.redefine(incoming.namesake, kind as u8, outline), output.origin());
        let slot = &mut output.slots[copy.index()];
        (slot.origin, slot.is_doomed) = (origin, false);
        if outline[at::Variable::linkage] != Word::small(Linkage::APPENDING.0) {
            output.move_last(copy);
        }
        copy
    }

    fn fill(&mut self, Unfilled { global, copy, mut words }: Unfilled, is_definition: bool) {
        if words.is_empty() {
            return self.append(global, copy);
        }
        let record = self.source.record(global);
        let (kind, is_intrinsic) = (Kind::of(self.module().record(copy).kind), self.is_intrinsic(global));
        let is_appending = is_definition && self.linker.arrays.has(copy);
        for (position, word) in words.iter_mut().enumerate() {
            *word = match word.tag() {
                // Those may have changed since.
                _ if position == at::Variable::name => self.module().record(copy).word(position),
                Tag::Int => self.module().record(copy).word(position),
                Tag::Comdat => Word::NULL,
                Tag::AttributeList if is_intrinsic => {
                    self.unstripped.get(word).copied().unwrap_or_else(|| self.word(*word))
                }
                Tag::Constant | Tag::Global if is_appending => {
                    let ty = self.word(record.word(at::Variable::value_type));
                    self.module().intern_poison(TypeId(ty)).0
                }
                Tag::Constant | Tag::Global if matches!(kind, Kind::Alias | Kind::IFunc) => self.aliasee(*word),
                Tag::Constant | Tag::Global => Some(self.word(*word)).filter(|&it| it != GONE).unwrap_or_default(),
                _ => self.word(*word),
            };
        }
        if self.must_sort_attachments {
            self.linker.lists.sort_attachments::<3>(&mut words[kind.schema().fields.len()..]);
        }
        self.module().table_mut(Tag::Global).rewrite(copy.index(), &words);
        if is_appending {
            self.append(global, copy);
        }
        self.fill_hollow();
        let has_body = is_definition && record.kind == Kind::Function as u8;
        if let Some(mut body) = self.bodies.get_mut(global.index()).filter(|_| has_body).and_then(Option::take) {
            body.for_each_word_mut(|word| *word = self.word(*word));
            if self.must_sort_attachments {
                for inst in &body.insts {
                    self.linker.lists.sort_attachments::<2>(&mut body.words[inst.attachment_range()]);
                }
            }
            self.module().set_body_data(GlobalId(copy), Some(body));
        }
    }

    /// As `word`, but an alias keeps the definition that it was made for, also where that has lost its name.
    fn aliasee(&mut self, root: Word) -> Word {
        let (source, mut done) = (self.source, HashMap::<Word, Word>::default());
        let mut pending = vec![(root, false)];
        while let Some((word, has_operands)) = pending.pop() {
            let record = source.record(word);
            let is_block_address = record.kind == constants::Kind::BlockAddress as u8;
            let copy = match word.tag() {
                _ if done.contains_key(&word) => continue,
                Tag::Global => self.own_definition(word),
                _ if is_block_address => self.word(word),
                _ if has_operands => {
                    let translate = |word: &Word| done.get(word).copied().unwrap_or_else(|| self.word(*word));
                    let words: Vec<Word> = record.words.iter().map(translate).collect();
                    self.module().intern(Tag::Constant, record.kind, &words)
                }
                _ => {
                    pending.push((word, true));
                    let operands =
                        record.words.iter().rev().filter(|word| word.is(Tag::Constant) || word.is(Tag::Global));
                    pending.extend(operands.map(|&operand| (operand, false)));
                    continue;
                }
            };
            done.insert(word, copy);
        }
        done[&root]
    }

    fn own_definition(&mut self, global: Word) -> Word {
        let Incoming { strength, stand_in, .. } = self.incoming[global.index()];
        if strength == Strength::Declaration || self.is_taken(global) {
            return self.word(global);
        }
        if stand_in.is_null() {
            self.incoming[global.index()].stand_in = self.add_global(global, Role::StandIn);
        }
        self.incoming[global.index()].stand_in
    }

    /// Completes the declarations, and puts the variables that the input names last and in its order.
    pub(super) fn finish_globals(&mut self) {
        while let Some(declaration) = self.declarations.pop() {
            self.fill(declaration, false);
        }
        let source = self.source;
        for variable in source.globals_of(Kind::Variable).filter(|variable| variable.linkage() != Linkage::APPENDING) {
            let global = variable.id().0;
            let copy = self.copies.get(global).unwrap_or(self.incoming[global.index()].namesake);
            let output = self.output();
            let copy = Output::without_casts(&output.module, copy, POINTER_CASTS);
            if copy.is(Tag::Global) && output.module.record(copy).kind == Kind::Variable as u8 {
                output.move_last(copy);
            }
        }
        self.groups.unnamed.iter().for_each(|&copy| self.linker.output.move_last(copy));
    }
}
