//! The pages of one block, each read and decoded at its first use.
//!
//! The first few are decoded only a little past the item that is asked for, since most of the time goes into building
//! the codes of their items. A later item has its page decoded again, whole.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::Result;
use crate::format::container::{BlockKind, Encoding, Extent};
use crate::format::decode::{File, at};

/// A reader that has been to this many pages of a block is likely to want all of the next.
const MOST_STARTS: usize = 8;

/// Two threads may both compute the value; one is kept. A failure is not, so it is reported at each use.
pub(crate) fn cached<T>(cell: &OnceLock<T>, compute: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => compute().map(|value| cell.get_or_init(|| value)),
    }
}

struct Slot<T> {
    extent: Extent,
    children: OnceLock<Vec<Slot<T>>>,
    /// How many of the first items are decoded, and those.
    start: OnceLock<Box<(usize, T)>>,
    whole: OnceLock<Box<T>>,
}

impl<T> Slot<T> {
    fn new(extent: Extent) -> Self {
        Self { extent, children: OnceLock::new(), start: OnceLock::new(), whole: OnceLock::new() }
    }

    #[inline]
    fn decoded(&self, position: usize) -> Option<&T> {
        let start = || self.start.get().filter(|start| position < start.0).map(|start| &start.1);
        self.whole.get().map(|whole| &**whole).or_else(start)
    }
}

pub(super) struct Paged<T> {
    block: BlockKind,
    top: Vec<Slot<T>>,
    /// How many items after one are likely to be wanted with it.
    neighbours: usize,
    starts: AtomicUsize,
}

fn slots<T>(extents: &[Extent]) -> Vec<Slot<T>> {
    extents.iter().copied().map(Slot::new).collect()
}

fn holding<T>(slots: &[Slot<T>], item: usize) -> &Slot<T> {
    &slots[slots.partition_point(|slot| slot.extent.first + slot.extent.items <= item)]
}

impl<T> Paged<T> {
    pub(super) fn new(file: &File<'_>, block: BlockKind, neighbours: usize) -> Self {
        let top = file.directory.block(block).map_or_else(Vec::new, |entry| slots(&entry.top));
        // An adaptive page is expanded whole in any case.
        let starts = if file.encoding(block) == Encoding::Adaptive { MOST_STARTS } else { 0 };
        Self { block, top, neighbours, starts: starts.into() }
    }

    /// The page with an item that the block has, and the item's position in it. `decode` is told how many of a
    /// page's first items to decode.
    #[inline]
    pub(super) fn get(
        &self,
        file: &File<'_>,
        item: usize,
        decode: impl Fn(&Extent, usize) -> Result<T>,
    ) -> Result<(&T, usize)> {
        let mut slot = holding(&self.top, item);
        while slot.extent.is_directory() {
            let list = || {
                slot.extent.children(&file.source).map(|extents| slots(&extents)).map_err(at(self.block, &slot.extent))
            };
            slot = holding(cached(&slot.children, list)?, item);
        }
        let position = item - slot.extent.first;
        Ok((slot.decoded(position).map_or_else(|| self.decode(slot, position, decode), Ok)?, position))
    }

    #[cold]
    fn decode<'s>(
        &self,
        slot: &'s Slot<T>,
        position: usize,
        decode: impl Fn(&Extent, usize) -> Result<T>,
    ) -> Result<&'s T> {
        let (extent, items) = (&slot.extent, position + 1 + self.neighbours);
        if items < extent.items
            && slot.start.get().is_none()
            && self.starts.fetch_add(1, Ordering::Relaxed) < MOST_STARTS
        {
            cached(&slot.start, || decode(extent, items).map(|start| Box::new((items, start))))?;
        }
        // Another thread's start may have been kept, and be shorter.
        let whole = || cached(&slot.whole, || decode(extent, extent.items).map(Box::new)).map(|whole| &**whole);
        slot.decoded(position).map_or_else(whole, Ok)
    }

    /// As `get`, for a page that has been decoded.
    #[inline]
    pub(super) fn get_decoded(&self, item: usize) -> Option<(&T, usize)> {
        let mut slot = holding(&self.top, item);
        while slot.extent.is_directory() {
            slot = holding(slot.children.get()?, item);
        }
        let position = item - slot.extent.first;
        Some((slot.decoded(position)?, position))
    }
}
