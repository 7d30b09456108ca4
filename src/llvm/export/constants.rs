//! Blocks of constants.

use super::Exporter;
use super::reach::place_of_user;
use super::refusal::{expressible, inexpressible, number_of};
use crate::error::Result;
use crate::ir::constants::{Data, Float, GetElementPtr, InlineAsm, Kind};
use crate::ir::flags::FlagSet;
use crate::ir::release::Feature;
use crate::ir::types::Kind as TypeCode;
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, Constant, ConstantKind, Flags, TypeId, TypeKind, instructions};
use crate::llvm::codes::constant;

/// A signed number with its sign in the lowest bit. The most negative one is minus zero.
#[inline]
pub(super) fn sign_last(value: i64) -> u64 {
    value.unsigned_abs() << 1 | u64::from(value < 0)
}

pub(super) fn is_integer(constant: Constant<'_>) -> bool {
    matches!(constant.kind(), ConstantKind::Integer(_) | ConstantKind::WideInteger(_))
}

impl<'m> Exporter<'m> {
    /// The value number of a constant or global.
    #[inline]
    pub(super) fn constant_number(&self, word: Word) -> u32 {
        if word.is(Tag::Global) {
            self.survey.global_numbers[word.index()]
        } else {
            self.constant_numbers[word.index()]
        }
    }

    #[inline]
    pub(super) fn constant_type(&self, word: Word) -> TypeId {
        TypeId(self.module.tables[word.table()].words_of(word.index())[0])
    }

    /// Numbers constants that come after their operands, and returns them in the order of their numbers.
    pub(super) fn number_constants(&mut self, constants: impl Iterator<Item = Word>, first: u32) -> Vec<Word> {
        // Those without operands can stand anywhere, and a run of one type states it once.
        let key = |word: Word| {
            let words = self.module.table(Tag::Constant).words_of(word.index());
            if words.iter().any(|operand| operand.is(Tag::Constant)) { u32::MAX } else { words[0].0 }
        };
        let mut keyed: Vec<(u32, Word)> = constants.map(|word| (key(word), word)).collect();
        keyed.sort_by_key(|entry| entry.0);
        (first..).zip(&keyed).for_each(|(number, entry)| self.constant_numbers[entry.1.index()] = number);
        keyed.into_iter().map(|entry| entry.1).collect()
    }

    pub(super) fn write_constants(&mut self, constants: &[Word]) -> Result<()> {
        if constants.is_empty() {
            return Ok(());
        }
        self.out.enter(&self.formats.constants);
        let mut current_type = None;
        for &word in constants {
            let written = self.write_constant(self.module.constant(ConstId(word)), &mut current_type);
            written.map_err(|error| error.within(place_of_user(self.module, word)))?;
        }
        self.out.exit();
        Ok(())
    }

    fn write_constant(&mut self, constant: Constant<'m>, current_type: &mut Option<TypeId>) -> Result<()> {
        let ty = constant.ty();
        if current_type.replace(ty) != Some(ty) {
            let kind = self.module.ty(ty).code();
            let has_values =
                !matches!(kind, TypeCode::Void | TypeCode::Label | TypeCode::Metadata | TypeCode::Function);
            expressible!(has_values, "a constant of type {}", kind.schema().name.to_lowercase());
            self.push_type(ty)?;
            self.emit(constant::SETTYPE);
        }
        let code = self.constant_record(constant, ty)?;
        self.emit(code);
        Ok(())
    }

    fn push_constants<const N: usize>(&mut self, operands: [ConstId; N]) {
        self.push_all(operands.map(|operand| self.constant_number(operand.0)));
    }

    fn push_typed_constant(&mut self, operand: ConstId) -> Result<()> {
        self.push_type(self.constant_type(operand.0))?;
        self.push_constants([operand]);
        Ok(())
    }

    /// Pushes an operand whose type a reader takes to be `ty`.
    fn push_constant_of(&mut self, operand: ConstId, ty: Option<TypeId>) -> Result<()> {
        expressible!(Some(self.constant_type(operand.0)) == ty, "a constant with an operand of the wrong type");
        self.push_constants([operand]);
        Ok(())
    }

    fn constant_record(&mut self, constant: Constant<'m>, ty: TypeId) -> Result<u32> {
        let module = self.module;
        Ok(match constant.kind() {
            ConstantKind::Null(_) => {
                let view = module.ty(ty);
                let is_number =
                    matches!(view.code(), TypeCode::Integer | TypeCode::Byte) || view.float_bits().is_some();
                expressible!(!is_number, "`zeroinitializer` of a number type, apart from its zero");
                constant::NULL
            }
            ConstantKind::Undef(_) => constant::UNDEF,
            ConstantKind::Poison(_) => self.require_kind(Kind::Poison, "poison").map(|()| constant::POISON)?,
            ConstantKind::Integer(_) | ConstantKind::WideInteger(_) => self.integer_record(constant, ty)?,
            ConstantKind::Float(float) => self.float_record(float, ty)?,
            ConstantKind::Data(data) => self.data_record(data, ty)?,
            ConstantKind::GetElementPtr(gep) => self.gep_record(gep)?,
            ConstantKind::InlineAsm(asm) => self.inline_asm_record(asm)?,
            ConstantKind::Aggregate(aggregate) => {
                let (view, sequence) = (module.ty(ty), self.sequence(ty));
                let len = sequence.map(|(_, len)| len).or_else(|| Some(view.struct_fields()?.len() as u64));
                expressible!(
                    len == Some(aggregate.elements().len() as u64),
                    "an aggregate that does not fill its type"
                );
                for (position, element) in (0..).zip(aggregate.elements()) {
                    self.push_constant_of(
                        element,
                        sequence.map(|(element, _)| element).or_else(|| view.member(position)),
                    )?;
                }
                if len == Some(0) { constant::NULL } else { constant::AGGREGATE }
            }
            ConstantKind::Binary(binary) => {
                self.push(self.binary_code(binary.op(), ty)?);
                [binary.left(), binary.right()]
                    .into_iter()
                    .try_for_each(|side| self.push_constant_of(side, Some(ty)))?;
                // A reader ignores any other flags of an expression.
                let other_flags = binary.flags().without(Flags::NUW | Flags::NSW | Flags::EXACT);
                self.push_flags(other_flags, FlagSet::NONE)?;
                self.push_flags(binary.flags(), FlagSet::of_binary(binary.op()))?;
                constant::BINOP
            }
            ConstantKind::Unary(unary) => {
                self.require_kind(instructions::Kind::Unary, "fneg")?;
                self.push(number_of!(unary.op())?);
                self.push_constant_of(unary.operand(), Some(ty))?;
                constant::UNOP
            }
            ConstantKind::Cast(cast) => {
                self.push(self.cast_code(cast.op())?);
                self.push_typed_constant(cast.operand())?;
                constant::CAST
            }
            ConstantKind::Select(select) => {
                self.push_constants([select.condition()]);
                [select.if_true(), select.if_false()]
                    .into_iter()
                    .try_for_each(|arm| self.push_constant_of(arm, Some(ty)))?;
                constant::SELECT
            }
            ConstantKind::Compare(compare) => {
                let operand_type = self.constant_type(compare.left().0);
                self.push_typed_constant(compare.left())?;
                self.push_constant_of(compare.right(), Some(operand_type))?;
                self.push_predicate(compare.predicate(), operand_type, Flags::EMPTY)?;
                constant::CMP
            }
            ConstantKind::ExtractElement(extract) => {
                self.push_typed_constant(extract.vector())?;
                self.push_typed_constant(extract.index())?;
                constant::EXTRACTELT
            }
            ConstantKind::InsertElement(insert) => {
                self.push_constant_of(insert.vector(), Some(ty))?;
                self.push_constant_of(insert.element(), module.ty(ty).as_vector().map(|vector| vector.element()))?;
                self.push_typed_constant(insert.index())?;
                constant::INSERTELT
            }
            ConstantKind::ShuffleVector(shuffle) => {
                let operand_type = self.constant_type(shuffle.left().0);
                if operand_type != ty {
                    self.push_type(operand_type)?;
                }
                self.push_constants([shuffle.left()]);
                self.push_constant_of(shuffle.right(), Some(operand_type))?;
                self.push_constants([shuffle.mask()]);
                if operand_type == ty { constant::SHUFFLEVEC } else { constant::SHUFVEC_EX }
            }
            ConstantKind::BlockAddress(address) => {
                expressible!(address.block().index() > 0, "the address of an entry block");
                self.push_typed_constant(address.function().into())?;
                self.push_len(address.block().index());
                constant::BLOCKADDRESS
            }
            ConstantKind::DsoLocalEquivalent(equivalent) => {
                self.require_kind(Kind::DsoLocalEquivalent, "dso_local_equivalent")?;
                self.push_typed_constant(equivalent.global().into())?;
                constant::DSO_LOCAL_EQUIVALENT
            }
            ConstantKind::NoCfi(no_cfi) => {
                self.require_kind(Kind::NoCfi, "no_cfi")?;
                self.push_typed_constant(no_cfi.global().into())?;
                constant::NO_CFI
            }
            ConstantKind::PointerAuth(auth) => {
                self.require(Feature::PtrAuth)?;
                self.push_constants([auth.pointer(), auth.key(), auth.discriminator(), auth.address_discriminator()]);
                let Some(symbol) = auth.deactivation_symbol() else { return Ok(constant::PTRAUTH) };
                self.require(Feature::PtrAuthDeactivation)?;
                self.push_constants([symbol]);
                constant::PTRAUTH2
            }
            ConstantKind::Global(_) => unreachable!("globals are numbered apart from constants"),
        })
    }

    /// The element type and the length of an array or of a vector of fixed length.
    fn sequence(&self, ty: TypeId) -> Option<(TypeId, u64)> {
        match self.module.ty(ty).kind() {
            TypeKind::Array(array) => Some((array.element(), array.length())),
            TypeKind::Vector(vector) if !vector.is_scalable() => Some((vector.element(), vector.length().into())),
            _ => None,
        }
    }

    /// The type of a number that stands for itself, or for each lane of a vector.
    fn lane_type(&self, ty: TypeId) -> Result<TypeId> {
        let lane = self.module.scalar_type(ty);
        if lane != ty {
            self.require(Feature::SplatScalars)?;
        }
        Ok(lane)
    }

    fn integer_record(&mut self, constant: Constant<'m>, ty: TypeId) -> Result<u32> {
        let lane = self.lane_type(ty)?;
        let (bits, narrow, wide) = match self.module.ty(lane).kind() {
            TypeKind::Integer(integer) => (integer.bits(), constant::INTEGER, constant::WIDE_INTEGER),
            TypeKind::Byte(byte) => (byte.bits(), constant::BYTE, constant::WIDE_BYTE),
            _ => return Err(inexpressible("an integer constant of a type that is no integer")),
        };
        let is_wide = matches!(constant.kind(), ConstantKind::WideInteger(_));
        expressible!(is_wide == (bits > 64), "an integer that does not fit its type");
        let value = constant.as_i64();
        if value == Some(0) && lane == ty {
            return Ok(constant::NULL);
        }
        if bits > 64 {
            self.push_words(constant, bits)?;
            return Ok(wide);
        }
        let value = value.filter(|&value| bits > 0 && matches!(value >> (bits - 1), 0 | -1));
        self.push(sign_last(value.ok_or_else(|| inexpressible("an integer that does not fit its type"))?));
        Ok(narrow)
    }

    /// The width of an integer constant that is written in place, and not as a value.
    pub(super) fn integer_width(&self, integer: ConstId) -> Result<u32> {
        let constant = self.module.constant(integer);
        let bits = self.module.ty(constant.ty()).integer_bits().filter(|&bits| is_integer(constant) && bits > 0);
        bits.ok_or_else(|| inexpressible("a constant other than an integer as a bound or an enumerator's value"))
    }

    /// Pushes the 64-bit words of an integer up to its highest set bit, at least one, and returns their number.
    pub(super) fn push_words(&mut self, integer: Constant<'_>, bits: u32) -> Result<u64> {
        let narrow = integer.as_i64().unwrap_or(0).to_le_bytes();
        let bytes = if let ConstantKind::WideInteger(wide) = integer.kind() { wide.bytes() } else { &narrow };
        let sign = bytes.last().map_or(0, |&top| (top as i8 >> 7) as u8);
        let (stored, all) = (bytes.len().div_ceil(8), bits.div_ceil(64) as usize);
        expressible!(stored <= all && bits <= super::types::MAX_INTEGER_BITS, "an integer that does not fit its type");
        let word = |position: usize| {
            let bytes = std::array::from_fn(|byte| bytes.get(8 * position + byte).copied().unwrap_or(sign));
            u64::from_le_bytes(bytes)
                & if position + 1 == all { u64::MAX >> (bits.wrapping_neg() % 64) } else { u64::MAX }
        };
        let count = (0..if sign == 0 { stored } else { all }).rfind(|&position| word(position) != 0).unwrap_or(0) + 1;
        self.record.extend((0..count).map(|position| sign_last(word(position) as i64)));
        Ok(count as u64)
    }

    /// Pushes the width that all the bounds share, and then each range.
    pub(super) fn push_ranges(&mut self, ranges: impl Iterator<Item = (ConstId, ConstId)> + Clone) -> Result<()> {
        let bits = ranges.clone().next().map_or(Ok(64), |(lower, _)| self.integer_width(lower))?;
        self.push(bits);
        for (lower, upper) in ranges {
            let is_even = self.integer_width(lower)? == bits && self.integer_width(upper)? == bits;
            expressible!(is_even, "ranges whose bounds differ in width");
            let [lower, upper] = [lower, upper].map(|bound| self.module.constant(bound));
            if bits <= 64 {
                self.record.extend([lower, upper].map(|bound| sign_last(bound.as_i64().unwrap_or(0))));
                continue;
            }
            let counts = self.record.len();
            self.push(0u32);
            self.record[counts] = self.push_words(lower, bits)? | self.push_words(upper, bits)? << 32;
        }
        Ok(())
    }

    fn float_record(&mut self, float: Float<'_>, ty: TypeId) -> Result<u32> {
        let (lane, low, high) = (self.lane_type(ty)?, float.bits(), float.high_bits());
        let pattern = u128::from(high) << 64 | u128::from(low);
        match self.module.ty(lane).float_bits().filter(|&bits| 128 - pattern.leading_zeros() <= bits) {
            None => return Err(inexpressible("a floating-point constant that does not fit its type")),
            Some(_) if pattern == 0 && lane == ty => return Ok(constant::NULL),
            Some(80) => self.record.extend([(pattern >> 16) as u64, low & 0xffff]),
            Some(128) => self.record.extend([low, high]),
            Some(_) => self.push(low),
        }
        Ok(constant::FLOAT)
    }

    fn data_record(&mut self, data: Data<'_>, ty: TypeId) -> Result<u32> {
        let (module, bytes) = (self.module, data.bytes());
        let layout = self.sequence(ty).and_then(|(element, len)| {
            let bits = match module.ty(element).kind() {
                TypeKind::Integer(integer) => integer.bits(),
                TypeKind::Byte(byte) => byte.bits(),
                _ => module.ty(element).float_bits()?,
            };
            let fills =
                matches!(bits, 8 | 16 | 32 | 64) && len.checked_mul((bits / 8).into()) == Some(bytes.len() as u64);
            fills.then_some((element, bits as usize / 8))
        });
        let (element, size) = layout.ok_or_else(|| inexpressible("constant data that does not fit its type"))?;
        let is_string = element == TypeId::I8 && module.ty(ty).code() == TypeCode::Array;
        Ok(match bytes {
            [] => constant::NULL,
            [text @ .., 0] if is_string && !text.is_empty() && !text.contains(&0) => {
                self.push_text(text);
                constant::CSTRING
            }
            _ if is_string => {
                self.push_text(bytes);
                constant::STRING
            }
            _ => {
                let value = |lane: &[u8]| lane.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
                self.record.extend(bytes.chunks_exact(size).map(value));
                constant::DATA
            }
        })
    }

    fn gep_record(&mut self, gep: GetElementPtr<'_>) -> Result<u32> {
        let flags = self.flags_operand(gep.flags(), FlagSet::ADDRESS)?;
        self.push_type(gep.source_type())?;
        let code = match (gep.in_range_start(), gep.in_range_end(), gep.in_range_index()) {
            (None, None, None) if !self.has(Feature::GepFlags) => {
                if flags == 0 {
                    constant::GEP_OLD
                } else {
                    constant::INBOUNDS_GEP
                }
            }
            (None, None, None) => {
                self.push(flags);
                constant::GEP
            }
            (None, None, Some(index)) => {
                self.require(Feature::InrangeIndex)?;
                self.push(u64::from(index) << 1 | flags);
                constant::GEP_WITH_INRANGE_INDEX
            }
            (Some(start), Some(end), None) => {
                self.require(Feature::GepFlags)?;
                self.push(flags);
                self.push_ranges([(start, end)].into_iter())?;
                constant::GEP_WITH_INRANGE
            }
            _ => return Err(inexpressible("`inrange` with one bound, or with both bounds and an index")),
        };
        [gep.pointer()].into_iter().chain(gep.indices()).try_for_each(|operand| self.push_typed_constant(operand))?;
        Ok(code)
    }

    fn inline_asm_record(&mut self, asm: InlineAsm<'_>) -> Result<u32> {
        let has_signature = self.module.ty(asm.function_type()).as_function().is_some();
        expressible!(has_signature, "inline assembly whose type is no function type");
        if asm.can_unwind() {
            self.require(Feature::UnwindingAsm)?;
        }
        let code = match (self.has(Feature::AsmTypeFromPointer), self.has(Feature::UnwindingAsm)) {
            (false, _) => self.push_type(asm.function_type()).map(|()| constant::INLINEASM)?,
            (true, true) => self.check_pointee(asm.ty(), asm.function_type()).map(|()| constant::INLINEASM_OLD3)?,
            (true, false) => self.check_pointee(asm.ty(), asm.function_type()).map(|()| constant::INLINEASM_OLD2)?,
        };
        let flags = [asm.can_unwind(), asm.is_intel_dialect(), asm.aligns_stack(), asm.has_side_effects()];
        self.push(flags.into_iter().fold(0, |bits, flag| bits << 1 | u64::from(flag)));
        for text in [asm.assembly(), asm.constraints()] {
            self.push_len(text.len());
            self.push_text(text);
        }
        Ok(code)
    }
}

/// Whether writing a constant again in each function that uses it costs only a bounded amount.
pub(super) fn is_small(module: &crate::ir::Module, word: Word) -> bool {
    let record = module.record(word);
    match Kind::of(record.kind) {
        Kind::Null | Kind::Undef | Kind::Poison | Kind::Integer | Kind::Float => true,
        Kind::InlineAsm => InlineAsm(record).assembly().len() + InlineAsm(record).constraints().len() < 1024,
        _ => false,
    }
}
