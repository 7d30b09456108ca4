//! Writing a module in the readable form.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::numbering::Numbering;
use super::spelling::{self, NODE, TYPE};
use super::summary::Carrier;
use super::write_fields::{Bytes, Integer, Scope, Sequence};
use crate::Module;
use crate::ir::accessors;
use crate::ir::body::BodyData;
use crate::ir::field::Sort;
use crate::ir::module::NamedData;
use crate::ir::schema::schemas;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{AnnotationMap, DebugLoc, GlobalId};

pub(super) struct Writer<'a> {
    pub(super) module: &'a Module,
    pub(super) numbering: Numbering,
}

impl<'a> Writer<'a> {
    /// The module must be packed.
    pub(super) fn new(module: &'a Module) -> Self {
        Self { module, numbering: Numbering::new(module) }
    }
}

impl Serialize for Writer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (module, scope) = (self.module, Scope { writer: self, body: None });
        let object = |part| Object(scope, part);
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", spelling::FORMAT)?;
        map.serialize_entry("version", &spelling::VERSION)?;
        map.serialize_entry("release", &module.release.number())?;
        for (position, (key, text)) in module.header.clone().fields().into_iter().enumerate() {
            if position < spelling::USUAL_HEADER_FIELDS || !text.is_empty() {
                map.serialize_entry(key, &Bytes(text))?;
            }
        }
        let mut nodes = self.numbering.order(Tag::Node).iter().map(|&node| module.record(node));
        if nodes.any(|node| accessors::exchanged(module.release, node.kind, node.words).is_some()) {
            map.serialize_entry(spelling::NAMED_ACCESSORS, &true)?;
        }
        for (kind, (_, key)) in spelling::GLOBALS.iter().enumerate() {
            let globals = self.numbering.order(Tag::Global).iter();
            let globals = globals.filter(|&&global| usize::from(module.record(global).kind) == kind);
            map.serialize_entry(key, &Sequence(globals.map(|&global| object(Part::Record(global)))))?;
        }
        let named = module.named_metadata.iter().map(|named| object(Part::Named(named)));
        map.serialize_entry("named_metadata", &Sequence(named))?;
        let kinds = &spelling::METADATA_KINDS;
        map.serialize_entry(kinds.name, &scope.list(kinds, &module.custom_kinds))?;
        let maps = module.annotation_maps.iter().map(|map| object(Part::Map(map)));
        map.serialize_entry("annotation_maps", &Sequence(maps))?;
        for (tag, key) in spelling::TABLES {
            let records = self.numbering.order(tag).iter().map(|&record| object(Part::Record(record)));
            let carrier = (tag == Tag::Attribute).then(|| Carrier::of(module, &self.numbering)).flatten();
            let entries = records.map(TableEntry::Record).chain(carrier.as_ref().map(TableEntry::Carrier));
            map.serialize_entry(key, &Sequence(entries))?;
        }
        map.end()
    }
}

#[derive(Clone, serde::Serialize)]
#[serde(untagged)]
enum TableEntry<'a> {
    Record(Object<'a>),
    Carrier(&'a Carrier),
}

#[derive(Clone, Copy)]
enum Part<'a> {
    Record(Word),
    Named(&'a NamedData),
    Map(&'a AnnotationMap),
    Block(&'a BodyData, usize),
    Instruction(&'a BodyData, usize),
    Location(&'a DebugLoc),
}

/// A part of a module that is written with keys.
#[derive(Clone)]
struct Object<'a>(Scope<'a>, Part<'a>);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(scope, part) = *self;
        let mut map = serializer.serialize_map(None)?;
        match part {
            Part::Record(word) => write_record(&mut map, scope, word)?,
            Part::Named(named) => {
                map.serialize_entry("name", &scope.field(Sort::Bytes, named.name))?;
                map.serialize_entry(spelling::NAMED_NODES.name, &scope.list(&spelling::NAMED_NODES, &named.nodes))?;
            }
            Part::Map(annotations) => {
                let words: Vec<Word> = annotations.iter().flat_map(|(key, value)| [key.0, value.0]).collect();
                map.serialize_entry("name", &Bytes(annotations.name()))?;
                map.serialize_entry(spelling::ENTRIES.name, &scope.list(&spelling::ENTRIES, &words))?;
            }
            Part::Block(body, index) => {
                map.serialize_entry("id", &index)?;
                scope.entry(&mut map, "name", Sort::Bytes, body.blocks[index].name)?;
                let start = index.checked_sub(1).map_or(0, |previous| body.blocks[previous].end);
                let instruction = |index: u32| Object(scope, Part::Instruction(body, index as usize));
                map.serialize_entry("instructions", &Sequence((start..body.blocks[index].end).map(instruction)))?;
            }
            Part::Instruction(body, index) => write_instruction(&mut map, scope, body, index)?,
            Part::Location(location) => write_location(&mut map, scope, location)?,
        }
        map.end()
    }
}

fn write_record<M: SerializeMap>(map: &mut M, scope: Scope<'_>, word: Word) -> Result<(), M::Error> {
    let (module, tag) = (scope.writer.module, word.tag());
    let record = module.record(word);
    let schema = &schemas(tag)[usize::from(record.kind)];
    map.serialize_entry("id", &scope.writer.numbering.number(word))?;
    if spelling::has_kind_key(tag) {
        map.serialize_entry("kind", schema.name)?;
    }
    if tag == Tag::Node && record.storage == Storage::Distinct {
        map.serialize_entry("distinct", &true)?;
    }
    scope.entries(map, schema, record.words)?;
    if tag == Tag::Global
        && let Some(body) = module.body_data(GlobalId(word))
    {
        let scope = Scope { body: Some(body), ..scope };
        map.serialize_entry(spelling::ARGUMENTS.name, &scope.list(&spelling::ARGUMENTS, &body.argument_names))?;
        let blocks = (0..body.blocks.len()).map(|index| Object(scope, Part::Block(body, index)));
        map.serialize_entry("blocks", &Sequence(blocks))?;
    }
    Ok(())
}

fn write_instruction<M: SerializeMap>(
    map: &mut M,
    scope: Scope<'_>,
    body: &BodyData,
    index: usize,
) -> Result<(), M::Error> {
    let inst = &body.insts[index];
    map.serialize_entry("id", &index)?;
    map.serialize_entry("kind", inst.kind.schema().name)?;
    scope.entry(map, "name", Sort::Bytes, body.name_word(inst))?;
    scope.entry(map, "type", TYPE, inst.ty.0)?;
    scope.entries(map, inst.kind.schema(), body.record_words(inst))?;
    if let Some(location) = body.location(inst) {
        map.serialize_entry("location", &Object(scope, Part::Location(location)))?;
    }
    if inst.attachments > 0 {
        let tail = &spelling::ATTACHMENTS;
        map.serialize_entry(tail.name, &scope.list(tail, body.attachment_words(inst)))?;
    }
    Ok(())
}

fn write_location<M: SerializeMap>(map: &mut M, scope: Scope<'_>, location: &DebugLoc) -> Result<(), M::Error> {
    let DebugLoc { line, column, scope: node, inlined_at, is_implicit, atom_group, atom_rank } = *location;
    map.serialize_entry("line", &line)?;
    map.serialize_entry("column", &column)?;
    scope.entry(map, "scope", NODE, node)?;
    scope.entry(map, "inlined_at", NODE, inlined_at)?;
    scope.entry(map, "is_implicit_code", Sort::Bool, is_implicit.into())?;
    if (atom_group, atom_rank) != (0, 0) {
        map.serialize_entry("atom_group", &Integer(atom_group.into()))?;
        map.serialize_entry("atom_rank", &atom_rank)?;
    }
    Ok(())
}
