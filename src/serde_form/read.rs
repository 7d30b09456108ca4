//! Reading a module from the readable form.

use std::ops::Range;

use super::read_fields::bytes;
use super::spelling::{self, GLOBALS, NODE, TYPE};
use super::tape::{Item, Keys, Tape};
use crate::error::{Error, Result, ensure, error};
use crate::ir::accessors;
use crate::ir::body::{BlockData, BodyData};
use crate::ir::field::Sort;
use crate::ir::module::NamedData;
use crate::ir::schema::{fixed_storage, schemas};
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{AnnotationMap, ConstId, DebugLoc, GlobalId, TypeId, globals, instructions, types};
use crate::limits::Budget;
use crate::{Module, Release};

pub(super) struct Reader<'a> {
    pub(super) module: Module,
    pub(super) budget: &'a Budget,
    /// How many there are of what each tag names. Those of a function are the current one's.
    pub(super) counts: [usize; 32],
    /// The word for each entry of `types`. They differ in number, since every module has the builtin types.
    pub(super) types: Vec<Word>,
    /// The indices of the globals of each kind.
    pub(super) globals: [Range<usize>; GLOBALS.len()],
    pub(super) body: BodyData,
    words: u64,
}

pub(super) fn module(tape: &Tape<'_>) -> Result<Module> {
    let foreign = || error!(UnknownFormat, "this is not an irpack module, whose \"format\" is exactly \"irpack\"");
    let mut keys = Keys::of(tape.root()).map_err(|_| foreign())?;
    keys.take("format").filter(|format| format.as_text() == Some(spelling::FORMAT)).ok_or_else(foreign)?;
    let (version, known) = (keys.require("version")?.integer(1, u64::MAX)?, spelling::VERSION);
    ensure!(
        version == known.into(),
        Unsupported,
        "this is version {version} of the JSON form, and this irpack reads version {known}; upgrade irpack"
    );
    let release = keys.require("release")?;
    let release = Release::new(release.unsigned(u32::MAX.into())? as u32).map_err(|error| release.place(error))?;
    let mut reader = Reader {
        module: Module::new(release),
        budget: tape.budget,
        counts: [0; 32],
        types: Vec::new(),
        globals: Default::default(),
        body: BodyData::default(),
        words: 0,
    };
    let has_named_accessors = keys.take(spelling::NAMED_ACCESSORS).map_or(Ok(false), Item::bool)?;
    reader.contents(keys)?;
    if !has_named_accessors {
        accessors::exchange_all(release, reader.module.table_mut(Tag::Node));
    }
    reader.module.check_structure(tape.budget.limits()).map_err(|error| reader.place(error))?;
    reader.module.canonicalize_attributes();
    reader.module.shrink_to_fit();
    super::summary::restore(&mut reader.module, tape.budget)?;
    Ok(reader.module)
}

/// Opens an entry of a list. Its `id` may be left out, but one that is not its position would mislead.
fn open(item: Item<'_>, position: usize) -> Result<Keys<'_>> {
    let mut keys = Keys::of(item)?;
    match keys.take("id") {
        Some(id) if id.unsigned(u64::MAX)? != position as u64 => {
            Err(id.expected(format_args!("its position, {position}")))
        }
        _ => Ok(keys),
    }
}

fn kind_of(keys: &mut Keys<'_>, tag: Tag) -> Result<u8> {
    if !spelling::has_kind_key(tag) {
        return Ok(0);
    }
    let kind = keys.require("kind")?;
    let position = schemas(tag).iter().position(|schema| Some(schema.name) == kind.as_text());
    position.map(|position| position as u8).ok_or_else(|| kind.expected(format_args!("a kind of {}", tag.name())))
}

impl Reader<'_> {
    /// Adds the path of the type or constant that a check of the whole module found at fault.
    fn place(&self, error: Error) -> Error {
        let Some(word) = error.record().map(Word) else { return error };
        match self.types.iter().position(|&ty| ty == word) {
            Some(position) => error.within(format_args!("at .types[{position}]")),
            None => error.within(format_args!("at .constants[{}]", word.index())),
        }
    }

    /// Checks that a table with `len` entries may have one more.
    pub(super) fn check_room(&self, item: Item<'_>, what: &str, len: usize) -> Result<()> {
        let limits = crate::Limits::default();
        limits.check_count(what, len as u64 + 1).map(drop).map_err(|error| item.place(error))
    }

    pub(super) fn charge_words(&mut self, count: usize) -> Result<()> {
        self.words += count as u64;
        ensure!(self.words <= u32::MAX.into(), Unsupported, "the document has more than 2^32 fields; use .irp");
        self.budget.charge(count as u64, size_of::<Word>())
    }

    fn set_count(&mut self, tag: Tag, count: usize) -> Result<()> {
        self.counts[tag as usize] = self.budget.limits().check_count(&format!("{}s", tag.name()), count as u64)?;
        Ok(())
    }

    fn contents(&mut self, mut keys: Keys<'_>) -> Result<()> {
        for (key, text) in self.module.header.fields() {
            if let Some(item) = keys.take(key) {
                *text = bytes(item)?.into();
            }
        }
        let mut globals: Vec<Vec<Item<'_>>> = Vec::new();
        for (kind, (_, key)) in GLOBALS.into_iter().enumerate() {
            globals.push(keys.take_list(key)?);
            let start = self.counts[Tag::Global as usize];
            self.globals[kind] = start..start + globals[kind].len();
            self.set_count(Tag::Global, self.globals[kind].end)?;
        }
        let mut tables: Vec<(Tag, Vec<Item<'_>>)> = Vec::new();
        for (tag, key) in spelling::TABLES {
            let entries = keys.take_list(key)?;
            self.set_count(tag, entries.len())?;
            if tag == Tag::Type {
                self.number_types(&entries)?;
            }
            tables.push((tag, entries));
        }
        let (named, maps) = (keys.take_list("named_metadata")?, keys.take_list("annotation_maps")?);
        *self.module.custom_kinds = self.list(&mut keys, &spelling::METADATA_KINDS)?;
        keys.finish()?;

        // A block address may name a block of any function, and is checked with the whole module.
        self.counts[Tag::Block as usize] = Word::INDEX_LIMIT;
        for (tag, entries) in tables {
            entries.into_iter().enumerate().try_for_each(|(position, item)| self.table_entry(tag, position, item))?;
        }
        for (&kind, entries) in globals::Kind::ALL.iter().zip(globals) {
            entries.into_iter().enumerate().try_for_each(|(position, item)| self.global(kind, position, item))?;
        }
        for item in named {
            let mut keys = Keys::of(item)?;
            let name = self.field(&mut keys, "name", Sort::Bytes)?;
            let nodes = self.list(&mut keys, &spelling::NAMED_NODES)?;
            self.module.named_metadata.push(NamedData { name, nodes });
            keys.finish()?;
        }
        self.annotation_maps(&maps)
    }

    fn number_types(&mut self, entries: &[Item<'_>]) -> Result<()> {
        let mut next = types::BUILTIN.len();
        for (position, &item) in entries.iter().enumerate() {
            let mut keys = open(item, position)?;
            let kind = types::Kind::of(kind_of(&mut keys, Tag::Type)?);
            let mut builtin = None;
            // No kind that is builtin names another type, so it can be read before they have numbers.
            if types::BUILTIN.iter().any(|builtin| builtin.0 == kind) {
                let words = self.record(kind.schema(), &mut keys)?;
                builtin = types::BUILTIN.iter().position(|&builtin| builtin == (kind, kind.schema().trim(&words)));
            }
            self.check_room(item, "types", next)?;
            self.types.push(TypeId::at(builtin.unwrap_or(next)).0);
            next += usize::from(builtin.is_none());
        }
        Ok(())
    }

    fn table_entry(&mut self, tag: Tag, position: usize, item: Item<'_>) -> Result<()> {
        let mut keys = open(item, position)?;
        let kind = kind_of(&mut keys, tag)?;
        let storage = match fixed_storage(tag, kind) {
            Some(storage) => storage,
            None if self.field(&mut keys, "distinct", Sort::Bool)?.is_null() => Storage::Uniqued,
            None => Storage::Distinct,
        };
        let words = self.record(&schemas(tag)[usize::from(kind)], &mut keys)?;
        if tag != Tag::Type || self.types[position].index() >= types::BUILTIN.len() {
            self.module.push_record(tag, kind, storage, &words);
        }
        keys.finish()
    }

    fn global(&mut self, kind: globals::Kind, position: usize, item: Item<'_>) -> Result<()> {
        let mut keys = open(item, position)?;
        let words = self.record(kind.schema(), &mut keys)?;
        let id = GlobalId(self.module.push_record(Tag::Global, kind as u8, Storage::Distinct, &words));
        if kind == globals::Kind::Function
            && let Some(blocks) = keys.take("blocks")
        {
            self.body.argument_names = self.list(&mut keys, &spelling::ARGUMENTS)?;
            self.set_count(Tag::Argument, self.body.argument_names.len())?;
            self.blocks(blocks)?;
            self.module.set_body_data(id, Some(Box::new(std::mem::take(&mut self.body))));
        }
        keys.finish()
    }

    fn blocks(&mut self, blocks: Item<'_>) -> Result<()> {
        let mut instructions: Vec<Item<'_>> = Vec::new();
        for (position, block) in blocks.elements()?.enumerate() {
            let mut keys = open(block, position)?;
            let name = self.field(&mut keys, "name", Sort::Bytes)?;
            instructions.extend(keys.take_list("instructions")?);
            self.body.blocks.push(BlockData { name, end: instructions.len() as u32 });
            keys.finish()?;
        }
        self.set_count(Tag::Block, self.body.blocks.len())?;
        self.set_count(Tag::Instruction, instructions.len())?;
        instructions.into_iter().try_for_each(|item| self.instruction(item))
    }

    fn instruction(&mut self, item: Item<'_>) -> Result<()> {
        let mut keys = open(item, self.body.insts.len())?;
        let kind = instructions::Kind::of(kind_of(&mut keys, Tag::Instruction)?);
        if kind == instructions::Kind::Placeholder {
            return Err(item.fault("a block cannot hold a placeholder"));
        }
        let name = self.field(&mut keys, "name", Sort::Bytes)?;
        let ty = TypeId(self.field(&mut keys, "type", TYPE)?);
        let words = self.record(kind.schema(), &mut keys)?;
        let attachments = self.list(&mut keys, &spelling::ATTACHMENTS)?;
        if attachments.len() / 2 > usize::from(u16::MAX) {
            return Err(item.fault("an instruction has at most 65535 attachments"));
        }
        let id = self.body.push_inst(kind, ty, &words);
        self.body.rewrite_inst(id, &words, &attachments, name);
        if let Some(location) = keys.take("location") {
            let location = self.location(location)?;
            self.body.insts[id.index()].location = self.body.push_location(location);
        }
        keys.finish()
    }

    fn location(&mut self, item: Item<'_>) -> Result<DebugLoc> {
        let mut keys = Keys::of(item)?;
        let mut number = |key, max: u64| keys.take(key).map_or(Ok(0), |item| item.unsigned(max));
        let location = DebugLoc {
            line: number("line", u32::MAX.into())? as u32,
            column: number("column", u16::MAX.into())? as u16,
            atom_group: number("atom_group", u64::MAX)?,
            atom_rank: number("atom_rank", u8::MAX.into())? as u8,
            scope: self.field(&mut keys, "scope", NODE)?,
            inlined_at: self.field(&mut keys, "inlined_at", NODE.optional())?,
            is_implicit: !self.field(&mut keys, "is_implicit_code", Sort::Bool)?.is_null(),
        };
        keys.finish().map(|()| location)
    }

    fn annotation_maps(&mut self, items: &[Item<'_>]) -> Result<()> {
        let mut maps: Vec<(AnnotationMap, Item<'_>)> = Vec::new();
        for &item in items {
            let mut keys = Keys::of(item)?;
            let mut map = AnnotationMap::new(bytes(keys.require("name")?)?);
            for entry in self.list(&mut keys, &spelling::ENTRIES)?.chunks(2) {
                if map.put(TypeId(entry[0]), ConstId(entry[1])).is_some() {
                    return Err(item.fault("a type has two entries in this map"));
                }
            }
            keys.finish()?;
            maps.push((map, item));
        }
        maps.sort_by(|left, right| left.0.name().cmp(right.0.name()));
        for (map, item) in maps {
            if self.module.insert_annotation_map(map).is_some() {
                return Err(item.fault("an earlier map has the same name"));
            }
        }
        Ok(())
    }
}
