//! The operands of each kind of instruction. Its other fields come from its schema, and are kept if the type rules
//! and the release allow them.

use crate::generator::fields::Generator;
use crate::ir::field::Sort;
use crate::ir::flags::FlagSet;
use crate::ir::instructions::{Kind, at};
use crate::ir::release::Feature;
use crate::ir::schema::Field;
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, Flags, GlobalId, TypeId, TypeKind, Value, constants, groups, types};

/// What only the kind of an instruction can decide.
struct Operands {
    /// The words of its references, in the order of its fields, and then those of its list.
    references: Vec<Word>,
    /// The type of its result, where the operands do not give it.
    stated: TypeId,
}

impl Generator<'_> {
    /// The type and the words of a well-typed instruction, unless the choices made allow none.
    pub(super) fn operation(&mut self, kind: Kind) -> Option<(TypeId, Vec<Word>)> {
        let Operands { references, stated } = self.operands(kind)?;
        let (fields, mut references) = (kind.schema().fields, references.into_iter());
        let mut words: Vec<Word> = Vec::new();
        for field in fields {
            words.push(match field.sort {
                Sort::Reference { .. } => references.next()?,
                Sort::Align if self.has(field.releases) => {
                    Word::small(1 + self.choose.below(self.largest_align() as usize) as u32)
                }
                _ => Word::NULL,
            });
        }
        words.extend(references);
        let inferred = self.module.infer(kind, &words, |word| self.type_of(word)).ok()?;
        let ty = self.module.intern_inferred(inferred).unwrap_or(stated);
        self.settle_choices(kind, ty, &mut words, 0).then_some(())?;
        for (position, field) in fields.iter().enumerate() {
            let options: Vec<Word> = match field.sort {
                Sort::Bool | Sort::Bytes => vec![self.word(field.sort)],
                Sort::Named(names) if names.is_flags && !self.choose.one_in(4) => {
                    let bits = self.choose.bits(16) as u32;
                    (0..16).rev().map(|bit| Word::small(bits & 1 << bit)).collect()
                }
                _ => Vec::new(),
            };
            for mut option in options {
                if field.sort != Sort::Bytes {
                    option.0 = Flags(option.0).with_implied().0;
                }
                let before = words[position];
                words[position].0 |= option.0;
                if !self.is_allowed(kind, ty, &words) {
                    words[position] = before;
                }
            }
        }
        Some((ty, words))
    }

    /// Tries the named values of each choice from field `from` on, starting anywhere, until the instruction is allowed.
    fn settle_choices(&mut self, kind: Kind, ty: TypeId, words: &mut [Word], from: usize) -> bool {
        let mut fields = kind.schema().fields.iter().enumerate().skip(from);
        let choice = fields.find_map(|(position, field)| match field.sort {
            Sort::Named(names) if !names.is_flags => Some((position, names.values)),
            _ => None,
        });
        let Some((position, values)) = choice else { return self.is_allowed(kind, ty, words) };
        let start = self.choose.below(values.len());
        values.iter().cycle().skip(start).take(values.len()).any(|value| {
            words[position] = Word::small(value.0);
            self.settle_choices(kind, ty, words, position + 1)
        })
    }

    pub(super) fn is_allowed(&self, kind: Kind, ty: TypeId, words: &[Word]) -> bool {
        self.is_in_release(kind, words)
            && (!self.is_spellable || self.is_spellable(kind, words))
            && self.module.check_operand_types(kind, ty, words, |word| self.type_of(word)).is_ok()
    }

    fn is_in_release(&self, kind: Kind, words: &[Word]) -> bool {
        let has_field = |(field, word): (&Field, &Word)| match field.sort {
            Sort::Named(names) if !names.is_flags => names.name_in(self.module.release, word.0).is_some(),
            _ => word.is_null() || self.has(field.releases),
        };
        let flags = FlagSet::of_instruction(kind, words);
        // LLVM reads a block as an argument only in the other kinds of call.
        let passes_block =
            kind == Kind::Invoke && words[at::Invoke::arguments..].iter().any(|word| word.is(Tag::Block));
        self.has(kind)
            && kind.schema().fields.iter().zip(words).all(has_field)
            && flags.is_none_or(|(set, flags)| set.lacking(flags, self.module.release).is_none())
            && !passes_block
    }

    fn operands(&mut self, kind: Kind) -> Option<Operands> {
        let mut stated = TypeId::VOID;
        let references = match kind {
            Kind::Unary | Kind::Binary | Kind::Compare => {
                let scalar = if kind == Kind::Unary { self.float_type() } else { self.scalar_type() };
                let ty = self.maybe_vector(scalar);
                self.values(&[ty, ty][usize::from(kind == Kind::Unary)..])
            }
            Kind::Cast => {
                let (from, to, shape) = (self.scalar_type(), self.scalar_type(), self.shape());
                stated = self.shaped(to, shape);
                let from = self.shaped(from, shape);
                self.values(&[from])
            }
            Kind::Select => {
                let ty = self.value_type();
                let shape = self.module.vector_shape(ty).filter(|shape| shape.0 < 100 && self.choose.one_in(2));
                let condition = self.shaped(TypeId::I1, shape);
                self.values(&[condition, ty, ty])
            }
            Kind::Freeze | Kind::Resume | Kind::VaArg => {
                stated = self.storable_type();
                let ty = self.value_type();
                self.values(&[ty])
            }
            Kind::Phi => {
                stated = self.value_type();
                (0..self.choose.length()).flat_map(|_| [self.value(stated), self.block()]).collect()
            }
            Kind::ExtractElement | Kind::InsertElement | Kind::ShuffleVector => self.lane_operands(kind),
            Kind::ExtractValue | Kind::InsertValue => self.member_operands(kind)?,
            Kind::GetElementPtr => self.address_operands(),
            Kind::Alloca => {
                let (allocated, count) = (self.storable_type(), self.integer_type());
                let is_anywhere = self.has(Feature::AllocaAddressSpace);
                stated = if is_anywhere { self.pointer_to(allocated) } else { self.pointer_in(0, allocated) };
                vec![allocated.0, self.value(count)]
            }
            Kind::Load | Kind::Store | Kind::CompareExchange | Kind::AtomicRmw => {
                let is_plain = matches!(kind, Kind::Load | Kind::Store) && self.choose.one_in(2);
                stated = if is_plain { self.storable_type() } else { self.scalar_type() };
                if kind == Kind::AtomicRmw && self.has(Feature::ElementwiseAtomics) {
                    stated = self.maybe_vector(stated);
                }
                let pointer = self.pointer_to(stated);
                match kind {
                    Kind::Load => self.values(&[pointer]),
                    Kind::Store => self.values(&[stated, pointer]),
                    Kind::AtomicRmw => self.values(&[pointer, stated]),
                    _ => self.values(&[pointer, stated, stated]),
                }
            }
            Kind::Call | Kind::Invoke | Kind::CallBranch => self.call_operands(kind),
            Kind::LandingPad => {
                stated = self.storable_type();
                (0..1 + self.choose.below(3)).flat_map(|_| self.clause()).collect()
            }
            Kind::Return => {
                let signature = self.module.global(self.typing.function?).value_type();
                let result = self.module.ty(signature).as_function()?.result();
                vec![if result == TypeId::VOID { Word::NULL } else { self.value(result) }]
            }
            Kind::CondBranch => vec![self.value(TypeId::I1), self.block(), self.block()],
            Kind::Switch => {
                let ty = self.integer_type();
                let mut words = vec![self.value(ty), self.block()];
                words.extend((0..self.choose.length()).flat_map(|_| [self.integer(ty), self.block()]));
                words
            }
            Kind::IndirectBranch => {
                let address = self.pointer_to(TypeId::I8);
                [self.values(&[address]), self.blocks()].concat()
            }
            Kind::CleanupReturn => vec![self.value(TypeId::TOKEN), self.optional_block()],
            Kind::CatchReturn => vec![self.value(TypeId::TOKEN), self.block()],
            Kind::CatchSwitch => [vec![self.value(TypeId::TOKEN), self.optional_block()], self.blocks()].concat(),
            Kind::CleanupPad | Kind::CatchPad => [self.values(&[TypeId::TOKEN]), self.some_values()].concat(),
            _ if kind.is_debug_record() => self.debug_operands(kind),
            // What takes no value needs no rule of its own. A new kind that does is refused by the type rules.
            _ => {
                let sorts = kind.schema().fields.iter().map(|field| field.sort);
                sorts.filter(|sort| matches!(sort, Sort::Reference { .. })).map(|sort| self.word(sort)).collect()
            }
        };
        Some(Operands { references, stated })
    }

    fn maybe_vector(&mut self, scalar: TypeId) -> TypeId {
        let shape = self.shape();
        self.shaped(scalar, shape)
    }

    fn lane_operands(&mut self, kind: Kind) -> Vec<Word> {
        let (element, shape, index) = (self.scalar_type(), self.vector_shape(), self.integer_type());
        let vector = self.shaped(element, shape);
        match kind {
            Kind::ExtractElement => self.values(&[vector, index]),
            Kind::InsertElement => self.values(&[vector, element, index]),
            _ => {
                let (lanes, is_scalable) = (1 + self.choose.below(4), shape.is_some_and(|shape| shape.1));
                let ty = self.shaped(TypeId::I32, Some((lanes as u32, is_scalable)));
                let bytes: Vec<u8> = (0..lanes).flat_map(|_| [self.choose.below(2) as u8, 0, 0, 0]).collect();
                let data = [ty.0, self.module.bytes_word(&bytes)];
                let mask = match is_scalable {
                    true => self.module.intern_zero(ty),
                    false => ConstId(self.aggregate(constants::Kind::Data, &data)),
                };
                vec![self.value(vector), self.value(vector), mask.0]
            }
        }
    }

    /// The position and the type of one member of an array or struct.
    fn member(&mut self, aggregate: TypeId) -> Option<(usize, TypeId)> {
        let position = self.choose.below(4);
        (0..=position).rev().find_map(|position| Some((position, self.module.ty(aggregate).member(position as u64)?)))
    }

    fn member_operands(&mut self, kind: Kind) -> Option<Vec<Word>> {
        let aggregate = self.type_where(|generator, ty| generator.module.ty(ty).member(0).is_some());
        let (first, mut member) = self.member(aggregate)?;
        let mut indices = vec![Word::small(first as u32)];
        while let Some((position, inner)) = self.member(member).filter(|_| self.choose.one_in(2)) {
            indices.push(Word::small(position as u32));
            member = inner;
        }
        Some([self.values(&[aggregate, member][..1 + usize::from(kind == Kind::InsertValue)]), indices].concat())
    }

    fn address_operands(&mut self) -> Vec<Word> {
        let (mut ty, shape) = (self.storable_type(), self.shape());
        let shaped_value = |generator: &mut Self, scalar: TypeId| {
            let shape = shape.filter(|_| generator.choose.one_in(2));
            let ty = generator.shaped(scalar, shape);
            generator.value(ty)
        };
        let (pointer, index) = (self.pointer_to(ty), self.integer_type());
        let mut words = vec![ty.0, shaped_value(self, pointer)];
        if self.choose.one_in(8) {
            return words;
        }
        words.push(shaped_value(self, index));
        while let Some((position, member)) = self.member(ty).filter(|_| !self.choose.one_in(4)) {
            // A struct may hold a tile, but no typed pointer may point to one.
            if self.typing.has_typed_pointers && self.module.type_code(member) == types::Kind::X86Amx {
                break;
            }
            let is_array = matches!(self.module.ty(ty).kind(), TypeKind::Array(_));
            words.push(if is_array { shaped_value(self, index) } else { self.small_integer(TypeId::I32, position) });
            ty = member;
        }
        words
    }

    fn clause(&mut self) -> [Word; 2] {
        let pointer = self.pointer_to(TypeId::I8);
        let caught = self.constant(pointer);
        if self.choose.one_in(3) {
            let list = self.module.intern_type(types::Kind::Array, &[pointer.0, Word::small(1)]);
            return [true.into(), self.aggregate(constants::Kind::Aggregate, &[list.0, caught])];
        }
        [false.into(), caught]
    }

    fn call_operands(&mut self, kind: Kind) -> Vec<Word> {
        let global = GlobalId(self.pick(Tag::Global));
        let global = self.module.global(global);
        let (callee, signature) = match global.as_function().filter(|_| !self.choose.one_in(4)) {
            Some(function) => (global.id().0, function.value_type()),
            None => {
                let signature = self.signature(true);
                let pointer = self.pointer_to(signature);
                let assembly = self.choose.one_in(2).then(|| self.inline_assembly(signature)).flatten();
                (assembly.unwrap_or_else(|| self.value(pointer)), signature)
            }
        };
        let attributes = self.word(kind.schema().fields[at::Call::attributes].sort);
        let attributes = if self.is_spellable { self.spellable_list(attributes, signature) } else { attributes };
        let mut words = vec![callee, signature.0, attributes, self.bundles()];
        match kind {
            Kind::Invoke => words.extend([self.block(), self.block()]),
            Kind::CallBranch => {
                let targets = self.blocks();
                words.extend([self.block(), self.locals.body.push_group(groups::Kind::Blocks, &targets)]);
            }
            _ => {}
        }
        words.extend(self.values(&self.parameters(signature)));
        if self.module.ty(signature).as_function().is_some_and(|function| function.is_variadic()) {
            words.extend(self.some_values());
        }
        words
    }

    fn bundles(&mut self) -> Word {
        let mut bundles: Vec<Word> = Vec::new();
        while bundles.len() < 3 && self.choose.one_in(3) {
            let tag = self.choose.pick(&["deopt", "funclet", "gc-live", "my tag"]);
            let mut words = [vec![self.module.bytes_word(tag.as_bytes())], self.some_values()].concat();
            match self.choose.below(4) {
                1 => words.push(self.value(TypeId::TOKEN)),
                2 if self.has(Feature::MetadataInBundles) => words.push(self.module.string_word(b"rte")),
                _ => {}
            }
            bundles.push(self.locals.body.push_group(groups::Kind::Bundle, &words));
        }
        if bundles.is_empty() { Word::NULL } else { self.locals.body.push_group(groups::Kind::Bundles, &bundles) }
    }

    pub(super) fn type_of(&self, word: Word) -> TypeId {
        match (self.typing.function, Value::from_word(word)) {
            (_, Some(Value::Instruction(id))) => self.locals.body.insts[id.index()].ty,
            (Some(function), Some(value)) => self.module.value_type(function, value),
            _ => self.module.constant(ConstId(word)).ty(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Release;
    use crate::generator::choices::{Choices, seeded_bytes};

    #[test]
    fn an_address_reaches_a_tile_only_if_pointers_are_opaque() {
        for (has_typed_pointers, most_indexes) in [(true, 1), (false, 2)] {
            let mut bytes = seeded_bytes(1);
            let mut generator = Generator::new(Choices::new(&mut bytes), Release(15), 1, true);
            generator.typing.has_typed_pointers = has_typed_pointers;
            let tile = generator.module.intern_type(types::Kind::X86Amx, &[]);
            let holder = generator.module.struct_type(&[tile]).unwrap();
            generator.offer(holder.0);
            let indexes = (0..100).map(|_| generator.address_operands().len() - 2);
            assert_eq!(indexes.max(), Some(most_indexes));
        }
    }
}
