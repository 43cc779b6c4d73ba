/* SPDX-License-Identifier: MIT */

#include "base/buckets.h"
#include "lab/graphs/graphs.h"

void
lf_add_edge(struct lf_context *ctx, struct lf_edge_list *list, uint32_t from, uint32_t to)
{
   lf_push(ctx, &list->from, from);
   lf_push(ctx, &list->to, to);
}

/* Each reachable block's new number, and LF_NONE for the others. */
static uint32_t *
number_reachable(struct lf_context *ctx, const struct lf_edge_list *list,
                 const struct lf_buckets *outward)
{
   uint32_t *number = lf_new_unset(ctx, list->flags.count);
   lf_u32_vec work = {0};

   lf_push(ctx, &work, 0);
   while (work.count) {
      const uint32_t block = lf_pop(&work);
      if (number[block] != LF_NONE)
         continue;
      number[block] = 0;
      for (uint32_t i = outward->first[block]; i < outward->first[block + 1]; i++)
         lf_push(ctx, &work, list->to.data[outward->items[i]]);
   }

   for (uint32_t block = 0, next = 0; block < list->flags.count; block++) {
      if (number[block] != LF_NONE)
         number[block] = next++;
   }
   return number;
}

struct lf_graph
lf_graph_from_edges(struct lf_context *ctx, const struct lf_edge_list *list)
{
   const uint32_t count = list->flags.count;
   const struct lf_buckets outward =
      lf_buckets_create(ctx, NULL, list->from.count, list->from.data, count);
   const uint32_t *number = number_reachable(ctx, list, &outward);
   uint32_t *listed_by = lf_new_unset(ctx, count);
   struct lf_graph_builder builder = {.ctx = ctx};

   for (uint32_t block = 0; block < count; block++) {
      if (number[block] == LF_NONE)
         continue;

      lf_graph_add_block(&builder, list->flags.data[block], 1);
      for (uint32_t i = outward.first[block]; i < outward.first[block + 1]; i++) {
         const uint32_t target = list->to.data[outward.items[i]];
         if (listed_by[target] != block)
            lf_graph_add_edge(&builder, number[target]);
         listed_by[target] = block;
      }
   }
   return lf_graph_finish(&builder);
}
