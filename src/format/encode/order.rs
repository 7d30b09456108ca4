//! The canonical order: what a file holds, and the number that each string and record has in it.
//!
//! Things are numbered as they are first named, so that most references are to "the next one".

use crate::ir::body::BodyData;
use crate::ir::metadata_kinds::fixed_kinds;
use crate::ir::table::gather;
use crate::ir::word::{Tag, Word};
use crate::ir::{Module, nodes, types};

/// The spaces that are numbered: the tables, then the strings.
const STRINGS: usize = Tag::TABLES.len();

pub(super) struct Order {
    /// For each space, the module's indexes in the file's order.
    sequences: [Vec<u32>; STRINGS + 1],
    /// One more than the number of each string and record in the file, or zero. The first two entries are for other words.
    numbers: Vec<u32>,
    /// By a word's top five bits: where its space starts in `numbers`, and a mask for its index. The mask is zero for
    /// words that keep their value.
    spaces: [(u32, u32); 32],
    /// The name of each annotation map as a word. A name that is no string of the module has an index past its pool.
    map_names: Vec<Word>,
    /// How many strings were moved to the front.
    pub(super) hoisted_strings: usize,
}

fn map_names(module: &Module) -> Vec<Word> {
    let maps = &module.annotation_maps;
    let mut names: Vec<Word> = (0..maps.len()).map(|map| Word::new(Tag::String, module.strings.len() + map)).collect();
    for index in (0..module.strings.len()).rev().filter(|_| !maps.is_empty()) {
        if let Ok(map) = maps.binary_search_by(|map| map.name().cmp(module.strings.get(index))) {
            names[map] = Word::new(Tag::String, index);
        }
    }
    if maps.first().is_some_and(|first| first.name().is_empty()) {
        names[0] = Word::NULL;
    }
    names
}

/// By a word's top five bits: one more than each index in the file, and a mask for the word's own.
pub(super) struct Renumbering<'a>([(&'a [u32], u32); 32]);

impl Renumbering<'_> {
    /// The word as the file has it.
    #[inline(always)]
    pub(super) fn of(&self, word: Word) -> Word {
        let (numbers, mask) = self.0[(word.0 >> Word::INDEX_BITS) as usize];
        Word((word.0 & !mask).wrapping_add(numbers[(word.0 & mask) as usize]).wrapping_sub(1))
    }
}

/// Names records that are all of one table.
struct Namer<'a> {
    numbers: &'a mut [u32],
    sequence: &'a mut Vec<u32>,
}

impl Namer<'_> {
    #[inline(always)]
    fn name(&mut self, index: usize) {
        if self.numbers[index] == 0 {
            self.sequence.push(index as u32);
            self.numbers[index] = self.sequence.len() as u32;
        }
    }
}

struct Walk<'m> {
    module: &'m Module,
    order: Order,
    /// For each table, how much of its sequence has been looked into.
    visited: [usize; STRINGS],
    gathered: Vec<Word>,
}

impl Order {
    pub(super) fn of(module: &Module) -> Self {
        let map_names = map_names(module);
        let strings = module.strings.len() + map_names.len();
        let mut order = Self {
            sequences: Default::default(),
            numbers: Vec::new(),
            spaces: [(0, 0); 32],
            map_names,
            hoisted_strings: 0,
        };
        let mut total = 2;
        for tag in Tag::TABLES.into_iter().chain([Tag::String]) {
            let len = if tag == Tag::String { strings } else { module.table(tag).len() };
            order.spaces[tag as usize] = (total as u32, Word::INDEX_LIMIT as u32 - 1);
            order.sequences[Self::space(tag)].reserve(len);
            total += len;
        }
        order.spaces[Tag::Wide as usize] = order.spaces[Tag::String as usize];
        order.numbers = vec![0; total];
        // A group is never named, so that the walk stops at each.
        (order.numbers[0], order.spaces[Tag::Group as usize].0) = (1, 1);
        let mut walk = Walk { module, order, visited: [0; STRINGS], gathered: Vec::new() };
        walk.roots();
        walk.hoist();
        walk.order.numbers[1] = 1;
        walk.order
    }

    fn space(tag: Tag) -> usize {
        if tag <= Tag::String { STRINGS } else { tag.table() }
    }

    /// The module's indexes of the strings or records of a tag, in the file's order.
    pub(super) fn sequence(&self, tag: Tag) -> &[u32] {
        &self.sequences[Self::space(tag)]
    }

    /// By the module's index: one more than the number in the file.
    pub(super) fn numbers(&self, tag: Tag) -> &[u32] {
        &self.numbers[self.spaces[tag as usize].0 as usize..]
    }

    pub(super) fn map_names(&self) -> &[Word] {
        &self.map_names
    }

    /// The bytes at an index in the sequence of strings.
    pub(super) fn string<'m>(&self, module: &'m Module, index: u32) -> &'m [u8] {
        match (index as usize).checked_sub(module.strings.len()) {
            Some(map) => module.annotation_maps[map].name(),
            None => module.strings.get(index as usize),
        }
    }

    /// The word as the file has it. Integers and words that are local to a function stay as they are.
    #[inline(always)]
    pub(super) fn renumber(&self, word: Word) -> Word {
        let (start, mask) = self.spaces[(word.0 >> Word::INDEX_BITS) as usize];
        Word(word.0 & !mask | (self.numbers[(start + (word.0 & mask)) as usize] - 1))
    }

    /// `instructions` has one more than the file's index for each instruction of a function.
    pub(super) fn renumbering<'a>(&'a self, instructions: &'a [u32]) -> Renumbering<'a> {
        let mut spaces = self.spaces.map(|(start, mask)| (&self.numbers[start as usize..], mask));
        spaces[Tag::Instruction as usize] = (instructions, Word::INDEX_LIMIT as u32 - 1);
        Renumbering(spaces)
    }

    fn name(&mut self, word: Word) {
        self.name_all(&[word]);
    }

    /// Stops after the first group, and returns it with the words that are left.
    #[inline(always)]
    fn name_until_group<'w>(&mut self, words: &'w [Word]) -> Option<(Word, &'w [Word])> {
        let (numbers, mut words) = (&mut self.numbers[..], words.iter());
        for word in &mut words {
            let (start, mask) = self.spaces[(word.0 >> Word::INDEX_BITS) as usize];
            let number = &mut numbers[(start + (word.0 & mask)) as usize];
            if *number == 0 {
                if word.is(Tag::Group) {
                    return Some((*word, words.as_slice()));
                }
                let sequence = &mut self.sequences[Self::space(word.tag())];
                sequence.push(word.index() as u32);
                *number = sequence.len() as u32;
            }
        }
        None
    }

    /// For words outside a function, which has all the groups.
    #[inline(always)]
    fn name_all(&mut self, words: &[Word]) {
        self.name_until_group(words);
    }

    /// Names a group's words in the group's place.
    fn name_operands(&mut self, mut words: &[Word], body: &BodyData) {
        while let Some((group, rest)) = self.name_until_group(words) {
            self.name_operands(body.group(group).1, body);
            words = rest;
        }
    }

    fn namer(&mut self, tag: Tag) -> Namer<'_> {
        let numbers = &mut self.numbers[self.spaces[tag as usize].0 as usize..];
        Namer { numbers, sequence: &mut self.sequences[Self::space(tag)] }
    }

    /// Moves some indexes to the front of their space. Both parts keep their order. Returns how many moved.
    fn move_first(&mut self, tag: Tag, first: impl IntoIterator<Item = u32>) -> usize {
        let Namer { numbers, sequence } = self.namer(tag);
        first.into_iter().for_each(|index| numbers[index as usize] = 0);
        let mut moved: Vec<u32> = sequence.extract_if(.., |index| numbers[*index as usize] == 0).collect();
        let count = moved.len();
        moved.append(sequence);
        moved.iter().zip(1..).for_each(|(&index, number)| numbers[index as usize] = number);
        *sequence = moved;
        count
    }
}

impl Walk<'_> {
    fn roots(&mut self) {
        let module = self.module;
        (0..types::BUILTIN.len()).for_each(|index| self.order.name(Word::new(Tag::Type, index)));
        module.globals().for_each(|global| self.order.name(global.id().0));
        self.visited[Tag::Global.table()] = self.order.sequence(Tag::Global).len();
        for global in module.globals() {
            self.order.name_all(global.record.words);
            if let Some(body) = module.body_data(global.id()) {
                self.body(body);
            }
            self.drain();
        }
        self.order.name_all(&module.custom_kinds);
        for named in &module.named_metadata {
            self.order.name(named.name);
            self.order.name_all(&named.nodes);
        }
        self.order.name_all(&self.order.map_names.clone());
        for (key, value) in module.annotation_maps.iter().flat_map(|map| map.iter()) {
            self.order.name_all(&[key.0, value.0]);
        }
        self.drain();
        let is_left =
            |root: &Word| self.order.numbers[self.order.spaces[root.tag() as usize].0 as usize + root.index()] == 0;
        if module.live(Tag::Comdat).chain(module.named_types().map(Word::from)).any(|root| is_left(&root)) {
            self.order.name_all(&module.unordered_roots());
            self.drain();
        }
    }

    fn body(&mut self, body: &BodyData) {
        let order = &mut self.order;
        order.name_all(&body.argument_names);
        let mut end = 0;
        let is_tight =
            body.insts.iter().all(|inst| std::mem::replace(&mut end, inst.whole_range().end) == inst.start as usize);
        if is_tight {
            order.name_operands(&body.words[..end], body);
        } else {
            body.insts.iter().for_each(|inst| order.name_operands(&body.words[inst.whole_range()], body));
        }
        let mut types = order.namer(Tag::Type);
        body.insts.iter().for_each(|inst| types.name(inst.ty.index()));
        let (mut nodes, locations) = (order.namer(Tag::Node), &body.locations[..]);
        for inst in &body.insts {
            let Some(location) = locations.get((inst.location as usize).wrapping_sub(1)) else { continue };
            nodes.name(location.scope.index());
            nodes.name(location.outermost_node().index());
        }
        body.blocks.iter().for_each(|block| order.name(block.name));
    }

    /// Looks into every record that has a number, breadth first. The tables come in an order that one round mostly
    /// suffices for.
    fn drain(&mut self) {
        use Tag::*;
        let tags = [Node, AttributeList, AttributeSet, Attribute, Constant, Type, Comdat];
        while tags.iter().any(|tag| self.visited[tag.table()] < self.order.sequence(*tag).len()) {
            for tag in tags {
                let (table, visited) = (self.module.table(tag), &mut self.visited[tag.table()]);
                while *visited < self.order.sequence(tag).len() {
                    let indexes = &self.order.sequence(tag)[*visited..];
                    let indexes = &indexes[..indexes.len().min(64)];
                    *visited += indexes.len();
                    let runs = indexes.iter().map(|&index| table.entries[index as usize].range());
                    let words = gather(&table.words, runs, &mut self.gathered);
                    self.order.name_all(words);
                }
            }
        }
    }

    /// Puts the files, their names and the kinds of attachment first, where a lazy reader finds them in few pages.
    fn hoist(&mut self) {
        let table = self.module.table(Tag::Node);
        let is_file = |&index: &u32| table.entries[index as usize].kind == nodes::Kind::File as u8;
        let files: Vec<u32> = self.order.sequence(Tag::Node).iter().copied().filter(is_file).collect();
        let names =
            files.iter().flat_map(|&file| table.words_of(file as usize).iter().take(nodes::at::File::directory + 1));
        let mut strings: Vec<u32> = names.filter(|name| name.is(Tag::String)).map(|name| name.index() as u32).collect();
        let kinds: Vec<&[u8]> = fixed_kinds(self.module.release).collect();
        // By length and first byte, which rule out nearly every string.
        let (mut filter, sieve) =
            ([0u64; 64], |string: &[u8]| (string.len() % 64, string.first().map_or(0, |first| first % 64)));
        kinds.iter().map(|kind| sieve(kind)).for_each(|(len, first)| filter[len] |= 1 << first);
        let is_kind = |&index: &u32| {
            let string = self.order.string(self.module, index);
            let (len, first) = sieve(string);
            filter[len] >> first & 1 == 1 && kinds.contains(&string)
        };
        strings.extend(self.order.sequence(Tag::String).iter().copied().filter(is_kind));
        self.order.move_first(Tag::Node, files);
        self.order.hoisted_strings = self.order.move_first(Tag::String, strings);
    }
}
