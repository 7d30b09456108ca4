//! Metadata nodes. They keep their ids and are changed where they lie, each once, if a root reaches them.

use std::collections::BTreeMap;

use super::{Lowerer, Lowering};
use crate::ir::dwarf::{DebugFlags, SubprogramFlags};
use crate::ir::nodes::{Kind, SCHEMAS, at};
use crate::ir::release::{Feature, Rule};
use crate::ir::schema::Role;
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, Module, Release, TypeId};

pub(super) struct Nodes {
    /// By index. Nodes that were added later are made for the new release, of what was reached.
    is_reached: Vec<bool>,
    pending: Vec<Word>,
    /// For each kind, the position of each field that the release lacks, and how often it was dropped.
    lacking: Vec<Vec<(usize, u64)>>,
    /// For each kind, the positions of its size and its offset, if the release takes only numbers there.
    sizes: Vec<Vec<usize>>,
    /// What goes into the lists of compile units, by the unit and the position of the list.
    pub(super) listed: BTreeMap<(Word, usize), Vec<Word>>,
    pub(super) files: Vec<Word>,
    /// The bits of `flags:` and of `spFlags:` that have no name in the new release, or another.
    pub(super) lost_flags: [u32; 2],
}

impl Nodes {
    pub(super) fn new(module: &Module, from: Release) -> Self {
        let fields = || SCHEMAS.iter().map(|schema| schema.fields.iter().enumerate());
        let is_plain_size = |role: Role| role == Role::Size && !module.has(Feature::SizesAsMetadata);
        Self {
            is_reached: vec![false; module.table(Tag::Node).len()],
            pending: Vec::new(),
            lacking: fields()
                .map(|all| all.filter(|it| !module.has(it.1.releases)).map(|it| (it.0, 0)).collect())
                .collect(),
            sizes: fields().map(|all| all.filter(|it| is_plain_size(it.1.role)).map(|it| it.0).collect()).collect(),
            listed: BTreeMap::new(),
            files: Vec::new(),
            lost_flags: [DebugFlags::NAMES, SubprogramFlags::NAMES].map(|names| {
                let is_lost = |&bit: &u32| {
                    names.name_in(from, bit).is_some_and(|it| names.name_in(module.release(), bit) != Some(it))
                };
                (0..u32::BITS).map(|place| 1 << place).filter(is_lost).sum()
            }),
        }
    }

    /// Any word but a node is passed over.
    #[inline]
    pub(super) fn reach(&mut self, word: Word) {
        if word.is(Tag::Node)
            && let Some(is_reached @ false) = self.is_reached.get_mut(word.index())
        {
            *is_reached = true;
            self.pending.push(word);
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn lower_reached_nodes(&mut self) {
        let mut words = Vec::new();
        let mut stray_expressions = Vec::new();
        while let Some(node) = self.nodes.pending.pop() {
            self.lower_node(node, &mut words);
            stray_expressions.extend(Some(node).filter(|&node| !self.is_expressible(node)));
        }
        // These are where LLVM gives them no meaning. Until now, their other users had to see them as they were.
        self.log.count(Lowering::DebugNode, "an expression that the release lacks", stray_expressions.len() as u64);
        stray_expressions.into_iter().for_each(|node| self.module.table_mut(Tag::Node).rewrite(node.index(), &[]));
        self.extend_units();
        self.level_sources();
        for (schema, fields) in SCHEMAS.iter().zip(&self.nodes.lacking) {
            for &(position, count) in fields.iter().filter(|field| field.1 > 0) {
                let construct = format!("`{}:` of `{}`", schema.fields[position].label, schema.label);
                self.log.count(Lowering::DebugField, construct, count);
            }
        }
    }

    fn lower_node(&mut self, node: Word, words: &mut Vec<Word>) {
        let record = self.module.record(node);
        let mut kind = Kind::of(record.kind);
        words.clear();
        words.extend_from_slice(record.words);
        if !matches!(kind, Kind::Tuple | Kind::Expression) {
            words.resize(words.len().max(kind.schema().fields.len()), Word::NULL);
            self.lower_debug_node(node, &mut kind, words);
            self.lower_fields(kind, words);
        }
        words.iter_mut().for_each(|word| *word = self.word(*word));
        let table = self.module.table_mut(Tag::Node);
        table.entries[node.index()].kind = kind as u8;
        table.rewrite(node.index(), kind.schema().trim(words));
    }

    fn lower_fields(&mut self, kind: Kind, words: &mut [Word]) {
        for (position, count) in &mut self.nodes.lacking[kind as usize] {
            *count += u64::from(!std::mem::take(&mut words[*position]).is_null());
        }
        for index in 0..self.nodes.sizes[kind as usize].len() {
            let size = &mut words[self.nodes.sizes[kind as usize][index]];
            if !size.is_null() && !self.is_i64(*size) {
                let number = self.unsigned_of(*size);
                let rule = if number.is_some() { Lowering::DebugForm } else { Lowering::DebugField };
                self.note(rule, Feature::SizesAsMetadata.description());
                *size = number.filter(|&bits| bits > 0).map(|bits| self.module.const_i64(bits as i64)).into();
            }
        }
    }

    pub(super) fn is_i64(&self, word: Word) -> bool {
        self.is_constant_of(word, crate::ir::constants::Kind::Integer)
            && self.module.constant(ConstId(word)).ty() == TypeId::I64
    }

    pub(super) fn kind_of(&self, word: Word) -> Option<Kind> {
        word.is(Tag::Node).then(|| Kind::of(self.module.record(word).kind))
    }

    /// The operands of a tuple. Any other word has none.
    pub(super) fn operands_of(&self, word: Word) -> &[Word] {
        if self.kind_of(word) == Some(Kind::Tuple) { self.module.record(word).words } else { &[] }
    }

    pub(super) fn tuple(&mut self, operands: &[Word]) -> Word {
        operands.iter().for_each(|&operand| self.nodes.reach(operand));
        self.module.intern(Tag::Node, Kind::Tuple as u8, operands)
    }

    pub(super) fn set_field(&mut self, node: Word, position: usize, word: Word) {
        let mut words = super::remap::whole_record(self.module, node);
        words[position] = word;
        let words = Kind::of(self.module.record(node).kind).schema().trim(&words);
        self.module.table_mut(Tag::Node).rewrite(node.index(), words);
    }

    fn extend_units(&mut self) {
        for ((unit, position), added) in std::mem::take(&mut self.nodes.listed) {
            let mut seen = foldhash::HashSet::default();
            let all = self.operands_of(self.module.record(unit).word(position)).iter().chain(&added);
            let all: Vec<Word> = all.copied().filter(|&word| seen.insert(word)).collect();
            let list = self.tuple(&all);
            self.set_field(unit, position, list);
        }
    }

    /// An old release takes the source of all files or of none.
    fn level_sources(&mut self) {
        let has_source = |file: &Word| !self.module.record(*file).word(at::File::source).is_null();
        let (with, without): (Vec<Word>, Vec<Word>) = self.nodes.files.iter().partition(|file| has_source(file));
        if self.has(Rule::UniformEmbeddedSource) && !self.from.has(Rule::UniformEmbeddedSource) && !without.is_empty() {
            self.log.count(Lowering::DebugField, "`source:` of some files but not all", with.len() as u64);
            with.into_iter().for_each(|file| self.set_field(file, at::File::source, Word::NULL));
        }
    }
}
