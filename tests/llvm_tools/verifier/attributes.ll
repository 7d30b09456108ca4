%opaque = type opaque

;; fault: both `byval` and `inreg`
declare void @f(ptr byval(i8) inreg)
;; fault: both `nest` and `sret`
declare void @f(ptr sret(i8) nest)
;; valid: sret goes with inreg
declare void @f(ptr sret(i8) inreg)
;; fault: both `readonly` and `inalloca`
declare void @f(ptr inalloca(i8) readonly)
;; fault: both `signext` and `zeroext`
declare void @f(i8 signext zeroext)
;; fault: both `readonly` and `writeonly`
declare void @f(ptr readonly writeonly)
;; fault: both `readnone` and `writable`
declare void @f(ptr readnone writable)
;; fault: both `alwaysinline` and `noinline`
declare void @f() noinline alwaysinline
;; fault: both `optsize` and `optnone`
declare void @f() noinline optnone optsize
;; fault: both `minsize` and `optdebug`
declare void @f() minsize optdebug
;; fault: both `sanitize_realtime` and
declare void @f() sanitize_realtime sanitize_realtime_blocking
;; fault: `optnone`, which needs `noinline`
declare void @f() optnone
;; fault: `immarg` with any attribute but `range`
declare void @llvm.own(i8 immarg)
define void @f() { call void @llvm.own(i8 immarg noundef 0)  ret void }
;; fault: is `immarg`, which is only for intrinsics
declare void @f(i8 immarg)
;; fault: has `elementtype`, which is only for calls
declare void @f(ptr elementtype(i8))
;; fault: is not the only one with `nest`
declare void @f(ptr nest, ptr nest)
;; fault: is not the only one with `swiftself`
declare void @f(ptr swiftself, ptr swiftself)
;; fault: is `returned`, but its type
declare i8 @f(i16 returned)
;; fault: only the first or second can be
declare void @f(i8, i8, ptr sret(i8))
;; fault: only the last can be
declare void @f(ptr inalloca(i8), i8)
;; fault: `byval`, which needs a type with a size
declare void @f(ptr byval(%opaque))
;; fault: `byref` of 4 GB or more
declare void @f(ptr byref([4294967296 x i8]))
;; fault: only a call can be `builtin`
define void @f() #0 { ret void }
attributes #0 = { builtin }
;; fault: `jumptable` needs `unnamed_addr`
declare void @f() jumptable
;; fault: just one of alloc, realloc and free
declare void @f() allockind("alloc,free")
;; fault: free with a modifier
declare void @f() allockind("free,zeroed")
;; fault: both zeroed and uninitialized
declare void @f() allockind("alloc,zeroed,uninitialized")
;; fault: `allocsize` names parameter 1
declare ptr @f(i8, ptr) allocsize(0, 1)
;; fault: is empty or starts at zero
declare void @f() vscale_range(4, 2)
;; fault: are not powers of two
declare void @f() vscale_range(1, 3)
;; fault: lets arguments be written
declare void @f(ptr writable) memory(read)
;; fault: "no-jump-tables"="yes"
declare void @f() "no-jump-tables"="yes"
;; fault: "frame-pointer"="some"
declare void @f() "frame-pointer"="some"
;; fault: "warn-stack-size"="-1"
declare void @f() "warn-stack-size"="-1"
;; fault: "sign-return-address"="x"
declare void @f() "sign-return-address"="x"
;; fault: "branch-target-enforcement"="x"
declare void @f() "branch-target-enforcement"="x"
;; fault: "denormal-fp-math"="ieee,x"
declare void @f() "denormal-fp-math"="ieee,x"
;; fault: "target-features"="+a,b"
declare void @f() "target-features"="+a,b"
;; fault: "patchable-function-entry-section"=""
declare void @f() "patchable-function-entry-section"
;; fault: "alloc-variant-zeroed"=""
declare void @f() "alloc-variant-zeroed"
;; fault: without "sign-return-address"
declare void @f() "sign-return-address-key"="a_key"
;; fault: both "aarch64_pstate_sm_enabled" and
declare void @f() "aarch64_pstate_sm_enabled" "aarch64_pstate_sm_compatible"
;; fault: both "aarch64_new_za" and
declare void @f() "aarch64_new_za" "aarch64_in_za"
;; fault: both "aarch64_new_zt0" and
declare void @f() "aarch64_new_zt0" "aarch64_in_zt0"
;; warning: `nonnull` does not suit parameter 0
declare void @f(i8 nonnull)
;; warning: `zeroext` does not suit the result
declare zeroext float @f()
;; warning: `range` does not suit parameter 0
declare void @f(i8 range(i16 0, 4))
;; warning: `nofpclass` does not suit parameter 0
declare void @f(i8 nofpclass(nan))
;; warning: `noundef` does not suit the result
declare noundef void @f()
