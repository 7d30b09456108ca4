//! The offset that a `getelementptr` with constant indices adds.

use super::DataLayout;
use crate::ir::release::Feature;
use crate::ir::{ConstId, ConstantKind, Instruction, InstructionKind, Module, TypeId, TypeKind, Value};

impl DataLayout {
    /// The bytes that a `getelementptr` instruction adds to its pointer, wrapped to the [index width](Self::index_bits).
    ///
    /// It is `None` for any other instruction, for one that gives a vector, and where the offset is not a number that
    /// fits an `i64`: an index is not a plain integer, or steps over a scalable or unsized type.
    ///
    /// # Panics
    /// It may, if the instruction is of another module.
    pub fn gep_offset(&self, module: &Module, instruction: Instruction<'_>) -> Option<i64> {
        let InstructionKind::GetElementPtr(gep) = instruction.kind() else { return None };
        let constant = |index| if let Value::Constant(constant) = index { Some(constant) } else { None };
        self.offset(module, instruction.ty(), gep.source_type(), gep.indices().map(constant))
    }

    /// As [`gep_offset`](Self::gep_offset), for a constant `getelementptr`.
    ///
    /// # Panics
    /// It may, if the constant is of another module.
    pub fn constant_gep_offset(&self, module: &Module, constant: ConstId) -> Option<i64> {
        let ConstantKind::GetElementPtr(gep) = module.constant(constant).kind() else { return None };
        self.offset(module, gep.ty(), gep.source_type(), gep.indices().map(Some))
    }

    fn offset(
        &self,
        module: &Module,
        result: TypeId,
        source: TypeId,
        indices: impl Iterator<Item = Option<ConstId>>,
    ) -> Option<i64> {
        let spare_bits = i128::BITS.saturating_sub(self.index_bits(module.ty(result).address_space()?));
        let wrap = |value: i128| value << spare_bits >> spare_bits;
        let (mut ty, mut offset) = (source, 0i128);
        for (position, index) in indices.enumerate() {
            let index = module.constant(index?).as_i64()?;
            let elements = |element: TypeId, is_packed: bool| {
                if index == 0 {
                    return Some((element, 0));
                }
                let layout = self.of_type(module, element).ok().filter(|layout| !layout.is_scalable())?;
                let stride = if is_packed { layout.store_size() } else { layout.size() };
                Some((element, wrap(index.into()) * i128::from(stride)))
            };
            let (member, bytes) = match module.ty(ty).kind() {
                _ if position == 0 => elements(source, false)?,
                TypeKind::Array(array) => elements(array.element(), false)?,
                TypeKind::Vector(vector) => elements(vector.element(), module.has(Feature::PackedVectorSteps))?,
                _ => {
                    let field = usize::try_from(index).ok()?;
                    self.of_type(module, ty).ok().filter(|layout| field == 0 || !layout.is_scalable())?;
                    (module.ty(ty).struct_fields()?.get(field)?, self.field_offset(module, ty, field).ok()?.into())
                }
            };
            (ty, offset) = (member, wrap(offset.checked_add(bytes)?));
        }
        offset.try_into().ok()
    }
}
