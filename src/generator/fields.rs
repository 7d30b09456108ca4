//! Filling records from their schemas, so that a new kind or field is generated as soon as it is declared.

use foldhash::{HashMap, HashSet};

use super::choices::Choices;
use super::exportable::Typing;
use crate::ir::body::BodyData;
use crate::ir::field::Sort;
use crate::ir::named::Names;
use crate::ir::release::Feature;
use crate::ir::schema::Schema;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{Align, groups};
use crate::{Module, Release};

/// The most leaves that a type or constant may have and still be used in another.
const MAX_LEAVES: usize = 100;

/// What the function being made has, or will have when it is done.
#[derive(Default)]
pub(super) struct Locals {
    pub(super) body: BodyData,
    pub(super) instructions: usize,
    pub(super) blocks: usize,
}

pub(super) struct Generator<'a> {
    pub(super) choose: Choices<'a>,
    pub(super) module: Module,
    pub(super) scale: usize,
    /// The records that a field may name, for each table.
    pub(super) pools: [Vec<Word>; 8],
    pub(super) locals: Locals,
    pub(super) typing: Typing,
    /// Whether numbers keep to the values that LLVM has.
    is_exportable: bool,
    /// Whether the module keeps to `exportable/spellable.rs` too.
    pub(super) is_spellable: bool,
    leaves: HashMap<Word, usize>,
    used_names: HashSet<Vec<u8>>,
}

impl<'a> Generator<'a> {
    pub(super) fn new(choose: Choices<'a>, release: Release, scale: usize, is_exportable: bool) -> Self {
        let mut module = Module::new(release);
        module.ensure_interner();
        let (pools, locals, typing, leaves, used_names) = Default::default();
        Self { choose, module, scale, pools, locals, typing, is_exportable, is_spellable: false, leaves, used_names }
    }

    /// How many to make of something that a module of the default size has at most `most` of.
    pub(super) fn count(&mut self, most: usize) -> usize {
        self.choose.up_to(most * self.scale)
    }

    pub(super) fn pool(&self, tag: Tag) -> &[Word] {
        &self.pools[tag.table()]
    }

    /// Lets fields name a record, unless it is not new or nesting it would make the module huge when written out.
    pub(super) fn offer(&mut self, record: Word) -> bool {
        let leaves = self.leaves_of(record);
        let is_taken = leaves <= MAX_LEAVES && self.leaves.insert(record, leaves).is_none();
        if is_taken {
            self.pools[record.table()].push(record);
        }
        is_taken
    }

    /// This recurses only through what was made on the spot and never offered, which is shallow.
    fn leaves_of(&self, word: Word) -> usize {
        let is_nested = |word: Word| word.is(Tag::Type) || word.is(Tag::Constant);
        match self.leaves.get(&word) {
            Some(&leaves) => leaves,
            None if is_nested(word) && self.module.record(word).storage == Storage::Uniqued => {
                1 + self.module.record(word).words.iter().map(|&part| self.leaves_of(part)).sum::<usize>()
            }
            None => usize::from(word.is_record()),
        }
    }

    /// One of a table's records, more often a late one. Null if there is none.
    pub(super) fn pick(&mut self, tag: Tag) -> Word {
        let pool = &self.pools[tag.table()];
        let start = if self.choose.one_in(3) { pool.len().saturating_sub(4) } else { 0 };
        self.choose.try_pick(&pool[start..]).unwrap_or_default()
    }

    /// Bytes that are not empty, and that no earlier call gave.
    pub(super) fn fresh_name(&mut self, mut name: Vec<u8>) -> Word {
        name.retain(|&byte| byte != 0 || !self.is_spellable);
        while name.is_empty() || !self.used_names.insert(name.clone()) {
            name.extend(format!("n{}", self.used_names.len()).bytes());
        }
        self.module.bytes_word(&name)
    }

    /// A name like this one that nothing else has. No name stays none.
    pub(super) fn unique_name(&mut self, name: Word) -> Word {
        if name.is_null() { name } else { self.fresh_name(self.module.bytes(name).to_vec()) }
    }

    pub(super) fn named_value(&mut self, names: &Names) -> u32 {
        let count = if names.is_flags { self.choose.below(4) } else { 1 };
        (0..count).fold(0, |value, _| value | self.choose.pick(names.values).0)
    }

    /// The word of the largest alignment that the release has.
    pub(super) fn largest_align(&self) -> u32 {
        if self.module.has(Feature::LargeAlignments) { 33 } else { Word::from(Align::LARGE).0 - 1 }
    }

    /// Any word that a field of this sort may hold.
    pub(super) fn word(&mut self, sort: Sort) -> Word {
        match sort {
            Sort::Bytes => {
                let bytes = self.choose.bytes();
                self.module.bytes_word(&bytes)
            }
            Sort::Text | Sort::Reference { optional: true, .. } if self.choose.below(4) == 0 => Word::NULL,
            Sort::Text | Sort::Reference { .. } => self.reference(sort),
            Sort::Bool => self.choose.one_in(2).into(),
            Sort::Align if self.is_exportable => Word::small(self.choose.integer(self.largest_align().into()) as u32),
            Sort::Named(names) if self.is_exportable || !self.choose.one_in(8) => {
                let value = self.named_value(names);
                self.module.int_word(value.into())
            }
            _ => {
                let value = self.choose.integer(sort.max_int().unwrap_or(0));
                self.module.int_word(value)
            }
        }
    }

    fn available(&self, tag: Tag) -> usize {
        match tag {
            Tag::Int | Tag::Wide => 0,
            Tag::String | Tag::Group => 1,
            Tag::Instruction => self.locals.instructions,
            Tag::Argument => self.locals.body.argument_names.len(),
            Tag::Block => self.locals.blocks,
            _ => self.pool(tag).len(),
        }
    }

    /// A reference of this sort, or null if there is nothing yet for it to name.
    fn reference(&mut self, sort: Sort) -> Word {
        let weight = |tag: Tag| match tag {
            _ if sort.tags() & tag.bit() == 0 || self.available(tag) == 0 => 0,
            Tag::Instruction => 6,
            Tag::Node if sort.tags() & Tag::Instruction.bit() == 0 => 6,
            Tag::Constant => 2,
            _ => 1,
        };
        let tags: Vec<Tag> = Tag::ALL.into_iter().flat_map(|tag| std::iter::repeat_n(tag, weight(tag))).collect();
        match self.choose.try_pick(&tags) {
            None => Word::NULL,
            Some(Tag::String) => {
                let bytes = self.choose.bytes();
                self.module.string_word(&bytes)
            }
            Some(Tag::Group) => {
                let kinds: Vec<_> = groups::Kind::ALL.into_iter().filter(|&kind| sort.allows_group(kind)).collect();
                let kind = self.choose.pick(&kinds);
                let words = self.record_with(&groups::SCHEMAS[kind as usize], |choose| choose.below(3));
                // A call without bundles has null, not an empty list.
                let is_absent = kind == groups::Kind::Bundles && words.is_empty();
                if is_absent { Word::NULL } else { self.locals.body.push_group(kind, &words) }
            }
            Some(Tag::Instruction) if !self.locals.body.insts.is_empty() && !self.choose.one_in(3) => {
                let done = self.locals.body.insts.len();
                Word::new(Tag::Instruction, done - 1 - self.choose.below(done.min(4)))
            }
            Some(tag @ (Tag::Instruction | Tag::Argument | Tag::Block)) => {
                Word::new(tag, self.choose.below(self.available(tag)))
            }
            Some(tag) => self.pick(tag),
        }
    }

    /// The words of a record of this kind, not yet trimmed.
    pub(super) fn record(&mut self, schema: &Schema) -> Vec<Word> {
        self.record_with(schema, |choose| choose.length())
    }

    pub(super) fn record_with(&mut self, schema: &Schema, length: fn(&mut Choices<'_>) -> usize) -> Vec<Word> {
        // Real records leave most optional fields out, and the encoders count on that.
        let is_sparse = self.choose.below(3) == 0;
        let mut words: Vec<Word> = Vec::new();
        for field in schema.fields {
            let is_left_out = is_sparse && field.sort.allows(Word::NULL) && !self.choose.one_in(3);
            words.push(if is_left_out { Word::NULL } else { self.word(field.sort) });
        }
        if let Some(tail) = &schema.tail {
            for _ in 0..length(&mut self.choose) {
                words.extend(tail.sorts.iter().map(|&sort| self.word(sort)));
            }
        }
        words
    }

    /// Whether every field that must name something does.
    pub(super) fn is_complete(schema: &Schema, words: &[Word]) -> bool {
        words.iter().enumerate().all(|(at, &word)| schema.sort_at(at).is_some_and(|sort| sort.allows(word)))
    }

    /// Gives a record that was pushed as a placeholder its words.
    pub(super) fn fill(&mut self, record: Word, words: &[Word]) {
        let schema = &crate::ir::schema::schemas(record.tag())[usize::from(self.module.record(record).kind)];
        self.module.tables[record.table()].rewrite(record.index(), schema.trim(words));
    }
}
