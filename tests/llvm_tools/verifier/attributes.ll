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
;; fault in 19: both "aarch64_in_zt0" and "aarch64_out_zt0"
declare void @f() "aarch64_in_zt0" "aarch64_out_zt0"
;; fault: both "aarch64_new_za" and "aarch64_in_za"
declare void @f() "aarch64_new_za" "aarch64_in_za"
;; fault: and "aarch64_za_state_agnostic"
declare void @f() "aarch64_new_zt0" "aarch64_za_state_agnostic"
;; fault in 17: and "aarch64_pstate_za_preserved"
declare void @f() "aarch64_pstate_za_new" "aarch64_pstate_za_preserved"
;; fault in 17: and "aarch64_pstate_za_shared"
declare void @f() "aarch64_pstate_za_new" "aarch64_pstate_za_shared"
;; fault: cannot have "aarch64_zt0_undef"
declare void @f() "aarch64_zt0_undef"
;; valid: a call can leave the table undefined
define void @f() { call void @f() "aarch64_zt0_undef"  ret void }
;; fault in 21: "unsafe-fp-math"="x"
declare void @f() "unsafe-fp-math"="x"
;; fault in 21: "approx-func-fp-math"="x"
declare void @f() "approx-func-fp-math"="x"
;; fault in 14: "amdgpu-unsafe-fp-atomics"="x"
declare void @f() "amdgpu-unsafe-fp-atomics"="x"
;; fault: "loader-replaceable"="x"
declare void @f() "loader-replaceable"="x"
;; fault in 18: "frame-pointer"="reserved"
declare void @f() "frame-pointer"="reserved"
;; fault in 21: "frame-pointer"="non-leaf-no-reserve"
declare void @f() "frame-pointer"="non-leaf-no-reserve"
;; fault in 18: "branch-target-enforcement"=""
declare void @f() "branch-target-enforcement"
;; valid: vector variants of each form
declare void @f(i32, i32) "vector-function-abi-variant"="_ZGV_LLVM_N2vl4a8_f(g),_ZGVnM4vu_f(h)"
;; fault: "vector-function-abi-variant"
declare void @f(i32, i32) "vector-function-abi-variant"="_ZGVnN2v_f"
;; fault: "vector-function-abi-variant"
declare void @f(i32) "vector-function-abi-variant"="_ZGV_LLVM_N2v_f"
;; fault: "modular-format"
declare void @f(ptr, ...) "modular-format"="printf,1,2,a"
;; fault: "modular-format"
declare void @f(ptr, ...) "modular-format"="printf,1,3,a,b"
;; fault: "modular-format"
declare void @f(ptr) "modular-format"="printf,1,0,a,b"
;; valid in 23: a format without arguments
declare void @f(ptr) "modular-format"="printf,1,0,a,b"
;; fault in 23: "modular-format"
declare void @f(ptr, ...) "modular-format"="printf,0,2,a,b"
;; fault in 21: "target-features"
target triple = "x86_64-linux-gnu"
declare void @f(<16 x i32>) "target-features"="+avx512f,-evex512"
;; fault: a zeroing allocator of the same type
declare ptr @f(i64) "alloc-variant-zeroed"="g"
declare ptr @g(i64) allockind("alloc")
;; valid: a variant that zeroes
declare ptr @f(i64) "alloc-variant-zeroed"="g"
declare ptr @g(i64) allockind("alloc,zeroed")
;; fault in 18: an alignment above 2^14
declare void @f(ptr byval(i8) align 32768)
;; fault: of 4 GB or more
declare void @f(ptr byval([536870912 x ptr]))
;; fault in 14: does not point to a pointer
declare void @f(ptr swifterror)
;; fault: `byref` into the stack
declare amdgpu_kernel void @f(ptr byref(i8))
;; valid in 21: a result with `alignstack`
declare alignstack(8) i32 @f()
;; warning: does not suit parameter 0
declare amdgpu_kernel void @f(i64 byval(i8))
;; fault in 19: no release reads it back
declare void @f() hybrid_patchable
