//! Intrinsics that work across the lanes of vectors, whose length must be fixed.

use super::{Lowerer, Site, listed};
use crate::ir::instructions::Kind;
use crate::ir::word::Word;
use crate::ir::{BinaryOp as B, Predicate as P, TypeId};

fn lanes_of(e: &Lowerer<'_>, vector: Word) -> Option<u32> {
    e.fixed_lanes(e.type_of(vector))
}

/// Calls the intrinsic once for each lane. Its result is a vector, or a struct of vectors.
pub(super) fn by_lane(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let (name, length) = (listed(site.name)?, lanes_of(e, site.first::<1>()?[0])?);
    let fields: Option<Vec<TypeId>> = e.module.ty(site.ty).struct_fields().map(Vec::from_iter);
    let lanes: Vec<TypeId> = fields.iter().flatten().map(|&field| e.module.scalar_type(field)).collect();
    let scalar = if fields.is_some() { e.module.struct_type(&lanes).ok()? } else { e.module.scalar_type(site.ty) };
    let results = (0..length).map(|position| {
        let arguments: Vec<Word> = site.arguments.iter().map(|&argument| e.lane(argument, position)).collect();
        e.intrinsic(name, scalar, &arguments)
    });
    let results: Vec<Word> = results.collect::<Option<_>>()?;
    let Some(fields) = fields else { return Some(e.vector(site.ty, &results)) };
    let members = (0..).zip(fields).map(|(position, field)| {
        let lanes: Vec<Word> = results.iter().map(|&result| e.member(result, position)).collect::<Option<_>>()?;
        Some(e.vector(field, &lanes))
    });
    let members: Vec<Word> = members.collect::<Option<_>>()?;
    Some(e.structure(site.ty, &members))
}

/// The lanes are taken in order, which is what `fadd` and `fmul` ask for and what the others allow.
pub(super) fn reduce(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let (operation, (&vector, start)) = (site.name.rsplit('.').next()?, site.arguments.split_last()?);
    let mut result = start.first().copied();
    for position in 0..lanes_of(e, vector)? {
        let lane = e.lane(vector, position);
        let name = match operation {
            "fmax" => Some("maxnum"),
            "fmin" => Some("minnum"),
            _ => listed(operation.trim_start_matches('f')),
        };
        result = Some(match (result, name) {
            (None, _) => lane,
            (Some(earlier), Some(name)) => e.intrinsic(name, site.ty, &[earlier, lane])?,
            (Some(earlier), None) => e.binary(B(B::NAMES.value_of(operation)?), earlier, lane),
        });
    }
    result.filter(|&result| e.type_of(result) == site.ty)
}

/// A vector of these lanes of these vectors.
fn gather(e: &mut Lowerer<'_>, ty: TypeId, picks: impl Iterator<Item = (Word, u32)>) -> Option<Word> {
    let picks: Vec<(Word, u32)> = picks.take(e.fixed_lanes(ty)? as usize).collect();
    let first = picks.first()?.0;
    let (second, length) =
        (picks.iter().map(|pick| pick.0).find(|&it| it != first).unwrap_or(first), lanes_of(e, first)?);
    picks.iter().all(|&(vector, position)| lanes_of(e, vector) > Some(position)).then_some(())?;
    if e.type_of(first) != e.type_of(second) || picks.iter().any(|pick| pick.0 != first && pick.0 != second) {
        let lanes: Vec<Word> = picks.into_iter().map(|(vector, position)| e.lane(vector, position)).collect();
        return Some(e.vector(ty, &lanes));
    }
    let indices = picks.into_iter().map(|(vector, position)| position + if vector == first { 0 } else { length });
    let (indices, mask): (Vec<Word>, _) =
        (indices.map(|it| e.integer(TypeId::I32, it)).collect(), e.in_lanes_of(ty, TypeId::I32));
    let mask = e.aggregate(mask, &indices);
    Some(e.out.emit(Kind::ShuffleVector, ty, &[first, second, mask]))
}

fn run_of(vector: Word, start: u32) -> impl Iterator<Item = (Word, u32)> {
    (start..=u32::MAX).map(move |position| (vector, position))
}

fn small(e: &Lowerer<'_>, constant: Word) -> Option<u32> {
    e.unsigned_of(constant)?.try_into().ok()
}

pub(super) fn partial_sum(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([mut sum, long], op) = (site.first()?, if site.name.ends_with("fadd") { B::FADD } else { B::ADD });
    for start in (0..lanes_of(e, long)?).step_by(e.fixed_lanes(site.ty)?.max(1) as usize) {
        let part = gather(e, site.ty, run_of(long, start))?;
        sum = e.binary(op, sum, part);
    }
    Some(sum)
}

pub(super) fn reverse(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [vector] = site.first()?;
    gather(e, site.ty, (0..e.fixed_lanes(site.ty)?).rev().map(|position| (vector, position)))
}

pub(super) fn splice(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [a, b, offset] = site.first()?;
    let offset = e.integer_of(offset)?;
    let (is_from_end, distance) =
        (offset < 0 || site.name.ends_with("right"), u32::try_from(offset.unsigned_abs()).ok()?);
    if distance == 0 {
        return Some(if is_from_end { b } else { a });
    }
    let Some(length) = e.fixed_lanes(site.ty) else {
        let is_sided = site.name.ends_with("left") || site.name.ends_with("right");
        let offset = e.integer(TypeId::I32, if is_from_end { -i64::from(distance) } else { distance.into() });
        let is_within = e.module.vector_shape(site.ty)?.0 >= distance + u32::from(!is_from_end);
        return (is_sided && is_within).then(|| e.intrinsic("vector.splice", site.ty, &[a, b, offset]))?;
    };
    let start = if is_from_end { length.checked_sub(distance)? } else { distance };
    gather(e, site.ty, (start..length).map(|position| (a, position)).chain(run_of(b, 0)))
}

pub(super) fn extract(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [vector, start] = site.first()?;
    gather(e, site.ty, run_of(vector, small(e, start)?))
}

pub(super) fn insert(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [whole, part, start] = site.first()?;
    let (start, length) = (small(e, start)?, lanes_of(e, part)?);
    let pick = |position: u32| {
        position.checked_sub(start).filter(|&at| at < length).map_or((whole, position), |at| (part, at))
    };
    gather(e, site.ty, (0..).map(pick))
}

pub(super) fn interleave(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    gather(e, site.ty, (0..).flat_map(|position| site.arguments.iter().map(move |&vector| (vector, position))))
}

pub(super) fn deinterleave(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([vector], fields) = (site.first()?, Vec::from_iter(e.module.ty(site.ty).struct_fields()?));
    let members =
        (0..).zip(&fields).map(|(start, &field)| gather(e, field, run_of(vector, start).step_by(fields.len())));
    let members: Vec<Word> = members.collect::<Option<_>>()?;
    Some(e.structure(site.ty, &members))
}

/// `<0, 1, 2, ...>`
fn positions(e: &mut Lowerer<'_>, ty: TypeId) -> Option<Word> {
    let lane = e.module.scalar_type(ty);
    let lanes: Vec<Word> = (0..e.fixed_lanes(ty)?).map(|position| e.integer(lane, position)).collect();
    Some(e.aggregate(ty, &lanes))
}

pub(super) fn steps(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    positions(e, site.ty)
}

/// A lane is active if it is among those that are left. That cannot overflow, as the sum with the base could.
pub(super) fn active_lanes(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let ([base, count], length) = (site.first()?, e.fixed_lanes(site.ty)?);
    let left = e.intrinsic("usub.sat", e.type_of(base), &[count, base])?;
    let ty = e.integers_like(site.ty, e.lane_bits(e.type_of(base)).max(16));
    let left = e.cast(crate::ir::CastOp::ZEXT, left, e.module.scalar_type(ty));
    let first = e.vector(ty, &[left]);
    let (left, positions) = (gather(e, ty, std::iter::repeat_n((first, 0), length as usize))?, positions(e, ty)?);
    Some(e.compare(P::ULT, positions, left))
}

pub(super) fn first_set_lane(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [vector] = site.first()?;
    let length = lanes_of(e, vector)?;
    let none = e.integer(site.ty, length);
    Some((0..length).rev().fold(none, |later, position| {
        let (lane, own) = (e.lane(vector, position), e.integer(site.ty, position));
        let is_set = e.compare_with(P::NE, lane, 0);
        e.select(is_set, own, later)
    }))
}

pub(super) fn last_active_lane(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [vector, mask, otherwise] = site.first()?;
    Some((0..lanes_of(e, vector)?).fold(otherwise, |earlier, position| {
        let (is_active, lane) = (e.lane(mask, position), e.lane(vector, position));
        e.select(is_active, lane, earlier)
    }))
}
