//! Finding structs and comdats by name and block addresses by block, and keeping local names apart.

use foldhash::{HashMap, HashSet};

use crate::ir::release::Feature;
use crate::ir::word::{BlockId, GlobalId, Tag, Word};
use crate::ir::{Module, constants, types};

#[derive(Default)]
pub(super) struct Catalog {
    /// How many records of each table were seen.
    seen: [usize; 8],
    /// Structs and comdats, by their tag and name.
    named: HashMap<(Tag, Word), Word>,
    /// By function and block.
    addresses: HashMap<(Word, Word), Vec<Word>>,
    has_typed_pointers: bool,
}

/// The names of one function's arguments, blocks and instructions.
pub(super) struct LocalNames {
    taken: HashSet<Word>,
    last_suffix: u64,
}

impl Module {
    fn catalog(&mut self, tag: Tag) -> &Catalog {
        self.ensure_interner();
        let (table, catalog) = (&self.tables[tag.table()], &mut self.edits.catalog);
        for index in std::mem::replace(&mut catalog.seen[tag.table()], table.len())..table.len() {
            let (word, record) = (Word::new(tag, index), table.record(index, &self.strings));
            let is = |other: Tag, kind: u8| tag == other && record.kind == kind && table.entries[index].is_live();
            // The name is the first field of both.
            if (is(Tag::Type, types::Kind::NamedStruct as u8) || is(Tag::Comdat, 0)) && !record.word(0).is_null() {
                catalog.named.entry((tag, record.word(0))).or_insert(word);
            } else if is(Tag::Constant, constants::Kind::BlockAddress as u8) {
                use constants::at::BlockAddress::{block, function};
                catalog.addresses.entry((record.word(function), record.word(block))).or_default().push(word);
            }
            catalog.has_typed_pointers |= is(Tag::Type, types::Kind::TypedPointer as u8);
        }
        catalog
    }

    /// The struct or comdat of a name.
    pub(crate) fn named_entry(&mut self, tag: Tag, name: Word) -> Option<Word> {
        self.catalog(tag).named.get(&(tag, name)).copied()
    }

    pub(crate) fn forget_name(&mut self, tag: Tag, name: Word) {
        self.edits.catalog.named.remove(&(tag, name));
    }

    /// The constants that are the address of a block.
    pub(crate) fn addresses_of(&mut self, function: GlobalId, block: BlockId) -> Vec<Word> {
        let mut found = self.catalog(Tag::Constant).addresses.get(&(function.0, block.0)).cloned().unwrap_or_default();
        found.retain(|address| self.table(Tag::Constant).entries[address.index()].is_live());
        found
    }

    /// Whether the module's release has opaque pointers, or the module came from an LLVM that was asked for them.
    pub(crate) fn may_have_opaque_pointers(&self) -> bool {
        let is_opaque = |global: Word| self.type_code(self.global(GlobalId(global)).ty()) == types::Kind::Pointer;
        self.has(Feature::OpaquePointers)
            || self.has(Feature::OpaquePointersOnRequest) && self.live(Tag::Global).next().is_some_and(is_opaque)
    }

    /// The constants that are the address of any block of a function.
    pub(super) fn block_addresses(&mut self, function: GlobalId) -> Vec<Word> {
        let blocks: Vec<BlockId> = self.body_data(function).into_iter().flat_map(|body| body.block_order()).collect();
        blocks.into_iter().flat_map(|block| self.addresses_of(function, block)).collect()
    }

    pub(crate) fn has_typed_pointers(&mut self) -> bool {
        !self.may_have_opaque_pointers()
            || self.has(Feature::TypedPointers) && self.catalog(Tag::Type).has_typed_pointers
    }

    /// The word for a new local name: `wanted`, with a number after it if that is taken.
    pub(crate) fn claim_local_name(&mut self, function: GlobalId, wanted: &[u8]) -> Word {
        if wanted.is_empty() {
            return Word::NULL;
        }
        let mut names = self.edits.local_names.remove(&function).unwrap_or_else(|| {
            let mut taken = HashSet::default();
            if let Some(body) = self.body_data(function) {
                taken.extend(&body.argument_names);
                for block in body.block_order() {
                    taken.insert(body.blocks[block.index()].name);
                    taken.extend(body.inst_order(block).map(|inst| body.name_word(&body.insts[inst.index()])));
                }
            }
            LocalNames { taken, last_suffix: 0 }
        });
        let mut name = self.bytes_word(wanted);
        while !names.taken.insert(name) {
            names.last_suffix += 1;
            name = self.bytes_word(&[wanted, names.last_suffix.to_string().as_bytes()].concat());
        }
        self.edits.local_names.insert(function, names);
        name
    }

    pub(crate) fn release_local_name(&mut self, function: GlobalId, name: Word) {
        if let Some(names) = self.edits.local_names.get_mut(&function) {
            names.taken.remove(&name);
        }
    }
}
