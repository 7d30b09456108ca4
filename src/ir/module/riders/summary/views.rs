//! What callers may ask of a summary.

use super::{
    Call, Entry, EntryFlags, FunctionFlags, Hotness, Reference, ReferenceAccess, SPLIT_UNIT, Summary, SummaryKind,
    Target, VariableFlags,
};
use crate::ir::{GlobalId, Linkage, Visibility};

impl Summary {
    /// Whether it is for ThinLTO or for full LTO.
    pub fn kind(&self) -> SummaryKind {
        self.kind
    }

    /// Whether the module was compiled with `-fsplit-lto-unit`. The modules of one link must agree on it, if any
    /// tests a type.
    pub fn is_split_unit(&self) -> bool {
        self.flags & SPLIT_UNIT != 0
    }

    /// The hash that the module came with, by which linkers cache its code.
    ///
    /// After an edit there is none, and export makes a new one from the bytes that it writes.
    pub fn hash(&self) -> Option<[u32; 5]> {
        self.hash[..].try_into().ok()
    }

    /// The entries: of functions, then of variables, then of aliases.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }
}

impl Entry {
    /// The global that the entry describes.
    pub fn global(&self) -> GlobalId {
        self.global
    }

    /// The linkage. For a declaration that module assembly defines, it is that of the definition.
    pub fn linkage(&self) -> Linkage {
        self.linkage
    }

    /// The visibility.
    pub fn visibility(&self) -> Visibility {
        self.visibility
    }

    /// The flags that every kind of global has.
    pub fn flags(&self) -> EntryFlags {
        self.flags
    }

    /// The globals that it uses, other than by calling them.
    pub fn references(&self) -> &[Reference] {
        &self.references
    }

    /// What a function calls, intrinsics apart.
    pub fn calls(&self) -> &[Call] {
        self.function.as_ref().map_or(&[], |function| &function.calls)
    }

    /// The number of a function's instructions.
    pub fn instruction_count(&self) -> Option<u32> {
        self.function.as_ref().map(|function| function.instructions)
    }

    /// The flags of a function.
    pub fn function_flags(&self) -> Option<FunctionFlags> {
        self.function.as_ref().map(|function| function.flags)
    }

    /// The GUIDs of the types that a function tests, other than to assume the result.
    pub fn type_tests(&self) -> &[u64] {
        self.function.as_ref().map_or(&[], |function| &function.details().type_tests)
    }

    /// The flags of a variable.
    pub fn variable_flags(&self) -> Option<VariableFlags> {
        self.variable.as_ref().map(|variable| variable.flags)
    }

    /// The function or variable that an alias ends at.
    pub fn aliasee(&self) -> Option<Target> {
        self.aliasee
    }
}

impl Reference {
    /// What is used.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Whether it is only loaded from.
    pub fn is_read_only(&self) -> bool {
        self.access == ReferenceAccess::READ_ONLY
    }

    /// Whether it is only stored to.
    pub fn is_write_only(&self) -> bool {
        self.access == ReferenceAccess::WRITE_ONLY
    }
}

impl Call {
    /// What is called.
    pub fn callee(&self) -> Target {
        self.callee
    }

    /// That of the hottest of the calls.
    pub fn hotness(&self) -> Hotness {
        self.hotness
    }

    /// Whether one of the calls is a tail call. Releases before LLVM 18 do not say.
    pub fn is_tail(&self) -> bool {
        self.is_tail
    }
}
