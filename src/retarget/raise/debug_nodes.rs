//! The debug-info nodes that a newer release wants otherwise.

use foldhash::HashMap;

use super::Step;
use crate::error::Result;
use crate::ir::dwarf::{DebugFlags, SubprogramFlags};
use crate::ir::nodes::{Kind, at};
use crate::ir::release::{Releases, Rule};
use crate::ir::schema::Role;
use crate::ir::word::{Tag, Word};
use crate::ir::{Module, NodeId};

/// The lists of a compile unit, with the rule by which what is local to a function leaves them for its subprogram's.
const UNIT_LISTS: [(usize, Rule); 3] = [
    (at::CompileUnit::imports, Rule::RetainedImports),
    (at::CompileUnit::enums, Rule::NoLocalsInUnits),
    (at::CompileUnit::globals, Rule::NoLocalsInUnits),
];

pub(super) fn raise(module: &mut Module, step: Step) -> Result<()> {
    let main: Releases =
        SubprogramFlags::NAMES.releases_of(SubprogramFlags::MAIN_SUBPROGRAM.0.into()).unwrap_or(Releases::ALL);
    if step.gains(main) || step.gains(Rule::TypedSubprograms) {
        for subprogram in nodes_of(module, Kind::Subprogram) {
            raise_subprogram(module, subprogram, step.gains(main));
        }
    }
    let mut owners: HashMap<NodeId, Option<NodeId>> = HashMap::default();
    for unit in nodes_of(module, Kind::CompileUnit) {
        for (position, _) in UNIT_LISTS.into_iter().filter(|row| step.gains(row.1)) {
            move_locals(module, unit, position, &mut owners);
        }
    }
    Ok(())
}

fn nodes_of(module: &Module, kind: Kind) -> Vec<Word> {
    module.live(Tag::Node).filter(|&node| module.record(node).kind == kind as u8).collect()
}

fn set_field(module: &mut Module, node: Word, position: usize, word: Word) {
    let mut words = module.record(node).words.to_vec();
    words.resize(words.len().max(position + 1), Word::NULL);
    words[position] = word;
    module.store_node(node, &words);
}

fn raise_subprogram(module: &mut Module, node: Word, moves_main_flag: bool) {
    use at::Subprogram::{flags, subprogram_flags, ty};
    let record = module.record(node);
    let (old, own): (DebugFlags, SubprogramFlags) = (record.get(flags), record.get(subprogram_flags));
    if record.word(ty).is_null() && module.has(Rule::TypedSubprograms) {
        let unknown = module.intern(Tag::Node, Kind::SubroutineType as u8, &[]);
        set_field(module, node, ty, unknown);
    }
    if moves_main_flag && old.contains(DebugFlags::MAIN_SUBPROGRAM) {
        for (position, bits) in [
            (flags, old.without(DebugFlags::MAIN_SUBPROGRAM).0),
            (subprogram_flags, (own | SubprogramFlags::MAIN_SUBPROGRAM).0),
        ] {
            let word = module.int_word(bits.into());
            set_field(module, node, position, word);
        }
    }
}

fn elements(module: &Module, list: Word) -> Vec<Word> {
    let is_tuple = list.is(Tag::Node) && module.record(list).kind == Kind::Tuple as u8;
    if is_tuple { module.record(list).words.to_vec() } else { Vec::new() }
}

/// The scope of a node, or of the variable that it gives an expression to.
fn scope_of(module: &Module, node: Word) -> Option<NodeId> {
    let record = |node: Word| node.is(Tag::Node).then(|| module.record(node));
    let mut found = record(node)?;
    if found.kind == Kind::GlobalVariableExpression as u8 {
        found = record(found.word(at::GlobalVariableExpression::variable))?;
    }
    let scope = found.word(Kind::of(found.kind).schema().position_of(Role::Scope)?);
    let is_local =
        [Kind::Subprogram, Kind::LexicalBlock, Kind::LexicalBlockFile].contains(&Kind::of(record(scope)?.kind));
    is_local.then_some(NodeId(scope))
}

fn move_locals(module: &mut Module, unit: Word, position: usize, owners: &mut HashMap<NodeId, Option<NodeId>>) {
    let mut kept: Vec<Word> = Vec::new();
    let mut moved: Vec<(NodeId, Word)> = Vec::new();
    for element in elements(module, module.record(unit).word(position)) {
        match scope_of(module, element).and_then(|scope| module.owner_of(scope, owners)) {
            Some(subprogram) => moved.push((subprogram, element)),
            None => kept.push(element),
        }
    }
    if moved.is_empty() {
        return;
    }
    let list = module.intern(Tag::Node, Kind::Tuple as u8, &kept);
    set_field(module, unit, position, list);
    moved.sort_by_key(|&(subprogram, _)| subprogram);
    for run in moved.chunk_by(|left, right| left.0 == right.0) {
        let subprogram = run[0].0.0;
        let mut retained = elements(module, module.record(subprogram).word(at::Subprogram::retained_nodes));
        let mut seen: foldhash::HashSet<Word> = retained.iter().copied().collect();
        retained.extend(run.iter().map(|&(_, element)| element).filter(|&element| seen.insert(element)));
        let list = module.intern(Tag::Node, Kind::Tuple as u8, &retained);
        set_field(module, subprogram, at::Subprogram::retained_nodes, list);
    }
}
