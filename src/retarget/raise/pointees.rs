//! Stating in attributes the types that older releases took from typed pointers.

use super::Step;
use super::code::{Site, for_each_picked};
use crate::error::Result;
use crate::ir::constraints::Constraint;
use crate::ir::instructions::{self, at::Call};
use crate::ir::release::{Feature, Releases, Rule, since};
use crate::ir::word::Word;
use crate::ir::{AttributeKind, AttributeName, AttributeSetId, CallSite, CallingConvention, ConstantKind, GlobalId};
use crate::ir::{Module, TypeId, TypeKind, Value, globals};

const PASSED_IN_MEMORY: [(AttributeName, Feature); 3] = [
    (AttributeName::BYVAL, Feature::TypedByVal),
    (AttributeName::SRET, Feature::TypedStructReturn),
    (AttributeName::INALLOCA, Feature::TypedInAlloca),
];

/// The starts of the names of intrinsics, the argument that needs `elementtype`, and the releases in which it does.
const ELEMENT_TYPES: [(&[&str], usize, Releases); 4] = [
    (&["llvm.preserve.array.access.index", "llvm.preserve.struct.access.index"], 0, since(13)),
    (&["llvm.aarch64.ldaxr", "llvm.aarch64.ldxr", "llvm.arm.ldaex.", "llvm.arm.ldrex."], 0, since(15)),
    (&["llvm.aarch64.stlxr", "llvm.aarch64.stxr", "llvm.arm.stlex.", "llvm.arm.strex."], 1, since(15)),
    (&["llvm.experimental.gc.statepoint"], 2, since(15)),
];

/// The releases in which the frame that an interrupt handler gets is `byval`.
const INTERRUPT_FRAME: Releases = since(12);

/// A parameter, and an attribute that it must have with its pointee.
type Wanted = (usize, AttributeName);

pub(super) fn state(module: &mut Module, step: Step) -> Result<()> {
    for function in module.functions().map(|function| function.id()).collect::<Vec<_>>() {
        state_on_function(module, function, step)?;
    }
    for_each_picked(
        module,
        |module, inst| Some(wanted_on_call(module, inst.as_call()?, step)).filter(|wanted| !wanted.is_empty()),
        |site: &mut Site<'_>, wanted| {
            let (mut words, kind): (Vec<Word>, instructions::Kind) = (site.words(), site.kind());
            let types: Vec<TypeId> = words[kind.schema().fields.len()..].iter().map(|&it| site.type_of(it)).collect();
            words[Call::attributes] = with_pointees(site.module, words[Call::attributes], &types, &wanted)?;
            site.set_words(&words);
            Ok(())
        },
    )
}

fn state_on_function(module: &mut Module, id: GlobalId, step: Step) -> Result<()> {
    let Some(function) = module.global(id).as_function() else { return Ok(()) };
    let list = Word::from(function.attributes());
    let mut wanted = untyped(module, list);
    let is_handler = function.calling_convention() == CallingConvention::X86_INTERRUPT;
    wanted.extend((is_handler && step.gains(INTERRUPT_FRAME)).then_some((0, AttributeName::BYVAL)));
    if let Some(signature) = module.ty(function.value_type()).as_function().filter(|_| !wanted.is_empty()) {
        let types: Vec<TypeId> = signature.parameters().collect();
        let list = with_pointees(module, list, &types, &wanted)?;
        module.set_record_word(id.0, globals::at::Function::attributes, list);
    }
    Ok(())
}

fn untyped(module: &Module, list: Word) -> Vec<Wanted> {
    let sets = if list.is_null() { &[][..] } else { &module.record(list).words[2..] };
    let sets = sets.iter().enumerate().filter(|(_, set)| !set.is_null());
    let names = PASSED_IN_MEMORY.into_iter().filter(|row| module.has(row.1)).map(|row| row.0);
    let is_untyped = |set: Word, name: AttributeName| {
        let found = module.find_attribute(Some(AttributeSetId(set)), name);
        found.is_some_and(|it| !matches!(it.kind(), AttributeKind::Typed(typed) if typed.ty().is_some()))
    };
    sets.flat_map(|(at, &set)| names.clone().filter(move |&name| is_untyped(set, name)).map(move |name| (at, name)))
        .collect()
}

fn wanted_on_call(module: &Module, call: CallSite<'_>, step: Step) -> Vec<Wanted> {
    let mut wanted = untyped(module, call.attributes().into());
    let Value::Constant(callee) = call.callee() else { return wanted };
    match module.constant(callee).kind() {
        ConstantKind::InlineAsm(asm) if step.gains(Rule::IndirectAsmElementType) => {
            let arguments = Constraint::all(asm).filter(Constraint::has_argument).enumerate();
            wanted.extend(arguments.filter(|(_, it)| it.is_indirect()).map(|(at, _)| (at, AttributeName::ELEMENTTYPE)));
        }
        ConstantKind::Global(callee) => {
            let name = module.global(callee).name();
            let rows = ELEMENT_TYPES.iter().filter(|row| step.gains(row.2));
            let rows = rows.filter(|row| row.0.iter().any(|start| name.starts_with(start.as_bytes())));
            wanted.extend(rows.map(|row| (row.1, AttributeName::ELEMENTTYPE)));
        }
        _ => {}
    }
    wanted
}

fn with_pointees(module: &mut Module, list: Word, types: &[TypeId], wanted: &[Wanted]) -> Result<Word> {
    let words_of = |module: &Module, it: Word| if it.is_null() { Vec::new() } else { module.record(it).words.to_vec() };
    let mut sets = words_of(module, list);
    for &(position, name) in wanted {
        let Some(TypeKind::TypedPointer(pointer)) = types.get(position).map(|&ty| module.ty(ty).kind()) else {
            continue;
        };
        let attribute = module.type_attribute(name, pointer.pointee())?;
        sets.resize(sets.len().max(position + 3), Word::NULL);
        let attributes = [words_of(module, sets[position + 2]), vec![attribute.0]].concat();
        sets[position + 2] = module.attribute_set_word(&attributes);
    }
    Ok(module.attribute_list_word(&sets))
}
