//! Modules to test on.

use irpack::ir::build::{di, global};
use irpack::ir::dwarf::{EmissionKind, Language, SubprogramFlags};
use irpack::ir::{DebugLoc, Linkage, TypeId};
use irpack::{Module, Release};

/// Functions `f0`, `f1` and so on. Each has its own source file and private table, and calls the one before it. Every
/// fourth is internal.
pub fn chain(functions: u32) -> Module {
    let mut module = Module::new(Release::LLVM_22);
    module.set_target_triple("x86_64-unknown-linux-gnu");
    let root = module.add_node(di::File::new().filename("all.c").directory("/src")).unwrap();
    let unit = di::CompileUnit::new().language(Language::C99).file(root).emission_kind(EmissionKind::FULL_DEBUG);
    let unit = module.add_distinct_node(unit).unwrap();
    module.register_compile_unit(unit).unwrap();
    let types = module.add_node(di::Tuple::new()).unwrap();
    let ty = module.add_node(di::SubroutineType::new().types(types)).unwrap();
    let signature = module.function_type(TypeId::I32, &[TypeId::I32]).unwrap();
    let mut previous = module.add_function("external", signature).unwrap();
    for number in 0..functions {
        let name = format!("f{number}");
        let file = module.add_node(di::File::new().filename(format!("{name}.c")).directory("/src")).unwrap();
        let scope = di::Subprogram::new().name(&name).file(file).line(number).ty(ty).unit(unit);
        let scope = module.add_distinct_node(scope.subprogram_flags(SubprogramFlags::DEFINITION)).unwrap();
        let table = global::Variable::new().name(format!("table{number}")).initializer(module.const_i32(number as i32));
        let table = module.add_global(table.linkage(Linkage::PRIVATE)).unwrap();
        let function = module.add_function(&name, signature).unwrap();
        module.set_attachment(function, "dbg", scope).unwrap();
        if number % 4 == 1 {
            module.set_linkage(function, Linkage::INTERNAL).unwrap();
        }
        let mut builder = module.builder(function).unwrap();
        let entry = builder.append_block("entry").unwrap();
        builder.position_at_end(entry).unwrap();
        builder.set_location(DebugLoc::new(number + 1, 3, scope)).unwrap();
        let mut value = builder.load(TypeId::I32, table).unwrap();
        for step in 0..number % 23 {
            builder.set_location(DebugLoc::new(number + 2 + step, (number * step % 80) as u16, scope)).unwrap();
            value = builder.add(value, builder.argument(0).unwrap()).unwrap();
        }
        let result = builder.call(previous, &[value.into()]).unwrap();
        builder.set_name(result, "result").unwrap();
        builder.ret(result).unwrap();
        previous = function;
    }
    let size = module.const_i64(8);
    module.create_annotation_map("sizes").unwrap().put(TypeId::PTR, size).unwrap();
    module.create_annotation_map("empty").unwrap();
    module.verify().unwrap();
    module
}

/// All that a lazy reader says of a function.
pub fn describe(reader: &irpack::Reader, name: &str) -> irpack::Result<String> {
    let body = reader.function(name)?;
    let mut text = format!("{body:?}");
    for instruction in body.instructions() {
        text += &format!("{:?} {:?}", instruction.name(), reader.source_position(instruction.location().unwrap())?);
    }
    Ok(text)
}
