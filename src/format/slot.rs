//! The words that shapes leave open.
//!
//! Records come in runs: first the shape of each, then all their open words. So both coders work through one flat
//! list of slots, in a loop with no branch that depends on the data.

use super::family::{MAX_CONTEXTS, MAX_SHAPE_WORDS};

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

/// Where the slots of a shape are in a list that ends in `MAX_SHAPE_WORDS` of padding.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SlotRange {
    pub(super) start: u32,
    pub(super) len: u32,
}

/// The slots of the run so far.
pub(super) struct Run {
    slots: [Slot; RUN * MAX_SHAPE_WORDS],
}

impl Run {
    pub(super) fn new() -> Self {
        Self { slots: [Slot::default(); RUN * MAX_SHAPE_WORDS] }
    }

    /// Puts the slots of a record after the first `len`, and returns the new length.
    #[inline(always)]
    pub(super) fn add(&mut self, len: usize, record: usize, all: &[Slot], range: SlotRange) -> usize {
        #[inline(always)]
        fn copy<const N: usize>(to: &mut [Slot], from: &[Slot], record: usize) {
            let from: [Slot; N] = *from.first_chunk().expect("the list is padded");
            to[..N].copy_from_slice(&from.map(|slot| Slot(slot.0 | (record as u32) << 16)));
        }

        let (to, from) = (&mut self.slots[len..][..MAX_SHAPE_WORDS], &all[range.start as usize..][..MAX_SHAPE_WORDS]);
        copy::<8>(to, from, record);
        if range.len > 8 {
            copy::<{ MAX_SHAPE_WORDS - 8 }>(&mut to[8..], &from[8..], record);
        }
        len + range.len as usize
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
    pub(super) const FUNCTION_START: Self = {
        use crate::ir::word::{Tag, Word};
        Self { here: Word::new(Tag::Instruction, 0).0, block: Word::new(Tag::Block, 0).0 }
    };

    #[inline(always)]
    pub(super) fn advance(&mut self, has_result: bool, is_terminator: bool) {
        self.here += u32::from(has_result);
        self.block += u32::from(is_terminator);
    }
}
