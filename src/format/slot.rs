//! The words that shapes leave open.
//!
//! Records come in runs: first the shape of each, then all their open words. So both coders work through one flat
//! list of slots, in a loop with no branch that depends on the data.

use super::family::{MAX_CONTEXTS, MAX_SHAPE_WORDS};
use crate::ir::instructions::Kind;
use crate::ir::word::{Tag, TypeId, Word};

/// The most records in a run. One without a shape ends a run early.
pub(super) const RUN: usize = 64;

/// A context, a position within a record, and a record of the run.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot(u32);

const _: () = assert!(MAX_CONTEXTS <= 1 << 11 && MAX_SHAPE_WORDS <= 1 << 5 && RUN.is_power_of_two());

impl Slot {
    /// `is_required` says that the word may not be null, though its sort allows that.
    pub(super) fn new(context: usize, position: usize, is_required: bool) -> Self {
        Self(context as u32 | (position as u32) << 11 | u32::from(is_required) << 31)
    }

    #[inline(always)]
    pub(super) fn context(self) -> usize {
        self.0 as usize % (1 << 11)
    }

    #[inline(always)]
    pub(super) fn position(self) -> usize {
        (self.0 >> 11) as usize % (1 << 5)
    }

    #[inline(always)]
    pub(super) fn record(self) -> usize {
        (self.0 >> 16) as usize % RUN
    }

    #[inline(always)]
    pub(super) fn is_required(self) -> bool {
        self.0 >> 31 == 1
    }
}

/// The slots of a shape.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Slots {
    len: u32,
    list: [Slot; MAX_SHAPE_WORDS],
}

impl Slots {
    #[inline(always)]
    pub(super) fn push(&mut self, slot: Slot) {
        self.list[self.len as usize] = slot;
        self.len += 1;
    }
}

const RUN_SLOTS: usize = (RUN * MAX_SHAPE_WORDS).next_power_of_two();

/// The slots of the run so far.
pub(super) struct Run {
    slots: [Slot; RUN_SLOTS + MAX_SHAPE_WORDS],
}

impl Run {
    pub(super) fn new() -> Self {
        Self { slots: [Slot::default(); RUN_SLOTS + MAX_SHAPE_WORDS] }
    }

    /// Puts the slots of a record after the first `len`, and returns the new length. `FEW` says that most records
    /// have at most eight.
    #[inline(always)]
    pub(super) fn add<const FEW: bool>(&mut self, len: usize, record: usize, slots: &Slots) -> usize {
        let to = &mut self.slots[len % RUN_SLOTS..][..MAX_SHAPE_WORDS];
        let mut copy = |range: std::ops::Range<usize>| {
            for at in range {
                to[at] = Slot(slots.list[at].0 | (record as u32) << 16);
            }
        };
        let usual = if FEW { 8 } else { 16 };
        copy(0..usual);
        if slots.len as usize > usual {
            copy(usual..MAX_SHAPE_WORDS);
        }
        len + slots.len as usize
    }

    #[inline(always)]
    pub(super) fn first(&self, len: usize) -> &[Slot] {
        &self.slots[..len]
    }
}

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
