//! How often each block of a function runs for one entry, by the weights of its branches.
//!
//! A loop whose header is reached again with probability p runs 1 / (1 - p) times. So loops are solved from the inside
//! out, each as a graph without cycles.

use foldhash::HashMap;

use super::profile::branch_weights;
use crate::analysis::{Cfg, Dominators};
use crate::ir::{BlockId, Body, Module};

/// How often a loop that never ends is taken to run.
const ENDLESS: f64 = 4096.0;
/// Solving visits a block once for each loop around it. Past this many visits for each edge, it gives up.
const MAX_VISITS_PER_EDGE: usize = 64;

/// Blocks are numbered in reverse post-order.
struct Graph {
    /// The edges into each block, with their probabilities.
    incoming: Vec<Vec<(usize, f64)>>,
    /// For a loop's header, how often it runs each time that the loop is entered.
    scales: Vec<f64>,
    frequencies: Vec<f64>,
}

impl Graph {
    /// Gives frequencies to a region's blocks, which are in order, for one run of the first.
    fn propagate(&mut self, region: &[usize]) {
        self.frequencies[region[0]] = 1.0;
        for &block in &region[1..] {
            self.frequencies[block] = self.scales[block] * self.inflow(block, |from| from < block);
        }
    }

    fn inflow(&self, block: usize, counts: impl Fn(usize) -> bool) -> f64 {
        let edges = self.incoming[block].iter().filter(|edge| counts(edge.0));
        edges.map(|&(from, probability)| self.frequencies[from] * probability).sum()
    }
}

/// The frequency of each reachable block, or `None` if a loop has several entries or loops nest too deeply.
pub(super) fn block_frequencies(module: &Module, body: Body<'_>) -> Option<HashMap<BlockId, f64>> {
    let cfg = Cfg::new(body);
    let (dominators, order): (_, Vec<BlockId>) = (Dominators::new(&cfg), cfg.reverse_post_order().collect());
    let numbers: HashMap<BlockId, usize> = order.iter().copied().zip(0..).collect();
    let count = order.len();
    let mut graph =
        Graph { incoming: vec![Vec::new(); count], scales: vec![1.0; count], frequencies: vec![0.0; count] };
    let mut visits_left = MAX_VISITS_PER_EDGE;
    for (from, &block) in order.iter().enumerate() {
        let Some(terminator) = body.block(block).terminator() else { continue };
        let targets: Vec<BlockId> = terminator.successors().collect();
        let is_usable = |weights: &Vec<u64>| weights.len() == targets.len() && weights.iter().any(|&weight| weight > 0);
        let weights = branch_weights(module, terminator).filter(is_usable).unwrap_or_else(|| vec![1; targets.len()]);
        let total: f64 = weights.iter().map(|&weight| weight as f64).sum();
        for (target, weight) in targets.into_iter().zip(weights) {
            let to = *numbers.get(&target)?;
            if to <= from && !dominators.dominates(target, block) {
                return None;
            }
            graph.incoming[to].push((from, weight as f64 / total));
            visits_left += MAX_VISITS_PER_EDGE;
        }
    }
    let mut marks = vec![usize::MAX; count];
    for header in (0..count).rev() {
        let mut pending: Vec<usize> =
            graph.incoming[header].iter().map(|edge| edge.0).filter(|&from| from >= header).collect();
        let mut region = vec![header];
        marks[header] = header;
        while let Some(block) = pending.pop() {
            visits_left = visits_left.checked_sub(1)?;
            if std::mem::replace(&mut marks[block], header) != header {
                region.push(block);
                pending.extend(graph.incoming[block].iter().map(|edge| edge.0));
            }
        }
        region.sort_unstable();
        graph.propagate(&region);
        let exit = 1.0 - graph.inflow(header, |from| from >= header);
        graph.scales[header] = if exit > 1e-12 { exit.recip() } else { ENDLESS };
    }
    if count > 0 {
        graph.propagate(&Vec::from_iter(0..count));
    }
    Some(order.into_iter().zip(graph.frequencies).collect())
}
