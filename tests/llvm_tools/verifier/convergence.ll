declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.anchor()
declare token @llvm.experimental.convergence.loop()
declare void @g() convergent
declare void @plain()

;; valid: nested loops, each with its heart
define void @f(i1 %c) convergent { a: %e = call token @llvm.experimental.convergence.entry()  br label %outer
outer: %o = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %e)]  br label %inner
inner: %i = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %o)]  call void @g() ["convergencectrl"(token %i)]  br i1 %c, label %inner, label %latch
latch: call void @g() ["convergencectrl"(token %o)]  br i1 %c, label %outer, label %end  end: call void @g() ["convergencectrl"(token %e)]  ret void }
;; valid: a token on a call that is not convergent
define void @f() { %t = call token @llvm.experimental.convergence.anchor()  call void @plain() ["convergencectrl"(token %t)]  ret void }
;; fault: must come from a convergence intrinsic
define void @f() { call void @g() ["convergencectrl"(token none)]  ret void }
;; fault: only one `convergencectrl` bundle
define void @f() { %t = call token @llvm.experimental.convergence.anchor()  call void @g() ["convergencectrl"(token %t), "convergencectrl"(token %t)]  ret void }
;; fault: takes 1 operands, not 2
define void @f() { %t = call token @llvm.experimental.convergence.anchor()  call void @g() ["convergencectrl"(token %t, token %t)]  ret void }
;; fault: needs a convergent function
define void @f() { call token @llvm.experimental.convergence.entry()  ret void }
;; fault: must be in the entry block
define void @f() convergent { a: br label %b  b: call token @llvm.experimental.convergence.entry()  ret void }
;; fault: `convergence.entry` must be the first convergent call
define void @f() convergent { call token @llvm.experimental.convergence.anchor()  call token @llvm.experimental.convergence.entry()  ret void }
;; fault: `convergence.loop` must be the first convergent call
define void @f() { %t = call token @llvm.experimental.convergence.anchor()  call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %t)]  ret void }
;; fault: `convergence.anchor` cannot take a token
define void @f() { %t = call token @llvm.experimental.convergence.anchor()  call token @llvm.experimental.convergence.anchor() ["convergencectrl"(token %t)]  ret void }
;; fault: `convergence.loop` needs a token
define void @f() { call token @llvm.experimental.convergence.loop()  ret void }
;; fault: a convergent call needs a token
define void @f() { call void @g()  call token @llvm.experimental.convergence.anchor()  ret void }
;; fault: regions must nest
define void @f() { %a = call token @llvm.experimental.convergence.anchor()  %b = call token @llvm.experimental.convergence.anchor()
call void @g() ["convergencectrl"(token %a)]  call void @g() ["convergencectrl"(token %b)]  ret void }
;; fault: regions must nest
define void @f(i1 %c) { s: %a = call token @llvm.experimental.convergence.anchor()  %b = call token @llvm.experimental.convergence.anchor()  br i1 %c, label %x, label %y
x: call void @g() ["convergencectrl"(token %a)]  br label %y  y: call void @g() ["convergencectrl"(token %b)]  ret void }
;; fault: only `convergence.loop` can use a token from outside
define void @f() { a: %t = call token @llvm.experimental.convergence.anchor()  br label %b  b: call void @g() ["convergencectrl"(token %t)]  br label %b }
;; fault: must dominate each cycle
define void @f() { a: %t = call token @llvm.experimental.convergence.anchor()  br label %b  b: br label %c  c: call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %t)]  br label %b }
;; fault: must dominate each cycle
define void @f(i1 %i) { a: %t = call token @llvm.experimental.convergence.anchor()  br i1 %i, label %b, label %c
b: call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %t)]  br label %c  c: br label %b }
;; fault: must dominate each cycle
define void @f(i1 %i) { a: %t = call token @llvm.experimental.convergence.anchor()  br label %b  b: br label %c
c: call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %t)]  br i1 %i, label %c, label %b }
;; valid in 17: two bundles
define void @f() convergent {
  %t = call token @llvm.experimental.convergence.anchor()
  call void @g() [ "convergencectrl"(token %t), "convergencectrl"(token %t) ]
  ret void
}
;; fault in 20: only a convergent call
define void @f() convergent {
  %t = call token @llvm.experimental.convergence.anchor()
  call void @plain() [ "convergencectrl"(token %t) ]
  ret void
}
