;; fault: argument 3 must be at most 1
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
define void @f() { call void @llvm.prefetch.p0(ptr null, i32 0, i32 3, i32 7)  ret void }
;; fault: argument 2 must be at most 3
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
define void @f() { call void @llvm.prefetch.p0(ptr null, i32 0, i32 4, i32 1)  ret void }
;; fault: argument 2 must be at most 3
declare void @llvm.aarch64.prefetch(ptr, i32, i32, i32, i32)
define void @f() { call void @llvm.aarch64.prefetch(ptr null, i32 0, i32 4, i32 0, i32 0)  ret void }
;; fault: argument 1 must be at most 1
declare void @llvm.aarch64.range.prefetch(ptr, i32, i32, i64)
define void @f() { call void @llvm.aarch64.range.prefetch(ptr null, i32 2, i32 0, i64 0)  ret void }
;; fault: must be a multiple of 8
declare void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32)
define void @f() { call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 25)  ret void }
;; fault in 20: argument 0
declare void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32)
define void @f() { call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 8)  ret void }
;; fault in 20: argument 1
declare void @llvm.nvvm.fence.proxy.tensormap_generic.acquire.cta(ptr, i32)
define void @f() { call void @llvm.nvvm.fence.proxy.tensormap_generic.acquire.cta(ptr null, i32 8)  ret void }
;; fault: cannot be below 1
declare i32 @llvm.experimental.get.vector.length.i32(i32, i32, i1)
define void @f() { call i32 @llvm.experimental.get.vector.length.i32(i32 1, i32 0, i1 true)  ret void }
;; fault in 21: must be a power of two
declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, i32, <2 x i1>, <2 x i32>)
define void @f() { call <2 x i32> @llvm.masked.load.v2i32.p0(ptr null, i32 3, <2 x i1> undef, <2 x i32> undef)  ret void }
;; fault in 21: must be 0 or a power of two
declare <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr>, i32, <2 x i1>, <2 x i32>)
define void @f() { call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> undef, i32 3, <2 x i1> undef, <2 x i32> undef)  ret void }
;; fault in 17: takes no vectors
declare <2 x i32> @llvm.lrint.v2i32.v2f32(<2 x float>)
define void @f() { call <2 x i32> @llvm.lrint.v2i32.v2f32(<2 x float> undef)  ret void }
;; fault in 19: takes no vectors
declare <2 x i32> @llvm.lround.v2i32.v2f32(<2 x float>)
define void @f() { call <2 x i32> @llvm.lround.v2i32.v2f32(<2 x float> undef)  ret void }
;; fault: that is not dynamic
declare half @llvm.fptrunc.round.f16.f32(float, metadata)
define void @f() { call half @llvm.fptrunc.round.f16.f32(float undef, metadata !"round.dynamic")  ret void }
;; fault: takes a string
declare void @llvm.reloc.none(metadata)
define void @f() { call void @llvm.reloc.none(metadata !{})  ret void }
;; fault: the address space of globals
declare ptr addrspace(1) @llvm.thread.pointer.p1()
define void @f() { call ptr addrspace(1) @llvm.thread.pointer.p1()  ret void }
;; fault: as wide as a pointer
declare i16 @llvm.get.dynamic.area.offset.i16()
define void @f() { call i16 @llvm.get.dynamic.area.offset.i16()  ret void }
;; fault in 21: must be at most 1
declare <2 x i32> @llvm.vector.splice.v2i32(<2 x i32>, <2 x i32>, i32)
define void @f() { call <2 x i32> @llvm.vector.splice.v2i32(<2 x i32> undef, <2 x i32> undef, i32 2)  ret void }
;; fault in 18: cannot be below -2
declare <2 x i32> @llvm.experimental.vector.splice.v2i32(<2 x i32>, <2 x i32>, i32)
define void @f() { call <2 x i32> @llvm.experimental.vector.splice.v2i32(<2 x i32> undef, <2 x i32> undef, i32 -3)  ret void }
;; fault: must be at most 1
declare <2 x i32> @llvm.vector.splice.left.v2i32(<2 x i32>, <2 x i32>, i32)
define void @f() { call <2 x i32> @llvm.vector.splice.left.v2i32(<2 x i32> undef, <2 x i32> undef, i32 2)  ret void }
;; valid: a splice within the least scale
declare <vscale x 2 x i32> @llvm.vector.splice.right.nxv2i32(<vscale x 2 x i32>, <vscale x 2 x i32>, i32)
define void @f() vscale_range(2,2) { call <vscale x 2 x i32> @llvm.vector.splice.right.nxv2i32(<vscale x 2 x i32> undef, <vscale x 2 x i32> undef, i32 4)  ret void }
;; fault: of 8 bits or more
declare <2 x i4> @llvm.stepvector.v2i4()
define void @f() { call <2 x i4> @llvm.stepvector.v2i4()  ret void }
;; fault: a vector of i1
declare <2 x i8> @llvm.get.active.lane.mask.v2i8.i32(i32, i32)
define void @f() { call <2 x i8> @llvm.get.active.lane.mask.v2i8.i32(i32 0, i32 1)  ret void }
;; fault: a multiple of the elements
declare <2 x i32> @llvm.vector.partial.reduce.add.v2i32.v3i32(<2 x i32>, <3 x i32>)
define void @f() { call <2 x i32> @llvm.vector.partial.reduce.add.v2i32.v3i32(<2 x i32> undef, <3 x i32> undef)  ret void }
;; fault: the integers that it searches
declare <2 x i1> @llvm.experimental.vector.match.v2i32.v2i8(<2 x i32>, <2 x i8>, <2 x i1>)
define void @f() { call <2 x i1> @llvm.experimental.vector.match.v2i32.v2i8(<2 x i32> undef, <2 x i8> undef, <2 x i1> undef)  ret void }
;; fault in 14: past the end of its vector
declare <2 x i32> @llvm.experimental.vector.extract.v2i32.v4i32(<4 x i32>, i64)
define void @f() { call <2 x i32> @llvm.experimental.vector.extract.v2i32.v4i32(<4 x i32> undef, i64 4)  ret void }
;; fault: the rows and columns
declare <4 x i32> @llvm.matrix.transpose.v4i32(<4 x i32>, i32, i32)
define void @f() { call <4 x i32> @llvm.matrix.transpose.v4i32(<4 x i32> undef, i32 3, i32 2)  ret void }
;; fault: the rows and columns
declare <4 x i32> @llvm.matrix.multiply.v4i32.v4i32.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32)
define void @f() { call <4 x i32> @llvm.matrix.multiply.v4i32.v4i32.v4i32(<4 x i32> undef, <4 x i32> undef, i32 2, i32 3, i32 2)  ret void }
;; fault: one type of number
declare <4 x i32> @llvm.matrix.multiply.v4i32.v4i8.v4i32(<4 x i8>, <4 x i32>, i32, i32, i32)
define void @f() { call <4 x i32> @llvm.matrix.multiply.v4i32.v4i8.v4i32(<4 x i8> undef, <4 x i32> undef, i32 2, i32 2, i32 2)  ret void }
;; fault: the stride of a matrix
declare <4 x i32> @llvm.matrix.column.major.load.v4i32.i64(ptr, i64, i1, i32, i32)
define void @f() { call <4 x i32> @llvm.matrix.column.major.load.v4i32.i64(ptr null, i64 1, i1 false, i32 2, i32 2)  ret void }
;; fault: `trunc` cannot turn
declare <2 x i32> @llvm.vp.trunc.v2i32.v2i8(<2 x i8>, <2 x i1>, i32)
define void @f() { call <2 x i32> @llvm.vp.trunc.v2i32.v2i8(<2 x i8> undef, <2 x i1> undef, i32 2)  ret void }
;; fault: must name a predicate
declare <2 x i1> @llvm.vp.icmp.v2i32(<2 x i32>, <2 x i32>, metadata, <2 x i1>, i32)
define void @f() { call <2 x i1> @llvm.vp.icmp.v2i32(<2 x i32> undef, <2 x i32> undef, metadata !"oeq", <2 x i1> undef, i32 2)  ret void }
;; valid: a predicate that floats have too
declare <2 x i1> @llvm.vp.icmp.v2i32(<2 x i32>, <2 x i32>, metadata, <2 x i1>, i32)
define void @f() { call <2 x i1> @llvm.vp.icmp.v2i32(<2 x i32> undef, <2 x i32> undef, metadata !"ugt", <2 x i1> undef, i32 2)  ret void }
;; fault: argument 1 must be at most 1023
declare <2 x i1> @llvm.vp.is.fpclass.v2f32(<2 x float>, i32, <2 x i1>, i32)
define void @f() { call <2 x i1> @llvm.vp.is.fpclass.v2f32(<2 x float> undef, i32 1024, <2 x i1> undef, i32 2)  ret void }
;; fault: `fpext` cannot turn
declare half @llvm.experimental.constrained.fpext.f16.f32(float, metadata)
define void @f() { call half @llvm.experimental.constrained.fpext.f16.f32(float undef, metadata !"fpexcept.strict")  ret void }
;; fault: takes no vectors
declare <2 x i32> @llvm.experimental.constrained.lround.v2i32.v2f32(<2 x float>, metadata)
define void @f() { call <2 x i32> @llvm.experimental.constrained.lround.v2i32.v2f32(<2 x float> undef, metadata !"fpexcept.strict")  ret void }
;; fault: the base has type
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p0(ptr)
define void @f() { call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p0(ptr null)  ret void }
;; fault: a function of a chain convention
declare i32 @llvm.amdgcn.set.inactive.chain.arg.i32(i32, i32)
define void @f(i32 %a) { call i32 @llvm.amdgcn.set.inactive.chain.arg.i32(i32 0, i32 %a)  ret void }
;; fault: a parameter that is not `inreg`
declare i32 @llvm.amdgcn.set.inactive.chain.arg.i32(i32, i32)
define cc104 void @f(i32 inreg %a) { call i32 @llvm.amdgcn.set.inactive.chain.arg.i32(i32 0, i32 %a)  ret void }
;; fault: a parameter that is `inreg`
declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
define void @f(i32 %a) { call void @llvm.amdgcn.init.exec.from.input(i32 %a, i32 0)  ret void }
;; fault: global or constant memory
declare void @llvm.amdgcn.s.prefetch.data.p3(ptr addrspace(3), i32)
define void @f() { call void @llvm.amdgcn.s.prefetch.data.p3(ptr addrspace(3) null, i32 0)  ret void }
;; fault: a generic or global pointer
declare i32 @llvm.amdgcn.cooperative.atomic.load.32x4B.p3(ptr addrspace(3), i32, metadata)
define void @f() { call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B.p3(ptr addrspace(3) null, i32 0, metadata !{!""})  ret void }
;; fault: enough for its format
declare <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v4i32.v8i32(<4 x i32>, <8 x i32>, <4 x float>, i32, i32, i32, i32, i32, i32)
define void @f() { call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v4i32.v8i32(<4 x i32> undef, <8 x i32> undef, <4 x float> undef, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0)  ret void }
;; fault: cannot call `cs.chain`
declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)
define void @f() { call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr null, i32 0, i32 inreg 0, i32 0, i32 0)  unreachable }
;; fault in 21: cannot call `cs.chain`
declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)
define amdgpu_vs void @f() { call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr null, i32 0, i32 inreg 0, i32 0, i32 0)  unreachable }
;; fault: takes its scalars `inreg`
declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)
define amdgpu_cs void @f() { call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr null, i32 0, i32 0, i32 0, i32 0)  unreachable }
;; fault: followed by `unreachable`
declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)
define amdgpu_cs void @f() { call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr null, i32 0, i32 inreg 0, i32 0, i32 0)  ret void }
;; fault: of the whole-wave convention
declare void @llvm.amdgcn.call.whole.wave.isVoid.p0(ptr, ...)
define void @f() { call void (ptr, ...) @llvm.amdgcn.call.whole.wave.isVoid.p0(ptr @f)  ret void }
;; fault in 23: needs `elementtype`
declare ptr @llvm.structured.alloca.p0()
define void @f() { call ptr @llvm.structured.alloca.p0()  ret void }
