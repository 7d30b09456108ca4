//! The verifier, through the public API. Its single rules are tested in `src/verify/tests/` and, against LLVM, in
//! `tests/llvm_tools/verifier/`.

#[cfg(feature = "unstable-fuzzing")]
mod exportable;
#[cfg(feature = "generator")]
mod generated;
mod intrinsics;
mod reports;
mod scale;

use irpack::ir::{GlobalId, TypeId};
use irpack::{Module, Release};

/// A module with `i32 @f(i1, i32)`, which has no body yet.
fn with_function() -> (Module, GlobalId) {
    let mut module = Module::new(Release::LLVM_22);
    let signature = module.function_type(TypeId::I32, &[TypeId::I1, TypeId::I32]).unwrap();
    let function = module.add_function("f", signature).unwrap();
    (module, function)
}
