//! Declaring each intrinsic as the new release does.

use foldhash::HashMap;

use super::calls::{self, Change};
use super::code::{direct_callee, erase_unused, for_each_picked};
use crate::error::Result;
use crate::ir::intrinsics::{Intrinsic, PREFIX};
use crate::ir::release::{Releases, between};
use crate::ir::word::Word;
use crate::ir::{GlobalId, Module, TypeId, globals, types};
use crate::retarget::history::intrinsics::{ARGUMENTS, Argument, RENAMED, RESULTS_REMOVED};
use crate::retarget::report::Log;
use crate::retarget::rules::Lowering;

/// An intrinsic of the new release: its name without types, and the types that it is overloaded on.
#[derive(Clone)]
pub(super) struct Successor {
    name: String,
    overloads: Vec<TypeId>,
}

impl Successor {
    pub(super) fn of(module: &mut Module, name: &str, result: TypeId, parameters: &[TypeId]) -> Option<Self> {
        let signature = module.function_type(result, parameters).ok()?;
        Self::with_signature(module, name, signature)
    }

    fn with_signature(module: &Module, name: &str, signature: TypeId) -> Option<Self> {
        let name = format!("{PREFIX}{name}");
        let found = Intrinsic::find(module.release, name.as_bytes()).filter(|found| found.name == name)?;
        Some(Self { overloads: found.overloads_in(module, signature)?, name })
    }

    pub(super) fn declare(&self, module: &mut Module) -> Result<GlobalId> {
        module.declare_intrinsic(&self.name, &self.overloads)
    }
}

pub(super) fn raise(module: &mut Module, log: &mut Log) -> Result<()> {
    let declared =
        module.functions().filter(|it| it.name().starts_with(PREFIX.as_bytes()) && module.body(it.id()).is_none());
    let declared: Vec<(GlobalId, Vec<u8>)> = declared.map(|it| (it.id(), it.name().to_vec())).collect();
    let mut outdated: Vec<(GlobalId, Option<Successor>, Change)> = Vec::new();
    for (id, name) in declared {
        let signature = module.global(id).value_type();
        let current = Intrinsic::find(module.release, &name).filter(|found| {
            let mangled = found.overloads_in(module, signature).and_then(|types| found.mangled_name(module, &types));
            mangled.is_some_and(|mangled| mangled.is(&name))
        });
        if let Some(current) = current {
            let attributes = current.attribute_list(module, signature)?;
            module.set_record_word(id.0, globals::at::Function::attributes, attributes.into());
        } else if let Some((successor, change)) = plan(module, &name, signature) {
            outdated.push((id, successor, change));
        }
    }
    // A successor may have the name of any of these.
    for &(id, ..) in &outdated {
        module.unlist_symbol(id);
        module.set_record_word(id.0, globals::at::Function::name, Word::NULL);
    }
    let mut changes: HashMap<GlobalId, (Option<GlobalId>, Change)> = HashMap::default();
    for (id, successor, change) in outdated {
        if let (Some(successor), Change::Arguments(Some((_, Argument::SizeRemoved)))) = (&successor, &change) {
            declare_stray_marker(module, &successor.name)?;
            changes.insert(id, (None, Change::Marker(successor.name.clone())));
            continue;
        }
        changes.insert(id, (successor.map(|it| it.declare(module)).transpose()?, change));
    }
    log.count(Lowering::IntrinsicForm, "the declaration of an intrinsic", changes.len() as u64);
    for_each_picked(
        module,
        |module, inst| changes.get(&direct_callee(module, inst)?),
        |site, (successor, change)| calls::raise(site, *successor, change, log),
    )?;
    let strays =
        ["start", "end"].map(|end| module.global_named(format!("{PREFIX}lifetime.{end}.i64")).map(|it| it.id()));
    let strays = strays.into_iter().flatten().filter(|_| !module.has(STRAY_MARKERS)).collect::<Vec<GlobalId>>();
    erase_unused(module, changes.into_keys().chain(strays));
    Ok(())
}

/// The releases whose reader leaves a lifetime marker declared for the type of the size that it dropped. Nothing calls
/// that. It is made here too, so that the module is the one that LLVM's tools show, and later releases refuse it.
const STRAY_MARKERS: Releases = between(22, 22);

fn declare_stray_marker(module: &mut Module, name: &str) -> Result<()> {
    if module.has(STRAY_MARKERS) {
        let signature = module.function_type(TypeId::VOID, &[TypeId::I64])?;
        module.declare_function(format!("{name}.i64"), signature)?;
    }
    Ok(())
}

/// What becomes of a declaration that the new release would not write. `None` leaves it for LLVM's reader.
fn plan(module: &mut Module, name: &[u8], signature: TypeId) -> Option<(Option<Successor>, Change)> {
    let known = Intrinsic::find(module.release, name).into_iter().chain(Intrinsic::before(module.release, name));
    let (fitting, others): (Vec<_>, Vec<_>) = known.partition(|it| it.overloads_in(module, signature).is_some());
    // With other pointers or vectors than it had, an old intrinsic may fit no release.
    let mut name = fitting.iter().chain(&others).next()?.short_name();
    // LLVM's reader also rewrites the calls of these.
    let renamed = RENAMED.iter().filter(|row| !row.0.starts_with("nvvm."));
    name = renamed.filter(|row| module.has(row.2)).find(|row| row.0 == name).map_or(name, |row| row.1);
    let function = module.ty(signature).as_function()?;
    let (result, parameters) = (function.result(), function.parameters().collect::<Vec<TypeId>>());
    let has_named_result = module.type_code(result) == types::Kind::NamedStruct;
    if let Some(successor) = Successor::with_signature(module, name, signature).filter(|_| !has_named_result) {
        // LLVM makes the calls of these anew even if only the name changes.
        let is_made_anew = name == "objectsize" || name.starts_with("arm.neon.vst") && !name.contains('x');
        return Some((Some(successor), if is_made_anew { Change::Arguments(None) } else { Change::Callee }));
    }
    let with_others = |module: &mut Module, change: Change, name: &str, result: TypeId| {
        Some((Some(Successor::of(module, name, result, &parameters)?), change))
    };
    match (name, &parameters[..]) {
        ("vector.splice", [_, _, _]) => {
            let [left, right] =
                ["vector.splice.left", "vector.splice.right"].map(|it| Successor::of(module, it, result, &parameters));
            Some((None, Change::Splice([left?, right?])))
        }
        ("convert.to.fp16", [_]) => Some((None, Change::ToHalf)),
        ("convert.from.fp16", [_]) => Some((None, Change::FromHalf)),
        ("experimental.vector.reduce.fadd" | "experimental.vector.reduce.fmul", [_, _]) => {
            let operation = name.rsplit('.').next()?;
            let change = Change::Accumulator(if operation == "fadd" { -0.0 } else { 1.0 });
            let names = [format!("vector.reduce.{operation}"), format!("experimental.vector.reduce.v2.{operation}")];
            names.iter().find_map(|name| with_others(module, change.clone(), name, result))
        }
        _ if has_named_result => {
            let fields: Vec<TypeId> = module.ty(result).struct_fields()?.collect();
            let literal = module.struct_type(&fields).ok()?;
            // An overloaded result, as that of `ssa.copy`, may be any type.
            let same = Successor::with_signature(module, name, signature).filter(|it| it.overloads.contains(&result));
            same.map(|it| (Some(it), Change::Callee))
                .or_else(|| with_others(module, Change::LiteralResult, name, literal))
        }
        _ => with_new_arguments(module, name, result, &parameters),
    }
}

fn with_new_arguments(
    module: &mut Module,
    name: &str,
    result: TypeId,
    old: &[TypeId],
) -> Option<(Option<Successor>, Change)> {
    let loses_result = RESULTS_REMOVED.iter().any(|row| row.0 == name && module.has(row.1));
    let result = if loses_result { TypeId::VOID } else { result };
    let row = ARGUMENTS.iter().find(|row| row.0 == name && module.has(row.3)).map(|row| (row.1, row.2));
    let argument = row.filter(|&(position, argument)| (argument == Argument::Added) == (position >= old.len()));
    let lists: Vec<Vec<TypeId>> = match argument {
        // A new argument is a flag, a token, or a pointer like the one that names an annotation.
        Some((_, Argument::Added)) => {
            [&TypeId::I1, &TypeId::TOKEN].into_iter().chain(old.get(1)).map(|&ty| [old, &[ty]].concat()).collect()
        }
        Some((position, _)) => vec![[&old[..position], &old[position + 1..]].concat()],
        None => vec![old.to_vec()],
    };
    let successor = lists.iter().find_map(|parameters| Successor::of(module, name, result, parameters))?;
    Some((Some(successor), Change::Arguments(argument)))
}
