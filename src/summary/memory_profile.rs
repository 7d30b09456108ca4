//! The allocations and call stacks that `!memprof` and `!callsite` describe.

use super::values::{Operands, inner_tuple, number, text, tuple};
use crate::ir::module::riders::summary::{
    Allocation, AllocationContext, AllocationKind, CallStack, ContextSize, FunctionDetails, Target,
};
use crate::ir::{Instruction, Module};

fn numbers(module: &Module, operands: Option<Operands<'_>>) -> Vec<u64> {
    operands.into_iter().flatten().filter_map(|operand| number(module, operand)).collect()
}

/// `own_frames` of the stack are those of the allocating call itself, which inlining has made.
fn context(module: &Module, mut operands: Operands<'_>, own_frames: usize) -> Option<AllocationContext> {
    let mut stack = numbers(module, inner_tuple(module, operands.next()?));
    stack.drain(..own_frames.min(stack.len()));
    stack.dedup();
    let kind = match text(module, operands.next()?)? {
        b"cold" => AllocationKind::COLD,
        b"hot" => AllocationKind::HOT,
        _ => AllocationKind::NOT_COLD,
    };
    let sizes = operands.filter_map(|pair| match numbers(module, inner_tuple(module, pair))[..] {
        [context, bytes] => Some(ContextSize { context, bytes }),
        _ => None,
    });
    Some(AllocationContext { kind, stack, sizes: sizes.collect() })
}

/// Adds what a call's attachments say. An indirect call has each of its profiled targets as a callee.
pub(super) fn add_call(module: &Module, call: Instruction<'_>, callees: &[Target], details: &mut FunctionDetails) {
    let stack = numbers(module, tuple(module, call.attachment("callsite")));
    if let Some(contexts) = tuple(module, call.attachment("memprof")) {
        let contexts = contexts.filter_map(|operand| context(module, inner_tuple(module, operand)?, stack.len()));
        details.allocations.push(Allocation { contexts: contexts.collect() });
    } else if !stack.is_empty() {
        details.call_stacks.extend(callees.iter().map(|&callee| CallStack { callee, stack: stack.clone() }));
    }
}
