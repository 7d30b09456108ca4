target datalayout = "e-p:32:32-i64:32:64-A5-P1"

%pair = type { i8, i64 }

define void @access(ptr %p, ptr addrspace(1) %callee) {
  %a = alloca i64, addrspace("A")
  %b = alloca %pair, i32 2, addrspace(5)
  %c = load i64, ptr %p
  store <4 x i16> zeroinitializer, ptr %p
  %d = cmpxchg weak ptr %p, i64 0, i64 1 syncscope("agent") acquire monotonic
  %e = atomicrmw volatile add ptr %p, i16 1 seq_cst
  call void %callee(i8* nocapture %p)
  ret void
}
