//! Writing a packed body anew in one pass, with instructions and blocks added, replaced and left out.
//!
//! Operands keep the ids of the old body, and what is added takes ids above those. So nothing has to be known of an
//! operand that comes later, and one sweep at the end turns all ids into positions.

use foldhash::HashMap;

use crate::ir::body::{BlockData, BodyData, InstData};
use crate::ir::instructions::Kind;
use crate::ir::table::{next_index, pool_offset};
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, GlobalId, Module, TypeId, constants, groups};

#[derive(Default)]
pub(super) struct Stream {
    pub(super) body: BodyData,
    /// The location of what is written, as `InstData` holds it.
    pub(super) location: u32,
    /// By id: the type of each value in the new body.
    pub(super) types: Vec<TypeId>,
    arguments: Vec<TypeId>,
    /// By id: the instruction's word in the new body, or null.
    places: Vec<Word>,
    replacements: HashMap<Word, Word>,
    /// By id: the block's word in the new body.
    block_places: Vec<Word>,
    /// For each old block, the new one that holds its end.
    block_ends: Vec<Word>,
    /// The `block_places` of each function in which a block was split.
    moved_blocks: HashMap<Word, Vec<Word>>,
}

impl Stream {
    /// Takes the body out of a function. The new one has its groups, locations and the names of its arguments.
    pub(super) fn open(&mut self, module: &mut Module, function: GlobalId) -> Option<BodyData> {
        let mut old = *module.bodies.get_mut(function.index())?.take()?;
        let signature = module.ty(module.global(function).value_type()).as_function();
        self.arguments.clear();
        self.arguments.extend(signature.into_iter().flat_map(|signature| signature.parameters()));
        self.types.clear();
        self.types.extend(old.insts.iter().map(|inst| inst.ty));
        self.places.clear();
        self.places.resize(old.insts.len(), Word::NULL);
        self.block_places.clear();
        self.block_places.resize(old.blocks.len(), Word::NULL);
        self.block_ends.clear();
        self.location = 0;
        self.body = BodyData {
            insts: Vec::with_capacity(old.insts.len() + old.insts.len() / 4),
            words: Vec::with_capacity(old.words.len() + old.words.len() / 4),
            blocks: Vec::with_capacity(old.blocks.len()),
            argument_names: std::mem::take(&mut old.argument_names),
            locations: std::mem::take(&mut old.locations),
            groups: std::mem::take(&mut old.groups),
            links: None,
        };
        Some(old)
    }

    #[inline]
    pub(super) fn type_of(&self, module: &Module, value: Word) -> TypeId {
        match value.tag() {
            Tag::Instruction => self.types[value.index()],
            Tag::Argument => self.arguments[value.index()],
            Tag::Constant | Tag::Global => module.constant(ConstId(value)).ty(),
            Tag::Block => TypeId::LABEL,
            _ => TypeId::METADATA,
        }
    }

    /// Starts the next block of the old body.
    pub(super) fn begin_block(&mut self, old: &BodyData, block: usize) {
        self.end_old_block();
        self.continue_in(Word::new(Tag::Block, block), old.blocks[block].name);
    }

    fn end_old_block(&mut self) {
        self.block_ends.extend(self.body.blocks.len().checked_sub(1).map(|last| Word::new(Tag::Block, last)));
    }

    pub(super) fn new_block(&mut self) -> Word {
        self.block_places.push(Word::NULL);
        Word::new(Tag::Block, next_index(self.block_places.len() - 1))
    }

    /// An id for the block that is being written, which a new phi can name.
    pub(super) fn current_block(&mut self) -> Word {
        let id = self.new_block();
        self.block_places[id.index()] = Word::new(Tag::Block, self.body.blocks.len() - 1);
        id
    }

    pub(super) fn continue_in(&mut self, block: Word, name: Word) {
        self.close_block();
        self.block_places[block.index()] = Word::new(Tag::Block, self.body.blocks.len());
        self.body.blocks.push(BlockData { name, end: 0 });
    }

    fn close_block(&mut self) {
        if let Some(last) = self.body.blocks.last_mut() {
            last.end = self.body.insts.len() as u32;
        }
    }

    /// An id for an instruction that `write` is yet to write.
    #[inline]
    pub(super) fn reserve(&mut self, ty: TypeId) -> Word {
        self.types.push(ty);
        self.places.push(Word::NULL);
        Word::new(Tag::Instruction, next_index(self.places.len() - 1))
    }

    #[inline]
    pub(super) fn write(&mut self, id: Word, kind: Kind, record: &[Word], attachments: &[Word], name: Word) {
        let (body, ty, location) = (&mut self.body, self.types[id.index()], self.location);
        let (record, start) = (kind.schema().trim(record), pool_offset(body.words.len()));
        body.words.extend_from_slice(record);
        body.words.extend_from_slice(attachments);
        if !name.is_null() {
            body.words.push(name);
        }
        self.places[id.index()] = Word::new(Tag::Instruction, next_index(body.insts.len()));
        let (len, attachments, is_named) = (record.len() as u32, (attachments.len() / 2) as u16, !name.is_null());
        body.insts.push(InstData { start, len, ty, location, attachments, is_named, kind });
    }

    /// Writes a new instruction, and returns its id.
    #[inline]
    pub(super) fn emit(&mut self, kind: Kind, ty: TypeId, record: &[Word]) -> Word {
        let id = self.reserve(ty);
        self.write(id, kind, record, &[], Word::NULL);
        id
    }

    /// Gives the uses of an old instruction to a value. If that was just written, it takes the name too.
    pub(super) fn replace(&mut self, old: Word, value: Word, name: Word) {
        if value.is_null() {
            return;
        }
        self.replacements.insert(old, value);
        let place = value.is(Tag::Instruction).then(|| self.places[value.index()]).filter(|place| !place.is_null());
        if place.is_some_and(|place| place.index() + 1 == self.body.insts.len())
            && let Some(last) = self.body.insts.last_mut().filter(|last| !last.is_named && !name.is_null())
        {
            last.is_named = true;
            self.body.words.push(name);
        }
    }

    /// `metadata T value`
    #[inline]
    pub(super) fn wrap(&mut self, value: Word) -> Word {
        self.body.push_group(groups::Kind::Value, &[value])
    }

    /// Gives the function its new body.
    pub(super) fn close(&mut self, module: &mut Module, function: GlobalId) {
        self.close_block();
        self.end_old_block();
        self.settle_replacements(module);
        let mut body = std::mem::take(&mut self.body);
        if body.blocks.len() > self.block_ends.len() {
            self.renumber_blocks(&mut body);
            self.moved_blocks.insert(function.0, self.block_places.clone());
        }
        for word in body.words.iter_mut().chain(&mut body.groups.words).filter(|word| word.is(Tag::Instruction)) {
            *word = self.places[word.index()];
        }
        module.set_body_data(function, Some(Box::new(body)));
    }

    /// Gives a place to each instruction that was replaced, or left out although invalid code uses it.
    fn settle_replacements(&mut self, module: &mut Module) {
        let mut path = Vec::new();
        for index in 0..self.places.len() {
            if !self.places[index].is_null() {
                continue;
            }
            let mut value = Word::new(Tag::Instruction, index);
            // Unreachable code may be replaced in a circle, which ends where a step was already taken.
            while value.is(Tag::Instruction) && self.places[value.index()].is_null() {
                path.push(value.index());
                let ty = self.types[value.index()];
                let ty = if ty == TypeId::VOID { TypeId::I1 } else { ty };
                let next = self.replacements.remove(&value);
                value = next.unwrap_or_else(|| module.intern_constant(constants::Kind::Undef, &[ty.0]).0);
            }
            let place = if value.is(Tag::Instruction) { self.places[value.index()] } else { value };
            path.drain(..).for_each(|index| self.places[index] = place);
        }
    }

    /// A phi names the part of a block that holds its end, and all else the part that holds its start.
    fn renumber_blocks(&self, body: &mut BodyData) {
        let renumber = |words: &mut [Word], ends: &[Word]| {
            for word in words.iter_mut().filter(|word| word.is(Tag::Block)) {
                *word = *ends.get(word.index()).unwrap_or(&self.block_places[word.index()]);
            }
        };
        for inst in &body.insts {
            let is_phi = inst.kind == Kind::Phi;
            renumber(&mut body.words[inst.record_range()], if is_phi { &self.block_ends } else { &[] });
        }
        renumber(&mut body.groups.words, &[]);
    }

    /// Makes the addresses of blocks follow them, once all bodies are written.
    pub(super) fn move_block_addresses(&mut self, module: &mut Module) {
        use constants::at::BlockAddress::{block, function};
        let moved = std::mem::take(&mut self.moved_blocks);
        let is_address = |word: &Word| module.record(*word).kind == constants::Kind::BlockAddress as u8;
        let addresses = module.live(Tag::Constant).take_while(|_| !moved.is_empty()).filter(is_address);
        for address in addresses.collect::<Vec<_>>() {
            let words = module.table_mut(Tag::Constant).words_of_mut(address.index());
            if let Some(&place) = moved.get(&words[function]).and_then(|places| places.get(words[block].index())) {
                words[block] = place;
            }
        }
    }
}

/// Fills `record` with an instruction's words, and null for each field that it leaves out.
#[inline]
pub(super) fn read_record(record: &mut Vec<Word>, old: &BodyData, inst: &InstData) {
    record.clear();
    record.extend_from_slice(old.record_words(inst));
    record.resize(record.len().max(inst.kind.schema().fields.len()), Word::NULL);
}
