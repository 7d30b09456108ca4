; ModuleID = 'a'
source_filename = "a"
target datalayout = "D"
target triple = "\00125"

%0 = type <{ label, x86_fp80, %main, x86_fp80 }>
%_ZN4core3fmt5write3 = type opaque
%main = type { i5, %main, %_ZN4core3fmt5write3 }
%"0" = type <{}>

$"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" = comdat any

@a = ifunc float, getelementptr nnan arcp inrange(i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a)), float @"\22\\\0A") (i0, i32 0, i32 0, float @"\22\\\0A", i32 0, i32 0)

; Argument 0: !noalias.addrspace !16
; Argument 0: !\FFkind !10
declare appending x86_fp80 @0(label, ...) partition "Xd"

; Argument 1: !call_target !14
; Argument 1: !custom !10
; Function Attrs: nonlazybind
define internal protected <DllStorage 4294967295> thread_local fastcc null_pointer_is_valid <AttributeName 0> inalloca(fp128 fp128 @1, i0 @a90) "\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A"="x.1" x86_fp80 @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"(%_ZN4core3fmt5write3 zeroext signext((float @"\22\\\0A", float @"\22\\\0A"), (0, float @"\22\\\0A")) %"0", %"0" inaccessiblemem_or_argmemonly(double) %main, i0 %main) local_unnamed_addr #0 section "x.1140" partition "_ZN4core3fmt5write" comdat align 16384 prefalign(65536) gc "_ZN4core3fmt5write199" prefix %main @a prologue i32 getelementptr nnan arcp inrange(i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a)), float @"\22\\\0A") (i0, i32 0, i32 0, float @"\22\\\0A", i32 0, i32 0) personality %main @0 {
}

define linkonce_odr hidden thread_local(localexec) riscv_vls_cc(65536) i0 @a90(...) section "\AE" partition "0" comdat($"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E") align 9223372036854775808 prefalign(9223372036854775808) gc "y" prefix i32 getelementptr nnan arcp inrange(i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a)), float @"\22\\\0A") (i0, i32 0, i32 0, float @"\22\\\0A", i32 0, i32 0) prologue i32 0 personality i128 zeroinitializer {
x.1:
    #dbg_value(label %"\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00", !3, !6, !24)
  br void <badref>, label %x.1, label %"\22\\\0A", !dbg !25
  %0 = callbr amdgpu_ps %_ZN4core3fmt5write3 udiv (i32 0, i0 select (i32 0, i32 0, %main @a))(token %1) [ ""(void <badref>), ""() ]
          to label %"\22\\\0A" [label %"a ba b", label %_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write]
  %"\E2" = fence syncscope("x.1") seq_cst

_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write: ; preds = %"\22\\\0A", %_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write, %x.1
    #dbg_value(label %"a ba b", !5, !8, !26)
  %"\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00" = insertelement label %"a ba b", i0 @a90, metadata !"\00187", !dbg !27
  %1 = catchswitch within %"\E2" [label %_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write] unwind label %"a ba b", !dbg !28, !absolute_symbol !18, !callee_type !10, !custom !17
    %_ZN4core3fmt5write = #dbg_label(!14, !15), !func_sanitize !5, !noalias.addrspace !11, !guid !6

"a ba b":                                         ; preds = %"\22\\\0A", %"\22\\\0A", %"\22\\\0A", %"\22\\\0A", %_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write, %x.1
  %2 = insertvalue i0 select (i32 0, i32 0, %main @a), metadata !13, 255, !dbg !29
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" = freeze label %x.1, !dbg !30, !callees !19
  fence syncscope("a b") unordered, !dbg !31
  %3 = call %0 !17(label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", void %_ZN4core3fmt5write, label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E")

"\22\\\0A":                                       ; preds = %"\22\\\0A", %x.1, %x.1
  %4 = uitofp nsw disjoint float @"\22\\\0A" to fp128
  %5 = extractvalue metadata !"main", 6, 117
  %6 = catchswitch within !18 [] unwind label %"\22\\\0A", !dbg !31
  %"\00" = indirectbr i0 select (i32 0, i32 0, %main @a), [label %x.1, label %"a ba b", label %"a ba b"], !dbg !32
  %"\22\\\0A" = invoke riscv_vls_cc(65536) ppc_fp128 %_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write()
          to label %"a ba b" unwind label %_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write, !dbg !32, !associated !16, !noalias.addrspace !11
  %7 = callbr aarch64_sme_preservemost_from_x2 fp128 %6(target("a b132", 268435455) %5, i128 zeroinitializer, i0 @a90, label %_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write)
          to label %"a ba b" []
}

; Argument 0: !make.implicit !20
; Function Attrs: <AttributeName 0>((i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a)), i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a))), (float @"\22\\\0A", ptr @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"), (fp128 @1, 0), (0, i128 zeroinitializer))
define extern_weak dso_local hidden thread_local riscv_vls_cc(32768) i8 @"\22\\\0A"(label zeroext signext((float @"\22\\\0A", float @"\22\\\0A"), (0, float @"\22\\\0A")) %"r.\B6") #1 section "0" partition "_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write" comdat($"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E") align 9223372036854775808 prefalign(524288) gc "a88" prefix i32 getelementptr nnan arcp inrange(i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a)), float @"\22\\\0A") (i0, i32 0, i32 0, float @"\22\\\0A", i32 0, i32 0) prologue i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a)) personality i0 @a90 {
a:
  %"\00" = callbr i0 !2()
          to label %"a b82" [label %a]
  %"a b" = invoke x86_stdcallcc float zeroinitializer()
          to label %"a b82" unwind label %a, !dbg !33

"a b82":                                          ; preds = %a, %a
  %0 = catchpad within %"a b" []
}

declare weak preserve_mostcc i0 @1(x86_fp80, metadata, ...) unnamed_addr align 2

attributes #0 = { nonlazybind }
attributes #1 = { <AttributeName 0>((i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a)), i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a))), (float @"\22\\\0A", ptr @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"), (fp128 @1, 0), (0, i128 zeroinitializer)) }

!all = !{!0, !1, !2, !3, !4, !6, !5, !7, !8, !9, !10, !11, !12, !13, !14, !15, !16, !17, !18, !19, !20, !21, !22, !23}

!0 = !{}
!1 = distinct !DISubrange(count: i0 select (i32 0, i32 0, %main @a), lowerBound: !0, upperBound: !0)
!2 = !DICommonBlock(scope: null, declaration: null, line: 77)
!3 = !GenericDINode(tag: DW_TAG_array_type, operands: {!4, null, !"\00"})
!4 = !DIFixedPointType(tag: DW_TAG_generic_subrange, scope: !5, file: !5, line: 2, size: %main @0, align: 2, encoding: DW_ATE_signed_fixed, kind: Decimal, factor: -9223372036854775808)
!5 = distinct !DILocation(line: 203, column: 33, scope: !5, inlinedAt: !5, atomGroup: 185, atomRank: 4294967294)
!6 = !DITemplateTypeParameter(type: !0)
!7 = !DIFixedPointType(tag: DW_TAG_subprogram, name: "a b", scope: !6, file: !5, line: 4294967294, size: !5, align: 91116, encoding: DW_ATE_boolean, kind: 152, factor: 9223372036854775807)
!8 = distinct !DILocation(line: 0, scope: i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a)))
!9 = !DIGlobalVariable(scope: fp128 @1, type: i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a)), isLocal: false, isDefinition: false, align: 17966196)
!10 = distinct !DICompositeType(tag: DW_TAG_variant_part, align: 192, num_extra_inhabitants: 5, templateParams: !9, allocated: !8, rank: i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a)), enumKind: 755661, bitStride: !5)
!11 = distinct !DIAssignID()
!12 = distinct !DICommonBlock(scope: !10, declaration: i32 getelementptr nnan arcp inrange(i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a)), float @"\22\\\0A") (i0, i32 0, i32 0, float @"\22\\\0A", i32 0, i32 0), file: !6, line: 881379497)
!13 = !DIImportedEntity(tag: DW_TAG_compile_unit, name: "a59", scope: %main @0, entity: !12, file: i0 select (i32 0, i32 0, %main @a), line: 497757, elements: float @"\22\\\0A")
!14 = !DIGenericSubrange(count: ptr @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", lowerBound: !7, upperBound: i128 zeroinitializer, stride: !0)
!15 = distinct !DISubroutineType(flags: DIFlagPrototyped | DIFlagTypePassByValue, types: !12)
!16 = distinct !{}
!17 = !{i0 @a90, !15, !7}
!18 = !DIFixedPointType(tag: DW_TAG_null, name: "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", scope: !"main", line: 4870697, kind: Binary)
!19 = distinct !GenericDINode(tag: DW_TAG_dwarf_procedure, header: "56", operands: {!15})
!20 = distinct !DILexicalBlock(scope: null)
!21 = !DISubprogram(name: "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", scope: i0 select (i32 0, i32 0, %main @a), file: !12, line: 232, type: i32 getelementptr nnan arcp inrange(i32 udiv (i32 0, i0 select (i32 0, i32 0, %main @a)), float @"\22\\\0A") (i0, i32 0, i32 0, float @"\22\\\0A", i32 0, i32 0), scopeLine: 2, containingType: !7, virtualIndex: 4294967294, thisAdjustment: -2, flags: DIFlagPublic, spFlags: DISPFlagVirtual | DISPFlagRecursive, unit: !19, retainedNodes: !15, thrownTypes: !0, annotations: !9, targetFuncName: "a b", keyInstructions: true)
!22 = distinct !{!17, !8, !1}
!23 = distinct !{i0 select (i32 0, i32 0, %main @a), null, !23}
!24 = !DILocation(line: 2, column: 1, scope: !21)
!25 = !DILocation(line: 1, column: 2, scope: !21, inlinedAt: !2)
!26 = !DILocation(line: 66, column: 2, scope: !23, inlinedAt: !2, isImplicitCode: true)
!27 = !DILocation(line: 6, column: 2, scope: !23, inlinedAt: !2, isImplicitCode: true)
!28 = !DILocation(line: 7, column: 94, scope: !23, inlinedAt: !11, isImplicitCode: true)
!29 = !DILocation(line: 6, column: 94, scope: !23, inlinedAt: !11, isImplicitCode: true)
!30 = !DILocation(line: 6, column: 94, scope: !15, inlinedAt: !11, isImplicitCode: true, atomGroup: 441)
!31 = !DILocation(line: 8, column: 94, scope: !15, inlinedAt: !11, isImplicitCode: true, atomGroup: 441)
!32 = !DILocation(line: 8, column: 94, scope: !7, inlinedAt: !11, isImplicitCode: true, atomGroup: 441)
!33 = !DILocation(line: 1, column: 56, scope: !1)

; Annotation map "_ZN4core3fmt5write"

; Annotation map "\8C\83"
