//! The model of an LTO summary.

mod codes;
mod guid;
mod parts;
mod releases;
mod views;

pub(crate) use codes::{AllocationKind, ReferenceAccess};
pub use codes::{EntryFlags, FunctionFlags, Hotness, VariableFlags};
pub(crate) use guid::{UNKNOWN_SOURCE, guid_of_name};
pub(crate) use parts::{
    Allocation, AllocationContext, CallStack, ContextSize, FunctionDetails, FunctionSummary, Offsets, ParameterAccess,
    ParameterPass, Placed, TypeVtables, VariableSummary, VirtualCall, summary_table,
};
pub use parts::{Call, Entry, Reference, Summary};
pub(crate) use releases::{KNOWN_VERSIONS, SummaryFeature, check_version, flags_in, version_of};

use crate::error::{Error, ErrorKind, Result, ensure};
use crate::ir::{GlobalId, Release};

/// The kind of link-time optimisation that a summary is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SummaryKind {
    /// ThinLTO, which optimises each module by itself, with what it imports from the others.
    #[default]
    Thin,
    /// Full LTO, which merges the modules.
    Full,
}

/// What a summary calls or refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A global of the module.
    Global(GlobalId),
    /// A global that only a profile names, by the hash of its name.
    Guid(u64),
}

/// The module's vtables are in a second module of the same file, if it has any.
pub(crate) const SPLIT_UNIT: u64 = 8;
/// The module may take part in both kinds of LTO.
pub(crate) const UNIFIED_LTO: u64 = 512;

/// A module hash has this many words.
pub(crate) const HASH_WORDS: usize = 5;

/// The most that LLVM holds of a relative block frequency.
pub(crate) const MAX_RELATIVE_FREQUENCY: u32 = (1 << 28) - 1;

impl Summary {
    /// A summary without entries, as a release writes it.
    pub(crate) fn new(kind: SummaryKind, release: Release) -> Self {
        Self { kind, version: version_of(release), ..Self::default() }
    }

    /// Checks what the types do not, and puts entries and references in the order that bitcode needs. Every reader
    /// calls it, once it knows that the globals exist.
    pub(crate) fn settle(&mut self) -> Result<()> {
        let version = check_version(self.version.into())?;
        let words = self.hash.len();
        ensure!(words == 0 || words == HASH_WORDS, Malformed, "a module hash has {HASH_WORDS} words, not {words}");
        for entry in &mut self.entries {
            let kinds = [entry.function.is_some(), entry.variable.is_some(), entry.aliasee.is_some()];
            let is_one = kinds.iter().filter(|&&is_it| is_it).count() == 1;
            ensure!(is_one, Malformed, "an entry is not of exactly one kind");
            let is_possible = match kinds {
                [true, ..] => {
                    entry.calls().iter().all(|call| call.is_possible())
                        && entry.references.iter().all(|reference| reference.access.is_in_version(version))
                }
                [_, true, _] => entry.references.iter().all(|reference| reference.access == ReferenceAccess::ANY),
                _ => entry.references.is_empty(),
            };
            ensure!(is_possible, Malformed, "an entry has a call or a reference that bitcode cannot hold");
            entry.references.sort_by_key(|reference| reference.access);
        }
        self.entries.sort_by_key(|entry| (entry.aliasee.is_some(), entry.variable.is_some()));
        Ok(())
    }
}

#[cfg(feature = "parse")]
impl crate::ir::Module {
    /// Whether the module flag `ThinLTO` says that a summary of it is for full LTO.
    pub(crate) fn is_marked_for_full_lto(&self) -> bool {
        self.module_flag("ThinLTO").and_then(|flag| self.constant(flag.as_constant()?).as_i64()) == Some(0)
    }
}

impl Error {
    /// Makes an error in reading a summary say how to go on without it.
    #[cold]
    pub(crate) fn without_summary(self, remedy: &str) -> Self {
        if matches!(self.kind(), ErrorKind::LimitExceeded | ErrorKind::Io) {
            return self;
        }
        let message = format!("the LTO summary cannot be read: {}. To go on without it, {remedy}", self.message());
        Self::new(self.kind(), message).at_place_of(self)
    }
}

impl Call {
    fn is_possible(&self) -> bool {
        self.relative_frequency <= MAX_RELATIVE_FREQUENCY
    }

    pub(crate) fn to(callee: Target) -> Self {
        Self { callee, hotness: Hotness::UNKNOWN, is_tail: false, relative_frequency: 0 }
    }
}

impl FunctionSummary {
    /// The details, which are empty if there are none.
    pub(crate) fn details(&self) -> &FunctionDetails {
        static NONE: std::sync::LazyLock<FunctionDetails> = std::sync::LazyLock::new(FunctionDetails::default);
        self.details.as_deref().unwrap_or(&NONE)
    }
}

impl FunctionDetails {
    /// The form in which a function holds them.
    pub(crate) fn if_any(self) -> Option<Box<Self>> {
        (self != Self::default()).then(|| Box::new(self))
    }
}
