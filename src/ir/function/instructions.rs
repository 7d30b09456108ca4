//! Instructions and debug records.
//!
//! A debug record stands in its block before the instruction that it is printed before, and has an
//! [`InstId`](crate::ir::InstId) like one. Its operands are metadata, so they hold values without a wrapper.

use crate::ir::schema::records;
use crate::ir::word::{AttributeListId, BlockId, BlockListId, BundlesId, ConstId, NodeId, TypeId};
use crate::ir::{
    Align, BinaryOp, CallingConvention, CastOp, Flags, Ordering, Predicate, RmwOp, TailCall, UnaryOp, Value,
};

/// The columns of the table.
pub(crate) mod traits {
    /// It ends a block.
    pub(crate) const TERMINATOR: u16 = 1;
    /// It starts with the fields of `call`, and ends in arguments.
    pub(crate) const CALL: u16 = 1 << 1;
    /// It leads a block that is entered only by unwinding.
    pub(crate) const PAD: u16 = 1 << 2;
    pub(crate) const DEBUG_RECORD: u16 = 1 << 3;
    /// Its text is its label, and then each field as a value with its type.
    pub(crate) const PLAIN: u16 = 1 << 4;
    // A kind with none of these three has a rule for its result in `Module::infer`.
    pub(crate) const NO_RESULT: u16 = 1 << 5;
    /// The type of its result does not follow from its operands.
    pub(crate) const STATES_TYPE: u16 = 1 << 6;
    /// Its result has the type of its first value.
    pub(crate) const LIKE_OPERAND: u16 = 1 << 7;
}

/// Hands the table of instructions to a macro that takes the rows of `records!`.
///
/// The three kinds of call start with the same fields, as do the debug records for variables. An empty sync scope is
/// the whole system.
macro_rules! instruction_table {
    ($consumer:ident) => {
        $consumer! {
            /// An instruction or debug record, to match on.
            enum InstructionKind {}

            /// `ret`
            Return = "ret" as TERMINATOR | NO_RESULT { value: Option<Value> }
            /// `br label %target`
            Branch = "br" as TERMINATOR | NO_RESULT | PLAIN { target: BlockId }
            /// `br i1 %condition, ...`
            CondBranch = "br" as TERMINATOR | NO_RESULT | PLAIN { condition: Value, if_true: BlockId, if_false: BlockId }
            /// `switch`
            Switch = "switch" as TERMINATOR | NO_RESULT { value: Value, default: BlockId } [cases: (ConstId, BlockId)]
            /// `indirectbr`
            IndirectBranch = "indirectbr" as TERMINATOR | NO_RESULT { address: Value } [targets: BlockId]
            /// `invoke`
            Invoke = "invoke" as TERMINATOR | CALL {
                callee: Value,
                function_type: TypeId,
                attributes: Option<AttributeListId>,
                calling_convention: CallingConvention,
                bundles: Option<BundlesId>,
                normal: BlockId,
                unwind: BlockId,
            } [arguments: Value]
            /// `callbr`
            CallBranch = "callbr" as TERMINATOR | CALL where since(9) {
                callee: Value,
                function_type: TypeId,
                attributes: Option<AttributeListId>,
                calling_convention: CallingConvention,
                bundles: Option<BundlesId>,
                default: BlockId,
                indirect_targets: BlockListId,
            } [arguments: Value]
            /// `resume`
            Resume = "resume" as TERMINATOR | NO_RESULT | PLAIN { value: Value }
            /// `unreachable`
            Unreachable = "unreachable" as TERMINATOR | NO_RESULT | PLAIN {}
            /// `cleanupret`. Without `unwind`, it unwinds to the caller.
            CleanupReturn = "cleanupret" as TERMINATOR | NO_RESULT { pad: Value, unwind: Option<BlockId> }
            /// `catchret`
            CatchReturn = "catchret" as TERMINATOR | NO_RESULT { pad: Value, target: BlockId }
            /// `catchswitch`. Without `unwind`, it unwinds to the caller.
            CatchSwitch = "catchswitch" as TERMINATOR | PAD { parent: Value, unwind: Option<BlockId> } [handlers: BlockId]
            /// `call`
            Call = "call" as CALL {
                callee: Value,
                function_type: TypeId,
                attributes: Option<AttributeListId>,
                calling_convention: CallingConvention,
                bundles: Option<BundlesId>,
                tail_call: TailCall,
                flags: Flags,
            } [arguments: Value]
            /// `fneg`
            Unary = "" as LIKE_OPERAND where since(8) { op: UnaryOp, operand: Value, flags: Flags }
            /// `add`, `fmul`, `xor` and their kin.
            Binary = "" as LIKE_OPERAND { op: BinaryOp, left: Value, right: Value, flags: Flags }
            /// `trunc`, `bitcast` and their kin. The target is the instruction's type.
            Cast = "" as STATES_TYPE { op: CastOp, operand: Value, flags: Flags }
            /// `icmp` or `fcmp`
            Compare = "" { predicate: Predicate, left: Value, right: Value, flags: Flags }
            /// `alloca`. The address space is that of the instruction's type.
            Alloca = "alloca" as STATES_TYPE {
                allocated_type: TypeId,
                count: Value,
                align: Option<Align>,
                is_inalloca: bool,
                is_swifterror: bool,
            }
            /// `load`
            Load = "load" as STATES_TYPE {
                pointer: Value,
                align: Option<Align>,
                is_volatile: bool,
                ordering: Ordering,
                sync_scope: &'a [u8],
            }
            /// `store`
            Store = "store" as NO_RESULT {
                value: Value,
                pointer: Value,
                align: Option<Align>,
                is_volatile: bool,
                ordering: Ordering,
                sync_scope: &'a [u8],
            }
            /// `getelementptr`
            GetElementPtr = "getelementptr" { source_type: TypeId, flags: Flags, pointer: Value } [indices: Value]
            /// `fence`
            Fence = "fence" as NO_RESULT { ordering: Ordering, sync_scope: &'a [u8] }
            /// `cmpxchg`
            CompareExchange = "cmpxchg" {
                pointer: Value,
                expected: Value,
                replacement: Value,
                align: Option<Align> where since(13),
                success_ordering: Ordering,
                failure_ordering: Ordering,
                is_weak: bool,
                is_volatile: bool,
                sync_scope: &'a [u8],
            }
            /// `atomicrmw`
            AtomicRmw = "atomicrmw" {
                op: RmwOp,
                pointer: Value,
                value: Value,
                align: Option<Align> where since(13),
                ordering: Ordering,
                is_volatile: bool,
                sync_scope: &'a [u8],
                /// It is set, from LLVM 23, where each element of a vector is changed atomically by itself.
                is_elementwise: bool where since(23),
            }
            /// `phi`
            Phi = "phi" as STATES_TYPE { flags: Flags } [incoming: (Value, BlockId)]
            /// `select`
            Select = "select" { condition: Value, if_true: Value, if_false: Value, flags: Flags }
            /// `freeze`
            Freeze = "freeze" as LIKE_OPERAND | PLAIN where since(10) { operand: Value }
            /// `va_arg`
            VaArg = "va_arg" as STATES_TYPE { list: Value }
            /// `extractelement`
            ExtractElement = "extractelement" as PLAIN { vector: Value, index: Value }
            /// `insertelement`
            InsertElement = "insertelement" as LIKE_OPERAND | PLAIN { vector: Value, element: Value, index: Value }
            /// `shufflevector`
            ShuffleVector = "shufflevector" { left: Value, right: Value, mask: ConstId }
            /// `extractvalue`
            ExtractValue = "extractvalue" { aggregate: Value } [indices: u32]
            /// `insertvalue`
            InsertValue = "insertvalue" as LIKE_OPERAND { aggregate: Value, element: Value } [indices: u32]
            /// `landingpad`
            LandingPad = "landingpad" as PAD | STATES_TYPE { is_cleanup: bool } [
                /// Each says whether it is a `filter` rather than a `catch`, and what it matches.
                clauses: (bool, ConstId)
            ]
            /// `cleanuppad`
            CleanupPad = "cleanuppad" as PAD { parent: Value } [arguments: Value]
            /// `catchpad`
            CatchPad = "catchpad" as PAD { parent: Value } [arguments: Value]
            /// `#dbg_value`
            DebugValue = "#dbg_value" as DEBUG_RECORD | NO_RESULT where since(19) {
                value: Value,
                variable: NodeId,
                expression: NodeId,
                /// It is set only where the record's location is a distinct node, and then stands for the location.
                location_node: Option<NodeId>,
            }
            /// `#dbg_declare`
            DebugDeclare = "#dbg_declare" as DEBUG_RECORD | NO_RESULT where since(19) {
                value: Value,
                variable: NodeId,
                expression: NodeId,
                location_node: Option<NodeId>,
            }
            /// `#dbg_declare_value`
            DebugDeclareValue = "#dbg_declare_value" as DEBUG_RECORD | NO_RESULT where since(22) {
                value: Value,
                variable: NodeId,
                expression: NodeId,
                location_node: Option<NodeId>,
            }
            /// `#dbg_assign`
            DebugAssign = "#dbg_assign" as DEBUG_RECORD | NO_RESULT where since(19) {
                value: Value,
                variable: NodeId,
                expression: NodeId,
                location_node: Option<NodeId>,
                assign_id: NodeId,
                address: Value,
                address_expression: NodeId,
            }
            /// `#dbg_label`
            DebugLabel = "#dbg_label" as DEBUG_RECORD | NO_RESULT where since(19) { label: NodeId, location_node: Option<NodeId> }
            /// A value that is not yet made. It is in no block, and no file holds one.
            Placeholder = "" as STATES_TYPE {}
        }
    };
}

pub(crate) use instruction_table;

instruction_table!(records);

impl Kind {
    /// Whether the kind has a trait. It compiles to the test of one bit.
    #[inline(always)]
    pub(crate) fn is<const TRAIT: u16>(self) -> bool {
        let kinds: u64 = const {
            let (mut kinds, mut kind) = (0, 0);
            while kind < SCHEMAS.len() {
                kinds |= ((SCHEMAS[kind].traits & TRAIT != 0) as u64) << kind;
                kind += 1;
            }
            kinds
        };
        kinds >> self as u8 & 1 == 1
    }

    #[inline]
    pub(crate) fn is_terminator(self) -> bool {
        self.is::<{ traits::TERMINATOR }>()
    }

    #[inline]
    pub(crate) fn is_debug_record(self) -> bool {
        self.is::<{ traits::DEBUG_RECORD }>()
    }

    /// For a debug record, the position of the field that holds its location where that is a distinct node.
    pub(crate) fn location_node(self) -> Option<usize> {
        let position =
            if self == Self::DebugLabel { at::DebugLabel::location_node } else { at::DebugValue::location_node };
        self.is_debug_record().then_some(position)
    }

    #[inline]
    pub(crate) fn is_call(self) -> bool {
        self.is::<{ traits::CALL }>()
    }

    #[inline]
    pub(crate) fn is_pad(self) -> bool {
        self.is::<{ traits::PAD }>()
    }
}
