; A hull shader without a control-point function, between the stages of tessellation.hlsl.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @constants() {
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 2.0)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 1, i8 0, float 2.0)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 2, i8 0, float 2.0)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 3, i8 0, float 2.0)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 1, i32 0, i8 0, float 2.0)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 1, i32 1, i8 0, float 2.0)
  %weight = call float @dx.op.loadOutputControlPoint.f32(i32 103, i32 1, i32 0, i8 0, i32 3)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 2, i32 0, i8 0, float %weight)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 2, i32 0, i8 1, float 10.0)
  ret void
}

declare void @dx.op.storePatchConstant.f32(i32, i32, i32, i8, float)
declare float @dx.op.loadOutputControlPoint.f32(i32, i32, i32, i8, i32)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"hs", i32 6, i32 0}
!2 = !{null, !"", !3, null, !14}
!3 = !{!4, !4, !8}
!4 = !{!5, !6}
!5 = !{i32 0, !"PLACE", i8 9, i8 0, !7, i8 2, i32 1, i8 2, i32 0, i8 0, null}
!6 = !{i32 1, !"WEIGHT", i8 9, i8 0, !7, i8 2, i32 1, i8 1, i32 0, i8 2, null}
!7 = !{i32 0}
!8 = !{!9, !10, !11}
!9 = !{i32 0, !"SV_TessFactor", i8 9, i8 25, !12, i8 0, i32 4, i8 1, i32 0, i8 3, null}
!10 = !{i32 1, !"SV_InsideTessFactor", i8 9, i8 26, !13, i8 0, i32 2, i8 1, i32 4, i8 3, null}
!11 = !{i32 2, !"SUMS", i8 9, i8 0, !7, i8 0, i32 1, i8 2, i32 0, i8 0, null}
!12 = !{i32 0, i32 1, i32 2, i32 3}
!13 = !{i32 0, i32 1}
!14 = !{i32 3, !15}
!15 = !{void ()* @constants, i32 4, i32 4, i32 3, i32 1, i32 3, float 64.0}
