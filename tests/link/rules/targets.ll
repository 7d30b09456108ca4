;=== the first target and layout are kept, and assembly is joined
module asm "first"
;---
target datalayout = "e-p:32:32"
target triple = "riscv32-unknown-elf"
;---
target datalayout = "E"
target triple = "sparc-unknown-elf"
module asm "third"
;-->
; warning: the data layout of c.ll is "E", but "e-p:32:32" of b.ll is kept
; warning: the target triple of c.ll is "sparc-unknown-elf", but "riscv32-unknown-elf" of b.ll is kept
target datalayout = "e-p:32:32"
target triple = "riscv32-unknown-elf"
module asm "first"
module asm "third"

;=== Arm links with Thumb
target triple = "armv7-unknown-linux-gnueabi"
module asm "nop"
;---
target triple = "thumbv7-unknown-linux-gnueabi"
module asm "nop"
;-->
target triple = "armv7-unknown-linux-gnueabi"
module asm ".text"
module asm ".balign 4"
module asm ".arm"
module asm "nop"
module asm ".text"
module asm ".balign 2"
module asm ".thumb"
module asm "nop"

;=== the later of two versions of macOS
target triple = "arm64-apple-macosx11.2.0"
;---
target triple = "arm64-apple-macosx11.10.0"
;-->
target triple = "arm64-apple-macosx11.10.0"

;=== libdevice suits any NVPTX target, whose names have no dots
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
@a = internal global i8 1
@first = global ptr @a
;---
target datalayout = "e-i64:64-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-gpulibs"
@a = internal global i8 2
@second = global ptr @a
;-->
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
@a = internal global i8 1
@first = global ptr @a
@a1 = internal global i8 2
@second = global ptr @a1
