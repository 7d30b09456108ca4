; ModuleID = 'llvm-14'
source_filename = "llvm-14"
target triple = "x86_64-unknown-linux-gnu"

%list = type { %list*, i32 }

@head = global %list { %list* @head, i32 7 }
@table = constant { [2 x i8*] } zeroinitializer
@field = global i32* getelementptr inbounds (%list, %list* @head, i64 0, i32 1)
@slot = global i8** getelementptr inbounds ({ [2 x i8*] }, { [2 x i8*] }* @table, i32 0, inrange i32 0, i32 1)
@ratio = global i64 udiv (i64 ptrtoint (%list* @head to i64), i64 3)
@choice = global i8 select (i1 icmp ult (i64 ptrtoint (%list* @head to i64), i64 9), i8 1, i8 2)
@negated = global double fneg (double bitcast (i64 ptrtoint (%list* @head to i64) to double))

; Function Attrs: argmemonly readonly
declare x86_mmx @mmx(i8* nocapture) #0

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #1

; Function Attrs: uwtable
define i32 @second(%list* %node) #2 !dbg !3 {
  %cell = alloca i32, align 4
  call void @llvm.dbg.value(metadata i32 %value, metadata !6, metadata !DIExpression()), !dbg !8
  %address = getelementptr %list, %list* %node, i64 0, i32 1
  %value = load i32, i32* %address, align 4, !dbg !8
  call void @llvm.dbg.value(metadata !DIArgList(i32 %value, i32 1), metadata !6, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus)), !dbg !8
  ret i32 %value
}

attributes #0 = { argmemonly readonly }
attributes #1 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #2 = { uwtable }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "second", scope: null, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocalVariable(name: "value", scope: !3, type: !7)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DILocation(line: 2, column: 5, scope: !3)
