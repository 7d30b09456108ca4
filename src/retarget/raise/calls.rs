//! Rewriting one call of an intrinsic that has changed.

use super::code::Site;
use super::intrinsics::Successor;
use crate::error::{Result, bail, error};
use crate::ir::instructions::{Kind, at::Call};
use crate::ir::word::{Tag, Word};
use crate::ir::{Align, AttributeName, CastOp, ConstId, DataLayout, Flags, GlobalId, InstId, InstructionKind};
use crate::ir::{BinaryOp, Module, TypeId, Value, types};
use crate::retarget::history::intrinsics::Argument;
use crate::retarget::report::Log;
use crate::retarget::rules::Lowering;

/// A longer chain of casts is not followed, so that code which is a cycle ends, and long code costs little.
const LONGEST_CHAIN: usize = 64;

/// What the calls of an intrinsic need.
#[derive(Clone)]
pub(super) enum Change {
    /// Only the new declaration.
    Callee,
    /// Another list of arguments, or no result.
    Arguments(Option<(usize, Argument)>),
    /// This lifetime marker, without a size and on the `alloca` itself.
    Marker(String),
    /// Its result is no longer a struct with a name.
    LiteralResult,
    /// This start, in place of the one that a fast reduction ignored.
    Accumulator(f64),
    /// The first intrinsic for an offset from the start, and the second for one from the end.
    Splice([Successor; 2]),
    ToHalf,
    FromHalf,
}

pub(super) fn raise(site: &mut Site<'_>, successor: Option<GlobalId>, change: &Change, log: &mut Log) -> Result<()> {
    let (mut words, ty) = (site.words(), site.view().ty());
    if let Some(successor) = successor {
        (words[Call::callee], words[Call::function_type]) = (successor.0, site.module.global(successor).value_type().0);
    }
    if site.kind() != Kind::Call && !matches!(change, Change::Callee) {
        bail!(
            Unexportable,
            "{}: an intrinsic that {} changes is invoked",
            site.module.at(site.function),
            site.module.release
        );
    }
    let number = |op: CastOp| Word::small(op.0);
    match *change {
        Change::Callee => site.set_words(&words),
        Change::Arguments(argument) => return with_new_arguments(site, words, argument),
        Change::Marker(ref name) => match stack_object(site, words[Call::arguments + 1]) {
            Some(object) => {
                let marker = site.module.declare_intrinsic(name, &[site.type_of(object)])?;
                site.turn_into(Kind::Call, TypeId::VOID, &call_of(site.module, marker, &[object]));
            }
            None => {
                log.count(Lowering::IntrinsicHint, "a lifetime marker of what is no `alloca`", 1);
                site.remove();
            }
        },
        Change::LiteralResult => return with_literal_result(site, words),
        Change::Accumulator(start) => {
            if Flags(words[Call::flags].0).contains(Flags::FAST) {
                words[Call::arguments] = site.module.const_float(ty, start)?.0;
            }
            site.set_words(&words);
        }
        Change::Splice(ref directions) => {
            let offset = constant_number(site, words[Call::arguments + 2])?;
            let callee = directions[usize::from(offset < 0)].declare(site.module)?;
            words[Call::arguments + 2] = site.module.const_i32(offset.unsigned_abs() as i32).0;
            words[Call::callee] = callee.0;
            site.turn_into(Kind::Call, ty, &plain(words));
            site.drop_name();
        }
        Change::ToHalf | Change::FromHalf => {
            let [first, second] = match change {
                Change::ToHalf => [CastOp::FPTRUNC, CastOp::BITCAST],
                _ => [CastOp::BITCAST, CastOp::FPEXT],
            };
            let half = site.module.intern_type(types::Kind::Half, &[]);
            let value = site.precede(Kind::Cast, half, &[number(first), words[Call::arguments]]);
            site.turn_into(Kind::Cast, ty, &[number(second), value]);
            site.drop_name();
        }
    }
    Ok(())
}

/// LLVM makes such a call anew, without its hints.
fn plain(mut words: Vec<Word>) -> Vec<Word> {
    for position in [Call::attributes, Call::calling_convention, Call::tail_call, Call::flags] {
        words[position] = Word::NULL;
    }
    words
}

fn call_of(module: &Module, callee: GlobalId, arguments: &[Word]) -> Vec<Word> {
    let mut words = [&[Word::NULL; Call::FIELDS], arguments].concat();
    (words[Call::callee], words[Call::function_type]) = (callee.0, module.global(callee).value_type().0);
    words
}

fn constant_number(site: &Site<'_>, word: Word) -> Result<i64> {
    let number = word.is(Tag::Constant).then(|| site.module.constant(ConstId(word)).as_i64()).flatten();
    number.ok_or_else(|| {
        error!(Unexportable, "{}: an intrinsic takes a constant, and is given none", site.module.at(site.function))
    })
}

fn with_new_arguments(site: &mut Site<'_>, words: Vec<Word>, argument: Option<(usize, Argument)>) -> Result<()> {
    let signature = site.module.record(words[Call::function_type]).words.to_vec();
    let (result, tail_call) = (TypeId(signature[types::at::Function::result]), words[Call::tail_call]);
    let mut words = plain(words);
    match argument {
        None | Some((_, Argument::SizeRemoved)) => {}
        Some((_, Argument::Added)) => words.push(site.module.const_zero(TypeId(signature[signature.len() - 1]))?.0),
        Some((position, Argument::AlignmentRemoved)) => {
            let bytes = constant_number(site, words.remove(Call::arguments + position))?;
            let data = if result == TypeId::VOID { site.type_of(words[Call::arguments]) } else { result };
            let bytes = match Align::new(bytes as u64) {
                Some(align) => align.bytes(),
                None => {
                    DataLayout::new(site.module)?.of_type(site.module, site.module.scalar_type(data))?.align().bytes()
                }
            };
            let align = site.module.int_attribute(AttributeName::ALIGN, bytes)?;
            let mut sets = vec![Word::NULL; position + 1];
            sets.push(site.module.attribute_set_word(&[align.0]));
            (words[Call::attributes], words[Call::tail_call]) = (site.module.attribute_list_word(&sets), tail_call);
            site.set_words(&words);
            return Ok(());
        }
    }
    if result == site.view().ty() || !is_used(site) {
        site.turn_into(Kind::Call, result, &words);
        return Ok(());
    }
    // The end of a coroutine said whether it had been resumed.
    site.precede(Kind::Call, result, &words);
    let ask = site.module.declare_intrinsic("llvm.coro.is_in_ramp", &[])?;
    let question = call_of(site.module, ask, &[]);
    let (is_in_ramp, yes) = (site.precede(Kind::Call, TypeId::I1, &question), site.module.const_bool(true));
    site.turn_into(Kind::Binary, TypeId::I1, &[Word::small(BinaryOp::XOR.0), is_in_ramp, yes.0]);
    site.drop_name();
    Ok(())
}

fn is_used(site: &Site<'_>) -> bool {
    !site.module.local_sites(site.function, site.id.0).is_empty()
}

/// The `alloca` that a pointer is, but for casts.
fn stack_object(site: &Site<'_>, mut pointer: Word) -> Option<Word> {
    for _ in 0..LONGEST_CHAIN {
        let inst = site.view_of(pointer.is(Tag::Instruction).then_some(InstId(pointer))?);
        let is_zero = |index: Value| site.module.constant_i64(index) == Some(0);
        pointer = Word::from(match inst.kind() {
            InstructionKind::Alloca(_) => return Some(pointer),
            InstructionKind::Cast(cast) if [CastOp::BITCAST, CastOp::ADDRSPACECAST].contains(&cast.op()) => {
                cast.operand()
            }
            InstructionKind::GetElementPtr(gep) if gep.indices().all(is_zero) => gep.pointer(),
            _ => return None,
        });
    }
    None
}

/// Builds the old struct from the fields of the new one.
fn with_literal_result(site: &mut Site<'_>, mut words: Vec<Word>) -> Result<()> {
    let (old, literal) =
        (site.view().ty(), site.module.record(words[Call::function_type]).get(types::at::Function::result));
    words[Call::tail_call] = Word::NULL;
    let call = site.precede(Kind::Call, literal, &words);
    let fields: Vec<TypeId> = site.module.ty(literal).struct_fields().into_iter().flatten().collect();
    let mut whole = site.module.const_poison(old)?.0;
    for (position, &ty) in fields.iter().enumerate() {
        let index = site.module.int_word(position as u64);
        let words = [whole, site.precede(Kind::ExtractValue, ty, &[call, index]), index];
        if position + 1 < fields.len() {
            whole = site.precede(Kind::InsertValue, old, &words);
        } else {
            site.turn_into(Kind::InsertValue, old, &words);
        }
    }
    site.drop_name();
    Ok(())
}
