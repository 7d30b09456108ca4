//! The order of a body's blocks and instructions: positions while it is packed, linked lists once it is edited.

use std::ops::Range;

use crate::ir::body::{BlockData, BodyData};
use crate::ir::table::next_index;
use crate::ir::word::{BlockId, InstId, Word};

const NONE: u32 = u32::MAX;

fn some(index: u32) -> Option<usize> {
    (index != NONE).then_some(index as usize)
}

#[derive(Clone, Copy, Debug)]
struct Link {
    previous: u32,
    next: u32,
    /// The list that the item is in: for an instruction that of its block, and zero for a block.
    owner: u32,
}

const DETACHED: Link = Link { previous: NONE, next: NONE, owner: NONE };

#[derive(Clone, Copy, Debug)]
struct Ends {
    first: u32,
    last: u32,
}

const EMPTY: Ends = Ends { first: NONE, last: NONE };

/// Doubly linked lists over one set of items.
#[derive(Clone, Debug)]
struct Lists {
    items: Vec<Link>,
    ends: Vec<Ends>,
}

impl Lists {
    fn insert(&mut self, item: usize, owner: usize, before: Option<usize>) {
        self.remove(item);
        let previous = before.map_or(self.ends[owner].last, |next| self.items[next].previous);
        let next = before.map_or(NONE, |next| next as u32);
        self.items[item] = Link { previous, next, owner: owner as u32 };
        self.join(owner, previous, item as u32);
        self.join(owner, item as u32, next);
    }

    fn remove(&mut self, item: usize) {
        let link = std::mem::replace(&mut self.items[item], DETACHED);
        if let Some(owner) = some(link.owner) {
            self.join(owner, link.previous, link.next);
        }
    }

    fn join(&mut self, owner: usize, left: u32, right: u32) {
        *some(left).map_or(&mut self.ends[owner].first, |left| &mut self.items[left].next) = right;
        *some(right).map_or(&mut self.ends[owner].last, |right| &mut self.items[right].previous) = left;
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Links {
    insts: Lists,
    blocks: Lists,
    /// The list of instructions that each block has, and the reverse. Splitting a block may swap two.
    list_of_block: Vec<u32>,
    block_of_list: Vec<u32>,
}

impl Links {
    #[inline]
    fn list(&self, block: BlockId) -> usize {
        self.list_of_block[block.index()] as usize
    }

    pub(crate) fn add_inst(&mut self) {
        self.insts.items.push(DETACHED);
    }
}

impl BodyData {
    /// The positions of a block's instructions in a packed body.
    #[inline]
    pub(crate) fn packed_range(&self, block: usize) -> Range<usize> {
        let start = block.checked_sub(1).map_or(0, |previous| self.blocks[previous].end);
        start as usize..self.blocks[block].end as usize
    }

    pub(crate) fn first_block(&self) -> Option<BlockId> {
        let first = (!self.blocks.is_empty()).then_some(0);
        self.links.as_ref().map_or(first, |links| some(links.blocks.ends[0].first)).map(BlockId::at)
    }

    #[inline]
    pub(crate) fn next_block(&self, block: BlockId) -> Option<BlockId> {
        match &self.links {
            Some(links) => some(links.blocks.items[block.index()].next),
            None => Some(block.index() + 1).filter(|&next| next < self.blocks.len()),
        }
        .map(BlockId::at)
    }

    pub(crate) fn has_block(&self, block: BlockId) -> bool {
        block.index() < self.blocks.len()
            && self.links.as_ref().is_none_or(|links| links.blocks.items[block.index()].owner != NONE)
    }

    #[inline]
    pub(crate) fn first_inst(&self, block: BlockId) -> Option<InstId> {
        match &self.links {
            Some(links) => some(links.insts.ends[links.list(block)].first),
            None => self.packed_range(block.index()).next(),
        }
        .map(InstId::at)
    }

    #[inline]
    pub(crate) fn last_inst(&self, block: BlockId) -> Option<InstId> {
        match &self.links {
            Some(links) => some(links.insts.ends[links.list(block)].last),
            None => self.packed_range(block.index()).next_back(),
        }
        .map(InstId::at)
    }

    /// The next instruction or debug record, given the block that `inst` is in.
    #[inline]
    pub(crate) fn next_inst(&self, block: BlockId, inst: InstId) -> Option<InstId> {
        match &self.links {
            Some(links) => some(links.insts.items[inst.index()].next),
            None => Some(inst.index() + 1).filter(|&next| next < self.blocks[block.index()].end as usize),
        }
        .map(InstId::at)
    }

    #[inline]
    pub(crate) fn previous_inst(&self, block: BlockId, inst: InstId) -> Option<InstId> {
        match &self.links {
            Some(links) => some(links.insts.items[inst.index()].previous),
            None => (self.packed_range(block.index()).start..inst.index()).next_back(),
        }
        .map(InstId::at)
    }

    pub(crate) fn block_of(&self, inst: InstId) -> Option<BlockId> {
        match &self.links {
            Some(links) => some(links.insts.items[inst.index()].owner).map(|list| links.block_of_list[list] as usize),
            None => Some(self.blocks.partition_point(|block| block.end as usize <= inst.index())),
        }
        .map(BlockId::at)
    }

    pub(crate) fn block_order(&self) -> impl Iterator<Item = BlockId> + '_ {
        std::iter::successors(self.first_block(), |&block| self.next_block(block))
    }

    pub(crate) fn inst_order(&self, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
        std::iter::successors(self.first_inst(block), move |&inst| self.next_inst(block, inst))
    }

    /// Turns a packed body into a linked one. Ids keep their meaning. Call it before `push_inst` in an edit.
    pub(crate) fn unpack(&mut self) -> &mut Links {
        let links = self.links.take().unwrap_or_else(|| {
            let (inst_count, block_count) = (self.insts.len(), self.blocks.len());
            let mut insts = Lists { items: vec![DETACHED; inst_count], ends: vec![EMPTY; block_count] };
            let mut blocks = Lists { items: vec![DETACHED; block_count], ends: vec![EMPTY] };
            for block in 0..block_count {
                blocks.insert(block, 0, None);
                self.packed_range(block).for_each(|inst| insts.insert(inst, block, None));
            }
            let list_of_block: Vec<u32> = (0..block_count as u32).collect();
            Box::new(Links { insts, blocks, block_of_list: list_of_block.clone(), list_of_block })
        });
        self.links.insert(links)
    }

    /// Adds an empty block that is not yet placed.
    pub(crate) fn add_block(&mut self, name: Word) -> BlockId {
        let id = BlockId::at(next_index(self.blocks.len()));
        let links = self.unpack();
        links.blocks.items.push(DETACHED);
        links.insts.ends.push(EMPTY);
        links.list_of_block.push(id.index() as u32);
        links.block_of_list.push(id.index() as u32);
        self.blocks.push(BlockData { name, end: 0 });
        id
    }

    /// Puts a block before another, placed one, or last.
    pub(crate) fn place_block(&mut self, block: BlockId, before: Option<BlockId>) {
        if before != Some(block) {
            self.unpack().blocks.insert(block.index(), 0, before.map(BlockId::index));
        }
    }

    pub(crate) fn detach_block(&mut self, block: BlockId) {
        self.unpack().blocks.remove(block.index());
    }

    /// Puts an instruction into a block, before one that is in it, or last.
    pub(crate) fn place_inst(&mut self, inst: InstId, block: BlockId, before: Option<InstId>) {
        if before != Some(inst) {
            let links = self.unpack();
            links.insts.insert(inst.index(), links.list(block), before.map(InstId::index));
        }
    }

    /// Moves `first` and all after it from its block to an empty one, in time for the shorter part.
    pub(crate) fn move_rest(&mut self, first: InstId, from: BlockId, to: BlockId) {
        let rest = || std::iter::successors(Some(first), |&inst| self.next_inst(from, inst));
        let is_head_shorter = self.inst_order(from).zip(rest()).any(|(head, _)| head == first);
        let moved: Vec<InstId> = if is_head_shorter {
            self.inst_order(from).take_while(|&inst| inst != first).collect()
        } else {
            rest().collect()
        };
        moved.into_iter().for_each(|inst| self.place_inst(inst, to, None));
        if is_head_shorter {
            let links = self.unpack();
            let lists = (links.list(from), links.list(to));
            links.block_of_list.swap(lists.0, lists.1);
            links.list_of_block.swap(from.index(), to.index());
        }
    }

    pub(crate) fn detach_inst(&mut self, inst: InstId) {
        self.unpack().insts.remove(inst.index());
    }
}
