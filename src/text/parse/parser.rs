//! The state of reading one text, and keeping it within the limits.

use std::cell::Cell;

use foldhash::HashMap;

use super::attributes::Attributes;
use super::constants::Constants;
use super::cursor::{Name, unescape};
use super::locals::Locals;
use super::metadata::Metadata;
use super::places::TextOffsets;
use super::remarks::Remark;
use super::summary::Summaries;
use super::symbols::Globals;
use super::types::Types;
use crate::error::{Result, ensure};
use crate::ir::body::BodyData;
use crate::ir::release::Releases;
use crate::ir::word::{Tag, Word};
use crate::ir::{DataLayout, DefaultSpaces};
use crate::ir::{Module, Release};
use crate::limits::{Budget, Limits, exceeded};

/// The tables are measured whenever this many more bytes have been read.
const SETTLE_EVERY: usize = 1 << 15;

/// Set in the index of a value, block or node that is used before it is defined. The rest of the index says which.
pub(super) const AHEAD: usize = Word::INDEX_LIMIT / 2;

#[inline(always)]
pub(super) fn ahead(tag: Tag, index: usize) -> Word {
    Word::new(tag, AHEAD | index)
}

/// The index that [`ahead`] was given, if it made this word.
#[inline(always)]
pub(super) fn ahead_index(tag: Tag, word: Word) -> Option<usize> {
    let index = word.0.wrapping_sub(ahead(tag, 0).0) as usize;
    (index < AHEAD).then_some(index)
}

/// A type, global or comdat, which may be used before it is defined.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub(super) word: Word,
    pub(super) is_defined: bool,
    /// Whether a use or the definition has told its type. Only a global may lack one.
    pub(super) is_typed: bool,
    pub(super) first_use: usize,
}

pub(super) type Symbols<'t> = HashMap<Name<'t>, Symbol>;

pub(super) struct Parser<'t> {
    pub(super) text: &'t [u8],
    pub(super) at: usize,
    /// The length of the whole text. `text` is cut short while a comment is read.
    pub(super) length: usize,
    /// Whether lines end in CR LF, as those inside a string then do too.
    pub(super) has_crlf: bool,
    pub(super) remarks: Vec<Remark>,

    /// Whether a spelling that the release would upgrade is an error.
    pub(super) is_strict: bool,
    /// The releases that have what the last error missed.
    pub(super) needed: Cell<Option<Releases>>,
    pub(super) budget: Budget,
    next_settling: usize,
    charged: usize,
    /// What the finished bodies take.
    pub(super) body_bytes: usize,

    pub(super) module: Module,
    pub(super) layout: DataLayout,
    pub(super) spaces: DefaultSpaces,
    pub(super) types: Types<'t>,
    pub(super) constants: Constants<'t>,
    pub(super) globals: Globals<'t>,
    pub(super) attributes: Attributes,
    pub(super) metadata: Metadata<'t>,
    pub(super) locals: Locals<'t>,
    /// The body being read. Its buffers serve every function, and each is copied out at its exact size.
    pub(super) body: BodyData,
    pub(super) places: Option<TextOffsets>,
    pub(super) has_use_list_orders: bool,
    /// Whether any of the text was read by another parser.
    pub(super) has_taken_parts: bool,
    pub(super) summaries: Summaries,

    /// A stack of the records that are being read. An instruction or global is at the bottom.
    pub(super) words: Vec<Word>,
    pub(super) bytes: Vec<u8>,
}

/// Gives a large pool room for a quarter more, where `Vec` would double it.
pub(super) fn grow_gently<T>(pool: &mut Vec<T>) {
    let margin = SETTLE_EVERY / size_of::<T>();
    if pool.len() > margin && pool.capacity() - pool.len() < margin {
        pool.reserve_exact(pool.len() / 4 + margin);
    }
}

impl<'t> Parser<'t> {
    pub(super) fn new(text: &'t [u8], release: Release, limits: Limits) -> Self {
        let module = Module::new(release);
        Self {
            text,
            at: 0,
            length: text.len(),
            has_crlf: memchr::memchr(b'\n', text).is_some_and(|end| text[..end].ends_with(b"\r")),
            remarks: Vec::new(),
            is_strict: false,
            needed: Cell::new(None),
            budget: Budget::new(limits, text.len() as u64),
            next_settling: 0,
            charged: 0,
            body_bytes: 0,
            layout: DataLayout::with_first_fault(&module).0,
            module,
            spaces: DefaultSpaces::default(),
            types: Types::default(),
            constants: Constants::default(),
            globals: Globals::default(),
            attributes: Attributes::default(),
            metadata: Metadata::default(),
            locals: Locals::default(),
            body: BodyData::default(),
            places: None,
            has_use_list_orders: false,
            has_taken_parts: false,
            summaries: Summaries::default(),
            words: Vec::new(),
            bytes: Vec::new(),
        }
    }

    /// Every loop over the text calls this.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> Result<()> {
        if self.at < self.next_settling { Ok(()) } else { self.settle(0) }
    }

    /// Charges for what was made since the last time and for `coming` bytes more, and checks that no table is past its
    /// limit or can overflow before the next time.
    #[inline(never)]
    pub(super) fn settle(&mut self, coming: usize) -> Result<()> {
        self.next_settling = self.at + SETTLE_EVERY;
        self.charge(coming).map_err(|error| error.at_offset(self.at as u64))?;
        for table in self.module.tables.iter_mut() {
            grow_gently(&mut table.entries);
            grow_gently(&mut table.words);
        }
        grow_gently(&mut self.module.strings.bytes);
        grow_gently(&mut self.module.strings.offsets);
        grow_gently(&mut self.metadata.slots);
        grow_gently(&mut self.metadata.locations);
        Ok(())
    }

    /// Comes before anything whose size the text's does not bound, and before anything large.
    #[inline]
    pub(super) fn make_room(&mut self, bytes: usize) -> Result<()> {
        self.next_settling = self.next_settling.saturating_sub(bytes);
        if self.at < self.next_settling { Ok(()) } else { self.settle(bytes) }
    }

    fn charge(&mut self, coming: usize) -> Result<()> {
        let (module, body) = (&self.module, &self.body);
        let tables = Tag::TABLES.map(|tag| (tag.name(), module.table(tag).len(), 4 * module.table(tag).words.len()));
        let others = [
            ("string", module.strings.len(), module.strings.bytes.len()),
            ("instruction", body.insts.len(), 4 * (body.words.len() + self.words.len())),
            ("operand group", body.groups.len(), 4 * body.groups.words.len()),
            ("forward reference", self.locals.awaited.len(), 0),
            ("location", self.metadata.locations.len(), 12 * self.metadata.locations.len()),
        ];
        let (margin, mut total) = (8 * SETTLE_EVERY, self.body_bytes.saturating_add(coming));
        for (what, count, pool) in tables.into_iter().chain(others) {
            if count as u64 > self.budget.limits().count() {
                self.budget.limits().check_count(&format!("{what}s"), count as u64)?;
            }
            total = total.saturating_add(12 * count + pool);
            let fits = count + margin < AHEAD && ((pool + 8 * margin) as u64).saturating_add(coming as u64) < 1 << 32;
            ensure!(fits, LimitExceeded, "the text has more {what}s, or larger ones, than the parser can hold");
        }
        self.budget.charge(total.saturating_sub(self.charged) as u64, 1)?;
        self.charged = self.charged.max(total);
        Ok(())
    }

    /// Checks the depth of what is being opened.
    pub(super) fn check_nesting(&mut self, what: &str, depth: usize) -> Result<()> {
        let limit = self.budget.limits().nesting();
        if depth as u64 >= limit {
            return Err(exceeded::nesting(&format!("the nesting of {what}"), limit).at_offset(self.at as u64));
        }
        self.tick()
    }

    /// Interns the record on top of the stack, and takes it off.
    #[inline]
    pub(super) fn intern_top(&mut self, tag: Tag, kind: u8, base: usize) -> Word {
        let word = self.module.intern(tag, kind, &self.words[base..]);
        self.words.truncate(base);
        word
    }

    /// Reads a metadata string, which may be empty.
    #[inline]
    pub(super) fn text_word(&mut self) -> Result<Word> {
        let raw = self.raw_string()?;
        self.make_room(raw.len())?;
        if Self::is_verbatim(raw) {
            return Ok(self.module.string_word(raw));
        }
        self.bytes.clear();
        unescape(raw, self.has_crlf, &mut self.bytes);
        Ok(self.module.string_word(&self.bytes))
    }

    /// Reads a string that is null when it is empty.
    #[inline]
    pub(super) fn bytes_word(&mut self) -> Result<Word> {
        if self.rest().starts_with(b"\"\"") { self.raw_string().map(|_| Word::NULL) } else { self.text_word() }
    }

    #[inline]
    pub(super) fn name_word(&mut self, name: &Name<'_>) -> Result<Word> {
        self.make_room(name.bytes().len())?;
        Ok(self.module.bytes_word(name.bytes()))
    }

    /// The error for the first symbol that was used and never defined, if there is one.
    pub(super) fn check_defined(&self, symbols: &Symbols<'_>) -> Result<()> {
        let first = symbols.values().filter(|symbol| !symbol.is_defined).map(|symbol| symbol.first_use).min();
        first.map_or(Ok(()), |at| Err(self.undefined(at)))
    }

    #[cold]
    pub(super) fn undefined(&self, at: usize) -> crate::Error {
        self.error_at(at, format_args!("{} is used, but never defined", self.shown(at)))
    }

    #[cold]
    pub(super) fn defined_twice(&self, at: usize) -> crate::Error {
        self.error_at(at, format_args!("{} is defined twice", self.shown(at)))
    }
}
