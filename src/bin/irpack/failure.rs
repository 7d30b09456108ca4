//! Why a command stops.

use std::fmt::Display;
use std::io;

use irpack::TextPosition;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Clone, Debug)]
pub enum Failure {
    /// The command line asks for something that cannot be done.
    Usage(String),
    /// An input is bad, or an output cannot be written.
    Error(String),
    /// A text has a mistake, which two more lines show.
    InText { message: String, excerpt: String },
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

    /// A failure at a position in the text that `place` names.
    pub fn in_text(place: impl Display, position: &TextPosition, cause: impl Display) -> Self {
        Self::InText { message: format!("{place}:{position}: {cause}"), excerpt: position.excerpt() }
    }

    pub fn json_on_standard_output() -> Self {
        Self::Usage("--json and `-o -` both need standard output; did you mean --to json?".into())
    }

    pub fn of_writing(place: impl Display, error: irpack::Error) -> Self {
        let cause = std::error::Error::source(&error).and_then(|source| source.downcast_ref::<io::Error>());
        match cause.map(io::Error::kind) {
            Some(io::ErrorKind::BrokenPipe) => Self::ClosedPipe,
            _ => Self::at(place, error),
        }
    }
}
