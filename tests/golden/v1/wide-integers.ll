; ModuleID = '<stdin>'
source_filename = "<stdin>"

@bool = global [2 x i1] [i1 true, i1 false]
@narrow = global { i2, i7, i8, i8, i17, i33, i63 } { i2 -2, i7 -64, i8 -128, i8 127, i17 -1, i33 4294967295, i63 -4611686018427387904 }
@word.min = global i64 -9223372036854775808
@word.max = global i64 9223372036854775807
@w65.bit63 = global i65 9223372036854775808
@w65.min = global i65 -18446744073709551616
@w128.small = global i128 3
@w128.ones = global i128 -1
@w128.low.ones = global i128 18446744073709551615
@w128.bit64 = global i128 18446744073709551616
@w128.min = global i128 -170141183460469231731687303715884105728
@w128.max = global i128 170141183460469231731687303715884105727
@w192.signs = global i192 -3138550867693340381747753528143363976310267046479278374912
@w256.gap = global i256 7237005577332262213973186563042994240829374041602535252466099000494570602497
@w1000 = global i1000 -7
@widest = external global i8388608
@d8 = global [3 x i8] c"\FF\00\80"
@d16 = global [2 x i16] [i16 -32768, i16 32767]
@d32 = global <2 x i32> <i32 -2147483648, i32 1>
@d64 = global [2 x i64] [i64 -9223372036854775808, i64 -1]
@d24 = global [2 x i24] [i24 -1, i24 5]
@d128 = global <2 x i128> <i128 -18446744073709551617, i128 poison>
@splat = global <4 x i128> splat (i128 36893488147419103232)

define range(i128 -18446744073709551616, 36893488147419103232) i128 @cases(i128 %k, i1 %b, i8 %n, ptr %p) {
entry:
  switch i128 %k, label %one [
    i128 -1, label %out
    i128 18446744073709551615, label %out
    i128 -170141183460469231731687303715884105728, label %byte
  ]

one:                                              ; preds = %entry
  switch i1 %b, label %byte [
    i1 true, label %none
  ]

byte:                                             ; preds = %one, %entry
  switch i8 %n, label %none [
    i8 -128, label %out
  ]

none:                                             ; preds = %byte, %one
  switch i128 %k, label %out [
  ]

out:                                              ; preds = %none, %byte, %entry, %entry
  %v = load i128, ptr %p, align 4, !range !0
  %r = xor i128 %v, 18446744073709551617
  ret i128 %r
}

!0 = !{i128 -36893488147419103232, i128 18446744073709551616}
