//! Taking definitions out of a module, so that another can supply them.

use foldhash::{HashMap, HashSet};

use super::selection::Strength;
use super::unreachable::remove_unused_comdats;
use crate::error::Result;
use crate::ir::globals::{Kind, at};
use crate::ir::module::needs::{Need, Needs, Source};
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{Linkage, Module, Visibility, constants};

/// Turns definitions into declarations, and erases those of them that nothing uses. Returns the module and how many
/// definitions went.
///
/// What cannot be without them goes too: their aliases and ifuncs, and variables that hold the address of one of their
/// blocks. The rest links with a piece that [`Reader::extract`](crate::Reader::extract) makes of them without local
/// definitions. For that, what they used becomes external and hidden if it was local, and `weak` if it was `linkonce`.
///
/// # Errors
/// [`Misuse`](crate::ErrorKind::Misuse) if a global was erased, or if a function that stays uses the address of a block
/// of one.
pub fn remove_definitions(mut module: Module, globals: &[GlobalId]) -> Result<(Module, usize)> {
    let mut going = module.own_all(globals)?;
    going.retain(|&global| Strength::in_module(&module, global) != Strength::Declaration);
    let going = with_dependents(&module, going);
    for global in used_by(&module, &going)? {
        offer(&mut module, global);
    }
    // Variables come first, as they may hold the addresses of blocks.
    let (functions, others): (Vec<Word>, Vec<Word>) =
        going.iter().partition(|&&global| module.record(global).kind == Kind::Function as u8);
    for global in others {
        offer(&mut module, global);
        let (kind, words) = module.declaration_of(GlobalId(global))?;
        module.table_mut(Tag::Global).entries[global.index()].kind = kind as u8;
        module.store_record(global, &words);
    }
    for function in functions {
        offer(&mut module, function);
        module.erase_body(GlobalId(function))?;
    }
    // One that is in use is refused, and stays as a declaration.
    going.iter().for_each(|&global| drop(module.erase_global(GlobalId(global))));
    remove_unused_comdats(&mut module);
    Ok((module, going.len()))
}

/// Each of the globals once, and those that need their very definitions.
fn with_dependents(module: &Module, mut pending: Vec<Word>) -> Vec<Word> {
    let is_block_address =
        |word: Word| word.is(Tag::Constant) && module.record(word).kind == constants::Kind::BlockAddress as u8;
    let mut users: HashMap<Word, Vec<Word>> = HashMap::default();
    for user in module.live(Tag::Global).chain(module.live(Tag::Constant)) {
        let parts = module.record(user).words.iter().filter(|word| word.is(Tag::Global) || word.is(Tag::Constant));
        parts.for_each(|&part| users.entry(part).or_default().push(user));
    }
    // The flag says whether the path from a global that goes has led through the address of a block.
    let mut pending: Vec<(Word, bool)> = pending.drain(..).map(|global| (global, false)).collect();
    let (mut seen, mut going) = (HashSet::default(), Vec::new());
    while let Some((word, is_of_block)) = pending.pop() {
        if !seen.insert((word, is_of_block)) {
            continue;
        }
        going.extend(word.is(Tag::Global).then_some(word));
        for &user in users.get(&word).into_iter().flatten() {
            match user.is(Tag::Global).then(|| Kind::of(module.record(user).kind)) {
                None => pending.push((user, is_of_block || is_block_address(user))),
                Some(Kind::Alias | Kind::IFunc) => pending.push((user, false)),
                Some(Kind::Variable) if is_of_block => pending.push((user, false)),
                Some(Kind::Variable | Kind::Function) => {}
            }
        }
    }
    going
}

/// The globals that some definitions name.
fn used_by(module: &Module, definitions: &[Word]) -> Result<Vec<Word>> {
    let (mut needs, mut used) = (Needs::new(module), Vec::new());
    definitions.iter().try_for_each(|&global| needs.add_definition(GlobalId(global)))?;
    while let Some((word, need)) = needs.next() {
        match word.tag() {
            Tag::Constant if need > Need::Mention => needs.add_parts(word, need)?,
            Tag::Global if need > Need::Mention => used.push(word),
            _ => {}
        }
    }
    Ok(used)
}

/// Makes a named global one that other modules can count on.
fn offer(module: &mut Module, global: Word) {
    let view = module.global(GlobalId(global));
    let mut words = view.record.words.to_vec();
    let linkage = match view.linkage() {
        _ if view.name().is_empty() => return,
        Linkage::INTERNAL | Linkage::PRIVATE => {
            (words[at::Variable::visibility], words[at::Variable::is_dso_local]) =
                (Word::small(Visibility::HIDDEN.0), true.into());
            Linkage::EXTERNAL
        }
        Linkage::LINKONCE => Linkage::WEAK,
        Linkage::LINKONCE_ODR => Linkage::WEAK_ODR,
        _ => return,
    };
    words[at::Variable::linkage] = Word::small(linkage.0);
    module.store_record(global, &words);
}
