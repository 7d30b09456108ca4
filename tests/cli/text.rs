//! LLVM's text as the input of a command.

use crate::support::{Sandbox, sample};

fn with_text(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.ll", text);
    sandbox
}

#[test]
fn each_command_takes_text() {
    let sandbox = with_text(&sample().to_string());
    sandbox.run("convert a.ll -o a.irp").exits(0).says("read as the text of LLVM");
    sandbox.run("diff a.irp sample.bc").exits(0);
    sandbox.run("diff a.ll sample.bc").exits(0);
    sandbox.run("verify a.ll").exits(0);
    sandbox.run("stats a.ll").exits(0);
    sandbox.run("dump a.ll").exits(0).prints("5twice");
    sandbox.pipe("symbols -", &sandbox.read("a.ll")).exits(0).prints("twice");
}

#[test]
fn the_flag_chooses_the_release() {
    let sandbox = with_text("@x = global i8* null");
    assert_eq!(sandbox.run("stats a.ll --json").exits(0).json()["release"], 15);
    assert_eq!(sandbox.run("stats a.ll --json --from-llvm 19").exits(0).json()["release"], 19);
    with_text("@x = global ptr null").run("dump a.ll --from-llvm 14").exits(1).says("`ptr` needs LLVM 15");
}

#[test]
fn a_mistake_and_a_fault_each_have_their_line() {
    let function = |line: &str| with_text(&format!("define i8 @f() {{\n  {line}\n  ret i8 %y\n}}"));
    let mistake = function("%y = ad i8 1, 1").run("convert a.ll -o a.bc").exits(1);
    mistake.says("a.ll:2:8: expected an instruction, found `ad`").says(" 2 |   %y = ad i8 1, 1\n   |        ^^");
    let fault = function("%y = add i8 %y, 1").run("verify a.ll").exits(1);
    assert!(format!("{}{}", fault.text(), fault.stderr).contains("a.ll:2:3"));
}

#[test]
fn what_is_not_kept_as_written_is_said() {
    let module = "^0 = module: (path: \"a.o\", hash: (0, 0, 0, 0, 0))\n";
    with_text(&format!("@x = global i8 0\n{module}")).run("convert a.ll -o a.bc").exits(0).says("computed anew");
    let index = with_text(&format!("{module}{}", module.replace("^0", "^1")));
    index.run("convert a.ll -o a.bc").exits(0).says("not kept: LTO summary");
}
