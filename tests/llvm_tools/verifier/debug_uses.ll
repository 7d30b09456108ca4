!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "f", unit: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)
!5 = distinct !DISubprogram(name: "g", unit: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)
!6 = !DILocalVariable(name: "x", scope: !4, type: !3)
!7 = !DILocation(scope: !4)

;; fault: must be a global variable expression
@v = global i8 0, !dbg !3
;; fault: the `!dbg` of a function must be a subprogram
define void @f() !dbg !3 { ret void }
;; fault: of a declaration cannot be distinct
declare !dbg !4 void @f()
;; fault: of a definition must be distinct
define void @f() !dbg !DISubprogram(spFlags: 0) { ret void }
;; fault: attached to another function too
define void @f() !dbg !4 { ret void }
define void @g() !dbg !4 { ret void }
;; fault: only one `!dbg`
define void @f() !dbg !4 !dbg !5 { ret void }
;; fault: in the subprogram of another function
define void @f(ptr %p) !dbg !4 {
fence acquire, !dbg !DILocation(scope: !5)
ret void }
;; fault: in the subprogram of another function
define void @f(ptr %p) !dbg !4 {
fence acquire, !dbg !DILocation(scope: !4, inlinedAt: !DILocation(scope: !5))
ret void }
;; fault: in the subprogram of another function
define void @f(ptr %p) !dbg !4 {
fence acquire, !llvm.loop !9
ret void }
!9 = distinct !{!9, !DILocation(scope: !5)}
;; valid: code inlined from another function
define void @f(ptr %p) !dbg !4 {
fence acquire, !dbg !DILocation(scope: !5, inlinedAt: !7)
ret void }
;; fault: must not hold a `DILocation`
define void @f(ptr %p) !dbg !4 {
fence acquire, !other !{!7}
ret void }
;; fault: with key instructions
define void @f(ptr %p) !dbg !4 {
fence acquire, !dbg !DILocation(scope: !4, atomGroup: 1, atomRank: 1)
ret void }
;; fault: needs a location
define void @f(ptr %p) !dbg !4 {
call void @f(ptr %p)
ret void }
;; fault: `fence` cannot have `!DIAssignID`
define void @f(ptr %p) !dbg !4 {
fence acquire, !DIAssignID !9
ret void }
!9 = distinct !DIAssignID()
;; fault: also used in another function
define void @f(ptr %p) !dbg !4 {
#dbg_assign(i32 0, !6, !DIExpression(), !9, ptr %p, !DIExpression(), !7)
ret void }
define void @g() { alloca i8, !DIAssignID !9  ret void }
!9 = distinct !DIAssignID()
;; valid: a record before the definition of its value
define void @f(ptr %p) !dbg !4 {
#dbg_value(i32 %x, !6, !DIExpression(), !7)  %x = add i32 0, 0
ret void }
;; fault: the value must be a value
define void @f(ptr %p) !dbg !4 {
#dbg_value(!{!3}, !6, !DIExpression(), !7)
ret void }
;; fault: must be a `DILocalVariable`
define void @f(ptr %p) !dbg !4 {
#dbg_value(i32 0, !3, !DIExpression(), !7)
ret void }
;; fault: the expression must be a `DIExpression`
define void @f(ptr %p) !dbg !4 {
#dbg_value(i32 0, !6, !3, !7)
ret void }
;; fault: must be a pointer or an integer
define void @f(ptr %p) !dbg !4 {
#dbg_declare(float 0.0, !6, !DIExpression(), !7)
ret void }
;; fault: the id must be a `DIAssignID`
define void @f(ptr %p) !dbg !4 {
#dbg_assign(i32 0, !6, !DIExpression(), !3, ptr %p, !DIExpression(), !7)
ret void }
;; fault: the address must be a value
define void @f(ptr %p) !dbg !4 {
#dbg_assign(i32 0, !6, !DIExpression(), !9, !{!3}, !DIExpression(), !7)
ret void }
!9 = distinct !DIAssignID()
;; fault: the address's expression
define void @f(ptr %p) !dbg !4 {
#dbg_assign(i32 0, !6, !DIExpression(), !9, ptr %p, !3, !7)
ret void }
!9 = distinct !DIAssignID()
;; fault: the variable and the location are in different subprograms
define void @f(ptr %p) !dbg !4 {
#dbg_value(i32 0, !DILocalVariable(scope: !5), !DIExpression(), !7)
ret void }
;; fault: the label and the location are in different subprograms
define void @f(ptr %p) !dbg !4 {
#dbg_label(!DILabel(scope: !5, name: "l", file: !2, line: 1), !7)
ret void }
;; fault: two variables describe argument 1
define void @f(ptr %p) !dbg !4 {
#dbg_value(i32 0, !DILocalVariable(name: "a", arg: 1, scope: !4), !DIExpression(), !7)
#dbg_value(i32 0, !DILocalVariable(name: "b", arg: 1, scope: !4), !DIExpression(), !7)
ret void }
;; fault: an entry value can only be
define void @f(ptr %p) !dbg !4 {
#dbg_value(ptr %p, !6, !DIExpression(DW_OP_LLVM_entry_value, 1), !7)
ret void }
;; fault: cannot cover its whole variable
define void @f(ptr %p) !dbg !4 {
#dbg_value(i32 0, !6, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !7)
ret void }
;; valid: a declaration can have any uniqued node
declare !dbg !3 void @f()
