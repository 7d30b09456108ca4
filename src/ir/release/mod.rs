//! The releases of LLVM, and the way that a row of any table says which of them have it.
//!
//! Code never compares a release with a number. It asks `has` about a row: a kind, field, attribute, flag or named
//! number, or else a [`Feature`], a [`Spelling`] or a [`Rule`] of the verifier.

mod features;
mod rules;
mod spellings;

use std::fmt;

pub(crate) use features::Feature;
pub(crate) use rules::{Rule, SMALL_ARGUMENT_ALIGNMENT};
pub(crate) use spellings::Spelling;

use crate::error::{Result, ensure};

/// The major release of LLVM whose dialect a module speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Release(pub(crate) u32);

macro_rules! releases {
    ($($name:ident = $number:literal),*) => {
        impl Release {
            $(
                #[doc = concat!("LLVM ", $number, ".")]
                pub const $name: Self = Self($number);
            )*

            /// The supported releases, the oldest first.
            pub(crate) const ALL: &'static [Self] = &[$(Self::$name),*];
        }
    };
}

releases!(
    LLVM_7 = 7,
    LLVM_8 = 8,
    LLVM_9 = 9,
    LLVM_10 = 10,
    LLVM_11 = 11,
    LLVM_12 = 12,
    LLVM_13 = 13,
    LLVM_14 = 14,
    LLVM_15 = 15,
    LLVM_16 = 16,
    LLVM_17 = 17,
    LLVM_18 = 18,
    LLVM_19 = 19,
    LLVM_20 = 20,
    LLVM_21 = 21,
    LLVM_22 = 22,
    LLVM_23 = 23
);

impl Release {
    pub(crate) const OLDEST: Self = Self::ALL[0];
    /// The oldest that a module is taken to be for, unless something in it says that it is older.
    pub(crate) const PRESUMED: Self = Self::LLVM_14;
    pub(crate) const NEWEST: Self = Self::ALL[Self::ALL.len() - 1];

    /// The release with this major version, if it is supported.
    pub fn new(major: u32) -> Result<Self> {
        let (oldest, newest) = (Self::OLDEST.0, Self::NEWEST.0);
        ensure!(
            (oldest..=newest).contains(&major),
            Unsupported,
            "LLVM {major} is not supported: this irpack knows LLVM {oldest} to {newest}; for a newer one, upgrade irpack"
        );
        Ok(Self(major))
    }

    /// The major version.
    pub const fn number(self) -> u32 {
        self.0
    }

    /// Whether this release has what a row of a table describes.
    #[inline]
    pub(crate) fn has(self, row: impl InReleases) -> bool {
        row.releases().contains(self)
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LLVM {}", self.0)
    }
}

/// A run of releases. Either end may be open, and lie beyond those that are supported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Releases {
    pub(crate) first: Release,
    pub(crate) last: Release,
}

/// The releases from `first` on.
pub(crate) const fn since(first: u32) -> Releases {
    between(first, u32::MAX)
}

/// The releases up to and including `last`.
pub(crate) const fn until(last: u32) -> Releases {
    between(0, last)
}

/// The releases from `first` to `last`, both included.
pub(crate) const fn between(first: u32, last: u32) -> Releases {
    Releases { first: Release(first), last: Release(last) }
}

impl Releases {
    pub(crate) const ALL: Self = since(0);

    #[inline]
    pub(crate) const fn contains(self, release: Release) -> bool {
        self.first.0 <= release.0 && release.0 <= self.last.0
    }

    /// Why `release` cannot have `what`, unless it can.
    pub(crate) fn lack(self, what: impl fmt::Display, release: Release) -> Option<String> {
        let Self { first, last } = self;
        match release {
            _ if release < first => Some(format!("{what} needs {first}, and the module is for {release}")),
            _ if release > last => Some(format!("{what} exists only up to {last}, and the module is for {release}")),
            _ => None,
        }
    }
}

/// Something that only some releases have.
pub(crate) trait InReleases: Copy {
    fn releases(self) -> Releases;
}

impl InReleases for Releases {
    #[inline]
    fn releases(self) -> Releases {
        self
    }
}

/// The releases that a row's `where since(N)`, `where until(N)` or `where between(M, N)` gives: without one, all.
macro_rules! releases_of_row {
    () => {
        $crate::ir::release::Releases::ALL
    };
    ($bound:ident($($release:literal),*)) => {
        $crate::ir::release::$bound($($release),*)
    };
}

/// Declares an enum of things that only some releases have. A row is `Name = releases, "description";`.
macro_rules! release_table {
    ($(#[$doc:meta])* enum $table:ident { $($name:ident = $releases:expr, $description:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(not(all(feature = "link", feature = "parse")), allow(dead_code, reason = "a feature asks for some rows"))]
        pub(crate) enum $table {
            $(#[doc = $description] $name),*
        }

        impl $table {
            /// Its name in a message.
            #[allow(dead_code, reason = "not every table is spelled in a message")]
            pub(crate) const fn description(self) -> &'static str {
                match self { $(Self::$name => $description),* }
            }
        }

        impl $crate::ir::release::InReleases for $table {
            #[inline]
            fn releases(self) -> $crate::ir::release::Releases {
                match self { $(Self::$name => const { $releases }),* }
            }
        }
    };
}

pub(crate) use {release_table, releases_of_row};
