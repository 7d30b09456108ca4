; ModuleID = '<stdin>'
source_filename = "<stdin>"

%rec = type { i64, i64 }

; Function Attrs: alwaysinline
declare void @f.alwaysinline() #0

; Function Attrs: cold
declare void @f.cold() #1

; Function Attrs: convergent
declare void @f.convergent() #2

; Function Attrs: disable_sanitizer_instrumentation
declare void @f.disable_sanitizer_instrumentation() #3

; Function Attrs: fn_ret_thunk_extern
declare void @f.fn_ret_thunk_extern() #4

; Function Attrs: hot
declare void @f.hot() #5

; Function Attrs: inlinehint
declare void @f.inlinehint() #6

; Function Attrs: minsize
declare void @f.minsize() #7

; Function Attrs: mustprogress
declare void @f.mustprogress() #8

; Function Attrs: naked
declare void @f.naked() #9

; Function Attrs: nobuiltin
declare void @f.nobuiltin() #10

; Function Attrs: nocallback
declare void @f.nocallback() #11

; Function Attrs: nocf_check
declare void @f.nocf_check() #12

; Function Attrs: nocreateundeforpoison
declare void @f.nocreateundeforpoison() #13

; Function Attrs: nodivergencesource
declare void @f.nodivergencesource() #14

; Function Attrs: noduplicate
declare void @f.noduplicate() #15

; Function Attrs: nofree
declare void @f.nofree() #16

; Function Attrs: noimplicitfloat
declare void @f.noimplicitfloat() #17

; Function Attrs: noinline
declare void @f.noinline() #18

; Function Attrs: nomerge
declare void @f.nomerge() #19

; Function Attrs: nonlazybind
declare void @f.nonlazybind() #20

; Function Attrs: noprofile
declare void @f.noprofile() #21

; Function Attrs: norecurse
declare void @f.norecurse() #22

; Function Attrs: noredzone
declare void @f.noredzone() #23

; Function Attrs: noreturn
declare void @f.noreturn() #24

; Function Attrs: nosanitize_bounds
declare void @f.nosanitize_bounds() #25

; Function Attrs: nosanitize_coverage
declare void @f.nosanitize_coverage() #26

; Function Attrs: nosync
declare void @f.nosync() #27

; Function Attrs: nounwind
declare void @f.nounwind() #28

; Function Attrs: null_pointer_is_valid
declare void @f.null_pointer_is_valid() #29

; Function Attrs: optdebug
declare void @f.optdebug() #30

; Function Attrs: optforfuzzing
declare void @f.optforfuzzing() #31

; Function Attrs: optsize
declare void @f.optsize() #32

; Function Attrs: presplitcoroutine
declare void @f.presplitcoroutine() #33

; Function Attrs: coro_only_destroy_when_complete
declare void @f.coro_only_destroy_when_complete() #34

; Function Attrs: coro_elide_safe
declare void @f.coro_elide_safe() #35

; Function Attrs: returns_twice
declare void @f.returns_twice() #36

; Function Attrs: safestack
declare void @f.safestack() #37

; Function Attrs: sanitize_address
declare void @f.sanitize_address() #38

; Function Attrs: sanitize_alloc_token
declare void @f.sanitize_alloc_token() #39

; Function Attrs: sanitize_hwaddress
declare void @f.sanitize_hwaddress() #40

; Function Attrs: sanitize_memory
declare void @f.sanitize_memory() #41

; Function Attrs: sanitize_memtag
declare void @f.sanitize_memtag() #42

; Function Attrs: sanitize_numerical_stability
declare void @f.sanitize_numerical_stability() #43

; Function Attrs: sanitize_realtime
declare void @f.sanitize_realtime() #44

; Function Attrs: sanitize_realtime_blocking
declare void @f.sanitize_realtime_blocking() #45

; Function Attrs: sanitize_thread
declare void @f.sanitize_thread() #46

; Function Attrs: sanitize_type
declare void @f.sanitize_type() #47

; Function Attrs: shadowcallstack
declare void @f.shadowcallstack() #48

; Function Attrs: skipprofile
declare void @f.skipprofile() #49

; Function Attrs: speculatable
declare void @f.speculatable() #50

; Function Attrs: speculative_load_hardening
declare void @f.speculative_load_hardening() #51

; Function Attrs: ssp
declare void @f.ssp() #52

; Function Attrs: sspreq
declare void @f.sspreq() #53

; Function Attrs: sspstrong
declare void @f.sspstrong() #54

; Function Attrs: strictfp
declare void @f.strictfp() #55

; Function Attrs: uwtable
declare void @f.uwtable() #56

; Function Attrs: willreturn
declare void @f.willreturn() #57

; Function Attrs: noinline optnone
declare void @f.optnone() #58

; Function Attrs: jumptable
declare void @f.jumptable() unnamed_addr #59

; Function Attrs: alignstack(32) uwtable(sync) vscale_range(2,16)
declare void @n.table() #60

; Function Attrs: vscale_range(1,0)
declare void @n.unbounded() #61

; Function Attrs: allockind("alloc,zeroed,aligned") allocsize(1,2)
declare ptr @n.alloc(i64 allocalign, i64, i64) #62

; Function Attrs: allocsize(0)
declare ptr @n.alloc0(i64) #63

; Function Attrs: allockind("free")
declare void @n.free(ptr allocptr) #64

; Function Attrs: memory(none)
declare void @m.none() #65

; Function Attrs: memory(read)
declare void @m.read() #66

; Function Attrs: memory(read, argmem: readwrite, inaccessiblemem: none, errnomem: write)
declare void @m.mixed(ptr) #67

; Function Attrs: memory(target_mem0: read, target_mem1: write)
declare void @m.target() #68

declare void @p.captures(ptr captures(none), ptr captures(address), ptr captures(address_is_null, read_provenance), ptr captures(ret: address, provenance))

declare nofpclass(nan ninf) float @p.class(double nofpclass(snan pzero nsub), <2 x half> nofpclass(all))

declare noalias nonnull align 4294967296 dereferenceable(8589934592) ptr @p.sizes(ptr dereferenceable_or_null(3), ptr alignstack(16))

declare void @t.many(ptr dead_on_unwind writable sret(%rec), ptr byval([3 x i8]) align 1, ptr byref(%rec), ptr inalloca(<{ i8, i32 }>))

declare void @t.pre(ptr preallocated(i16))

declare range(i8 -3, 9) i8 @r.range(i64 range(i64 1, 0), <2 x i128> range(i128 -5, 18446744073709551616))

declare void @r.list(ptr initializes((-8, -4), (0, 2), (16, 4294967297)))

declare zeroext i1 @e.ext(i8 signext, i16 zeroext, i32 inreg noundef, i8 noext)

declare ptr @e.ptr(ptr returned, ptr nest, ptr nofree readonly, ptr noalias writeonly, ptr readnone, ptr dead_on_return)

declare swifttailcc void @e.swift(ptr swiftself, ptr swiftasync, ptr swifterror)

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #69

declare "ret" i8 @s.text(i8 "key", i8 "k"="\22\FF\0A") #70

declare fastcc void @c.fastcc()

declare coldcc void @c.coldcc()

declare tailcc void @c.tailcc()

declare ghccc void @c.ghccc()

declare anyregcc void @c.anyregcc()

declare preserve_mostcc void @c.preserve_mostcc()

declare preserve_allcc void @c.preserve_allcc()

declare preserve_nonecc void @c.preserve_nonecc()

declare swiftcc void @c.swiftcc()

declare cxx_fast_tlscc void @c.cxx_fast_tlscc()

declare x86_stdcallcc void @c.x86_stdcallcc()

declare x86_vectorcallcc void @c.x86_vectorcallcc()

declare win64cc void @c.win64cc()

declare arm_aapcs_vfpcc void @c.arm_aapcs_vfpcc()

declare aarch64_vector_pcs void @c.aarch64_vector_pcs()

declare ptx_kernel void @c.ptx_kernel()

declare spir_kernel void @c.spir_kernel()

declare amdgpu_kernel void @c.amdgpu_kernel()

declare cc1023 void @c.cc1023()

declare i32 @variadic(i32, ...)

define void @sites(ptr %p) {
  %a = call noundef range(i32 0, 4) i32 (i32, ...) @variadic(i32 signext 1, i8 2, ptr byval(%rec) align 8 %p) #71
  call cc1023 void @c.cc1023() #1
  call void asm "", "=*m"(ptr elementtype(%rec) %p)
  ret void
}

attributes #0 = { alwaysinline }
attributes #1 = { cold }
attributes #2 = { convergent }
attributes #3 = { disable_sanitizer_instrumentation }
attributes #4 = { fn_ret_thunk_extern }
attributes #5 = { hot }
attributes #6 = { inlinehint }
attributes #7 = { minsize }
attributes #8 = { mustprogress }
attributes #9 = { naked }
attributes #10 = { nobuiltin }
attributes #11 = { nocallback }
attributes #12 = { nocf_check }
attributes #13 = { nocreateundeforpoison }
attributes #14 = { nodivergencesource }
attributes #15 = { noduplicate }
attributes #16 = { nofree }
attributes #17 = { noimplicitfloat }
attributes #18 = { noinline }
attributes #19 = { nomerge }
attributes #20 = { nonlazybind }
attributes #21 = { noprofile }
attributes #22 = { norecurse }
attributes #23 = { noredzone }
attributes #24 = { noreturn }
attributes #25 = { nosanitize_bounds }
attributes #26 = { nosanitize_coverage }
attributes #27 = { nosync }
attributes #28 = { nounwind }
attributes #29 = { null_pointer_is_valid }
attributes #30 = { optdebug }
attributes #31 = { optforfuzzing }
attributes #32 = { optsize }
attributes #33 = { presplitcoroutine }
attributes #34 = { coro_only_destroy_when_complete }
attributes #35 = { coro_elide_safe }
attributes #36 = { returns_twice }
attributes #37 = { safestack }
attributes #38 = { sanitize_address }
attributes #39 = { sanitize_alloc_token }
attributes #40 = { sanitize_hwaddress }
attributes #41 = { sanitize_memory }
attributes #42 = { sanitize_memtag }
attributes #43 = { sanitize_numerical_stability }
attributes #44 = { sanitize_realtime }
attributes #45 = { sanitize_realtime_blocking }
attributes #46 = { sanitize_thread }
attributes #47 = { sanitize_type }
attributes #48 = { shadowcallstack }
attributes #49 = { skipprofile }
attributes #50 = { speculatable }
attributes #51 = { speculative_load_hardening }
attributes #52 = { ssp }
attributes #53 = { sspreq }
attributes #54 = { sspstrong }
attributes #55 = { strictfp }
attributes #56 = { uwtable }
attributes #57 = { willreturn }
attributes #58 = { noinline optnone }
attributes #59 = { jumptable }
attributes #60 = { alignstack=32 uwtable(sync) vscale_range(2,16) }
attributes #61 = { vscale_range(1,0) }
attributes #62 = { allockind("alloc,zeroed,aligned") allocsize(1,2) "alloc-family"="pool" }
attributes #63 = { allocsize(0) }
attributes #64 = { allockind("free") }
attributes #65 = { memory(none) }
attributes #66 = { memory(read) }
attributes #67 = { memory(read, argmem: readwrite, inaccessiblemem: none, errnomem: write) }
attributes #68 = { memory(target_mem0: read, target_mem1: write) }
attributes #69 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #70 = { "flag" "nounwind"="text" }
attributes #71 = { builtin nounwind "site"="1" }
