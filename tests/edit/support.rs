//! What the tests share.

use irpack::ir::{BlockId, Builder, GlobalId, NodeId, TypeId};
use irpack::{ErrorKind, Module, Release, Result};

pub fn new_module() -> Module {
    Module::new(Release::LLVM_22)
}

/// Checks a valid module as it is, after saving and loading, and after export and import.
#[track_caller]
pub fn always(module: &Module, check: impl Fn(&Module)) {
    module.verify().unwrap_or_else(|error| panic!("{error}\n{module}"));
    let loaded = Module::from_bytes(&module.to_bytes().unwrap()).unwrap();
    let imported = Module::from_bitcode(&module.to_bitcode().unwrap()).unwrap();
    assert!(loaded == *module, "saving changed\n{module}\ninto\n{loaded}");
    assert!(imported == *module, "exporting changed\n{module}\ninto\n{imported}");
    [module, &loaded, &imported].into_iter().for_each(check);
}

/// Checks that the text [`always`] has these whole lines, one after the other.
#[track_caller]
pub fn has_lines(module: &Module, expected: &[&str]) {
    always(module, |module| {
        let text = module.to_string();
        let lines = text.lines().map(|line| line.split("  ; ").next().unwrap().trim());
        let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
        assert!(lines.windows(expected.len()).any(|found| found == expected), "no {expected:#?} in\n{text}");
    });
}

/// Checks that an edit is refused with these words, and changes nothing.
#[track_caller]
pub fn refused<T: std::fmt::Debug>(module: &mut Module, words: &str, edit: impl FnOnce(&mut Module) -> Result<T>) {
    let before = module.clone();
    let error = edit(module).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Misuse, "{error}");
    assert!(error.to_string().contains(words), "no `{words}` in `{error}`");
    assert!(*module == before, "`{error}` changed\n{before}\ninto\n{module}");
}

/// Defines a function, and stands in its empty entry block.
pub fn define<'m>(
    module: &'m mut Module,
    name: &str,
    result: TypeId,
    parameters: &[TypeId],
) -> Result<(Builder<'m>, BlockId)> {
    let signature = module.function_type(result, parameters)?;
    let function = module.add_function(name, signature)?;
    let mut builder = module.builder(function)?;
    let entry = builder.append_block("entry")?;
    builder.position_at_end(entry)?;
    Ok((builder, entry))
}

/// A builder at the end of a block.
pub fn at_end(module: &mut Module, function: GlobalId, block: BlockId) -> Result<Builder<'_>> {
    let mut builder = module.builder(function)?;
    builder.position_at_end(block)?;
    Ok(builder)
}

pub fn id(module: &Module, name: &str) -> GlobalId {
    module.global_named(name).unwrap_or_else(|| panic!("there is no @{name}")).id()
}

/// The nodes of `!roots`.
pub fn roots(module: &Module) -> Vec<NodeId> {
    module.metadata_named("roots").unwrap().nodes().collect()
}
