//! Reading LLVM's nested blocks of records.

use std::ops::Range;

use super::BitCursor;
use super::abbreviation::{Abbreviation, Scalar, Tail, too_wide};
use super::record_buffer::{RecordBuffer, ShortRecord};
use crate::error::{Error, Result, bail, ensure, error};

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;

const BLOCKINFO: u32 = 0;
const SET_BLOCK_ID: u32 = 1;

/// BLOCKINFO is kept for the block ids below this. No block with a higher one is ever entered.
const SHARED_BLOCK_IDS: usize = 64;

/// Literal operands take no bits, so the operands of abbreviations are rationed: this many for each bit of input.
const SCALARS_PER_BIT: u64 = 8;

/// What comes next in a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// A record with this code.
    Record(u32),
    /// A block with this id. Call [`BlockReader::enter`] or [`BlockReader::skip`] next.
    Block(u32),
    /// The end of the block, which has been left.
    End,
}

/// An open block.
#[derive(Clone, Copy, Debug)]
struct Frame {
    id: u32,
    id_width: u32,
    /// The bit at which the block says it ends.
    end: u64,
    /// The abbreviations that BLOCKINFO gave it, as a range of `BlockReader::shared`.
    shared: (usize, usize),
    /// Where its own start in `BlockReader::own`.
    own: usize,
}

/// A block to be entered later.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bookmark {
    frame: Frame,
    start: u64,
}

impl Bookmark {
    pub(crate) fn bit_len(&self) -> u64 {
        self.frame.end - self.start
    }
}

/// What is needed to read records of a block at any place, without entering it again.
#[derive(Clone, Debug)]
pub(crate) struct Inside {
    frame: Frame,
    own: Vec<Abbreviation>,
}

/// Walks blocks and records. It allocates for abbreviations only.
#[derive(Clone, Debug)]
pub(crate) struct BlockReader<'a> {
    cursor: BitCursor<'a>,
    frame: Frame,
    outer: Vec<Frame>,
    /// The block whose header was read last.
    pending: Frame,
    /// What every BLOCKINFO so far defined, since an open block keeps what it was entered with.
    shared: Vec<Abbreviation>,
    shared_by_block: [(usize, usize); SHARED_BLOCK_IDS],
    own: Vec<Abbreviation>,
    /// The bit at which the last entry started.
    entry_start: u64,
    scalars_left: u64,
    blob: Option<&'a [u8]>,
}

impl<'a> BlockReader<'a> {
    /// Starts outside any block, `start` bytes into a stream.
    pub(crate) fn new(bytes: &'a [u8], start: usize) -> Self {
        let mut cursor = BitCursor::new(bytes);
        cursor.seek(start as u64 * 8);
        let frame = Frame { id: u32::MAX, id_width: 2, end: u64::MAX, shared: (0, 0), own: 0 };
        Self {
            cursor,
            frame,
            outer: Vec::new(),
            pending: frame,
            shared: Vec::new(),
            shared_by_block: [(0, 0); SHARED_BLOCK_IDS],
            own: Vec::new(),
            entry_start: cursor.position(),
            scalars_left: cursor.bit_len() * SCALARS_PER_BIT + (1 << 16),
            blob: None,
        }
    }

    /// The same reader outside any block, over the same bytes or none. It keeps what BLOCKINFO defined.
    pub(crate) fn over<'b>(self, bytes: &'b [u8]) -> BlockReader<'b> {
        let Self { shared, shared_by_block, scalars_left, .. } = self;
        BlockReader { shared, shared_by_block, scalars_left, ..BlockReader::new(bytes, 0) }
    }

    /// The bit at which the next entry starts.
    pub(crate) fn position(&self) -> u64 {
        self.cursor.position()
    }

    /// Goes to a bit of the open block.
    pub(crate) fn seek(&mut self, position: u64) {
        self.cursor.seek(position.min(self.frame.end));
    }

    /// Remembers the open block, with the abbreviations that it has so far.
    pub(crate) fn inside(&self) -> Inside {
        Inside { frame: Frame { own: 0, ..self.frame }, own: self.own[self.frame.own..].to_vec() }
    }

    /// The code of the record at a bit of a block, unless something else is there.
    #[inline]
    pub(crate) fn code_at(&self, inside: &Inside, position: u64) -> Option<u64> {
        let (mut cursor, (first, count)) = (self.cursor, inside.frame.shared);
        cursor.seek(position);
        let Some(index) =
            (cursor.read_short(inside.frame.id_width).checked_sub(UNABBREVIATED)? as usize).checked_sub(1)
        else {
            return cursor.read_vbr6();
        };
        index
            .checked_sub(count)
            .map_or_else(|| self.shared.get(first + index), |own| inside.own.get(own))?
            .code
            .read(&mut cursor)
    }

    /// Reads the record that fills these bits of a block, and stays where it was. `code_at` must have found it.
    pub(crate) fn record_at(
        &mut self,
        inside: &mut Inside,
        bits: Range<u64>,
        operands: &mut RecordBuffer,
    ) -> Result<u32> {
        let before = (self.cursor, self.frame);
        self.frame = inside.frame;
        self.cursor.seek(bits.start);
        std::mem::swap(&mut self.own, &mut inside.own);
        let (entry, end) = (self.next(operands), self.cursor.position());
        std::mem::swap(&mut self.own, &mut inside.own);
        (self.cursor, self.frame) = before;
        match entry? {
            Entry::Record(code) if end == bits.end => Ok(code),
            _ => bail!(Malformed, "a record is not where its index says"),
        }
    }

    /// The byte at which the last entry started.
    pub(crate) fn entry_offset(&self) -> u64 {
        self.entry_start / 8
    }

    /// Remembers the block just announced.
    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark { frame: self.pending, start: self.cursor.position() }
    }

    /// Announces a remembered block again.
    pub(crate) fn resume(&mut self, bookmark: Bookmark) {
        self.pending = Frame { own: self.own.len(), ..bookmark.frame };
        self.cursor.seek(bookmark.start);
    }

    /// The id of the innermost open block.
    pub(crate) fn block(&self) -> Option<u32> {
        (!self.outer.is_empty()).then_some(self.frame.id)
    }

    /// The byte at which the block just announced by [`Entry::Block`] says it ends.
    pub(crate) fn announced_end(&self) -> u64 {
        self.pending.end / 8
    }

    /// The bits of the open block that are still unread and present.
    #[inline]
    pub(crate) fn bits_left(&self) -> u64 {
        self.frame.end.min(self.cursor.bit_len()).saturating_sub(self.cursor.position())
    }

    /// Reads the next entry. A record's operands replace `operands`, the bytes of a blob among them.
    #[inline(always)]
    pub(crate) fn next(&mut self, operands: &mut RecordBuffer) -> Result<Entry> {
        self.next_keeping_blob(operands, u64::MAX)
    }

    /// As [`next`](Self::next), but the blob of a record with the code `keep` is left for [`take_blob`](Self::take_blob).
    #[inline(always)]
    pub(crate) fn next_keeping_blob(&mut self, operands: &mut RecordBuffer, keep: u64) -> Result<Entry> {
        match self.short_record(operands) {
            Some(code) => Ok(Entry::Record(code)),
            None => self.any_entry(operands, keep),
        }
    }

    /// The abbreviation with an id of the open block.
    #[inline(always)]
    fn abbreviation(&self, id: u64) -> Option<&Abbreviation> {
        let (index, (first, count)) = (id.checked_sub(UNABBREVIATED + 1)? as usize, self.frame.shared);
        match index.checked_sub(count) {
            None => self.shared.get(first + index),
            Some(index) => self.own.get(self.frame.own.saturating_add(index)),
        }
    }

    /// Reads the next entry if it is a record of the usual sort, and otherwise stays where it was.
    #[inline(never)]
    fn short_record(&mut self, operands: &mut RecordBuffer) -> Option<u32> {
        let ShortRecord { code, scalars, end } = operands.read_short(
            &self.cursor,
            self.frame.id_width,
            #[inline(always)]
            |id| self.abbreviation(id.into())?.short(),
        )?;
        self.scalars_left = self.scalars_left.checked_sub(scalars as u64).filter(|_| end <= self.frame.end)?;
        self.entry_start = self.cursor.position();
        self.cursor.seek(end);
        Some(code)
    }

    #[inline(never)]
    fn any_entry(&mut self, operands: &mut RecordBuffer, keep: u64) -> Result<Entry> {
        let operands = operands.long();
        loop {
            let mut cursor = self.cursor;
            self.entry_start = cursor.position();
            let id = cursor.read_short(self.frame.id_width);
            if id < UNABBREVIATED {
                self.cursor = cursor;
                match self.structure(id)? {
                    Some(entry) => return Ok(entry),
                    None => continue,
                }
            }
            operands.clear();
            let (code, tail) = if id == UNABBREVIATED {
                (cursor.read_vbr6(), Tail::Array(Scalar::Vbr6))
            } else {
                let Some(abbreviation) = self.abbreviation(id) else {
                    bail!(Malformed, "abbreviation {id} is not defined")
                };
                let Some(left) = self.scalars_left.checked_sub(abbreviation.scalars.len() as u64) else {
                    bail!(Malformed, "abbreviations expand to more than {SCALARS_PER_BIT} operands for each bit");
                };
                let code = abbreviation.code.read(&mut cursor);
                for scalar in &abbreviation.scalars {
                    operands.push(scalar.read(&mut cursor).ok_or_else(too_wide)?);
                }
                let tail = abbreviation.tail;
                self.scalars_left = left;
                (code, tail)
            };
            let code = code.ok_or_else(too_wide)?;
            let end = self.frame.end.min(cursor.bit_len());
            match tail {
                Tail::None => {}
                Tail::Unusable => bail!(Malformed, "abbreviation {id} has an array or a blob out of place"),
                Tail::Array(element) => {
                    let count = cursor.read_vbr6().ok_or_else(too_wide)?;
                    if count > 64 && count > end.saturating_sub(cursor.position()) / element.min_width() {
                        return Err(self.past_end());
                    }
                    if !element.read_many(&mut cursor, count as usize, operands) {
                        return Err(too_wide());
                    }
                }
                Tail::Blob => {
                    let len = cursor.read_vbr6().ok_or_else(too_wide)?;
                    cursor.align_to_word();
                    let blob = cursor.read_bytes(len).ok_or_else(|| self.past_end())?;
                    cursor.align_to_word();
                    if code == keep {
                        self.blob = Some(blob);
                    } else {
                        operands.extend(blob.iter().map(|&byte| u64::from(byte)));
                    }
                }
            }
            if cursor.position() > end {
                return Err(self.past_end());
            }
            self.cursor = cursor;
            return u32::try_from(code).map(Entry::Record).map_err(|_| error!(Malformed, "a record has code {code}"));
        }
    }

    /// The blob that the last call to [`next_keeping_blob`](Self::next_keeping_blob) kept.
    pub(crate) fn take_blob(&mut self) -> Option<&'a [u8]> {
        self.blob.take()
    }

    /// Handles an entry that is no record. A definition yields nothing.
    #[inline(never)]
    fn structure(&mut self, id: u64) -> Result<Option<Entry>> {
        let entry = match id {
            END_BLOCK => {
                self.cursor.align_to_word();
                self.check_position()?;
                let Some(&outer) = self.outer.last() else { bail!(Malformed, "a block ends, but none is open") };
                let early = (self.frame.end - self.cursor.position()) / 8;
                ensure!(early == 0, Malformed, "the block ends {early} bytes before its stated length");
                self.own.truncate(self.frame.own);
                self.frame = outer;
                self.outer.pop();
                Some(Entry::End)
            }
            ENTER_BLOCK => {
                let (id, id_width) = (self.cursor.read_vbr(8), self.cursor.read_vbr(4));
                self.cursor.align_to_word();
                let end = self.cursor.read_short(32) * 32 + self.cursor.position();
                self.check_position()?;
                let (Some(id @ ..0xffff_ffff), Some(id_width @ 1..=32)) = (id, id_width) else {
                    bail!(Malformed, "a block's header has an impossible id or abbreviation width");
                };
                ensure!(end <= self.frame.end, Malformed, "block {id} is longer than the block around it");
                let shared = self.shared_by_block.get(id as usize).copied().unwrap_or_default();
                self.pending = Frame { id: id as u32, id_width: id_width as u32, end, shared, own: self.own.len() };
                Some(Entry::Block(id as u32))
            }
            _ => {
                debug_assert_eq!(id, DEFINE_ABBREVIATION);
                let end = self.frame.end.min(self.cursor.bit_len());
                let defined = Abbreviation::define(&mut self.cursor, end);
                self.check_position()?;
                let is_cut = end < self.frame.end;
                self.own.push(defined.map_err(|error| if is_cut { self.past_end() } else { error })?);
                None
            }
        };
        Ok(entry)
    }

    fn check_position(&self) -> Result<()> {
        if self.cursor.overran() || self.cursor.position() > self.frame.end { Err(self.past_end()) } else { Ok(()) }
    }

    #[cold]
    fn past_end(&self) -> Error {
        if self.frame.end > self.cursor.bit_len() {
            error!(Truncated, "the bitcode ends too early")
        } else {
            error!(Malformed, "a record runs past the end of its block")
        }
    }

    /// Enters the block just announced.
    #[inline]
    pub(crate) fn enter(&mut self) {
        self.outer.push(std::mem::replace(&mut self.frame, self.pending));
    }

    /// Passes over the block just announced.
    pub(crate) fn skip(&mut self) -> Result<()> {
        let missing = self.pending.end.saturating_sub(self.cursor.bit_len()) / 8;
        ensure!(missing == 0, Truncated, "the bitcode ends {missing} bytes before the end of a block");
        self.cursor.seek(self.pending.end);
        Ok(())
    }

    /// Reads the BLOCKINFO block just announced, which replaces any before it.
    pub(crate) fn read_block_info(&mut self) -> Result<()> {
        debug_assert_eq!(self.pending.id, BLOCKINFO);
        self.enter();
        let (mut target, mut defined, mut operands) = (None, Vec::new(), RecordBuffer::new());
        loop {
            // Definitions here belong to other blocks, so they are taken before `next` can see them.
            let mut ahead = self.cursor;
            if ahead.read_short(self.frame.id_width) == DEFINE_ABBREVIATION {
                (self.entry_start, self.cursor) = (self.cursor.position(), ahead);
                self.structure(DEFINE_ABBREVIATION)?;
                let Some(block) = target else { bail!(Malformed, "an abbreviation is given to no block") };
                defined.extend(self.own.pop().map(|abbreviation| (block, abbreviation)));
                continue;
            }
            match self.next(&mut operands)? {
                Entry::End => break,
                Entry::Record(SET_BLOCK_ID) => target = operands.first().copied(),
                // The names of blocks and records, which only dump tools read.
                Entry::Record(2 | 3) => {}
                Entry::Record(code) => bail!(Unsupported, "unknown record {code}"),
                Entry::Block(id) => bail!(Unsupported, "unknown block {id}"),
            }
        }
        defined.sort_by_key(|&(block, _)| block);
        self.shared_by_block = [(0, 0); SHARED_BLOCK_IDS];
        for (block, abbreviation) in defined.into_iter().filter(|&(block, _)| block < SHARED_BLOCK_IDS as u64) {
            let (first, count) = &mut self.shared_by_block[block as usize];
            *first = self.shared.len() - *count;
            *count += 1;
            self.shared.push(abbreviation);
        }
        Ok(())
    }
}
