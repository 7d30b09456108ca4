//! The kinds of metadata, and the nodes attached under them to globals and instructions.

use foldhash::HashMap;

use super::importer::Importer;
use super::record::{Operands, missing, unknown_record};
use crate::error::{Result, ensure};
use crate::ir::metadata_kinds::fixed_kinds;
use crate::ir::table::Table;
use crate::ir::word::{GlobalId, Tag, Word};
use crate::llvm::codes::metadata;

/// About as many as LLVM lists in every module.
const USUAL_KINDS: usize = 56;

/// A node on a global or an instruction.
#[derive(Clone, Copy)]
pub(super) struct Attachment {
    /// The index of the global, or the number of the instruction among those of its function.
    pub(super) owner: u32,
    /// The position in `Kinds::names`.
    pub(super) kind: u32,
    pub(super) node: Word,
}

#[derive(Clone, Default)]
pub(super) struct Kinds {
    /// In file order, each once.
    pub(super) names: Vec<Word>,
    /// How many of the first have their position as their id, as LLVM writes them all. The others are in `by_id`.
    in_order: u32,
    by_id: HashMap<u64, u32>,
    by_name: HashMap<Word, u32>,
    /// The position of `dbg`, which on an instruction is its location.
    pub(super) location: Option<u32>,
    pub(super) on_globals: Vec<Attachment>,
}

impl Kinds {
    #[inline]
    fn position_of(&self, id: u64) -> Option<u32> {
        if id < self.in_order.into() { Some(id as u32) } else { self.by_id.get(&id).copied() }
    }
}

impl Importer<'_> {
    pub(super) fn read_kinds(&mut self) -> Result<()> {
        let Kinds { names, by_name, .. } = &mut self.kinds;
        names.reserve(USUAL_KINDS);
        by_name.reserve(USUAL_KINDS);
        self.module.reserve_interned(Tag::String, USUAL_KINDS);
        self.each_record(|this, code, operands| match code {
            metadata::KIND => this.read_kind(operands),
            _ => Err(unknown_record(code)),
        })
    }

    pub(super) fn read_kind(&mut self, operands: &mut Operands<'_>) -> Result<()> {
        let (id, name) = (operands.next()?, self.name_word(operands.rest())?);
        ensure!(!name.is_null(), Malformed, "metadata kind {id} has no name");
        self.evidence.kind(id, self.module.bytes(name));
        let kinds = &mut self.kinds;
        let position = *kinds.by_name.entry(name).or_insert(kinds.names.len() as u32);
        if position as usize == kinds.names.len() {
            kinds.names.push(name);
        }
        if self.module.bytes(name) == b"dbg" {
            kinds.location = Some(position);
        }
        ensure!(kinds.position_of(id).is_none(), Malformed, "metadata kind {id} is named twice");
        if id == u64::from(position) && position == kinds.in_order {
            kinds.in_order += 1;
        } else {
            kinds.by_id.insert(id, position);
        }
        Ok(())
    }

    #[inline]
    fn read_attachment(&self, owner: u32, operands: &mut Operands<'_>) -> Result<Attachment> {
        let id = operands.next()?;
        let kind = self.kinds.position_of(id).ok_or_else(|| missing("metadata kind", id))?;
        Ok(Attachment { owner, kind, node: self.node_at(operands.next()?)? })
    }

    pub(super) fn attach_to_global(&mut self, global: Word, operands: &mut Operands<'_>) -> Result<()> {
        while !operands.is_empty() {
            self.kinds.on_globals.push(self.read_attachment(global.index() as u32, operands)?);
        }
        Ok(())
    }

    /// Gives a global the debug info that, in an early release, named the global.
    pub(super) fn attach_debug_info(&mut self, global: Word, node: Word) {
        let attachment = self.kinds.location.map(|kind| Attachment { owner: global.index() as u32, kind, node });
        self.kinds.on_globals.extend(attachment);
    }

    /// For a short time, a global had its variable attached without a place.
    pub(super) fn place_attached_variables(&mut self) -> Result<()> {
        for position in 0..self.kinds.on_globals.len() {
            let Attachment { kind, node, .. } = self.kinds.on_globals[position];
            if Some(kind) == self.kinds.location {
                self.kinds.on_globals[position].node = self.with_place(node)?;
            }
        }
        Ok(())
    }

    /// Reads a function's block of attachments. A record of odd length starts with an instruction's number.
    pub(super) fn read_attachments(&mut self, function: GlobalId) -> Result<()> {
        self.each_record(|this, code, operands| {
            if code != metadata::ATTACHMENT {
                return Err(unknown_record(code));
            }
            if operands.0.len().is_multiple_of(2) {
                return this.attach_to_global(function.0, operands);
            }
            let number = operands.next()?;
            let owner = u32::try_from(number).map_err(|_| missing("instruction", number))?;
            while !operands.is_empty() {
                this.function.attachments.push(this.read_attachment(owner, operands)?);
            }
            Ok(())
        })
    }

    /// Lists the module's own kinds, and returns the place of each kind in the order of attachments.
    pub(super) fn rank_kinds(&mut self) -> Vec<usize> {
        let fixed: Vec<&[u8]> = fixed_kinds(self.module.release).collect();
        let mut ranks = Vec::with_capacity(self.kinds.names.len());
        for &name in &self.kinds.names {
            // LLVM lists them in their order.
            let is_it = |&rank: &usize| fixed.get(rank) == Some(&self.module.bytes(name));
            let rank = [ranks.len()].into_iter().chain(0..fixed.len()).find(is_it);
            ranks.push(rank.unwrap_or(fixed.len() + self.module.custom_kinds.len()));
            self.module.custom_kinds.extend(rank.is_none().then_some(name));
        }
        ranks
    }

    /// Gives the globals their attachments, whose order depends on the release.
    pub(super) fn order_attachments(&mut self) {
        let ranks = self.rank_kinds();
        if !ranks.is_sorted() {
            self.sort_instruction_attachments(&ranks);
        }
        let Kinds { names, on_globals, .. } = &mut self.kinds;
        if on_globals.is_empty() {
            return;
        }
        on_globals.sort_by_key(|attachment| (attachment.owner, ranks[attachment.kind as usize]));
        let old = std::mem::take(self.module.table_mut(Tag::Global));
        let mut new = Table { entries: Vec::with_capacity(old.len()), words: Vec::new() };
        new.words.reserve_exact(old.words.len() + 3 * on_globals.len());
        let mut attachments = on_globals.iter().peekable();
        for (index, entry) in old.entries.iter().enumerate() {
            self.words.clear();
            self.words.extend_from_slice(old.words_of(index));
            while let Some(attachment) = attachments.next_if(|attachment| attachment.owner as usize == index) {
                self.words.extend([Word::NULL, names[attachment.kind as usize], attachment.node]);
            }
            new.push(entry.kind, entry.storage, &self.words);
        }
        *self.module.table_mut(Tag::Global) = new;
    }

    /// For a file that lists its kinds in another order than LLVM does.
    fn sort_instruction_attachments(&mut self, ranks: &[usize]) {
        for body in self.module.bodies.iter_mut().flatten() {
            for inst in body.insts.iter().filter(|inst| inst.attachments > 1) {
                let (pairs, _) = body.words[inst.attachment_range()].as_chunks_mut::<2>();
                pairs.sort_by_key(|[kind, _]| ranks[self.kinds.by_name[kind] as usize]);
            }
        }
    }
}
