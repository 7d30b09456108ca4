declare token @llvm.make()
declare void @llvm.use(token)
declare void @g()
declare i32 @get(i32)
declare i32 @personality(...)
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare i32 @llvm.experimental.gc.result.i32(token)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)
declare ptr @llvm.experimental.gc.relocate.p0(token, i32, i32)
declare token @llvm.call.preallocated.setup(i32)
declare ptr @llvm.call.preallocated.arg(token, i32)
declare void @llvm.call.preallocated.teardown(token)
declare void @fixed(ptr preallocated(i8))

;; valid: many users or none, in any block, frozen, in a bundle or variadic
declare void @any(...)
define void @f() {
a: %t = call token @llvm.make()  %unused = call token @llvm.make()  call void @llvm.use(token %t)  br label %b
b: %u = freeze token %t  call void (...) @any(token %t) ["tag"(token %u)]  call void @llvm.use(token none)  ret void }
;; fault: a `phi` cannot merge tokens
define void @f() { a: br label %b  b: phi token [none, %a]  ret void }
;; fault: a `phi` cannot merge tokens
define void @f() { a: br label %b  b: phi target("dx.Texture") [poison, %a]  ret void }
;; fault: `store` cannot keep a token in memory
define void @f(ptr %p) { store token none, ptr %p, align 1  ret void }
;; fault: `load` cannot keep a token in memory
define void @f(ptr %p) { load token, ptr %p, align 1  ret void }
;; fault: only an intrinsic can have a parameter of type token
declare void @f(token)
;; fault: only an intrinsic can return a token
declare token @f()
;; fault: only an intrinsic can take a token
define void @f(ptr %p) { call void %p(token none)  ret void }
;; fault: only an intrinsic can return a token
define void @f(ptr %p) { call token %p()  ret void }
;; fault: only an intrinsic can return a token
define void @f() { call token asm "", "=r"()  ret void }
;; fault: an intrinsic cannot be defined
define void @llvm.own(token %t) { ret void }
;; valid: a statepoint with a result, relocated on both edges
define void @f(ptr addrspace(1) %p) gc "statepoint-example" personality ptr @personality {
a: %t = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(i32 (i32)) @get, i32 1, i32 0, i32 7, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %p)] to label %b unwind label %u
b: call i32 @llvm.experimental.gc.result.i32(token %t)  call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)  ret void
u: %l = landingpad token cleanup  call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %l, i32 0, i32 0)  ret void }
;; fault: needs a function that names a `gc`
define void @f() { call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0)  ret void }
;; fault: free to read and write all memory
define void @f() gc "statepoint-example" { call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0) readonly  ret void }
;; fault: patch bytes cannot be negative
define void @f() gc "statepoint-example" { call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 -1, ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0)  ret void }
;; fault: flags must be from 0 to 3
define void @f() gc "statepoint-example" { call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @g, i32 0, i32 4, i32 0, i32 0)  ret void }
;; fault: a function type as its `elementtype`
define void @f() gc "statepoint-example" { call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(i8) @g, i32 0, i32 0, i32 0, i32 0)  ret void }
;; fault: call arguments cannot be negative
define void @f() gc "statepoint-example" { call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @g, i32 -1, i32 0, i32 0, i32 0)  ret void }
;; fault: passes 1 arguments to a target that takes 0
define void @f() gc "statepoint-example" { call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @g, i32 1, i32 0, i32 0, i32 0, i32 0)  ret void }
;; fault: variadic target must return void
define void @f() gc "statepoint-example" { call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(i8 (...)) @g, i32 0, i32 0, i32 0, i32 0)  ret void }
;; fault: followed by just two zeros
define void @f() gc "statepoint-example" { call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 1, i32 5)  ret void }
;; fault: call argument 0 has type i8, not i32
define void @f() gc "statepoint-example" { call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(i32 (i32)) @get, i32 1, i32 0, i8 7, i32 0, i32 0)  ret void }
;; fault: can only be the first argument of
define void @f() gc "statepoint-example" { %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0)  call void @llvm.use(token %t)  ret void }
;; fault: the token of `gc.result` must come from a statepoint
define void @f() gc "statepoint-example" { %t = call token @llvm.make()  call i32 @llvm.experimental.gc.result.i32(token %t)  ret void }
;; fault: `gc.result` has type i32, not void
define void @f() gc "statepoint-example" { %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0)  call i32 @llvm.experimental.gc.result.i32(token %t)  ret void }
;; fault: the token of `gc.relocate` must come from a statepoint
define void @f() gc "statepoint-example" { call ptr @llvm.experimental.gc.relocate.p0(token none, i32 0, i32 0)  ret void }
;; fault: must give a pointer
declare i8 @llvm.experimental.gc.relocate.i8(token, i32, i32)
define void @f() gc "statepoint-example" { call i8 @llvm.experimental.gc.relocate.i8(token poison, i32 0, i32 0)  ret void }
;; fault: must have one predecessor
define void @f() gc "statepoint-example" personality ptr @personality {
a: ret void  u: %l = landingpad token cleanup  call ptr @llvm.experimental.gc.relocate.p0(token %l, i32 0, i32 0)  ret void }
;; fault: within the statepoint's live values
define void @f(ptr %p) gc "statepoint-example" { %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr %p)]
call ptr @llvm.experimental.gc.relocate.p0(token %t, i32 1, i32 0)  ret void }
;; fault: cannot turn ptr into ptr addrspace(1)
define void @f(ptr %p) gc "statepoint-example" { %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr %p)]
call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)  ret void }
;; fault: only pointers in address space 1
define void @f(ptr %p) gc "statepoint-example" { %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr %p)]
call ptr @llvm.experimental.gc.relocate.p0(token %t, i32 0, i32 0)  ret void }
;; valid: a preallocated argument
define void @f() { %t = call token @llvm.call.preallocated.setup(i32 1)
%p = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i8)
call void @fixed(ptr preallocated(i8) %p) ["preallocated"(token %t)]  ret void }
;; fault: the count of `preallocated.setup` must be a constant
define void @f(i32 %n) { call token @llvm.call.preallocated.setup(i32 %n)  ret void }
;; fault: only a call can use the token
define void @f() { %t = call token @llvm.call.preallocated.setup(i32 1)  freeze token %t  ret void }
;; fault: below its setup's count
define void @f() { %t = call token @llvm.call.preallocated.setup(i32 1)
call ptr @llvm.call.preallocated.arg(token %t, i32 1) preallocated(i8)  ret void }
;; fault: needs the attribute `preallocated`
define void @f() { %t = call token @llvm.call.preallocated.setup(i32 1)  call ptr @llvm.call.preallocated.arg(token %t, i32 0)  ret void }
;; fault: only one call can use the token
define void @f(ptr %p) { %t = call token @llvm.call.preallocated.setup(i32 1)
call void @fixed(ptr preallocated(i8) %p) ["preallocated"(token %t)]
call void @fixed(ptr preallocated(i8) %p) ["preallocated"(token %t)]  ret void }
;; fault: only in a `preallocated` bundle
define void @f() { %t = call token @llvm.call.preallocated.setup(i32 1)  call void @llvm.use(token %t)  ret void }
;; fault: 1 `preallocated` arguments, but its setup is for 2
define void @f(ptr %p) { %t = call token @llvm.call.preallocated.setup(i32 2)
call void @fixed(ptr preallocated(i8) %p) ["preallocated"(token %t)]  ret void }
;; fault: the token must come from `preallocated.setup`
define void @f() { call void @llvm.call.preallocated.teardown(token none)  ret void }
;; fault: a `preallocated` bundle takes the token
define void @f() { call void @g() ["preallocated"(token none)]  ret void }
;; fault: needs either that bundle or `musttail`
define void @f(ptr %p) { call void @fixed(ptr preallocated(i8) %p)  ret void }
;; fault: can itself be `preallocated`
define void @f() { call void @g() preallocated(i8)  ret void }
