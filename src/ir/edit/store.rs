//! Writing into records and instructions, so that the interner and the use lists stay true. Nothing is checked here.

use foldhash::HashMap;

use super::uses::{LOCATION, Site};
use crate::ir::body::BodyData;
use crate::ir::schema::schemas;
use crate::ir::table::{Storage, pool_offset};
use crate::ir::word::{GlobalId, InstId, Tag, Word};
use crate::ir::{DebugLoc, Module};

/// For instructions that grow: where their words start, and where the room kept for them ends.
pub(super) type Rooms = HashMap<InstId, (u32, usize)>;

impl Module {
    /// The body of a function that is known to have one, ready for any change.
    ///
    /// It is always unpacked, since any change may leave garbage, which only packing drops.
    pub(crate) fn body_mut(&mut self, function: GlobalId) -> &mut BodyData {
        let body = self.bodies[function.index()].as_deref_mut().expect("edits check that the function is defined");
        body.unpack();
        body
    }

    /// Gives a record other words. If it is uniqued and now equals another, that one is returned, and the caller must
    /// merge this one or make it distinct.
    pub(crate) fn store_record(&mut self, owner: Word, words: &[Word]) -> Option<Word> {
        let record = self.record(owner);
        let words = schemas(owner.tag())[usize::from(record.kind)].trim(words);
        let changed: Vec<usize> = (0..words.len()).filter(|&at| words[at] != record.word(at)).collect();
        let is_uniqued = record.storage == Storage::Uniqued;
        if is_uniqued {
            self.forget(owner);
        }
        self.tables[owner.table()].rewrite(owner.index(), words);
        self.note_uses(changed.into_iter().map(|position| Site::Record { owner, position: position as u32 }));
        if is_uniqued && words.contains(&owner) {
            self.make_distinct(owner);
            return None;
        }
        is_uniqued.then(|| self.unique(owner)).flatten()
    }

    /// Gives a node other words. It never merges.
    pub(crate) fn store_node(&mut self, node: Word, words: &[Word]) {
        if self.store_record(node, words).is_some() {
            self.make_distinct(node);
        }
    }

    pub(crate) fn make_distinct(&mut self, node: Word) {
        if self.is_stored_as(node, Storage::Uniqued) {
            self.forget(node);
            self.table_mut(Tag::Node).entries[node.index()].storage = Storage::Distinct;
        }
    }

    /// Sets one stored word of a record that is not uniqued.
    pub(crate) fn set_record_word(&mut self, owner: Word, position: usize, word: Word) {
        let record = self.record(owner);
        if word.is_null() && schemas(owner.tag())[usize::from(record.kind)].tail.is_none() {
            let mut words = record.words.to_vec();
            words[position] = word;
            self.store_record(owner, &words);
        } else {
            self.tables[owner.table()].words_of_mut(owner.index())[position] = word;
            self.note_uses([Site::Record { owner, position: position as u32 }]);
        }
    }

    pub(crate) fn erase_record(&mut self, record: Word) {
        if self.is_stored_as(record, Storage::Uniqued) {
            self.forget(record);
        }
        self.tables[record.table()].entries[record.index()].storage = Storage::Erased;
    }

    /// The record, attachments and name of an instruction.
    pub(crate) fn inst_parts(&self, function: GlobalId, inst: InstId) -> (Vec<Word>, Vec<Word>, Word) {
        self.body_data(function).map_or_else(Default::default, |body| {
            let data = &body.insts[inst.index()];
            (body.record_words(data).to_vec(), body.attachment_words(data).to_vec(), body.name_word(data))
        })
    }

    /// Gives an instruction that is in a block another record, attachments and name.
    pub(crate) fn store_inst(&mut self, function: GlobalId, inst: InstId, record: &[Word], pairs: &[Word], name: Word) {
        self.body_mut(function).rewrite_inst(inst, record, pairs, name);
        if let Some(rooms) = self.edits.rooms.get_mut(&function) {
            rooms.remove(&inst);
        }
        self.note_uses(self.sites_of_inst(function, inst));
    }

    /// Sets one stored word of an instruction's record or attachments.
    pub(crate) fn set_inst_word(&mut self, function: GlobalId, inst: InstId, position: usize, word: Word) {
        let body = self.body_mut(function);
        body.words[body.insts[inst.index()].start as usize + position] = word;
        self.note_uses([Site::Inst { function, inst, position: position as u32 }]);
    }

    pub(crate) fn store_location(&mut self, function: GlobalId, inst: InstId, location: Option<DebugLoc>) {
        let body = self.body_mut(function);
        body.insts[inst.index()].location = location.map_or(0, |location| body.push_location(location));
        self.note_uses([Site::Inst { function, inst, position: LOCATION }]);
    }

    /// Passes what an instruction holds at one position through `change`. Groups are shared, so new ones are made.
    pub(crate) fn change_inst_site(
        &mut self,
        (function, inst, position): (GlobalId, InstId, u32),
        change: &impl Fn(&Self, Word) -> Word,
    ) {
        let body = self.body_mut(function);
        let data = body.insts[inst.index()];
        if position != LOCATION {
            let old = body.words[data.start as usize + position as usize];
            let new = self.change_leaves(function, old, change);
            if new != old {
                self.set_inst_word(function, inst, position as usize, new);
            }
        } else if let Some(&old) = body.location(&data) {
            let new = DebugLoc { scope: change(self, old.scope), inlined_at: change(self, old.inlined_at), ..old };
            if new != old {
                self.store_location(function, inst, Some(new));
            }
        }
    }

    /// Passes all that an instruction holds through `change`.
    pub(crate) fn change_inst(&mut self, function: GlobalId, inst: InstId, change: &impl Fn(&Self, Word) -> Word) {
        for site in self.sites_of_inst(function, inst) {
            if let Site::Inst { position, .. } = site {
                self.change_inst_site((function, inst, position), change);
            }
        }
    }

    fn change_leaves(&mut self, function: GlobalId, word: Word, change: &impl Fn(&Self, Word) -> Word) -> Word {
        if !word.is(Tag::Group) {
            return change(self, word);
        }
        let (kind, old) = self.body_mut(function).group(word);
        let old = old.to_vec();
        let new: Vec<Word> = old.iter().map(|&word| self.change_leaves(function, word, change)).collect();
        if new == old { word } else { self.body_mut(function).push_group(kind, &new) }
    }

    /// Appends to an instruction's list in amortised constant time, as a phi of many values needs.
    pub(crate) fn push_element(&mut self, function: GlobalId, inst: InstId, element: &[Word]) {
        let room = self.edits.rooms.entry(function).or_default().get(&inst).copied();
        let body = self.body_mut(function);
        let mut data = body.insts[inst.index()];
        let needed = data.whole_range().len() + element.len();
        let room = room.filter(|&(start, end)| start == data.start && start as usize + needed <= end);
        let room = room.unwrap_or_else(|| {
            let start = body.words.len();
            body.words.extend_from_within(data.whole_range());
            body.words.resize(pool_offset(start + 2 * needed) as usize, Word::NULL);
            (start as u32, body.words.len())
        });
        data.start = room.0;
        let (old_len, end) = (data.len, data.record_range().end);
        body.words.copy_within(end..data.whole_range().end, end + element.len());
        body.words[end..end + element.len()].copy_from_slice(element);
        data.len += element.len() as u32;
        body.insts[inst.index()] = data;
        self.edits.rooms.entry(function).or_default().insert(inst, room);
        self.note_uses((old_len..needed as u32).map(|position| Site::Inst { function, inst, position }));
    }

    /// Removes the pair at a position of a phi's list, by moving the last pair there.
    pub(crate) fn swap_remove_pair(&mut self, function: GlobalId, inst: InstId, position: usize) {
        let body = self.body_mut(function);
        let old = body.insts[inst.index()];
        let last = old.record_range().end - 2;
        body.words.copy_within(last..last + 2, old.start as usize + position);
        body.words.copy_within(last + 2..old.whole_range().end, last);
        body.insts[inst.index()].len -= 2;
        let moved = (position as u32..position as u32 + 2).chain(old.len - 2..old.whole_range().len() as u32 - 2);
        self.note_uses(moved.map(|position| Site::Inst { function, inst, position }));
    }
}
