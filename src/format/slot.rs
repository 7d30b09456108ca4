//! The words that shapes leave open.
//!
//! The decoder takes records in runs: first the shape of each, then all their open words. So it works through one flat
//! list of slots, in a loop with no branch that depends on the data.

use super::family::{MAX_CONTEXTS, MAX_OWN_CODES, MAX_SHAPE_WORDS};
use crate::ir::instructions::Kind;
use crate::ir::word::{Tag, TypeId, Word};

/// The most records in a run. One without a shape ends a run early.
pub(super) const RUN: usize = 64;

/// Room for the words of a run, so that a masked position needs no other check.
pub(super) const RUN_WORDS: usize = (RUN * MAX_SHAPE_WORDS).next_power_of_two();

/// A context and a position in a record. In a run, the position is in the run's words, and it also has the record.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot(u32);

const _: () = assert!(MAX_CONTEXTS + MAX_OWN_CODES <= 1 << 11 && RUN_WORDS <= 1 << 11 && RUN.is_power_of_two());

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
        (self.0 >> 11) as usize % RUN_WORDS
    }

    #[inline(always)]
    pub(super) fn record(self) -> usize {
        (self.0 >> 22) as usize % RUN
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

    pub(super) fn list(&self) -> &[Slot] {
        &self.list[..self.len as usize]
    }

    /// Gives a slot, if it is there, another context. Returns the one that it had.
    pub(super) fn move_slot(&mut self, slot: usize, context: usize) -> Option<usize> {
        let slot = self.list[..self.len as usize].get_mut(slot)?;
        Some(std::mem::replace(slot, Slot::new(context, slot.position(), slot.is_required())).context())
    }
}

/// The slots of the run so far.
pub(super) struct Run {
    slots: [Slot; RUN_WORDS + MAX_SHAPE_WORDS],
}

impl Run {
    pub(super) fn new() -> Self {
        Self { slots: [Slot::default(); RUN_WORDS + MAX_SHAPE_WORDS] }
    }

    /// Puts the slots of a record that starts at `start` after the first `len`, and returns the new length. `FEW` says that most records
    /// have at most eight.
    #[inline(always)]
    pub(super) fn add<const FEW: bool>(&mut self, len: usize, (record, start): (usize, usize), slots: &Slots) -> usize {
        let to = &mut self.slots[len % RUN_WORDS..][..MAX_SHAPE_WORDS];
        let offset = (record << 22 | start << 11) as u32;
        let mut copy = |first: usize| {
            let eight: [Slot; 8] = std::array::from_fn(|at| Slot(slots.list[first + at].0.wrapping_add(offset)));
            to[first..first + 8].copy_from_slice(&eight);
        };
        copy(0);
        if !FEW || slots.len > 8 {
            copy(8);
            if slots.len > 16 {
                copy(16);
            }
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
