; ModuleID = '0'
source_filename = "0"
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm "0"
module asm "\00"

%x.1 = type <{ x86_mmx, i16 }>
%main = type <{ i8, ptr }>
%"a b158" = type <{ x86_fp80 }>
%"0" = type opaque
%_ZN4core3fmt5write213 = type { fp128, half }

$mainn5 = comdat any

$x.1n6 = comdat samesize

@"\22\\\0A" = global i8 1, partition "\22\\\0A" #0
@"\22\\\0An10" = external local_unnamed_addr externally_initialized global ptr, section "0", partition "a" #0

@0 = thread_local alias i64, ptr dso_local_equivalent @_ZN4core3fmt5write

@1 = linkonce ifunc void (i8, metadata, %x.1), ptr @"\22\\\0An16", partition "239"

; Argument 0: !invariant.load !1
; Argument 0: !type !7
define i8 @_ZN4core3fmt5write(ppc_fp128 %0, i8 %1, ...) align 32 {
"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En19":
  %2 = icmp eq <4 x ptr> <ptr @0, ptr no_cfi @x.1n17, ptr @_ZN4core3fmt5writen9, ptr no_cfi @x.1n17>, <ptr @3, ptr null, ptr @0, ptr null>, !dbg !13
  %3 = landingpad { i8, double }
          filter [1 x ptr] [ptr blockaddress(@x.1n17, %3)]
          filter [1 x ptr] [ptr blockaddress(@"\22\\\0An11", %x.1n44)], !dbg !13, !associated !10, !\FFkind !11, !custom !11
  %a = fneg nnan ninf contract afn float 0x36A0000000000000, !dbg !14
  %4 = load volatile i115, ptr @"\22\\\0An16", align 131072, !dbg !14
  %5 = cmpxchg ptr addrspace(5) @4, i32 10, i32 poison syncscope("J") monotonic monotonic, align 134217728, !dbg !14
  %6 = va_arg i115 %4, fp128, !dbg !15
  br label %7

7:                                                ; preds = %7, %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En19"
  %8 = alloca inalloca %main, i32 2, align 4194304, addrspace(5), !dbg !16
  %"\1B\0A_" = icmp ult i32 2, 0, !dbg !16, !invariant.group !10, !my.kind !1
  %9 = extractelement <2 x ptr addrspace(16777215)> <ptr addrspace(16777215) @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", ptr addrspace(16777215) @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E">, i32 10
  br i1 poison, label %7, label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En19"

_ZN4core3fmt5write137:                            ; No predecessors!
  %10 = icmp uge ptr blockaddress(@"\22\\\0An11", %x.1n44), dso_local_equivalent @_ZN4core3fmt5write, !alias.scope !2, !align !3
  store atomic volatile half 0xH005D, ptr null syncscope("020") monotonic, align 128, !dbg !17
  %11 = phi <4 x i1> [ %2, %_ZN4core3fmt5write137 ], [ <i1 false, i1 false, i1 true, i1 true>, %_ZN4core3fmt5write137 ], !dbg !18, !custom !2, !my.kind !8
  resume i8 %1

mainn22:                                          ; No predecessors!
  %12 = catchswitch within none [] unwind to caller, !dbg !19, !noalias !10, !a\20kind !4
}

define available_externally float @2(i1 %"R\1F", ppc_fp128 %"\22\\\0An24") partition "0" comdat($mainn5) gc "main" {
  %1 = insertvalue %"a b158" <{ x86_fp80 0xK001A0FFFFFFFFFFFFFFF }>, x86_fp80 poison, 0, !dbg !20
  %2 = va_arg ppc_fp128 %"\22\\\0An24", fp128, !dbg !20, !custom !1
  %x.1n25 = landingpad { i8, double }
          catch ptr no_cfi @x.1n17
          catch ptr blockaddress(@"\22\\\0An11", %x.1n44)
          filter [1 x ptr addrspace(1)] [ptr addrspace(1) blockaddress(@mainn15, %mainn67)], !dbg !21
  %3 = alloca inalloca swifterror float, i32 10, align 4, addrspace(16777215), !dbg !22
  %4 = fptoui bfloat %10 to i32, !dbg !23
  %5 = extractvalue %"a b158" %1, 0, !dbg !23, !custom !12
  unreachable, !dbg !24, !unpredictable !10, !llvm.access.group !3

6:                                                ; preds = %main192, %6, %6
  %7 = and i1 %"R\1F", %"R\1F", !tbaa !7, !llvm.access.group !5, !pcsections !0
  %"\22\\\0An26" = inttoptr <4 x i32> poison to <4 x ptr>, !dbg !24
  %8 = va_arg { i8, double } %x.1n25, x86_fp80, !dbg !25, !pcsections !0
  %9 = cleanuppad within %9 [], !dbg !26
  %10 = load atomic bfloat, ptr addrspace(5) @4 syncscope("a b186") acquire, align 134217728, !dbg !27
  %11 = alloca swifterror x86_mmx, i32 %4, align 4194304, !dbg !28
  callbr x86_vectorcallcc void %11(float 0x373FF80000000000)
          to label %6 [label %0, label %6], !dbg !29

main192:                                          ; No predecessors!
  %12 = fneg reassoc bfloat %10
  %kC = extractelement <vscale x 2 x i32> zeroinitializer, i16 -3
  %13 = cleanuppad within %9 [], !dbg !30
  %14 = landingpad i64
          catch ptr @3, !dbg !30
  %15 = icmp eq i8 6, 1, !func_sanitize !4, !\FFkind !9
  %"67" = landingpad i128
          cleanup
          catch ptr blockaddress(@x.1n17, %3)
          catch ptr null, !dbg !30
  %x.1n29 = fcmp reassoc nnan nsz arcp afn false <1 x double> <double 1.618900e-319>, <double 3.458460e-323>, !dbg !30
  br label %6, !dbg !31, !range !12

x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1: ; No predecessors!
  %"0n31" = insertelement <vscale x 1 x i1> %"0n31", i1 %15, i32 %4
  %16 = select i1 %"R\1F", i128 %16, i128 %"67"
  ret float 0x36A0000000000000

"a bn35":                                         ; No predecessors!
  %17 = insertvalue %main <{ i8 -2, ptr @"\22\\\0An11" }>, i8 1, 0
  %18 = insertelement <1 x i64> %18, i64 1048575, i1 %15, !custom !3
  %x.1n33 = icmp ule ptr %11, %11, !dbg !32
  %19 = insertvalue %"a b158" %1, x86_fp80 0xK00060000000000000001, 0, !dbg !32
  %20 = extractvalue %"a b158" %1, 0
  %21 = alloca inalloca float, i32 %kC, align 32768, !dbg !33
  %"a b" = fneg nsz arcp contract <2 x half> %"a b", !dbg !34, !llvm.preserve.access.index !1, !nosanitize !0, !my.kind !7
  %22 = fneg nnan nsz arcp contract double 0x143E3952
  cleanupret from %13 unwind to caller, !dbg !34
}

; Argument 0: !tbaa !8
; Argument 0: !make.implicit !1
; Argument 0: !align !11
; Argument 2: !section_prefix !12
; Argument 2: !nosanitize !9
; Argument 2: !\FFkind !11
define common protected spir_func %main @_ZN4core3fmt5writen9(i115 %0, i8 %mainn36, {} %1, ...) unnamed_addr section "0" partition "078" comdat($x.1n6) align 4294967296 gc "_ZN4core3fmt5write11" prefix <4 x i1> icmp eq (<4 x i32> undef, <4 x i32> <i32 0, i32 2, i32 0, i32 -59>) prologue ptr blockaddress(@"\22\\\0An11", %x.1n44) personality ptr blockaddress(@x.1n17, %3) {
an38:
  %_ZN4core3fmt5writen37 = alloca inalloca x86_fp80, i8 %mainn36, align 67108864, !dbg !35
  %2 = select i1 false, i115 %0, i115 %0, !dbg !36, !align !0, !a\20kind !10
  %3 = catchswitch within none [label %mainn42, label %an38] unwind label %an38, !dbg !37

4:                                                ; No predecessors!
  %5 = atomicrmw volatile xchg ptr %_ZN4core3fmt5writen37, ptr %_ZN4core3fmt5writen37 syncscope("\17") seq_cst, align 8192, !dbg !37
  store volatile %"0" zeroinitializer, ptr addrspace(16777215) undef, align 4096, !dbg !38
  %6 = tail call cc21 i32 (label, ...) %5(label nosanitize_coverage optnone "main173"="main" %4), !dbg !39
  %"a b31" = extractvalue { i8, double } { i8 1, double undef }, 1, !dbg !39, !align !12
  %7 = cmpxchg ptr %_ZN4core3fmt5writen37, i32 %6, i32 %6 syncscope("\00167") acquire monotonic, align 65536, !range !9, !section_prefix !0
  resume ptr %5, !dbg !40

mainn42:                                          ; preds = %an38
  %mainn40 = phi { i32, i1 } [ { i32 10, i1 true }, %an38 ], [ %7, %an38 ], !dbg !40
  %8 = alloca i64, i32 %6, align 1048576, !dbg !41
  %"a bn41" = icmp eq <2 x i32> <i32 1852399981, i32 -1>, <i32 1909013184, i32 -1>
  ret %main <{ i8 -1, ptr null }>, !dbg !42
}

define dllimport cc105 i115 @"\22\\\0An11"(...) local_unnamed_addr section "071" partition "'I" comdat($x.1n6) align 4294967296 gc "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" prefix ppc_fp128 0xM000000000000009D000000000000FFFF prologue i115 -599758990068518651690761 personality i64 1048575 !unpredictable !7 !annotation !0 {
  %1 = extractvalue %main <{ i8 1, ptr @"\22\\\0An11" }>, 1, !dbg !43
  %2 = bitcast <4 x i8> %2 to <4 x i8>, !dbg !44
  %3 = load x86_fp80, ptr %1, align 8, !dbg !44, !fpmath !1, !nontemporal !12, !align !8
  ret i115 -2575905633745019276010097685299190, !dbg !45

"#]Y":                                            ; preds = %"\22\\\0An47"
  callbr cc119 void %1(float 0x373FF80000000000) [ "funclet"(<4 x i8> <i8 36, i8 1, i8 1, i8 35>) ]
          to label %4 [], !dbg !46, !llvm.access.group !1, !kcfi_type !6

x.1n44:                                           ; preds = %"\22\\\0An47"
  br i1 %6, label %4, label %4, !dbg !46

4:                                                ; preds = %4, %x.1n44, %x.1n44, %"#]Y"
  %5 = shufflevector <vscale x 2 x i32> zeroinitializer, <vscale x 2 x i32> zeroinitializer, <vscale x 3 x i32> zeroinitializer, !dbg !47, !dereferenceable_or_null !2
  fence syncscope("}") acq_rel, !dbg !48
  %6 = icmp eq i32 0, -1, !dbg !49
  %_ZN4core3fmt5writen45 = insertelement <4 x ptr> %_ZN4core3fmt5writen45, ptr %1, i1 %6, !dbg !50
  br i1 %6, label %0, label %4, !dbg !51

"\22\\\0An47":                                    ; No predecessors!
  %7 = extractelement <1 x double> poison, i1 %6, !dbg !52
  %8 = sub i16 4, %8, !dbg !52, !annotation !10, !my.kind !0, !a\20kind !10
  %9 = va_arg i16 %12, ptr, !dbg !52
  %10 = fneg bfloat undef
  fence syncscope("\22\\\0A") release, !dbg !52
  %11 = fneg reassoc nnan ninf arcp contract afn <2 x bfloat> %11, !make.implicit !4, !\FFkind !10
  %12 = landingpad i16
          catch ptr addrspace(16777215) @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"
  %"a bn46" = invoke amdgpu_cs x86_mmx %1(i1 nosanitize_coverage optnone "main173"="main" true, x86_fp80 nosanitize_coverage optnone "main173"="main" %3, metadata minsize !DIArgList(x86_fp80 %3, <4 x i8> %2))
          to label %"#]Y" unwind label %x.1n44, !dbg !53, !annotation !11
}

; Argument 2: !irr_loop !10
; Argument 2: !memprof !5
define private dllimport amdgpu_vs i128 @"\00107"(fp128 %0, x86_fp80 %1, i115 %2, ...) section "\BF" partition "a91" comdat($x.1n6) align 2147483648 gc "136" prefix ptr @"\22\\\0An16" personality float 0x36A0000000000000 !func_sanitize !11 {
  %4 = extractelement <4 x bfloat> <bfloat 0xR2E78, bfloat 0xR3331, bfloat 0xR0032, bfloat 0xR0000>, i32 1, !dbg !54
  %5 = extractvalue { i8, double } %10, 1, !prof !5, !llvm.access.group !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49), !custom !7
  %6 = icmp sle ptr %7, @x.1n17, !dbg !55
  %7 = extractelement <vscale x 2 x ptr> zeroinitializer, i32 10
  %8 = extractvalue { i8, double } { i8 62, double 9.881310e-324 }, 0, !dbg !56
  indirectbr ptr %7, [label %3, label %3, label %9], !callsite !2

9:                                                ; preds = %21, %21, %3
  %10 = va_arg ptr %17, { i8, double }, !dbg !57
  ret i128 poison, !dbg !58

11:                                               ; preds = %21
  %x.1n48 = insertelement <1 x ptr> shufflevector (<4 x ptr> <ptr @2, ptr poison, ptr @"\22\\\0An16", ptr null>, <4 x ptr> <ptr @"\22\\\0A", ptr @"\22\\\0An11", ptr @3, ptr @_ZN4core3fmt5writen9>, <1 x i32> zeroinitializer), ptr %7, i32 248, !dbg !58, !llvm.mem.parallel_loop_access !7
  %12 = extractvalue %main <{ i8 1, ptr undef }>, 0, !dbg !59, !func_sanitize !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49)
  %13 = tail call hhvmcc { i8, double } null({} nosanitize_coverage optnone "main173"="main" zeroinitializer, i128 nosanitize_coverage optnone "main173"="main" poison), !dbg !59
  %14 = cleanuppad within %x.1x.1x.1x.1x.1x.1x.1 [<1 x ptr> %x.1n48, i115 %2], !dbg !59, !range !4, !pcsections !9
  %15 = atomicrmw fmin ptr @2, half %15 syncscope("a b") acquire, align 16, !dbg !59
  fence syncscope("\22\\\0A117") acquire, !dbg !60
  %"a b187" = catchpad within %14 [x86_fp80 %1, half undef], !dbg !61
  %16 = icmp eq i32 101, -1, !a\20kind !9
  ret i128 poison, !dbg !62

"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En51":        ; preds = %21
  %x.1x.1x.1x.1x.1x.1x.1 = catchpad within %14 [fp128 %0], !dbg !63
  %17 = alloca inalloca swifterror bfloat, i64 1048575, align 16777216, !dbg !64
  %18 = landingpad x86_mmx
          catch ptr null
          filter [1 x ptr] zeroinitializer
          catch ptr @_ZN4core3fmt5write, !dbg !64
  %19 = shufflevector <2 x i8> <i8 -117, i8 -92>, <2 x i8> <i8 poison, i8 1>, <3 x i32> <i32 0, i32 1, i32 0>, !dbg !65
  %20 = atomicrmw xchg ptr %7, ptr %7 syncscope("\22\\\0A") monotonic, align 1
  unreachable, !dbg !65

21:                                               ; No predecessors!
  %22 = add nuw nsw <4 x i8> %22, <i8 120, i8 46, i8 49, i8 120>
  store atomic volatile i64 26, ptr no_cfi @3 monotonic, align 4, !dbg !65
  switch i32 0, label %9 [
    i32 -2, label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En51"
    i32 -3, label %9
    i32 4, label %11
  ]
}

define linkonce i64 @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"(...) align 2 gc "[5" prefix ptr dso_local_equivalent @_ZN4core3fmt5write {
"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En52":
  %0 = fcmp reassoc nsz arcp false <4 x double> <double 8.152080e-322, double 0x800000000, double poison, double 1.531600e-322>, <double 1.976260e-323, double 1.976260e-323, double 4.940660e-324, double 8.893180e-322>, !dbg !54, !nontemporal !9, !unpredictable !0, !\FFkind !11
  musttail call avr_intrcc  addrspace(1) void @mainn15(...), !dbg !66
  %1 = catchswitch within none [label %2, label %"0194"] unwind to caller

2:                                                ; preds = %2, %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En52"
  store atomic i8 1, ptr @0 syncscope("\22\\\0A") release, align 8, !dereferenceable !6, !llvm.loop !12, !exclude !2
  %3 = select <4 x i1> poison, <4 x i1> %0, <4 x i1> %0, !dbg !67
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En53" = extractvalue %x.1 %8, 0
  %4 = icmp eq i32 %5, 10, !dbg !68, !llvm.access.group !0, !my.kind !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49)
  %"0n54" = shufflevector <1 x ptr> %"0n54", <1 x ptr> poison, <1 x i32> zeroinitializer
  %"a b53" = bitcast bfloat 0xRFFFE to bfloat, !dbg !69, !absolute_symbol !9
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En56" = catchpad within %"\22\\\0A132" [], !dbg !69
  %5 = shl nuw i32 %5, poison, !dbg !70
  %6 = atomicrmw xchg ptr addrspace(5) undef, double 2.964390e-323 syncscope("gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E") monotonic, align 65536, !dbg !70
  cleanupret from %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En56" unwind label %2, !dbg !70

7:                                                ; No predecessors!
  %8 = insertvalue %x.1 %8, i16 5, 1, !dbg !71
  %"\22\\\0An57" = notail call reassoc nnan ninf nsz arm_aapcscc nosanitize_coverage optnone "main173"="main" double asm alignstack "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", "052"(i128 poison, i16 7187) #1, !dbg !71
  %"\80" = icmp eq i32 %5, 0
  %9 = landingpad %main
          filter [1 x ptr addrspace(16777215)] zeroinitializer, !dbg !72
  %10 = load atomic volatile bfloat, ptr @"\22\\\0A" syncscope("_ZN4core3fmt5write") seq_cst, align 128, !dbg !72
  unreachable

11:                                               ; preds = %11
  %12 = landingpad double
          cleanup
          catch ptr null
          catch ptr @2, !dbg !72
  %13 = va_arg %main %9, x86_mmx
  %14 = alloca inalloca x86_mmx, i32 %5, align 67108864, !dbg !73
  %15 = insertelement <vscale x 1 x bfloat> zeroinitializer, bfloat %10, i32 %5, !dbg !74, !absolute_symbol !11, !custom !10
  %16 = notail call x86_stdcallcc i128 (i128, i128, metadata, ...) asm alignstack "a b", "a b"(i128 nosanitize_coverage optnone "main173"="main" poison, i128 nosanitize_coverage optnone "main173"="main" poison, metadata minsize i8 %"\22\\\0An59") [ "deopt"(double %12, double %12) ]
  %"\22\\\0An59" = srem i8 1, 1, !a\20kind !1
  indirectbr ptr %14, [label %11], !dbg !75

"0194":                                           ; preds = %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En52"
  %"\22\\\0A132" = cleanuppad within %1 []
  br label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En52", !dbg !76
}

declare !callees !12 !custom !0 appending protected dllimport cc124 token @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"(metadata, ...) addrspace(16777215) section "89" partition "\22\\\0A0" align 1 gc "x.1180" prologue i115 -599758990068518651690761

define common dso_local dllexport x86_64_sysvcc void @mainn15() addrspace(1) section "\00123" partition "main" comdat($mainn5) align 4294967296 prefix <2 x half> insertelement (<2 x half> <half 0xH005D, half poison>, half 0xH0007, i32 10) {
"a bn62":
  %0 = alloca { i8, double }, i32 2, align 128
  %1 = getelementptr ptr, ptr blockaddress(@x.1n17, %3), i32 0, !dbg !77
  fence syncscope("a b") acquire
  %2 = select i1 false, ptr %_ZN4core3fmt5write205, ptr %0, !dbg !78, !nontemporal !2, !callees !1, !nosanitize !10
  br i1 false, label %_ZN4core3fmt5writen69, label %"a bn62"

3:                                                ; No predecessors!
  %x.1n63 = fcmp ninf true <1 x half> undef, undef
  %x.1n64 = getelementptr fp128, ptr %1, i32 6
  %4 = icmp eq ptr %1, %0, !dbg !79
  fence syncscope(". i") release, !dbg !79
  br label %mainn67, !dereferenceable_or_null !12, !make.implicit !12

mainn67:                                          ; preds = %mainn67, %3
  %5 = alloca swifterror %"a b158", i16 -176, align 2097152, !dbg !80
  %6 = atomicrmw volatile xchg ptr %2, ptr addrspace(16777215) null monotonic, align 65536, !dbg !81
  %7 = call amdgpu_ls token (token, metadata, metadata, ...) %0(token none, metadata !DIArgList(), metadata !DIArgList(ptr %5, ptr null)), !dbg !81, !my.kind !3
  %_ZN4core3fmt5write205 = freeze ptr %_ZN4core3fmt5write205, !dbg !81
  %mainn66 = fptrunc ppc_fp128 0xM000000000000004B0000000000000006 to float, !dbg !82
  indirectbr ptr %1, [label %mainn67], !dbg !82

8:                                                ; preds = %8
  %"\22\\\0An68" = bitcast <1 x i32> insertelement (<1 x i32> zeroinitializer, i32 10, i32 0) to <1 x i32>
  %9 = notail call cc107 i32 (label, ...) @"\22\\\0An16"(label nosanitize_coverage optnone "main173"="main" %8, i1 nosanitize_coverage optnone "main173"="main" %4)
  %10 = fmul <vscale x 4 x fp128> zeroinitializer, %10, !dbg !83
  indirectbr ptr %1, [label %8, label %"a bn62"], !dbg !84

_ZN4core3fmt5writen69:                            ; preds = %"a bn62"
  %11 = fcmp reassoc nnan arcp afn oeq x86_fp80 0xK00020000000000000000, 0xK0000FFFFFFFFFFFFFFFF
  br label %"a bn62", !dbg !84
}

define hidden dllimport i16 @3() unnamed_addr comdat($mainn5) prefix i32 2 {
  %1 = fneg nsz arcp contract ppc_fp128 0xM000000000000009D000000000000FFFF, !dbg !85, !llvm.mem.parallel_loop_access !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49), !llvm.preserve.access.index !11, !func_sanitize !4
  %2 = va_arg ppc_fp128 %1, double
  indirectbr ptr blockaddress(@"\22\\\0An11", %x.1n44), [label %0, label %3, label %3], !dbg !85

3:                                                ; preds = %"0n73", %3, %0, %0
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En70" = extractvalue %x.1 <{ x86_mmx zeroinitializer, i16 151 }>, 1, !dbg !86
  %4 = catchswitch within none [label %"0n73", label %3, label %0] unwind label %"0n73", !dbg !86

"0n73":                                           ; preds = %3, %3
  %5 = extractelement <4 x i32> <i32 0, i32 2, i32 16, i32 -5>, i32 10, !dbg !86
  %6 = insertelement <vscale x 2 x i32> %6, i32 %5, i32 %5, !dbg !87, !align !9
  %7 = phi ninf contract afn double [ %2, %0 ], [ %2, %0 ], [ %2, %"0n73" ], [ %2, %0 ]
  %"0n71" = fneg nsz arcp contract afn <vscale x 4 x double> zeroinitializer, !dbg !87
  %"\22\\\0An72" = catchpad within %"\22\\\0An72" []
  br i1 true, label %0, label %3, !dbg !87, !DIAssignID !0
}

; Argument 0: !llvm.loop !3
; Argument 0: !my.kind !0
declare extern_weak protected cc123 i32 @"\22\\\0An16"(label, ...) unnamed_addr section "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E139" partition "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" comdat($mainn5) align 2 gc "lVE" prefix <2 x half> insertelement (<2 x half> <half 0xH005D, half poison>, half 0xH0007, i32 10) prologue ptr @x.1n17 personality i32 2

; Function Attrs: minsize
define cc111 nosanitize_coverage optnone "main173"="main" x86_fp80 @4(...) unnamed_addr addrspace(5) #1 {
"9":
  %0 = select i1 %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En75", i128 poison, i128 poison, !dbg !88, !range !8, !\FFkind !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49)
  %1 = bitcast <1 x float> <float 0x36A0000000000000> to <1 x i32>, !dbg !88, !invariant.load !5
  %"\22\\\0A204" = addrspacecast ptr addrspace(1) @mainn15 to ptr, !dbg !88, !type !2, !annotation !8
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En75" = fcmp ninf arcp afn ogt bfloat undef, undef, !dbg !89
  %2 = fneg nsz afn double 1.111650e-321, !dbg !89, !llvm.loop !9, !callsite !5, !\FFkind !7
  cleanupret from %14 unwind to caller

3:                                                ; preds = %19
  %4 = musttail call aarch64_vector_pcs i16 @3(...) [ "gc-live"() ], !dbg !90, !associated !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49), !memprof !12
  %5 = insertvalue %_ZN4core3fmt5write213 poison, half undef, 1, !dbg !91
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En77" = freeze ptr %10, !dbg !92, !alias.scope !9, !my.kind !6, !a\20kind !3
  %6 = catchswitch within %"143" [] unwind to caller, !dbg !92, !func_sanitize !5, !memprof !5, !\FFkind !12

7:                                                ; preds = %13, %13
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" = freeze double %2, !dbg !92
  store atomic bfloat 0xR0015, ptr %"\22\\\0A204" syncscope("\22\\\0A208") seq_cst, align 67108864
  %"\02\F9" = insertelement <2 x x86_fp80> %"\02\F9", x86_fp80 0xK0011FFFFFFFFFFFFFFFE, i32 0, !dbg !93
  %8 = icmp eq ptr %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En77", %"\22\\\0A204", !dbg !93, !tbaa.struct !0, !type !12, !llvm.access.group !9
  %9 = insertvalue { i8, double } { i8 1, double 7.658010e-322 }, double %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", 1
  %10 = extractelement <2 x ptr> getelementptr (%"a b158", <2 x ptr> undef, <2 x i8> <i8 -1, i8 85>, inrange i32 0), i32 10, !dbg !93
  %11 = getelementptr i115, ptr addrspace(5) @4, i115 -76907022579421008143218376704, !noalias !0, !section_prefix !10, !DIAssignID !10
  %12 = extractelement <1 x ppc_fp128> poison, i128 %0, !dbg !94
  br label %13, !dbg !95

13:                                               ; preds = %19, %7
  %14 = cleanuppad within %18 [double %2]
  %15 = tail call aarch64_vector_pcs i115 (i115, bfloat, ...) @x.1n17(i115 nosanitize_coverage optnone "main173"="main" -2596108805517111308420852817592319, bfloat nosanitize_coverage optnone "main173"="main" 0xRFFFE), !dbg !95
  %16 = extractelement <2 x double> <double 1.142820e-319, double 4.633100e-319>, i32 132, !dbg !96, !\FFkind !8
  %17 = call reassoc arcp cc111 addrspace(5) x86_fp80 (...) @4(i1 %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En75"), !dbg !97
  %18 = catchpad within %"143" [], !kcfi_type !10, !my.kind !9
  fence syncscope("\00176") acquire
  %"143" = musttail call ghccc nosanitize_coverage optnone "main173"="main" addrspace(16777215) token (metadata, ...) @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"(metadata !4, i1 %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En75", ppc_fp128 %12, ...) #1 [ "funclet"(ptr %10) ], !dbg !98, !llvm.loop !12, !kcfi_type !7
  switch i8 1, label %19 [
    i8 -8, label %7
    i8 -96, label %7
  ], !prof !6, !irr_loop !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49)

19:                                               ; preds = %19, %13
  %_ZN4core3fmt5writen81 = fcmp ueq float 0x373FF80000000000, 0x36A0000000000000, !dbg !99
  switch i32 poison, label %19 [
    i32 -1, label %"9"
    i32 0, label %3
    i32 3, label %"9"
    i32 78, label %13
  ], !dbg !99
}

; Argument 0: !pcsections !11
; Argument 0: !\FFkind !1
; Argument 0: !custom !8
; Function Attrs: minsize
define available_externally hidden dllexport msp430_intrcc nosanitize_coverage optnone "main173"="main" i115 @x.1n17(i115 %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E174", bfloat %0, ...) local_unnamed_addr #1 section "x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1" comdat($mainn5) align 2147483648 gc "9" prologue ptr @"\00107" personality i32 2 {
  %2 = callbr x86_regcallcc %main (i115, i8, {}, ...) @_ZN4core3fmt5writen9(i115 %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E174", i8 optnone signext "_ZN4core3fmt5write"="A" 1, {} zeroinitializer, i115 %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E174", i115 %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E174") [ "my tag"() ]
          to label %1 [label %1, label %1], !dbg !100

3:                                                ; preds = %6, %3
  %4 = cmpxchg weak volatile ptr addrspace(16777215) @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", ptr @"\22\\\0An10", ptr null syncscope("\B1\FB\9D\9C") release monotonic, align 1024
  %_ZN4core3fmt5write223 = cmpxchg volatile ptr no_cfi @x.1n17, ptr @x.1n17, ptr null syncscope("main") release acquire, align 536870912, !dbg !101, !irr_loop !11, !callsite !10
  %mainn84 = insertelement <4 x i8> <i8 1, i8 7, i8 1, i8 1>, i8 1, i16 -4858, !dbg !102, !prof !11, !vcall_visibility !12
  %5 = catchswitch within none [label %1, label %3] unwind to caller, !dbg !103

6:                                                ; No predecessors!
  %7 = fneg reassoc nnan ninf contract <4 x float> %7
  %8 = select i1 true, %main %2, %main %8, !dbg !104
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9En85" = getelementptr inbounds %main, ptr poison, <1 x i32> insertelement (<1 x i32> zeroinitializer, i32 10, i32 0), i32 1, !dbg !105
  %mainn86 = lshr exact <2 x i32> %mainn86, <i32 0, i32 -142>
  %9 = call cc121 i115 (i115, bfloat, ...) @x.1n17(i115 %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E174", bfloat 0xRFFFE, <4 x i8> %mainn84) [ "funclet"() ]
  %10 = extractelement <4 x double> <double 0x7878787878787878, double 0x7878787878787878, double 0x7878787878787878, double 0x7878787878787878>, i32 10, !invariant.load !0, !llvm.access.group !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49)
  br i1 true, label %3, label %1, !dbg !106
}

attributes #0 = { nosanitize_coverage optnone "main173"="main" }
attributes #1 = { minsize }

!n87 = !{!0}
!all = !{!1, !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49), !2, !0, !3, !4, !5, !7, !6, !8, !9, !10, !12, !11}

!0 = distinct !DIDerivedType(tag: DW_TAG_SUN_codeflags, name: "@J", line: 79, baseType: null, align: 2, offset: 194, annotations: !1)
!1 = distinct !{ptr blockaddress(@x.1n17, %3), !""}
!2 = !DIGenericSubrange()
!3 = distinct !{null, <2 x half> insertelement (<2 x half> <half 0xH005D, half poison>, half 0xH0007, i32 10), !2, !"M\82\93"}
!4 = distinct !DIStringType(tag: DW_TAG_GNU_formal_parameter_pack, name: "\00", size: 7003892, align: 2, encoding: DW_ATE_signed)
!5 = distinct !DILocalVariable(name: "2", arg: 1, scope: ptr @"\22\\\0An16", line: 4294967295, type: !2, flags: DIFlagAppleBlock | DIFlagArtificial, align: 7, annotations: !6)
!6 = distinct !DIAssignID()
!7 = !{!2}
!8 = !{ptr @"\22\\\0An11", null, i115 -76907022579421008143218376704}
!9 = !DINamespace(name: "\0037", scope: null, exportSymbols: true)
!10 = !{!11, <1 x ptr addrspace(16777215)> insertelement (<1 x ptr addrspace(16777215)> zeroinitializer, ptr addrspace(16777215) @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", i115 5182195423765671209030409304168163)}
!11 = !DILocation(line: 4294967295, column: 1, scope: !4)
!12 = distinct !DINamespace(scope: !1)
!13 = !DILocation(line: 4, column: 174, scope: !2, isImplicitCode: true)
!14 = !DILocation(line: 3, column: 174, scope: !2, isImplicitCode: true)
!15 = !DILocation(line: 4, column: 95, scope: !2, isImplicitCode: true)
!16 = !DILocation(line: 4, column: 95, scope: !2, inlinedAt: !5, isImplicitCode: true)
!17 = !DILocation(line: 8, column: 95, scope: !2, inlinedAt: !5, isImplicitCode: true)
!18 = !DILocation(line: 2147483647, column: 95, scope: !9, inlinedAt: !5, isImplicitCode: true)
!19 = !DILocation(line: 2, column: 95, scope: !9, inlinedAt: !5, isImplicitCode: true)
!20 = !DILocation(line: 1, column: 1, scope: !10, inlinedAt: !2)
!21 = !DILocation(line: 1, column: 189, scope: !10, inlinedAt: !2)
!22 = !DILocation(line: 1, column: 189, scope: !4, inlinedAt: !2)
!23 = !DILocation(line: 4294967295, column: 189, scope: !4, inlinedAt: !2)
!24 = !DILocation(line: 4294967295, scope: !4)
!25 = !DILocation(line: 215, scope: !4, isImplicitCode: true)
!26 = !DILocation(line: 216, scope: !4, isImplicitCode: true)
!27 = !DILocation(line: 216, scope: !4)
!28 = !DILocation(line: 149, scope: !4)
!29 = !DILocation(line: 149, column: 14992, scope: !9)
!30 = !DILocation(line: 512, column: 14992, scope: !9)
!31 = !DILocation(line: 512, column: 5, scope: !9)
!32 = !DILocation(line: 512, column: 5, scope: !6)
!33 = !DILocation(line: 512, column: 1, scope: !8)
!34 = !DILocation(line: 511, column: 1, scope: !8)
!35 = !DILocation(line: 1, column: 1, scope: !11, inlinedAt: !2, isImplicitCode: true)
!36 = !DILocation(line: 2, column: 1, scope: !11, inlinedAt: !2, isImplicitCode: true)
!37 = !DILocation(line: 4227864, column: 1, scope: !11, inlinedAt: !4, isImplicitCode: true)
!38 = !DILocation(line: 4227867, column: 6, scope: !11, inlinedAt: !4, isImplicitCode: true)
!39 = !DILocation(line: 4227867, column: 6, scope: !11, inlinedAt: !4)
!40 = !DILocation(line: 4227867, column: 6, scope: !11, inlinedAt: !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49))
!41 = !DILocation(line: 255, column: 7, scope: !11, inlinedAt: !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49))
!42 = !DILocation(line: 255, column: 7, scope: !3, inlinedAt: !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49))
!43 = !DILocation(line: 1, column: 4, scope: !11)
!44 = !DILocation(line: 1, column: 34, scope: !11)
!45 = !DILocation(line: 4294967295, column: 34, scope: !11)
!46 = !DILocation(line: 4294967295, column: 1, scope: !11)
!47 = !DILocation(line: 0, column: 1, scope: !12)
!48 = !DILocation(line: 4294967295, column: 1, scope: !12)
!49 = !DILocation(line: 2, column: 1, scope: !12)
!50 = !DILocation(line: 4, column: 1, scope: !12)
!51 = !DILocation(line: 131072, column: 1, scope: !12)
!52 = !DILocation(line: 131072, column: 1, scope: !12, inlinedAt: !4)
!53 = !DILocation(line: 4294967294, column: 250, scope: !12, inlinedAt: !4)
!54 = !DILocation(line: 1, column: 1, scope: !1)
!55 = !DILocation(line: 1, column: 1, scope: !1, inlinedAt: !12)
!56 = !DILocation(line: 1, column: 251, scope: !12, inlinedAt: !12, isImplicitCode: true)
!57 = !DILocation(line: 30, column: 6, scope: !12, inlinedAt: !12, isImplicitCode: true)
!58 = !DILocation(line: 30, column: 65534, scope: !12, inlinedAt: !12, isImplicitCode: true)
!59 = !DILocation(line: 30, column: 189, scope: !12, inlinedAt: !12)
!60 = !DILocation(line: 7, column: 166, scope: !12, inlinedAt: !12, isImplicitCode: true)
!61 = !DILocation(line: 7, column: 65534, scope: !12, inlinedAt: !12, isImplicitCode: true)
!62 = !DILocation(line: 1, column: 65534, scope: !12, inlinedAt: !12, isImplicitCode: true)
!63 = !DILocation(line: 4, column: 65534, scope: !12, inlinedAt: !12, isImplicitCode: true)
!64 = !DILocation(line: 1, column: 65535, scope: !12, inlinedAt: !12, isImplicitCode: true)
!65 = !DILocation(line: 1, column: 65535, scope: !10, inlinedAt: !12, isImplicitCode: true)
!66 = !DILocation(line: 1, column: 9, scope: !1)
!67 = !DILocation(line: 0, column: 9, scope: !0)
!68 = !DILocation(line: 148, column: 9, scope: !0, inlinedAt: !2)
!69 = !DILocation(line: 151, column: 9, scope: !0, inlinedAt: !2)
!70 = !DILocation(line: 151, column: 9, scope: !10, inlinedAt: !2, isImplicitCode: true)
!71 = !DILocation(line: 151, column: 9, scope: !9, inlinedAt: !2)
!72 = !DILocation(line: 151, column: 64, scope: !9, inlinedAt: !2, isImplicitCode: true)
!73 = !DILocation(line: 151, column: 64, scope: !9, isImplicitCode: true)
!74 = !DILocation(line: 15, column: 64, scope: !9, isImplicitCode: true)
!75 = !DILocation(line: 15, column: 64, scope: !9)
!76 = !DILocation(line: 0, column: 64, scope: !9)
!77 = !DILocation(line: 1, column: 1, scope: !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49))
!78 = !DILocation(line: 2, column: 1, scope: !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49))
!79 = !DILocation(line: 5, column: 1, scope: !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49))
!80 = !DILocation(line: 4, column: 1, scope: !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49))
!81 = !DILocation(line: 4, column: 65535, scope: !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49))
!82 = !DILocation(line: 4, column: 65535, scope: !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49), inlinedAt: !9)
!83 = !DILocation(line: 3, column: 99, scope: !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49), inlinedAt: !9, isImplicitCode: true)
!84 = !DILocation(line: 3, column: 4097, scope: !DIExpression(18446744073709551614, 5, 0, 3, 6, 7, 2, 5, 44, 1, 91, 18446744073709551614, 5, 6, 1462373929991763, 5, 6, 151, 4, 1, 18446744073709551614, 32767, 2, 4, 367038766044602, 18446744073709551614, 5, 9, 0, 5, 95, 18446744073709551614, 33799959, 18446744073709551614, 254, 3, 18446744073709551614, 1, 2093615633, 18446744073709551614, 675732, 33, 5, 102, 17179869184, 6, 609017666459647304, 49), inlinedAt: !11, isImplicitCode: true)
!85 = !DILocation(line: 111, column: 1, scope: !12, isImplicitCode: true)
!86 = !DILocation(line: 110, column: 32767, scope: !12, inlinedAt: !1, isImplicitCode: true)
!87 = !DILocation(line: 113, column: 32767, scope: !12, inlinedAt: !1, isImplicitCode: true)
!88 = !DILocation(line: 5, column: 129, scope: !3)
!89 = !DILocation(line: 4294967294, column: 129, scope: !3)
!90 = !DILocation(line: 4294967294, column: 129, scope: !11)
!91 = !DILocation(line: 4294967294, column: 1, scope: !6)
!92 = !DILocation(line: 0, column: 17, scope: !6)
!93 = !DILocation(line: 2, column: 5, scope: !6)
!94 = !DILocation(line: 2, column: 191, scope: !6)
!95 = !DILocation(line: 2, column: 191, scope: !6, inlinedAt: !10)
!96 = !DILocation(line: 2, column: 6, scope: !10, inlinedAt: !10)
!97 = !DILocation(line: 2, column: 3, scope: !10, inlinedAt: !10)
!98 = !DILocation(line: 2, column: 1, scope: !10, inlinedAt: !10)
!99 = !DILocation(line: 128, column: 155, scope: !10, inlinedAt: !10)
!100 = !DILocation(line: 169, column: 1, scope: !11)
!101 = !DILocation(line: 7786230, column: 17, scope: !11)
!102 = !DILocation(line: 7786233, column: 65534, scope: !11)
!103 = !DILocation(line: 7786233, column: 4, scope: !11, inlinedAt: !6)
!104 = !DILocation(line: 7786232, column: 65534, scope: !11, inlinedAt: !6)
!105 = !DILocation(line: 7786232, column: 65534, scope: !11, inlinedAt: !12, isImplicitCode: true)
!106 = !DILocation(line: 7786234, column: 65534, scope: !12, inlinedAt: !12, isImplicitCode: true)
