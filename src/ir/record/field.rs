//! What a field of a record may hold, and how its word reads as a Rust value.

use std::fmt;
use std::marker::PhantomData;

use super::owner::Owned;
use crate::ir::groups;
use crate::ir::named::Names;
use crate::ir::table::StringSource;
use crate::ir::value::{Metadata, Value};
use crate::ir::word::*;

/// The words that a field may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Bool,
    U32,
    U64,
    /// Zigzag: 0, -1, 1, -2 and so on.
    I64,
    /// Zero for absent, else the value plus one.
    OptionalU32,
    /// Zero for absent, else the alignment's base-two logarithm plus one.
    Align,
    /// A `u32` some of whose values, or bits, have names.
    Named(&'static Names),
    /// A string that is null when empty, and never an empty string.
    Bytes,
    /// A metadata string, for which null and empty differ.
    Text,
    /// A reference with one of `tags`. If that allows a group, it is of one of the kinds in `groups`.
    Reference {
        tags: u32,
        groups: u8,
        optional: bool,
    },
}

impl Sort {
    pub(crate) const fn reference(tags: u32) -> Self {
        Self::Reference { tags, groups: 0, optional: false }
    }

    pub(crate) const fn optional(self) -> Self {
        match self {
            Self::Reference { tags, groups, .. } => Self::Reference { tags, groups, optional: true },
            other => other,
        }
    }

    /// The largest integer allowed, if any is. An optional reference allows zero.
    pub(crate) const fn max_int(self) -> Option<u64> {
        match self {
            Self::Bool => Some(1),
            Self::U32 | Self::Named(_) => Some(u32::MAX as u64),
            Self::U64 | Self::I64 => Some(u64::MAX),
            Self::OptionalU32 => Some(1 << 32),
            Self::Align => Some(64),
            Self::Bytes | Self::Text | Self::Reference { optional: true, .. } => Some(0),
            Self::Reference { .. } => None,
        }
    }

    /// The tags allowed, other than `Int`, as a set of [`Tag::bit`]s.
    pub(crate) const fn tags(self) -> u32 {
        match self {
            Self::Bool | Self::Align => 0,
            Self::U32 | Self::U64 | Self::I64 | Self::OptionalU32 | Self::Named(_) => Tag::Wide.bit(),
            Self::Bytes | Self::Text => Tag::String.bit(),
            Self::Reference { tags, .. } => tags,
        }
    }

    pub(crate) const fn allows_group(self, kind: groups::Kind) -> bool {
        matches!(self, Self::Reference { groups, .. } if groups >> kind as u8 & 1 == 1)
    }

    /// Whether the word has a fitting tag or, if an inline integer, value. What it names is not looked at.
    #[inline]
    pub(crate) fn allows(self, word: Word) -> bool {
        if word.is_int() {
            self.max_int().is_some_and(|max| u64::from(word.0) <= max)
        } else {
            self.tags() & 1 << (word.0 >> Word::INDEX_BITS) != 0
        }
    }
}

pub(crate) const fn zigzag(value: i64) -> u64 {
    (value << 1 ^ value >> 63) as u64
}

pub(crate) const fn unzigzag(value: u64) -> i64 {
    (value >> 1) as i64 ^ -((value & 1) as i64)
}

/// The Rust type of a field.
pub(crate) trait FromWord<'a>: Sized {
    const SORT: Sort;
    fn from_word(word: Word, strings: &'a dyn StringSource) -> Self;
}

macro_rules! scalars {
    ($($ty:ty = $sort:ident, |$word:ident, $strings:ident| $read:expr;)*) => {$(
        impl<'a> FromWord<'a> for $ty {
            const SORT: Sort = Sort::$sort;

            #[inline]
            fn from_word($word: Word, $strings: &'a dyn StringSource) -> Self {
                $read
            }
        }
    )*};
}

scalars! {
    bool = Bool, |word, _strings| !word.is_null();
    u32 = U32, |word, strings| strings.int(word) as u32;
    u64 = U64, |word, strings| strings.int(word);
    i64 = I64, |word, strings| unzigzag(strings.int(word));
    Option<u32> = OptionalU32, |word, strings| strings.int(word).checked_sub(1).map(|value| value as u32);
    Option<crate::ir::Align> = Align, |word, _strings| word.0.checked_sub(1).and_then(crate::ir::Align::from_log2);
    &'a [u8] = Bytes, |word, strings| strings.bytes(word);
    Option<&'a [u8]> = Text, |word, strings| (!word.is_null()).then(|| strings.bytes(word));
}

/// A typed id, which is its word.
pub(crate) trait Id: Owned {
    fn wrap(word: Word) -> Self;
}

macro_rules! references {
    ($($ty:ty = $sort:expr, $read:expr;)*) => {$(
        impl<'a> FromWord<'a> for $ty {
            const SORT: Sort = $sort;

            #[inline]
            fn from_word(word: Word, strings: &'a dyn StringSource) -> Self {
                strings.marked($read(word))
            }
        }

        impl<'a> FromWord<'a> for Option<$ty> {
            const SORT: Sort = $sort.optional();

            #[inline]
            fn from_word(word: Word, strings: &'a dyn StringSource) -> Self {
                (!word.is_null()).then(|| strings.marked($read(word)))
            }
        }
    )*};
}

macro_rules! id_fields {
    ($($id:ident = $sort:expr;)*) => {
        references!($($id = $sort, $id;)*);

        $(impl Id for $id {
            #[inline]
            fn wrap(word: Word) -> Self {
                $id(word)
            }
        })*
    };
}

pub(crate) const CONSTANT_TAGS: u32 = Tag::Constant.bit() | Tag::Global.bit();
pub(crate) const PLAIN_VALUE_TAGS: u32 = CONSTANT_TAGS | Tag::Instruction.bit() | Tag::Argument.bit();
const METADATA_TAGS: u32 = CONSTANT_TAGS | Tag::Node.bit() | Tag::String.bit();
const WRAPPED_GROUPS: u8 = 1 << groups::Kind::Value as u8 | 1 << groups::Kind::ArgList as u8;

pub(crate) const fn group_sort(groups: u8) -> Sort {
    Sort::Reference { tags: Tag::Group.bit(), groups, optional: false }
}

id_fields! {
    StringId = Sort::reference(Tag::String.bit());
    TypeId = Sort::reference(Tag::Type.bit());
    ConstId = Sort::reference(CONSTANT_TAGS);
    GlobalId = Sort::reference(Tag::Global.bit());
    NodeId = Sort::reference(Tag::Node.bit());
    AttributeId = Sort::reference(Tag::Attribute.bit());
    AttributeSetId = Sort::reference(Tag::AttributeSet.bit());
    AttributeListId = Sort::reference(Tag::AttributeList.bit());
    ComdatId = Sort::reference(Tag::Comdat.bit());
    InstId = Sort::reference(Tag::Instruction.bit());
    ArgId = Sort::reference(Tag::Argument.bit());
    BlockId = Sort::reference(Tag::Block.bit());
    WrappedId = group_sort(WRAPPED_GROUPS);
    BundlesId = group_sort(1 << groups::Kind::Bundles as u8);
    BlockListId = group_sort(1 << groups::Kind::Blocks as u8);
}

references! {
    Value = Sort::Reference {
        tags: PLAIN_VALUE_TAGS | METADATA_TAGS | Tag::Block.bit() | Tag::Group.bit(),
        groups: WRAPPED_GROUPS,
        optional: false,
    }, |word| Value::from_word(word).expect("the field's sort allows only values");
    Metadata = Sort::reference(METADATA_TAGS),
        |word| Metadata::from_word(word).expect("the field's sort allows only metadata");
}

/// The Rust type of one element of a record's list: a field's type, or a tuple of them.
pub(crate) trait FromWords<'a>: Sized {
    const SORTS: &'static [Sort];
    fn from_words(words: &[Word], strings: &'a dyn StringSource) -> Self;
}

impl<'a, A: FromWord<'a>> FromWords<'a> for A {
    const SORTS: &'static [Sort] = &[A::SORT];

    #[inline]
    fn from_words(words: &[Word], strings: &'a dyn StringSource) -> Self {
        A::from_word(words[0], strings)
    }
}

macro_rules! tuples {
    ($(($($ty:ident $at:tt),*))*) => {$(
        impl<'a, $($ty: FromWord<'a>),*> FromWords<'a> for ($($ty,)*) {
            const SORTS: &'static [Sort] = &[$($ty::SORT),*];

            #[inline]
            fn from_words(words: &[Word], strings: &'a dyn StringSource) -> Self {
                ($($ty::from_word(words[$at], strings),)*)
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2));

/// The elements of a list in a record: the operands of a tuple, the cases of a switch and the like.
pub struct List<'a, T> {
    words: &'a [Word],
    stride: usize,
    strings: &'a dyn StringSource,
    read: fn(&[Word], &'a dyn StringSource) -> T,
    element: PhantomData<fn() -> T>,
}

impl<'a, T> List<'a, T> {
    #[inline]
    pub(crate) fn new(words: &'a [Word], strings: &'a dyn StringSource) -> Self
    where
        T: FromWords<'a>,
    {
        Self { words, stride: T::SORTS.len(), strings, read: T::from_words, element: PhantomData }
    }

    /// The words of the elements that are left.
    #[inline]
    pub(crate) fn words(&self) -> &'a [Word] {
        self.words
    }

    /// The element at a position, counted from the next one.
    #[inline]
    pub fn get(&self, position: usize) -> Option<T> {
        let words = self.words.get(position.checked_mul(self.stride)?..)?;
        (!words.is_empty()).then(|| (self.read)(words, self.strings))
    }

    /// Whether no element is left.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }
}

impl<T> Clone for List<'_, T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<T> Iterator for List<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let (element, rest) = self.words.split_at_checked(self.stride)?;
        self.words = rest;
        Some((self.read)(element, self.strings))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.words.len() / self.stride;
        (len, Some(len))
    }

    fn nth(&mut self, skipped: usize) -> Option<T> {
        self.words = self.words.get(skipped.saturating_mul(self.stride)..).unwrap_or_default();
        self.next()
    }
}

impl<T> DoubleEndedIterator for List<'_, T> {
    fn next_back(&mut self) -> Option<T> {
        let (rest, element) = self.words.split_at(self.words.len().checked_sub(self.stride)?);
        self.words = rest;
        Some((self.read)(element, self.strings))
    }
}

impl<T> ExactSizeIterator for List<'_, T> {}

impl<T: fmt::Debug> fmt::Debug for List<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
