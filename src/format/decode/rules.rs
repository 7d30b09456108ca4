//! The quick check of a decoded word.

use std::sync::OnceLock;

use crate::format::container::BlockKind;
use crate::format::family::Family;
use crate::ir::field::Sort;
use crate::ir::word::{Tag, Word};

/// The words that need no closer look in a context.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    /// By a word's top five bits, from the highest bit down.
    tags: u32,
    /// Words below this are plain too.
    below: u32,
}

impl Rule {
    pub(super) const NOTHING: Self = Self { tags: 0, below: 0 };

    /// By context.
    pub(super) fn all(family: &Family) -> &'static [Self] {
        static RULES: [OnceLock<Vec<Rule>>; BlockKind::ALL.len()] = [const { OnceLock::new() }; _];
        RULES[family.block.number()].get_or_init(|| family.sorts.iter().copied().map(Self::of).collect())
    }

    fn of(sort: Sort) -> Self {
        let below = sort.max_int().map_or(0, |max| max.min(u64::from(Word::INT_LIMIT) - 1) as u32 + 1);
        Self { tags: (sort.tags() & !(Tag::Wide.bit() | Tag::Group.bit())).reverse_bits(), below }
    }

    /// One comparison, since which of the two ways a word is plain is hard to predict.
    #[inline(always)]
    pub(super) fn is_plain(&self, word: Word) -> bool {
        let has_tag = ((self.tags << (word.0 >> Word::INDEX_BITS)) as i32 >> 31) as u32;
        word.0 < has_tag | self.below
    }
}
