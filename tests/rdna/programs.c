/* SPDX-License-Identifier: MIT */

/* Programs that are compiled both for the CPU and, by tests/rdna/compile.py, for RDNA2.
 * Each makes four words of a lane's word of input and its group's number.
 *
 * Usage on the CPU: programs NAME <INPUT >OUTPUT
 */

typedef unsigned int u32;
typedef unsigned long u64;

#define CALLEE static __attribute__((noinline))
#define PROGRAM(name) \
   static inline __attribute__((always_inline)) void name(u32 x, u32 group, u32 *out)

CALLEE u32
mix(u32 a, u32 b)
{
   return (a ^ b >> 7) * 2654435761u + b;
}

CALLEE u32
count_steps(u32 n)
{
   u32 steps = 0;
   for (; n > 1; steps++)
      n = n & 1 ? 3 * n + 1 : n / 2;
   return steps;
}

PROGRAM(collatz)
{
   for (u32 i = 0; i < 4; i++)
      out[i] = count_steps((x >> 8 * i & 255) + group);
}

CALLEE u32
divisor(u32 a, u32 b)
{
   while (b) {
      const u32 rest = a % b;
      a = b;
      b = rest;
   }
   return a;
}

PROGRAM(division)
{
   out[0] = divisor(x >> 4, (x & 0xffff) * 6);
   out[1] = (int)x / ((int)(x << 20) >> 20 | 1);
   out[2] = (int)x % (int)(group + 3);
   out[3] = mix(x / 7, x % 1000);
}

/* Over a thousand blocks in a row. */
PROGRAM(long_run)
{
   out[0] = x;
   out[1] = out[2] = out[3] = 0;
   for (u32 i = 0; i < 400 + group; i++) {
      out[0] = mix(out[0], i);
      if (out[0] & 16)
         out[1] = mix(out[1], out[0]);
      out[2] += out[0] >> 31;
   }
}

CALLEE u32
third(u32 a)
{
   return a & 4 ? mix(a, 3) + mix(a, 4) : a;
}

CALLEE u32
second(u32 a)
{
   return third(a) ^ (a & 8 ? third(a >> 3) + 1 : 9);
}

CALLEE u32
first(u32 a)
{
   u32 sum = 0;
   for (u32 i = 0; i <= (a & 3); i++)
      sum += second(a + i);
   return sum;
}

PROGRAM(nested)
{
   out[0] = first(x);
   out[1] = x & 1 ? first(x >> 5) : second(x);
   out[2] = third(group);
   out[3] = 0;
}

CALLEE u32
pass_on(u32 a, u32 b)
{
   return mix(b + 1, a * 3);
}

CALLEE u32
pass_on_again(u32 a)
{
   return pass_on(a ^ 5, count_steps(a & 63));
}

PROGRAM(tail_calls)
{
   for (u32 i = 0; i < 4; i++)
      out[i] = x >> i & 1 ? pass_on_again(x + i) : pass_on(x, group);
}

PROGRAM(pointer)
{
   for (u32 i = 0; i < 4; i++)
      out[i] = (group & 1 ? mix : divisor)(x >> i, 360 + i);
}

CALLEE void
sort(u32 *items, u32 count)
{
   for (u32 i = 1; i < count; i++) {
      const u32 item = items[i];
      u32 at = i;
      for (; at && items[at - 1] > item; at--)
         items[at] = items[at - 1];
      items[at] = item;
   }
}

PROGRAM(array)
{
   u32 items[24];
   for (u32 i = 0; i < 24; i++)
      items[i] = mix(x, x + i * group);
   sort(items, 8 + (x & 15));
   for (u32 i = 0; i < 4; i++)
      out[i] = items[x >> 4 * i & 15];
}

CALLEE u64
power(u64 base, u32 exponent)
{
   u64 result = 1;
   for (; exponent; exponent >>= 1, base *= base)
      result *= exponent & 1 ? base : 1;
   return result;
}

PROGRAM(wide)
{
   const u64 a = power(x | 1, x >> 26), b = power(a + group, 3) >> (x & 63);
   out[0] = a;
   out[1] = (a - b) >> 32;
   out[2] = a < b ? b << (x >> 8 & 63) >> 20 : (u64)((long)a >> (x & 31));
   out[3] = (long)a > (long)b;
}

/* Its products are exact, so it does not matter whether they are fused. */
CALLEE float
bounce(float height, u32 times)
{
   for (u32 i = 0; i < times && height > -100; i++)
      height = height > 50 ? height * 0.5F - 3 : __builtin_fabsf(height) + 21.25F;
   return height;
}

PROGRAM(floats)
{
   const float height = bounce((float)(x & 1023) - 200, x >> 29);
   out[0] = (int)(height * 64);
   out[1] = (int)__builtin_floorf(height);
   out[2] = (u32)__builtin_fminf(__builtin_fmaxf(height, 2), 60);
   out[3] = (float)group * 1.5F > 2 ? mix(x, 1) : count_steps(x & 15);
}

CALLEE unsigned char
blend(unsigned char a, signed char b, unsigned short weight)
{
   return a > 100 ? (unsigned short)(a * weight) >> 5 : a + (b >> 1);
}

PROGRAM(narrow)
{
   out[0] = blend(x, (signed char)(x >> 8), x >> 16) | blend(x >> 8, (signed char)x, group) << 8;
   out[1] = __builtin_bswap32(x) + (short)x * (signed char)(x >> 24);
   out[2] = __builtin_popcount(x) + __builtin_clz(x | 1) * 64 + __builtin_ctz(x | 256) * 4096;
   out[3] = (x << 11 | x >> 21) ^ ((unsigned short)x < 999 ? 5 : x >> 16);
}

CALLEE u32
interpret(u32 code)
{
   u32 value = 1;
   for (; code; code >>= 3) {
      switch (code & 7) {
      case 0:
         return value;
      case 1:
         value = mix(value, code);
         break;
      case 2:
      case 5:
         value += code;
         continue;
      case 3:
         code ^= value & 0x38;
         break;
      default:
         value = value * 5 ^ code;
      }
      value++;
   }
   return ~value;
}

PROGRAM(cases)
{
   for (u32 i = 0; i < 4; i++)
      out[i] = interpret(mix(x, i + group));
}

/* Branches that a whole wave takes, in and around those that it does not. */
PROGRAM(uniform)
{
   u32 total = 0, seed = group;
   for (u32 i = 0; i < 5 + group; i++) {
      seed = seed * 69069 + 1;
      if (x >> i & 1)
         total = seed & 256 ? mix(total, seed) : total + third(x);
      else if (group == 2)
         total ^= seed >> 3;
   }
   out[0] = total;
   out[1] = seed;
   out[2] = out[3] = group > 1 && x & 2 ? count_steps(x & 31) : 0;
}

#ifndef __AMDGCN__

#include <stdio.h>
#include <string.h>

#define RUN(name)               \
   if (!strcmp(argv[1], #name)) \
   name(x, lane / 64, out)

int
main(int argc, char **argv)
{
   for (u32 lane = 0, x, out[4] = {0}; argc == 2 && fread(&x, sizeof(x), 1, stdin); lane++) {
      RUN(array);
      RUN(cases);
      RUN(collatz);
      RUN(division);
      RUN(floats);
      RUN(long_run);
      RUN(narrow);
      RUN(nested);
      RUN(pointer);
      RUN(tail_calls);
      RUN(uniform);
      RUN(wide);
      fwrite(out, sizeof(out), 1, stdout);
   }
   return argc != 2;
}

#endif
