//! Records as the module stores them, whatever holds them.

use super::order::Renumbering;
use super::patterns::Candidate;
use crate::format::family::{MAX_SHAPE_WORDS, function_kind};
use crate::format::place::Place;
use crate::ir::body::InstData;
use crate::ir::table::{Entry, Storage};
use crate::ir::word::Word;

/// The words of some records, and how they become the file's.
#[derive(Clone, Copy)]
pub(super) struct Pool<'a> {
    pub(super) words: &'a [Word],
    pub(super) renumbering: &'a Renumbering<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Stored {
    pub(super) kind: usize,
    pub(super) extra: u32,
    pub(super) start: u32,
    /// With an instruction's attachments and name.
    pub(super) len: u32,
    /// Null but for an instruction.
    pub(super) ty: Word,
    pub(super) advance: Place,
}

impl Stored {
    /// The record, if it is small enough to have a shape. One near the end of its pool is copied to `spare`.
    #[inline(always)]
    pub(super) fn as_candidate<'w>(
        &self,
        pool: &'w [Word],
        spare: &'w mut [Word; MAX_SHAPE_WORDS],
    ) -> Option<Candidate<'w>> {
        let (start, len) = (self.start as usize, self.len as usize);
        if !Candidate::fits(self.extra, len) {
            return None;
        }
        let words = match pool.get(start..start + MAX_SHAPE_WORDS).and_then(<[Word]>::first_chunk) {
            Some(words) => words,
            None => {
                spare[..len].copy_from_slice(&pool[start..start + len]);
                spare
            }
        };
        Some(Candidate::new(self.kind, self.extra, len, self.ty, words))
    }
}

pub(super) trait Record {
    fn stored(&self) -> Stored;
}

/// As in the decoder, a distinct entry stands for an `extra` of one.
impl Record for Entry {
    #[inline(always)]
    fn stored(&self) -> Stored {
        let (kind, extra) = (self.kind.into(), (self.storage == Storage::Distinct).into());
        Stored { kind, extra, start: self.start, len: self.len, ty: Word::NULL, advance: Place::default() }
    }
}

impl Record for InstData {
    #[inline(always)]
    fn stored(&self) -> Stored {
        let (kind, extra) = (
            function_kind::INSTRUCTIONS + self.kind as usize,
            2 * u32::from(self.attachments) + u32::from(self.is_named),
        );
        let advance = Place::advance_of(self.kind, self.ty);
        Stored { kind, extra, start: self.start, len: self.len + extra, ty: self.ty.0, advance }
    }
}
