//! Graphs of nodes, and what hangs them on a module: named metadata, attachments and locations.

use super::fields::Generator;
use crate::ir::metadata_kinds::fixed_kinds;
use crate::ir::module::NamedData;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{DebugLoc, NodeId, nodes};

impl Generator<'_> {
    /// Adds nodes of these kinds. Some name later ones, which makes cycles of both distinct and uniqued nodes.
    ///
    /// `make` gives a node's words, and whether it may be uniqued.
    pub(super) fn nodes(&mut self, kinds: &[nodes::Kind], make: fn(&mut Self, nodes::Kind) -> (Vec<Word>, bool)) {
        let mut kinds = kinds;
        while !kinds.is_empty() {
            let size = if self.choose.one_in(3) { 2 + self.choose.below(4) } else { 1 };
            let (batch, rest) = kinds.split_at(size.min(kinds.len()));
            kinds = rest;
            let push = |kind: &nodes::Kind| self.module.push_record(Tag::Node, *kind as u8, Storage::Distinct, &[]);
            let batch: Vec<Word> = batch.iter().map(push).collect();
            if size > 1 {
                self.pools[Tag::Node.table()].extend(&batch);
            }
            for &node in &batch {
                let kind = self.module.node(NodeId(node)).code();
                let (words, may_be_uniqued) = make(self, kind);
                self.fill(node, &words);
                if may_be_uniqued && !self.choose.one_in(3) && !words.contains(&node) {
                    self.try_uniquing(node);
                }
            }
            if size == 1 {
                self.pools[Tag::Node.table()].extend(&batch);
            }
        }
    }

    /// Makes a distinct node uniqued, unless there is an equal one already.
    fn try_uniquing(&mut self, node: Word) {
        if self.module.unique(node).is_none() {
            self.module.table_mut(Tag::Node).entries[node.index()].storage = Storage::Uniqued;
        }
    }

    pub(super) fn named_metadata(&mut self) {
        for _ in 0..self.choose.below(3) {
            let name = self.choose.bytes();
            let name = self.fresh_name(name);
            let nodes = (0..self.choose.length()).map(|_| self.pick(Tag::Node)).collect();
            self.module.named_metadata.push(NamedData { name, nodes });
        }
        // Without this, most of what was made would be garbage that no root reaches.
        if !self.choose.one_in(8) {
            let name = self.fresh_name(b"all".to_vec());
            let nodes = self.pool(Tag::Node).to_vec();
            self.module.named_metadata.push(NamedData { name, nodes });
        }
    }

    /// A kind and a node for each of a few attachments, in the order of their kinds.
    pub(super) fn attachments(&mut self) -> Vec<[Word; 2]> {
        let count = if self.choose.one_in(4) { 1 + self.choose.below(3) } else { 0 };
        let mut attachments: Vec<[Word; 2]> = Vec::new();
        for _ in 0..count {
            // The first is `dbg`, which an instruction holds as its location.
            let fixed: Vec<&[u8]> = fixed_kinds(self.module.release).skip(1).collect();
            let custom: [&[u8]; 4] = [b"custom", b"my.kind", b"a kind", b"\xffkind"];
            // The text does not give the order of custom kinds.
            let custom = if self.is_spellable { &custom[3..] } else { &custom[..] };
            let kind = if self.choose.one_in(3) { self.choose.pick(custom) } else { self.choose.pick(&fixed) };
            attachments.push([self.module.kind_word(kind), self.pick(Tag::Node)]);
        }
        attachments.sort_by_key(|&[kind, _]| self.module.kind_rank(self.module.bytes(kind)));
        attachments.dedup_by_key(|&mut [kind, _]| kind);
        attachments
    }

    /// The attachments of a global and of its arguments, as its record holds them.
    pub(super) fn global_attachments(&mut self, arguments: usize) -> Vec<Word> {
        let mut words = Vec::new();
        for owner in 0..=arguments as u32 {
            words.extend(self.attachments().into_iter().flat_map(|[kind, node]| [Word::small(owner), kind, node]));
        }
        words
    }

    /// A location that, as in real code, often differs from the one before in one field or in none.
    pub(super) fn location(&mut self) -> DebugLoc {
        let previous = self.locals.body.locations.last().copied();
        let mut location = previous.unwrap_or_else(|| DebugLoc::new(1, 1, NodeId(self.pick(Tag::Node))));
        for _ in 0..self.choose.below(4) {
            match self.choose.below(10) {
                0 | 1 => location.line = location.line.wrapping_add(self.choose.below(5) as u32).wrapping_sub(1),
                2 => location.line = self.choose.integer(u32::MAX.into()) as u32,
                3 | 4 => location.column = self.choose.integer(u16::MAX.into()) as u16,
                5 => location.scope = self.pick(Tag::Node),
                6 => location.inlined_at = if self.choose.one_in(3) { Word::NULL } else { self.pick(Tag::Node) },
                7 => location.is_implicit ^= true,
                8 => location.atom_group = self.choose.integer(u64::MAX),
                _ => location.atom_rank = self.choose.integer(u8::MAX.into()) as u8,
            }
        }
        location
    }
}
