/* SPDX-License-Identifier: MIT */

/* The input is cut into chunks, which are the leaves of a binary tree. A chunk's blocks are
 * compressed one after another, and a parent is one block with its two children's values.
 */

#include "layer/core/blake3.h"

#include "base/context.h"

#define BLOCK_SIZE 64
#define CHUNK_SIZE 1024
#define NUM_ROUNDS 7

enum {
   CHUNK_START = 1 << 0,
   CHUNK_END = 1 << 1,
   PARENT = 1 << 2,
   ROOT = 1 << 3,
};

static const uint32_t initial[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                    0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

static inline void
half_mix(uint32_t *v, const unsigned at[4], uint32_t word, unsigned first, unsigned second)
{
   v[at[0]] += v[at[1]] + word;
   v[at[3]] ^= v[at[0]];
   v[at[3]] = v[at[3]] >> first | v[at[3]] << (32 - first);
   v[at[2]] += v[at[3]];
   v[at[1]] ^= v[at[2]];
   v[at[1]] = v[at[1]] >> second | v[at[1]] << (32 - second);
}

/* The state is a square of 16 words. A round mixes its columns, and then its diagonals. */
static void
compress(uint32_t value[8], uint32_t block[16], size_t counter, uint32_t size, uint32_t flags)
{
   static const uint8_t shuffle[16] = {2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8};
   uint32_t v[16] = {[12] = counter, (uint64_t)counter >> 32, size, flags}, old[16];

   memcpy(v, value, 8 * sizeof(*v));
   memcpy(v + 8, initial, 4 * sizeof(*v));
   for (unsigned round = 0; round < NUM_ROUNDS; round++) {
      for (unsigned i = 0; i < 16; i += 2) {
         const unsigned column = i / 2 % 4, slant = i / 8;
         const unsigned at[4] = {column, 4 + (column + slant) % 4, 8 + (column + 2 * slant) % 4,
                                 12 + (column + 3 * slant) % 4};

         half_mix(v, at, block[i], 16, 12);
         half_mix(v, at, block[i + 1], 8, 7);
      }
      memcpy(old, block, sizeof(old));
      for (unsigned i = 0; i < 16; i++)
         block[i] = old[shuffle[i]];
   }
   for (unsigned i = 0; i < 8; i++)
      value[i] = v[i] ^ v[8 + i];
}

// NOLINTBEGIN(misc-no-recursion): a left subtree is full, so the depth is a logarithm.
static void
hash_tree(uint32_t value[8], const uint8_t *input, size_t start, size_t end, uint32_t root)
{
   uint32_t block[16];

   memcpy(value, initial, sizeof(initial));
   if (end - start > CHUNK_SIZE) {
      size_t left = CHUNK_SIZE;
      while (left < end - start - left)
         left *= 2;
      hash_tree(block, input, start, start + left, 0);
      hash_tree(block + 8, input, start + left, end, 0);
      compress(value, block, 0, BLOCK_SIZE, PARENT | root);
      return;
   }

   for (size_t at = start; at == start || at < end; at += BLOCK_SIZE) {
      const size_t size = LF_MIN(end - at, BLOCK_SIZE);
      uint8_t bytes[BLOCK_SIZE] = {0};

      if (size)
         memcpy(bytes, input + at, size);
      for (size_t i = 0; i < 16; i++)
         block[i] = lf_read_u32(bytes + 4 * i);
      compress(value, block, start / CHUNK_SIZE, size,
               (at == start ? CHUNK_START : 0) | (at + size == end ? CHUNK_END | root : 0));
   }
}
// NOLINTEND(misc-no-recursion)

struct layer_hash
layer_blake3(struct lf_bytes input)
{
   struct layer_hash hash;
   uint32_t value[8];

   hash_tree(value, input.data, 0, input.size, ROOT);
   for (size_t i = 0; i < sizeof(hash.bytes); i++)
      hash.bytes[i] = value[i / 4] >> 8 * (i % 4);
   return hash;
}
