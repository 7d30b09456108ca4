//! Extracting functions.

use irpack::ir::{Linkage, TypeId};
use irpack::{ErrorKind, ExtractOptions, Module, Reader, Release};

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
