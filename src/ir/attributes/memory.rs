//! `memory(...)`, and the flags that said the same up to LLVM 15.

use std::fmt::{self, Write};

use super::AttributeName as Name;
use super::syntax::{Mistake, Spelt, Token, Tokens};
use super::value::Forms;
use crate::error::Result;
use crate::ir::release::{InReleases, Release, Releases, Spelling, since};
use crate::ir::{AttributeId, AttributeSetId, Module};

/// What may be done to some memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Access {
    /// `none`
    None,
    /// `read`
    Read,
    /// `write`
    Write,
    /// `readwrite`
    ReadWrite,
}

/// By their two bits.
const ACCESSES: [(Access, &str); 4] =
    [(Access::None, "none"), (Access::Read, "read"), (Access::Write, "write"), (Access::ReadWrite, "readwrite")];

impl Access {
    /// Whether it may read.
    pub fn reads(self) -> bool {
        matches!(self, Self::Read | Self::ReadWrite)
    }

    /// Whether it may write.
    pub fn writes(self) -> bool {
        matches!(self, Self::Write | Self::ReadWrite)
    }

    fn of_bits(bits: u64) -> Self {
        ACCESSES[bits as usize & 3].0
    }

    fn or(self, other: Self) -> Self {
        Self::of_bits(self as u64 | other as u64)
    }
}

/// A part of memory that `memory` tells from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MemoryLocation {
    /// `argmem`: what the pointer arguments point to.
    Arguments,
    /// `inaccessiblemem`: what the module cannot name.
    Inaccessible,
    /// `errnomem`, from LLVM 21.
    Errno,
    /// All the rest.
    Other,
    /// `target_mem0`, from LLVM 22.
    Target0,
    /// `target_mem1`, from LLVM 22.
    Target1,
}

use MemoryLocation::*;

/// The top byte of the number is its version. By version: the releases that read it, and the order of its locations,
/// which have two bits each.
const VERSIONS: [(Releases, &[MemoryLocation]); 3] = [
    (Releases::ALL, &[Arguments, Inaccessible, Other]),
    (since(21), &[Arguments, Inaccessible, Errno, Other, Target0, Target1]),
    (since(23), &[Arguments, Inaccessible, Errno, Other, Target0, Target1]),
];
const VERSION_SHIFT: u32 = 56;
const TARGET_BITS: u64 = 0xffff_ff00;

/// In the order of printing. `Other` has no label.
const LABELS: [(MemoryLocation, &str); 5] = [
    (Arguments, "argmem"),
    (Inaccessible, "inaccessiblemem"),
    (Errno, "errnomem"),
    (Target0, "target_mem0"),
    (Target1, "target_mem1"),
];
const JOINT_LABEL: &str = "target_mem";

/// What each flag of old allows. Of those that a value fits, the first of each list is the one to write.
const OLD_ACCESSES: [(Name, Memory); 3] = [
    (Name::READNONE, Memory::NONE),
    (Name::READONLY, Memory::everywhere(Access::Read)),
    (Name::WRITEONLY, Memory::everywhere(Access::Write)),
];
const OLD_LOCATIONS: [(Name, Memory); 3] = [
    (Name::ARGMEMONLY, Memory::only(Arguments)),
    (Name::INACCESSIBLEMEMONLY, Memory::only(Inaccessible)),
    (Name::INACCESSIBLEMEM_OR_ARGMEMONLY, Memory::only(Arguments).with(Inaccessible, Access::ReadWrite)),
];

/// `memory(...)`: what a function or call may do to each part of memory.
///
/// Up to LLVM 15 it is `readnone`, `readonly`, `writeonly`, `argmemonly` and their kin on the function. A location
/// that a release lacks reads as [`MemoryLocation::Other`] does, and is built by allowing more elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Memory([Access; 6]);

impl Memory {
    /// `memory(none)`
    pub const NONE: Self = Self::everywhere(Access::None);
    /// `memory(readwrite)`, which is what holds without the attribute.
    pub const ANY: Self = Self::everywhere(Access::ReadWrite);

    /// The same access to all of memory.
    pub const fn everywhere(access: Access) -> Self {
        Self([access; 6])
    }

    const fn only(location: MemoryLocation) -> Self {
        Self::NONE.with(location, Access::ReadWrite)
    }

    /// This, with another access to one location.
    #[must_use]
    pub const fn with(mut self, location: MemoryLocation, access: Access) -> Self {
        self.0[location as usize] = access;
        self
    }

    /// The access to one location.
    pub const fn at(self, location: MemoryLocation) -> Access {
        self.0[location as usize]
    }

    /// What may be done to any location.
    pub fn anywhere(self) -> Access {
        self.0.into_iter().fold(Access::None, Access::or)
    }

    /// What both allow, as for a call and its callee.
    #[must_use]
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| Access::of_bits(self.0[at] as u64 & other.0[at] as u64)))
    }

    /// What a flag of old allows, if it is one.
    pub(crate) fn of_old_flag(name: Name) -> Option<Self> {
        OLD_ACCESSES.iter().chain(&OLD_LOCATIONS).find(|row| row.0 == name).map(|row| row.1)
    }

    /// The releases that read this number, if any does.
    pub(crate) fn releases_of(value: u64) -> Option<Releases> {
        let releases = VERSIONS.get((value >> VERSION_SHIFT) as usize)?.0;
        // The two target locations came a release after the version that holds them.
        let of_targets = Spelling::TargetMemory.releases();
        Some(if value & TARGET_BITS != 0 && releases.first < of_targets.first { of_targets } else { releases })
    }

    /// What a number means to a release. An unknown version is taken for the newest.
    pub(crate) fn unpack(value: u64, release: Release) -> Self {
        let order = VERSIONS[((value >> VERSION_SHIFT) as usize).min(VERSIONS.len() - 1)].1;
        let mut memory = Self::NONE;
        for (position, &location) in order.iter().enumerate() {
            memory = memory.with(location, Access::of_bits(value >> (2 * position)));
        }
        let other = memory.at(Other);
        if !order.contains(&Errno) {
            memory = memory.with(Errno, other);
        }
        if !release.has(Spelling::TargetMemory) && [Target0, Target1].map(|at| memory.at(at)) == [Access::None; 2] {
            memory = memory.with(Target0, other).with(Target1, other);
        }
        memory
    }

    /// The number that a release writes.
    pub(crate) fn pack(self, release: Release) -> u64 {
        let (version, memory) = (version_of(release), self.widened(release));
        let order = VERSIONS[version].1.iter().filter(|location| location.is_in(release));
        let bits = order.enumerate().map(|(position, &location)| (memory.at(location) as u64) << (2 * position));
        bits.sum::<u64>() | (version as u64) << VERSION_SHIFT
    }

    /// The same without the locations that a release lacks. `errno` was other memory, and the target's inaccessible.
    fn widened(mut self, release: Release) -> Self {
        for (location, home) in [(Errno, Other), (Target0, Inaccessible), (Target1, Inaccessible)] {
            if !location.is_in(release) && self.at(location).or(self.at(Other)) != self.at(Other) {
                self = self.with(home, self.at(home).or(self.at(location)));
            }
        }
        let lacking = LABELS.iter().filter(|row| !row.0.is_in(release));
        lacking.fold(self, |memory, row| memory.with(row.0, memory.at(Other)))
    }
}

fn version_of(release: Release) -> usize {
    VERSIONS.iter().rposition(|version| release.has(version.0)).unwrap_or(0)
}

impl MemoryLocation {
    fn is_in(self, release: Release) -> bool {
        VERSIONS[version_of(release)].1.contains(&self)
            && (release.has(Spelling::TargetMemory) || !matches!(self, Target0 | Target1))
    }
}

impl Forms for Memory {
    const NAMES: &'static [Name] = &[
        Name::MEMORY,
        OLD_ACCESSES[0].0,
        OLD_ACCESSES[1].0,
        OLD_ACCESSES[2].0,
        OLD_LOCATIONS[0].0,
        OLD_LOCATIONS[1].0,
        OLD_LOCATIONS[2].0,
    ];

    fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
        let number = module.attribute_number(set, Name::MEMORY).filter(|&value| Self::releases_of(value).is_some());
        let names = module.attribute_set(set).attributes().filter_map(|id| module.attribute(id).name());
        let all = names.filter_map(Self::of_old_flag).chain(number.map(|value| Self::unpack(value, module.release)));
        all.reduce(Self::intersection)
    }

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
        if Name::MEMORY.is_in(module.release) {
            return module.promise(Name::MEMORY, self.pack(module.release));
        }
        let memory = self.widened(module.release);
        let fitting = |rows: [(Name, Self); 3]| rows.into_iter().find(|row| memory.intersection(row.1) == memory);
        let flags = [fitting(OLD_ACCESSES), fitting(OLD_LOCATIONS).filter(|_| memory != Self::NONE)];
        flags.into_iter().flatten().map(|row| module.flag_attribute(row.0)).collect()
    }
}

impl Spelt for Memory {
    fn print(value: u64, release: Release, out: &mut dyn Write) -> fmt::Result {
        let memory = Self::unpack(value, release);
        let (other, mut separator) = (memory.at(Other), "");
        if other != Access::None || memory == Self::NONE {
            out.write_str(ACCESSES[other as usize].1)?;
            separator = ", ";
        }
        let is_joint = release.has(Spelling::JointTargetMemory) && memory.at(Target0) == memory.at(Target1);
        for (location, label) in LABELS.into_iter().filter(|row| memory.at(row.0) != other) {
            let label = match location {
                Target0 if is_joint => JOINT_LABEL,
                Target1 if is_joint => continue,
                _ => label,
            };
            write!(out, "{separator}{label}: {}", ACCESSES[memory.at(location) as usize].1)?;
            separator = ", ";
        }
        Ok(())
    }

    fn parse(tokens: &mut Tokens<'_>, release: Release) -> Result<u64, Mistake> {
        const ACCESS: &str = "`none`, `read`, `write` or `readwrite`";
        let single = LABELS.into_iter().filter(|row| row.0.is_in(release)).map(|row| ([row.0; 2], row.1));
        let labels =
            single.chain(release.has(Spelling::JointTargetMemory).then_some(([Target0, Target1], JOINT_LABEL)));
        let (mut memory, mut has_label) = (Self::NONE, false);
        loop {
            if tokens.is_at_label() {
                let [first, second] = tokens.keyword("a location of memory that the release has", labels.clone())?;
                tokens.eat(Token::Mark(b':'));
                let access = tokens.keyword(ACCESS, ACCESSES)?;
                (memory, has_label) = (memory.with(first, access).with(second, access), true);
            } else if has_label {
                return Err(tokens.expected("a location and `:`, as the access to all other memory comes first"));
            } else {
                memory = Self::everywhere(tokens.keyword(ACCESS, ACCESSES)?);
            }
            if !tokens.eat_comma() {
                return Ok(memory.pack(release));
            }
        }
    }
}
