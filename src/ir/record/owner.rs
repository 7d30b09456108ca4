//! Which module an id came from. Only debug builds know: in others these types are empty, and no check is made.
//!
//! A module has a number, which its clones share, and marks the ids that it gives out with it. An id that is made
//! from a bare word has no number and passes everywhere, so nothing inside the crate needs to mark one.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
#[cfg(debug_assertions)]
use std::num::NonZeroU32;
use std::ops::{Deref, DerefMut};

use crate::ir::table::{StringSource, Strings};
use crate::ir::word::{Tag, Word};
use crate::ir::{Module, types};

/// The number of a module. It takes no part in comparing or hashing the ids that hold it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Owner(#[cfg(debug_assertions)] NonZeroU32);

#[cfg(debug_assertions)]
impl Owner {
    pub(crate) const UNKNOWN: Self = Self(NonZeroU32::MIN);

    pub(crate) fn fresh() -> Self {
        use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
        static NEXT: AtomicU32 = AtomicU32::new(2);
        NonZeroU32::new(NEXT.fetch_add(1, Relaxed)).map_or(Self::UNKNOWN, Self)
    }

    fn is_other_than(self, other: Self) -> bool {
        self.0 != other.0 && self.0 != Self::UNKNOWN.0 && other.0 != Self::UNKNOWN.0
    }
}

#[cfg(not(debug_assertions))]
impl Owner {
    pub(crate) const UNKNOWN: Self = Self();

    pub(crate) fn fresh() -> Self {
        Self()
    }

    #[inline(always)]
    fn is_other_than(self, _: Self) -> bool {
        false
    }
}

impl PartialEq for Owner {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Owner {}

impl PartialOrd for Owner {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Owner {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for Owner {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// What an id holds beside its word. The variant follows from the word, so never change an id's word in place.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Mark {
    /// That of a builtin type. It holds no `Owner`, so that `TypeId::I32` can be a pattern.
    Shared,
    #[cfg(debug_assertions)]
    Of(Owner),
}

impl Mark {
    #[inline(always)]
    pub(crate) const fn new(word: Word, owner: Owner) -> Self {
        match (word.is(Tag::Type) && word.index() < types::BUILTIN.len(), owner) {
            #[cfg(debug_assertions)]
            (false, owner) => Self::Of(owner),
            _ => Self::Shared,
        }
    }

    #[inline(always)]
    pub(crate) fn owner(self) -> Owner {
        match self {
            Self::Shared => Owner::UNKNOWN,
            #[cfg(debug_assertions)]
            Self::Of(owner) => owner,
        }
    }
}

/// An id, or an enum of ids.
pub(crate) trait Owned: Copy + Into<Word> {
    fn owner(self) -> Owner;
    fn owned_by(self, owner: Owner) -> Self;
}

impl<T: Owned> Owned for Option<T> {
    fn owner(self) -> Owner {
        self.map_or(Owner::UNKNOWN, T::owner)
    }

    fn owned_by(self, owner: Owner) -> Self {
        self.map(|id| id.owned_by(owner))
    }
}

/// A module's strings with its number, since every view has the strings at hand.
#[derive(Clone)]
pub(crate) struct OwnedStrings {
    strings: Strings,
    owner: Owner,
}

impl OwnedStrings {
    pub(crate) fn new() -> Self {
        Self { strings: Strings::default(), owner: Owner::fresh() }
    }
}

impl Deref for OwnedStrings {
    type Target = Strings;

    #[inline(always)]
    fn deref(&self) -> &Strings {
        &self.strings
    }
}

impl DerefMut for OwnedStrings {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Strings {
        &mut self.strings
    }
}

impl StringSource for OwnedStrings {
    #[inline]
    fn string(&self, index: usize) -> &[u8] {
        self.strings.get(index)
    }

    fn owner(&self) -> Owner {
        self.owner
    }
}

impl Module {
    /// An id as a caller gets it.
    #[inline(always)]
    pub(crate) fn marked<T: Owned>(&self, id: T) -> T {
        id.owned_by(self.strings.owner)
    }

    /// The word of a caller's id, for an edit. For another module's it names nothing, so that the edit is refused.
    #[inline(always)]
    pub(crate) fn word_of(&self, id: impl Owned) -> Word {
        self.word_from(id.into(), id.owner())
    }

    #[inline(always)]
    pub(crate) fn word_from(&self, word: Word, owner: Owner) -> Word {
        if owner.is_other_than(self.strings.owner) { Word::new(word.tag(), Word::FOREIGN_INDEX) } else { word }
    }

    /// The word of a caller's id, for a view. It panics on another module's.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn word_to_read(&self, id: impl Owned) -> Word {
        let word: Word = id.into();
        assert!(!id.owner().is_other_than(self.strings.owner), "{word:?} is of another module");
        word
    }
}
