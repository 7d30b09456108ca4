//! Moving, splitting, cloning and erasing blocks.

use foldhash::{HashMap, HashSet};

use super::erase::is_weak_use;
use super::uses::Site;
use crate::error::{Result, ensure};
use crate::ir::build::Builder;
use crate::ir::instructions::{Kind, at};
use crate::ir::word::{BlockId, InstId, Word};
use crate::ir::{Block, DebugLoc, Instruction, Value};

/// The copies that [`Builder::clone_blocks`] made, by their originals.
#[derive(Clone, Debug, Default)]
pub struct ClonedBlocks(HashMap<Word, Word>);

impl ClonedBlocks {
    /// The copy of a block, if it was cloned.
    pub fn block(&self, original: BlockId) -> Option<BlockId> {
        self.0.get(&original.0).copied().map(BlockId)
    }

    /// The copy of an instruction or debug record, if it was cloned.
    pub fn instruction(&self, original: InstId) -> Option<InstId> {
        self.0.get(&original.0).copied().map(InstId)
    }

    /// What the copies use where the originals use a value: its copy, or else the value itself.
    pub fn value(&self, original: impl Into<Value>) -> Value {
        let original = original.into();
        Value::from_word(self.word(original.into())).unwrap_or(original)
    }

    fn word(&self, original: Word) -> Word {
        *self.0.get(&original).unwrap_or(&original)
    }
}

impl<'a> Block<'a> {
    /// The exception pad that leads the block, if one does.
    pub(super) fn pad(&self) -> Option<Instruction<'a>> {
        self.instructions().find(|inst| inst.data.kind != Kind::Phi).filter(|inst| inst.data.kind.is_pad())
    }
}

/// Some blocks, each once and in the order given, with all that is in them.
struct Region {
    blocks: Vec<BlockId>,
    insts: Vec<InstId>,
    members: HashSet<Word>,
}

/// # Editing blocks
impl Builder<'_> {
    fn region(&mut self, blocks: &[BlockId]) -> Result<Region> {
        let mut region = Region { blocks: Vec::new(), insts: Vec::new(), members: HashSet::default() };
        for &block in blocks {
            if region.members.insert(self.own(block)?) {
                region.blocks.push(block);
                region.insts.extend(self.data()?.inst_order(block));
            }
        }
        region.members.extend(region.insts.iter().map(|inst| inst.0));
        Ok(region)
    }

    /// Puts a block before another or, given `None`, last.
    pub fn move_block(&mut self, block: BlockId, before: Option<BlockId>) -> Result<()> {
        self.own(block)?;
        before.map(|before| self.own(before)).transpose()?;
        self.module.body_mut(self.function).place_block(block, before);
        Ok(())
    }

    /// Moves an instruction, its debug records and the rest of its block to a new block, which the old one then
    /// branches to. The phis of the successors follow. It takes time for the shorter of the two parts.
    pub fn split_block(&mut self, first: InstId, name: impl AsRef<[u8]>) -> Result<BlockId> {
        let (old, location, body) = (self.block_of(first)?, self.instruction(first)?.location(), self.body()?);
        let is_record = |inst: &InstId| body.instruction(*inst).is_debug_record();
        let mut onward = std::iter::successors(Some(first), |&inst| body.data.next_inst(old, inst));
        if let Some(view) = onward.find(|inst| !is_record(inst)).map(|inst| body.instruction(inst)) {
            let is_pad = view.data.kind.is_pad();
            ensure!(
                view.data.kind != Kind::Phi && !is_pad,
                Misuse,
                "a `{}` must stay in its block",
                view.opcode_name()
            );
        }
        let start = std::iter::successors(Some(first), |&inst| body.data.previous_inst(old, inst).filter(is_record));
        let new = self.split_before(start.last().unwrap_or(first), name.as_ref())?;
        self.branch_at_end(old, new, location);
        if self.position == Some((old, None)) {
            self.position = Some((new, None));
        }
        Ok(new)
    }

    /// Moves the rest of a block to a new one, and leaves the old one without a terminator.
    pub(super) fn split_before(&mut self, first: InstId, name: &[u8]) -> Result<BlockId> {
        let old = self.block_of(first)?;
        let (next, entries) = (self.data()?.next_block(old), self.phi_entries(old)?);
        let new = self.append_block(name)?;
        let body = self.module.body_mut(self.function);
        body.place_block(new, next);
        body.move_rest(first, old, new);
        for (phi, position) in entries {
            self.module.set_inst_word(self.function, phi, position + 1, new.0);
        }
        Ok(new)
    }

    pub(super) fn branch_at_end(&mut self, block: BlockId, target: BlockId, location: Option<DebugLoc>) {
        let body = self.module.body_mut(self.function);
        let branch = body.push_inst(Kind::Branch, crate::ir::TypeId::VOID, &[target.0]);
        body.place_inst(branch, block, None);
        self.module.store_location(self.function, branch, location);
        self.module.set_inst_word(self.function, branch, at::Branch::target, target.0);
    }

    /// Copies blocks to the end of the function. The copies use each other where the originals do, and the phis of
    /// other blocks get an entry for each new edge. Nothing branches to the copies yet, and their own phis keep the
    /// entries for blocks that were not copied.
    ///
    /// The producer of a token is copied only along with all its users, since no phi could join the two tokens;
    /// otherwise the call is refused. Copying only users is fine.
    ///
    /// Locations and attachments are kept. An attachment may turn false when its instruction is duplicated, and is
    /// always safe to drop: see [`clone_instruction`](Self::clone_instruction).
    pub fn clone_blocks(&mut self, blocks: &[BlockId]) -> Result<ClonedBlocks> {
        let region = self.region(blocks)?;
        for &token in region.insts.iter().filter(|inst| self.module.is_token_like(self.type_of(inst.0))) {
            for (inst, position) in self.module.local_sites(self.function, token.0) {
                ensure!(
                    region.members.contains(&inst.0) || is_weak_use(self.data()?, inst, position, token.0),
                    Misuse,
                    "the token {token:?} cannot be cloned without its user, {}",
                    self.module.describe(Site::Inst { function: self.function, inst, position: position as u32 })
                );
            }
        }
        let mut exits: Vec<(InstId, [Word; 2])> = Vec::new();
        for &block in &region.blocks {
            for (phi, position) in self.phi_entries(block)? {
                if !region.members.contains(&phi.0) {
                    exits.push((phi, [self.instruction(phi)?.record().words[position], block.0]));
                }
            }
        }
        let (mut copies, mut insts) = (ClonedBlocks::default(), Vec::new());
        for &block in &region.blocks {
            let name = self.body()?.block(block).name().to_vec();
            let new = self.append_block(name)?;
            copies.0.insert(block.0, new.0);
            for inst in self.data()?.inst_order(block).collect::<Vec<_>>() {
                let (copy, name) = (self.duplicate(inst, new, None), self.instruction(inst)?.name().to_vec());
                if self.type_of(copy.0) != crate::ir::TypeId::VOID {
                    self.set_name(copy, name)?;
                }
                copies.0.insert(inst.0, copy.0);
                insts.push(copy);
            }
        }
        for copy in insts {
            self.module.change_inst(self.function, copy, &|_, word| copies.word(word));
        }
        for (phi, entry) in exits {
            self.module.push_element(self.function, phi, &entry.map(|word| copies.word(word)));
        }
        Ok(copies)
    }

    /// Deletes blocks that may use each other, all or none. The phis of other blocks lose their entries for them.
    ///
    /// It is refused while anything else branches to one, or uses its address or one of its values. Deleting the last
    /// block deletes the body.
    pub fn erase_blocks(&mut self, blocks: &[BlockId]) -> Result<()> {
        let region = self.region(blocks)?;
        let mut entries: Vec<(InstId, usize)> = Vec::new();
        for &block in &region.blocks {
            entries.extend(self.phi_entries(block)?);
        }
        entries.sort_unstable();
        let is_going = |inst: InstId, position: usize| {
            let starts_entry = |start: usize| entries.binary_search(&(inst, start)).is_ok();
            region.members.contains(&inst.0) || starts_entry(position) || starts_entry(position.wrapping_sub(1))
        };
        let mut locals = region.blocks.iter().map(|block| block.0).chain(region.insts.iter().map(|inst| inst.0));
        locals.try_for_each(|local| self.check_unused(local, is_going))?;
        let function = self.function;
        let addresses: Vec<Word> =
            region.blocks.iter().flat_map(|&block| self.module.addresses_of(function, block)).collect();
        let removal = self.module.plan_removal(&addresses, |site| {
            matches!(site, Site::Inst { function: user, inst, position } if user == function && is_going(inst, position as usize))
        })?;

        self.module.remove(removal);
        // From the back, so that no entry moves before its turn.
        for &(phi, position) in entries.iter().rev() {
            self.module.swap_remove_pair(function, phi, position);
        }
        region.insts.iter().rev().for_each(|&inst| self.discard(inst));
        for &block in &region.blocks {
            let body = self.module.body_mut(function);
            let name = body.blocks[block.index()].name;
            body.detach_block(block);
            self.module.release_local_name(function, name);
        }
        if self.module.body_data(function).is_some_and(|body| body.first_block().is_none()) {
            self.module.drop_body(function);
        }
        Ok(())
    }
}
