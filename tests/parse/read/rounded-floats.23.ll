target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@narrow = global { half, bfloat, float, float, float, double } {
  half 0.1, bfloat 3.14159, float 0.1, float 16777217.0, float 16777219.0, double 0x1.8p3 }
@wide = global { x86_fp80, fp128, ppc_fp128, ppc_fp128 } {
  x86_fp80 0.1, fp128 -1.0e-4000, ppc_fp128 0.1, ppc_fp128 -0.3 }
@special = global { float, half, double, float, x86_fp80, float } {
  float +inf, half -qnan, double +nan(0x5), float -snan(0x1), x86_fp80 -inf, float f0x00000001 }
