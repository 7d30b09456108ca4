//! Making internal the definitions that nothing outside a module needs.

use foldhash::HashSet;

use super::comdats::make_local;
use super::output::{Output, POINTER_CASTS};
use super::selection::Strength;
use super::unreachable::remove_unused_comdats;
use crate::ir::globals::{COMDAT_SCHEMAS, at};
use crate::ir::intrinsics::PREFIX;
use crate::ir::module::needs::{comdat_members, comdat_position, is_local};
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{ComdatSelection, ConstantKind, DllStorage, Global, Linkage, Module};

/// The symbols that a code generator may add uses of.
const OF_CODE_GENERATION: [&[u8]; 3] = [b"__stack_chk_fail", b"__stack_chk_guard", b"__ssp_canary_word"];

/// Makes every definition internal but those for which `is_kept` holds, and returns how many that changed.
///
/// These also stay as they are, as with LLVM's pass: what is in `llvm.used`, `dllexport`, `externally_initialized`,
/// `available_externally` or appending, what the stack protector uses, and each member of a comdat that has one that
/// stays. A `linkonce` definition that is kept becomes `weak`, so that it stays although nothing uses it.
pub fn internalize(module: &mut Module, mut is_kept: impl FnMut(Global<'_>) -> bool) -> usize {
    module.ensure_interner();
    let (used, mut hidden, mut staying) = (used_globals(module), Vec::new(), HashSet::default());
    let mut offered = Vec::new();
    for global in module.globals() {
        let (word, strength) = (global.id().0, Strength::in_module(module, global.id().0));
        if strength <= Strength::AvailableExternally || global.linkage().is_local() {
            continue;
        }
        let is_chosen = is_kept(global);
        offered.extend((is_chosen && strength == Strength::LinkOnce).then_some(global.id()));
        if is_chosen || used.contains(&word) || must_stay(global) {
            staying.insert(word);
        } else {
            hidden.push(word);
        }
    }
    for (comdat, members) in comdat_members(&*module).unwrap_or_default() {
        if members.iter().any(|member| staying.contains(member)) {
            staying.extend(members);
        } else if members.iter().any(|&member| !is_local(module.record(member))) {
            detach(module, comdat, &members);
        }
    }
    hidden.retain(|global| !staying.contains(global));
    hidden.iter().for_each(|&global| change(module, global, |words| make_local(words, Linkage::INTERNAL)));
    for global in offered {
        let weak = if module.global(global).linkage() == Linkage::LINKONCE { Linkage::WEAK } else { Linkage::WEAK_ODR };
        change(module, global.0, |words| words[at::Variable::linkage] = Word::small(weak.0));
    }
    remove_unused_comdats(module);
    hidden.len()
}

fn must_stay(global: Global<'_>) -> bool {
    global.linkage() == Linkage::APPENDING
        || global.dll_storage() == DllStorage::DLLEXPORT
        || global.name().starts_with(PREFIX.as_bytes())
        || OF_CODE_GENERATION.contains(&global.name())
        || global.as_variable().is_some_and(|variable| variable.is_externally_initialized())
}

fn used_globals(module: &Module) -> HashSet<Word> {
    let list = module.global_named("llvm.used").and_then(|list| list.as_variable()?.initializer());
    let Some(ConstantKind::Aggregate(list)) = list.map(|list| module.constant(list).kind()) else {
        return HashSet::default();
    };
    list.elements().map(|element| Output::without_casts(module, element.0, POINTER_CASTS)).collect()
}

/// Sees that a linker does not drop a comdat of internal globals for another object's of the same name.
fn detach(module: &mut Module, comdat: Word, members: &[Word]) {
    if let &[only] = members {
        let position = comdat_position(module.global(GlobalId(only)).record.kind);
        position.into_iter().for_each(|position| change(module, only, |words| words[position] = Word::NULL));
    } else if !module.target_triple().starts_with(b"wasm") {
        let words = [module.record(comdat).word(0), Word::small(ComdatSelection::NODEDUPLICATE.0)];
        module.table_mut(Tag::Comdat).rewrite(comdat.index(), COMDAT_SCHEMAS[0].trim(&words));
    }
}

fn change(module: &mut Module, global: Word, edit: impl FnOnce(&mut [Word])) {
    let mut words = module.record(global).words.to_vec();
    edit(&mut words);
    module.store_record(global, &words);
}
