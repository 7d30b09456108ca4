//! Where in the text each global, instruction and node stands.

use crate::ir::word::Word;
use crate::ir::{GlobalId, InstId, NodeId};

/// Where in a text the parts of its module stand, in bytes. [`TextPosition`](crate::TextPosition) makes a line and a
/// column of an offset.
#[derive(Clone, Debug, Default)]
pub struct TextOffsets {
    /// For each global, its name, and its first entry in `instructions`.
    globals: Vec<(usize, usize)>,
    instructions: Vec<usize>,
    /// Nodes that were made of locations have none.
    nodes: Vec<usize>,
}

impl TextOffsets {
    pub(super) fn add_global(&mut self, at: usize) {
        self.globals.push((at, self.instructions.len()));
    }

    pub(super) fn add_instruction(&mut self, at: usize) {
        self.instructions.push(at);
    }

    pub(super) fn add_node(&mut self, node: Word, at: usize) {
        if node.index() == self.nodes.len() {
            self.nodes.push(at);
        }
    }

    /// The name of a global, where it is defined or declared.
    pub fn of_global(&self, global: GlobalId) -> Option<usize> {
        self.globals.get(global.index()).map(|entry| entry.0)
    }

    /// The start of an instruction or debug record.
    pub fn of_instruction(&self, function: GlobalId, inst: InstId) -> Option<usize> {
        self.instructions.get(self.globals.get(function.index())?.1 + inst.index()).copied()
    }

    /// The start of a node's definition. A `DILocation` that is not distinct may have none.
    pub fn of_node(&self, node: NodeId) -> Option<usize> {
        self.nodes.get(node.index()).copied()
    }
}
