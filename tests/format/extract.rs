//! Extracting functions.

use irpack::ir::build::{di, global};
use irpack::ir::dwarf::{Language, Tag};
use irpack::ir::{ComdatSelection, GlobalId, Linkage, NodeKind, TypeId};
use irpack::{ErrorKind, ExtractOptions, Module, Reader, Release, Result};

use crate::samples::chain;

fn extract(module: &Module, names: &[&str], options: ExtractOptions) -> Module {
    let part = Reader::new(&module.to_bytes().unwrap()).unwrap().extract(names, &options).unwrap();
    part.verify().unwrap();
    assert!(Module::from_bitcode(&part.to_bitcode().unwrap()).unwrap() == part);
    part
}

/// Each global's name, with `=` after it if it is defined.
fn symbols(module: &Module) -> String {
    let symbol = |global: irpack::ir::Global| {
        let is_defined = module.body(global.id()).is_some()
            || global.as_variable().is_some_and(|variable| variable.initializer().is_some());
        format!("{}{}", global.name().escape_ascii(), if is_defined { "=" } else { "" })
    };
    module.globals().map(symbol).collect::<Vec<_>>().join(" ")
}

#[test]
fn local_definitions_come_along_and_the_rest_is_declared() {
    let part = extract(&chain(12), &["f6"], ExtractOptions::default());
    assert_eq!(symbols(&part), "table5= table6= f4 f5= f6=");
    assert!(part.to_string().contains("filename: \"f5.c\"") && !part.to_string().contains("f4.c"));
    assert_eq!(part.annotation_map("sizes").unwrap().len(), 1);
}

#[test]
fn local_definitions_can_be_declared_too() {
    let part = extract(&chain(12), &["f6", "f0"], ExtractOptions::default().with_local_definitions(false));
    assert_eq!(symbols(&part), "table0 table6 external f0= f5 f6=");
    assert_eq!(part.global_named("f5").unwrap().linkage(), Linkage::EXTERNAL);
}

#[test]
fn the_function_of_a_block_address_comes_along() {
    let mut module = Module::new(Release::LLVM_22);
    let signature = module.function_type(TypeId::PTR, &[]).unwrap();
    let [owner, user] = ["owner", "user"].map(|name| module.add_function(name, signature).unwrap());
    let mut builder = module.builder(owner).unwrap();
    let blocks = ["entry", "target"].map(|name| builder.append_block(name).unwrap());
    for block in blocks {
        builder.position_at_end(block).unwrap();
        builder.unreachable().unwrap();
    }
    let address = module.const_block_address(owner, blocks[1]).unwrap();
    let mut builder = module.builder(user).unwrap();
    let entry = builder.append_block("entry").unwrap();
    builder.position_at_end(entry).unwrap();
    builder.ret(address).unwrap();
    assert_eq!(symbols(&extract(&module, &["user"], ExtractOptions::default())), "owner= user=");
}

#[test]
fn a_function_that_is_not_there_is_an_error() {
    let bytes = chain(2).to_bytes().unwrap();
    let error = Reader::new(&bytes).unwrap().extract(&["f1", "f2"], &ExtractOptions::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
}

/// Defines a function that calls others.
fn define(module: &mut Module, name: &str, linkage: Linkage, callees: &[GlobalId]) -> Result<GlobalId> {
    let signature = module.function_type(TypeId::VOID, &[])?;
    let function = module.add_function(name, signature)?;
    let mut builder = module.builder(function)?;
    let entry = builder.append_block("")?;
    builder.position_at_end(entry)?;
    callees.iter().try_for_each(|&callee| builder.call(callee, &[]).map(drop))?;
    builder.ret_void()?;
    module.set_linkage(function, linkage).map(|()| function)
}

fn lines(module: &Module) -> Vec<String> {
    let text = module.to_string();
    let is_symbol = |line: &&str| ["@", "de", "module"].iter().any(|start| line.starts_with(start));
    text.lines().filter(is_symbol).map(|line| line.trim_end_matches(" {").into()).collect()
}

#[test]
fn pieces_that_declare_locals_offer_their_own() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    module.set_assembly(".globl once\nonce:\n");
    let inner = define(&mut module, "inner", Linkage::PRIVATE, &[])?;
    let unnamed = define(&mut module, "", Linkage::INTERNAL, &[])?;
    let inline = define(&mut module, "inline", Linkage::LINKONCE_ODR, &[inner, unnamed])?;
    define(&mut module, "outer", Linkage::EXTERNAL, &[inline])?;
    let declaring = ExtractOptions::default().with_local_definitions(false);
    assert_eq!(lines(&extract(&module, &["inner"], declaring)), ["define hidden void @inner()"]);
    let expected = ["declare hidden void @inner()", "define internal void @0()", "define weak_odr void @inline()"];
    assert_eq!(lines(&extract(&module, &["inline"], declaring)), expected);
    assert_eq!(lines(&extract(&module, &["inner"], declaring.with_linkable(false)))[2], "define private void @inner()");
    assert_eq!(symbols(&extract(&module, &["outer"], ExtractOptions::default())), "inner= = inline= outer=");
    Ok(())
}

#[test]
fn a_comdat_comes_whole_and_what_was_not_chosen_cannot_clash() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let (comdat, zero) = (module.add_comdat("key", ComdatSelection::ANY)?, module.const_i32(0));
    let table = global::Variable::new().initializer(zero).linkage(Linkage::PRIVATE).comdat(comdat);
    let table = module.add_global(table)?;
    module.add_global(global::Alias::new().name("key").aliasee(table))?;
    let strong = define(&mut module, "strong", Linkage::EXTERNAL, &[])?;
    let local = module.add_global(global::Alias::new().name("local").aliasee(strong).linkage(Linkage::INTERNAL))?;
    let helper = define(&mut module, "helper", Linkage::LINKONCE_ODR, &[local])?;
    module.update_global(helper, global::Function::new().comdat(comdat))?;
    let expected = [
        "@0 = private global i32 0, comdat($key)",
        "@key = weak_odr alias i32, ptr @0",
        "@local = internal alias void (), ptr @strong",
        "define weak_odr void @strong()",
        "define linkonce_odr void @helper() comdat($key)",
    ];
    assert_eq!(lines(&extract(&module, &["helper"], ExtractOptions::default())), expected);
    Ok(())
}

#[test]
fn a_piece_has_only_its_own_units_and_variables() -> Result<()> {
    let mut module = chain(8);
    let ty = module.add_node(di::BasicType::new().tag(Tag::BASE_TYPE).name("int"))?;
    let (file, none) = (module.add_node(di::File::new().filename("data.c"))?, module.add_node(di::Expression::new())?);
    let mut variables = Vec::new();
    for name in (0..8).map(|number| format!("table{number}")) {
        let variable = module.add_distinct_node(di::GlobalVariable::new().name(&name).ty(ty).is_definition(true))?;
        variables.push(module.add_node(di::GlobalVariableExpression::new().variable(variable).expression(none))?);
        module.set_attachment(module.global_named(&name).unwrap().id(), "dbg", variables[variables.len() - 1])?;
    }
    for half in variables.chunks(4) {
        let list = module.add_tuple(half.iter().copied())?;
        let unit = module.add_distinct_node(di::CompileUnit::new().language(Language::C99).file(file).globals(list))?;
        module.register_compile_unit(unit)?;
    }
    let part = extract(&module, &["f6"], ExtractOptions::default());
    let (text, units) = (part.to_string(), Vec::from_iter(part.metadata_named("llvm.dbg.cu").unwrap().nodes()));
    assert_eq!((text.matches("DIGlobalVariable(").count(), units.len()), (2, 2), "{text}");
    let NodeKind::CompileUnit(unit) = part.node(units[1]).kind() else { panic!("{text}") };
    assert_eq!(part.node(unit.globals().unwrap().as_node().unwrap()).as_tuple().unwrap().len(), 2);
    Ok(())
}
