//! The attributes that LLVM knows by number.

use super::syntax::Syntax;
use super::*;
use crate::ir::named::named;
use crate::ir::release::Feature;
use crate::ir::{Align, Release};

/// What follows an attribute's name. It is the kind of the attribute's record.
pub(crate) use super::Kind as Payload;

/// Where an attribute may stand in LLVM 22.
pub(crate) mod place {
    pub(crate) const FUNCTION: u8 = 1;
    pub(crate) const PARAMETER: u8 = 2;
    pub(crate) const RESULT: u8 = 4;
}

#[derive(Debug)]
pub(crate) struct AttributeRow {
    pub(crate) name: AttributeName,
    pub(crate) payload: Payload,
    pub(crate) places: u8,
    /// How its number is written, if it has one in any release.
    pub(crate) syntax: Option<Syntax>,
}

impl AttributeRow {
    /// Whether the attribute has this payload in any release. One whose bare name implies a number has two.
    pub(crate) fn takes(&self, payload: Payload) -> bool {
        let has_both = self.syntax.is_some_and(|syntax| syntax.implied.is_some());
        payload == self.payload || has_both && matches!(payload, Payload::Flag | Payload::Integer)
    }

    /// As [`takes`](Self::takes), and also the bare name where `release` has that for want of a type.
    pub(crate) fn takes_in(&self, release: Release, payload: Payload) -> bool {
        let may_be_bare = || type_features(self.name).is_some_and(|(untyped, _)| release.has(untyped));
        self.takes(payload) || payload == Payload::Flag && may_be_bare()
    }
}

macro_rules! syntax_of_row {
    () => {
        None
    };
    ($value:ty) => {
        Some(Syntax::of::<$value>())
    };
}

/// A row is `CONSTANT = number, "name", Payload, PLACES;`. An attribute with a number names the type of its value after
/// the payload, which gives its text.
macro_rules! attribute_names {
    ($(
        $constant:ident = $code:literal, $text:literal, $payload:ident $(($value:ty))?, $($place:ident)|+
        $(where $bound:ident $releases:tt)?;
    )*) => {
        named! {
            /// The name of an attribute that is not a string, by LLVM's number.
            enum AttributeName { $($constant = $code, $text $(where $bound $releases)?;)* }
        }

        /// In the order in which LLVM prints the attributes of a set.
        pub(crate) const ATTRIBUTE_ROWS: &[AttributeRow] = &[$(
            AttributeRow {
                name: AttributeName::$constant,
                payload: Payload::$payload,
                places: $(place::$place)|+,
                syntax: syntax_of_row!($($value)?),
            }
        ),*];
    };
}

attribute_names! {
    ALLOCALIGN = 80, "allocalign", Flag, PARAMETER where since(15);
    ALLOCPTR = 81, "allocptr", Flag, PARAMETER where since(15);
    ALWAYSINLINE = 2, "alwaysinline", Flag, FUNCTION;
    ARGMEMONLY = 45, "argmemonly", Flag, FUNCTION;
    BUILTIN = 35, "builtin", Flag, FUNCTION;
    COLD = 36, "cold", Flag, FUNCTION;
    CONVERGENT = 43, "convergent", Flag, FUNCTION;
    CORO_ONLY_DESTROY_WHEN_COMPLETE = 90, "coro_only_destroy_when_complete", Flag, FUNCTION where since(18);
    CORO_ELIDE_SAFE = 98, "coro_elide_safe", Flag, FUNCTION where since(20);
    DEAD_ON_RETURN = 103, "dead_on_return", Flag(DeadOnReturn), PARAMETER where since(21);
    DEAD_ON_UNWIND = 91, "dead_on_unwind", Flag, PARAMETER where since(18);
    DISABLE_SANITIZER_INSTRUMENTATION = 78, "disable_sanitizer_instrumentation", Flag, FUNCTION where since(14);
    FLATTEN = 108, "flatten", Flag, FUNCTION where since(23);
    FN_RET_THUNK_EXTERN = 84, "fn_ret_thunk_extern", Flag, FUNCTION where since(15);
    HOT = 72, "hot", Flag, FUNCTION where since(12);
    HYBRID_PATCHABLE = 95, "hybrid_patchable", Flag, FUNCTION where since(19);
    IMMARG = 60, "immarg", Flag, PARAMETER where since(9);
    INREG = 5, "inreg", Flag, PARAMETER | RESULT;
    INACCESSIBLEMEMONLY = 49, "inaccessiblememonly", Flag, FUNCTION;
    INACCESSIBLEMEM_OR_ARGMEMONLY = 50, "inaccessiblemem_or_argmemonly", Flag, FUNCTION;
    INLINEHINT = 4, "inlinehint", Flag, FUNCTION;
    JUMPTABLE = 40, "jumptable", Flag, FUNCTION;
    MINSIZE = 6, "minsize", Flag, FUNCTION;
    MUSTPROGRESS = 70, "mustprogress", Flag, FUNCTION where since(12);
    NAKED = 7, "naked", Flag, FUNCTION;
    NEST = 8, "nest", Flag, PARAMETER;
    NOALIAS = 9, "noalias", Flag, PARAMETER | RESULT;
    NOBUILTIN = 10, "nobuiltin", Flag, FUNCTION;
    NOCALLBACK = 71, "nocallback", Flag, FUNCTION where since(12);
    NOCAPTURE = 11, "nocapture", Flag, PARAMETER;
    NOCF_CHECK = 56, "nocf_check", Flag, FUNCTION;
    NOCREATEUNDEFORPOISON = 105, "nocreateundeforpoison", Flag, FUNCTION where since(22);
    NODIVERGENCESOURCE = 100, "nodivergencesource", Flag, FUNCTION where since(20);
    NODUPLICATE = 12, "noduplicate", Flag, FUNCTION;
    NOEXT = 99, "noext", Flag, PARAMETER | RESULT where since(20);
    NOFREE = 62, "nofree", Flag, FUNCTION | PARAMETER where since(9);
    NOIPA = 109, "noipa", Flag, FUNCTION where since(23);
    NOIMPLICITFLOAT = 13, "noimplicitfloat", Flag, FUNCTION;
    NOINLINE = 14, "noinline", Flag, FUNCTION;
    NOMERGE = 66, "nomerge", Flag, FUNCTION where since(11);
    NOOUTLINE = 107, "nooutline", Flag, FUNCTION where since(23);
    NOPROFILE = 73, "noprofile", Flag, FUNCTION where since(13);
    NORECURSE = 48, "norecurse", Flag, FUNCTION;
    NOREDZONE = 16, "noredzone", Flag, FUNCTION;
    NORETURN = 17, "noreturn", Flag, FUNCTION;
    NOSANITIZE_BOUNDS = 79, "nosanitize_bounds", Flag, FUNCTION where since(15);
    NOSANITIZE_COVERAGE = 76, "nosanitize_coverage", Flag, FUNCTION where since(13);
    NOSYNC = 63, "nosync", Flag, FUNCTION where since(9);
    NOUNDEF = 68, "noundef", Flag, PARAMETER | RESULT where since(11);
    NOUNWIND = 18, "nounwind", Flag, FUNCTION;
    NONLAZYBIND = 15, "nonlazybind", Flag, FUNCTION;
    NONNULL = 39, "nonnull", Flag, PARAMETER | RESULT;
    NULL_POINTER_IS_VALID = 67, "null_pointer_is_valid", Flag, FUNCTION where since(11);
    OPTFORFUZZING = 57, "optforfuzzing", Flag, FUNCTION;
    OPTDEBUG = 88, "optdebug", Flag, FUNCTION where since(18);
    OPTSIZE = 19, "optsize", Flag, FUNCTION;
    OPTNONE = 37, "optnone", Flag, FUNCTION;
    PRESPLITCOROUTINE = 83, "presplitcoroutine", Flag, FUNCTION where since(15);
    READNONE = 20, "readnone", Flag, PARAMETER;
    READONLY = 21, "readonly", Flag, PARAMETER;
    RETURNED = 22, "returned", Flag, PARAMETER;
    RETURNS_TWICE = 23, "returns_twice", Flag, FUNCTION;
    SIGNEXT = 24, "signext", Flag, PARAMETER | RESULT;
    SAFESTACK = 44, "safestack", Flag, FUNCTION;
    SANITIZE_ADDRESS = 30, "sanitize_address", Flag, FUNCTION;
    SANITIZE_ALLOC_TOKEN = 104, "sanitize_alloc_token", Flag, FUNCTION where since(22);
    SANITIZE_HWADDRESS = 55, "sanitize_hwaddress", Flag, FUNCTION;
    SANITIZE_MEMTAG = 64, "sanitize_memtag", Flag, FUNCTION where since(9);
    SANITIZE_MEMORY = 32, "sanitize_memory", Flag, FUNCTION;
    SANITIZE_NUMERICAL_STABILITY = 93, "sanitize_numerical_stability", Flag, FUNCTION where since(19);
    SANITIZE_REALTIME = 96, "sanitize_realtime", Flag, FUNCTION where since(20);
    SANITIZE_REALTIME_BLOCKING = 97, "sanitize_realtime_blocking", Flag, FUNCTION where since(20);
    SANITIZE_THREAD = 31, "sanitize_thread", Flag, FUNCTION;
    SANITIZE_TYPE = 101, "sanitize_type", Flag, FUNCTION where since(20);
    SHADOWCALLSTACK = 58, "shadowcallstack", Flag, FUNCTION;
    SKIPPROFILE = 85, "skipprofile", Flag, FUNCTION where since(16);
    SPECULATABLE = 53, "speculatable", Flag, FUNCTION;
    SPECULATIVE_LOAD_HARDENING = 59, "speculative_load_hardening", Flag, FUNCTION where since(8);
    SSP = 26, "ssp", Flag, FUNCTION;
    SSPREQ = 27, "sspreq", Flag, FUNCTION;
    SSPSTRONG = 28, "sspstrong", Flag, FUNCTION;
    STRICTFP = 54, "strictfp", Flag, FUNCTION;
    SWIFTASYNC = 75, "swiftasync", Flag, PARAMETER where since(13);
    SWIFTERROR = 47, "swifterror", Flag, PARAMETER;
    SWIFTSELF = 46, "swiftself", Flag, PARAMETER;
    WILLRETURN = 61, "willreturn", Flag, FUNCTION where since(9);
    WRITABLE = 89, "writable", Flag, PARAMETER where since(18);
    WRITEONLY = 52, "writeonly", Flag, PARAMETER;
    ZEROEXT = 34, "zeroext", Flag, PARAMETER | RESULT;
    BYREF = 69, "byref", Typed, PARAMETER where since(12);
    BYVAL = 3, "byval", Typed, PARAMETER;
    ELEMENTTYPE = 77, "elementtype", Typed, PARAMETER where since(13);
    INALLOCA = 38, "inalloca", Typed, PARAMETER;
    PREALLOCATED = 65, "preallocated", Typed, FUNCTION | PARAMETER where since(11);
    SRET = 29, "sret", Typed, PARAMETER;
    ALIGN = 1, "align", Integer(Align), PARAMETER | RESULT;
    ALLOCKIND = 82, "allockind", Integer(AllocKind), FUNCTION where since(15);
    ALLOCSIZE = 51, "allocsize", Integer(AllocSize), FUNCTION;
    CAPTURES = 102, "captures", Integer(Captures), PARAMETER where since(20);
    DENORMAL_FPENV = 106, "denormal_fpenv", Integer(DenormalEnvironment), FUNCTION where since(23);
    DEREFERENCEABLE = 41, "dereferenceable", Integer(Dereferenceable), PARAMETER | RESULT;
    DEREFERENCEABLE_OR_NULL = 42, "dereferenceable_or_null", Integer(DereferenceableOrNull), PARAMETER | RESULT;
    MEMORY = 86, "memory", Integer(Memory), FUNCTION where since(16);
    NOFPCLASS = 87, "nofpclass", Integer(FloatClasses), PARAMETER | RESULT where since(17);
    ALIGNSTACK = 25, "alignstack", Integer(StackAlign), FUNCTION | PARAMETER | RESULT;
    UWTABLE = 33, "uwtable", Integer(UnwindTable), FUNCTION;
    VSCALE_RANGE = 74, "vscale_range", Integer(VscaleRange), FUNCTION where since(13);
    RANGE = 92, "range", Range, PARAMETER | RESULT where since(19);
    INITIALIZES = 94, "initializes", RangeList, PARAMETER where since(19);
}

/// By an attribute's number: its position in `ATTRIBUTE_ROWS`.
const RANKS: [u8; 256] = {
    let (mut ranks, mut row) = ([u8::MAX; 256], 0);
    while row < ATTRIBUTE_ROWS.len() {
        ranks[ATTRIBUTE_ROWS[row].name.0 as usize] = row as u8;
        row += 1;
    }
    ranks
};

/// For an attribute that gained its type late: the features of having none, and of having one.
pub(crate) fn type_features(name: AttributeName) -> Option<(Feature, Feature)> {
    match name {
        AttributeName::BYVAL => Some((Feature::UntypedByVal, Feature::TypedByVal)),
        AttributeName::SRET => Some((Feature::UntypedStructReturn, Feature::TypedStructReturn)),
        AttributeName::INALLOCA => Some((Feature::UntypedInAlloca, Feature::TypedInAlloca)),
        _ => None,
    }
}

impl AttributeName {
    /// Whether LLVM takes the attribute for absent when its value is zero. Zig writes `align 0`.
    pub(crate) fn is_absent_at_zero(self) -> bool {
        use AttributeName as A;
        [A::ALIGN, A::ALIGNSTACK, A::DEREFERENCEABLE, A::DEREFERENCEABLE_OR_NULL, A::NOFPCLASS, A::UWTABLE]
            .contains(&self)
    }

    /// The position in `ATTRIBUTE_ROWS` and in `NAMES`, which is past their ends for an unknown attribute.
    #[inline]
    pub(crate) fn rank(self) -> usize {
        RANKS.get(self.0 as usize).copied().unwrap_or(u8::MAX).into()
    }

    pub(crate) fn row(self) -> Option<&'static AttributeRow> {
        ATTRIBUTE_ROWS.get(self.rank())
    }

    pub(crate) fn syntax(self) -> Option<&'static Syntax> {
        self.row()?.syntax.as_ref()
    }

    /// Whether a release knows the attribute.
    pub(crate) fn is_in(self, release: Release) -> bool {
        Self::NAMES.releases.get(self.rank()).is_some_and(|releases| releases.contains(release))
    }
}
