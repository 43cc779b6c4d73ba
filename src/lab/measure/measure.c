/* SPDX-License-Identifier: MIT */

#include "lab/measure/measure.h"

#include "lab/experiment/saved.h"
#include "lab/io/console.h"
#include "lab/measure/compile.h"
#include "lab/measure/progress.h"
#include "lab/measure/time.h"

/* A file that could not be read gives no work beside saved runs. */
bool
has_work(const struct experiment *e)
{
   bool has_any = !e->sides.count;
   for (uint32_t i = 0; i < e->items.count; i++)
      has_any |= e->items.data[i].is_live && !e->items.data[i].error;
   return has_any;
}

static void
require_drivers(struct lf_context *ctx, const struct lineup *lineup)
{
   if (lineup->gpus.count)
      require_driver(ctx, DRIVER_RADV);
   for (uint32_t i = 0; i < lineup->choices.count && lineup->runs; i++)
      require_structurizer(ctx, &lineup->choices.data[i]);
   if (lineup->runs && lineup->workload.is_lavapipe)
      require_driver(ctx, DRIVER_LAVAPIPE);
}

void
measure_experiment(struct experiment *e, const struct lineup *lineup)
{
   const bool has_live = has_work(e);

   for (uint32_t i = 0; i < lineup->gpus.count * lineup->choices.count && has_live; i++) {
      const struct choice *choice = &lineup->choices.data[i % lineup->choices.count];
      const uint32_t side =
         find_side(e, (struct side){choice->name, lineup->gpus.data[i / lineup->choices.count]});
      e->sides.data[side].choice = choice;
   }
   if (has_live)
      require_drivers(e->ctx, lineup);
   if (lineup->baseline) {
      blame(lineup->baseline);
      load_runs(e->ctx, e, read_input(e->ctx, lineup->baseline), true);
      blame(NULL);
   }

   catch_interruption();
   compile_items(e);
   if (lineup->runs && has_live && !is_interrupted)
      time_items(e, lineup->choices.data, lineup->choices.count, &lineup->workload);
   e->was_interrupted |= is_interrupted;
}
