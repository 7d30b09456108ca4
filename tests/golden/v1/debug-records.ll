; ModuleID = '<stdin>'
source_filename = "<stdin>"

@cell = global i64 0

define i64 @track(i64 %a, i64 %b, ptr %indirect) !dbg !4 {
entry:
    #dbg_value(i64 %a, !7, !DIExpression(), !9)
    #dbg_value(i64 %sum, !10, !DIExpression(), !9)
  %home = alloca i64, align 8, !DIAssignID !11
    #dbg_assign(i1 poison, !12, !DIExpression(), !11, ptr %home, !DIExpression(), !9)
  %fixed = alloca i64, align 8
    #dbg_declare(ptr %fixed, !13, !DIExpression(), !9)
    #dbg_declare_value(ptr %indirect, !14, !DIExpression(), !9)
  %sum = add i64 %a, %b, !dbg !9
    #dbg_value(!DIArgList(i64 %a, i64 7, i64 %a), !10, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_mul, DW_OP_LLVM_arg, 2, DW_OP_minus, DW_OP_stack_value), !9)
    #dbg_value(!DIArgList(), !10, !DIExpression(DW_OP_constu, 18446744073709551615, DW_OP_stack_value), !9)
    #dbg_value(i32 -1, !10, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !9)
    #dbg_value(i64 poison, !10, !DIExpression(), !9)
    #dbg_value(!15, !10, !DIExpression(), !9)
    #dbg_value(ptr @cell, !10, !DIExpression(DW_OP_deref), !9)
    #dbg_value(i64 ptrtoint (ptr @cell to i64), !10, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value), !9)
  store i64 %sum, ptr %home, align 4, !dbg !9, !DIAssignID !16
    #dbg_assign(i64 %sum, !12, !DIExpression(), !16, ptr %home, !DIExpression(DW_OP_plus_uconst, 0), !9)
  br label %tail, !dbg !17

tail:                                             ; preds = %entry
  %merged = phi i64 [ %sum, %entry ]
    #dbg_label(!18, !17)
    #dbg_value(i64 %merged, !19, !DIExpression(), !21)
  %twice = shl i64 %merged, 1, !dbg !21
  %third = add i64 %twice, 1, !dbg !23
  ret i64 %third, !dbg !25
}

define void @other() !dbg !26 {
    #dbg_value(i64 ptrtoint (ptr @cell to i64), !27, !DIExpression(), !28)
  ret void, !dbg !28
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "track.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!4 = distinct !DISubprogram(name: "track", scope: null, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0, keyInstructions: true)
!5 = !DISubroutineType(types: !6)
!6 = !{null}
!7 = !DILocalVariable(name: "a", arg: 1, scope: !4, type: !8)
!8 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!9 = !DILocation(line: 2, column: 3, scope: !4)
!10 = !DILocalVariable(name: "sum", scope: !4, type: !8)
!11 = distinct !DIAssignID()
!12 = !DILocalVariable(name: "home", scope: !4, type: !8, align: 128)
!13 = !DILocalVariable(name: "fixed", scope: !4, type: !8)
!14 = !DILocalVariable(name: "held", scope: !4, type: !8)
!15 = !{}
!16 = distinct !DIAssignID()
!17 = !DILocation(line: 0, scope: !4, isImplicitCode: true)
!18 = !DILabel(scope: !4, name: "tail", file: !1, line: 9, column: 2, isArtificial: true, coroSuspendIdx: 3)
!19 = !DILocalVariable(name: "v", scope: !20, type: !8)
!20 = distinct !DISubprogram(name: "inlined", scope: null, file: !1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 30, scope: !20, inlinedAt: !22)
!22 = distinct !DILocation(line: 2, column: 3, scope: !4)
!23 = !DILocation(line: 30, scope: !20, inlinedAt: !24)
!24 = distinct !DILocation(line: 2, column: 3, scope: !4)
!25 = !DILocation(line: 4294967295, column: 65535, scope: !4, atomGroup: 6, atomRank: 2)
!26 = distinct !DISubprogram(name: "other", scope: null, file: !1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!27 = !DILocalVariable(name: "w", scope: !26, type: !8)
!28 = !DILocation(line: 40, scope: !26)
