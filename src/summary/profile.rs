//! How hot a call is, as far as the profile in the module's metadata says.

use super::values::{Operands, inner_tuple, number, text, tuple};
use crate::ir::module::riders::summary::Hotness;
use crate::ir::{Global, Instruction, Module, NodeId};

/// A kind of value profile, and how many of its most frequent values LLVM looks at.
#[derive(Clone, Copy)]
pub(super) struct ValueProfile(u64, usize);

pub(super) const CALL_TARGETS: ValueProfile = ValueProfile(0, 3);
pub(super) const VTABLE_TARGETS: ValueProfile = ValueProfile(2, 6);

/// A count that stands for none.
const NO_COUNT: u64 = u64::MAX;
/// The counts that make up this many millionths of the total are hot, and those outside the second share are cold.
const HOT_SHARE: u64 = 990_000;
const COLD_SHARE: u64 = 999_999;

/// The operands of a `!prof` node after its label, if it has this one.
fn labelled<'m>(module: &'m Module, node: Option<NodeId>, label: &str) -> Option<Operands<'m>> {
    let mut operands = tuple(module, node)?;
    (text(module, operands.next()?)? == label.as_bytes()).then_some(operands)
}

/// The GUIDs that a profile saw at an instruction, with their counts.
pub(super) fn profiled_values(module: &Module, instruction: Instruction<'_>, which: ValueProfile) -> Vec<(u64, u64)> {
    let Some(operands) = labelled(module, instruction.attachment("prof"), "VP") else { return Vec::new() };
    match &operands.map_while(|operand| number(module, operand)).collect::<Vec<u64>>()[..] {
        [kind, _total, pairs @ ..] if *kind == which.0 => {
            let pairs = pairs.chunks_exact(2).map(|pair| (pair[0], pair[1]));
            pairs.filter(|pair| pair.1 != NO_COUNT).take(which.1).collect()
        }
        _ => Vec::new(),
    }
}

/// How often a function was entered, and the GUIDs of what the profiled binary had inlined into it.
pub(super) fn entry_profile(module: &Module, function: Global<'_>) -> (Option<u64>, Vec<u64>) {
    let operands = labelled(module, function.attachment("prof"), "function_entry_count");
    let mut numbers = operands.into_iter().flatten().map_while(|operand| number(module, operand));
    (numbers.next().filter(|&count| count != NO_COUNT), numbers.collect())
}

/// What the module says of its profile as a whole.
#[derive(Default)]
pub(super) struct Profile {
    is_sampled: bool,
    /// The least hot count and the greatest cold one.
    thresholds: Option<(u64, u64)>,
}

impl Profile {
    pub(super) fn of(module: &Module) -> Self {
        let flag = module.module_flag("CSProfileSummary").or_else(|| module.module_flag("ProfileSummary"));
        let field = |key: &str| {
            inner_tuple(module, flag)?.find_map(|field| labelled(module, field?.as_node(), key)?.next().flatten())
        };
        let least_count = |share: u64| {
            let mut rows = inner_tuple(module, field("DetailedSummary"))?.filter_map(|row| inner_tuple(module, row));
            number(module, rows.find(|row| number(module, row.get(0).flatten()) >= Some(share))?.get(1)?)
        };
        Self {
            is_sampled: text(module, field("ProfileFormat")) == Some(b"SampleProfile"),
            thresholds: least_count(HOT_SHARE).zip(least_count(COLD_SHARE)),
        }
    }

    pub(super) fn hotness(&self, count: u64) -> Hotness {
        match self.thresholds {
            Some((hot, _)) if count >= hot => Hotness::HOT,
            Some((_, cold)) if count <= cold => Hotness::COLD,
            _ => Hotness::NONE,
        }
    }

    /// The hotness of a direct call, given how often its block ran, if that is known.
    pub(super) fn hotness_of_call(&self, module: &Module, call: Instruction<'_>, block_count: Option<u64>) -> Hotness {
        let count = if self.is_sampled { samples(module, call) } else { block_count };
        count.map_or(Hotness::UNKNOWN, |count| self.hotness(count))
    }

    /// Whether the hotness of a call depends on how often its block ran.
    pub(super) fn needs_block_counts(&self) -> bool {
        !self.is_sampled && self.thresholds.is_some()
    }
}

/// The weights of a terminator's edges, or the samples of a call.
pub(super) fn branch_weights(module: &Module, instruction: Instruction<'_>) -> Option<Vec<u64>> {
    let weights = labelled(module, instruction.attachment("prof"), "branch_weights")?;
    Some(weights.filter_map(|weight| number(module, weight)).collect())
}

fn samples(module: &Module, call: Instruction<'_>) -> Option<u64> {
    match branch_weights(module, call) {
        Some(weights) => Some(weights.into_iter().fold(0, u64::saturating_add)),
        None => number(module, labelled(module, call.attachment("prof"), "VP")?.get(1)?),
    }
}
