//! Replacing a global or a temporary node everywhere.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::uses::Site;
use crate::error::{Result, ensure};
use crate::ir::schema::schemas;
use crate::ir::table::Storage;
use crate::ir::word::{ConstId, GlobalId, NodeId, Tag, Word};
use crate::ir::{Module, constants};

/// # Replacing
impl Module {
    /// Makes all that uses a global use a constant of the same type instead: code, constants, other globals,
    /// metadata and annotations. The global itself stays, as do the addresses of its blocks.
    ///
    /// Constants that become equal merge, and their old ids stay usable. A uniqued node that would equal another
    /// becomes distinct instead.
    pub fn replace_global(&mut self, old: GlobalId, new: impl Into<ConstId>) -> Result<()> {
        let (old, new) = (self.own(old)?, self.own(new.into())?);
        if new.0 == old.0 {
            return Ok(());
        }
        let role = format!("the replacement of {}", self.at(old));
        self.check_same_type(&role, self.constant(new).ty(), self.global(old).ty())?;
        ensure!(!self.constant_contains(new.0, old.0), Misuse, "{role} is made from it");
        for site in self.sites(old.0) {
            if let Site::Record { owner, position } = site
                && !self.is_block_address(owner)
                && !self.can_hold(owner, position, new.0)
            {
                ensure!(
                    !self.is_in_use(owner),
                    Misuse,
                    "{role} must be a global, as `dso_local_equivalent` or `no_cfi` names it"
                );
            }
        }
        self.replace_everywhere(old.0, new.0);
        Ok(())
    }

    /// Replaces a temporary node everywhere. No other node can be replaced so.
    ///
    /// The old id now means the replacement. Uniqued nodes that become equal merge, and their ids stay usable too.
    /// One that comes to name itself becomes distinct.
    pub fn replace_temporary(&mut self, temporary: NodeId, replacement: NodeId) -> Result<()> {
        let (old, new) = (self.own(temporary)?, self.own(replacement)?);
        ensure!(old == temporary, Misuse, "{temporary:?} was already replaced");
        ensure!(self.node(old).is_temporary(), Misuse, "{old:?} is not temporary, so it cannot be replaced everywhere");
        ensure!(old != new, Misuse, "{old:?} cannot replace itself");
        self.mark_replaced(old.0, new.0);
        self.replace_everywhere(old.0, new.0);
        Ok(())
    }

    fn constant_contains(&self, constant: Word, part: Word) -> bool {
        let (mut pending, mut seen) = (vec![constant], HashSet::default());
        while let Some(word) = pending.pop() {
            if word == part {
                return true;
            }
            if word.is(Tag::Constant) && !self.is_block_address(word) && seen.insert(word) {
                pending.extend(self.record(word).words);
            }
        }
        false
    }

    pub(crate) fn is_block_address(&self, word: Word) -> bool {
        word.is(Tag::Constant) && self.record(word).kind == constants::Kind::BlockAddress as u8
    }

    pub(crate) fn can_hold(&self, owner: Word, position: u32, word: Word) -> bool {
        let schema = &schemas(owner.tag())[usize::from(self.record(owner).kind)];
        schema.sort_at(position as usize).is_some_and(|sort| sort.allows(word))
    }

    /// Replaces `old`, and then each record that this merges with another.
    fn replace_everywhere(&mut self, old: Word, new: Word) {
        let change = |module: &Self, word: Word| module.resolve(if word == old { new } else { word });
        let mut pending = VecDeque::from([old]);
        while let Some(used) = pending.pop_front() {
            for site in self.sites(used) {
                // A uniqued record is brought up to date as a whole, at the first of its sites.
                if !self.holds(site, used) {
                    continue;
                }
                match site {
                    Site::Record { owner, position } => {
                        if self.is_block_address(owner) || !self.can_hold(owner, position, change(self, used)) {
                            continue;
                        }
                        if !self.is_stored_as(owner, Storage::Uniqued) {
                            self.set_record_word(owner, position as usize, change(self, used));
                            continue;
                        }
                        let words: Vec<Word> =
                            self.record(owner).words.iter().map(|&word| change(self, word)).collect();
                        if owner.is(Tag::Node) && old.is(Tag::Global) {
                            self.store_node(owner, &words);
                        } else if let Some(equal) = self.store_record(owner, &words) {
                            self.mark_replaced(owner, equal);
                            pending.push_back(owner);
                        }
                    }
                    Site::Inst { function, inst, position } => {
                        self.change_inst_site((function, inst, position), &change)
                    }
                    Site::Named { name, position } => {
                        let new = change(self, used);
                        let named = self.named_metadata.iter_mut().filter(|named| named.name == name);
                        let slots = named.filter_map(|named| named.nodes.get_mut(position as usize));
                        slots.filter(|slot| **slot == used).for_each(|slot| *slot = new);
                        self.note_uses([site]);
                    }
                    Site::Annotation { key } => {
                        let new = ConstId(change(self, used));
                        for map in self.annotation_maps.iter_mut().filter(|map| map.get(key) == Some(ConstId(used))) {
                            map.put(key, new);
                        }
                        self.note_uses([site]);
                    }
                }
            }
        }
    }
}
