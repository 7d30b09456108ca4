//! Instructions and debug records.
//!
//! A debug record stands in its block before the instruction that it is printed before, and has an
//! [`InstId`](super::InstId) like one. Its operands are metadata, so they hold values without a wrapper.

use super::schema::records;
use super::word::{AttributeListId, BlockId, BlockListId, BundlesId, ConstId, NodeId, TypeId};
use super::{Align, BinaryOp, CallingConvention, CastOp, Flags, Ordering, Predicate, RmwOp, TailCall, UnaryOp, Value};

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
            Return = "ret" { value: Option<Value> }
            /// `br label %target`
            Branch = "br" { target: BlockId }
            /// `br i1 %condition, ...`
            CondBranch = "br" { condition: Value, if_true: BlockId, if_false: BlockId }
            /// `switch`
            Switch = "switch" { value: Value, default: BlockId } [cases: (ConstId, BlockId)]
            /// `indirectbr`
            IndirectBranch = "indirectbr" { address: Value } [targets: BlockId]
            /// `invoke`
            Invoke = "invoke" {
                callee: Value,
                function_type: TypeId,
                attributes: Option<AttributeListId>,
                calling_convention: CallingConvention,
                bundles: Option<BundlesId>,
                normal: BlockId,
                unwind: BlockId,
            } [arguments: Value]
            /// `callbr`
            CallBranch = "callbr" {
                callee: Value,
                function_type: TypeId,
                attributes: Option<AttributeListId>,
                calling_convention: CallingConvention,
                bundles: Option<BundlesId>,
                default: BlockId,
                indirect_targets: BlockListId,
            } [arguments: Value]
            /// `resume`
            Resume = "resume" { value: Value }
            /// `unreachable`
            Unreachable = "unreachable" {}
            /// `cleanupret`. Without `unwind`, it unwinds to the caller.
            CleanupReturn = "cleanupret" { pad: Value, unwind: Option<BlockId> }
            /// `catchret`
            CatchReturn = "catchret" { pad: Value, target: BlockId }
            /// `catchswitch`. Without `unwind`, it unwinds to the caller.
            CatchSwitch = "catchswitch" { parent: Value, unwind: Option<BlockId> } [handlers: BlockId]
            /// `call`
            Call = "call" {
                callee: Value,
                function_type: TypeId,
                attributes: Option<AttributeListId>,
                calling_convention: CallingConvention,
                bundles: Option<BundlesId>,
                tail_call: TailCall,
                flags: Flags,
            } [arguments: Value]
            /// `fneg`
            Unary = "" { op: UnaryOp, operand: Value, flags: Flags }
            /// `add`, `fmul`, `xor` and their kin.
            Binary = "" { op: BinaryOp, left: Value, right: Value, flags: Flags }
            /// `trunc`, `bitcast` and their kin. The target is the instruction's type.
            Cast = "" { op: CastOp, operand: Value, flags: Flags }
            /// `icmp` or `fcmp`
            Compare = "" { predicate: Predicate, left: Value, right: Value, flags: Flags }
            /// `alloca`. The address space is that of the instruction's type.
            Alloca = "alloca" {
                allocated_type: TypeId,
                count: Value,
                align: Option<Align>,
                is_inalloca: bool,
                is_swifterror: bool,
            }
            /// `load`
            Load = "load" {
                pointer: Value,
                align: Option<Align>,
                is_volatile: bool,
                ordering: Ordering,
                sync_scope: &'a [u8],
            }
            /// `store`
            Store = "store" {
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
            Fence = "fence" { ordering: Ordering, sync_scope: &'a [u8] }
            /// `cmpxchg`
            CompareExchange = "cmpxchg" {
                pointer: Value,
                expected: Value,
                replacement: Value,
                align: Option<Align>,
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
                align: Option<Align>,
                ordering: Ordering,
                is_volatile: bool,
                sync_scope: &'a [u8],
                /// It is set, from LLVM 23, where each element of a vector is changed atomically by itself.
                is_elementwise: bool,
            }
            /// `phi`
            Phi = "phi" { flags: Flags } [incoming: (Value, BlockId)]
            /// `select`
            Select = "select" { condition: Value, if_true: Value, if_false: Value, flags: Flags }
            /// `freeze`
            Freeze = "freeze" { operand: Value }
            /// `va_arg`
            VaArg = "va_arg" { list: Value }
            /// `extractelement`
            ExtractElement = "extractelement" { vector: Value, index: Value }
            /// `insertelement`
            InsertElement = "insertelement" { vector: Value, element: Value, index: Value }
            /// `shufflevector`
            ShuffleVector = "shufflevector" { left: Value, right: Value, mask: ConstId }
            /// `extractvalue`
            ExtractValue = "extractvalue" { aggregate: Value } [indices: u32]
            /// `insertvalue`
            InsertValue = "insertvalue" { aggregate: Value, element: Value } [indices: u32]
            /// `landingpad`
            LandingPad = "landingpad" { is_cleanup: bool } [
                /// Each says whether it is a `filter` rather than a `catch`, and what it matches.
                clauses: (bool, ConstId)
            ]
            /// `cleanuppad`
            CleanupPad = "cleanuppad" { parent: Value } [arguments: Value]
            /// `catchpad`
            CatchPad = "catchpad" { parent: Value } [arguments: Value]
            /// `#dbg_value`
            DebugValue = "#dbg_value" {
                value: Value,
                variable: NodeId,
                expression: NodeId,
                /// It is set only where the record's location is a distinct node, and then stands for the location.
                location_node: Option<NodeId>,
            }
            /// `#dbg_declare`
            DebugDeclare = "#dbg_declare" {
                value: Value,
                variable: NodeId,
                expression: NodeId,
                location_node: Option<NodeId>,
            }
            /// `#dbg_declare_value`
            DebugDeclareValue = "#dbg_declare_value" {
                value: Value,
                variable: NodeId,
                expression: NodeId,
                location_node: Option<NodeId>,
            }
            /// `#dbg_assign`
            DebugAssign = "#dbg_assign" {
                value: Value,
                variable: NodeId,
                expression: NodeId,
                location_node: Option<NodeId>,
                assign_id: NodeId,
                address: Value,
                address_expression: NodeId,
            }
            /// `#dbg_label`
            DebugLabel = "#dbg_label" { label: NodeId, location_node: Option<NodeId> }
            /// A value that is not yet made. It is in no block, and no file holds one.
            Placeholder = "" {}
        }
    };
}

pub(crate) use instruction_table;

instruction_table!(records);

impl Kind {
    #[inline]
    pub(crate) fn is_terminator(self) -> bool {
        self <= Self::CatchSwitch
    }

    #[inline]
    pub(crate) fn is_debug_record(self) -> bool {
        (Self::DebugValue..=Self::DebugLabel).contains(&self)
    }

    #[inline]
    pub(crate) fn is_call(self) -> bool {
        matches!(self, Self::Call | Self::Invoke | Self::CallBranch)
    }
}
