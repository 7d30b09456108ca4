; Nearly everything here is used before it is defined.
%list = type { ptr, ptr }
@table = constant [2 x ptr] [ptr blockaddress(@jump, %2), ptr blockaddress(@jump, %last)], comdat($group)
@node = global %list { ptr @node, ptr @7 }, !custom !4000000000
@7 = private global i8 1
@other = alias i8, getelementptr (i8, ptr @7, i64 1)
$group = comdat largest

define i32 @jump(ptr, i32 %start) #1 align 16 {
  indirectbr ptr %0, [label %2, label %last]
2:
  %sum = phi i32 [ %start, %1 ], [ %10, %2 ]
  %10 = call i32 @llvm.ctpop(i32 %sum) #0, !custom !1, !annotation !{!"hot"}
  br label %2
last:
  ret i32 0
}

!named = !{!0, !1}
attributes #0 = { nounwind "key"="value" }
attributes #1 = { noinline readonly argmemonly }
!0 = !{!0}
!1 = !{!{!2}, !3}
!2 = !{}
!3 = !{!{}}
!4000000000 = distinct !{ptr @jump, null}
