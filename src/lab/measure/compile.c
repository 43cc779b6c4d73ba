/* SPDX-License-Identifier: MIT */

#include "lab/measure/compile.h"

#include "lab/io/json_reader.h"
#include "lab/measure/pool.h"
#include "lab/measure/results.h"
#include "lab/saved/outcome.h"

static void
take_statistics(struct pool *pool, const struct task *task, struct lf_bytes answer,
                const struct lf_error *error)
{
   struct experiment *e = pool->e;
   const char *context = form_of(task->item, task->side)->context;

   if (error) {
      add_failure(e, task->item, task->side, error, context);
      return;
   }

   const struct outcome outcome = load_outcome(&(struct place){e->scratch, "the worker's answer"},
                                               e, task->side, json_parse(e->scratch, answer), NULL);
   lf_scratch_free(e->scratch);
   add_result(e, task->item, task->side, outcome, context);
}

/* The largest go first, so that none is left to run alone at the end. */
void
compile_items(struct experiment *e)
{
   struct lf_context *ctx = lf_scratch_create(e->ctx), *scratch = lf_scratch_create(ctx);
   struct pool pool = {e, ASK_STATISTICS, "Compiling", .take = take_statistics};

   for (uint32_t i = 0; i < e->items.count; i++) {
      struct item *item = &e->items.data[i];
      for (uint32_t side = 0; side < e->sides.count; side++) {
         if (e->sides.data[side].is_run || !awaits_result(e, item, side))
            continue;

         json_object *kept =
            find_valid_result(scratch, e, item, side, form_of(item, side)->context);
         if (kept)
            reuse_result(scratch, e, item, side, kept);
         else
            lf_push(ctx, &pool.tasks,
                    (struct task){item, side, phase_of(e, side), (double)item->own.size});
         lf_scratch_free(scratch);
      }
   }
   run_pool(&pool);
   lf_scratch_free(ctx);
}
