; ModuleID = 'gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E'
source_filename = "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"
target datalayout = "a b"
target triple = "main"

module asm "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E27"

%0 = type opaque
%"\22\\\0A" = type {}
%main = type opaque

$x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1 = comdat largest

$"0" = comdat largest

$"96" = comdat largest

@"170" = available_externally protected dllexport thread_local(localdynamic) unnamed_addr constant %"\22\\\0A" ptrauth ([3 x <{ i7, token, i16, b157 }>] shufflevector (ptr @2, i64 poison, [3 x <{ i7, token, i16, b157 }>] select (x86_fp80 insertelement (i32 0, i32 0, ptr @0), x86_fp80 insertelement (i32 0, i32 0, ptr @0), i32 0)), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), %main fcmp false ([3 x <{ i7, token, i16, b157 }>] no_cfi @"170", b0 892416256)), section "\00", partition "i\02U", code_model "small", no_sanitize_address, no_sanitize_hwaddress, sanitize_address_dyninit, <Sanitizers 16>, <Sanitizers 64>, <Sanitizers 128>, comdat($"96"), align 1, !kcfi_type !0 #0

define extern_weak dso_local hidden dllexport thread_local(initialexec) cc122 <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) @"\00137"() unnamed_addr section "a b98" partition "a" comdat($x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1) align 9223372036854775808 gc "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" prefix half undef prologue ptr @0 personality [3 x <{ i7, token, i16, b157 }>] @"0" {
"\B3\97X":
  %0 = landingpad half
          catch i32 0
          catch ptr @2, !\FFkind !14
  indirectbr metadata !DIArgList(), [label %_ZN4core3fmt5write, label %_ZN4core3fmt5write, label %_ZN4core3fmt5write], !dbg !15
    #dbg_declare(void <badref>, !1, !2, (null))

_ZN4core3fmt5write:                               ; preds = %1, %_ZN4core3fmt5write, %_ZN4core3fmt5write, %"\B3\97X", %"\B3\97X", %"\B3\97X"
  switch void <badref>, label %1 [
    ptr @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E76", label %1
    %main fcmp false ([3 x <{ i7, token, i16, b157 }>] no_cfi @"170", b0 892416256), label %_ZN4core3fmt5write
    <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) c"a b", label %_ZN4core3fmt5write
  ], !dbg !16

1:                                                ; preds = %1, %1, %_ZN4core3fmt5write, %_ZN4core3fmt5write
  %"a b" = switch [3 x <{ i7, token, i16, b157 }>] blockaddress(@0, %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"), label %1 [
    ptr @"170", label %_ZN4core3fmt5write
  ]
  br label %1, !dbg !17
}

; Argument 1: !memprof !1
; Argument 1: !\FFkind !11
; Argument 2: !DIAssignID !5
declare weak dllexport thread_local tailcc <AttributeName 0> sanitize_thread(token) <AttributeName 4294967295>(18446744073709551614) nocreateundeforpoison((x86_fp80 insertelement (i32 0, i32 0, ptr @0), [3 x <{ i7, token, i16, b157 }>] @"0")) half @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E76"(b157 <AttributeName 192> coro_only_destroy_when_complete(i1) flatten([3 x <{ i7, token, i16, b157 }>] [3 x <{ i7, token, i16, b157 }>] ptrauth ([3 x <{ i7, token, i16, b157 }>] shufflevector (ptr @2, i64 poison, [3 x <{ i7, token, i16, b157 }>] select (x86_fp80 insertelement (i32 0, i32 0, ptr @0), x86_fp80 insertelement (i32 0, i32 0, ptr @0), i32 0)), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), %main fcmp false ([3 x <{ i7, token, i16, b157 }>] no_cfi @"170", b0 892416256)), ptr @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E76") "main"="a", half, [3 x <{ i7, token, i16, b157 }>]) section "_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write_ZN4core3fmt5write" partition "\00106" comdat($"0") align 9223372036854775808 prefalign(8) gc "_ZN4core3fmt5write" prefix [3 x <{ i7, token, i16, b157 }>] @"0" prologue x86_fp80 undef personality x86_fp80 insertelement (i32 0, i32 0, ptr @0)

define <DllStorage 5> thread_local(initialexec) amdgpu_kernel <AttributeName 0> sanitize_thread(token) <AttributeName 4294967295>(18446744073709551614) nocreateundeforpoison((x86_fp80 insertelement (i32 0, i32 0, ptr @0), [3 x <{ i7, token, i16, b157 }>] @"0")) %main @0(%main <AttributeName 192> coro_only_destroy_when_complete(i1) flatten([3 x <{ i7, token, i16, b157 }>] [3 x <{ i7, token, i16, b157 }>] ptrauth ([3 x <{ i7, token, i16, b157 }>] shufflevector (ptr @2, i64 poison, [3 x <{ i7, token, i16, b157 }>] select (x86_fp80 insertelement (i32 0, i32 0, ptr @0), x86_fp80 insertelement (i32 0, i32 0, ptr @0), i32 0)), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), %main fcmp false ([3 x <{ i7, token, i16, b157 }>] no_cfi @"170", b0 892416256)), ptr @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E76") "main"="a" %mainmainmainmainmainmainmainmainmain) comdat($"0") gc "\0087" !memprof !14 {

_ZN4core3fmt5write:                               ; preds = %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0"
  %1 = freeze <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), !dbg !18, !invariant.group !1
  %2 = atomicrmw volatile sub bfloat %9, b157 %1 syncscope("\00\00\00\00\00\00\00\00\00\00\00\00") seq_cst, align 4, !dbg !19
  fence syncscope("0227") monotonic, !dbg !20
  %3 = select metadata !DIArgList(), b157 %1, b157 %1, !dbg !21, !tbaa.struct !0, !callsite !13, !custom !4
  %4 = phi exact i1 [ %2, %"0" ], !dbg !22
  %_ZN4core3fmt5write206 = resume label dso_local_equivalent @a50, !dbg !22, !llvm.access.group !10, !\FFkind !1

"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E":           ; preds = %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"
  %5 = extractvalue <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) c"a b", 23008, 4294967295, 4, !dbg !23
  %6 = getelementptr bfloat, i32 0, !dbg !24
  br label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", !dbg !24
    #dbg_declare(void <badref>, !0, !1, !25)

"0":                                              ; preds = %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0", %"0"
  %7 = catchswitch within !"\00" [label %"0", label %"0", label %"0", label %0, label %_ZN4core3fmt5write, label %_ZN4core3fmt5write, label %_ZN4core3fmt5write, label %_ZN4core3fmt5write, label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %"0", label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %0, label %0, label %"0", label %_ZN4core3fmt5write, label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %0, label %_ZN4core3fmt5write, label %0, label %"0", label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %"0", label %_ZN4core3fmt5write, label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %_ZN4core3fmt5write, label %"0", label %0, label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %"0", label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %"0", label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %"0", label %"0", label %"0", label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %_ZN4core3fmt5write, label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %0, label %0, label %_ZN4core3fmt5write, label %_ZN4core3fmt5write, label %_ZN4core3fmt5write, label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %0] unwind to caller, !dbg !26
  %8 = cleanupret from !"u6" unwind label %"0", !dbg !27
  %9 = resume void <badref>, !dbg !28
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E77" = indirectbr metadata !DIArgList(), [], !dbg !28
  indirectbr %main %mainmainmainmainmainmainmainmainmain, [label %0, label %_ZN4core3fmt5write], !dbg !29
  %10 = indirectbr i32 0, [label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %"0", label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"], !dbg !30
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" = fcmp ninf exact one %main %mainmainmainmainmainmainmainmainmain, <{ i7, token, i16, b157 }> %10, !dbg !31, !a\20kind !13
}

define <Linkage 131072> protected dllimport thread_local x86_fastcallcc <AttributeName 0> sanitize_thread(token) <AttributeName 4294967295>(18446744073709551614) nocreateundeforpoison((x86_fp80 insertelement (i32 0, i32 0, ptr @0), [3 x <{ i7, token, i16, b157 }>] @"0")) %"\22\\\0A" @1(i1 <AttributeName 192> coro_only_destroy_when_complete(i1) flatten([3 x <{ i7, token, i16, b157 }>] [3 x <{ i7, token, i16, b157 }>] ptrauth ([3 x <{ i7, token, i16, b157 }>] shufflevector (ptr @2, i64 poison, [3 x <{ i7, token, i16, b157 }>] select (x86_fp80 insertelement (i32 0, i32 0, ptr @0), x86_fp80 insertelement (i32 0, i32 0, ptr @0), i32 0)), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), %main fcmp false ([3 x <{ i7, token, i16, b157 }>] no_cfi @"170", b0 892416256)), ptr @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E76") "main"="a" %"\22\\\0A") section "main" comdat($"96") prefalign(64) gc "-x9$" prefix float sext ([3 x <{ i7, token, i16, b157 }>] shufflevector (ptr @2, i64 poison, [3 x <{ i7, token, i16, b157 }>] select (x86_fp80 insertelement (i32 0, i32 0, ptr @0), x86_fp80 insertelement (i32 0, i32 0, ptr @0), i32 0)) to float) prologue ptr @1 {
}

; Argument 2: !\FFkind !13
; Argument 2: !my.kind !8
define hidden dllexport cc125 %0 @a50(%main %"206", <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) %x.1217, half %a, ...) section "81" partition "_ZN4core3fmt5write" align 9223372036854775808 gc "main" prefix [3 x <{ i7, token, i16, b157 }>] ptrauth ([3 x <{ i7, token, i16, b157 }>] shufflevector (ptr @2, i64 poison, [3 x <{ i7, token, i16, b157 }>] select (x86_fp80 insertelement (i32 0, i32 0, ptr @0), x86_fp80 insertelement (i32 0, i32 0, ptr @0), i32 0)), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), %main fcmp false ([3 x <{ i7, token, i16, b157 }>] no_cfi @"170", b0 892416256)) prologue ptr @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E76" {
"\D1\DE":
  unreachable, !dbg !32, !align !0, !llvm.loop !1, !\FFkind !1
    #dbg_value(ptr @1, !4, !1, !0)
  %0 = invoke cc73 x86_fp80 <badref>(void <AttributeName 0> sanitize_thread(token) <AttributeName 4294967295>(18446744073709551614) nocreateundeforpoison((x86_fp80 insertelement (i32 0, i32 0, ptr @0), [3 x <{ i7, token, i16, b157 }>] @"0")) <badref>, void <AttributeName 0> sanitize_thread(token) <AttributeName 4294967295>(18446744073709551614) nocreateundeforpoison((x86_fp80 insertelement (i32 0, i32 0, ptr @0), [3 x <{ i7, token, i16, b157 }>] @"0")) <badref>) #0 [ ""(i64 poison, void <badref>) ]
          to label %"\D1\DE" unwind label %"\D1\DE"
    #dbg_declare_value(!"", !13, !1, !0), !fpmath !6, !alias.scope !3, !\FFkind !2
  %1 = fneg nusw nuw token %0, !dbg !33, !annotation !13
  %2 = alloca inalloca swifterror ppc_fp128, void <badref>, align 32
    #dbg_label(!10, !12), !invariant.group !3
}

; Argument 0: !associated !14
declare !dereferenceable !1 weak_odr dso_local dllexport thread_local(initialexec) x86_64_sysvcc <AttributeName 0> sanitize_thread(token) <AttributeName 4294967295>(18446744073709551614) nocreateundeforpoison((x86_fp80 insertelement (i32 0, i32 0, ptr @0), [3 x <{ i7, token, i16, b157 }>] @"0")) token @"0"(half <AttributeName 192> coro_only_destroy_when_complete(i1) flatten([3 x <{ i7, token, i16, b157 }>] [3 x <{ i7, token, i16, b157 }>] ptrauth ([3 x <{ i7, token, i16, b157 }>] shufflevector (ptr @2, i64 poison, [3 x <{ i7, token, i16, b157 }>] select (x86_fp80 insertelement (i32 0, i32 0, ptr @0), x86_fp80 insertelement (i32 0, i32 0, ptr @0), i32 0)), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), %main fcmp false ([3 x <{ i7, token, i16, b157 }>] no_cfi @"170", b0 892416256)), ptr @"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E76") "main"="a", i128, i7, ...) section "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" partition "x.1" comdat($"96") prefalign(2) gc "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E201" prefix [3 x <{ i7, token, i16, b157 }>] undef prologue %main getelementptr ninf nuw inrange(ptr @2, i64 poison) (<{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...), [3 x <{ i7, token, i16, b157 }>] blockaddress(@0, %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"), void c"x.127", half undef)

define internal thread_local <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) @2(%main %"a b126") comdat($x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1x.1) align 2 prefix <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0) {
aaaaaa:

"0":                                              ; preds = %FfjN
  %a = catchswitch within %"\22\\\0A" [label %"\22\\\0A", label %aaaaaa] unwind label %"\22\\\0A", !dbg !34

FfjN:                                             ; No predecessors!
  %0 = fneg nuw exact metadata !0, !dbg !35
  %1 = insertvalue ptr @2, x86_fp80 insertelement (i32 0, i32 0, ptr @0), 4294967295, 8388608, !dbg !36
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" = ret metadata !3, !dbg !37
  %main91 = alloca <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...), void %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", !dbg !37, !invariant.load !1, !custom !14
  unreachable, !dbg !38
  %2 = store volatile [3 x <{ i7, token, i16, b157 }>] ptrauth ([3 x <{ i7, token, i16, b157 }>] shufflevector (ptr @2, i64 poison, [3 x <{ i7, token, i16, b157 }>] select (x86_fp80 insertelement (i32 0, i32 0, ptr @0), x86_fp80 insertelement (i32 0, i32 0, ptr @0), i32 0)), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) sub (i32 0, i32 0), %main fcmp false ([3 x <{ i7, token, i16, b157 }>] no_cfi @"170", b0 892416256)), [3 x <{ i7, token, i16, b157 }>] @"0"
  %3 = catchret from %a to label %"0"

"\22\\\0A":                                       ; preds = %"0", %"0"
  %4 = fneg <{ i7, token, i16, b157 }> (i128, float, b157, metadata, ...) %main91, !dbg !39
  %5 = fcmp fast disjoint ule void <badref>, ptr %1, !dbg !40
}

attributes #0 = { <AttributeName 0> sanitize_thread(token) <AttributeName 4294967295>(18446744073709551614) nocreateundeforpoison((x86_fp80 insertelement (i32 0, i32 0, ptr @0), [3 x <{ i7, token, i16, b157 }>] @"0")) }

!all = !{!2, !6, !4, !7, !8, !9, !3, !10, !12, !11, !5, !1, !13, !0, !14}

!0 = !DISubrange(count: !1, lowerBound: i64 poison, upperBound: !4, stride: !5)
!1 = !DICommonBlock(scope: [3 x <{ i7, token, i16, b157 }>] no_cfi @"170", declaration: !2, name: "a", file: !3, line: 2626769)
!2 = distinct !DIMacro(type: 0)
!3 = !DIObjCProperty(line: 16777216, setter: "\F3\EEBg", attributes: 3448788516)
!4 = !DITemplateValueParameter(tag: DW_TAG_null, name: "[\A2", value: null)
!5 = !DILocation(line: 95, scope: null, atomGroup: 18446744073709551614)
!6 = !DIImportedEntity(tag: DW_TAG_union_type, name: "\00", scope: null, entity: void c"x.127", file: !2, line: 9807788)
!7 = !DILocation(line: 1, scope: ptr @a50, inlinedAt: !2, atomGroup: 81, atomRank: 4294967295)
!8 = distinct !DINamespace(name: "a b100", scope: !9, exportSymbols: true)
!9 = !DIEnumerator(name: "", value: ptr @2)
!10 = distinct !DISubrange(count: !11, upperBound: !5)
!11 = distinct !DILocalVariable(arg: 93, scope: !"\22\\\0A", line: 7, type: !6, align: 4294967294, annotations: !10)
!12 = !DIImportedEntity(tag: DW_TAG_condition, name: "main", scope: null, line: 4294967294, elements: !4)
!13 = distinct !DIAssignID()
!14 = !DIGlobalVariable(linkageName: "a", scope: !1, file: !5, line: 65, isLocal: false, isDefinition: true, declaration: !3, templateParams: !4, align: 4294967294, annotations: !12)
!15 = !DILocation(line: 1, column: 1, scope: !14)
!16 = !DILocation(line: 6, column: 1, scope: !14, inlinedAt: !14)
!17 = !DILocation(line: 6, column: 1, scope: !14, inlinedAt: !14, atomGroup: 64)
!18 = !DILocation(line: 1, column: 256, scope: !12, atomGroup: 17592186044417)
!19 = !DILocation(line: 3, column: 256, scope: !12, isImplicitCode: true, atomGroup: 17592186044417)
!20 = !DILocation(line: 4294967295, column: 256, scope: !12, isImplicitCode: true, atomGroup: 17592186044417)
!21 = !DILocation(line: 5, column: 256, scope: !12, atomGroup: 18446744073709551615)
!22 = !DILocation(line: 5, column: 256, scope: !12, isImplicitCode: true, atomGroup: 4, atomRank: 5)
!23 = !DILocation(line: 3, column: 256, scope: !12, isImplicitCode: true, atomGroup: 4, atomRank: 5)
!24 = !DILocation(line: 6, column: 256, scope: !12, isImplicitCode: true, atomGroup: 4, atomRank: 5)
!25 = !DILocation(line: 6, column: 55693, scope: !5, isImplicitCode: true, atomGroup: 4, atomRank: 5)
!26 = !DILocation(line: 6, column: 16384, scope: !5, isImplicitCode: true, atomGroup: 4, atomRank: 5)
!27 = !DILocation(line: 6, column: 16384, scope: !5, isImplicitCode: true, atomGroup: 56, atomRank: 5)
!28 = !DILocation(line: 6, column: 16384, scope: !7, atomGroup: 56, atomRank: 5)
!29 = !DILocation(line: 6, column: 16384, scope: !7, atomGroup: 56, atomRank: 1)
!30 = !DILocation(line: 7, column: 20869, scope: !7, atomGroup: 56, atomRank: 1)
!31 = !DILocation(line: 7, column: 20869, scope: !7, atomGroup: 56, atomRank: 6)
!32 = !DILocation(line: 134, column: 1, scope: !8, atomRank: 67)
!33 = !DILocation(line: 3619, column: 1, scope: !8, atomRank: 67)
!34 = !DILocation(line: 1, column: 1, scope: !5, atomGroup: 4)
!35 = !DILocation(line: 6, column: 1, scope: !5, atomGroup: 4)
!36 = !DILocation(line: 7, column: 32768, scope: !5, isImplicitCode: true, atomGroup: 4)
!37 = !DILocation(line: 6, column: 3, scope: !13, isImplicitCode: true, atomGroup: 4)
!38 = !DILocation(line: 6, column: 3, scope: !0, inlinedAt: !1, isImplicitCode: true, atomGroup: 4)
!39 = !DILocation(line: 6, column: 1025, scope: !0, inlinedAt: !1, isImplicitCode: true, atomGroup: 108, atomRank: 220)
!40 = !DILocation(line: 6, column: 109, scope: !14, inlinedAt: !1, isImplicitCode: true, atomGroup: 108, atomRank: 138)
