; A program for LLVM 22 that every older release can take. It exits with 0 if all that it computes is right.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%Wide = type { i8, i128, ptr }
%Pair = type { i32, ptr }

@wide = global [2 x %Wide] [%Wide { i8 1, i128 2, ptr @count }, %Wide { i8 3, i128 4, ptr null }], !dbg !20
@second = global ptr getelementptr inbounds nuw ([2 x %Wide], ptr @wide, i64 0, i64 1, i32 1)
@count = internal global i32 0, align 4, code_model "small"
@local = thread_local global i32 5
@targets = constant [2 x ptr] [ptr blockaddress(@jump, %left), ptr blockaddress(@jump, %right)]
@other = alias i32, ptr @count
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]
@llvm.used = appending global [1 x ptr] [ptr @count], section "llvm.metadata"

declare void @exit(i32) noreturn
declare i32 @__gxx_personality_v0(...)

define void @require(i1 noundef zeroext %holds, i32 range(i32 1, 99) %status) #0 {
  br i1 %holds, label %good, label %bad, !prof !30
bad:
  call void @exit(i32 %status)
  unreachable
good:
  ret void
}

define internal void @start() {
  store i32 7, ptr @other
  ret void
}

define void @fill(ptr dead_on_unwind writable sret(%Pair) captures(none) %out, ptr byval(%Wide) %in) memory(argmem: readwrite) {
  %at = getelementptr inbounds nuw i8, ptr %in, i64 16
  %big = load i128, ptr %at, align 16, !noundef !{}
  %small = trunc nuw i128 %big to i32
  %pair = insertvalue %Pair poison, i32 %small, 0
  %whole = insertvalue %Pair %pair, ptr @count, 1
  store %Pair %whole, ptr %out
  ret void
}

define i32 @jump(i64 %which, ptr %cell) {
  %sum = atomicrmw uinc_wrap ptr %cell, i32 100 seq_cst
  %slot = getelementptr [2 x ptr], ptr @targets, i64 0, i64 %which
  %target = load ptr, ptr %slot
  indirectbr ptr %target, [label %left, label %right]
left:
  %old = atomicrmw usub_sat ptr %cell, i32 1000 monotonic
  br label %right
right:
  %seen = phi i32 [ %sum, %0 ], [ %old, %left ]
  ret i32 %seen
}

define ptr @pass(ptr nonnull %pointer) uwtable(sync) {
  %same = musttail call ptr @identity(ptr %pointer)
  ret ptr %same
}

define ptr @identity(ptr returned %pointer) null_pointer_is_valid {
  ret ptr %pointer
}

define i32 @main() #0 personality ptr @__gxx_personality_v0 !dbg !5 {
entry:
  %pair = alloca %Pair, align 8, !DIAssignID !12
    #dbg_assign(i1 poison, !8, !DIExpression(), !12, ptr %pair, !DIExpression(), !10)
  %copy = alloca %Wide, align 16
  %real = alloca float, align 4
    #dbg_declare(ptr %real, !9, !DIExpression(), !10)
  call void @llvm.lifetime.start.p0(ptr %pair), !dbg !10
  %loaded = load %Wide, ptr getelementptr (i8, ptr @wide, i64 48), align 16
  store %Wide %loaded, ptr %copy, align 16
  invoke void @fill(ptr sret(%Pair) %pair, ptr byval(%Wide) %copy) to label %filled unwind label %failed, !dbg !10
failed:
  %caught = landingpad { ptr, i32 } cleanup catch ptr @count
  resume { ptr, i32 } %caught
filled:
  %four = load i32, ptr %pair, !range !31, !dbg !11
    #dbg_value(!DIArgList(i32 %four, i32 1), !13, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !10)
    #dbg_value(i32 %four, !13, !DIExpression(DW_OP_neg, DW_OP_stack_value), !10)
    #dbg_label(!14, !10)
  %frozen = freeze i32 %four
  %is.four = icmp samesign eq i32 %frozen, 4
  call void @require(i1 %is.four, i32 1)

  %address = load ptr, ptr @second
  %bits = ptrtoaddr ptr %address to i64
  %offset = sub i64 %bits, ptrtoint (ptr @wide to i64)
  %is.placed = icmp eq i64 %offset, 64
  call void @require(i1 %is.placed, i32 2)

  %field = getelementptr inbounds %Pair, ptr %pair, i32 0, i32 1
  %cell = atomicrmw xchg ptr %field, ptr null acq_rel
  %eight = call i32 @jump(i64 0, ptr %cell)
  %own = call ptr @llvm.threadlocal.address.p0(ptr @local)
  %passed = call ptr @pass(ptr %own)
  br i1 %is.four, label %joined, label %aside
aside:
  br label %joined
joined:
  %either = phi ptr [ %passed, %filled ], [ %pair, %aside ]
  %five = load i32, ptr %either
  %most = call i32 @llvm.smax.i32(i32 %five, i32 %eight)
  %nine = or disjoint i32 %most, 1
  %is.nine = icmp eq i32 %nine, 9
  call void @require(i1 %is.nine, i32 3)

  call void asm sideeffect "movl $$0x3f800000, $0", "=*m"(ptr elementtype(float) %real)
  %one = atomicrmw fadd ptr %real, float 2.0 seq_cst
  %lanes = call <2 x float> @llvm.masked.load.v2f32.p0(ptr align 4 %real, <2 x i1> <i1 true, i1 false>, <2 x float> splat (float 1.0))
  %total = call float @llvm.vector.reduce.fadd.v2f32(float %one, <2 x float> %lanes)
  %negated = fneg nnan float %total
  %is.right = fcmp oeq float %negated, -5.0
  call void @require(i1 %is.right, i32 4)
  call void @llvm.lifetime.end.p0(ptr %pair), !dbg !10
  ret i32 0, !dbg !11
}

attributes #0 = { mustprogress "frame-pointer"="non-leaf-no-reserve" "probe-stack"="inline-asm" "target-cpu"="x86-64-v2" "target-features"="+cx8,+crc32,+sse2" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !15}

!0 = distinct !DICompileUnit(language: DW_LANG_C17, file: !1, emissionKind: FullDebug, globals: !{!20}, nameTableKind: None, sysroot: "/")
!1 = !DIFile(filename: "tour.c", directory: "/")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 8, !"PIC Level", i32 2}
!5 = distinct !DISubprogram(name: "main", file: !1, line: 1, type: !DISubroutineType(types: !{!7}), flags: DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagMainSubprogram, unit: !0, retainedNodes: !{!8, !16}, keyInstructions: true)
!6 = !DICompositeType(tag: DW_TAG_union_type, name: "Pair", size: 128, flags: DIFlagNonTrivial, elements: !{})
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DILocalVariable(name: "pair", scope: !5, file: !1, line: 2, type: !6)
!9 = !DILocalVariable(name: "real", scope: !5, file: !1, line: 3, type: !DISubrangeType(name: "small", size: 32, baseType: !7, lowerBound: i64 0))
!10 = !DILocation(line: 2, scope: !5)
!11 = !DILocation(line: 4, scope: !5, atomGroup: 1, atomRank: 1)
!12 = distinct !DIAssignID()
!13 = !DILocalVariable(name: "next", scope: !5, file: !1, line: 4, type: !7)
!14 = !DILabel(scope: !5, name: "filled", file: !1, line: 4, column: 1)
!15 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!16 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !5, entity: !7)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(scope: !0, file: !1, line: 1, type: !22, isLocal: false, isDefinition: true)
!22 = !DICompositeType(tag: DW_TAG_array_type, baseType: !23, size: 768, elements: !{!DISubrange(lowerBound: 1, upperBound: 2)})
!23 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "E", file: !1, size: 128, elements: !{!DIEnumerator(name: "big", value: 18446744073709551616, isUnsigned: true)})
!30 = !{!"branch_weights", !"expected", i32 2000, i32 1}
!31 = !{i32 0, i32 10}
