;; 15 to 22: memory is one attribute on a function, and stays a flag on a parameter
declare void @f(ptr nocapture readonly) argmemonly readonly
;; gives
declare void @f(ptr readonly captures(none))
memory(argmem: read)

;; 16 to 22: the bits of `memory` move, and mean the same
declare void @f() memory(read, inaccessiblemem: write)
;; gives
memory(read, inaccessiblemem: write, target_mem0: none, target_mem1: none)

;; 21 to 22: on AArch64, what could touch the target's state still can
target triple = "aarch64-unknown-linux-gnu"
declare void @f() memory(readwrite)
;; gives
memory(readwrite)

;; 7 to 14: string attributes that LLVM replaced
declare void @f() "no-frame-pointer-elim"="false" "no-frame-pointer-elim-non-leaf" "null-pointer-is-valid"="true"
;; gives
null_pointer_is_valid "frame-pointer"="non-leaf" }

;; 22 to 23: the denormal mode
declare void @f() "denormal-fp-math"="preserve-sign,preserve-sign"
;; gives
denormal_fpenv(preservesign)
not denormal-fp-math

;; 8 to 22: pointees become the types of attributes
declare void @g(i64* sret, [2 x i8]* byval)
define void @f(i64* %r, [2 x i8]* %p, i32* %m) {
  call void @g(i64* sret %r, [2 x i8]* byval %p)
  call void asm "", "=*m,r"(i32* %m, i32* %m)
  ret void
}
;; gives
declare void @g(ptr sret(i64), ptr byval([2 x i8]))
call void @g(ptr sret(i64) %r, ptr byval([2 x i8]) %p)
call void asm "", "=*m,r"(ptr elementtype(i32) %m, ptr %m)
