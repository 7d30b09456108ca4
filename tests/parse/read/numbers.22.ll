@integers = global { i8, i8, i1, i64, i64, i128, i128, i32, i32 } {
  i8 300, i8 -128, i1 1, i64 18446744073709551615, i64 -9223372036854775808,
  i128 -170141183460469231731687303715884105728, i128 u0xFFFFFFFFFFFFFFFF0, i32 s0x0F, i32 u0x0F }
@floats = global { half, half, bfloat, float, float, float, double, double, double } {
  half 1.5, half 0xH7C00, bfloat 0x3FF8000000000000, float -0.0, float 0x7FF4000000000000, float 0x36A0000000000000,
  double 0.1, double +1.e-320, double 0x1 }
@wide = global { x86_fp80, fp128, ppc_fp128 } {
  x86_fp80 0xK3FFF8000000000000001, fp128 0xL00000000000000013FFF000000000000,
  ppc_fp128 0xM3FF00000000000003C90000000000000 }
@strings = global [2 x [4 x i8]] [[4 x i8] c"\\\0a\q", [4 x i8] [i8 97, i8 zeroinitializer, i8 98, i8 99]]
@mixed = global <{ [2 x i16], <2 x float>, [1 x ptr], [2 x i8], {} }> <{
  [2 x i16] [i16 1, i16 undef], <2 x float> splat (float 2.0), [1 x ptr] [ptr null],
  [2 x i8] [i8 poison, i8 poison], {} {} }>
@"quoted \22name\22" = global [0 x i8] [] /* a comment
  of two lines */
