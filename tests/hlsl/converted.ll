; Operations that DXC does not emit, though its converter from shader model 5 does.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.twoi32 = type { i32, i32 }
%dx.types.i32c = type { i32, i1 }
%Resource = type { i32 }

define void @main() {
  %in = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %lane = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %at.a = mul i32 %lane, 12
  %at.b = add i32 %at.a, 4
  %at.c = add i32 %at.a, 8
  %a = call i32 @dx.op.cbufferLoad.i32(i32 58, %dx.types.Handle %in, i32 %at.a, i32 4)
  %b = call i32 @dx.op.cbufferLoad.i32(i32 58, %dx.types.Handle %in, i32 %at.b, i32 4)
  %c = call i32 @dx.op.cbufferLoad.i32(i32 58, %dx.types.Handle %in, i32 %at.c, i32 4)
  %v1 = call %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32 41, i32 %a, i32 %b)
  %v2 = extractvalue %dx.types.twoi32 %v1, 0
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 0, i32 %v2, i32 undef, i32 undef, i32 undef, i8 1)
  %v3 = extractvalue %dx.types.twoi32 %v1, 1
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 4, i32 %v3, i32 undef, i32 undef, i32 undef, i8 1)
  %v4 = call %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32 42, i32 %a, i32 %b)
  %v5 = extractvalue %dx.types.twoi32 %v4, 0
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 8, i32 %v5, i32 undef, i32 undef, i32 undef, i8 1)
  %v6 = extractvalue %dx.types.twoi32 %v4, 1
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 12, i32 %v6, i32 undef, i32 undef, i32 undef, i8 1)
  %v7 = call %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32 43, i32 %a, i32 %b)
  %v8 = extractvalue %dx.types.twoi32 %v7, 0
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 16, i32 %v8, i32 undef, i32 undef, i32 undef, i8 1)
  %v9 = extractvalue %dx.types.twoi32 %v7, 1
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 20, i32 %v9, i32 undef, i32 undef, i32 undef, i8 1)
  %v10 = call %dx.types.i32c @dx.op.binaryWithCarryOrBorrow.i32(i32 44, i32 %a, i32 %b)
  %v11 = extractvalue %dx.types.i32c %v10, 0
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 24, i32 %v11, i32 undef, i32 undef, i32 undef, i8 1)
  %v12 = extractvalue %dx.types.i32c %v10, 1
  %v13 = zext i1 %v12 to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 28, i32 %v13, i32 undef, i32 undef, i32 undef, i8 1)
  %v14 = call %dx.types.i32c @dx.op.binaryWithCarryOrBorrow.i32(i32 45, i32 %a, i32 %b)
  %v15 = extractvalue %dx.types.i32c %v14, 0
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 32, i32 %v15, i32 undef, i32 undef, i32 undef, i8 1)
  %v16 = extractvalue %dx.types.i32c %v14, 1
  %v17 = zext i1 %v16 to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 36, i32 %v17, i32 undef, i32 undef, i32 undef, i8 1)
  %v18 = call i32 @dx.op.tertiary.i32(i32 51, i32 %a, i32 %b, i32 %c)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 40, i32 %v18, i32 undef, i32 undef, i32 undef, i8 1)
  %v19 = call i32 @dx.op.tertiary.i32(i32 52, i32 %a, i32 %b, i32 %c)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 44, i32 %v19, i32 undef, i32 undef, i32 undef, i8 1)
  %v20 = call i32 @dx.op.quaternary.i32(i32 53, i32 %a, i32 %b, i32 %c, i32 1431655765)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 48, i32 %v20, i32 undef, i32 undef, i32 undef, i8 1)
  %v21 = call float @dx.op.bitcastI32toF32(i32 126, i32 1078530011)
  %v22 = fadd float %v21, %v21
  %v23 = call i32 @dx.op.bitcastF32toI32(i32 127, float %v22)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 52, i32 %v23, i32 undef, i32 undef, i32 undef, i8 1)
  %v24 = call half @dx.op.bitcastI16toF16(i32 124, i16 15872)
  %v25 = fadd half %v24, %v24
  %v26 = call i16 @dx.op.bitcastF16toI16(i32 125, half %v25)
  %v27 = zext i16 %v26 to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 56, i32 %v27, i32 undef, i32 undef, i32 undef, i8 1)
  %v28 = sitofp i32 %a to double
  %v29 = fmul double %v28, 1.5
  %v30 = call i64 @dx.op.bitcastF64toI64(i32 129, double %v29)
  %v31 = xor i64 %v30, -9223372036854775808
  %v32 = call double @dx.op.bitcastI64toF64(i32 128, i64 %v31)
  %v33 = call float @dx.op.legacyDoubleToFloat(i32 132, double %v32)
  %v34 = bitcast float %v33 to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 60, i32 %v34, i32 undef, i32 undef, i32 undef, i8 1)
  %v35 = call i32 @dx.op.legacyDoubleToSInt32(i32 133, double %v32)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 64, i32 %v35, i32 undef, i32 undef, i32 undef, i8 1)
  %v36 = call i32 @dx.op.legacyDoubleToUInt32(i32 134, double %v32)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 68, i32 %v36, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)
declare i32 @dx.op.cbufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)
declare %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32, i32, i32)
declare %dx.types.i32c @dx.op.binaryWithCarryOrBorrow.i32(i32, i32, i32)
declare i32 @dx.op.tertiary.i32(i32, i32, i32, i32)
declare i32 @dx.op.quaternary.i32(i32, i32, i32, i32, i32)
declare float @dx.op.bitcastI32toF32(i32, i32)
declare i32 @dx.op.bitcastF32toI32(i32, float)
declare half @dx.op.bitcastI16toF16(i32, i16)
declare i16 @dx.op.bitcastF16toI16(i32, half)
declare i64 @dx.op.bitcastF64toI64(i32, double)
declare double @dx.op.bitcastI64toF64(i32, i64)
declare float @dx.op.legacyDoubleToFloat(i32, double)
declare i32 @dx.op.legacyDoubleToSInt32(i32, double)
declare i32 @dx.op.legacyDoubleToUInt32(i32, double)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!8}

!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{null, !3, !6, null}
!3 = !{!4}
!4 = !{i32 0, %Resource* undef, !"", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !5}
!5 = !{i32 1, i32 72}
!6 = !{!7}
!7 = !{i32 0, %Resource* undef, !"", i32 0, i32 0, i32 1, i32 96, null}
!8 = !{void ()* @main, !"main", null, !2, !9}
!9 = !{i32 4, !10}
!10 = !{i32 8, i32 1, i32 1}
