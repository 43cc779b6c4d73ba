/* SPDX-License-Identifier: MIT */

/* BC6H and BC7. A block's texels fall into up to three subsets, each with its own two endpoints. */

#include <ctype.h>
#include <stdlib.h>

#include "lab/simulator/texel/blocks.h"

#define NUM_TEXELS 16

/* The specification's partitions. A letter is a texel's subset. A capital is the subset's anchor,
 * whose index is stored without its top bit.
 */
/* clang-format off */
static const char two_subsets[64][NUM_TEXELS + 1] = {
   "AabbaabbaabbaabB", "AaabaaabaaabaaaB", "AbbbabbbabbbabbB", "AaabaabbaabbabbB",
   "AaaaaaabaaabaabB", "AabbabbbabbbbbbB", "AaabaabbabbbbbbB", "AaaaaaabaabbabbB",
   "AaaaaaaaaaabaabB", "AabbabbbbbbbbbbB", "AaaaaaababbbbbbB", "AaaaaaaaaaababbB",
   "AaababbbbbbbbbbB", "AaaaaaaabbbbbbbB", "AaaabbbbbbbbbbbB", "AaaaaaaaaaaabbbB",
   "AaaabaaabbbabbbB", "AbBbaaabaaaaaaaa", "AaaaaaaaBaaabbba", "AbBbaabbaaabaaaa",
   "AaBbaaabaaaaaaaa", "AaaabaaaBbaabbba", "AaaaaaaaBaaabbaa", "AbbbaabbaabbaaaB",
   "AaBbaaabaaabaaaa", "AaaabaaaBaaabbaa", "AbBaabbaabbaabba", "AaBbabbaabbabbaa",
   "AaababbbBbbabaaa", "AaaabbbbBbbbaaaa", "AbBbaaabbaaabbba", "AaBbbaabbaabbbaa",
   "AbababababababaB", "AaaabbbbaaaabbbB", "AbabbaBaababbaba", "AabbaabbBbaabbaa",
   "AaBbbbaaaabbbbaa", "AbabababBabababa", "AbbabaababbabaaB", "AbabbabababaabaB",
   "AbBbaabbbbaabbba", "AaabaabbBbaabaaa", "AaBbaabaabaabbaa", "AaBbbabbbbabbbaa",
   "AbBabaabbaababba", "AabbbbaabbaaaabB", "AbbaabbabaabbaaB", "AaaaabBaabbaaaaa",
   "AbaabbBaabaaaaaa", "AaBaabbbaabaaaaa", "AaaaaaBaabbbaaba", "AaaaabaaBbbaabaa",
   "AbbabbaabaabaabB", "AabbabbabbaabaaB", "AbBaaabbbaabbbaa", "AaBbbaabbbaaabba",
   "AbbabbaabbaabaaB", "AbbaaabbaabbbaaB", "AbbbbbbabaaaaaaB", "AaabbaaabbbaabbB",
   "AaaabbbbaabbaabB", "AaBbaabbbbbbaaaa", "AaBaaababbbabbba", "AbaaabaaabbbabbB",
};

static const char three_subsets[64][NUM_TEXELS + 1] = {
   "AabBaabbaccbcccC", "AaaBaabbCcbbcccb", "AaaacaabCcbbccbB", "AccCaaccaabbabbB",
   "AaaaaaaaBbccbbcC", "AabBaabbaaccaacC", "AacCaaccbbbbbbbB", "AabbaabbCcbbccbB",
   "AaaaaaaaBbbbcccC", "AaaabbbbBbbbcccC", "AaaabbBbcccccccC", "AabcaaBcaabcaabC",
   "AbbcabBcabbcabbC", "AbccaBccabccabcC", "AabBabbcbbccbccC", "AabBcaabCcaaccca",
   "AaaBaabbabbcbbcC", "AbbBaabbCaabccaa", "AaaabbccBbccbbcC", "AacCaaccaaccbbbB",
   "AbbBabbbacccaccC", "AaaBaaabCccbcccb", "AaaaaaBbabccabcC", "AaaabbaaCcBaccba",
   "AbcCaBccaabbaaaa", "AabcaabcBbcccccC", "AbbabcCbBccbabba", "AaaaabBabcCbbccb",
   "AaccbbacBbacaacC", "AbbaaBbacaaccccC", "AabbabccabCcaabB", "AaaacaaaCcbbcccB",
   "AaaaaaacBbccbccC", "AccCaaccaabcaabB", "AabBaabcaaccaccC", "AbcaaBcaabCaabca",
   "AaaabbBbccCcaaaa", "AbcabcabCaBcabca", "AbcacabcBCababca", "AabbccaabbCcaabB",
   "AabbbbCcccaaaabB", "AbaBababcccccccC", "AaaaaaaaCbcbcbcB", "AaccbBccaaccbbcC",
   "AacCaabbaaccaabB", "AccabcCbaccabccB", "AbabccCcccccabaB", "AaaacbcbCbcbcbcB",
   "AbaBababababcccC", "AccCabbbacccabbB", "AaacbBbcaaacbbbC", "AaaacBbccbbccbbC",
   "AcccaBbbabbbaccC", "AaacbbbcBbbcaaaC", "AbbaaBbaabbacccC", "AaaaaaaacbBccbbC",
   "AbbaaBbacccccccC", "AaccaabbaaBbaacC", "AaccbbccBbccaacC", "AaaaaaaaaaaacBbC",
   "AaaCaaabaaacaaaB", "AcccbcccacccBccC", "AbaBcccccccccccC", "AbbBcabbCcabccca",
};
/* clang-format on */

struct reader {
   const uint32_t *block;
   uint32_t at;
};

static uint32_t
take(struct reader *r, uint32_t count)
{
   uint32_t value = 0;
   for (uint32_t i = 0; i < count; i++, r->at++)
      value |= (r->block[r->at / 32] >> r->at % 32 & 1) << i;
   return value;
}

static const char *
partition(uint32_t num_subsets, uint32_t number)
{
   return num_subsets == 1 ? "Aaaaaaaaaaaaaaaa"
                           : (num_subsets == 2 ? two_subsets : three_subsets)[number];
}

/* Reads past the indices of all texels, and gives that of one as a weight from 0 to 64. */
static int32_t
take_weight(struct reader *r, const char *subsets, uint32_t bits, uint32_t place)
{
   const uint32_t most = sim_ones(bits);
   uint32_t index = 0;

   assert(most);
   for (uint32_t i = 0; i < NUM_TEXELS; i++) {
      const uint32_t taken = take(r, bits - (subsets[i] < 'a'));
      index = i == place ? taken : index;
   }
   return (64 * index + most / 2) / most;
}

static int32_t
interpolate(int32_t first, int32_t second, int32_t weight)
{
   return ((64 - weight) * first + weight * second + 32) >> 6;
}

/* The numbers of bits in a BC7 block's fields, in their order. */
static const struct bc7_mode {
   uint8_t num_subsets;
   uint8_t partition, rotation, selector, color, alpha;
   uint8_t low_bits; /* of a subset: 1 for both endpoints, or 2 for one each */
   uint8_t index, second_index;
} bc7_modes[] = {
   {3, .partition = 4, .color = 4, .low_bits = 2, .index = 3},
   {2, .partition = 6, .color = 6, .low_bits = 1, .index = 3},
   {3, .partition = 6, .color = 5, .index = 2},
   {2, .partition = 6, .color = 7, .low_bits = 2, .index = 2},
   {1, .rotation = 2, .selector = 1, .color = 5, .alpha = 6, .index = 2, .second_index = 3},
   {1, .rotation = 2, .color = 7, .alpha = 8, .index = 2, .second_index = 2},
   {1, .color = 7, .alpha = 7, .low_bits = 2, .index = 4},
   {2, .partition = 6, .color = 5, .alpha = 5, .low_bits = 2, .index = 2},
};

/* Reads past the endpoints of all subsets, and gives those of one with 8 bits a channel. */
static void
take_endpoints(struct reader *r, const struct bc7_mode *mode, uint32_t subset, int32_t ends[4][2])
{
   for (uint32_t channel = 0; channel < 4; channel++) {
      const uint32_t bits = channel < 3 ? mode->color : mode->alpha;
      r->at += 2 * bits * subset;
      ends[channel][0] = take(r, bits);
      ends[channel][1] = take(r, bits);
      r->at += 2 * bits * (mode->num_subsets - 1 - subset);
   }

   const uint32_t low_bits = take(r, mode->low_bits * mode->num_subsets) >> mode->low_bits * subset;
   for (uint32_t i = 0; i < 8; i++) {
      int32_t *end = &ends[i / 2][i % 2];
      const uint32_t stored = i / 2 < 3 ? mode->color : mode->alpha,
                     bits = stored + !!mode->low_bits;

      if (mode->low_bits)
         *end = *end << 1 | (low_bits >> i % mode->low_bits & 1);
      *end = stored ? *end << (8 - bits) | *end << (8 - bits) >> bits : UINT8_MAX;
   }
}

void
sim_decompress_bc7(const uint32_t block[4], uint32_t place, float color[4])
{
   if (!(block[0] & 0xff)) {
      color[3] = 0;
      return;
   }

   struct reader r = {block, __builtin_ctz(block[0]) + 1};
   const struct bc7_mode *mode = &bc7_modes[r.at - 1];
   const char *subsets = partition(mode->num_subsets, take(&r, mode->partition));
   const uint32_t rotation = take(&r, mode->rotation), selector = take(&r, mode->selector);
   int32_t ends[4][2], weights[2];

   take_endpoints(&r, mode, tolower(subsets[place]) - 'a', ends);
   weights[0] = take_weight(&r, subsets, mode->index, place);
   weights[1] =
      mode->second_index ? take_weight(&r, subsets, mode->second_index, place) : weights[0];

   /* A rotation swaps alpha with the channel of that number, counted from 1. */
   for (uint32_t i = 0; i < 4; i++) {
      const uint32_t target = i + 1 == rotation ? 3 : i == 3 && rotation ? rotation - 1 : i;
      color[target] =
         (float)interpolate(ends[i][0], ends[i][1], weights[(i == 3) ^ selector]) / UINT8_MAX;
   }
}

/* A BC6H block's fields after its mode, in D3D's notation: a channel, one of the endpoints w, x, y
 * and z, and the bits from the last in the block to the first. If x has fewer bits than w, then it,
 * y and z are differences from w.
 */
/* clang-format off */
static const char *const bc6_layouts[32] = {
   [0x00] = "gy4 by4 bz4 rw9:0 gw9:0 bw9:0 rx4:0 gz4 gy3:0 gx4:0 bz0 gz3:0 bx4:0 bz1 by3:0 ry4:0 bz2 rz4:0 bz3",
   [0x01] = "gy5 gz4 gz5 rw6:0 bz0 bz1 by4 gw6:0 by5 bz2 gy4 bw6:0 bz3 bz5 bz4 rx5:0 gy3:0 gx5:0 gz3:0 bx5:0 by3:0 ry5:0 rz5:0",
   [0x02] = "rw9:0 gw9:0 bw9:0 rx4:0 rw10 gy3:0 gx3:0 gw10 bz0 gz3:0 bx3:0 bw10 bz1 by3:0 ry4:0 bz2 rz4:0 bz3",
   [0x06] = "rw9:0 gw9:0 bw9:0 rx3:0 rw10 gz4 gy3:0 gx4:0 gw10 gz3:0 bx3:0 bw10 bz1 by3:0 ry3:0 bz0 bz2 rz3:0 gy4 bz3",
   [0x0a] = "rw9:0 gw9:0 bw9:0 rx3:0 rw10 by4 gy3:0 gx3:0 gw10 bz0 gz3:0 bx4:0 bw10 by3:0 ry3:0 bz1 bz2 rz3:0 bz4 bz3",
   [0x0e] = "rw8:0 by4 gw8:0 gy4 bw8:0 bz4 rx4:0 gz4 gy3:0 gx4:0 bz0 gz3:0 bx4:0 bz1 by3:0 ry4:0 bz2 rz4:0 bz3",
   [0x12] = "rw7:0 gz4 by4 gw7:0 bz2 gy4 bw7:0 bz3 bz4 rx5:0 gy3:0 gx4:0 bz0 gz3:0 bx4:0 bz1 by3:0 ry5:0 rz5:0",
   [0x16] = "rw7:0 bz0 by4 gw7:0 gy5 gy4 bw7:0 gz5 bz4 rx4:0 gz4 gy3:0 gx5:0 gz3:0 bx4:0 bz1 by3:0 ry4:0 bz2 rz4:0 bz3",
   [0x1a] = "rw7:0 bz1 by4 gw7:0 by5 gy4 bw7:0 bz5 bz4 rx4:0 gz4 gy3:0 gx4:0 bz0 gz3:0 bx5:0 by3:0 ry4:0 bz2 rz4:0 bz3",
   [0x1e] = "rw5:0 gz4 bz0 bz1 by4 gw5:0 gy5 by5 bz2 gy4 bw5:0 gz5 bz3 bz5 bz4 rx5:0 gy3:0 gx5:0 gz3:0 bx5:0 by3:0 ry5:0 rz5:0",
   [0x03] = "rw9:0 gw9:0 bw9:0 rx9:0 gx9:0 bx9:0",
   [0x07] = "rw9:0 gw9:0 bw9:0 rx8:0 rw10 gx8:0 gw10 bx8:0 bw10",
   [0x0b] = "rw9:0 gw9:0 bw9:0 rx7:0 rw10:11 gx7:0 gw10:11 bx7:0 bw10:11",
   [0x0f] = "rw9:0 gw9:0 bw9:0 rx3:0 rw10:15 gx3:0 gw10:15 bx3:0 bw10:15",
};
/* clang-format on */

struct bc6_endpoint {
   uint32_t value, bits;
};

static void
take_fields(struct reader *r, const char *layout, struct bc6_endpoint ends[3][4])
{
   for (char *at = (char *)layout; *at; at += *at == ' ') {
      struct bc6_endpoint *end = &ends[at[0] == 'r' ? 0 : at[0] == 'g' ? 1 : 2][at[1] - 'w'];
      const long last = strtol(at + 2, &at, 10),
                 first = *at == ':' ? strtol(at + 1, &at, 10) : last;

      for (long i = 0; i <= labs(last - first); i++, end->bits++)
         end->value |= take(r, 1) << (first < last ? first + i : first - i);
   }
}

/* To 16 bits. */
static int32_t
unquantize(const struct bc6_endpoint ends[4], uint32_t index, bool is_signed)
{
   const uint32_t bits = ends[0].bits, stored = ends[index].value;
   assert(bits && ends[index].bits);

   const uint32_t whole =
      ends[index].bits < bits ? ends[0].value + sim_signed(stored, ends[index].bits) : stored;
   const int32_t value = is_signed ? sim_signed(whole, bits) : (int64_t)(whole & sim_ones(bits));
   const int32_t magnitude = abs(value), most = is_signed ? INT16_MAX : UINT16_MAX;

   if (bits == 16 || !value)
      return value;
   return (value < 0 ? -1 : 1) *
          (magnitude >= most >> (16 - bits) ? most : (2 * magnitude + 1) << (15 - bits));
}

void
sim_decompress_bc6(const uint32_t block[4], uint32_t place, bool is_signed, float color[4])
{
   struct reader r = {block};
   const char *layout = bc6_layouts[take(&r, block[0] & 2 ? 5 : 2)];
   struct bc6_endpoint ends[3][4] = {0};

   if (!layout)
      return;
   take_fields(&r, layout, ends);

   const bool has_two = ends[0][2].bits;
   const char *subsets = partition(1 + has_two, take(&r, has_two ? 5 : 0));
   const int32_t weight = take_weight(&r, subsets, has_two ? 3 : 4, place);
   const uint32_t first = 2 * (tolower(subsets[place]) - 'a');

   for (uint32_t i = 0; i < 3; i++) {
      const int32_t value = interpolate(unquantize(ends[i], first, is_signed),
                                        unquantize(ends[i], first + 1, is_signed), weight);
      const uint32_t half = (value < 0 ? 0x8000 : 0) | abs(value) * 31 >> (is_signed ? 5 : 6);
      color[i] = sim_widen(half, SIM_HALF_MANTISSA);
   }
}
