//! Changing attribute lists wherever they stand.

use foldhash::HashMap;

use super::{Log, Lowering};
use crate::ir::attributes::{self, at::Typed};
use crate::ir::instructions::at;
use crate::ir::release::{Feature, Rule};
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeId, AttributeName as Name, Module, constants, globals};

/// The position of the first parameter's set in a list.
pub(super) const FIRST_PARAMETER: usize = 2;

/// The sets of a list, which may be null, with null for at least so many parameters.
pub(super) fn sets_of(module: &Module, list: Word, parameters: usize) -> Vec<Word> {
    let mut sets = if list.is_null() { Vec::new() } else { module.record(list).words.to_vec() };
    sets.resize(sets.len().max(FIRST_PARAMETER + parameters), Word::NULL);
    sets
}

/// A set, which may be null, without the attributes of a name.
pub(super) fn without(module: &mut Module, set: Word, name: Name) -> Word {
    let mut attributes = if set.is_null() { Vec::new() } else { module.record(set).words.to_vec() };
    attributes.retain(|&word| module.attribute(AttributeId(word)).name() != Some(name));
    module.attribute_set_word(&attributes)
}

/// Passes the attributes of each parameter of each function and call through `change`, once for each list. It is told
/// whether the list is on a call of inline assembly.
pub(super) fn change_parameters(module: &mut Module, mut change: impl FnMut(&mut Module, &mut Vec<Word>, bool)) {
    let mut known: HashMap<(Word, bool), Word> = HashMap::default();
    let mut changed = |module: &mut Module, list: Word, is_asm: bool| {
        *known.entry((list, is_asm)).or_insert_with(|| {
            let mut sets = sets_of(module, list, 0);
            for set in sets[FIRST_PARAMETER..].iter_mut().filter(|set| !set.is_null()) {
                let mut attributes = module.record(*set).words.to_vec();
                change(module, &mut attributes, is_asm);
                *set = module.attribute_set_word(&attributes);
            }
            module.attribute_list_word(&sets)
        })
    };
    for function in module.functions().map(|function| function.id()).collect::<Vec<_>>() {
        let position = globals::at::Function::attributes;
        let list = changed(module, module.record(function.0).word(position), false);
        module.table_mut(Tag::Global).words_of_mut(function.index())[position] = list;
        let Some(mut body) = module.bodies.get_mut(function.index()).and_then(Option::take) else { continue };
        for call in body.insts.iter().filter(|inst| inst.kind.is_call()) {
            let words = &mut body.words[call.record_range()];
            let (callee, list) = (words[at::Call::callee], words[at::Call::attributes]);
            if !list.is_null() {
                let is_asm = callee.is(Tag::Constant) && module.record(callee).kind == constants::Kind::InlineAsm as u8;
                words[at::Call::attributes] = changed(module, list, is_asm);
            }
        }
        module.set_body_data(function, Some(body));
    }
}

/// Takes the type off each attribute whose type, in the module's release, is that of its pointer.
pub(super) fn drop_implied_pointees(module: &mut Module, log: &mut Log) {
    const TYPED: [(Name, Feature); 3] = [
        (Name::BYVAL, Feature::TypedByVal),
        (Name::SRET, Feature::TypedStructReturn),
        (Name::INALLOCA, Feature::TypedInAlloca),
    ];
    if module.has(Rule::IndirectAsmElementType) {
        return;
    }
    change_parameters(module, |module, attributes, is_asm| {
        attributes.retain_mut(|word| {
            let record = module.record(*word);
            let (name, is_typed) = (record.word(Typed::name), record.kind == attributes::Kind::Typed as u8);
            let row = TYPED.iter().find(|row| is_typed && name == Word(row.0.0) && !module.has(row.1));
            if let Some(&(_, feature)) = row {
                log.count(Lowering::AttributeForm, feature.description(), 1);
                *word = module.intern(Tag::Attribute, attributes::Kind::Flag as u8, &[name]);
            }
            let is_element_type = is_typed && name == Word(Name::ELEMENTTYPE.0);
            !is_element_type || !is_asm && Name::ELEMENTTYPE.is_in(module.release())
        });
    });
}
