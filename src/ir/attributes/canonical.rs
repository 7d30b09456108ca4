//! Bringing the attribute sets and lists of a module that was just read to their one form.
//!
//! A file may hold a set that is empty, out of order or has a name twice, and a list that ends in nothing.

use foldhash::HashMap;

use crate::ir::Module;
use crate::ir::word::{AttributeId, Tag, Word};

impl Module {
    fn is_canonical_set(&self, set: Word) -> bool {
        let words = self.record(set).words;
        let keys = words.iter().map(|&word| self.attribute(AttributeId(word)).sort_key());
        !words.is_empty() && keys.is_sorted_by(|left, right| left < right)
    }

    fn is_canonical_list(&self, list: Word) -> bool {
        match self.record(list).words {
            [function, Word::NULL] => !function.is_null(),
            sets => sets.last().is_some_and(|last| !last.is_null()),
        }
    }

    /// Whether every set and list is as the builder would make it.
    pub(crate) fn has_canonical_attributes(&self) -> bool {
        self.live(Tag::AttributeSet).all(|set| self.is_canonical_set(set))
            && self.live(Tag::AttributeList).all(|list| self.is_canonical_list(list))
    }

    /// Replaces each set and list by the one that the builder would make of it. The structure must have been checked.
    pub(crate) fn canonicalize_attributes(&mut self) {
        if self.has_canonical_attributes() {
            return;
        }
        self.ensure_interner();
        let mut replacements: HashMap<Word, Word> = HashMap::default();
        for old in self.live(Tag::AttributeSet).chain(self.live(Tag::AttributeList)).collect::<Vec<_>>() {
            let words = self.record(old).words.iter().map(|word| *replacements.get(word).unwrap_or(word));
            let words: Vec<Word> = words.collect();
            let new = if old.is(Tag::AttributeSet) {
                self.attribute_set_word(&words)
            } else {
                self.attribute_list_word(&words)
            };
            if new != old {
                self.erase_record(old);
                replacements.insert(old, new);
            }
        }
        self.rewrite_words(|word| *replacements.get(&word).unwrap_or(&word));
        self.shrink_to_fit();
    }
}
