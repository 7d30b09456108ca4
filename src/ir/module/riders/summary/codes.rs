//! The named numbers of a summary. Their names are those of LLVM's text.

use crate::ir::named::named;

named! {
    /// What a summary says of any global.
    flags EntryFlags {
        NOT_IMPORTABLE = 1, "notEligibleToImport";
        LIVE = 1 << 1, "live";
        DSO_LOCAL = 1 << 2, "dsoLocal";
        CAN_AUTO_HIDE = 1 << 3, "canAutoHide" where since(9);
        IMPORT_DECLARATION = 1 << 4, "importType" where since(19);
        KEEPS_NAME = 1 << 5, "noRenameOnPromotion" where since(23);
    }
}

named! {
    /// What a summary says of a function.
    flags FunctionFlags {
        READ_NONE = 1, "readNone";
        READ_ONLY = 1 << 1, "readOnly";
        NO_RECURSE = 1 << 2, "noRecurse";
        RESULT_DOES_NOT_ALIAS = 1 << 3, "returnDoesNotAlias";
        NO_INLINE = 1 << 4, "noInline" where since(8);
        ALWAYS_INLINE = 1 << 5, "alwaysInline" where since(10);
        NO_UNWIND = 1 << 6, "noUnwind" where since(14);
        MAY_THROW = 1 << 7, "mayThrow" where since(14);
        HAS_UNKNOWN_CALL = 1 << 8, "hasUnknownCall" where since(14);
        MUST_BE_UNREACHABLE = 1 << 9, "mustBeUnreachable" where since(14);
    }
}

named! {
    /// What a summary says of a variable. The first two hold unless the link finds a use that says otherwise.
    flags VariableFlags {
        MAYBE_READ_ONLY = 1, "readonly" where since(8);
        MAYBE_WRITE_ONLY = 1 << 1, "writeonly" where since(9);
        CONSTANT = 1 << 2, "constant" where since(11);
    }
}

named! {
    /// How often a profile saw a call made.
    enum Hotness {
        UNKNOWN = 0, "unknown";
        COLD = 1, "cold";
        NONE = 2, "none";
        HOT = 3, "hot";
        CRITICAL = 4, "critical";
    }
}

named! {
    /// What a function does with a global that it refers to.
    enum ReferenceAccess {
        ANY = 0, "any";
        READ_ONLY = 1, "readonly";
        WRITE_ONLY = 2, "writeonly";
    }
}

named! {
    /// How a memory profile saw an allocation used.
    enum AllocationKind {
        NONE = 0, "none";
        NOT_COLD = 1, "notcold";
        COLD = 2, "cold";
        HOT = 4, "hot";
    }
}
