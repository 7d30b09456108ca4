; ModuleID = '<stdin>'
source_filename = "<stdin>"

@kind.a = external constant ptr
@kind.b = external constant ptr

declare i32 @__CxxFrameHandler3(...)

declare i32 @__gxx_personality_v0(...)

declare void @risky()

declare i64 @risky.value(i32, ...)

define void @funclets() personality ptr @__CxxFrameHandler3 {
entry:
  %slot = alloca ptr, align 8
  invoke void @risky()
          to label %done unwind label %dispatch

leave:                                            ; preds = %nested.all, %on.a
  catchret from %first to label %done

dispatch:                                         ; preds = %entry
  %outer = catchswitch within none [label %on.a, label %on.all] unwind label %tidy

on.a:                                             ; preds = %dispatch
  %first = catchpad within %outer [ptr @kind.a, i32 8, ptr %slot]
  invoke void @risky() [ "funclet"(token %first) ]
          to label %leave unwind label %nested

nested:                                           ; preds = %on.a
  %inner = catchswitch within %first [label %nested.all] unwind label %tidy

nested.all:                                       ; preds = %nested
  %deep = catchpad within %inner []
  catchret from %deep to label %leave

on.all:                                           ; preds = %dispatch
  %second = catchpad within %outer [ptr null, i32 64, ptr null]
  catchret from %second to label %done

tidy:                                             ; preds = %nested, %dispatch
  %c1 = cleanuppad within none [i32 5]
  call void @risky() [ "funclet"(token %c1) ]
  cleanupret from %c1 unwind label %tidy.more

tidy.more:                                        ; preds = %tidy
  %c2 = cleanuppad within none []
  cleanupret from %c2 unwind to caller

done:                                             ; preds = %on.all, %leave, %entry
  invoke void @risky()
          to label %end unwind label %last

last:                                             ; preds = %done
  %top = catchswitch within none [label %last.all] unwind to caller

last.all:                                         ; preds = %last
  %final = catchpad within %top []
  unreachable

end:                                              ; preds = %done
  ret void
}

define i64 @landing() personality ptr @__gxx_personality_v0 {
  %v = invoke i64 (i32, ...) @risky.value(i32 1, double 2.000000e+00)
          to label %next unwind label %clauses

next:                                             ; preds = %0
  invoke void @risky()
          to label %ok unwind label %bare

ok:                                               ; preds = %next
  ret i64 %v

clauses:                                          ; preds = %0
  %e = landingpad { ptr, i32 }
          cleanup
          catch ptr @kind.a
          filter [2 x ptr] [ptr @kind.a, ptr @kind.b]
          filter [0 x ptr] zeroinitializer
          catch ptr null
  resume { ptr, i32 } %e

bare:                                             ; preds = %next
  %t = landingpad { ptr, i32 }
          cleanup
  unreachable
}

define void @token.landing() personality ptr @__gxx_personality_v0 {
  invoke void @risky()
          to label %ok unwind label %pad

ok:                                               ; preds = %0
  ret void

pad:                                              ; preds = %0
  %t = landingpad token
          cleanup
  unreachable
}

; Function Attrs: presplitcoroutine
define ptr @coroutine(ptr %mem) #0 {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %h = call ptr @llvm.coro.begin(token %id, ptr %mem)
  %s = call token @llvm.coro.save(ptr %h)
  %a = call i8 @llvm.coro.suspend(token %s, i1 false)
  %b = call i8 @llvm.coro.suspend(token none, i1 true)
  ret ptr %h
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare token @llvm.coro.id(i32, ptr readnone, ptr readonly captures(none), ptr) #1

; Function Attrs: nounwind
declare ptr @llvm.coro.begin(token, ptr writeonly) #2

; Function Attrs: nomerge nounwind
declare token @llvm.coro.save(ptr) #3

; Function Attrs: nounwind
declare i8 @llvm.coro.suspend(token, i1) #2

attributes #0 = { presplitcoroutine }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #2 = { nounwind }
attributes #3 = { nomerge nounwind }
