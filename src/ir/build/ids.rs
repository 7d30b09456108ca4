//! Checking the ids that a caller hands in.

use crate::error::{Result, ensure, error};
use crate::ir::body::BodyData;
use crate::ir::field::Id;
use crate::ir::instructions::Kind;
use crate::ir::schema::{Schema, schemas};
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{Module, globals};

/// Checks that every field that has no default is set.
pub(crate) fn check_complete(schema: &Schema, words: &[Word]) -> Result<()> {
    let missing = schema.fields.iter().zip(words).find(|&(field, word)| word.is_null() && !field.sort.allows(*word));
    missing.map_or(Ok(()), |(field, _)| Err(error!(Misuse, "a {} needs its `{}`", schema.name, field.name)))
}

impl Module {
    /// What a word that is not local to a function now means, if that exists.
    pub(crate) fn existing(&self, word: Word) -> Result<Word> {
        let word = self.resolve(word);
        if word.is_record() {
            let entry = self.tables[word.table()].entries.get(word.index());
            ensure!(entry.is_some(), Misuse, "{word:?} is not of this module");
            ensure!(entry.is_some_and(|entry| entry.is_live()), Misuse, "{word:?} was erased");
        } else if !word.is_int() {
            let is_string = word.is(Tag::String) || word.is(Tag::Wide);
            ensure!(is_string && word.index() < self.strings.len(), Misuse, "{word:?} is not of this module");
        }
        Ok(word)
    }

    /// An id as it may be stored. Every edit starts with this, since building the interner may merge entries.
    pub(crate) fn own<T: Id>(&mut self, id: T) -> Result<T> {
        self.ensure_interner();
        self.current(id)
    }

    /// What an id now means, if that exists.
    pub(crate) fn current<T: Id>(&self, id: T) -> Result<T> {
        self.existing(self.word_of(id)).map(|word| self.marked(T::wrap(word)))
    }

    pub(crate) fn own_all<T: Id>(&mut self, ids: &[T]) -> Result<Vec<Word>> {
        ids.iter().map(|&id| self.own(id).map(Into::into)).collect()
    }

    /// Marks the id of a record that was just added or found.
    pub(crate) fn give<T: Id>(&mut self, add: impl FnOnce(&mut Self) -> Word) -> T {
        let word = add(self);
        self.marked(T::wrap(word))
    }

    pub(crate) fn own_function(&mut self, function: GlobalId) -> Result<GlobalId> {
        let function = self.own(function)?;
        ensure!(
            self.global(function).code() == globals::Kind::Function,
            Misuse,
            "{} is not a function",
            self.at(function)
        );
        Ok(function)
    }

    /// A global's name for a message.
    pub(crate) fn at(&self, global: GlobalId) -> String {
        match self.global(global).name() {
            [] => format!("the unnamed {global:?}"),
            name => format!("@{}", name.escape_ascii()),
        }
    }

    pub(crate) fn defined_body(&self, function: GlobalId) -> Result<&BodyData> {
        self.body_data(function)
            .ok_or_else(|| error!(Misuse, "{} has no body; append a block first", self.at(function)))
    }

    /// Checks an instruction, placeholder, argument or block of a function.
    pub(crate) fn check_local(&self, function: GlobalId, word: Word) -> Result<()> {
        let body = self.defined_body(function)?;
        let exists = match word.tag() {
            Tag::Instruction => body.insts.get(word.index()).is_some_and(|inst| {
                inst.kind == Kind::Placeholder || body.links.is_none() || body.block_of(Id::wrap(word)).is_some()
            }),
            Tag::Argument => word.index() < body.argument_names.len(),
            Tag::Block => body.has_block(Id::wrap(word)),
            _ => word.is(Tag::Group) && word.index() < body.groups.len(),
        };
        ensure!(exists, Misuse, "{word:?} was erased, or is not of {}", self.at(function));
        Ok(())
    }

    /// A word as a function's body may store it.
    pub(crate) fn own_in(&mut self, function: GlobalId, word: Word) -> Result<Word> {
        self.ensure_interner();
        if word.tag() < Tag::Instruction {
            return self.existing(word);
        }
        self.check_local(function, word)?;
        if !word.is(Tag::Group) {
            return Ok(word);
        }
        // Edits leave old groups as they are, so what this one holds may since have been replaced or erased.
        let (kind, old) = self.defined_body(function)?.group(word);
        let old = old.to_vec();
        let new = self.own_record(Some(function), &schemas(Tag::Group)[kind as usize], &old)?;
        Ok(if new == old { word } else { self.body_mut(function).push_group(kind, &new) })
    }

    /// A word as it may be stored at a position of a record.
    pub(crate) fn own_field(
        &mut self,
        function: Option<GlobalId>,
        schema: &Schema,
        position: usize,
        word: Word,
    ) -> Result<Word> {
        self.ensure_interner();
        let place = |error: crate::Error| error.within(format_args!("{}.{}", schema.name, schema.name_at(position)));
        let sort = schema.sort_at(position).filter(|sort| sort.allows(word));
        let sort = sort.ok_or_else(|| place(error!(Misuse, "{word:?} does not belong here")))?;
        let Some(function) = function else { return self.existing(word).map_err(place) };
        let word = self.own_in(function, word).map_err(place)?;
        if word.is(Tag::Group) && !sort.allows_group(self.defined_body(function)?.group(word).0) {
            return Err(place(error!(Misuse, "{word:?} is not of {}", self.at(function))));
        }
        Ok(word)
    }

    pub(crate) fn own_record(
        &mut self,
        function: Option<GlobalId>,
        schema: &Schema,
        words: &[Word],
    ) -> Result<Vec<Word>> {
        self.ensure_interner();
        words.iter().enumerate().map(|(position, &word)| self.own_field(function, schema, position, word)).collect()
    }
}
