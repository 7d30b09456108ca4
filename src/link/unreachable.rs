//! Removing the globals that nothing reaches.

use foldhash::HashSet;

use super::selection::Strength;
use crate::analysis::Reach;
use crate::error::Result;
use crate::ir::module::needs::comdat_of;
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{Global, Module};

/// Removes the globals that no symbol of the module needs, and the comdats that are then empty. Returns how many globals.
///
/// What stays is what these [reach](Reach): each definition that another module may use and does not have itself, so
/// all but local, `linkonce` and `available_externally` ones; the values of annotation maps; and each global whose name
/// is a word of the module's assembly. Metadata keeps nothing, and gets null in the place of what has gone.
///
/// Call [`internalize`](super::internalize) first to leave only what a few symbols reach.
///
/// # Errors
/// [`Misuse`](crate::ErrorKind::Misuse) if a node that cannot hold null names one. The module is then as it was.
pub fn remove_unreachable(module: &mut Module) -> Result<usize> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.$".contains(byte) || !byte.is_ascii();
    let words = module.assembly().split(|byte| !is_in_name(byte)).filter(|word| !word.is_empty());
    // `$` may mark an immediate operand, and some targets put `_` before every name.
    let words = words.flat_map(|word| {
        std::iter::successors(Some(word), |word| word.strip_prefix(b"$").or(word.strip_prefix(b"_"))).take(3)
    });
    let in_assembly: HashSet<&[u8]> = words.collect();
    let is_root = |global: &Global<'_>| {
        let strength = Strength::in_module(module, global.id().0);
        let name = global.name().strip_prefix(b"\x01").unwrap_or(global.name());
        strength > Strength::LinkOnce && !global.linkage().is_local() || !name.is_empty() && in_assembly.contains(name)
    };
    let roots: HashSet<GlobalId> = module.globals().filter(is_root).map(|global| global.id()).collect();
    remove_all_but(module, |global| roots.contains(&global.id()))
}

pub(super) fn remove_all_but(module: &mut Module, is_root: impl Fn(Global<'_>) -> bool) -> Result<usize> {
    let mut roots: Vec<GlobalId> =
        module.globals().filter(|&global| is_root(global)).map(|global| global.id()).collect();
    let mut pending: Vec<Word> =
        module.annotation_maps().flat_map(|map| map.iter()).map(|(_, value)| value.0).collect();
    let mut seen = HashSet::default();
    while let Some(word) = pending.pop() {
        if word.is(Tag::Global) {
            roots.push(GlobalId(word));
        } else if word.is(Tag::Constant) && seen.insert(word) {
            pending.extend(module.record(word).words);
        }
    }
    let reach = Reach::new(module, roots)?;
    let rest: Vec<GlobalId> = module.globals().map(|global| global.id()).filter(|&id| !reach.contains(id)).collect();
    if !rest.is_empty() {
        module.erase_globals(&rest)?;
    }
    remove_unused_comdats(module);
    Ok(rest.len())
}

pub(super) fn remove_unused_comdats(module: &mut Module) {
    let used: HashSet<Word> = module.live(Tag::Global).map(|global| comdat_of(module.record(global))).collect();
    for comdat in module.live(Tag::Comdat).filter(|comdat| !used.contains(comdat)).collect::<Vec<_>>() {
        module.forget_name(Tag::Comdat, module.record(comdat).word(0));
        module.erase_record(comdat);
    }
}
