//! Intrinsics on floats, and on vectors of them.

use super::{Lowerer, Site, vectors};
use crate::ir::word::Word;
use crate::ir::{BinaryOp as B, CastOp, Predicate as P, TypeId, constants, types};

/// Where the parts of a float lie. A `ppc_fp128`, which is two floats, has none.
#[derive(Clone, Copy)]
struct Format {
    /// The place of the lowest bit of the exponent.
    shift: u32,
    exponent_bits: u32,
    /// The bit before the point, where that is stored.
    leading: u128,
}

impl Format {
    fn of(e: &Lowerer<'_>, ty: TypeId) -> Option<Self> {
        let (shift, exponent_bits, leading) = match e.module.type_code(e.module.scalar_type(ty)) {
            types::Kind::Half => (10, 5, 0),
            types::Kind::BFloat => (7, 8, 0),
            types::Kind::Float => (23, 8, 0),
            types::Kind::Double => (52, 11, 0),
            types::Kind::X86Fp80 => (64, 15, 1 << 63),
            types::Kind::Fp128 => (112, 15, 0),
            _ => return None,
        };
        Some(Self { shift, exponent_bits, leading })
    }

    /// It is also the greatest exponent.
    fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    fn precision(self) -> i32 {
        self.shift as i32 + i32::from(self.leading == 0)
    }

    fn sign(self) -> u128 {
        1 << (self.shift + self.exponent_bits)
    }

    /// The bits of 2^exponent, or of infinity if that is too great.
    fn power(self, exponent: i32) -> u128 {
        ((exponent.min(self.bias() + 1) + self.bias()) as u128) << self.shift | self.leading
    }

    fn infinity(self) -> u128 {
        self.power(self.bias() + 1)
    }

    fn least_normal(self) -> u128 {
        self.power(1 - self.bias())
    }
}

fn float(e: &mut Lowerer<'_>, ty: TypeId, bits: u128) -> Word {
    let words = [e.module.scalar_type(ty).0, e.module.int_word(bits as u64), e.module.int_word((bits >> 64) as u64)];
    let lane = e.module.intern_constant(constants::Kind::Float, &words);
    e.splat(ty, lane.0)
}

impl Lowerer<'_> {
    /// `fneg` changes only the sign, even of a NaN, which `fsub` does not promise.
    pub(in crate::retarget::lower) fn negate(&mut self, value: Word) -> Option<Word> {
        let ty = self.type_of(value);
        let signs = Format::of(self, ty).map_or(1 << 127 | 1 << 63, Format::sign);
        let bits = self.bits_of(value);
        let flipped = self.binary_with(B::XOR, bits, signs as i128);
        Some(self.cast(CastOp::BITCAST, flipped, ty))
    }
}

/// A NaN wins, and -0 is below +0.
fn extreme_of(e: &mut Lowerer<'_>, is_greatest: bool, a: Word, b: Word) -> Word {
    let (ty, apart) = (e.type_of(a), e.pick(if is_greatest { P::FOGT } else { P::FOLT }, a, b));
    let [a_bits, b_bits] = [a, b].map(|value| e.bits_of(value));
    let merged = e.binary(if is_greatest { B::AND } else { B::OR }, a_bits, b_bits);
    let (merged, are_equal) = (e.cast(CastOp::BITCAST, merged, ty), e.compare(P::FOEQ, a, b));
    let (ordered, has_nan, nan) =
        (e.select(are_equal, merged, apart), e.compare(P::FUNO, a, b), e.binary(B::FADD, a, b));
    e.select(has_nan, nan, ordered)
}

pub(super) fn extreme(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [a, b] = site.first()?;
    Some(extreme_of(e, site.name.starts_with("max"), a, b))
}

pub(super) fn extreme_number(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [a, b] = site.first()?;
    let [a, b] = [(a, b), (b, a)].map(|(own, other)| {
        let is_nan = e.compare(P::FUNO, own, own);
        e.select(is_nan, other, own)
    });
    Some(extreme_of(e, site.name.starts_with("max"), a, b))
}

/// The bounds are powers of two, which every format holds exactly or as infinity.
pub(super) fn saturating_conversion(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([x], is_signed) = (site.first()?, site.name == "fptosi.sat");
    let (ty, zero) = (e.type_of(x), e.zero(site.ty));
    let format = Format::of(e, ty)?;
    let bound = format.power(e.lane_bits(site.ty) as i32 - i32::from(is_signed));
    let mut result = e.cast(if is_signed { CastOp::FPTOSI } else { CastOp::FPTOUI }, x, site.ty);
    let cases = if is_signed {
        let (least, greatest) = (e.signed_limit(site.ty, false), e.signed_limit(site.ty, true));
        vec![(P::FOGE, bound, greatest), (P::FOLE, bound | format.sign(), least), (P::FUNO, 0, zero)]
    } else {
        vec![(P::FOGE, bound, e.integer(site.ty, -1)), (P::FULE, 0, zero)]
    };
    for (predicate, bits, value) in cases {
        let bound = float(e, ty, bits);
        let holds = e.compare(predicate, x, bound);
        result = e.select(holds, value, result);
    }
    Some(result)
}

fn is_within(e: &mut Lowerer<'_>, bits: Word, start: u128, end: u128) -> Word {
    let offset = e.binary_with(B::SUB, bits, start as i128);
    e.compare_with(P::ULT, offset, end.wrapping_sub(start) as i128)
}

/// Each class is a range of bit patterns, so no float is compared and nothing is raised.
pub(super) fn is_in_class(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [x, mask] = site.first()?;
    let (format, mask) = (Format::of(e, e.type_of(x))?, e.unsigned_of(mask)?);
    let (infinity, sign) = (format.infinity(), format.sign());
    let quiet = infinity | 1 << (format.precision() - 2);
    // The bits of the mask for the negative and the positive half, and the range.
    let classes = [
        (0, 0, infinity + 1, quiet),
        (1, 1, quiet, sign),
        (2, 9, infinity, infinity + 1),
        (3, 8, format.least_normal(), infinity),
        (4, 7, 1, format.least_normal()),
        (5, 6, 0, 1),
    ];
    let bits = e.bits_of(x);
    let (magnitude, mut result) = (e.binary_with(B::AND, bits, (sign - 1) as i128), None);
    for (negative, positive, start, end) in classes {
        let holds = match [negative, positive].map(|place| mask >> place & 1 == 1) {
            [true, true] => is_within(e, magnitude, start, end),
            [true, false] => is_within(e, bits, sign | start, sign | end),
            [false, true] => is_within(e, bits, start, end),
            [false, false] => continue,
        };
        result = Some(result.map_or(holds, |earlier| e.binary(B::OR, earlier, holds)));
    }
    Some(result.unwrap_or_else(|| e.zero(site.ty)))
}

/// Multiplies by at most three powers of two. Only the last can round: the steps down stop short of the denormals by
/// the whole precision.
pub(super) fn scale(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([mut x, exponent], format) = (site.first()?, Format::of(e, site.ty)?);
    if e.module.type_code(e.module.scalar_type(site.ty)) == types::Kind::Half {
        let ty = e.in_lanes_of(site.ty, TypeId::FLOAT);
        let arguments = [e.cast(CastOp::FPEXT, x, ty), exponent];
        let wide = scale(e, &Site { ty, arguments: &arguments, ..*site })?;
        return Some(e.cast(CastOp::FPTRUNC, wide, site.ty));
    }
    (e.module.vector_shape(e.type_of(exponent)) == e.module.vector_shape(site.ty)).then_some(())?;
    let counts = e.integers_like(site.ty, e.lane_bits(e.type_of(exponent)).max(32));
    let mut rest = e.cast(CastOp::SEXT, exponent, counts);
    let (greatest, least) = (format.bias(), 1 - format.bias());
    for (beyond, within, bound, step) in
        [(P::SGT, P::SLT, greatest, greatest), (P::SLT, P::SGT, least, least + format.precision())]
    {
        let (bound, factor) = (e.integer(counts, bound), float(e, site.ty, format.power(step)));
        for _ in 0..2 {
            let is_beyond = e.compare(beyond, rest, bound);
            let (scaled, less) = (e.binary(B::FMUL, x, factor), e.binary_with(B::SUB, rest, step));
            (x, rest) = (e.select(is_beyond, scaled, x), e.select(is_beyond, less, rest));
        }
        rest = e.pick(within, rest, bound);
    }
    let (biased, patterns) =
        (e.binary_with(B::ADD, rest, format.bias()), e.integers_like(site.ty, e.lane_bits(site.ty)));
    let biased = e.resize(CastOp::ZEXT, biased, patterns);
    let power = e.binary_with(B::SHL, biased, format.shift);
    let power = e.binary_with(B::OR, power, format.leading as i128);
    let power = e.cast(CastOp::BITCAST, power, site.ty);
    Some(e.binary(B::FMUL, x, power))
}

pub(super) fn split_exponent(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([x], counts) = (site.first()?, e.module.ty(site.ty).member(1)?);
    let (ty, format) = (e.type_of(x), Format::of(e, e.type_of(x))?);
    let (sign, bits) = (format.sign(), e.bits_of(x));
    let magnitude = e.binary_with(B::AND, bits, (sign - 1) as i128);
    let (is_number, is_denormal) =
        (is_within(e, magnitude, 1, format.infinity()), is_within(e, magnitude, 1, format.least_normal()));

    let factor = float(e, ty, format.power(format.precision()));
    let scaled = e.binary(B::FMUL, x, factor);
    let normal = e.select(is_denormal, scaled, x);
    let (bits, field) = (e.bits_of(normal), sign - (1 << format.shift));
    let fraction = e.binary_with(B::AND, bits, !field as i128);
    let fraction = e.binary_with(B::OR, fraction, format.power(-1) as i128);
    let fraction = e.cast(CastOp::BITCAST, fraction, ty);

    let exponent = e.binary_with(B::AND, bits, field as i128);
    let exponent = e.binary_with(B::LSHR, exponent, format.shift);
    let exponent = e.resize(CastOp::ZEXT, exponent, counts);
    let [plain, of_denormal] = [0, format.precision()].map(|more| e.integer(counts, format.bias() - 1 + more));
    let bias = e.select(is_denormal, of_denormal, plain);
    let (exponent, zero) = (e.binary(B::SUB, exponent, bias), e.zero(counts));
    let members = [e.select(is_number, fraction, x), e.select(is_number, exponent, zero)];
    Some(e.structure(site.ty, &members))
}

pub(super) fn split_fraction(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [x] = site.first()?;
    let ty = e.type_of(x);
    let (whole, zero) = (e.intrinsic("trunc", ty, &[x])?, e.zero(ty));
    // Infinity is whole, too.
    let (is_whole, difference) = (e.compare(P::FOEQ, x, whole), e.binary(B::FSUB, x, whole));
    let fraction = e.select(is_whole, zero, difference);
    let fraction = e.intrinsic("copysign", ty, &[fraction, x])?;
    Some(e.structure(site.ty, &[fraction, whole]))
}

pub(super) fn sine_and_cosine(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [x] = site.first()?;
    let members = [e.intrinsic("sin", e.type_of(x), &[x])?, e.intrinsic("cos", e.type_of(x), &[x])?];
    Some(e.structure(site.ty, &members))
}

/// Outside the constrained intrinsics, the rounding mode is the default.
pub(super) fn round_to_even(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    e.intrinsic("nearbyint", site.ty, site.arguments)
}

pub(super) fn round_to_integer(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    if e.module.vector_shape(site.ty).is_some() {
        return vectors::by_lane(e, site);
    }
    let [x] = site.first()?;
    let rounded = e.intrinsic(if site.name.ends_with("rint") { "rint" } else { "round" }, e.type_of(x), &[x])?;
    // What does not fit gives any number, but not poison.
    let saturating = Site { name: "fptosi.sat", arguments: &[rounded], ..*site };
    saturating_conversion(e, &saturating)
}
