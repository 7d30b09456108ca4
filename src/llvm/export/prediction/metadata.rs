//! Listing metadata as LLVM does: each node after its operands, and then by function and class.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::node_operands::operand_order;
use crate::ir::nodes::{Kind, at};
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{DebugLoc, Module};
use crate::llvm::export::nodes::inline_fields;
use crate::llvm::export::ownership::{MODULE, MetadataMap, NOBODY, Owner, is_metadata};
use crate::llvm::export::survey::sort_into_buckets;

/// The location of a debug record is a node to LLVM, and a value here. In a list it has the tag of an instruction.
pub(super) fn is_location_item(word: Word) -> bool {
    word.is(Tag::Instruction)
}

/// The item of a list before the metadata of the function at a position.
pub(crate) fn part_start(position: usize) -> Word {
    Word::small(position as u32 + 1)
}

/// A location that one function has as a node.
pub(super) struct Located {
    pub(super) location: DebugLoc,
    /// The module's node of equal content if the function reaches one, and otherwise a location item.
    pub(super) word: Word,
    owner: Owner,
    pub(super) number: u32,
}

#[derive(Clone, Copy)]
struct Frame {
    word: Word,
    is_distinct: bool,
    /// Where its operands start in `MetadataOrder::pending`.
    base: usize,
}

pub(crate) struct MetadataOrder<'m> {
    module: &'m Module,
    /// By kind of node: the positions of its operands, the last first.
    operands: Vec<Option<Vec<usize>>>,
    pub(super) owners: MetadataMap,
    current: Owner,
    found: Vec<Word>,
    /// The constants and globals among `found` that the caller has yet to take.
    pub(super) new_values: Vec<Word>,
    pub(super) locations: Vec<Located>,
    /// Positions in `locations`, for the current function.
    by_content: HashMap<DebugLoc, u32>,
    frames: Vec<Frame>,
    pending: Vec<Word>,
    delayed: Vec<Word>,
}

impl<'m> MetadataOrder<'m> {
    pub(super) fn new(module: &'m Module) -> Self {
        let operands = Kind::ALL.iter().map(|&kind| {
            let inline = inline_fields(kind, module.release());
            Some(operand_order(kind)?.iter().rev().copied().filter(|&field| inline >> field & 1 == 0).collect())
        });
        Self {
            module,
            operands: operands.collect(),
            owners: MetadataMap::new(module),
            current: MODULE,
            found: Vec::new(),
            new_values: Vec::new(),
            locations: Vec::new(),
            by_content: HashMap::default(),
            frames: Vec::new(),
            pending: Vec::new(),
            delayed: Vec::new(),
        }
    }

    /// What follows is of the defined function at a position, or else of the module.
    pub(super) fn switch_to(&mut self, position: Option<usize>) {
        self.current = position.map_or(MODULE, |position| MODULE + 1 + position as u32);
        self.found.extend(position.map(part_start));
        // Clearing would cost every later function the room of the largest.
        if self.by_content.capacity() > 8 * self.by_content.len() + 256 {
            self.by_content = HashMap::default();
        }
        self.by_content.clear();
    }

    #[inline(always)]
    pub(super) fn add(&mut self, word: Word) {
        let owner = self.owners.get(word);
        if owner != self.current && owner != MODULE {
            self.add_new(word);
        }
    }

    #[inline(never)]
    fn add_new(&mut self, word: Word) {
        if self.meet(word) {
            self.open(word);
            self.drain();
        }
    }

    /// Adds the location of a debug record, and returns its position in `locations`.
    pub(super) fn add_location(&mut self, location: &DebugLoc) -> u32 {
        let position = self.locations.len();
        match self.by_content.entry(*location) {
            Entry::Occupied(known) => return *known.get(),
            Entry::Vacant(place) => place.insert(position as u32),
        };
        let word = Word::new(Tag::Instruction, position);
        self.locations.push(Located { location: *location, word, owner: self.current, number: 0 });
        self.frames.push(Frame { word, is_distinct: false, base: self.pending.len() });
        self.pending.extend([location.inlined_at, location.scope].into_iter().filter(|word| !word.is_null()));
        self.drain();
        position as u32
    }

    /// Whether a word is a node that is met for the first time. Anything else that is new is listed at once.
    #[inline(always)]
    fn meet(&mut self, word: Word) -> bool {
        let owner = self.owners.get(word);
        if owner != NOBODY {
            if owner != self.current && owner != MODULE {
                self.share(word);
            }
            return false;
        }
        self.owners.set(word, self.current);
        if !word.is(Tag::Node) {
            self.found.push(word);
            self.new_values.extend((!word.is(Tag::String)).then_some(word));
            return false;
        }
        let Some(location) = self.location_of(word) else { return true };
        let fresh = self.locations.len();
        let position = *self.by_content.entry(location).or_insert(fresh as u32) as usize;
        match self.locations.get_mut(position) {
            // The node takes the place of the item.
            Some(located) if is_location_item(located.word) => {
                located.word = word;
                return false;
            }
            Some(_) => {}
            None => self.locations.push(Located { location, word, owner: self.current, number: 0 }),
        }
        true
    }

    /// The content of a uniqued node that a debug record could have as its location.
    #[inline(always)]
    fn location_of(&self, node: Word) -> Option<DebugLoc> {
        let entry = self.module.table(Tag::Node).entries[node.index()];
        if entry.kind != Kind::Location as u8 || entry.storage != Storage::Uniqued {
            return None;
        }
        let record = self.module.record(node);
        let int = |field| self.module.int(record.word(field));
        Some(DebugLoc {
            line: int(at::Location::line).try_into().ok()?,
            column: int(at::Location::column).try_into().ok()?,
            scope: record.word(at::Location::scope),
            inlined_at: record.word(at::Location::inlined_at),
            is_implicit: int(at::Location::is_implicit_code) != 0,
            atom_group: int(at::Location::atom_group),
            atom_rank: int(at::Location::atom_rank).try_into().ok()?,
        })
    }

    #[inline(always)]
    fn is_distinct(&self, node: Word) -> bool {
        self.module.table(Tag::Node).entries[node.index()].storage != Storage::Uniqued
    }

    #[inline(always)]
    fn push_operands(&mut self, node: Word) {
        let nodes = self.module.table(Tag::Node);
        let words = nodes.words_of(node.index());
        match &self.operands[usize::from(nodes.entries[node.index()].kind)] {
            Some(fields) => {
                self.pending.extend(fields.iter().filter_map(|&at| words.get(at)).filter(|word| !word.is_int()))
            }
            None => self.pending.extend(words.iter().rev().filter(|&&word| is_metadata(word))),
        }
    }

    #[inline(always)]
    fn open(&mut self, word: Word) {
        self.frames.push(Frame { word, is_distinct: self.is_distinct(word), base: self.pending.len() });
        self.push_operands(word);
    }

    /// A distinct node under a uniqued one waits until no uniqued node is open above a distinct one.
    fn drain(&mut self) {
        'frames: while let Some(&frame) = self.frames.last() {
            while self.pending.len() > frame.base {
                let Some(operand) = self.pending.pop().filter(|&operand| self.meet(operand)) else { continue };
                if frame.is_distinct || !self.is_distinct(operand) {
                    self.open(operand);
                    continue 'frames;
                }
                self.delayed.push(operand);
            }
            self.frames.pop();
            self.found.push(frame.word);
            if !self.delayed.is_empty() && self.frames.last().is_none_or(|outer| outer.is_distinct) {
                std::mem::take(&mut self.delayed).into_iter().for_each(|node| self.open(node));
            }
        }
    }

    /// Gives the module what a second function reaches, and all that it leads to.
    #[inline(never)]
    fn share(&mut self, word: Word) {
        let base = self.pending.len();
        self.pending.push(word);
        while self.pending.len() > base {
            let Some(word) = self.pending.pop().filter(|&word| self.owners.get(word) > MODULE) else { continue };
            self.owners.set(word, MODULE);
            if word.is(Tag::Node) {
                self.push_operands(word);
            }
        }
    }

    /// The module's part and then each function's, after its start: strings, values, distinct and uniqued nodes.
    pub(super) fn take_list(&mut self, functions: usize) -> Vec<Word> {
        const CLASSES: u32 = 5;
        let mut found = std::mem::take(&mut self.found);
        let buckets = found.iter_mut().map(|word| {
            if is_location_item(*word) {
                *word = self.locations[word.index()].word;
            }
            let (owner, class) = match word.tag() {
                Tag::Int => (MODULE + word.0, 0),
                Tag::String => (self.owners.get(*word), 1),
                Tag::Node => (self.owners.get(*word), 3 + u32::from(!self.is_distinct(*word))),
                Tag::Instruction => (self.locations[word.index()].owner, 4),
                _ => (self.owners.get(*word), 2),
            };
            (owner - MODULE) * CLASSES + class
        });
        let buckets: Vec<u32> = buckets.collect();
        sort_into_buckets(&found, &buckets, (1 + functions) * CLASSES as usize).0
    }

    /// Finds what stands in the list for a word of the function at a position: a node that only debug records had as
    /// their location is no longer reached.
    pub(crate) fn stand_ins(&self) -> impl Fn(usize, Word) -> Word {
        let items = self.locations.iter().filter(|located| is_location_item(located.word));
        let items: HashMap<_, _> = items.map(|located| ((located.owner, located.location), located.word)).collect();
        move |position, word| {
            let location = word.is(Tag::Node).then(|| self.location_of(word)).flatten();
            location.and_then(|location| items.get(&(MODULE + 1 + position as u32, location)).copied()).unwrap_or(word)
        }
    }
}
