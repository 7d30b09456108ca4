//! The releases before and after LLVM 22, each judged by its own tools.

use irpack::Module;

use crate::tools::{assemble, disassemble, run};

const LLVM_14: &str = include_str!("../import/fixtures/llvm-14.ll");
const LLVM_23: &str = include_str!("../import/fixtures/llvm-23.ll");

/// Valid from LLVM 15 on, and stored differently by most releases.
const PORTABLE: &str = r#"
@g = thread_local global [2 x i32] zeroinitializer, !dbg !5
@p = global ptr getelementptr inbounds ([2 x i32], ptr @g, i64 0, i64 1)

define ptr @f(ptr nocapture %p) uwtable !dbg !3 {
  %q = getelementptr inbounds i32, ptr %p, i64 1, !dbg !4
  ret ptr %q
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !{!5})
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, column: 5, scope: !3)
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "g", scope: !0, type: !7)
!7 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", size: 64, elements: !{!8})
!8 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !7, baseType: !9, size: 32, offset: 32)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
"#;

/// The bitcode after a trip through `.irp`. It must come back as the same module, of the same release.
fn round_trip(release: u32, bitcode: &[u8]) -> Vec<u8> {
    let module = Module::from_bitcode(bitcode).unwrap();
    assert_eq!(module.release().number(), release);
    let exported = Module::from_bytes(&module.to_bytes().unwrap()).unwrap().to_bitcode().unwrap();
    assert_eq!(Module::from_bitcode(&exported).unwrap(), module);
    exported
}

/// The same bitcode under a producer string that names no release.
fn from_another_producer(bitcode: &[u8]) -> Vec<u8> {
    // The string is in six-bit characters from the fourth word on. "LLVM" becomes "KLVM".
    let mut candidates = (96..160).map(|bit| {
        let mut changed = bitcode.to_vec();
        changed[bit / 8] ^= 1 << (bit % 8);
        changed
    });
    let is_renamed = |bytes: &Vec<u8>| Module::from_bitcode(bytes).is_ok_and(|m| m.producer().starts_with(b"KLVM"));
    candidates.find(is_renamed).unwrap()
}

fn check(release: u32, text: &str) {
    let bitcode = assemble(release, text);
    assert_eq!(Module::from_bitcode(&bitcode).unwrap().custom_metadata_kinds().len(), 0, "all kinds are LLVM's own");
    let expected = disassemble(release, &bitcode);
    assert_eq!(disassemble(release, &round_trip(release, &bitcode)), expected);
    assert_eq!(disassemble(release, &round_trip(release, &from_another_producer(&bitcode))), expected);
}

#[test]
fn llvm_14_reads_its_typed_pointers_and_old_forms_back() {
    check(14, LLVM_14);
}

#[test]
fn llvm_19_and_22_read_their_own_record_shapes_back() {
    check(19, PORTABLE);
    check(22, PORTABLE);
}

#[test]
fn llvm_22_upgrades_an_export_as_it_does_the_original() {
    let bitcode = assemble(19, PORTABLE);
    assert_eq!(disassemble(22, &round_trip(19, &bitcode)), disassemble(22, &bitcode));
}

#[test]
fn llvm_23_reads_what_is_new_in_it_back() {
    let clang = |stage: &str, input: &[u8]| {
        let arguments = ["-w", stage, "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-x", "ir", "-", "-o", "-"];
        run("clang-23", &arguments, input)
    };
    let bitcode = clang("-c", LLVM_23.as_bytes());
    assert_eq!(String::from_utf8(clang("-S", &round_trip(23, &bitcode))), String::from_utf8(clang("-S", &bitcode)));
}
