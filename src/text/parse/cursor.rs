//! Tokens, read straight from the bytes. The position is always at the start of a token, or at the end of the text.

use std::borrow::Cow;
use std::fmt;

use memchr::{memchr, memchr2, memmem};

use super::parser::Parser;
use crate::error::Result;
use crate::ir::typing::Abridged;
use crate::text::syntax::accepted::Accepted;

/// White space, or the start of a comment.
const TRIVIA: u8 = 1;
/// A part of a keyword.
pub(super) const WORD: u8 = 2;
/// A part of a name or label.
pub(super) const NAME: u8 = 4;
/// A part of the name of metadata.
pub(super) const METADATA_NAME: u8 = 8;

const CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 256 {
        classes[byte] = match byte as u8 {
            0 | b' ' | b'\t' | b'\n' | b'\r' | b';' | b'/' => TRIVIA,
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => WORD | NAME | METADATA_NAME,
            b'-' | b'$' | b'.' => NAME | METADATA_NAME,
            b'\\' => METADATA_NAME,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline(always)]
pub(super) fn is(class: u8, byte: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

/// What follows a `%`, `@` or `$`, or precedes the colon of a label.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Name<'t> {
    Number(u32),
    Text(Cow<'t, [u8]>),
}

impl Name<'_> {
    /// The name, or none for a number.
    pub(super) fn bytes(&self) -> &[u8] {
        if let Self::Text(text) = self { text } else { &[] }
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => Abridged(text).fmt(f),
        }
    }
}

/// Adds the bytes that a string stands for. A backslash that starts no escape is itself.
pub(super) fn unescape(mut raw: &[u8], has_crlf: bool, out: &mut Vec<u8>) {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    while let Some(at) = raw.iter().position(|&byte| byte == b'\\' || byte == b'\r') {
        out.extend_from_slice(&raw[..at]);
        let (byte, len) = match raw[at..] {
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] => {
                digit(high).zip(digit(low)).map_or((b'\\', 1), |(high, low)| ((high << 4 | low) as u8, 3))
            }
            [b'\r', b'\n', ..] if has_crlf => (b'\n', 2),
            _ => (raw[at], 1),
        };
        out.push(byte);
        raw = &raw[at + len..];
    }
    out.extend_from_slice(raw);
}

/// Where the token that starts at `start` ends, roughly: enough to pass over it, or to show it.
pub(super) fn token_end(text: &[u8], start: usize) -> usize {
    let Some(&first) = text.get(start) else { return start };
    let body = start + usize::from(b"%@$!#^+".contains(&first));
    let run = |fits: fn(u8) -> bool, from: usize| from + text[from..].iter().take_while(|&&byte| fits(byte)).count();
    match text.get(body) {
        Some(b'"') => memchr(b'"', &text[body + 1..]).map_or(text.len(), |len| body + len + 2),
        _ if !first.is_ascii() => run(|byte| byte & 0xc0 == 0x80, start + 1),
        _ => run(|byte| is(METADATA_NAME, byte), body).max(start + 1),
    }
}

impl<'t> Parser<'t> {
    /// The byte at an offset, or zero past the end.
    #[inline(always)]
    pub(super) fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    /// The next eight bytes, the first one lowest.
    #[inline(always)]
    pub(super) fn chunk(&self) -> u64 {
        match self.rest().first_chunk() {
            Some(chunk) => u64::from_le_bytes(*chunk),
            None => super::keywords::head(self.rest()),
        }
    }

    #[inline(always)]
    pub(super) fn rest(&self) -> &'t [u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.at >= self.text.len()
    }

    /// Moves to the first token at or after an offset.
    #[inline(always)]
    pub(super) fn seek(&mut self, at: usize) {
        self.at = at + usize::from(self.byte(at) == b' ');
        if is(TRIVIA, self.peek()) {
            self.skip_trivia();
        }
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, len: usize) {
        self.seek(self.at + len);
    }

    #[inline(never)]
    fn skip_trivia(&mut self) {
        let mut at = self.at;
        while let Some(b' ' | b'\n' | b'\t' | b'\r' | 0) = self.text.get(at) {
            at += 1;
        }
        self.at = at;
        if matches!(self.peek(), b';' | b'/') {
            self.skip_comments();
        }
    }

    #[inline(never)]
    fn skip_comments(&mut self) {
        let known_remarks = self.remarks.len();
        loop {
            let rest = self.rest();
            self.at += match rest {
                [b' ' | b'\n' | b'\t' | b'\r' | 0, ..] => 1,
                [b';', ..] => {
                    let len = memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                    self.note_remark(&rest[..len]);
                    len
                }
                [b'/', b'*', inside @ ..] if self.module.has(Accepted::BlockComments) => {
                    let Some(len) = memmem::find(inside, b"*/") else { break };
                    len + 4
                }
                _ => break,
            };
        }
        self.remarks[known_remarks..].iter_mut().for_each(|remark| remark.next_token = self.at);
    }

    pub(super) fn skip_token(&mut self) {
        self.seek(token_end(self.text, self.at));
    }

    #[inline(always)]
    pub(super) fn eat(&mut self, mark: u8) -> bool {
        let is_next = self.peek() == mark;
        if is_next {
            self.advance(1);
        }
        is_next
    }

    #[inline(always)]
    pub(super) fn expect(&mut self, mark: u8) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected_mark(mark)) }
    }

    pub(super) fn eat_ellipsis(&mut self) -> bool {
        self.rest().starts_with(b"...").then(|| self.advance(3)).is_some()
    }

    /// The bytes of a class from an offset on.
    #[inline(always)]
    pub(super) fn run(&self, class: u8, from: usize) -> &'t [u8] {
        let rest = self.text.get(from..).unwrap_or_default();
        &rest[..rest.iter().position(|&byte| !is(class, byte)).unwrap_or(rest.len())]
    }

    /// The keyword that comes next, or none.
    #[inline(always)]
    pub(super) fn word(&self) -> &'t [u8] {
        self.run(WORD, self.at)
    }

    #[inline(always)]
    pub(super) fn is_at_word(&self, word: &str) -> bool {
        self.peek() == word.as_bytes()[0]
            && self.rest().starts_with(word.as_bytes())
            && !is(WORD, self.byte(self.at + word.len()))
    }

    #[inline(always)]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        let is_next = self.is_at_word(word);
        if is_next {
            self.advance(word.len());
        }
        is_next
    }

    #[inline(always)]
    pub(super) fn expect_word(&mut self, word: &'static str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected_among(format_args!("`{word}`"), &[word])) }
    }

    /// Reads `label:`, if it comes next.
    pub(super) fn eat_label(&mut self, label: &str) -> bool {
        let is_next = self.rest().strip_prefix(label.as_bytes()).is_some_and(|rest| rest.starts_with(b":"));
        is_next.then(|| self.advance(label.len() + 1)).is_some()
    }

    /// Reads the comma after an item of a list, and says so; or else the list's end.
    #[inline(always)]
    pub(super) fn more_until(&mut self, end: u8) -> Result<bool> {
        if self.eat(b',') {
            return self.tick().map(|()| true);
        }
        if self.eat(end) { Ok(false) } else { Err(self.expected_comma_or(end)) }
    }

    /// Reads a list between two marks, which may be empty.
    #[inline]
    pub(super) fn list(&mut self, [open, end]: [u8; 2], mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.expect(open)?;
        let mut has_more = !self.eat(end);
        while has_more {
            item(self)?;
            has_more = self.more_until(end)?;
        }
        Ok(())
    }

    pub(super) fn in_parentheses<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(b'(')?;
        let inside = read(self)?;
        self.expect(b')').map(|()| inside)
    }

    /// The value of up to 18 digits from an offset on, and where they end.
    #[inline(always)]
    pub(super) fn short_digits(&self, from: usize) -> Option<(u64, usize)> {
        let (mut value, mut at) = (0u64, from);
        while let digit @ 0..=9 = self.byte(at).wrapping_sub(b'0') {
            value = value.wrapping_mul(10).wrapping_add(digit.into());
            at += 1;
        }
        ((at - from).wrapping_sub(1) < 18).then_some((value, at))
    }

    /// Reads a number that is at most `max`.
    #[inline(always)]
    pub(super) fn unsigned(&mut self, max: u64) -> Result<u64> {
        match self.short_digits(self.at) {
            Some((value, end)) if value <= max => {
                self.seek(end);
                Ok(value)
            }
            _ => self.number_within(0, max.into()).map(|value| value as u64),
        }
    }

    #[inline(always)]
    pub(super) fn u32(&mut self) -> Result<u32> {
        self.unsigned(u32::MAX.into()).map(|value| value as u32)
    }

    /// Reads a string, and gives what stands between its quotes.
    #[inline]
    pub(super) fn raw_string(&mut self) -> Result<&'t [u8]> {
        let Some(rest) = self.rest().strip_prefix(b"\"") else { return Err(self.expected("a string")) };
        let len = memchr(b'"', rest).ok_or_else(|| self.error_at(self.at, "this string is never closed"))?;
        self.advance(len + 2);
        Ok(&rest[..len])
    }

    #[inline]
    pub(super) fn is_verbatim(raw: &[u8]) -> bool {
        memchr2(b'\\', b'\r', raw).is_none()
    }

    pub(super) fn unescaped(&self, raw: &'t [u8]) -> Cow<'t, [u8]> {
        if Self::is_verbatim(raw) {
            return Cow::Borrowed(raw);
        }
        let mut bytes = Vec::with_capacity(raw.len());
        unescape(raw, self.has_crlf, &mut bytes);
        Cow::Owned(bytes)
    }

    pub(super) fn string(&mut self) -> Result<Cow<'t, [u8]>> {
        self.raw_string().map(|raw| self.unescaped(raw))
    }

    /// Reads the sigil that comes next, and the name after it.
    #[inline(always)]
    pub(super) fn name(&mut self) -> Result<Name<'t>> {
        let start = self.at + 1;
        if let Some((number, end)) = self.short_digits(start)
            && let Ok(number) = u32::try_from(number)
        {
            self.seek(end);
            return Ok(Name::Number(number));
        }
        match self.run(NAME, start) {
            [] | [b'0'..=b'9', ..] => self.unusual_name(),
            name => {
                self.seek(start + name.len());
                Ok(Name::Text(Cow::Borrowed(name)))
            }
        }
    }

    #[inline(never)]
    fn unusual_name(&mut self) -> Result<Name<'t>> {
        let start = self.at;
        self.at += 1;
        match self.peek() {
            b'"' => self.quoted_name(start),
            b'0'..=b'9' => self.u32().map(Name::Number),
            _ => Err(self.error_at(start, format_args!("expected a name after `{}`", char::from(self.byte(start))))),
        }
    }

    pub(super) fn quoted_name(&mut self, start: usize) -> Result<Name<'t>> {
        let name = self.string()?;
        if name.contains(&0) {
            Err(self.error_at(start, "a name cannot hold a zero byte"))
        } else {
            Ok(Name::Text(name))
        }
    }

    /// Reads a name that must have this sigil.
    #[inline(always)]
    pub(super) fn name_after(&mut self, sigil: u8, what: &str) -> Result<Name<'t>> {
        if self.peek() == sigil { self.name() } else { Err(self.expected(what)) }
    }
}
