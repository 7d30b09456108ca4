//! Changing, moving, cloning and erasing instructions, and replacing the uses of a local value.

use super::erase::is_weak_use;
use super::uses::Site;
use crate::error::{Result, bail, ensure, error};
use crate::ir::build::fields::Fields;
use crate::ir::build::{Builder, InstructionFields};
use crate::ir::instructions::{Kind, at};
use crate::ir::word::*;
use crate::ir::{Instruction, Value, groups};

/// # Editing instructions
impl Builder<'_> {
    /// Sets the fields that a description of the instruction's own kind names.
    ///
    /// The type of the result can change only while nothing uses it. A call's new callee brings its signature and
    /// calling convention, unless they are set too.
    pub fn update(&mut self, inst: InstId, description: impl Into<InstructionFields>) -> Result<()> {
        let (fields, kind) = (description.into().0, self.instruction(inst)?.data.kind);
        let given = Kind::of(fields.kind).schema().name;
        ensure!(fields.kind == kind as u8, Misuse, "{inst:?} is a {}, not a {given}", kind.schema().name);
        let old = self.module.inst_parts(self.function, inst).0;
        let mut words = self.module.apply_fields(Some(self.function), kind.schema(), &old, &fields)?;
        if kind.is_call() && words[at::Call::callee] != old[at::Call::callee] {
            self.follow_callee(&mut words, &fields);
        }
        self.set_record(inst, words, fields.result_type)
    }

    fn set_record(&mut self, inst: InstId, mut words: Vec<Word>, stated: Option<TypeId>) -> Result<()> {
        let old = *self.instruction(inst)?.data;
        words.resize(words.len().max(old.kind.schema().fields.len()), Word::NULL);
        let ty = self.check_record(old.kind, &mut words, stated.or((old.ty != TypeId::VOID).then_some(old.ty)))?;
        let is_free = || !words.contains(&inst.0) && self.module.local_sites(self.function, inst.0).is_empty();
        ensure!(ty == old.ty || is_free(), Misuse, "{inst:?} is in use, so it must stay {}", self.module.brief(old.ty));
        let (_, attachments, mut name) = self.module.inst_parts(self.function, inst);
        if ty == TypeId::VOID {
            self.module.release_local_name(self.function, std::mem::take(&mut name));
        }
        self.module.body_mut(self.function).insts[inst.index()].ty = ty;
        self.module.store_inst(self.function, inst, &words, &attachments, name);
        Ok(())
    }

    /// Sets one operand, counted as by [`Instruction::operands`]. A new callee is set as by [`update`](Self::update).
    pub fn set_operand(&mut self, inst: InstId, index: usize, value: impl Into<Value>) -> Result<()> {
        let (word, view) = (self.own(value)?, self.instruction(inst)?);
        let (schema, words) = (view.data.kind.schema(), view.record().words);
        if view.data.kind == Kind::Phi && index < words.len() / 2 {
            self.check_incoming(inst, word)?;
            self.module.set_inst_word(self.function, inst, at::Phi::incoming + 2 * index, word);
            return Ok(());
        }
        let is_value = |at: usize| schema.sort_at(at).is_some_and(|sort| sort.tags() & Tag::Constant.bit() != 0);
        let positions: Vec<usize> = (0..words.len()).filter(|&at| is_value(at) && !words[at].is_null()).collect();
        let (mut words, is_new_callee) =
            (words.to_vec(), view.data.kind.is_call() && index == 0 && words[at::Call::callee] != word);
        match positions.get(index) {
            Some(&position) => words[position] = self.module.own_field(Some(self.function), schema, position, word)?,
            None => words[at::Call::bundles] = self.bundles_with(inst, index - positions.len(), word)?,
        }
        if is_new_callee {
            self.follow_callee(&mut words, &Fields::default());
        }
        self.set_record(inst, words, None)
    }

    /// The bundles of a call, but for one of their operands.
    fn bundles_with(&mut self, call: InstId, mut index: usize, word: Word) -> Result<Word> {
        let view = self.instruction(call)?;
        let old = view.as_call().map(|_| view.record().word(at::Call::bundles)).filter(|old| !old.is_null());
        let mut bundles = old.map_or_else(Vec::new, |old| view.body.data.group(old).1.to_vec());
        for position in 0..bundles.len() {
            let mut words = self.data()?.group(bundles[position]).1.to_vec();
            if index < words.len() - 1 {
                words[1 + index] = word;
                bundles[position] = self.group(groups::Kind::Bundle, &words)?;
                return self.group(groups::Kind::Bundles, &bundles);
            }
            index -= words.len() - 1;
        }
        bail!(Misuse, "{call:?} has only {} operands", self.instruction(call)?.operands().count())
    }

    /// Sets one successor of a terminator, counted as by [`Instruction::successors`]. Phis are left as they are.
    pub fn set_successor(&mut self, terminator: InstId, index: usize, block: BlockId) -> Result<()> {
        self.own(block)?;
        let view = self.instruction(terminator)?;
        let (kind, words) = (view.data.kind, view.record().words);
        let is_block = |&at: &usize| kind.schema().sort_at(at).is_some_and(|sort| sort.tags() == Tag::Block.bit());
        let position = match kind {
            // Found without a search, since these lists can be long.
            Kind::Switch => Some(index.saturating_mul(2).saturating_add(at::Switch::default)),
            Kind::IndirectBranch => Some(index.saturating_add(at::IndirectBranch::targets)),
            Kind::CallBranch if index > 0 => {
                let mut targets = view.body.data.group(words[at::CallBranch::indirect_targets]).1.to_vec();
                *targets
                    .get_mut(index - 1)
                    .ok_or_else(|| error!(Misuse, "{terminator:?} has no successor {index}"))? = block.0;
                let targets = self.group(groups::Kind::Blocks, &targets)?;
                self.module.set_inst_word(self.function, terminator, at::CallBranch::indirect_targets, targets);
                return Ok(());
            }
            _ => (0..words.len()).filter(is_block).filter(|&at| !words[at].is_null()).nth(index),
        };
        let position = position.filter(|&position| kind.is_terminator() && position < words.len());
        let position = position.ok_or_else(|| error!(Misuse, "{terminator:?} has no successor {index}"))?;
        self.module.set_inst_word(self.function, terminator, position, block.0);
        Ok(())
    }

    fn expect_kind(&self, inst: InstId, kind: Kind) -> Result<Instruction<'_>> {
        let view = self.instruction(inst)?;
        ensure!(view.data.kind == kind, Misuse, "{inst:?} is not a `{}`", kind.schema().label);
        Ok(view)
    }

    fn check_incoming(&self, phi: InstId, value: Word) -> Result<()> {
        self.module.check_same_type("an incoming value", self.type_of(value), self.expect_kind(phi, Kind::Phi)?.ty())
    }

    /// Adds to a phi the value that it has when control comes from a block.
    pub fn add_incoming(&mut self, phi: InstId, value: impl Into<Value>, from: BlockId) -> Result<()> {
        let element = [self.own(value)?, self.own(from)?];
        self.check_incoming(phi, element[0])?;
        self.module.push_element(self.function, phi, &element);
        Ok(())
    }

    /// Removes from a phi one entry for a block. The last entry takes its place.
    pub fn remove_incoming(&mut self, phi: InstId, from: BlockId) -> Result<()> {
        self.own(from)?;
        self.expect_kind(phi, Kind::Phi)?;
        let found = self.phi_entries(from)?.into_iter().find(|entry| entry.0 == phi);
        let (_, position) = found.ok_or_else(|| error!(Misuse, "{phi:?} has no value for {from:?}"))?;
        self.module.swap_remove_pair(self.function, phi, position);
        Ok(())
    }

    /// Each phi that has an entry for a block, with the position where that entry starts.
    pub(super) fn phi_entries(&self, from: BlockId) -> Result<Vec<(InstId, usize)>> {
        let (body, sites) = (self.data()?, self.module.local_sites(self.function, from.0));
        let is_entry = |&(inst, position): &(InstId, usize)| {
            body.insts[inst.index()].kind == Kind::Phi && (position - at::Phi::incoming) % 2 == 1
        };
        Ok(sites.into_iter().filter(is_entry).map(|(phi, position)| (phi, position - 1)).collect())
    }

    /// Adds a case to a switch.
    pub fn add_case(&mut self, switch: InstId, value: ConstId, target: BlockId) -> Result<()> {
        let element = [self.own(value)?, self.own(target)?];
        let head = &self.expect_kind(switch, Kind::Switch)?.record().words[..at::Switch::cases];
        self.check_record(Kind::Switch, &mut [head, &element].concat(), None)?;
        self.module.push_element(self.function, switch, &element);
        Ok(())
    }

    /// Names an instruction that has a result, an argument or a block. A name that is taken gets a suffix.
    pub fn set_name(&mut self, value: impl Into<Value>, name: impl AsRef<[u8]>) -> Result<()> {
        let (value, name) = (value.into(), name.as_ref());
        self.own(value)?;
        let old = match value {
            Value::Argument(argument) => self.data()?.argument_names[argument.index()],
            Value::Block(block) => self.data()?.blocks[block.index()].name,
            Value::Instruction(inst) if self.instruction(inst)?.ty() != TypeId::VOID => {
                self.data()?.name_word(self.instruction(inst)?.data)
            }
            _ => bail!(Misuse, "{value:?} cannot have a name: it is not a local value"),
        };
        if self.module.bytes(old) == name {
            return Ok(());
        }
        let new = self.module.claim_local_name(self.function, name);
        self.module.release_local_name(self.function, old);
        match value {
            Value::Argument(argument) => self.module.body_mut(self.function).argument_names[argument.index()] = new,
            Value::Block(block) => self.module.body_mut(self.function).blocks[block.index()].name = new,
            _ => {
                let inst = InstId(value.into());
                let (record, attachments, _) = self.module.inst_parts(self.function, inst);
                self.module.store_inst(self.function, inst, &record, &attachments, new);
            }
        }
        Ok(())
    }

    /// Makes all that uses an instruction, argument or block use another value of its type, debug records included.
    ///
    /// This is also what defines a [`forward_reference`](Self::forward_reference), whose id is then stale. For a
    /// global, see [`Module::replace_global`](crate::Module::replace_global).
    pub fn replace_all_uses(&mut self, old: impl Into<Value>, new: impl Into<Value>) -> Result<()> {
        let (old, new) = (old.into(), new.into());
        self.replace_uses_where(old, new, |_| true)?;
        if let Some(inst) = old.as_instruction().filter(|_| old != new) {
            let data = &mut self.module.body_mut(self.function).insts[inst.index()];
            if data.kind == Kind::Placeholder {
                // Of any other kind and in no block, it counts as erased.
                data.kind = Kind::Unreachable;
            }
        }
        Ok(())
    }

    /// As [`replace_all_uses`](Self::replace_all_uses), in only those users for which `is_chosen` holds.
    pub fn replace_uses_where(
        &mut self,
        old: impl Into<Value>,
        new: impl Into<Value>,
        mut is_chosen: impl FnMut(Instruction<'_>) -> bool,
    ) -> Result<()> {
        let (old, new) = (self.own(old)?, self.own(new)?);
        let is_local = matches!(old.tag(), Tag::Instruction | Tag::Argument | Tag::Block);
        ensure!(is_local, Misuse, "{old:?} is not an instruction, argument or block; see `Module::replace_global`");
        self.module.check_same_type("the replacement", self.type_of(new), self.type_of(old))?;
        let is_plain = |word: Word| crate::ir::field::PLAIN_VALUE_TAGS & word.tag().bit() != 0;
        ensure!(is_plain(old) == is_plain(new), Misuse, "{new:?} cannot stand wherever {old:?} can");
        let (body, sites) = (self.body()?, self.module.local_sites(self.function, old));
        let users = sites.chunk_by(|a, b| a.0 == b.0).filter(|sites| is_chosen(body.instruction(sites[0].0)));
        for (inst, position) in users.flatten().copied().collect::<Vec<_>>() {
            self.replace_at(inst, position, old, new);
        }
        Ok(())
    }

    /// Replaces all uses of a local value, unchecked.
    pub(super) fn replace_local(&mut self, old: Word, new: Word) {
        for (inst, position) in self.module.local_sites(self.function, old) {
            self.replace_at(inst, position, old, new);
        }
    }

    fn replace_at(&mut self, inst: InstId, position: usize, old: Word, new: Word) {
        let change = |_: &_, word| if word == old { new } else { word };
        self.module.change_inst_site((self.function, inst, position as u32), &change);
    }

    /// Deletes an instruction or debug record. It is refused while another instruction uses the result.
    ///
    /// Debug records and metadata operands do not count, and get `poison` instead.
    pub fn erase(&mut self, inst: InstId) -> Result<()> {
        self.instruction(inst)?;
        self.check_unused(inst.0, |user, _| user == inst)?;
        self.step_past(inst);
        self.discard(inst);
        Ok(())
    }

    /// Checks that only metadata, and the sites for which `is_going` holds, use a local value.
    pub(super) fn check_unused(&self, used: Word, is_going: impl Fn(InstId, usize) -> bool) -> Result<()> {
        for (inst, position) in self.module.local_sites(self.function, used) {
            let is_weak = used.is(Tag::Instruction) && is_weak_use(self.data()?, inst, position, used);
            let site = Site::Inst { function: self.function, inst, position: position as u32 };
            ensure!(
                is_weak || is_going(inst, position),
                Misuse,
                "{used:?} is still used by {}",
                self.module.describe(site)
            );
        }
        Ok(())
    }

    /// Takes an instruction out of its block for good, leaving `poison` in whatever still names it.
    pub(super) fn discard(&mut self, inst: InstId) {
        let body = self.module.body_mut(self.function);
        let data = body.insts[inst.index()];
        let name = body.name_word(&data);
        body.detach_inst(inst);
        self.module.release_local_name(self.function, name);
        for (user, position) in self.module.local_sites(self.function, inst.0) {
            let poison = self.module.intern_poison(data.ty);
            self.replace_at(user, position, inst.0, poison.0);
        }
    }

    /// Moves an instruction or debug record to the builder's position. It keeps its location and attachments.
    pub fn move_here(&mut self, inst: InstId) -> Result<()> {
        self.insertion_point_for(self.instruction(inst)?.data.kind)?;
        self.step_past(inst);
        let (block, before) = self.insertion_point()?;
        self.module.body_mut(self.function).place_inst(inst, block, before);
        Ok(())
    }

    /// Inserts a copy of an instruction or debug record, with its location and attachments but without its name.
    ///
    /// An attachment may turn false when its instruction is duplicated: two copies of an access share one alias
    /// scope, for one. It is always safe to drop, with [`drop_attachments_except`](Self::drop_attachments_except);
    /// [`Module::clone_nodes`](crate::Module::clone_nodes) gives the copy fresh scopes instead.
    pub fn clone_instruction(&mut self, inst: InstId) -> Result<InstId> {
        let (block, before) = self.insertion_point_for(self.instruction(inst)?.data.kind)?;
        Ok(self.duplicate(inst, block, before))
    }

    pub(super) fn duplicate(&mut self, inst: InstId, block: BlockId, before: Option<InstId>) -> InstId {
        let (record, attachments, _) = self.module.inst_parts(self.function, inst);
        let body = self.module.body_mut(self.function);
        let data = body.insts[inst.index()];
        let copy = body.push_inst(data.kind, data.ty, &record);
        body.insts[copy.index()].location = data.location;
        body.place_inst(copy, block, before);
        self.module.store_inst(self.function, copy, &record, &attachments, Word::NULL);
        copy
    }
}
