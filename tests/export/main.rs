//! Export to LLVM bitcode, and finding bitcode in containers. These tests need nothing but Rust.

mod carried;
mod containers;
mod early;
#[path = "../support/early.rs"]
mod early_samples;
mod hidden;
mod refusals;
mod rustc;
mod samples;
mod shapes;
#[path = "../support/toolchain.rs"]
mod toolchain;

use irpack::Module;

/// Exports and imports, and requires an equal module.
#[track_caller]
fn round_trip(module: &Module) -> Module {
    let again = Module::from_bitcode(&module.to_bitcode().unwrap()).unwrap();
    assert!(again == *module, "{module:?} came back changed");
    again
}
