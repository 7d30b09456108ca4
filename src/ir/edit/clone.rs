//! Copying a graph of records, cycles included, and cloning metadata by that.

use foldhash::{HashMap, HashSet};

use crate::error::Result;
use crate::ir::build::Builder;
use crate::ir::table::Storage;
use crate::ir::word::{InstId, NodeId, Tag, Word};
use crate::ir::{Module, Node};

/// A record to copy, in the words of the module that it comes from.
pub(super) struct Original {
    pub(super) word: Word,
    pub(super) kind: u8,
    pub(super) storage: Storage,
    pub(super) words: Vec<Word>,
}

impl Original {
    pub(super) fn of(module: &Module, word: Word) -> Self {
        let record = module.record(word);
        Self { word, kind: record.kind, storage: record.storage, words: record.words.to_vec() }
    }
}

/// What cloning does with a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Treatment {
    /// It is neither copied nor looked into.
    Share,
    /// It is copied if it is distinct, or reaches what is copied.
    Follow,
    /// It gets a distinct copy.
    Renew,
}

/// The copies that [`Module::clone_nodes`] made, by their originals.
#[derive(Clone, Debug, Default)]
pub struct ClonedNodes(HashMap<Word, Word>);

impl ClonedNodes {
    /// The copy of a node or, if it needed none, the node itself.
    pub fn get(&self, original: NodeId) -> NodeId {
        NodeId(*self.0.get(&original.0).unwrap_or(&original.0))
    }

    /// Each node that was copied, with its copy, in no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (NodeId, NodeId)> + '_ {
        self.0.iter().map(|(&original, &copy)| (NodeId(original), NodeId(copy)))
    }
}

/// # Cloning metadata
impl Module {
    /// Copies records and enters the copies in `copies`, through which all their words are passed. A record that is
    /// not uniqued and has a copy already is written over that one.
    pub(super) fn copy_records(&mut self, originals: &[Original], copies: &mut HashMap<Word, Word>) {
        let reserve = |module: &mut Self, copies: &mut HashMap<Word, Word>, original: &Original| {
            let empty = || module.push_record(original.word.tag(), original.kind, original.storage, &[]);
            copies.entry(original.word).or_insert_with(empty);
        };
        let translated = |copies: &HashMap<Word, Word>, original: &Original| -> Vec<Word> {
            original.words.iter().map(|word| *copies.get(word).unwrap_or(word)).collect()
        };
        let (uniqued, others): (Vec<&Original>, Vec<&Original>) =
            originals.iter().partition(|original| original.storage == Storage::Uniqued);
        others.iter().for_each(|original| reserve(self, copies, original));

        let by_word: HashMap<Word, &Original> = uniqued.iter().map(|&original| (original.word, original)).collect();
        let mut started: HashSet<Word> = HashSet::default();
        for &root in &uniqued {
            let mut stack = Vec::from_iter(started.insert(root.word).then_some((root, 0)));
            while let Some((original, position)) = stack.pop() {
                if let Some(operand) = original.words.get(position) {
                    stack.push((original, position + 1));
                    match by_word.get(operand) {
                        Some(&operand) if started.insert(operand.word) => stack.push((operand, 0)),
                        // Unless it is done, it is on a cycle, and needs its id before its words.
                        Some(&operand) => reserve(self, copies, operand),
                        None => {}
                    }
                    continue;
                }
                let words = translated(copies, original);
                if let Some(&reserved) = copies.get(&original.word) {
                    self.store_node(reserved, &words);
                } else {
                    copies.insert(original.word, self.intern(original.word.tag(), original.kind, &words));
                }
            }
        }
        for original in others {
            self.store_record(copies[&original.word], &translated(copies, original));
        }
    }

    /// Clones all that these nodes reach, with fresh distinct nodes, as an inliner does for alias scopes.
    ///
    /// A uniqued node is copied only if it reaches a distinct one. Temporary nodes are shared.
    /// [`Builder::remap_metadata`] makes an instruction use the copies.
    pub fn clone_nodes(&mut self, roots: &[NodeId]) -> Result<ClonedNodes> {
        self.clone_nodes_except(roots, |_| false)
    }

    /// As [`clone_nodes`](Self::clone_nodes), but a node for which `is_shared` holds, such as a compile unit, is
    /// neither copied nor looked into.
    pub fn clone_nodes_except(
        &mut self,
        roots: &[NodeId],
        mut is_shared: impl FnMut(Node<'_>) -> bool,
    ) -> Result<ClonedNodes> {
        let (own, mut copies) = (self.own_all(roots)?, ClonedNodes::default());
        let treat = |_: &Self, node: Node<'_>| if is_shared(node) { Treatment::Share } else { Treatment::Follow };
        self.clone_graph(own, treat, &mut copies.0);
        // An id held from before a replacement finds the copy too.
        let held = roots.iter().filter_map(|root| Some((root.0, *copies.0.get(&self.resolve(root.0))?)));
        copies.0.extend(held.collect::<Vec<_>>());
        Ok(copies)
    }

    /// Clones what `pending` reaches. A node that is in `copies` already is not looked into, and counts as copied.
    pub(super) fn clone_graph(
        &mut self,
        mut pending: Vec<Word>,
        mut treat: impl FnMut(&Self, Node<'_>) -> Treatment,
        copies: &mut HashMap<Word, Word>,
    ) {
        let (mut seen, mut renewed, mut changing) = (HashSet::default(), HashSet::default(), Vec::new());
        let mut parents: HashMap<Word, Vec<Word>> = HashMap::default();
        while let Some(word) = pending.pop() {
            let node = self.node(NodeId(word));
            if !seen.insert(word) || node.is_temporary() {
                continue;
            }
            if let Some(&copy) = copies.get(&word) {
                changing.extend((copy != word).then_some(word));
                continue;
            }
            match treat(self, node) {
                Treatment::Share => continue,
                Treatment::Follow => changing.extend(node.is_distinct().then_some(word)),
                Treatment::Renew => changing.extend(renewed.insert(word).then_some(word)),
            }
            for &operand in node.record.words.iter().filter(|operand| operand.is(Tag::Node)) {
                parents.entry(operand).or_default().push(word);
                pending.push(operand);
            }
        }
        let mut originals = Vec::new();
        while let Some(word) = changing.pop() {
            if seen.remove(&word) {
                let original = Original::of(self, word);
                let storage = if renewed.contains(&word) { Storage::Distinct } else { original.storage };
                originals.extend((!copies.contains_key(&word)).then_some(Original { storage, ..original }));
                changing.extend(parents.remove(&word).unwrap_or_default());
            }
        }
        self.copy_records(&originals, copies);
    }
}

impl Builder<'_> {
    /// Makes the attachments, location and metadata operands of an instruction name the copies of cloned nodes.
    pub fn remap_metadata(&mut self, inst: InstId, copies: &ClonedNodes) -> Result<()> {
        self.instruction(inst)?;
        let mut fault = Ok(());
        for site in self.module.sites_of_inst(self.function, inst) {
            self.module.for_each_at(site, &mut |word| {
                if let Some(Err(error)) = copies.0.get(&word).map(|&copy| self.module.existing(copy)) {
                    fault = Err(error);
                }
            });
        }
        fault?;
        self.module
            .change_inst(self.function, inst, &|module, word| module.resolve(*copies.0.get(&word).unwrap_or(&word)));
        Ok(())
    }
}
