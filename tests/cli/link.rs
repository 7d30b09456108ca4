//! `irpack link`.

use crate::support::{Sandbox, archive};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("main.ll", "declare void @used()\ndefine void @main() { call void @used()  ret void }");
    sandbox.write("used.ll", "declare void @deep()\ndefine void @used() { call void @deep()  ret void }");
    sandbox.write("deep.ll", "define void @deep() { ret void }\ndefine void @spare() { ret void }");
    sandbox.run("convert deep.ll -o deep.bc --from-llvm 22").exits(0);
    sandbox.run("convert used.ll -o used.bc --from-llvm 22").exits(0);
    sandbox.write("lib.a", archive(&[("deep.o", &sandbox.read("deep.bc")), ("used.o", &sandbox.read("used.bc"))]));
    sandbox
}

/// The linkage and name of each symbol of a link.
fn linked(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.run(&format!("link {arguments} -o out.irp --from-llvm 22")).exits(0);
    let module = sandbox.load("out.irp");
    let symbols = module.globals().map(|global| format!("{:?} {}", global.linkage(), global.name().escape_ascii()));
    Vec::from_iter(symbols).join(", ")
}

#[test]
fn links_any_mix_of_formats_and_archives() {
    let sandbox = sandbox();
    sandbox.run("convert used.bc -o used.json").exits(0);
    assert_eq!(
        linked(&sandbox, "main.ll used.json deep.bc"),
        "external main, external used, external deep, external spare"
    );
    assert_eq!(linked(&sandbox, "main.ll lib.a"), "external main, external deep, external spare, external used");
    let report = sandbox
        .run("link main.ll lib.a --keep main --remove-unreachable -o out.bc --json --from-llvm 22")
        .exits(0)
        .json();
    assert_eq!([&report["modules"], &report["internalized"], &report["removed"]], [3, 3, 1]);
    assert_eq!(report["output_bytes"], sandbox.read("out.bc").len());
}

#[test]
fn writes_for_the_newest_release_among_the_inputs_or_for_the_one_that_is_named() {
    let sandbox = sandbox();
    sandbox.run("convert used.bc -o old.bc --llvm 14").exits(0);
    for (flag, release) in [("", 22), ("--llvm 15", 15)] {
        sandbox.run(&format!("link old.bc deep.bc -o out.irp {flag}")).exits(0);
        assert_eq!(sandbox.load("out.irp").release().number(), release);
    }
}

#[test]
fn takes_from_an_archive_only_what_is_needed_in_any_order() {
    assert_eq!(
        linked(&sandbox(), "main.ll lib.a --only-needed --internalize"),
        "external main, internal used, internal deep"
    );
}

#[test]
fn keeps_the_names_of_a_list_as_people_save_it() {
    let sandbox = sandbox();
    sandbox.write("names", "\u{feff}# entry points\r\n\r\n\tused \r\nmissing\r\n");
    assert_eq!(
        linked(&sandbox, "main.ll lib.a --keep-list names --remove-unreachable"),
        "internal deep, external used"
    );
    sandbox
        .run("link lib.a --keep-list names -o out.bc")
        .exits(0)
        .says("--keep-list names missing, which no input defines");
    sandbox.run("link lib.a --keep mian -o none.bc").exits(1).says("--keep names mian, which no input defines");
    assert!(!sandbox.path("none.bc").exists());
}

#[test]
fn a_conflict_names_both_inputs_and_writes_nothing_unless_one_overrides() {
    let sandbox = sandbox();
    sandbox.run("link lib.a deep.bc -o out.bc").exits(1).says("@deep is defined in both lib.a(deep.o) and deep.bc");
    sandbox.run("link lib.a nowhere.bc -o out.bc").exits(1).says("nowhere.bc");
    assert!(!sandbox.path("out.bc").exists());
    sandbox.write("patch.ll", "define weak void @deep() { unreachable }");
    assert_eq!(linked(&sandbox, "--override patch.ll deep.bc"), "external spare, weak deep");
}

#[test]
fn different_targets_give_a_warning_even_when_quiet() {
    let sandbox = sandbox();
    sandbox.write("a.ll", "target triple = \"wasm32-unknown-unknown\"");
    sandbox.write("b.ll", "target triple = \"bpfel\"");
    let warning = "warning: the target triple of b.ll is \"bpfel\", but \"wasm32-unknown-unknown\" of a.ll is kept";
    sandbox.run("link -q a.ll b.ll -o out.bc").exits(0).says(warning);
}
