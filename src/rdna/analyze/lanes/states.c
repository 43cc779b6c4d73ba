/* SPDX-License-Identifier: MIT */

#include "rdna/analyze/lanes/lanes.h"

/* A row of a hash table, from the values that a cell has on two ways to its value after them. */
struct lf_pair {
   uint32_t a, b, joined;
   uint32_t stamp; /* of the join that made it */
};

/* Cells that are equal on both ways stay equal, and so do bits that are opposites on both. */
static uint32_t
join_symbols(struct lf_prover *prover, uint32_t cell, uint32_t a, uint32_t b)
{
   const bool is_bit = cell >= prover->num_scalars;
   const uint32_t inverts = is_bit & a, stamp = 2 * prover->num_joins + is_bit;

   a ^= inverts;
   b ^= inverts;
   for (uint32_t i = (a * 0x9e3779b1 + b * 0x85ebca6b) >> 16;; i++) {
      struct lf_pair *pair = &prover->pairs[i & (prover->num_pairs - 1)];
      if (pair->stamp / 2 != prover->num_joins)
         *pair = (struct lf_pair){a, b, (LF_SYMBOL + 2 * cell) ^ inverts, stamp};
      if (pair->a == a && pair->b == b && pair->stamp == stamp)
         return pair->joined ^ inverts;
   }
}

bool
lf_join_together(struct lf_prover *prover, struct lf_lane *into, const struct lf_lane *other)
{
   bool has_changed = false;

   if (!prover->pairs) {
      prover->num_pairs = 8u << (31 - __builtin_clz(prover->num_scalars));
      prover->pairs = lf_new(prover->ctx, struct lf_pair, prover->num_pairs);
   }
   prover->num_joins++;
   prover->work += prover->num_cells;

   for (uint32_t i = 0; i < prover->num_cells; i++) {
      const uint32_t a = into->cells[i], b = other->cells[i];
      if (lf_differs(a) || (a == b && a < LF_SYMBOL))
         continue;

      into->cells[i] = lf_differs(b)                 ? b
                       : i < 2 * prover->num_scalars ? join_symbols(prover, i, a, b)
                                                     : LF_SYMBOL + 2 * i;
      has_changed |= into->cells[i] != a;
   }
   return has_changed;
}

bool
lf_join_apart(struct lf_prover *prover, struct lf_lane *into, struct lf_lane *other,
              uint32_t difference)
{
   uint8_t *is_even = lf_evenness(prover, into);
   const uint8_t *is_even_too = lf_evenness(prover, other);
   bool has_changed = false;

   prover->work += prover->num_cells;
   for (uint32_t i = 0; i < prover->num_cells; i++) {
      if (into->cells[i] != other->cells[i] && !lf_differs(into->cells[i])) {
         into->cells[i] = lf_differs(other->cells[i]) ? other->cells[i] : difference;
         has_changed = true;
      }
      has_changed |= is_even[i] > is_even_too[i];
      is_even[i] &= is_even_too[i];
   }
   return has_changed;
}

void
lf_assume(const struct lf_prover *prover, struct lf_lane *lane, uint32_t bit, bool value)
{
   for (uint32_t i = prover->num_scalars; i < 2 * prover->num_scalars; i++) {
      if ((lane->cells[i] ^ bit) <= 1)
         lane->cells[i] ^= bit ^ value;
   }
}
