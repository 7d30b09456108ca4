; ModuleID = '<stdin>'
source_filename = "<stdin>"

module asm "# first line"
module asm "# bytes \22\\\FF"

declare i32 @unwinder(...)

define i32 @flags(i32 %x, ptr %p) personality ptr @unwinder {
  call void asm "", ""()
  call void asm sideeffect "", ""()
  call void asm alignstack "", ""()
  call void asm inteldialect "", ""()
  %same.text = call i32 asm "", "=r,0"(i32 %x)
  %other.type = call i64 asm "", "=r,0"(i64 1)
  %two = call { i32, i8 } asm sideeffect "# $0 ${1:b} $$\0A\09# \C3\A9", "=&r,={cl},ri,~{memory},~{cc}"(i32 %x), !srcloc !0
  call void asm "# $0 $1", "=*m,*m"(ptr elementtype(i32) %p, ptr elementtype([8 x i8]) %p)
  invoke void asm sideeffect alignstack inteldialect unwind "nop", ""()
          to label %ok unwind label %bad

ok:                                               ; preds = %0
  ret i32 %same.text

bad:                                              ; preds = %0
  %e = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %e
}

define i32 @jumps(i32 %x) {
entry:
  callbr void asm sideeffect "", ""()
          to label %one []

one:                                              ; preds = %one, %entry
  %r = callbr i32 asm "# ${2:l} ${3:l}", "=r,r,!i,!i"(i32 %x) #0
          to label %two [label %left, label %one], !srcloc !0

two:                                              ; preds = %one
  %s = callbr { i32, i32 } asm "", "=r,=r,!i,!i"()
          to label %end [label %end, label %end]

left:                                             ; preds = %one
  ret i32 %r

end:                                              ; preds = %two, %two, %two
  %v = extractvalue { i32, i32 } %s, 1
  ret i32 %v
}

attributes #0 = { nounwind }

!0 = !{i64 17, i64 4294967313}
