;; 9 to 22: the layout of x86-64
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
;; gives
"e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

;; 8 to 14: constructors gain a field
@llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 1, void ()* @f }]
declare void @f()
;; gives
{ i32 1, void ()* @f, i8* null }

;; 14 to 22: a flag merges otherwise
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"PIC Level", i32 2}
;; gives
!{i32 8, !"PIC Level", i32 2}

;; 19 to 22: kernels
define void @k() { ret void }
!nvvm.annotations = !{!0}
!0 = !{ptr @k, !"kernel", i32 1, !"maxntidy", i32 4, !"other", i32 1}
;; gives
define ptx_kernel void @k()
"nvvm.maxntid"="1,4"
!{ptr @k, !"other", i32 1}

;; 16 to 23: a subprogram gets a type, and its own imports
define void @f() !dbg !2 { ret void }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!5}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, imports: !{!3})
!1 = !DIFile(filename: "a", directory: "")
!2 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!3 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !2, entity: !4)
!4 = !DINamespace(name: "n", scope: null)
!5 = !{i32 2, !"Debug Info Version", i32 3}
;; gives
retainedNodes:
!DISubroutineType(types: null)
!DIImportedEntity(

;; 12 to 22: what only the newer verifier rejects
@v = extern_weak protected dllimport global i8
;; refused: valid in LLVM 12, but not in LLVM 22: @v: a `dllimport` global cannot be `protected`
