; ModuleID = 'x.1'
source_filename = "x.1"
target datalayout = "F$"
target triple = "A"

%0 = type {}
%"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E89" = type {}
%x.1131 = type { half, <{}>, <vscale x 33 x i1>, <vscale x 33 x i1> }
%"\00" = type opaque
%"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E235" = type opaque

@0 = private protected ifunc i931, label asm alignstack "x.1", ""

define %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E89" @1() partition "a183" gc "_ZN4core3fmt5write" prefix %x.1131 fptosi (%"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E89" getelementptr reassoc ninf inbounds ([128 x [0 x i8]], half zeroinitializer, <{}> fneg (<{}> dso_local_equivalent @2)) to %x.1131) !absolute_symbol !0 !callgraph !DIExpression(10599) !a\20kind !DIExpression(10599) {
"\C9U\A7":
  %0 = sext metadata !"210" to half, !dbg !1
  %1 = invoke float %0(metadata !0, ptr @0, metadata !"\22\\\0A")
          to label %"99" unwind label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"
  %_ZN4core3fmt5write = landingpad half
          cleanup
          catch ptr @1
          filter %x.1131 extractelement (token add reassoc afn (half insertelement (<{}> fneg (<{}> dso_local_equivalent @2), ptr @0, ptr @1), %x.1131 fptosi (%"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E89" getelementptr reassoc ninf inbounds ([128 x [0 x i8]], half zeroinitializer, <{}> fneg (<{}> dso_local_equivalent @2)) to %x.1131)), ptr @0)
          catch ptr @2
  %2 = shufflevector ptr @0, label %"\C9U\A7", ptr @2, !dbg !1

"99":                                             ; preds = %"\C9U\A7"

"0":                                              ; preds = %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", %"0", %"0", %"0"
  %3 = load atomic <{}>, b0 %1 syncscope("49") unordered, align 128, !dbg !2, !my.kind !DIExpression(10599)
  %4 = callbr riscv_vls_cc(8192) b2 @0(token add reassoc afn (half insertelement (<{}> fneg (<{}> dso_local_equivalent @2), ptr @0, ptr @1), %x.1131 fptosi (%"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E89" getelementptr reassoc ninf inbounds ([128 x [0 x i8]], half zeroinitializer, <{}> fneg (<{}> dso_local_equivalent @2)) to %x.1131)))
          to label %"0" [label %"0", label %"0"], !dbg !3
  catchpad within ptrtoaddr (ptr @0 to %x.1131) [<{}> %3], !dbg !4
    %"0" = #dbg_label(!0, !5)
  %a = cmpxchg %0 %"0", <{}> %3, metadata !"a" syncscope("a") <Ordering 253751>, align 2
  %5 = getelementptr nnan contract exact %0, i8 (...) %a, i8 (...) %a, <3 x i64> asm "", "", double icmp ugt (ptr @1, ptr @0), !dbg !6

"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E":           ; preds = %x.1, %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", %"\C9U\A7"
  %6 = fcmp false <{}> %5, b0 %1, !dbg !7
  resume <{}> %5, !dbg !7
  switch label %"0", label %"0" [
    ppc_fp128 select (ptr @0, i128 fcmp ult (ptr @0, ptr @1), i32 sitofp (i32 0 to i32)), label %"0"
    i1 ([128 x [0 x i8]], label, [128 x [0 x i8]]) extractelement (ptr @0, ptr @0), label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"
    %x.1131 ptrtoaddr (ptr @0 to %x.1131), label %"0"
    ptr @0, label %x.1
  ], !dbg !7, !\FFkind !0
  %"0" = phi contract nneg %0 [ @2, %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" ], !dbg !8

x.1:                                              ; preds = %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E"
  %7 = cmpxchg weak volatile void <badref>, void <badref>, <{}> %3 syncscope("a") <Ordering 164>, align 4611686018427387904, !dbg !8
  %8 = switch label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" [
  ]
}

; Argument 1: !align !DIExpression(10599)
declare !\FFkind !0 weak_odr thread_local(initialexec) avr_signalcc  <3 x i64> @2(label, %0) section "0" prologue %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E89" getelementptr reassoc ninf inbounds ([128 x [0 x i8]], half zeroinitializer, <{}> fneg (<{}> dso_local_equivalent @2))

!all = !{!0, !DIExpression(10599)}

!0 = distinct !DINamespace(scope: null)
!1 = !DILocation(line: 8192, column: 1, scope: !0)
!2 = !DILocation(line: 2, column: 2, scope: !0)
!3 = !DILocation(line: 2, column: 2, scope: !DIExpression(10599), atomRank: 128)
!4 = !DILocation(line: 2, column: 2, scope: !0, atomRank: 107)
!5 = !DILocation(line: 2, column: 2, scope: !0, inlinedAt: !DIExpression(10599), atomRank: 107)
!6 = !DILocation(line: 2, column: 65534, scope: !0, inlinedAt: !0, atomRank: 107)
!7 = !DILocation(line: 2, column: 5, scope: !0, inlinedAt: !0, atomRank: 107)
!8 = !DILocation(line: 1, column: 5, scope: !0, inlinedAt: !0, atomRank: 2)

; Annotation map ""

; Annotation map "_ZN4core3fmt5write"
;   i8 (...) -> token add reassoc afn (half insertelement (<{}> fneg (<{}> dso_local_equivalent @2), ptr @0, ptr @1), %x.1131 fptosi (%"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E89" getelementptr reassoc ninf inbounds ([128 x [0 x i8]], half zeroinitializer, <{}> fneg (<{}> dso_local_equivalent @2)) to %x.1131))
;   %"\00" -> ptr @1
;   %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E235" -> half insertelement (<{}> fneg (<{}> dso_local_equivalent @2), ptr @0, ptr @1)
