; Handles to different resources that meet in a select, in a variable, and round a loop. DXC does not let
; HLSL do that with bound resources.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%Resource = type { i32 }

define void @main() {
entry:
  %kept = alloca [2 x %dx.types.Handle]
  %lane = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %low = and i32 %lane, 1
  %is.odd = icmp ne i32 %low, 0
  %half = lshr i32 %lane, 2
  %register = add i32 %half, 1
  %alone = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %element = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 %register, i1 true)
  %first.out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 4, i1 false)
  %second.out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 5, i1 false)

  %selected = select i1 %is.odd, %dx.types.Handle %element, %dx.types.Handle %alone
  %a.all = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %selected, i32 0, i32 undef)
  %a = extractvalue %dx.types.ResRet.i32 %a.all, 0

  %kept.0 = getelementptr [2 x %dx.types.Handle], [2 x %dx.types.Handle]* %kept, i32 0, i32 0
  %kept.1 = getelementptr [2 x %dx.types.Handle], [2 x %dx.types.Handle]* %kept, i32 0, i32 1
  store %dx.types.Handle %first.out, %dx.types.Handle* %kept.0
  store %dx.types.Handle %second.out, %dx.types.Handle* %kept.1
  %rounds = and i32 %lane, 3
  br label %loop

loop:
  %carried = phi %dx.types.Handle [ %alone, %entry ], [ %late, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %b, %loop ]
  %word.all = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %carried, i32 4, i32 undef)
  %word = extractvalue %dx.types.ResRet.i32 %word.all, 0
  %b = add i32 %sum, %word
  %late = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 2, i32 3, i1 false)
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %rounds
  br i1 %again, label %loop, label %end

end:
  %place = getelementptr [2 x %dx.types.Handle], [2 x %dx.types.Handle]* %kept, i32 0, i32 %half
  %out = load %dx.types.Handle, %dx.types.Handle* %place
  %at = mul i32 %rounds, 8
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %at, i32 undef, i32 %a, i32 %b, i32 undef, i32 undef, i8 3)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!10}

!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{!3, !7, null, null}
!3 = !{!4, !5, !6}
!4 = !{i32 0, %Resource* undef, !"", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!5 = !{i32 1, [2 x %Resource]* undef, !"", i32 0, i32 1, i32 2, i32 11, i32 0, null}
!6 = !{i32 2, %Resource* undef, !"", i32 0, i32 3, i32 1, i32 11, i32 0, null}
!7 = !{!8, !9}
!8 = !{i32 0, %Resource* undef, !"", i32 0, i32 4, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!9 = !{i32 1, %Resource* undef, !"", i32 0, i32 5, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!10 = !{void ()* @main, !"main", null, !2, !11}
!11 = !{i32 4, !12}
!12 = !{i32 8, i32 1, i32 1}
