//! The source location of an instruction.

use crate::ir::word::{NodeId, Word};

/// Where an instruction or debug record comes from: a uniqued `DILocation`, held by value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DebugLoc {
    pub(crate) atom_group: u64,
    pub(crate) line: u32,
    /// A node.
    pub(crate) scope: Word,
    /// A node, or null.
    pub(crate) inlined_at: Word,
    pub(crate) column: u16,
    pub(crate) atom_rank: u8,
    pub(crate) is_implicit: bool,
}

impl DebugLoc {
    /// A line and column within a subprogram or lexical block. Zero means unknown.
    pub fn new(line: u32, column: u16, scope: NodeId) -> Self {
        Self { atom_group: 0, line, scope: scope.0, inlined_at: Word::NULL, column, atom_rank: 0, is_implicit: false }
    }

    /// This location, as inlined at a `DILocation` node.
    #[must_use]
    pub fn with_inlined_at(self, call: Option<NodeId>) -> Self {
        Self { inlined_at: call.into(), ..self }
    }

    /// This location, marked as code that the source does not spell out.
    #[must_use]
    pub fn with_implicit_code(self, is_implicit: bool) -> Self {
        Self { is_implicit, ..self }
    }

    /// This location, as part of a source atom for key instructions.
    #[must_use]
    pub fn with_atom(self, group: u64, rank: u8) -> Self {
        Self { atom_group: group, atom_rank: rank, ..self }
    }

    /// The line, from one.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The column, from one.
    pub fn column(&self) -> u16 {
        self.column
    }

    /// The subprogram or lexical block.
    pub fn scope(&self) -> NodeId {
        NodeId(self.scope)
    }

    /// The location of the call that this code was inlined at.
    pub fn inlined_at(&self) -> Option<NodeId> {
        (!self.inlined_at.is_null()).then_some(NodeId(self.inlined_at))
    }

    /// The node that it is inlined at, or else its scope again, which is cheaper to visit than a branch is.
    #[inline(always)]
    pub(crate) fn outermost_node(&self) -> Word {
        std::hint::select_unpredictable(self.inlined_at.is_null(), self.scope, self.inlined_at)
    }

    /// Whether the source does not spell this code out.
    pub fn is_implicit_code(&self) -> bool {
        self.is_implicit
    }

    /// The source atom, or zero.
    pub fn atom_group(&self) -> u64 {
        self.atom_group
    }

    /// The rank within the source atom.
    pub fn atom_rank(&self) -> u8 {
        self.atom_rank
    }
}
