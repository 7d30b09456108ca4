//! `convert --llvm`.

use irpack::Release;

use crate::support::{CHANGED, SAMPLE, Sandbox, archive};

const LOSSY: &str = "define i32 @f(i32 %x) {\n  %y = or disjoint i32 %x, 1\n  ret i32 %y\n}\n";
const REFUSED: &str = "define void @\"a\\1B\"(bfloat %x) {\n  ret void\n}\ndeclare preserve_nonecc void @b()\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("lossy.ll", LOSSY);
    sandbox.write("refused.ll", REFUSED);
    sandbox
}

#[test]
fn every_format_is_written_for_the_release() {
    let sandbox = sandbox();
    for format in ["bc", "irp", "json"] {
        sandbox.run(&format!("convert sample.bc --llvm 11 -o old.{format}")).exits(0);
        assert_eq!(sandbox.run(&format!("stats old.{format} --json")).json()["release"], 11);
        sandbox.run(&format!("verify old.{format}")).exits(0);
    }
    sandbox
        .run("convert lossy.ll --llvm 14 --to ll -o -")
        .exits(0)
        .prints("or i32 %x, 1")
        .says("lost for LLVM 14: 1 hint");
}

#[test]
fn each_member_of_an_archive_is_lowered() {
    let sandbox = sandbox();
    sandbox.write("lib.a", archive(&[("a.o", &SAMPLE), ("b.o", &CHANGED)]));
    sandbox.run("convert lib.a --llvm 14 -o old.a").exits(0);
    let members = irpack::import(&sandbox.read("old.a"), &Default::default()).unwrap();
    assert_eq!(Vec::from_iter(members.iter().map(|member| member.module().release())), [Release::LLVM_14; 2]);
}

#[test]
fn a_refusal_or_a_strict_loss_writes_nothing() {
    let sandbox = sandbox();
    let ran = sandbox.run("convert refused.ll --llvm 10 -o out.bc").exits(1);
    let ran = ran.says("the type `bfloat` needs LLVM 11\n  @b: the convention `preserve_nonecc` needs LLVM 19");
    assert!(!ran.stderr.contains('\x1b'));
    sandbox.run("convert lossy.ll --llvm 14 --strict -o out.bc").exits(1).says("hint: `or disjoint` (1)");
    assert!(!sandbox.path("out.bc").exists());
    sandbox.run("convert lossy.ll --llvm 18 --strict -o out.bc").exits(0);
}

#[test]
fn a_check_lists_all_and_writes_nothing() {
    let sandbox = sandbox();
    sandbox.run("convert lossy.ll --llvm 14 --check -o out.bc").exits(0).prints("`or disjoint`");
    assert!(!sandbox.path("out.bc").exists());
    sandbox.run("convert lossy.ll --llvm 14 --check --strict").exits(1);
    sandbox
        .run("convert refused.ll lossy.ll --llvm 14 --check")
        .exits(1)
        .prints("needs LLVM 19")
        .prints("lossy.ll: can");
    let refused = sandbox.run("convert refused.ll --llvm 14 --check --json").exits(1).json();
    let expected =
        serde_json::json!([{"construct": "the convention `preserve_nonecc`", "global": "b", "oldest_release": 19}]);
    assert_eq!(refused["retarget"]["refusals"], expected);
}

#[test]
fn json_has_each_loss() {
    let report = sandbox().run("convert lossy.ll --from-llvm 22 --llvm 17 -o out.bc --json").exits(0).json();
    let losses = serde_json::json!([{"kind": "hint", "rule": "flag", "construct": "`or disjoint`", "count": 1}]);
    let expected = serde_json::json!({"from": 22, "to": 17, "changes": [], "losses": losses, "refusals": []});
    assert_eq!(report["retarget"], expected);
}

#[test]
fn flags_that_do_not_go_together_are_wrong_usage() {
    let sandbox = sandbox();
    for flags in ["--llvm 6", "--strict", "--check", "--llvm 17 --typed-pointers", "--llvm 14 --exact"] {
        sandbox.run(&format!("convert sample.bc -o out.irp {flags}")).exits(2);
    }
    sandbox.run("convert sample.bc --llvm 14").exits(2);
}
