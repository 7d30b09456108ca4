//! `pack` and `unpack`, packs as the input of other commands, and `convert --best`.

use crate::support::{CHANGED, SAMPLE, Sandbox, archive, elf_object, sample};

const FILES: [&str; 5] = ["build/a.o", "build/fat.o", "build/lib.a", "build/sub/b.o", "build/sub/notes.txt"];

fn packed() -> Sandbox {
    let sandbox = Sandbox::new();
    let library = archive(&[("x.o", &SAMPLE), ("native.o", &elf_object(false))]);
    let contents = [SAMPLE.clone(), elf_object(true), library, CHANGED.clone(), b"notes".into()];
    FILES.iter().zip(contents).for_each(|(path, bytes)| sandbox.write(path, bytes));
    std::fs::create_dir(sandbox.path("build/empty")).unwrap();
    sandbox.run("pack build -o b.irpk").exits(0).says("1 without bitcode, 0 with");
    sandbox
}

#[test]
fn a_build_comes_back_whatever_the_order_of_its_arguments() {
    let sandbox = packed();
    assert_eq!(sandbox.run("unpack b.irpk -o out --json").exits(0).json()["written"], 6);
    assert!(FILES.iter().all(|path| sandbox.read(&format!("out/{path}")) == sandbox.read(path)));
    assert!(sandbox.path("out/build/empty").is_dir());
    sandbox.run("pack ./build/sub/ build/lib.a build -j 1 -o again.irpk").exits(0);
    assert!(sandbox.read("again.irpk") == sandbox.read("b.irpk"));
}

#[test]
#[cfg(unix)]
fn a_program_can_still_be_run() {
    let script = r#"echo 'echo ran' >run && chmod +x run && "$IRPACK" pack "$PWD/run" sample.bc -o p.irpk &&
        "$IRPACK" unpack p.irpk -o out && out/run && ! test -x out/sample.bc"#;
    Sandbox::new().shell(script).exits(0).prints("ran");
}

#[test]
fn members_are_listed_and_chosen() {
    let sandbox = packed();
    sandbox.run("unpack b.irpk --list").exits(0).prints("1 module    build/sub/b.o\n").prints("build/empty/\n");
    assert_eq!(sandbox.run("unpack b.irpk build/a.o --list --json").exits(0).json()["bytes"], SAMPLE.len());
    assert!(sandbox.run("unpack b.irpk build/sub/b.o -o -").exits(0).stdout == *CHANGED);
    sandbox.run("unpack b.irpk build/sub/ -o part").exits(0);
    assert_eq!(sandbox.list("part/build"), ["sub"]);
    sandbox.run("unpack b.irpk build/absent -o part").exits(1).says("there is no member `build/absent`");
    sandbox.run("unpack b.irpk --list --defining absent").exits(1).says("no member defines absent");
    sandbox.run("unpack sample.bc -o part").exits(1).says("not a pack");
}

#[test]
fn commands_read_a_pack_as_they_do_an_archive() {
    let sandbox = packed();
    sandbox.run("verify b.irpk").exits(0).prints("b.irpk(build/lib.a): ok");
    sandbox.pipe("symbols -", &sandbox.read("b.irpk")).exits(0).prints("(build/sub/b.o):");
    sandbox.run("stats b.irpk").exits(0).prints("build/a.o");
    assert_eq!(sandbox.run("dump b.irpk -m build/a.o").exits(0).text(), sample().to_string());
    sandbox.run("diff b.irpk sample.bc -m build/a.o").exits(0);
    sandbox.run("link b.irpk -m build/a.o -o linked.bc").exits(0);
    sandbox.run("convert b.irpk -o modules/").exits(0);
    assert_eq!(sandbox.list("modules"), ["a.irp", "b.irp", "fat.irp", "lib.irp"]);
    sandbox.run("dump b.irpk -m build/sub/notes.txt").exits(1).says("holds no modules");
    sandbox.run("convert b.irpk -m 1 --to bc -o b.irpk").exits(2).says("would lose");
}

#[test]
fn a_failed_pack_leaves_the_old_one_and_never_replaces_an_input() {
    let sandbox = packed();
    let old = sandbox.read("b.irpk");
    sandbox.run("pack build absent -o b.irpk").exits(1).says("absent");
    sandbox.run("pack build -o build/a.o").exits(2).says("one of the inputs");
    assert!(sandbox.read("b.irpk") == old && sandbox.read("build/a.o") == *SAMPLE);
    sandbox.write("build/own.irpk", &old);
    sandbox.run("pack build -o build/own.irpk").exits(0).says("the pack itself");
    assert!(sandbox.read("build/own.irpk") == old);
}

#[test]
fn damage_is_named_with_its_members() {
    let sandbox = packed();
    let mut bytes = sandbox.read("b.irpk");
    sandbox.write("cut.irpk", &bytes[..bytes.len() - 1]);
    sandbox.run("unpack cut.irpk -o out").exits(1).says("cut short");
    bytes[40] ^= 1;
    sandbox.write("b.irpk", bytes);
    sandbox.run("unpack b.irpk -o out").exits(1).says("build/sub/b.o: the file is damaged");
}

#[test]
fn best_is_for_irp_files_and_packs() {
    let sandbox = packed();
    sandbox.run("convert sample.bc --best -o best.irp").exits(0);
    assert!(
        sandbox.load("best.irp") == sample() && sandbox.read("best.irp").len() <= sample().to_bytes().unwrap().len()
    );
    sandbox.run("convert sample.bc --best -o a.ll").exits(2).says("--best is for writing .irp");
    sandbox.run("pack build --best -o best.irpk").exits(0);
    assert!(sandbox.run("unpack best.irpk build/a.o -o -").exits(0).stdout == *SAMPLE);
}
