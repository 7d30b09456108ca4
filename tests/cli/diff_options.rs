//! `irpack diff` for people: what it ignores, chooses and counts, and whole folders and archives.

use crate::support::{CHANGED, SAMPLE, Sandbox, archive};
use crate::toolchain::{has_known_llvm, rustc};

const CRATE: &str = r#"
pub fn pick(items: &[u32], at: usize) -> u32 { items[at] + 1 }
pub fn lengths(words: &[&str]) -> Vec<usize> { words.iter().map(|word| word.len() * 2).collect() }
pub fn doubled(bytes: &[u8]) -> Vec<u16> { bytes.iter().map(|&byte| u16::from(byte) * 2).collect() }
pub fn scale(x: u32) -> u32 {
    x.wrapping_mul(3)
}
pub fn last(items: &[u8]) -> u8 { *items.last().expect("some") }
"#;

fn compile(sandbox: &Sandbox, source: &str, output: &str, flags: &[&str]) {
    sandbox.write("lib.rs", source);
    let mut rustc = rustc(&["lib.rs", "--crate-type=lib", "--edition=2021", "-g", "--emit=llvm-bc", "-o", output]);
    assert!(rustc.args(flags).current_dir(sandbox.path("")).status().unwrap().success());
}

#[test]
fn a_comment_changes_nothing_in_a_crate_and_a_function_only_itself() {
    for mangling in [&[][..], &["-Csymbol-mangling-version=v0"]] {
        let sandbox = Sandbox::new();
        compile(&sandbox, CRATE, "old.bc", mangling);
        if !has_known_llvm() {
            sandbox.run("diff old.bc old.bc").exits(1).says("upgrade irpack");
            return;
        }
        compile(&sandbox, &format!("// A comment.\n{CRATE}"), "moved.bc", mangling);
        sandbox.run("diff old.bc moved.bc --brief").exits(1).prints("changed function");
        assert_eq!(sandbox.run("diff old.bc moved.bc --ignore-debug-info").exits(0).text(), "");

        let changed = CRATE.replace("x.wrapping_mul(3)", "\n\n    x.wrapping_mul(5)");
        compile(&sandbox, &changed, "new.bc", &[mangling, &["-Cmetadata=other"]].concat());
        let ran = sandbox.run("diff old.bc new.bc --ignore-debug-info --ignore-hashes -C --count").exits(1);
        // The factor is in the multiplication, and in the slot that the debugger reads it from.
        assert_eq!(ran.text(), "     +2      -2  changed function @\"lib::scale\"\n");
    }
}

#[test]
fn chooses_demangles_and_ignores_the_suffixes_of_thin_lto() {
    let sandbox = Sandbox::new();
    let module = |suffix: u32, value: u32| {
        format!(
            "define hidden i32 @helper.llvm.{suffix}() {{ ret i32 0 }}\n@v = global i32 {value}
            define i32 @_ZN2ns1fEv() {{ call i32 @helper.llvm.{suffix}()  ret i32 {value} }}"
        )
    };
    sandbox.write("a.ll", module(123, 1));
    sandbox.write("b.ll", module(456, 1));
    sandbox.write("c.ll", module(456, 2));
    sandbox.run("diff a.ll b.ll --brief").exits(1).prints("removed function @helper.llvm.123");
    assert_eq!(sandbox.run("diff a.ll b.ll --ignore-hashes").exits(0).text(), "");
    assert_eq!(sandbox.run("diff b.ll c.ll -f ns::f -C --brief").exits(1).text(), "changed function @\"ns::f()\"\n");
    sandbox.run("diff b.ll c.ll -f ns::f -C").exits(1).prints(" define i32 @\"ns::f()\"() {").prints("+  ret i32 2");
    sandbox.run("diff b.ll c.ll -e helper").exits(0);
    sandbox.run("diff b.ll c.ll -f nothing").exits(1).says("nothing on either side matches `nothing`");
    let report = sandbox.run("diff b.ll c.ll -g v --count --json").exits(1).json();
    let expected = r#"[{"added_lines":1,"change":"changed","name":"@v","removed_lines":1,"subject":"variable"}]"#;
    assert_eq!(report["differences"], serde_json::from_str::<serde_json::Value>(expected).unwrap());
}

#[test]
fn archives_and_folders_are_compared_member_by_member() {
    let sandbox = Sandbox::with_all_formats();
    sandbox.write("old.a", archive(&[("same.o", &SAMPLE), ("edited.o", &SAMPLE), ("gone.o", &SAMPLE)]));
    sandbox.write("new.a", archive(&[("edited.o", &CHANGED), ("new.o", &SAMPLE), ("same.o", &SAMPLE)]));
    let ran =
        sandbox.run("diff old.a new.a --brief --ignore-debug-info").exits(1).prints("==== edited.o ====\nchanged ");
    assert!(ran.text().ends_with("removed module gone.o\nadded module new.o\n") && !ran.text().contains("same.o"));
    assert_eq!(sandbox.run("diff old.a new.a --json").exits(1).text().lines().count(), 4);

    for (folder, library, module) in [("old", "old.a", "sample.bc"), ("new", "new.a", "sample.irp")] {
        sandbox.write(&format!("{folder}/deep/lib.a"), sandbox.read(library));
        sandbox.write(&format!("{folder}/{module}"), sandbox.read(module));
        sandbox.write(&format!("{folder}/notes.txt"), folder);
    }
    let ran = sandbox.run("diff old new --brief").exits(1).prints("lib.a(edited.o) ====").says("passed over 1 file");
    assert!(!ran.text().contains("sample."));
    assert_eq!(sandbox.run("diff old old").exits(0).text(), "");

    sandbox.run("convert old.a -o unpacked/").exits(0);
    assert_eq!(sandbox.run("diff old.a unpacked").exits(0).text(), "");
    sandbox.run("diff old sample.bc").exits(2).says("a folder is compared with a folder or an archive");
    sandbox.write("new/sample.irp", "damaged");
    sandbox.run("diff old new --brief").exits(1).says("sample.irp").prints("added module");
}
