//! The content of the functions block.

use std::ops::Range;

use super::block::{Content, Plan};
use super::effort::Effort;
use super::locations::LocationCoder;
use super::order::Order;
use super::page::PageCoder;
use super::stored::{Pool, Record, Stored};
use crate::format::family::{MAX_SHAPE_WORDS, function_kind, has, header};
use crate::ir::body::BodyData;
use crate::ir::table::{Storage, Table};
use crate::ir::word::{Tag, TypeId, Word};
use crate::ir::{GlobalId, Module};

pub(super) struct FunctionContent<'m> {
    pub(super) module: &'m Module,
    pub(super) order: &'m Order,
    pub(super) effort: &'m Effort,
}

#[derive(Default)]
pub(super) struct Scratch {
    /// One more than each instruction's index in the file.
    numbering: Vec<u32>,
    words: Vec<Word>,
    /// One for each use, in the order of use, with a group's parts before it.
    groups: Table,
    /// If the body has groups: its pool, padded, and with each that an instruction holds replaced by its copy.
    pool: Vec<Word>,
    /// Made at the first location, since a small module may have none.
    locations: Option<LocationCoder>,
}

impl FunctionContent<'_> {
    fn body(&self, position: usize) -> Option<&BodyData> {
        self.module.body_data(GlobalId::at(self.order.sequence(Tag::Global)[position] as usize))
    }

    fn copy_group(body: &BodyData, group: Word, scratch: &mut Scratch) -> Word {
        let (kind, words) = body.group(group);
        let start = scratch.words.len();
        for &word in words {
            let word = if word.is(Tag::Group) { Self::copy_group(body, word, scratch) } else { word };
            scratch.words.push(word);
        }
        let index = scratch.groups.push(kind as u8, Storage::Uniqued, &scratch.words[start..]);
        scratch.words.truncate(start);
        Word::new(Tag::Group, index)
    }

    /// Numbers the instructions and groups, and returns the header's flags.
    fn prepare(body: &BodyData, scratch: &mut Scratch) -> u32 {
        const VOID: u32 = 1 << 31;
        let (mut values, mut voids, mut locations) = (0, VOID, 0);
        scratch.numbering.resize(body.insts.len(), 0);
        for (number, inst) in scratch.numbering.iter_mut().zip(&body.insts) {
            let is_value = inst.ty != TypeId::VOID;
            values += u32::from(is_value);
            voids += u32::from(!is_value);
            *number = std::hint::select_unpredictable(is_value, values, voids);
            locations |= inst.location;
        }
        scratch.numbering.iter_mut().for_each(|number| *number = *number % VOID + *number / VOID * values);

        scratch.groups.entries.clear();
        scratch.groups.words.clear();
        scratch.pool.clear();
        if !body.groups.entries.is_empty() {
            scratch.pool.extend_from_slice(&body.words);
            scratch.pool.extend([Word::NULL; MAX_SHAPE_WORDS]);
            for inst in &body.insts {
                // Nearly all have none, which one look at the padded pool shows.
                let first: &[Word; 16] = scratch.pool[inst.start as usize..].first_chunk().expect("the pool is padded");
                if inst.len > 16 || first.iter().fold(false, |any, word| any | word.is(Tag::Group)) {
                    for at in inst.record_range().filter(|&at| body.words[at].is(Tag::Group)) {
                        scratch.pool[at] = Self::copy_group(body, body.words[at], scratch);
                    }
                }
            }
        }
        let flags = [
            (has::LOCATIONS, locations != 0),
            (has::ARGUMENT_NAMES, body.argument_names.iter().any(|name| !name.is_null())),
            (has::BLOCK_NAMES, body.blocks.iter().any(|block| !block.name.is_null())),
            (has::GROUPS, !scratch.groups.entries.is_empty()),
            (has::BLOCK_SIZES, body.first_misshapen_block().is_some()),
        ];
        flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0).sum()
    }

    fn code_body(&self, body: &BodyData, most: usize, coder: &mut PageCoder<'_>, scratch: &mut Scratch) {
        if coder.is_census() {
            // No shape holds a local word, so they need no numbers.
            let pool = Pool { words: &body.words, renumbering: &self.order.renumbering(&[]) };
            return coder.records::<true, _>(&body.insts[..body.insts.len().min(most)], pool);
        }
        let flags = Self::prepare(body, scratch);
        let renumbering = &self.order.renumbering(&scratch.numbering);
        let pool = Pool { words: if scratch.pool.is_empty() { &body.words } else { &scratch.pool }, renumbering };
        coder.enter_function();
        coder.number(header::FLAGS, flags);
        coder.number(header::ARGUMENTS, body.argument_names.len() as u32);
        if flags & has::ARGUMENT_NAMES != 0 {
            body.argument_names.iter().for_each(|&name| coder.word(header::ARGUMENT_NAME, self.order.renumber(name)));
        }
        if flags & has::GROUPS != 0 {
            coder.number(header::GROUPS, scratch.groups.len() as u32);
            for entry in &scratch.groups.entries {
                coder.number(header::GROUP_KIND, entry.kind.into());
                let group = Stored { kind: function_kind::GROUPS + usize::from(entry.kind), ..entry.stored() };
                coder.open_record(&group, Pool { words: &scratch.groups.words, ..pool });
            }
        }
        coder.number(header::INSTRUCTIONS, body.insts.len() as u32);
        let insts = &body.insts[..body.insts.len().min(most)];
        coder.records::<true, _>(insts, pool);
        if let Some(shapes) = coder.final_shapes().filter(|_| flags & has::LOCATIONS != 0) {
            scratch.locations.get_or_insert_default().code(
                insts,
                &body.locations,
                self.order.numbers(Tag::Node),
                &shapes.companions,
                coder,
            );
        }
        if flags & has::BLOCK_SIZES != 0 {
            coder.number(header::BLOCKS, body.blocks.len() as u32);
            (0..body.blocks.len())
                .for_each(|block| coder.number(header::BLOCK_SIZE, body.packed_range(block).len() as u32));
        }
        if flags & has::BLOCK_NAMES != 0 {
            body.blocks.iter().for_each(|block| coder.word(header::BLOCK_NAME, self.order.renumber(block.name)));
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
                Some(page) if page.records + records <= self.effort.instructions => page.records += records,
                Some(page) => {
                    page.items.end = position;
                    pages.push(Plan { items: position..globals, records });
                }
                None => pages.push(Plan { items: 0..globals, records }),
            }
        }
        pages
    }

    fn code(&self, items: Range<usize>, most: usize, coder: &mut PageCoder<'_>, scratch: &mut Scratch) -> u32 {
        let (mut next, mut count) = (items.start, 0);
        let bodies = items.filter_map(|position| Some((position, self.body(position)?)));
        scratch.locations.iter_mut().for_each(LocationCoder::enter_page);
        for (position, body) in bodies {
            coder.number(header::GAP, (position - next) as u32);
            (next, count) = (position + 1, count + 1);
            self.code_body(body, most, coder, scratch);
        }
        count
    }
}
