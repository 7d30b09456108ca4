//! Putting many modules into one, in which what they share is there once.
//!
//! Strings and uniqued records are shared by their content. A record with an identity becomes a *label*, which all the
//! modules that have the same thing use. It holds what the first of them had, and a module in which the thing differs
//! names a *variant* for it. So a difference does not spread to all that reaches it, and equal functions come out equal.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;
use foldhash::quality::RandomState;

use super::labels::{has_label, key};
use super::outline::Outline;
use crate::ir::body::BodyData;
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{Module, Release, constants, types};

/// Marks a uniqued record whose operands are being pooled.
const OPEN: Word = Word(1);

pub(super) struct Pool {
    pub(super) module: Module,
    hasher: RandomState,
    /// By a key, and how many records of the same module had that key before.
    labels: HashMap<(u64, u32), Word>,
    /// By a label and the hash of some content: the label itself, or a variant.
    contents: HashMap<(Word, u64), Word>,
}

/// The pooling of one module.
struct Pooler<'a> {
    pool: &'a mut Pool,
    from: &'a Module,
    /// By table, and by index: the pool's word, or null.
    records: [Vec<Word>; 8],
    strings: Vec<Word>,
    keys: HashMap<u64, u32>,
    /// The name of the global that is being pooled.
    user: &'a [u8],
    /// The records that have a label and are yet to be looked into, each with whether the label is new.
    pending: Vec<(Word, bool)>,
    /// The open records, each with where its words start.
    stack: Vec<(Word, usize)>,
    words: Vec<Word>,
    variants: Vec<[Word; 2]>,
}

fn hash_body(body: &BodyData, state: &mut impl Hasher) {
    (&body.words, &body.argument_names, &body.locations, &body.groups.words).hash(state);
    body.insts
        .iter()
        .for_each(|it| (it.kind as u8, it.len, it.ty.0, it.location, it.attachments, it.is_named).hash(state));
    body.blocks.iter().for_each(|block| (block.name, block.end).hash(state));
    body.groups.entries.iter().for_each(|group| (group.kind, group.len).hash(state));
}

impl Pool {
    pub(super) fn new() -> Self {
        let (hasher, labels, contents) = Default::default();
        let mut module = Module::new(Release::NEWEST);
        // Built later, it would merge the labels that have no words yet.
        module.ensure_interner();
        Self { module, hasher, labels, contents }
    }

    /// Adds a packed module, and returns its number.
    pub(super) fn add(&mut self, from: &Module) -> usize {
        let mut records = from.tables.each_ref().map(|table| vec![Word::NULL; table.len()]);
        (0..types::BUILTIN.len()).for_each(|index| records[Tag::Type.table()][index] = Word::new(Tag::Type, index));
        let (strings, (keys, pending, stack, words, variants)) =
            (vec![Word::NULL; from.strings.len()], Default::default());
        let outline =
            Pooler { pool: self, from, records, strings, keys, user: &[], pending, stack, words, variants }.run();
        outline.store(&mut self.module);
        self.module.named_metadata.len() - 1
    }
}

impl Pooler<'_> {
    fn run(mut self) -> Outline {
        let from = self.from;
        // A block address in the pool must name a label that has the block.
        let has_addresses =
            from.table(Tag::Constant).entries.iter().any(|it| it.kind == constants::Kind::BlockAddress as u8);
        let globals: Vec<Word> = from.globals().map(|global| self.label(global.id.0, has_addresses)).collect();
        for (global, is_new) in std::mem::take(&mut self.pending) {
            self.user = from.global(GlobalId(global)).name();
            self.pending.push((global, is_new));
            self.drain();
        }
        self.user = &[];
        let mut outline = Outline { release: from.release.number(), globals, ..Outline::default() };
        outline.header =
            from.header.clone().fields().iter().map(|field| self.pool.module.bytes_word(field.1)).collect();
        outline.custom_kinds = from.custom_kinds.iter().map(|&kind| self.word(kind)).collect();
        for named in &from.named_metadata {
            outline.named_metadata.push([named.name].iter().chain(&named.nodes).map(|&word| self.word(word)).collect());
        }
        for map in &from.annotation_maps {
            let mut list = vec![self.pool.module.bytes_word(map.name())];
            list.extend(map.iter().flat_map(|(key, value)| [key.0, value.0]).map(|word| self.word(word)));
            outline.annotation_maps.push(list);
        }
        self.drain();
        for root in from.unordered_roots() {
            match (self.records[root.table()][root.index()], root.tag()) {
                (Word::NULL, Tag::Type) => outline.unused_types.push(self.word(root)),
                (Word::NULL, _) => outline.unused_comdats.push([0, 1].map(|at| self.word(from.record(root).word(at)))),
                _ => {}
            }
            self.drain();
        }
        // In this order, most labels are a short step from the one before.
        self.variants.sort_unstable();
        Outline { variants: self.variants, ..outline }
    }

    /// A record of the pool that is like this one, and has no words yet.
    fn reserve(&mut self, word: Word) -> Word {
        let record = self.from.record(word);
        Word::new(word.tag(), self.pool.module.table_mut(word.tag()).push(record.kind, record.storage, &[]))
    }

    fn label(&mut self, word: Word, is_alone: bool) -> Word {
        let key = key(&self.pool.hasher, self.from, word, self.user);
        let earlier = self.keys.entry(key).or_default();
        let key = (key, std::mem::replace(earlier, *earlier + 1));
        let known = self.pool.labels.get(&key).copied().filter(|label| !is_alone && label.tag() == word.tag());
        let label = known.unwrap_or_else(|| self.reserve(word));
        self.pool.labels.entry(key).or_insert(label);
        self.pending.push((word, known.is_none()));
        self.records[word.table()][word.index()] = label;
        label
    }

    /// The pool's word, unless that takes a look into a uniqued record.
    #[inline(always)]
    fn ready(&mut self, word: Word) -> Option<Word> {
        if word.is_record() {
            return match self.records[word.table()][word.index()] {
                Word::NULL => has_label(self.from, word).then(|| self.label(word, false)),
                // A cycle of uniqued records is cut here.
                OPEN => {
                    self.records[word.table()][word.index()] = self.reserve(word);
                    Some(self.records[word.table()][word.index()])
                }
                known => Some(known),
            };
        }
        if !(word.is(Tag::String) || word.is(Tag::Wide)) {
            return Some(word);
        }
        if self.strings[word.index()].is_null() {
            self.strings[word.index()] = self.pool.module.string_word(self.from.strings.get(word.index()));
        }
        Some(Word::new(word.tag(), self.strings[word.index()].index()))
    }

    #[inline(always)]
    fn word(&mut self, word: Word) -> Word {
        self.ready(word).unwrap_or_else(|| self.uniqued(word))
    }

    /// Pools a uniqued record after those that it names. `words` is a stack of what the open ones have so far.
    #[inline(never)]
    fn uniqued(&mut self, root: Word) -> Word {
        let (mut open, mut base) = (root, self.words.len());
        self.records[open.table()][open.index()] = OPEN;
        loop {
            let record = self.from.record(open);
            if let Some(&word) = record.words.get(self.words.len() - base) {
                match self.ready(word) {
                    Some(pooled) => self.words.push(pooled),
                    None => {
                        self.stack.push((open, base));
                        (open, base) = (word, self.words.len());
                        self.records[open.table()][open.index()] = OPEN;
                    }
                }
                continue;
            }
            let (slot, words) = (&mut self.records[open.table()][open.index()], &self.words[base..]);
            match *slot {
                OPEN => *slot = self.pool.module.intern(open.tag(), record.kind, words),
                reserved => self.pool.module.table_mut(open.tag()).rewrite(reserved.index(), words),
            }
            self.words.truncate(base);
            let Some(outer) = self.stack.pop() else { return *slot };
            self.words.push(*slot);
            (open, base) = outer;
        }
    }

    /// Gives each pending label its content, or a variant.
    fn drain(&mut self) {
        let mut words = Vec::new();
        while let Some((word, is_new)) = self.pending.pop() {
            let (record, label) = (self.from.record(word), self.records[word.table()][word.index()]);
            words.clear();
            words.extend(record.words.iter().map(|&word| self.word(word)));
            let mut body = word.is(Tag::Global).then(|| self.from.body_data(GlobalId(word))).flatten().cloned();
            body.iter_mut().for_each(|body| body.for_each_word_mut(|word| *word = self.word(*word)));
            let mut state = self.pool.hasher.build_hasher();
            (record.kind, record.storage, &words).hash(&mut state);
            body.iter().for_each(|body| hash_body(body, &mut state));
            let content = (label, state.finish());
            let holder = self.pool.contents.get(&content).copied().unwrap_or_else(|| {
                let holder = if is_new { label } else { self.reserve(word) };
                self.pool.module.table_mut(word.tag()).rewrite(holder.index(), &words);
                body.into_iter()
                    .for_each(|body| self.pool.module.set_body_data(GlobalId(holder), Some(Box::new(body))));
                self.pool.contents.insert(content, holder);
                holder
            });
            self.variants.extend((holder != label).then_some([label, holder]));
        }
    }
}
