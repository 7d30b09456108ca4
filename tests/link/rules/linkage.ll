;=== a definition replaces a declaration, and takes the later place
declare i32 @f()
@v = external global i32
define i32 @g() { %r = call i32 @f()  store i32 %r, ptr @v  ret i32 %r }
;---
@v = global i32 7
define i32 @f() { ret i32 1 }
;-->
@v = global i32 7
define i32 @g() {
  %r = call i32 @f()
  store i32 %r, ptr @v, align 4
  ret i32 %r
}
define i32 @f() {
  ret i32 1
}

;=== two strong definitions
define void @f() { ret void }
;---
@f = global i8 0
;-->
; error: @f is defined in both a.ll and b.ll

;=== the stronger wins, and the earlier of two that are equal
@use = global [7 x ptr] [ptr @a, ptr @b, ptr @c, ptr @d, ptr @e, ptr @f, ptr @g]
@a = available_externally global i32 1
@b = linkonce global i32 1
@c = weak global i32 1
@d = common global i32 0
@e = global i32 1
@f = weak_odr global i32 1
@g = linkonce_odr global i32 1
;---
@a = linkonce global i32 2
@b = weak global i32 2
@c = common global i32 0
@d = global i32 2
@e = weak global i32 2
@f = weak global i32 2
@g = linkonce global i32 2
;-->
@use = global [7 x ptr] [ptr @a, ptr @b, ptr @c, ptr @d, ptr @e, ptr @f, ptr @g]
@a = linkonce global i32 2
@b = weak global i32 2
@c = common global i32 0
@d = global i32 2
@e = global i32 1
@f = weak_odr global i32 1
@g = linkonce_odr global i32 1

;=== the larger common wins, with the larger alignment
@a = common global i32 0, align 16
@b = common global i64 0
;---
@a = common global i64 0, align 8
@b = common global i32 0, align 32
;-->
@a = common global i64 0, align 16
@b = common global i64 0, align 32

;=== the later available_externally wins where it is used
@a = available_externally global i32 1
@b = available_externally global i32 1
@first = global [2 x ptr] [ptr @a, ptr @b]
;---
@a = available_externally global i32 2
@b = available_externally global i32 2
@second = global ptr @a
;-->
@first = global [2 x ptr] [ptr @a, ptr @b]
@a = available_externally global i32 2
@b = available_externally global i32 1
@second = global ptr @a

;=== of two declarations the first stays
@a = extern_weak global i32
@b = external constant i32
@c = external constant i32
@first = global [3 x ptr] [ptr @a, ptr @b, ptr @c]
;---
@a = external global i32
@b = external global i32
@c = external constant i32
@second = global [3 x ptr] [ptr @a, ptr @b, ptr @c]
;-->
@first = global [3 x ptr] [ptr @a, ptr @b, ptr @c]
@a = extern_weak global i32
@b = external global i32
@c = external constant i32
@second = global [3 x ptr] [ptr @a, ptr @b, ptr @c]

;=== the strictest visibility and the weakest unnamed_addr
@a = external hidden global i32
@b = protected unnamed_addr global i32 1
@c = weak unnamed_addr global i32 1
@use = global ptr @a
;---
@a = protected local_unnamed_addr global i32 2
@b = external hidden local_unnamed_addr global i32
@c = unnamed_addr global i32 2
;-->
@use = global ptr @a
@a = hidden global i32 2
@b = hidden local_unnamed_addr global i32 1
@c = unnamed_addr global i32 2

;=== a variable replaces a function
declare void @x()
define void @f() { call void @x()  ret void }
;---
@x = global i8 -61
;-->
@x = global i8 -61
define void @f() {
  call void @x()
  ret void
}

;=== uses get a cast where address spaces differ
@a = external global i32
@b = addrspace(1) global i32 1
@first = global ptr @a
;---
@a = addrspace(2) global i32 2
@b = external global i32
@second = global ptr @b
;-->
@first = global ptr addrspacecast (ptr addrspace(2) @a to ptr)
@a = addrspace(2) global i32 2
@b = addrspace(1) global i32 1
@second = global ptr addrspacecast (ptr addrspace(1) @b to ptr)

;=== what nothing uses so far is lost
define linkonce_odr void @late() { ret void }
define internal void @local() { ret void }
define available_externally void @inlined() { ret void }
declare void @declared()
;---
declare void @late()
define void @f() { call void @late()  ret void }
;-->
define void @f() {
  call void @late()
  ret void
}
declare void @late()

;=== a global without a name is linked as its linkage says
@0 = global i8 1
@1 = internal global i8 2
;---
@0 = weak global i8 3
;-->
@0 = global i8 1
@1 = weak global i8 3

;=== a lazy global lands after its first user
define linkonce void @deep() { ret void }
define internal void @one() { call void @deep()  ret void }
define internal void @two() { ret void }
define void @f() { call void @one()  call void @two()  ret void }
define void @g() { ret void }
;-->
define void @f() {
  call void @one()
  call void @two()
  ret void
}
define internal void @one() {
  call void @deep()
  ret void
}
define internal void @two() {
  ret void
}
define linkonce void @deep() {
  ret void
}
define void @g() {
  ret void
}

;=== locals are renamed, and never an external
@a = internal global i32 1
@b = internal global i32 1
@c = global i32 1
@0 = private global i32 1
@first = global [3 x ptr] [ptr @a, ptr @b, ptr @0]
;---
@a = internal global i32 2
@b = global i32 2
@c = internal global i32 2
@0 = private global i32 2
@second = global [3 x ptr] [ptr @a, ptr @c, ptr @0]
;-->
@a = internal global i32 1
@b.2 = internal global i32 1
@c = global i32 1
@0 = private global i32 1
@first = global [3 x ptr] [ptr @a, ptr @b.2, ptr @0]
@a.3 = internal global i32 2
@b = global i32 2
@c.4 = internal global i32 2
@1 = private global i32 2
@second = global [3 x ptr] [ptr @a.3, ptr @c.4, ptr @1]

;=== an alias of a loser keeps an internal copy of it
define i32 @f() { ret i32 1 }
@v = global [2 x i8] c"ab"
;---
define weak i32 @f() { ret i32 2 }
@v = weak global [2 x i8] c"cd"
@a = alias i32 (), ptr @f
@b = alias i8, getelementptr (i8, ptr @v, i64 1)
define i32 @g() { %r = call i32 @f()  ret i32 %r }
;-->
@v.2 = internal global [2 x i8] c"cd"
@v = global [2 x i8] c"ab"
@a = alias i32 (), ptr @f.1
@b = alias i8, getelementptr (i8, ptr @v.2, i64 1)
define i32 @f() {
  ret i32 1
}
define i32 @g() {
  %r = call i32 @f()
  ret i32 %r
}
define internal i32 @f.1() {
  ret i32 2
}

;=== an alias and an ifunc replace declarations
declare void @a()
declare void @i()
define void @f() { call void @a()  call void @i()  ret void }
;---
define internal void @target() { ret void }
define internal ptr @resolver() { ret ptr @target }
@a = alias void (), ptr @target
@i = ifunc void (), ptr @resolver
;-->
@a = alias void (), ptr @target
@i = ifunc void (), ptr @resolver
define void @f() {
  call void @a()
  call void @i()
  ret void
}
define internal void @target() {
  ret void
}
define internal ptr @resolver() {
  ret ptr @target
}

;=== the address of a block follows its function
declare void @f()
@first = global ptr @f
;---
@second = global ptr blockaddress(@f, %next)
define void @f() {
  br label %next
next:
  ret void
}
;-->
@first = global ptr @f
@second = global ptr blockaddress(@f, %next)
define void @f() {
  br label %next
next:
  ret void
}

;=== the address of a block of a loser dangles
@first = global ptr blockaddress(@f, %old)
define weak void @f() {
  br label %old
old:
  ret void
}
;---
@second = global ptr blockaddress(@f, %new)
define void @f() {
  br label %new
new:
  unreachable
}
;-->
@first = global ptr inttoptr (i32 1 to ptr)
@second = global ptr blockaddress(@f, %new)
define void @f() {
  br label %new
new:
  unreachable
}

;=== only intrinsics keep nocallback
declare void @f() nocallback
declare void @llvm.donothing() nocallback nofree nosync nounwind willreturn memory(none)
define void @g() { call void @f() nocallback cold  call void @llvm.donothing()  ret void }
;-->
define void @g() {
  call void @f() #1
  call void @llvm.donothing()
  ret void
}
declare void @f()
declare void @llvm.donothing() #0
attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { cold }

;=== only what is needed [only-needed]
declare void @needed()
define weak void @own() { call void @needed()  ret void }
;---
@llvm.used = appending global [1 x ptr] [ptr @listed], section "llvm.metadata"
@listed = global i8 0
define void @own() { unreachable }
define void @helper() { ret void }
define void @needed() { call void @helper()  call void @own()  ret void }
define void @unneeded() { ret void }
;-->
@llvm.used = appending global [1 x ptr] [ptr @listed], section "llvm.metadata"
@listed = global i8 0
define weak void @own() {
  call void @needed()
  ret void
}
define void @needed() {
  call void @helper()
  call void @own()
  ret void
}
define void @helper() {
  ret void
}

;=== a later definition overrides [override]
define i32 @f() { ret i32 1 }
@v = global i32 1
;---
define weak i32 @f() { ret i32 2 }
define internal void @unused() { ret void }
@v = external global i32
;-->
@v = global i32 1
define weak i32 @f() {
  ret i32 2
}
define internal void @unused() {
  ret void
}
