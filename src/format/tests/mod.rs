//! Tests that need the format's insides. Those through the public API are in `tests/format`.

mod forged;
mod growth;
mod specification;
mod starts;
#[cfg(feature = "threads")]
mod threads;

use crate::ir::TypeId;
use crate::{Module, Release};

/// The module of `spec/example.md`.
fn increment() -> Module {
    let mut module = Module::new(Release::LLVM_22);
    let signature = module.function_type(TypeId::I32, &[TypeId::I32]).unwrap();
    let (function, one) = (module.add_function("inc", signature).unwrap(), module.const_i32(1));
    let mut builder = module.builder(function).unwrap();
    let entry = builder.append_block("").unwrap();
    builder.position_at_end(entry).unwrap();
    let sum = builder.add(builder.argument(0).unwrap(), one).unwrap();
    builder.ret(sum).unwrap();
    module
}
