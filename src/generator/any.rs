//! Modules that keep the model's invariants and nothing else.

use super::fields::{Generator, Locals};
use crate::ir::body::BlockData;
use crate::ir::field::{CONSTANT_TAGS, Sort};
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{AnnotationMap, ConstId, GlobalId, TypeId, Value, attributes, constants, globals, instructions};
use crate::ir::{nodes, types};

impl Generator<'_> {
    pub(super) fn any_module(&mut self) {
        let header = &mut *self.module.header;
        for text in [&mut header.source_filename, &mut header.target_triple, &mut header.data_layout] {
            *text = self.choose.bytes();
        }
        if self.choose.one_in(4) {
            for text in [&mut header.producer, &mut header.assembly, &mut header.assembly_targets] {
                *text = self.choose.bytes();
            }
        }
        self.any_types();
        self.comdats();
        let mut defined: Vec<(GlobalId, usize)> = Vec::new();
        for _ in 0..self.count(8) {
            let kind =
                if self.choose.one_in(3) { self.choose.pick(globals::Kind::ALL) } else { globals::Kind::Function };
            let words = self.record_with(types::Kind::Function.schema(), |choose| choose.below(4));
            let signature = self.module.intern_type(types::Kind::Function, &words).0;
            let value_type = if kind == globals::Kind::Function { signature } else { self.pick(Tag::Type) };
            let mut words = vec![Word::NULL; kind.schema().fields.len()];
            words[globals::at::Variable::ty] = if self.choose.one_in(4) { self.pick(Tag::Type) } else { TypeId::PTR.0 };
            words[globals::at::Variable::value_type] = value_type;
            let global = self.module.push_record(Tag::Global, kind as u8, Storage::Distinct, &words);
            self.offer(global);
            if kind == globals::Kind::Function && !self.choose.one_in(3) {
                defined.push((GlobalId(global), self.choose.below(6)));
            }
        }
        self.any_constants(&defined);
        self.attributes(|generator| {
            let kind = generator.choose.pick(attributes::Kind::ALL);
            let words = generator.record(kind.schema());
            generator.module.intern(Tag::Attribute, kind as u8, &words)
        });
        let kinds: Vec<nodes::Kind> = (0..=self.count(30)).map(|_| self.node_kind(nodes::Kind::ALL)).collect();
        self.nodes(&kinds, |generator, kind| (generator.record(kind.schema()), true));
        for global in self.pool(Tag::Global).to_vec() {
            self.any_global(GlobalId(global));
        }
        for (function, blocks) in defined {
            self.any_body(function, blocks);
        }
        self.named_metadata();
        for _ in 0..self.choose.below(3) {
            let mut map = AnnotationMap::new(self.choose.bytes());
            for _ in 0..self.choose.length() {
                map.put(TypeId(self.pick(Tag::Type)), ConstId(self.word(Sort::reference(CONSTANT_TAGS))));
            }
            self.module.insert_annotation_map(map);
        }
    }

    pub(super) fn node_kind(&mut self, kinds: &[nodes::Kind]) -> nodes::Kind {
        if self.choose.below(5) == 0 { nodes::Kind::Tuple } else { self.choose.pick(kinds) }
    }

    pub(super) fn comdats(&mut self) {
        for _ in 0..self.count(2) {
            let (name, selection) = (self.choose.bytes(), self.named_value(crate::ir::ComdatSelection::NAMES));
            let words = [self.fresh_name(name), Word::small(selection)];
            let comdat = self.module.push_record(Tag::Comdat, 0, Storage::Distinct, &words);
            self.offer(comdat);
        }
    }

    fn any_types(&mut self) {
        for index in 0..types::BUILTIN.len() {
            self.offer(TypeId::at(index).0);
        }
        let named = types::Kind::NamedStruct;
        let mut structs: Vec<Word> = Vec::new();
        for _ in 0..self.count(16) {
            let kind = if self.choose.one_in(8) { named } else { self.choose.pick(types::Kind::ALL) };
            let ty = if kind == named {
                structs.push(self.module.push_record(Tag::Type, kind as u8, Storage::Distinct, &[]));
                structs[structs.len() - 1]
            } else {
                let words = self.record(kind.schema());
                self.module.intern_type(kind, &words).0
            };
            self.offer(ty);
        }
        for ty in structs {
            let mut words = self.record(named.schema());
            words[types::at::NamedStruct::name] = self.unique_name(words[types::at::NamedStruct::name]);
            self.fill(ty, &words);
        }
    }

    fn any_constants(&mut self, defined: &[(GlobalId, usize)]) {
        let zero = self.module.intern_zero(TypeId::I32);
        self.offer(zero.0);
        for _ in 0..self.count(24) {
            let kind = self.choose.pick(constants::Kind::ALL);
            let mut words = self.record(kind.schema());
            if kind == constants::Kind::BlockAddress
                && let Some((function, blocks @ 1..)) = self.choose.try_pick(defined)
            {
                words[constants::at::BlockAddress::function] = function.0;
                words[constants::at::BlockAddress::block] = Word::new(Tag::Block, self.choose.below(blocks));
            }
            if Self::is_complete(kind.schema(), &words) {
                let constant = self.module.intern_constant(kind, &words);
                self.offer(constant.0);
            }
        }
    }

    /// Fills the pools with sets and lists of the attributes that `attribute` makes.
    pub(super) fn attributes(&mut self, attribute: fn(&mut Self) -> Word) {
        for _ in 0..self.count(5) {
            let set: Vec<Word> = (0..=self.choose.below(4)).map(|_| attribute(self)).collect();
            let set = self.module.attribute_set_word(&set);
            self.offer(set);
        }
        for _ in 0..self.count(4) {
            let sets = self.record(&attributes::LIST_SCHEMAS[0]);
            let list = self.module.attribute_list_word(&sets);
            if !list.is_null() {
                self.offer(list);
            }
        }
    }

    fn any_global(&mut self, id: GlobalId) {
        let global = self.module.global(id);
        let (kind, ty, value_type) = (global.code(), global.ty(), global.value_type());
        let parameters = self.module.ty(value_type).as_function().map_or(0, |function| function.parameters().len());
        let mut words = self.record_with(kind.schema(), |_| 0);
        words[globals::at::Variable::ty] = ty.0;
        words[globals::at::Variable::value_type] = value_type.0;
        words.extend(self.global_attachments(if kind == globals::Kind::Function { parameters } else { 0 }));
        self.fill(id.0, &words);
    }

    fn any_body(&mut self, function: GlobalId, blocks: usize) {
        let lengths: Vec<usize> = (0..blocks).map(|_| self.choose.below(9)).collect();
        self.locals = Locals { instructions: lengths.iter().sum(), blocks, ..Locals::default() };
        let signature = self.module.ty(self.module.global(function).value_type()).as_function();
        for _ in 0..signature.map_or(0, |signature| signature.parameters().len()) {
            let name = self.word(Sort::Bytes);
            self.locals.body.argument_names.push(name);
        }
        let kinds = instructions::Kind::ALL.iter().copied().filter(|&kind| kind != instructions::Kind::Placeholder);
        let kinds: Vec<instructions::Kind> = kinds.collect();
        for length in lengths {
            for _ in 0..length {
                let kind = self.choose.pick(&kinds);
                self.any_instruction(function, kind);
            }
            let name = self.word(Sort::Bytes);
            self.locals.body.blocks.push(BlockData { name, end: self.locals.body.insts.len() as u32 });
        }
        let body = std::mem::take(&mut self.locals).body;
        self.module.set_body_data(function, Some(Box::new(body)));
    }

    fn any_instruction(&mut self, function: GlobalId, kind: instructions::Kind) {
        let words = self.record(kind.schema());
        let type_of = |word: Word| match Value::from_word(word) {
            Some(Value::Instruction(id)) => self.locals.body.insts.get(id.index()).map_or(TypeId::I32, |inst| inst.ty),
            value => value.map_or(TypeId::VOID, |value| self.module.value_type(function, value)),
        };
        // A file leaves out a type that follows from the operands, so both kinds are needed.
        let inferred = self.module.infer(kind, &words, type_of).ok().filter(|_| !self.choose.one_in(3));
        let ty = inferred.and_then(|inferred| self.module.intern_inferred(inferred));
        let ty = ty.unwrap_or_else(|| TypeId(self.pick(Tag::Type)));
        let id = self.locals.body.push_inst(kind, ty, &words);
        let attachments = self.attachments();
        let name = if self.choose.one_in(3) { self.word(Sort::Bytes) } else { Word::NULL };
        self.locals.body.rewrite_inst(id, &words, attachments.as_flattened(), name);
        if !self.choose.one_in(3) {
            let location = self.location();
            self.locals.body.insts[id.index()].location = self.locals.body.push_location(location);
        }
    }
}
