; ModuleID = '0'
source_filename = "0"
target datalayout = "\19\E0\9E\A4"
target triple = "\00"

%0 = type {}
%1 = type { ptr addrspace(4294967295)**, %"\A3!\FA\DA", target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)) }
%2 = type opaque
%"\A3!\FA\DA" = type { ptr addrspace(4294967295)*, %"\A3!\FA\DA" }
%"\22\\\0A" = type {}

$"0" = comdat largest

$n3 = comdat any

@a = external constant label, section "a", no_sanitize_address, no_sanitize_hwaddress, align 16, !range !0 #0

@0 = thread_local alias %0, target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))

@_ZN4core3fmt5write253 = private hidden dllexport thread_local(<ThreadLocal 75>) unnamed_addr ifunc ptr addrspace(4294967295)**, %"\A3!\FA\DA" shufflevector (%1 zeroinitializer, ptr @a, %0 icmp ugt (ptr @2, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))), partition "\22\\\0A"
@_ZN4core3fmt5write = available_externally hidden dllimport thread_local(<ThreadLocal 14>) ifunc label, bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**), partition "\CD\ED\A8"

; Argument 0: !callees !37
; Argument 0: !\FFkind !4
define protected dllexport thread_local(initialexec) spir_func noipa(5) nocreateundeforpoison(ptr addrspace(4294967295)** ptr addrspace(4294967295)** @_ZN4core3fmt5write, ptr @w) ptr addrspace(4294967295)* @x.1(float "" %main84) unnamed_addr #0 section "\22\\\0A63" partition "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" align 8192 prefalign(64) gc "_ZN4core3fmt5write" prefix i32 zeroinitializer personality target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)) !fpmath !31 !nontemporal !19 !a\20kind !7 {
"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E":
  %"0" = freeze label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", !dbg !40
  %0 = getelementptr nnan ptr addrspace(4294967295)*, token %0, label %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", ptr @a, metadata !"x.1", label %"0", !dbg !41, !tbaa !39, !irr_loop !38
  fence acq_rel, !dbg !42

main39:                                           ; preds = %main39
  br label %main39, !dbg !43, !make.implicit !37, !callees !28, !irr_loop !39
}

; Function Attrs: <AttributeName 0> optdebug(ptr ptr @0, ptr @3) writable(i1 i1 @"\00", target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)))
define appending protected dllexport thread_local amdgpu_gfx ptr addrspace(4294967295)** @"a b"(ptr addrspace(4294967295)** %x.1, i0 dead_on_unwind(i64) nofree(1152921504606846976) <AttributeName 23062>(0) hybrid_patchable(target("a", 209) target("a", 209) insertelement (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b"), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**)), target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))) %"\00178") local_unnamed_addr #1 section "\22\\\0A" partition "_ZN4core3fmt5write" comdat($"0") prefalign(16) gc "0" prologue target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)) {
"0":
  %0 = invoke amdgpu_cs noipa(5) nocreateundeforpoison(ptr addrspace(4294967295)** ptr addrspace(4294967295)** @_ZN4core3fmt5write, ptr @w) %0 zeroinitializer(target("a", 209) "" insertelement (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b"), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**)), metadata immarg <AttributeName 0> !"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E139", metadata !DIArgList()) #0
          to label %x.1 unwind label %x.1, !dbg !44
  %1 = extractvalue i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), 7, 511, 87306205
  %2 = alloca x86_fp80, i8 %1, align 9223372036854775808, !dbg !45
  %3 = va_arg void shufflevector (i32 0, i32 0, i32 0), target("x.1", %2, 180), !dbg !46, !noalias !39, !llvm.loop !25, !\FFkind !18
  %4 = fcmp nusw false ptr addrspace(4294967295)** %x.1, target("x.1", %2, 180) %3, !dbg !47

m:                                                ; preds = %"\22\\\0A", %"\22\\\0A", %m
  %5 = invoke cc103 "" ptr addrspace(4294967295)** %m(target("", metadata, 3, ptr, %1) immarg <AttributeName 0> select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)), metadata sanitize_realtime inlinehint(158) <AttributeName 0>(ptr ptr @_ZN4core3fmt5write253, i32 zeroinitializer) <AttributeName 4294967294>(target("", metadata, 3, ptr, %1) target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)), i1 @"\00") !"") #3 [ ""(), ""(ptr addrspace(4294967295)** and fast exact (%1 zeroinitializer, ptr @a)) ]
          to label %"0" unwind label %m, !dbg !48
  ret void, !dbg !49
  catchret from <badref> to label %x.1254
  %6 = phi target("a", 209) [ !DIArgList(), %"0" ], !dbg !50

x.1254:                                           ; preds = %m

"\22\\\0A":                                       ; preds = %"\22\\\0A"
  %7 = catchswitch within %5 [label %"0", label %"0", label %x.1, label %"\22\\\0A"] unwind label %"0", !dbg !50
  %"B;d\04" = br metadata !DIArgList(ptr addrspace(4294967295)** and fast exact (%1 zeroinitializer, ptr @a)), label %m, label %m, !dbg !50
  %8 = insertvalue metadata !"\00", i0 %"\00178", 4, 1240, 102, 34
  %9 = cleanuppad within ppc_fp128 (half, %1) %"B;d\04" [], !absolute_symbol !37

x.1:                                              ; preds = %"\22\\\0A", %"0", %"0"
  %main = load atomic volatile void, metadata %8 syncscope("main") unordered, align 9223372036854775808, !dbg !51
  %10 = fneg nuw exact disjoint nneg ppc_fp128 (half, %1) %"B;d\04", !dbg !52
  store atomic ptr @_ZN4core3fmt5write253, token %9 seq_cst, align 4611686018427387904, !align !29, !a\20kind !18
}

define dllimport arm_aapcscc i1 @1(ptr addrspace(4294967295)** %"\00", bfloat %a) section "a b" comdat($n3) gc "_ZN4core3fmt5write" {
}

define dllimport i8 @2() section "\00" prologue %"\A3!\FA\DA" shufflevector (%1 zeroinitializer, ptr @a, %0 icmp ugt (ptr @2, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))) personality %"\A3!\FA\DA" shufflevector (%1 zeroinitializer, ptr @a, %0 icmp ugt (ptr @2, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))) {
}

define linkonce hidden <DllStorage 4294967295> cxx_fast_tlscc dead_on_unwind(i64) nofree(1152921504606846976) <AttributeName 23062>(0) hybrid_patchable(target("a", 209) target("a", 209) insertelement (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b"), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**)), target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))) target("x.1", %2, 180) @3(%0 dead_on_unwind(i64) nofree(1152921504606846976) <AttributeName 23062>(0) hybrid_patchable(target("a", 209) target("a", 209) insertelement (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b"), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**)), target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))) %"\22\\\0A80", i0 noipa(5) nocreateundeforpoison(ptr addrspace(4294967295)** ptr addrspace(4294967295)** @_ZN4core3fmt5write, ptr @w) %"\ED\90\DA", ptr addrspace(4294967295)* %main, ...) local_unnamed_addr partition "E\7F\1A" comdat($"0") align 9223372036854775808 prefalign(1) gc "a b" prefix i1 @"\00" prologue i16 0 personality %0 icmp ugt (ptr @2, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)) {
"\00":
  ret void <badref>, !dbg !53
  %0 = call cc117 noipa(5) nocreateundeforpoison(ptr addrspace(4294967295)** ptr addrspace(4294967295)** @_ZN4core3fmt5write, ptr @w) i64 !10() #0 [ ""() ], !memprof !13
  %1 = getelementptr ptr addrspace(4294967295)**, i1 @"\00", target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)), void <badref>, %1 %9
    #dbg_label(!28, !7)
    #dbg_declare(void <badref>, !1, !0, !36)
  invoke noipa(5) nocreateundeforpoison(ptr addrspace(4294967295)** ptr addrspace(4294967295)** @_ZN4core3fmt5write, ptr @w) ptr addrspace(4294967295)** icmp ugt (ptr @2, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))() #0
          to label %"\00" unwind label %"a b", !invariant.group !24, !callback !27, !annotation !37
  %main188 = cmpxchg weak volatile void <badref>, half %1, metadata target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)) %10 syncscope("\E4\A5") monotonic unordered, align 9223372036854775808, !dbg !54

"\04\F4Q":                                        ; preds = %"\04\F4Q", %"\04\F4Q", %"\04\F4Q"
  br metadata !32, label %"\00", label %4, !dbg !54
  %"\22\\\0A" = switch metadata !38, label %"\00" [
    %1 zeroinitializer, label %"\04\F4Q"
    ptr addrspace(4294967295)** and fast exact (%1 zeroinitializer, ptr @a), label %"\04\F4Q"
    ptr @a, label %4
    i32 zeroinitializer, label %"\04\F4Q"
  ]
  %2 = phi fast nneg target("a", 209) 
  %3 = cleanuppad within %2 [metadata !"\00"]
  %"a b" = unreachable, !dbg !54
  fence acq_rel, !dbg !55

4:                                                ; preds = %4, %4, %"\04\F4Q", %"\04\F4Q"
  %5 = va_arg ptr addrspace(4294967295)* %main, double, !dbg !55
  %6 = catchpad within %3 [], !dbg !56
  %7 = call nsz afn nusw ptr addrspace(4294967295)* %"a b"(token %3, void <AttributeName 0> optdebug(ptr ptr @0, ptr @3) writable(i1 i1 @"\00", target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))) <badref>), !dbg !57
  %8 = invoke x86_regcallcc "" label !"main"(ptr immarg <AttributeName 0> @_ZN4core3fmt5write253, target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)) sanitize_realtime inlinehint(158) <AttributeName 0>(ptr ptr @_ZN4core3fmt5write253, i32 zeroinitializer) <AttributeName 4294967294>(target("", metadata, 3, ptr, %1) target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)), i1 @"\00") %7) #3 [ "\00101"(i32 zeroinitializer, i32 zeroinitializer), ""(metadata void <badref>) ]
          to label %4 unwind label %4
  %9 = atomicrmw fadd %1 %9, %1 %8 syncscope("gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E") unordered, align 4, !dbg !58

"a b":                                            ; preds = %"\00"
  %10 = fneg target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)) %7, !dbg !59
}

; Function Attrs: sanitize_realtime inlinehint(158) <AttributeName 0>(ptr ptr @_ZN4core3fmt5write253, i32 zeroinitializer) <AttributeName 4294967294>(target("", metadata, 3, ptr, %1) target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)), i1 @"\00")
define thread_local immarg <AttributeName 0> ppc_fp128 (half, %1) @w(ptr addrspace(4294967295)* dead_on_unwind(i64) nofree(1152921504606846976) <AttributeName 23062>(0) hybrid_patchable(target("a", 209) target("a", 209) insertelement (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b"), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**)), target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))) %_ZN4core3fmt5write138, ptr addrspace(4294967295)* noipa(5) nocreateundeforpoison(ptr addrspace(4294967295)** ptr addrspace(4294967295)** @_ZN4core3fmt5write, ptr @w) %"0") #2 section "a" align 2 prefalign(2) {
a:
    %0 = #dbg_declare_value(ptr addrspace(4294967295)* %_ZN4core3fmt5write138, !38, !37, (null))
    %a8 = #dbg_declare_value(ptr addrspace(4294967295)* %3, !36, !7, !3)

main:                                             ; preds = %"\D8\8E\E1\CD\E6\F7\AF\82\BE\98?Z\1D\8D\CB\A4\8C\9B\A6\B5\C2\17n\ED|{6l\D8\CE\DD.^", %"\22\\\0A150"
  %1 = load atomic volatile %1, metadata void <badref> syncscope("a ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba b") seq_cst, align 8, !dbg !60
    %x.1 = #dbg_assign(!"", !30, !35, !4, void %a8, !8, (null)), !tbaa.struct !16
  cleanupret from shufflevector (%1 zeroinitializer, ptr @a, %0 icmp ugt (ptr @2, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))) unwind to caller, !dbg !60, !make.implicit !11, !func_sanitize !37, !a\20kind !3
  %"\DF" = cleanupret from %1 unwind to caller

"\22\\\0A150":                                    ; preds = %"\D8\8E\E1\CD\E6\F7\AF\82\BE\98?Z\1D\8D\CB\A4\8C\9B\A6\B5\C2\17n\ED|{6l\D8\CE\DD.^"
  unreachable, !dbg !61, !tbaa !0
  %2 = catchswitch within !29 [label %main, label %"\D8\8E\E1\CD\E6\F7\AF\82\BE\98?Z\1D\8D\CB\A4\8C\9B\A6\B5\C2\17n\ED|{6l\D8\CE\DD.^"] unwind to caller
  %3 = store atomic volatile ptr @_ZN4core3fmt5write253, ptr addrspace(4294967295)* %3 syncscope("_ZN4core3fmt5write") monotonic, align 4611686018427387904, !dbg !62
  %4 = getelementptr ptr addrspace(4294967295)**, ptr addrspace(4294967295)* %_ZN4core3fmt5write138, metadata !29, ptr addrspace(4294967295)* %3, void <badref>, !unpredictable !3, !callsite !22, !a\20kind !36
    #dbg_declare(target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)), !14, !30, !62)
  %5 = cmpxchg weak metadata !"a b", metadata ptr @4, metadata !34 syncscope("a b"), !dbg !63

"\D8\8E\E1\CD\E6\F7\AF\82\BE\98?Z\1D\8D\CB\A4\8C\9B\A6\B5\C2\17n\ED|{6l\D8\CE\DD.^": ; preds = %"\D8\8E\E1\CD\E6\F7\AF\82\BE\98?Z\1D\8D\CB\A4\8C\9B\A6\B5\C2\17n\ED|{6l\D8\CE\DD.^", %"\D8\8E\E1\CD\E6\F7\AF\82\BE\98?Z\1D\8D\CB\A4\8C\9B\A6\B5\C2\17n\ED|{6l\D8\CE\DD.^", %"\22\\\0A150"
  %6 = select i0 zeroinitializer, metadata !39, void <badref>
  %7 = landingpad %"\22\\\0A", !dbg !62
  %a = indirectbr %"\22\\\0A" %7, [label %main, label %a, label %"\D8\8E\E1\CD\E6\F7\AF\82\BE\98?Z\1D\8D\CB\A4\8C\9B\A6\B5\C2\17n\ED|{6l\D8\CE\DD.^", label %"\D8\8E\E1\CD\E6\F7\AF\82\BE\98?Z\1D\8D\CB\A4\8C\9B\A6\B5\C2\17n\ED|{6l\D8\CE\DD.^"]
  %"a ba ba ba ba ba ba ba ba b" = cleanuppad within !9 [label %"\D8\8E\E1\CD\E6\F7\AF\82\BE\98?Z\1D\8D\CB\A4\8C\9B\A6\B5\C2\17n\ED|{6l\D8\CE\DD.^"], !dbg !64
    #dbg_declare_value(!"a", !2, !36, !5)
  %main = callbr x86_64_sysvcc double getelementptr (i0, target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)) fdiv (void shufflevector (i32 0, i32 0, i32 0), ptr @x.1), i0 dso_local_equivalent @x.1, ptr @"a b")(void %a, %2 dead_on_unwind(i64) nofree(1152921504606846976) <AttributeName 23062>(0) hybrid_patchable(target("a", 209) target("a", 209) insertelement (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b"), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**)), target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))) select (ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**), %1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b"), i0 dso_local_equivalent @x.1), token dead_on_unwind(i64) nofree(1152921504606846976) <AttributeName 23062>(0) hybrid_patchable(target("a", 209) target("a", 209) insertelement (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b"), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**)), target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))) %2, metadata !37) #1
          to label %"\22\\\0A150" []
  %8 = select disjoint ptr addrspace(4294967295)* %_ZN4core3fmt5write138, metadata !DIArgList(ptr addrspace(4294967295)* %"0"), metadata void <badref>
  %9 = freeze metadata %8
}

; Argument 1: !make.implicit !38
; Argument 1: !func_sanitize !18
; Argument 1: !my.kind !39
define dso_local dllexport ptr addrspace(4294967295)** @4(ptr addrspace(4294967295)* %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E64", i32 %"\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A") prefalign(16) {
"\22\\\0A":

main:                                             ; preds = %"\00", %"\00", %"\00"
  %0 = shufflevector ptr @w, void <badref>, i0 dso_local_equivalent @x.1
    %1 = #dbg_declare(!DIArgList(i1 %0), !9, !17, !65)
  catchret from !"x.1" to label %"\00", !dbg !66, !fpmath !4, !noalias !39, !a\20kind !34

"\00":                                            ; preds = %main
  %2 = shufflevector i1 %0, metadata !"\22\\\0A51", ptr @x.1, !dbg !67
  %"168" = switch metadata !16, label %"\22\\\0A" [
    ptr @w, label %main
  ], !dbg !68
  indirectbr void <badref>, [label %main, label %main], !dbg !68

main58:                                           ; No predecessors!
  %3 = extractelement void <badref>, target("x.1", %2, 180) %2
  %4 = fneg ptr addrspace(4294967295)* %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E64", !dbg !69
  resume metadata !10
  resume ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**)
  resume %2 @x.1, !dbg !70
}

define appending protected dllimport thread_local(localexec) cc118 half @x.1() section "0" partition "x.146" comdat($"0") align 9223372036854775808 prefalign(144115188075855872) gc "\22\\\0A" prefix target("a", 209) insertelement (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b"), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**), ptr addrspace(4294967295)** bitcast (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to ptr addrspace(4294967295)**)) prologue %1 zeroinitializer {
}

define dso_local dllexport amdgpu_gfx target("a", 209) @"\00"(half %"049") section "a-\16" partition "a" prologue i1 @"\00" {
"a b":
  %"0" = cmpxchg weak volatile i32 %"0", ptr @1, %0 %"0" syncscope("\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A\22\\\0A") monotonic acquire, align 2147483648, !dbg !71, !invariant.load !39, !nonnull !22
    #dbg_assign(%0 %"0", !39, !16, !38, half %"049", !36, (null))
  %0 = br void <badref>, label %"a b", label %"a b", !dbg !72
  %"0" = atomicrmw elementwise and metadata !7, ptr addrspace(4294967295)** %1 syncscope("0") seq_cst, align 9223372036854775808, !dbg !73, !nosanitize !0
  br half %"049", label %"a b", label %"a b", !dbg !74, !tbaa !36, !custom !37
  %1 = load ptr addrspace(4294967295)**, label %"a b" syncscope("000000000000000000000000000000000000")
}

attributes #0 = { "" }
attributes #1 = { <AttributeName 0> optdebug(ptr ptr @0, ptr @3) writable(i1 i1 @"\00", target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))) }
attributes #2 = { sanitize_realtime inlinehint(158) <AttributeName 0>(ptr ptr @_ZN4core3fmt5write253, i32 zeroinitializer) <AttributeName 4294967294>(target("", metadata, 3, ptr, %1) target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)), i1 @"\00") }
attributes #3 = { elementtype }

!all = !{!1, !0, !2, !3, !4, !5, !6, !7, !8, !9, !10, !11, !12, !13, !14, !15, !16, !17, !18, !19, !20, !21, !22, !23, !24, !25, !27, !26, !28, !29, !30, !32, !31, !33, !34, !35, !36, !37, !38, !39}

!0 = distinct !DILexicalBlock(scope: ptr @3, file: !1, line: 8388609, column: 32)
!1 = distinct !DISubrangeType(align: 13665, baseType: null)
!2 = !{null}
!3 = distinct !DIMacro(type: 0)
!4 = !DIMacroFile(type: DW_MACINFO_end_file, line: 7, file: !3, nodes: !2)
!5 = distinct !DICompositeType(tag: DW_TAG_compile_unit, name: "\22\\\0A162", scope: ptr addrspace(4294967295)** undef, file: !2, line: 209, baseType: i1 @"\00", size: !"main", align: 4294967294, offset: !4, num_extra_inhabitants: 6, flags: DIFlagMultipleInheritance | DIFlagExportSymbols, elements: !4, runtimeLang: DW_LANG_C, vtableHolder: target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)), templateParams: !0, discriminator: !0, dataLocation: !0, associated: !1, allocated: !0, rank: !3, annotations: !3, enumKind: 31, bitStride: ptr @a)
!6 = !{!2}
!7 = !{!5, !3, null, !3, !6, ptr @4, !"", !4, !5, ptr addrspace(4294967295)** and fast exact (%1 zeroinitializer, ptr @a), i0 3, null, !4, %"\A3!\FA\DA" shufflevector (%1 zeroinitializer, ptr @a, %0 icmp ugt (ptr @2, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))), null, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w), !6, null, null, null, !1, %1 zeroinitializer, !3, null, null, null, !2, !4, !1, !4, ptr @a}
!8 = !{}
!9 = !DINamespace(name: "\D6\FD", scope: !7, exportSymbols: true)
!10 = !DILexicalBlockFile(scope: null, file: %"\A3!\FA\DA" shufflevector (%1 zeroinitializer, ptr @a, %0 icmp ugt (ptr @2, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))), discriminator: 4294967294)
!11 = distinct !{}
!12 = !GenericDINode(tag: DW_TAG_enumeration_type, operands: {target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)) fdiv (void shufflevector (i32 0, i32 0, i32 0), ptr @x.1), null, !2, !8, !10, ptr @4, null, null, null, !9, !"_ZN4core3fmt5write", null, !3, !1, !5, ptr addrspace(4294967295)** and fast exact (%1 zeroinitializer, ptr @a), !1, null, !"_ZN4core3fmt5write", null, target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)) fdiv (void shufflevector (i32 0, i32 0, i32 0), ptr @x.1), !10, !4, !10, null, !"_ZN4core3fmt5write", i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), null, i0 extractelement (ptr @w, ptr @2), null, i32 zeroinitializer, !5, null, !9, null, !8, null, null, !"_ZN4core3fmt5write", i32 zeroinitializer, !11, null, !11, ptr addrspace(4294967295)** undef, !1, null, !"", !"", i0 zeroinitializer, null, !10, !0, null, %"\A3!\FA\DA" shufflevector (%1 zeroinitializer, ptr @a, %0 icmp ugt (ptr @2, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))), null, !9, !3, i16 0, !"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", !"\96\9B\D0\F2"})
!13 = distinct !DIFixedPointType(tag: DW_TAG_pointer_type, scope: ptr @4, file: !11, line: 3, size: !"&\E2\F6f", align: 3, encoding: 54, flags: DIFlagAppleBlock | DIFlagRValueReference, kind: Binary, factor: -9223372036854775808)
!14 = !DICompileUnit(sourceLanguageName: DW_LNAME_PLI, sourceLanguageVersion: 226, file: !"mainmainmainmainmainmainmainmainmainmainmainmainmainmainmainmainmainmainmainmainmainmainmain", isOptimized: false, flags: "x.1", runtimeVersion: 0, emissionKind: NoDebug, macros: !8, dwoId: 2, splitDebugInlining: false, sdk: "a230", dialect: DW_LLVM_LANG_DIALECT_tile)
!15 = !DIImportedEntity(tag: DW_TAG_null, scope: null, file: %2 @x.1)
!16 = !DIBasicType(tag: DW_TAG_null, line: 3)
!17 = distinct !DINamespace(name: "a", scope: !11)
!18 = !DISubroutineType(flags: DIFlagArtificial, cc: DW_CC_pass_by_reference, types: null)
!19 = !DIStringType(tag: DW_TAG_formal_parameter, name: "x.1", stringLength: ptr @w, stringLengthExpression: i1 @"\00", size: !2, align: 2, encoding: DW_ATE_float)
!20 = distinct !DILabel(scope: null, line: 0, column: 7)
!21 = distinct !DISubroutineType(flags: DIFlagAppleBlock, cc: DW_CC_nocall, types: null)
!22 = !DIAssignID()
!23 = !DIModule(scope: null, includePath: "78", apinotes: "\F7", file: target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)), line: 7)
!24 = !DIStringType(tag: DW_TAG_function_template, name: "0", stringLengthExpression: !"\00\00\00\00\00\00\00\00\00\00\00", stringLocationExpression: !21, align: 5, encoding: DW_ATE_signed_char)
!25 = distinct !{!26}
!26 = distinct !DIDerivedType(tag: DW_TAG_rvalue_reference_type, name: "\C4\95N\CF", scope: %0 icmp ugt (ptr @2, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)), file: !"\22\\\0A", line: 531108631, baseType: !25, size: !25, align: 5, offset: ptr @"a b", flags: DIFlagIndirectVirtualBase, dwarfAddressSpace: 121326848, annotations: !16)
!27 = distinct !{!27, ptr @_ZN4core3fmt5write253, null, !13}
!28 = distinct !DIGlobalVariableExpression()
!29 = distinct !{}
!30 = !DIFixedPointType(tag: DW_TAG_GNU_EINCL, name: "mainmainmainmainmainmainmainmainmainmain", scope: !31, file: !6, line: 4, size: target("", metadata, 3, ptr, %1) select (i0 getelementptr inrange(ptr @4, ptr @"a b") (target("x.1", ptr, target("x.1", %2, 180), target("x.1", %2, 180), i128, target("", metadata, 3, ptr, %1), %"\22\\\0A", 4, 147, label, %2, ptr, %"\22\\\0A", %"\22\\\0A", double, 2, %"\22\\\0A", float, label, 7, 7, i32, target("", metadata, 3, ptr, %1), double, float, target("a", 209), target("a", 209), x86_fp80, half, 4194303, 6, target("a", 209), %"\A3!\FA\DA", 0, token, 5, target("a", 209), ppc_fp128 (half, %1), 4, x86_fp80, 1, target("a", 209), %"\A3!\FA\DA", target("x.1", %2, 180), 1048575, %"\A3!\FA\DA", half, target("a", 209)), i32 0, ptr @"a b"), ptr addrspace(4294967295)** undef, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w)), align: 1, encoding: DW_ATE_HP_imaginary_float128, kind: Rational, numerator: i64 fpext (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to i64), denominator: i1 @"\00")
!31 = !DISubrangeType(name: "\22\\\0A189", scope: !24, line: 15521, align: 5, flags: DIFlagExplicit | DIFlagExportSymbols, baseType: !"0", lowerBound: !8, upperBound: !18, bias: !30)
!32 = distinct !DISubprogram(name: "236", linkageName: "x.17", scope: ptr addrspace(4294967295)** and fast exact (%1 zeroinitializer, ptr @a), file: i16 0, line: 3, type: !"0", scopeLine: 63924, containingType: i32 zeroinitializer, virtualIndex: 115, thisAdjustment: 1, flags: DIFlagPublic | DIFlagVirtualInheritance | DIFlagIndirectVirtualBase | DIFlagAppleBlock | DIFlagReservedBit4 | DIFlagArtificial | DIFlagExplicit | DIFlagPrototyped | DIFlagObjcClassComplete | DIFlagObjectPointer | DIFlagVector | DIFlagStaticMember | DIFlagLValueReference | DIFlagRValueReference | DIFlagExportSymbols | DIFlagIntroducedVirtual | DIFlagBitField | DIFlagNoReturn | DIFlagTypePassByValue | DIFlagTypePassByReference | DIFlagEnumClass | DIFlagThunk | DIFlagNonTrivial | DIFlagBigEndian | DIFlagLittleEndian | DIFlagAllCallsDescribed | DIFlagNameIsSimplified | 2149580800, spFlags: 0, unit: !20, templateParams: !31, declaration: i64 fpext (%1 select (void shufflevector (i32 0, i32 0, i32 0), i32 0, ptr @"a b") to i64), retainedNodes: %"\A3!\FA\DA" shufflevector (%1 zeroinitializer, ptr @a, %0 icmp ugt (ptr @2, half shufflevector (ptr @a, void shufflevector (i32 0, i32 0, i32 0), ptr @w))), thrownTypes: !"\22\\\0A", annotations: !30, targetFuncName: "\CB", keyInstructions: true)
!33 = distinct !DILabel(scope: !33, file: !12, line: 4, column: 187, coroSuspendIdx: 2048)
!34 = distinct !{}
!35 = distinct !DIMacro(type: DW_MACINFO_undef, line: 4, value: "gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E147")
!36 = !DIGlobalVariable(linkageName: "main", scope: !"K\05\80", file: !1, line: 6, type: !"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E", isLocal: false, isDefinition: false, declaration: !35, align: 6, annotations: !"a b")
!37 = !DIDerivedType(tag: DW_TAG_null, baseType: null, size: ptr addrspace(4294967295)** undef, flags: DIFlagProtected | DIFlagArtificial | DIFlagNonTrivial, dwarfAddressSpace: 22)
!38 = !DILocalVariable(scope: null, file: !"a")
!39 = distinct !DIGlobalVariable(linkageName: "main141", scope: null, file: !35, line: 2, type: !30, isLocal: false, isDefinition: false, declaration: ptr @_ZN4core3fmt5write253, templateParams: i1 @"\00", align: 6)
!40 = !DILocation(line: 3, column: 1, scope: !24)
!41 = !DILocation(line: 3, column: 1, scope: !24, inlinedAt: !38, isImplicitCode: true)
!42 = !DILocation(line: 3, column: 1, scope: !24, inlinedAt: !38, isImplicitCode: true, atomGroup: 8431859124969796001)
!43 = !DILocation(line: 3, column: 6, scope: !24, inlinedAt: !38, atomGroup: 8431859124969796001)
!44 = !DILocation(line: 1, column: 1, scope: !1)
!45 = !DILocation(line: 2, column: 1, scope: !1, atomGroup: 1)
!46 = !DILocation(line: 2, column: 1, scope: !1, inlinedAt: !17, atomGroup: 1)
!47 = !DILocation(line: 2, column: 1, scope: !1, inlinedAt: !17, atomGroup: 1, atomRank: 65)
!48 = !DILocation(line: 4, column: 150, scope: !1, inlinedAt: !17, atomRank: 65)
!49 = !DILocation(line: 4, column: 65534, scope: !1, inlinedAt: !17, atomGroup: 2251799813685248, atomRank: 65)
!50 = !DILocation(line: 55, column: 65534, scope: !1, inlinedAt: !17, atomGroup: 2251799813685248, atomRank: 65)
!51 = !DILocation(line: 57, column: 244, scope: !1, inlinedAt: !17, atomGroup: 2251799813685248, atomRank: 255)
!52 = !DILocation(line: 99, column: 255, scope: !1, inlinedAt: !17, atomGroup: 2251799813685248, atomRank: 255)
!53 = !DILocation(line: 4, column: 1, scope: !9)
!54 = !DILocation(line: 4, column: 1, scope: !16, inlinedAt: !32)
!55 = !DILocation(line: 4, column: 1023, scope: !16, inlinedAt: !32)
!56 = !DILocation(line: 1048577, column: 1023, scope: !16, inlinedAt: !32, isImplicitCode: true)
!57 = !DILocation(line: 1048577, column: 1023, scope: !18, inlinedAt: !32, isImplicitCode: true, atomGroup: 18446744073709551614)
!58 = !DILocation(line: 1048580, column: 1023, scope: !18, inlinedAt: !32, isImplicitCode: true, atomGroup: 18446744073709551614)
!59 = !DILocation(line: 1048580, column: 16, scope: !18, isImplicitCode: true, atomGroup: 25)
!60 = !DILocation(line: 2, column: 1, scope: !3, inlinedAt: !21)
!61 = !DILocation(line: 2, column: 1, scope: !3)
!62 = !DILocation(line: 2, column: 1, scope: !38)
!63 = !DILocation(line: 2, column: 1, scope: !38, atomRank: 239)
!64 = !DILocation(line: 2, column: 1, scope: !38, atomGroup: 18446744073709551614)
!65 = !DILocation(line: 2, column: 1, scope: !37, atomGroup: 34750841098215)
!66 = !DILocation(line: 5, column: 1, scope: !37, atomGroup: 34750841098215)
!67 = !DILocation(line: 5, column: 65534, scope: !37, isImplicitCode: true, atomGroup: 184)
!68 = !DILocation(line: 18, column: 65534, scope: !37, isImplicitCode: true, atomGroup: 184, atomRank: 96)
!69 = !DILocation(line: 18, column: 3, scope: !37, isImplicitCode: true, atomGroup: 184, atomRank: 96)
!70 = !DILocation(line: 21, column: 3, scope: !37, isImplicitCode: true, atomGroup: 2, atomRank: 96)
!71 = !DILocation(line: 1, column: 1, scope: !8, atomGroup: 18446744073709551615, atomRank: 1)
!72 = !DILocation(line: 22, column: 1, scope: !8, atomGroup: 166, atomRank: 1)
!73 = !DILocation(line: 1073741825, column: 1, scope: !8, isImplicitCode: true, atomGroup: 166, atomRank: 58)
!74 = !DILocation(line: 40, column: 1, scope: !8, isImplicitCode: true, atomGroup: 166, atomRank: 3)
