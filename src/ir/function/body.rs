//! The storage of one function's body.

use std::ops::Range;

use super::order::Links;
use crate::ir::instructions::Kind;
use crate::ir::table::{Table, next_index, pool_offset};
use crate::ir::word::{InstId, Tag, TypeId, Word};
use crate::ir::{DebugLoc, groups};

/// An instruction or debug record.
///
/// Its words in the pool are its record (`len` of them), a kind's name and a node for each attachment, and its name
/// if it has one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InstData {
    pub(crate) start: u32,
    pub(crate) len: u32,
    pub(crate) ty: TypeId,
    /// Zero for none, else one more than the position in `locations`.
    pub(crate) location: u32,
    pub(crate) attachments: u16,
    pub(crate) is_named: bool,
    pub(crate) kind: Kind,
}

const _: () =
    assert!(size_of::<InstData>() == if cfg!(debug_assertions) { 24 } else { 20 } && size_of::<DebugLoc>() == 24);

impl InstData {
    #[inline]
    pub(crate) fn record_range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }

    #[inline]
    pub(crate) fn attachment_range(&self) -> Range<usize> {
        let start = self.record_range().end;
        start..start + 2 * usize::from(self.attachments)
    }

    /// The record, the attachments and the name.
    #[inline]
    pub(crate) fn whole_range(&self) -> Range<usize> {
        self.start as usize..self.attachment_range().end + usize::from(self.is_named)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BlockData {
    pub(crate) name: Word,
    /// While the body is packed, where the block's instructions end. They start where the previous block's do.
    pub(crate) end: u32,
}

/// A body is *packed* while it has no `links`: every instruction and block is in use, and ids are positions.
/// Codecs take `Module::packed`, and so see no other kind.
#[derive(Clone, Debug, Default)]
pub(crate) struct BodyData {
    pub(crate) insts: Vec<InstData>,
    pub(crate) words: Vec<Word>,
    pub(crate) blocks: Vec<BlockData>,
    /// A string or null for each parameter of the function's type.
    pub(crate) argument_names: Vec<Word>,
    /// Instructions may share an entry; whether they do is not content.
    pub(crate) locations: Vec<DebugLoc>,
    pub(crate) groups: Table,
    pub(crate) links: Option<Box<Links>>,
}

impl BodyData {
    #[inline]
    pub(crate) fn record_words(&self, inst: &InstData) -> &[Word] {
        &self.words[inst.record_range()]
    }

    #[inline]
    pub(crate) fn attachment_words(&self, inst: &InstData) -> &[Word] {
        &self.words[inst.attachment_range()]
    }

    #[inline]
    pub(crate) fn name_word(&self, inst: &InstData) -> Word {
        if inst.is_named { self.words[inst.attachment_range().end] } else { Word::NULL }
    }

    #[inline]
    pub(crate) fn location(&self, inst: &InstData) -> Option<&DebugLoc> {
        self.locations.get((inst.location as usize).wrapping_sub(1))
    }

    /// Adds a location, unless it is the last one added, and returns the value for `InstData::location`.
    #[inline]
    pub(crate) fn push_location(&mut self, location: DebugLoc) -> u32 {
        if self.locations.last() != Some(&location) {
            self.locations.push(location);
        }
        pool_offset(self.locations.len())
    }

    /// Adds an instruction with no name, location or attachment. In a packed body, the caller must see that a block
    /// ends after it; otherwise it is in no block yet.
    #[inline(always)]
    pub(crate) fn push_inst(&mut self, kind: Kind, ty: TypeId, record: &[Word]) -> InstId {
        let (id, start) = (InstId::at(next_index(self.insts.len())), self.words.len() as u32);
        // A length that the caller knows at compile time makes the copy a few stores.
        self.words.extend_from_slice(record);
        self.words.truncate(start as usize + kind.schema().trim(record).len());
        let len = pool_offset(self.words.len()) - start;
        self.insts.push(InstData { start, len, ty, location: 0, attachments: 0, is_named: false, kind });
        if let Some(links) = &mut self.links {
            links.add_inst();
        }
        id
    }

    /// Gives an instruction another record, attachments (at most `u16::MAX` pairs) and name.
    pub(crate) fn rewrite_inst(&mut self, id: InstId, record: &[Word], attachments: &[Word], name: Word) {
        let inst = &mut self.insts[id.index()];
        let (record, old) = (inst.kind.schema().trim(record), inst.whole_range());
        inst.len = pool_offset(record.len());
        inst.attachments = u16::try_from(attachments.len() / 2).expect("callers bound the number of attachments");
        inst.is_named = !name.is_null();
        if inst.whole_range().len() > old.len() {
            if old.end != self.words.len() {
                inst.start = pool_offset(self.words.len());
            }
            self.words.resize(pool_offset(inst.whole_range().end) as usize, Word::NULL);
        }
        self.words[inst.record_range()].copy_from_slice(record);
        self.words[inst.attachment_range()].copy_from_slice(attachments);
        if inst.is_named {
            self.words[inst.attachment_range().end] = name;
        }
    }

    /// The first block of a packed body that does not end at its first terminator.
    pub(crate) fn first_misshapen_block(&self) -> Option<usize> {
        let terminators = |insts: &[InstData]| insts.iter().filter(|inst| inst.kind.is_terminator()).count();
        // If the count is right and every block ends in one, none has a second.
        let may_have_more = terminators(&self.insts) != self.blocks.len();
        let is_open = |insts: &[InstData]| insts.last().is_none_or(|last| !last.kind.is_terminator());
        (0..self.blocks.len()).position(|block| {
            let insts = &self.insts[self.packed_range(block)];
            is_open(insts) || may_have_more && terminators(insts) > 1
        })
    }

    pub(crate) fn push_group(&mut self, kind: groups::Kind, words: &[Word]) -> Word {
        Word::new(Tag::Group, self.groups.push(kind as u8, crate::ir::table::Storage::Uniqued, words))
    }

    #[inline]
    pub(crate) fn group(&self, group: Word) -> (groups::Kind, &[Word]) {
        (groups::Kind::of(self.groups.entries[group.index()].kind), self.groups.words_of(group.index()))
    }

    /// Calls `visit` on each of `words`, with the contents of a group in its place.
    pub(crate) fn for_each_leaf(&self, words: &[Word], visit: &mut impl FnMut(Word)) {
        for &word in words {
            if word.is(Tag::Group) { self.for_each_leaf(self.group(word).1, visit) } else { visit(word) }
        }
    }

    /// Calls `visit` on every word that the body stores, in use or not.
    pub(crate) fn for_each_word_mut(&mut self, mut visit: impl FnMut(&mut Word)) {
        self.words.iter_mut().chain(&mut self.groups.words).chain(&mut self.argument_names).for_each(&mut visit);
        for inst in &mut self.insts {
            let mut ty = inst.ty.0;
            visit(&mut ty);
            inst.ty = TypeId(ty);
        }
        self.blocks.iter_mut().for_each(|block| visit(&mut block.name));
        for location in &mut self.locations {
            visit(&mut location.scope);
            visit(&mut location.inlined_at);
        }
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.insts.shrink_to_fit();
        self.words.shrink_to_fit();
        self.blocks.shrink_to_fit();
        self.locations.shrink_to_fit();
        self.groups.shrink_to_fit();
    }
}
