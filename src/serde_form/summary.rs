//! The LTO summary and the module hash. They ride in an attribute that no set names, which any reader passes over.
//!
//! People edit this form with other tools, so checksums tie the summary to the module that it is true of.

use std::sync::Arc;

use crc32fast::Hasher;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::numbering::Numbering;
use super::write_fields::Bytes;
use crate::error::{Result, error};
use crate::format::{decode_summary, encode_summary};
use crate::ir::module::riders::Riders;
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeId, AttributeKind, DebugLoc, Module};
use crate::limits::Budget;

const KEY: &str = "irpack.lto";

/// The checksum of all that `==` compares of a module, which does not depend on ids.
struct Content<'a> {
    module: &'a Module,
    numbering: &'a Numbering,
    hasher: Hasher,
}

impl Content<'_> {
    fn numbers<const N: usize>(&mut self, numbers: [u32; N]) {
        self.hasher.update(numbers.map(u32::to_le_bytes).as_flattened());
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.numbers([bytes.len() as u32]);
        self.hasher.update(bytes);
    }

    fn word(&mut self, word: Word) {
        match word.tag() {
            Tag::String | Tag::Wide => self.bytes(self.module.bytes(word)),
            // Globals are numbered within their kind.
            _ if word.is_record() => {
                self.numbers([word.tag() as u32, self.module.record(word).kind.into(), self.numbering.number(word)]);
            }
            _ => self.numbers([word.0]),
        }
    }

    fn words(&mut self, words: &[Word]) {
        self.numbers([words.len() as u32]);
        words.iter().for_each(|&word| self.word(word));
    }

    fn location(&mut self, at: &DebugLoc) {
        self.numbers([at.line, at.column.into(), at.atom_rank.into(), at.is_implicit.into()]);
        self.hasher.update(&at.atom_group.to_le_bytes());
        self.words(&[at.scope, at.inlined_at]);
    }

    fn checksum(module: &Module, numbering: &Numbering) -> u32 {
        let mut content = Content { module, numbering, hasher: Hasher::new() };
        content.numbers([module.release.number()]);
        module.header.clone().fields().into_iter().for_each(|(_, text)| content.bytes(text));
        content.words(&module.custom_kinds);
        for &word in Tag::TABLES.iter().flat_map(|&tag| numbering.order(tag)) {
            content.word(word);
            content.numbers([module.record(word).storage as u32]);
            content.words(module.record(word).words);
        }
        for map in module.annotation_maps() {
            content.bytes(map.name());
            map.iter().for_each(|(key, value)| content.words(&[key.0, value.0]));
        }
        for named in &module.named_metadata {
            content.word(named.name);
            content.words(&named.nodes);
        }
        for body in module.bodies() {
            content.word(body.function.0);
            content.words(&body.data.argument_names);
            for block in &body.data.blocks {
                content.numbers([block.end]);
                content.word(block.name);
            }
            for inst in &body.data.insts {
                content.numbers([inst.kind as u32, inst.len]);
                content.word(inst.ty.0);
                body.data.for_each_leaf(&body.data.words[inst.whole_range()], &mut |word| content.word(word));
                body.data.location(inst).into_iter().for_each(|location| content.location(location));
            }
        }
        content.hasher.finalize()
    }
}

fn checksum_of_names(module: &Module) -> u32 {
    let mut hasher = Hasher::new();
    module.globals().flat_map(|global| [global.name(), b"\0"]).for_each(|bytes| hasher.update(bytes));
    hasher.finalize()
}

/// The last entry of `attributes`.
pub(super) struct Carrier {
    id: usize,
    value: Vec<u8>,
}

impl Carrier {
    /// The module must be packed.
    pub(super) fn of(module: &Module, numbering: &Numbering) -> Option<Self> {
        let page = encode_summary(module, || {
            let mut numbers = vec![0; module.table(Tag::Global).len()];
            module.globals().zip(0..).for_each(|(global, number)| numbers[global.id().index()] = number);
            numbers
        })?;
        let head = [module.globals().count() as u32, checksum_of_names(module), Content::checksum(module, numbering)];
        let value = [head.map(u32::to_le_bytes).as_flattened(), &page].concat();
        Some(Self { id: numbering.order(Tag::Attribute).len(), value })
    }
}

impl Serialize for Carrier {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &self.id)?;
        map.serialize_entry("kind", "Text")?;
        map.serialize_entry("key", KEY)?;
        map.serialize_entry("value", &Bytes(&self.value))?;
        map.end()
    }
}

fn riders_in(module: &Module, numbering: &Numbering, value: &[u8], budget: &Budget) -> Result<Riders> {
    let (head, page) = value.split_first_chunk::<12>().ok_or_else(|| error!(Malformed, "it is too short"))?;
    let [globals, names, content] = std::array::from_fn(|field| u32::from_le_bytes(head.as_chunks().0[field]));
    let mut riders = decode_summary(page, (globals as usize).min(Word::INDEX_LIMIT), budget)?;
    let has_same_globals = globals as usize == module.globals().count() && names == checksum_of_names(module);
    riders.is_summary_stale = !has_same_globals || content != Content::checksum(module, numbering);
    if let Some(summary) = riders.summary.as_mut().filter(|_| !has_same_globals).map(Arc::make_mut) {
        // Even as hints they would be of other functions.
        (summary.entries, summary.types) = Default::default();
    }
    Ok(riders)
}

/// Gives a module that was just read what its document carried.
pub(super) fn restore(module: &mut Module, budget: &Budget) -> Result<()> {
    let value_of = |word| match module.attribute(AttributeId(word)).kind() {
        AttributeKind::Text(text) if text.key() == KEY.as_bytes() => Some((word, text.value())),
        _ => None,
    };
    let Some((carrier, value)) = module.live(Tag::Attribute).filter_map(value_of).last() else { return Ok(()) };
    let numbering = Numbering::new(module);
    if !numbering.order(Tag::Attribute).contains(&carrier) {
        let riders = riders_in(module, &numbering, value, budget).map_err(|error| {
            error.without_summary("remove this entry").within(format_args!("at .attributes[{}]", carrier.index()))
        })?;
        module.set_riders(riders);
    }
    Ok(())
}
