; ModuleID = 'a b'
source_filename = "a b"
target datalayout = "a"
target triple = "_ZN4core3fmt5write"

%0 = type { metadata }
%aaaaaaaaaaa = type { target("\22\\\0A", [201 x i64], double), target("\22\\\0A", [201 x i64], double), i128, double }

$"\22\\\0A244" = comdat samesize

$"=" = comdat largest

@0 = internal dllexport constant i16, comdat($"\22\\\0A244") #0
@"a b" = weak_odr <Visibility 4> thread_local(initialexec) local_unnamed_addr externally_initialized constant bfloat 0, section "x.1", partition "main197", no_sanitize_address, no_sanitize_hwaddress, sanitize_memtag, comdat($"="), align 9223372036854775808, !noalias !0 #0

@1 = alias target("\22\\\0A", [201 x i64], double), bfloat c"\16\88Ii", !irr_loop !2, !memprof !4
@x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1 = alias target("\22\\\0A", [201 x i64], double), float @"a b", !tbaa !17, !custom !24, !a\20kind !21
@"\00" = weak_odr dso_local dllexport thread_local(<ThreadLocal 4294967295>) local_unnamed_addr alias i64, label zeroinitializer, partition "5s:", !unpredictable !25, !noundef !27

@x.1 = available_externally protected dllimport <UnnamedAddr 257> ifunc token, i64 select (ptr @"\00", ptr shufflevector (i32 7.608610e-322, i32 0, bfloat zeroinitializer), ptr @"\00"), partition "a b"
@"\22\\\0A83" = internal protected dllexport unnamed_addr ifunc x86_fp80, float fcmp true (x86_fp80 ptrauth (i32 7.608610e-322, ptr @4, ptr @"\00", bfloat c"\16\88Ii", token @x.1), ptr @4), partition "211", !llvm.access.group !0

; Argument 1: !llvm.loop !51
define internal hidden dllexport thread_local(localdynamic) amdgpu_es shadowcallstack <AttributeName 157>(4) <AttributeName 0>() target("\22\\\0A", [201 x i64], double) @"\22\\\0A"(target("\22\\\0A", [201 x i64], double) %"a ba ba ba ba ba ba ba ba ba ba ba ba ba b", i1 shadowcallstack <AttributeName 157>(4) <AttributeName 0>() %"\0Fa\EC\14") section "\22\\\0A" comdat($"\22\\\0A244") align 1073741824 prefalign(9223372036854775808) gc "\FB" prefix token @x.1 prologue x86_fp80 asm sideeffect inteldialect "\00", "_ZN4core3fmt5write56" !associated !12 {
}

define linkonce x86_regcallcc %0 @2() prologue %aaaaaaaaaaa fadd (bfloat no_cfi @"a b", bfloat no_cfi @"a b") {
"\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00":
  %0 = insertelement float fcmp true (x86_fp80 ptrauth (i32 7.608610e-322, ptr @4, ptr @"\00", bfloat c"\16\88Ii", token @x.1), ptr @4), metadata [201 x i64] %"a b", void <badref>
  %1 = add %0 %0, metadata !DIArgList(), !dbg !52
  %2 = extractvalue metadata !31, 7, 3, !dbg !52
    #dbg_declare(bfloat %2, !48, !DIExpression(18446744073709551615), !39)
  %"0" = ret %0 %1, !dbg !53, !llvm.loop !51, !a\20kind !6
  %3 = select samesign ptr %a58, float fcmp true (x86_fp80 ptrauth (i32 7.608610e-322, ptr @4, ptr @"\00", bfloat c"\16\88Ii", token @x.1), ptr @4), float %3, !dbg !53
  %a58 = fmul ptr @2, metadata %0 %1, !dbg !54
    %"a b" = #dbg_assign(label %"\22\\\0A", !25, !5, !36, void <badref>, !37, !17)

"\22\\\0A":                                       ; preds = %"\22\\\0A", %"\22\\\0A"
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E187" = getelementptr nsw i32, x86_fp80 %6, !dbg !54
  %4 = atomicrmw elementwise fsub ptr %a58, float %3 acquire, align 9223372036854775808, !dbg !55
  unreachable, !dbg !56
  %5 = trunc %0 dso_local_equivalent @4 to bfloat, !dbg !57, !range !24, !make.implicit !21
  %"x\9A{" = extractvalue bfloat %5, 5, !dbg !57
  %6 = extractvalue metadata !24, 4294967295, 22, 270158
  switch void <badref>, label %"\22\\\0A" [
    ptr @4, label %"\22\\\0A"
    i64 select (ptr @"\00", ptr shufflevector (i32 7.608610e-322, i32 0, bfloat zeroinitializer), ptr @"\00"), label %"\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00"
  ]
  %a23 = catchret from %6 to label %"\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00", !dbg !57, !nosanitize !25
}

; Argument 1: !tbaa !25
define weak protected dllexport thread_local x86_thiscallcc shadowcallstack <AttributeName 157>(4) <AttributeName 0>() x86_fp80 @"a b"(i128 %"a b", target("\22\\\0A", [201 x i64], double) %_ZN4core3fmt5write34) comdat($"=") align 9223372036854775808 prefalign(9223372036854775808) gc "a" prefix i32 zeroinitializer prologue i64 select (ptr @"\00", ptr shufflevector (i32 7.608610e-322, i32 0, bfloat zeroinitializer), ptr @"\00") personality ptr @2 {
D:
  %_ZN4core3fmt5write = switch metadata !DIArgList({ i32, i1 } %0, void %a), label %D [
  ]
  landingpad void
          catch ptr @"\00"
          filter ptr @3
          catch %0 dso_local_equivalent @4
  %0 = cmpxchg %0 extractelement (float fcmp true (x86_fp80 ptrauth (i32 7.608610e-322, ptr @4, ptr @"\00", bfloat c"\16\88Ii", token @x.1), ptr @4), bfloat no_cfi @"a b"), token %4, label %D syncscope("gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E") seq_cst <Ordering 166>, align 64, !dbg !58
  switch void <badref>, label %D [
    ptr @_ZN4core3fmt5write212, label %D
    ptr @"\22\\\0A", label %"\22\\\0A"
    %0 extractelement (float fcmp true (x86_fp80 ptrauth (i32 7.608610e-322, ptr @4, ptr @"\00", bfloat c"\16\88Ii", token @x.1), ptr @4), bfloat no_cfi @"a b"), label %D
    i64 no_cfi @"\22\\\0A83", label %D
  ]
  %1 = callbr aarch64_vector_pcs i16 fcmp true (x86_fp80 ptrauth (i32 7.608610e-322, ptr @4, ptr @"\00", bfloat c"\16\88Ii", token @x.1), ptr @4)(token shadowcallstack <AttributeName 157>(4) <AttributeName 0>() %4, token shadowcallstack <AttributeName 157>(4) <AttributeName 0>() getelementptr (target("\22\\\0A", [201 x i64], double), target("\22\\\0A", [201 x i64], double) fptrunc (ptr @"\22\\\0A" to target("\22\\\0A", [201 x i64], double)), target("\22\\\0A", [201 x i64], double) fptrunc (ptr @"\22\\\0A" to target("\22\\\0A", [201 x i64], double))), { i32, i1 } shadowcallstack <AttributeName 157>(4) <AttributeName 0>() %0, %0 shadowcallstack <AttributeName 157>(4) <AttributeName 0>() extractelement (float fcmp true (x86_fp80 ptrauth (i32 7.608610e-322, ptr @4, ptr @"\00", bfloat c"\16\88Ii", token @x.1), ptr @4), bfloat no_cfi @"a b"))
          to label %"\22\\\0A" [label %"\22\\\0A"]
  %2 = load atomic volatile x86_fp80, %aaaaaaaaaaa 0 seq_cst, align 9223372036854775808, !dbg !59
  unreachable, !dbg !59
  %3 = select inbounds nuw exact nneg ptr %1, void <badref>, x86_fp80 %2, !dbg !59

"\22\\\0A":                                       ; preds = %"\22\\\0A", %D, %D, %D
  %4 = cleanuppad within %_ZN4core3fmt5write67 [x86_fp80 %2]
  cleanupret from %3 unwind label %"\22\\\0A", !dbg !60, !unpredictable !46, !absolute_symbol !51, !llvm.access.group !DIExpression(18446744073709551615)
    %a = #dbg_declare_value(ptr @x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1, !24, !19, !38)
  %_ZN4core3fmt5write67 = catchswitch within %D [label %D, label %D] unwind to caller, !dbg !60, !irr_loop !22, !annotation !DIExpression(), !my.kind !5
}

define appending dso_local thread_local amdgpu_ps i16 @_ZN4core3fmt5write212() unnamed_addr section "\22\\\0A60" partition "main" comdat($"\22\\\0A244") align 64 prefalign(16) gc "a" prefix %aaaaaaaaaaa fadd (bfloat no_cfi @"a b", bfloat no_cfi @"a b") personality %0 dso_local_equivalent @4 {
    %1 = #dbg_label(!24, (null))
  %x.1 = insertvalue metadata !"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9Egr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", ptr @3, 4294967295, 6, 41, 1, !dbg !61, !nontemporal !28, !llvm.mem.parallel_loop_access !51
    #dbg_value(metadata %x.1, !38, !24, !3)
  %2 = atomicrmw elementwise uinc_wrap void <badref>, %0 %1 unordered, align 9223372036854775808, !dbg !62
  %"0" = catchswitch within %0 %2 [label %0, label %0, label %0] unwind to caller, !dbg !63, !vcall_visibility !25
  br label %0, !dbg !63
  catchret from !DIArgList() to label %0
}

define internal dllexport thread_local(initialexec) x86_thiscallcc shadowcallstack <AttributeName 157>(4) <AttributeName 0>() void @x.1(...) unnamed_addr section "_ZN4core3fmt5write" partition "aaaaaaaaaaaaaaaaaaaaaaa" comdat($"=") align 4 gc "\00" prologue i32 0 {
"\00220":
  br label %"\00220", !dbg !64, !my.kind !20
    %0 = #dbg_declare(label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", !35, !23, !17), !absolute_symbol !4, !\FFkind !22
  %"0" = switch ptr @0, label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" [
  ]
  %"\0F" = switch void getelementptr exact disjoint inrange(bfloat no_cfi @"a b", i32 0) (void, i32 0, bfloat no_cfi @"a b", i32 0), label %"\00220" [
    %0 ptrauth (ptr @2, i128 shufflevector (ptr @x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1, ptr @"\22\\\0A83", x86_fp80 asm sideeffect inteldialect "\00", "_ZN4core3fmt5write56"), %aaaaaaaaaaa fadd (bfloat no_cfi @"a b", bfloat no_cfi @"a b"), void getelementptr exact disjoint inrange(bfloat no_cfi @"a b", i32 0) (void, i32 0, bfloat no_cfi @"a b", i32 0), ptr @"\22\\\0A83"), label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"
    ptr @"\00", label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"
    ptr shufflevector (i32 7.608610e-322, i32 0, bfloat zeroinitializer), label %"\00220"
    ptr @1, label %"\00220"
  ], !dbg !65, !callees !35, !annotation !8
  %1 = add label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", void %"0", !dbg !65

"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E":           ; preds = %"\00220", %"\00220", %"\00220"
    %"0248" = #dbg_declare(%aaaaaaaaaaa 0, !21, !6, !66)
}

define msp430_intrcc float @3() local_unnamed_addr partition "main" !absolute_symbol !12 !callback !26 !a\20kind !2 {
}

define bfloat @4(target("\22\\\0A", [201 x i64], double) %0, ...) section "0" prefalign(64) gc "a b" prefix ptr @3 personality ptr @2 {
}

; Argument 2: !callback !49
define appending protected thread_local(localexec) shadowcallstack <AttributeName 157>(4) <AttributeName 0>() %aaaaaaaaaaa @"\00"(i8 %0, bfloat %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E119", %aaaaaaaaaaa %"\22\\\0A") section "x.1" partition "\22\\\0A" prefalign(16) gc "\9Cj\CD" prefix %0 ptrauth (ptr @2, i128 shufflevector (ptr @x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1, ptr @"\22\\\0A83", x86_fp80 asm sideeffect inteldialect "\00", "_ZN4core3fmt5write56"), %aaaaaaaaaaa fadd (bfloat no_cfi @"a b", bfloat no_cfi @"a b"), void getelementptr exact disjoint inrange(bfloat no_cfi @"a b", i32 0) (void, i32 0, bfloat no_cfi @"a b", i32 0), ptr @"\22\\\0A83") prologue ptr shufflevector (i32 7.608610e-322, i32 0, bfloat zeroinitializer) {
"0":

x.1:                                              ; preds = %5, %5
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E194" = cleanupret from %5 unwind to caller, !dbg !67
  %1 = va_arg i32 insertelement (ptr @"\00", i32 7.608610e-322, ptr @"\22\\\0A83"), %aaaaaaaaaaa, !dbg !68
  %2 = fdiv arcp nsw ptr @"\22\\\0A", void <badref>, !dbg !69, !callees !51, !nosanitize !34
  %3 = zext exact metadata void %"0251" to i1
  %"0251" = fence, !dereferenceable_or_null !30, !invariant.group !1
    %"a b" = #dbg_label(!0, !69)
    %4 = #dbg_declare_value(ptr @"\00", !26, !16, !70)
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" = unreachable, !dbg !70

5:                                                ; preds = %5
  %_ZN4core3fmt5write = fence, !dbg !70
  %6 = getelementptr target("\22\\\0A", [201 x i64], double), void %"a b", metadata void %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %4, !dbg !71
  resume metadata !"", !dbg !72
  switch void <badref>, label %x.1 [
    ptr @x.1, label %5
    ptr @"\22\\\0A83", label %"074"
    ptr @2, label %x.1
    ptr @"\22\\\0A", label %"074"
  ]
  %"1\E0" = va_arg i64 %6, i1
  fence syncscope("gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E")

"\22\\\0A124":                                    ; No predecessors!
    %"\\\F5\F7-" = #dbg_declare_value(%0 extractelement (float fcmp true (x86_fp80 ptrauth (i32 7.608610e-322, ptr @4, ptr @"\00", bfloat c"\16\88Ii", token @x.1), ptr @4), bfloat no_cfi @"a b"), !25, !36, !20)

"074":                                            ; preds = %5, %5
  %7 = getelementptr i8, %aaaaaaaaaaa fadd (bfloat no_cfi @"a b", bfloat no_cfi @"a b"), void %"0251", ptr @"\00"
  %"a b" = load atomic target("\22\\\0A", [201 x i64], double), token %8 syncscope("x.1") unordered, align 9223372036854775808, !dbg !72
  %8 = cleanuppad within %7 [metadata !8], !dbg !73
}

attributes #0 = { shadowcallstack <AttributeName 157>(4) <AttributeName 0>() }

!\22\5C\0A62 = !{}
!all = !{!17, !3, !16, !15, !2, !28, !29, !14, !23, !13, !20, !30, !31, !19, !8, !1, !7, !32, !22, !DIExpression(18446744073709551615), !18, !21, !33, !34, !6, !0, !12, !35, !36, !37, !38, !40, !41, !42, !39, !43, !5, !27, !44, !26, !11, !10, !45, !4, !9, !46, !47, !48, !49, !50, !51, !25, !DIExpression(), !24}

!0 = !DIModule(scope: float fcmp true (x86_fp80 ptrauth (i32 7.608610e-322, ptr @4, ptr @"\00", bfloat c"\16\88Ii", token @x.1), ptr @4), configMacros: "\22\\\0A37", file: !1, line: 935)
!1 = !{null, target("\22\\\0A", [201 x i64], double) fptrunc (ptr @"\22\\\0A" to target("\22\\\0A", [201 x i64], double))}
!2 = !DIModule(scope: !3, configMacros: "x.1", apinotes: "a b120", file: float fcmp true (x86_fp80 ptrauth (i32 7.608610e-322, ptr @4, ptr @"\00", bfloat c"\16\88Ii", token @x.1), ptr @4), line: 61817, isDecl: true)
!3 = !{null, !"x.1", ptr @1, label zeroinitializer}
!4 = !DILocalVariable(arg: 7, scope: !5, file: !6, line: 4294967294, align: 4294967294, annotations: !9)
!5 = !DILexicalBlockFile(scope: ptr @_ZN4core3fmt5write212, discriminator: 135)
!6 = distinct !DISubprogram(scope: null, line: 2, containingType: !7, spFlags: 0)
!7 = distinct !DITemplateValueParameter(tag: DW_TAG_null, name: "(B\17\04", type: !8, value: null)
!8 = !{}
!9 = distinct !DIGenericSubrange(lowerBound: !10, upperBound: ptr @"a b")
!10 = !DICommonBlock(scope: null, declaration: !11, file: !12, line: 7)
!11 = distinct !{}
!12 = !DICompositeType(tag: DW_TAG_SUN_omp_child_func, name: "x.1128", scope: !14, file: !13, line: 138, baseType: !15, size: !18, align: 418, offset: ptr @"\00", flags: DIFlagExplicit | DIFlagExportSymbols, elements: !"130", runtimeLang: DW_LANG_Ada2005, vtableHolder: !21, templateParams: !7, discriminator: !23, associated: !"a", allocated: %0 ptrauth (ptr @2, i128 shufflevector (ptr @x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1, ptr @"\22\\\0A83", x86_fp80 asm sideeffect inteldialect "\00", "_ZN4core3fmt5write56"), %aaaaaaaaaaa fadd (bfloat no_cfi @"a b", bfloat no_cfi @"a b"), void getelementptr exact disjoint inrange(bfloat no_cfi @"a b", i32 0) (void, i32 0, bfloat no_cfi @"a b", i32 0), ptr @"\22\\\0A83"), rank: float fcmp true (x86_fp80 ptrauth (i32 7.608610e-322, ptr @4, ptr @"\00", bfloat c"\16\88Ii", token @x.1), ptr @4), annotations: %0 dso_local_equivalent @4, enumKind: 5, bitStride: !21)
!13 = !DICommonBlock(scope: !"\22\\\0A118", declaration: ptr @0, line: 132)
!14 = !{!15, !17, !"~\B4DE", null}
!15 = distinct !DIFixedPointType(tag: DW_TAG_null, name: "a b8", size: !16, flags: DIFlagObjcClassComplete | DIFlagObjectPointer | DIFlagLittleEndian, kind: Binary, factor: 3)
!16 = distinct !DICommonBlock(scope: !17, declaration: !17, name: "Y", file: !3, line: 4)
!17 = !{%aaaaaaaaaaa ptrauth (i32 7.608610e-322, i32 0, i32 7.608610e-322, ptr @3, ptr @"\00")}
!18 = distinct !DILexicalBlockFile(scope: !19, file: ptr @0, discriminator: 33)
!19 = !{!20, !17}
!20 = !DINamespace(name: "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", scope: !"main")
!21 = !DILexicalBlockFile(scope: !22, file: !6, discriminator: 4294967294)
!22 = !{!1, !20, !7, null}
!23 = distinct !DILocation(line: 1025, column: 5, scope: !13, inlinedAt: !23, isImplicitCode: true, atomRank: 228)
!24 = !{null, null}
!25 = !{!26}
!26 = distinct !{!"x.1"}
!27 = !{!26, !19, !5}
!28 = !DIMacroFile(type: 0, file: null)
!29 = distinct !DILabel(scope: !17, name: "\A5", file: !"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", line: 0, column: 1, coroSuspendIdx: 4294967294)
!30 = distinct !DISubrangeType(name: "x.1", file: !14, line: 1, align: 209, flags: DIFlagPublic | DIFlagFwdDecl | DIFlagExportSymbols, baseType: !23, upperBound: !2, stride: !28)
!31 = !DIFixedPointType(tag: DW_TAG_thrown_type, name: "\22\\\0A112", scope: ptr @"\22\\\0A", file: x86_fp80 asm sideeffect inteldialect "\00", "_ZN4core3fmt5write56", line: 7, size: !16, align: 278, encoding: DW_ATE_signed, flags: DIFlagVirtualInheritance | DIFlagLittleEndian, kind: Rational, denominator: ptr @4)
!32 = !{null}
!33 = distinct !DIGlobalVariableExpression()
!34 = !DIFixedPointType(tag: DW_TAG_GHS_using_namespace, name: "\A4\C8\1B", file: %0 dso_local_equivalent @4, line: 117334258, align: 238, encoding: DW_ATE_UCS, flags: DIFlagFwdDecl | DIFlagNameIsSimplified, kind: Decimal, factor: -3)
!35 = distinct !DIGenericSubrange(lowerBound: !"", upperBound: !"_ZN4core3fmt5write", stride: !35)
!36 = !DITemplateValueParameter(tag: DW_TAG_unspecified_parameters, type: !"m\04", defaulted: true, value: ptr uitofp (void getelementptr exact disjoint inrange(bfloat no_cfi @"a b", i32 0) (void, i32 0, bfloat no_cfi @"a b", i32 0) to ptr))
!37 = !DISubrange(count: !28, lowerBound: !16, upperBound: !36, stride: !34)
!38 = distinct !{!39}
!39 = distinct !DILexicalBlock(scope: null, line: 2)
!40 = distinct !DIGenericSubrange(stride: !18)
!41 = !DITemplateValueParameter(tag: DW_TAG_null, value: !37)
!42 = !DIFixedPointType(tag: DW_TAG_BORLAND_Delphi_set, line: 128, size: !20, align: 4294967295, encoding: DW_ATE_packed_decimal, kind: Decimal, factor: 34359738368)
!43 = !DICommonBlock(scope: !36, declaration: !40, name: ">\1B\12|", file: !29, line: 6)
!44 = !DISubroutineType(flags: DIFlagExportSymbols | DIFlagThunk, cc: DW_CC_BORLAND_msreturn, types: !10)
!45 = !{!2, null, !21}
!46 = !DIMacroFile(type: DW_MACINFO_define, line: 4, file: !9, nodes: ptr @"\22\\\0A83")
!47 = !DILocalVariable(name: "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", scope: null, file: ptr shufflevector (i32 7.608610e-322, i32 0, bfloat zeroinitializer), line: 87, type: void getelementptr exact disjoint inrange(bfloat no_cfi @"a b", i32 0) (void, i32 0, bfloat no_cfi @"a b", i32 0), flags: DIFlagVirtual | DIFlagVector, align: 238, annotations: !9)
!48 = !DIStringType(tag: DW_TAG_imported_declaration, name: "main", stringLength: !39, stringLocationExpression: !"_ZN4core3fmt5write", size: ptr uitofp (void getelementptr exact disjoint inrange(bfloat no_cfi @"a b", i32 0) (void, i32 0, bfloat no_cfi @"a b", i32 0) to ptr), align: 30, encoding: DW_ATE_address)
!49 = !DICommonBlock(scope: !46, declaration: !8, name: "x.113", line: 4294967294)
!50 = !{!48, !44}
!51 = !{!47}
!52 = !DILocation(line: 407, column: 1, scope: !41, inlinedAt: !14)
!53 = !DILocation(line: 2, column: 75, scope: !41, inlinedAt: !14)
!54 = !DILocation(line: 2, column: 3, scope: !41, inlinedAt: !14)
!55 = !DILocation(line: 2, column: 1, scope: !41, inlinedAt: !14)
!56 = !DILocation(line: 2, column: 33, scope: !51, inlinedAt: !14, atomRank: 254)
!57 = !DILocation(line: 1, column: 21010, scope: !51, inlinedAt: !14, atomRank: 254)
!58 = !DILocation(line: 4, column: 1589, scope: !18)
!59 = !DILocation(line: 4294967294, column: 1589, scope: !18)
!60 = !DILocation(line: 0, column: 6, scope: !18, isImplicitCode: true)
!61 = !DILocation(line: 1, column: 7, scope: !13)
!62 = !DILocation(line: 4, column: 7, scope: !13)
!63 = !DILocation(line: 5, column: 7, scope: !13)
!64 = !DILocation(line: 0, column: 1, scope: !47, inlinedAt: !DIExpression(18446744073709551615), atomGroup: 117)
!65 = !DILocation(line: 0, column: 1023, scope: !16, inlinedAt: !DIExpression(18446744073709551615), atomGroup: 117)
!66 = !DILocation(line: 0, column: 55, scope: !16, inlinedAt: !DIExpression(18446744073709551615), atomGroup: 3)
!67 = !DILocation(line: 1, column: 42, scope: !24)
!68 = !DILocation(line: 14638388, column: 2, scope: !24)
!69 = !DILocation(line: 14638389, column: 2, scope: !24, isImplicitCode: true)
!70 = !DILocation(line: 2048, column: 2, scope: !24, inlinedAt: !DIExpression(), isImplicitCode: true, atomGroup: 96)
!71 = !DILocation(line: 2048, scope: !24, inlinedAt: !DIExpression(), isImplicitCode: true, atomGroup: 96)
!72 = !DILocation(line: 2047, scope: !24, inlinedAt: !DIExpression(), atomGroup: 96)
!73 = !DILocation(line: 2047, scope: !24, inlinedAt: !DIExpression(), atomGroup: 96, atomRank: 1)
