//! A valid module that is large enough for threads, as text.

use std::fmt::Write;

/// Its functions have these numbers, and the function `n` has the subprogram `10 * n + 10`.
pub fn program(functions: std::ops::Range<usize>) -> String {
    let mut text = String::from("%pair = type { i32, i64 }\n@table = global [2 x ptr] [ptr @shared, ptr null]\n");
    let mut nodes = String::from(
        "!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)\n\
         !1 = !DIFile(filename: \"a.c\", directory: \"/\")\n!2 = !{i32 2, !\"Debug Info Version\", i32 3}\n\
         !3 = !DISubroutineType(types: !{})\n!4 = !DIBasicType(name: \"int\", size: 32, encoding: DW_ATE_signed)\n",
    );
    for n in functions.clone() {
        let (id, next) = (10 * n + 10, if n + 1 == functions.end { functions.start } else { n + 1 });
        writeln!(text, "define i32 @f{n}(i32 %v0, ptr %p) #0 !dbg !{id} {{").unwrap();
        writeln!(
            text,
            "    #dbg_value(i32 %v0, !{}, !DIExpression(DW_OP_plus_uconst, {}), !{})",
            id + 1,
            n % 7,
            id + 2
        )
        .unwrap();
        for step in 1..=40 {
            writeln!(text, "  %v{step} = add i32 %v{}, {}, !dbg !{}", step - 1, n * step % 5003, id + 2 + step % 2)
                .unwrap();
        }
        writeln!(text, "  %field = getelementptr %pair, ptr %p, i64 {n}, i32 1, !own{} !{}", n % 2, id + 4).unwrap();
        writeln!(text, "  store [{} x i8] zeroinitializer, ptr %field", n % 50).unwrap();
        writeln!(
            text,
            "  %r = call i32 @f{next}(i32 signext %v40, ptr align {} @table), !dbg !{}",
            1 << (n % 5),
            id + 3
        )
        .unwrap();
        text += "  ret i32 %r\n}\n";
        let unit = "file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0";
        writeln!(nodes, "!{id} = distinct !DISubprogram(name: \"f{n}\", line: {n}, {unit})").unwrap();
        writeln!(nodes, "!{} = !DILocalVariable(name: \"x{}\", scope: !{id}, type: !4)", id + 1, n / 2).unwrap();
        (2..4).for_each(|at| {
            writeln!(nodes, "!{} = !DILocation(line: {n}, column: {at}, scope: !{id})", id + at).unwrap()
        });
        writeln!(nodes, "!{} = !{{!\"note {}\", ptr @f{next}, i64 {}}}", id + 4, n / 3, (1u64 << 40) + n as u64 / 3)
            .unwrap();
    }
    text + "declare void @shared()\nattributes #0 = { nounwind \"key\"=\"value\" }\n!llvm.dbg.cu = !{!0}\n\
            !llvm.module.flags = !{!2}\n"
        + &nodes
}
