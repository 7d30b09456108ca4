//! A packed body as one run of words, so that it is hashed and compared as a record is.

use crate::ir::DebugLoc;
use crate::ir::body::{BodyData, InstData};
use crate::ir::word::{Tag, Word};

/// The words at the start of an instruction that say where it comes from.
const LOCATION_WORDS: usize = 8;

/// Two bodies are equal exactly when their words are.
#[derive(Default)]
pub(super) struct FlatBody {
    pub(super) words: Vec<Word>,
    /// Each block and instruction in order, with the start of its words.
    entries: Vec<(Word, usize)>,
}

impl FlatBody {
    pub(super) fn new(body: &BodyData) -> Self {
        let mut flat = Self { words: vec![Word(body.argument_names.len() as u32)], entries: Vec::new() };
        flat.words.extend(&body.argument_names);
        for (index, block) in body.blocks.iter().enumerate() {
            flat.entries.push((Word::new(Tag::Block, index), flat.words.len()));
            flat.words.extend([Word(body.packed_range(index).len() as u32), block.name]);
            for index in body.packed_range(index) {
                flat.entries.push((Word::new(Tag::Instruction, index), flat.words.len()));
                flat.push_inst(body, &body.insts[index]);
            }
        }
        flat
    }

    fn push_inst(&mut self, body: &BodyData, inst: &InstData) {
        self.words.extend(body.location(inst).map_or([Word::NULL; LOCATION_WORDS], location_words));
        self.words.extend([Word(inst.kind as u32), inst.ty.0, body.name_word(inst)]);
        self.push_list(body, body.record_words(inst));
        self.push_list(body, body.attachment_words(inst));
    }

    fn push_list(&mut self, body: &BodyData, words: &[Word]) {
        self.words.push(Word(words.len() as u32));
        for &word in words {
            if word.is(Tag::Group) {
                let (kind, members) = body.group(word);
                self.words.push(Word::new(Tag::Group, kind as usize));
                self.push_list(body, members);
            } else {
                self.words.push(word);
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The block or instruction at a position.
    pub(super) fn local(&self, position: usize) -> Word {
        self.entries[position].0
    }

    /// The words that say where a block or instruction stands, and those that say what it is.
    pub(super) fn entry(&self, position: usize) -> (&[Word], &[Word]) {
        let (local, start) = self.entries[position];
        let end = self.entries.get(position + 1).map_or(self.words.len(), |next| next.1);
        self.words[start..end].split_at(if local.is(Tag::Block) { 1 } else { LOCATION_WORDS })
    }
}

fn location_words(at: &DebugLoc) -> [Word; LOCATION_WORDS] {
    let piece = |bits: u64, position: u32| Word((bits >> (24 * position)) as u32 & 0xff_ffff);
    let place = u64::from(at.line) << 32 | u64::from(at.column) << 16 | u64::from(at.atom_rank) << 8;
    let (place, atom) = (place | u64::from(at.is_implicit), at.atom_group);
    [
        at.scope,
        at.inlined_at,
        piece(place, 0),
        piece(place, 1),
        piece(place, 2),
        piece(atom, 0),
        piece(atom, 1),
        piece(atom, 2),
    ]
}
