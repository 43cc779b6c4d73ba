// SPDX-License-Identifier: MIT
// clang -O2
//
// What OpenCL has and Vulkan lacks, under branches. These are compiled, but not run.

kernel void
reduce(global float *data, local float *shared, uint count)
{
   const uint id = get_local_id(0);

   shared[id] = id < count ? data[get_global_id(0)] : 0;
#pragma unroll 1
   for (uint half_size = get_local_size(0) / 2; half_size; half_size /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (id < half_size)
         shared[id] += shared[id + half_size];
   }
   if (!id)
      data[get_group_id(0)] = shared[0];
}

kernel void
march(read_only image2d_t heights, sampler_t sampler, write_only image2d_t out, float2 step)
{
   const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
   float2 at = convert_float2(pixel);

   if (pixel.x & 1)
      goto look;
advance:
   at += step;
   if (at.x > 4096)
      return;
look:
   if (read_imagef(heights, sampler, at).x < at.y)
      goto advance;
   write_imagef(out, pixel, (float4)(at, 0, 1));
}

// Its name is that of one of RADV's executables.
kernel void
vertex(global int *counter)
{
   while (atomic_inc(counter) < 100) {
      if (*counter == 50)
         printf("half way, says %u\n", (uint)get_global_id(0));
   }
}
