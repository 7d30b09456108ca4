;; fault: `add` cannot have `!range`
define void @f(ptr %p, i1 %c) { add i8 0, 0, !range !{i8 0, i8 1}  ret void }
;; fault: must hold pairs of bounds
define void @f(ptr %p) { load i8, ptr %p, !range !{i8 0}  ret void }
;; fault: of the type that it is about
define void @f(ptr %p) { load i8, ptr %p, !range !{i16 0, i16 1}  ret void }
;; fault: cannot be empty or hold everything
define void @f(ptr %p) { load i8, ptr %p, !range !{i8 0, i8 0}  ret void }
;; fault: must rise and stand apart
define void @f(ptr %p) { load i8, ptr %p, !range !{i8 0, i8 4, i8 4, i8 6}  ret void }
;; fault: must rise and stand apart
define void @f(ptr %p) { load i128, ptr %p, !range !{i128 5, i128 6, i128 0, i128 1}  ret void }
;; fault: must rise and stand apart
define void @f(ptr %p) { load i8, ptr %p, !range !{i8 1, i8 2, i8 4, i8 6, i8 8, i8 1}  ret void }
;; valid: a range that wraps
define void @f(ptr %p) { load i8, ptr %p, !range !{i8 -3, i8 2, i8 8, i8 -9}  ret void }
;; fault: `!nonnull` is only for pointers
define void @f(ptr %p) { load i8, ptr %p, !nonnull !{}  ret void }
;; fault: `!nonnull` must be empty
define void @f(ptr %p) { load ptr, ptr %p, !nonnull !{i8 0}  ret void }
;; fault: `call` cannot have `!align`
define void @f(ptr %p, i1 %c) { call ptr %p(), !align !{i64 4}  ret void }
;; fault: a power of two up to 2^32
define void @f(ptr %p) { load ptr, ptr %p, !align !{i64 3}  ret void }
;; fault: `!dereferenceable` must hold one i64
define void @f(ptr %p) { load ptr, ptr %p, !dereferenceable !{i32 3}  ret void }
;; fault: `bitcast` cannot have `!dereferenceable`
define void @f(ptr %p, i1 %c) { bitcast ptr %p to ptr, !dereferenceable !{i64 4}  ret void }
;; fault: `add` cannot have `!invariant.group`
define void @f(ptr %p, i1 %c) { add i8 0, 0, !invariant.group !{}  ret void }
;; fault: `!fpmath` is only for floats
define void @f(ptr %p, i1 %c) { add i8 0, 0, !fpmath !{float 1.0}  ret void }
;; fault: one positive float
define void @f(ptr %p, i1 %c) { fadd float 0.0, 0.0, !fpmath !{float -1.0}  ret void }
;; fault: a distinct empty node
define void @f(ptr %p) { load i8, ptr %p, !llvm.access.group !{!{}}  ret void }
;; fault: strings, or tuples of strings
define void @f(ptr %p) { load i8, ptr %p, !annotation !{i8 0}  ret void }
;; fault: `load` cannot have `!callsite`
define void @f(ptr %p) { load i8, ptr %p, !callsite !{i64 0}  ret void }
;; fault: `!callsite` must hold integers
define void @f(ptr %p, i1 %c) { call void %p(), !callsite !{}  ret void }
;; fault: each start with a call stack
define void @f(ptr %p, i1 %c) { call void %p(), !memprof !{!{!"a", !"b"}}  ret void }
;; fault: `add` cannot have `!mmra`
define void @f(ptr %p, i1 %c) { add i8 0, 0, !mmra !{!"a", !"b"}  ret void }
;; fault: a call that touches no memory
declare void @pure() memory(none)
define void @f() { call void @pure(), !mmra !{!"a", !"b"}  ret void }
;; fault: a call that touches no memory
declare i8 @llvm.ctpop.i8(i8)
define void @f() { call i8 @llvm.ctpop.i8(i8 1), !mmra !{!"a", !"b"}  ret void }
;; warning: 3 branch weights for 2 ways
define void @f(i1 %c) { select i1 %c, i8 0, i8 1, !prof !{!"branch_weights", i32 1, i32 2, !"a"}  ret void }
;; fault: must not hold a `DILocation`
define void @f() { ret void, !custom !{!{!{!DILocation(scope: !90)}}} }
!90 = distinct !DISubprogram(name: "f", spFlags: 0)
;; fault: a pair of strings
define void @f(ptr %p) { load i8, ptr %p, !mmra !{!"a"}  ret void }
;; fault: the bounds of `!noalias.addrspace`
define void @f(ptr %p) { load i8, ptr %p, !noalias.addrspace !{i8 0, i8 1}  ret void }
;; fault: `!captures` is only for pointers
define void @f(ptr %p, i1 %c) { store i8 0, ptr %p, !captures !{!"address"}  ret void }
;; fault: name the parts of a pointer
define void @f(ptr %p, i1 %c) { store ptr %p, ptr %p, !captures !{!"x"}  ret void }
;; fault: `load` cannot have `!nofree`
define void @f(ptr %p) { load ptr, ptr %p, !nofree !{}  ret void }
;; fault: a string and an integer
define void @f(ptr %p, i1 %c) { call void %p(), !alloc_token !{}  ret void }
;; fault: generalized function types
define void @f(ptr %p, i1 %c) { call void %p(), !callee_type !{!{i64 0, !"x"}}  ret void }
;; fault: an alias scope must be
define void @f(ptr %p) { load i8, ptr %p, !alias.scope !{!{!"a"}}  ret void }
;; fault: an alias domain must be
define void @f(ptr %p) { load i8, ptr %p, !noalias !{!{!"a", !{i8 0}}}  ret void }
;; fault: `!prof` must start with a string
define void @f(ptr %p, i1 %c) { call void %p(), !prof !{i32 0, i32 0}  ret void }
;; fault: branch weights must be integers
define void @f(ptr %p, i1 %c) { call void %p(), !prof !{!"branch_weights", float 0.0}  ret void }
;; fault: `load` cannot have branch weights
define void @f(ptr %p) { load i8, ptr %p, !prof !{!"branch_weights", i32 0}  ret void }
;; fault: branch weights or a value profile
define void @f(ptr %p, i1 %c) { call void %p(), !prof !{!"other", i32 0}  ret void }
;; fault: a value profile must be
define void @f(ptr %p, i1 %c) { call void %p(), !prof !{!"VP", i32 0, i64 1, i64 2}  ret void }
;; fault: this value profile is only for calls
define void @f(ptr %p) { load i8, ptr %p, !prof !{!"VP", i32 0, i64 1, i64 2, i64 1}  ret void }
;; fault: must name one pass
define void @f(ptr %p, i1 %c) { call void %p(), !prof !{!"unknown"}  ret void }
;; fault: 3 branch weights for 2 ways
define void @f(ptr %p) personality ptr null {
a: invoke void %p() to label %b unwind label %u, !prof !{!"branch_weights", i32 0, i32 0, i32 0}
b: ret void  u: landingpad i8 cleanup  ret void }
;; warning: 1 branch weights for 2 ways
define void @f(ptr %p, i1 %c) { select i1 %c, i8 0, i8 1, !prof !{!"branch_weights", i32 0}  ret void }
;; warning: `add` cannot have `!tbaa`
define void @f(ptr %p, i1 %c) { add i8 0, 0, !tbaa !{!0, !0, i64 0}  ret void }
!0 = !{!"int", !{!"root"}}
;; warning: must be integers
define void @f(ptr %p) { load i8, ptr %p, !tbaa !{!0, !0, !"x"}  ret void }
!0 = !{!"int", !{!"root"}}
;; warning: can end only in a 0 or a 1
define void @f(ptr %p) { load i8, ptr %p, !tbaa !{!0, !0, i64 0, i64 2}  ret void }
!0 = !{!"int", !{!"root"}}
;; warning: a type of `!tbaa` is malformed
define void @f(ptr %p) { load i8, ptr %p, !tbaa !{!1, !0, i64 0}  ret void }
!0 = !{!"int", !{!"root"}}
!1 = !{!"s", !0, i64 4, !0, i64 0}
;; fault in 21: cannot hold more than its name
define void @f(i1 %c) { br i1 %c, label %b, label %b, !prof !{!"unknown", i32 1, i32 2}  b: ret void }
;; valid in 21: an unknown profile, as it first was
define void @f(i1 %c) { br i1 %c, label %b, label %b, !prof !{!"unknown"}  b: ret void }
;; fault: must name one pass
define void @f() !prof !{!"unknown"} { ret void }
;; valid: a function whose profile is unknown
define void @f() !prof !{!"unknown", !"pass"} { ret void }
;; fault in 16: integers of the type
define void @f(ptr %p) { load <2 x i8>, ptr %p, !range !{i8 0, i8 2}  ret void }
;; fault in 16: hold strings
define void @f() { ret void, !annotation !{!{!"a"}} }
;; fault: a call stack and a string
define void @f() { call void @f(), !memprof !{!{!{i64 1}, !"cold", i64 1}}  ret void }
;; valid: the sizes of a memory profile
define void @f() { call void @f(), !memprof !{!{!{i64 1}, !"cold", !{i64 1, i64 2}}}  ret void }
;; fault in 23: cannot have `!noundef`
define void @f() { ret void, !noundef !{} }
;; fault in 23: `!noundef` must be empty
define void @f(ptr %p) { load i8, ptr %p, !noundef !{i8 0}  ret void }
;; fault in 23: cannot have `!invariant.load`
define void @f() { ret void, !invariant.load !{} }
;; fault in 23: `!nofpclass` is only for floats
define void @f(ptr %p) { load i8, ptr %p, !nofpclass !{i32 1}  ret void }
;; fault in 23: one i32 of known classes
define void @f(ptr %p) { load float, ptr %p, !nofpclass !{i32 0}  ret void }
;; fault in 23: must hold functions
define void @f() { call void @f(), !inline_history !{i32 0}  ret void }
;; fault: lacks its first operand
define void @f() { ret void, !llvm.loop !{} }
;; fault: an alias scope must be
define void @f() { ret void, !noalias !DIFile(filename: "a", directory: "") }
