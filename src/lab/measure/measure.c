/* SPDX-License-Identifier: MIT */

#include "lab/measure/measure.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "lab/io/console.h"
#include "lab/measure/compile.h"
#include "lab/measure/disputes.h"
#include "lab/measure/inputs.h"
#include "lab/measure/listings.h"
#include "lab/measure/progress.h"
#include "lab/measure/sides.h"
#include "lab/measure/time.h"
#include "lab/saved/sides.h"
#include "lab/store/store.h"

/* A file that could not be read gives no work beside saved runs. */
bool
has_work(const struct experiment *e)
{
   bool has_any = !e->sides.count;
   for (uint32_t i = 0; i < e->items.count; i++)
      has_any |= e->items.data[i].is_live && !e->items.data[i].own.error;
   return has_any;
}

static bool
has_paths(const struct plan *plan)
{
   return plan->inputs.data[0].count;
}

void
gather_items(struct experiment *e, const struct lineup *lineup, const struct plan *plan)
{
   struct file_start buffer;

   if (lineup->store)
      check_store(e->ctx, lineup->store);
   add_inputs(e, plan->inputs.data, plan->inputs.count);
   if (lineup->store &&
       (!has_paths(plan) || (!has_work(e) && peek_at_file(lineup->store, &buffer).size)))
      load_store(e->ctx, e, lineup->store, false);

   for (uint32_t side = 0; side < e->sides.count && e->has_unfinished_store; side++)
      e->was_interrupted |= !e->sides.data[side].is_baseline && count_unknown(e, side, false);
}

void
measure_experiment(struct experiment *e, const struct lineup *lineup, const struct plan *plan)
{
   if (has_work(e))
      add_sides(e, plan);
   if (lineup->baseline)
      add_saved(e, lineup->baseline, true);

   if (lineup->store && has_paths(plan)) {
      e->sitting = time(NULL);
      begin_run(e, lineup->store);
   }

   catch_interruption();
   compile_items(e);
   find_disputes(e);
   time_items(e);
   if (lineup->keeps_listings && e->store)
      store_listings(e);
   e->was_interrupted |= is_interrupted;
   mark_leftovers(e);

   if (e->num_reused)
      fprintf(stderr, "leapfrog: %u results were in the store, and %u are new\n", e->num_reused,
              e->num_measured);
}

const char *
prepare_to_resume(struct experiment *e)
{
   if (!is_interrupted)
      return NULL;
   if (e->store)
      return "the same command goes on from here";
   if (!e->num_measured)
      return "with --db FILE, the same command can go on after a stop";

   const char *folder = getenv("TMPDIR");
   char *path = lf_format(e->ctx, "%s/leapfrog-XXXXXX.db", folder && *folder ? folder : "/tmp");
   const int file = mkstemps(path, strlen(".db"));
   if (file < 0)
      lf_fail(e->ctx, LF_ERROR_IO, "cannot keep the results in %s: %s", path, strerror(errno));
   close(file);

   begin_run(e, path);
   return lf_format(e->ctx, "to go on from here, add --db %s to the same command", path);
}
