//! The operands of a record, and the quick way to read them.

use super::BitCursor;
use super::block_writer::UNABBREVIATED;
use super::window::{SHORT_RECORD, ShortLayout, Unpacking, Window};

/// What is known of a record that was read through a window.
pub(super) struct ShortRecord {
    pub(super) code: u32,
    /// How many operands its abbreviation lists.
    pub(super) scalars: usize,
    /// The bit after it.
    pub(super) end: u64,
}

/// The operands of the record that was read last.
#[derive(Debug)]
pub(crate) struct RecordBuffer {
    /// Its fixed length spares the checks of room.
    short: [u64; SHORT_RECORD],
    len: usize,
    /// Has them if `short` cannot.
    long: Vec<u64>,
}

impl std::ops::Deref for RecordBuffer {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        self.short.get(..self.len).unwrap_or(&self.long)
    }
}

impl RecordBuffer {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { short: [0; _], len: 0, long: Vec::new() }
    }

    pub(crate) fn into_vec(self) -> Vec<u64> {
        self.short.get(..self.len).map_or(self.long, <[u64]>::to_vec)
    }

    /// Makes the operands those of a list, for a record that is not short.
    pub(super) fn long(&mut self) -> &mut Vec<u64> {
        self.len = usize::MAX;
        &mut self.long
    }

    /// Reads the entry at a cursor, if it is a record of the usual sort. `layout_of` looks up an abbreviation's id.
    #[inline(always)]
    pub(super) fn read_short<'l>(
        &mut self,
        cursor: &BitCursor<'_>,
        id_width: u32,
        layout_of: impl FnOnce(u32) -> Option<&'l ShortLayout>,
    ) -> Option<ShortRecord> {
        let (mut window, id) = Window::open(cursor, id_width)?;
        let (code, scalars);
        if u64::from(id) == UNABBREVIATED {
            (code, scalars, self.len) = (window.read_small()?, 0, window.read_small()? as usize);
            for value in self.short.get_mut(..self.len)? {
                *value = window.read(&Unpacking::VBR6);
            }
        } else {
            let layout = layout_of(id)?;
            (code, scalars, self.len) = (layout.code, layout.scalars.len(), layout.scalars.len());
            for (value, operand) in self.short.get_mut(..scalars)?.iter_mut().zip(&layout.scalars) {
                *value = window.read(operand);
            }
            if let Some(element) = &layout.element {
                self.len += window.read_small()? as usize;
                for value in self.short.get_mut(scalars..self.len)? {
                    *value = window.read(element);
                }
            }
        }
        Some(ShortRecord { code, scalars, end: cursor.position() / 8 * 8 + u64::from(window.bits_read()?) })
    }
}
