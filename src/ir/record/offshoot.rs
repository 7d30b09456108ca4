//! Taking back what a copy of a module has added, as a thread that read a part of the input did.

use crate::ir::module::Module;
use crate::ir::word::{Tag, Word};

/// The words that the original has for those of the copy.
pub(crate) struct Offshoot {
    /// By a word's top five bits: how many entries both had when they parted.
    shared: [usize; 32],
    /// Likewise, and then by a word's index less those shared.
    added: [Vec<Word>; 32],
}

impl Offshoot {
    /// The tables whose new records may be taken by content, in an order in which each names only earlier ones, but
    /// for the globals that constants name.
    pub(crate) const UNIQUED: [Tag; 5] =
        [Tag::Type, Tag::Constant, Tag::Attribute, Tag::AttributeSet, Tag::AttributeList];

    /// Notes what the copy has before it adds anything.
    pub(crate) fn starting_at(copy: &Module) -> Self {
        let mut shared = [Word::INDEX_LIMIT; 32];
        (shared[Tag::Wide as usize], shared[Tag::String as usize]) = (copy.strings.len(), copy.strings.len());
        Tag::TABLES.into_iter().for_each(|tag| shared[tag as usize] = copy.table(tag).len());
        Self { shared, added: Default::default() }
    }

    /// Whether two modules are sure to fit one, with half of all indexes to spare.
    pub(crate) fn fits(original: &Module, copy: &Module) -> bool {
        let size = |module: &Module| {
            let tables = module.tables.iter().map(|table| table.len() + table.words.len() / 16);
            module.strings.len() + module.strings.bytes.len() / 16 + tables.sum::<usize>()
        };
        size(original) + size(copy) < Word::INDEX_LIMIT / 4
    }

    pub(crate) fn shared(&self, tag: Tag) -> usize {
        self.shared[tag as usize]
    }

    /// Gives the next new records of a table their words.
    pub(crate) fn extend(&mut self, tag: Tag, words: impl IntoIterator<Item = Word>) {
        self.added[tag as usize].extend(words);
    }

    /// `None` for a word that names nothing in the copy's tables, and so is its reader's stand-in.
    #[inline(always)]
    pub(crate) fn get(&self, word: Word) -> Option<Word> {
        let top = (word.0 >> Word::INDEX_BITS) as usize;
        word.index().checked_sub(self.shared[top]).map_or(Some(word), |position| self.added[top].get(position).copied())
    }

    /// As `get`, but a stand-in stays.
    #[inline(always)]
    pub(crate) fn word(&self, word: Word) -> Word {
        self.get(word).unwrap_or(word)
    }

    pub(crate) fn take_strings(&mut self, original: &mut Module, copy: &Module) {
        let new = self.shared(Tag::String)..copy.strings.len();
        original.reserve_interned(Tag::String, new.len());
        let words: Vec<Word> = new.map(|index| original.string_word(copy.strings.get(index))).collect();
        self.extend(Tag::Wide, words.iter().map(|word| Word::new(Tag::Wide, word.index())));
        self.extend(Tag::String, words);
    }

    pub(crate) fn take_uniqued(&mut self, tags: &[Tag], original: &mut Module, copy: &Module) {
        let mut words = Vec::new();
        for &tag in tags {
            for record in (self.shared(tag)..copy.table(tag).len()).map(|index| copy.record(Word::new(tag, index))) {
                words.clear();
                words.extend(record.words.iter().map(|&word| self.word(word)));
                self.extend(tag, [original.intern(tag, record.kind, &words)]);
            }
        }
    }
}
