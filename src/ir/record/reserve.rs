//! Giving out the id of a new constant through `&Module`, so that it can be made inside the arguments of an edit.
//!
//! Such a constant is *reserved*: it has the next free id, and waits here until the next edit moves it to its table.

use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

use crate::ir::Module;
use crate::ir::constants::Kind;
use crate::ir::schema::Record;
use crate::ir::table::{Storage, Strings, next_index};
use crate::ir::word::{ConstId, Tag, Word};

/// A constant that is in no module yet. Its string words name its own strings.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    kind: Kind,
    words: Vec<Word>,
    strings: Strings,
}

impl Draft {
    pub(crate) fn new(kind: Kind, words: impl IntoIterator<Item = Word>) -> Self {
        Self { kind, words: words.into_iter().collect(), strings: Strings::default() }
    }

    /// Appends an integer field.
    pub(crate) fn int(mut self, value: u64) -> Self {
        let inline = u32::try_from(value).ok().filter(|&value| value < Word::INT_LIMIT);
        let word = inline.map_or_else(|| Word::new(Tag::Wide, self.strings.push(&value.to_le_bytes())), Word);
        self.words.push(word);
        self
    }

    /// Appends a field of bytes.
    pub(crate) fn bytes(mut self, bytes: &[u8]) -> Self {
        let word = if bytes.is_empty() { Word::NULL } else { Word::new(Tag::String, self.strings.push(bytes)) };
        self.words.push(word);
        self
    }

    fn stored_words(&self) -> &[Word] {
        self.kind.schema().trim(&self.words)
    }

    /// The words as a module holds them, if `index_of` finds each string in it.
    fn words_in(&self, mut index_of: impl FnMut(&[u8]) -> Option<usize>) -> Option<Vec<Word>> {
        let translate = |&word: &Word| match word.tag() {
            tag @ (Tag::String | Tag::Wide) => Some(Word::new(tag, index_of(self.strings.get(word.index()))?)),
            _ => Some(word),
        };
        self.stored_words().iter().map(translate).collect()
    }
}

type Content = (Kind, Vec<Word>, Vec<u8>);

#[derive(Debug, Default)]
pub(super) struct Reserved {
    positions: Mutex<HashMap<Content, usize>>,
    /// Each is twice as long as the one before, so that no draft moves while a view of it lives.
    chunks: [OnceLock<Box<[OnceLock<Draft>]>>; Word::INDEX_BITS as usize + 1],
}

impl Reserved {
    fn place(position: usize) -> (usize, usize) {
        let chunk = (position + 1).ilog2() as usize;
        (chunk, position + 1 - (1 << chunk))
    }

    fn get(&self, position: usize) -> Option<&Draft> {
        let (chunk, slot) = Self::place(position);
        self.chunks[chunk].get()?[slot].get()
    }

    fn drafts(&self) -> impl Iterator<Item = &Draft> {
        (0..).map_while(|position| self.get(position))
    }

    /// The position of an equal draft, which is this one if there was none.
    fn enter(&self, draft: Draft) -> usize {
        let mut positions = self.positions.lock().unwrap_or_else(PoisonError::into_inner);
        let (next, content) =
            (positions.len(), (draft.kind, draft.stored_words().to_vec(), draft.strings.bytes.clone()));
        *positions.entry(content).or_insert_with(|| {
            let (chunk, slot) = Self::place(next);
            self.chunks[chunk].get_or_init(|| vec![OnceLock::new(); 1 << chunk].into())[slot].get_or_init(|| draft);
            next
        })
    }
}

impl Clone for Reserved {
    fn clone(&self) -> Self {
        let copy = Self::default();
        self.drafts().for_each(|draft| _ = copy.enter(draft.clone()));
        copy
    }
}

impl Module {
    pub(crate) fn intern_draft(&mut self, draft: &Draft) -> ConstId {
        let words = draft.words_in(|string| Some(self.string_word(string).index())).unwrap_or_default();
        self.intern_constant(draft.kind, &words)
    }

    /// The id that `intern_draft` would give. The module must have its interner, as it does while a builder lives.
    pub(crate) fn reserve_draft(&self, draft: Draft) -> ConstId {
        let interner = self.interner.as_ref().expect("a builder keeps the interner");
        let table = self.table(Tag::Constant);
        let words = draft.words_in(|string| interner.find_string(&self.strings, string));
        let found = words.and_then(|words| interner.find_record(table, Tag::Constant, draft.kind as u8, &words));
        let reserve = || next_index(table.len() + interner.reserved.get_or_init(Box::default).enter(draft));
        self.marked(ConstId(Word::new(Tag::Constant, found.unwrap_or_else(reserve))))
    }

    /// Moves the reserved constants to their table, where they get the ids that they were promised.
    #[cold]
    pub(super) fn settle_reserved(&mut self) {
        if let Some(reserved) = self.interner.as_mut().and_then(|interner| interner.reserved.take()) {
            reserved.drafts().for_each(|draft| _ = self.intern_draft(draft));
        }
    }

    /// The record of a constant that is still reserved.
    #[cold]
    pub(crate) fn reserved_record(&self, word: Word) -> Option<Record<'_>> {
        let position = word.index().checked_sub(self.table(Tag::Constant).len()).filter(|_| word.is(Tag::Constant))?;
        let draft = self.interner.as_ref()?.reserved.get()?.get(position)?;
        let (kind, words) = (draft.kind as u8, draft.stored_words());
        Some(Record { kind, storage: Storage::Uniqued, words, strings: &draft.strings })
    }
}
