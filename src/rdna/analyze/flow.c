/* SPDX-License-Identifier: MIT */

#include <string.h>

#include "rdna/analyze/program.h"

/* Taking the first pending block each time lets a loop settle before what follows it is seen. */
void
lf_rdna_flow(const struct lf_rdna_program *p, const uint8_t *at_entry, size_t size,
             void (*visit)(void *data, uint8_t *flags, struct lf_rdna_block *block), void *data)
{
   struct lf_context *ctx = lf_scratch_create(p->ctx);
   uint8_t *at_start = lf_alloc(ctx, p->blocks.count, size), *now = lf_alloc(ctx, 1, size);
   bool *is_settled = lf_new(ctx, bool, p->blocks.count);

   memcpy(at_start, at_entry, size);
   for (uint32_t first = 0; first < p->blocks.count;) {
      const uint32_t index = first++;
      struct lf_rdna_block *block = &p->blocks.data[index];
      if (is_settled[index])
         continue;

      is_settled[index] = true;
      lf_spend(ctx, size * (1 + block->successors.count) / 8 + 8 * (size_t)block->steps.count);
      visit(data, memcpy(now, at_start + index * size, size), block);

      for (uint32_t k = 0; k < block->successors.count; k++) {
         const uint32_t next = block->successors.data[k];
         uint8_t *into = at_start + next * size, gained = 0;

         for (size_t i = 0; i < size; i++) {
            gained |= now[i] & ~into[i];
            into[i] |= now[i];
         }
         if (gained) {
            is_settled[next] = false;
            first = LF_MIN(first, next);
         }
      }
   }
   lf_scratch_free(ctx);
}
