//! The numbers of metadata nodes: depth first, in the order in which LLVM meets them.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::ir::globals::Kind as GlobalKind;
use crate::ir::nodes::{self, Kind};
use crate::ir::schema::Record;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{Body, DebugLoc, Global, GlobalId, Instruction, Module};
use crate::text::syntax::node_layout::push_operands;

const NONE: u32 = u32::MAX;

/// What has a number.
#[derive(Clone, Copy)]
pub(super) enum Numbered {
    Node(Word),
    /// By its position in `NodeOrder::locations`.
    Location(u32),
}

pub(super) struct NodeOrder {
    pub(super) order: Vec<Numbered>,
    /// Each location once, with its number. A uniqued `DILocation` node is here as the location that it equals.
    pub(super) locations: Vec<(DebugLoc, u32)>,
    /// By the index of the node.
    numbers: Vec<u32>,
    /// By the index of the function, and then of the location in its body.
    location_numbers: Vec<Vec<u32>>,
}

impl NodeOrder {
    pub(super) fn new(module: &Module) -> Self {
        // These lists are most of the printer's memory, and would take up to twice as much if they grew by doubling.
        let nodes = &module.table(Tag::Node).entries;
        let in_bodies: usize = module.bodies.iter().flatten().map(|body| body.locations.len()).sum();
        let as_nodes = nodes.iter().filter(|node| node.kind == Kind::Location as u8).count();
        let order = Self {
            order: Vec::with_capacity(in_bodies + nodes.len()),
            locations: Vec::with_capacity(in_bodies + as_nodes),
            numbers: vec![NONE; nodes.len()],
            location_numbers: vec![Vec::new(); module.bodies.len()],
        };
        let mut walk = Walk { module, found: order, stack: Vec::new(), seen: HashTable::new(), hasher: <_>::default() };
        for kind in [GlobalKind::Variable, GlobalKind::Alias, GlobalKind::IFunc] {
            module.globals_of(kind).for_each(|global| walk.attachments(global, false));
        }
        module.named_metadata.iter().for_each(|named| walk.words(&named.nodes));
        for function in module.functions() {
            walk.attachments(function, false);
            module.body(function.id).into_iter().for_each(|body| walk.body(body));
        }
        // LLVM has no such attachments, so they come last and leave its numbers as they are.
        module.globals().for_each(|global| walk.attachments(global, true));
        walk.found
    }

    #[inline]
    pub(super) fn number(&self, node: Word) -> u32 {
        match self.numbers[node.index()] {
            NONE => (self.order.len() + node.index()) as u32,
            number => number,
        }
    }

    /// The number of an `InstData::location`, if an instruction in a block has it.
    #[inline]
    pub(super) fn location_number(&self, function: GlobalId, location: u32) -> Option<u32> {
        let numbers = self.location_numbers.get(function.index())?;
        numbers.get(location as usize - 1).copied().filter(|&number| number != NONE)
    }
}

/// The location that a node equals, if an instruction could hold it by value.
fn as_location(record: Record<'_>) -> Option<DebugLoc> {
    if record.kind != Kind::Location as u8 || record.storage != Storage::Uniqued {
        return None;
    }
    let node = nodes::Location(record);
    let inlined_at = node.inlined_at().map_or(Some(None), |call| call.as_node().map(Some))?;
    let location = DebugLoc::new(node.line(), node.column().try_into().ok()?, node.scope()?.as_node()?);
    let location = location.with_inlined_at(inlined_at).with_implicit_code(node.is_implicit_code());
    Some(location.with_atom(node.atom_group(), node.atom_rank().try_into().ok()?))
}

struct Walk<'m> {
    module: &'m Module,
    found: NodeOrder,
    stack: Vec<Word>,
    /// Positions in `found.locations`, each with half of its hash.
    seen: HashTable<(u32, u32)>,
    hasher: RandomState,
}

impl Walk<'_> {
    fn attachments(&mut self, global: Global<'_>, of_arguments: bool) {
        for attachment in global.attachment_words().chunks_exact(3) {
            if attachment[0].is_null() != of_arguments {
                self.words(attachment);
            }
        }
    }

    fn body(&mut self, body: Body<'_>) {
        let mut numbers = vec![NONE; body.data.locations.len()];
        for block in body.blocks() {
            for inst in block.entries() {
                self.operands(inst);
                if let Some(location) = body.data.location(inst.data)
                    && numbers[inst.data.location as usize - 1] == NONE
                    && super::instructions::location_node(inst).is_null()
                {
                    numbers[inst.data.location as usize - 1] = self.location(*location);
                    self.drain();
                }
                self.words(body.data.attachment_words(inst.data));
            }
        }
        self.found.location_numbers[body.function.index()] = numbers;
    }

    #[inline]
    fn operands(&mut self, inst: Instruction<'_>) {
        let words = inst.record().words;
        if inst.is_debug_record() {
            let (before, after) = super::instructions::debug_operands(inst);
            [before, after, &[super::instructions::location_node(inst)]]
                .into_iter()
                .for_each(|words| self.words(words));
        } else {
            self.words(words);
            inst.as_call()
                .into_iter()
                .flat_map(|call| call.bundles())
                .for_each(|bundle| self.words(bundle.operands().words()));
        }
    }

    #[inline]
    fn words(&mut self, words: &[Word]) {
        for &word in words {
            if word.is(Tag::Node) && self.found.numbers[word.index()] == NONE {
                self.stack.push(word);
                self.drain();
            }
        }
    }

    /// Numbers a location, and leaves its operands on the stack if it is new.
    fn location(&mut self, location: DebugLoc) -> u32 {
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let (hash, locations) = (self.hasher.hash_one(location) as u32, &mut self.found.locations);
        let is_same = |&(other, at): &(u32, u32)| other == hash && locations[at as usize].0 == location;
        match self.seen.entry(spread(hash), is_same, |entry| spread(entry.0)) {
            Entry::Occupied(seen) => locations[seen.get().1 as usize].1,
            Entry::Vacant(vacant) => {
                let (position, number) = (locations.len() as u32, self.found.order.len() as u32);
                vacant.insert((hash, position));
                locations.push((location, number));
                self.found.order.push(Numbered::Location(position));
                self.stack.extend([location.inlined_at, location.scope]);
                number
            }
        }
    }

    fn drain(&mut self) {
        while let Some(word) = self.stack.pop() {
            if !word.is(Tag::Node) || self.found.numbers[word.index()] != NONE {
                continue;
            }
            let record = self.module.record(word);
            if let Some(location) = as_location(record) {
                self.found.numbers[word.index()] = self.location(location);
            } else if record.kind != Kind::Expression as u8 {
                self.found.numbers[word.index()] = self.found.order.len() as u32;
                self.found.order.push(Numbered::Node(word));
                push_operands(record, &mut self.stack);
            }
        }
    }
}
