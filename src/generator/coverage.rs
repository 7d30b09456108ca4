//! Checks that the generator reaches all that the model's tables declare.

use std::collections::{BTreeSet, HashSet};

use super::Modules;
use crate::ir::attributes::names::ATTRIBUTE_ROWS;
use crate::ir::field::Sort;
use crate::ir::schema::{Schema, schemas};
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{BinaryOp, CastOp, Flags, Predicate, RmwOp, TypeId, Value, constants, instructions, types};
use crate::{Limits, Module};

/// What the roots of some modules reach, by name.
#[derive(Default)]
struct Reached(BTreeSet<String>);

impl Reached {
    fn note_if(&mut self, is_reached: bool, what: &str) {
        if is_reached && !self.0.contains(what) {
            self.0.insert(what.into());
        }
    }

    fn record(&mut self, module: &Module, tag: Tag, schema: &Schema, words: &[Word]) {
        self.0.insert(format!("{tag:?} {}", schema.name));
        for (position, &word) in words.iter().enumerate() {
            if !word.is_null() {
                self.0.insert(format!("{tag:?} {}.{}", schema.name, schema.name_at(position)));
            }
        }
        for (position, field) in schema.fields.iter().enumerate() {
            if let Sort::Named(names) = field.sort {
                let value = module.int(words.get(position).copied().unwrap_or_default()) as u32;
                let has = |named: u32| if names.is_flags { value & named == named } else { value == named };
                let reached = names.values.iter().filter(|named| has(named.0));
                self.0.extend(reached.map(|named| format!("{} {}", names.type_name, named.1)));
            }
        }
    }

    fn module(&mut self, module: &Module) {
        let mut pending: Vec<Word> = module.live(Tag::Global).chain(module.unordered_roots()).collect();
        pending.extend(module.named_metadata.iter().flat_map(|named| &named.nodes));
        for (key, value) in module.annotation_maps().flat_map(|map| map.iter()) {
            self.note_if(true, "annotation");
            pending.extend([key.0, value.0]);
        }
        for body in module.bodies().map(|body| body.data) {
            for inst in &body.insts {
                self.record(module, Tag::Instruction, inst.kind.schema(), body.record_words(inst));
                pending.push(inst.ty.0);
                body.for_each_leaf(&body.words[inst.whole_range()], &mut |word| {
                    let is_token = word.is(Tag::Instruction) && body.insts[word.index()].ty == TypeId::TOKEN;
                    self.note_if(is_token, "token operand");
                    pending.push(word);
                });
                self.note_if(inst.attachments > 0, "attachment");
                self.note_if(body.location(inst).is_some_and(|location| location.column > 1), "column");
            }
            for (index, entry) in body.groups.entries.iter().enumerate() {
                let schema = &schemas(Tag::Group)[usize::from(entry.kind)];
                self.record(module, Tag::Group, schema, body.groups.words_of(index));
            }
        }
        let mut seen: HashSet<Word> = HashSet::new();
        while let Some(word) = pending.pop() {
            if word.is_record() && seen.insert(word) {
                let record = module.record(word);
                self.record(module, word.tag(), &schemas(word.tag())[usize::from(record.kind)], record.words);
                pending.extend(record.words);
                if word.is(Tag::Node) {
                    self.note_if(is_on_cycle(module, word), &format!("{:?} cycle", record.storage));
                }
            }
        }
    }
}

/// Whether a node reaches itself through nodes that are all uniqued, or all distinct.
fn is_on_cycle(module: &Module, start: Word) -> bool {
    let storage = module.record(start).storage;
    let (mut pending, mut seen) = (module.record(start).words.to_vec(), HashSet::new());
    while let Some(word) = pending.pop() {
        if word.is(Tag::Node) && module.record(word).storage == storage && seen.insert(word) {
            pending.extend(module.record(word).words);
        }
    }
    seen.contains(&start)
}

fn all_that_is_declared() -> BTreeSet<String> {
    let mut wanted: BTreeSet<String> = ["annotation", "token operand", "attachment", "column"].map(Into::into).into();
    wanted.extend([Storage::Uniqued, Storage::Distinct].map(|storage| format!("{storage:?} cycle")));
    for tag in Tag::ALL {
        for schema in schemas(tag).iter().filter(|schema| schema.name != instructions::Kind::Placeholder.schema().name)
        {
            wanted.insert(format!("{tag:?} {}", schema.name));
            // A choice of one has no value but zero.
            let fields = schema
                .fields
                .iter()
                .filter(|field| !matches!(field.sort, Sort::Named(names) if names.values.len() == 1));
            let fields = fields.map(|field| field.name).chain(schema.tail.as_ref().map(|tail| tail.name));
            wanted.extend(fields.map(|field| format!("{tag:?} {}.{field}", schema.name)));
        }
    }
    for names in [BinaryOp::NAMES, CastOp::NAMES, Predicate::NAMES, RmwOp::NAMES, Flags::NAMES] {
        wanted.extend(names.values.iter().map(|named| format!("{} {}", names.type_name, named.1)));
    }
    wanted.extend(ATTRIBUTE_ROWS.iter().map(|row| format!("AttributeName {:?}", row.name)));
    wanted
}

#[test]
fn the_frozen_files_hold_all_that_is_declared() {
    let mut reached = Reached::default();
    for version in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden")).unwrap() {
        let files = std::fs::read_dir(version.unwrap().path()).into_iter().flatten().map(|file| file.unwrap().path());
        for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "irp")) {
            reached.module(&Module::from_bytes(&std::fs::read(path).unwrap()).unwrap());
        }
    }
    assert_eq!(&all_that_is_declared() - &reached.0, BTreeSet::new(), "add a frozen file that holds these");
}

/// What up to `seeds` modules do not reach, other than what is `exempt`.
fn missed_by(modules: Modules, seeds: u64, exempt: &[&str]) -> BTreeSet<String> {
    let mut missed = all_that_is_declared();
    assert!(exempt.iter().all(|&what| missed.remove(what)));
    for seed in 0..seeds {
        let mut reached = Reached::default();
        let module = modules.from_seed(seed);
        module.check_structure(&Limits::default()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        reached.module(&module);
        missed.retain(|what| !reached.0.contains(what));
        if missed.is_empty() {
            break;
        }
    }
    missed
}

#[test]
fn any_modules_reach_every_kind_and_field() {
    assert_eq!(missed_by(Modules::any(), 3000, &[]), BTreeSet::new());
}

#[test]
fn exportable_modules_reach_every_kind_and_field() {
    let not_in_bitcode = [
        "Global Alias.all_attachments",
        "Global Function.thread_local",
        "Global IFunc.dll_storage",
        "Global IFunc.thread_local",
        "Global IFunc.unnamed_addr",
    ];
    assert_eq!(missed_by(Modules::exportable(), 3000, &not_in_bitcode), BTreeSet::new());
}

#[test]
fn exportable_modules_are_well_typed() {
    for seed in 0..300 {
        let module = Modules::exportable().from_seed(seed);
        let types = module.live(Tag::Type).map(|word| module.record(word));
        let types = types.map(|ty| module.check_type_parts(types::Kind::of(ty.kind), ty.words));
        let constants = module.live(Tag::Constant).map(|word| module.record(word));
        let constants = constants.map(|it| module.check_constant_types(constants::Kind::of(it.kind), it.words));
        let module = &module;
        let instructions = module.bodies().flat_map(|body| {
            let type_of = move |word| module.value_type(body.function, Value::from_word(word).unwrap());
            let insts = body.data.insts.iter();
            insts.map(move |inst| module.check_operand_types(inst.kind, inst.ty, body.data.record_words(inst), type_of))
        });
        assert_eq!(types.chain(constants).chain(instructions).find_map(Result::err), None, "seed {seed}");
    }
}

#[test]
fn one_module_does_not_pass_for_all() {
    assert!(missed_by(Modules::any(), 1, &[]).len() > 100);
}
