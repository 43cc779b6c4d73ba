// SPDX-License-Identifier: MIT
// clang -O2
//
// Mesa takes tan() from libclc.

kernel void
tangents(global float *data)
{
   for (uint i = get_global_id(0); data[i] > 1; i++)
      data[i] = tan(data[i]);
}
