; ModuleID = '<stdin>'
source_filename = "<stdin>"

declare void @target()

declare ptr @make()

; Function Attrs: convergent
declare void @wave() #0

declare void @staged(ptr preallocated(i64))

declare i32 @unwinder(...)

define void @tags(ptr %fn, i64 %n, ptr addrspace(1) %obj) gc "statepoint-example" personality ptr @unwinder {
entry:
  call void @llvm.assume(i1 true) [ "align"(ptr %fn, i64 32, i64 %n), "nonnull"(ptr %fn), "cold"() ]
  call void @target() [ "deopt"(i32 4, i64 %n, ptr null, double poison) ]
  call void @target()
  call void @target() [ "mine"(), "mine"(i1 true), "a b\FF"({ i8, i8 } { i8 1, i8 2 }), ""(i8 0) ]
  call void @target() [ "note"(metadata !"text", i64 %n) ]
  call void %fn() [ "kcfi"(i32 -77) ]
  call void %fn() [ "ptrauth"(i32 1, i64 %n) ]
  call void @target() [ "cfguardtarget"(ptr %fn) ]
  call void @target() [ "gc-transition"(i32 2) ]
  %o = call ptr @make() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
  %sp = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 1, i32 0, ptr elementtype(void ()) @target, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %obj) ]
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %sp, i32 0, i32 0) ; (%obj, %obj)
  br label %define

use:                                              ; preds = %define
  invoke void @target() [ "deopt"(i64 %later), "mine"(ptr %o) ]
          to label %ok unwind label %bad

define:                                           ; preds = %entry
  %later = add i64 %n, 1
  br label %use

ok:                                               ; preds = %use
  ret void

bad:                                              ; preds = %use
  %e = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %e
}

; Function Attrs: convergent
define void @convergence(i1 %again) #0 {
entry:
  %t = call token @llvm.experimental.convergence.entry()
  br label %loop

loop:                                             ; preds = %loop, %entry
  %l = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %t) ]
  call void @wave() [ "convergencectrl"(token %l) ]
  br i1 %again, label %loop, label %exit

exit:                                             ; preds = %loop
  ret void
}

define void @preallocation() {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) #6
  call void @staged(ptr preallocated(i64) %a) [ "preallocated"(token %t) ]
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #1

; Function Attrs: nounwind
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr) #2

declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #3

; Function Attrs: convergent nocallback nofree nosync nounwind willreturn memory(none)
declare token @llvm.experimental.convergence.entry() #4

; Function Attrs: convergent nocallback nofree nosync nounwind willreturn memory(none)
declare token @llvm.experimental.convergence.loop() #4

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare token @llvm.call.preallocated.setup(i32 immarg) #5

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare ptr @llvm.call.preallocated.arg(token, i32 immarg) #5

attributes #0 = { convergent }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #2 = { nounwind }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #4 = { convergent nocallback nofree nosync nounwind willreturn memory(none) }
attributes #5 = { nocallback nofree nosync nounwind willreturn }
attributes #6 = { preallocated(i64) }
