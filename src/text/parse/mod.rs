//! Reading LLVM's text.
//!
//! One pass over the bytes writes words straight into the module's tables. There is no list of tokens, and what nests
//! is read with stacks of its own. What is used before it is defined gets a stand-in, which `finish.rs` replaces.

mod aggregates;
mod attributes;
mod body;
mod calls;
mod constants;
mod cursor;
mod detect;
mod diagnostics;
mod expressions;
mod finish;
mod floats;
mod globals;
mod instructions;
mod integers;
mod intrinsics;
mod keywords;
mod locals;
mod memory;
mod metadata;
mod module;
mod node_fields;
mod parser;
mod parts;
mod places;
mod remarks;
mod summary;
mod symbols;
mod types;

use std::str::FromStr;

use self::parser::Parser;
pub use self::places::TextOffsets;
use crate::error::{Error, Result};
use crate::ir::release::Releases;
use crate::ir::{Module, Release};
use crate::limits::Limits;
use crate::parallel::Workers;
use crate::text_position::TextPosition;

/// How to read LLVM's text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ParseOptions {
    release: Option<Release>,
    limits: Limits,
    keeps_offsets: bool,
    skips_summary: bool,
}

impl ParseOptions {
    /// The release whose text this is. Without one, it is the newest in which the text is valid as written, unless it is
    /// as valid in the release of the compiler that `llvm.ident` names.
    pub fn release(&self) -> Option<Release> {
        self.release
    }

    /// Sets [`release`](Self::release).
    #[must_use]
    pub fn with_release(mut self, release: impl Into<Option<Release>>) -> Self {
        self.release = release.into();
        self
    }

    /// The bounds on what is accepted.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Sets [`limits`](Self::limits).
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Whether to keep where each global, instruction and node stands, for [`ParsedText::offsets`].
    pub fn keeps_offsets(&self) -> bool {
        self.keeps_offsets
    }

    /// Sets [`keeps_offsets`](Self::keeps_offsets).
    #[must_use]
    pub fn with_offsets(mut self, keeps_offsets: bool) -> Self {
        self.keeps_offsets = keeps_offsets;
        self
    }

    /// Whether to read the `^` entries of a summary, as is the default. If not, they need only close their parentheses.
    pub fn reads_summary(&self) -> bool {
        !self.skips_summary
    }

    /// Sets [`reads_summary`](Self::reads_summary).
    #[must_use]
    pub fn with_summary(mut self, reads_summary: bool) -> Self {
        self.skips_summary = !reads_summary;
        self
    }
}

/// A module that was read from text, with what else the text told.
#[derive(Debug)]
pub struct ParsedText {
    module: Module,
    offsets: TextOffsets,
    has_use_list_orders: bool,
    has_lost_summary: bool,
    has_outdated_summary: bool,
}

impl ParsedText {
    /// The module. Its [`release`](Module::release) is the one that the text was read as.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// Takes the module.
    pub fn into_module(self) -> Module {
        self.module
    }

    /// Where the parts of the module stand in the text. It knows of none without [`ParseOptions::with_offsets`].
    pub fn offsets(&self) -> &TextOffsets {
        &self.offsets
    }

    /// Whether the text had `uselistorder` directives. They are checked for their form, and not kept.
    pub fn had_use_list_orders(&self) -> bool {
        self.has_use_list_orders
    }

    /// Whether the text had `^` entries that the module does not have as its summary: those of a linker's index of
    /// several modules, or any if [`ParseOptions::with_summary`] said to pass over them.
    pub fn left_out_summary(&self) -> bool {
        self.has_lost_summary
    }

    /// Whether the `^` entries do not describe the IR beside them. The module's summary is then computed from the IR.
    pub fn had_outdated_summary(&self) -> bool {
        self.has_outdated_summary
    }
}

/// Why a text is not that of one release.
struct Failure {
    error: Error,
    /// How much of the text was read.
    reached: usize,
    /// The releases that would have read on.
    needed: Option<Releases>,
    is_strict: bool,
}

fn attempt(text: &[u8], options: &ParseOptions, release: Release, is_strict: bool) -> Result<ParsedText, Failure> {
    let read = |workers: Workers| {
        let mut parser = Parser::new(text, release, options.limits);
        (parser.is_strict, parser.places) = (is_strict, options.keeps_offsets.then(TextOffsets::default));
        (parser.whole_text(workers).and_then(|()| parser.finish()), parser)
    };
    let (mut outcome, mut parser) = read(Workers::new(text.len() >= 2 * parts::MIN_PART_LEN && !options.keeps_offsets));
    // Which mistake is met first, and where, is for one thread to say.
    if outcome.is_err() && parser.has_taken_parts {
        drop(parser);
        (outcome, parser) = read(Workers::new(false));
    }
    let reached = parser.at;
    if let Err(error) = outcome.and_then(|()| parser.read_summary(options.reads_summary())) {
        return Err(Failure { error, reached, needed: parser.needed.get(), is_strict });
    }
    let Parser { module, places, has_use_list_orders, summaries, .. } = parser;
    let (has_lost_summary, has_outdated_summary) = (summaries.is_left_out, summaries.is_outdated);
    Ok(ParsedText {
        module,
        offsets: places.unwrap_or_default(),
        has_use_list_orders,
        has_lost_summary,
        has_outdated_summary,
    })
}

/// # Reading text
impl Module {
    /// Reads LLVM's text, of any release. [`Module::release`] tells which one it was taken for.
    ///
    /// ```
    /// let module = irpack::Module::from_text(b"define i32 @twice(i32 %x) {\n  %y = add i32 %x, %x\n  ret i32 %y\n}")?;
    /// assert_eq!(module.functions().count(), 1);
    ///
    /// let error = irpack::Module::from_text(b"@x = glbal i32 0").unwrap_err();
    /// assert_eq!(error.message(), "expected `global` or `constant`, found `glbal`; did you mean `global`?");
    /// assert_eq!(error.position().map(|at| (at.line(), at.column())), Some((1, 6)));
    /// # Ok::<(), irpack::Error>(())
    /// ```
    ///
    /// It checks syntax and types, as LLVM's parser does. The other rules are for [`Module::verify`].
    ///
    /// # Errors
    /// If the input is not LLVM's text, has a mistake, or is past a limit. [`Error::position`] gives the place.
    pub fn from_text(text: &[u8]) -> Result<Self> {
        Self::from_text_with(text, &ParseOptions::default()).map(ParsedText::into_module)
    }

    /// As [`from_text`](Self::from_text), for a given release or within other limits.
    ///
    /// # Errors
    /// As `from_text`, and [`ErrorKind::Unsupported`](crate::ErrorKind::Unsupported) for a construct of another release.
    pub fn from_text_with(text: &[u8], options: &ParseOptions) -> Result<ParsedText> {
        diagnostics::check_encoding(text)?;
        let outcome = match options.release {
            Some(release) => attempt(text, options, release, false).map_err(|failure| failure.error),
            None => detect::in_any_release(text, |release, is_strict| attempt(text, options, release, is_strict)),
        };
        outcome.map_err(|error| match error.offset().map(|offset| offset as usize) {
            Some(at) => error.at_position(TextPosition::marking(text, at..cursor::token_end(text, at))),
            None => error,
        })
    }
}

/// As [`Module::from_text`].
impl FromStr for Module {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_text(text.as_bytes())
    }
}
