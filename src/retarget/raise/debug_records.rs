//! Calls of `llvm.dbg.*`, which became debug records.

use foldhash::HashMap;

use super::code::{Site, direct_callee, erase_unused, for_each_picked};
use crate::error::Result;
use crate::ir::dwarf::Operation;
use crate::ir::instructions::{Kind, at};
use crate::ir::intrinsics::Intrinsic;
use crate::ir::release::Feature;
use crate::ir::word::{Tag, Word};
use crate::ir::{GlobalId, Module, NodeId, NodeKind, TypeId, groups, nodes};
use crate::retarget::report::Log;
use crate::retarget::rules::Lowering;

const VALUE: &str = "llvm.dbg.value";
/// It gave the address of a value.
const ADDRESS: &str = "llvm.dbg.addr";

const RECORDS: [(&str, Kind); 5] = [
    (VALUE, Kind::DebugValue),
    (ADDRESS, Kind::DebugValue),
    ("llvm.dbg.declare", Kind::DebugDeclare),
    ("llvm.dbg.assign", Kind::DebugAssign),
    ("llvm.dbg.label", Kind::DebugLabel),
];

pub(super) fn raise(module: &mut Module, log: &mut Log) -> Result<()> {
    let has_records = module.has(Feature::DebugRecords);
    let lacks_address = Intrinsic::is_unknown(module.release, ADDRESS.as_bytes());
    let outdated = RECORDS.into_iter().filter(|row| has_records || row.0 == ADDRESS && lacks_address);
    let function = |name: &str| module.global_named(name).filter(|it| it.as_function().is_some()).map(|it| it.id());
    let declared: HashMap<GlobalId, (&str, Kind)> = outdated.filter_map(|row| Some((function(row.0)?, row))).collect();
    if declared.is_empty() {
        return Ok(());
    }
    for_each_picked(
        module,
        |module, inst| {
            declared
                .get(&direct_callee(module, inst)?)
                .filter(|_| inst.data.kind == Kind::Call && inst.ty() == TypeId::VOID)
        },
        |site, &(name, kind)| {
            let mut words = site.words();
            if let Some(expression) = words.get_mut(at::Call::arguments + 2).filter(|_| name == ADDRESS) {
                *expression = dereferenced(site.module, *expression);
            }
            if !has_records {
                words[at::Call::callee] = site.module.declare_intrinsic(VALUE, &[])?.0;
                site.set_words(&words);
            } else if let Some(record) = record_of(site, kind, &words[at::Call::arguments..]) {
                site.turn_into(kind, TypeId::VOID, &record);
                log.count(Lowering::DebugRecord, "a call of `llvm.dbg.*`", 1);
            } else {
                site.remove();
                log.count(Lowering::VariableLocation, "a malformed call of `llvm.dbg.*`", 1);
            }
            Ok(())
        },
    )?;
    erase_unused(module, declared.into_keys());
    Ok(())
}

/// The fields of a record are the arguments of its call, and the node of a distinct location.
fn record_of(site: &Site<'_>, kind: Kind, arguments: &[Word]) -> Option<Vec<Word>> {
    let (view, fields) = (site.view(), kind.schema().fields);
    let unwrapped = |&word: &Word| match word.is(Tag::Group).then(|| view.body.data.group(word)) {
        Some((groups::Kind::Value, &[value])) => value,
        _ => word,
    };
    let mut words: Vec<Word> = arguments.iter().map(unwrapped).collect();
    words.insert(kind.location_node().filter(|&position| position <= words.len())?, Word::NULL);
    let fits = words.len() == fields.len() && fields.iter().zip(&words).all(|(field, &word)| field.sort.allows(word));
    (fits && view.location().is_some()).then_some(words)
}

/// An expression that reads from the address that it gave, before any end.
fn dereferenced(module: &mut Module, expression: Word) -> Word {
    let kind = expression.is(Tag::Node).then(|| module.node(NodeId(expression)).kind());
    let Some(NodeKind::Expression(old)) = kind else { return expression };
    let mut words = old.0.words.to_vec();
    let has_fragment = crate::ir::expression::read_expression(old).is_ok_and(|facts| facts.fragment.is_some());
    words.insert(words.len() - if has_fragment { 3 } else { 0 }, Word::small(Operation::DEREF.0));
    module.intern(Tag::Node, nodes::Kind::Expression as u8, &words)
}
