//! The nest of a function's cycles, reducible or not. A cycle is known by its header: the block of it that the
//! depth-first search meets first.

use super::cfg::block_at;
use super::graph::{Adjacency, NONE};
use super::{Cfg, Dominators};

pub(crate) struct Cycles {
    /// By block: the innermost cycle that holds it, other than its own.
    outer: Vec<u32>,
    is_header: Vec<bool>,
    /// By header: whether the cycle can be entered at another block.
    is_irreducible: Vec<bool>,
}

fn find(leaders: &mut [u32], mut node: u32) -> u32 {
    while leaders[node as usize] != node {
        leaders[node as usize] = leaders[leaders[node as usize] as usize];
        node = leaders[node as usize];
    }
    node
}

/// Each edge that does not go back, with the deepest block of the search's tree that both its ends are within.
fn forward_edges(graph: &Cfg) -> Vec<(u32, (u32, u32))> {
    let (search, mut path, mut edges) = (graph.search(), Vec::<u32>::new(), Vec::new());
    for &from in &search.preorder {
        path.truncate(path.partition_point(|&above| search.is_within(from, above)));
        path.push(from);
        for &to in graph.successors.of(from).iter().filter(|&&to| !search.is_within(from, to)) {
            edges.push((path[path.partition_point(|&above| search.is_within(to, above)) - 1], (from, to)));
        }
    }
    edges
}

impl Cycles {
    pub(crate) fn new(graph: &Cfg, dominators: &Dominators) -> Self {
        let (search, count) = (graph.search(), graph.search().number.len());
        let mut cycles =
            Self { outer: vec![NONE; count], is_header: vec![false; count], is_irreducible: vec![false; count] };
        // An edge can be in no cycle below the block where its ends meet, so it is left out until then. That way each
        // edge is followed once.
        let edges = forward_edges(graph);
        let meeting_at = Adjacency::new(count, edges.iter().enumerate().map(|(index, edge)| (edge.0, index as u32)));
        let (mut leaders, mut sources): (Vec<u32>, _) = ((0..count as u32).collect(), vec![Vec::new(); count]);
        for &header in search.preorder.iter().rev() {
            for (from, to) in meeting_at.of(header).iter().map(|&index| edges[index as usize].1) {
                sources[find(&mut leaders, to) as usize].push(from);
            }
            let latches = graph.predecessors.of(header).iter().filter(|&&from| search.is_within(from, header));
            let mut pending: Vec<u32> = latches.copied().collect();
            cycles.is_header[header as usize] = !pending.is_empty();
            cycles.is_irreducible[header as usize] =
                pending.iter().any(|&latch| !dominators.dominates(block_at(header), block_at(latch)));
            while let Some(block) = pending.pop() {
                let member = find(&mut leaders, block) as usize;
                if member != header as usize {
                    (leaders[member], cycles.outer[member]) = (header, header);
                    pending.append(&mut sources[member]);
                }
            }
        }
        cycles
    }

    /// The innermost cycle that holds a block.
    pub(crate) fn innermost(&self, block: u32) -> Option<u32> {
        if self.is_header[block as usize] { Some(block) } else { self.around(block) }
    }

    /// The cycle that holds a cycle.
    pub(crate) fn around(&self, header: u32) -> Option<u32> {
        Some(self.outer[header as usize]).filter(|&outer| outer != NONE)
    }

    pub(crate) fn is_reducible(&self, header: u32) -> bool {
        !self.is_irreducible[header as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::super::dominators::tests::{for_random_graphs, reachable};
    use super::*;

    #[test]
    fn a_cycle_lacks_a_dominator_just_when_a_closed_path_avoids_it() {
        for_random_graphs(|edges, graph, tree| {
            let (cycles, number) = (Cycles::new(graph, tree), &graph.search().number);
            for &block in &graph.search().preorder {
                for dominator in
                    (0..10).filter(|&other| other != block && tree.dominates(block_at(other), block_at(block)))
                {
                    let lacks =
                        cycles.innermost(block).is_some_and(|it| number[dominator as usize] < number[it as usize]);
                    assert_eq!(lacks, reachable(edges, block, dominator).contains(&block), "{edges:?}");
                }
            }
        });
    }
}
