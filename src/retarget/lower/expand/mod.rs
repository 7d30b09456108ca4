//! The code that takes the place of an intrinsic that a release lacks.
//!
//! The call has the signature that its own release gives the intrinsic. An expansion may call other intrinsics, which
//! are expanded in turn. It gives `None` where it cannot be done, and the call is then refused.

mod floats;
mod integers;
mod library;
mod others;
mod vectors;

use super::{Lowerer, Lowering};
use crate::ir::release::{Releases, since};
use crate::ir::word::Word;
use crate::ir::{Release, TypeId};

/// The widest integer that is worked on bit by bit, or in twice its width.
pub(super) const MOST_BITS: u32 = 128;

/// A call of an intrinsic.
pub(super) struct Site<'a> {
    /// Without `llvm.` and without types.
    pub(super) name: &'a str,
    pub(super) ty: TypeId,
    pub(super) arguments: &'a [Word],
    pub(super) attributes: Word,
}

impl Site<'_> {
    fn first<const N: usize>(&self) -> Option<[Word; N]> {
        self.arguments.first_chunk().copied()
    }
}

/// Gives the result, or null for none.
type Expand = fn(&mut Lowerer<'_>, &Site<'_>) -> Option<Word>;

pub(super) struct Expansion {
    /// One that ends in `.` stands for all that start so.
    pub(super) names: &'static [&'static str],
    pub(super) rule: Lowering,
    /// The releases whose code generators all take it. In others it is expanded although they have it.
    pub(super) usable: Releases,
    /// The releases in which it means what the expansion does.
    meaning: Releases,
    /// Whether some calls have a better older form than the one that all have.
    pub(super) is_tried_first: bool,
    expand: Expand,
}

const fn by(rule: Lowering, names: &'static [&'static str], expand: Expand) -> Expansion {
    Expansion { names, rule, usable: Releases::ALL, meaning: Releases::ALL, is_tried_first: false, expand }
}

const fn exact(names: &'static [&'static str], expand: Expand) -> Expansion {
    by(Lowering::IntrinsicExpansion, names, expand)
}

const fn exact_before(first: u32, names: &'static [&'static str], expand: Expand) -> Expansion {
    Expansion { usable: since(first), ..exact(names, expand) }
}

const fn hint(names: &'static [&'static str], expand: Expand) -> Expansion {
    by(Lowering::IntrinsicHint, names, expand)
}

pub(super) const EXPANSIONS: &[Expansion] = &[
    exact(&["smax", "smin", "umax", "umin"], integers::extreme),
    exact(&["abs"], integers::magnitude),
    exact(&["scmp", "ucmp"], integers::three_way),
    exact(&["uadd.sat", "usub.sat"], integers::unsigned_saturating),
    exact(&["sadd.sat", "ssub.sat"], integers::signed_saturating),
    exact(&["sshl.sat", "ushl.sat"], integers::saturating_shift),
    exact_before(8, &["fshl", "fshr"], integers::funnel_shift),
    exact(&["smul.fix", "umul.fix", "smul.fix.sat", "umul.fix.sat"], integers::fixed_product),
    exact(&["clmul"], integers::carryless_product),
    exact(&["pdep", "pext"], integers::move_bits),
    exact(&["masked.sdiv", "masked.srem", "masked.udiv", "masked.urem"], integers::masked_division),
    exact(&["sadd.with.overflow", "ssub.with.overflow"], vectors::by_lane),
    exact(&["smul.with.overflow"], integers::checked_product),
    exact(&["uadd.with.overflow", "usub.with.overflow", "umul.with.overflow"], vectors::by_lane),
    exact_before(19, &["maximum", "minimum"], floats::extreme),
    exact_before(21, &["maximumnum", "minimumnum"], floats::extreme_number),
    exact(&["fptosi.sat", "fptoui.sat"], floats::saturating_conversion),
    exact(&["is.fpclass"], floats::is_in_class),
    exact(&["ldexp"], floats::scale),
    exact(&["frexp"], floats::split_exponent),
    exact(&["modf"], floats::split_fraction),
    exact(&["sincos"], floats::sine_and_cosine),
    exact(&["roundeven"], floats::round_to_even),
    exact(&["lrint", "llrint", "lround", "llround"], floats::round_to_integer),
    by(
        Lowering::LibraryCall,
        &["tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp10"],
        library::math,
    ),
    by(Lowering::LibraryCall, &["objc."], library::objective_c),
    exact_before(19, &["vector.reduce.fmaximum", "vector.reduce.fminimum"], vectors::reduce),
    exact_before(12, &["vector.reduce."], vectors::reduce),
    Expansion { meaning: since(9), ..exact_before(12, &["experimental.vector.reduce."], vectors::reduce) },
    exact(&["vector.partial.reduce.add", "vector.partial.reduce.fadd"], vectors::partial_sum),
    exact(&["experimental.vector.partial.reduce.add"], vectors::partial_sum),
    exact(&["vector.reverse", "experimental.vector.reverse"], vectors::reverse),
    exact(
        &["vector.splice", "vector.splice.left", "vector.splice.right", "experimental.vector.splice"],
        vectors::splice,
    ),
    // Old code generators take these only for parts that fit a register.
    Expansion { is_tried_first: true, ..exact(&["vector.extract", "experimental.vector.extract"], vectors::extract) },
    Expansion { is_tried_first: true, ..exact(&["vector.insert", "experimental.vector.insert"], vectors::insert) },
    exact(
        &["vector.interleave2", "vector.interleave3", "vector.interleave4", "vector.interleave5"],
        vectors::interleave,
    ),
    exact(&["vector.interleave6", "vector.interleave7", "vector.interleave8"], vectors::interleave),
    exact(&["experimental.vector.interleave2"], vectors::interleave),
    exact(&["vector.deinterleave2", "vector.deinterleave3", "vector.deinterleave4"], vectors::deinterleave),
    exact(&["vector.deinterleave5", "vector.deinterleave6", "vector.deinterleave7"], vectors::deinterleave),
    exact(&["vector.deinterleave8", "experimental.vector.deinterleave2"], vectors::deinterleave),
    exact(&["stepvector", "experimental.stepvector"], vectors::steps),
    Expansion { meaning: since(12), ..exact_before(12, &["get.active.lane.mask"], vectors::active_lanes) },
    exact(&["experimental.cttz.elts"], vectors::first_set_lane),
    exact(&["experimental.vector.extract.last.active"], vectors::last_active_lane),
    exact(&["threadlocal.address"], others::operand),
    exact(&["ptrmask"], others::mask_pointer),
    exact(&["experimental.memset.pattern"], others::fill),
    Expansion { is_tried_first: true, ..exact(&["nvvm.barrier.cta.sync.aligned.all"], others::barrier) },
    exact(&["nvvm.barrier.cta.red.popc.aligned.all"], others::voting_barrier),
    exact(&["nvvm.barrier.cta.red.and.aligned.all", "nvvm.barrier.cta.red.or.aligned.all"], others::voting_barrier),
    exact(&["nvvm.fabs", "nvvm.fabs.ftz", "nvvm.ex2.approx", "nvvm.ex2.approx.ftz"], others::by_type_letter),
    hint(&["memcpy.inline", "memset.inline"], others::not_inline),
    Expansion { usable: since(20), ..hint(&["expect.with.probability"], others::expect) },
    hint(&["annotation", "ptr.annotation"], others::operand),
    hint(&["is.constant"], others::no),
    hint(&["allow.runtime.check", "allow.ubsan.check", "experimental.widenable.condition"], others::yes),
    hint(&["experimental.noalias.scope.decl", "var.annotation"], others::nothing),
    by(Lowering::Instrumentation, &["ubsantrap"], others::trap),
    by(Lowering::Instrumentation, &["pseudoprobe"], others::nothing),
    by(Lowering::VariableLocation, &["fake.use"], others::nothing),
];

impl Expansion {
    pub(super) fn of(name: &str, from: Release) -> Option<&'static Self> {
        let is_it = |listed: &&str| *listed == name || listed.ends_with('.') && name.starts_with(listed);
        EXPANSIONS.iter().find(|row| row.names.iter().any(is_it) && from.has(row.meaning))
    }

    pub(super) fn expand(&self, lowerer: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
        let outer = std::mem::take(&mut lowerer.frame.is_ill_typed);
        let first = lowerer.out.body.insts.len();
        let value = (self.expand)(lowerer, site);
        // LLVM lets an intrinsic have types that make no sense for its operation.
        let (module, body) = (&*lowerer.module, &lowerer.out.body);
        let fits = body.insts[first..].iter().filter(|inst| !inst.kind.is_call()).all(|inst| {
            module.check_operand_types(inst.kind, inst.ty, body.record_words(inst), |it| lowerer.type_of(it)).is_ok()
        });
        let fits = !std::mem::replace(&mut lowerer.frame.is_ill_typed, outer) && fits;
        value.filter(|&value| fits && (value.is_null() || lowerer.type_of(value) == site.ty))
    }
}

/// The static spelling of a name that has a row.
fn listed(name: &str) -> Option<&'static str> {
    EXPANSIONS.iter().flat_map(|row| row.names).copied().find(|&listed| listed == name)
}
