;=== named metadata is appended, without repeats
!list = !{!0, !1}
!0 = !{!"both"}
!1 = distinct !{}
;---
!list = !{!0, !1}
!more = !{!0}
!0 = !{!"both"}
!1 = distinct !{}
;-->
!list = !{!0, !1, !2}
!more = !{!0}
!0 = !{!"both"}
!1 = distinct !{}
!2 = distinct !{}

;=== named metadata links no global, and an attachment does
@listed = internal global i8 0
@attached = internal global i8 0
@v = global i8 0, !note !1
!list = !{!0}
!0 = !{ptr @listed, ptr getelementptr (i8, ptr @listed, i64 1), ptr @v}
!1 = !{ptr @attached}
;-->
@attached = internal global i8 0
@v = global i8 0, !note !0
!list = !{!1}
!0 = !{ptr @attached}
!1 = !{null, null, ptr @v}

;=== cycles of nodes, and kinds in another order
define void @f() { ret void, !one !0, !two !1 }
!0 = !{!1}
!1 = !{!0, i32 1}
;---
define void @g() !two !0 !one !0 { ret void, !two !0, !one !1 }
!0 = distinct !{!0}
!1 = !{}
;-->
define void @f() {
  ret void, !one !0, !two !1
}
define void @g() !one !2 !two !2 {
  ret void, !one !3, !two !2
}
!0 = !{!1}
!1 = !{!0, i32 1}
!2 = distinct !{!2}
!3 = !{}

;=== a debug type is its first definition
!types = !{!0, !1}
!0 = !DICompositeType(tag: DW_TAG_structure_type, name: "Late", flags: DIFlagFwdDecl, identifier: "late")
!1 = !DICompositeType(tag: DW_TAG_structure_type, name: "Early", size: 8, elements: !{!2}, identifier: "early")
!2 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !1, line: 1, baseType: null)
;---
!more = !{!0, !1, !2}
!0 = !DICompositeType(tag: DW_TAG_structure_type, name: "Late", size: 16, identifier: "late")
!1 = !DICompositeType(tag: DW_TAG_structure_type, name: "Early", size: 32, elements: !{!2}, identifier: "early")
!2 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !1, line: 2, baseType: null)
;-->
!types = !{!0, !1}
!more = !{!0, !1, !3}
!0 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Late", size: 16, identifier: "late")
!1 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Early", size: 8, elements: !2, identifier: "early")
!2 = !{!3}
!3 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !1, line: 1, baseType: null)

;=== flags merge by their behaviours
!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6, !7, !8}
!0 = !{i32 1, !"error", i32 1}
!1 = !{i32 2, !"warning", i32 1}
!2 = !{i32 1, !"override", i32 1}
!3 = !{i32 5, !"append", !{i32 1, i32 2}}
!4 = !{i32 6, !"unique", !{i32 1, i32 2}}
!5 = !{i32 7, !"max", i32 1}
!6 = !{i32 8, !"min", i32 3}
!7 = !{i32 8, !"min of the first", i32 3}
!8 = !{i32 2, !"warning and max", i32 1}
;---
!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9}
!0 = !{i32 1, !"error", i32 1}
!1 = !{i32 2, !"warning", i32 2}
!2 = !{i32 4, !"override", i32 2}
!3 = !{i32 5, !"append", !{i32 2, i32 3}}
!4 = !{i32 6, !"unique", !{i32 2, i32 3}}
!5 = !{i32 7, !"max", i32 2}
!6 = !{i32 8, !"min", i32 2}
!7 = !{i32 8, !"min of the second", i32 3}
!8 = !{i32 7, !"warning and max", i32 2}
!9 = !{i32 3, !"required", !{!"override", i32 2}}
;-->
; warning: the module flag "warning" is 1 in a.ll and 2 in b.ll
; warning: the module flag "warning and max" is 1 in a.ll and 2 in b.ll
!llvm.module.flags = !{!0, !1, !2, !3, !5, !7, !8, !9, !10, !11, !12}
!0 = !{i32 1, !"error", i32 1}
!1 = !{i32 2, !"warning", i32 1}
!2 = !{i32 4, !"override", i32 2}
!3 = distinct !{i32 5, !"append", !4}
!4 = distinct !{i32 1, i32 2, i32 2, i32 3}
!5 = distinct !{i32 6, !"unique", !6}
!6 = distinct !{i32 1, i32 2, i32 3}
!7 = !{i32 7, !"max", i32 2}
!8 = !{i32 8, !"min", i32 2}
!9 = !{i32 8, !"min of the first", i32 0}
!10 = !{i32 7, !"warning and max", i32 2}
!11 = !{i32 8, !"min of the second", i32 0}
!12 = !{i32 3, !"required", !13}
!13 = !{!"override", i32 2}

;=== a minimum is kept beside an input without flags
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"min", i32 3}
;---
@v = global i8 0
;-->
@v = global i8 0
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"min", i32 3}

;=== the old behaviours of the PIC level
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"PIC Level", i32 2}
;---
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"PIC Level", i32 1}
;-->
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 1}

;=== flags of different values
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"wchar_size", i32 4}
;---
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"wchar_size", i32 2}
;-->
; error: the module flag "wchar_size" is 4 in a.ll and 2 in b.ll

;=== two overrides
!llvm.module.flags = !{!0}
!0 = !{i32 4, !"abi", !"one"}
;---
!llvm.module.flags = !{!0}
!0 = !{i32 4, !"abi", !"two"}
;-->
; error: the module flag "abi" is "one" in a.ll and "two" in b.ll

;=== flags of different behaviours
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"level", i32 1}
;---
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"level", i32 1}
;-->
; error: the module flag "level" merges by Error in a.ll and by Max in b.ll

;=== a requirement that an override breaks
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"level", i32 1}
!1 = !{i32 3, !"required", !{!"level", i32 1}}
;---
!llvm.module.flags = !{!0}
!0 = !{i32 4, !"level", i32 2}
;-->
; error: a.ll requires the module flag "level" to be 1, but it is 2 from b.ll
