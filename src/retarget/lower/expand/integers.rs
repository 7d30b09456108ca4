//! Intrinsics on integers, and on vectors of them. Those for signed integers start with `s`.

use super::{Lowerer, MOST_BITS, Site, vectors};
use crate::ir::word::Word;
use crate::ir::{BinaryOp as B, CastOp, Predicate as P};

fn is_signed(site: &Site<'_>) -> bool {
    site.name.starts_with('s')
}

pub(super) fn extreme(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [a, b] = site.first()?;
    let predicate =
        [[P::ULT, P::UGT], [P::SLT, P::SGT]][usize::from(is_signed(site))][usize::from(site.name.ends_with("max"))];
    Some(e.pick(predicate, a, b))
}

pub(super) fn magnitude(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([x], zero) = (site.first()?, e.zero(site.ty));
    let (is_negative, negated) = (e.compare(P::SLT, x, zero), e.binary(B::SUB, zero, x));
    Some(e.select(is_negative, negated, x))
}

pub(super) fn three_way(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [a, b] = site.first()?;
    let [above, below] = if is_signed(site) { [P::SGT, P::SLT] } else { [P::UGT, P::ULT] }.map(|predicate| {
        let holds = e.compare(predicate, a, b);
        e.cast(CastOp::ZEXT, holds, site.ty)
    });
    Some(e.binary(B::SUB, above, below))
}

pub(super) fn unsigned_saturating(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([a, b], is_sum) = (site.first()?, site.name == "uadd.sat");
    let result = e.binary(if is_sum { B::ADD } else { B::SUB }, a, b);
    let wraps = if is_sum { e.compare(P::ULT, result, a) } else { e.compare(P::ULT, a, b) };
    let limit = e.integer(site.ty, if is_sum { -1 } else { 0 });
    Some(e.select(wraps, limit, result))
}

/// The least integer for a negative value, and else the greatest.
fn limit_towards(e: &mut Lowerer<'_>, value: Word) -> Word {
    let ty = e.type_of(value);
    let (is_negative, least, greatest) =
        (e.compare_with(P::SLT, value, 0), e.signed_limit(ty, false), e.signed_limit(ty, true));
    e.select(is_negative, least, greatest)
}

pub(super) fn signed_saturating(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([a, b], is_sum) = (site.first()?, site.name == "sadd.sat");
    let result = e.binary(if is_sum { B::ADD } else { B::SUB }, a, b);
    // It has wrapped if it moved from `a` in another direction than `b` says.
    let (has_fallen, should_fall) =
        (e.compare(P::SLT, result, a), e.compare_with(if is_sum { P::SLT } else { P::SGT }, b, 0));
    let (wraps, limit) = (e.binary(B::XOR, has_fallen, should_fall), limit_towards(e, a));
    Some(e.select(wraps, limit, result))
}

pub(super) fn saturating_shift(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [a, amount] = site.first()?;
    let shifted = e.binary(B::SHL, a, amount);
    let back = e.binary(if is_signed(site) { B::ASHR } else { B::LSHR }, shifted, amount);
    let (fits, limit) =
        (e.compare(P::EQ, back, a), if is_signed(site) { limit_towards(e, a) } else { e.integer(site.ty, -1) });
    Some(e.select(fits, shifted, limit))
}

pub(super) fn funnel_shift(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([high, low, amount], bits) = (site.first()?, e.lane_bits(site.ty));
    let [(kept, towards), (other, away)] =
        if site.name == "fshl" { [(high, B::SHL), (low, B::LSHR)] } else { [(low, B::LSHR), (high, B::SHL)] };
    if bits == 1 {
        return Some(kept);
    }
    // The other half moves in two steps, since one step of the whole width would be poison.
    let (amount, last) = (e.binary_with(B::UREM, amount, bits), e.integer(site.ty, bits - 1));
    let (rest, other) = (e.binary(B::SUB, last, amount), e.binary_with(away, other, 1));
    let (kept, other) = (e.binary(towards, kept, amount), e.binary(away, other, rest));
    Some(e.binary(B::OR, kept, other))
}

pub(super) fn fixed_product(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([a, b, scale], bits) = (site.first()?, Some(e.lane_bits(site.ty)).filter(|&bits| bits <= MOST_BITS)?);
    let (extension, shift) = if is_signed(site) { (CastOp::SEXT, B::ASHR) } else { (CastOp::ZEXT, B::LSHR) };
    let (wide, scale) = (e.integers_like(site.ty, 2 * bits), e.unsigned_of(scale)?);
    let [a, b] = [a, b].map(|factor| e.cast(extension, factor, wide));
    let product = e.binary(B::MUL, a, b);
    let product = e.binary_with(shift, product, scale);
    let result = e.cast(CastOp::TRUNC, product, site.ty);
    if !site.name.ends_with(".sat") {
        return Some(result);
    }
    let back = e.cast(extension, result, wide);
    let (fits, is_negative) = (e.compare(P::EQ, back, product), e.compare_with(P::SLT, product, 0));
    let limit = if is_signed(site) {
        let (least, greatest) = (e.signed_limit(site.ty, false), e.signed_limit(site.ty, true));
        e.select(is_negative, least, greatest)
    } else {
        e.integer(site.ty, -1)
    };
    Some(e.select(fits, result, limit))
}

pub(super) fn checked_product(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [a, b] = site.first()?;
    let ty = e.type_of(a);
    if e.module.vector_shape(ty).is_some() {
        return vectors::by_lane(e, site);
    }
    let bits = Some(e.lane_bits(ty)).filter(|&bits| bits <= MOST_BITS)?;
    let wide = e.integers_like(ty, 2 * bits);
    let [a, b] = [a, b].map(|factor| e.cast(CastOp::SEXT, factor, wide));
    let product = e.binary(B::MUL, a, b);
    let result = e.cast(CastOp::TRUNC, product, ty);
    let back = e.cast(CastOp::SEXT, result, wide);
    let overflows = e.compare(P::NE, back, product);
    Some(e.structure(site.ty, &[result, overflows]))
}

/// One bit of a value, moved to the lowest place.
fn bit(e: &mut Lowerer<'_>, value: Word, place: Word) -> Word {
    let shifted = e.binary(B::LSHR, value, place);
    e.binary_with(B::AND, shifted, 1)
}

pub(super) fn carryless_product(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([a, b], bits) = (site.first()?, Some(e.lane_bits(site.ty)).filter(|&bits| bits <= MOST_BITS)?);
    let mut product = e.zero(site.ty);
    for place in 0..bits {
        let power = e.binary_with(B::AND, b, 1i128 << place);
        let term = e.binary(B::MUL, a, power);
        product = e.binary(B::XOR, product, term);
    }
    Some(product)
}

/// `pdep` and `pext` pair the set bits of the mask with the lowest bits, and move in opposite directions.
pub(super) fn move_bits(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([value, mask], bits) = (site.first()?, Some(e.lane_bits(site.ty)).filter(|&bits| bits <= MOST_BITS)?);
    let (mut result, mut taken) = (e.zero(site.ty), e.zero(site.ty));
    for place in 0..bits {
        let place = e.integer(site.ty, place);
        let (from, to) = if site.name == "pdep" { (taken, place) } else { (place, taken) };
        let (is_chosen, moved) = (bit(e, mask, place), e.binary(B::LSHR, value, from));
        let moved = e.binary(B::AND, moved, is_chosen);
        let moved = e.binary(B::SHL, moved, to);
        (result, taken) = (e.binary(B::OR, result, moved), e.binary(B::ADD, taken, is_chosen));
    }
    Some(result)
}

/// A lane that is off may hold anything, so long as it does not trap.
pub(super) fn masked_division(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([a, b, mask], one) = (site.first()?, e.integer(site.ty, 1));
    let op = B(B::NAMES.value_of(site.name.strip_prefix("masked.")?)?);
    let divisor = e.select(mask, b, one);
    Some(e.binary(op, a, divisor))
}
