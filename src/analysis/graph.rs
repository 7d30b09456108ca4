//! Directed graphs whose nodes are numbers.

/// No node.
pub(crate) const NONE: u32 = u32::MAX;

/// A list for each node, all in one allocation.
#[derive(Clone, Debug)]
pub(crate) struct Adjacency {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Adjacency {
    /// Each list keeps the order of `edges`.
    pub(crate) fn new(count: usize, edges: impl DoubleEndedIterator<Item = (u32, u32)> + Clone) -> Self {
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

    /// The number of nodes.
    pub(crate) fn count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(crate) fn of(&self, node: u32) -> &[u32] {
        &self.targets[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

/// A depth-first search from one root.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    /// The nodes reached, as first met.
    pub(crate) preorder: Vec<u32>,
    /// The nodes reached, as left.
    pub(crate) postorder: Vec<u32>,
    /// By node: its position in `preorder`, or `NONE`.
    pub(crate) number: Vec<u32>,
    /// By node: one more than the last number below it.
    end: Vec<u32>,
    /// By number: the number of the node that it was reached from.
    pub(crate) parent: Vec<u32>,
}

impl Search {
    /// From `NONE` it reaches nothing.
    pub(crate) fn new(edges: &Adjacency, root: u32) -> Self {
        let count = edges.count();
        let [mut preorder, mut postorder, mut parent] = [(); 3].map(|()| Vec::with_capacity(count));
        let (mut number, mut end, mut stack) = (vec![NONE; count], vec![0; count], Vec::new());
        if root != NONE {
            number[root as usize] = 0;
            preorder.push(root);
            parent.push(NONE);
            stack.push((root, edges.of(root).iter()));
        }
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
    pub(crate) fn reaches(&self, node: u32) -> bool {
        self.number[node as usize] != NONE
    }

    /// Whether `node` is `ancestor`, or lies below it in the tree of the search.
    #[inline]
    pub(crate) fn is_within(&self, node: u32, ancestor: u32) -> bool {
        (self.number[ancestor as usize]..self.end[ancestor as usize]).contains(&self.number[node as usize])
    }
}
