//! The numbers of one function's unnamed values, and the edges between its blocks.

use std::sync::OnceLock;

use crate::analysis::Cfg;
use crate::ir::body::BodyData;
use crate::ir::word::{Tag, Word};
use crate::ir::{Block, BlockId, Body, TypeId};

const NONE: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Locals {
    /// For instructions, arguments and blocks.
    numbers: [Vec<u32>; 3],
    /// How many numbers are given out.
    pub(crate) count: u32,
    /// A function of one block does without it.
    cfg: OnceLock<Cfg>,
}

#[inline]
fn sort_of(local: Word) -> usize {
    const _: () =
        assert!(Tag::Argument as u8 == Tag::Instruction as u8 + 1 && Tag::Block as u8 == Tag::Argument as u8 + 1);
    local.tag() as usize - Tag::Instruction as usize
}

/// The name of an instruction, argument or block, or null.
#[inline]
pub(super) fn name_of(body: &BodyData, local: Word) -> Word {
    match local.tag() {
        Tag::Instruction => body.name_word(&body.insts[local.index()]),
        Tag::Argument => body.argument_names[local.index()],
        _ => body.blocks.get(local.index()).map_or(Word::NULL, |block| block.name),
    }
}

impl Locals {
    pub(super) fn new(body: Body<'_>) -> Self {
        let data = body.data;
        let numbers = [data.insts.len(), data.argument_names.len(), data.blocks.len()].map(|len| vec![NONE; len]);
        let mut locals = Self { numbers, count: 0, cfg: OnceLock::new() };
        body.arguments().for_each(|argument| locals.count_in(data, argument.0));
        for block in body.blocks() {
            locals.count_in(data, block.id.0);
            for inst in block.entries() {
                if inst.ty() != TypeId::VOID {
                    locals.count_in(data, inst.id.0);
                }
            }
        }
        locals
    }

    #[inline]
    fn count_in(&mut self, body: &BodyData, local: Word) {
        if name_of(body, local).is_null() {
            self.set_number(local, self.count);
            self.count += 1;
        }
    }

    #[inline]
    pub(crate) fn set_number(&mut self, local: Word, number: u32) {
        self.numbers[sort_of(local)][local.index()] = number;
    }

    /// The number of an unnamed value that is in the function.
    #[inline]
    pub(crate) fn number(&self, local: Word) -> Option<u32> {
        self.numbers[sort_of(local)].get(local.index()).copied().filter(|&number| number != NONE)
    }

    /// The source of each edge into a block, the latest first, as LLVM's use lists have them.
    pub(super) fn predecessors(&self, block: Block<'_>) -> impl Iterator<Item = BlockId> + use<'_> {
        self.cfg.get_or_init(|| Cfg::with_stray_terminators(block.body)).predecessors(block.id).rev()
    }
}
