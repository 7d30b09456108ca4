//! The records of a summary block: their numbers, their packed operands, and how their layouts vary by version.

pub(super) const FUNCTION: u32 = 1;
pub(super) const FUNCTION_WITH_HOTNESS: u32 = 2;
pub(super) const VARIABLE: u32 = 3;
pub(super) const ALIAS: u32 = 7;
pub(super) const VERSION: u32 = 10;
pub(super) const TYPE_TESTS: u32 = 11;
pub(super) const ASSUMED_CALLS: u32 = 12;
pub(super) const CHECKED_CALLS: u32 = 13;
pub(super) const ASSUMED_CONSTANT_CALL: u32 = 14;
pub(super) const CHECKED_CONSTANT_CALL: u32 = 15;
pub(super) const VALUE_GUID: u32 = 16;
pub(super) const FUNCTION_WITH_FREQUENCIES: u32 = 19;
pub(super) const FLAGS: u32 = 20;
pub(super) const TYPE_VTABLES: u32 = 22;
pub(super) const VTABLE: u32 = 23;
pub(super) const BLOCK_COUNT: u32 = 24;
pub(super) const PARAMETERS: u32 = 25;
pub(super) const CALL_STACK: u32 = 26;
pub(super) const ALLOCATION: u32 = 27;
pub(super) const STACK_IDS: u32 = 30;
pub(super) const CONTEXT_IDS: u32 = 31;
pub(super) const STACK_TREE: u32 = 32;

/// The first version in which each of these holds.
pub(super) mod since_version {
    /// The summary has flags, and so has a variable.
    pub(in crate::llvm) const FLAGS: u32 = 5;
    /// An allocation starts with the number of its contexts, and may end in a size for each.
    pub(in crate::llvm) const COUNTED_CONTEXTS: u32 = 10;
    /// A GUID is two operands of 32 bits, the high one first.
    pub(in crate::llvm) const SPLIT_GUIDS: u32 = 11;
    /// So is a stack id, the stacks of contexts are in one tree, and a context may have several sizes.
    pub(in crate::llvm) const STACK_TREE: u32 = 12;
    /// Allocations and call stacks follow their function's record, where they came before it.
    pub(in crate::llvm) const PROFILE_FOLLOWS: u32 = 13;
}

/// A run of bits in an operand.
#[derive(Clone, Copy)]
pub(super) struct Bits {
    shift: u32,
    width: u32,
}

impl Bits {
    pub(super) fn get(self, operand: u64) -> u32 {
        (operand >> self.shift & ((1 << self.width) - 1)) as u32
    }

    /// The operand that holds only this value, if it fits.
    pub(super) fn put(self, value: u32) -> Option<u64> {
        (value >> self.width == 0).then_some(u64::from(value) << self.shift)
    }

    /// Whether an operand has no bit above these.
    pub(super) fn are_last_in(self, operand: u64) -> bool {
        operand >> (self.shift + self.width) == 0
    }
}

const fn bits(shift: u32, width: u32) -> Bits {
    Bits { shift, width }
}

// An entry's first operand after its id. Its flags lie on both sides of the visibility.
pub(super) const LINKAGE: Bits = bits(0, 4);
pub(super) const LOW_FLAGS: Bits = bits(4, LOW_FLAG_COUNT);
pub(super) const VISIBILITY: Bits = bits(8, 2);
pub(super) const HIGH_FLAGS: Bits = bits(10, 2);
pub(super) const LOW_FLAG_COUNT: u32 = 4;

pub(super) const FUNCTION_FLAGS: Bits = bits(0, 10);

pub(super) const VARIABLE_FLAGS: Bits = bits(0, 3);
pub(super) const CALL_VISIBILITY: Bits = bits(3, 2);

// The operand after a callee has one of these pairs.
pub(super) const HOTNESS: Bits = bits(0, 3);
pub(super) const TAIL_AFTER_HOTNESS: Bits = bits(3, 1);
pub(super) const FREQUENCY: Bits = bits(0, 28);
pub(super) const TAIL_AFTER_FREQUENCY: Bits = bits(28, 1);
