; Integers of widths that SPIR-V lacks. Each result is widened, and its two words are combined.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%Resource = type { i32 }

define void @main() {
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %lane = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %wide = zext i32 %lane to i64
  %odd = add i64 %wide, 1
  %a.all = mul i64 %odd, -7046029254386353131
  %b.all = mul i64 %odd, 2685821657736338717

  %w5.a = trunc i64 %a.all to i5
  %w5.even = trunc i64 %b.all to i5
  %w5.b = or i5 %w5.even, 2
  %w5.add = add i5 %w5.a, %w5.b
  %w5.add.64 = zext i5 %w5.add to i64
  %w5.add.high = lshr i64 %w5.add.64, 32
  %w5.add.both = xor i64 %w5.add.64, %w5.add.high
  %w5.add.32 = trunc i64 %w5.add.both to i32
  %w5.sub = sub i5 %w5.a, %w5.b
  %w5.sub.64 = sext i5 %w5.sub to i64
  %w5.sub.high = lshr i64 %w5.sub.64, 32
  %w5.sub.both = xor i64 %w5.sub.64, %w5.sub.high
  %w5.sub.32 = trunc i64 %w5.sub.both to i32
  %w5.mul = mul i5 %w5.a, %w5.b
  %w5.mul.64 = zext i5 %w5.mul to i64
  %w5.mul.high = lshr i64 %w5.mul.64, 32
  %w5.mul.both = xor i64 %w5.mul.64, %w5.mul.high
  %w5.mul.32 = trunc i64 %w5.mul.both to i32
  %w5.udiv = udiv i5 %w5.a, %w5.b
  %w5.udiv.64 = zext i5 %w5.udiv to i64
  %w5.udiv.high = lshr i64 %w5.udiv.64, 32
  %w5.udiv.both = xor i64 %w5.udiv.64, %w5.udiv.high
  %w5.udiv.32 = trunc i64 %w5.udiv.both to i32
  %w5.sdiv = sdiv i5 %w5.a, %w5.b
  %w5.sdiv.64 = sext i5 %w5.sdiv to i64
  %w5.sdiv.high = lshr i64 %w5.sdiv.64, 32
  %w5.sdiv.both = xor i64 %w5.sdiv.64, %w5.sdiv.high
  %w5.sdiv.32 = trunc i64 %w5.sdiv.both to i32
  %w5.srem = srem i5 %w5.a, %w5.b
  %w5.srem.64 = zext i5 %w5.srem to i64
  %w5.srem.high = lshr i64 %w5.srem.64, 32
  %w5.srem.both = xor i64 %w5.srem.64, %w5.srem.high
  %w5.srem.32 = trunc i64 %w5.srem.both to i32
  %w5.shl = shl i5 %w5.a, 3
  %w5.shl.64 = zext i5 %w5.shl to i64
  %w5.shl.high = lshr i64 %w5.shl.64, 32
  %w5.shl.both = xor i64 %w5.shl.64, %w5.shl.high
  %w5.shl.32 = trunc i64 %w5.shl.both to i32
  %w5.ashr = ashr i5 %w5.a, 3
  %w5.ashr.64 = zext i5 %w5.ashr to i64
  %w5.ashr.high = lshr i64 %w5.ashr.64, 32
  %w5.ashr.both = xor i64 %w5.ashr.64, %w5.ashr.high
  %w5.ashr.32 = trunc i64 %w5.ashr.both to i32
  %w5.slt = icmp slt i5 %w5.a, %w5.b
  %w5.least = select i1 %w5.slt, i5 %w5.a, i5 %w5.b
  %w5.minus = icmp slt i5 %w5.least, -1
  %w5.real = sitofp i5 %w5.a to float
  %w5.below = fcmp olt float %w5.real, 0.0
  %w5.slt.32 = zext i1 %w5.slt to i32
  %w5.minus.32 = zext i1 %w5.minus to i32
  %w5.below.32 = zext i1 %w5.below to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 0, i32 %w5.add.32, i32 %w5.sub.32, i32 %w5.mul.32, i32 %w5.udiv.32, i8 15)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 16, i32 %w5.sdiv.32, i32 %w5.srem.32, i32 %w5.shl.32, i32 %w5.ashr.32, i8 15)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 32, i32 %w5.slt.32, i32 %w5.minus.32, i32 %w5.below.32, i32 undef, i8 7)

  %w20.a = trunc i64 %a.all to i20
  %w20.even = trunc i64 %b.all to i20
  %w20.b = or i20 %w20.even, 2
  %w20.add = add i20 %w20.a, %w20.b
  %w20.add.64 = zext i20 %w20.add to i64
  %w20.add.high = lshr i64 %w20.add.64, 32
  %w20.add.both = xor i64 %w20.add.64, %w20.add.high
  %w20.add.32 = trunc i64 %w20.add.both to i32
  %w20.sub = sub i20 %w20.a, %w20.b
  %w20.sub.64 = sext i20 %w20.sub to i64
  %w20.sub.high = lshr i64 %w20.sub.64, 32
  %w20.sub.both = xor i64 %w20.sub.64, %w20.sub.high
  %w20.sub.32 = trunc i64 %w20.sub.both to i32
  %w20.mul = mul i20 %w20.a, %w20.b
  %w20.mul.64 = zext i20 %w20.mul to i64
  %w20.mul.high = lshr i64 %w20.mul.64, 32
  %w20.mul.both = xor i64 %w20.mul.64, %w20.mul.high
  %w20.mul.32 = trunc i64 %w20.mul.both to i32
  %w20.udiv = udiv i20 %w20.a, %w20.b
  %w20.udiv.64 = zext i20 %w20.udiv to i64
  %w20.udiv.high = lshr i64 %w20.udiv.64, 32
  %w20.udiv.both = xor i64 %w20.udiv.64, %w20.udiv.high
  %w20.udiv.32 = trunc i64 %w20.udiv.both to i32
  %w20.sdiv = sdiv i20 %w20.a, %w20.b
  %w20.sdiv.64 = sext i20 %w20.sdiv to i64
  %w20.sdiv.high = lshr i64 %w20.sdiv.64, 32
  %w20.sdiv.both = xor i64 %w20.sdiv.64, %w20.sdiv.high
  %w20.sdiv.32 = trunc i64 %w20.sdiv.both to i32
  %w20.srem = srem i20 %w20.a, %w20.b
  %w20.srem.64 = zext i20 %w20.srem to i64
  %w20.srem.high = lshr i64 %w20.srem.64, 32
  %w20.srem.both = xor i64 %w20.srem.64, %w20.srem.high
  %w20.srem.32 = trunc i64 %w20.srem.both to i32
  %w20.shl = shl i20 %w20.a, 3
  %w20.shl.64 = zext i20 %w20.shl to i64
  %w20.shl.high = lshr i64 %w20.shl.64, 32
  %w20.shl.both = xor i64 %w20.shl.64, %w20.shl.high
  %w20.shl.32 = trunc i64 %w20.shl.both to i32
  %w20.ashr = ashr i20 %w20.a, 3
  %w20.ashr.64 = zext i20 %w20.ashr to i64
  %w20.ashr.high = lshr i64 %w20.ashr.64, 32
  %w20.ashr.both = xor i64 %w20.ashr.64, %w20.ashr.high
  %w20.ashr.32 = trunc i64 %w20.ashr.both to i32
  %w20.slt = icmp slt i20 %w20.a, %w20.b
  %w20.least = select i1 %w20.slt, i20 %w20.a, i20 %w20.b
  %w20.minus = icmp slt i20 %w20.least, -1
  %w20.real = sitofp i20 %w20.a to float
  %w20.below = fcmp olt float %w20.real, 0.0
  %w20.slt.32 = zext i1 %w20.slt to i32
  %w20.minus.32 = zext i1 %w20.minus to i32
  %w20.below.32 = zext i1 %w20.below to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 44, i32 %w20.add.32, i32 %w20.sub.32, i32 %w20.mul.32, i32 %w20.udiv.32, i8 15)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 60, i32 %w20.sdiv.32, i32 %w20.srem.32, i32 %w20.shl.32, i32 %w20.ashr.32, i8 15)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 76, i32 %w20.slt.32, i32 %w20.minus.32, i32 %w20.below.32, i32 undef, i8 7)

  %w33.a = trunc i64 %a.all to i33
  %w33.even = trunc i64 %b.all to i33
  %w33.b = or i33 %w33.even, 2
  %w33.add = add i33 %w33.a, %w33.b
  %w33.add.64 = zext i33 %w33.add to i64
  %w33.add.high = lshr i64 %w33.add.64, 32
  %w33.add.both = xor i64 %w33.add.64, %w33.add.high
  %w33.add.32 = trunc i64 %w33.add.both to i32
  %w33.sub = sub i33 %w33.a, %w33.b
  %w33.sub.64 = sext i33 %w33.sub to i64
  %w33.sub.high = lshr i64 %w33.sub.64, 32
  %w33.sub.both = xor i64 %w33.sub.64, %w33.sub.high
  %w33.sub.32 = trunc i64 %w33.sub.both to i32
  %w33.mul = mul i33 %w33.a, %w33.b
  %w33.mul.64 = zext i33 %w33.mul to i64
  %w33.mul.high = lshr i64 %w33.mul.64, 32
  %w33.mul.both = xor i64 %w33.mul.64, %w33.mul.high
  %w33.mul.32 = trunc i64 %w33.mul.both to i32
  %w33.udiv = udiv i33 %w33.a, %w33.b
  %w33.udiv.64 = zext i33 %w33.udiv to i64
  %w33.udiv.high = lshr i64 %w33.udiv.64, 32
  %w33.udiv.both = xor i64 %w33.udiv.64, %w33.udiv.high
  %w33.udiv.32 = trunc i64 %w33.udiv.both to i32
  %w33.sdiv = sdiv i33 %w33.a, %w33.b
  %w33.sdiv.64 = sext i33 %w33.sdiv to i64
  %w33.sdiv.high = lshr i64 %w33.sdiv.64, 32
  %w33.sdiv.both = xor i64 %w33.sdiv.64, %w33.sdiv.high
  %w33.sdiv.32 = trunc i64 %w33.sdiv.both to i32
  %w33.srem = srem i33 %w33.a, %w33.b
  %w33.srem.64 = zext i33 %w33.srem to i64
  %w33.srem.high = lshr i64 %w33.srem.64, 32
  %w33.srem.both = xor i64 %w33.srem.64, %w33.srem.high
  %w33.srem.32 = trunc i64 %w33.srem.both to i32
  %w33.shl = shl i33 %w33.a, 3
  %w33.shl.64 = zext i33 %w33.shl to i64
  %w33.shl.high = lshr i64 %w33.shl.64, 32
  %w33.shl.both = xor i64 %w33.shl.64, %w33.shl.high
  %w33.shl.32 = trunc i64 %w33.shl.both to i32
  %w33.ashr = ashr i33 %w33.a, 3
  %w33.ashr.64 = zext i33 %w33.ashr to i64
  %w33.ashr.high = lshr i64 %w33.ashr.64, 32
  %w33.ashr.both = xor i64 %w33.ashr.64, %w33.ashr.high
  %w33.ashr.32 = trunc i64 %w33.ashr.both to i32
  %w33.slt = icmp slt i33 %w33.a, %w33.b
  %w33.least = select i1 %w33.slt, i33 %w33.a, i33 %w33.b
  %w33.minus = icmp slt i33 %w33.least, -1
  %w33.real = sitofp i33 %w33.a to float
  %w33.below = fcmp olt float %w33.real, 0.0
  %w33.slt.32 = zext i1 %w33.slt to i32
  %w33.minus.32 = zext i1 %w33.minus to i32
  %w33.below.32 = zext i1 %w33.below to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 88, i32 %w33.add.32, i32 %w33.sub.32, i32 %w33.mul.32, i32 %w33.udiv.32, i8 15)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 104, i32 %w33.sdiv.32, i32 %w33.srem.32, i32 %w33.shl.32, i32 %w33.ashr.32, i8 15)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 120, i32 %w33.slt.32, i32 %w33.minus.32, i32 %w33.below.32, i32 undef, i8 7)

  %w63.a = trunc i64 %a.all to i63
  %w63.even = trunc i64 %b.all to i63
  %w63.b = or i63 %w63.even, 2
  %w63.add = add i63 %w63.a, %w63.b
  %w63.add.64 = zext i63 %w63.add to i64
  %w63.add.high = lshr i64 %w63.add.64, 32
  %w63.add.both = xor i64 %w63.add.64, %w63.add.high
  %w63.add.32 = trunc i64 %w63.add.both to i32
  %w63.sub = sub i63 %w63.a, %w63.b
  %w63.sub.64 = sext i63 %w63.sub to i64
  %w63.sub.high = lshr i64 %w63.sub.64, 32
  %w63.sub.both = xor i64 %w63.sub.64, %w63.sub.high
  %w63.sub.32 = trunc i64 %w63.sub.both to i32
  %w63.mul = mul i63 %w63.a, %w63.b
  %w63.mul.64 = zext i63 %w63.mul to i64
  %w63.mul.high = lshr i64 %w63.mul.64, 32
  %w63.mul.both = xor i64 %w63.mul.64, %w63.mul.high
  %w63.mul.32 = trunc i64 %w63.mul.both to i32
  %w63.udiv = udiv i63 %w63.a, %w63.b
  %w63.udiv.64 = zext i63 %w63.udiv to i64
  %w63.udiv.high = lshr i64 %w63.udiv.64, 32
  %w63.udiv.both = xor i64 %w63.udiv.64, %w63.udiv.high
  %w63.udiv.32 = trunc i64 %w63.udiv.both to i32
  %w63.sdiv = sdiv i63 %w63.a, %w63.b
  %w63.sdiv.64 = sext i63 %w63.sdiv to i64
  %w63.sdiv.high = lshr i64 %w63.sdiv.64, 32
  %w63.sdiv.both = xor i64 %w63.sdiv.64, %w63.sdiv.high
  %w63.sdiv.32 = trunc i64 %w63.sdiv.both to i32
  %w63.srem = srem i63 %w63.a, %w63.b
  %w63.srem.64 = zext i63 %w63.srem to i64
  %w63.srem.high = lshr i64 %w63.srem.64, 32
  %w63.srem.both = xor i64 %w63.srem.64, %w63.srem.high
  %w63.srem.32 = trunc i64 %w63.srem.both to i32
  %w63.shl = shl i63 %w63.a, 3
  %w63.shl.64 = zext i63 %w63.shl to i64
  %w63.shl.high = lshr i64 %w63.shl.64, 32
  %w63.shl.both = xor i64 %w63.shl.64, %w63.shl.high
  %w63.shl.32 = trunc i64 %w63.shl.both to i32
  %w63.ashr = ashr i63 %w63.a, 3
  %w63.ashr.64 = zext i63 %w63.ashr to i64
  %w63.ashr.high = lshr i64 %w63.ashr.64, 32
  %w63.ashr.both = xor i64 %w63.ashr.64, %w63.ashr.high
  %w63.ashr.32 = trunc i64 %w63.ashr.both to i32
  %w63.slt = icmp slt i63 %w63.a, %w63.b
  %w63.least = select i1 %w63.slt, i63 %w63.a, i63 %w63.b
  %w63.minus = icmp slt i63 %w63.least, -1
  %w63.real = sitofp i63 %w63.a to float
  %w63.below = fcmp olt float %w63.real, 0.0
  %w63.slt.32 = zext i1 %w63.slt to i32
  %w63.minus.32 = zext i1 %w63.minus to i32
  %w63.below.32 = zext i1 %w63.below to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 132, i32 %w63.add.32, i32 %w63.sub.32, i32 %w63.mul.32, i32 %w63.udiv.32, i8 15)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 148, i32 %w63.sdiv.32, i32 %w63.srem.32, i32 %w63.shl.32, i32 %w63.ashr.32, i8 15)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %lane, i32 164, i32 %w63.slt.32, i32 %w63.minus.32, i32 %w63.below.32, i32 undef, i8 7)
  ret void
}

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
!5 = !{i32 1, i32 176}
!6 = !{void ()* @main, !"main", null, !2, !7}
!7 = !{i32 4, !8}
!8 = !{i32 8, i32 1, i32 1}
