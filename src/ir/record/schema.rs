//! Declaring the kinds of records, once for accessors, codecs, the printer and the generator.

use crate::ir::field::{FromWord, Sort};
use crate::ir::release::Releases;
use crate::ir::table::{Storage, StringSource};
use crate::ir::word::{Tag, Word};
use crate::ir::{attributes, constants, globals, groups, instructions, nodes, types};

/// One field of a kind of record.
#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) name: &'static str,
    pub(crate) sort: Sort,
    /// For the fields of nodes: the name in LLVM's text. Otherwise empty.
    pub(crate) label: &'static str,
    /// For the fields of nodes: the position in LLVM's record, unless that is irregular.
    pub(crate) operand: Option<u8>,
    pub(crate) role: Role,
    /// Those in which the field may be other than null.
    pub(crate) releases: Releases,
}

/// What a field means, where code treats the fields of many kinds alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Other,
    /// The scope that a node lies in.
    Scope,
    /// The file that a node comes from.
    File,
    /// A size or an offset, which is absent if zero, and which older releases hold as a plain number.
    Size,
    /// A string that may be empty. LLVM holds any other empty string of a node as none.
    MayBeEmpty,
}

/// The list that ends a kind of record. Each element is one word for each of `sorts`.
#[derive(Debug)]
pub(crate) struct Tail {
    pub(crate) name: &'static str,
    pub(crate) sorts: &'static [Sort],
}

/// One kind of record. Files store kinds and fields by position, so both are only ever appended.
///
/// A record with a tail holds all its fields and then the tail. One without holds its fields up to the last that
/// is not null.
#[derive(Debug)]
pub(crate) struct Schema {
    pub(crate) name: &'static str,
    /// The kind's name in LLVM's text, where it has one.
    pub(crate) label: &'static str,
    pub(crate) fields: &'static [Field],
    pub(crate) tail: Option<Tail>,
    /// The properties of the kind, as bits that its family's `traits` define.
    pub(crate) traits: u16,
    pub(crate) releases: Releases,
}

impl Schema {
    /// A kind that is written out rather than declared by `records!`.
    pub(crate) const fn new(name: &'static str, fields: &'static [Field], tail: Option<Tail>) -> Self {
        Self { name, label: "", fields, tail, traits: 0, releases: Releases::ALL }
    }

    /// The position of the field that has a role.
    pub(crate) fn position_of(&self, role: Role) -> Option<usize> {
        self.fields.iter().position(|field| field.role == role)
    }

    /// The sort of the word at a position, if a record of this kind can be that long.
    #[inline]
    pub(crate) fn sort_at(&self, position: usize) -> Option<Sort> {
        match self.fields.get(position) {
            Some(field) => Some(field.sort),
            None => self.tail.as_ref().map(|tail| tail.sorts[(position - self.fields.len()) % tail.sorts.len()]),
        }
    }

    /// The name of the field or list that a position falls in.
    pub(crate) fn name_at(&self, position: usize) -> &'static str {
        let tail = self.tail.as_ref().map_or("", |tail| tail.name);
        self.fields.get(position).map_or(tail, |field| field.name)
    }

    /// The stored form of a record: without the null fields at its end.
    #[inline]
    pub(crate) fn trim<'w>(&self, mut words: &'w [Word]) -> &'w [Word] {
        if self.tail.is_none() {
            while let [rest @ .., Word::NULL] = words {
                words = rest;
            }
        }
        words
    }
}

/// The kinds of the records that words with this tag name. `Kind as u8` indexes it.
#[inline]
pub(crate) const fn schemas(tag: Tag) -> &'static [Schema] {
    match tag {
        Tag::Type => types::SCHEMAS,
        Tag::Constant => constants::SCHEMAS,
        Tag::Global => globals::SCHEMAS,
        Tag::Node => nodes::SCHEMAS,
        Tag::Attribute => attributes::SCHEMAS,
        Tag::AttributeSet => attributes::SET_SCHEMAS,
        Tag::AttributeList => attributes::LIST_SCHEMAS,
        Tag::Comdat => globals::COMDAT_SCHEMAS,
        Tag::Instruction => instructions::SCHEMAS,
        Tag::Group => groups::SCHEMAS,
        Tag::Int | Tag::Wide | Tag::String | Tag::Argument | Tag::Block => &[],
    }
}

/// The storage that all records of a kind have. `None` for nodes, which choose.
pub(crate) const fn fixed_storage(tag: Tag, kind: u8) -> Option<Storage> {
    match tag {
        Tag::Node => None,
        Tag::Global | Tag::Comdat | Tag::Instruction => Some(Storage::Distinct),
        Tag::Type if kind == types::Kind::NamedStruct as u8 => Some(Storage::Distinct),
        _ => Some(Storage::Uniqued),
    }
}

/// A record, borrowed from a module or from a reader's page.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub(crate) kind: u8,
    pub(crate) storage: Storage,
    pub(crate) words: &'a [Word],
    pub(crate) strings: &'a dyn StringSource,
}

impl<'a> Record<'a> {
    /// The word at a position, or null past the end.
    #[inline]
    pub(crate) fn word(&self, position: usize) -> Word {
        self.words.get(position).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn get<T: FromWord<'a>>(&self, position: usize) -> T {
        T::from_word(self.word(position), self.strings)
    }
}

pub(crate) const fn position_of(names: &[&str], name: &str) -> usize {
    let mut position = 0;
    while !names[position].as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
        position += 1;
    }
    position
}

/// Declares a family of records.
///
/// A row is `Kind = "label" { field: Type, ... } [list: Element]`, where the list is optional and a node's field
/// goes on with `= "label" @ operand`. A label may be followed by `as TRAIT | ...`, a field by `as Role`, and either
/// by `where since(N)` or `where until(N)`. It makes the enum `Kind`, `SCHEMAS`, the positions `at::Kind::field` (the
/// list's name gives its start, and `at::Kind::FIELDS` the number of fields), a view for each kind, and the enum of
/// those views.
macro_rules! records {
    (
        $(#[$family_doc:meta])* enum $family:ident { $($extra:tt)* }
        $(
            $(#[$doc:meta])* $kind:ident = $label:literal
            $(as $($trait:ident)|+)? $(where $bound:ident $releases:tt)? {
                $(
                    $(#[$field_doc:meta])* $field:ident: $ty:ty $(= $text:literal $(@ $operand:literal)?)?
                    $(as $role:ident)? $(where $field_bound:ident $field_releases:tt)?
                ),* $(,)?
            } $([$(#[$tail_doc:meta])* $tail:ident: $element:ty])?
        )*
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u8)]
        pub(crate) enum Kind { $($kind),* }

        #[allow(dead_code)]
        impl Kind {
            pub(crate) const ALL: &'static [Self] = &[$(Self::$kind),*];

            #[inline]
            pub(crate) fn of(kind: u8) -> Self {
                Self::ALL[usize::from(kind)]
            }

            #[inline]
            pub(crate) fn schema(self) -> &'static $crate::ir::schema::Schema {
                &SCHEMAS[self as usize]
            }
        }

        impl $crate::ir::release::InReleases for Kind {
            #[inline]
            fn releases(self) -> $crate::ir::release::Releases {
                self.schema().releases
            }
        }

        pub(crate) const SCHEMAS: &[$crate::ir::schema::Schema] = &[$($kind::SCHEMA),*];

        #[allow(non_snake_case, non_upper_case_globals, dead_code)]
        pub(crate) mod at {
            $(pub(crate) mod $kind {
                const NAMES: &[&str] = &[$(stringify!($field)),*];
                pub(crate) const FIELDS: usize = NAMES.len();
                $(pub(crate) const $field: usize = $crate::ir::schema::position_of(NAMES, stringify!($field));)*
                $(pub(crate) const $tail: usize = FIELDS;)?
            })*
        }

        $(#[$family_doc])*
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        pub enum $family<'a> {
            $($(#[$doc])* $kind($kind<'a>),)*
            $($extra)*
        }

        impl<'a> $family<'a> {
            #[inline]
            pub(crate) fn of(record: $crate::ir::schema::Record<'a>) -> Self {
                match Kind::of(record.kind) {
                    $(Kind::$kind => Self::$kind($kind(record)),)*
                }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy)]
            pub struct $kind<'a>(#[allow(dead_code)] pub(crate) $crate::ir::schema::Record<'a>);

            impl<'a> $kind<'a> {
                const SCHEMA: $crate::ir::schema::Schema = $crate::ir::schema::Schema {
                    name: stringify!($kind),
                    label: $label,
                    traits: 0 $($(| traits::$trait)+)?,
                    releases: $crate::ir::release::releases_of_row!($($bound $releases)?),
                    fields: &[$($crate::ir::schema::Field {
                        name: stringify!($field),
                        sort: <$ty as $crate::ir::field::FromWord<'a>>::SORT,
                        label: concat!($($text)?),
                        operand: $crate::ir::schema::optional!($($($operand)?)?),
                        role: [$($crate::ir::schema::Role::$role,)? $crate::ir::schema::Role::Other][0],
                        releases: $crate::ir::release::releases_of_row!($($field_bound $field_releases)?),
                    }),*],
                    tail: $crate::ir::schema::optional!($($crate::ir::schema::Tail {
                        name: stringify!($tail),
                        sorts: <$element as $crate::ir::field::FromWords<'a>>::SORTS,
                    })?),
                };

                $(
                    #[doc = concat!("The field `", stringify!($field), "`", $(", `", $text, ":` in LLVM's text",)? ".")]
                    $(#[$field_doc])*
                    #[inline]
                    pub fn $field(&self) -> $ty {
                        self.0.get(at::$kind::$field)
                    }
                )*

                $(
                    #[doc = concat!("The list `", stringify!($tail), "`.")]
                    $(#[$tail_doc])*
                    #[inline]
                    pub fn $tail(&self) -> $crate::ir::List<'a, $element> {
                        $crate::ir::List::new(&self.0.words[at::$kind::$tail..], self.0.strings)
                    }
                )?
            }

            impl std::fmt::Debug for $kind<'_> {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    f.debug_struct(stringify!($kind))
                        $(.field(stringify!($field), &self.$field()))*
                        $(.field(stringify!($tail), &self.$tail()))?
                        .finish()
                }
            }
        )*
    };
}

macro_rules! optional {
    () => {
        None
    };
    ($value:expr) => {
        Some($value)
    };
}

pub(crate) use {optional, records};

/// A field of a schema that is written out rather than declared by `records!`.
pub(crate) const fn field(name: &'static str, sort: Sort) -> Field {
    Field { name, sort, label: "", operand: None, role: Role::Other, releases: Releases::ALL }
}
