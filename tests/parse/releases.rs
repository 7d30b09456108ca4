//! Choosing the release of a text.

use irpack::Module;

fn release_of(text: &str) -> u32 {
    text.parse::<Module>().unwrap().release().number()
}

fn with_ident(text: &str, ident: &str) -> String {
    format!("{text}\n!llvm.ident = !{{!12}}\n!1 = !{{}}\n!12 = !{{!\"{ident}\"}}\n")
}

#[test]
fn it_is_the_newest_in_which_the_text_is_valid_as_written() {
    let rows = [
        ("@x = global ptr null", 23),
        ("@x = global double 1.0e999", 22),
        ("!0 = distinct !DISubprogram()", 22),
        ("%t = type opaque\n@x = global %t undef", 20),
        ("declare void @llvm.lifetime.start.p0(i64, ptr)", 21),
        ("declare void @f(ptr nocapture)", 20),
        ("declare void @f(x86_mmx)", 19),
        ("@x = global i1 icmp eq (ptr @x, ptr null)", 18),
        ("declare ptr @llvm.stacksave()", 17),
        ("declare void @f() readnone", 15),
        ("@x = global i8* null", 15),
        ("@x = global i8 udiv (i8 ptrtoint (i8* @x to i8), i8 3)", 14),
    ];
    for (text, release) in rows {
        assert_eq!(release_of(text), release, "{text}");
    }
}

#[test]
fn old_spellings_among_new_constructs_are_upgraded() {
    let module: Module = "declare void @f(i8* nocapture) readnone memory(none)".parse().unwrap();
    assert_eq!(module.release().number(), 23);
    assert!(module.to_string().contains("@f(ptr captures(none))"));
}

#[test]
fn the_ident_breaks_ties_and_no_more() {
    let rows = [
        ("", "Debian clang version 19.1.7 (3)", 19),
        ("", "flang version 20.1.0", 20),
        ("", "rustc version 1.75.0 (82e1608df 2023-12-21)", 17),
        ("", "Apple clang version 15.0.0 (clang-1500.3.9.4)", 23),
        ("", "clang version 3.8.0", 23),
        ("@x = global ptr null", "clang version 14.0.6", 23),
        ("@x = global i8* null", "clang version 19.1.7", 15),
    ];
    for (text, ident, release) in rows {
        assert_eq!(release_of(&with_ident(text, ident)), release, "{ident}");
    }
}

#[test]
fn the_error_is_that_of_the_release_that_reads_furthest() {
    let error = "declare void @f(x86_mmx)\n@x = global i8 tru".parse::<Module>().unwrap_err();
    assert_eq!(error.message(), "expected a value, found `tru`; did you mean `true`?");
}

#[test]
fn llvm_13_has_both_sorts_of_pointer_and_no_other_release_gets_both() {
    use irpack::{Module, Release, Retarget};
    let text = "@g = global i32 0
        define i32 @f(ptr %p) { store i32* @g, ptr %p  call void %p()  %s = alloca ptr  store ptr %p, ptr %s  %v = load i32, ptr %p  ret i32 %v }";
    let module = crate::read(13, text).unwrap();
    module.verify().unwrap();
    assert!(module.to_string().contains("store i32* @g, ptr %p"));
    assert!(Module::from_bitcode(&module.to_bitcode().unwrap()).unwrap() == module);
    assert_eq!(text.parse::<Module>().unwrap().release(), Release::LLVM_23);
    for (release, parameter) in [(7, "@f(i8* %p)"), (14, "@f(i8* %p)"), (15, "@f(ptr %p)")] {
        let moved = Retarget::new(Release::new(release).unwrap()).run(module.clone()).unwrap().into_module();
        moved.verify().unwrap();
        assert!(moved.to_string().contains(parameter), "{moved}");
    }
}
