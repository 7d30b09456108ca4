//! The content of the functions block.

use std::ops::Range;

use super::block::{Content, Plan};
use super::locations::LocationCoder;
use super::order::Order;
use super::page::{PageCoder, Sink};
use crate::format::family::{function_kind, has, header, lane};
use crate::format::prediction::register;
use crate::ir::body::BodyData;
use crate::ir::table::{Storage, Table};
use crate::ir::word::{Tag, TypeId, Word};
use crate::ir::{DebugLoc, GlobalId, Module};

/// A lazy reader decodes a whole page for one function, so only small ones share.
const INSTRUCTIONS_PER_PAGE: usize = 768;

pub(super) struct FunctionContent<'m> {
    pub(super) module: &'m Module,
    pub(super) order: &'m Order,
}

#[derive(Default)]
pub(super) struct Scratch {
    /// Each instruction's word in the file.
    numbering: Vec<Word>,
    words: Vec<Word>,
    /// One for each use, in the order of use, with a group's parts before it.
    groups: Table,
    /// The file's word for each group that an instruction holds, in order.
    group_words: Vec<Word>,
    locations: LocationCoder,
}

impl FunctionContent<'_> {
    fn body(&self, position: usize) -> Option<&BodyData> {
        self.module.body_data(GlobalId::at(self.order.sequence(Tag::Global)[position] as usize))
    }

    #[inline(always)]
    fn renumber(&self, word: Word, numbering: &[Word]) -> Word {
        let is_instruction = word.is(Tag::Instruction);
        let local = numbering[std::hint::select_unpredictable(is_instruction, word.index(), 0)];
        std::hint::select_unpredictable(is_instruction, local, self.order.renumber(word))
    }

    fn copy_group(&self, body: &BodyData, group: Word, scratch: &mut Scratch) -> Word {
        let (kind, words) = body.group(group);
        let start = scratch.words.len();
        for &word in words {
            let word = if word.is(Tag::Group) {
                self.copy_group(body, word, scratch)
            } else {
                self.renumber(word, &scratch.numbering)
            };
            scratch.words.push(word);
        }
        let index = scratch.groups.push(kind as u8, Storage::Uniqued, &scratch.words[start..]);
        scratch.words.truncate(start);
        Word::new(Tag::Group, index)
    }

    /// Numbers the instructions and groups, and returns the header's flags.
    fn prepare(&self, body: &BodyData, scratch: &mut Scratch) -> u32 {
        let (mut values, mut terminators, mut locations) = (0, 0, 0);
        for inst in &body.insts {
            values += usize::from(inst.ty != TypeId::VOID);
            terminators += usize::from(inst.kind.is_terminator());
            locations |= inst.location;
        }
        let mut next = [values, 0];
        scratch.numbering.clear();
        scratch.numbering.extend(body.insts.iter().map(|inst| {
            let next = &mut next[usize::from(inst.ty != TypeId::VOID)];
            *next += 1;
            Word::new(Tag::Instruction, *next - 1)
        }));
        scratch.numbering.push(Word::NULL);

        scratch.groups.entries.clear();
        scratch.groups.words.clear();
        scratch.group_words.clear();
        if !body.groups.entries.is_empty() {
            for &group in body.insts.iter().flat_map(|inst| body.record_words(inst)).filter(|word| word.is(Tag::Group))
            {
                let copy = self.copy_group(body, group, scratch);
                scratch.group_words.push(copy);
            }
        }
        let is_terminated = |block: usize| {
            body.packed_range(block).next_back().is_some_and(|last| body.insts[last].kind.is_terminator())
        };
        let flags = [
            (has::LOCATIONS, locations != 0),
            (has::ARGUMENT_NAMES, body.argument_names.iter().any(|name| !name.is_null())),
            (has::BLOCK_NAMES, body.blocks.iter().any(|block| !block.name.is_null())),
            (has::GROUPS, !scratch.group_words.is_empty()),
            (has::BLOCK_SIZES, terminators != body.blocks.len() || !(0..terminators).all(is_terminated)),
        ];
        flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0).sum()
    }

    fn code_body<S: Sink>(&self, body: &BodyData, most: usize, coder: &mut PageCoder<'_, S>, scratch: &mut Scratch) {
        let flags = self.prepare(body, scratch);
        coder.registers.enter_function();
        coder.sink.number(header::FLAGS, flags);
        coder.sink.number(header::ARGUMENTS, body.argument_names.len() as u32);
        if flags & has::ARGUMENT_NAMES != 0 {
            body.argument_names.iter().for_each(|&name| coder.word(header::ARGUMENT_NAME, self.order.renumber(name)));
        }
        if flags & has::GROUPS != 0 {
            coder.sink.number(header::GROUPS, scratch.groups.len() as u32);
            for (index, entry) in scratch.groups.entries.iter().enumerate() {
                let words = scratch.groups.words_of(index);
                coder.sink.number(header::GROUP_KIND, entry.kind.into());
                coder.open_record(coder.layout(function_kind::GROUPS + usize::from(entry.kind), 0, words), words);
            }
        }
        coder.sink.number(header::INSTRUCTIONS, body.insts.len() as u32);
        self.code_instructions(body, (flags, most), coder, scratch);
        if flags & has::BLOCK_SIZES != 0 {
            coder.sink.number(header::BLOCKS, body.blocks.len() as u32);
            (0..body.blocks.len())
                .for_each(|block| coder.sink.number(header::BLOCK_SIZE, body.packed_range(block).len() as u32));
        }
        if flags & has::BLOCK_NAMES != 0 {
            body.blocks.iter().for_each(|block| coder.word(header::BLOCK_NAME, self.order.renumber(block.name)));
        }
    }

    fn code_instructions<S: Sink>(
        &self,
        body: &BodyData,
        (flags, most): (u32, usize),
        coder: &mut PageCoder<'_, S>,
        Scratch { numbering, words, group_words, locations, .. }: &mut Scratch,
    ) {
        let mut group_words = group_words.iter().copied();
        locations.enter_function();
        coder.previous = function_kind::HEADER;
        for inst in body.insts.iter().take(most) {
            words.clear();
            words.extend(body.words[inst.whole_range()].iter().map(|&word| self.renumber(word, numbering)));
            words.push(self.order.renumber(inst.ty.0));
            if flags & has::GROUPS != 0 {
                words
                    .iter_mut()
                    .filter(|word| word.is(Tag::Group))
                    .zip(&mut group_words)
                    .for_each(|(word, copy)| *word = copy);
            }
            let kind = function_kind::INSTRUCTIONS + inst.kind as usize;
            let extra = 2 * u32::from(inst.attachments) + u32::from(inst.is_named);
            coder.record(coder.layout(kind, extra, &words[..inst.len as usize]), words);
            if S::TAKES_VALUES && flags & has::LOCATIONS != 0 {
                let location = body.location(inst).map(|location| DebugLoc {
                    scope: self.order.renumber(location.scope),
                    inlined_at: self.order.renumber(location.inlined_at),
                    ..*location
                });
                locations.code(location, coder.family.context(kind, lane::LOCATION_MODE), coder);
            }
            coder.registers.advance(register::HERE, inst.ty != TypeId::VOID);
            coder.registers.advance(register::BLOCK, inst.kind.is_terminator());
        }
    }
}

impl Content for FunctionContent<'_> {
    type Scratch = Scratch;

    fn pages(&self) -> Vec<Plan> {
        let (mut pages, globals): (Vec<Plan>, usize) = (Vec::new(), self.order.sequence(Tag::Global).len());
        for (position, body) in (0..globals).filter_map(|position| Some((position, self.body(position)?))) {
            let records = body.insts.len() + 1;
            match pages.last_mut() {
                Some(page) if page.records + records <= INSTRUCTIONS_PER_PAGE => page.records += records,
                Some(page) => {
                    page.items.end = position;
                    pages.push(Plan { items: position..globals, records });
                }
                None => pages.push(Plan { items: 0..globals, records }),
            }
        }
        pages
    }

    fn code<S: Sink>(&self, items: Range<usize>, most: usize, mut coder: PageCoder<'_, S>, scratch: &mut Scratch) {
        let mut next = items.start;
        let bodies = items.filter_map(|position| Some((position, self.body(position)?)));
        coder.sink.golomb(bodies.clone().count() as u32, 0);
        scratch.locations.enter_page();
        for (position, body) in bodies {
            coder.sink.number(header::GAP, (position - next) as u32);
            next = position + 1;
            self.code_body(body, most, &mut coder, scratch);
        }
    }
}
