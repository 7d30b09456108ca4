//! LLVM's text form, and the differences between modules.

mod diff;
mod printing;
mod releases;
mod robustness;

use irpack::ir::{Builder, GlobalId, TypeId};
use irpack::{Module, Result};

/// What `llvm-as-22` makes of `fixtures/tour.ll`.
fn tour() -> Module {
    Module::from_bitcode(include_bytes!("fixtures/tour.bc")).unwrap()
}

/// Adds `i32 @name(i32)`, and fills its entry block.
fn define(module: &mut Module, name: &str, fill: impl FnOnce(&mut Builder<'_>) -> Result<()>) -> Result<GlobalId> {
    let signature = module.function_type(TypeId::I32, &[TypeId::I32])?;
    let function = module.add_function(name, signature)?;
    let mut builder = module.builder(function)?;
    let entry = builder.append_block("")?;
    builder.position_at_end(entry)?;
    fill(&mut builder)?;
    Ok(function)
}

fn assert_printable(text: &str) {
    assert!(text.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)), "{text:?}");
}
