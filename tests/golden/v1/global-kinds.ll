; ModuleID = '<stdin>'
source_filename = "<stdin>"

$any = comdat any

$exact = comdat exactmatch

$large = comdat largest

$nodup = comdat nodeduplicate

$size = comdat samesize

@table = constant [4 x ptr] [ptr @pick, ptr @pick.again, ptr @late, ptr @table]
@any = linkonce_odr global i32 1, comdat
@exact = weak_odr global i32 2, comdat
@large = weak global [4 x i32] zeroinitializer, comdat
@nodup = linkonce global i32 3, comdat
@size = global i32 4, comdat
@member = internal global i8 0, comdat($any)
@0 = private unnamed_addr constant i8 1
@tentative = common global i64 0, align 8
@maybe = extern_weak global i8
@elsewhere = available_externally constant i32 9
@in = external dllimport global i32
@out = dllexport global i32 0
@hid = hidden local_unnamed_addr global i32 0
@prot = protected externally_initialized global i32 0
@tls.g = thread_local global i32 0
@tls.ld = thread_local(localdynamic) global i32 0
@tls.ie = thread_local(initialexec) global i32 0
@tls.le = dso_local thread_local(localexec) global i32 0
@placed = global i8 0, section ".placed", partition "side", code_model "large", align 4294967296
@san.a = global i32 0, no_sanitize_address, no_sanitize_hwaddress
@san.b = global i32 0, sanitize_memtag, sanitize_address_dyninit
@attributed = global i32 0 #0
@llvm.used = appending global [1 x ptr] [ptr @member], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 101, ptr @decorated, ptr @any }]

@pick.again = alias i32 (i32), ptr @pick
@late = hidden alias i32, ptr @middle
@middle = internal unnamed_addr alias i32, getelementptr (i8, ptr @large, i64 8)
@tls.alias = weak thread_local(initialexec) alias i32, ptr @tls.ie
@side.alias = alias i8, ptr @placed, partition "side"
@1 = private alias i8, ptr @0

@pick = ifunc i32 (i32), ptr @choose
@pick.weak = weak_odr hidden ifunc i32 (i32), ptr @choose, partition "side"
@pick.local = internal ifunc i32 (i32), ptr @choose

define internal ptr @choose() {
  ret ptr @impl
}

define internal i32 @impl(i32 %x) {
  %a = call i32 @pick(i32 %x)
  %b = call i32 @pick.again(i32 %a)
  ret i32 %b
}

declare i32 @unwinder(...)

define void @decorated() unnamed_addr section ".text.d" partition "side" comdat($any) align 64 gc "shadow-stack" prefix { ptr, i32 } { ptr @pick, i32 7 } prologue [2 x i8] c"\90\90" personality ptr @unwinder {
  ret void
}

attributes #0 = { "data-section"=".custom" }
