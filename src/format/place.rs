//! Where an instruction stands in its function.

use crate::ir::instructions::Kind;
use crate::ir::word::{Tag, TypeId, Word};

/// The next value and the block at a record: what the `HERE` and `BLOCK` registers hold for its words.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub(super) here: u32,
    pub(super) block: u32,
}

impl Place {
    pub(super) const FUNCTION_START: Self =
        Self { here: Word::new(Tag::Instruction, 0).0, block: Word::new(Tag::Block, 0).0 };

    /// How far an instruction moves the place.
    #[inline(always)]
    pub(super) fn advance_of(kind: Kind, ty: TypeId) -> Self {
        Self { here: (ty != TypeId::VOID).into(), block: kind.is_terminator().into() }
    }

    #[inline(always)]
    pub(super) fn after(self, advance: Self) -> Self {
        Self { here: self.here + advance.here, block: self.block + advance.block }
    }
}
