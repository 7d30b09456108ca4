//! Losses and refusals.

use irpack::fuzzing::TOUR;
use irpack::retarget::Effect;
use irpack::{ErrorKind, Retarget};

use crate::{Lowered, lower, parse, refusals, release};

#[test]
fn each_obstacle_is_named_in_each_function_with_its_oldest_release() {
    let text = "define void @f(ptr %p) {
        %x = load bfloat, ptr %p
        %y = load bfloat, ptr %p
        %n = call i64 @llvm.vscale.i64()
        ret void
    }
    define preserve_nonecc void @g(ptr %p) {
        store bfloat 1.0, ptr %p
        ret void
    }";
    let expected = [
        "@f: the type `bfloat` needs LLVM 11",
        "@f: `llvm.vscale` needs LLVM 11",
        "@g: the convention `preserve_nonecc` needs LLVM 19",
        "@g: the type `bfloat` needs LLVM 11",
    ];
    assert_eq!(refusals(22, 10, text), expected);
    let error = Retarget::new(release(10)).run(parse(22, text)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unexportable);
    assert_eq!(error.to_string(), format!("cannot be lowered to LLVM 10:\n  {}", expected.join("\n  ")));
}

#[test]
fn strictness_refuses_a_loss_and_not_an_exact_change() {
    let strict = Retarget::new(release(14)).with_strict(true);
    let text =
        "define i32 @f(i32 %x) {\n%y = call i32 @llvm.scmp.i32.i32(i32 %x, i32 0)\n%z = or i32 %y, 4\nret i32 %z\n}";
    let exact = Lowered::by(strict.clone(), parse(22, text)).report;
    assert_eq!(exact.to_string(), "lost nothing");
    assert!(
        exact.changes().iter().any(|change| change.construct() == "`llvm.scmp`" && change.effect() == Effect::Exact)
    );

    let lossy = parse(22, &text.replace("or i32", "or disjoint i32"));
    assert_eq!(strict.check(&lossy).unwrap().to_string(), "lost 1 hint");
    let error = strict.run(lossy).unwrap_err();
    assert_eq!(error.to_string(), "cannot be lowered to LLVM 14 without loss:\n  hint: `or disjoint` (1)");
}

#[test]
fn an_attribute_counts_at_each_use() {
    let text = "declare void @g(i32 noundef)
        define void @f() {\ncall void @g(i32 noundef 1)\ncall void @g(i32 noundef 2)\nret void\n}";
    lower(22, 10, text).loses(&[("attribute", 3)]);
}

#[test]
fn what_an_edit_has_left_behind_is_neither_lost_nor_refused() {
    let mut module = TOUR.clone();
    module.strip_debug_info();
    module.bfloat_type();
    let report = Lowered::by(Retarget::new(release(7)), module).report;
    assert!(
        report.losses().all(|loss| loss.effect() != Effect::DebugDetail || loss.rule() == "dwarf-version"),
        "{report:?}"
    );
}

#[test]
fn a_module_that_is_there_already_is_untouched() {
    let same = Lowered::by(Retarget::new(release(22)), TOUR.clone());
    assert!(same.module == *TOUR && same.report.changes().is_empty());
}
