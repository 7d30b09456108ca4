;=== any keeps the earlier group whole
$c = comdat any
@c = weak global i32 1, comdat
;---
$c = comdat any
@c = global i32 2, comdat
@more = global i32 2, comdat($c)
@use = global ptr @more
;-->
$c = comdat any
@c = weak global i32 1, comdat
@more = external global i32
@use = global ptr @more

;=== the private members of a loser are not defined
$c = comdat any
@c = weak global i32 1, comdat
;---
$c = comdat any
@c = weak global i32 2, comdat
@data = private global ptr @c, comdat($c)
@llvm.compiler.used = appending global [1 x ptr] [ptr @data]
;-->
$c = comdat any
@llvm.compiler.used = appending global [1 x ptr] [ptr @data]
@c = weak global i32 1, comdat
@data = available_externally dso_local global ptr @c

;=== one member brings its linkonce fellows
$c = comdat any
$unused = comdat any
@c = linkonce global i32 1, comdat
define linkonce void @fellow() comdat($c) { ret void }
@unused = linkonce global i32 1, comdat
@use = global ptr @c
;-->
$c = comdat any
@c = linkonce global i32 1, comdat
@use = global ptr @c
define linkonce void @fellow() comdat($c) {
  ret void
}

;=== largest replaces the group
$c = comdat any
@c = global i32 1, comdat
@gone = global i32 1, comdat($c)
@alias = alias i32, ptr @c
;---
$c = comdat largest
@c = global i64 2, comdat
;-->
$c = comdat largest
@c = global i64 2, comdat

;=== largest keeps the earlier of two that are equal
$c = comdat largest
@c = global i32 1, comdat
;---
$c = comdat largest
@c = global float 2.0, comdat
;-->
$c = comdat largest
@c = global i32 1, comdat

;=== largest needs a variable
$c = comdat largest
define void @c() comdat { ret void }
;---
$c = comdat largest
define void @c() comdat { ret void }
;-->
; error: the comdats $c of a.ll and b.ll cannot be linked: `largest` needs a variable of that name in both

;=== exactmatch and samesize that hold
$a = comdat exactmatch
$b = comdat samesize
@a = global { i32, i8 } { i32 1, i8 2 }, comdat
@b = global i32 1, comdat
;---
$a = comdat exactmatch
$b = comdat samesize
@a = global { i32, i8 } { i32 1, i8 2 }, comdat
@b = global i32 2, comdat
;-->
$a = comdat exactmatch
$b = comdat samesize
@a = global { i32, i8 } { i32 1, i8 2 }, comdat
@b = global i32 1, comdat

;=== exactmatch that fails
$c = comdat exactmatch
@c = global { i32, i8 } { i32 1, i8 2 }, comdat
;---
$c = comdat exactmatch
@c = global { i32, i8 } { i32 1, i8 3 }, comdat
;-->
; error: the comdats $c of a.ll and b.ll cannot be linked: their contents differ

;=== samesize that fails
$c = comdat samesize
@c = global i32 1, comdat
;---
$c = comdat samesize
@c = global i64 1, comdat
;-->
; error: the comdats $c of a.ll and b.ll cannot be linked: their sizes are 4 and 8 bytes

;=== selections that do not mix
$c = comdat any
@c = global i32 1, comdat
;---
$c = comdat samesize
@c = global i32 1, comdat
;-->
; error: the comdats $c of a.ll and b.ll cannot be linked: one selects by `any` and the other by `samesize`

;=== nodeduplicate keeps the content of each loser
$c = comdat nodeduplicate
@c = weak global i32 1, comdat
@d = global i32 1, comdat($c)
;---
$c = comdat nodeduplicate
@c = global i32 2, comdat
@d = weak hidden global i32 2, comdat($c)
;-->
$c = comdat nodeduplicate
@0 = private global i32 1, comdat($c)
@c = global i32 2, comdat
@d = hidden global i32 1, comdat($c)
@1 = private global i32 2, comdat($c)

;=== the comdat of a renamed local is renamed [unlike LLVM]
$f = comdat any
define internal i32 @f() comdat { ret i32 1 }
@first = global ptr @f
;---
$f = comdat any
@data = private global i32 2, comdat($f)
define internal ptr @f() comdat { ret ptr @data }
@second = global ptr @f
;-->
$f = comdat any
$f.1 = comdat any
@first = global ptr @f
@data = private global i32 2, comdat($f.1)
@second = global ptr @f.1
define internal i32 @f() comdat {
  ret i32 1
}
define internal ptr @f.1() comdat {
  ret ptr @data
}

;=== also where an external takes its name [unlike LLVM]
$f = comdat any
define internal i32 @f() comdat { ret i32 1 }
@first = global ptr @f
;---
$f = comdat any
define weak i32 @f() comdat { ret i32 2 }
;-->
$f.2 = comdat any
$f = comdat any
@first = global ptr @f.2
define internal i32 @f.2() comdat {
  ret i32 1
}
define weak i32 @f() comdat {
  ret i32 2
}
