declare void @g()
declare i32 @get()
declare void @pointer(ptr)
declare void @any(...)
declare i32 @personality(...)
declare void @llvm.trap()

;; fault: only an intrinsic can have a parameter of type metadata
declare void @f(metadata)
;; fault: only an intrinsic can take a metadata
define void @f(ptr %p) { call void %p(metadata !{})  ret void }
;; fault: only an intrinsic can return a x86_amx
declare x86_amx @f()
;; fault: `amdgpu_kernel` cannot be called
define void @f() { call amdgpu_kernel void @g()  ret void }
;; fault: the type that it is declared with
define void @f() { call void @llvm.trap(i8 0)  ret void }
;; fault: this intrinsic cannot be invoked
define void @f() personality ptr @personality { a: invoke void @llvm.trap() to label %b unwind label %u  b: ret void  u: landingpad i8 cleanup  ret void }
;; fault: the intrinsic @llvm.trap has no address
define ptr @f() { ret ptr @llvm.trap }
;; fault: the intrinsic @llvm.trap has no address
@v = global {ptr} {ptr @llvm.trap}
;; fault: `speculatable` only if its callee is
define void @f() { call void @g() speculatable  ret void }
;; fault: is `inalloca`, but its `alloca` is not
define void @f() { %p = alloca i8  call void @pointer(ptr inalloca(i8) %p)  ret void }
;; fault: is `inalloca`, but is not the last
define void @f(ptr %p) { call void (...) @any(ptr inalloca(i8) %p, i8 0)  ret void }
;; fault: is variadic, and so cannot be `sret`
define void @f(ptr %p) { call void (...) @any(ptr sret(i8) %p)  ret void }
;; fault: is `immarg` on the call, but not on the intrinsic
declare i8 @llvm.smax.i8(i8, i8)
define void @f() { call i8 @llvm.smax.i8(i8 immarg 0, i8 0)  ret void }
;; fault: argument 1 must be a plain number
declare i8 @llvm.abs.i8(i8, i1)
define void @f(i1 %c) { call i8 @llvm.abs.i8(i8 0, i1 %c)  ret void }
;; fault: is outside its `range`
declare void @llvm.own(i8 immarg range(i8 0, 4))
define void @f() { call void @llvm.own(i8 4)  ret void }
;; fault: only one `deopt` bundle
define void @f() { call void @g() ["deopt"(), "deopt"()]  ret void }
;; fault: a `cfguardtarget` bundle takes 1 operands
define void @f() { call void @g() ["cfguardtarget"()]  ret void }
;; fault: takes a constant i32 and an i64
define void @f(ptr %p) { call void %p() ["ptrauth"(i32 0, i32 0)]  ret void }
;; fault: a direct call cannot have a `ptrauth` bundle
define void @f() { call void @g() ["ptrauth"(i32 0, i64 0)]  ret void }
;; fault: a `kcfi` bundle takes a constant i32
define void @f(ptr %p) { call void %p() ["kcfi"(i64 0)]  ret void }
;; fault: must return a pointer, or not return
declare ptr @objc_retainAutoreleasedReturnValue(ptr)
define void @f() { call i32 @get() ["clang.arc.attachedcall"(ptr @objc_retainAutoreleasedReturnValue)]  ret void }
;; fault: must retain or claim the result
define void @f(ptr %p) { call ptr %p() ["clang.arc.attachedcall"(ptr @g)]  ret void }
;; fault: inline assembly cannot be called `musttail`
define void @f() { musttail call void asm "", ""()  ret void }
;; fault: must be variadic just if its caller is
define void @f() { musttail call void (...) @any()  ret void }
;; fault: its caller's result type
define void @f() { musttail call i32 @get()  ret void }
;; fault: its caller's convention
define fastcc void @f() { musttail call void @g()  ret void }
;; fault: must be followed by `ret`
define void @f() { musttail call void @g()  unreachable }
;; fault: must be returned
define i32 @f() { musttail call i32 @get()  ret i32 0 }
;; fault: its caller's parameter types
define void @f(i8) { musttail call void @pointer(ptr null)  ret void }
;; fault: differ in `byval` on parameter 0
define void @f(ptr byval(i8) %p) { musttail call void @pointer(ptr byval(i16) %p)  ret void }
;; fault: under `tailcc` cannot involve `inreg`
define tailcc void @f(i8 inreg) { musttail call tailcc void @g()  ret void }
;; fault: under `tailcc` cannot be variadic
define tailcc void @f(...) { musttail call tailcc void (...) @any(...)  ret void }
;; valid: under tailcc the parameters may differ
define tailcc void @f(i8) { musttail call tailcc void @g()  ret void }
;; fault: must be a pointer with `elementtype`
define void @f(i8 %p) { call void asm "", "*m"(i8 %p)  ret void }
;; fault: its constraint is not indirect
define void @f(ptr %p) { call void asm "", "r"(ptr elementtype(i8) %p)  ret void }
;; fault: 1 label constraints for 0 indirect targets
define void @f() { call void asm "", "!i"()  ret void }
;; fault: 0 label constraints for 1 indirect targets
define void @f() { a: callbr void asm "", ""() to label %b [label %c]  b: ret void  c: ret void }
;; fault: the assembly of a `callbr` cannot unwind
define void @f() { a: callbr void asm unwind "", ""() to label %b []  b: ret void }
;; fault: `callbr` can only call inline assembly
define void @f() { a: callbr void @g() to label %b []  b: ret void }
;; fault in 18: aligned to more than 16384 bytes
define void @f(ptr %p) { call void %p(<8192 x float> zeroinitializer)  ret void }
;; fault: `amdgpu_cs_chain` cannot be called
define void @f() { call cc104 void @g()  ret void }
;; fault in 14: the address of each indirect target
define void @f() { a: callbr void asm "", ""() to label %b [label %c]  b: ret void  c: ret void }
;; fault: needs one indirect target
declare void @llvm.amdgcn.kill(i1)
define void @f() { a: callbr void @llvm.amdgcn.kill(i1 true) to label %b [label %c]  b: ret void  c: ret void }
;; valid: a kill whose target is unreachable
declare void @llvm.amdgcn.kill(i1)
define void @f() { a: callbr void @llvm.amdgcn.kill(i1 true) to label %b [label %c]  b: ret void  c: unreachable }
;; fault in 20: must retain or claim
declare ptr @objc_claimAutoreleasedReturnValue(ptr)
define void @f(ptr %p) { call ptr %p() [ "clang.arc.attachedcall"(ptr @objc_claimAutoreleasedReturnValue) ]  ret void }
;; warning: does not suit parameter 0
define void @f(ptr %p) { call void %p(i8 preallocated(i8) 0)  ret void }
;; valid: a variadic argument needs no bundle
define void @f(ptr %p) { call void (...) @any(ptr preallocated(i8) %p)  ret void }
;; valid: the attributes of a callbr are free
define void @f() { a: callbr void asm "", ""() noinline alwaysinline to label %b []  b: ret void }
