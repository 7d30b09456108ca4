//! Attributes, and their groups.
//!
//! A group is usually defined after its uses. Until the end, a set that names groups holds their numbers.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::keywords::{Keywords, rows};
use super::parser::Parser;
use crate::error::Result;
use crate::ir::attributes::names::{ATTRIBUTE_ROWS, AttributeRow, place, type_features};
use crate::ir::attributes::syntax::{Frame, Syntax, Token};
use crate::ir::attributes::{Captures, Kind, Memory};
use crate::ir::release::{Feature, Releases};
use crate::ir::table::Storage;
use crate::ir::word::{Tag, TypeId, Word};
use crate::ir::{AttributeId, AttributeName, ConstId};
use crate::text::syntax::accepted::Accepted;

static ATTRIBUTE_WORDS: LazyLock<Keywords<(&AttributeRow, Releases)>> = LazyLock::new(|| {
    let named = rows(AttributeName::NAMES).zip(ATTRIBUTE_ROWS);
    Keywords::new(named.map(|((name, (_, releases)), row)| (name, (row, releases))))
});

/// Far more than any attribute has in its parentheses.
const MOST_TOKENS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Result,
    Parameter,
    Function,
    Group,
}

#[derive(Clone, Default)]
pub(super) struct Attributes {
    /// By the number of the name: the attribute that is only that name, or null.
    flags: Vec<Word>,
    /// By their attributes as written.
    sets: HashMap<Box<[Word]>, Word>,
    groups: HashMap<u64, Vec<Word>>,
    /// The sets of the list being read.
    pub(super) list: Vec<Word>,
}

impl Parser<'_> {
    /// Reads the attributes that come next, and gives their set or null.
    #[inline(always)]
    pub(super) fn attribute_set(&mut self, place: Place) -> Result<Word> {
        let may_have_any = matches!(self.peek(), b'a'..=b'z' | b'"' | b'#') && !self.is_at_plain_type();
        if may_have_any { self.any_attribute_set(place) } else { Ok(Word::NULL) }
    }

    fn any_attribute_set(&mut self, place: Place) -> Result<Word> {
        let base = self.words.len();
        let names_groups = self.push_attributes(place)?;
        let written = &self.words[base..];
        let set = match written {
            [] => Word::NULL,
            _ if names_groups || written.len() == 1 => self.module.intern(Tag::AttributeSet, 0, written),
            _ => self.attributes.sets.get(written).copied().unwrap_or_else(|| {
                let set = self.module.attribute_set_word(written);
                self.attributes.sets.insert(written.into(), set);
                set
            }),
        };
        self.words.truncate(base);
        Ok(set)
    }

    /// Pushes attributes and the numbers of groups, and tells whether there was a group.
    fn push_attributes(&mut self, place: Place) -> Result<bool> {
        let (mut names_groups, mut memory) = (false, Memory::ANY);
        loop {
            let start = self.at;
            let attribute = match self.peek() {
                b'#' if place == Place::Function && self.byte(start + 1).is_ascii_digit() => {
                    names_groups = true;
                    self.group_number().map(|number| self.module.int_word(number))?
                }
                b'"' => {
                    let key = self.bytes_word()?;
                    let value = if self.eat(b'=') { self.bytes_word()? } else { Word::NULL };
                    self.module.intern(Tag::Attribute, Kind::Text as u8, &[key, value])
                }
                b'a'..=b'z' => {
                    let Some((row, releases)) = self.eat_keyword(&ATTRIBUTE_WORDS) else { break };
                    self.require_keyword(releases, start)?;
                    let is_of_function = matches!(place, Place::Function | Place::Group);
                    match is_of_function.then(|| Memory::of_old_flag(row.name)).flatten() {
                        Some(said) if !self.module.has(Accepted::MemoryFlags) => {
                            self.upgrade(Accepted::MemoryFlags, start)?;
                            memory = memory.intersection(said);
                            continue;
                        }
                        Some(_) => self.flag(row.name),
                        None => self.named_attribute(row, place, start)?,
                    }
                }
                _ => break,
            };
            self.words.push(attribute);
            self.tick()?;
        }
        if memory != Memory::ANY {
            let attribute = self.numbered(AttributeName::MEMORY, memory.pack(self.module.release));
            self.words.push(attribute);
        }
        Ok(names_groups)
    }

    fn group_number(&mut self) -> Result<u64> {
        if self.peek() != b'#' || !self.byte(self.at + 1).is_ascii_digit() {
            return Err(self.expected("the number of a group, such as `#0`"));
        }
        self.at += 1;
        self.unsigned(u32::MAX.into())
    }

    #[inline]
    fn flag(&mut self, name: AttributeName) -> Word {
        let (flags, index) = (&mut self.attributes.flags, name.0 as usize);
        if flags.len() <= index {
            flags.resize(index + 1, Word::NULL);
        }
        if flags[index].is_null() {
            flags[index] = self.module.intern(Tag::Attribute, Kind::Flag as u8, &[Word::small(name.0)]);
        }
        flags[index]
    }

    fn numbered(&mut self, name: AttributeName, value: u64) -> Word {
        let words = [Word::small(name.0), self.module.int_word(value)];
        self.module.intern(Tag::Attribute, Kind::Integer as u8, &words)
    }

    /// Reads what follows an attribute's name.
    #[inline]
    fn named_attribute(&mut self, row: &AttributeRow, place: Place, start: usize) -> Result<Word> {
        let (allowed, owner) = match place {
            Place::Result => (place::RESULT, "a result"),
            Place::Parameter => (place::PARAMETER, "a parameter"),
            // A function's alignment may stand among its attributes.
            _ if row.name == AttributeName::ALIGN => (place::PARAMETER, ""),
            _ => (place::FUNCTION, "a function"),
        };
        if row.places & allowed == 0 {
            return Err(self.error_at(start, format_args!("{} is no attribute of {owner}", self.shown(start))));
        }
        if let Some(syntax) = &row.syntax {
            return self.numbered_attribute(row.name, syntax, place, start);
        }
        if row.name == AttributeName::NOCAPTURE && !self.module.has(Captures::AS_FLAG) {
            return self.upgrade(Captures::AS_FLAG, start).map(|()| self.numbered(AttributeName::CAPTURES, 0));
        }
        if let Some((untyped, typed)) = type_features(row.name) {
            let form = if self.peek() == b'(' { typed } else { untyped };
            self.require_feature(form, start)?;
            if form == untyped {
                return Ok(self.flag(row.name));
            }
        }
        if row.payload == Kind::Flag {
            return Ok(self.flag(row.name));
        }
        let base = self.words.len();
        self.words.push(Word::small(row.name.0));
        self.expect(b'(')?;
        match row.payload {
            Kind::Range => {
                let (start, ty) = (self.at, self.ty()?);
                let bits = self.module.ty(ty).integer_bits();
                self.push_bounds(ty, bits.ok_or_else(|| self.error_at(start, "a range is of integers"))?)?;
            }
            Kind::RangeList => loop {
                self.expect(b'(')?;
                self.push_bounds(TypeId::I64, 64)?;
                if !self.more_until(b')')? {
                    break;
                }
            },
            _ => {
                let ty = self.ty()?;
                self.words.push(ty.0);
                self.expect(b')')?;
            }
        }
        Ok(self.intern_top(Tag::Attribute, row.payload as u8, base))
    }

    /// Reads `lower, upper)`.
    fn push_bounds(&mut self, ty: TypeId, bits: u32) -> Result<()> {
        let first = self.at;
        for end in *b",)" {
            let (start, literal) = (self.at, self.literal()?);
            self.ensure(literal.bits() <= bits as usize, start, "this bound is too large for its type")?;
            self.make_room(literal.bytes.len())?;
            self.words.push(self.module.intern_integer(ty, bits, &literal.bytes).0);
            self.expect(end)?;
        }
        let is_zero = |bound| self.module.constant(ConstId(bound)).as_i64() == Some(0);
        let is_sound = !matches!(self.words[..], [.., lower, upper] if lower == upper && !is_zero(lower));
        self.ensure(is_sound, first, "the bounds of a range must differ")
    }

    fn numbered_attribute(&mut self, name: AttributeName, syntax: &Syntax, place: Place, start: usize) -> Result<Word> {
        if let Some(implied) = syntax.implied {
            let number =
                if name == AttributeName::UWTABLE { Feature::UnwindTableKind } else { Feature::DeadOnReturnSize };
            if self.peek() != b'(' {
                return Ok(if self.module.has(number) { self.numbered(name, implied) } else { self.flag(name) });
            }
            self.require_feature(number, start)?;
        }
        let is_bare = match syntax.frame {
            Frame::Parentheses => false,
            _ if place == Place::Group => self.expect(b'=').map(|()| true)?,
            Frame::ParenthesesOrEquals => false,
            Frame::SpaceOrEquals => self.peek() != b'(',
        };
        if !is_bare {
            self.expect(b'(')?;
        }
        let first = self.at;
        let parsed = if is_bare || self.short_digits(first).is_some_and(|(_, end)| self.byte(end) == b')') {
            syntax.parse(&[Token::Number(self.unsigned(u64::MAX)?)], self.module.release)
        } else {
            let tokens = self.attribute_tokens()?;
            let parsed = syntax.parse(&tokens, self.module.release);
            if parsed.is_err() {
                let knows = |release: &&crate::Release| syntax.parse(&tokens, **release).is_ok();
                let mut others = crate::Release::ALL.iter().filter(knows).copied();
                if let Some(first) = others.next() {
                    let releases = Releases { first, last: others.next_back().unwrap_or(first) };
                    return Err(self.lacking(releases, format_args!("this form of {}", self.shown(start)), start));
                }
            }
            parsed
        };
        let value = parsed.map_err(|mistake| {
            self.at = first;
            (0..mistake.at).for_each(|_| self.skip_token());
            self.expected_among(mistake.expected, &mistake.keywords)
        })?;
        if !is_bare {
            self.expect(b')')?;
        }
        Ok(self.numbered(name, value))
    }
}

impl<'t> Parser<'t> {
    fn attribute_tokens(&mut self) -> Result<Vec<Token<'t>>> {
        let mut tokens = Vec::with_capacity(8);
        while tokens.len() < MOST_TOKENS {
            tokens.push(match (self.peek(), self.word()) {
                (b'"', _) => Token::Quoted(self.raw_string()?),
                (b'0'..=b'9', _) => Token::Number(self.unsigned(u64::MAX)?),
                (mark @ (b',' | b':' | b'|'), _) => self.expect(mark).map(|()| Token::Mark(mark))?,
                (_, []) => break,
                (_, word) => {
                    self.advance(word.len());
                    Token::Word(word)
                }
            });
        }
        Ok(tokens)
    }

    /// What follows `attributes`.
    pub(super) fn attribute_group(&mut self) -> Result<()> {
        let (start, number) = (self.at, self.group_number()?);
        self.expect(b'=')?;
        self.expect(b'{')?;
        self.push_attributes(Place::Group)?;
        if !self.eat(b'}') {
            return Err(self.expected_among("an attribute or `}`", &ATTRIBUTE_WORDS.words()));
        }
        // As in LLVM, a second definition replaces the first.
        let is_empty = self.words.is_empty();
        self.attributes.groups.insert(number, self.words.drain(..).collect());
        self.ensure(!is_empty, start, "this group has no attributes")
    }

    /// Whether a set, which may be null, has an attribute outside its groups.
    pub(super) fn has_attribute(&self, set: Word, name: AttributeName) -> bool {
        let is_it =
            |&word: &Word| word.is(Tag::Attribute) && self.module.attribute(AttributeId(word)).name() == Some(name);
        !set.is_null() && self.module.record(set).words.iter().any(is_it)
    }

    /// The list of the sets that were gathered.
    #[inline]
    pub(super) fn attribute_list(&mut self) -> Word {
        self.module.attribute_list_word(&self.attributes.list)
    }

    /// Puts each group's attributes in the place of its number. Gives what each set, and each list, has become.
    pub(super) fn expand_groups(&mut self) -> Result<[Vec<Word>; 2]> {
        let mut sets: Vec<Word> = self.module.live(Tag::AttributeSet).collect();
        for set in &mut sets {
            let words = self.module.record(*set).words;
            if words.iter().all(|word| word.is(Tag::Attribute)) {
                continue;
            }
            // LLVM takes a group that is never defined for an empty one.
            let numbers = words.iter().filter(|word| !word.is(Tag::Attribute));
            let groups = numbers.filter_map(|&number| self.attributes.groups.get(&self.module.int(number)));
            self.budget.charge(groups.clone().map(|group| group.len() as u64).sum(), 4 * size_of::<Word>())?;
            let own = words.iter().filter(|word| word.is(Tag::Attribute));
            let all: Vec<Word> = own.chain(groups.flatten()).copied().collect();
            self.make_room(all.len() * size_of::<Word>())?;
            self.discard(*set);
            *set = self.module.attribute_set_word(&all);
        }
        let mut lists: Vec<Word> = self.module.live(Tag::AttributeList).collect();
        for list in &mut lists {
            let own = self.module.record(*list).word(0);
            if !own.is_null() && sets[own.index()] != own {
                let mut words = self.module.record(*list).words.to_vec();
                words[0] = sets[own.index()];
                self.discard(*list);
                *list = self.module.attribute_list_word(&words);
            }
        }
        Ok([sets, lists])
    }

    fn discard(&mut self, record: Word) {
        self.module.forget(record);
        let table = self.module.table_mut(record.tag());
        table.rewrite(record.index(), &[]);
        table.entries[record.index()].storage = Storage::Erased;
    }
}
