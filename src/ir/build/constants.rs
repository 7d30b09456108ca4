//! Making constants.

use crate::error::{Result, ensure, error};
use crate::ir::constants::{Kind, at};
use crate::ir::record::reserve::Draft;
use crate::ir::release::Feature;
use crate::ir::word::{BlockId, ConstId, GlobalId, TypeId, Word};
use crate::ir::{BinaryOp, CastOp, ConstantKind, Flags, Module, Predicate, TypeKind, UnaryOp};
use crate::ir::{instructions, types};

impl Module {
    /// `true` or `false`
    pub fn const_bool(&mut self, value: bool) -> ConstId {
        self.intern_integer(TypeId::I1, 1, &[value.into()])
    }

    /// An `i32`.
    pub fn const_i32(&mut self, value: i32) -> ConstId {
        self.intern_integer(TypeId::I32, 32, &value.to_le_bytes())
    }

    /// An `i64`.
    pub fn const_i64(&mut self, value: i64) -> ConstId {
        self.intern_integer(TypeId::I64, 64, &value.to_le_bytes())
    }

    /// An integer, or a vector of copies of one. It must fit the type as a signed or as an unsigned number.
    pub fn const_int(&mut self, ty: TypeId, value: impl Into<i128>) -> Result<ConstId> {
        self.in_each_lane(ty, |module, ty| module.draft_int(ty, value.into()))
    }

    /// An integer of any width from little-endian two's complement, cut or sign-extended to the type.
    pub fn const_wide_int(&mut self, ty: TypeId, bytes: impl AsRef<[u8]>) -> Result<ConstId> {
        self.in_each_lane(ty, |module, ty| module.draft_wide_int(ty, bytes.as_ref()))
    }

    /// A `double`, or the nearest `float`, or a vector of copies of either.
    pub fn const_float(&mut self, ty: TypeId, value: f64) -> Result<ConstId> {
        self.in_each_lane(ty, |module, ty| module.draft_float(ty, value))
    }

    /// A number of any floating-point type from its bit pattern, or a vector of copies of one.
    pub fn const_float_bits(&mut self, ty: TypeId, bits: u128) -> Result<ConstId> {
        self.in_each_lane(ty, |module, ty| module.draft_float_bits(ty, bits))
    }

    /// The zero of a type: `0`, `null`, `none` or `zeroinitializer`.
    pub fn const_zero(&mut self, ty: TypeId) -> Result<ConstId> {
        let ty = self.type_with_values(ty)?;
        Ok(self.intern_zero(ty))
    }

    /// `undef`
    pub fn const_undef(&mut self, ty: TypeId) -> Result<ConstId> {
        let ty = self.type_with_values(ty)?;
        Ok(self.intern_constant(Kind::Undef, &[ty.0]))
    }

    /// `poison`
    pub fn const_poison(&mut self, ty: TypeId) -> Result<ConstId> {
        let ty = self.type_with_values(ty)?;
        Ok(self.intern_constant(Kind::Poison, &[ty.0]))
    }

    pub(crate) fn type_with_values(&mut self, ty: TypeId) -> Result<TypeId> {
        self.own(ty).and_then(|ty| self.check_has_values(ty))
    }

    /// An array of `i8` with exactly these bytes.
    pub fn const_bytes(&mut self, bytes: impl AsRef<[u8]>) -> ConstId {
        let length = self.int_word(bytes.as_ref().len() as u64);
        let ty = self.intern_type(types::Kind::Array, &[TypeId::I8.0, length]);
        match self.bytes_word(bytes.as_ref()) {
            Word::NULL => self.intern_zero(ty),
            bytes => self.intern_constant(Kind::Data, &[ty.0, bytes]),
        }
    }

    /// An array of `i8` with these bytes and then a zero.
    pub fn const_c_string(&mut self, text: impl AsRef<[u8]>) -> ConstId {
        self.const_bytes([text.as_ref(), &[0]].concat())
    }

    /// An array or vector of plain integers or floats, from their little-endian bytes end to end.
    pub fn const_data(&mut self, ty: TypeId, bytes: impl AsRef<[u8]>) -> Result<ConstId> {
        let words = [self.word_of(ty), self.bytes_word(bytes.as_ref())];
        self.filled(Kind::Data, &words, bytes.as_ref().is_empty())
    }

    /// A struct, array or vector of a given type.
    pub fn const_aggregate(&mut self, ty: TypeId, elements: &[ConstId]) -> Result<ConstId> {
        let words: Vec<Word> =
            [self.word_of(ty)].into_iter().chain(elements.iter().map(|&element| self.word_of(element))).collect();
        self.filled(Kind::Aggregate, &words, elements.is_empty())
    }

    /// LLVM has no record for an aggregate without elements: it is its type's zero.
    fn filled(&mut self, kind: Kind, words: &[Word], is_empty: bool) -> Result<ConstId> {
        let ty = self.own(TypeId(words[0]))?;
        let is_aggregate = matches!(self.ty(ty).kind(), TypeKind::Array(_)) || self.ty(ty).struct_fields().is_some();
        if is_empty && is_aggregate && self.ty(ty).member(0).is_none() {
            return Ok(self.intern_zero(ty));
        }
        self.checked_constant(kind, words)
    }

    /// An array of as many elements as are given.
    pub fn const_array(&mut self, element: TypeId, elements: &[ConstId]) -> Result<ConstId> {
        let ty = self.array_type(element, elements.len() as u64)?;
        self.const_aggregate(ty, elements)
    }

    /// A struct whose type is the literal one of its fields.
    pub fn const_struct(&mut self, fields: &[ConstId]) -> Result<ConstId> {
        let types = fields.iter().map(|&field| self.type_of_constant(field)).collect::<Result<Vec<_>>>()?;
        let ty = self.struct_type(&types)?;
        self.const_aggregate(ty, fields)
    }

    /// A vector of as many elements as are given.
    pub fn const_vector(&mut self, elements: &[ConstId]) -> Result<ConstId> {
        let first = *elements.first().ok_or_else(|| error!(Misuse, "a vector has at least one element"))?;
        let element = self.type_of_constant(first)?;
        let ty = self.vector_type(element, u32::try_from(elements.len()).unwrap_or(u32::MAX))?;
        self.const_aggregate(ty, elements)
    }

    /// A vector, scalable or not, of copies of one element.
    pub fn const_splat(&mut self, ty: TypeId, element: ConstId) -> Result<ConstId> {
        let ty = self.own(ty)?;
        let vector = self.ty(ty).as_vector().map(|vector| (vector.length(), vector.is_scalable()));
        let (length, is_scalable) = vector.ok_or_else(|| error!(Misuse, "{} is not a vector", self.brief(ty)))?;
        if !is_scalable {
            return self.const_aggregate(ty, &vec![element; length as usize]);
        }
        let (poison, zero) = (self.intern_poison(ty), self.const_i64(0));
        let first = self.const_insert_element(poison, element, zero)?;
        let mask = self.scalable_vector_type(TypeId::I32, length)?;
        let mask = self.intern_zero(mask);
        self.const_shuffle_vector(first, poison, mask)
    }

    fn in_each_lane(&mut self, ty: TypeId, lane: impl FnOnce(&Self, TypeId) -> Result<Draft>) -> Result<ConstId> {
        let ty = self.own(ty)?;
        let scalar = self.intern_draft(&lane(self, ty)?);
        if self.ty(ty).as_vector().is_some() { self.const_splat(ty, scalar) } else { Ok(scalar) }
    }

    /// `add (left, right)` and its kin. Newer releases have few of them.
    pub fn const_binary(&mut self, op: BinaryOp, left: ConstId, right: ConstId, flags: Flags) -> Result<ConstId> {
        let ty = self.type_of_constant(left)?;
        let words = [
            self.word_of(ty),
            self.int_word(op.0.into()),
            self.word_of(left),
            self.word_of(right),
            self.int_word(flags.0.into()),
        ];
        self.checked_constant(Kind::Binary, &words)
    }

    /// `fneg (operand)`, up to LLVM 15.
    pub fn const_unary(&mut self, op: UnaryOp, operand: ConstId) -> Result<ConstId> {
        let words = [self.type_of_constant(operand)?.0, self.int_word(op.0.into()), operand.0];
        self.checked_constant(Kind::Unary, &words)
    }

    /// `ptrtoint (operand to ty)` and its kin.
    pub fn const_cast(&mut self, op: CastOp, operand: impl Into<ConstId>, ty: TypeId) -> Result<ConstId> {
        let words = [self.word_of(ty), self.int_word(op.0.into()), self.word_of(operand.into())];
        self.checked_constant(Kind::Cast, &words)
    }

    /// `getelementptr (source_type, pointer, indices)`
    pub fn const_gep(
        &mut self,
        source_type: TypeId,
        pointer: impl Into<ConstId>,
        indices: &[ConstId],
        flags: Flags,
    ) -> Result<ConstId> {
        let source_type = self.own(source_type)?;
        let operands = self.own_all(&[&[pointer.into()], indices].concat())?;
        let inferred = self.infer_address(source_type, &operands, |word| self.constant(ConstId(word)).ty());
        let ty = self.intern_inferred(inferred.map_err(|cause| error!(Misuse, "getelementptr: {cause}"))?);
        let mut words = vec![ty.into(), source_type.0, self.int_word(flags.with_implied().0.into())];
        words.resize(at::GetElementPtr::pointer, Word::NULL);
        words.extend(operands);
        self.checked_constant(Kind::GetElementPtr, &words)
    }

    /// A constant `getelementptr` like this one with `inrange(start, end)`, from LLVM 19.
    pub fn const_gep_in_range(&mut self, gep: ConstId, start: ConstId, end: ConstId) -> Result<ConstId> {
        ensure!(self.has(Feature::GepFlags), Misuse, "{} marks an index `inrange` instead", self.release);
        self.gep_with(
            gep,
            &[
                (at::GetElementPtr::in_range_start, self.word_of(start)),
                (at::GetElementPtr::in_range_end, self.word_of(end)),
            ],
        )
    }

    /// A constant `getelementptr` like this one with one of its indices marked `inrange`, up to LLVM 18.
    pub fn const_gep_in_range_index(&mut self, gep: ConstId, index: u32) -> Result<ConstId> {
        ensure!(self.has(Feature::InrangeIndex), Misuse, "{} gives `inrange` as offsets instead", self.release);
        let index = self.int_word(u64::from(index) + 1);
        self.gep_with(gep, &[(at::GetElementPtr::in_range_index, index)])
    }

    fn gep_with(&mut self, gep: ConstId, changes: &[(usize, Word)]) -> Result<ConstId> {
        let gep = self.own(gep)?;
        ensure!(matches!(self.constant(gep).kind(), ConstantKind::GetElementPtr(_)), Misuse, "{gep:?} is not a GEP");
        let mut words = self.record(gep.0).words.to_vec();
        changes.iter().for_each(|&(position, word)| words[position] = word);
        self.checked_constant(Kind::GetElementPtr, &words)
    }

    /// `select (condition, if_true, if_false)`, up to LLVM 16.
    pub fn const_select(&mut self, condition: ConstId, if_true: ConstId, if_false: ConstId) -> Result<ConstId> {
        self.expression(
            Kind::Select,
            instructions::Kind::Select,
            &[self.word_of(condition), self.word_of(if_true), self.word_of(if_false)],
        )
    }

    /// `icmp` or `fcmp (left, right)`, up to LLVM 18.
    pub fn const_compare(&mut self, predicate: Predicate, left: ConstId, right: ConstId) -> Result<ConstId> {
        let words = [self.int_word(predicate.0.into()), self.word_of(left), self.word_of(right)];
        self.expression(Kind::Compare, instructions::Kind::Compare, &words)
    }

    /// `extractelement (vector, index)`
    pub fn const_extract_element(&mut self, vector: ConstId, index: ConstId) -> Result<ConstId> {
        self.expression(
            Kind::ExtractElement,
            instructions::Kind::ExtractElement,
            &[self.word_of(vector), self.word_of(index)],
        )
    }

    /// `insertelement (vector, element, index)`
    pub fn const_insert_element(&mut self, vector: ConstId, element: ConstId, index: ConstId) -> Result<ConstId> {
        self.expression(
            Kind::InsertElement,
            instructions::Kind::InsertElement,
            &[self.word_of(vector), self.word_of(element), self.word_of(index)],
        )
    }

    /// `shufflevector (left, right, mask)`
    pub fn const_shuffle_vector(&mut self, left: ConstId, right: ConstId, mask: ConstId) -> Result<ConstId> {
        self.expression(
            Kind::ShuffleVector,
            instructions::Kind::ShuffleVector,
            &[self.word_of(left), self.word_of(right), self.word_of(mask)],
        )
    }

    /// An expression whose fields after its type are those of the instruction `like`.
    fn expression(&mut self, kind: Kind, like: instructions::Kind, operands: &[Word]) -> Result<ConstId> {
        let operands = self.own_record(None, like.schema(), operands)?;
        let inferred = self.infer(like, &operands, |word| self.constant(ConstId(word)).ty());
        let ty = self.intern_inferred(inferred.map_err(|cause| error!(Misuse, "{}: {cause}", kind.schema().name))?);
        self.checked_constant(kind, &[&[ty.into()], &operands[..]].concat())
    }

    /// `blockaddress(@function, %block)`
    pub fn const_block_address(&mut self, function: GlobalId, block: BlockId) -> Result<ConstId> {
        self.own_function(function)?;
        self.check_local(function, self.word_of(block))?;
        let address_space = self.ty(self.global(function).ty()).address_space().unwrap_or(0);
        let ty = self.pointer_to(TypeId::I8, address_space)?;
        Ok(self.intern_constant(Kind::BlockAddress, &[ty.0, function.0, block.0]))
    }

    /// `dso_local_equivalent @global`
    pub fn const_dso_local_equivalent(&mut self, global: GlobalId) -> Result<ConstId> {
        let ty = self.type_of_constant(global.into())?;
        self.checked_constant(Kind::DsoLocalEquivalent, &[ty.0, global.0])
    }

    /// `no_cfi @global`
    pub fn const_no_cfi(&mut self, global: GlobalId) -> Result<ConstId> {
        let ty = self.type_of_constant(global.into())?;
        self.checked_constant(Kind::NoCfi, &[ty.0, global.0])
    }

    /// `ptrauth (pointer, key, discriminator, address_discriminator, deactivation_symbol)`. What is `None` is null.
    pub fn const_pointer_auth(
        &mut self,
        pointer: impl Into<ConstId>,
        key: u32,
        discriminator: u64,
        address_discriminator: Option<ConstId>,
        deactivation_symbol: Option<ConstId>,
    ) -> Result<ConstId> {
        let (pointer, null) = (pointer.into(), self.intern_zero(TypeId::PTR));
        let words = [
            self.type_of_constant(pointer)?.0,
            pointer.0,
            self.const_i32(key as i32).0,
            self.const_i64(discriminator as i64).0,
            self.word_of(address_discriminator.unwrap_or(null)),
            self.word_of(deactivation_symbol.or(self.has(Feature::PtrAuthDeactivation).then_some(null))),
        ];
        self.checked_constant(Kind::PointerAuth, &words)
    }

    /// Inline assembly of a signature, for a call to use as its callee.
    pub fn const_inline_asm(
        &mut self,
        function_type: TypeId,
        assembly: impl AsRef<[u8]>,
        constraints: impl AsRef<[u8]>,
        options: AsmOptions,
    ) -> Result<ConstId> {
        self.part(function_type, "the signature of assembly", |kind| kind == types::Kind::Function)?;
        let ty = self.pointer_to(function_type, 0)?;
        let mut words = vec![ty.0, function_type.0];
        words.extend([assembly.as_ref(), constraints.as_ref()].map(|text| self.bytes_word(text)));
        let fields = [AsmOptions::SIDE_EFFECTS, AsmOptions::ALIGN_STACK, AsmOptions::INTEL_DIALECT, AsmOptions::UNWIND];
        words.extend(fields.map(|option| Word::from(options.contains(option))));
        self.checked_constant(Kind::InlineAsm, &words)
    }

    pub(crate) fn type_of_constant(&mut self, constant: ConstId) -> Result<TypeId> {
        let constant = self.own(constant)?;
        Ok(self.constant(constant).ty())
    }

    fn checked_constant(&mut self, kind: Kind, words: &[Word]) -> Result<ConstId> {
        let words = self.own_record(None, kind.schema(), words)?;
        self.check_constant_types(kind, kind.schema().trim(&words)).map_err(|cause| error!(Misuse, "{cause}"))?;
        Ok(self.intern_constant(kind, &words))
    }
}

crate::ir::named::named! {
    /// The keywords of inline assembly.
    flags AsmOptions {
        SIDE_EFFECTS = 1, "sideeffect";
        ALIGN_STACK = 1 << 1, "alignstack";
        INTEL_DIALECT = 1 << 2, "inteldialect";
        UNWIND = 1 << 3, "unwind";
    }
}
