;; 14 to 22: names that spelt pointees become one
declare i8* @llvm.launder.invariant.group.p0i8(i8*)
declare i32* @llvm.launder.invariant.group.p0i32(i32*)
define void @f(i8* %p, i32* %q) {
  call i8* @llvm.launder.invariant.group.p0i8(i8* %p)
  call i32* @llvm.launder.invariant.group.p0i32(i32* %q)
  ret void
}
;; gives
call ptr @llvm.launder.invariant.group.p0(ptr %p)
call ptr @llvm.launder.invariant.group.p0(ptr %q)
not p0i

;; 14 to 23: a lifetime marker takes the `alloca` itself, or goes
declare void @llvm.lifetime.start.p0i8(i64, i8*)
define void @f(i8* %other) {
  %a = alloca i32
  %p = bitcast i32* %a to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %p)
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %other)
  ret void
}
;; gives
call void @llvm.lifetime.start.p0(ptr %a)
not p0(ptr %other)
not .i64

;; 19 to 22: an alignment becomes an attribute, and a splice takes a direction
define <2 x i8> @f(ptr %p, <2 x i1> %m) {
  %v = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, i32 2, <2 x i1> %m, <2 x i8> poison)
  %w = call <2 x i8> @llvm.vector.splice.v2i8(<2 x i8> %v, <2 x i8> %v, i32 -1)
  ret <2 x i8> %w
}
;; gives
%v = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr align 2 %p, <2 x i1> %m, <2 x i8> poison)
%1 = call <2 x i8> @llvm.vector.splice.right.v2i8(<2 x i8> %v, <2 x i8> %v, i32 1)

;; 8 to 22: new names and arguments, and the start that a fast reduction ignored
declare i64 @llvm.objectsize.i64.p0i8(i8*, i1, i1)
declare float @llvm.experimental.vector.reduce.fadd.f32.f32.v2f32(float, <2 x float>)
declare i32 @llvm.flt.rounds()
define void @f(i8* %p, <2 x float> %v) {
  call i64 @llvm.objectsize.i64.p0i8(i8* %p, i1 true, i1 true)
  call fast float @llvm.experimental.vector.reduce.fadd.f32.f32.v2f32(float undef, <2 x float> %v)
  call i32 @llvm.flt.rounds()
  ret void
}
;; gives
@llvm.objectsize.i64.p0(ptr %p, i1 true, i1 true, i1 false)
@llvm.vector.reduce.fadd.v2f32(float -0.000000e+00, <2 x float> %v)
call i32 @llvm.get.rounding()

;; 17 to 22: the end of a coroutine gives nothing
declare i1 @llvm.coro.end(ptr, i1)
define i1 @f(ptr %h) {
  %resumed = call i1 @llvm.coro.end(ptr %h, i1 false)
  ret i1 %resumed
}
;; gives
call void @llvm.coro.end(ptr %h, i1 false, token none)
%1 = call i1 @llvm.coro.is_in_ramp()
%2 = xor i1 %1, true
ret i1 %2

;; 22 to 23: conversions of halves are casts
define float @f(float %x) {
  %h = call i16 @llvm.convert.to.fp16.f32(float %x)
  %y = call float @llvm.convert.from.fp16.f32(i16 %h)
  ret float %y
}
;; gives
%1 = fptrunc float %x to half
%2 = bitcast half %1 to i16
%3 = bitcast i16 %2 to half
%4 = fpext half %3 to float

;; 14 to 22: a result that was a struct with a name, where the intrinsic's name changes too
%pair = type { <2 x i32>, <2 x i32> }
declare %pair @llvm.arm.neon.vld2.v2i32.p0i8(i8*, i32)
define %pair @f(i8* %p) {
  %v = call %pair @llvm.arm.neon.vld2.v2i32.p0i8(i8* %p, i32 1)
  ret %pair %v
}
;; gives
call { <2 x i32>, <2 x i32> } @llvm.arm.neon.vld2.v2i32.p0(ptr %p, i32 1)
insertvalue %pair poison

;; 16 to 22: debug calls become records
declare void @llvm.dbg.addr(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
define void @f(ptr %p) !dbg !2 {
  call void @llvm.dbg.addr(metadata ptr %p, metadata !3, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 8)), !dbg !4
  call void @llvm.dbg.value(metadata !DIArgList(ptr %p), metadata !3, metadata !DIExpression(DW_OP_LLVM_arg, 0)), !dbg !4
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!5}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a", directory: "")
!2 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!3 = !DILocalVariable(name: "v", scope: !2)
!4 = !DILocation(line: 1, scope: !2)
!5 = !{i32 2, !"Debug Info Version", i32 3}
;; gives
!DIExpression(DW_OP_deref, DW_OP_LLVM_fragment, 0, 8)
#dbg_value(!DIArgList(ptr %p)
not llvm.dbg.value
