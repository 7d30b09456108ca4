//! `irpack stats --by`, `--since` and `--html`.

use crate::support::Sandbox;

const INLINED: &str = r#"
@text = constant [5 x i8] c"hello"
define i32 @main(i32 %x) !dbg !3 {
  %a = add i32 %x, 1, !dbg !DILocation(line: 1, scope: !4, inlinedAt: !5)
  %b = add i32 %a, 1, !dbg !DILocation(line: 2, scope: !4, inlinedAt: !5)
  %c = add i32 %b, 1, !dbg !DILocation(line: 1, scope: !4, inlinedAt: !6)
  ret i32 %c
}
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1)
!1 = !DIFile(filename: "./main.cc", directory: "/src")
!2 = !DIFile(filename: "../include/max.h", directory: "/src")
!3 = distinct !DISubprogram(name: "main", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = distinct !DISubprogram(name: "max<int>", linkageName: "_ZSt3maxIiET_S0_", file: !2, unit: !0, spFlags: DISPFlagDefinition)
!5 = distinct !DILocation(line: 5, scope: !3)
!6 = distinct !DILocation(line: 6, scope: !3)
"#;

/// Functions of one instruction each.
fn functions(symbols: &[&str]) -> String {
    symbols.iter().map(|symbol| format!("define void @\"{symbol}\"() {{ ret void }}\n")).collect()
}

/// Each row of the first grouping: its name, its amount or else its change, and its count.
fn rows(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let report = sandbox.run(&format!("stats {arguments} --top 99 --json")).exits(0).json();
    let row = |row: &serde_json::Value| {
        format!("{} {} {}", row["name"].as_str().unwrap(), row.get("change").unwrap_or(&row["amount"]), row["count"])
    };
    report["groupings"][0]["rows"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn copies_of_a_generic_function_are_one_group_in_every_mangling() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.ll",
        functions(&[
            "_ZNSt6vectorIiSaIiEE9push_backERKi",
            "_ZNSt6vectorIdSaIdEE9push_backERKd.cold",
            "_ZN2nslsIiEEvNS_1SET_",
            "_ZN2nslsIdEEvNS_1SET_",
            "_ZN2ns1SIiEptEv",
            "_ZN4core3ptr23drop_in_place$LT$u8$GT$17h0123456789abcdefE",
            "_ZN4core3ptr24drop_in_place$LT$u16$GT$17h0123456789abcdeeE.llvm.42",
            "_RINvNtCs1234_4core3ptr13drop_in_placemECs5678_3app",
            "_ZN66_$LT$alloc..vec..Vec$LT$T$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h0123456789abcdefE",
            "helper",
            "helper.7",
        ]),
    );
    assert_eq!(
        rows(&sandbox, "a.ll --by generic"),
        [
            "core::ptr::drop_in_place 3 3",
            "helper 2 2",
            "ns::operator<< 2 2",
            "std::vector::push_back 2 2",
            "<alloc::vec::Vec<T> as core::ops::drop::Drop>::drop 1 1",
            "ns::S::operator-> 1 1"
        ]
    );
    assert_eq!(rows(&sandbox, "a.ll --by crate"), ["core 3 3", "ns 3 3", "(no namespace) 2 2", "std 2 2", "alloc 1 1"]);
}

#[test]
fn instructions_count_for_the_file_and_the_function_that_they_came_from() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ll", INLINED);
    assert_eq!(rows(&sandbox, "a.ll --by file"), ["/include/max.h 3 1", "/src/main.cc 1 1"]);
    assert_eq!(rows(&sandbox, "a.ll --by inlined"), ["std::max 3 2"]);
    let metadata =
        ["locations of instructions 3 0", "DIFile 2 0", "DILocation 2 2", "DISubprogram 2 2", "DICompileUnit 1 1"];
    assert_eq!(rows(&sandbox, "a.ll --by metadata"), metadata);
    let strings = rows(&sandbox, "a.ll --by strings");
    for row in [
        "debug info: linkage names 16 1",
        "debug info: names of functions 12 2",
        "constant data 5 1",
        "names of values 4 4",
    ] {
        assert!(strings.contains(&row.into()), "{row} in {strings:?}");
    }
    sandbox.run("stats a.ll --by file --top 1").exits(0).prints("75.0%").prints("and 1 more");
}

#[test]
fn a_build_is_added_up_and_compared_with_another() {
    let sandbox = Sandbox::new();
    sandbox.write("old/a.ll", functions(&["same", "_Z1fIiEvv", "gone"]));
    sandbox.write("new/a.ll", functions(&["same", "_Z1fIiEvv", "_Z1fIcEvv"]));
    sandbox.write("new/deep/b.LL", functions(&["_Z1fIiEvv"]));
    sandbox.write("new/compile_commands.json", "[]");
    assert_eq!(rows(&sandbox, "new --by generic"), ["f 3 3", "same 1 1"]);
    assert_eq!(rows(&sandbox, "new --since old"), ["f 2 3", "gone -1 0"]);
    sandbox.run("stats new --since old").exits(0).prints("Generic functions: 4 instructions (+1)");
    sandbox.write("new/broken.bc", "BC");
    sandbox.run("stats new --html page.html").exits(1).says("broken.bc");
    assert!(!sandbox.path("page.html").exists());
}

#[test]
fn the_page_stands_alone_and_no_name_can_end_its_script() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ll", functions(&["</script><b>", "<!--", "\\1B[31m"]));
    sandbox.run("stats a.ll --html page.html").exits(0).says("1 module -> page.html");
    let page = String::from_utf8(sandbox.read("page.html")).unwrap();
    assert!(page.contains("\\u003c/script>\\u003cb>") && page.matches("</script>").count() == 2);
    assert!(["<!--", "\x1b", "http:", "https:", "src=", "href="].iter().all(|text| !page.contains(text)));
    assert!(!sandbox.run("stats a.ll --by generic").exits(0).text().contains('\x1b'));
    sandbox.run("stats a.ll --html a.ll").exits(2).says("would replace the input");
}
