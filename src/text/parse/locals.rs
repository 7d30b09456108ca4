//! The arguments, results and blocks of one function, by name and by number.

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::cursor::Name;
use super::parser::{Parser, ahead, ahead_index};
use crate::error::Result;
use crate::ir::groups;
use crate::ir::release::Feature;
use crate::ir::word::{Tag, TypeId, Word};
use crate::text::syntax::accepted::Accepted;

#[derive(Clone, Copy)]
pub(super) struct Local {
    pub(super) word: Word,
    ty: TypeId,
}

/// A value or block that was used before its definition.
pub(super) struct Awaited {
    /// Null until it is defined.
    word: Word,
    ty: TypeId,
    first_use: usize,
}

#[derive(Default)]
pub(super) struct Locals<'t> {
    named: HashMap<Cow<'t, [u8]>, Local>,
    /// In order. Without gaps, a number is its own position.
    pub(super) numbered: Vec<(u32, Local)>,
    numbers_ahead: HashMap<u32, Local>,
    pub(super) awaited: Vec<Awaited>,
    pub(super) arguments: Vec<TypeId>,
    pub(super) is_variadic: bool,
    /// For the functions whose numbers have gaps, the blocks by number.
    pub(super) gapped_blocks: HashMap<(Word, u32), Word>,
}

fn awaited_index(word: Word) -> Option<usize> {
    ahead_index(Tag::Instruction, word).or(ahead_index(Tag::Block, word))
}

/// Clearing takes time by the capacity, so one large function must not leave its table to all later ones.
fn reset<K, V>(table: &mut HashMap<K, V>) {
    if table.capacity() > 2048 { *table = HashMap::default() } else { table.clear() }
}

impl<'t> Parser<'t> {
    pub(super) fn begin_locals(&mut self) {
        let locals = &mut self.locals;
        reset(&mut locals.named);
        reset(&mut locals.numbers_ahead);
        locals.numbered.clear();
        locals.arguments.clear();
        locals.is_variadic = false;
        self.body.argument_names.clear();
    }

    /// Reads a value of a type.
    #[inline(always)]
    pub(super) fn value(&mut self, ty: TypeId) -> Result<Word> {
        if self.peek() == b'%' { self.local(ty) } else { self.constant(ty) }
    }

    #[inline(always)]
    pub(super) fn typed_value(&mut self) -> Result<(TypeId, Word)> {
        let ty = self.ty()?;
        Ok((ty, self.value(ty)?))
    }

    /// Reads `label %name`.
    #[inline]
    pub(super) fn block(&mut self) -> Result<Word> {
        self.expect_word("label")?;
        self.bare_block()
    }

    #[inline]
    pub(super) fn bare_block(&mut self) -> Result<Word> {
        if self.peek() == b'%' { self.local(TypeId::LABEL) } else { Err(self.expected("the label of a block")) }
    }

    /// Reads a value where metadata may stand too.
    #[inline]
    pub(super) fn argument(&mut self, ty: TypeId) -> Result<Word> {
        if ty != TypeId::METADATA {
            return self.value(ty);
        }
        let word = self.local_metadata()?;
        let is_bare = matches!(word.tag(), Tag::Node | Tag::String | Tag::Group);
        Ok(if is_bare { word } else { self.body.push_group(groups::Kind::Value, &[word]) })
    }

    /// Reads metadata that may be a value of the function, or a list of them.
    pub(super) fn local_metadata(&mut self) -> Result<Word> {
        if self.peek() != b'!' {
            return self.wrapped_value();
        }
        let start = self.at;
        if !self.eat_word("!DIArgList") {
            return self.metadata_operand();
        }
        self.require_feature(Feature::ArgumentLists, start)?;
        let base = self.words.len();
        self.list(*b"()", |this| this.wrapped_value().map(|value| this.words.push(value)))?;
        let list = self.body.push_group(groups::Kind::ArgList, &self.words[base..]);
        self.words.truncate(base);
        Ok(list)
    }

    fn wrapped_value(&mut self) -> Result<Word> {
        let (start, (ty, value)) = (self.at, self.typed_value()?);
        self.ensure(ty != TypeId::LABEL, start, "metadata cannot hold a block").map(|()| value)
    }

    fn local(&mut self, ty: TypeId) -> Result<Word> {
        let start = self.at;
        let name = self.name()?;
        self.local_named(name, ty, start)
    }

    #[inline(always)]
    pub(super) fn local_named(&mut self, name: Name<'t>, ty: TypeId, start: usize) -> Result<Word> {
        let local = match name {
            Name::Number(number) => match self.locals.numbered.get(number as usize) {
                Some(&(own, local)) if own == number => local,
                _ => self.number_elsewhere(number, ty, start)?,
            },
            Name::Text(text) => match self.locals.named.get(&*text) {
                Some(&local) => local,
                None => {
                    let local = self.await_local(ty, start)?;
                    self.locals.named.insert(text, local);
                    local
                }
            },
        };
        if local.ty == ty { Ok(local.word) } else { Err(self.wrong_type(start, local.ty, ty)) }
    }

    #[inline(never)]
    fn number_elsewhere(&mut self, number: u32, ty: TypeId, start: usize) -> Result<Local> {
        let numbered = &self.locals.numbered;
        if numbered.last().is_some_and(|last| number <= last.0) {
            let position = numbered.binary_search_by_key(&number, |entry| entry.0);
            return position.map(|position| numbered[position].1).map_err(|_| self.undefined(start));
        }
        if let Some(&local) = self.locals.numbers_ahead.get(&number) {
            return Ok(local);
        }
        let local = self.await_local(ty, start)?;
        self.locals.numbers_ahead.insert(number, local);
        Ok(local)
    }

    fn await_local(&mut self, ty: TypeId, first_use: usize) -> Result<Local> {
        if ty == TypeId::METADATA || !self.module.is_first_class(ty) {
            return Err(self.misfit(first_use, ty));
        }
        let word = ahead(if ty == TypeId::LABEL { Tag::Block } else { Tag::Instruction }, self.locals.awaited.len());
        self.locals.awaited.push(Awaited { word: Word::NULL, ty, first_use });
        Ok(Local { word, ty })
    }

    /// Gives a value or block its name or number, and returns the word of the name.
    #[inline(always)]
    pub(super) fn define_local(
        &mut self,
        name: Option<Name<'t>>,
        word: Word,
        ty: TypeId,
        start: usize,
    ) -> Result<Word> {
        let local = Local { word, ty };
        let (earlier, name_word) = match name {
            Some(Name::Text(text)) if !text.is_empty() => {
                self.make_room(text.len())?;
                let name_word = self.module.string_word(&text);
                match self.locals.named.entry(text) {
                    Entry::Occupied(mut entry) => (Some(entry.insert(local)), name_word),
                    Entry::Vacant(entry) => {
                        entry.insert(local);
                        (None, name_word)
                    }
                }
            }
            _ => {
                let next = self.locals.numbered.last().map_or(0, |last| u64::from(last.0) + 1);
                let name = name.unwrap_or(Name::Text(Cow::Borrowed(&[])));
                let number = self.take_number(&name, next, Accepted::LocalGaps, start)?;
                self.locals.numbered.push((number, local));
                let ahead = &mut self.locals.numbers_ahead;
                (if ahead.is_empty() { None } else { ahead.remove(&number) }, Word::NULL)
            }
        };
        earlier.map_or(Ok(()), |earlier| self.fulfil(earlier, local, start)).map(|()| name_word)
    }

    fn fulfil(&mut self, earlier: Local, local: Local, start: usize) -> Result<()> {
        let index = awaited_index(earlier.word).ok_or_else(|| self.defined_twice(start))?;
        if earlier.ty != local.ty {
            return Err(self.wrong_type(self.locals.awaited[index].first_use, local.ty, earlier.ty));
        }
        self.locals.awaited[index].word = local.word;
        Ok(())
    }

    #[inline]
    pub(super) fn type_of(&self, value: Word) -> TypeId {
        match value.tag() {
            Tag::Instruction => match ahead_index(Tag::Instruction, value) {
                Some(index) => self.locals.awaited[index].ty,
                None => self.body.insts[value.index()].ty,
            },
            Tag::Argument => self.locals.arguments[value.index()],
            Tag::Constant | Tag::Global => self.constant_type(value),
            Tag::Block => TypeId::LABEL,
            _ => TypeId::METADATA,
        }
    }

    /// Puts in the values and blocks that were used before their definitions.
    pub(super) fn resolve_locals(&mut self, function: Word) -> Result<()> {
        let Locals { numbered, awaited, gapped_blocks, .. } = &mut self.locals;
        if numbered.last().is_some_and(|last| last.0 as usize >= numbered.len()) {
            let blocks = numbered.iter().filter(|entry| entry.1.word.is(Tag::Block));
            gapped_blocks.extend(blocks.map(|&(number, block)| ((function, number), block.word)));
        }
        if let Some(at) = awaited.iter().find(|it| it.word.is_null()).map(|it| it.first_use) {
            return Err(self.undefined(at));
        }
        if !awaited.is_empty() {
            for word in self.body.words.iter_mut().chain(&mut self.body.groups.words) {
                if let Some(index) = awaited_index(*word) {
                    *word = awaited[index].word;
                }
            }
            awaited.clear();
        }
        Ok(())
    }
}
