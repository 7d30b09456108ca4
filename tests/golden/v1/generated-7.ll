; ModuleID = '\22\\\0A'
source_filename = "\22\\\0A"

module asm "\0E"

%"a b" = type { ptr }

; Function Attrs: allocptr inaccessiblememonly
define protected dllexport amdgpu_ls ptr @main() unnamed_addr addrspace(5) #0 section "_ZN4core3fmt5write111" align 1 prefix <vscale x 3 x double> shufflevector (<vscale x 2 x double> zeroinitializer, <vscale x 2 x double> zeroinitializer, <vscale x 3 x i32> zeroinitializer) prologue bfloat 0xR0003 {
  %1 = catchpad within none [i1 %12, ptr getelementptr inbounds inrange(-90, 0) (i16, ptr poison, i32 0)]
  %2 = notail call arm_aapcscc i64 getelementptr inbounds inrange(-90, 0) (i16, ptr poison, i32 0)(i32 0, token %1, metadata !DIArgList()), !dbg !35
  %3 = notail call riscv_vls_cc(256) norecurse shadowcallstack "\22\\\0A" addrspace(5) ptr @main() #1 [ "gc-live"(token none) ], !custom !13
  %4 = bitcast <4 x i128> undef to <4 x i128>, !irr_loop !33, !nosanitize !3
  %5 = catchpad within %1 []
  fence syncscope("0") acquire, !dbg !35
    #dbg_assign(i128 1324055902107855257693487078884507645, !19, !17, !15, ppc_fp128 undef, !28, !36)
    #dbg_label(!14, !37)
  %"\22\\\0A" = call arcp fastcc nounwind uwtable(185) "" "main"="_ZN4core3fmt5write" double asm alignstack "a b", "0"(i64 %2)
  ret ptr %3, !dbg !38

6:                                                ; preds = %"0212"
  %"gr\C3\B6\C3\9Fe\E2\86\92\F0\9D\84\9E" = fdiv double %"\22\\\0A", %"\22\\\0A"
  %7 = getelementptr inbounds nuw float, ptr addrspace(16777215) getelementptr nusw nuw (i32, ptr addrspace(16777215) null, i8 6), <4 x i32> splat (i32 -49), !dbg !39, !range !14, !associated !17, !a\20kind !4
  %8 = extractvalue { i8, x86_amx, bfloat } { i8 -63, x86_amx zeroinitializer, bfloat 0xRFFFF }, 1, !dbg !39
  %9 = icmp sle i1 %10, true
  %10 = fcmp une bfloat 0xR0010, 0xR0003
  %"\10\15" = addrspacecast <4 x ptr> <ptr getelementptr inbounds inrange(-90, 0) (i16, ptr poison, i32 0), ptr getelementptr inbounds inrange(-90, 0) (i16, ptr poison, i32 0), ptr getelementptr inbounds inrange(-90, 0) (i16, ptr poison, i32 0), ptr getelementptr inbounds inrange(-90, 0) (i16, ptr poison, i32 0)> to <4 x ptr addrspace(1)>, !dbg !39, !unpredictable !34, !llvm.access.group !34
  %11 = icmp samesign eq i32 0, 0, !dbg !39
  br label %0

"0212":                                           ; preds = %"0212"
  %12 = icmp sgt ptr %3, %3, !dbg !40
  %mainn6 = shufflevector <2 x ptr addrspace(1)> zeroinitializer, <2 x ptr addrspace(1)> zeroinitializer, <3 x i32> <i32 1, i32 1, i32 0>, !dbg !41, !nonnull !9, !custom !33
    #dbg_value(x86_amx %8, !29, !28, !42)
  %13 = insertvalue %"a b" { ptr getelementptr inbounds inrange(-90, 0) (i16, ptr poison, i32 0) }, ptr %3, 0
    #dbg_value(!DIArgList(), !18, !32, !43)
  %14 = extractvalue { i8, x86_amx, bfloat } { i8 -63, x86_amx zeroinitializer, bfloat 0xRFFFF }, 2
  %15 = atomicrmw volatile fmaximum ptr null, fp128 poison syncscope("0163") acq_rel, align 2097152, !dbg !44
    #dbg_value(!DIArgList(<3 x ptr addrspace(1)> zeroinitializer, ptr null), !2, !10, !44)
  br i1 %11, label %6, label %"0212", !dbg !45
}

attributes #0 = { allocptr inaccessiblememonly }
attributes #1 = { nomerge sanitize_thread speculatable }

!\26T\2A = !{!0, !0, !1}
!\22\5C\0An9 = !{!13, !14, !17}
!all = !{!0, !4, !12, !8, !18, !19, !2, !20, !16, !15, !21, !11, !6, !22, !10, !5, !23, !9, !13, !24, !25, !3, !26, !7, !1, !27, !28, !29, !30, !DIExpression(6, 6, 1772116716763635688), !31, !32, !33, !14, !17, !34}

!0 = !{}
!1 = distinct !DICompositeType(tag: DW_TAG_GNU_call_site_parameter, name: "_ZN4core3fmt5write", scope: !"\CA\1A", file: !2, line: 1, size: !3, align: 4, num_extra_inhabitants: 3, flags: DIFlagReservedBit4 | DIFlagTypePassByReference, elements: !7, runtimeLang: DW_LANG_C_plus_plus_11, vtableHolder: ptr addrspace(5) blockaddress(@main, %6), templateParams: !1, identifier: "\F9\C9\AC", dataLocation: !9, associated: !"\BB\91", allocated: ppc_fp128 undef, rank: bfloat 0xR0003, specification: <vscale x 3 x double> shufflevector (<vscale x 2 x double> zeroinitializer, <vscale x 2 x double> zeroinitializer, <vscale x 3 x i32> zeroinitializer), enumKind: 3)
!2 = !DIGlobalVariableExpression()
!3 = !DISubprogram(name: "_ZN4core3fmt5write", scope: !4, scopeLine: 128, thisAdjustment: 5, spFlags: 0, thrownTypes: !5)
!4 = !GenericDINode(tag: DW_TAG_SUN_fortran_vax_structure, header: "I\037")
!5 = !{!6}
!6 = distinct !DISubrange(count: ptr addrspace(5) blockaddress(@main, %6))
!7 = distinct !DISubrange(count: !8, lowerBound: !7, upperBound: !1, stride: !1)
!8 = distinct !DIStringType(tag: DW_TAG_UPC_relaxed, stringLength: !2, stringLengthExpression: !0, size: !"main", align: 157, encoding: DW_ATE_float)
!9 = !DISubprogram(scope: !10, file: !10, scopeLine: 1, flags: DIFlagObjcClassComplete | DIFlagLValueReference | DIFlagBitField, spFlags: 0, unit: !12, templateParams: { i8, x86_amx, bfloat } { i8 -63, x86_amx zeroinitializer, bfloat 0xRFFFF }, retainedNodes: ptr addrspace(5) blockaddress(@main, %6), targetFuncName: "x.186")
!10 = !DISubroutineType(cc: DW_CC_normal, types: !11)
!11 = distinct !{null}
!12 = !{bfloat 0xR0003}
!13 = !DIObjCProperty(name: "a5", line: 57, setter: "a", getter: "main91", attributes: 30409992, type: ptr addrspace(16777215) getelementptr nusw nuw (i32, ptr addrspace(16777215) null, i8 6))
!14 = distinct !DILocalVariable(name: "\14\DD", arg: 2, scope: null, file: { i8, x86_amx, bfloat } { i8 -63, x86_amx zeroinitializer, bfloat 0xRFFFF }, line: 207, type: !15, flags: DIFlagExplicit, align: 65535, annotations: !"0109")
!15 = !DIGenericSubrange(count: !16, upperBound: !2)
!16 = !DILabel(scope: ptr addrspace(5) @main, name: "\DA\CE", line: 8388607, column: 3, isArtificial: true, coroSuspendIdx: 0)
!17 = distinct !DIAssignID()
!18 = !{null}
!19 = !DICompositeType(tag: DW_TAG_template_value_parameter, name: "_ZN4core3fmt5write", scope: !20, baseType: !18, align: 177, num_extra_inhabitants: 1048577, flags: DIFlagFwdDecl | DIFlagPrototyped, elements: !20, runtimeLang: DW_LANG_D, vtableHolder: i64 -7, templateParams: ppc_fp128 undef, identifier: "main142", discriminator: !18, dataLocation: ptr addrspace(5) blockaddress(@main, %6), associated: bfloat 0xR0003, annotations: !8, specification: !18, enumKind: 30, bitStride: ptr addrspace(16777215) getelementptr nusw nuw (i32, ptr addrspace(16777215) null, i8 6))
!20 = distinct !{}
!21 = !DIStringType(tag: DW_TAG_interface_type, name: "0", stringLengthExpression: ptr addrspace(5) @main, encoding: DW_ATE_UTF)
!22 = !DIObjCProperty(file: !6, line: 3, setter: "\22\\\0A96", getter: "a ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba ba b", attributes: 67, type: !8)
!23 = distinct !DIAssignID()
!24 = !{!2, !22, null}
!25 = !DIEnumerator(name: "", value: -154742486463928460652839101)
!26 = distinct !DILabel(scope: ptr addrspace(5) @main, line: 227, column: 123, isArtificial: true, coroSuspendIdx: 2)
!27 = !DIBasicType(tag: DW_TAG_function_template, size: !"0", align: 189, encoding: DW_ATE_HP_complex_float128, num_extra_inhabitants: 2, flags: DIFlagBitField | DIFlagTypePassByReference)
!28 = !DITemplateTypeParameter(name: "_ZN4core3fmt5write", type: !16)
!29 = distinct !DIImportedEntity(tag: DW_TAG_SUN_dtor_info, scope: !6, entity: !"main19", line: 4294967294, elements: !3)
!30 = distinct !DIMacro(type: 0, line: 524288)
!31 = distinct !DIEnumerator(name: "a77", value: 0)
!32 = distinct !DITemplateValueParameter(tag: DW_TAG_UPC_relaxed, name: "x.1", defaulted: true, value: null)
!33 = !DIBasicType(tag: DW_TAG_try_block, name: "a", size: ptr addrspace(5) blockaddress(@main, %6), align: 154, encoding: DW_ATE_signed, num_extra_inhabitants: 9799, flags: DIFlagObjectPointer)
!34 = !DIDerivedType(tag: DW_TAG_const_type, scope: !16, file: ppc_fp128 undef, line: 1048575, baseType: ptr addrspace(5) @main, align: 4294967295, offset: !8, flags: DIFlagIndirectVirtualBase, extraData: !2, dwarfAddressSpace: 3, annotations: ptr addrspace(16777215) getelementptr nusw nuw (i32, ptr addrspace(16777215) null, i8 6), ptrAuthKey: 4, ptrAuthIsAddressDiscriminated: true, ptrAuthExtraDiscriminator: 1, ptrAuthIsaPointer: false, ptrAuthAuthenticatesNullValues: false)
!35 = !DILocation(line: 232, column: 1, scope: !34, atomRank: 255)
!36 = !DILocation(line: 232, column: 1, scope: !34, inlinedAt: !DIExpression(6, 6, 1772116716763635688), atomRank: 255)
!37 = distinct !DILocation(line: 1, column: 1, scope: !23)
!38 = !DILocation(line: 231, column: 4, scope: !34, inlinedAt: !DIExpression(6, 6, 1772116716763635688), atomRank: 255)
!39 = !DILocation(line: 1, column: 4, scope: !8, atomRank: 255)
!40 = !DILocation(line: 4, column: 7, scope: !8, atomRank: 255)
!41 = !DILocation(line: 4, column: 7, scope: !17, atomRank: 255)
!42 = !DILocation(line: 4, column: 221, scope: !17, inlinedAt: !0, atomRank: 255)
!43 = !DILocation(line: 4, column: 162, scope: !34, inlinedAt: !DIExpression(6, 6, 1772116716763635688), atomRank: 255)
!44 = !DILocation(line: 7, column: 162, scope: !34, inlinedAt: !DIExpression(6, 6, 1772116716763635688), atomRank: 255)
!45 = !DILocation(line: 5, column: 162, scope: !34, atomRank: 255)

; Annotation map "L'\BAU*\1A\91(\87g\CB\8C<\DE \8B\E5\DB^\A7\D4\88\82\AC\CA\A5\80*\AC\D6\94\F5\E2\0B\A4\B2\8C;pC\A3\B7\A0\F4\E7\1C\B4\06\B0\A6\\Si\F0$\E8\F5&\C7\99"

; Annotation map "x.1145"
;   i1 -> ptr getelementptr inbounds inrange(-90, 0) (i16, ptr poison, i32 0)
;   ptr -> ptr addrspace(5) @main
