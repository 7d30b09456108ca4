//! After the last token: replacing every stand-in, and putting the tables in order.

use foldhash::HashMap;

use super::cursor::Name;
use super::metadata::LOCATION;
use super::parser::{Parser, ahead_index, grow_gently};
use crate::error::{Error, Result};
use crate::ir::body::BodyData;
use crate::ir::constants::{self, at as constant_at};
use crate::ir::globals::{self, at as global_at};
use crate::ir::table::{Storage, Table};
use crate::ir::word::{ConstId, GlobalId, InstId, Tag, TypeId, Word};
use crate::ir::{Align, AttributeListId, AttributeName, DebugLoc, nodes};
use crate::text::syntax::implied::location_position;

/// What the globals, the attribute sets and the attribute lists have become, each by its index.
struct Renumbering {
    globals: Vec<Word>,
    sets: Vec<Word>,
    lists: Vec<Word>,
}

impl Parser<'_> {
    pub(super) fn finish(&mut self) -> Result<()> {
        self.check_defined(&self.types.by_name)?;
        self.check_comdats()?;
        self.check_intrinsics()?;
        self.declare_intrinsics()?;
        self.check_defined(&self.globals.by_name)?;
        self.resolve_block_addresses()?;
        self.check_late_constants()?;
        let [sets, lists] = self.expand_groups()?;
        self.settle(0)?;
        (self.globals.by_name, self.globals.comdats, self.types.by_name) = Default::default();
        (self.attributes, self.locals, self.body, self.bytes) = Default::default();
        let renumbering = Renumbering { globals: self.order_globals(), sets, lists };
        self.resolve_all(&renumbering)?;
        self.move_alignments();
        self.metadata = Default::default();
        self.unique_nodes();
        self.module.check_graph(self.budget.limits())?;
        self.module.shrink_to_fit();
        debug_assert_eq!(self.module.check_words().map_err(|error| error.to_string()), Ok(()));
        Ok(())
    }

    /// The blocks of a function by their labels, where its numbers have no gaps.
    fn labels(&self, body: &BodyData) -> HashMap<Name<'_>, Word> {
        let (mut number, mut first) = (body.argument_names.iter().filter(|name| name.is_null()).count() as u32, 0);
        let mut labels = HashMap::default();
        for (index, block) in body.blocks.iter().enumerate() {
            let is_named = !block.name.is_null();
            let label = if is_named { Name::Text(self.module.bytes(block.name).into()) } else { Name::Number(number) };
            labels.insert(label, Word::new(Tag::Block, index));
            let insts = &body.insts[std::mem::replace(&mut first, block.end as usize)..block.end as usize];
            number +=
                u32::from(!is_named) + insts.iter().filter(|it| it.ty != TypeId::VOID && !it.is_named).count() as u32;
        }
        labels
    }

    fn resolve_block_addresses(&mut self) -> Result<()> {
        let mut addresses: Vec<_> = std::mem::take(&mut self.constants.block_addresses).into_iter().collect();
        addresses.sort_unstable_by_key(|&((function, _), (_, start))| (function, start));
        let gapped: foldhash::HashSet<Word> = self.locals.gapped_blocks.keys().map(|key| key.0).collect();
        let mut found = Vec::new();
        for of_function in addresses.chunk_by(|left, right| left.0.0 == right.0.0) {
            let function = of_function[0].0.0;
            let labels = self.module.body_data(GlobalId(function)).map(|body| self.labels(body)).unwrap_or_default();
            for ((_, label), (constant, start)) in of_function {
                let block = match label {
                    &Name::Number(number) if gapped.contains(&function) => {
                        self.locals.gapped_blocks.get(&(function, number))
                    }
                    _ => labels.get(label),
                };
                let missing = || self.error_at(*start, format_args!("this function has no block `%{label}`"));
                found.push((*constant, *block.ok_or_else(missing)?, *start));
            }
        }
        for (constant, block, start) in found {
            self.module.table_mut(Tag::Constant).words_of_mut(constant.index())[constant_at::BlockAddress::block] =
                block;
            self.constants.unchecked.push((constant, start));
        }
        Ok(())
    }

    fn check_late_constants(&self) -> Result<()> {
        self.constants.unchecked.iter().try_for_each(|&(constant, start)| {
            let record = self.module.record(constant);
            self.checked(self.module.check_constant_types(constants::Kind::of(record.kind), record.words), start)
        })
    }

    /// Puts the globals and their bodies in the order of their definitions, and gives each one's new word.
    fn order_globals(&mut self) -> Vec<Word> {
        let (old, defined) = (std::mem::take(self.module.table_mut(Tag::Global)), &self.globals.defined);
        let words = defined.iter().map(|global| old.words_of(global.index()).len()).sum();
        let mut new = Table { entries: Vec::with_capacity(defined.len()), words: Vec::with_capacity(words) };
        let (mut renumbered, mut bodies) = (vec![Word::NULL; old.len()], Vec::with_capacity(defined.len()));
        for index in defined.iter().map(|global| global.index()) {
            let position = new.push(old.entries[index].kind, Storage::Distinct, old.words_of(index));
            renumbered[index] = Word::new(Tag::Global, position);
            bodies.push(self.module.bodies.get_mut(index).and_then(Option::take));
        }
        (*self.module.table_mut(Tag::Global), *self.module.bodies) = (new, bodies);
        renumbered
    }

    /// What a word finally is.
    #[inline(always)]
    fn resolved(&mut self, word: Word, renumbering: &Renumbering) -> Result<Word> {
        const CHANGING: u32 = Tag::Node.bit() | Tag::Global.bit() | Tag::AttributeSet.bit() | Tag::AttributeList.bit();
        if CHANGING >> (word.0 >> Word::INDEX_BITS) & 1 == 0 {
            return Ok(word);
        }
        match word.tag() {
            Tag::Node => self.resolved_node(word),
            Tag::AttributeSet => Ok(renumbering.sets[word.index()]),
            Tag::AttributeList => Ok(renumbering.lists[word.index()]),
            _ => match renumbering.globals[word.index()] {
                Word::NULL => Err(self.misused_intrinsic(word)),
                global => Ok(global),
            },
        }
    }

    #[inline(always)]
    fn resolved_node(&mut self, word: Word) -> Result<Word> {
        let Some(slot) = ahead_index(Tag::Node, word) else { return Ok(word) };
        match self.metadata.get(slot) {
            node if node.is(Tag::Node) => Ok(node),
            Word::NULL => Err(self.undefined_node(slot)),
            location => self.location_as_node(slot, self.metadata.locations[location.index()]),
        }
    }

    /// Makes a node of a location that another node names. Its own operands are resolved with the rest of the table.
    #[inline(never)]
    fn location_as_node(&mut self, slot: usize, location: DebugLoc) -> Result<Word> {
        use nodes::at::Location as at;
        let mut words = [Word::NULL; at::FIELDS];
        (words[at::line], words[at::column]) =
            (self.module.int_word(location.line.into()), Word(location.column.into()));
        (words[at::scope], words[at::inlined_at]) = (location.scope, location.inlined_at);
        (words[at::atom_group], words[at::atom_rank]) =
            (self.module.int_word(location.atom_group), Word(location.atom_rank.into()));
        words[at::is_implicit_code] = location.is_implicit.into();
        let table = self.module.table_mut(Tag::Node);
        grow_gently(&mut table.entries);
        grow_gently(&mut table.words);
        let node = self.module.push_record(Tag::Node, nodes::Kind::Location as u8, Storage::Uniqued, &words);
        self.metadata.set(slot, node);
        self.ensure(ahead_index(Tag::Node, node).is_none(), 0, "the text has more nodes than the parser can hold")
            .map(|()| node)
    }

    /// Where `!N` is first written, or where it is defined. Offsets are not kept, since only an error needs one.
    #[cold]
    fn find_node(&mut self, slot: usize) -> usize {
        let (number, end) = (self.metadata.number_of(slot), self.at);
        self.seek(0);
        while !self.is_at_end()
            && (self.peek() != b'!' || self.short_digits(self.at + 1).is_none_or(|it| it.0 != u64::from(number)))
        {
            self.skip_token();
        }
        std::mem::replace(&mut self.at, end)
    }

    #[cold]
    fn undefined_node(&mut self, slot: usize) -> Error {
        let (at, number) = (self.find_node(slot), self.metadata.number_of(slot));
        Error::new(crate::ErrorKind::Malformed, format_args!("`!{number}` is used, but never defined"))
            .at_offset(at as u64)
    }

    fn resolve_words(&mut self, words: &mut [Word], renumbering: &Renumbering) -> Result<()> {
        words.iter_mut().try_for_each(|word| self.resolved(*word, renumbering).map(|new| *word = new))
    }

    fn resolve_all(&mut self, renumbering: &Renumbering) -> Result<()> {
        let (mut bodies, mut locations) = (std::mem::take(&mut *self.module.bodies), Vec::new());
        for body in bodies.iter_mut().flatten() {
            self.resolve_words(&mut body.words, renumbering)?;
            self.resolve_words(&mut body.groups.words, renumbering)?;
            body.locations = std::mem::take(&mut locations);
            self.resolve_locations(body)?;
            locations = std::mem::take(&mut body.locations);
            body.locations = locations.clone();
            locations.clear();
        }
        *self.module.bodies = bodies;
        for tag in [Tag::Constant, Tag::Global] {
            let mut words = std::mem::take(&mut self.module.table_mut(tag).words);
            self.resolve_words(&mut words, renumbering)?;
            self.module.table_mut(tag).words = words;
        }
        let mut named = std::mem::take(&mut *self.module.named_metadata);
        named.iter_mut().try_for_each(|named| self.resolve_words(&mut named.nodes, renumbering))?;
        *self.module.named_metadata = named;
        let mut maps = std::mem::take(&mut *self.module.annotation_maps);
        for map in &mut maps {
            for (key, value) in map.iter().collect::<Vec<_>>() {
                map.put(key, ConstId(self.resolved(value.0, renumbering)?));
            }
        }
        *self.module.annotation_maps = maps;
        // The table grows as locations become nodes.
        let mut position = 0;
        while let Some(&word) = self.module.table(Tag::Node).words.get(position) {
            let new = self.resolved(word, renumbering)?;
            self.module.table_mut(Tag::Node).words[position] = new;
            position += 1;
        }
        Ok(())
    }

    /// Turns the node that each instruction names into its location.
    fn resolve_locations(&mut self, body: &mut BodyData) -> Result<()> {
        let mut last = (Word::NULL, 0);
        for index in 0..body.insts.len() {
            let (written, kind) = (Word(body.insts[index].location), body.insts[index].kind);
            if written.is_null() {
                continue;
            }
            if written == last.0 {
                body.insts[index].location = last.1;
                continue;
            }
            let slot = ahead_index(Tag::Node, written);
            let mut location = match slot.map(|slot| self.metadata.get(slot)).filter(|word| word.is(LOCATION)) {
                Some(word) => {
                    last = (written, 0);
                    self.metadata.locations[word.index()]
                }
                None => {
                    let node = self.resolved_node(written)?;
                    let record = self.module.record(node);
                    last = (Word::NULL, 0);
                    if kind.is_debug_record() && record.storage == Storage::Distinct {
                        let mut words = body.record_words(&body.insts[index]).to_vec();
                        words.resize(kind.schema().fields.len(), Word::NULL);
                        (words[location_position(kind)], body.insts[index].location) = (node, 0);
                        body.rewrite_inst(InstId::at(index), &words, &[], Word::NULL);
                        continue;
                    }
                    let location = (record.kind == nodes::Kind::Location as u8).then(|| self.location(record.words));
                    let Some(location) = location.flatten() else {
                        let at = slot.map_or(0, |slot| self.find_node(slot));
                        return Err(
                            self.error_at(at, "the location of an instruction must be a `!DILocation` in a scope")
                        );
                    };
                    location
                }
            };
            (location.scope, location.inlined_at) =
                (self.resolved_node(location.scope)?, self.resolved_node(location.inlined_at)?);
            last.1 = body.push_location(location);
            body.insts[index].location = last.1;
        }
        Ok(())
    }

    /// A function's alignment may stand among its attributes, and so in a group.
    fn move_alignments(&mut self) {
        let mut moved: HashMap<Word, Option<(Word, Align)>> = HashMap::default();
        for index in 0..self.module.table(Tag::Global).len() {
            let record = self.module.record(Word::new(Tag::Global, index));
            let list = record.word(global_at::Function::attributes);
            if record.kind != globals::Kind::Function as u8 || list.is_null() {
                continue;
            }
            let module = &mut self.module;
            let split = *moved.entry(list).or_insert_with(|| {
                let set = module.attribute_list(AttributeListId(list)).function()?;
                let align = Align::new(module.attribute_number(set, AttributeName::ALIGN)?)?;
                let others = module.attribute_set(set).attributes();
                let others = others.filter(|&id| module.attribute(id).name() != Some(AttributeName::ALIGN));
                let (others, mut sets) = (Vec::from_iter(others.map(Word::from)), module.record(list).words.to_vec());
                sets[0] = module.attribute_set_word(&others);
                Some((module.attribute_list_word(&sets), align))
            });
            if let Some((list, align)) = split {
                let words = module.table_mut(Tag::Global).words_of_mut(index);
                (words[global_at::Function::attributes], words[global_at::Function::align]) = (list, align.into());
            }
        }
    }

    /// Makes equal nodes one, now that their operands are known. One that names itself is distinct.
    fn unique_nodes(&mut self) {
        let module = &mut self.module;
        module.interner = None;
        let table = module.table_mut(Tag::Node);
        for (index, entry) in table.entries.iter_mut().enumerate().filter(|(_, it)| it.storage == Storage::Uniqued) {
            if table.words[entry.range()].contains(&Word::new(Tag::Node, index)) {
                entry.storage = Storage::Distinct;
            }
        }
        module.merge_repeats(&[Tag::Node]);
    }
}
