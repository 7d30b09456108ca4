//! Reading a page of function bodies.

use std::ops::Range;

use super::locations::LocationReader;
use super::page::{PageState, WordBuffer};
use super::{Codebook, Counts, WideUses};
use crate::bitstream::BitCursor;
use crate::error::{Result, ensure, error};
use crate::format::family::{function_kind, has, header, lane};
use crate::format::prediction::register;
use crate::ir::body::{BlockData, BodyData, InstData};
use crate::ir::table::{Entry, Storage, Table};
use crate::ir::word::{Tag, TypeId, Word};
use crate::ir::{groups, instructions};
use crate::limits::Budget;

/// Buffers that one thread keeps from function to function, so that each body is allocated once, at its size.
#[derive(Default)]
pub(crate) struct FunctionScratch {
    words: WordBuffer,
    blocks: Vec<BlockData>,
    locations: LocationReader,
    /// The instruction that each number in the file stands for.
    numbering: Vec<Word>,
}

/// The bodies of a page, each with the position of its global.
pub(crate) type Bodies = Vec<(usize, Box<BodyData>)>;

struct FunctionReader<'a, 'b> {
    cursor: BitCursor<'a>,
    state: PageState<'b>,
    scratch: &'b mut FunctionScratch,
    budget: &'b Budget,
}

/// Reads a page that covers the given range of globals.
pub(crate) fn decode_functions(
    page: &[u8],
    mut globals: Range<usize>,
    (book, counts): (&Codebook, &Counts),
    budget: &Budget,
    scratch: &mut FunctionScratch,
) -> Result<(Bodies, WideUses)> {
    scratch.locations.enter_page();
    let mut reader = FunctionReader { cursor: BitCursor::new(page), state: PageState::new(book), scratch, budget };
    let mut bodies = Bodies::new();
    let read = (0..reader.cursor.read_golomb(0)).try_for_each(|_| {
        let global = globals.nth(reader.number(header::GAP) as usize);
        let global = global.ok_or_else(|| error!(Malformed, "a body belongs to no global of its page"))?;
        bodies.push((global, reader.body().map_err(|error| error.within(format_args!("global {global}")))?));
        Ok(())
    });
    super::check_end(&reader.cursor, read)?;
    Ok((bodies, reader.state.finish(counts)?))
}

impl FunctionReader<'_, '_> {
    fn number(&mut self, context: usize) -> u32 {
        self.state.number(&mut self.cursor, context)
    }

    /// Reads the length of a list whose items take a bit each at least, and `size` bytes in memory.
    fn count(&mut self, context: usize, what: &str, size: usize) -> Result<usize> {
        let count = u64::from(self.number(context));
        ensure!(count <= self.cursor.bits_left(), Malformed, "{count} {what} do not fit in their page");
        self.budget.charge(count, size)?;
        self.budget.limits().check_count(what, count)
    }

    fn body(&mut self) -> Result<Box<BodyData>> {
        let first_unusual = self.state.unusual.len();
        self.state.registers.enter_function();
        let flags = self.number(header::FLAGS);
        ensure!(flags <= has::ALL, Unsupported, "a body has the unknown flags {flags:#x}; upgrade irpack");
        let arguments = u64::from(self.number(header::ARGUMENTS));
        self.budget.charge(arguments + (size_of::<BodyData>() / size_of::<Word>()) as u64, size_of::<Word>())?;
        let mut body = Box::new(BodyData {
            argument_names: vec![Word::NULL; self.budget.limits().check_count("arguments", arguments)?],
            ..BodyData::default()
        });
        if flags & has::ARGUMENT_NAMES != 0 {
            ensure!(arguments <= self.cursor.bits_left(), Malformed, "{arguments} names do not fit in their page");
            body.argument_names.fill_with(|| self.state.word(&mut self.cursor, header::ARGUMENT_NAME));
        }
        if flags & has::GROUPS != 0 {
            body.groups = self.groups()?;
        }
        let count = self.count(header::INSTRUCTIONS, "instructions", size_of::<InstData>())?;
        body.insts = self.instructions(count, flags & has::LOCATIONS != 0)?;
        if flags & has::BLOCK_SIZES != 0 {
            self.block_sizes()?;
        }
        let end = self.scratch.blocks.last().map_or(0, |block| block.end as usize);
        ensure!(end == count, Malformed, "the blocks hold {end} instructions, not {count}");
        if flags & has::BLOCK_NAMES != 0 {
            for block in &mut self.scratch.blocks {
                block.name = self.state.word(&mut self.cursor, header::BLOCK_NAME);
            }
        }
        let FunctionScratch { words, blocks, locations, .. } = &mut *self.scratch;
        self.budget.charge((4 * words.len + size_of_val(&blocks[..]) + size_of_val(locations.all())) as u64, 1)?;
        ensure!(u32::try_from(words.len).is_ok(), Malformed, "a body has 2^32 words or more");
        (body.blocks, body.locations) = (blocks.clone(), locations.all().to_vec());
        self.state.check_reach([
            (Tag::Instruction, count),
            (Tag::Argument, body.argument_names.len()),
            (Tag::Block, body.blocks.len()),
            (Tag::Group, body.groups.len()),
        ])?;
        self.check_group_uses(&body.groups, first_unusual)?;
        self.renumber(&mut body);
        Ok(body)
    }

    fn groups(&mut self) -> Result<Table> {
        let count = self.count(header::GROUPS, "operand groups", size_of::<Entry>())?;
        let mut entries: Vec<Entry> = Vec::with_capacity(count);
        self.scratch.words.len = 0;
        for _ in 0..count {
            let (kind, start) = (self.number(header::GROUP_KIND) as usize, self.scratch.words.len as u32);
            ensure!(kind < groups::Kind::ALL.len(), Unsupported, "groups of kind {kind} are unknown; upgrade irpack");
            let form;
            (form, self.cursor) =
                self.state.open_record(self.cursor, function_kind::GROUPS + kind, &mut self.scratch.words)?;
            entries.push(Entry { start, len: form.record_len, kind: kind as u8, storage: Storage::Uniqued });
        }
        self.budget.charge(self.scratch.words.len as u64, size_of::<Word>())?;
        Ok(Table { entries, words: self.scratch.words.filled().to_vec() })
    }

    fn instructions(&mut self, count: usize, has_locations: bool) -> Result<Vec<InstData>> {
        let (mut cursor, state) = (self.cursor, &mut self.state);
        let FunctionScratch { words, blocks, locations, .. } = &mut *self.scratch;
        let mut insts: Vec<InstData> = Vec::with_capacity(count);
        let (mut previous, mut block_count) = (0, 0);
        words.len = 0;
        locations.enter_function();
        // Room for every instruction to end a block, so that none needs a branch for it.
        blocks.resize(count + 1, BlockData::default());
        for position in 0..count {
            let start = words.len as u32;
            let form = state.record(&mut cursor, previous, words)?;
            let (ty, kind) = (TypeId(words.pop()), instructions::Kind::of(form.kind));
            previous = form.contexts.into();
            let location =
                if has_locations { locations.read(state, &mut cursor, previous + lane::LOCATION_MODE)? } else { 0 };
            let (attachments, is_named) = ((form.extra >> 1) as u16, form.extra & 1 == 1);
            insts.push(InstData { start, len: form.record_len, ty, location, attachments, is_named, kind });
            state.registers.advance(register::HERE, ty != TypeId::VOID);
            state.registers.advance(register::BLOCK, kind.is_terminator());
            blocks[block_count] = BlockData { name: Word::NULL, end: position as u32 + 1 };
            block_count += usize::from(kind.is_terminator());
        }
        blocks.truncate(block_count);
        self.cursor = cursor;
        Ok(insts)
    }

    fn block_sizes(&mut self) -> Result<()> {
        self.scratch.blocks.clear();
        let mut end = 0u32;
        for _ in 0..self.count(header::BLOCKS, "blocks", size_of::<BlockData>())? {
            end = end.saturating_add(self.number(header::BLOCK_SIZE));
            self.scratch.blocks.push(BlockData { name: Word::NULL, end });
        }
        Ok(())
    }

    /// A group is used once at most, or a few could stand for more operands than memory holds.
    fn check_group_uses(&mut self, groups: &Table, first_unusual: usize) -> Result<()> {
        let mut is_used = bitvec::bitvec![0; groups.len()];
        for (word, sort) in self.state.unusual.extract_if(first_unusual.., |(word, _)| word.is(Tag::Group)) {
            let fits = sort.allows_group(groups::Kind::of(groups.entries[word.index()].kind));
            ensure!(
                fits && !is_used.replace(word.index(), true),
                Malformed,
                "{word:?} is used twice or in a wrong place"
            );
        }
        Ok(())
    }

    /// The file numbers the instructions that have a result first, so that steps between them are short.
    fn renumber(&mut self, body: &mut BodyData) {
        let FunctionScratch { words, numbering, .. } = &mut *self.scratch;
        let values = self.state.registers.get(register::HERE) - Word::new(Tag::Instruction, 0).0;
        let mut next = [values as usize, 0];
        numbering.resize(body.insts.len().max(1), Word::NULL);
        for (position, inst) in body.insts.iter().enumerate() {
            let next = &mut next[usize::from(inst.ty != TypeId::VOID)];
            numbering[*next] = Word::new(Tag::Instruction, position);
            *next += 1;
        }
        let renumber = |&word: &Word| {
            let is_instruction = word.is(Tag::Instruction);
            let renumbered = numbering[std::hint::select_unpredictable(is_instruction, word.index(), 0)];
            std::hint::select_unpredictable(is_instruction, renumbered, word)
        };
        body.words = words.filled().iter().map(renumber).collect();
        body.groups.words.iter_mut().for_each(|word| *word = renumber(word));
    }
}
