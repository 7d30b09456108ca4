//! The summary of one function: its size, flags and calls.

use foldhash::HashMap;

use super::compute::Context;
use super::frequency::block_frequencies;
use super::memory_profile;
use super::profile::{CALL_TARGETS, entry_profile, profiled_values};
use super::references::References;
use super::values::{tuple, without_casts};
use super::virtual_calls::{TypeIntrinsic, add_guards};
use crate::ir::attributes::{Access, Memory};
use crate::ir::module::riders::summary::{
    Call, FunctionDetails, FunctionFlags, FunctionSummary, Hotness, SummaryFeature, Target,
};
use crate::ir::{
    AttributeName, Body, CallSite, ConstantKind, Global, Instruction, InstructionKind, Module, TailCall, globals,
};

/// The flags that a function's attributes give.
pub(super) fn declared_flags(module: &Module, function: Global<'_>) -> FunctionFlags {
    let list = function.as_function().and_then(|function| function.attributes()).map(|id| module.attribute_list(id));
    let (own, result) = (list.and_then(|list| list.function()), list.and_then(|list| list.result()));
    let memory = match module.attribute_value::<Memory>(own).map(Memory::anywhere) {
        Some(Access::None) => FunctionFlags::READ_NONE,
        Some(Access::Read) => FunctionFlags::READ_ONLY,
        _ => FunctionFlags::EMPTY,
    };
    let rows = [
        (own, AttributeName::NORECURSE, FunctionFlags::NO_RECURSE),
        (result, AttributeName::NOALIAS, FunctionFlags::RESULT_DOES_NOT_ALIAS),
        (own, AttributeName::NOINLINE, FunctionFlags::NO_INLINE),
        (own, AttributeName::ALWAYSINLINE, FunctionFlags::ALWAYS_INLINE),
        (own, AttributeName::NOUNWIND, FunctionFlags::NO_UNWIND),
    ];
    rows.into_iter().filter(|row| module.find_attribute(row.0, row.1).is_some()).fold(memory, |all, row| all | row.2)
}

/// Whether an instruction that is no call unwinds to the caller.
fn throws(instruction: Instruction<'_>) -> bool {
    match instruction.kind() {
        InstructionKind::Resume(_) => true,
        InstructionKind::CleanupReturn(cleanup) => cleanup.unwind().is_none(),
        InstructionKind::CatchSwitch(switch) => switch.unwind().is_none(),
        _ => false,
    }
}

/// Whether it is a call that stands only for debug info or a probe.
fn is_pseudo(module: &Module, instruction: Instruction<'_>) -> bool {
    let name = instruction.as_call().and_then(|call| call.callee().as_global()).map(|id| module.global(id).name());
    name.is_some_and(|name| name.starts_with(b"llvm.dbg.") || name == b"llvm.pseudoprobe")
}

pub(super) struct FunctionWalk<'c, 'm> {
    context: &'c Context<'m>,
    summary: FunctionSummary,
    details: FunctionDetails,
    /// The position of each callee in the summary's calls.
    callees: HashMap<Target, usize>,
    guards: Vec<(TypeIntrinsic, CallSite<'m>)>,
    pub(super) has_inline_assembly: bool,
    pub(super) calls_local_ifunc: bool,
}

impl<'c, 'm> FunctionWalk<'c, 'm> {
    /// Walks a body, and hands each of its instructions to `references` too.
    pub(super) fn run(context: &'c Context<'m>, body: Body<'m>, references: &mut References<'c, 'm>) -> Self {
        let (module, function) = (context.module, context.module.global(body.function()));
        let mut walk = Self {
            context,
            summary: FunctionSummary { flags: declared_flags(module, function), ..FunctionSummary::default() },
            details: FunctionDetails::default(),
            callees: HashMap::default(),
            guards: Vec::new(),
            has_inline_assembly: false,
            calls_local_ifunc: false,
        };
        let (entry_count, inlined) = entry_profile(module, function);
        let needs_counts = entry_count.is_some() && context.profile.needs_block_counts();
        let frequencies = needs_counts.then(|| block_frequencies(module, body));
        for block in body.blocks() {
            let count = entry_count.and_then(|count| match &frequencies {
                Some(known) => Some((count as f64 * known.as_ref()?.get(&block.id()).unwrap_or(&0.0)).round() as u64),
                None => Some(count),
            });
            for instruction in block.instructions().filter(|&instruction| !is_pseudo(module, instruction)) {
                walk.summary.instructions += 1;
                references.add(instruction);
                match instruction.as_call() {
                    Some(call) => walk.call(call, count),
                    None if throws(instruction) => walk.set(FunctionFlags::MAY_THROW),
                    None => {}
                }
            }
        }
        for guid in inlined {
            walk.edge(context.target_of(guid), Hotness::CRITICAL);
        }
        let first_end = body.entry().and_then(|entry| entry.terminator());
        if first_end.is_some_and(|end| matches!(end.kind(), InstructionKind::Unreachable(_))) {
            walk.set(FunctionFlags::MUST_BE_UNREACHABLE);
        }
        if entry_count.is_none() && !module.has(SummaryFeature::TailCalls) {
            walk.summary.calls.iter_mut().for_each(|call| call.hotness = Hotness::UNKNOWN);
        }
        walk
    }

    /// The summary. Calls that the function had before an edit keep what was known of their frequency.
    pub(super) fn finish(mut self, earlier: &[Call]) -> FunctionSummary {
        for earlier in earlier {
            if let Some(&position) = self.callees.get(&earlier.callee) {
                let call = &mut self.summary.calls[position];
                call.relative_frequency = earlier.relative_frequency;
                if earlier.hotness != Hotness::UNKNOWN {
                    call.hotness = earlier.hotness;
                }
            }
        }
        add_guards(self.context, &self.guards, &mut self.details);
        FunctionSummary { details: self.details.if_any(), ..self.summary }
    }

    fn set(&mut self, flag: FunctionFlags) {
        self.summary.flags = self.summary.flags | flag;
    }

    fn edge(&mut self, callee: Target, hotness: Hotness) -> &mut Call {
        let calls = &mut self.summary.calls;
        let position = *self.callees.entry(callee).or_insert_with(|| {
            calls.push(Call::to(callee));
            calls.len() - 1
        });
        calls[position].hotness = calls[position].hotness.max(hotness);
        &mut calls[position]
    }

    fn call(&mut self, site: CallSite<'m>, block_count: Option<u64>) {
        let (context, module, instruction) = (self.context, self.context.module, site.0);
        let plain = if let InstructionKind::Call(call) = instruction.kind() { Some(call) } else { None };
        let callee = without_casts(module, Some(instruction.body), site.callee());
        let named = callee.as_global().map(|id| module.global(id));
        let function = named.and_then(|named| context.object_of(named)).filter(|it| it.as_function().is_some());
        let callees = match (named.zip(function), callee.as_constant()) {
            (Some((_, function)), _) if plain.is_some() && function.name().starts_with(b"llvm.") => {
                return self.guards.extend(TypeIntrinsic::named(function.name()).map(|intrinsic| (intrinsic, site)));
            }
            (Some((named, _)), _) => {
                let is_tail = plain.is_some_and(|call| matches!(call.tail_call(), TailCall::TAIL | TailCall::MUSTTAIL));
                let hotness = context.profile.hotness_of_call(module, instruction, block_count);
                self.edge(Target::Global(named.id()), hotness).is_tail |=
                    is_tail && module.has(SummaryFeature::TailCalls);
                vec![Target::Global(named.id())]
            }
            (None, Some(constant)) => {
                self.has_inline_assembly |=
                    plain.is_some() && matches!(module.constant(constant).kind(), ConstantKind::InlineAsm(_));
                self.calls_local_ifunc |=
                    named.is_some_and(|named| named.code() == globals::Kind::IFunc && named.linkage().is_local());
                return self.set(FunctionFlags::HAS_UNKNOWN_CALL);
            }
            (None, None) => self.indirect_call(instruction),
        };
        if context.is_thin && module.has(SummaryFeature::MemoryProfiles) {
            memory_profile::add_call(module, instruction, &callees, &mut self.details);
        }
    }

    /// Adds the targets that the call's attachments name, and returns those of its profile.
    fn indirect_call(&mut self, call: Instruction<'m>) -> Vec<Target> {
        let (context, module) = (self.context, self.context.module);
        self.set(FunctionFlags::HAS_UNKNOWN_CALL);
        for callee in tuple(module, call.attachment("callees")).into_iter().flatten().filter_map(|it| it?.as_global()) {
            self.edge(Target::Global(callee), Hotness::UNKNOWN);
        }
        let profiled = profiled_values(module, call, CALL_TARGETS).into_iter();
        profiled
            .map(|(guid, count)| self.edge(context.target_of(guid), context.profile.hotness(count)).callee)
            .collect()
    }
}
