%node = type { %node*, i32 (i8*, ...)* }
%word = type i32

@head = global %node { %node* @head, i32 (i8*, ...)* @printf }
@second = global %word extractvalue ({ i8, [2 x i32] } { i8 1, [2 x i32] [i32 2, i32 3] }, 1, 1)
@changed = global { i8, i8 } insertvalue ({ i8, i8 } zeroinitializer, i8 5, 1)

declare i32 @printf(i8*, ...) readonly uwtable

define i32 @first(%node addrspace(1)* %n) {
  %field = getelementptr inbounds %node, %node addrspace(1)* %n, i32 0, i32 1
  %f = load i32 (i8*, ...)*, i32 (i8*, ...)* addrspace(1)* %field
  %r = call i32 (i8*, ...) %f(i8* null, i32 1)
  call void bitcast (i32 (i8*, ...)* @printf to void ()*)()
  call void asm sideeffect "nop", ""()
  ret i32 %r
}
