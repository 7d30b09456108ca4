//! Integers some of whose values have names. A value without one is kept all the same.

use crate::ir::release::{Release, Releases};

/// The named values of one integer type.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Names {
    pub(crate) type_name: &'static str,
    /// Whether values are combined by `|`.
    pub(crate) is_flags: bool,
    /// Each value with its spelling in LLVM's text.
    pub(crate) values: &'static [(u32, &'static str)],
    /// For each of `values`, the releases that know it by that name.
    pub(crate) releases: &'static [Releases],
}

impl Names {
    pub(crate) fn name_of(&self, value: u32) -> Option<&'static str> {
        self.values.iter().find(|entry| entry.0 == value).map(|entry| entry.1)
    }

    /// The releases that know a value by name, if any does.
    #[inline]
    pub(crate) fn releases_of(&self, value: u64) -> Option<Releases> {
        let is_it = |entry: &(u32, &str)| u64::from(entry.0) == value;
        // Most tables are in the order of their values.
        let direct = usize::try_from(value).ok().filter(|&position| self.values.get(position).is_some_and(is_it));
        Some(self.releases[direct.or_else(|| self.values.iter().position(is_it))?])
    }

    /// The name that a release has for a value.
    pub(crate) fn name_in(&self, release: Release, value: u32) -> Option<&'static str> {
        let mut rows = self.values.iter().zip(self.releases);
        rows.find(|(entry, releases)| entry.0 == value && releases.contains(release)).map(|(entry, _)| entry.1)
    }

    pub(crate) fn value_of(&self, name: &str) -> Option<u32> {
        self.values.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }
}

/// Declares an integer newtype with named constants: `enum` for a choice, `flags` for a set of bits.
///
/// A row is `CONSTANT = number, "name";`, with `where since(N)` or its kin after a name that not all releases have.
macro_rules! named {
    ($(#[$doc:meta])* enum $name:ident { $($rows:tt)* }) => {
        $crate::ir::named::named!(@type false, $(#[$doc])* $name { $($rows)* });
    };
    ($(#[$doc:meta])* flags $name:ident { $($rows:tt)* }) => {
        $crate::ir::named::named!(@type true, $(#[$doc])* $name { $($rows)* });

        impl $name {
            /// No flag.
            pub const EMPTY: Self = Self(0);

            /// Whether all of `flags` are set.
            pub const fn contains(self, flags: Self) -> bool {
                self.0 & flags.0 == flags.0
            }

            /// These flags, less `flags`.
            #[must_use]
            pub const fn without(self, flags: Self) -> Self {
                Self(self.0 & !flags.0)
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }
    };
    (@type $is_flags:literal, $(#[$doc:meta])* $name:ident {
        $($constant:ident = $value:expr, $text:literal $(where $bound:ident $releases:tt)?;)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub(crate) u32);

        impl $name {
            $(
                #[doc = concat!("`", $text, "`")]
                pub const $constant: Self = Self($value);
            )*

            pub(crate) const NAMES: &'static $crate::ir::named::Names = &$crate::ir::named::Names {
                type_name: stringify!($name),
                is_flags: $is_flags,
                values: &[$(($value, $text)),*],
                releases: &[$($crate::ir::release::releases_of_row!($($bound $releases)?)),*],
            };

            /// The value with this number, whether it has a name or not.
            pub const fn from_number(number: u32) -> Self {
                Self(number)
            }

            /// The value's number.
            pub const fn number(self) -> u32 {
                self.0
            }

            /// The value's name, as LLVM's text spells it.
            pub fn name(self) -> Option<&'static str> {
                Self::NAMES.name_of(self.0)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self.name() {
                    Some(name) => f.write_str(name),
                    None => write!(f, "{}({:#x})", Self::NAMES.type_name, self.0),
                }
            }
        }

        $crate::ir::build::fields::conversions! {
            $name: $name => |value| $crate::ir::build::fields::Operand::Number(value.0.into());
        }

        impl<'a> $crate::ir::field::FromWord<'a> for $name {
            const SORT: $crate::ir::field::Sort = $crate::ir::field::Sort::Named(Self::NAMES);

            #[inline]
            fn from_word(word: $crate::ir::word::Word, strings: &'a dyn $crate::ir::table::StringSource) -> Self {
                Self(strings.int(word) as u32)
            }
        }
    };
}

pub(crate) use named;
