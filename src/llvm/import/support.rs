//! Telling the user that a file is outside the releases that are supported.

use std::fmt::Display;

use super::file::Identity;
use crate::error::{Error, ErrorKind, error};
use crate::ir::Release;
use crate::llvm::evidence::named_by;

/// The oldest release that is read. Up to the oldest that the model has, a module is raised to that.
const OLDEST: &str = "3.8";
const OLDEST_MAJOR: u32 = 3;
const NEWEST: u32 = Release::NEWEST.number();

/// Which end of the supported range a file lies beyond.
#[derive(Clone, Copy, Debug)]
pub(super) enum Side {
    Older,
    Newer,
}

impl Side {
    pub(super) fn of(release: Release) -> Option<Self> {
        match release.number() {
            ..OLDEST_MAJOR => Some(Self::Older),
            OLDEST_MAJOR..=NEWEST => None,
            _ => Some(Self::Newer),
        }
    }
}

fn producer(identity: &Identity) -> String {
    match &identity.producer {
        Some(producer) => format!("\"{}\"", producer[..producer.len().min(80)].escape_ascii()),
        None => "a producer that does not name itself".into(),
    }
}

fn remedy(side: Side) -> String {
    match side {
        Side::Older => "rewrite it with a supported release, as in `opt old.bc -o new.bc`".into(),
        Side::Newer => "upgrade irpack, or build the file with a supported release".into(),
    }
}

#[cold]
pub(super) fn refusal(side: Side, identity: &Identity, why: impl Display) -> Error {
    let age = match side {
        Side::Older => "old",
        Side::Newer => "new",
    };
    let (producer, remedy) = (producer(identity), remedy(side));
    error!(
        Unsupported,
        "the bitcode from {producer} is too {age}: {why}. irpack reads LLVM {OLDEST} to {NEWEST}; {remedy}"
    )
}

const TOO_OLD: &str = "it holds ";

/// The error for a form that only releases before the oldest supported one write.
#[cold]
pub(super) fn too_old(what: impl Display) -> Error {
    error!(Unsupported, "{TOO_OLD}{what}")
}

/// Adds what the producer has to do with a failure to read its module.
#[cold]
pub(super) fn explain(error: Error, identity: &Identity) -> Error {
    let named = identity.producer.as_deref().and_then(named_by).and_then(Side::of);
    let side = named.or(error.message().starts_with(TOO_OLD).then_some(Side::Older));
    let explained = match (error.kind(), side) {
        (ErrorKind::Unsupported | ErrorKind::Malformed, Some(side)) => refusal(side, identity, error.message()),
        (ErrorKind::Unsupported, None) => error!(
            Unsupported,
            "{}: the bitcode from {} is damaged or too new. irpack reads LLVM {OLDEST} to {NEWEST}; {}",
            error.message(),
            producer(identity),
            remedy(Side::Newer),
        ),
        _ => return error,
    };
    explained.at_place_of(error)
}
