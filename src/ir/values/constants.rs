//! Constants. Nothing is folded: an expression stays as it was made.

use crate::ir::release::{InReleases, Releases, until};
use crate::ir::schema::{Record, records};
use crate::ir::word::{BlockId, ConstId, GlobalId, TypeId};
use crate::ir::{BinaryOp, CastOp, Flags, Predicate, UnaryOp, globals};

// The first field of every kind is its type.
records! {
    /// A constant, to match on.
    enum ConstantKind {
        /// The address of a global.
        Global(GlobalId),
    }

    /// `null`, `none` or `zeroinitializer`. The zero of an integer or float type is an `Integer` or a `Float`.
    Null = "" { ty: TypeId }
    /// `undef`
    Undef = "undef" { ty: TypeId }
    /// `poison`
    Poison = "poison" where since(12) { ty: TypeId }
    /// An integer of up to 64 bits, or a vector of copies of one.
    Integer = "" {
        ty: TypeId,
        /// It is sign-extended from the type's width, so `true` is -1.
        value: i64,
    }
    /// An integer of more than 64 bits, or a vector of copies of one.
    WideInteger = "" {
        ty: TypeId,
        /// It is two's complement and little-endian, in the fewest bytes that sign-extend to it: none for zero.
        bytes: &'a [u8],
    }
    /// A floating-point number, or a vector of copies of one.
    Float = "" {
        ty: TypeId,
        /// The low 64 bits of the number's bit pattern: for `x86_fp80`, the significand.
        bits: u64,
        /// The bits above those.
        high_bits: u64,
    }
    /// A struct, array or vector, element by element.
    Aggregate = "" { ty: TypeId } [elements: ConstId]
    /// An array or vector of plain integers or floats, strings among them.
    Data = "" {
        ty: TypeId,
        /// The elements are end to end, each little-endian. A C string includes its zero.
        bytes: &'a [u8],
    }
    /// `add (...)` and its kin.
    Binary = "" { ty: TypeId, op: BinaryOp, left: ConstId, right: ConstId, flags: Flags }
    /// `fneg (...)`, from LLVM 8 to 15.
    Unary = "" where between(8, 15) { ty: TypeId, op: UnaryOp, operand: ConstId }
    /// `ptrtoint (... to T)` and its kin.
    Cast = "" { ty: TypeId, op: CastOp, operand: ConstId }
    /// `getelementptr (...)`
    GetElementPtr = "getelementptr" {
        ty: TypeId,
        source_type: TypeId,
        flags: Flags,
        /// With `in_range_end`, the integers of `inrange(start, end)`.
        in_range_start: Option<ConstId> where since(19),
        in_range_end: Option<ConstId> where since(19),
        /// Which of the indices is marked `inrange`, up to LLVM 18.
        in_range_index: Option<u32> where until(18),
        pointer: ConstId,
    } [indices: ConstId]
    /// `select (...)`, up to LLVM 16.
    Select = "select" where until(16) { ty: TypeId, condition: ConstId, if_true: ConstId, if_false: ConstId }
    /// `icmp` or `fcmp (...)`, up to LLVM 18.
    Compare = "" where until(18) { ty: TypeId, predicate: Predicate, left: ConstId, right: ConstId }
    /// `extractelement (...)`
    ExtractElement = "extractelement" { ty: TypeId, vector: ConstId, index: ConstId }
    /// `insertelement (...)`
    InsertElement = "insertelement" { ty: TypeId, vector: ConstId, element: ConstId, index: ConstId }
    /// `shufflevector (...)`
    ShuffleVector = "shufflevector" { ty: TypeId, left: ConstId, right: ConstId, mask: ConstId }
    /// `blockaddress(@function, %block)`
    BlockAddress = "blockaddress" { ty: TypeId, function: GlobalId, block: BlockId }
    /// `dso_local_equivalent @function`
    DsoLocalEquivalent = "dso_local_equivalent" where since(13) { ty: TypeId, global: GlobalId }
    /// `no_cfi @function`
    NoCfi = "no_cfi" where since(14) { ty: TypeId, global: GlobalId }
    /// `ptrauth (...)`
    PointerAuth = "ptrauth" where since(19) {
        ty: TypeId,
        pointer: ConstId,
        key: ConstId,
        discriminator: ConstId,
        address_discriminator: ConstId,
        /// Modules older than LLVM 22 have none.
        deactivation_symbol: Option<ConstId> where since(22),
    }
    /// Inline assembly, which only a call may use, as its callee.
    InlineAsm = "asm" {
        ty: TypeId,
        function_type: TypeId,
        assembly: &'a [u8],
        constraints: &'a [u8],
        has_side_effects: bool,
        aligns_stack: bool,
        is_intel_dialect: bool,
        can_unwind: bool where since(13),
    }
}

/// A view of a constant.
#[derive(Clone, Copy)]
pub struct Constant<'a> {
    pub(crate) id: ConstId,
    /// The global's record, for the address of one.
    pub(crate) record: Record<'a>,
}

const _: () = assert!(globals::at::Variable::ty == at::Null::ty);

impl<'a> Constant<'a> {
    /// The constant's type.
    #[inline]
    pub fn ty(&self) -> TypeId {
        self.record.get(at::Null::ty)
    }

    /// The kind of constant, with its fields.
    #[inline]
    pub fn kind(&self) -> ConstantKind<'a> {
        self.id.as_global().map_or_else(|| ConstantKind::of(self.record), ConstantKind::Global)
    }

    /// The sign-extended value, if this is an integer that fits in 64 signed bits.
    #[inline]
    pub fn as_i64(&self) -> Option<i64> {
        match self.kind() {
            ConstantKind::Integer(integer) => Some(integer.value()),
            ConstantKind::WideInteger(wide) if wide.bytes().len() <= 8 => Some(sign_extend(wide.bytes())),
            _ => None,
        }
    }
}

/// The name of a constant expression that LLVM has removed, and the releases that have it.
pub(crate) fn removed_expression(constant: ConstantKind<'_>) -> Option<(&'static str, Releases)> {
    use BinaryOp as B;
    Some(match constant {
        ConstantKind::Unary(unary) => (unary.op().name()?, Kind::Unary.releases()),
        ConstantKind::Select(_) => (Kind::Select.schema().label, Kind::Select.releases()),
        ConstantKind::Compare(compare) => (compare.predicate().name()?, Kind::Compare.releases()),
        ConstantKind::Binary(binary) => {
            let releases = match binary.op() {
                B::ADD | B::SUB | B::XOR => return None,
                B::MUL => until(20),
                B::SHL => until(18),
                B::AND | B::OR | B::LSHR | B::ASHR => until(17),
                _ => until(14),
            };
            (binary.op().name()?, releases)
        }
        ConstantKind::Cast(cast) if (CastOp::ZEXT..=CastOp::FPEXT).contains(&cast.op()) => {
            (cast.op().name()?, until(17))
        }
        _ => return None,
    })
}

impl std::fmt::Debug for Constant<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kind().fmt(f)
    }
}

/// Cuts a little-endian two's complement number to `bits`, and gives the bytes that a `WideInteger` stores.
/// Missing bytes are taken to repeat the sign.
pub(crate) fn shortest_signed(bytes: &[u8], bits: u32) -> Vec<u8> {
    let width = bits.div_ceil(8) as usize;
    let mut bytes = bytes[..bytes.len().min(width)].to_vec();
    if let (true, Some(top)) = (bytes.len() == width, bytes.last_mut()) {
        let spare = bits.wrapping_neg() % 8;
        *top = ((*top << spare) as i8 >> spare) as u8;
    }
    while let Some((&top, rest)) = bytes.split_last() {
        if top != rest.last().map_or(0, |&below| (below as i8 >> 7) as u8) {
            break;
        }
        bytes.pop();
    }
    bytes
}

/// The value of up to eight little-endian bytes in two's complement.
pub(crate) fn sign_extend(bytes: &[u8]) -> i64 {
    let sign = bytes.last().map_or(0, |&top| i64::from(top as i8 >> 7));
    bytes.iter().rev().fold(sign, |value, &byte| value << 8 | i64::from(byte))
}
