#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_image_int64 : require

// Each resource has 32-bit loads and stores and 64-bit atomics on one view, as in D3D12.
layout(local_size_x = 4) in;
layout(binding = 0) buffer Results { uint64_t results[]; };
layout(binding = 1, r64ui) coherent uniform u64imageBuffer wide_row;
layout(binding = 1, rg32ui) coherent uniform uimageBuffer row;
layout(binding = 2, r64ui) coherent uniform u64image2D wide_plane;
layout(binding = 2, rg32ui) coherent uniform uimage2D plane;

#define EXERCISE(narrow, wide, at, first)                                               \
   imageStore(narrow, at, uvec4(0xffffffff, lane, 0, 0));                               \
   results[first] = imageAtomicAdd(wide, at, 1ul);                                      \
   results[first + 1] = imageAtomicCompSwap(wide, at, uint64_t(2) << 32, 7ul << 40);    \
   results[first + 2] = pack64(imageLoad(narrow, at).xy);

void main() {
   int lane = int(gl_LocalInvocationIndex);
   EXERCISE(row, wide_row, lane, 6 * lane)
   EXERCISE(plane, wide_plane, ivec2(lane & 1, lane >> 1), 6 * lane + 3)
}
