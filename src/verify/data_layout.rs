//! The rules that need the data layout.

use super::Verifier;
use crate::ir::typing::{Checked, require};
use crate::ir::{CastOp, TypeId};

#[derive(Clone, Copy)]
pub(super) struct PointerWidths {
    pub(super) bits: u32,
    pub(super) index_bits: u32,
}

impl Verifier<'_> {
    /// The widths of a pointer, or of the pointers of a vector.
    pub(super) fn pointer_widths(&self, ty: TypeId) -> Option<PointerWidths> {
        let space = self.module.pointer_lane_space(ty)?;
        Some(PointerWidths { bits: self.layout.pointer_bits(space), index_bits: self.layout.index_bits(space) })
    }

    #[inline]
    pub(super) fn check_address_width(&self, op: CastOp, from: TypeId, to: TypeId) -> Checked {
        if op == CastOp::PTRTOADDR
            && let Some(PointerWidths { index_bits, .. }) = self.pointer_widths(from)
        {
            let fits = self.module.integer_lane_bits(to) == Some(index_bits);
            require!(fits, "`ptrtoaddr` must give the {index_bits} bits of an address, not {}", self.module.brief(to));
        }
        Ok(())
    }

    pub(super) fn check_atomic_pointer(&self, ty: TypeId) -> Checked {
        let lanes = self.module.vector_shape(ty).map_or(1, |shape| u64::from(shape.0));
        let bits = self.pointer_widths(ty).map_or(8, |widths| u64::from(widths.bits) * lanes);
        require!(
            bits >= 8 && bits.is_power_of_two(),
            "an atomic access takes a power of two of bytes, not {bits} bits"
        );
        Ok(())
    }
}
