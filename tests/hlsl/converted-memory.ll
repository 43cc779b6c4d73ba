; Memory as the converter from shader model 5 declares it.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%Resource = type { i32 }
%dx.types.twoi32 = type { i32, i32 }

@dx.icb = internal addrspace(5) constant [4 x float] [float 1.5, float 2.5, float -3.0, float 4.0]
@TGSM0 = internal addrspace(3) global [72 x i8] undef, align 4

define void @main() {
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %lane = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %at = mul i32 %lane, 8
  %bytes = getelementptr [72 x i8], [72 x i8] addrspace(3)* @TGSM0, i32 0, i32 %at
  %word = bitcast i8 addrspace(3)* %bytes to float addrspace(3)*
  %row = and i32 %lane, 3
  %entry = getelementptr [4 x float], [4 x float] addrspace(5)* @dx.icb, i32 0, i32 %row
  %constant = load float, float addrspace(5)* %entry
  store float %constant, float addrspace(3)* %word
  %total = bitcast i8 addrspace(3)* getelementptr inbounds ([72 x i8], [72 x i8] addrspace(3)* @TGSM0, i32 0, i32 64) to i32 addrspace(3)*
  store i32 0, i32 addrspace(3)* %total
  call void @dx.op.barrier(i32 80, i32 9)

  %ignored = atomicrmw add i32 addrspace(3)* %total, i32 %lane monotonic
  %byte.at = add i32 %row, 68
  %byte = getelementptr [72 x i8], [72 x i8] addrspace(3)* @TGSM0, i32 0, i32 %byte.at
  %small = trunc i32 %byte.at to i8
  store i8 %small, i8 addrspace(3)* %byte
  call void @dx.op.barrier(i32 80, i32 9)

  %other.at = sub i32 56, %at
  %other.bytes = getelementptr [72 x i8], [72 x i8] addrspace(3)* @TGSM0, i32 0, i32 %other.at
  %other = bitcast i8 addrspace(3)* %other.bytes to float addrspace(3)*
  %real = load float, float addrspace(3)* %other
  call void @dx.op.tempRegStore.f32(i32 1, i32 6, float %real)
  call void @dx.op.tempRegStore.i32(i32 1, i32 7, i32 %lane)
  %a = call i32 @dx.op.tempRegLoad.i32(i32 0, i32 6)
  %b = load i32, i32 addrspace(3)* %total
  %four = bitcast i8 addrspace(3)* getelementptr inbounds ([72 x i8], [72 x i8] addrspace(3)* @TGSM0, i32 0, i32 68) to i32 addrspace(3)*
  %c = load i32, i32 addrspace(3)* %four
  %one = load i8, i8 addrspace(3)* %byte
  %d = zext i8 %one to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 0, i32 %a, i32 %b, i32 %c, i32 %d, i8 15)

  %before = call %dx.types.twoi32 @dx.op.cycleCounterLegacy(i32 109)
  %after = call %dx.types.twoi32 @dx.op.cycleCounterLegacy(i32 109)
  %before.high = extractvalue %dx.types.twoi32 %before, 1
  %after.high = extractvalue %dx.types.twoi32 %after, 1
  %ticks = sub i32 %after.high, %before.high
  %is.soon = icmp ult i32 %ticks, 2
  %e = zext i1 %is.soon to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 16, i32 %e, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

declare void @dx.op.barrier(i32, i32)
declare void @dx.op.tempRegStore.f32(i32, i32, float)
declare void @dx.op.tempRegStore.i32(i32, i32, i32)
declare i32 @dx.op.tempRegLoad.i32(i32, i32)
declare %dx.types.twoi32 @dx.op.cycleCounterLegacy(i32)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!6}

!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{null, !3, null, null}
!3 = !{!4}
!4 = !{i32 0, %Resource* undef, !"", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !5}
!5 = !{i32 1, i32 20}
!6 = !{void ()* @main, !"main", null, !2, !7}
!7 = !{i32 4, !8}
!8 = !{i32 8, i32 1, i32 1}
