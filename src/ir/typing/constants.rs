//! The parts of one constant.

use super::{Checked, require};
use crate::ir::constants::{self, Kind, at};
use crate::ir::schema::Record;
use crate::ir::table::Storage;
use crate::ir::word::Word;
use crate::ir::{ConstId, ConstantKind, GlobalId, Module, TypeId, TypeKind, instructions, types};

impl Module {
    /// Checks one constant by itself, against its type. `words` fit the kind's schema, trimmed or not.
    pub(crate) fn check_constant_types(&self, kind: Kind, words: &[Word]) -> Checked {
        let ty = TypeId(words[at::Null::ty]);
        let type_of = |word: Word| self.constant(ConstId(word)).ty();
        // But for its type, such an expression has the fields of the instruction.
        let like = |kind: instructions::Kind| self.check_operand_types(kind, ty, &words[1..], type_of);
        let fits = |what: &str, fits: bool| {
            require!(fits, "{what} cannot have type {}", self.brief(ty));
            Ok(())
        };
        let lane_bits = || match self.ty(self.scalar_type(ty)).kind() {
            TypeKind::Integer(integer) => integer.bits(),
            TypeKind::Byte(byte) => byte.bits(),
            _ => 0,
        };
        let is_value = self.is_storable(ty) || ty == TypeId::TOKEN;
        match ConstantKind::of(Record { kind: kind as u8, storage: Storage::Uniqued, words, strings: &self.strings }) {
            ConstantKind::Null(_) => fits("a null constant", is_value),
            ConstantKind::Undef(_) | ConstantKind::Poison(_) => fits("an undefined constant", is_value),
            ConstantKind::Integer(integer) => {
                fits("an integer of up to 64 bits", (1..=64).contains(&lane_bits()))?;
                let (value, spare) = (integer.value(), 64 - lane_bits());
                require!(value << spare >> spare == value, "{value} is not a value of {}", self.brief(ty));
                Ok(())
            }
            ConstantKind::WideInteger(wide) => {
                fits("an integer of over 64 bits", lane_bits() > 64)?;
                let is_shortest = constants::shortest_signed(wide.bytes(), lane_bits()) == wide.bytes();
                require!(is_shortest, "a wide integer has more bytes than its value or {} needs", self.brief(ty));
                Ok(())
            }
            ConstantKind::Float(float) => {
                let used = 128 - (u128::from(float.high_bits()) << 64 | u128::from(float.bits())).leading_zeros();
                fits("a float with these bits", self.float_lane_bits(ty).is_some_and(|bits| used <= bits))
            }
            ConstantKind::Aggregate(aggregate) => self.check_aggregate(aggregate),
            ConstantKind::Data(data) => {
                let (element, length) = self.sequence_shape(ty).unwrap_or((TypeId::VOID, 0));
                let (bits, view) = (self.primitive_bits(element).0, self.ty(element));
                let is_number =
                    matches!(view.code(), types::Kind::Integer | types::Kind::Byte) || view.float_bits().is_some();
                fits("plain data", is_number && matches!(bits, 8 | 16 | 32 | 64))?;
                let size = data.bytes().len() as u64;
                require!(length.checked_mul(bits / 8) == Some(size), "{size} bytes do not make a {}", self.brief(ty));
                Ok(())
            }
            ConstantKind::Binary(_) => like(instructions::Kind::Binary),
            ConstantKind::Unary(_) => like(instructions::Kind::Unary),
            ConstantKind::Cast(_) => like(instructions::Kind::Cast),
            ConstantKind::Select(_) => like(instructions::Kind::Select),
            ConstantKind::Compare(_) => like(instructions::Kind::Compare),
            ConstantKind::ExtractElement(_) => like(instructions::Kind::ExtractElement),
            ConstantKind::InsertElement(_) => like(instructions::Kind::InsertElement),
            ConstantKind::ShuffleVector(_) => like(instructions::Kind::ShuffleVector),
            ConstantKind::GetElementPtr(gep) => {
                let operands = &words[at::GetElementPtr::pointer..];
                self.check_address(gep.source_type(), gep.flags(), operands, &type_of)?;
                match (gep.in_range_start(), gep.in_range_end()) {
                    (None, None) => {}
                    (Some(start), Some(end)) => self.check_bounds("`inrange`", start, end)?,
                    _ => return Err("`inrange` needs both a start and an end".into()),
                }
                let inferred = self.infer_address(gep.source_type(), operands, type_of)?;
                fits("this `getelementptr`", self.is_inferred(ty, inferred))
            }
            ConstantKind::BlockAddress(address) => {
                let function = self.global(address.function());
                require!(function.as_function().is_some(), "`blockaddress` takes a function");
                let space = self.ty(ty).address_space();
                fits("this `blockaddress`", space.is_some() && space == self.ty(function.ty()).address_space())
            }
            ConstantKind::DsoLocalEquivalent(it) => self.check_stand_in("`dso_local_equivalent`", ty, it.global()),
            ConstantKind::NoCfi(it) => self.check_stand_in("`no_cfi`", ty, it.global()),
            ConstantKind::PointerAuth(auth) => {
                self.expect_type("the pointer of a `ptrauth`", type_of(auth.pointer().0), ty)?;
                for (number, wanted) in [(auth.key(), TypeId::I32), (auth.discriminator(), TypeId::I64)] {
                    let is_plain = matches!(self.constant(number).kind(), ConstantKind::Integer(_));
                    require!(is_plain, "the key and the discriminator of a `ptrauth` must be plain integers");
                    self.expect_type("a number of a `ptrauth`", type_of(number.0), wanted)?;
                }
                let mut pointers =
                    [auth.pointer(), auth.address_discriminator()].into_iter().chain(auth.deactivation_symbol());
                require!(
                    pointers.all(|it| self.is_pointer(type_of(it.0))),
                    "the addresses of a `ptrauth` must be pointers"
                );
                Ok(())
            }
            ConstantKind::InlineAsm(asm) => {
                let is_function = self.type_code(asm.function_type()) == types::Kind::Function;
                require!(is_function, "inline assembly needs a function type, not {}", self.brief(asm.function_type()));
                fits("this inline assembly", self.may_point_to(ty, asm.function_type()))
            }
            ConstantKind::Global(_) => Ok(()),
        }
    }

    /// Checks that the bounds of a range are plain integers of one type.
    pub(crate) fn check_bounds(&self, what: &str, lower: ConstId, upper: ConstId) -> Checked {
        let (lower, upper) = (self.constant(lower), self.constant(upper));
        let is_number = |kind| matches!(kind, ConstantKind::Integer(_) | ConstantKind::WideInteger(_));
        let is_scalar = self.type_code(lower.ty()) == types::Kind::Integer;
        require!(
            is_number(lower.kind()) && is_number(upper.kind()) && is_scalar && lower.ty() == upper.ty(),
            "the bounds of {what} must be plain integers of one type"
        );
        Ok(())
    }

    fn check_stand_in(&self, what: &str, ty: TypeId, global: GlobalId) -> Checked {
        self.expect_type(what, ty, self.global(global).ty())
    }

    /// The element and length of an array, or of a vector of fixed length.
    fn sequence_shape(&self, ty: TypeId) -> Option<(TypeId, u64)> {
        match self.ty(ty).kind() {
            TypeKind::Array(array) => Some((array.element(), array.length())),
            TypeKind::Vector(vector) if !vector.is_scalable() => Some((vector.element(), u64::from(vector.length()))),
            _ => None,
        }
    }

    fn check_aggregate(&self, aggregate: constants::Aggregate<'_>) -> Checked {
        let (ty, count) = (aggregate.ty(), aggregate.elements().len() as u64);
        let (sequence, fields) = (self.sequence_shape(ty), self.ty(ty).struct_fields());
        let length = sequence.map(|shape| shape.1).or(fields.as_ref().map(|fields| fields.len() as u64));
        let length = length.ok_or_else(|| format!("an aggregate cannot have type {}", self.brief(ty)))?;
        require!(count == length, "a {} has {length} elements, not {count}", self.brief(ty));
        let wanted = fields.into_iter().flatten().chain(sequence.map(|shape| shape.0).into_iter().cycle());
        aggregate.elements().zip(wanted).enumerate().try_for_each(|(position, (element, wanted))| {
            self.expect_type(format_args!("element {position}"), self.constant(element).ty(), wanted)
        })
    }
}
