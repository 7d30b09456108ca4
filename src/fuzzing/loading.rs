//! Any bytes give a module or an error, and any module can be put to every use.

use std::io;

use super::exact;
use super::lazy::read_everything;
use super::round_trips::assert_same;
use crate::generator::Modules;
use crate::{ImportOptions, Limits, Module, Reader};

/// Low enough that an input at the limits is not taken for a hang.
pub(super) fn limits() -> Limits {
    Limits::default().with_decoded_bytes(16 << 20).with_expanded_size(1 << 20)
}

/// Verifies, prints, saves and exports. What is saved or exported must load.
pub(super) fn put_to_use(module: &Module) {
    if let Err(faults) = module.verify() {
        assert!(!faults.to_string().is_empty());
    }
    drop(crate::ir::AssemblySymbols::of(module.assembly()));
    module.write_text(io::sink()).expect("printing fails only if the writer does");
    let bytes = module.to_bytes().expect("what loads can be saved");
    assert_same(&Module::from_bytes(&bytes).expect("what is saved loads"), module);
    if let Ok(bitcode) = module.to_bitcode() {
        // A module that is not well typed may come back as another or not at all.
        drop(Module::from_bitcode(&bitcode));
    }
}

/// The input chooses a module that keeps only the model's invariants.
pub fn any_module(input: &[u8]) {
    let module = Modules::any().from_bytes(input);
    put_to_use(&module);
    exact::refuses_script(module, input, limits());
}

/// The input is a `.irp` file. Its checksums are repaired first, so that damage reaches the decoders.
pub fn irp_bytes(input: &[u8]) {
    let mut bytes = input.to_vec();
    crate::format::repair_checksums(&mut bytes);
    let module = Module::from_bytes_with(&bytes, &limits()).ok();
    match Reader::new_with(&bytes, &limits()) {
        Ok(reader) => read_everything(&reader, module.as_ref()),
        Err(error) => assert!(module.is_none(), "what loads cannot be opened: {error}"),
    }
    module.iter().for_each(put_to_use);
}

/// The input is LLVM bitcode, or an object file or archive that holds some.
pub fn bitcode_bytes(input: &[u8]) {
    for imported in crate::import(input, &ImportOptions::default().with_limits(limits())).into_iter().flatten() {
        imported.module().check_structure(&limits()).expect("import keeps the model's invariants");
        put_to_use(imported.module());
    }
    Reader::new_with(input, &limits()).iter().for_each(|reader| read_everything(reader, None));
    rewrite(input);
    exact::comes_back(input, limits());
}

/// Replaces every module of a file. Unless that is refused, the result holds the new ones and no others.
fn rewrite(file: &[u8]) {
    let options = ImportOptions::default().with_limits(limits());
    let Ok(mut rewriter) = crate::Rewriter::new(file, &options) else { return };
    let (mut module, count) = (Module::new(crate::Release::NEWEST), rewriter.modules().len());
    module.set_assembly(".globl entry; entry:");
    let bitcode = module.to_bitcode().expect("an empty module is exportable");
    (0..count).for_each(|position| rewriter.replace(position, bitcode.clone()).expect("it is one module"));
    if let Ok(new) = rewriter.finish() {
        let found = crate::import(&new, &ImportOptions::default()).expect("what is rewritten can be read");
        assert_eq!(found.len(), count);
        found.iter().for_each(|imported| assert_same(imported.module(), &module));
    }
}

/// The input is JSON.
pub fn json_bytes(input: &[u8]) {
    if let Ok(module) = Module::from_json_with(input, &limits()) {
        let json = module.to_json().expect("what loads can be saved");
        assert_same(&Module::from_json(json).expect("what is saved loads"), &module);
        put_to_use(&module);
    }
}
