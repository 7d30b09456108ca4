//! The named numbers of debug info: DWARF's, and LLVM's own.

mod languages;
mod operations;
mod tags;

pub use languages::{Language, LanguageName};
pub use operations::Operation;
pub use tags::Tag;

use crate::ir::named::named;
use crate::ir::release::{Releases, since};

/// The tags that a kind of type takes only in some releases.
pub(crate) const LATER_TAGS: [(Tag, Releases); 4] = [
    (Tag::VARIABLE, since(18)),
    (Tag::TEMPLATE_ALIAS, since(19)),
    (Tag::LLVM_PTRAUTH_TYPE, since(19)),
    (Tag::VARIANT, since(21)),
];

named! {
    /// How a basic type is encoded.
    enum Encoding {
        ADDRESS = 0x1, "DW_ATE_address";
        BOOLEAN = 0x2, "DW_ATE_boolean";
        COMPLEX_FLOAT = 0x3, "DW_ATE_complex_float";
        FLOAT = 0x4, "DW_ATE_float";
        SIGNED = 0x5, "DW_ATE_signed";
        SIGNED_CHAR = 0x6, "DW_ATE_signed_char";
        UNSIGNED = 0x7, "DW_ATE_unsigned";
        UNSIGNED_CHAR = 0x8, "DW_ATE_unsigned_char";
        IMAGINARY_FLOAT = 0x9, "DW_ATE_imaginary_float";
        PACKED_DECIMAL = 0xa, "DW_ATE_packed_decimal";
        NUMERIC_STRING = 0xb, "DW_ATE_numeric_string";
        EDITED = 0xc, "DW_ATE_edited";
        SIGNED_FIXED = 0xd, "DW_ATE_signed_fixed";
        UNSIGNED_FIXED = 0xe, "DW_ATE_unsigned_fixed";
        DECIMAL_FLOAT = 0xf, "DW_ATE_decimal_float";
        UTF = 0x10, "DW_ATE_UTF";
        UCS = 0x11, "DW_ATE_UCS";
        ASCII = 0x12, "DW_ATE_ASCII";
        HP_COMPLEX_FLOAT = 0x81, "DW_ATE_HP_complex_float" where since(13);
        HP_FLOAT128 = 0x82, "DW_ATE_HP_float128" where since(13);
        HP_COMPLEX_FLOAT128 = 0x83, "DW_ATE_HP_complex_float128" where since(13);
        HP_FLOATHPINTEL = 0x84, "DW_ATE_HP_floathpintel" where since(13);
        HP_IMAGINARY_FLOAT90 = 0x85, "DW_ATE_HP_imaginary_float90" where since(13);
        HP_IMAGINARY_FLOAT128 = 0x86, "DW_ATE_HP_imaginary_float128" where since(13);
    }
}

named! {
    /// The calling convention of a subroutine type.
    enum Convention {
        NORMAL = 0x1, "DW_CC_normal";
        PROGRAM = 0x2, "DW_CC_program";
        NOCALL = 0x3, "DW_CC_nocall";
        PASS_BY_REFERENCE = 0x4, "DW_CC_pass_by_reference";
        PASS_BY_VALUE = 0x5, "DW_CC_pass_by_value";
        GNU_RENESAS_SH = 0x40, "DW_CC_GNU_renesas_sh";
        GNU_BORLAND_FASTCALL_I386 = 0x41, "DW_CC_GNU_borland_fastcall_i386";
        BORLAND_SAFECALL = 0xb0, "DW_CC_BORLAND_safecall";
        BORLAND_STDCALL = 0xb1, "DW_CC_BORLAND_stdcall";
        BORLAND_PASCAL = 0xb2, "DW_CC_BORLAND_pascal";
        BORLAND_MSFASTCALL = 0xb3, "DW_CC_BORLAND_msfastcall";
        BORLAND_MSRETURN = 0xb4, "DW_CC_BORLAND_msreturn";
        BORLAND_THISCALL = 0xb5, "DW_CC_BORLAND_thiscall";
        BORLAND_FASTCALL = 0xb6, "DW_CC_BORLAND_fastcall";
        LLVM_VECTORCALL = 0xc0, "DW_CC_LLVM_vectorcall";
        LLVM_WIN64 = 0xc1, "DW_CC_LLVM_Win64";
        LLVM_X86_64SYSV = 0xc2, "DW_CC_LLVM_X86_64SysV";
        LLVM_AAPCS = 0xc3, "DW_CC_LLVM_AAPCS";
        LLVM_AAPCS_VFP = 0xc4, "DW_CC_LLVM_AAPCS_VFP";
        LLVM_INTELOCLBICC = 0xc5, "DW_CC_LLVM_IntelOclBicc";
        LLVM_SPIRFUNCTION = 0xc6, "DW_CC_LLVM_SpirFunction";
        LLVM_DEVICEKERNEL = 0xc7, "DW_CC_LLVM_DeviceKernel" where since(21);
        LLVM_OPENCLKERNEL = 0xc7, "DW_CC_LLVM_OpenCLKernel" where until(20);
        LLVM_SWIFT = 0xc8, "DW_CC_LLVM_Swift";
        LLVM_PRESERVEMOST = 0xc9, "DW_CC_LLVM_PreserveMost";
        LLVM_PRESERVEALL = 0xca, "DW_CC_LLVM_PreserveAll";
        LLVM_X86REGCALL = 0xcb, "DW_CC_LLVM_X86RegCall";
        LLVM_M68KRTD = 0xcc, "DW_CC_LLVM_M68kRTD" where since(18);
        LLVM_PRESERVENONE = 0xcd, "DW_CC_LLVM_PreserveNone" where since(19);
        LLVM_RISCVVECTORCALL = 0xce, "DW_CC_LLVM_RISCVVectorCall" where since(19);
        LLVM_SWIFTTAIL = 0xcf, "DW_CC_LLVM_SwiftTail" where since(19);
        LLVM_RISCVVLSCALL = 0xd0, "DW_CC_LLVM_RISCVVLSCall" where since(21);
        GDB_IBM_OPENCL = 0xff, "DW_CC_GDB_IBM_OpenCL";
    }
}

named! {
    /// What a macro node records.
    enum MacroKind {
        DEFINE = 1, "DW_MACINFO_define";
        UNDEF = 2, "DW_MACINFO_undef";
        START_FILE = 3, "DW_MACINFO_start_file";
        END_FILE = 4, "DW_MACINFO_end_file";
        VENDOR_EXT = 255, "DW_MACINFO_vendor_ext";
    }
}

named! {
    /// The hash function of a file's checksum. Zero is none.
    enum ChecksumKind {
        MD5 = 1, "CSK_MD5";
        SHA1 = 2, "CSK_SHA1";
        SHA256 = 3, "CSK_SHA256" where since(11);
    }
}

named! {
    /// How much debug info a compile unit emits.
    enum EmissionKind {
        NO_DEBUG = 0, "NoDebug";
        FULL_DEBUG = 1, "FullDebug";
        LINE_TABLES_ONLY = 2, "LineTablesOnly";
        DEBUG_DIRECTIVES_ONLY = 3, "DebugDirectivesOnly" where since(8);
    }
}

named! {
    /// Which name tables a compile unit emits.
    enum NameTableKind {
        DEFAULT = 0, "Default";
        GNU = 1, "GNU";
        NONE = 2, "None" where since(8);
        APPLE = 3, "Apple" where since(17);
    }
}

named! {
    /// What scales a fixed-point type.
    enum FixedPointKind {
        BINARY = 0, "Binary";
        DECIMAL = 1, "Decimal";
        RATIONAL = 2, "Rational";
    }
}

named! {
    /// The `flags:` of debug-info nodes. Accessibility and inheritance are two-bit choices.
    flags DebugFlags {
        PRIVATE = 1, "DIFlagPrivate";
        PROTECTED = 2, "DIFlagProtected";
        PUBLIC = 3, "DIFlagPublic";
        FWD_DECL = 1 << 2, "DIFlagFwdDecl";
        APPLE_BLOCK = 1 << 3, "DIFlagAppleBlock";
        RESERVED_BIT4 = 1 << 4, "DIFlagReservedBit4" where since(10);
        VIRTUAL = 1 << 5, "DIFlagVirtual";
        ARTIFICIAL = 1 << 6, "DIFlagArtificial";
        EXPLICIT = 1 << 7, "DIFlagExplicit";
        PROTOTYPED = 1 << 8, "DIFlagPrototyped";
        OBJC_CLASS_COMPLETE = 1 << 9, "DIFlagObjcClassComplete";
        OBJECT_POINTER = 1 << 10, "DIFlagObjectPointer";
        VECTOR = 1 << 11, "DIFlagVector";
        STATIC_MEMBER = 1 << 12, "DIFlagStaticMember";
        LVALUE_REFERENCE = 1 << 13, "DIFlagLValueReference";
        RVALUE_REFERENCE = 1 << 14, "DIFlagRValueReference";
        EXPORT_SYMBOLS = 1 << 15, "DIFlagExportSymbols" where since(10);
        SINGLE_INHERITANCE = 1 << 16, "DIFlagSingleInheritance";
        MULTIPLE_INHERITANCE = 2 << 16, "DIFlagMultipleInheritance";
        VIRTUAL_INHERITANCE = 3 << 16, "DIFlagVirtualInheritance";
        INTRODUCED_VIRTUAL = 1 << 18, "DIFlagIntroducedVirtual";
        BIT_FIELD = 1 << 19, "DIFlagBitField";
        NO_RETURN = 1 << 20, "DIFlagNoReturn";
        TYPE_PASS_BY_VALUE = 1 << 22, "DIFlagTypePassByValue";
        TYPE_PASS_BY_REFERENCE = 1 << 23, "DIFlagTypePassByReference";
        ENUM_CLASS = 1 << 24, "DIFlagEnumClass" where since(8);
        THUNK = 1 << 25, "DIFlagThunk";
        NON_TRIVIAL = 1 << 26, "DIFlagNonTrivial" where since(9);
        BIG_ENDIAN = 1 << 27, "DIFlagBigEndian" where since(8);
        LITTLE_ENDIAN = 1 << 28, "DIFlagLittleEndian" where since(8);
        ALL_CALLS_DESCRIBED = 1 << 29, "DIFlagAllCallsDescribed" where since(8);
        NAME_IS_SIMPLIFIED = 1 << 30, "DIFlagNameIsSimplified" where since(22);
        INDIRECT_VIRTUAL_BASE = 1 << 2 | 1 << 5, "DIFlagIndirectVirtualBase";
        BLOCK_BYREF_STRUCT = 1 << 4, "DIFlagBlockByrefStruct" where until(9);
        RESERVED = 1 << 15, "DIFlagReserved" where until(9);
        MAIN_SUBPROGRAM = 1 << 21, "DIFlagMainSubprogram" where until(8);
        ARGUMENT_NOT_MODIFIED = 1 << 21, "DIFlagArgumentNotModified" where between(9, 9);
        FIXED_ENUM = 1 << 24, "DIFlagFixedEnum" where until(7);
        TRIVIAL = 1 << 26, "DIFlagTrivial" where until(8);
    }
}

named! {
    /// The `spFlags:` of a subprogram.
    flags SubprogramFlags {
        VIRTUAL = 1, "DISPFlagVirtual";
        PURE_VIRTUAL = 2, "DISPFlagPureVirtual";
        LOCAL_TO_UNIT = 1 << 2, "DISPFlagLocalToUnit";
        DEFINITION = 1 << 3, "DISPFlagDefinition";
        OPTIMIZED = 1 << 4, "DISPFlagOptimized";
        PURE = 1 << 5, "DISPFlagPure" where since(9);
        ELEMENTAL = 1 << 6, "DISPFlagElemental" where since(9);
        RECURSIVE = 1 << 7, "DISPFlagRecursive" where since(9);
        MAIN_SUBPROGRAM = 1 << 8, "DISPFlagMainSubprogram" where since(9);
        DELETED = 1 << 9, "DISPFlagDeleted" where since(10);
        OBJ_CDIRECT = 1 << 11, "DISPFlagObjCDirect" where since(10);
    }
}

impl SubprogramFlags {
    /// Those that a subprogram could have before there was `spFlags:`.
    pub(crate) const EARLY: Self = Self(2 * Self::OPTIMIZED.0 - 1);
}

named! {
    /// The dialect of a unit's source language, from LLVM 23.
    enum LanguageDialect {
        SIMT = 1, "DW_LLVM_LANG_DIALECT_simt" where since(23);
        TILE = 2, "DW_LLVM_LANG_DIALECT_tile" where since(23);
    }
}
