//! The invariants that every module keeps, so that no call on it can panic or run away.
//!
//! - Every record fits its schema, in stored form, and every word names an entry that exists.
//! - A function's value type is a function type, and its body has an argument for each parameter.
//! - A body's blocks hold all its instructions, and no placeholder.
//! - A block address names a block of a defined function.
//! - Types have cycles only through named structs, and constants only through globals.
//! - Nesting and expanded size are within the limits.
//!
//! All else is meaning, and for `verify` to judge. These checks are for a module that was just read.

mod expansion;

use crate::error::{Result, ensure, error};
use crate::ir::body::BodyData;
use crate::ir::field::Sort;
use crate::ir::module::Module;
use crate::ir::schema::{Schema, fixed_storage, schemas};
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{ConstantKind, constants, instructions};
use crate::limits::Limits;

/// Checks that a record of this length can be of this kind. The fields that it leaves out must be optional.
pub(crate) fn check_length(schema: &Schema, len: usize) -> Result<()> {
    let fits = match &schema.tail {
        Some(tail) => len.checked_sub(schema.fields.len()).is_some_and(|rest| rest % tail.sorts.len() == 0),
        None => schema.fields.get(len..).is_some_and(|rest| rest.iter().all(|field| field.sort.allows(Word::NULL))),
    };
    ensure!(fits, Malformed, "a record of kind {} cannot have {len} fields", schema.name);
    Ok(())
}

/// Checks the bytes of a `Wide` word, or of a `String` word in a field of this sort.
pub(crate) fn check_string(sort: Sort, word: Word, bytes: &[u8]) -> Result<()> {
    if word.is(Tag::Wide) {
        let value = <[u8; 8]>::try_from(bytes).map(u64::from_le_bytes);
        let allowed = u64::from(Word::INT_LIMIT)..=sort.max_int().unwrap_or(0);
        ensure!(value.is_ok_and(|value| allowed.contains(&value)), Malformed, "a wide integer does not fit its field");
    }
    ensure!(sort != Sort::Bytes || !bytes.is_empty(), Malformed, "an empty name is stored rather than left out");
    Ok(())
}

struct WordChecker<'a> {
    module: &'a Module,
    body: Option<&'a BodyData>,
}

impl WordChecker<'_> {
    fn word(&self, sort: Sort, word: Word) -> Result<()> {
        ensure!(sort.allows(word), Malformed, "{word:?} is not of the sort that belongs here");
        let count = match (word.tag(), self.body) {
            (Tag::Int, _) => return Ok(()),
            (Tag::String | Tag::Wide, _) => self.module.strings.len(),
            (Tag::Instruction, Some(body)) => body.insts.len(),
            (Tag::Argument, Some(body)) => body.argument_names.len(),
            (Tag::Block, Some(body)) => body.blocks.len(),
            (Tag::Group, Some(body)) => body.groups.len(),
            // Block addresses are checked with their functions.
            (Tag::Instruction | Tag::Argument | Tag::Block | Tag::Group, None) => Word::INDEX_LIMIT,
            (tag, _) => self.module.table(tag).len(),
        };
        ensure!(word.index() < count, Malformed, "there is no {} {}", word.tag().name(), word.index());
        match (word.tag(), self.body) {
            (Tag::String | Tag::Wide, _) => check_string(sort, word, self.module.bytes(word))?,
            (Tag::Group, Some(body)) => {
                ensure!(sort.allows_group(body.group(word).0), Malformed, "this kind of operand does not belong here");
            }
            _ if word.is_record() => {
                let entry = self.module.tables[word.table()].entries[word.index()];
                ensure!(entry.is_live(), Malformed, "{word:?} was replaced or erased");
            }
            _ => {}
        }
        Ok(())
    }

    fn record(&self, schema: &Schema, words: &[Word]) -> Result<()> {
        check_length(schema, words.len())?;
        ensure!(schema.trim(words).len() == words.len(), Malformed, "a {} ends in a null field", schema.name);
        for (position, &word) in words.iter().enumerate() {
            let checked = schema.sort_at(position).map_or(Ok(()), |sort| self.word(sort, word));
            checked.map_err(|error| error.within(format_args!("{}.{}", schema.name, schema.name_at(position))))?;
        }
        Ok(())
    }

    fn body(&self, body: &BodyData) -> Result<()> {
        let ends = body.blocks.iter().map(|block| block.end as usize);
        let is_tiled = ends.clone().is_sorted() && ends.clone().next_back().unwrap_or(0) == body.insts.len();
        ensure!(is_tiled && body.links.is_none(), Malformed, "the blocks do not hold exactly the instructions");
        let mut names = body.argument_names.iter().chain(body.blocks.iter().map(|block| &block.name));
        names.try_for_each(|&name| self.word(Sort::Bytes, name))?;
        for (index, entry) in body.groups.entries.iter().enumerate() {
            self.record(&schemas(Tag::Group)[usize::from(entry.kind)], body.groups.words_of(index))?;
        }
        for location in &body.locations {
            self.word(NODE, location.scope)?;
            self.word(NODE.optional(), location.inlined_at)?;
        }
        for inst in &body.insts {
            ensure!(inst.kind != instructions::Kind::Placeholder, Malformed, "a block holds a placeholder");
            ensure!(inst.location as usize <= body.locations.len(), Malformed, "an instruction's location is missing");
            self.word(TYPE, inst.ty.0)?;
            self.record(inst.kind.schema(), body.record_words(inst))?;
            self.word(Sort::Bytes, body.name_word(inst))?;
            for attachment in body.attachment_words(inst).chunks_exact(2) {
                self.word(Sort::Bytes, attachment[0])?;
                self.word(NODE, attachment[1])?;
            }
        }
        Ok(())
    }
}

const NODE: Sort = Sort::reference(Tag::Node.bit());
const TYPE: Sort = Sort::reference(Tag::Type.bit());

impl Module {
    /// Checks all the invariants.
    pub(crate) fn check_structure(&self, limits: &Limits) -> Result<()> {
        self.check_words()?;
        self.check_graph(limits)
    }

    /// Checks each word by itself. A decoder that checks words as it makes them needs only `check_graph`.
    pub(crate) fn check_words(&self) -> Result<()> {
        self.check_pools(&Tag::TABLES, |_| true)
    }

    /// As `check_words`, but quickly passes over what does not hold a string, and over nodes, which may hold any.
    pub(crate) fn check_uses_of(&self, string: Word) -> Result<()> {
        let tags: Vec<Tag> = Tag::TABLES.into_iter().filter(|&tag| tag != Tag::Node).collect();
        self.check_pools(&tags, |words| {
            words.chunks(256).any(|chunk| chunk.iter().fold(false, |found, &word| found | (word == string)))
        })
    }

    fn check_pools(&self, tags: &[Tag], is_suspect: impl Fn(&[Word]) -> bool) -> Result<()> {
        let checker = WordChecker { module: self, body: None };
        let tags = tags.iter().copied().filter(|&tag| is_suspect(&self.table(tag).words));
        for word in tags.flat_map(|tag| self.live(tag)).filter(|&word| is_suspect(self.record(word).words)) {
            let (tag, record) = (word.tag(), self.record(word));
            let is_stored_right = fixed_storage(tag, record.kind).is_none_or(|storage| storage == record.storage);
            ensure!(is_stored_right, Malformed, "{word:?} cannot be {:?}", record.storage);
            let checked = checker.record(&schemas(tag)[usize::from(record.kind)], record.words);
            checked.map_err(|error| error.within(format_args!("{} {}", tag.name(), word.index())))?;
        }
        for body in self.bodies() {
            let BodyData { words, groups, argument_names, blocks, .. } = body.data;
            let is_named = |block: &crate::ir::body::BlockData| !block.name.is_null() && is_suspect(&[block.name]);
            if ![words, &groups.words, argument_names].into_iter().any(|pool| is_suspect(pool))
                && !blocks.iter().any(is_named)
            {
                continue;
            }
            let checked = WordChecker { module: self, body: Some(body.data) }.body(body.data);
            checked
                .map_err(|error| error.within(format_args!("@{}", self.global(body.function).name().escape_ascii())))?;
        }
        for named in &self.named_metadata {
            checker.word(Sort::Bytes, named.name)?;
            named.nodes.iter().try_for_each(|&node| checker.word(NODE, node))?;
        }
        self.custom_kinds.iter().try_for_each(|&kind| checker.word(Sort::Bytes, kind))?;
        for (key, value) in self.annotation_maps.iter().flat_map(|map| map.iter()) {
            checker.word(TYPE, key.0)?;
            checker.word(Sort::reference(crate::ir::field::CONSTANT_TAGS), value.0)?;
        }
        Ok(())
    }

    /// Checks the invariants that span records.
    pub(crate) fn check_graph(&self, limits: &Limits) -> Result<()> {
        for global in self.live(Tag::Global).map(|word| self.global(GlobalId(word))) {
            let (name, body) = (global.name().escape_ascii(), self.body_data(global.id()));
            if global.as_function().is_none() {
                ensure!(body.is_none(), Malformed, "@{name} has a body but is not a function");
                continue;
            }
            let signature = self.ty(global.value_type()).as_function();
            let signature = signature.ok_or_else(|| error!(Malformed, "the type of @{name} is not a function type"))?;
            let has_its_arguments = body.is_none_or(|body| body.argument_names.len() == signature.parameters().len());
            ensure!(has_its_arguments, Malformed, "@{name} has more or fewer arguments than its type");
        }
        for (index, entry) in self.table(Tag::Constant).entries.iter().enumerate() {
            if entry.kind == constants::Kind::BlockAddress as u8
                && entry.is_live()
                && let ConstantKind::BlockAddress(address) =
                    ConstantKind::of(self.record(Word::new(Tag::Constant, index)))
            {
                let exists = self.body_data(address.function()).is_some_and(|body| body.has_block(address.block()));
                if !exists {
                    let error = error!(Malformed, "a block address names a block that does not exist");
                    return Err(error.in_record(Word::new(Tag::Constant, index).0));
                }
            }
        }
        self.check_expansion(limits)
    }
}
