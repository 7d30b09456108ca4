declare i32 @get()
declare void @take(i32)
declare i32 @personality(...)
%opaque = type opaque

;; fault: the entry block cannot have a predecessor
define void @f() { a: br label %a }
;; fault: 1 incoming values, but 2 edges
define void @f(i1 %c) { a: br i1 %c, label %b, label %b  b: %p = phi i8 [0, %a]  ret void }
;; fault: no value for an edge from %a
define void @f() { a: br label %b  b: %p = phi i8 [0, %b]  ret void }
;; fault: a value for an edge from %a that does not exist
define void @f() { a: br label %b  b: br label %c  c: %p = phi i8 [0, %a]  ret void }
;; fault: a `phi` must come before
define void @f() { a: br label %b  b: %x = add i8 1, 1  %p = phi i8 [0, %a]  ret void }
;; valid: a phi without values, in a block without predecessors
define void @f() { a: ret void  b: %p = phi i8  ret void }
;; fault: only a `phi` can use its own result
define void @f() { %x = add i8 %x, 1  ret void }
;; valid: anything goes where nothing is reached
define void @f() { a: ret void  b: %x = add i8 %x, %y  %y = add i8 %x, 1  br label %b }
;; fault: the definition of %y does not dominate
define void @f() { %x = add i8 %y, 1  %y = add i8 1, 1  ret void }
;; fault: the definition of %x does not dominate
define i8 @f(i1 %c) { a: br i1 %c, label %b, label %d  b: %x = add i8 1, 1  br label %d  d: ret i8 %x }
;; fault: the definition of %x does not dominate
define i8 @f() { a: ret i8 %x  b: %x = add i8 1, 1  ret i8 %x }
;; fault: the definition of %x does not dominate
define void @f(i1 %c) {
a: br i1 %c, label %b, label %d  b: %x = add i8 1, 1  br label %d  d: %p = phi i8 [%x, %a], [%x, %b]  ret void }
;; fault: the definition of %x does not dominate
define void @f() { call void @take(i32 0) ["any"(i32 %x)]  %x = add i32 1, 1  ret void }
;; fault: the definition of %x does not dominate
define i32 @f() personality ptr @personality {
a: %x = invoke i32 @get() to label %b unwind label %u  b: ret i32 %x  u: landingpad i8 cleanup  ret i32 %x }
;; fault: the definition of %x does not dominate
define i32 @f() personality ptr @personality {
a: %x = invoke i32 @get() to label %b unwind label %u  b: ret i32 %x  u: landingpad i8 cleanup  br label %b }
;; valid: the result of an invoke in a phi on its normal edge, and after a loop
define i32 @f(i1 %c) personality ptr @personality {
a: %x = invoke i32 @get() to label %b unwind label %u
b: %p = phi i32 [%x, %a], [0, %b]  br i1 %c, label %b, label %d  d: ret i32 %x  u: landingpad i8 cleanup  ret i32 0 }
;; valid: the result of a callbr on an indirect edge
define i32 @f() { a: %x = callbr i32 asm "", "=r,!i"() to label %b [label %d]  b: ret i32 %x  d: ret i32 %x }
;; fault: a `blockaddress` cannot name the entry block
define ptr @f() { a: ret ptr blockaddress(@f, %a) }
;; fault: a `naked` function cannot use its arguments
define void @f(i32 %x) naked { call void @take(i32 %x)  unreachable }
;; fault: `load` needs a type with a size
define void @f(ptr %p) { load target("x"), ptr %p, align 1  ret void }
;; fault: `store` needs a type with a size
define void @f(ptr %p, target("x") %v) { store target("x") %v, ptr %p, align 1  ret void }
;; fault: `alloca` needs a type with a size
define void @f() { alloca %opaque, align 1  ret void }
;; fault: on the stack
define void @f() { alloca target("amdgcn.named.barrier", 0)  ret void }
;; fault: an `alloca` on AMDGPU
target triple = "amdgcn-amd-amdhsa"
define void @f() { alloca i8  ret void }
;; fault: `ptrtoaddr` must give the 64 bits
define void @f(ptr %p) { ptrtoaddr ptr %p to i32  ret void }
;; fault: a power of two of bytes, not i24
define void @f(ptr %p) { load atomic i24, ptr %p seq_cst, align 4  ret void }
;; fault: a power of two of bytes, not i1
define void @f(ptr %p) { cmpxchg ptr %p, i1 0, i1 1 seq_cst seq_cst, align 1  ret void }
;; fault: a power of two of bytes, not 48 bits
target datalayout = "p:48:64"
define void @f(ptr %p) { store atomic ptr %p, ptr %p seq_cst, align 8  ret void }
;; fault: an atomic access cannot have type
define void @f(ptr %p) { load atomic {i32}, ptr %p seq_cst, align 4  ret void }
;; fault: `cmpxchg` takes an integer or a pointer
define void @f(ptr %p) { cmpxchg ptr %p, float 0.0, float 1.0 seq_cst seq_cst  ret void }
;; fault: a `catch` clause must be a pointer
define void @f() personality ptr @personality { a: ret void  b: landingpad i8 catch i8 0  ret void }
;; fault: a `filter` clause must be an array of constants
define void @f() personality ptr @personality { a: ret void  b: landingpad i8 filter [1 x ptr] undef  ret void }
;; fault: a `swifterror` `alloca` must be of one pointer
define void @f() { alloca swifterror ptr, i32 2  ret void }
;; fault: a `swifterror` address can only be
define void @f(ptr swifterror %e, ptr %p) { store ptr %e, ptr %p  ret void }
;; fault: a `swifterror` address can only be
declare void @plain(ptr)
define void @f() { %e = alloca swifterror ptr  call void @plain(ptr %e)  ret void }
;; fault: is not a `swifterror` `alloca` or parameter
declare void @throws(ptr swifterror)
define void @f() { %e = alloca ptr  call void @throws(ptr %e)  ret void }
;; valid: a struct of one scalable type
define void @f() { alloca { <vscale x 1 x i8>, <vscale x 1 x i8> }  ret void }
;; valid: an array of scalable vectors
define void @f() { alloca [2 x <vscale x 1 x i8>]  ret void }
;; valid: atomics on a pointer and on a vector
define void @f(ptr %p) { atomicrmw xchg ptr %p, ptr %p monotonic  atomicrmw fadd ptr %p, <2 x half> undef monotonic  ret void }
