//! Rare questions about what reaches a constant or a node.

use foldhash::HashMap;

use super::refusal::place_of;
use super::survey::Survey;
use super::walk::{Visitor, Walk};
use crate::error::{Result, error};
use crate::ir::body::BodyData;
use crate::ir::constants::removed_expression;
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, ConstantKind, GlobalId, Module};

/// Goes on from the words that a closure accepts. It must accept none twice.
struct Follow<'m, F>(&'m Module, F);

impl<'m, F: FnMut(Word) -> bool> Visitor<'m> for Follow<'m, F> {
    fn enter(&mut self, word: Word) -> Option<&'m [Word]> {
        ((word.is(Tag::Constant) || word.is(Tag::Node)) && self.1(word)).then(|| self.0.record(word).words)
    }

    fn leave(&mut self, _: Word) {}
}

fn for_each_use(body: &BodyData, mut visit: impl FnMut(Word)) {
    for inst in &body.insts {
        body.for_each_leaf(&body.words[inst.whole_range()], &mut visit);
        body.location(inst).into_iter().flat_map(|at| [at.scope, at.inlined_at]).for_each(&mut visit);
    }
}

/// The place of an error in a constant or node: the first global or named metadata that reaches it.
#[cold]
pub(super) fn place_of_user(module: &Module, target: Word) -> String {
    let (mut walk, mut seen) = (Walk::default(), foldhash::HashSet::default());
    let mut reaches = |root: Word| {
        walk.run(root, &mut Follow(module, |word| seen.insert(word)));
        seen.contains(&target)
    };
    for global in module.globals() {
        let mut is_user = global.record.words.iter().any(|&word| reaches(word));
        module.body_data(global.id()).into_iter().for_each(|body| for_each_use(body, |word| is_user |= reaches(word)));
        if is_user {
            return place_of(global);
        }
    }
    let named = module.named_metadata.iter().find(|named| named.nodes.iter().any(|&node| reaches(node)));
    named.map_or_else(|| "the module".into(), |named| format!("!{}", module.bytes(named.name).escape_ascii()))
}

/// Refuses an expression that the module's release has removed, unless only code uses it: there a reader turns it
/// into instructions.
pub(super) fn check_removed_expressions(module: &Module, survey: &Survey<'_>) -> Result<()> {
    let release = module.release();
    let removed = |word: Word| {
        let (name, releases) = removed_expression(module.constant(ConstId(word)).kind())?;
        releases.lack(format_args!("`{name}` as a constant expression"), release)
    };
    if survey.module_constants.iter().all(|&word| removed(word).is_none()) {
        return Ok(());
    }
    let (mut walk, mut seen, mut found) = (Walk::default(), foldhash::HashSet::default(), None);
    let of_globals = survey.globals.iter().flat_map(|global| module.record(global.0).words);
    for &root in of_globals.chain(&survey.metadata) {
        let follow = |word: Word| {
            let is_new = word.is(Tag::Constant) && seen.insert(word);
            found = found.take().or_else(|| Some((word, is_new.then(|| removed(word))??)));
            is_new
        };
        walk.run(root, &mut Follow(module, follow));
    }
    found.map_or(Ok(()), |(word, why)| Err(error!(Unexportable, "{why}").within(place_of_user(module, word))))
}

pub(super) type AddressUsers = HashMap<GlobalId, Vec<u64>>;

/// For each function, the value numbers of the other functions whose code takes the address of one of its blocks.
/// A lazy reader loads those along with it.
pub(super) fn block_address_users(module: &Module, survey: &Survey<'_>) -> AddressUsers {
    let mut users = AddressUsers::default();
    let target = |word: Word| match module.constant(ConstId(word)).kind() {
        ConstantKind::BlockAddress(address) => Some(address.function()),
        _ => None,
    };
    let kind = crate::ir::constants::Kind::BlockAddress as u8;
    if module.table(Tag::Constant).entries.iter().all(|entry| entry.kind != kind) {
        return users;
    }
    // For each constant that holds a block address, the last function that was found to use it.
    let mut holders = HashMap::<Word, Option<GlobalId>>::default();
    for word in survey.all_constants() {
        if target(word).is_some() || module.record(word).words.iter().any(|operand| holders.contains_key(operand)) {
            holders.insert(word, None);
        }
    }
    let mut walk = Walk::default();
    for function in &survey.functions {
        let (user, number) = (function.id, u64::from(survey.global_numbers[function.id.index()]));
        let mut follow = Follow(module, |word| {
            let is_new = holders.get_mut(&word).is_some_and(|last| last.replace(user) != Some(user));
            if is_new && let Some(owner) = target(word).filter(|&owner| owner != user) {
                let users = users.entry(owner).or_default();
                users.extend((users.last() != Some(&number)).then_some(number));
            }
            is_new
        });
        for_each_use(function.body, |word| walk.run(word, &mut follow));
    }
    users
}
