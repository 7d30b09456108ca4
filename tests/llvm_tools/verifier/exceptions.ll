declare void @g()
declare i32 @personality(...)

;; fault: `resume` needs a function with a personality
define void @f() { resume i8 0 }
;; fault: a `landingpad` needs a function with a personality
define void @f() { a: ret void  b: landingpad i8 cleanup  ret void }
;; fault: needs a clause or `cleanup`
define void @f() personality ptr @personality { a: ret void  b: landingpad i8  ret void }
;; fault: the exception has type i16 here, but i8
define void @f() personality ptr @personality { a: ret void  b: landingpad i8 cleanup  resume i16 0 }
;; fault: cannot be in the entry block
define void @f() personality ptr @personality { cleanuppad within none []  unreachable }
;; fault: must be the first instruction of its block
define void @f() personality ptr @personality { a: ret void  b: call void @g()  landingpad i8 cleanup  ret void }
;; fault: a `landingpad` can be entered only by unwinding
define void @f() personality ptr @personality { a: invoke void @g() to label %b unwind label %b  b: landingpad i8 cleanup  ret void }
;; fault: a `cleanuppad` can be entered only by unwinding
define void @f() personality ptr @personality { a: br label %b  b: cleanuppad within none []  unreachable }
;; fault: `invoke` cannot unwind to %u
define void @f() personality ptr @personality { a: invoke void @g() to label %b unwind label %u  b: ret void  u: ret void }
;; fault: `cleanupret` cannot unwind to %l
define void @f() personality ptr @personality {
a: ret void  b: %p = cleanuppad within none []  cleanupret from %p unwind label %l  l: landingpad i8 cleanup  ret void }
;; fault: `catchswitch` cannot unwind to %l
define void @f() personality ptr @personality {
a: ret void  s: %s0 = catchswitch within none [label %h] unwind label %l
h: catchpad within %s0 []  unreachable  l: landingpad i8 cleanup  ret void }
;; fault: must start with a `catchpad`
define void @f() personality ptr @personality { a: ret void  s: catchswitch within none [label %h] unwind to caller  h: ret void }
;; fault: the parent of a `catchpad` must be a `catchswitch`
define void @f() personality ptr @personality {
a: ret void  b: %p = cleanuppad within none []  unreachable  h: catchpad within %p []  unreachable }
;; fault: can be entered only from its `catchswitch`
define void @f() personality ptr @personality {
a: ret void  s: %s0 = catchswitch within none [label %h] unwind to caller  h: catchpad within %s0 []  br label %h }
;; fault: cannot unwind to its own `catchpad`
define void @f() personality ptr @personality {
a: ret void  s: %s0 = catchswitch within none [label %h] unwind label %h  h: catchpad within %s0 []  unreachable }
;; fault: the parent must be `none`
declare token @llvm.any()
define void @f() personality ptr @personality { a: %t = call token @llvm.any()  ret void  b: cleanuppad within %t []  unreachable }
;; fault: `cleanupret` takes a `cleanuppad`
define void @f() personality ptr @personality {
a: ret void  s: %s0 = catchswitch within none [label %h] unwind to caller
h: %p = catchpad within %s0 []  cleanupret from %p unwind to caller }
;; fault: `catchret` takes a `catchpad`
define void @f() personality ptr @personality {
a: ret void  b: %p = cleanuppad within none []  catchret from %p to label %d  d: ret void }
;; fault: nested in a cycle of pads
define void @f() personality ptr @personality { a: ret void  b: %p = cleanuppad within %p []  unreachable }
;; fault: `freeze` cannot use the token of a pad
define void @f() personality ptr @personality { a: ret void  b: %p = cleanuppad within none []  freeze token %p  unreachable }
;; fault: a `cleanupret` must leave its pad
define void @f() personality ptr @personality {
a: ret void  b: %p = cleanuppad within none []  cleanupret from %p unwind label %c  c: cleanuppad within %p []  unreachable }
;; fault: cannot handle an exception raised within itself
define void @f() personality ptr @personality {
a: ret void  b: %p = cleanuppad within none []  invoke void @g() ["funclet"(token %p)] to label %d unwind label %b  d: unreachable }
;; fault: can enter only one pad
define void @f() personality ptr @personality {
a: ret void  b: %p = cleanuppad within none []  invoke void @g() to label %d unwind label %c
c: cleanuppad within %p []  unreachable  d: unreachable }
;; fault: unwind to both the caller and %c
define void @f(i1 %i) personality ptr @personality {
a: ret void  b: %p = cleanuppad within none []  br i1 %i, label %x, label %y
x: cleanupret from %p unwind to caller  y: cleanupret from %p unwind label %c  c: cleanuppad within none []  unreachable }
;; fault: the exits of one pad unwind to both
define void @f() personality ptr @personality {
a: ret void  b: %p = cleanuppad within none []  invoke void @g() ["funclet"(token %p)] to label %x unwind label %inner
inner: %q = cleanuppad within %p []  cleanupret from %q unwind label %c
x: cleanupret from %p unwind to caller  c: cleanuppad within none []  unreachable }
;; valid: an inner catchswitch that unwinds to the caller, in a pad that does not
define void @f() personality ptr @personality {
a: ret void  b: %p = cleanuppad within none []  invoke void @g() ["funclet"(token %p)] to label %x unwind label %s
s: %s0 = catchswitch within %p [label %h] unwind to caller  h: catchpad within %s0 []  unreachable
x: cleanupret from %p unwind label %c  c: cleanuppad within none []  unreachable }
;; fault: must unwind to where its `catchswitch` does
define void @f() personality ptr @personality {
a: ret void  s: %s0 = catchswitch within none [label %h] unwind to caller
h: %p = catchpad within %s0 []  invoke void @g() ["funclet"(token %p)] to label %d unwind label %c
c: cleanuppad within none []  unreachable  d: unreachable }
;; fault: each other's exceptions
define void @f() personality ptr @personality {
a: ret void  b: %p = cleanuppad within none []  cleanupret from %p unwind label %c
c: %q = cleanuppad within none []  cleanupret from %q unwind label %b }
;; fault: a `funclet` bundle takes a `cleanuppad`
define void @f() { call void @g() ["funclet"(token none)]  ret void }
;; fault: only one `funclet` bundle
define void @f() personality ptr @personality {
a: ret void  b: %p = cleanuppad within none []  call void @g() ["funclet"(token %p), "funclet"(token %p)]  unreachable }
;; fault: needs a `funclet` bundle
declare i32 @__CxxFrameHandler3(...)
declare ptr @llvm.objc.retain(ptr)
define void @f() personality ptr @__CxxFrameHandler3 {
a: invoke void @g() to label %d unwind label %b  d: ret void
b: %p = cleanuppad within none []  br label %c  c: call ptr @llvm.objc.retain(ptr null)  unreachable }
