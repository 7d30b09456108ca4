//! The pages of one block, each read and decoded at its first use.

use std::sync::OnceLock;

use crate::error::Result;
use crate::format::container::{BlockKind, Extent};
use crate::format::decode::{File, at};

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
    page: OnceLock<Box<T>>,
}

pub(super) struct Paged<T> {
    block: BlockKind,
    top: Vec<Slot<T>>,
}

fn slots<T>(extents: &[Extent]) -> Vec<Slot<T>> {
    extents.iter().map(|&extent| Slot { extent, children: OnceLock::new(), page: OnceLock::new() }).collect()
}

fn holding<T>(slots: &[Slot<T>], item: usize) -> &Slot<T> {
    &slots[slots.partition_point(|slot| slot.extent.first + slot.extent.items <= item)]
}

impl<T> Paged<T> {
    pub(super) fn new(file: &File<'_>, block: BlockKind) -> Self {
        Self { block, top: file.directory.block(block).map_or_else(Vec::new, |entry| slots(&entry.top)) }
    }

    /// The page with an item that the block has, and the item's position in it.
    #[inline]
    pub(super) fn get(
        &self,
        file: &File<'_>,
        item: usize,
        decode: impl FnOnce(&Extent) -> Result<T>,
    ) -> Result<(&T, usize)> {
        let mut slot = holding(&self.top, item);
        while slot.extent.is_directory() {
            let list = || {
                slot.extent.children(&file.source).map(|extents| slots(&extents)).map_err(at(self.block, &slot.extent))
            };
            slot = holding(cached(&slot.children, list)?, item);
        }
        Ok((cached(&slot.page, || decode(&slot.extent).map(Box::new))?, item - slot.extent.first))
    }

    /// As `get`, for a page that has been decoded.
    #[inline]
    pub(super) fn get_decoded(&self, item: usize) -> Option<(&T, usize)> {
        let mut slot = holding(&self.top, item);
        while slot.extent.is_directory() {
            slot = holding(slot.children.get()?, item);
        }
        Some((slot.page.get()?, item - slot.extent.first))
    }
}
