;; 14 to 15: pointers stay typed, as in that release's reader
@a = global i32 0
@p = global i8* bitcast (i32* @a to i8*)
;; gives
@p = global i8* bitcast (i32* @a to i8*)

;; 14 to 16: casts and addresses that lead nowhere go
@a = global [2 x i32] zeroinitializer
@p = global { i8*, i32* } { i8* bitcast ([2 x i32]* @a to i8*), i32* getelementptr ([2 x i32], [2 x i32]* @a, i32 0, i32 0) }
;; gives
{ ptr @a, ptr @a }

;; 19 to 20: x86_mmx
declare x86_mmx @f(x86_mmx)
;; gives
declare <1 x i64> @f(<1 x i64>)

;; 9 to 14: alignments are stated
target datalayout = "e-i64:32:64"
define void @f(i64* %p) {
  %a = alloca i64
  %x = load i64, i64* %p
  store i64 %x, i64* %a
  %y = atomicrmw add i64* %p, i64 1 seq_cst
  ret void
}
;; gives
alloca i64, align 8
load i64, i64* %p, align 4
store i64 %x, i64* %a, align 4
seq_cst, align 8

;; 14 to 22: a removed expression becomes instructions, and for a phi gets a block
@a = global i8 0
define { i64 } @f(i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %x = phi i64 [ udiv (i64 ptrtoint (i8* @a to i64), i64 3), %entry ], [ udiv (i64 ptrtoint (i8* @a to i64), i64 3), %entry ]
  ret { i64 } { i64 and (i64 ptrtoint (i8* @a to i64), i64 7) }
}
;; gives
br i1 %c, label %phi.constexpr, label %phi.constexpr
%constexpr = udiv i64 ptrtoint (ptr @a to i64), 3
br label %join
%x = phi i64 [ %constexpr, %phi.constexpr ]
%constexpr1 = and i64 ptrtoint (ptr @a to i64), 7
%constexpr.ins = insertvalue { i64 } poison, i64 %constexpr1, 0
ret { i64 } %constexpr.ins

;; 14 to 22: an initializer has no place for instructions
@a = global i64 udiv (i64 ptrtoint (i64* @a to i64), i64 3)
;; refused: @a: the constant expression `udiv` exists only up to LLVM 14

;; 14 to 22: the targets of a `callbr` become constraints
define void @f(i32 %x) {
  callbr void asm "", "r,i,~{memory}"(i32 %x, i8* blockaddress(@f, %far)) to label %near [label %far]
near:
  ret void
far:
  ret void
}
;; gives
callbr void asm "", "r,!i,~{memory}"(i32 %x)
