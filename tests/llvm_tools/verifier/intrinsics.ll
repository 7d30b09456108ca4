;; fault: this intrinsic cannot have type
declare i8 @llvm.ctpop.i8(i16)
define void @f() { call i8 @llvm.ctpop.i8(i16 0)  ret void }
;; fault: this intrinsic cannot have type
declare void @llvm.memset.p0.i64(ptr, i32, i64, i1)
define void @f() { call void @llvm.memset.p0.i64(ptr null, i32 0, i64 0, i1 0)  ret void }
;; fault: `va_start` needs a variadic function
declare void @llvm.va_start.p0(ptr)
define void @f() { call void @llvm.va_start.p0(ptr null)  ret void }
;; fault: needs a function that names a `gc`
declare ptr @llvm.gcread(ptr, ptr)
define void @f() { call ptr @llvm.gcread(ptr null, ptr null)  ret void }
;; fault: the root of `gcroot` must be an `alloca`
declare void @llvm.gcroot(ptr, ptr)
define void @f() gc "shadow-stack" { call void @llvm.gcroot(ptr null, ptr null)  ret void }
;; fault: the metadata of `gcroot` must be a constant
declare void @llvm.gcroot(ptr, ptr)
define void @f() gc "shadow-stack" { %p = alloca ptr  call void @llvm.gcroot(ptr %p, ptr %p)  ret void }
;; fault: needs metadata that is not null
declare void @llvm.gcroot(ptr, ptr)
define void @f() gc "shadow-stack" { %p = alloca i8  call void @llvm.gcroot(ptr %p, ptr null)  ret void }
;; fault: must have the condition `true`
declare void @llvm.assume(i1)
define void @f(i1 %c) { call void @llvm.assume(i1 %c)  ["cold"()]  ret void }
;; fault: is not named for an attribute
declare void @llvm.assume(i1)
define void @f() { call void @llvm.assume(i1 true)  ["wrong"()]  ret void }
;; fault: do not suit the assumption `align`
declare void @llvm.assume(i1)
define void @f() { call void @llvm.assume(i1 true)  ["align"(ptr null)]  ret void }
;; fault: do not suit the assumption `nonnull`
declare void @llvm.assume(i1)
define void @f() { call void @llvm.assume(i1 true)  ["nonnull"()]  ret void }
;; fault: do not suit the assumption `separate_storage`
declare void @llvm.assume(i1)
define void @f() { call void @llvm.assume(i1 true)  ["separate_storage"(ptr null, i8 0)]  ret void }
;; fault: `localescape` must be in the entry block
declare void @llvm.localescape(...)
define void @f() { a: br label %b  b:  call void (...) @llvm.localescape()  ret void }
;; fault: `localescape` only once
declare void @llvm.localescape(...)
define void @f() { call void (...) @llvm.localescape()  call void (...) @llvm.localescape()  ret void }
;; fault: takes only static allocas
declare void @llvm.localescape(...)
define void @f(i32 %n) { %p = alloca i8, i32 %n  call void (...) @llvm.localescape(ptr %p)  ret void }
;; fault: takes a function that is defined
declare ptr @llvm.localrecover(ptr, ptr, i32)
define void @f() { call ptr @llvm.localrecover(ptr null, ptr null, i32 0)  ret void }
;; fault: lets only 0 allocas escape
declare ptr @llvm.localrecover(ptr, ptr, i32)
define void @f() { call ptr @llvm.localrecover(ptr @f, ptr null, i32 0)  ret void }
;; fault: needs a `deopt` bundle
declare void @llvm.experimental.guard(i1, ...)
define void @f() { call void (i1, ...) @llvm.experimental.guard(i1 true)  ret void }
;; fault: followed by a `ret` of its result
declare void @llvm.experimental.deoptimize.isVoid(...)
define void @f() { call void (...) @llvm.experimental.deoptimize.isVoid()  ["deopt"()]  unreachable }
;; fault: only its `callbr` leads to
declare i32 @llvm.callbr.landingpad.i32(i32)
define void @f() { call i32 @llvm.callbr.landingpad.i32(i32 0)  ret void }
;; fault: this intrinsic takes a `catchpad`
declare i32 @llvm.eh.exceptioncode(token)
define void @f() { call i32 @llvm.eh.exceptioncode(token none)  ret void }
;; fault: a list of one scope
declare void @llvm.experimental.noalias.scope.decl(metadata)
define void @f() { call void @llvm.experimental.noalias.scope.decl(metadata !{})  ret void }
;; fault: how exceptions behave
declare float @llvm.experimental.constrained.ceil.f32(float, metadata)
define void @f() { call float @llvm.experimental.constrained.ceil.f32(float 0.0, metadata !"no")  ret void }
;; fault: must name a rounding mode
declare float @llvm.experimental.constrained.sqrt.f32(float, metadata, metadata)
define void @f() { call float @llvm.experimental.constrained.sqrt.f32(float 0.0, metadata !"no", metadata !"fpexcept.strict")  ret void }
;; fault: must name a predicate
declare i1 @llvm.experimental.constrained.fcmp.f32(float, float, metadata, metadata)
define void @f() { call i1 @llvm.experimental.constrained.fcmp.f32(float 0.0, float 0.0, metadata !"no", metadata !"fpexcept.strict")  ret void }
;; fault: a lifetime marker takes an `alloca`
declare void @llvm.lifetime.start.p0(ptr)
define void @f() { call void @llvm.lifetime.start.p0(ptr null)  ret void }
;; fault: the slot of `stackprotector`
declare void @llvm.stackprotector(ptr, ptr)
define void @f() { call void @llvm.stackprotector(ptr null, ptr null)  ret void }
;; fault: `init.trampoline` takes a function
declare void @llvm.init.trampoline(ptr, ptr, ptr)
define void @f() { call void @llvm.init.trampoline(ptr null, ptr null, ptr null)  ret void }
;; fault: takes a thread-local global
declare ptr @llvm.threadlocal.address.p0(ptr)
define void @f() { call ptr @llvm.threadlocal.address.p0(ptr @f)  ret void }
;; fault: null or a constant table
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
define void @f() { call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @f)  ret void }
;; fault: needs `elementtype`
declare i64 @llvm.aarch64.ldxr.p0(ptr)
define void @f() { call i64 @llvm.aarch64.ldxr.p0(ptr null)  ret void }
;; fault: argument 2 must be at most 3
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
define void @f() { call void @llvm.prefetch.p0(ptr null, i32 0, i32 4, i32 0)  ret void }
;; fault: argument 1 must be at most 1023
declare i1 @llvm.is.fpclass.f32(float, i32)
define void @f() { call i1 @llvm.is.fpclass.f32(float 0.0, i32 1024)  ret void }
;; fault: argument 2 must be at most 7
declare i8 @llvm.smul.fix.i8(i8, i8, i32)
define void @f() { call i8 @llvm.smul.fix.i8(i8 0, i8 0, i32 8)  ret void }
;; fault: argument 2 must be at most 8
declare i8 @llvm.umul.fix.i8(i8, i8, i32)
define void @f() { call i8 @llvm.umul.fix.i8(i8 0, i8 0, i32 9)  ret void }
;; fault: an even number of bytes
declare i8 @llvm.bswap.i8(i8)
define void @f() { call i8 @llvm.bswap.i8(i8 0)  ret void }
;; fault: needs two bits
declare i1 @llvm.scmp.i1.i8(i8, i8)
define void @f() { call i1 @llvm.scmp.i1.i8(i8 0, i8 0)  ret void }
;; fault: the same number of elements
declare <2 x i32> @llvm.lrint.v2i32.f32(float)
define void @f() { call <2 x i32> @llvm.lrint.v2i32.f32(float 0.0)  ret void }
;; fault: cannot be below -1
declare ptr @llvm.invariant.start.p0(i64, ptr)
define void @f() { call ptr @llvm.invariant.start.p0(i64 -2, ptr null)  ret void }
;; fault: a mask as wide as its index
declare ptr @llvm.ptrmask.p0.i32(ptr, i32)
define void @f() { call ptr @llvm.ptrmask.p0.i32(ptr null, i32 0)  ret void }
;; fault: one type of element
declare <2 x i8> @llvm.vector.extract.v2i8.v4i16(<4 x i16>, i64)
define void @f() { call <2 x i8> @llvm.vector.extract.v2i8.v4i16(<4 x i16> poison, i64 0)  ret void }
;; fault: a multiple of its length
declare <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8>, i64)
define void @f() { call <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8> poison, i64 1)  ret void }
;; fault: past the end of its vector
declare <4 x i8> @llvm.vector.insert.v4i8.v2i8(<4 x i8>, <2 x i8>, i64)
define void @f() { call <4 x i8> @llvm.vector.insert.v4i8.v2i8(<4 x i8> poison, <2 x i8> poison, i64 4)  ret void }
;; fault: must be a power of two
declare void @llvm.memset.element.unordered.atomic.p0.i32(ptr, i8, i32, i32)
define void @f() { call void @llvm.memset.element.unordered.atomic.p0.i32(ptr align 4 null, i8 0, i32 3, i32 3)  ret void }
;; fault: at least the element's size
declare void @llvm.memset.element.unordered.atomic.p0.i32(ptr, i8, i32, i32)
define void @f() { call void @llvm.memset.element.unordered.atomic.p0.i32(ptr align 2 null, i8 0, i32 4, i32 4)  ret void }
