; ModuleID = '<stdin>'
source_filename = "<stdin>"

@defined = global [2 x ptr] zeroinitializer, !type !0, !type !1, !mark !2
@declared = external global i8, !absolute_symbol !3
@tied = global i8 0, !associated !4

@chosen = ifunc void (), ptr @resolver, !mark !5

declare !callback !17 !mark !5 void @spawn(ptr, ptr)

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare i64 @llvm.read_register.i64(metadata) #0

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i1 @llvm.type.test(ptr, metadata) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #2

define ptr @resolver() {
  ret ptr null
}

define void @carrier(ptr %p, i1 %c, float %f) !prof !19 !type !0 !type !1 {
entry:
  %slot = alloca i8, align 1, !annotation !16
  call void @llvm.experimental.noalias.scope.decl(metadata !20)
  store i32 0, ptr %p, align 4, !tbaa !23, !noalias !20, !nontemporal !26
  %q = load ptr, ptr %p, align 8, !invariant.load !6, !alias.scope !20, !nonnull !6, !dereferenceable !27, !align !27, !noundef !6
  %r = call i64 @llvm.read_register.i64(metadata !28)
  %t = call i1 @llvm.type.test(ptr %q, metadata !"family")
  %u = call i1 @llvm.type.test(ptr %q, metadata !2)
  br label %loop, !mark !2

loop:                                             ; preds = %loop, %entry
  %x = phi float [ %f, %entry ], [ %y, %loop ], !mark !5
  %y = fdiv float %x, 3.000000e+00, !fpmath !29
  store float %y, ptr %p, align 4, !llvm.access.group !30
  br i1 %c, label %loop, label %second, !prof !31, !llvm.loop !32

second:                                           ; preds = %second, %loop
  br i1 %c, label %second, label %exit, !llvm.loop !34

exit:                                             ; preds = %second
  ret void, !mark !35
}

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(read) }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }

!empty = !{}
!roots = !{!6, !2, !5, !7, !8, !10, !11, !13, !6}
!llvm.module.flags = !{!14, !15}

!0 = !{i64 0, !"family"}
!1 = !{i64 8, !2}
!2 = distinct !{}
!3 = !{i64 0, i64 256}
!4 = !{ptr @defined}
!5 = distinct !{}
!6 = !{}
!7 = distinct !{!7}
!8 = !{!"ping", !9}
!9 = !{!"pong", !8}
!10 = !{null, i1 true, double -0.000000e+00, ptr @carrier, <2 x i8> <i8 1, i8 poison>, ptr getelementptr (i8, ptr @defined, i64 8), null}
!11 = !{!12}
!12 = distinct !{!11, !12}
!13 = !{!2, !5, !2}
!14 = !{i32 8, !"PIC Level", i32 2}
!15 = !{i32 5, !"list", !16}
!16 = !{!"scratch"}
!17 = !{!18}
!18 = !{i64 0, i64 1, i1 false}
!19 = !{!"function_entry_count", i64 12}
!20 = !{!21}
!21 = distinct !{!21, !22}
!22 = distinct !{!22, !"domain"}
!23 = !{!24, !24, i64 0}
!24 = !{!"word", !25, i64 0}
!25 = !{!"root"}
!26 = !{i32 1}
!27 = !{i64 16}
!28 = !{!"sp"}
!29 = !{float 2.500000e+00}
!30 = distinct !{}
!31 = !{!"branch_weights", !"expected", i32 -1, i32 1}
!32 = distinct !{!32, !33}
!33 = !{!"llvm.loop.parallel_accesses", !30}
!34 = distinct !{!34, !33}
!35 = distinct !{!"private", !35}
