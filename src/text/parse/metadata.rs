//! Metadata: its numbers and names, and the loop over nodes that nest.
//!
//! A numbered node is stored as it comes, with stand-ins for those that are not yet defined, and is uniqued last. A
//! numbered `DILocation` is kept apart, since most of them never become nodes.

use foldhash::HashMap;

use super::cursor::{METADATA_NAME, is};
use super::node_fields::{NODE_WORDS, Progress};
use super::parser::{AHEAD, Parser, ahead};
use crate::error::Result;
use crate::ir::DebugLoc;
use crate::ir::dwarf::{Encoding, Operation};
use crate::ir::metadata_kinds::fixed_kinds;
use crate::ir::module::NamedData;
use crate::ir::nodes::{Kind, at};
use crate::ir::table::Storage;
use crate::ir::word::{Tag, TypeId, Word};

/// The tag of a slot that holds the position of a location.
pub(super) const LOCATION: Tag = Tag::Group;

/// A kind of attachment.
#[derive(Clone, Copy)]
pub(super) struct AttachmentKind {
    pub(super) word: Word,
    /// LLVM's number for it.
    pub(super) rank: u32,
}

impl AttachmentKind {
    pub(super) fn is_location(self) -> bool {
        self.rank == 0
    }
}

/// A node whose operands are being read.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub(super) kind: Kind,
    pub(super) is_distinct: bool,
    /// Where its record is on the stack.
    pub(super) base: usize,
    pub(super) start: usize,
    /// Whether it is within the braces of its operands.
    pub(super) is_in_list: bool,
    /// Whether nothing has been read since the last opening mark.
    pub(super) is_fresh: bool,
    pub(super) progress: Progress,
}

#[derive(Clone, Default)]
pub(super) struct Metadata<'t> {
    /// By number: a node, a location, or null. A number too large for the text's length has its slot from `sparse`.
    pub(super) slots: Vec<Word>,
    sparse: HashMap<u32, usize>,
    pub(super) sparse_slots: Vec<(u32, Word)>,
    pub(super) locations: Vec<DebugLoc>,
    pub(super) kinds: HashMap<&'t [u8], AttachmentKind>,
    ranks: HashMap<Word, u32>,
    named: HashMap<Word, usize>,
    open: Vec<Open>,
    /// Whether the functions have debug records or else debug intrinsics, once one has either.
    pub(super) has_records: Option<bool>,
}

/// The first slot of the sparse numbers.
const SPARSE: usize = AHEAD / 2;

impl Metadata<'_> {
    pub(super) fn rank_of(&self, kind: Word) -> u32 {
        self.ranks.get(&kind).copied().unwrap_or(u32::MAX)
    }

    #[inline(always)]
    pub(super) fn get(&self, slot: usize) -> Word {
        match self.slots.get(slot) {
            Some(&word) => word,
            None => self.sparse_slots.get(slot.wrapping_sub(SPARSE)).map_or(Word::NULL, |entry| entry.1),
        }
    }

    #[inline]
    pub(super) fn set(&mut self, slot: usize, word: Word) {
        if slot >= SPARSE {
            self.sparse_slots[slot - SPARSE].1 = word;
        } else if slot < self.slots.len() {
            self.slots[slot] = word;
        } else {
            self.slots.resize(slot, Word::NULL);
            self.slots.push(word);
        }
    }

    pub(super) fn number_of(&self, slot: usize) -> u32 {
        slot.checked_sub(SPARSE).map_or(slot as u32, |position| self.sparse_slots[position].0)
    }
}

impl<'t> Parser<'t> {
    /// Reads the number of a node.
    #[inline(always)]
    fn slot(&mut self) -> Result<usize> {
        let number = self.u32()?;
        // These numbers take room by their size, which is then at most about a quarter of the text's.
        let dense = (self.length / 16 + 1024).min(SPARSE);
        if (number as usize) < dense { Ok(number as usize) } else { self.sparse_slot(number) }
    }

    #[inline(never)]
    fn sparse_slot(&mut self, number: u32) -> Result<usize> {
        let Metadata { sparse, sparse_slots, .. } = &mut self.metadata;
        let slot = *sparse.entry(number).or_insert_with(|| {
            sparse_slots.push((number, Word::NULL));
            SPARSE + sparse_slots.len() - 1
        });
        self.ensure(slot < AHEAD, self.at, "the text has more numbered nodes than the parser can hold").map(|()| slot)
    }

    /// Reads `!N`, if that comes next.
    #[inline(always)]
    pub(super) fn numbered_node(&mut self) -> Result<Option<Word>> {
        if !matches!(self.rest(), [b'!', b'0'..=b'9', ..]) {
            return Ok(None);
        }
        self.at += 1;
        let slot = self.slot()?;
        let word = self.metadata.get(slot);
        Ok(Some(if word.is(Tag::Node) { word } else { ahead(Tag::Node, slot) }))
    }

    /// Reads `!N`, or a node that is written out.
    #[inline(always)]
    pub(super) fn node_reference(&mut self) -> Result<Word> {
        match self.numbered_node()? {
            Some(node) => Ok(node),
            None => {
                let start = self.at;
                let node = if self.peek() == b'!' { self.metadata_operand()? } else { Word::NULL };
                if node.is(Tag::Node) {
                    return Ok(node);
                }
                self.at = start;
                Err(self.expected("a metadata node"))
            }
        }
    }

    /// Reads a node, a string or a constant.
    pub(super) fn metadata_operand(&mut self) -> Result<Word> {
        if let Some(leaf) = self.leaf()? {
            return Ok(leaf);
        }
        let open = self.node(false)?;
        Ok(self.store_node(open, true))
    }

    /// Reads metadata, unless it is a node that may hold others.
    #[inline(always)]
    pub(super) fn leaf(&mut self) -> Result<Option<Word>> {
        match self.numbered_node()? {
            Some(node) => Ok(Some(node)),
            None => self.other_leaf(),
        }
    }

    fn other_leaf(&mut self) -> Result<Option<Word>> {
        let start = self.at;
        if self.peek() != b'!' {
            let ty = self.ty()?;
            self.ensure(ty != TypeId::METADATA, start, "an operand of a node is written without `metadata`")?;
            return self.constant(ty).map(Some);
        }
        if self.eat_word("!DIExpression") {
            let base = self.words.len();
            self.push_expression()?;
            return Ok(Some(self.intern_node(Kind::Expression, base, start)));
        }
        self.advance(1);
        match self.peek() {
            b'"' => self.text_word().map(Some),
            b'0'..=b'9' => self.slot().map(|slot| Some(ahead(Tag::Node, slot))),
            _ => {
                self.at = start;
                Ok(None)
            }
        }
    }

    fn push_expression(&mut self) -> Result<()> {
        self.list(*b"()", |this| {
            let element = match this.peek() {
                b'D' if this.rest().starts_with(b"DW_ATE_") => this.dwarf_name(Encoding::NAMES)?.into(),
                b'D' => this.dwarf_name(Operation::NAMES)?.into(),
                _ => this.unsigned(u64::MAX)?,
            };
            this.words.push(this.module.int_word(element));
            Ok(())
        })
    }

    pub(super) fn intern_node(&mut self, kind: Kind, base: usize, start: usize) -> Word {
        let node = self.intern_top(Tag::Node, kind as u8, base);
        self.note_node(node, start)
    }

    #[inline]
    fn note_node(&mut self, node: Word, start: usize) -> Word {
        if let Some(places) = &mut self.places {
            places.add_node(node, start);
        }
        node
    }

    /// Stores the node on top of the stack. One that is written out where it is used may well be repeated.
    #[inline]
    fn store_node(&mut self, open: Open, may_repeat: bool) -> Word {
        if may_repeat {
            return self.intern_node(open.kind, open.base, open.start);
        }
        let storage = if open.is_distinct { Storage::Distinct } else { Storage::Uniqued };
        let node = self.module.push_record(Tag::Node, open.kind as u8, storage, &self.words[open.base..]);
        self.words.truncate(open.base);
        self.note_node(node, open.start)
    }

    #[inline]
    fn open_node(&mut self, is_distinct: bool) -> Result<Open> {
        let (start, base) = (self.at, self.words.len());
        if self.peek() != b'!' {
            return Err(self.expected("a metadata node"));
        }
        let kind = if is(METADATA_NAME, self.byte(start + 1)) {
            self.at += 1;
            self.keyword(&NODE_WORDS, "a kind of node")
                .and_then(|kind| self.require_keyword(kind, start).map(|()| kind))?
        } else {
            self.advance(1);
            Kind::Tuple
        };
        let is_in_list = kind == Kind::Tuple;
        if kind != Kind::Expression {
            self.expect(if is_in_list { b'{' } else { b'(' })?;
        }
        self.words.resize(base + kind.schema().fields.len(), Word::NULL);
        Ok(Open { kind, is_distinct, base, start, is_in_list, is_fresh: true, progress: Progress::default() })
    }

    /// Reads a node that is written out, and leaves its record on the stack.
    #[inline]
    fn node(&mut self, is_distinct: bool) -> Result<Open> {
        let mut open = self.open_node(is_distinct)?;
        loop {
            if !self.fill(&mut open)? {
                self.check_nesting("a node", self.metadata.open.len())?;
                self.metadata.open.push(open);
                open = self.open_node(false)?;
                continue;
            }
            let Some(outer) = self.metadata.open.pop() else { return Ok(open) };
            let inner = self.store_node(open, true);
            open = outer;
            if open.is_in_list {
                self.words.push(inner)
            } else {
                self.words[open.base + open.progress.position()] = inner
            }
        }
    }

    /// Reads on to the end of a node and says so, or else to a node within it.
    #[inline]
    fn fill(&mut self, open: &mut Open) -> Result<bool> {
        if open.kind == Kind::Expression {
            return self.push_expression().map(|()| true);
        }
        loop {
            let end = if open.is_in_list { b'}' } else { b')' };
            let has_more = if std::mem::take(&mut open.is_fresh) { !self.eat(end) } else { self.more_until(end)? };
            match (has_more, open.is_in_list) {
                (false, true) if open.kind == Kind::Tuple => return Ok(true),
                (false, true) => open.is_in_list = false,
                (false, false) => return self.complete_fields(open).map(|()| true),
                (true, true) if self.eat_word("null") => self.words.push(Word::NULL),
                (true, true) => match self.leaf()? {
                    Some(operand) => self.words.push(operand),
                    None => return Ok(false),
                },
                (true, false) if self.field(open)? => {}
                (true, false) => return Ok(false),
            }
        }
    }

    /// `!N = ...` or `!name = ...`
    #[inline]
    pub(super) fn metadata_definition(&mut self) -> Result<()> {
        let start = self.at;
        if !self.byte(start + 1).is_ascii_digit() && is(METADATA_NAME, self.byte(start + 1)) {
            return self.named_metadata();
        }
        self.advance(1);
        let slot = self.slot()?;
        if !self.metadata.get(slot).is_null() {
            return Err(self.defined_twice(start));
        }
        self.expect(b'=')?;
        let is_distinct = self.eat_word("distinct");
        let open = Open { start, ..self.node(is_distinct)? };
        let word = match (open.kind == Kind::Location && !is_distinct).then(|| self.location(&self.words)).flatten() {
            Some(location) => {
                self.words.clear();
                self.metadata.locations.push(location);
                Word::new(LOCATION, self.metadata.locations.len() - 1)
            }
            None => self.store_node(open, open.kind == Kind::Expression && !is_distinct),
        };
        self.metadata.set(slot, word);
        Ok(())
    }

    /// The location that the record of a `DILocation` describes, if it is in a scope.
    #[inline]
    pub(super) fn location(&self, words: &[Word]) -> Option<DebugLoc> {
        use at::Location as at;
        let word = |position: usize| words.get(position).copied().unwrap_or_default();
        let (scope, inlined_at, int) = (word(at::scope), word(at::inlined_at), |at| self.module.int(word(at)));
        (scope.is(Tag::Node) && (inlined_at.is_null() || inlined_at.is(Tag::Node))).then(|| DebugLoc {
            line: int(at::line) as u32,
            column: int(at::column) as u16,
            scope,
            inlined_at,
            is_implicit: int(at::is_implicit_code) != 0,
            atom_group: int(at::atom_group),
            atom_rank: int(at::atom_rank) as u8,
        })
    }

    /// Reads `!name`, and gives the name as it is written.
    #[inline]
    fn metadata_name(&mut self) -> Result<&'t [u8]> {
        let name = self.run(METADATA_NAME, self.at + 1);
        if self.peek() != b'!' || name.first().is_none_or(u8::is_ascii_digit) {
            return Err(self.expected("an attachment, such as `!dbg !1`"));
        }
        self.advance(1 + name.len());
        Ok(name)
    }

    fn metadata_name_word(&mut self, raw: &'t [u8]) -> Result<Word> {
        self.make_room(raw.len())?;
        Ok(self.module.bytes_word(&self.unescaped(raw)))
    }

    #[inline]
    pub(super) fn attachment_kind(&mut self) -> Result<AttachmentKind> {
        let raw = self.metadata_name()?;
        self.metadata.kinds.get(raw).copied().map_or_else(|| self.new_attachment_kind(raw), Ok)
    }

    pub(super) fn new_attachment_kind(&mut self, raw: &'t [u8]) -> Result<AttachmentKind> {
        let (word, release) = (self.metadata_name_word(raw)?, self.module.release);
        let rank = *self.metadata.ranks.entry(word).or_insert_with(|| {
            let fixed = fixed_kinds(release).position(|name| name == self.module.bytes(word));
            fixed.unwrap_or_else(|| {
                self.module.custom_kinds.push(word);
                fixed_kinds(release).count() + self.module.custom_kinds.len() - 1
            }) as u32
        });
        self.metadata.kinds.insert(raw, AttachmentKind { word, rank });
        Ok(AttachmentKind { word, rank })
    }

    fn named_metadata(&mut self) -> Result<()> {
        let name = self.metadata_name().and_then(|raw| self.metadata_name_word(raw))?;
        self.expect(b'=')?;
        self.expect(b'!')?;
        self.list(*b"{}", |this| {
            if this.rest().starts_with(b"!{") || this.rest().starts_with(b"!DI") && !this.is_at_word("!DIExpression") {
                return Err(this.expected("the number of a node"));
            }
            this.node_reference().map(|node| this.words.push(node))
        })?;
        let all = &mut *self.module.named_metadata;
        let position = *self.metadata.named.entry(name).or_insert_with(|| {
            all.push(NamedData { name, nodes: Vec::new() });
            all.len() - 1
        });
        all[position].nodes.append(&mut self.words);
        Ok(())
    }
}
