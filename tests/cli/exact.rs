//! `convert --exact`.

use crate::support::{CHANGED, SAMPLE, Sandbox, archive, elf_object};

#[test]
fn a_plain_conversion_gives_the_input_back() {
    let sandbox = Sandbox::new();
    let joined = irpack::join_bitcode(&[&*SAMPLE, &*CHANGED]).unwrap();
    let library = archive(&[("a.o", &SAMPLE), ("native.o", &elf_object(false)), ("bb.o", &CHANGED)]);
    for file in [SAMPLE.clone(), joined, library, elf_object(true)] {
        sandbox.write("in", &file);
        let report = sandbox.run("convert in -o a.irp --exact --json").exits(0).json();
        assert_eq!((&report["input_bytes"], &report["not_kept"]), (&file.len().into(), &serde_json::json!([])));
        sandbox.run("convert a.irp -o b.irp").exits(0);
        sandbox.run("convert b.irp -o out.bc").exits(0);
        assert!(sandbox.read("out.bc") == file && sandbox.read("a.irp") == sandbox.read("b.irp"));
    }
}

#[test]
fn each_member_in_a_folder_gives_its_own_bitcode() {
    let sandbox = Sandbox::new();
    sandbox.write("lib.a", archive(&[("a.o", &SAMPLE), ("b.o", &CHANGED)]));
    sandbox.run("convert lib.a -o members/ --exact").exits(0);
    assert!(sandbox.load("members/a.irp").to_bitcode().unwrap() == *SAMPLE);
    assert!(sandbox.load("members/b.irp").to_bitcode().unwrap() == *CHANGED);
}

#[test]
fn losing_the_exact_bytes_is_said() {
    let sandbox = Sandbox::new();
    sandbox.run("convert sample.bc -o a.irp --exact").exits(0);
    sandbox.run("strip a.irp -o b.irp").exits(0).says("not kept: exact bytes");
    assert!(sandbox.load("b.irp").original().is_none());
    sandbox.run("convert a.irp -o a.json").exits(0).says("not kept: exact bytes");
}

#[test]
fn further_modules_are_not_lost_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.write("two.bc", irpack::join_bitcode(&[&*SAMPLE, &*CHANGED]).unwrap());
    sandbox.run("convert two.bc -o a.irp --exact").exits(0);
    sandbox.run("strip a.irp -o b.irp").exits(1).says("1 more module");
    assert!(!sandbox.path("b.irp").exists());
    sandbox.run("verify a.irp").exits(0).says("1 more module");
}

#[test]
fn it_is_only_for_bitcode_into_irp() {
    let sandbox = Sandbox::with_all_formats();
    sandbox.run("convert sample.bc -o a.bc --exact").exits(2).says("--exact is for writing .irp");
    sandbox.run("convert sample.irp -o a.irp --exact").exits(1).says("neither bitcode nor made with --exact");
    sandbox.run("convert sample.json -o a.irp --exact").exits(1).says("neither bitcode");
}

#[test]
fn an_object_or_an_archive_comes_back_under_its_own_kind_of_name() {
    let sandbox = Sandbox::with_all_formats();
    let library = archive(&[("a.o", &SAMPLE), ("b.o", &CHANGED)]);
    for (file, fitting, other) in
        [(library, "out.a", "b.o"), (elf_object(true), "out.o", "b.a"), (SAMPLE.clone(), "out.OBJ", "b.lib")]
    {
        sandbox.write("in", &file);
        sandbox.run("convert in -o a.irp --exact").exits(0);
        sandbox.run(&format!("convert a.irp -o {fitting}")).exits(0);
        assert!(sandbox.read(fitting) == file);
        sandbox.run(&format!("convert a.irp -o {other}")).exits(2);
    }
    sandbox.run("convert sample.irp -o b.a").exits(2).says("only from an archive");
    sandbox.run("convert sample.irp -o b.o").exits(2).says("--to");
}

#[test]
fn a_thinlto_index_is_carried_and_never_taken_for_a_module() {
    let (sandbox, index) = (Sandbox::new(), include_bytes!("fixtures/index.thinlto"));
    sandbox.write("index.bc", index);
    sandbox.run("convert index.bc -o a.irp").exits(1).says("a ThinLTO index");
    sandbox.run("convert index.bc -o a.irp --exact").exits(0);
    sandbox.run("convert a.irp -o b.irp").exits(0);
    sandbox.run("convert b.irp -o out.bc").exits(0);
    assert_eq!(sandbox.read("out.bc"), index);
    for command in ["dump a.irp", "verify a.irp", "strip a.irp -o c.bc", "convert a.irp -o c.json"] {
        sandbox.run(command).exits(1).says("no IR");
    }
}
