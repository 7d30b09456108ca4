;=== one name and one body make one struct
%inner = type { i8 }
%outer = type { %inner, [2 x %inner] }
@a = global %outer zeroinitializer
;---
%inner = type { i8 }
%outer = type { %inner, [2 x %inner] }
@b = global %outer zeroinitializer
;-->
%outer = type { %inner, [2 x %inner] }
%inner = type { i8 }
@a = global %outer zeroinitializer
@b = global %outer zeroinitializer

;=== a name that clashes gets a number
%s = type { i8 }
@a = global %s zeroinitializer
;---
%s = type { i16 }
@b = global %s zeroinitializer
;---
%s = type { i16 }
@c = global %s zeroinitializer
;-->
%s = type { i8 }
%s.0 = type { i16 }
@a = global %s zeroinitializer
@b = global %s.0 zeroinitializer
@c = global %s.0 zeroinitializer

;=== also where the difference lies deeper [unlike LLVM]
%inner = type { i8 }
%outer = type { %inner }
@a = global %outer zeroinitializer
;---
%inner = type <{ i8 }>
%outer = type { %inner }
%outer.0 = type { i64 }
@b = global %outer zeroinitializer
@c = global %outer.0 zeroinitializer
;-->
%outer = type { %inner }
%inner = type { i8 }
%outer.1 = type { %inner.2 }
%inner.2 = type <{ i8 }>
%outer.0 = type { i64 }
@a = global %outer zeroinitializer
@b = global %outer.1 zeroinitializer
@c = global %outer.0 zeroinitializer

;=== equal bodies of different names stay apart [unlike LLVM]
%point = type { i32, i32 }
%size = type { i32, i32 }
@a = global %point zeroinitializer
@b = global %size zeroinitializer
;---
%range = type { i32, i32 }
@c = global %range zeroinitializer
;-->
%point = type { i32, i32 }
%size = type { i32, i32 }
%range = type { i32, i32 }
@a = global %point zeroinitializer
@b = global %size zeroinitializer
@c = global %range zeroinitializer

;=== an opaque struct is not its earlier namesake
%s = type { i8 }
@a = global %s zeroinitializer
;---
%s = type opaque
@b = external global %s
@use = global ptr @b
;-->
%s = type { i8 }
%s.0 = type opaque
@a = global %s zeroinitializer
@b = external global %s.0
@use = global ptr @b

;=== nor does it take the body of a later one
%s = type opaque
@a = external global %s
@use = global ptr @a
;---
%s = type { i8 }
@b = global %s zeroinitializer
;-->
%s = type opaque
%s.0 = type { i8 }
@a = external global %s
@use = global ptr @a
@b = global %s.0 zeroinitializer

;=== an intrinsic is renamed with the struct that it spells
%s = type { i8 }
declare i1 @llvm.is.constant.s_ss(%s) convergent nocallback nofree nosync nounwind willreturn memory(none)
define void @f(%s %x) { call i1 @llvm.is.constant.s_ss(%s %x)  ret void }
;---
%s = type { i16 }
declare i1 @llvm.is.constant.s_ss(%s) convergent nocallback nofree nosync nounwind willreturn memory(none)
define void @g(%s %x) { call i1 @llvm.is.constant.s_ss(%s %x)  ret void }
;-->
%s = type { i8 }
%s.0 = type { i16 }
define void @f(%s %x) {
  %1 = call i1 @llvm.is.constant.s_ss(%s %x)
  ret void
}
declare i1 @llvm.is.constant.s_ss(%s) #0
define void @g(%s.0 %x) {
  %1 = call i1 @llvm.is.constant.s_s.0s(%s.0 %x)
  ret void
}
declare i1 @llvm.is.constant.s_s.0s(%s.0) #0
attributes #0 = { convergent nocallback nofree nosync nounwind willreturn memory(none) }
