//! Importing LLVM bitcode, from fixtures and from records written here.

mod craft;
mod damage;
mod early;
mod errors;
mod exact;
mod files;
mod limits;
mod llvm_14;
mod llvm_22;
mod llvm_23;
mod producers;
mod vendors;

use irpack::Module;
use irpack::ir::{Body, Constant, Instruction, NodeKind};

const LLVM_3_8: &[u8] = include_bytes!("fixtures/llvm-3.8.bc");
const LLVM_6: &[u8] = include_bytes!("fixtures/llvm-6.bc");
const LLVM_7: &[u8] = include_bytes!("fixtures/llvm-7.bc");
const LLVM_10: &[u8] = include_bytes!("fixtures/llvm-10.bc");
const LLVM_13: &[u8] = include_bytes!("fixtures/llvm-13.bc");
const LLVM_14: &[u8] = include_bytes!("fixtures/llvm-14.bc");
const LLVM_22: &[u8] = include_bytes!("fixtures/llvm-22.bc");
const LLVM_23: &[u8] = include_bytes!("fixtures/llvm-23.bc");

/// The view inside one variant of a `kind()`.
macro_rules! view {
    ($value:expr, $variant:path) => {
        match $value {
            $variant(view) => view,
            other => panic!("expected {}, found {other:?}", stringify!($variant)),
        }
    };
}

pub(crate) use view;

fn initializer<'m>(module: &'m Module, name: &str) -> Constant<'m> {
    module.constant(module.global_named(name).unwrap().as_variable().unwrap().initializer().unwrap())
}

fn body<'m>(module: &'m Module, name: &str) -> Body<'m> {
    module.body(module.global_named(name).unwrap().id()).unwrap()
}

fn named<'m>(body: &Body<'m>, name: &str) -> Instruction<'m> {
    body.instructions().find(|inst| inst.name() == name.as_bytes()).unwrap()
}

fn listed<'m>(module: &'m Module, name: &str, position: usize) -> NodeKind<'m> {
    module.node(module.metadata_named(name).unwrap().nodes().get(position).unwrap()).kind()
}

#[track_caller]
fn assert_has_lines(module: &Module, lines: &[&str]) {
    let text = module.to_string();
    for line in lines {
        assert!(text.lines().any(|printed| printed.trim() == *line), "no line `{line}` in:\n{text}");
    }
}
