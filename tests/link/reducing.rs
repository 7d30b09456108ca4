//! Internalising, and removing what is then unreachable.

use irpack::link::{internalize, remove_unreachable};
use irpack::{Module, Release};

use crate::rules::{essence, parse};

fn names(module: &Module) -> String {
    Vec::from_iter(module.globals().map(|global| global.name().escape_ascii().to_string())).join(" ")
}

#[test]
fn all_becomes_internal_but_what_something_outside_may_need() {
    let mut module = parse(
        "$alone = comdat any
$pair = comdat any
$kept = comdat any
@alone = linkonce_odr hidden global i8 0, comdat
@pair = weak global i8 0, comdat
@second = weak global i8 0, comdat($pair)
@kept = linkonce_odr global i8 0, comdat
@fellow = linkonce global i8 0, comdat($kept)
@common = common global i8 0
@used = global i8 0
@exported = dllexport global i8 0
@filled = externally_initialized global i8 0
@inlined = available_externally global i8 0
@declared = external global i8
@__stack_chk_guard = global i8 0
@llvm.used = appending global [1 x ptr] [ptr @used]
@alias = alias i8, ptr @used",
        Release::LLVM_22,
    );
    assert_eq!(internalize(&mut module, |global| global.name() == b"kept"), 5);
    module.verify().unwrap();
    assert_eq!(
        essence(&module.to_string()),
        "$pair = comdat nodeduplicate
$kept = comdat any
@alone = internal global i8 0
@pair = internal global i8 0, comdat
@second = internal global i8 0, comdat($pair)
@kept = weak_odr global i8 0, comdat
@fellow = linkonce global i8 0, comdat($kept)
@common = internal global i8 0
@used = global i8 0
@exported = dllexport global i8 0
@filled = externally_initialized global i8 0
@inlined = available_externally global i8 0
@declared = external global i8
@__stack_chk_guard = global i8 0
@llvm.used = appending global [1 x ptr] [ptr @used]
@alias = internal alias i8, ptr @used"
    );
    assert_eq!(remove_unreachable(&mut module).unwrap(), 7);
    assert_eq!(names(&module), "kept fellow used exported filled __stack_chk_guard llvm.used");
    assert_eq!(module.comdats().count(), 1);
}

#[test]
fn constructors_and_assembly_keep_globals_and_cycles_and_metadata_do_not() {
    let mut module = parse(
        r#"module asm "jmp from_assembly"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @init, ptr null }]
define void @init() { ret void }
define void @from_assembly() { ret void }
define void @ping() { call void @pong()  ret void }
define void @pong() { call void @ping()  call void @puts()  ret void }
declare void @puts()
define void @main() { ret void, !note !{ptr @ping} }"#,
        Release::LLVM_22,
    );
    assert_eq!(remove_unreachable(&mut module).unwrap(), 0);
    internalize(&mut module, |global| global.name() == b"main");
    assert_eq!(remove_unreachable(&mut module).unwrap(), 3);
    assert_eq!(names(&module), "llvm.global_ctors init from_assembly main");
    module.verify().unwrap();
}
