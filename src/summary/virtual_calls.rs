//! The types that a function tests, and the virtual calls that those tests guard.

use foldhash::{HashMap, HashSet};

use super::compute::Context;
use super::ordered_set::OrderedSet;
use super::values::{unsigned, without_casts};
use crate::analysis::{Cfg, Dominators};
use crate::ir::module::riders::summary::{FunctionDetails, VirtualCall, guid_of_name};
use crate::ir::{BlockId, Body, CallSite, CastOp, InstId, Instruction, InstructionKind, Module, Value};

/// The intrinsics that name a type.
#[derive(Clone, Copy)]
pub(super) enum TypeIntrinsic {
    Test,
    CheckedLoad,
}

impl TypeIntrinsic {
    pub(super) fn named(name: &[u8]) -> Option<Self> {
        match name {
            b"llvm.type.test" | b"llvm.public.type.test" => Some(Self::Test),
            b"llvm.type.checked.load" | b"llvm.type.checked.load.relative" => Some(Self::CheckedLoad),
            _ => None,
        }
    }
}

/// The calls of one kind of guard: those with constant arguments apart.
#[derive(Default)]
struct Calls {
    varying: OrderedSet<VirtualCall>,
    constant: OrderedSet<VirtualCall>,
}

/// A call of one of the intrinsics.
#[derive(Clone, Copy)]
struct Guard {
    id: InstId,
    type_guid: u64,
}

struct Search<'c, 'm> {
    context: &'c Context<'m>,
    module: &'m Module,
    dominators: Dominators,
    /// The latest user first, as LLVM has them.
    users: HashMap<Value, Vec<Instruction<'m>>>,
    places: HashMap<InstId, (BlockId, usize)>,
}

fn is_bitcast(instruction: Instruction<'_>) -> bool {
    matches!(instruction.kind(), InstructionKind::Cast(cast) if cast.op() == CastOp::BITCAST)
}

impl<'c, 'm> Search<'c, 'm> {
    fn new(context: &'c Context<'m>, body: Body<'m>) -> Self {
        let mut users: HashMap<Value, Vec<Instruction<'m>>> = HashMap::default();
        let mut places = HashMap::default();
        for block in body.blocks() {
            for (position, instruction) in block.instructions().enumerate() {
                places.insert(instruction.id(), (block.id(), position));
                instruction.operands().for_each(|operand| users.entry(operand).or_default().push(instruction));
            }
        }
        users.values_mut().for_each(|users| users.reverse());
        Self { context, module: context.module, dominators: Dominators::new(&Cfg::new(body)), users, places }
    }

    fn users(&self, value: impl Into<Value>) -> impl Iterator<Item = Instruction<'m>> {
        self.users.get(&value.into()).into_iter().flatten().copied()
    }

    fn dominates(&self, first: InstId, second: InstId) -> bool {
        let ((block, position), (other, other_position)) = (self.places[&first], self.places[&second]);
        !self.dominators.is_reachable(other)
            || if block == other { position < other_position } else { self.dominators.dominates(block, other) }
    }

    fn calls_intrinsic(&self, instruction: Instruction<'_>, prefix: &str) -> bool {
        let callee = instruction.as_call().and_then(|call| call.callee().as_global());
        callee.is_some_and(|callee| self.module.global(callee).name().starts_with(prefix.as_bytes()))
    }

    fn integer(&self, value: Value) -> Option<u64> {
        unsigned(self.module, value.as_constant()?)
    }

    /// Adds the calls that use a function pointer after the guard. Returns whether anything else uses it there.
    fn add_calls(&self, guard: Guard, pointer: InstId, offset: u64, calls: &mut Calls) -> bool {
        let (mut pending, mut seen, mut has_other_uses) = (vec![pointer], HashSet::default(), false);
        while let Some(pointer) = pending.pop() {
            for user in self.users(pointer).filter(|user| self.dominates(guard.id, user.id())) {
                if is_bitcast(user) {
                    pending.extend(seen.insert(user.id()).then_some(user.id()));
                } else if let Some(call) = user.as_call() {
                    let arguments: Option<Vec<u64>> = call.arguments().skip(1).map(|it| self.integer(it)).collect();
                    let set = if arguments.is_some() { &mut calls.constant } else { &mut calls.varying };
                    let arguments = arguments.unwrap_or_default();
                    set.insert(VirtualCall { type_guid: guard.type_guid, offset, arguments });
                } else {
                    has_other_uses = true;
                }
            }
        }
        has_other_uses
    }

    /// Adds the calls of what is loaded at a constant offset from a vtable.
    fn add_loaded_calls(&self, guard: Guard, vtable: Value, calls: &mut Calls) {
        let (mut pending, mut seen) = (vec![(vtable, 0u64)], HashSet::default());
        while let Some((address, offset)) = pending.pop() {
            for user in self.users(address).filter(|user| seen.insert(user.id())) {
                match user.kind() {
                    _ if is_bitcast(user) => pending.push((user.id().into(), offset)),
                    InstructionKind::Load(_) => _ = self.add_calls(guard, user.id(), offset, calls),
                    InstructionKind::GetElementPtr(gep) if gep.pointer() == address => {
                        let step = self.context.layout().gep_offset(self.module, user);
                        pending.extend(step.map(|step| (user.id().into(), offset.wrapping_add_signed(step))));
                    }
                    InstructionKind::Call(call) if self.calls_intrinsic(user, "llvm.load.relative.") => {
                        let step = call.arguments().get(1).and_then(Value::as_constant);
                        if let Some(step) = step.and_then(|step| self.module.constant(step).as_i64()) {
                            self.add_calls(guard, user.id(), offset.wrapping_add_signed(step), calls);
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    /// Returns whether the result is needed at run time.
    fn test(&self, guard: Guard, call: CallSite<'m>, calls: &mut Calls) -> bool {
        let is_assumption = |user: Instruction<'_>| self.calls_intrinsic(user, "llvm.assume");
        if let Some(vtable) = call.arguments().next().filter(|_| self.users(guard.id).any(is_assumption)) {
            self.add_loaded_calls(guard, without_casts(self.module, Some(call.0.body), vtable), calls);
        }
        !self.users(guard.id).all(is_assumption)
    }

    /// Returns whether the test is needed even if every call is resolved.
    fn checked_load(&self, guard: Guard, call: CallSite<'m>, calls: &mut Calls) -> bool {
        let Some(offset) = call.arguments().get(1).and_then(|offset| self.integer(offset)) else { return true };
        let mut has_other_uses = false;
        for user in self.users(guard.id) {
            has_other_uses |= match user.kind() {
                InstructionKind::ExtractValue(part) if part.indices().eq([0]) => {
                    self.add_calls(guard, user.id(), offset, calls)
                }
                InstructionKind::ExtractValue(part) => !part.indices().eq([1]),
                _ => true,
            };
        }
        has_other_uses
    }
}

/// Fills in what a function's calls of the intrinsics say.
pub(super) fn add_guards<'m>(
    context: &Context<'m>,
    guards: &[(TypeIntrinsic, CallSite<'m>)],
    details: &mut FunctionDetails,
) {
    let Some((_, first)) = guards.first() else { return };
    let search = Search::new(context, first.0.body);
    let (mut tests, mut assumed, mut checked) = (OrderedSet::default(), Calls::default(), Calls::default());
    for &(intrinsic, call) in guards {
        // A type that is a node is local to the module, and no concern of the link.
        let Some(name) = call.arguments().next_back().and_then(Value::as_string) else { continue };
        let guard = Guard { id: call.0.id(), type_guid: guid_of_name(context.module.string(name)) };
        let is_tested = match intrinsic {
            TypeIntrinsic::Test => search.test(guard, call, &mut assumed),
            TypeIntrinsic::CheckedLoad => search.checked_load(guard, call, &mut checked),
        };
        if is_tested {
            tests.insert(guard.type_guid);
        }
    }
    details.type_tests = tests.items;
    (details.assumed_calls, details.assumed_constant_calls) = (assumed.varying.items, assumed.constant.items);
    (details.checked_calls, details.checked_constant_calls) = (checked.varying.items, checked.constant.items);
}
