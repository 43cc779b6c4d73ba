// SPDX-License-Identifier: MIT
// clang O0: -O0
// clang O2: -O2 -fno-jump-tables
// clang 32: -O2 -fno-jump-tables -target spir
//
// Each kernel reads 64 words, and writes one for each work-item. They are plain C too.

#define KERNEL(name) kernel void name(global const uint *in, global uint *out)

// A 65th word is 0. Without it LLVM narrows a selector to a few bits, which llvm-spirv refuses.
#define SWITCH(selector) switch ((selector) | in[64])

// Leaves three loops at once.
KERNEL(search)
{
   const uint id = get_global_id(0), limit = in[id] % 5 + 2;
   uint sum = 0;

   for (uint a = 0; a < limit; a++) {
      for (uint b = 0; b < limit; b++) {
         for (uint c = 0; c < limit; c++) {
            const uint word = in[(id + a * 16 + b * 4 + c) & 63];
            if (word % 61 == id)
               goto found;
            if (word % 7 == 0)
               goto next_a;
            if (word % 5 == 0)
               break;
            sum = sum * 3 + word;
         }
         sum ^= b;
      }
      sum += 100;
   next_a:;
   }
   sum = ~sum;
found:
   out[id] = sum;
}

// C's way to undo what has been done so far.
KERNEL(unwind)
{
   const uint id = get_global_id(0);
   uint state = in[id];

   if (state % 5 == 0)
      goto done;
   state += in[state & 63];
   if (state % 4 == 1)
      goto undo_first;
   state ^= in[state >> 26];
   if (state % 3 == 0)
      goto undo_second;
   state *= in[state >> 8 & 63];
   if (state & 16)
      goto done;
   state -= in[1];
undo_second:
   state = state * 5 + in[2];
undo_first:
   state = state * 7 + in[3];
done:
   out[id] = state;
}

// An irreducible loop.
KERNEL(two_entries)
{
   const uint id = get_global_id(0);
   uint x = in[id], left = x >> 28;

   if (x & 1)
      goto odd;
even:
   x = x * 3 + in[x & 63];
   if (!left--)
      goto done;
odd:
   x ^= x >> 5;
   if (x % 11 && left--)
      goto even;
   x += 9;
done:
   out[id] = x;
}

// Duff's device: a loop with four entries.
KERNEL(duff)
{
   const uint id = get_global_id(0), count = in[id] % 19 + 1;
   uint rounds = (count + 3) / 4, at = id, sum = 0;

   SWITCH(count % 4) {
   case 0:
      do {
         sum = sum * 3 + in[at++ & 63];
      case 3:
         sum = sum * 5 + in[at++ & 63];
      case 2:
         sum = sum * 7 + in[at++ & 63];
      case 1:
         sum = sum * 9 + in[at++ & 63];
      } while (--rounds);
   }
   out[id] = sum;
}

// A scanner whose states are labels, as re2c and Ragel write them.
KERNEL(scanner)
{
   const uint id = get_global_id(0), end = id + 24;
   uint at = id, tokens = 0, value = 0;

#define NEXT(then_0, then_1, then_2, otherwise) \
   if (at == end)                               \
      goto done;                                \
   SWITCH(in[at++ & 63] >> 9 & 7) {             \
   case 0:                                      \
   case 4:                                      \
      goto then_0;                              \
   case 1:                                      \
   case 5:                                      \
      goto then_1;                              \
   case 2:                                      \
      goto then_2;                              \
   default:                                     \
      goto otherwise;                           \
   }

space:
   tokens++;
   NEXT(word, number, comment, space)
word:
   value = value * 31 + at;
   NEXT(word, word, number, space)
number:
   value = value * 10 + 1;
   NEXT(word, number, error, space)
comment:
   value ^= tokens;
   NEXT(comment, number, word, comment)
error:
   tokens += 1000;
done:
   out[id] = value * 4096 + tokens;
}

// An interpreter, with cases that fall through, continue and leave.
KERNEL(interpreter)
{
   const uint id = get_global_id(0);
   uint a = id, b = 1, pc = id;

   for (uint step = 0; step < in[0] % 8 + 30; step++) {
      const uint word = in[pc++ & 63];
      SWITCH(word >> 4 & 7) {
      case 0:
         a += word;
      case 1:
         b ^= a;
         break;
      case 2:
         if (a & 2)
            continue;
         pc += word >> 29;
      case 3:
         a = a * b + 1;
         break;
      case 4:
         while (b > word)
            b >>= 3;
         continue;
      case 5:
         if (a % 5 == 0)
            goto halt;
      default:
         b += step;
      }
      a ^= a >> 7;
   }
   a = -a;
halt:
   out[id] = a + b;
}

static uint __attribute__((noinline))
first_multiple(global const uint *in, uint start, uint factor)
{
   for (uint i = 0; i < factor + 3; i++) {
      for (uint k = 1; k <= i; k++) {
         if (in[(start + i * k) & 63] % factor == 0)
            return i * 16 + k;
      }
      if (in[(start + i) & 63] % 13 == 0)
         return 1;
   }
   return 0;
}

// Returns from inside the loops of a callee.
KERNEL(returns)
{
   const uint id = get_global_id(0);

   out[id] = 7;
   for (uint factor = 3; factor < in[id] % 9 + 3; factor++) {
      const uint found = first_multiple(in, id, factor);
      if (found == 1)
         return;
      out[id] = out[id] * 33 + found;
   }
}

// An irreducible loop inside an ordinary one, with a pointer that is chosen on the way.
KERNEL(nested_entries)
{
   const uint id = get_global_id(0);
   global const uint *from = in;
   uint x = in[id];

   for (uint round = 0; round < in[id] % 4 + 1; round++) {
      uint left = x >> 29;
      if (x & 4)
         goto second;
      if (x & 8)
         goto third;
   first:
      from = in + (x & 31);
      if (*from % 9 == 0)
         continue;
   second:
      x = x * 5 + from[round];
      if (x % 17 == 0)
         goto done;
   third:
      x ^= x >> 11;
      if (left--) {
         if (x & 1)
            goto first;
         goto second;
      }
   }
   x++;
done:
   out[id] = x + *from;
}
