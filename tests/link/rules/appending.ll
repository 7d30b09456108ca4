;=== arrays are joined, whatever form they have
@a = appending global [2 x i16] [i16 1, i16 -2]
@f = appending global [1 x float] [float 1.5]
@use = global ptr @a
;---
@a = appending global [1 x i16] zeroinitializer
@f = appending global [1 x float] undef
;---
@a = appending global [0 x i16] zeroinitializer
;-->
@a = appending global [3 x i16] [i16 1, i16 -2, i16 0]
@f = appending global [2 x float] [float 1.500000e+00, float undef]
@use = global ptr @a

;=== a declaration of one
@a = external global [0 x i8]
@use = global ptr @a
;---
@a = appending global [1 x i8] c"x"
;-->
@a = appending global [1 x i8] c"x"
@use = global ptr @a

;=== a constructor goes with its key
$key = comdat any
@key = weak global i8 1, comdat
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @init, ptr @key }]
define internal void @init() { ret void }
;---
$key = comdat any
@key = weak global i8 2, comdat
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 2, ptr @init, ptr @key }, { i32, ptr, ptr } { i32 3, ptr @other, ptr null }]
define internal void @init() { ret void }
define internal void @other() { ret void }
;-->
$key = comdat any
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @init, ptr @key }, { i32, ptr, ptr } { i32 3, ptr @other, ptr null }]
@key = weak global i8 1, comdat
define internal void @init() {
  ret void
}
define internal void @other() {
  ret void
}

;=== elements may be structs of other names
%one = type { i32 }
@a = appending global [1 x %one] [%one { i32 1 }]
;---
%two = type { i32 }
@a = appending global [1 x %two] [%two { i32 2 }]
;-->
%one = type { i32 }
@a = appending global [2 x %one] [%one { i32 1 }, %one { i32 2 }]

;=== elements of another type
@a = appending global [1 x i8] c"x"
;---
@a = appending global [1 x i16] [i16 1]
;-->
; error: @a of b.ll cannot be appended to that of a.ll: the type of the elements differs

;=== another section
@a = appending global [1 x i8] c"x", section "one"
;---
@a = appending global [1 x i8] c"x", section "two"
;-->
; error: @a of b.ll cannot be appended to that of a.ll: the section differs

;=== constant and not
@a = appending global [1 x i8] c"x"
;---
@a = appending constant [1 x i8] c"x"
;-->
; error: @a of b.ll cannot be appended to that of a.ll: being constant differs

;=== appending and not
@a = appending global [1 x i8] c"x"
;---
@a = global [1 x i8] c"x"
;-->
; error: @a of b.ll cannot be appended to that of a.ll: the linkage differs
