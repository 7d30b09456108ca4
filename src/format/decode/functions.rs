//! Reading a page of function bodies.

use std::ops::Range;

use super::locations::LocationReader;
use super::page::{PageState, Streams};
use super::runs::RecordReader;
use super::{Codebook, Counts, WideUses};
use crate::error::{Result, ensure, error};
use crate::format::family::{function_kind, has, header};
use crate::format::place::Place;
use crate::ir::body::{BlockData, BodyData, InstData};
use crate::ir::table::{Entry, Table};
use crate::ir::word::{Tag, TypeId, Word};
use crate::ir::{groups, instructions};
use crate::limits::Budget;

/// Buffers that one thread keeps from function to function, so that each body is allocated once, at its size.
#[derive(Default)]
pub(crate) struct FunctionScratch {
    records: RecordReader,
    blocks: Vec<BlockData>,
    locations: LocationReader,
    /// The instruction that each number in the file stands for.
    numbering: Vec<Word>,
}

/// The bodies of a page, each with the position of its global.
pub(crate) type Bodies = Vec<(usize, Box<BodyData>)>;

struct FunctionReader<'b> {
    state: PageState<'b>,
    scratch: &'b mut FunctionScratch,
    budget: &'b Budget,
}

/// Reads the bodies of the first `wanted` of the globals that a page covers.
pub(crate) fn decode_functions(
    page: &[u8],
    (mut globals, wanted): (Range<usize>, usize),
    (book, counts): (&Codebook, &Counts),
    budget: &Budget,
    scratch: &mut FunctionScratch,
) -> Result<(Bodies, WideUses)> {
    scratch.locations.enter_page();
    let streams = Streams::of(page)?;
    let mut reader = FunctionReader { state: PageState::new(streams, book), scratch, budget };
    let (mut bodies, end) = (Bodies::new(), globals.start + wanted);
    let read = (|| {
        for _ in 0..streams.count {
            let global = globals.nth(reader.state.number(header::GAP) as usize);
            let global = global.ok_or_else(|| error!(Malformed, "a body belongs to no global of its page"))?;
            if global >= end {
                break;
            }
            bodies.push((global, reader.body().map_err(|error| error.within(format_args!("global {global}")))?));
        }
        Ok(())
    })();
    reader.state.check_end(read, bodies.len() == streams.count as usize)?;
    Ok((bodies, reader.state.finish(counts)?))
}

impl FunctionReader<'_> {
    fn names<'n>(&mut self, context: usize, names: impl Iterator<Item = &'n mut Word>) {
        let mut input = self.state.word_input();
        for name in names {
            *name = self.state.word(&mut input, context);
        }
        self.state.words.seek(input.position());
    }

    /// Reads the length of a list whose items take a bit each at least, and `size` bytes in memory.
    fn count(&mut self, context: usize, what: &str, size: usize) -> Result<usize> {
        let count = u64::from(self.state.number(context));
        ensure!(count <= self.state.numbers.bits_left(), Malformed, "{count} {what} do not fit in their page");
        self.budget.charge(count, size)?;
        self.budget.limits().check_count(what, count)
    }

    fn body(&mut self) -> Result<Box<BodyData>> {
        let first_unusual = self.state.unusual.len();
        self.state.registers.enter_function();
        let flags = self.state.number(header::FLAGS);
        ensure!(flags <= has::ALL, Unsupported, "a body has the unknown flags {flags:#x}; upgrade irpack");
        let arguments = u64::from(self.state.number(header::ARGUMENTS));
        self.budget.charge(arguments + (size_of::<BodyData>() / size_of::<Word>()) as u64, size_of::<Word>())?;
        let mut body = Box::new(BodyData {
            argument_names: vec![Word::NULL; self.budget.limits().check_count("arguments", arguments)?],
            ..BodyData::default()
        });
        if flags & has::ARGUMENT_NAMES != 0 {
            ensure!(arguments <= self.state.words.bits_left(), Malformed, "{arguments} names do not fit in their page");
            self.names(header::ARGUMENT_NAME, body.argument_names.iter_mut());
        }
        if flags & has::GROUPS != 0 {
            body.groups = self.groups()?;
        }
        let count = self.count(header::INSTRUCTIONS, "instructions", size_of::<InstData>())?;
        self.instructions(count, flags & has::LOCATIONS != 0, &mut body.insts)?;
        if flags & has::LOCATIONS != 0 {
            body.locations = self.scratch.locations.read(&mut self.state, &mut body.insts)?.to_vec();
        }
        if flags & has::BLOCK_SIZES != 0 {
            self.block_sizes()?;
        }
        body.blocks = self.scratch.blocks.clone();
        let end = body.blocks.last().map_or(0, |block| block.end as usize);
        ensure!(end == count, Malformed, "the blocks hold {end} instructions, not {count}");
        if flags & has::BLOCK_NAMES != 0 {
            self.names(header::BLOCK_NAME, body.blocks.iter_mut().map(|block| &mut block.name));
        }
        let words = self.scratch.records.words();
        self.budget.charge(
            (size_of_val(words) + size_of_val(&body.blocks[..]) + size_of_val(&body.locations[..])) as u64,
            1,
        )?;
        ensure!(u32::try_from(words.len()).is_ok(), Malformed, "a body has 2^32 words or more");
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
        self.scratch.records.clear();
        for _ in 0..count {
            let (kind, start) =
                (self.state.number(header::GROUP_KIND) as usize, self.scratch.records.words().len() as u32);
            ensure!(kind < groups::Kind::ALL.len(), Unsupported, "groups of kind {kind} are unknown; upgrade irpack");
            let form = self.scratch.records.read_open(&mut self.state, 0, function_kind::GROUPS + kind)?;
            entries.push(Entry { start, kind: kind as u8, ..form.entry });
        }
        let words = self.scratch.records.words();
        self.budget.charge(words.len() as u64, size_of::<Word>())?;
        ensure!(u32::try_from(words.len()).is_ok(), Malformed, "a body's groups have 2^32 words or more");
        Ok(Table { entries, words: words.to_vec() })
    }

    /// Also finds the blocks' ends, and numbers the instructions that have a result. If locations follow, each
    /// instruction's is for now the number that started it.
    #[inline(never)]
    fn instructions(&mut self, count: usize, has_locations: bool, insts: &mut Vec<InstData>) -> Result<()> {
        let FunctionScratch { records, blocks, numbering, .. } = &mut *self.scratch;
        records.clear();
        let kind = instructions::Kind::Unreachable;
        *insts =
            vec![
                InstData { start: 0, len: 0, ty: TypeId::VOID, location: 0, attachments: 0, is_named: false, kind };
                count
            ];
        let end = records.read::<true, _>(&mut self.state, insts, |form, start| InstData { start, ..form.inst })?;
        let start = Place::FUNCTION_START;
        let (values, block_count) = ((end.here - start.here) as usize, (end.block - start.block) as usize);
        // One spare each, so that every instruction may write without a branch.
        blocks.resize(block_count + 1, BlockData::default());
        numbering.resize(values + 1, Word::NULL);
        let (ends, numbers, mut value, mut block) = (&mut blocks[..], &mut numbering[..], 0, 0);
        for (position, inst) in insts.iter_mut().enumerate() {
            inst.location *= u32::from(has_locations);
            (numbers[value], ends[block].end) = (Word::new(Tag::Instruction, position), position as u32 + 1);
            value += usize::from(inst.ty != TypeId::VOID);
            block += usize::from(inst.kind.is_terminator());
        }
        blocks.truncate(block_count);
        numbering.truncate(values);
        Ok(())
    }

    fn block_sizes(&mut self) -> Result<()> {
        self.scratch.blocks.clear();
        let mut end = 0u32;
        for _ in 0..self.count(header::BLOCKS, "blocks", size_of::<BlockData>())? {
            end = end.saturating_add(self.state.number(header::BLOCK_SIZE));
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
    #[inline(never)]
    fn renumber(&mut self, body: &mut BodyData) {
        let FunctionScratch { records, numbering, .. } = &mut *self.scratch;
        if self.state.registers.reach(Tag::Instruction) > numbering.len() {
            let voids = body.insts.iter().enumerate().filter(|(_, inst)| inst.ty == TypeId::VOID);
            numbering.extend(voids.map(|(position, _)| Word::new(Tag::Instruction, position)));
        }
        records.renumber(numbering);
        body.words = records.words().to_vec();
        for word in body.groups.words.iter_mut().filter(|word| word.is(Tag::Instruction)) {
            *word = numbering[word.index()];
        }
    }
}
