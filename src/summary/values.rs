//! Looking through casts and aliases, and reading numbers from metadata. Invalid IR gives `None`.

use foldhash::HashMap;

use crate::ir::{
    AttributeListId, AttributeName, BinaryOp, Body, CallSite, CastOp, ConstId, ConstantKind, Global, GlobalId,
    GlobalKind, InstructionKind, List, Metadata, Module, NodeId, Value,
};

/// Casts in unreachable code may form a cycle. What lies behind a longer chain counts as unknown, which is safe.
const MAX_CASTS: usize = 64;

pub(super) type Operands<'m> = List<'m, Option<Metadata>>;

/// The value of an integer of up to 64 bits, extended with zeros.
pub(super) fn unsigned(module: &Module, constant: ConstId) -> Option<u64> {
    let constant = module.constant(constant);
    let spare_bits = u64::BITS.checked_sub(module.ty(constant.ty()).integer_bits()?)?;
    Some(constant.as_i64()? as u64 & u64::MAX.checked_shr(spare_bits)?)
}

pub(super) fn number(module: &Module, operand: Option<Metadata>) -> Option<u64> {
    unsigned(module, operand?.as_constant()?)
}

pub(super) fn text(module: &Module, operand: Option<Metadata>) -> Option<&[u8]> {
    Some(module.string(operand?.as_string()?))
}

pub(super) fn tuple(module: &Module, node: Option<NodeId>) -> Option<Operands<'_>> {
    module.node(node?).as_tuple()
}

pub(super) fn inner_tuple(module: &Module, operand: Option<Metadata>) -> Option<Operands<'_>> {
    tuple(module, operand?.as_node())
}

fn is_pointer_cast(op: CastOp) -> bool {
    matches!(op, CastOp::BITCAST | CastOp::ADDRSPACECAST)
}

/// The argument that a call is known to return.
fn returned_argument(module: &Module, call: CallSite<'_>) -> Option<Value> {
    let declared = call.callee().as_global().and_then(|callee| module.global(callee).as_function()?.attributes());
    let position = |list: AttributeListId| {
        let mut parameters = module.attribute_list(list).parameters();
        parameters.position(|set| module.find_attribute(set, AttributeName::RETURNED).is_some())
    };
    call.arguments().get([call.attributes(), declared].into_iter().flatten().find_map(position)?)
}

/// The pointer behind whatever leaves an address as it is.
pub(super) fn without_casts(module: &Module, body: Option<Body<'_>>, value: Value) -> Value {
    let is_zero = |index: Value| index.as_constant().is_some_and(|index| module.constant(index).as_i64() == Some(0));
    let step = |value: &Value| match *value {
        Value::Constant(constant) => match module.constant(constant).kind() {
            ConstantKind::Cast(cast) if is_pointer_cast(cast.op()) => Some(cast.operand().into()),
            ConstantKind::GetElementPtr(gep) if gep.indices().map(Value::from).all(is_zero) => {
                Some(gep.pointer().into())
            }
            _ => None,
        },
        Value::Instruction(id) => {
            let instruction = body?.instruction(id);
            match instruction.kind() {
                InstructionKind::Cast(cast) if is_pointer_cast(cast.op()) => Some(cast.operand()),
                InstructionKind::GetElementPtr(gep) if gep.indices().all(is_zero) => Some(gep.pointer()),
                _ => returned_argument(module, instruction.as_call()?),
            }
        }
        _ => None,
    };
    std::iter::successors(Some(value), step).take(MAX_CASTS).last().unwrap_or(value)
}

/// The function, variable or ifunc that each alias ends at, if it ends at one.
pub(super) fn alias_objects(module: &Module) -> HashMap<GlobalId, Option<Global<'_>>> {
    let mut objects: HashMap<GlobalId, Option<Global<'_>>> = HashMap::default();
    for alias in module.globals_of(crate::ir::globals::Kind::Alias) {
        let (mut path, mut at) = (Vec::new(), ConstId::from(alias.id()));
        let object = loop {
            at = match module.constant(at).kind() {
                ConstantKind::Global(id) => match (module.global(id).kind(), objects.get(&id)) {
                    (_, Some(&known)) => break known,
                    (GlobalKind::Alias(alias), None) => {
                        // This ends a cycle.
                        objects.insert(id, None);
                        path.push(id);
                        alias.aliasee()
                    }
                    _ => break Some(module.global(id)),
                },
                ConstantKind::Cast(cast) => cast.operand(),
                ConstantKind::GetElementPtr(gep) => gep.pointer(),
                ConstantKind::Binary(sum) if sum.op() == BinaryOp::ADD && unsigned(module, sum.left()).is_some() => {
                    sum.right()
                }
                ConstantKind::Binary(binary) if matches!(binary.op(), BinaryOp::ADD | BinaryOp::SUB) => binary.left(),
                _ => break None,
            };
        };
        objects.extend(path.into_iter().map(|id| (id, object)));
    }
    objects
}
