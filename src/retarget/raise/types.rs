//! The types that newer releases lack, and the constants that change with them.

use foldhash::HashMap;

use crate::error::{Result, ensure};
use crate::ir::constants::{self, at::GetElementPtr};
use crate::ir::release::Feature;
use crate::ir::types::Kind;
use crate::ir::word::{Tag, Word};
use crate::ir::{CastOp, ConstId, ConstantKind, Module, TypeId, TypeKind, globals};
use crate::retarget::report::Log;
use crate::retarget::rules::Lowering;

pub(super) fn raise(module: &mut Module, wants_opaque_pointers: bool, log: &mut Log) -> Result<()> {
    let annotations = module.annotation_maps.clone();
    let mut has_changed = false;
    for word in module.live(Tag::Type).collect::<Vec<_>>() {
        let (kind, words) = match module.ty(TypeId(word)).kind() {
            TypeKind::TypedPointer(typed) if wants_opaque_pointers => {
                (Kind::Pointer, vec![module.int_word(typed.address_space().into())])
            }
            TypeKind::X86Mmx(_) if !module.has(Feature::MmxType) => (Kind::Vector, vec![TypeId::I64.0, Word::small(1)]),
            _ => continue,
        };
        let table = module.table_mut(Tag::Type);
        table.entries[word.index()].kind = kind as u8;
        table.rewrite(word.index(), kind.schema().trim(&words));
        has_changed = true;
    }
    if has_changed {
        module.edits = Default::default();
        module.merge_duplicates();
    }
    simplify_constants(module, log);
    for map in &annotations {
        let mut merged: HashMap<Word, Word> = HashMap::default();
        for (key, value) in map.iter().map(|(key, value)| (module.resolve(key.0), module.resolve(value.0))) {
            ensure!(
                *merged.entry(key).or_insert(value) == value,
                Unexportable,
                "the annotation map \"{}\" has different values for types that are all {} in {}",
                map.name().escape_ascii(),
                module.brief(TypeId(key)),
                module.release
            );
        }
    }
    Ok(())
}

/// Drops the casts and the addresses that now lead nowhere, and the marks that the release lacks.
fn simplify_constants(module: &mut Module, log: &mut Log) {
    let mut replacements: Vec<(Word, Word)> = Vec::new();
    for word in module.live(Tag::Constant).collect::<Vec<_>>() {
        let constant = module.constant(ConstId(word));
        let unchanged = |operand: ConstId| (module.constant(operand).ty() == constant.ty()).then_some(operand.0);
        let replacement = match constant.kind() {
            ConstantKind::Cast(cast) if cast.op() == CastOp::BITCAST => unchanged(cast.operand()),
            ConstantKind::GetElementPtr(gep) => {
                let is_marked = gep.in_range_index().is_some() || gep.in_range_start().is_some();
                let loses_mark = gep.in_range_index().is_some() && !module.has(Feature::InrangeIndex);
                let is_zero = gep.indices().all(|index| module.constant(index).as_i64() == Some(0));
                let base = unchanged(gep.pointer()).filter(|_| is_zero && (loses_mark || !is_marked));
                log.count(Lowering::Flag, "`inrange` on an index", loses_mark.into());
                base.or_else(|| loses_mark.then(|| without_mark(module, word)))
            }
            _ => None,
        };
        replacements.extend(replacement.map(|replacement| (word, replacement)));
    }
    replacements.iter().for_each(|&(old, _)| module.forget(old));
    if !replacements.is_empty() {
        module.merge_all(replacements);
    }
}

fn without_mark(module: &mut Module, address: Word) -> Word {
    let mut words = module.record(address).words.to_vec();
    words[GetElementPtr::in_range_index] = Word::NULL;
    module.intern_constant(constants::Kind::GetElementPtr, &words).0
}

/// Gives each constructor and destructor its third field, which says that it belongs to no global.
pub(super) fn complete_constructors(module: &mut Module) -> Result<()> {
    for name in ["llvm.global_ctors", "llvm.global_dtors"] {
        let Some(list) = module.global_named(name).and_then(|it| Some((it.id(), it.as_variable()?))) else { continue };
        let (id, space, initializer) = (list.0, module.ty(list.1.ty()).address_space(), list.1.initializer());
        let TypeKind::Array(array) = module.ty(list.1.value_type()).kind() else { continue };
        let fields: Vec<TypeId> = module.ty(array.element()).struct_fields().into_iter().flatten().collect();
        let (&[priority, function], length) = (&fields[..], array.length()) else { continue };
        let data = module.pointer_to(TypeId::I8, 0)?;
        let entry = module.struct_type(&[priority, function, data])?;
        let (ty, null) = (module.array_type(entry, length)?, module.const_zero(data)?);
        let initializer = initializer.map(|old| {
            map_aggregate(module, old, ty, &|module, old| {
                let ConstantKind::Aggregate(pair) = module.constant(old).kind() else {
                    return module.const_zero(entry);
                };
                let fields: Vec<ConstId> = pair.elements().chain([null]).collect();
                module.const_aggregate(entry, &fields)
            })
        });
        let mut words = module.record(id.0).words.to_vec();
        words[globals::at::Variable::initializer] = initializer.transpose()?.into();
        words[globals::at::Variable::value_type] = ty.0;
        words[globals::at::Variable::ty] = module.pointer_to(ty, space.unwrap_or(0))?.0;
        module.store_record(id.0, &words);
    }
    Ok(())
}

fn map_aggregate(
    module: &mut Module,
    old: ConstId,
    ty: TypeId,
    change: &dyn Fn(&mut Module, ConstId) -> Result<ConstId>,
) -> Result<ConstId> {
    let ConstantKind::Aggregate(aggregate) = module.constant(old).kind() else { return module.const_zero(ty) };
    let elements: Vec<ConstId> = aggregate.elements().collect();
    let elements = elements.into_iter().map(|element| change(module, element)).collect::<Result<Vec<_>>>()?;
    module.const_aggregate(ty, &elements)
}
