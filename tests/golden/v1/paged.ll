; ModuleID = 'freestanding.cpp'
source_filename = "freestanding.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

%struct.Square = type { %struct.Shape.base, float }
%struct.Shape.base = type <{ ptr, %struct.Flags }>
%struct.Flags = type { i32 }

$__clang_call_terminate = comdat any

$_ZNK6Square4areaEv = comdat any

$_ZTV6Square = comdat any

$_ZTI6Square = comdat any

$_ZTS6Square = comdat any

$_ZTI5Shape = comdat any

$_ZTS5Shape = comdat any

@_ZTIi = external constant ptr
@_ZTV6Square = linkonce_odr dso_local unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr @_ZTI6Square, ptr @_ZNK6Square4areaEv] }, comdat, align 8, !dbg !0
@_ZTI6Square = linkonce_odr dso_local constant { ptr, ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr @_ZTS6Square, ptr @_ZTI5Shape }, comdat, align 8
@_ZTVN10__cxxabiv120__si_class_type_infoE = external global [0 x ptr]
@_ZTS6Square = linkonce_odr dso_local constant [8 x i8] c"6Square\00", comdat, align 1
@_ZTI5Shape = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTS5Shape }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1
@table0 = external global i8
@table1 = external global i8
@table2 = external global i8
@table3 = external global i8
@table4 = external global i8
@table5 = external global i8
@table6 = external global i8
@table7 = external global i8
@table8 = external global i8
@table9 = external global i8
@table10 = external global i8
@table11 = external global i8
@table12 = external global i8
@table13 = external global i8
@table14 = external global i8
@table15 = external global i8
@table16 = external global i8
@table17 = external global i8
@table18 = external global i8
@table19 = external global i8
@table20 = external global i8
@table21 = external global i8
@table22 = external global i8
@table23 = external global i8
@table24 = external global i8
@table25 = external global i8
@table26 = external global i8
@table27 = external global i8
@table28 = external global i8
@table29 = external global i8
@table30 = external global i8
@table31 = external global i8
@table32 = external global i8
@table33 = external global i8
@table34 = external global i8
@table35 = external global i8
@table36 = external global i8
@table37 = external global i8
@table38 = external global i8
@table39 = external global i8

; Function Attrs: mustprogress uwtable
define dso_local noundef float @_Z7measurePKDv4_fiPi(ptr noalias noundef readonly captures(none) %0, i32 noundef %1, ptr noundef captures(none) %2) local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !66 {
    #dbg_value(ptr poison, !88, !DIExpression(), !92)
    #dbg_value(ptr poison, !88, !DIExpression(), !94)
    #dbg_value(ptr poison, !96, !DIExpression(), !100)
  %4 = alloca %struct.Square, align 8, !DIAssignID !102
    #dbg_assign(i1 poison, !81, !DIExpression(), !102, ptr %4, !DIExpression(), !103)
    #dbg_value(ptr poison, !88, !DIExpression(), !104)
    #dbg_value(ptr poison, !88, !DIExpression(), !106)
    #dbg_value(ptr poison, !96, !DIExpression(), !108)
    #dbg_value(ptr %0, !77, !DIExpression(), !103)
    #dbg_value(i32 %1, !78, !DIExpression(), !103)
    #dbg_value(ptr %2, !79, !DIExpression(), !103)
    #dbg_value(ptr undef, !96, !DIExpression(), !100)
    #dbg_value(ptr %2, !99, !DIExpression(), !100)
    #dbg_value(ptr %2, !80, !DIExpression(), !103)
  %5 = atomicrmw add ptr %2, i32 1 acquire, align 4, !dbg !110
  call void @llvm.lifetime.start.p0(ptr nonnull %4) #7, !dbg !112
    #dbg_value(ptr %4, !113, !DIExpression(), !121)
    #dbg_value(ptr %4, !123, !DIExpression(), !131)
  %6 = getelementptr inbounds nuw i8, ptr %4, i64 8, !dbg !133
  %7 = load i32, ptr %6, align 8, !dbg !134
  %8 = and i32 %7, -131072, !dbg !134
    #dbg_assign(i32 %8, !81, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !135, ptr %6, !DIExpression(), !103)
  store ptr getelementptr inbounds nuw inrange(-16, 8) (i8, ptr @_ZTV6Square, i64 16), ptr %4, align 8, !dbg !136, !tbaa !137, !DIAssignID !139
    #dbg_assign(ptr getelementptr inbounds nuw inrange(-16, 8) (i8, ptr @_ZTV6Square, i64 16), !81, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !139, ptr %4, !DIExpression(), !103)
  %9 = getelementptr inbounds nuw i8, ptr %4, i64 12, !dbg !140
  store float 2.000000e+00, ptr %9, align 4, !dbg !141, !tbaa !142, !DIAssignID !147
    #dbg_assign(float 2.000000e+00, !81, !DIExpression(DW_OP_LLVM_fragment, 96, 32), !147, ptr %9, !DIExpression(), !103)
    #dbg_value(<4 x float> zeroinitializer, !82, !DIExpression(), !103)
    #dbg_value(i32 0, !83, !DIExpression(), !148)
  %10 = icmp sgt i32 %1, 0, !dbg !149
  br i1 %10, label %11, label %13, !dbg !151

11:                                               ; preds = %3
  %12 = zext nneg i32 %1 to i64, !dbg !152
  br label %21, !dbg !153

13:                                               ; preds = %21, %3
  %14 = phi <4 x float> [ zeroinitializer, %3 ], [ %28, %21 ], !dbg !103
  %15 = icmp eq i32 %1, 7, !dbg !154
  %16 = select i1 %15, i32 130624, i32 18, !dbg !154
  %17 = icmp eq i32 %1, 0, !dbg !154
  %18 = select i1 %17, i32 1, i32 %16, !dbg !154
  %19 = or disjoint i32 %8, %18, !dbg !155
  store i32 %19, ptr %6, align 8, !dbg !155, !DIAssignID !157
    #dbg_value(ptr undef, !96, !DIExpression(), !108)
    #dbg_value(ptr %2, !99, !DIExpression(), !108)
    #dbg_value(ptr %2, !85, !DIExpression(), !158)
  %20 = atomicrmw add ptr %2, i32 1 acquire, align 4, !dbg !159
  invoke void @_Z5riskyR5Shape(ptr noundef nonnull align 8 dereferenceable(12) %4)
          to label %31 unwind label %39, !dbg !160

21:                                               ; preds = %21, %11
  %22 = phi i64 [ 0, %11 ], [ %29, %21 ]
  %23 = phi <4 x float> [ zeroinitializer, %11 ], [ %28, %21 ]
    #dbg_value(i64 %22, !83, !DIExpression(), !148)
    #dbg_value(<4 x float> %23, !82, !DIExpression(), !103)
  %24 = getelementptr inbounds nuw <4 x float>, ptr %0, i64 %22, !dbg !161
  %25 = load <4 x float>, ptr %24, align 16, !dbg !161, !tbaa !162
    #dbg_value(<4 x float> %25, !163, !DIExpression(), !170)
    #dbg_value(<4 x float> %25, !172, !DIExpression(), !177)
  %26 = fmul <4 x float> %25, %25, !dbg !179
  %27 = fmul <4 x float> %25, %26, !dbg !180
  %28 = fadd <4 x float> %23, %27, !dbg !181
    #dbg_value(<4 x float> %28, !82, !DIExpression(), !103)
  %29 = add nuw nsw i64 %22, 1, !dbg !182
    #dbg_value(i64 %29, !83, !DIExpression(), !148)
  %30 = icmp eq i64 %29, %12, !dbg !152
  br i1 %30, label %13, label %21, !dbg !183, !llvm.loop !184

31:                                               ; preds = %13
    #dbg_value(ptr undef, !88, !DIExpression(), !106)
  %32 = atomicrmw sub ptr %2, i32 1 release, align 4, !dbg !187
  %33 = shufflevector <4 x float> %14, <4 x float> poison, <4 x i32> <i32 3, i32 poison, i32 poison, i32 poison>, !dbg !189
  %34 = fadd <4 x float> %14, %33, !dbg !189
  %35 = extractelement <4 x float> %34, i64 0, !dbg !189
    #dbg_value(ptr %4, !190, !DIExpression(), !194)
  %36 = load float, ptr %9, align 4, !dbg !196, !tbaa !142
  %37 = fmul float %36, %36, !dbg !197
  %38 = fadd float %35, %37, !dbg !198
  br label %53, !dbg !199

39:                                               ; preds = %13
  %40 = landingpad { ptr, i32 }
          catch ptr @_ZTIi
          catch ptr null, !dbg !200
  %41 = extractvalue { ptr, i32 } %40, 0, !dbg !200
  %42 = extractvalue { ptr, i32 } %40, 1, !dbg !200
    #dbg_value(ptr undef, !88, !DIExpression(), !104)
  %43 = atomicrmw sub ptr %2, i32 1 release, align 4, !dbg !201
  %44 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #7, !dbg !202
  %45 = icmp eq i32 %42, %44, !dbg !202
  %46 = call ptr @__cxa_begin_catch(ptr %41) #7, !dbg !103
  br i1 %45, label %47, label %50, !dbg !202

47:                                               ; preds = %39
  %48 = load i32, ptr %46, align 4, !dbg !203, !tbaa !61
    #dbg_value(i32 %48, !87, !DIExpression(), !103)
  %49 = sitofp i32 %48 to float, !dbg !205
  call void @__cxa_end_catch() #7, !dbg !207
  br label %53

50:                                               ; preds = %39
  invoke void @__cxa_rethrow() #8
          to label %61 unwind label %51, !dbg !208

51:                                               ; preds = %50
  %52 = landingpad { ptr, i32 }
          cleanup, !dbg !209
  invoke void @__cxa_end_catch()
          to label %56 unwind label %58, !dbg !210

53:                                               ; preds = %47, %31
  %54 = phi float [ %38, %31 ], [ %49, %47 ], !dbg !103
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #7, !dbg !211
    #dbg_value(ptr undef, !88, !DIExpression(), !94)
  %55 = atomicrmw sub ptr %2, i32 1 release, align 4, !dbg !212
  ret float %54, !dbg !213

56:                                               ; preds = %51
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #7, !dbg !211
    #dbg_value(ptr undef, !88, !DIExpression(), !92)
  %57 = atomicrmw sub ptr %2, i32 1 release, align 4, !dbg !214
  resume { ptr, i32 } %52, !dbg !211

58:                                               ; preds = %51
  %59 = landingpad { ptr, i32 }
          catch ptr null, !dbg !210
  %60 = extractvalue { ptr, i32 } %59, 0, !dbg !210
  call void @__clang_call_terminate(ptr %60) #9, !dbg !210
  unreachable, !dbg !210

61:                                               ; preds = %50
  unreachable
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

declare i32 @__gxx_personality_v0(...)

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

declare !dbg !215 void @_Z5riskyR5Shape(ptr noundef nonnull align 8 dereferenceable(12)) local_unnamed_addr #2

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #3

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_rethrow() local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: noinline noreturn nounwind uwtable
define linkonce_odr hidden void @__clang_call_terminate(ptr noundef %0) local_unnamed_addr #4 comdat {
  %2 = tail call ptr @__cxa_begin_catch(ptr %0) #7
  tail call void @_ZSt9terminatev() #9
  unreachable
}

; Function Attrs: cold nofree noreturn
declare void @_ZSt9terminatev() local_unnamed_addr #5

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local noundef float @_ZNK6Square4areaEv(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #6 comdat !dbg !191 {
    #dbg_value(ptr %0, !190, !DIExpression(), !219)
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 12, !dbg !220
  %3 = load float, ptr %2, align 4, !dbg !220, !tbaa !142
  %4 = fmul float %3, %3, !dbg !221
  ret float %4, !dbg !222
}

attributes #0 = { mustprogress uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+v8a,-fmv" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+v8a,-fmv" }
attributes #3 = { nounwind memory(none) }
attributes #4 = { noinline noreturn nounwind uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+v8a,-fmv" }
attributes #5 = { cold nofree noreturn }
attributes #6 = { mustprogress nounwind uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+v8a,-fmv" }
attributes #7 = { nounwind }
attributes #8 = { noreturn }
attributes #9 = { noreturn nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!52, !53, !54, !55, !56, !57, !58, !59}
!llvm.ident = !{!60}
!llvm.errno.tbaa = !{!61}
!long = !{!65}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTV6Square", scope: !2, file: !3, type: !21, isLocal: false, isDefinition: true, declaration: !42, align: 64)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !18, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "freestanding.cpp", directory: "/src", checksumkind: CSK_MD5, checksum: "1ee36b9cfebde77ddc09d8304bbe7b65")
!4 = !{!5, !6}
!5 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Guard", file: !3, line: 20, size: 64, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !7, identifier: "_ZTS5Guard")
!7 = !{!8, !11, !15}
!8 = !DIDerivedType(tag: DW_TAG_member, name: "count", scope: !6, file: !3, line: 21, baseType: !9, size: 64)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DISubprogram(name: "Guard", linkageName: "_ZN5GuardC4EPi", scope: !6, file: !3, line: 22, type: !12, scopeLine: 22, flags: DIFlagExplicit | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!12 = !DISubroutineType(types: !13)
!13 = !{null, !14, !9}
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!15 = !DISubprogram(name: "~Guard", linkageName: "_ZN5GuardD4Ev", scope: !6, file: !3, line: 23, type: !16, scopeLine: 23, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!16 = !DISubroutineType(types: !17)
!17 = !{null, !14}
!18 = !{!0, !19}
!19 = !DIGlobalVariableExpression(var: !20, expr: !DIExpression())
!20 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTV5Shape", scope: !2, file: !3, type: !21, isLocal: false, isDefinition: true, declaration: !22, align: 64)
!21 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!22 = !DIDerivedType(tag: DW_TAG_variable, name: "_vtable$", scope: !23, file: !3, baseType: !21, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!23 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !3, line: 10, size: 128, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !24, vtableHolder: !23, identifier: "_ZTS5Shape")
!24 = !{!25, !30, !37}
!25 = !DIDerivedType(tag: DW_TAG_member, name: "_vptr$Shape", scope: !3, file: !3, baseType: !26, size: 64, flags: DIFlagArtificial)
!26 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !27, size: 64)
!27 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "__vtbl_ptr_type", baseType: !28, size: 64)
!28 = !DISubroutineType(types: !29)
!29 = !{!10}
!30 = !DIDerivedType(tag: DW_TAG_member, name: "flags", scope: !23, file: !3, line: 12, baseType: !31, size: 32, offset: 64)
!31 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Flags", file: !3, line: 5, size: 32, flags: DIFlagTypePassByValue, elements: !32, identifier: "_ZTS5Flags")
!32 = !{!33, !35, !36}
!33 = !DIDerivedType(tag: DW_TAG_member, name: "ready", scope: !31, file: !3, line: 6, baseType: !34, size: 1, flags: DIFlagBitField, extraData: i64 0)
!34 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!35 = !DIDerivedType(tag: DW_TAG_member, name: "level", scope: !31, file: !3, line: 6, baseType: !34, size: 5, offset: 1, flags: DIFlagBitField, extraData: i64 0)
!36 = !DIDerivedType(tag: DW_TAG_member, name: "bias", scope: !31, file: !3, line: 7, baseType: !10, size: 11, offset: 6, flags: DIFlagBitField, extraData: i64 0)
!37 = !DISubprogram(name: "area", linkageName: "_ZNK5Shape4areaEv", scope: !23, file: !3, line: 11, type: !38, scopeLine: 11, containingType: !23, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagPureVirtual | DISPFlagOptimized)
!38 = !DISubroutineType(types: !39)
!39 = !{!5, !40}
!40 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !41, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!41 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !23)
!42 = !DIDerivedType(tag: DW_TAG_variable, name: "_vtable$", scope: !43, file: !3, baseType: !21, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!43 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Square", file: !3, line: 15, size: 128, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !44, vtableHolder: !23, identifier: "_ZTS6Square")
!44 = !{!45, !46, !47}
!45 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !43, baseType: !23, extraData: i32 0)
!46 = !DIDerivedType(tag: DW_TAG_member, name: "side", scope: !43, file: !3, line: 16, baseType: !5, size: 32, offset: 96)
!47 = !DISubprogram(name: "area", linkageName: "_ZNK6Square4areaEv", scope: !43, file: !3, line: 17, type: !48, scopeLine: 17, containingType: !43, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!48 = !DISubroutineType(types: !49)
!49 = !{!5, !50}
!50 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !51, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!51 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !43)
!52 = !{i32 7, !"Dwarf Version", i32 5}
!53 = !{i32 2, !"Debug Info Version", i32 3}
!54 = !{i32 1, !"wchar_size", i32 4}
!55 = !{i32 8, !"PIC Level", i32 2}
!56 = !{i32 7, !"PIE Level", i32 2}
!57 = !{i32 7, !"uwtable", i32 2}
!58 = !{i32 7, !"frame-pointer", i32 4}
!59 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!60 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!61 = !{!62, !62, i64 0}
!62 = !{!"int", !63, i64 0}
!63 = !{!"omnipotent char", !64, i64 0}
!64 = !{!"Simple C++ TBAA"}
!65 = !{!"page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page page after page "}
!66 = distinct !DISubprogram(name: "measure", linkageName: "_Z7measurePKDv4_fiPi", scope: !3, file: !3, line: 31, type: !67, scopeLine: 31, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !76, keyInstructions: true)
!67 = !DISubroutineType(types: !68)
!68 = !{!5, !69, !10, !9}
!69 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !70)
!70 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !71, size: 64)
!71 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !72)
!72 = !DIDerivedType(tag: DW_TAG_typedef, name: "Lanes", file: !3, line: 3, baseType: !73)
!73 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 128, flags: DIFlagVector, elements: !74)
!74 = !{!75}
!75 = !DISubrange(count: 4)
!76 = !{!77, !78, !79, !80, !81, !82, !83, !85, !87}
!77 = !DILocalVariable(name: "samples", arg: 1, scope: !66, file: !3, line: 31, type: !69)
!78 = !DILocalVariable(name: "n", arg: 2, scope: !66, file: !3, line: 31, type: !10)
!79 = !DILocalVariable(name: "active", arg: 3, scope: !66, file: !3, line: 31, type: !9)
!80 = !DILocalVariable(name: "guard", scope: !66, file: !3, line: 32, type: !6)
!81 = !DILocalVariable(name: "square", scope: !66, file: !3, line: 33, type: !43)
!82 = !DILocalVariable(name: "sum", scope: !66, file: !3, line: 34, type: !72)
!83 = !DILocalVariable(name: "i", scope: !84, file: !3, line: 35, type: !10)
!84 = distinct !DILexicalBlock(scope: !66, file: !3, line: 35, column: 3)
!85 = !DILocalVariable(name: "inner", scope: !86, file: !3, line: 44, type: !6)
!86 = distinct !DILexicalBlock(scope: !66, file: !3, line: 43, column: 7)
!87 = !DILocalVariable(name: "code", scope: !66, file: !3, line: 46, type: !10)
!88 = !DILocalVariable(name: "this", arg: 1, scope: !89, type: !91, flags: DIFlagArtificial | DIFlagObjectPointer)
!89 = distinct !DISubprogram(name: "~Guard", linkageName: "_ZN5GuardD2Ev", scope: !6, file: !3, line: 23, type: !16, scopeLine: 23, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !15, retainedNodes: !90, keyInstructions: true)
!90 = !{!88}
!91 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!92 = !DILocation(line: 0, scope: !89, inlinedAt: !93)
!93 = distinct !DILocation(line: 55, column: 1, scope: !66)
!94 = !DILocation(line: 0, scope: !89, inlinedAt: !95)
!95 = distinct !DILocation(line: 55, column: 1, scope: !66)
!96 = !DILocalVariable(name: "this", arg: 1, scope: !97, type: !91, flags: DIFlagArtificial | DIFlagObjectPointer)
!97 = distinct !DISubprogram(name: "Guard", linkageName: "_ZN5GuardC2EPi", scope: !6, file: !3, line: 22, type: !12, scopeLine: 22, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !11, retainedNodes: !98, keyInstructions: true)
!98 = !{!96, !99}
!99 = !DILocalVariable(name: "count", arg: 2, scope: !97, file: !3, line: 22, type: !9)
!100 = !DILocation(line: 0, scope: !97, inlinedAt: !101)
!101 = distinct !DILocation(line: 32, column: 9, scope: !66)
!102 = distinct !DIAssignID()
!103 = !DILocation(line: 0, scope: !66)
!104 = !DILocation(line: 0, scope: !89, inlinedAt: !105)
!105 = distinct !DILocation(line: 46, column: 3, scope: !66)
!106 = !DILocation(line: 0, scope: !89, inlinedAt: !107)
!107 = distinct !DILocation(line: 46, column: 3, scope: !66)
!108 = !DILocation(line: 0, scope: !97, inlinedAt: !109)
!109 = distinct !DILocation(line: 44, column: 11, scope: !86)
!110 = !DILocation(line: 22, column: 47, scope: !111, inlinedAt: !101, atomGroup: 2, atomRank: 2)
!111 = distinct !DILexicalBlock(scope: !97, file: !3, line: 22, column: 45)
!112 = !DILocation(line: 33, column: 3, scope: !66)
!113 = !DILocalVariable(name: "this", arg: 1, scope: !114, type: !120, flags: DIFlagArtificial | DIFlagObjectPointer)
!114 = distinct !DISubprogram(name: "Square", linkageName: "_ZN6SquareC2Ev", scope: !43, file: !3, line: 15, type: !115, scopeLine: 15, flags: DIFlagArtificial | DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !118, retainedNodes: !119, keyInstructions: true)
!115 = !DISubroutineType(types: !116)
!116 = !{null, !117}
!117 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !43, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!118 = !DISubprogram(name: "Square", linkageName: "_ZN6SquareC4Ev", scope: !43, type: !115, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!119 = !{!113}
!120 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !43, size: 64)
!121 = !DILocation(line: 0, scope: !114, inlinedAt: !122)
!122 = distinct !DILocation(line: 33, column: 10, scope: !66)
!123 = !DILocalVariable(name: "this", arg: 1, scope: !124, type: !130, flags: DIFlagArtificial | DIFlagObjectPointer)
!124 = distinct !DISubprogram(name: "Shape", linkageName: "_ZN5ShapeC2Ev", scope: !23, file: !3, line: 10, type: !125, scopeLine: 10, flags: DIFlagArtificial | DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !128, retainedNodes: !129, keyInstructions: true)
!125 = !DISubroutineType(types: !126)
!126 = !{null, !127}
!127 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !23, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!128 = !DISubprogram(name: "Shape", linkageName: "_ZN5ShapeC4Ev", scope: !23, type: !125, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!129 = !{!123}
!130 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !23, size: 64)
!131 = !DILocation(line: 0, scope: !124, inlinedAt: !132)
!132 = distinct !DILocation(line: 15, column: 8, scope: !114, inlinedAt: !122)
!133 = !DILocation(line: 12, column: 9, scope: !124, inlinedAt: !132)
!134 = !DILocation(line: 12, column: 14, scope: !124, inlinedAt: !132)
!135 = distinct !DIAssignID()
!136 = !DILocation(line: 15, column: 8, scope: !114, inlinedAt: !122)
!137 = !{!138, !138, i64 0}
!138 = !{!"vtable pointer", !64, i64 0}
!139 = distinct !DIAssignID()
!140 = !DILocation(line: 16, column: 9, scope: !114, inlinedAt: !122)
!141 = !DILocation(line: 16, column: 9, scope: !114, inlinedAt: !122, atomGroup: 1, atomRank: 1)
!142 = !{!143, !146, i64 12}
!143 = !{!"_ZTS6Square", !144, i64 0, !146, i64 12}
!144 = !{!"_ZTS5Shape", !145, i64 8}
!145 = !{!"_ZTS5Flags", !62, i64 0, !62, i64 0, !62, i64 0}
!146 = !{!"float", !63, i64 0}
!147 = distinct !DIAssignID()
!148 = !DILocation(line: 0, scope: !84)
!149 = !DILocation(line: 35, column: 21, scope: !150, atomGroup: 18, atomRank: 1)
!150 = distinct !DILexicalBlock(scope: !84, file: !3, line: 35, column: 3)
!151 = !DILocation(line: 35, column: 3, scope: !84, atomGroup: 19, atomRank: 1)
!152 = !DILocation(line: 35, column: 21, scope: !150, atomGroup: 3, atomRank: 1)
!153 = !DILocation(line: 35, column: 3, scope: !84)
!154 = !DILocation(line: 37, column: 3, scope: !66, atomGroup: 8, atomRank: 1)
!155 = !DILocation(line: 0, scope: !156)
!156 = distinct !DILexicalBlock(scope: !66, file: !3, line: 37, column: 14)
!157 = distinct !DIAssignID()
!158 = !DILocation(line: 0, scope: !86)
!159 = !DILocation(line: 22, column: 47, scope: !111, inlinedAt: !109, atomGroup: 2, atomRank: 2)
!160 = !DILocation(line: 45, column: 5, scope: !86)
!161 = !DILocation(line: 36, column: 21, scope: !150)
!162 = !{!63, !63, i64 0}
!163 = !DILocalVariable(name: "x", arg: 1, scope: !164, file: !3, line: 26, type: !72)
!164 = distinct !DISubprogram(name: "power<3>", linkageName: "_ZL5powerILi3EEDv4_fS0_", scope: !3, file: !3, line: 26, type: !165, scopeLine: 26, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !168, retainedNodes: !167, keyInstructions: true)
!165 = !DISubroutineType(types: !166)
!166 = !{!72, !72}
!167 = !{!163}
!168 = !{!169}
!169 = !DITemplateValueParameter(name: "N", type: !10, value: i32 3)
!170 = !DILocation(line: 0, scope: !164, inlinedAt: !171)
!171 = distinct !DILocation(line: 36, column: 12, scope: !150)
!172 = !DILocalVariable(name: "x", arg: 1, scope: !173, file: !3, line: 26, type: !72)
!173 = distinct !DISubprogram(name: "power<2>", linkageName: "_ZL5powerILi2EEDv4_fS0_", scope: !3, file: !3, line: 26, type: !165, scopeLine: 26, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !175, retainedNodes: !174, keyInstructions: true)
!174 = !{!172}
!175 = !{!176}
!176 = !DITemplateValueParameter(name: "N", type: !10, value: i32 2)
!177 = !DILocation(line: 0, scope: !173, inlinedAt: !178)
!178 = distinct !DILocation(line: 26, column: 59, scope: !164, inlinedAt: !171)
!179 = !DILocation(line: 26, column: 57, scope: !173, inlinedAt: !178, atomGroup: 1, atomRank: 2)
!180 = !DILocation(line: 26, column: 57, scope: !164, inlinedAt: !171, atomGroup: 1, atomRank: 2)
!181 = !DILocation(line: 36, column: 9, scope: !150, atomGroup: 5, atomRank: 2)
!182 = !DILocation(line: 35, column: 27, scope: !150, atomGroup: 6, atomRank: 2)
!183 = !DILocation(line: 35, column: 3, scope: !84, atomGroup: 4, atomRank: 1)
!184 = distinct !{!184, !153, !185, !186}
!185 = !DILocation(line: 36, column: 31, scope: !84)
!186 = !{!"llvm.loop.mustprogress"}
!187 = !DILocation(line: 23, column: 14, scope: !188, inlinedAt: !107, atomGroup: 1, atomRank: 2)
!188 = distinct !DILexicalBlock(scope: !89, file: !3, line: 23, column: 12)
!189 = !DILocation(line: 54, column: 17, scope: !66)
!190 = !DILocalVariable(name: "this", arg: 1, scope: !191, type: !193, flags: DIFlagArtificial | DIFlagObjectPointer)
!191 = distinct !DISubprogram(name: "area", linkageName: "_ZNK6Square4areaEv", scope: !43, file: !3, line: 17, type: !48, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !47, retainedNodes: !192, keyInstructions: true)
!192 = !{!190}
!193 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !51, size: 64)
!194 = !DILocation(line: 0, scope: !191, inlinedAt: !195)
!195 = distinct !DILocation(line: 54, column: 35, scope: !66)
!196 = !DILocation(line: 17, column: 40, scope: !191, inlinedAt: !195)
!197 = !DILocation(line: 17, column: 45, scope: !191, inlinedAt: !195, atomGroup: 1, atomRank: 2)
!198 = !DILocation(line: 54, column: 26, scope: !66, atomGroup: 16, atomRank: 2)
!199 = !DILocation(line: 54, column: 3, scope: !66, atomGroup: 16, atomRank: 1)
!200 = !DILocation(line: 55, column: 1, scope: !86)
!201 = !DILocation(line: 23, column: 14, scope: !188, inlinedAt: !105, atomGroup: 1, atomRank: 2)
!202 = !DILocation(line: 46, column: 3, scope: !86)
!203 = !DILocation(line: 50, column: 3, scope: !204, atomGroup: 14, atomRank: 2)
!204 = distinct !DILexicalBlock(scope: !66, file: !3, line: 48, column: 17)
!205 = !DILocation(line: 47, column: 18, scope: !206, atomGroup: 15, atomRank: 2)
!206 = distinct !DILexicalBlock(scope: !66, file: !3, line: 46, column: 22)
!207 = !DILocation(line: 48, column: 3, scope: !206)
!208 = !DILocation(line: 49, column: 5, scope: !204)
!209 = !DILocation(line: 55, column: 1, scope: !204)
!210 = !DILocation(line: 50, column: 3, scope: !204)
!211 = !DILocation(line: 55, column: 1, scope: !66)
!212 = !DILocation(line: 23, column: 14, scope: !188, inlinedAt: !95, atomGroup: 1, atomRank: 2)
!213 = !DILocation(line: 55, column: 1, scope: !66, atomGroup: 17, atomRank: 1)
!214 = !DILocation(line: 23, column: 14, scope: !188, inlinedAt: !93, atomGroup: 1, atomRank: 2)
!215 = !DISubprogram(name: "risky", linkageName: "_Z5riskyR5Shape", scope: !3, file: !3, line: 29, type: !216, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!216 = !DISubroutineType(types: !217)
!217 = !{null, !218}
!218 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !23, size: 64)
!219 = !DILocation(line: 0, scope: !191)
!220 = !DILocation(line: 17, column: 40, scope: !191)
!221 = !DILocation(line: 17, column: 45, scope: !191, atomGroup: 1, atomRank: 2)
!222 = !DILocation(line: 17, column: 33, scope: !191, atomGroup: 1, atomRank: 1)

; Annotation map "map0"
;   i32 -> ptr @table0

; Annotation map "map1"
;   i32 -> ptr @table1

; Annotation map "map10"
;   i32 -> ptr @table10

; Annotation map "map11"
;   i32 -> ptr @table11

; Annotation map "map12"
;   i32 -> ptr @table12

; Annotation map "map13"
;   i32 -> ptr @table13

; Annotation map "map14"
;   i32 -> ptr @table14

; Annotation map "map15"
;   i32 -> ptr @table15

; Annotation map "map16"
;   i32 -> ptr @table16

; Annotation map "map17"
;   i32 -> ptr @table17

; Annotation map "map2"
;   i32 -> ptr @table2

; Annotation map "map3"
;   i32 -> ptr @table3

; Annotation map "map4"
;   i32 -> ptr @table4

; Annotation map "map5"
;   i32 -> ptr @table5

; Annotation map "map6"
;   i32 -> ptr @table6

; Annotation map "map7"
;   i32 -> ptr @table7

; Annotation map "map8"
;   i32 -> ptr @table8

; Annotation map "map9"
;   i32 -> ptr @table9
