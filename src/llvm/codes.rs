//! The numbers that LLVM gives its blocks and records.

/// Declares a module of numbers, and `name`, which spells one for messages.
macro_rules! codes {
    ($($(#[$doc:meta])* $module:ident { $($name:ident = $code:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[allow(dead_code, reason = "not every table is spelled in a message")]
        pub(crate) mod $module {
            $(pub(crate) const $name: u32 = $code;)*

            pub(crate) fn name(code: u32) -> Option<&'static str> {
                match code {
                    $($code => Some(stringify!($name)),)*
                    _ => None,
                }
            }
        }
    )*};
}

codes! {
    /// Block ids.
    block {
        BLOCKINFO = 0, MODULE = 8, PARAMATTR = 9, PARAMATTR_GROUP = 10, CONSTANTS = 11, FUNCTION = 12,
        IDENTIFICATION = 13, VALUE_SYMTAB = 14, METADATA = 15, METADATA_ATTACHMENT = 16, TYPE = 17, USELIST = 18,
        MODULE_STRTAB = 19, SUMMARY = 20, OPERAND_BUNDLE_TAGS = 21, METADATA_KIND = 22, STRTAB = 23,
        FULL_LTO_SUMMARY = 24, SYMTAB = 25, SYNC_SCOPE_NAMES = 26,
    }
    /// Records of the identification block.
    identification { STRING = 1, EPOCH = 2 }
    /// Records of the module block.
    module {
        VERSION = 1, TRIPLE = 2, DATALAYOUT = 3, ASM = 4, SECTIONNAME = 5, DEPLIB = 6, GLOBALVAR = 7, FUNCTION = 8,
        ALIAS_OLD = 9, GCNAME = 11, COMDAT = 12, VSTOFFSET = 13, ALIAS = 14, METADATA_VALUES = 15,
        SOURCE_FILENAME = 16, HASH = 17, IFUNC = 18, ASM_PROPERTY = 19, GUID_LIST = 20,
    }
    /// Records of the two attribute blocks.
    attribute { LIST_OLD = 1, LIST = 2, GROUP = 3 }
    /// How one attribute of a group is written.
    attribute_form {
        FLAG = 0, INTEGER = 1, KEY = 3, KEY_VALUE = 4, NO_TYPE = 5, TYPE = 6, RANGE = 7, RANGE_LIST = 8,
    }
    /// Records of the type block.
    ty {
        NUMENTRY = 1, VOID = 2, FLOAT = 3, DOUBLE = 4, LABEL = 5, OPAQUE = 6, INTEGER = 7, POINTER = 8,
        FUNCTION_OLD = 9, HALF = 10, ARRAY = 11, VECTOR = 12, X86_FP80 = 13, FP128 = 14, PPC_FP128 = 15,
        METADATA = 16, X86_MMX = 17, STRUCT_ANON = 18, STRUCT_NAME = 19, STRUCT_NAMED = 20, FUNCTION = 21, TOKEN = 22,
        BFLOAT = 23, X86_AMX = 24, OPAQUE_POINTER = 25, TARGET_TYPE = 26, BYTE = 27,
    }
    /// Records of a value symbol table.
    symtab { ENTRY = 1, BBENTRY = 2, FNENTRY = 3 }
    /// Records of the metadata, metadata kind and metadata attachment blocks.
    metadata {
        STRING_OLD = 1, VALUE = 2, NODE = 3, NAME = 4, DISTINCT_NODE = 5, KIND = 6, LOCATION = 7, OLD_NODE = 8,
        OLD_FN_NODE = 9, NAMED_NODE = 10, ATTACHMENT = 11, GENERIC_DEBUG = 12, SUBRANGE = 13, ENUMERATOR = 14,
        BASIC_TYPE = 15, FILE = 16, DERIVED_TYPE = 17, COMPOSITE_TYPE = 18, SUBROUTINE_TYPE = 19, COMPILE_UNIT = 20,
        SUBPROGRAM = 21, LEXICAL_BLOCK = 22, LEXICAL_BLOCK_FILE = 23, NAMESPACE = 24, TEMPLATE_TYPE = 25,
        TEMPLATE_VALUE = 26, GLOBAL_VAR = 27, LOCAL_VAR = 28, EXPRESSION = 29, OBJC_PROPERTY = 30,
        IMPORTED_ENTITY = 31, MODULE = 32, MACRO = 33, MACRO_FILE = 34, STRINGS = 35, GLOBAL_DECL_ATTACHMENT = 36,
        GLOBAL_VAR_EXPR = 37, INDEX_OFFSET = 38, INDEX = 39, LABEL = 40, STRING_TYPE = 41, COMMON_BLOCK = 44,
        GENERIC_SUBRANGE = 45, ARG_LIST = 46, ASSIGN_ID = 47, SUBRANGE_TYPE = 48, FIXED_POINT_TYPE = 49,
    }
    /// Records of a constants block.
    constant {
        SETTYPE = 1, NULL = 2, UNDEF = 3, INTEGER = 4, WIDE_INTEGER = 5, FLOAT = 6, AGGREGATE = 7, STRING = 8,
        CSTRING = 9, BINOP = 10, CAST = 11, GEP_OLD = 12, SELECT = 13, EXTRACTELT = 14, INSERTELT = 15,
        SHUFFLEVEC = 16, CMP = 17, INLINEASM_OLD = 18, SHUFVEC_EX = 19, INBOUNDS_GEP = 20, BLOCKADDRESS = 21,
        DATA = 22, INLINEASM_OLD2 = 23, GEP_WITH_INRANGE_INDEX = 24, UNOP = 25, POISON = 26,
        DSO_LOCAL_EQUIVALENT = 27, INLINEASM_OLD3 = 28, NO_CFI = 29, INLINEASM = 30, GEP_WITH_INRANGE = 31, GEP = 32,
        PTRAUTH = 33, PTRAUTH2 = 34, BYTE = 35, WIDE_BYTE = 36,
    }
    /// Records of a function block.
    function {
        DECLAREBLOCKS = 1, BINOP = 2, CAST = 3, GEP_OLD = 4, SELECT_OLD = 5, EXTRACTELT = 6, INSERTELT = 7,
        SHUFFLEVEC = 8, CMP_OLD = 9, RET = 10, BR = 11, SWITCH = 12, INVOKE = 13, UNREACHABLE = 15, PHI = 16,
        ALLOCA = 19, LOAD = 20, VAARG = 23, STORE_OLD = 24, EXTRACTVAL = 26, INSERTVAL = 27, CMP = 28, SELECT = 29,
        INBOUNDS_GEP_OLD = 30, INDIRECTBR = 31, DEBUG_LOC_AGAIN = 33, CALL = 34, DEBUG_LOC = 35, FENCE = 36,
        CMPXCHG_OLD = 37, ATOMICRMW_OLD = 38, RESUME = 39, LANDINGPAD_OLD = 40, LOADATOMIC = 41,
        STOREATOMIC_OLD = 42, GEP = 43, STORE = 44, STOREATOMIC = 45, CMPXCHG = 46, LANDINGPAD = 47, CLEANUPRET = 48,
        CATCHRET = 49, CATCHPAD = 50, CLEANUPPAD = 51, CATCHSWITCH = 52, OPERAND_BUNDLE = 55, UNOP = 56, CALLBR = 57,
        FREEZE = 58, ATOMICRMW = 59, BLOCKADDR_USERS = 60, DEBUG_VALUE = 61, DEBUG_DECLARE = 62, DEBUG_ASSIGN = 63,
        DEBUG_VALUE_SIMPLE = 64, DEBUG_LABEL = 65, DEBUG_DECLARE_VALUE = 66,
    }
}

/// The code of the only kind of record in the blocks of bundle tags, of sync scopes, and of the two blobs.
pub(crate) const ONLY_RECORD: u32 = 1;

/// Stands before a bundle operand that is metadata.
pub(crate) const BUNDLE_METADATA_MARKER: u64 = 0x8000_0000;

/// Marks an `atomicrmw` as `elementwise`, in the operand that holds its operation.
pub(crate) const RMW_ELEMENTWISE: u64 = 1 << 5;

/// The bits around the calling convention of a `call` or `callbr`.
pub(crate) mod call {
    pub(crate) const TAIL: u64 = 1;
    pub(crate) const MUST_TAIL: u64 = 1 << 14;
    pub(crate) const HAS_TYPE: u64 = 1 << 15;
    pub(crate) const NO_TAIL: u64 = 1 << 16;
    pub(crate) const HAS_FLAGS: u64 = 1 << 17;
    /// An `invoke` has only this one, and its convention is not shifted.
    pub(crate) const INVOKE_HAS_TYPE: u64 = 1 << 13;
}

/// The first four bytes of a bitcode stream.
pub(crate) const MAGIC: [u8; 4] = *b"BC\xc0\xde";
