//! The words that shapes leave open.
//!
//! The decoder takes records in runs: first the shape of each, then all their open words. So it works through one flat
//! list of slots, in a loop with no branch that depends on the data.

use crate::format::family::MAX_SHAPE_WORDS;

/// The most records in a run. One without a shape ends a run early.
pub(super) const RUN: usize = 42;

/// Room for the words of a run, so that a masked position needs no other check.
pub(super) const RUN_WORDS: usize = (RUN * MAX_SHAPE_WORDS).next_power_of_two();

/// A code, a context and a position in a record. In a run, the position is in the run's words, and it also has the
/// record. A hot loop loads each field by itself, and a vector addition moves several slots into a run.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
pub(super) struct Slot([u8; 8]);

impl Slot {
    /// `is_required` says that the word may not be null, though its sort allows that.
    pub(super) fn new(context: usize, position: usize, is_required: bool) -> Self {
        Self::default().plus((context as u64) << 16 | (position as u64) << 32 | u64::from(is_required) << 56)
    }

    #[inline(always)]
    fn plus(self, fields: u64) -> Self {
        Self(u64::from_le_bytes(self.0).wrapping_add(fields).to_le_bytes())
    }

    /// One of the first three, which have two bytes each.
    #[inline(always)]
    fn field(&self, at: usize) -> u16 {
        u16::from_le_bytes(self.0.as_chunks().0[at])
    }

    pub(super) fn set_code(&mut self, code: u16) {
        self.0[..2].copy_from_slice(&code.to_le_bytes());
    }

    #[inline(always)]
    pub(super) fn code(&self) -> u16 {
        self.field(0)
    }

    #[inline(always)]
    pub(super) fn context(&self) -> usize {
        self.field(1).into()
    }

    #[inline(always)]
    pub(super) fn position(&self) -> usize {
        usize::from(self.field(2)) % RUN_WORDS
    }

    #[inline(always)]
    pub(super) fn record(&self) -> u8 {
        self.0[6]
    }

    /// The lowest word that it may hold.
    #[inline(always)]
    pub(super) fn least(&self) -> u32 {
        self.0[7].into()
    }
}

/// The slots of a shape.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Slots {
    len: usize,
    list: [Slot; MAX_SHAPE_WORDS],
}

impl Slots {
    #[inline(always)]
    pub(super) fn push(&mut self, slot: Slot) {
        self.list[self.len] = slot;
        self.len += 1;
    }

    pub(super) fn list(&self) -> &[Slot] {
        &self.list[..self.len]
    }

    pub(super) fn list_mut(&mut self) -> &mut [Slot] {
        &mut self.list[..self.len]
    }
}

/// The slots of the run so far.
pub(super) struct Run([Slot; RUN_WORDS + MAX_SHAPE_WORDS]);

impl Run {
    pub(super) fn new() -> Self {
        Self([Slot::default(); _])
    }

    /// Puts the slots of a record that starts at `start` after the first `len`, and returns the new length. `FEW` says
    /// that most records have at most eight.
    #[inline(always)]
    pub(super) fn add<const FEW: bool>(&mut self, len: usize, (record, start): (usize, usize), slots: &Slots) -> usize {
        let (to, offset) =
            (&mut self.0[len % RUN_WORDS..][..MAX_SHAPE_WORDS], (record as u64) << 48 | (start as u64) << 32);
        let mut copy = |first: usize| {
            let eight: [Slot; 8] = std::array::from_fn(|at| slots.list[first + at].plus(offset));
            to[first..first + 8].copy_from_slice(&eight);
        };
        copy(0);
        if !FEW || slots.len > 8 {
            copy(8);
            if slots.len > 16 {
                copy(16);
            }
        }
        len + slots.len
    }

    #[inline(always)]
    pub(super) fn first(&self, len: usize) -> &[Slot] {
        &self.0[..len]
    }
}
