//! Many modules at once.

use irpack::Module;

use crate::support::{CHANGED, SAMPLE, Sandbox, archive, sample};

#[test]
fn inputs_of_one_name_do_not_overwrite_each_other() {
    let sandbox = Sandbox::new();
    sandbox.write("sub/Sample.o", &*CHANGED);
    sandbox.write("libone.a", archive(&[("member.o", &SAMPLE)]));
    sandbox.run("convert sample.bc sub/Sample.o libone.a -o new/out").exits(0).says("3 modules");
    assert_eq!(sandbox.list("new/out"), ["Sample-2.irp", "libone.irp", "sample.irp"]);
    assert!(sandbox.load("new/out/sample.irp") == sample());
    assert!(sandbox.load("new/out/Sample-2.irp") == Module::from_bitcode(&CHANGED).unwrap());
}

#[test]
fn a_slash_or_an_existing_folder_takes_even_one_module() {
    let sandbox = Sandbox::new();
    sandbox.run("convert sample.bc -o out/").exits(0);
    sandbox.run("convert sample.bc -o out --to ll").exits(0);
    assert_eq!(sandbox.list("out"), ["sample.irp", "sample.ll"]);
}

#[test]
fn member_names_stay_inside_the_folder() {
    let sandbox = Sandbox::new();
    let (absolute, long) = (sandbox.path("absolute.o"), "n".repeat(300));
    let names = ["../up.o", absolute.to_str().unwrap(), "..", "a\\b.o", "up-2.o", "up.o", "\x1b[2J.o", "-rf", &long];
    sandbox.write("lib.a", archive(&names.map(|name| (name, &SAMPLE[..]))));
    sandbox.run("convert lib.a -o out").exits(0).says("9 modules");
    let expected = ["__2J", "absolute", "b", "module", &long[..200], "rf", "up-2", "up-3", "up"];
    assert_eq!(sandbox.list("out"), expected.map(|stem| format!("{stem}.irp")));
    assert_eq!(sandbox.list(""), ["lib.a", "out", "sample.bc"]);
}

#[cfg(unix)]
#[test]
fn a_link_in_the_folder_is_not_followed() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("out")).unwrap();
    std::os::unix::fs::symlink("../outside", sandbox.path("out/sample.irp")).unwrap();
    sandbox.run("convert sample.bc -o out").exits(0);
    assert_eq!(sandbox.list("out"), ["sample-2.irp", "sample.irp"]);
    assert!(!sandbox.path("outside").exists());
}

#[test]
fn an_input_in_the_folder_is_replaced_only_by_its_own_module() {
    let sandbox = Sandbox::with_all_formats();
    sandbox.write("sample.bc", &*CHANGED);
    sandbox.run("convert sample.bc sample.irp -o .").exits(0);
    assert!(sandbox.load("sample.irp") == sample());
    assert!(sandbox.load("sample-2.irp") != sample());
}

#[test]
fn a_bad_input_or_member_does_not_stop_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("lib.a", archive(&[("cut.o", &SAMPLE[..200]), ("whole.o", &SAMPLE)]));
    sandbox.write("empty.bc", "");
    let ran = sandbox.run("convert empty.bc missing.bc lib.a sample.bc -o out --jobs 2").exits(1);
    ran.says("error: empty.bc: ").says("error: missing.bc: ").says("error: lib.a: cut.o: ").says("2 modules");
    assert_eq!(sandbox.list("out"), ["sample.irp", "whole.irp"]);
}

#[test]
fn module_chooses_by_name_or_by_number() {
    let sandbox = Sandbox::new();
    sandbox.write("lib.a", archive(&[("a.o", &CHANGED), ("b.o", &SAMPLE)]));
    for choice in ["b.o", "2"] {
        sandbox.run(&format!("convert lib.a --module {choice} -o {choice}.irp")).exits(0);
        assert!(sandbox.load(&format!("{choice}.irp")) == sample());
    }
    sandbox.run("convert lib.a --module 3 -o out.irp").exits(1).says("no module `3` among its 2 modules");
}

#[test]
fn reports_cover_each_module() {
    let sandbox = Sandbox::new();
    sandbox.write("lib.a", archive(&[("a.o", &CHANGED), ("b.o", &SAMPLE)]));
    for command in ["dump", "stats", "symbols", "verify"] {
        sandbox.run(&format!("{command} lib.a")).exits(0).prints("lib.a(a.o)").prints("lib.a(b.o)");
    }
    let reports = sandbox.run("stats lib.a sample.bc --json").exits(0);
    let reports: Vec<serde_json::Value> = reports.text().lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(reports.len(), 3);
    assert_eq!(reports[1]["blocks"], reports[2]["blocks"]);
    sandbox.run("diff lib.a sample.bc").exits(2).says("--module");
    sandbox.run("diff lib.a sample.bc --module b.o").exits(0);
    sandbox.run("dump lib.a --function sum").exits(0).prints("@sum(");
    sandbox.run("dump lib.a --function nothing").exits(1).says("none of its 2 modules defines nothing");
}
