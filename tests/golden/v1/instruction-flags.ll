; ModuleID = '<stdin>'
source_filename = "<stdin>"

define void @integer(i32 %a, i32 %b, ptr %p, <2 x i32> %v, <2 x ptr> %ps) {
  %t0 = add i32 %a, %b
  %t1 = add nuw i32 %a, %b
  %t2 = add nsw i32 %a, %b
  %t3 = add nuw nsw i32 %a, %b
  %t4 = sub i32 %a, %b
  %t5 = sub nuw i32 %a, %b
  %t6 = sub nsw i32 %a, %b
  %t7 = sub nuw nsw i32 %a, %b
  %t8 = mul i32 %a, %b
  %t9 = mul nuw i32 %a, %b
  %t10 = mul nsw i32 %a, %b
  %t11 = mul nuw nsw i32 %a, %b
  %t12 = shl i32 %a, %b
  %t13 = shl nuw i32 %a, %b
  %t14 = shl nsw i32 %a, %b
  %t15 = shl nuw nsw i32 %a, %b
  %t16 = udiv i32 %a, %b
  %t17 = udiv exact i32 %a, %b
  %t18 = sdiv i32 %a, %b
  %t19 = sdiv exact i32 %a, %b
  %t20 = lshr i32 %a, %b
  %t21 = lshr exact i32 %a, %b
  %t22 = ashr i32 %a, %b
  %t23 = ashr exact i32 %a, %b
  %t24 = or i32 %a, %b
  %t25 = or disjoint i32 %a, %b
  %t26 = and i32 %a, %b
  %t27 = xor i32 %a, %b
  %t28 = urem i32 %a, %b
  %t29 = srem i32 %a, %b
  %t30 = trunc i32 %a to i8
  %t31 = trunc nuw i32 %a to i8
  %t32 = trunc nsw i32 %a to i8
  %t33 = trunc nuw nsw i32 %a to i8
  %t34 = zext i32 %a to i64
  %t35 = uitofp i32 %a to float
  %t36 = zext nneg i32 %a to i64
  %t37 = uitofp nneg i32 %a to float
  %t38 = zext nneg <2 x i32> %v to <2 x i64>
  %t39 = icmp eq i32 %a, %b
  %t40 = icmp samesign ne i32 %a, %b
  %t41 = icmp ugt i32 %a, %b
  %t42 = icmp samesign uge i32 %a, %b
  %t43 = icmp ult i32 %a, %b
  %t44 = icmp samesign ule i32 %a, %b
  %t45 = icmp sgt i32 %a, %b
  %t46 = icmp samesign sge i32 %a, %b
  %t47 = icmp slt i32 %a, %b
  %t48 = icmp samesign sle i32 %a, %b
  %t49 = getelementptr i16, ptr %p, i32 %a
  %t50 = getelementptr inbounds i16, ptr %p, i32 %a
  %t51 = getelementptr nusw i16, ptr %p, i32 %a
  %t52 = getelementptr nuw i16, ptr %p, i32 %a
  %t53 = getelementptr nusw nuw i16, ptr %p, i32 %a
  %t54 = getelementptr inbounds nuw i16, ptr %p, i32 %a
  %t55 = getelementptr nuw i16, <2 x ptr> %ps, <2 x i32> %v
  %t56 = freeze i32 %a
  ret void
}

declare float @callee(float)

declare { float, float } @pair()

define float @floating(float %x, float %y, i1 %c) {
entry:
  %t0 = fadd nnan float %x, %y
  %t1 = fsub ninf float %x, %y
  %t2 = fmul nsz float %x, %y
  %t3 = fdiv arcp float %x, %y
  %t4 = frem contract float %x, %y
  %t5 = fadd afn float %x, %y
  %t6 = fsub reassoc float %x, %y
  %t7 = fmul fast float %x, %y
  %t8 = fcmp nnan false float %x, %y
  %t9 = fcmp ninf oeq float %x, %y
  %t10 = fcmp nsz ogt float %x, %y
  %t11 = fcmp arcp oge float %x, %y
  %t12 = fcmp contract olt float %x, %y
  %t13 = fcmp afn ole float %x, %y
  %t14 = fcmp reassoc one float %x, %y
  %t15 = fcmp fast ord float %x, %y
  %t16 = fcmp ueq float %x, %y
  %t17 = fcmp ugt float %x, %y
  %t18 = fcmp uge float %x, %y
  %t19 = fcmp ult float %x, %y
  %t20 = fcmp ule float %x, %y
  %t21 = fcmp une float %x, %y
  %t22 = fcmp uno float %x, %y
  %t23 = fcmp true float %x, %y
  %t24 = fneg nsz float %x
  %t25 = fneg float %x
  %t26 = fptrunc nnan ninf float %x to half
  %t27 = fpext contract float %x to double
  %t28 = select nnan nsz i1 %c, float %x, float %y
  %t29 = call afn float @callee(float %x)
  %t30 = tail call fast float @callee(float %x)
  %t31 = notail call arcp float @callee(float %x)
  %t32 = call nnan { float, float } @pair()
  br label %join

join:                                             ; preds = %join, %entry
  %flagged = phi reassoc nsz float [ %x, %entry ], [ %step, %join ]
  %bare = phi float [ %y, %entry ], [ %flagged, %join ]
  %step = fadd float %flagged, %bare
  br i1 %c, label %join, label %exit

exit:                                             ; preds = %join
  ret float %step
}

define float @forward(float %x) {
  %r = musttail call ninf float @callee(float %x)
  ret float %r
}
