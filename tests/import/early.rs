//! Releases before LLVM 14: those that the model has, and those that import raises.

use irpack::{ImportNote, Imported, Module, Release};

use crate::craft::*;
use crate::{LLVM_3_8, LLVM_6, LLVM_7, LLVM_10, LLVM_13, assert_has_lines};

const TEXT_7: &str = include_str!("fixtures/llvm-7.ll");
const FIXTURES: [(Release, &[u8], &str); 3] = [
    (Release::LLVM_7, LLVM_7, TEXT_7),
    (Release::LLVM_10, LLVM_10, include_str!("fixtures/llvm-10.ll")),
    (Release::LLVM_13, LLVM_13, include_str!("fixtures/llvm-13.ll")),
];

fn imported(bitcode: &[u8]) -> Imported {
    irpack::import(bitcode, &Default::default()).unwrap().remove(0)
}

/// The lines that do not name the file.
fn lines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.starts_with("; ModuleID") && !line.starts_with("source_filename")).collect()
}

#[test]
fn a_module_prints_as_its_release_does_and_survives_every_format() {
    for (release, bitcode, text) in FIXTURES {
        let imported = imported(bitcode);
        let module = imported.module();
        assert_eq!((module.release(), imported.notes()), (release, &[][..]));
        assert_eq!(lines(&module.to_string()), lines(text));
        module.verify().unwrap();
        assert!(Module::from_bitcode(&module.to_bitcode().unwrap()).unwrap() == *module);
        assert!(Module::from_bytes(&module.to_bytes().unwrap()).unwrap() == *module);
        assert!(Module::from_json(module.to_json().unwrap()).unwrap() == *module);
    }
}

#[test]
fn the_text_of_a_release_gives_the_module_of_its_bitcode() {
    for (release, bitcode, text) in FIXTURES {
        let options = irpack::text::ParseOptions::default().with_release(release);
        let parsed = Module::from_text_with(text.as_bytes(), &options).unwrap().into_module();
        assert_eq!(parsed.to_string(), Module::from_bitcode(bitcode).unwrap().to_string());
        let exported = Module::from_bitcode(&parsed.to_bitcode().unwrap()).unwrap();
        assert!(exported == parsed);
    }
}

#[test]
fn a_text_is_taken_for_an_early_release_only_if_it_says_so() {
    let release_of = |text: &str| Module::from_text(text.as_bytes()).unwrap().release().number();
    let ident = "!llvm.ident = !{!0}\n!0 = !{!\"clang version 9.0.1\"}\n";
    assert_eq!(release_of("declare void @f(i32* sret)"), 11);
    assert_eq!(release_of("$c = comdat noduplicates"), 12);
    assert_eq!(release_of(&format!("declare void @f(i32*)\n{ident}")), 9);
    assert_eq!(release_of(&format!("@g = global i32* poison\n{ident}")), 15);
    assert_eq!(release_of("declare void @llvm.prefetch(i8*, i32, i32, i32)"), 15);
}

#[test]
fn llvm_3_8_is_raised_as_llvm_7_raises_it() {
    let imported = imported(LLVM_3_8);
    assert_eq!(lines(&imported.module().to_string()), lines(TEXT_7));
    imported.module().verify().unwrap();
    let [note @ ImportNote::Raised { to: Release::LLVM_7, .. }] = imported.notes() else { panic!("no note") };
    assert_eq!(
        note.to_string(),
        "the bitcode from \"LLVM3.8.1\" has forms older than LLVM 7, and was raised to that release"
    );
    let again = self::imported(&imported.module().to_bitcode().unwrap());
    assert!(again.notes().is_empty() && again.module() == imported.module());
}

#[test]
fn llvm_6_gets_attributes_for_the_alignments_of_its_copies() {
    let imported = imported(LLVM_6);
    let (module, text) = (imported.module(), imported.module().to_string());
    assert!(module.release() == Release::LLVM_7 && matches!(imported.notes(), [ImportNote::Raised { .. }]));
    assert!(text.contains("@llvm.memcpy.p0i8.p0i8.i64(i8* align 8 %") && !text.contains("i32 8, i1 false)"), "{text}");
    module.verify().unwrap();
}

/// `i32`, `i32*`, `void`, `void (i32*)`, `metadata`, `i64` and `void (metadata, i64, metadata, metadata)`.
fn typed_pointers() -> Item {
    let functions = [record(21, &[0, 2, 1]), record(16, &[]), record(7, &[64]), record(21, &[0, 2, 4, 5, 4, 4])];
    block(TYPES, [record(7, &[32]), record(8, &[0, 0]), record(2, &[])].into_iter().chain(functions))
}

#[test]
fn a_vendor_s_mix_of_forms_gets_the_release_that_it_needs() {
    // `sret` without a type, and perhaps `mustprogress`, which came when `sret` got one.
    for (is_mixed, release, declared) in [(false, 7, "(i32* sret)"), (true, 12, "(i32* sret(i32)) #0")] {
        let groups = [record(3, &[1, 1, 0, 29]), record(3, &[2, u32::MAX.into(), 0, 70])];
        let count = 1 + usize::from(is_mixed);
        let groups = block(ATTRIBUTE_GROUPS, groups.into_iter().take(count));
        let lists = block(ATTRIBUTE_LISTS, [record(2, &[1, 2][..count])]);
        let function = record(8, &[0, 1, 3, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        let module = Module::from_bitcode(&file("", [groups, lists, typed_pointers(), function])).unwrap();
        assert_eq!(module.release().number(), release);
        assert_has_lines(&module, &[&format!("declare void @a{declared}")]);
        module.verify().unwrap();
    }
}

#[test]
fn a_variable_s_value_at_an_offset_is_dropped_and_a_bare_type_becomes_a_tag() {
    let declare = |ty, is_declaration| record(8, &[ty, 0, is_declaration, 0, 0, 0, 0, 0]);
    // The values are the two functions, the argument, and the offsets 0 and 8. The node has the id 1.
    let call = |offset: u64| record(34, &[0, 1 << 15, 6, 5, 4, offset, 4, 4]);
    let body = [
        record(1, &[1]),
        block(CONSTANTS, [record(1, &[5]), record(2, &[]), record(4, &[16])]),
        call(2),
        call(1),
        record(20, &[3, 0, 3, 0]),
        record(10, &[]),
        block(ATTACHMENTS, [record(11, &[2, 1, 1])]),
    ];
    let items = [
        record(1, &[1]),
        typed_pointers(),
        declare(6, 1),
        declare(3, 0),
        block(METADATA, [text(1, &[], "int"), record(3, &[1])]),
        block(KINDS, [text(6, &[0], "dbg"), text(6, &[1], "tbaa")]),
        block(NAMES, [text(1, &[0], "llvm.dbg.value"), text(1, &[1], "f")]),
        block(FUNCTION, body),
    ];
    let module = Module::from_bitcode(&stream([identification("LLVM4.0.0"), block(MODULE, items)])).unwrap();
    assert_eq!(
        module.to_string().matches("call void @llvm.dbg.value(metadata !0, metadata !0, metadata !0)").count(),
        1
    );
    assert_eq!(crate::body(&module, "f").instructions().count(), 3);
    assert_has_lines(&module, &["%2 = load i32, i32* %0, align 4, !tbaa !1", "!1 = !{!0, !0, i64 0}"]);
}
