//! The limits on nesting and on expanded size.
//!
//! The expanded size counts all that the text repeats at each use, in *leaves*: types, constants, attributes and
//! expressions, the names of what has one, and the type of each operand. Eight bytes of a name or string are a leaf.
//! All else is printed once for each time that it is stored, and so is bounded by the decoded size.

use crate::error::{Result, error};
use crate::ir::body::{BodyData, InstData};
use crate::ir::schema::Record;
use crate::ir::table::Storage;
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{Body, ConstantKind, Module, constants, globals, groups, instructions, nodes};
use crate::limits::{Limits, exceeded};

const BYTES_IN_LEAF: usize = 8;

/// The depth of a record that is being measured.
const OPEN: u32 = u32::MAX;

fn sum(leaves: impl IntoIterator<Item = u64>) -> u64 {
    leaves.into_iter().fold(0, u64::saturating_add)
}

fn most(leaves: impl IntoIterator<Item = u64>) -> u64 {
    leaves.into_iter().fold(0, u64::max)
}

struct Expansion<'m> {
    module: &'m Module,
    /// By table and index: the leaves of one use of a record. That of the nodes is empty.
    uses: [Vec<u64>; 8],
    /// Those of the largest type or constant, which can be shown even if nothing uses it.
    largest: u64,
    /// Those of the fields of all named structs.
    definitions: u64,
    longest_expression: u64,
}

impl Module {
    /// Also refuses a type or constant that contains itself. Each block address must name a block.
    pub(super) fn check_expansion(&self, limits: &Limits) -> Result<()> {
        let expansion = Expansion::new(self, limits)?;
        // The first two are no less than the third, and quicker. Few modules need the second, and hardly any the third.
        let measures = [Expansion::by_largest, Expansion::by_largest_of_each_body, Expansion::exactly];
        if measures.iter().any(|measure| measure(&expansion) <= limits.expanded_size()) {
            return Ok(());
        }
        Err(exceeded::expanded_size("the expanded size of the types, constants and names", limits.expanded_size()))
    }
}

impl<'m> Expansion<'m> {
    fn new(module: &'m Module, limits: &Limits) -> Result<Self> {
        let uses = Tag::TABLES.map(|tag| vec![0; if tag == Tag::Node { 0 } else { module.table(tag).len() }]);
        let nodes = module.table(Tag::Node).entries.iter();
        let expressions =
            nodes.map(|node| if node.kind == nodes::Kind::Expression as u8 { node.len.into() } else { 0 });
        let mut expansion = Self { module, uses, largest: 0, definitions: 0, longest_expression: most(expressions) };
        let mut depths = [Tag::Type, Tag::Constant].map(|tag| vec![0; module.table(tag).len()]);
        for named in module.live(Tag::Type).filter(|&ty| !module.is_stored_as(ty, Storage::Uniqued)) {
            expansion.uses[named.table()][named.index()] = 1 + expansion.of_shared(module.record(named).word(0));
        }
        expansion.measure_nested(Tag::Type, &mut depths, limits)?;
        for global in module.live(Tag::Global) {
            let shown =
                [globals::at::Variable::ty, globals::at::Variable::name].map(|at| module.record(global).word(at));
            expansion.uses[global.table()][global.index()] = expansion.of_all_shared(&shown);
        }
        expansion.measure_nested(Tag::Constant, &mut depths, limits)?;
        for tag in [Tag::Attribute, Tag::AttributeSet, Tag::AttributeList, Tag::Comdat] {
            for word in module.live(tag) {
                expansion.uses[word.table()][word.index()] = expansion.of_all_shared(module.record(word).words).max(1);
            }
        }
        Ok(expansion)
    }

    /// Whether a type or constant is written out in full where it is used, rather than named.
    fn is_written_out(&self, word: Word) -> bool {
        word.is(Tag::Constant) || word.is(Tag::Type) && self.module.is_stored_as(word, Storage::Uniqued)
    }

    /// Measures the types or the constants, each after its parts.
    fn measure_nested(&mut self, tag: Tag, depths: &mut [Vec<u32>; 2], limits: &Limits) -> Result<()> {
        const _: () = assert!(Tag::Type.table() == 0 && Tag::Constant.table() == 1);
        // A record, its next word, and the leaves and the depth of those before that.
        let mut stack: Vec<(Word, usize, u64, u32)> = Vec::new();
        for root in self.module.live(tag) {
            stack.extend((depths[root.table()][root.index()] == 0).then_some((root, 0, 0, 0)));
            'records: while let Some((word, next, mut leaves, mut depth)) = stack.pop() {
                let record = self.module.record(word);
                depths[word.table()][word.index()] = OPEN;
                for (position, &part) in record.words.iter().enumerate().skip(next) {
                    match self.is_written_out(part).then(|| depths[part.table()][part.index()]) {
                        Some(OPEN) => {
                            return Err(error!(Malformed, "a {} contains itself", part.tag().name()).in_record(part.0));
                        }
                        Some(0) => {
                            stack.extend([(word, position, leaves, depth), (part, 0, 0, 0)]);
                            continue 'records;
                        }
                        within => depth = depth.max(within.unwrap_or(0)),
                    }
                    leaves = leaves.saturating_add(self.of_shared(part));
                }
                if u64::from(depth) >= limits.nesting() {
                    return Err(exceeded::nesting(
                        &format!("the nesting of a {}", word.tag().name()),
                        limits.nesting(),
                    ));
                }
                depths[word.table()][word.index()] = depth + 1;
                leaves = leaves.saturating_add(self.beside_parts(word, record)).max(1);
                self.largest = self.largest.max(leaves);
                if self.is_written_out(word) {
                    self.uses[word.table()][word.index()] = leaves;
                } else {
                    self.definitions = self.definitions.saturating_add(leaves);
                }
            }
        }
        Ok(())
    }

    /// What a type or constant prints that is not in proportion to its parts.
    #[inline]
    fn beside_parts(&self, word: Word, record: Record<'_>) -> u64 {
        const MAY_PRINT_MORE: [u8; 2] = [constants::Kind::BlockAddress as u8, constants::Kind::WideInteger as u8];
        if word.is(Tag::Type) {
            let parts = record.words.iter().filter(|part| part.is(Tag::Type)).count();
            // A type around one other is a leaf too, or any depth of them would be one. So are long lists of numbers.
            return u64::from(parts == 1) + (record.words.len() - parts) as u64 / 4;
        }
        match MAY_PRINT_MORE.contains(&record.kind).then(|| ConstantKind::of(record)) {
            Some(ConstantKind::BlockAddress(address)) => {
                let block = self.module.body_data(address.function()).map(|body| body.blocks[address.block().index()]);
                block.map_or(0, |block| self.of_shared(block.name))
            }
            // Debug info may show it as unsigned, in all its width.
            Some(ConstantKind::WideInteger(wide)) if wide.bytes().last().is_some_and(|&top| top >= 0x80) => {
                u64::from(self.module.ty(wide.ty()).integer_bits().unwrap_or(0)) / (8 * BYTES_IN_LEAF as u64)
            }
            _ => 0,
        }
    }

    /// The leaves of one use of a string, or of a record other than a node. The word may be garbage.
    #[inline]
    fn of_shared(&self, word: Word) -> u64 {
        if word.is_record() {
            self.uses[word.table()].get(word.index()).copied().unwrap_or(0)
        } else if word.is(Tag::String) && word.index() < self.module.strings.len() {
            (self.module.bytes(word).len() / BYTES_IN_LEAF) as u64
        } else {
            0
        }
    }

    fn of_all_shared(&self, words: &[Word]) -> u64 {
        sum(words.iter().map(|&word| self.of_shared(word)))
    }

    /// As `of_shared`, and for an expression too.
    fn of_word(&self, word: Word) -> u64 {
        match word.is(Tag::Node).then(|| self.module.record(word)) {
            Some(node) if node.kind == nodes::Kind::Expression as u8 => node.words.len() as u64,
            _ => self.of_shared(word),
        }
    }

    /// Of all but the nodes and the bodies.
    fn of_roots(&self) -> u64 {
        let module = self.module;
        let of_globals = module.live(Tag::Global).flat_map(|global| module.record(global).words.iter().copied());
        let named = module.named_metadata.iter().flat_map(|named| named.nodes.iter().copied().chain([named.name]));
        let annotations = module.annotation_maps().flat_map(|map| map.iter()).flat_map(|(key, value)| [key.0, value.0]);
        let uses = sum(of_globals.chain(named).chain(annotations).map(|word| self.of_word(word)));
        sum([self.largest, self.definitions, uses])
    }

    fn largest_among(&self, words: &[Word]) -> u64 {
        most(words.iter().map(|&word| self.of_shared(word)))
    }

    /// A bound on a body, from the most leaves that any of its words, any of its types and any of its names has.
    fn bound_of_body(&self, body: &BodyData, [any, ty, name]: [u64; 3]) -> u64 {
        let block_name = most(body.blocks.iter().map(|block| self.of_shared(block.name)));
        // A local shows its name and its type. A target shows its name, and has that of its predecessor shown.
        let unshared = sum([name, ty.max(block_name), 1]).max(self.longest_expression);
        let mut longest = [1; groups::Kind::ALL.len()];
        for group in &body.groups.entries {
            longest[usize::from(group.kind)] = longest[usize::from(group.kind)].max(group.len.into());
        }
        // A word may be a group of groups.
        let members = longest.into_iter().fold(1, u64::saturating_mul);
        let group =
            if members > 1 { members.saturating_mul(unshared.max(self.largest_among(&body.groups.words))) } else { 0 };
        sum([
            most([any, unshared, group]).saturating_mul(body.words.len() as u64),
            sum([ty, 2 * self.longest_expression]).saturating_mul(body.insts.len() as u64),
            name.saturating_mul((body.blocks.len() + body.argument_names.len()) as u64),
        ])
    }

    /// A bound that reads no words of nodes or instructions: each is taken to name the largest thing there is.
    fn by_largest(&self) -> u64 {
        let module = self.module;
        let string =
            most(module.strings.offsets.windows(2).map(|ends| (ends[1] - ends[0]).into())) / BYTES_IN_LEAF as u64;
        let largest = self.uses.each_ref().map(|table| most(table.iter().copied()));
        let (any, ty) = (most(largest).max(string).max(self.longest_expression), largest[Tag::Type.table()]);
        let listed = module.named_metadata.iter().map(|named| named.nodes.len() + 1);
        let listed = listed.chain(module.annotation_maps().map(|map| 2 * map.len())).sum::<usize>();
        let words = listed + module.table(Tag::Global).words.len() + module.table(Tag::Node).words.len();
        let of_bodies = sum(module.bodies.iter().flatten().map(|body| self.bound_of_body(body, [any, ty, string])));
        sum([self.largest, self.definitions, any.saturating_mul(words as u64), of_bodies])
    }

    /// A bound that reads each word once, and follows none to a node or an instruction.
    fn by_largest_of_each_body(&self) -> u64 {
        let of_body = |Body { function, data, .. }: Body<'_>| {
            let any =
                most([&data.words, &data.groups.words, &data.argument_names].map(|pool| self.largest_among(pool)));
            let types = data.insts.iter().map(|inst| inst.ty).chain([self.module.global(function).value_type()]);
            let name = any.max(most(data.blocks.iter().map(|block| self.of_shared(block.name))));
            self.bound_of_body(data, [any, most(types.map(|ty| self.of_shared(ty.0))), name])
        };
        let in_nodes = &self.module.table(Tag::Node).words;
        let as_expressions = self.longest_expression.saturating_mul(in_nodes.len() as u64);
        sum([self.of_roots(), self.of_all_shared(in_nodes), as_expressions, sum(self.module.bodies().map(of_body))])
    }

    fn exactly(&self) -> u64 {
        let module = self.module;
        let in_nodes = module.live(Tag::Node).flat_map(|node| module.record(node).words);
        let of_bodies = module.bodies().map(|body| BodyExpansion::new(self, body).total());
        sum([self.of_roots(), sum(in_nodes.map(|&word| self.of_word(word))), sum(of_bodies)])
    }
}

struct BodyExpansion<'e, 'm> {
    shared: &'e Expansion<'m>,
    body: Body<'m>,
    /// By the index of the group.
    groups: Vec<u64>,
}

impl<'e, 'm> BodyExpansion<'e, 'm> {
    fn new(shared: &'e Expansion<'m>, body: Body<'m>) -> Self {
        let table = &body.data.groups;
        let mut expansion = Self { shared, body, groups: vec![0; table.len()] };
        // A group holds only groups of earlier kinds.
        for kind in groups::Kind::ALL {
            for index in (0..table.len()).filter(|&index| table.entries[index].kind == kind as u8) {
                expansion.groups[index] = sum(table.words_of(index).iter().map(|&word| expansion.of_word(word).max(1)));
            }
        }
        expansion
    }

    fn of_word(&self, word: Word) -> u64 {
        let (shared, data) = (self.shared, self.body.data);
        let typed = |ty: Word, name: Word| shared.of_all_shared(&[ty, name]);
        match word.tag() {
            Tag::Instruction => typed(data.insts[word.index()].ty.0, data.name_word(&data.insts[word.index()])),
            Tag::Argument => {
                let ty = shared.module.value_type(self.body.function, crate::ir::ArgId(word));
                typed(ty.0, data.argument_names[word.index()])
            }
            Tag::Block => 1 + shared.of_shared(data.blocks[word.index()].name),
            Tag::Group => self.groups[word.index()],
            _ => shared.of_word(word),
        }
    }

    /// Whether an instruction has a comment that shows two operands of another.
    fn is_relocation(&self, inst: &InstData) -> bool {
        let callee = (inst.kind == instructions::Kind::Call)
            .then(|| self.body.data.record_words(inst)[instructions::at::Call::callee]);
        let callee = callee.filter(|callee| callee.is(Tag::Global)).map(|it| self.shared.module.global(GlobalId(it)));
        callee.is_some_and(|callee| callee.name().starts_with(b"llvm.experimental.gc.relocate"))
    }

    fn total(&self) -> u64 {
        let data = self.body.data;
        let (mut total, mut largest_operand, mut relocations) = (self.shared.of_all_shared(&data.argument_names), 0, 0);
        for block in self.body.blocks() {
            let name = self.shared.of_shared(data.blocks[block.id.index()].name);
            total = total.saturating_add(name);
            for inst in block.entries() {
                let place = inst.location().map_or([Word::NULL; 2], |at| [at.scope, at.inlined_at]);
                let words = &data.words[inst.data.whole_range()];
                let leaves = sum(words.iter().chain(&place).chain([&inst.ty().0]).map(|&word| self.of_word(word)));
                // Each target lists this block among its predecessors.
                total = sum([total, leaves, name.saturating_mul(inst.successors().count() as u64)]);
                relocations += u64::from(self.is_relocation(inst.data));
                inst.operands().for_each(|operand| largest_operand = self.of_word(operand.into()).max(largest_operand));
            }
        }
        total.saturating_add(largest_operand.saturating_mul(2 * relocations))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generator::Modules;

    #[test]
    fn the_quick_measures_are_never_below_the_exact_one() {
        for seed in 0..200 {
            let module = Module::from_bytes(&Modules::any().from_seed(seed).to_bytes().unwrap()).unwrap();
            let expansion = Expansion::new(&module, &Limits::default()).unwrap();
            assert!(expansion.by_largest().min(expansion.by_largest_of_each_body()) >= expansion.exactly(), "{seed}");
        }
    }
}
