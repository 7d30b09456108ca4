//! Intrinsics on addresses and memory, those of NVPTX, and those that only hint.

use super::{Lowerer, Site};
use crate::ir::instructions::{Kind, at};
use crate::ir::word::Word;
use crate::ir::{Align, BinaryOp as B, CastOp, Predicate as P, TypeId};
use crate::retarget::lower::lists::{FIRST_PARAMETER, sets_of};

pub(super) fn operand(_: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    site.arguments.first().copied()
}

pub(super) fn nothing(_: &mut Lowerer<'_>, _: &Site<'_>) -> Option<Word> {
    Some(Word::NULL)
}

pub(super) fn no(e: &mut Lowerer<'_>, _: &Site<'_>) -> Option<Word> {
    Some(e.module.const_bool(false).0)
}

pub(super) fn yes(e: &mut Lowerer<'_>, _: &Site<'_>) -> Option<Word> {
    Some(e.module.const_bool(true).0)
}

pub(super) fn trap(e: &mut Lowerer<'_>, _: &Site<'_>) -> Option<Word> {
    e.intrinsic("trap", TypeId::VOID, &[])
}

pub(super) fn expect(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [value, expected, probability] = site.first()?;
    let is_likely = match e.module.constant(crate::ir::Value::from_word(probability)?.as_constant()?).kind() {
        crate::ir::ConstantKind::Float(probability) => f64::from_bits(probability.bits()) > 0.5,
        _ => false,
    };
    if is_likely { e.intrinsic("expect", site.ty, &[value, expected]) } else { Some(value) }
}

/// The call keeps its attributes, which hold the alignments.
pub(super) fn not_inline(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let signature = e.signature(site.ty, site.arguments);
    let mut record = vec![Word::NULL; at::Call::arguments];
    record[at::Call::callee] = e.declared(if site.name == "memcpy.inline" { "memcpy" } else { "memset" }, signature)?;
    (record[at::Call::function_type], record[at::Call::attributes]) = (signature.0, site.attributes);
    record.extend(site.arguments);
    e.out.emit(Kind::Call, site.ty, &record);
    Some(Word::NULL)
}

/// An offset from the pointer keeps its provenance, which a trip through an integer would not.
pub(super) fn mask_pointer(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [pointer, mask] = site.first()?;
    let space = e.module.pointer_lane_space(site.ty).filter(|&space| e.layout.is_integral(space))?;
    let offsets = e.integers_like(site.ty, e.layout.index_bits(space));
    let (address, mask) = (e.cast(CastOp::PTRTOINT, pointer, offsets), e.resize(CastOp::ZEXT, mask, offsets));
    let masked = e.binary(B::AND, address, mask);
    let (offset, bytes) = (e.binary(B::SUB, masked, address), e.repoint(pointer, TypeId::I8));
    let moved = e.out.emit(Kind::GetElementPtr, e.type_of(bytes), &[TypeId::I8.0, Word::NULL, bytes, offset]);
    Some(e.cast(CastOp::BITCAST, moved, site.ty))
}

pub(super) fn fill(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [start, pattern, count, is_volatile] = site.first()?;
    let (ty, is_volatile) = (e.type_of(pattern), e.integer_of(is_volatile)? != 0);
    let size = e.layout.of_type(e.module, ty).ok().filter(|layout| !layout.is_scalable())?.size();
    let aligned = size | e.alignment_in(sets_of(e.module, site.attributes, 1)[FIRST_PARAMETER]);
    let mut align = Align::new(aligned & aligned.wrapping_neg()).into();
    e.lower_alignment(&mut align);
    let counts = e.integers_like(TypeId::I8, e.lane_bits(e.type_of(count)).max(64));
    let (count, zero) = (e.cast(CastOp::ZEXT, count, counts), e.zero(counts));
    let is_empty = e.compare(P::EQ, count, zero);
    let (before, again, after) = (e.out.current_block(), e.out.new_block(), e.out.new_block());
    e.out.emit(Kind::CondBranch, TypeId::VOID, &[is_empty, after, again]);

    e.out.continue_in(again, Word::NULL);
    let (next, one) = (e.out.reserve(counts), e.integer(counts, 1));
    let index = e.out.emit(Kind::Phi, counts, &[Word::NULL, zero, before, next, again]);
    let address = e.out.emit(Kind::GetElementPtr, e.type_of(start), &[ty.0, Word::NULL, start, index]);
    e.out.emit(Kind::Store, TypeId::VOID, &[pattern, address, align, is_volatile.into()]);
    e.out.write(next, Kind::Binary, &[Word(B::ADD.0), index, one], &[], Word::NULL);
    let is_done = e.compare(P::EQ, next, count);
    e.out.emit(Kind::CondBranch, TypeId::VOID, &[is_done, after, again]);
    e.out.continue_in(after, Word::NULL);
    Some(Word::NULL)
}

/// The first barrier is CUDA's `__syncthreads`, and the only one that NVVM documents.
pub(super) fn barrier(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    (e.integer_of(site.first::<1>()?[0])? == 0).then(|| e.intrinsic("nvvm.barrier0", TypeId::VOID, &[]))?
}

pub(super) fn voting_barrier(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let [barrier, vote] = site.first()?;
    let names = ["nvvm.barrier0.popc", "nvvm.barrier0.and", "nvvm.barrier0.or"];
    let name = names.into_iter().find(|name| name.rsplit('.').next() == site.name.rsplit('.').nth(2))?;
    (e.integer_of(barrier)? == 0).then_some(())?;
    let vote = e.cast(CastOp::ZEXT, vote, TypeId::I32);
    let outcome = e.intrinsic(name, TypeId::I32, &[vote])?;
    Some(if site.ty == TypeId::I1 { e.compare_with(P::NE, outcome, 0) } else { outcome })
}

/// These had a name for each type before they were overloaded.
pub(super) fn by_type_letter(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    const NAMES: [&str; 6] = [
        "nvvm.fabs.f",
        "nvvm.fabs.d",
        "nvvm.fabs.ftz.f",
        "nvvm.ex2.approx.f",
        "nvvm.ex2.approx.d",
        "nvvm.ex2.approx.ftz.f",
    ];
    let letter = [(TypeId::FLOAT, ".f"), (TypeId::DOUBLE, ".d")].into_iter().find(|row| row.0 == site.ty)?.1;
    e.intrinsic(NAMES.into_iter().find(|name| name.strip_suffix(letter) == Some(site.name))?, site.ty, site.arguments)
}
