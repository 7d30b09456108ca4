//! The functions in a vtable, for devirtualising without the vtable's module.

use super::compute::Context;
use super::values::without_casts;
use crate::ir::module::riders::summary::{Placed, Target};
use crate::ir::{BinaryOp, CastOp, ConstId, ConstantKind, GlobalId, GlobalKind, Module, TypeKind};

/// Calling it is undefined, so it is no candidate.
const PURE_VIRTUAL: &[u8] = b"__cxa_pure_virtual";

fn is_function(module: &Module, global: GlobalId) -> bool {
    let global = match module.global(global).kind() {
        GlobalKind::Alias(alias) => alias.aliasee().as_global(),
        _ => Some(global),
    };
    global.is_some_and(|global| module.global(global).as_function().is_some())
}

/// The global that an address lies in, and its offset there.
fn place(context: &Context<'_>, mut address: ConstId) -> Option<(GlobalId, i64)> {
    let mut offset = 0i64;
    loop {
        address = match context.module.constant(address).kind() {
            ConstantKind::Global(global) => return Some((global, offset)),
            ConstantKind::DsoLocalEquivalent(equivalent) => return Some((equivalent.global(), offset)),
            ConstantKind::Cast(cast) if matches!(cast.op(), CastOp::PTRTOINT | CastOp::BITCAST) => cast.operand(),
            ConstantKind::GetElementPtr(gep) => {
                offset = offset.checked_add(context.layout().constant_gep_offset(context.module, address)?)?;
                gep.pointer()
            }
            _ => return None,
        };
    }
}

/// What a slot points to, be it an address or, in a relative vtable, a distance from the vtable.
fn slot_target(context: &Context<'_>, vtable: GlobalId, slot: ConstId) -> Option<GlobalId> {
    let module = context.module;
    match module.constant(slot).kind() {
        ConstantKind::Cast(cast) if cast.op() == CastOp::TRUNC => {
            let ConstantKind::Binary(distance) = module.constant(cast.operand()).kind() else { return None };
            let ((target, offset), (base, _)) = (place(context, distance.left())?, place(context, distance.right())?);
            (distance.op() == BinaryOp::SUB && offset == 0 && base == vtable).then_some(target)
        }
        _ => without_casts(module, None, slot.into()).as_global(),
    }
}

/// In the order of their offsets.
pub(super) fn functions_in(context: &Context<'_>, vtable: GlobalId, initializer: ConstId) -> Vec<Placed> {
    let (module, layout) = (context.module, context.layout());
    let (mut functions, mut pending) = (Vec::new(), vec![(initializer, 0u64)]);
    while let Some((constant, offset)) = pending.pop() {
        let ConstantKind::Aggregate(aggregate) = module.constant(constant).kind() else {
            let is_candidate = |&it: &GlobalId| is_function(module, it) && module.global(it).name() != PURE_VIRTUAL;
            let function = slot_target(context, vtable, constant).filter(is_candidate);
            functions.extend(function.map(|function| Placed { target: Target::Global(function), offset }));
            continue;
        };
        let stride = match module.ty(aggregate.ty()).kind() {
            TypeKind::Array(array) => layout.of_type(module, array.element()).ok().map(|element| element.size()),
            _ => None,
        };
        for (position, element) in aggregate.elements().enumerate().rev() {
            let start = match stride {
                Some(stride) => stride.checked_mul(position as u64),
                None => layout.field_offset(module, aggregate.ty(), position).ok(),
            };
            pending.extend(start.map(|start| (element, offset.wrapping_add(start))));
        }
    }
    functions
}
