//! Turning edited bodies back into packed ones, where ids are positions.

use std::borrow::Cow;

use crate::error::{Error, Result, error};
use crate::ir::body::{BlockData, BodyData};
use crate::ir::constants::{self, at};
use crate::ir::module::Module;
use crate::ir::table::Storage;
use crate::ir::word::{GlobalId, Tag, Word};

struct Packer<'a> {
    old: &'a BodyData,
    new: BodyData,
    /// The new word of each old instruction and block, or null if it is not placed.
    insts: Vec<Word>,
    blocks: Vec<Word>,
    unplaced: Option<Word>,
}

impl<'a> Packer<'a> {
    fn run(old: &'a BodyData) -> Self {
        let new = BodyData { argument_names: old.argument_names.clone(), ..BodyData::default() };
        let (insts, blocks) = (vec![Word::NULL; old.insts.len()], vec![Word::NULL; old.blocks.len()]);
        let mut packer = Self { old, new, insts, blocks, unplaced: None };
        for block in old.block_order() {
            for inst in old.inst_order(block) {
                packer.insts[inst.index()] = Word::new(Tag::Instruction, packer.new.insts.len());
                packer.new.insts.push(old.insts[inst.index()]);
            }
            packer.blocks[block.index()] = Word::new(Tag::Block, packer.new.blocks.len());
            packer.new.blocks.push(BlockData { end: packer.new.insts.len() as u32, ..old.blocks[block.index()] });
        }
        for position in 0..packer.new.insts.len() {
            let inst = packer.new.insts[position];
            packer.new.insts[position].start = packer.new.words.len() as u32;
            packer.new.insts[position].location = old.location(&inst).map_or(0, |&at| packer.new.push_location(at));
            for &word in &old.words[inst.whole_range()] {
                let word = packer.renumber(word);
                packer.new.words.push(word);
            }
        }
        packer
    }

    fn renumber(&mut self, word: Word) -> Word {
        let new = match word.tag() {
            Tag::Instruction => self.insts[word.index()],
            Tag::Block => self.blocks[word.index()],
            Tag::Group => {
                let (kind, words) = self.old.group(word);
                let words: Vec<Word> = words.iter().map(|&word| self.renumber(word)).collect();
                self.new.push_group(kind, &words)
            }
            _ => return word,
        };
        if new.is_null() {
            self.unplaced.get_or_insert(word);
        }
        new
    }
}

impl Module {
    /// Packs a finished body where it lies. No constant may be the address of one of its blocks.
    #[cfg(feature = "retarget")]
    pub(crate) fn pack_body(&mut self, function: GlobalId) {
        let packed = self.body_data(function).map(|body| Box::new(Packer::run(body).new));
        self.set_body_data(function, packed);
    }

    /// This module with every body packed, or an error if it holds a temporary node or an open forward reference.
    ///
    /// Ids of instructions and blocks may differ in the result; all others are the same.
    pub(crate) fn packed(&self) -> Result<Cow<'_, Self>> {
        let is_temporary = |entry: &crate::ir::table::Entry| entry.storage == Storage::Temporary;
        if let Some(index) = self.table(Tag::Node).entries.iter().position(is_temporary) {
            let node = self.node(crate::ir::NodeId::at(index));
            let name = node.record.words.iter().find(|word| word.is(Tag::String));
            let name = name.map_or_else(String::new, |&name| format!(" \"{}\"", self.bytes(name).escape_ascii()));
            let kind = node.code().schema().name;
            return Err(error!(Unresolved, "the temporary node {:?} ({kind}{name}) was never replaced", node.id()));
        }
        match self.packed_with_gaps() {
            (module, None) => Ok(module),
            (_, Some(error)) => Err(error),
        }
    }

    /// As `packed`, but an open forward reference becomes null. Such a module is fit only for comparing.
    pub(crate) fn packed_with_gaps(&self) -> (Cow<'_, Self>, Option<Error>) {
        if self.bodies.iter().flatten().all(|body| body.links.is_none()) {
            return (Cow::Borrowed(self), None);
        }
        let mut packed = Self {
            release: self.release,
            header: self.header.clone().into(),
            strings: self.strings.clone(),
            tables: self.tables.clone().into(),
            bodies: Default::default(),
            named_metadata: self.named_metadata.clone().into(),
            custom_kinds: self.custom_kinds.clone().into(),
            annotation_maps: self.annotation_maps.clone().into(),
            seat: Default::default(),
            skipped_blocks: Vec::new(),
            interner: None,
            symbols: Default::default(),
            edits: Default::default(),
        };
        let mut fault: Option<Error> = None;
        let mut new_blocks: Vec<Vec<Word>> = vec![Vec::new(); self.bodies.len()];
        for (index, body) in self.bodies.iter().enumerate() {
            let Some(packer) = body.as_deref().filter(|body| body.links.is_some()).map(Packer::run) else {
                packed.bodies.push(body.clone());
                continue;
            };
            if let (Some(word), None) = (packer.unplaced, &fault) {
                let name = self.global(GlobalId::at(index)).name().escape_ascii();
                fault = Some(error!(Unresolved, "@{name} uses {word:?}, which was never defined or is in no block"));
            }
            new_blocks[index] = packer.blocks;
            packed.bodies.push(Some(Box::new(packer.new)));
        }
        let table = packed.table_mut(Tag::Constant);
        for entry in &table.entries {
            if entry.is_live() && entry.kind == constants::Kind::BlockAddress as u8 {
                let words = &mut table.words[entry.range()];
                let blocks = new_blocks.get(words[at::BlockAddress::function].index());
                // Edits keep a block whose address is in use, so one without a place is named only by garbage.
                let block = blocks.and_then(|blocks| blocks.get(words[at::BlockAddress::block].index()));
                if let Some(&block) = block.filter(|block| !block.is_null()) {
                    words[at::BlockAddress::block] = block;
                }
            }
        }
        packed.inherit_riders(self);
        (Cow::Owned(packed), fault)
    }
}
