//! Small modules that several tests start from.

use irpack::ir::build::Builder;
use irpack::ir::{GlobalId, Linkage, TypeId};
use irpack::{Module, Release, Result};

pub fn releases() -> impl Iterator<Item = Release> {
    (14..=23).map(|major| Release::new(major).unwrap())
}

/// Defines `void @name(parameters)` with one block, `%entry`, which `fill` starts and `ret` ends.
pub fn define(
    module: &mut Module,
    name: &str,
    parameters: &[TypeId],
    fill: impl FnOnce(&mut Builder<'_>) -> Result<()>,
) -> Result<GlobalId> {
    let signature = module.function_type(TypeId::VOID, parameters)?;
    let function = module.add_function(name, signature)?;
    let mut builder = module.builder(function)?;
    let entry = builder.append_block("entry")?;
    builder.position_at_end(entry)?;
    fill(&mut builder)?;
    builder.ret_void()?;
    Ok(function)
}

/// A module with three annotation maps: one of several sorts of key, one without a name, and one without entries.
/// Only an annotation names the internal function `@trace`.
pub fn annotated(release: Release) -> Result<Module> {
    let mut module = Module::new(release);
    let bytes = module.pointer_to(TypeId::I8, 0)?;
    let pair = module.add_struct("Pair", &[bytes, TypeId::I64])?;
    let opaque = module.declare_struct("Opaque")?;
    let signature = module.function_type(TypeId::I32, &[bytes])?;
    let array = module.array_type(pair, 3)?;
    let trace = define(&mut module, "trace", &[bytes], |_| Ok(()))?;
    module.set_linkage(trace, Linkage::INTERNAL)?;
    let (zero, seven, text) = (module.const_i32(0), module.const_i64(7), module.const_c_string("text"));
    let table = module.const_struct(&[trace.into(), seven])?;

    let mut roots = module.create_annotation_map("llvm.gc.root")?;
    for (key, value) in [(pair, table), (TypeId::I32, zero), (opaque, seven), (signature, text), (array, seven)] {
        roots.put(key, value)?;
    }
    module.create_annotation_map("")?.put(pair, trace)?;
    module.create_annotation_map("empty")?;
    Ok(module)
}

/// Each entry of each map as a line of text, and a line for each map.
pub fn annotation_lines(module: &Module) -> Vec<String> {
    let mut lines = Vec::new();
    for map in module.annotation_maps() {
        lines.push(format!("map {}", map.name().escape_ascii()));
        lines.extend(map.iter().map(|(key, value)| format!("{} -> {}", module.display(key), module.display(value))));
    }
    lines
}
