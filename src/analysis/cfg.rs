//! The edges between a function's blocks, and the phis where they meet.

use std::sync::OnceLock;

use super::graph::{Adjacency, NONE, Search};
use crate::ir::instructions::Phi;
use crate::ir::{Block, BlockId, Body, InstId, Instruction, InstructionKind};

#[inline]
pub(crate) fn node_of(block: BlockId) -> u32 {
    block.index() as u32
}

#[inline]
pub(super) fn block_at(node: u32) -> BlockId {
    BlockId::at(node as usize)
}

/// The control-flow graph of a function.
///
/// An edge is one target of a block's terminator, so a `switch` with two cases for one block has two edges to it. A
/// block that has no terminator yet has no successors.
///
/// # Panics
/// Each method panics on a block that the function did not have when the graph was made.
#[derive(Clone, Debug)]
pub struct Cfg {
    /// `NONE` if there is no block.
    pub(super) entry: u32,
    pub(super) successors: Adjacency,
    pub(super) predecessors: Adjacency,
    /// Printing does without it.
    search: OnceLock<Search>,
}

impl Cfg {
    /// The graph of a body, from a [`Module`](crate::Module) or a [`Reader`](crate::Reader).
    pub fn new(body: Body<'_>) -> Self {
        Self::of_terminators(body, |block| block.terminator())
    }

    /// It also has the edges of a terminator in the middle of a block, which the text of such invalid IR lists.
    pub(crate) fn with_stray_terminators(body: Body<'_>) -> Self {
        Self::of_terminators(body, |block| block.entries().filter(Instruction::is_terminator))
    }

    fn of_terminators<'a, I>(body: Body<'a>, terminators: impl Fn(Block<'a>) -> I) -> Self
    where
        I: IntoIterator<Item = Instruction<'a>>,
    {
        let mut edges = Vec::with_capacity(2 * body.data.blocks.len());
        for block in body.blocks() {
            for terminator in terminators(block) {
                edges.extend(terminator.successors().map(|to| (node_of(block.id()), node_of(to))));
            }
        }
        Self::of_edges(body.data.blocks.len(), body.data.first_block().map_or(NONE, node_of), &edges)
    }

    pub(super) fn of_edges(count: usize, entry: u32, edges: &[(u32, u32)]) -> Self {
        let successors = Adjacency::new(count, edges.iter().copied());
        let predecessors = Adjacency::new(count, edges.iter().map(|&(from, to)| (to, from)));
        Self { entry, successors, predecessors, search: OnceLock::new() }
    }

    pub(super) fn search(&self) -> &Search {
        self.search.get_or_init(|| Search::new(&self.successors, self.entry))
    }

    /// The target of each edge from a block, in the order of its terminator.
    #[inline]
    pub fn successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator {
        self.successors.of(node_of(block)).iter().copied().map(block_at)
    }

    /// The source of each edge into a block, in the order of the function's blocks.
    #[inline]
    pub fn predecessors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator {
        self.predecessors.of(node_of(block)).iter().copied().map(block_at)
    }

    /// The blocks that can be reached, the entry first. Each comes before its successors, but for edges that close a
    /// cycle, and so after all that dominate it. Reversed, it is the post-order.
    pub fn reverse_post_order(&self) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator {
        self.search().postorder.iter().rev().copied().map(block_at)
    }

    /// Whether the depth-first search from the entry meets one block before another.
    pub(crate) fn is_met_before(&self, first: BlockId, second: BlockId) -> bool {
        self.search().number[first.index()] < self.search().number[second.index()]
    }
}

/// The `phi` instructions at the start of a block, each with its fields.
pub fn phis(block: Block<'_>) -> impl Iterator<Item = (InstId, Phi<'_>)> {
    block.instructions().map_while(|instruction| match instruction.kind() {
        InstructionKind::Phi(phi) => Some((instruction.id(), phi)),
        _ => None,
    })
}
