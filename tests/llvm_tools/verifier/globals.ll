declare void @g()
define ptr @resolve() { ret ptr null }
@defined = global i8 0

;; fault: only a variable that is an array can have `appending`
@v = appending global i8 0
;; fault: a declaration cannot be in a comdat
$c = comdat any
@v = available_externally global i8 0, comdat($c)
;; fault: the global that a comdat is named for cannot be private
target triple = "x86_64-pc-windows-msvc"
$v = comdat any
@v = private global i8 0, comdat
;; valid: a private comdat outside COFF
$v = comdat any
@v = private global i8 0, comdat
;; fault: a `dllimport` global cannot be `protected`
@v = external protected dllimport global i8
;; fault: a `dllimport` global cannot be defined here
@v = dllimport global i8 0
;; fault: a `dllexport` global cannot be `hidden`
@v = hidden dllexport global i8 0
;; fault: cannot have type <vscale x 1 x i8>
@v = external global <vscale x 1 x i8>
;; fault: cannot hold the target type
@v = external global [1 x target("x")]
;; fault: must be initialized to zero
@v = common global i8 1
;; fault: a `common` variable cannot be constant
@v = common constant i8 0
;; fault: a `common` variable cannot be in a comdat
$v = comdat any
@v = common global i8 0, comdat
;; fault: this list must have `appending` linkage
@llvm.used = global [1 x ptr] [ptr @g]
;; fault: the entries of this list must be pointers
@llvm.used = appending global [1 x i8] [i8 1]
;; fault: must hold globals that have names
@llvm.used = appending global [2 x ptr] [ptr @g, ptr null]
;; fault: must have type { i32, ptr, ptr }
@llvm.global_ctors = appending global [0 x {i8, ptr, ptr}] zeroinitializer
;; fault: @llvm.used cannot be used as a value
@llvm.used = appending global [1 x ptr] [ptr @g]
@v = global ptr @llvm.used
;; fault: the deactivation symbol of a `ptrauth`
@v = global ptr ptrauth (ptr @g, i32 0, i64 0, ptr null, ptr inttoptr (i64 1 to ptr))
;; fault: a declaration cannot have a personality
declare void @f() personality ptr @g
;; fault: `amdgpu_kernel` must return void
declare amdgpu_kernel i8 @f()
;; fault: `fastcc` cannot be variadic
declare fastcc void @f(...)
;; fault: `amdgpu_ps` cannot have `byval`
declare amdgpu_ps void @f(ptr byval(i8))
;; fault: an interrupt handler must be `byval`
declare x86_intrcc void @f(ptr)
;; fault: a whole-wave function must be an i1
declare amdgpu_gfx_whole_wave void @f(i8)
;; fault: only one `!prof`
define void @f() !prof !0 !prof !0 { ret void }
!0 = !{!"function_entry_count", i64 1}
;; fault: a declaration cannot have `!prof`
declare !prof !0 void @f()
!0 = !{!"function_entry_count", i64 1}
;; fault: must be an entry count
define void @f() !prof !{!"other", i64 1} { ret void }
;; fault: `!kcfi_type` must hold one i32
define void @f() !kcfi_type !{i64 1} { ret void }
;; fault: `!associated` must hold one pointer
@v = global i8 0, !associated !{i8 0}
;; fault: `!associated` cannot name the global that it is on
@v = global i8 0, !associated !{ptr @v}
;; fault: `!implicit.ref` must hold one pointer
@v = global i8 0, !implicit.ref !{}
;; fault: the bounds of `!absolute_symbol`
@v = external global i8, !absolute_symbol !{i32 0, i32 1}
;; valid: an absolute symbol that may be anywhere
@v = external global i8, !absolute_symbol !{i64 -1, i64 -1}
;; fault: a global or a constant expression
@a = alias i8, ptr null
;; fault: must name a global of that linkage
@a = available_externally alias i8, ptr @defined
;; fault: must name a definition
@a = alias i8, ptr getelementptr (i8, ptr @g, i32 1)
;; fault: an alias that the linker may replace
@a = weak alias i8, ptr @defined
@b = alias i8, ptr @a
;; fault: a cycle of aliases
@a = alias i8, ptr @b
@b = alias i8, ptr getelementptr (i8, ptr @a, i32 1)
;; fault: an ifunc cannot have `extern_weak` linkage
@i = extern_weak ifunc void (), ptr @resolve
;; fault: the resolver of an ifunc must be a function
@i = ifunc void (), ptr @defined
;; fault: the resolver of an ifunc must be defined
declare ptr @other()
@i = ifunc void (), ptr @other
;; fault: the resolver of an ifunc must return a pointer
define i8 @other() { ret i8 0 }
@i = ifunc void (), ptr @other
;; fault: a flag must have three operands
!llvm.module.flags = !{!0}
!0 = !{i32 1}
;; fault: a behaviour from 1 to 8
!llvm.module.flags = !{!0}
!0 = !{i32 9, !"a", i32 0}
;; fault: the name of a flag must be a string
!llvm.module.flags = !{!0}
!0 = !{i32 1, i32 1, i32 0}
;; fault: is given twice
!llvm.module.flags = !{!0, !0}
!0 = !{i32 1, !"a", i32 0}
;; fault: must require a pair
!llvm.module.flags = !{!0}
!0 = !{i32 3, !"a", i32 0}
;; fault: lacks the value that another requires
!llvm.module.flags = !{!0, !1}
!0 = !{i32 3, !"a", !{!"b", i32 1}}
!1 = !{i32 1, !"b", i32 2}
;; fault: "a" must be an integer
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"a", !"b"}
;; fault: "wchar_size" must be an integer
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"wchar_size", !"b"}
;; fault: cannot be negative
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"a", i32 -1}
;; fault: must be a node
!llvm.module.flags = !{!0}
!0 = !{i32 5, !"a", i32 0}
;; fault: two functions and a count
!llvm.module.flags = !{!0}
!0 = !{i32 5, !"CG Profile", !{!{ptr @g, ptr @defined, i64 1}}}
;; fault: platform and version go together
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"aarch64-elf-pauthabi-version", i32 0}
;; fault: each entry must hold one string
!llvm.ident = !{!0}
!0 = !{i8 0}
;; fault: an ifunc cannot have `!prof`
@i = ifunc void (), ptr @resolve, !prof !{!"function_entry_count", i64 1}
;; fault: a declaration cannot have `!implicit.ref`
@v = external global i8, !implicit.ref !{ptr @defined}
;; fault: one calling convention
declare void @llvm.experimental.deoptimize.isVoid(...)
declare cc10 i32 @llvm.experimental.deoptimize.i32(...)
;; fault: this list cannot be empty
!llvm.errno.tbaa = !{}
;; fault in 14: a behaviour from 1 to 7
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"least", i32 1}
;; fault: and not `inreg`
declare cc124 void @f(i1 inreg)
;; fault in 23: must hold two integers
@v = global i8 0, !elf_section_properties !{i32 1}
;; fault in 23: must hold three integers
define void @f() !reqd_work_group_size !{i32 1} { ret void }
