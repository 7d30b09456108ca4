//! Finding a keyword in one of the model's tables.

use std::sync::LazyLock;

use super::parser::Parser;
use crate::error::Result;
use crate::ir::flags::FlagSet;
use crate::ir::instructions::{self, Kind};
use crate::ir::named::Names;
use crate::ir::release::Releases;
use crate::ir::word::Word;
use crate::ir::{BinaryOp, CallingConvention, CastOp, Flags, Predicate, TailCall, UnaryOp};

/// The first eight bytes of a word, the first one lowest.
pub(super) fn head(word: &[u8]) -> u64 {
    word.iter().take(8).rev().fold(0, |head, &byte| head << 8 | u64::from(byte))
}

/// The bits of a chunk that its first `len` bytes take.
#[inline(always)]
pub(super) fn mask(len: usize) -> u64 {
    if len < 8 { (1 << (8 * len)) - 1 } else { u64::MAX }
}

#[derive(Clone, Copy)]
struct Slot<T> {
    head: u64,
    word: &'static str,
    meaning: T,
}

/// A hash table of keywords. Of two rows with one keyword, the first is found.
pub(super) struct Keywords<T>(Vec<Option<Slot<T>>>);

impl<T: Copy> Keywords<T> {
    pub(super) fn new(rows: impl IntoIterator<Item = (&'static str, T)>) -> Self {
        let rows: Vec<_> = rows.into_iter().filter(|row| !row.0.is_empty()).collect();
        let mut table = Self(vec![None; (4 * rows.len()).next_power_of_two()]);
        for (word, meaning) in rows {
            let head = head(word.as_bytes());
            let mut at = table.home(head, word.as_bytes());
            while table.0[at].is_some() {
                at = (at + 1) % table.0.len();
            }
            table.0[at] = Some(Slot { head, word, meaning });
        }
        table
    }

    #[inline(always)]
    fn home(&self, head: u64, word: &[u8]) -> usize {
        let tail = word.last_chunk().map_or(0, |tail| u64::from_le_bytes(*tail).rotate_left(5));
        ((head ^ tail).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize & (self.0.len() - 1)
    }

    /// `chunk` starts with the word.
    #[inline(always)]
    pub(super) fn get(&self, chunk: u64, word: &[u8]) -> Option<T> {
        let head = chunk & mask(word.len());
        let mut at = self.home(head, word);
        loop {
            let slot = self.0[at].as_ref()?;
            if slot.head == head && slot.word.len() == word.len() && (word.len() <= 8 || slot.word.as_bytes() == word) {
                return Some(slot.meaning);
            }
            at = (at + 1) & (self.0.len() - 1);
        }
    }

    pub(super) fn words(&self) -> Vec<&'static str> {
        self.0.iter().flatten().map(|slot| slot.word).collect()
    }
}

/// Each name of a table, with its value and its releases.
pub(super) fn rows(names: &'static Names) -> impl Iterator<Item = (&'static str, (u32, Releases))> {
    names.values.iter().zip(names.releases).map(|(&(value, name), &releases)| (name, (value, releases)))
}

/// The keyword that starts an instruction or a constant expression, where its kind has more than one.
#[derive(Clone, Copy)]
pub(super) enum Operator {
    Unary(UnaryOp),
    Binary(BinaryOp),
    Cast(CastOp, Releases),
    Compare { is_float: bool },
}

pub(super) fn operators() -> impl Iterator<Item = (&'static str, Operator)> {
    let unary = rows(UnaryOp::NAMES).map(|(name, (op, _))| (name, Operator::Unary(UnaryOp(op))));
    let binary = rows(BinaryOp::NAMES).map(|(name, (op, _))| (name, Operator::Binary(BinaryOp(op))));
    let casts = rows(CastOp::NAMES).map(|(name, (op, releases))| (name, Operator::Cast(CastOp(op), releases)));
    let comparisons = [Predicate::EQ, Predicate::FOEQ].into_iter().filter_map(|predicate| {
        Some((predicate.name()?.split_once(' ')?.0, Operator::Compare { is_float: predicate.is_float() }))
    });
    unary.chain(binary).chain(casts).chain(comparisons)
}

#[derive(Clone, Copy)]
pub(super) enum Opcode {
    Kind(Kind),
    Operator(Operator),
    Tail(TailCall),
}

pub(super) static OPCODES: LazyLock<Keywords<Opcode>> = LazyLock::new(|| {
    let kinds = Kind::ALL.iter().filter(|kind| !kind.is_debug_record());
    let kinds = kinds.map(|&kind| (kind.schema().label, Opcode::Kind(kind)));
    let tails = rows(TailCall::NAMES).skip(1).map(|(name, (tail, _))| (name, Opcode::Tail(TailCall(tail))));
    Keywords::new(kinds.chain(operators().map(|(name, operator)| (name, Opcode::Operator(operator)))).chain(tails))
});

/// Without their `#`.
pub(super) static DEBUG_RECORDS: LazyLock<Keywords<Kind>> = LazyLock::new(|| {
    let labels = instructions::SCHEMAS.iter().map(|schema| schema.label.strip_prefix('#').unwrap_or_default());
    Keywords::new(labels.zip(Kind::ALL.iter().copied()))
});

static FLAGS: LazyLock<Keywords<(u32, Releases)>> = LazyLock::new(|| Keywords::new(rows(Flags::NAMES)));

/// Those of `icmp`, and those of `fcmp`.
static PREDICATES: LazyLock<[Keywords<u32>; 2]> = LazyLock::new(|| {
    [false, true].map(|is_float| {
        let fitting = Predicate::NAMES.values.iter().filter(|row| Predicate(row.0).is_float() == is_float);
        Keywords::new(fitting.filter_map(|&(value, name)| Some((name.split_once(' ')?.1, value))))
    })
});

/// By the word before any parenthesis, and with whether there is one.
static CONVENTIONS: LazyLock<Keywords<(u32, Releases, bool)>> = LazyLock::new(|| {
    Keywords::new(rows(CallingConvention::NAMES).map(|(name, (value, releases))| {
        let stem = name.split_once('(').map(|parts| parts.0);
        (stem.unwrap_or(name), (value, releases, stem.is_some()))
    }))
});

impl Parser<'_> {
    /// Reads the next word, if it is in the table.
    #[inline(always)]
    pub(super) fn eat_keyword<T: Copy>(&mut self, table: &Keywords<T>) -> Option<T> {
        let word = self.word();
        let meaning = table.get(self.chunk(), word)?;
        self.advance(word.len());
        Some(meaning)
    }

    #[inline(always)]
    pub(super) fn keyword<T: Copy>(&mut self, table: &Keywords<T>, what: &str) -> Result<T> {
        self.eat_keyword(table).ok_or_else(|| self.expected_among(what, &table.words()))
    }

    /// Reads the next word, if it names a value from `first` on. The table is a short one.
    pub(super) fn eat_named(&mut self, names: &'static Names, first: u32) -> Result<Option<u32>> {
        let start = self.at;
        let row = rows(names).find(|&(name, (value, _))| value >= first && self.eat_word(name));
        row.map(|(_, (value, releases))| self.require_keyword(releases, start).map(|()| value)).transpose()
    }

    pub(super) fn named(&mut self, names: &'static Names, first: u32, what: &str) -> Result<Word> {
        let keywords = || Vec::from_iter(names.values.iter().filter(|row| row.0 >= first).map(|row| row.1));
        self.eat_named(names, first)?.map(Word::small).ok_or_else(|| self.expected_among(what, &keywords()))
    }

    /// Whether a builtin type comes next, as it most often does where a keyword could.
    #[inline(always)]
    pub(super) fn is_at_plain_type(&self) -> bool {
        matches!(self.rest(), [b'i', b'0'..=b'9', ..] | [b'p', b't', b'r', b' ', ..] | [b'v', b'o', b'i', b'd', ..])
    }

    #[inline(always)]
    pub(super) fn flags(&mut self, set: FlagSet) -> Result<Word> {
        if self.is_at_plain_type() { Ok(Word::NULL) } else { self.any_flags(set) }
    }

    fn any_flags(&mut self, set: FlagSet) -> Result<Word> {
        let mut flags = Flags::EMPTY;
        while let (start, Some((flag, _))) = (self.at, self.eat_keyword(&FLAGS)) {
            let flag = Flags(flag);
            if !set.all().contains(flag) {
                return Err(self.error_at(start, format_args!("this operation cannot have the flag `{flag:?}`")));
            }
            if let Some(run) = set.lacking(flag, self.module.release) {
                self.require(run.releases, run.description, start)?;
            }
            flags = flags | flag.with_implied();
        }
        Ok(Word::small(flags.0))
    }

    #[inline]
    pub(super) fn predicate(&mut self, is_float: bool) -> Result<Word> {
        self.keyword(&PREDICATES[usize::from(is_float)], "a condition").map(Word::small)
    }

    /// Reads a calling convention, if there is one.
    #[inline]
    pub(super) fn calling_convention(&mut self) -> Result<Word> {
        const LARGEST: u64 = 1023;
        let start = self.at;
        if self.is_at_plain_type() {
            return Ok(Word::NULL);
        }
        let Some((mut value, releases, has_number)) = self.eat_keyword(&CONVENTIONS) else {
            if !matches!(self.word(), b"cc" | [b'c', b'c', b'0'..=b'9', ..]) {
                return Ok(Word::NULL);
            }
            self.advance(2);
            return self.unsigned(LARGEST).map(|number| Word::small(number as u32));
        };
        self.require_keyword(releases, start)?;
        if has_number {
            // Without a number, the vectors have 128 bits.
            let number = if self.peek() == b'(' { self.in_parentheses(Self::u32)? } else { 128 };
            let name = format!("{}({number})", self.run(super::cursor::WORD, start).escape_ascii());
            let unknown = || self.error_at(start, format_args!("there is no calling convention `{name}`"));
            value = CallingConvention::NAMES.value_of(&name).ok_or_else(unknown)?;
        }
        Ok(Word::small(value))
    }
}
