//! Saying what cannot be exported, and where it is.

use std::fmt::{Debug, Display};

use super::Exporter;
use crate::error::{Error, Result, error};
use crate::ir::release::{Feature, InReleases, Releases};
use crate::ir::word::Word;
use crate::ir::{Align, Global};

/// LLVM reads alignments up to 2^32, which is written as one more than its exponent.
const MAX_ALIGN_CODE: u32 = 33;

#[cold]
pub(super) fn inexpressible(what: impl Display) -> Error {
    error!(Unexportable, "bitcode cannot express {what}")
}

/// Returns [`inexpressible`] unless the condition holds.
macro_rules! expressible {
    ($condition:expr, $($what:tt)*) => {
        if !$condition {
            return Err($crate::llvm::export::refusal::inexpressible(format_args!($($what)*)));
        }
    };
}

pub(super) use expressible;

/// The place of an error in a global.
pub(super) fn place_of(global: Global<'_>) -> String {
    match global.name() {
        [] => format!("the unnamed global {}", global.id().index()),
        name => format!("@{}", name.escape_ascii()),
    }
}

/// The number of an enumerated value, if the value has a name. A reader takes other numbers for some default.
pub(super) fn named(value: impl Debug, name: Option<&str>, number: u32) -> Result<u32> {
    expressible!(name.is_some(), "{value:?}");
    Ok(number)
}

/// Calls [`named`] on one of the model's enumerated values.
macro_rules! number_of {
    ($value:expr) => {{
        let value = $value;
        $crate::llvm::export::refusal::named(value, value.name(), value.number())
    }};
}

pub(super) use number_of;

impl Exporter<'_> {
    /// The operand for an alignment field.
    #[inline]
    pub(super) fn align_code(&self, align: Word) -> Result<u32> {
        if align.0 >= Word::from(Align::LARGE).0 {
            expressible!(align.0 <= MAX_ALIGN_CODE, "an alignment above 2^32");
            self.require(Feature::LargeAlignments)?;
        }
        Ok(align.0)
    }

    /// Requires that the module's release has a kind of record.
    #[inline]
    pub(super) fn require_kind(&self, kind: impl InReleases, name: &str) -> Result<()> {
        if self.release.has(kind) { Ok(()) } else { Err(self.lacks(Some(kind.releases()), format_args!("`{name}`"))) }
    }

    #[inline]
    pub(super) fn has(&self, feature: Feature) -> bool {
        self.release.has(feature)
    }

    #[inline]
    pub(super) fn require(&self, feature: Feature) -> Result<()> {
        if self.has(feature) { Ok(()) } else { Err(self.lacks(Some(feature.releases()), feature.description())) }
    }

    /// Requires that the module's release is among those that have something, if any does.
    #[inline]
    pub(super) fn require_in(&self, releases: Option<Releases>, what: impl Display) -> Result<()> {
        if releases.is_some_and(|releases| self.release.has(releases)) {
            Ok(())
        } else {
            Err(self.lacks(releases, what))
        }
    }

    #[cold]
    pub(super) fn lacks(&self, releases: Option<Releases>, what: impl Display) -> Error {
        match releases.and_then(|releases| releases.lack(&what, self.release)) {
            Some(why) => error!(Unexportable, "{why}"),
            None => error!(Unexportable, "no supported release of LLVM has {what}"),
        }
    }
}
