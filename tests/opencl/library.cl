// SPDX-License-Identifier: MIT
// clang -O2
//
// It has no kernel. It defines tan(), so the tests use it in place of libclc too.

uint imported(uint x);

uint
collatz(uint x, uint left)
{
   if (x & 1)
      goto odd;
even:
   x /= 2;
   if (x == 1 || !left--)
      return left;
   if (!(x & 1))
      goto even;
odd:
   x = imported(x) * 3 + 1;
   if (x)
      goto even;
   return 0;
}

float __attribute__((overloadable))
tan(float x)
{
   return x + x * x * x / 3;
}
