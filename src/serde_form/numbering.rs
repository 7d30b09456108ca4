//! Numbers what a module's roots reach, in an order that depends only on content.

use crate::Module;
use crate::ir::globals;
use crate::ir::word::{Tag, Word};

const UNREACHED: u32 = u32::MAX;

pub(super) struct Numbering {
    /// For each table, the number of each record. A global's is its position among those of its kind.
    numbers: [Vec<u32>; 8],
    /// For each table, the records in the order of their numbers.
    order: [Vec<Word>; 8],
    /// The records of all tables, in the order in which they were met.
    met: Vec<Word>,
}

impl Numbering {
    /// The module must be packed.
    pub(super) fn new(module: &Module) -> Self {
        let numbers = module.tables.each_ref().map(|table| vec![UNREACHED; table.len()]);
        let mut numbering = Self { numbers, order: Default::default(), met: Vec::new() };
        for &kind in globals::Kind::ALL {
            for (position, global) in module.globals_of(kind).enumerate() {
                numbering.meet(global.id().0);
                numbering.numbers[Tag::Global.table()][global.id().index()] = position as u32;
            }
        }
        for body in module.bodies().map(|body| body.data) {
            for inst in &body.insts {
                numbering.meet(inst.ty.0);
                body.for_each_leaf(&body.words[inst.whole_range()], &mut |word| numbering.meet(word));
                body.location(inst).iter().flat_map(|at| [at.scope, at.inlined_at]).for_each(|at| numbering.meet(at));
            }
        }
        let named = module.named_metadata.iter().flat_map(|named| named.nodes.iter().copied());
        let annotations = module.annotation_maps().flat_map(|map| map.iter()).flat_map(|(key, value)| [key.0, value.0]);
        named.chain(annotations).for_each(|word| numbering.meet(word));
        let done = numbering.follow(module, 0);
        module.unordered_roots().into_iter().for_each(|root| numbering.meet(root));
        numbering.follow(module, done);
        numbering
    }

    fn meet(&mut self, word: Word) {
        if word.is_record() && self.number(word) == UNREACHED {
            self.numbers[word.table()][word.index()] = self.order[word.table()].len() as u32;
            self.order[word.table()].push(word);
            self.met.push(word);
        }
    }

    /// Meets all that the records from `next` on reach, and returns how many have been met.
    fn follow(&mut self, module: &Module, mut next: usize) -> usize {
        while let Some(&record) = self.met.get(next) {
            module.record(record).words.iter().for_each(|&word| self.meet(word));
            next += 1;
        }
        next
    }

    pub(super) fn number(&self, word: Word) -> u32 {
        if word.is_record() { self.numbers[word.table()][word.index()] } else { word.index() as u32 }
    }

    pub(super) fn order(&self, tag: Tag) -> &[Word] {
        &self.order[tag.table()]
    }
}
