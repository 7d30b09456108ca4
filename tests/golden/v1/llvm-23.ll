; ModuleID = 'llvm-23'
source_filename = "llvm-23"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm(target_features: "+avx", target_cpu: "k8")
    "nop"
module asm
    "ret"

@byte = global b8 3, !guid !0
@wide_byte = global b128 -5
@bytes = global [2 x b16] [b16 1, b16 2]
@byte_string = global [2 x b8] c"ab"
@byte_splat = global <2 x b8> splat (b8 7)
@float_splat = global <2 x float> splat (float 1.000000e+00)

; Function Attrs: flatten noipa nooutline denormal_fpenv(preservesign|dynamic, float: positivezero|ieee) memory(read, target_mem0: none)
declare void @attributes(ptr dead_on_return(4)) #0

define void @instructions(ptr %cell, <2 x i32> %lanes, i32 %number) prefalign(16) {
  %each = atomicrmw elementwise add ptr %cell, <2 x i32> %lanes monotonic, align 8
  %most = atomicrmw fmaximumnum ptr %cell, float 1.000000e+00 monotonic, align 4
  %least = atomicrmw fminimumnum ptr %cell, float 1.000000e+00 monotonic, align 4
  %unsigned = uitofp nnan nneg i32 %number to float
  %signed = sitofp nsz i32 %number to float
  %float = load float, ptr %cell, align 4, !nofpclass !6
  ret void
}

attributes #0 = { flatten noipa nooutline denormal_fpenv(preservesign|dynamic, float: positivezero|ieee) memory(read, target_mem0: none) }

!types = !{!1, !4}
!llvm.dbg.cu = !{!3}
!llvm.module.flags = !{!5}

!0 = !{i64 77}
!1 = !DIBasicType(name: "basic", scope: !3, file: !2, line: 7, size: 32, encoding: DW_ATE_signed)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, isOptimized: false, runtimeVersion: 0, emissionKind: NoDebug, dialect: DW_LLVM_LANG_DIALECT_tile)
!4 = !DIFixedPointType(name: "fixed", scope: !3, file: !2, line: 8, size: 32, encoding: DW_ATE_signed_fixed, kind: Binary, factor: -4)
!5 = !{i32 2, !"Debug Info Version", i32 3}
!6 = !{i32 3}
