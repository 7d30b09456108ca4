//! What a summary holds in each release, and in each version of its records.

use std::ops::RangeInclusive;

use super::{EntryFlags, FunctionFlags, ReferenceAccess, Summary, VariableFlags};
use crate::error::{Result, ensure};
use crate::ir::named::Names;
use crate::ir::release::{Releases, between, release_table, since, until};
use crate::ir::{Release, Visibility};

release_table! {
    /// Something that the summaries of only some releases have.
    enum SummaryFeature {
        ImportsOnlyToInline = until(7), "a function that is `noinline` or has variable arguments as not importable";
        UnitFlags = since(8), "the flags of the whole summary";
        GroupedConstantCalls = since(8), "parentheses around a virtual call with its arguments";
        Vtables = since(9), "the functions of vtables, and the vtables of types";
        WriteOnlyConstants = between(9, 10), "a constant as maybe write-only";
        CallVisibility = since(11), "the visibility of a vtable's calls";
        ClosingLines = since(11), "`flags` and `blockcount` in the text";
        BlockCount = between(11, 16), "the number of basic blocks, without being asked";
        Visibilities = since(13), "the visibility of an entry";
        LiveResolvers = since(15), "the resolvers of ifuncs as live";
        MemoryProfiles = since(16), "allocations and call stacks";
        TailCalls = since(18), "a mark on tail calls, and a hotness on the calls of a function without a profile";
        SemicolonInGuids = since(18), "`;` rather than `:` between the file and the name of a local";
        FunctionInBlockAddress = until(20), "the function of a stored `blockaddress` as a reference";
    }
}

/// The version of the summary that each release writes.
const VERSIONS: [(Releases, u32); 8] = [
    (until(7), 4),
    (between(8, 8), 6),
    (between(9, 9), 7),
    (between(10, 10), 8),
    (between(11, 18), 9),
    (between(19, 19), 10),
    (between(20, 22), 12),
    (since(23), 14),
];

pub(crate) const KNOWN_VERSIONS: RangeInclusive<u32> = VERSIONS[0].1..=VERSIONS[VERSIONS.len() - 1].1;

pub(crate) fn version_of(release: Release) -> u32 {
    VERSIONS.iter().find(|row| release.has(row.0)).map_or(*KNOWN_VERSIONS.end(), |row| row.1)
}

pub(crate) fn check_version(version: u64) -> Result<u32> {
    let (oldest, newest) = KNOWN_VERSIONS.into_inner();
    let is_known = (oldest.into()..=newest.into()).contains(&version);
    ensure!(is_known, Unsupported, "the summary has version {version}, and irpack knows {oldest} to {newest}");
    Ok(version as u32)
}

impl ReferenceAccess {
    /// Whether the records of a version can say this of a reference.
    pub(crate) fn is_in_version(self, version: u32) -> bool {
        match self {
            Self::ANY => true,
            Self::READ_ONLY => version >= 5,
            Self::WRITE_ONLY => version >= 7,
            _ => false,
        }
    }
}

/// The flags of a table that a release has.
pub(crate) fn flags_in(names: &Names, release: Release) -> u32 {
    names.values.iter().filter(|row| names.name_in(release, row.0).is_some()).fold(0, |all, row| all | row.0)
}

impl Summary {
    /// Takes out the flags and fields that a release does not have.
    pub(crate) fn fit_to(&mut self, release: Release) {
        let [of_entries, of_functions, of_variables] =
            [EntryFlags::NAMES, FunctionFlags::NAMES, VariableFlags::NAMES].map(|names| flags_in(names, release));
        for entry in &mut self.entries {
            entry.flags.0 &= of_entries;
            if !release.has(SummaryFeature::Visibilities) {
                entry.visibility = Visibility::DEFAULT;
            }
            entry.function.iter_mut().for_each(|function| function.flags.0 &= of_functions);
            if let Some(variable) = &mut entry.variable {
                variable.flags.0 &= of_variables;
                variable.call_visibility *= u32::from(release.has(SummaryFeature::CallVisibility));
            }
        }
        self.flags *= u64::from(release.has(SummaryFeature::UnitFlags));
    }
}
