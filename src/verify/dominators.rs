//! A function's flow graph and its dominator tree, by Lengauer and Tarjan's method with path compression.

/// No node.
pub(super) const NONE: u32 = u32::MAX;

/// A list for each node, all in one allocation.
pub(super) struct Adjacency {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Adjacency {
    /// Each list keeps the order of `edges`.
    pub(super) fn new(count: usize, edges: impl DoubleEndedIterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; count + 1];
        edges.clone().for_each(|(from, _)| starts[from as usize] += 1);
        (1..=count).for_each(|node| starts[node] += starts[node - 1]);
        let mut targets = vec![0; starts[count] as usize];
        for (from, to) in edges.rev() {
            starts[from as usize] -= 1;
            targets[starts[from as usize] as usize] = to;
        }
        Self { starts, targets }
    }

    #[inline]
    pub(super) fn of(&self, node: u32) -> &[u32] {
        &self.targets[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

/// A depth-first search from one root.
pub(super) struct Search {
    /// The nodes reached, as first met.
    pub(super) preorder: Vec<u32>,
    /// The nodes reached, as left.
    pub(super) postorder: Vec<u32>,
    /// By node: its position in `preorder`, or `NONE`.
    pub(super) number: Vec<u32>,
    /// By node: one more than the last number below it.
    end: Vec<u32>,
    /// By number: the number of the node that it was reached from.
    pub(super) parent: Vec<u32>,
}

impl Search {
    pub(super) fn new(edges: &Adjacency, root: u32) -> Self {
        let count = edges.starts.len() - 1;
        let (mut preorder, mut postorder, mut parent) = (vec![root], Vec::with_capacity(count), vec![NONE]);
        let (mut number, mut end) = (vec![NONE; count], vec![0; count]);
        number[root as usize] = 0;
        let mut stack = vec![(root, edges.of(root).iter())];
        while let Some((node, targets)) = stack.last_mut() {
            if let Some(&target) = targets.find(|&&target| number[target as usize] == NONE) {
                parent.push(number[*node as usize]);
                number[target as usize] = preorder.len() as u32;
                preorder.push(target);
                stack.push((target, edges.of(target).iter()));
            } else {
                end[*node as usize] = preorder.len() as u32;
                postorder.push(*node);
                stack.pop();
            }
        }
        Self { preorder, postorder, number, end, parent }
    }

    #[inline]
    pub(super) fn reaches(&self, node: u32) -> bool {
        self.number[node as usize] != NONE
    }

    /// Whether `node` is `ancestor`, or lies below it in the tree of the search.
    #[inline]
    pub(super) fn is_within(&self, node: u32, ancestor: u32) -> bool {
        (self.number[ancestor as usize]..self.end[ancestor as usize]).contains(&self.number[node as usize])
    }
}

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

pub(super) struct Graph {
    pub(super) successors: Adjacency,
    /// Once for each edge, in the order of the edges.
    pub(super) predecessors: Adjacency,
    pub(super) search: Search,
    tree: Search,
    /// By node: how many edges come to it from nodes that it does not dominate.
    entries: Vec<u32>,
}

impl Graph {
    pub(super) fn new(count: usize, entry: u32, edges: &[(u32, u32)]) -> Self {
        let successors = Adjacency::new(count, edges.iter().copied());
        let predecessors = Adjacency::new(count, edges.iter().map(|&(from, to)| (to, from)));
        let search = Search::new(&successors, entry);
        let dominators = immediate_dominators(&search, &predecessors);
        let pairs = dominators.iter().zip(&search.preorder).skip(1);
        let children = Adjacency::new(count, pairs.map(|(&above, &node)| (search.preorder[above as usize], node)));
        let mut graph =
            Self { successors, predecessors, search, tree: Search::new(&children, entry), entries: vec![0; count] };
        for &(from, to) in edges {
            graph.entries[to as usize] += u32::from(!graph.dominates(to, from));
        }
        graph
    }

    /// Whether every path from the entry to `node` goes through `dominator`, as is so when there is none.
    #[inline]
    pub(super) fn dominates(&self, dominator: u32, node: u32) -> bool {
        !self.tree.reaches(node) || self.tree.is_within(node, dominator)
    }

    /// Whether every path from the entry to `node` takes an edge.
    pub(super) fn edge_dominates(&self, (from, to): (u32, u32), node: u32) -> bool {
        self.dominates(to, node) && self.entries[to as usize] == u32::from(!self.dominates(to, from))
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// The nodes that can be reached from `start` in one step or more, without entering `avoided`.
    pub(in crate::verify) fn reachable(edges: &[(u32, u32)], start: u32, avoided: u32) -> Vec<u32> {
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
    pub(in crate::verify) fn for_random_graphs(test: impl Fn(&[(u32, u32)], &Graph)) {
        let mut random = crate::verify::tests::Random(7);
        for round in 0..3000 {
            let edges: Vec<_> =
                (0..round % 24).map(|_| (random.below(10) as u32, 1 + random.below(9) as u32)).collect();
            test(&edges, &Graph::new(10, 0, &edges));
        }
    }

    #[test]
    fn dominance_is_being_on_every_path() {
        for_random_graphs(|edges, graph| {
            for avoided in 1..10 {
                let found = reachable(edges, 0, avoided);
                (1..10)
                    .for_each(|node| assert_eq!(graph.dominates(avoided, node), !found.contains(&node), "{edges:?}"));
            }
        });
    }
}
