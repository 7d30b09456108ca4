//! The messages for text that cannot be read.

use std::fmt::Display;

use super::cursor::{WORD, is, token_end};
use super::keywords::OPCODES;
use super::parser::Parser;
use crate::error::{Error, ErrorKind, Result, bail};
use crate::ir::release::{Feature, InReleases, Releases};
use crate::ir::typing::Checked;
use crate::ir::{
    AttributeName, CallingConvention, DllStorage, Flags, Linkage, Ordering, Sanitizers, TypeId, UnnamedAddr,
    Visibility, constants, types,
};
use crate::text::syntax::accepted::Accepted;
use crate::text_position::BYTE_ORDER_MARK;

/// The most of a token that a message repeats.
const SHOWN_BYTES: usize = 60;

/// The keywords that may be left out where they stand, and that no table has. A misspelt one looks like what follows.
const OPTIONAL_WORDS: &str = "addrspace atomic attributes catch cleanup comdat constant declare define distinct \
    dso_local dso_preemptable externally_initialized filter gc global inrange module opaque partition personality \
    prefalign prefix prologue ptr section sideeffect inteldialect source_filename syncscope target thread_local \
    uselistorder volatile vscale";

/// What comes along when text is copied from a terminal or a web page, and that an editor does not show.
const UNSEEN: [(&str, &str); 3] =
    [("\x1b[", "a terminal's colour code"), ("\u{a0}", "a no-break space"), ("\u{feff}", "a byte order mark")];

fn vocabulary() -> Vec<&'static str> {
    let tables = [
        AttributeName::NAMES,
        CallingConvention::NAMES,
        DllStorage::NAMES,
        Flags::NAMES,
        Linkage::NAMES,
        Ordering::NAMES,
        Sanitizers::NAMES,
        UnnamedAddr::NAMES,
        Visibility::NAMES,
    ];
    let named = tables.into_iter().flat_map(|names| names.values).map(|row| row.1);
    let labels = types::SCHEMAS.iter().chain(constants::SCHEMAS).map(|schema| schema.label);
    named.chain(labels).chain(OPCODES.words()).chain(OPTIONAL_WORDS.split(' ')).collect()
}

/// The keyword that a word is closest to, if it is close to any.
fn nearest(word: &str, keywords: &[&'static str]) -> Option<(usize, &'static str)> {
    let distance = |keyword: &str| strsim::osa_distance(&word.to_ascii_lowercase(), &keyword.to_ascii_lowercase());
    let best = keywords.iter().filter(|keyword| !keyword.is_empty()).map(|&it| (distance(it), it)).min();
    best.filter(|best| best.0 <= (word.len() / 3).clamp(1, 3) && best.0 < word.len())
}

/// Refuses what is plainly not LLVM's text, by its name.
pub(super) fn check_encoding(text: &[u8]) -> Result<()> {
    let encoding = match text {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] | [1..=0x7f, 0, 0, 0, 1..=0x7f, 0, 0, 0, ..] => "UTF-32",
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => {
            "UTF-16"
        }
        [b'B', b'C', 0xc0, 0xde, ..] => bail!(UnknownFormat, "the input is LLVM's bitcode, not its text"),
        _ if text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii().is_empty() => {
            bail!(UnknownFormat, "the input is empty")
        }
        _ => return Ok(()),
    };
    bail!(UnknownFormat, "the text is in {encoding}; save it as UTF-8")
}

impl Parser<'_> {
    #[cold]
    pub(super) fn error_at(&self, at: usize, message: impl Display) -> Error {
        let kind = if at < self.text.len() { ErrorKind::Malformed } else { ErrorKind::Truncated };
        Error::new(kind, message).at_offset(at as u64)
    }

    /// The outcome of a type rule, at a place.
    #[inline]
    pub(super) fn checked(&self, outcome: Checked, at: usize) -> Result<()> {
        outcome.map_err(|why| self.error_at(at, why))
    }

    #[inline]
    pub(super) fn ensure(&self, condition: bool, at: usize, message: &str) -> Result<()> {
        if condition { Ok(()) } else { Err(self.error_at(at, message)) }
    }

    /// The token at an offset, as a message shows it.
    pub(super) fn shown(&self, at: usize) -> String {
        let token = self.text.get(at..token_end(self.text, at)).unwrap_or_default();
        let (start, rest) = token.split_at(token.len().min(SHOWN_BYTES));
        let start = start.escape_ascii().to_string().replace("\\\"", "\"").replace("\\'", "'");
        format!("`{start}{}`", if rest.is_empty() { "" } else { "..." })
    }

    #[cold]
    pub(super) fn expected(&self, what: impl Display) -> Error {
        self.expected_among(what, &[])
    }

    #[cold]
    pub(super) fn expected_mark(&self, mark: u8) -> Error {
        self.expected(format_args!("`{}`", char::from(mark)))
    }

    #[cold]
    pub(super) fn expected_comma_or(&self, mark: u8) -> Error {
        self.expected(format_args!("`,` or `{}`", char::from(mark)))
    }

    /// The error for a next token that is not `what`, which may be one of `keywords`.
    #[cold]
    pub(super) fn expected_among(&self, what: impl Display, keywords: &[&'static str]) -> Error {
        if self.is_at_end() {
            return self.error_at(self.at, format_args!("expected {what}, but the text ends"));
        }
        if self.rest().starts_with(b"/*") {
            let lack = self.accept(Accepted::BlockComments, self.at).err();
            return lack.unwrap_or_else(|| self.error_at(self.at, "this comment is never closed"));
        }
        if let Some((_, name)) = UNSEEN.iter().find(|row| self.rest().starts_with(row.0.as_bytes())) {
            return self.error_at(self.at, format_args!("expected {what}, found {name}"));
        }
        let word = self.run(WORD, self.at + usize::from(!keywords.is_empty() && !is(WORD, self.peek())));
        let word = str::from_utf8(word).ok().filter(|word| word.len() <= SHOWN_BYTES).unwrap_or_default();
        let is_number = word.trim_start_matches('i').bytes().all(|byte| byte.is_ascii_digit());
        let candidates = [nearest(word, keywords), nearest(word, &vocabulary())];
        let best = candidates.into_iter().flatten().min_by_key(|best| best.0).filter(|it| it.1 != word && !is_number);
        let hint = best.map(|best| format!("; did you mean `{}`?", best.1)).unwrap_or_default();
        self.error_at(self.at, format_args!("expected {what}, found {}{hint}", self.shown(self.at)))
    }

    #[cold]
    pub(super) fn wrong_type(&self, at: usize, found: TypeId, wanted: TypeId) -> Error {
        let (found, wanted) = (self.module.brief(found), self.module.brief(wanted));
        self.error_at(at, format_args!("{} has type {found}, but {wanted} is expected", self.shown(at)))
    }

    /// The error for a token that is no value of a type.
    #[cold]
    pub(super) fn misfit(&self, at: usize, ty: TypeId) -> Error {
        self.error_at(at, format_args!("{} does not start a value of type {}", self.shown(at), self.module.brief(ty)))
    }

    #[cold]
    pub(super) fn lacking(&self, releases: Releases, what: impl Display, at: usize) -> Error {
        self.needed.set(Some(releases));
        let why = releases.lack(&what, self.module.release).unwrap_or_else(|| format!("{what} is out of date here"));
        Error::new(ErrorKind::Unsupported, why).at_offset(at as u64)
    }

    /// Requires that the release has something.
    #[inline(always)]
    pub(super) fn require(&self, row: impl InReleases, what: impl Display, at: usize) -> Result<()> {
        if self.module.has(row) { Ok(()) } else { Err(self.lacking(row.releases(), what, at)) }
    }

    /// Requires that the release has the keyword at an offset.
    #[inline(always)]
    pub(super) fn require_keyword(&self, row: impl InReleases, at: usize) -> Result<()> {
        if self.module.has(row) { Ok(()) } else { Err(self.lacking(row.releases(), self.shown(at), at)) }
    }

    pub(super) fn require_feature(&self, feature: Feature, at: usize) -> Result<()> {
        self.require(feature, feature.description(), at)
    }

    pub(super) fn accept(&self, form: Accepted, at: usize) -> Result<()> {
        self.require(form, form.description(), at)
    }

    /// Notes an older spelling that the release upgrades. That is an error where only text as written will do.
    pub(super) fn upgrade(&self, row: impl InReleases, at: usize) -> Result<()> {
        if self.is_strict { Err(self.lacking(row.releases(), self.shown(at), at)) } else { Ok(()) }
    }

    /// The error for a token that starts nothing at the top level, which may mean that this is another language.
    #[cold]
    pub(super) fn stray(&self, is_first: bool) -> Error {
        const C_WORDS: &str = "bool char class const double enum extern float inline int long namespace short \
            static struct template typedef union unsigned using void";
        if let Some(foreign) = crate::magics::Foreign::of(self.text).filter(|_| is_first) {
            return foreign.refusal();
        }
        let word = self.word();
        let is_c = matches!(self.rest(), [b'#', b'a'..=b'z' | b' ', ..] | [b'/', b'/', ..])
            || C_WORDS.split(' ').any(|keyword| keyword.as_bytes() == word);
        let error = self.expected("a definition or declaration");
        let cause = match is_first {
            true if is_c => "the input looks like C or C++, not LLVM IR; compile it with `clang -S -emit-llvm`".into(),
            true if !self.rest().starts_with(b"/*") => format!("the input is not LLVM IR: {}", error.message()),
            _ => return error,
        };
        Error::new(ErrorKind::UnknownFormat, cause).at_offset(self.at as u64)
    }
}
