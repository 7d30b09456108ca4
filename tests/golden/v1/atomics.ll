; ModuleID = '<stdin>'
source_filename = "<stdin>"

define void @rmw(ptr %p, i32 %i, float %f) {
  %r.xchg = atomicrmw volatile xchg ptr %p, i32 %i monotonic, align 4
  %r.add = atomicrmw add ptr %p, i32 %i syncscope("singlethread") acquire, align 8
  %r.sub = atomicrmw sub ptr %p, i32 %i syncscope("agent") release, align 16
  %r.and = atomicrmw volatile and ptr %p, i32 %i syncscope("workgroup-one-as") acq_rel, align 4
  %r.nand = atomicrmw nand ptr %p, i32 %i seq_cst, align 8
  %r.or = atomicrmw or ptr %p, i32 %i syncscope("singlethread") monotonic, align 16
  %r.xor = atomicrmw volatile xor ptr %p, i32 %i syncscope("agent") acquire, align 4
  %r.max = atomicrmw max ptr %p, i32 %i syncscope("workgroup-one-as") release, align 8
  %r.min = atomicrmw min ptr %p, i32 %i acq_rel, align 16
  %r.umax = atomicrmw volatile umax ptr %p, i32 %i syncscope("singlethread") seq_cst, align 4
  %r.umin = atomicrmw umin ptr %p, i32 %i syncscope("agent") monotonic, align 8
  %r.uinc_wrap = atomicrmw uinc_wrap ptr %p, i32 %i syncscope("workgroup-one-as") acquire, align 16
  %r.udec_wrap = atomicrmw volatile udec_wrap ptr %p, i32 %i release, align 4
  %r.usub_cond = atomicrmw usub_cond ptr %p, i32 %i syncscope("singlethread") acq_rel, align 8
  %r.usub_sat = atomicrmw usub_sat ptr %p, i32 %i syncscope("agent") seq_cst, align 16
  %r.fadd = atomicrmw volatile fadd ptr %p, float %f syncscope("workgroup-one-as") monotonic, align 4
  %r.fsub = atomicrmw fsub ptr %p, float %f acquire, align 8
  %r.fmax = atomicrmw fmax ptr %p, float %f syncscope("singlethread") release, align 16
  %r.fmin = atomicrmw volatile fmin ptr %p, float %f syncscope("agent") acq_rel, align 4
  %r.fmaximum = atomicrmw fmaximum ptr %p, float %f syncscope("workgroup-one-as") seq_cst, align 8
  %r.fminimum = atomicrmw fminimum ptr %p, float %f monotonic, align 16
  %ptr = atomicrmw xchg ptr %p, ptr null seq_cst, align 8
  %vec = atomicrmw fadd ptr %p, <2 x half> splat (half 0xH3C00) monotonic, align 4
  %wide = atomicrmw add ptr %p, i128 1 seq_cst, align 1
  ret void
}

define void @exchange(ptr addrspace(3) %p, i64 %old, i64 %new) {
  %x0 = cmpxchg ptr addrspace(3) %p, i64 %old, i64 %new monotonic monotonic, align 8
  %x1 = cmpxchg weak ptr addrspace(3) %p, i64 %old, i64 %new monotonic acquire, align 16
  %x2 = cmpxchg volatile ptr addrspace(3) %p, i64 %old, i64 %new monotonic seq_cst, align 8
  %x3 = cmpxchg weak volatile ptr addrspace(3) %p, i64 %old, i64 %new acquire monotonic, align 16
  %x4 = cmpxchg ptr addrspace(3) %p, i64 %old, i64 %new syncscope("singlethread") acquire acquire, align 8
  %x5 = cmpxchg weak ptr addrspace(3) %p, i64 %old, i64 %new syncscope("singlethread") acquire seq_cst, align 16
  %x6 = cmpxchg volatile ptr addrspace(3) %p, i64 %old, i64 %new syncscope("singlethread") release monotonic, align 8
  %x7 = cmpxchg weak volatile ptr addrspace(3) %p, i64 %old, i64 %new syncscope("singlethread") release acquire, align 16
  %x8 = cmpxchg ptr addrspace(3) %p, i64 %old, i64 %new syncscope("agent") release seq_cst, align 8
  %x9 = cmpxchg weak ptr addrspace(3) %p, i64 %old, i64 %new syncscope("agent") acq_rel monotonic, align 16
  %x10 = cmpxchg volatile ptr addrspace(3) %p, i64 %old, i64 %new syncscope("agent") acq_rel acquire, align 8
  %x11 = cmpxchg weak volatile ptr addrspace(3) %p, i64 %old, i64 %new syncscope("agent") acq_rel seq_cst, align 16
  %x12 = cmpxchg ptr addrspace(3) %p, i64 %old, i64 %new syncscope("workgroup-one-as") seq_cst monotonic, align 8
  %x13 = cmpxchg weak ptr addrspace(3) %p, i64 %old, i64 %new syncscope("workgroup-one-as") seq_cst acquire, align 16
  %x14 = cmpxchg volatile ptr addrspace(3) %p, i64 %old, i64 %new syncscope("workgroup-one-as") seq_cst seq_cst, align 8
  %xp = cmpxchg ptr addrspace(3) %p, ptr null, ptr @rmw seq_cst seq_cst, align 8
  %won = extractvalue { ptr, i1 } %xp, 1
  ret void
}

define void @plain(ptr %p) {
  %a = load atomic i8, ptr %p unordered, align 16
  store atomic i8 %a, ptr %p syncscope("workgroup-one-as") unordered, align 16
  %b = load atomic volatile double, ptr %p syncscope("singlethread") monotonic, align 16
  store atomic volatile double %b, ptr %p syncscope("agent") monotonic, align 16
  %c = load atomic ptr, ptr %p syncscope("agent") acquire, align 16
  store atomic ptr %c, ptr %p syncscope("singlethread") release, align 16
  %d = load atomic volatile i128, ptr %p syncscope("workgroup-one-as") seq_cst, align 16
  store atomic volatile i128 %d, ptr %p seq_cst, align 16
  fence acquire
  fence syncscope("singlethread") release
  fence syncscope("agent") acq_rel
  fence syncscope("workgroup-one-as") seq_cst
  ret void
}
