//! The parts of a summary, in one table. The `.irp` codec derives from it, so its order is part of the format.

use super::{AllocationKind, EntryFlags, FunctionFlags, Hotness, ReferenceAccess, SummaryKind, Target, VariableFlags};
use crate::ir::{GlobalId, Linkage, Visibility};

/// Hands the table to a macro that takes structs.
macro_rules! summary_table {
    ($consumer:ident) => {
        $consumer! {
            /// What a linker reads of a module, in place of its code, to plan link-time optimisation.
            #[derive(Default)]
            pub struct Summary {
                kind: SummaryKind,
                /// It decides the layout of the records in bitcode.
                version: u32,
                flags: u64,
                block_count: u64,
                /// The module hash. It is empty if the module came without one, and after an edit.
                hash: Vec<u32>,
                /// Functions, then variables, then aliases.
                entries: Vec<Entry>,
                types: Vec<TypeVtables>,
            }
            /// What a summary says of one global. Only definitions have an entry.
            pub struct Entry {
                global: GlobalId,
                linkage: Linkage,
                visibility: Visibility,
                flags: EntryFlags,
                /// In the order of their accesses.
                references: Vec<Reference>,
                /// Exactly one of the last three fields is set.
                function: Option<FunctionSummary>,
                variable: Option<VariableSummary>,
                aliasee: Option<Target>,
            }
            /// A use of a global, other than calling it.
            #[derive(Copy)]
            pub struct Reference { target: Target, access: ReferenceAccess, }
            #[derive(Default)]
            pub(crate) struct FunctionSummary {
                instructions: u32,
                flags: FunctionFlags,
                calls: Vec<Call>,
                details: Option<Box<FunctionDetails>>,
            }
            /// All the calls from one function to another.
            #[derive(Copy)]
            pub struct Call {
                callee: Target,
                hotness: Hotness,
                is_tail: bool,
                /// In 256ths of the frequency of the caller's entry. LLVM writes it only on request, for a hotness.
                relative_frequency: u32,
            }
            /// What few functions have.
            #[derive(Default)]
            pub(crate) struct FunctionDetails {
                /// The GUIDs of the types.
                type_tests: Vec<u64>,
                /// Through an assumed `llvm.type.test`, with an argument that is no constant.
                assumed_calls: Vec<VirtualCall>,
                /// Through `llvm.type.checked.load`, likewise.
                checked_calls: Vec<VirtualCall>,
                assumed_constant_calls: Vec<VirtualCall>,
                checked_constant_calls: Vec<VirtualCall>,
                allocations: Vec<Allocation>,
                call_stacks: Vec<CallStack>,
                parameters: Vec<ParameterAccess>,
            }
            #[derive(Hash)]
            pub(crate) struct VirtualCall {
                type_guid: u64,
                offset: u64,
                /// Those after the object, if all are constants.
                arguments: Vec<u64>,
            }
            pub(crate) struct Allocation { contexts: Vec<AllocationContext>, }
            pub(crate) struct AllocationContext { kind: AllocationKind, stack: Vec<u64>, sizes: Vec<ContextSize>, }
            pub(crate) struct ContextSize { context: u64, bytes: u64, }
            /// A call that lies on the way to a profiled allocation.
            pub(crate) struct CallStack { callee: Target, stack: Vec<u64>, }
            /// The bytes that a function touches through a pointer parameter.
            pub(crate) struct ParameterAccess { parameter: u64, offsets: Offsets, passes: Vec<ParameterPass>, }
            pub(crate) struct ParameterPass { callee: Target, parameter: u64, offsets: Offsets, }
            /// The end is excluded.
            #[derive(Copy)]
            pub(crate) struct Offsets { start: i64, end: i64, }
            #[derive(Default)]
            pub(crate) struct VariableSummary {
                flags: VariableFlags,
                call_visibility: u32,
                /// The functions of a vtable.
                functions: Vec<Placed>,
            }
            #[derive(Copy)]
            pub(crate) struct Placed { target: Target, offset: u64, }
            /// The vtables of a type, each with its address point.
            pub(crate) struct TypeVtables { name: Vec<u8>, vtables: Vec<Placed>, }
        }
    };
}

pub(crate) use summary_table;

macro_rules! structs {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident { $($(#[$doc:meta])* $field:ident: $ty:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        $vis struct $name {
            $($(#[$doc])* pub(crate) $field: $ty,)*
        }
    )*};
}

summary_table!(structs);
