//! The named numbers of instructions and globals.

use crate::ir::named::named;

named! {
    /// A calling convention, by LLVM's number.
    enum CallingConvention {
        C = 0, "ccc";
        FAST = 8, "fastcc";
        COLD = 9, "coldcc";
        GHC = 10, "ghccc";
        WEBKIT_JS = 12, "webkit_jscc" where until(17);
        ANY_REG = 13, "anyregcc";
        PRESERVE_MOST = 14, "preserve_mostcc";
        PRESERVE_ALL = 15, "preserve_allcc";
        SWIFT = 16, "swiftcc";
        CXX_FAST_TLS = 17, "cxx_fast_tlscc";
        TAIL = 18, "tailcc" where since(10);
        CFGUARD_CHECK = 19, "cfguard_checkcc" where since(10);
        SWIFT_TAIL = 20, "swifttailcc" where since(13);
        PRESERVE_NONE = 21, "preserve_nonecc" where since(19);
        X86_STDCALL = 64, "x86_stdcallcc";
        X86_FASTCALL = 65, "x86_fastcallcc";
        ARM_APCS = 66, "arm_apcscc";
        ARM_AAPCS = 67, "arm_aapcscc";
        ARM_AAPCS_VFP = 68, "arm_aapcs_vfpcc";
        MSP430_INTERRUPT = 69, "msp430_intrcc";
        X86_THISCALL = 70, "x86_thiscallcc";
        PTX_KERNEL = 71, "ptx_kernel";
        PTX_DEVICE = 72, "ptx_device";
        SPIR_FUNC = 75, "spir_func";
        SPIR_KERNEL = 76, "spir_kernel";
        INTEL_OCL_BI = 77, "intel_ocl_bicc";
        X86_64_SYSV = 78, "x86_64_sysvcc";
        WIN64 = 79, "win64cc";
        X86_VECTORCALL = 80, "x86_vectorcallcc";
        HHVM = 81, "hhvmcc";
        HHVM_C = 82, "hhvm_ccc";
        X86_INTERRUPT = 83, "x86_intrcc";
        AVR_INTERRUPT = 84, "avr_intrcc";
        AVR_SIGNAL = 85, "avr_signalcc";
        AMDGPU_VS = 87, "amdgpu_vs";
        AMDGPU_GS = 88, "amdgpu_gs";
        AMDGPU_PS = 89, "amdgpu_ps";
        AMDGPU_CS = 90, "amdgpu_cs";
        AMDGPU_KERNEL = 91, "amdgpu_kernel";
        X86_REGCALL = 92, "x86_regcallcc";
        AMDGPU_HS = 93, "amdgpu_hs";
        AMDGPU_LS = 95, "amdgpu_ls";
        AMDGPU_ES = 96, "amdgpu_es";
        AARCH64_VECTOR = 97, "aarch64_vector_pcs" where since(8);
        AARCH64_SVE_VECTOR = 98, "aarch64_sve_vector_pcs" where since(10);
        AMDGPU_GFX = 100, "amdgpu_gfx" where since(12);
        AARCH64_SME_FROM_X0 = 102, "aarch64_sme_preservemost_from_x0" where since(16);
        AARCH64_SME_FROM_X2 = 103, "aarch64_sme_preservemost_from_x2" where since(16);
        AMDGPU_CS_CHAIN = 104, "amdgpu_cs_chain" where since(17);
        AMDGPU_CS_CHAIN_PRESERVE = 105, "amdgpu_cs_chain_preserve" where since(17);
        M68K_RTD = 106, "m68k_rtdcc" where since(18);
        GRAAL = 107, "graalcc" where since(18);
        RISCV_VECTOR = 110, "riscv_vector_cc" where since(19);
        AARCH64_SME_FROM_X1 = 111, "aarch64_sme_preservemost_from_x1" where since(19);
        RISCV_VLS_32 = 112, "riscv_vls_cc(32)" where since(21);
        RISCV_VLS_64 = 113, "riscv_vls_cc(64)" where since(21);
        RISCV_VLS_128 = 114, "riscv_vls_cc(128)" where since(21);
        RISCV_VLS_256 = 115, "riscv_vls_cc(256)" where since(21);
        RISCV_VLS_512 = 116, "riscv_vls_cc(512)" where since(21);
        RISCV_VLS_1024 = 117, "riscv_vls_cc(1024)" where since(21);
        RISCV_VLS_2048 = 118, "riscv_vls_cc(2048)" where since(21);
        RISCV_VLS_4096 = 119, "riscv_vls_cc(4096)" where since(21);
        RISCV_VLS_8192 = 120, "riscv_vls_cc(8192)" where since(21);
        RISCV_VLS_16384 = 121, "riscv_vls_cc(16384)" where since(21);
        RISCV_VLS_32768 = 122, "riscv_vls_cc(32768)" where since(21);
        RISCV_VLS_65536 = 123, "riscv_vls_cc(65536)" where since(21);
        AMDGPU_GFX_WHOLE_WAVE = 124, "amdgpu_gfx_whole_wave" where since(22);
        CHERIOT_COMPARTMENT_CALL = 125, "cheriot_compartmentcallcc" where since(22);
        CHERIOT_COMPARTMENT_CALLEE = 126, "cheriot_compartmentcalleecc" where since(22);
        CHERIOT_LIBRARY_CALL = 127, "cheriot_librarycallcc" where since(22);
    }
}

named! {
    /// How a global is linked.
    enum Linkage {
        EXTERNAL = 0, "external";
        AVAILABLE_EXTERNALLY = 1, "available_externally";
        LINKONCE = 2, "linkonce";
        LINKONCE_ODR = 3, "linkonce_odr";
        WEAK = 4, "weak";
        WEAK_ODR = 5, "weak_odr";
        APPENDING = 6, "appending";
        INTERNAL = 7, "internal";
        PRIVATE = 8, "private";
        EXTERN_WEAK = 9, "extern_weak";
        COMMON = 10, "common";
    }
}

named! {
    /// Who sees a global's symbol.
    enum Visibility {
        DEFAULT = 0, "default";
        HIDDEN = 1, "hidden";
        PROTECTED = 2, "protected";
    }
}

named! {
    /// Whether a global is imported from a DLL or exported by one.
    enum DllStorage {
        DEFAULT = 0, "default";
        DLLIMPORT = 1, "dllimport";
        DLLEXPORT = 2, "dllexport";
    }
}

named! {
    /// The model of a thread-local variable.
    enum ThreadLocal {
        NONE = 0, "none";
        GENERAL_DYNAMIC = 1, "generaldynamic";
        LOCAL_DYNAMIC = 2, "localdynamic";
        INITIAL_EXEC = 3, "initialexec";
        LOCAL_EXEC = 4, "localexec";
    }
}

named! {
    /// Whether a global's address is insignificant.
    enum UnnamedAddr {
        NONE = 0, "none";
        GLOBAL = 1, "unnamed_addr";
        LOCAL = 2, "local_unnamed_addr";
    }
}

named! {
    /// The code model of a global variable.
    enum CodeModel {
        DEFAULT = 0, "default";
        TINY = 1, "tiny";
        SMALL = 2, "small";
        KERNEL = 3, "kernel";
        MEDIUM = 4, "medium";
        LARGE = 5, "large";
    }
}

named! {
    /// What sanitizers do with a global variable.
    flags Sanitizers {
        NO_ADDRESS = 1, "no_sanitize_address";
        NO_HWADDRESS = 1 << 1, "no_sanitize_hwaddress";
        MEMTAG = 1 << 2, "sanitize_memtag";
        DYNAMIC_INIT = 1 << 3, "sanitize_address_dyninit";
    }
}

named! {
    /// How the linker chooses among comdats of one name.
    enum ComdatSelection {
        ANY = 0, "any";
        EXACTMATCH = 1, "exactmatch";
        LARGEST = 2, "largest";
        NODEDUPLICATE = 3, "nodeduplicate";
        SAMESIZE = 4, "samesize";
    }
}

named! {
    /// An operation on one value.
    enum UnaryOp {
        FNEG = 0, "fneg";
    }
}

named! {
    /// An operation on two values of one type.
    enum BinaryOp {
        ADD = 0, "add";
        SUB = 1, "sub";
        MUL = 2, "mul";
        UDIV = 3, "udiv";
        SDIV = 4, "sdiv";
        UREM = 5, "urem";
        SREM = 6, "srem";
        SHL = 7, "shl";
        LSHR = 8, "lshr";
        ASHR = 9, "ashr";
        AND = 10, "and";
        OR = 11, "or";
        XOR = 12, "xor";
        FADD = 13, "fadd";
        FSUB = 14, "fsub";
        FMUL = 15, "fmul";
        FDIV = 16, "fdiv";
        FREM = 17, "frem";
    }
}

named! {
    /// A conversion, by LLVM's number.
    enum CastOp {
        TRUNC = 0, "trunc";
        ZEXT = 1, "zext";
        SEXT = 2, "sext";
        FPTOUI = 3, "fptoui";
        FPTOSI = 4, "fptosi";
        UITOFP = 5, "uitofp";
        SITOFP = 6, "sitofp";
        FPTRUNC = 7, "fptrunc";
        FPEXT = 8, "fpext";
        PTRTOINT = 9, "ptrtoint";
        INTTOPTR = 10, "inttoptr";
        BITCAST = 11, "bitcast";
        ADDRSPACECAST = 12, "addrspacecast";
        PTRTOADDR = 13, "ptrtoaddr" where since(22);
    }
}

named! {
    /// What a comparison asks, by LLVM's number: floats below 16, integers from 32.
    enum Predicate {
        FFALSE = 0, "fcmp false";
        FOEQ = 1, "fcmp oeq";
        FOGT = 2, "fcmp ogt";
        FOGE = 3, "fcmp oge";
        FOLT = 4, "fcmp olt";
        FOLE = 5, "fcmp ole";
        FONE = 6, "fcmp one";
        FORD = 7, "fcmp ord";
        FUNO = 8, "fcmp uno";
        FUEQ = 9, "fcmp ueq";
        FUGT = 10, "fcmp ugt";
        FUGE = 11, "fcmp uge";
        FULT = 12, "fcmp ult";
        FULE = 13, "fcmp ule";
        FUNE = 14, "fcmp une";
        FTRUE = 15, "fcmp true";
        EQ = 32, "icmp eq";
        NE = 33, "icmp ne";
        UGT = 34, "icmp ugt";
        UGE = 35, "icmp uge";
        ULT = 36, "icmp ult";
        ULE = 37, "icmp ule";
        SGT = 38, "icmp sgt";
        SGE = 39, "icmp sge";
        SLT = 40, "icmp slt";
        SLE = 41, "icmp sle";
    }
}

named! {
    /// The operation of an `atomicrmw`, by LLVM's number.
    enum RmwOp {
        XCHG = 0, "xchg";
        ADD = 1, "add";
        SUB = 2, "sub";
        AND = 3, "and";
        NAND = 4, "nand";
        OR = 5, "or";
        XOR = 6, "xor";
        MAX = 7, "max";
        MIN = 8, "min";
        UMAX = 9, "umax";
        UMIN = 10, "umin";
        FADD = 11, "fadd" where since(9);
        FSUB = 12, "fsub" where since(9);
        FMAX = 13, "fmax" where since(15);
        FMIN = 14, "fmin" where since(15);
        UINC_WRAP = 15, "uinc_wrap" where since(16);
        UDEC_WRAP = 16, "udec_wrap" where since(16);
        USUB_COND = 17, "usub_cond" where since(20);
        USUB_SAT = 18, "usub_sat" where since(20);
        FMAXIMUM = 19, "fmaximum" where since(21);
        FMINIMUM = 20, "fminimum" where since(21);
        FMAXIMUMNUM = 21, "fmaximumnum" where since(23);
        FMINIMUMNUM = 22, "fminimumnum" where since(23);
    }
}

named! {
    /// The ordering of an atomic access.
    enum Ordering {
        NOT_ATOMIC = 0, "not_atomic";
        UNORDERED = 1, "unordered";
        MONOTONIC = 2, "monotonic";
        ACQUIRE = 3, "acquire";
        RELEASE = 4, "release";
        ACQ_REL = 5, "acq_rel";
        SEQ_CST = 6, "seq_cst";
    }
}

named! {
    /// Whether a call may or must be a tail call.
    enum TailCall {
        NONE = 0, "none";
        TAIL = 1, "tail";
        MUSTTAIL = 2, "musttail";
        NOTAIL = 3, "notail";
    }
}

impl ComdatSelection {
    /// The keyword under `Spelling::NoDuplicates`.
    pub(crate) const OLD_NODEDUPLICATE: &str = "noduplicates";
}

impl Predicate {
    /// Whether this is a predicate of `fcmp`.
    pub const fn is_float(self) -> bool {
        self.0 < Self::EQ.0
    }
}

/// An alignment: a power of two, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Align(u8);

impl Align {
    /// The least that needs `Feature::LargeAlignments`.
    pub(crate) const LARGE: Self = Self(30);

    /// The alignment of `bytes`, if that is a power of two.
    pub const fn new(bytes: u64) -> Option<Self> {
        if bytes.is_power_of_two() { Some(Self(bytes.trailing_zeros() as u8)) } else { None }
    }

    pub(crate) const fn from_log2(log2: u32) -> Option<Self> {
        if log2 < 64 { Some(Self(log2 as u8)) } else { None }
    }

    /// The alignment in bytes.
    pub const fn bytes(self) -> u64 {
        1 << self.0
    }
}

impl From<Align> for crate::ir::word::Word {
    fn from(align: Align) -> Self {
        Self(u32::from(align.0) + 1)
    }
}
