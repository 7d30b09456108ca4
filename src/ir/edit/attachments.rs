//! Attaching metadata to globals, arguments and instructions.

use crate::error::{Result, ensure};
use crate::ir::build::Builder;
use crate::ir::word::{GlobalId, InstId, NodeId, Word};
use crate::ir::{DebugLoc, Module};

/// Checks that an instruction with `count` attachments can take one of this kind.
pub(crate) fn check_instruction_kind(kind: &[u8], count: usize) -> Result<()> {
    ensure!(!kind.is_empty(), Misuse, "the kind of an attachment cannot be empty");
    ensure!(kind != b"dbg", Misuse, "the `dbg` of an instruction is its location, not an attachment");
    ensure!(count < usize::from(u16::MAX), Misuse, "an instruction has at most {} attachments", u16::MAX);
    Ok(())
}

/// # Attachments of globals and arguments
impl Module {
    /// Puts attachments of `N` words each, which end in a kind and a node, in their stored order. New kinds are listed.
    pub(crate) fn sort_attachments<const N: usize>(&mut self, words: &mut [Word]) {
        let (attachments, _) = words.as_chunks_mut::<N>();
        for attachment in &*attachments {
            let kind = self.bytes(attachment[N - 2]).to_vec();
            self.kind_word(&kind);
        }
        attachments.sort_by_cached_key(|attachment| {
            (if N == 3 { self.int(attachment[0]) } else { 0 }, self.kind_rank(self.bytes(attachment[N - 2])))
        });
    }

    /// Sets the attachment of a kind, such as `dbg`, on a global, in place of all of that kind. `None` removes them.
    pub fn set_attachment(
        &mut self,
        global: GlobalId,
        kind: impl AsRef<[u8]>,
        node: impl Into<Option<NodeId>>,
    ) -> Result<()> {
        self.attach(global, Word::NULL, kind.as_ref(), node.into(), true)
    }

    /// Adds an attachment to a global, beside any others of its kind, as `type` needs.
    pub fn add_attachment(&mut self, global: GlobalId, kind: impl AsRef<[u8]>, node: NodeId) -> Result<()> {
        self.attach(global, Word::NULL, kind.as_ref(), Some(node), false)
    }

    /// Sets the attachment of a kind on one argument of a function, declared or defined. `None` removes it.
    pub fn set_argument_attachment(
        &mut self,
        function: GlobalId,
        position: u32,
        kind: impl AsRef<[u8]>,
        node: impl Into<Option<NodeId>>,
    ) -> Result<()> {
        self.builder(function)?.argument(position as usize)?;
        let argument = self.int_word(u64::from(position) + 1);
        self.attach(function, argument, kind.as_ref(), node.into(), true)
    }

    fn attach(
        &mut self,
        id: GlobalId,
        argument: Word,
        kind: &[u8],
        node: Option<NodeId>,
        replaces: bool,
    ) -> Result<()> {
        ensure!(!kind.is_empty(), Misuse, "the kind of an attachment cannot be empty");
        let (id, node) = (self.own(id)?, node.map(|node| self.own(node)).transpose()?);
        let (kind, global) = (self.bytes_word(kind), self.global(id));
        let count = global.code().schema().fields.len();
        let kept = global.attachment_words().chunks_exact(3).filter(|old| !replaces || old[..2] != [argument, kind]);
        let mut words: Vec<Word> = global.record.words[..count].iter().chain(kept.flatten()).copied().collect();
        words.extend(node.into_iter().flat_map(|node| [argument, kind, node.0]));
        self.sort_attachments::<3>(&mut words[count..]);
        self.store_record(id.0, &words);
        Ok(())
    }
}

/// # Metadata of instructions
///
/// An attachment is always safe to drop, and may turn false when its instruction is moved or duplicated.
impl Builder<'_> {
    /// Sets the attachment of a kind, such as `tbaa`, on an instruction. `None` removes it.
    pub fn set_attachment(
        &mut self,
        inst: InstId,
        kind: impl AsRef<[u8]>,
        node: impl Into<Option<NodeId>>,
    ) -> Result<()> {
        ensure!(!self.instruction(inst)?.is_debug_record(), Misuse, "a debug record has no attachments");
        let node = node.into().map(|node| self.module.own(node)).transpose()?;
        let (record, old, name) = self.module.inst_parts(self.function, inst);
        let word = self.module.bytes_word(kind.as_ref());
        let mut pairs: Vec<Word> = old.chunks_exact(2).filter(|pair| pair[0] != word).flatten().copied().collect();
        check_instruction_kind(kind.as_ref(), pairs.len() / 2)?;
        pairs.extend(node.into_iter().flat_map(|node| [word, node.0]));
        self.module.sort_attachments::<2>(&mut pairs);
        self.module.store_inst(self.function, inst, &record, &pairs, name);
        Ok(())
    }

    /// Drops every attachment of an instruction but those of these kinds. Its location stays.
    pub fn drop_attachments_except(&mut self, inst: InstId, kinds: &[&str]) -> Result<()> {
        self.instruction(inst)?;
        let (record, old, name) = self.module.inst_parts(self.function, inst);
        let is_kept = |pair: &&[Word]| kinds.iter().any(|kind| kind.as_bytes() == self.module.bytes(pair[0]));
        let pairs: Vec<Word> = old.chunks_exact(2).filter(is_kept).flatten().copied().collect();
        self.module.store_inst(self.function, inst, &record, &pairs, name);
        Ok(())
    }

    /// Sets the debug location of an instruction or debug record that exists.
    pub fn set_location_of(&mut self, inst: InstId, location: impl Into<Option<DebugLoc>>) -> Result<()> {
        let location = self.module.own_location(location.into())?;
        let view = self.instruction(inst)?;
        ensure!(location.is_some() || !view.is_debug_record(), Misuse, "a debug record needs a location");
        // A record's location may be held as a distinct node, which would stand for the new one.
        let node = view.data.kind.location_node();
        let (mut record, pairs, name) = self.module.inst_parts(self.function, inst);
        if let Some(word) = node.and_then(|position| record.get_mut(position)) {
            *word = Word::NULL;
            self.module.store_inst(self.function, inst, &record, &pairs, name);
        }
        self.module.store_location(self.function, inst, location);
        Ok(())
    }
}
