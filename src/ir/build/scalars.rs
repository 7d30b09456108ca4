//! Numbers, zeros and undefined values: made by a module, made by a builder that is only shared, and read back.

use super::Builder;
use crate::error::{Result, bail, ensure, error};
use crate::ir::constants::{Kind, shortest_signed, sign_extend};
use crate::ir::field::zigzag;
use crate::ir::record::reserve::Draft;
use crate::ir::word::{ConstId, TypeId};
use crate::ir::{ConstantKind, Module, TypeKind, Value, types};

impl Module {
    fn width_of_integers(&self, ty: TypeId) -> Result<u32> {
        match self.ty(self.scalar_type(ty)).kind() {
            TypeKind::Integer(integer) => Ok(integer.bits()),
            TypeKind::Byte(byte) => Ok(byte.bits()),
            _ => bail!(Misuse, "{} is not an integer type", self.brief(ty)),
        }
    }

    /// One lane of a type. The type has been checked, here and below.
    pub(super) fn draft_int(&self, ty: TypeId, value: i128) -> Result<Draft> {
        let bits = self.width_of_integers(ty)?;
        let fits = bits >= 128 || value >> bits == 0 || bits > 0 && value >> (bits - 1) == -1;
        ensure!(fits, Misuse, "{value} does not fit in {bits} bits");
        self.draft_wide_int(ty, &value.to_le_bytes())
    }

    pub(super) fn draft_wide_int(&self, ty: TypeId, bytes: &[u8]) -> Result<Draft> {
        Ok(draft_integer(self.scalar_type(ty), self.width_of_integers(ty)?, bytes))
    }

    pub(super) fn draft_float(&self, ty: TypeId, value: f64) -> Result<Draft> {
        match self.scalar_type(ty) {
            TypeId::DOUBLE => self.draft_float_bits(ty, value.to_bits().into()),
            TypeId::FLOAT => self.draft_float_bits(ty, (value as f32).to_bits().into()),
            _ => bail!(Misuse, "{} is neither float nor double; use `const_float_bits`", self.brief(ty)),
        }
    }

    pub(super) fn draft_float_bits(&self, ty: TypeId, bits: u128) -> Result<Draft> {
        let scalar = self.scalar_type(ty);
        let width = self.ty(scalar).float_bits();
        let width = width.ok_or_else(|| error!(Misuse, "{} is not a floating-point type", self.brief(ty)))?;
        ensure!(bits.unbounded_shr(width) == 0, Misuse, "{bits:#x} does not fit in {width} bits");
        Ok(Draft::new(Kind::Float, [scalar.0]).int(bits as u64).int((bits >> 64) as u64))
    }

    pub(super) fn check_has_values(&self, ty: TypeId) -> Result<TypeId> {
        use types::Kind::*;
        let has_values = !matches!(self.ty(ty).code(), Void | Label | Metadata | Function);
        ensure!(has_values, Misuse, "{} cannot be the type of a value", self.brief(ty));
        Ok(ty)
    }

    /// The sign-extended value of an operand, if it is a constant integer that fits in 64 signed bits.
    ///
    /// # Panics
    /// If it is a constant of another module.
    pub fn constant_i64(&self, value: impl Into<Value>) -> Option<i64> {
        self.constant(value.into().as_constant()?).as_i64()
    }

    /// The zero-extended value of an operand, if it is a constant integer that fits in 64 bits. `i8 -1` gives 255.
    ///
    /// # Panics
    /// If it is a constant of another module.
    pub fn constant_u64(&self, value: impl Into<Value>) -> Option<u64> {
        let constant = self.constant(value.into().as_constant()?);
        match constant.kind() {
            ConstantKind::Integer(integer) => {
                let spare = 64u32.saturating_sub(self.width_of_integers(constant.ty()).ok()?);
                Some(integer.value() as u64 & u64::MAX.unbounded_shr(spare))
            }
            ConstantKind::WideInteger(wide) => match wide.bytes().split_first_chunk() {
                Some((low, [0])) => Some(u64::from_le_bytes(*low)),
                _ => constant.as_i64()?.try_into().ok(),
            },
            _ => None,
        }
    }
}

fn draft_integer(ty: TypeId, bits: u32, bytes: &[u8]) -> Draft {
    let bytes = shortest_signed(bytes, bits);
    match bits {
        ..=64 => Draft::new(Kind::Integer, [ty.0]).int(zigzag(sign_extend(&bytes))),
        _ => Draft::new(Kind::WideInteger, [ty.0]).bytes(&bytes),
    }
}

/// # Constants
///
/// These give the ids that the module's methods of the same names give. They do not borrow the builder mutably, so
/// they can stand inside the arguments of its other calls:
///
/// ```
/// # use irpack::ir::TypeId;
/// # let mut module = irpack::Module::new(irpack::Release::LLVM_22);
/// # let signature = module.function_type(TypeId::I32, &[TypeId::I32])?;
/// # let function = module.add_function("f", signature)?;
/// # let mut builder = module.builder(function)?;
/// # let entry = builder.append_block("")?;
/// # builder.position_at_end(entry)?;
/// let result = builder.call(function, &[builder.const_i32(7).into()])?;
/// let sum = builder.add(result, builder.const_i32(1))?;
/// # Ok::<(), irpack::Error>(())
/// ```
///
/// # Panics
/// If the whole module was swapped for another through [`module_mut`](Self::module_mut).
impl Builder<'_> {
    /// `true` or `false`
    pub fn const_bool(&self, value: bool) -> ConstId {
        self.module.reserve_draft(draft_integer(TypeId::I1, 1, &[value.into()]))
    }

    /// An `i32`.
    pub fn const_i32(&self, value: i32) -> ConstId {
        self.module.reserve_draft(draft_integer(TypeId::I32, 32, &value.to_le_bytes()))
    }

    /// An `i64`.
    pub fn const_i64(&self, value: i64) -> ConstId {
        self.module.reserve_draft(draft_integer(TypeId::I64, 64, &value.to_le_bytes()))
    }

    /// An integer, or a vector of copies of one.
    ///
    /// # Errors
    /// If the type is not of integers, the value fits it neither signed nor unsigned, or it is a scalable vector, for
    /// which there is [`Module::const_int`].
    pub fn const_int(&self, ty: TypeId, value: impl Into<i128>) -> Result<ConstId> {
        let ty = self.module.current(ty)?;
        self.in_each_lane(ty, self.module.draft_int(ty, value.into())?)
    }

    /// A `double`, or the nearest `float`, or a vector of copies of either.
    ///
    /// # Errors
    /// For any other type, and for a scalable vector, for which there is [`Module::const_float`].
    pub fn const_float(&self, ty: TypeId, value: f64) -> Result<ConstId> {
        let ty = self.module.current(ty)?;
        self.in_each_lane(ty, self.module.draft_float(ty, value)?)
    }

    /// The zero of a type: `0`, `null`, `none` or `zeroinitializer`.
    ///
    /// # Errors
    /// If no value has the type.
    pub fn const_zero(&self, ty: TypeId) -> Result<ConstId> {
        self.only_of_type(self.module.zero_kind(self.module.current(ty)?), ty)
    }

    /// `undef`
    ///
    /// # Errors
    /// If no value has the type.
    pub fn const_undef(&self, ty: TypeId) -> Result<ConstId> {
        self.only_of_type(Kind::Undef, ty)
    }

    /// `poison`
    ///
    /// # Errors
    /// If no value has the type.
    pub fn const_poison(&self, ty: TypeId) -> Result<ConstId> {
        self.only_of_type(Kind::Poison, ty)
    }

    fn only_of_type(&self, kind: Kind, ty: TypeId) -> Result<ConstId> {
        let ty = self.module.check_has_values(self.module.current(ty)?)?;
        Ok(self.module.reserve_draft(Draft::new(kind, [ty.0])))
    }

    fn in_each_lane(&self, ty: TypeId, lane: Draft) -> Result<ConstId> {
        let lane = self.module.reserve_draft(lane);
        let Some((length, is_scalable)) = self.module.vector_shape(ty) else { return Ok(lane) };
        ensure!(!is_scalable, Misuse, "{} is scalable; make its constants with `module_mut`", self.module.brief(ty));
        let words = [ty.0].into_iter().chain(std::iter::repeat_n(lane.0, length as usize));
        Ok(self.module.reserve_draft(Draft::new(Kind::Aggregate, words)))
    }
}
