//! `callbr`, whose indirect targets were also its last arguments, and are now constraints of their own.

use super::Step;
use super::code::{Site, for_each_picked};
use crate::error::{Result, bail};
use crate::ir::constants::{self, at::InlineAsm};
use crate::ir::constraints::Constraint;
use crate::ir::instructions::at::CallBranch;
use crate::ir::release::Rule;
use crate::ir::word::Word;
use crate::ir::{BlockId, ConstantKind, InstructionKind, Module, TypeId, Value};

pub(super) fn raise(module: &mut Module, step: Step) -> Result<()> {
    if !step.gains(Rule::CallBranchLabels) {
        return Ok(());
    }
    for_each_picked(module, |_, inst| matches!(inst.kind(), InstructionKind::CallBranch(_)).then_some(()), relabel)
}

fn relabel(site: &mut Site<'_>, (): ()) -> Result<()> {
    let (module, view) = (&*site.module, site.view());
    let InstructionKind::CallBranch(call) = view.kind() else { return Ok(()) };
    let constant = |value: Value| if let Value::Constant(id) = value { Some(module.constant(id)) } else { None };
    let Some(ConstantKind::InlineAsm(asm)) = constant(call.callee()).map(|it| it.kind()) else { return Ok(()) };
    let Some(signature) = module.ty(call.function_type()).as_function() else { return Ok(()) };
    let targets = view.body.block_list(call.indirect_targets());
    let kept = call.arguments().len().saturating_sub(targets.len());
    let block_of = |argument: Value| -> Option<BlockId> {
        if let ConstantKind::BlockAddress(address) = constant(argument)?.kind() { Some(address.block()) } else { None }
    };
    if !call.arguments().skip(kept).map(block_of).eq(targets.map(Some)) {
        let (place, release) = (module.at(site.function), module.release);
        bail!(Unexportable, "{place}: for {release}, the last arguments of a `callbr` must be its indirect targets");
    }
    let mut arguments = 0;
    let constraints = asm.constraints().split(|&byte| byte == b',').zip(Constraint::all(asm)).map(|(text, kind)| {
        arguments += usize::from(kind.has_argument());
        [if kind.has_argument() && arguments > kept { &b"!"[..] } else { &[] }, text].concat()
    });
    let constraints = constraints.collect::<Vec<_>>().join(&b',');
    let (result, parameters) = (signature.result(), signature.parameters().take(kept).collect::<Vec<TypeId>>());
    let (mut words, mut assembly) = (site.words(), asm.0.words.to_vec());

    let module = &mut *site.module;
    let signature = module.function_type(result, &parameters)?;
    assembly.resize(InlineAsm::FIELDS, Word::NULL);
    assembly[InlineAsm::ty] = module.pointer_to(signature, 0)?.0;
    assembly[InlineAsm::function_type] = signature.0;
    assembly[InlineAsm::constraints] = module.bytes_word(&constraints);
    words[CallBranch::callee] = module.intern_constant(constants::Kind::InlineAsm, &assembly).0;
    words[CallBranch::function_type] = signature.0;
    if !words[CallBranch::attributes].is_null() {
        let sets: Vec<Word> =
            module.record(words[CallBranch::attributes]).words.iter().copied().take(kept + 2).collect();
        words[CallBranch::attributes] = module.attribute_list_word(&sets);
    }
    site.set_words(&words[..CallBranch::arguments + kept]);
    Ok(())
}
