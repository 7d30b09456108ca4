;=== structs that point to each other [LLVM 14]
%list = type { %node* }
%node = type { %list*, %node* }
@a = global %list zeroinitializer
;---
%list = type { %node* }
%node = type { %list*, %node* }
@b = global %node zeroinitializer
;-->
%list = type { %node* }
%node = type { %list*, %node* }
@a = global %list zeroinitializer
@b = global %node zeroinitializer

;=== an opaque struct takes the body of its namesake [LLVM 14]
%file = type opaque
%user = type { %file* }
declare void @close(%file*)
@a = global { %user, void (%file*)* } { %user zeroinitializer, void (%file*)* @close }
;---
%file = type { i32, %user* }
%user = type { %file* }
define void @close(%file* %f) { ret void }
;-->
%user = type { %file* }
%file = type { i32, %user* }
@a = global { %user, void (%file*)* } { %user zeroinitializer, void (%file*)* @close }
define void @close(%file* %f) {
  ret void
}

;=== uses get one cast, however often the type changes [LLVM 14]
declare void @f(...)
@a = global i8* bitcast (void (...)* @f to i8*)
@b = global void (i8)* bitcast (void (...)* @f to void (i8)*)
define void @g() { call void (...) @f()  ret void }
;---
define weak void @f(i32 %x) { ret void }
;---
define void @f(i8 %x) { ret void }
;---
declare void @f()
@c = global i8* bitcast (void ()* @f to i8*)
;-->
@a = global i8* bitcast (void (i8)* @f to i8*)
@b = global void (i8)* @f
@c = global i8* bitcast (void (i8)* @f to i8*)
define void @g() {
  call void (...) bitcast (void (i8)* @f to void (...)*)()
  ret void
}
define void @f(i8 %x) {
  ret void
}

;=== an appending array that is in use [LLVM 14]
@a = appending global [1 x i8] c"x"
@use = global [1 x i8]* @a
;---
@a = appending global [1 x i8] c"y"
;-->
@a = appending global [2 x i8] c"xy"
@use = global [1 x i8]* bitcast ([2 x i8]* @a to [1 x i8]*)
