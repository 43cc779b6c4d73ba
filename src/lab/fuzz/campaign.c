/* SPDX-License-Identifier: MIT */

#include "lab/fuzz/campaign.h"

#include <inttypes.h>

#include "lab/io/console.h"
#include "lab/io/output.h"

static void
try_next(struct lf_context *ctx, void *data)
{
   struct campaign *c = data;
   const bool is_exhaustive = c->enumerator.max_blocks;
   const uint64_t number = c->passed + c->failed + (is_exhaustive ? 1 : c->seed);
   const char *label = is_exhaustive ? "graph" : "seed";
   const struct lf_graph graph = is_exhaustive
                                    ? lf_next_graph(ctx, &c->enumerator)
                                    : lf_random_graph(ctx, number, c->max_blocks, c->kind);

   struct lf_error error;
   const bool passes = check_graph(&c->checker, &graph, &error);
   c->passed += passes;
   c->failed += !passes;

   if (!passes)
      report_error(lf_format(ctx, "%s %" PRIu64, label, number), error.message);
   if (c->folder && (!passes || c->saves_all))
      write_output(ctx, lf_format(ctx, "%s/%s-%" PRIu64 ".graph", c->folder, label, number),
                   lf_print_graph(ctx, &graph));
}

void
run_campaign(struct lf_context *ctx, struct campaign *c)
{
   if (c->folder)
      make_folder(ctx, c->folder);

   while (c->enumerator.max_blocks ? !c->enumerator.is_done : c->passed + c->failed < c->count) {
      struct lf_error error;
      if (!lf_try(&error, try_next, c))
         lf_fail(ctx, error.status, "%s", error.message);
   }
}
