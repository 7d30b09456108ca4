//! The dominator tree, by Lengauer and Tarjan's method with path compression.

use super::Cfg;
use super::cfg::{block_at, node_of};
use super::graph::{Adjacency, NONE, Search};
use crate::ir::BlockId;

/// The forest of the nodes already handled, all by their numbers.
struct Forest {
    ancestor: Vec<u32>,
    /// The node of least semidominator on the path that `ancestor` skips.
    best: Vec<u32>,
    semi: Vec<u32>,
    path: Vec<usize>,
}

impl Forest {
    fn least_on_path(&mut self, start: u32) -> u32 {
        let mut node = start as usize;
        while self.ancestor[node] != NONE && self.ancestor[self.ancestor[node] as usize] != NONE {
            self.path.push(node);
            node = self.ancestor[node] as usize;
        }
        while let Some(node) = self.path.pop() {
            let above = self.ancestor[node] as usize;
            if self.semi[self.best[above] as usize] < self.semi[self.best[node] as usize] {
                self.best[node] = self.best[above];
            }
            self.ancestor[node] = self.ancestor[above];
        }
        self.best[start as usize]
    }
}

/// By number: the number of the immediate dominator.
fn immediate_dominators(search: &Search, predecessors: &Adjacency) -> Vec<u32> {
    let count = search.preorder.len();
    let numbers = || (0..count as u32).collect();
    let mut forest = Forest { ancestor: vec![NONE; count], best: numbers(), semi: numbers(), path: Vec::new() };
    let mut dominator = vec![0; count];
    // The nodes that wait for each semidominator, as linked lists.
    let (mut first_waiting, mut next_waiting) = (vec![NONE; count], vec![NONE; count]);
    for node in (1..count).rev() {
        for &from in predecessors.of(search.preorder[node]).iter().filter(|&&from| search.reaches(from)) {
            let least = forest.least_on_path(search.number[from as usize]);
            forest.semi[node] = forest.semi[node].min(forest.semi[least as usize]);
        }
        next_waiting[node] = std::mem::replace(&mut first_waiting[forest.semi[node] as usize], node as u32);
        let parent = search.parent[node];
        forest.ancestor[node] = parent;
        let mut waiting = std::mem::replace(&mut first_waiting[parent as usize], NONE);
        while waiting != NONE {
            let least = forest.least_on_path(waiting);
            dominator[waiting as usize] = if forest.semi[least as usize] < parent { least } else { parent };
            waiting = next_waiting[waiting as usize];
        }
    }
    for node in 1..count {
        if dominator[node] != forest.semi[node] {
            dominator[node] = dominator[dominator[node] as usize];
        }
    }
    dominator
}

/// Which blocks of a function lie on every path from its entry to which others.
///
/// A block dominates itself. As in LLVM, every block dominates one that cannot be reached. A question takes constant
/// time.
///
/// # Panics
/// Each method panics on a block that the function did not have when its [`Cfg`] was made.
#[derive(Clone, Debug)]
pub struct Dominators {
    /// By block: its immediate dominator, or `NONE`.
    parents: Vec<u32>,
    children: Adjacency,
    tree: Search,
    /// By block: how many edges come to it from blocks that it does not dominate.
    entries: Vec<u32>,
}

impl Dominators {
    /// The dominators of a control-flow graph.
    pub fn new(cfg: &Cfg) -> Self {
        let (search, count) = (cfg.search(), cfg.successors.count());
        let dominators = immediate_dominators(search, &cfg.predecessors);
        let pairs = dominators.iter().zip(&search.preorder).skip(1);
        let edges = pairs.map(|(&above, &node)| (search.preorder[above as usize], node));
        let mut parents = vec![NONE; count];
        edges.clone().for_each(|(above, node)| parents[node as usize] = above);
        let children = Adjacency::new(count, edges);
        let tree = Search::new(&children, cfg.entry);
        let entries_of =
            |to| cfg.predecessors.of(to).iter().filter(|&&from| !dominates(&tree, to, from)).count() as u32;
        let entries = (0..count as u32).map(entries_of).collect();
        Self { parents, children, tree, entries }
    }

    /// Whether there is a path from the entry to a block.
    #[inline]
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.tree.reaches(node_of(block))
    }

    /// Whether every path from the entry to `block` goes through `dominator`.
    #[inline]
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        dominates(&self.tree, node_of(dominator), node_of(block))
    }

    /// Whether every path from the entry to `block` takes an edge of the graph. That says where the result of an
    /// `invoke` can be used, and where a branch's condition is known. It is never so for one of several edges between
    /// the same two reachable blocks.
    pub fn edge_dominates(&self, (from, to): (BlockId, BlockId), block: BlockId) -> bool {
        self.dominates(to, block) && self.entries[to.index()] == u32::from(!self.dominates(to, from))
    }

    /// The last block before this one on every path to it. The entry has none, nor has a block that cannot be reached.
    pub fn immediate_dominator(&self, block: BlockId) -> Option<BlockId> {
        Some(self.parents[block.index()]).filter(|&parent| parent != NONE).map(block_at)
    }

    /// The blocks whose immediate dominator this is.
    pub fn children(&self, block: BlockId) -> impl ExactSizeIterator<Item = BlockId> {
        self.children.of(node_of(block)).iter().copied().map(block_at)
    }
}

#[inline]
fn dominates(tree: &Search, dominator: u32, node: u32) -> bool {
    !tree.reaches(node) || tree.is_within(node, dominator)
}

#[cfg(test)]
pub(super) mod tests {
    use std::hash::BuildHasher;

    use foldhash::quality::FixedState;

    use super::*;

    /// The nodes that can be reached from `start` in one step or more, without entering `avoided`.
    pub(in crate::analysis) fn reachable(edges: &[(u32, u32)], start: u32, avoided: u32) -> Vec<u32> {
        let (mut found, mut pending) = (Vec::new(), vec![start]);
        while let Some(node) = pending.pop() {
            for &(from, to) in edges {
                if from == node && to != avoided && !found.contains(&to) {
                    found.push(to);
                    pending.push(to);
                }
            }
        }
        found
    }

    /// Calls `test` on graphs of ten nodes, whose entry, 0, has no predecessor.
    pub(in crate::analysis) fn for_random_graphs(test: impl Fn(&[(u32, u32)], &Cfg, &Dominators)) {
        let mut draws = (0u64..).map(|number| FixedState::default().hash_one(number));
        let mut below = |bound: u64| (draws.next().unwrap() % bound) as u32;
        for round in 0..3000 {
            let edges: Vec<_> = (0..round % 24).map(|_| (below(10), 1 + below(9))).collect();
            let cfg = Cfg::of_edges(10, 0, &edges);
            test(&edges, &cfg, &Dominators::new(&cfg));
        }
    }

    #[test]
    fn dominance_is_being_on_every_path() {
        for_random_graphs(|edges, _, tree| {
            for avoided in 1..10 {
                let found = reachable(edges, 0, avoided);
                (1..10).for_each(|node| {
                    assert_eq!(tree.dominates(block_at(avoided), block_at(node)), !found.contains(&node), "{edges:?}")
                });
            }
        });
    }
}
