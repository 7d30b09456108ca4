//! Making each record anew from its parts, once, and without recursion.

use crate::ir::word::{Tag, Word};
use crate::ir::{Module, types};

const UNSEEN: Word = Word(1);

/// What the records of some tables have become. Any other word, and any record that was added later, stays as it is.
pub(super) struct Memo([Vec<Word>; Tag::TABLES.len()]);

impl Memo {
    pub(super) fn new(module: &Module, tags: &[Tag]) -> Self {
        Self(Tag::TABLES.map(|tag| vec![UNSEEN; if tags.contains(&tag) { module.table(tag).len() } else { 0 }]))
    }

    #[inline]
    pub(super) fn get(&self, word: Word) -> Option<Word> {
        let known = if word.is_record() { self.0[word.table()].get(word.index()) } else { None };
        known.map_or(Some(word), |&known| (known != UNSEEN).then_some(known))
    }

    pub(super) fn set(&mut self, word: Word, new: Word) {
        self.0[word.table()][word.index()] = new;
    }
}

pub(super) trait Remap {
    fn module(&self) -> &Module;

    fn memo(&mut self) -> &mut Memo;

    /// What a record becomes. The memo has all its parts.
    fn remake(&mut self, word: Word) -> Word;

    /// Whether the parts of a record come before it. Types have cycles only through named structs.
    fn needs_parts(&self, word: Word) -> bool {
        !is_named_struct(self.module(), word)
    }

    #[inline]
    fn remapped(&mut self, word: Word) -> Word {
        self.memo().get(word).unwrap_or_else(|| self.remap_anew(word))
    }

    #[inline(never)]
    fn remap_anew(&mut self, root: Word) -> Word {
        let (mut outer, mut word, mut next) = (Vec::new(), root, 0);
        loop {
            let has_more = next > 0 || self.needs_parts(word);
            if let Some(&part) = self.module().record(word).words.get(next).filter(|_| has_more) {
                next += 1;
                if self.memo().get(part).is_none() {
                    outer.push((word, next));
                    (word, next) = (part, 0);
                }
                continue;
            }
            let new = self.remake(word);
            self.memo().set(word, new);
            let Some(resumed) = outer.pop() else { return new };
            (word, next) = resumed;
        }
    }
}

pub(super) fn is_named_struct(module: &Module, word: Word) -> bool {
    word.is(Tag::Type) && module.record(word).kind == types::Kind::NamedStruct as u8
}

/// The words of a record, with null for each field that it leaves out.
pub(super) fn whole_record(module: &Module, word: Word) -> Vec<Word> {
    let record = module.record(word);
    let mut words = record.words.to_vec();
    let fields = crate::ir::schema::schemas(word.tag())[usize::from(record.kind)].fields.len();
    words.resize(words.len().max(fields), Word::NULL);
    words
}
