//! How the number of an attribute is written in LLVM's text, both ways.
//!
//! An attribute's row names a [`Syntax`], so neither the printer nor the parser knows any attribute. The parser
//! hands [`Syntax::parse`] the tokens that stand in the attribute's [`Frame`].

use std::fmt::{self, Write};

use crate::ir::named::Names;
use crate::ir::release::Release;

/// What stands around an attribute's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    /// `name(value)`
    Parentheses,
    /// `name(value)`, but `name=value` in a group of attributes.
    ParenthesesOrEquals,
    /// `name value`, but `name=value` in a group of attributes. On a parameter LLVM also reads `name(value)`.
    SpaceOrEquals,
}

/// The text of a type of values, in terms of the number that bitcode packs them into.
pub(crate) trait Spelt {
    const FRAME: Frame = Frame::Parentheses;
    /// What the bare name means. Such an attribute was a flag before it gained a number.
    const IMPLIED: Option<u64> = None;

    /// Prints any number, whether it is valid or not.
    fn print(value: u64, _: Release, out: &mut dyn Write) -> fmt::Result {
        write!(out, "{value}")
    }

    fn parse(tokens: &mut Tokens<'_>, _: Release) -> Result<u64, Mistake> {
        tokens.number("a number", |_| true)
    }
}

/// A [`Spelt`] type, as a row of a table holds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Syntax {
    pub(crate) frame: Frame,
    pub(crate) implied: Option<u64>,
    pub(crate) print: fn(u64, Release, &mut dyn Write) -> fmt::Result,
    parse: fn(&mut Tokens<'_>, Release) -> Result<u64, Mistake>,
}

impl Syntax {
    pub(crate) const fn of<T: Spelt>() -> Self {
        Self { frame: T::FRAME, implied: T::IMPLIED, print: T::print, parse: T::parse }
    }

    /// The number for all the tokens inside the frame, packed as `release` does.
    #[allow(dead_code, reason = "for the parser, which is a feature")]
    pub(crate) fn parse(&self, tokens: &[Token<'_>], release: Release) -> Result<u64, Mistake> {
        let mut tokens = Tokens { all: tokens, next: 0 };
        let value = (self.parse)(&mut tokens, release)?;
        if tokens.is_done() { Ok(value) } else { Err(tokens.expected("`)`")) }
    }
}

/// A token of an attribute's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "made by the parser, which is a feature")]
pub(crate) enum Token<'a> {
    Word(&'a [u8]),
    Number(u64),
    /// The content of a string.
    Quoted(&'a [u8]),
    /// `,`, `|` or `:`. A label such as `argmem:` is a word and then a mark.
    Mark(u8),
}

/// Why tokens are not a value.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    /// The position of the token at fault, or their count if one is missing.
    pub(crate) at: usize,
    /// What should have stood there, to follow "expected".
    pub(crate) expected: &'static str,
    /// The words that could have stood there.
    pub(crate) keywords: Vec<&'static str>,
}

pub(crate) struct Tokens<'a> {
    all: &'a [Token<'a>],
    next: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn peek(&self) -> Option<Token<'a>> {
        self.all.get(self.next).copied()
    }

    pub(super) fn is_done(&self) -> bool {
        self.next == self.all.len()
    }

    pub(super) fn expected(&self, expected: &'static str) -> Mistake {
        Mistake { at: self.next, expected, keywords: Vec::new() }
    }

    pub(super) fn eat(&mut self, token: Token<'_>) -> bool {
        let is_next = self.peek() == Some(token);
        self.next += usize::from(is_next);
        is_next
    }

    pub(super) fn eat_comma(&mut self) -> bool {
        self.eat(Token::Mark(b','))
    }

    pub(super) fn is_at_label(&self) -> bool {
        self.all.get(self.next + 1) == Some(&Token::Mark(b':'))
    }

    /// Takes `label:` if it is next.
    pub(super) fn eat_label(&mut self, label: &str) -> bool {
        self.is_at_label() && self.eat(Token::Word(label.as_bytes())) && self.eat(Token::Mark(b':'))
    }

    /// Takes the next token if `read` makes something of it.
    pub(super) fn take<T>(
        &mut self,
        what: &'static str,
        read: impl FnOnce(Token<'a>) -> Option<T>,
    ) -> Result<T, Mistake> {
        let value = self.peek().and_then(read).ok_or_else(|| self.expected(what))?;
        self.next += 1;
        Ok(value)
    }

    pub(super) fn number(&mut self, what: &'static str, is_valid: impl FnOnce(u64) -> bool) -> Result<u64, Mistake> {
        self.take(what, |token| match token {
            Token::Number(number) => is_valid(number).then_some(number),
            _ => None,
        })
    }

    pub(super) fn number_of_32_bits(&mut self) -> Result<u64, Mistake> {
        self.number("a number of 32 bits", |number| u32::try_from(number).is_ok())
    }

    /// Takes one of some words, and gives the value beside it.
    pub(super) fn keyword<T>(
        &mut self,
        what: &'static str,
        choices: impl IntoIterator<Item = (T, &'static str)> + Clone,
    ) -> Result<T, Mistake> {
        let find = |token| choices.clone().into_iter().find(|choice| token == Token::Word(choice.1.as_bytes()));
        match self.take(what, find) {
            Ok(choice) => Ok(choice.0),
            Err(mistake) => Err(Mistake { keywords: choices.into_iter().map(|choice| choice.1).collect(), ..mistake }),
        }
    }

    pub(super) fn name(&mut self, what: &'static str, names: &Names) -> Result<u64, Mistake> {
        self.keyword(what, names.values.iter().copied()).map(u64::from)
    }
}

/// Prints each name whose bits are all set and not yet named. Bits that are left over follow as a number.
pub(super) fn print_bits(value: u64, names: &Names, separator: &str, out: &mut dyn Write) -> fmt::Result {
    let mut rest = value;
    for &(bits, name) in names.values {
        let bits = u64::from(bits);
        if rest & bits == bits && (bits != 0 || value == 0) {
            out.write_str(if rest == value { "" } else { separator })?;
            out.write_str(name)?;
            rest &= !bits;
        }
    }
    match rest {
        0 => Ok(()),
        _ => write!(out, "{}{rest}", if rest == value { "" } else { separator }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::AttributeName as Name;

    fn parse(name: Name, text: &str, release: Release) -> Result<u64, Mistake> {
        let spaced = text.replace(',', " , ").replace(':', " : ").replace('|', " | ");
        let tokens = spaced.split_whitespace().map(|word| match (word.parse(), word.as_bytes()) {
            (Ok(number), _) => Token::Number(number),
            (_, &[mark]) => Token::Mark(mark),
            (_, word) => Token::Word(word),
        });
        let quoted = text.strip_prefix('"').map(|rest| vec![Token::Quoted(rest.trim_end_matches('"').as_bytes())]);
        name.syntax().unwrap().parse(&quoted.unwrap_or_else(|| tokens.collect()), release)
    }

    #[test]
    fn text_and_numbers_are_those_of_llvm() {
        let rows = [
            (Name::MEMORY, 16, "read, argmem: readwrite", 23),
            (Name::MEMORY, 21, "read, argmem: readwrite", 1 << 56 | 0x57),
            (Name::MEMORY, 22, "read, argmem: readwrite", 1 << 56 | 0x557),
            (Name::MEMORY, 22, "inaccessiblemem: write", 1 << 56 | 8),
            (Name::MEMORY, 23, "read, target_mem0: write", 2 << 56 | 0x655),
            (Name::MEMORY, 23, "target_mem: write", 2 << 56 | 0xa00),
            (Name::CAPTURES, 22, "none", 0),
            (Name::CAPTURES, 22, "address, read_provenance", 0x77),
            (Name::CAPTURES, 22, "address_is_null, ret: address, provenance", 0x1f),
            (Name::NOFPCLASS, 22, "nan pinf", 0x203),
            (Name::ALLOCKIND, 22, "\"alloc,zeroed\"", 17),
            (Name::ALLOCSIZE, 22, "1", 0x1_ffff_ffff),
            (Name::ALLOCSIZE, 22, "0,1", 1),
            (Name::VSCALE_RANGE, 22, "2,16", 2 << 32 | 16),
            (Name::UWTABLE, 22, "sync", 1),
            (Name::DENORMAL_FPENV, 23, "preservesign|ieee, float: dynamic", 241),
            (Name::DENORMAL_FPENV, 23, "float: dynamic|ieee", 48),
            (Name::DENORMAL_FPENV, 23, "preservesign", 85),
        ];
        for (name, release, text, value) in rows {
            assert_eq!(parse(name, text, Release(release)), Ok(value), "{text}");
            let mut printed = String::new();
            (name.syntax().unwrap().print)(value, Release(release), &mut printed).unwrap();
            assert_eq!(printed, text);
        }
    }

    #[test]
    fn a_mistake_has_its_place() {
        let rows = [
            (Name::MEMORY, "argmem: read, write", 4),
            (Name::MEMORY, "errnomem: read", 0),
            (Name::MEMORY, "argmem: reed", 2),
            (Name::CAPTURES, "none, address", 2),
            (Name::ALLOCSIZE, "1,1", 2),
            (Name::ALIGN, "3", 0),
            (Name::UWTABLE, "sync sync", 1),
            (Name::NOFPCLASS, "", 0),
        ];
        for (name, text, at) in rows {
            assert_eq!(parse(name, text, Release::LLVM_20).unwrap_err().at, at, "{text}");
        }
    }
}
