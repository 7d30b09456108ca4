//! What `extract` chooses and deletes, and what `symbols` filters.

use crate::support::Sandbox;

const MODULE: &str = r#"
@count = internal global i32 0
@table = global [2 x ptr] [ptr @leaf, ptr @_ZN2ns1fEi]
@jumps = internal constant ptr blockaddress(@_ZN2ns1fEd, %there)
@.str = private constant [3 x i8] c"abc"
@copy = available_externally global i64 1
@llvm.used = appending global [1 x ptr] [ptr @.str], section "llvm.metadata"
@other_name = alias void (), ptr @leaf
declare void @outside()
declare void @llvm.trap()
define void @leaf() { store i32 1, ptr @count  call void @outside()  ret void }
define void @_ZN2ns1fEi(i32) { call void @leaf()  ret void }
define void @_ZN2ns1fEd(double) {
  %to = load ptr, ptr @jumps
  indirectbr ptr %to, [label %there]
there:
  ret void
}
define void @_ZN4tool3run17h0123456789abcdefE() { %f = load ptr, ptr @table  call void @llvm.trap()  ret void }
"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("all.ll", MODULE);
    sandbox.run("convert all.ll -o all.irp --from-llvm 22").exits(0);
    sandbox
}

fn names(sandbox: &Sandbox, arguments: &str) -> String {
    let report = sandbox.run(&format!("symbols {arguments} -C --json")).exits(0).json();
    let mut names =
        Vec::from_iter(report["symbols"].as_array().unwrap().iter().map(|it| it["demangled"].as_str().unwrap()));
    names.sort_unstable();
    names.join(" ")
}

fn extracted(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.run(&format!("extract all.irp {arguments} -o part.irp")).exits(0);
    sandbox.run("verify part.irp").exits(0);
    names(sandbox, "part.irp --defined-only")
}

#[test]
fn extracts_by_demangled_name_by_pattern_and_any_kind_of_global() {
    let sandbox = sandbox();
    assert_eq!(extracted(&sandbox, "-f tool::run -f ns::f(int)"), "ns::f(int) tool::run");
    assert_eq!(extracted(&sandbox, "-f ns::f"), "jumps ns::f(double) ns::f(int)");
    assert_eq!(extracted(&sandbox, "-e ^t(ool::|able$)"), "table tool::run");
    assert_eq!(extracted(&sandbox, "-e Ei$"), "ns::f(int)");
    assert_eq!(extracted(&sandbox, "-g other_name"), "count leaf other_name");
    assert_eq!(extracted(&sandbox, "-f tool::run --recursive"), "count leaf ns::f(int) table tool::run");
    assert_eq!(sandbox.run("extract all.ll -f ns::f -o part.ll --json").exits(0).json()["chosen"][1], "_ZN2ns1fEd");
    sandbox.run("dump all.irp -f tool::run").exits(0).prints("call void @llvm.trap()");
}

#[test]
fn a_choice_that_finds_nothing_is_an_error() {
    let sandbox = sandbox();
    sandbox.run("extract all.irp -f leaf -e outsi -o none.irp").exits(1).says("no definition matches `outsi`");
    sandbox.run("extract all.irp -g outside --delete -o none.irp").exits(1).says("@outside is only declared");
    sandbox.run("extract all.irp -f table -o none.irp").exits(1).says("@table has no body");
    sandbox.run("extract all.irp -e ( -o none.irp").exits(2).says("`(` is not a regular expression");
    sandbox.run("extract all.irp -o none.irp").exits(2).says("--function");
    assert!(!sandbox.path("none.irp").exists());
}

#[test]
fn what_is_left_by_deleting_links_with_what_was_deleted() {
    let sandbox = sandbox();
    assert_eq!(extracted(&sandbox, "-f leaf -f ns::f(double) --delete"), "count ns::f(int) table tool::run");
    assert_eq!(names(&sandbox, "part.irp --undefined-only"), "copy leaf outside");
    sandbox.run("extract all.irp -f leaf --declare-locals -o leaf.irp").exits(0);
    sandbox.run("link part.irp leaf.irp -o whole.irp").exits(0);
    assert_eq!(names(&sandbox, "whole.irp --undefined-only"), "outside");
}

#[test]
fn symbols_are_filtered_as_an_object_file_would_have_them_and_have_sizes() {
    let sandbox = sandbox();
    for file in ["all.irp", "all.ll"] {
        assert_eq!(names(&sandbox, &format!("{file} -u")), "copy outside");
        assert_eq!(
            names(&sandbox, &format!("{file} -U")),
            "count jumps leaf ns::f(double) ns::f(int) other_name table tool::run"
        );
        assert_eq!(
            names(&sandbox, &format!("{file} -U -g")),
            "leaf ns::f(double) ns::f(int) other_name table tool::run"
        );
    }
    sandbox.run("symbols all.irp --size").exits(0).prints(" 16 bytes  table\n").prints(" 3 instr  leaf\n");
    let report = sandbox.run("symbols all.irp -S --json").exits(0).json();
    assert_eq!((&report["symbols"][0]["bytes"], report["symbols"][0].get("instructions")), (&4.into(), None));
}
