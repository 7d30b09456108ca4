//! Why a command stops.

use std::fmt::Display;
use std::io;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Clone, Debug)]
pub enum Failure {
    /// The command line asks for something that cannot be done.
    Usage(String),
    /// An input is bad, or an output cannot be written.
    Error(String),
    /// Whoever reads the output has had enough.
    ClosedPipe,
}

impl Failure {
    /// A failure of the file or module that `place` names.
    pub fn at(place: impl Display, cause: impl Display) -> Self {
        let (place, cause) = (format!("{place}: "), cause.to_string());
        // The library names the files that it opens itself.
        Self::Error(if cause.starts_with(&place) { cause } else { place + &cause })
    }

    pub fn of_writing(place: impl Display, error: irpack::Error) -> Self {
        let cause = std::error::Error::source(&error).and_then(|source| source.downcast_ref::<io::Error>());
        match cause.map(io::Error::kind) {
            Some(io::ErrorKind::BrokenPipe) => Self::ClosedPipe,
            _ => Self::at(place, error),
        }
    }
}
