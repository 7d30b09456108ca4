; Fields stand in any order, or are left out, and some have the names that LLVM 7 gave them.
define void @f(i32 %x) !dbg !3 {
    #dbg_value(!DIArgList(i32 %x, i32 %y), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !6)
  %y = add i32 %x, 1, !dbg !DILocation(scope: !3, line: 2)
    #dbg_value(i32 %y, !5, !DIExpression(), !7)
  ret void, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!types = !{!10, !11, !12, !13}

!0 = distinct !DICompileUnit(file: !1, emissionKind: 1, language: DW_LANG_C99)
!1 = !DIFile(directory: "", filename: "a.c", source: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(unit: !0, isLocal: true, name: "f", type: !DISubroutineType(types: !{null}), isOptimized: true)
!5 = !DILocalVariable(type: !DIBasicType(size: 32, name: "int", encoding: 5), scope: !3, name: "x", flags: DIFlagPublic | 64)
!6 = !DILocation(line: 1, scope: !3)
!7 = distinct !DILocation(line: 3, scope: !3)
!8 = !DILocation(line: 4, column: 65535, scope: !3, inlinedAt: !6)
!10 = !DIEnumerator(isUnsigned: true, value: 18446744073709551615, name: "all")
!11 = !DIEnumerator(name: "high", value: 255)
!12 = !DISubrange(lowerBound: -1, count: 0)
!13 = !GenericDINode(operands: {!10, null}, tag: DW_TAG_entry_point)
