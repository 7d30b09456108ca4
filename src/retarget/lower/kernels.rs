//! Turning the convention and the launch bounds of NVPTX kernels back into `!nvvm.annotations`.

use super::lists::{FIRST_PARAMETER, sets_of};
use super::{Log, Lowering};
use crate::error::Result;
use crate::ir::globals::at;
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeId, AttributeSetId, CallingConvention, GlobalId, Module, NodeId, Release, nodes};
use crate::retarget::history::kernels::{ANNOTATIONS, BOUNDS, GRID_CONSTANT, KERNEL};
use crate::retarget::history::layouts::{NVPTX, is_of};

pub(super) fn annotate(module: &mut Module, to: Release, log: &mut Log) -> Result<()> {
    if !is_of(module.target_triple(), NVPTX) {
        return Ok(());
    }
    // A call must have its callee's convention, and a launch from the device names its kernel without calling it.
    let calls = module.bodies().flat_map(|body| body.instructions()).filter_map(|inst| inst.as_call());
    let called: foldhash::HashSet<GlobalId> = calls.filter_map(|call| call.callee().as_global()).collect();
    for function in module.functions().map(|function| function.id()).collect::<Vec<_>>() {
        let mut words = module.record(function.0).words.to_vec();
        let mut entries = Vec::new();
        let convention = &mut words[at::Function::calling_convention];
        if *convention == Word(CallingConvention::PTX_KERNEL.0) && module.has(KERNEL.1) && !to.has(KERNEL.1) {
            entries.push((KERNEL.0, module.const_i32(1).0));
            if !called.contains(&function) {
                *convention = Word(CallingConvention::C.0);
            }
        }
        let mut sets = sets_of(module, words[at::Function::attributes], 0);
        for &(attribute, keys, _) in BOUNDS.iter().filter(|row| !to.has(row.2)) {
            let Some(text) = take_text(module, &mut sets[0], attribute) else { continue };
            let numbers = text.split(',').map_while(|number| number.trim().parse::<u32>().ok());
            entries.extend(keys.iter().zip(numbers).map(|(&key, number)| (key, module.const_i32(number as i32).0)));
        }
        let mut positions = Vec::new();
        for (position, set) in (1..).zip(&mut sets[FIRST_PARAMETER..]).filter(|_| !to.has(GRID_CONSTANT.2)) {
            positions.extend(take_text(module, set, GRID_CONSTANT.0).map(|_| module.const_i32(position).0));
        }
        if !positions.is_empty() {
            entries.push((GRID_CONSTANT.1, tuple(module, &positions)));
        }
        words[at::Function::attributes] = module.attribute_list_word(&sets);
        module.store_record(function.0, &words);
        for (key, value) in entries {
            log.count(Lowering::KernelAnnotation, format!("`{key}`"), 1);
            let entry = [function.0, module.string_word(key.as_bytes()), value];
            let entry = NodeId(tuple(module, &entry));
            module.append_named_metadata(ANNOTATIONS, entry)?;
        }
    }
    Ok(())
}

fn tuple(module: &mut Module, words: &[Word]) -> Word {
    module.intern(Tag::Node, nodes::Kind::Tuple as u8, words)
}

/// Takes a string attribute out of a set, which may be null, and returns its value.
fn take_text(module: &mut Module, set: &mut Word, key: &str) -> Option<String> {
    let text = module.attribute_text(AttributeSetId(Some(*set).filter(|set| !set.is_null())?), key)?;
    let (text, mut attributes) = (String::from_utf8_lossy(text).into_owned(), module.record(*set).words.to_vec());
    attributes.retain(|&word| module.attribute(AttributeId(word)).sort_key().1 != key.as_bytes());
    *set = module.attribute_set_word(&attributes);
    Some(text)
}
