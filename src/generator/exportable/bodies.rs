//! Bodies of functions, and the values that their instructions take.

use crate::generator::fields::{Generator, Locals};
use crate::ir::body::BlockData;
use crate::ir::field::Sort;
use crate::ir::instructions::Kind;
use crate::ir::release::Feature;
use crate::ir::word::{Tag, Word};
use crate::ir::{GlobalId, InstId, TypeId, groups};

impl Generator<'_> {
    pub(super) fn body(&mut self, function: GlobalId, blocks: usize) {
        self.locals = Locals { blocks, ..Locals::default() };
        self.typing.function = Some(function);
        for (position, ty) in self.parameters(self.module.global(function).value_type()).into_iter().enumerate() {
            let name = self.local_name();
            self.locals.body.argument_names.push(name);
            self.typing.values.push((ty, Word::new(Tag::Argument, position)));
        }
        let kinds = Kind::ALL.iter().copied().filter(|&kind| kind != Kind::Placeholder);
        let (terminators, mut others): (Vec<Kind>, Vec<Kind>) = kinds.partition(|kind| kind.is_terminator());
        // These have the most operations and flags to reach.
        others.extend([Kind::Binary, Kind::Cast, Kind::Compare, Kind::AtomicRmw, Kind::Call].repeat(2));
        for _ in 0..blocks {
            for _ in 0..self.choose.below(10) {
                let kind = self.choose.pick(&others);
                self.instruction(kind);
            }
            let kind = self.choose.pick(&terminators);
            if !self.instruction(kind) {
                self.instruction(Kind::Unreachable);
            }
            let name = self.local_name();
            self.locals.body.blocks.push(BlockData { name, end: self.locals.body.insts.len() as u32 });
        }
        self.refer_forwards();
        self.module.set_body_data(function, Some(Box::new(std::mem::take(&mut self.locals).body)));
        self.typing.function = None;
        self.typing.values.clear();
    }

    fn local_name(&mut self) -> Word {
        let name = if self.choose.one_in(3) { self.word(Sort::Bytes) } else { Word::NULL };
        let name = self.without_zeros(name);
        self.unique_name(name)
    }

    /// Adds an instruction, unless the choices made allow none of this kind.
    fn instruction(&mut self, kind: Kind) -> bool {
        let Some((ty, words)) = self.operation(kind) else { return false };
        let id = self.locals.body.push_inst(kind, ty, &words);
        let attachments = if kind.is_debug_record() { Vec::new() } else { self.attachments() };
        let name = if ty == TypeId::VOID { Word::NULL } else { self.local_name() };
        self.locals.body.rewrite_inst(id, &words, attachments.as_flattened(), name);
        if ty != TypeId::VOID {
            self.typing.values.push((ty, id.0));
        }
        if self.needs_location(kind, &words) || !kind.is_debug_record() && !self.choose.one_in(3) {
            let location = self.location();
            let has_atoms = self.has(Feature::LocationAtoms);
            let location = if has_atoms { location } else { location.with_atom(0, 0) };
            let location = location.with_implicit_code(location.is_implicit && self.has(Feature::ImplicitCode));
            self.locals.body.insts[id.index()].location = self.locals.body.push_location(location);
        }
        true
    }

    fn needs_location(&self, kind: Kind, words: &[Word]) -> bool {
        kind.location_node().is_some_and(|position| words[position].is_null())
    }

    /// Makes some operands name any value of their type, so that some are used before they are made.
    fn refer_forwards(&mut self) {
        for id in (0..self.locals.body.insts.len()).map(InstId::at) {
            let inst = self.locals.body.insts[id.index()];
            let mut words = self.locals.body.record_words(&inst).to_vec();
            let position = self.choose.below(words.len());
            let takes_value = |sort: Sort| sort.tags() & Tag::Instruction.bit() != 0;
            let Some(&old) = words.get(position).filter(|word| !word.is_null()) else { continue };
            if inst.kind.schema().sort_at(position).is_some_and(takes_value)
                && let Some(new) = self.local_value(self.type_of(old))
            {
                words[position] = new;
                words.resize(words.len().max(inst.kind.schema().fields.len()), Word::NULL);
                if self.is_allowed(inst.kind, inst.ty, &words) {
                    self.locals.body.words[inst.start as usize + position] = new;
                }
            }
        }
        for index in 0..self.locals.body.groups.len() {
            if self.locals.body.groups.entries[index].kind == groups::Kind::Value as u8 && self.choose.one_in(2) {
                let value = self.some_value();
                self.locals.body.groups.words_of_mut(index)[0] = value;
            }
        }
    }

    fn local_value(&mut self, ty: TypeId) -> Option<Word> {
        let values: Vec<Word> = self.typing.values.iter().filter(|value| value.0 == ty).map(|value| value.1).collect();
        self.choose.try_pick(&values)
    }

    pub(super) fn value(&mut self, ty: TypeId) -> Word {
        match ty {
            TypeId::LABEL => self.block(),
            TypeId::METADATA => self.metadata_operand(true),
            _ => self.local_value(ty).filter(|_| !self.choose.one_in(4)).unwrap_or_else(|| self.constant(ty)),
        }
    }

    pub(super) fn values(&mut self, types: &[TypeId]) -> Vec<Word> {
        types.iter().map(|&ty| self.value(ty)).collect()
    }

    /// A type that memory can hold, and that some value at hand is likely to have.
    pub(super) fn value_type(&mut self) -> TypeId {
        let at_hand = self.choose.try_pick(&self.typing.values).map(|value| value.0);
        at_hand.filter(|&ty| self.module.is_storable(ty)).unwrap_or_else(|| self.storable_type())
    }

    fn some_value(&mut self) -> Word {
        let ty = self.value_type();
        self.value(ty)
    }

    pub(super) fn some_values(&mut self) -> Vec<Word> {
        (0..self.choose.below(3)).map(|_| self.some_value()).collect()
    }

    /// An operand of type `metadata`. A call wraps a value, and a debug record does not.
    fn metadata_operand(&mut self, wraps: bool) -> Word {
        match self.choose.below(5) {
            0 | 1 => {
                let value = self.some_value();
                if wraps { self.locals.body.push_group(groups::Kind::Value, &[value]) } else { value }
            }
            2 if self.has(Feature::ArgumentLists) => {
                let values = self.some_values();
                self.locals.body.push_group(groups::Kind::ArgList, &values)
            }
            3 => self.pick(Tag::Node),
            _ => self.word(Sort::reference(Tag::String.bit())),
        }
    }

    pub(super) fn debug_operands(&mut self, kind: Kind) -> Vec<Word> {
        let operand = |field: &crate::ir::schema::Field| match field.sort {
            Sort::Reference { optional: true, .. } if self.choose.one_in(8) => self.distinct_location(),
            Sort::Reference { optional: true, .. } => Word::NULL,
            sort if sort.tags() == Tag::Node.bit() => self.pick(Tag::Node),
            _ => self.metadata_operand(false),
        };
        kind.schema().fields.iter().map(operand).collect()
    }

    pub(super) fn block(&mut self) -> Word {
        Word::new(Tag::Block, self.choose.below(self.locals.blocks))
    }

    pub(super) fn optional_block(&mut self) -> Word {
        if self.choose.one_in(2) { self.block() } else { Word::NULL }
    }

    pub(super) fn blocks(&mut self) -> Vec<Word> {
        (0..self.choose.below(4)).map(|_| self.block()).collect()
    }
}
