//! Texts of what came between LLVM 8 and 14.

/// The first release that has a construct, a phrase of the refusal in the one before, and a text with it.
pub fn constructs() -> Vec<(u32, &'static str, String)> {
    let code = |body: &str| format!("define void @f(float %x, i32* %p, float* %q, i1 %c) {{\n{body}\nret void\n}}");
    let node = |node: &str| format!("!n = !{{!0}}\n!0 = {node}\n!1 = !DIFile(filename: \"a\", directory: \"\")");
    let debug = "!llvm.module.flags = !{!9}\n!9 = !{i32 2, !\"Debug Info Version\", i32 3}";
    let checksum = format!("checksumkind: CSK_SHA256, checksum: \"{}\"", "0".repeat(64));
    let unit = |field: &str| {
        let unit = node(&format!("distinct !DICompileUnit(language: DW_LANG_C, file: !1, {field})"));
        format!("{unit}\n!llvm.dbg.cu = !{{!0}}")
    };
    let rows = [
        (8, "fneg", code("fneg float %x")),
        (8, "address space", "declare void @f() addrspace(1)".into()),
        (8, "speculative_load_hardening", "declare void @f() speculative_load_hardening".into()),
        (8, "nameTableKind", unit("nameTableKind: None")),
        (8, "DebugDirectivesOnly", unit("emissionKind: DebugDirectivesOnly")),
        (8, "flags", node("!DIBasicType(name: \"a\", flags: DIFlagBigEndian)")),
        (8, "templateParams", node("!DIGlobalVariable(name: \"a\", type: !DIBasicType(), templateParams: !{})")),
        (9, "callbr", code("callbr void asm \"\", \"\"() to label %next []\nnext:")),
        (9, "fadd", code("atomicrmw fadd float* %q, float %x seq_cst")),
        (9, "fast-math", code("select nnan i1 %c, float %x, float %x")),
        (9, "partition", "@g = global i32 0, partition \"a\"".into()),
        (9, "scalable", "declare void @f(<vscale x 1 x i8>)".into()),
        (9, "byval", "declare void @f(i32* byval(i32))".into()),
        (9, "Fi8", "target datalayout = \"Fi8\"".into()),
        (10, "freeze", code("freeze float %x")),
        (10, "fast-math", code("br label %next\nnext:\nphi nnan float [%x, %0]")),
        (11, "bfloat", "declare void @f(bfloat)".into()),
        (11, "noundef", "declare void @f(i32 noundef)".into()),
        (11, "stride", node("!DISubrange(count: 1, lowerBound: 0, stride: 2)")),
        (11, "enumerator", node("!DIEnumerator(name: \"a\", value: 36893488147419103232)")),
        (11, "CSK_SHA256", node(&format!("!DIFile(filename: \"b\", directory: \"\", {checksum})"))),
        (11, "defaulted", node("!DITemplateValueParameter(defaulted: true, value: i32 1)")),
        (11, "file", node("!DIModule(scope: null, name: \"a\", file: !1)")),
        (11, "sdk", unit("sdk: \"a\"")),
        (12, "poison", "@g = global i32 poison".into()),
        (12, "sret", "declare void @f(i32* sret(i32))".into()),
        (12, "G1", "target datalayout = \"G1\"".into()),
        (12, "DIStringType", node("!DIStringType(name: \"a\", size: 8)")),
        (13, "align", code("atomicrmw add i32* %p, i32 1 seq_cst, align 8")),
        (13, "align", code("cmpxchg i32* %p, i32 1, i32 2 seq_cst seq_cst, align 8")),
        (13, "unwind", code("call void asm unwind \"\", \"\"()")),
        (13, "inalloca", "declare void @f(i32* inalloca(i32))".into()),
        (13, "dso_local_equivalent", "declare void @f()\n@g = global void ()* dso_local_equivalent @f".into()),
        (14, "no_cfi", "declare void @f()\n@g = global void ()* no_cfi @f".into()),
        (14, "2^29", "@g = global i8 0, align 1073741824".into()),
        (14, "stringLocationExpression", node("!DIStringType(stringLocationExpression: !DIExpression())")),
        (14, "annotations", node("!DIDerivedType(tag: DW_TAG_typedef, baseType: null, annotations: !{})")),
    ];
    rows.into_iter().map(|(first, phrase, text)| (first, phrase, format!("{text}\n{debug}\n"))).collect()
}
