//! The one error type of the crate.

use std::borrow::Cow;
use std::fmt;

use crate::TextPosition;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for matching on. The [`Error`] has the details.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Reading or writing a file or stream failed.
    Io,
    /// The input is empty or in none of the formats asked for.
    UnknownFormat,
    /// The input is an object file or archive without bitcode in it.
    NoBitcode,
    /// The input ends too early.
    Truncated,
    /// A checksum does not match the bytes under it.
    Checksum,
    /// The input breaks the rules of its format.
    Malformed,
    /// The input is older or newer than this version reads, or holds a record that it does not know.
    Unsupported,
    /// The input is past one of the [`Limits`](crate::Limits).
    LimitExceeded,
    /// Nothing has the name that was asked for.
    NotFound,
    /// A call to build or edit was refused. The module is as it was.
    Misuse,
    /// The module holds a temporary node or a forward reference that was never resolved.
    Unresolved,
    /// The module holds something that the bitcode of its LLVM release cannot express.
    Unexportable,
    /// The module breaks a rule of the IR.
    Invalid,
    /// Two modules cannot be linked, as when both define a symbol.
    Conflict,
}

/// A failure, with its cause and its place.
pub struct Error(Box<Details>);

struct Details {
    kind: ErrorKind,
    message: String,
    offset: Option<u64>,
    position: Option<TextPosition>,
    block: Option<Cow<'static, str>>,
    /// The word of the record at fault, for a reader that can say where in its input that is.
    record: Option<u32>,
    /// Innermost first.
    places: Vec<String>,
    source: Option<Box<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let message = message.to_string();
        let places = Vec::new();
        Self(Box::new(Details {
            kind,
            message,
            offset: None,
            position: None,
            block: None,
            record: None,
            places,
            source: None,
        }))
    }

    /// Sets the byte offset, unless a more exact one is already known.
    #[cold]
    pub(crate) fn at_offset(mut self, offset: u64) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    #[cfg(feature = "parse")]
    #[cold]
    pub(crate) fn at_position(mut self, position: TextPosition) -> Self {
        self.0.position = Some(position);
        self
    }

    /// Sets the block, unless an inner one is already known.
    #[cold]
    pub(crate) fn in_block(mut self, block: impl Into<Cow<'static, str>>) -> Self {
        self.0.block.get_or_insert_with(|| block.into());
        self
    }

    #[cold]
    pub(crate) fn in_record(mut self, word: u32) -> Self {
        self.0.record = Some(word);
        self
    }

    #[cfg(feature = "serde")]
    pub(crate) fn record(&self) -> Option<u32> {
        self.0.record
    }

    /// Adds an enclosing place, such as a function, an archive member or a path.
    #[cold]
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        self.0.places.push(place.to_string());
        self
    }

    /// Takes the offset, the block and the places of the error that this one restates.
    #[cold]
    pub(crate) fn at_place_of(mut self, other: Self) -> Self {
        (self.0.offset, self.0.block, self.0.places) = (other.0.offset, other.0.block, other.0.places);
        self
    }

    #[cold]
    pub(crate) fn with_source(mut self, source: impl std::error::Error + Send + Sync + 'static) -> Self {
        self.0.source = Some(Box::new(source));
        self
    }

    /// The same cause and place, for another thing that it touches.
    #[cfg(feature = "pack")]
    pub(crate) fn repeated(&self) -> Self {
        let error = self.0.places.iter().fold(Self::new(self.kind(), self.message()), Self::within);
        let error = self.offset().into_iter().fold(error, Self::at_offset);
        self.block().map(str::to_owned).into_iter().fold(error, Self::in_block)
    }

    /// The class of the failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where in the input the fault was noticed, in bytes.
    pub fn offset(&self) -> Option<u64> {
        self.0.offset
    }

    /// The line and column of the fault, where the input is LLVM's text.
    pub fn position(&self) -> Option<&TextPosition> {
        self.0.position.as_ref()
    }

    /// The name of the block that was being read.
    pub fn block(&self) -> Option<&str> {
        self.0.block.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for place in self.0.places.iter().rev() {
            write!(f, "{place}: ")?;
        }
        if let Some(position) = &self.0.position {
            return write!(f, "{position}: {}\n{}", self.0.message, position.excerpt());
        }
        f.write_str(&self.0.message)?;
        match (&self.0.block, self.0.offset) {
            (Some(block), Some(offset)) => write!(f, " (in the {block} block, at byte {offset})"),
            (Some(block), None) => write!(f, " (in the {block} block)"),
            (None, Some(offset)) => write!(f, " (at byte {offset})"),
            (None, None) => Ok(()),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.kind)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, &error).with_source(error)
    }
}

/// Builds an [`Error`] of the named kind from format arguments.
macro_rules! error {
    ($kind:ident, $($message:tt)*) => {
        $crate::Error::new($crate::ErrorKind::$kind, format_args!($($message)*))
    };
}

/// Returns an [`Error`] of the named kind.
macro_rules! bail {
    ($($arguments:tt)*) => {
        return Err($crate::error::error!($($arguments)*))
    };
}

/// Returns an [`Error`] of the named kind unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($arguments:tt)*) => {
        if !$condition {
            $crate::error::bail!($($arguments)*);
        }
    };
}

pub(crate) use {bail, ensure, error};
