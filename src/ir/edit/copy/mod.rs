//! Copying functions into another module: `plan.rs` finds what they need and any conflict, and only then is the
//! module changed.

mod plan;

use foldhash::{HashMap, HashSet};

use super::clone::Original;
use super::named_metadata::FLAGS;
use crate::error::{Result, ensure};
use crate::ir::globals::at;
use crate::ir::word::*;
use crate::ir::{AnnotationMap, Module};
use plan::Plan;

/// # Copying between modules
impl Module {
    /// Copies a function from another module of the same release, with all it needs.
    ///
    /// See [`copy_functions`](Self::copy_functions), which also shares what several functions need.
    pub fn copy_function(&mut self, source: &Module, function: GlobalId) -> Result<GlobalId> {
        Ok(self.copy_functions(source, &[function])?[0])
    }

    /// Copies functions from another module of the same release, with all they need, and returns their ids here.
    ///
    /// - A global that they use is the one of that name here, or else is declared. One that cannot be had by linking
    ///   (internal, private or `linkonce`) is copied whole, as are the other members of a comdat. An internal or
    ///   private global whose name is taken gets a suffix, as does a struct that differs from its namesake here.
    /// - Metadata is copied, with its compile units. So are the annotations of the types that are used, and the
    ///   module flags with plain values, unless this module has its own.
    /// - A module without a target triple or data layout takes the source's. Module assembly is not copied.
    ///
    /// A declaration of one of the functions becomes its definition. It is refused if one is defined here already,
    /// if a name means something incompatible here, or if the data layouts differ.
    pub fn copy_functions(&mut self, source: &Module, functions: &[GlobalId]) -> Result<Vec<GlobalId>> {
        let (from, to) = (source.release, self.release);
        ensure!(from == to, Misuse, "a function for {from} cannot be copied into a module for {to}");
        let layouts = [source.data_layout(), self.data_layout()];
        ensure!(layouts[0] == layouts[1] || layouts.contains(&&[][..]), Misuse, "the modules' data layouts differ");
        self.ensure_interner();
        let plan = Plan::make(self, source, functions)?;
        let copies = self.carry_out(source, plan)?;
        Ok(functions.iter().map(|function| GlobalId(copies[&function.0])).collect())
    }

    fn carry_out(&mut self, source: &Module, plan: Plan) -> Result<HashMap<Word, Word>> {
        let Plan { mut originals, bound: mut copies, strings, bodies, named, annotated } = plan;
        for word in strings {
            copies.insert(word, Word::new(word.tag(), self.string_word(source.bytes(word)).index()));
        }
        for &kind in source.custom_kinds.iter().filter(|kind| copies.contains_key(kind)) {
            self.kind_word(source.bytes(kind));
        }
        self.rename_apart(source, &mut originals, &mut copies);
        self.copy_records(&originals, &mut copies);
        for original in originals.iter().filter(|original| original.word.is(Tag::Global)) {
            let id = GlobalId(copies[&original.word]);
            let (mut words, count) = (self.record(id.0).words.to_vec(), self.global(id).code().schema().fields.len());
            self.sort_attachments::<3>(&mut words[count..]);
            self.store_record(id.0, &words);
            self.list_symbol(id);
        }
        bodies.into_iter().for_each(|function| self.copy_body(source, function, &copies));
        for (name, node) in named {
            self.append_named_metadata(name, NodeId(copies[&node.0]))?;
        }
        for map in source.annotation_maps().filter(|_| !annotated.is_empty()) {
            for (key, value) in map.iter().filter(|(key, _)| annotated.contains(key)) {
                if self.annotation_map(map.name()).is_none() {
                    self.insert_annotation_map(AnnotationMap::new(map.name()));
                }
                let key = TypeId(copies[&key.0]);
                if let Some(mut map) = self.annotation_map_mut(map.name()).filter(|map| map.get(key).is_none()) {
                    map.put(key, ConstId(copies[&value.0]))?;
                }
            }
        }
        if self.target_triple().is_empty() {
            self.set_target_triple(source.target_triple());
        }
        if self.data_layout().is_empty() {
            self.set_data_layout(source.data_layout());
        }
        self.edits.uses_debug_calls = None;
        Ok(copies)
    }

    /// Gives a suffix to each new global or struct whose name is taken.
    fn rename_apart(&mut self, source: &Module, originals: &mut [Original], copies: &mut HashMap<Word, Word>) {
        let name_position = |original: &Original| match original.word.tag() {
            Tag::Global => Some(at::Variable::name),
            Tag::Type if original.kind == crate::ir::types::Kind::NamedStruct as u8 => Some(0),
            _ => None,
        };
        let name_of = |original: &Original| Some(source.bytes(original.words[name_position(original)?]).to_vec());
        let mut incoming: HashSet<Vec<u8>> = originals.iter().filter_map(name_of).collect();
        // A word that the source does not have stands for each new name.
        let mut spare = source.strings.len()..;
        for original in originals {
            let (Some(position), Some(name)) = (name_position(original), name_of(original)) else { continue };
            let is_global = original.word.is(Tag::Global);
            let mut is_taken = |name: &[u8]| {
                if is_global { self.global_named(name).is_some() } else { self.struct_named(name).is_some() }
            };
            if copies.contains_key(&original.word) || !is_taken(&name) {
                continue;
            }
            let mut names = (1u64..).map(|suffix| [&name[..], format!(".{suffix}").as_bytes()].concat());
            let free = names.find(|name| !is_taken(name) && incoming.insert(name.clone())).unwrap_or_default();
            original.words[position] = Word::new(Tag::String, spare.next().unwrap_or_default());
            copies.insert(original.words[position], self.bytes_word(&free));
        }
    }

    fn copy_body(&mut self, source: &Module, function: GlobalId, copies: &HashMap<Word, Word>) {
        let Some(mut body) = source.body_data(function).cloned() else { return };
        let id = GlobalId(copies[&function.0]);
        body.for_each_word_mut(|word| {
            // What has no copy is garbage, which must not name anything here.
            let nothing = if word.is(Tag::Type) { TypeId::VOID.0 } else { Word::NULL };
            if !word.is_int() && word.tag() < Tag::Instruction {
                *word = *copies.get(word).unwrap_or(&nothing);
            }
        });
        body.unpack();
        for inst in body.block_order().flat_map(|block| body.inst_order(block)).collect::<Vec<_>>() {
            let attachments = body.insts[inst.index()].attachment_range();
            self.sort_attachments::<2>(&mut body.words[attachments]);
        }
        self.set_body_data(id, Some(Box::new(body)));
        self.note_uses(self.sites_of_body(id));
    }
}
