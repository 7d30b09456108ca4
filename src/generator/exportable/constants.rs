//! Constants of a given type, and constant expressions.

use crate::generator::fields::Generator;
use crate::ir::ConstantKind;
use crate::ir::constants::removed_expression;
use crate::ir::constants::{Kind, at};
use crate::ir::field::{CONSTANT_TAGS, Sort};
use crate::ir::release::Feature;
use crate::ir::schema::Record;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{BinaryOp, ConstId, GlobalId, TypeId, TypeKind, instructions};

/// The longest array or vector whose elements are made one by one.
const MAX_ELEMENTS: u64 = 8;

impl Generator<'_> {
    pub(super) fn offer_constant(&mut self, constant: Word) {
        if self.offer(constant) {
            self.typing.constants.entry(self.module.constant(ConstId(constant)).ty()).or_default().push(constant);
        }
    }

    /// Fills the pool with constants of all kinds.
    pub(super) fn constants(&mut self, defined: &[(GlobalId, usize)]) {
        let zero = self.module.intern_zero(TypeId::I32);
        self.offer_constant(zero.0);
        for _ in 0..self.count(20) {
            let kind = self.choose.pick(Kind::ALL);
            let constant = match self.computed(kind, defined) {
                Some(words) => self.module.intern_constant(kind, &words).0,
                None => {
                    let ty = self.storable_type();
                    self.literal(ty, 0)
                }
            };
            self.offer_constant(constant);
        }
    }

    pub(super) fn some_constant(&mut self) -> Word {
        self.word(Sort::reference(CONSTANT_TAGS))
    }

    pub(super) fn constant(&mut self, ty: TypeId) -> Word {
        self.constant_at(ty, 0)
    }

    fn constant_at(&mut self, ty: TypeId, depth: u32) -> Word {
        let pool = self.typing.constants.get(&ty).filter(|_| !self.choose.one_in(3));
        pool.and_then(|pool| self.choose.try_pick(pool)).unwrap_or_else(|| self.literal(ty, depth))
    }

    /// A plain number of an integer type.
    pub(super) fn integer(&mut self, ty: TypeId) -> Word {
        let bits = self.module.primitive_bits(self.module.scalar_type(ty)).0 as u32;
        let value = self.choose.integer(u64::MAX);
        let mut bytes = if self.choose.one_in(3) { value.wrapping_neg() } else { value }.to_le_bytes().to_vec();
        if bits > 64 {
            bytes.extend((0..self.choose.below(20)).map(|_| self.choose.pick(&[0, 0xff, 0x80, 7])));
        }
        self.module.intern_integer(ty, bits, &bytes).0
    }

    pub(super) fn small_integer(&mut self, ty: TypeId, value: usize) -> Word {
        let bits = self.module.primitive_bits(ty).0 as u32;
        self.module.intern_integer(ty, bits, &(value as u64).to_le_bytes()).0
    }

    fn literal(&mut self, ty: TypeId, depth: u32) -> Word {
        if self.choose.one_in(8) {
            let kind = self.choose.pick(&[Kind::Undef, Kind::Poison]);
            return self.module.intern_constant(if self.has(kind) { kind } else { Kind::Undef }, &[ty.0]).0;
        }
        let has_splats = self.has(Feature::SplatScalars) && !self.is_spellable;
        let is_splat = has_splats && self.module.vector_shape(ty).is_some() && self.choose.one_in(3);
        let view = self.module.ty(if is_splat { self.module.scalar_type(ty) } else { ty });
        if let Some(bits) = view.float_bits() {
            let mut half = |bits: u32| if bits == 0 { 0 } else { self.choose.integer(u64::MAX >> (64 - bits)) };
            let [low, high] =
                [half(bits.min(64)), half(bits.saturating_sub(64))].map(|half| self.module.int_word(half));
            return self.module.intern_constant(Kind::Float, &[ty.0, low, high]).0;
        }
        let repeated = |element, length| vec![element; if length <= MAX_ELEMENTS { length as usize } else { 0 }];
        let elements: Vec<TypeId> = match view.kind() {
            TypeKind::Integer(_) | TypeKind::Byte(_) => return self.integer(ty),
            TypeKind::Array(array) => repeated(array.element(), array.length()),
            TypeKind::Vector(vector) if !vector.is_scalable() => repeated(vector.element(), vector.length().into()),
            _ => view.struct_fields().into_iter().flatten().collect(),
        };
        if elements.is_empty() || depth == 2 {
            return self.module.intern_zero(ty).0;
        }
        let size = self.module.primitive_bits(elements[0]).0 as usize * elements.len() / 8;
        if size <= 64 && self.choose.one_in(2) {
            let mut bytes = self.choose.bytes();
            bytes.resize(size, self.choose.pick(&[0, b'x', 0xff]));
            let words = [ty.0, self.module.bytes_word(&bytes)];
            if self.module.check_constant_types(Kind::Data, &words).is_ok() {
                return self.aggregate(Kind::Data, &words);
            }
        }
        let mut words = vec![ty.0];
        words.extend(elements.into_iter().map(|element| self.constant_at(element, depth + 1)));
        self.aggregate(Kind::Aggregate, &words)
    }

    pub(super) fn aggregate(&mut self, kind: Kind, words: &[Word]) -> Word {
        let constant = self.module.intern_constant(kind, words).0;
        if self.is_spellable { self.shortest_form(constant) } else { constant }
    }

    /// The words of a constant that is no literal, if the kind is such and the release has it.
    fn computed(&mut self, kind: Kind, defined: &[(GlobalId, usize)]) -> Option<Vec<Word>> {
        let type_of = |generator: &Self, word: Word| generator.module.constant(ConstId(word)).ty().0;
        match kind {
            Kind::BlockAddress => {
                let (function, blocks) = self.choose.try_pick(defined).filter(|defined| defined.1 > 1)?;
                let space = self.module.ty(self.module.global(function).ty()).address_space()?;
                let block = Word::new(Tag::Block, 1 + self.choose.below(blocks - 1));
                Some(vec![self.pointer_in(space, TypeId::I8).0, function.0, block])
            }
            Kind::DsoLocalEquivalent | Kind::NoCfi if self.has(kind) => {
                let function = self.choose.try_pick(defined)?.0.0;
                Some(vec![type_of(self, function), function])
            }
            Kind::PointerAuth if self.has(Feature::PtrAuth) => {
                let [pointer, discriminator, symbol] = [(); 3].map(|()| self.constant(TypeId::PTR));
                let symbol = self.has(Feature::PtrAuthDeactivation).then_some(symbol).into();
                Some(vec![
                    TypeId::PTR.0,
                    pointer,
                    self.integer(TypeId::I32),
                    self.integer(TypeId::I64),
                    discriminator,
                    symbol,
                ])
            }
            Kind::GetElementPtr => self.constant_address(),
            _ => self.expression(kind),
        }
    }

    /// An expression that, but for its type, has the fields of the instruction of its name.
    fn expression(&mut self, kind: Kind) -> Option<Vec<Word>> {
        let like = *instructions::Kind::ALL.iter().find(|like| like.schema().name == kind.schema().name)?;
        let (ty, operands) = self.operation(like)?;
        let mut words: Vec<Word> = [ty.0].into_iter().chain(operands).take(kind.schema().fields.len()).collect();
        if kind == Kind::Binary && BinaryOp(words[at::Binary::op].0) >= BinaryOp::FADD {
            words[at::Binary::flags] = Word::NULL;
        }
        let record =
            Record { kind: kind as u8, storage: Storage::Uniqued, words: &words, strings: &self.module.strings };
        removed_expression(ConstantKind::of(record)).is_none_or(|(_, releases)| self.has(releases)).then_some(words)
    }

    fn constant_address(&mut self) -> Option<Vec<Word>> {
        let (ty, operands) = self.operation(instructions::Kind::GetElementPtr)?;
        let (head, operands) = operands.split_at(instructions::at::GetElementPtr::pointer);
        let mut words = [&[ty.0], head, &[Word::NULL; 3], operands].concat();
        if self.choose.one_in(2) && self.has(Feature::GepFlags) {
            let bound = self.integer_type();
            words[at::GetElementPtr::in_range_start] = self.integer(bound);
            words[at::GetElementPtr::in_range_end] = self.integer(bound);
            if self.is_spellable {
                let start = self.choose.below(100);
                words[at::GetElementPtr::in_range_start] = self.small_integer(TypeId::I32, start.wrapping_neg());
                words[at::GetElementPtr::in_range_end] = self.small_integer(TypeId::I32, 1 + start / 2);
            }
        } else if self.has(Feature::InrangeIndex) {
            words[at::GetElementPtr::in_range_index] = Word::small(self.choose.below(operands.len()) as u32);
        }
        Some(words)
    }

    pub(super) fn inline_assembly(&mut self, signature: TypeId) -> Option<Word> {
        let mut words = self.record(Kind::InlineAsm.schema());
        self.keep_to_release(Kind::InlineAsm.schema(), &mut words);
        if self.is_spellable {
            words[at::InlineAsm::constraints] = self.constraints_for(signature)?;
        }
        words[at::InlineAsm::ty] = self.pointer_in(0, signature).0;
        words[at::InlineAsm::function_type] = signature.0;
        Some(self.module.intern_constant(Kind::InlineAsm, &words).0)
    }
}
