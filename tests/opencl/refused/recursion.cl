// SPDX-License-Identifier: MIT
// clang -O0
//
// OpenCL forbids this, but clang takes it.

static uint
fibonacci(uint n)
{
   return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

kernel void
recurse(global uint *word)
{
   *word = fibonacci(*word);
}
