//! The names of globals and comdats.
//!
//! A global gets its record when it is first named, holding only its type. The table is put in the order of the
//! definitions last.

use super::cursor::Name;
use super::parser::{Parser, Symbol, Symbols};
use crate::error::Result;
use crate::ir::ComdatSelection;
use crate::ir::globals::{Kind, at};
use crate::ir::release::Spelling;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, TypeId, Word};
use crate::text::syntax::accepted::Accepted;

#[derive(Clone, Default)]
pub(super) struct Globals<'t> {
    pub(super) by_name: Symbols<'t>,
    pub(super) comdats: Symbols<'t>,
    /// In the order of their definitions.
    pub(super) defined: Vec<Word>,
    /// The intrinsics that the text never declares, each with its name and its first use.
    pub(super) undeclared: foldhash::HashMap<Word, (Name<'t>, usize)>,
    pub(super) next_number: u64,
}

impl<'t> Parser<'t> {
    pub(super) fn add_placeholder(&mut self, name: Name<'t>, ty: Option<TypeId>, first_use: usize) -> Word {
        let record = [ty.unwrap_or(TypeId::PTR).0];
        let word = self.module.push_record(Tag::Global, Kind::Variable as u8, Storage::Distinct, &record);
        self.globals.by_name.insert(name, Symbol { word, is_defined: false, is_typed: ty.is_some(), first_use });
        word
    }

    pub(super) fn global_of_any_type(&mut self) -> Result<Word> {
        let (start, name) = (self.at, self.name_after(b'@', "the name of a global")?);
        let known = self.globals.by_name.get(&name).map(|symbol| symbol.word);
        Ok(known.unwrap_or_else(|| self.add_placeholder(name, None, start)))
    }

    /// Reads the name of a global whose address has this type.
    pub(super) fn global(&mut self, ty: TypeId) -> Result<Word> {
        let (start, name) = (self.at, self.name_after(b'@', "the name of a global")?);
        self.global_named(name, ty, start)
    }

    #[inline]
    pub(super) fn global_named(&mut self, name: Name<'t>, ty: TypeId, start: usize) -> Result<Word> {
        if ty != TypeId::PTR && !self.module.is_pointer(ty) {
            return Err(self.misfit(start, ty));
        }
        let Some(symbol) = self.globals.by_name.get_mut(&name) else {
            return Ok(self.add_placeholder(name, Some(ty), start));
        };
        let word = symbol.word;
        if !std::mem::replace(&mut symbol.is_typed, true) {
            self.module.table_mut(Tag::Global).words_of_mut(word.index())[at::Variable::ty] = ty.0;
        }
        match self.constant_type(word) {
            found if found == ty => Ok(word),
            found => Err(self.wrong_type(start, found, ty)),
        }
    }

    /// Makes a global of the record on the stack, whose name stands at `start`.
    pub(super) fn define_global(&mut self, kind: Kind, mut name: Name<'t>, start: usize) -> Result<Word> {
        self.words[at::Variable::name] = self.name_word(&name)?;
        if name.bytes().is_empty() {
            let next = self.globals.next_number;
            let number = self.take_number(&name, next, Accepted::GlobalGaps, start)?;
            (name, self.globals.next_number) = (Name::Number(number), u64::from(number) + 1);
        }
        let word = match self.globals.by_name.get(&name).copied() {
            Some(symbol) if symbol.is_defined => return Err(self.defined_twice(start)),
            Some(symbol) => {
                let (used, own) = (self.constant_type(symbol.word), TypeId(self.words[at::Variable::ty]));
                if symbol.is_typed && used != own {
                    return Err(self.wrong_type(symbol.first_use, own, used));
                }
                let table = self.module.table_mut(Tag::Global);
                table.rewrite(symbol.word.index(), &self.words);
                table.entries[symbol.word.index()].kind = kind as u8;
                symbol.word
            }
            None => self.module.push_record(Tag::Global, kind as u8, Storage::Distinct, &self.words),
        };
        self.words.clear();
        self.globals.by_name.insert(name, Symbol { word, is_defined: true, is_typed: true, first_use: start });
        self.globals.defined.push(word);
        if let Some(places) = &mut self.places {
            places.add_global(start);
        }
        Ok(word)
    }

    /// The number of something without a name: the next one, or the one that it states.
    #[inline]
    pub(super) fn take_number(&self, name: &Name<'_>, next: u64, gaps: Accepted, start: usize) -> Result<u32> {
        let number = if let Name::Number(number) = *name { number.into() } else { next };
        if number == next && number <= u32::MAX.into() || number > next && self.module.has(gaps) {
            return Ok(number as u32);
        }
        let gap = (number > next).then(|| self.accept(gaps, start).err()).flatten();
        let note = gap.map(|gap| format!(": {}", gap.message())).unwrap_or_default();
        Err(self.error_at(start, format_args!("expected the number {next} here, not {number}{note}")))
    }

    fn comdat_name(&mut self) -> Result<Name<'t>> {
        match self.name_after(b'$', "the name of a comdat")? {
            Name::Number(_) => Err(self.error_at(self.at, "a comdat has a name, not a number")),
            name => Ok(name),
        }
    }

    fn comdat_symbol(&mut self, name: Name<'t>, first_use: usize) -> Result<&mut Symbol> {
        self.make_room(name.bytes().len())?;
        Ok(self.globals.comdats.entry(name).or_insert_with_key(|name| {
            let record = [self.module.bytes_word(name.bytes())];
            let word = self.module.push_record(Tag::Comdat, 0, Storage::Distinct, &record);
            Symbol { word, is_defined: false, is_typed: true, first_use }
        }))
    }

    /// Reads `comdat` or `comdat($name)`, if that comes next. The global's name stands at `start`.
    pub(super) fn comdat_use(&mut self, global: &Name<'t>, start: usize) -> Result<Option<Word>> {
        let keyword = self.at;
        if !self.eat_word("comdat") {
            return Ok(None);
        }
        let (name, start) = if self.eat(b'(') {
            let named = (self.at, self.comdat_name()?);
            self.expect(b')').map(|()| (named.1, named.0))?
        } else {
            self.ensure(!global.bytes().is_empty(), keyword, "a global without a name must name its comdat")?;
            (global.clone(), start)
        };
        Ok(Some(self.comdat_symbol(name, start)?.word))
    }

    /// `$name = comdat any`
    pub(super) fn comdat_definition(&mut self) -> Result<()> {
        let (start, name) = (self.at, self.comdat_name()?);
        self.expect(b'=')?;
        self.expect_word("comdat")?;
        let keyword = self.at;
        let selection = if self.eat_word(ComdatSelection::OLD_NODEDUPLICATE) {
            self.require_keyword(Spelling::NoDuplicates, keyword)?;
            Word::small(ComdatSelection::NODEDUPLICATE.0)
        } else {
            self.named(ComdatSelection::NAMES, 0, "a kind of comdat")?
        };
        let symbol = self.comdat_symbol(name, start)?;
        let comdat = symbol.word;
        if std::mem::replace(&mut symbol.is_defined, true) {
            return Err(self.defined_twice(start));
        }
        let record = [self.module.record(comdat).word(0), selection];
        self.module.table_mut(Tag::Comdat).rewrite(comdat.index(), crate::ir::globals::COMDAT_SCHEMAS[0].trim(&record));
        Ok(())
    }

    pub(super) fn check_comdats(&self) -> Result<()> {
        let undefined = self.globals.comdats.iter().filter(|entry| !entry.1.is_defined);
        undefined.min_by_key(|entry| entry.1.first_use).map_or(Ok(()), |(name, symbol)| {
            Err(self.error_at(symbol.first_use, format_args!("the comdat `${name}` is used, but never defined")))
        })
    }
}
