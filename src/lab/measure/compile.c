/* SPDX-License-Identifier: MIT */

/* The items are shared out among a pool of workers.
 *
 * A worker serves one side. Each seat of the pool has one for each structurizer, and
 * keeps one of them busy. The chips are taken in turn, and an item's sides together,
 * so that their times are taken under the same load.
 */

#include "lab/measure/compile.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "lab/io/console.h"
#include "lab/measure/progress.h"

#define POLL_MILLISECONDS 200

struct task {
   struct item *item;
   uint32_t side;
   uint32_t phase; /* of a chip: the first of its sides */
   double weight;
};

struct seat {
   struct pool *pool;
   struct worker **workers; /* by side */
   const struct task *task;
};

struct pool {
   struct experiment *e;
   enum radv_question question;
   LF_VEC(struct task) tasks;
   uint32_t next;
   size_t budget; /* of bytes of details */
   struct progress progress;
};

static struct outcome *
current_outcome(const struct seat *seat)
{
   return outcome_of(seat->pool->e, seat->task->item, seat->task->side);
}

static void
send_request(struct lf_context *ctx, void *data)
{
   const struct seat *seat = data;
   const struct experiment *e = seat->pool->e;
   const struct item *item = seat->task->item;
   const struct side *side = &e->sides.data[seat->task->side];

   for (uint32_t i = 0; i < e->sides.count; i++) {
      if (strcmp(e->sides.data[i].gpu, side->gpu) != 0)
         worker_stop(seat->workers[i]);
   }
   ask_radv(
      ctx, seat->workers[seat->task->side], side->choice, side->gpu,
      (struct radv_request){seat->pool->question, LF_MAX(e->repeats, 1), item->tag, item->hash},
      item_bytes(ctx, item), lf_text_bytes(&e->archives));
}

static void
receive_answer(struct lf_context *ctx, void *data)
{
   const struct seat *seat = data;
   struct pool *pool = seat->pool;
   const struct lf_bytes bytes = worker_receive(ctx, seat->workers[seat->task->side]);
   const uint8_t *kept = lf_copy(pool->e->ctx, bytes.data, bytes.size);
   const struct radv_answer *answer = (const struct radv_answer *)kept;
   struct outcome *outcome = current_outcome(seat);

   if (pool->question == ASK_DETAILS) {
      outcome->details = (struct lf_bytes){kept, bytes.size};
      pool->budget -= LF_MIN(pool->budget, bytes.size);
      return;
   }

   if (bytes.size < sizeof(*answer))
      lf_fail(ctx, LF_ERROR_DRIVER, "the worker's answer is garbled");
   *outcome = (struct outcome){
      .is_known = true,
      .figures = {answer->figures.selectors, answer->figures.bypasses, answer->figures.depth,
                  answer->figures.nanoseconds, answer->nanoseconds},
      .rows = (const struct radv_row *)(answer + 1),
      .num_rows = (bytes.size - sizeof(*answer)) / sizeof(struct radv_row),
   };
}

/* A limit on time or memory fails the run, but does not cost it a saved result. */
static void
note_failure(const struct seat *seat, const char *message)
{
   struct experiment *e = seat->pool->e;
   const struct task *task = seat->task;

   if (good_outcome(task->item, task->side) && tells_of_exhaustion(message)) {
      end_progress();
      report_error(item_name(e->ctx, task->item),
                   lf_format(e->ctx, "with %s, %s, so the saved result is kept",
                             e->sides.data[task->side].name, message));
      e->has_stale_result = true;
   } else {
      *current_outcome(seat) = (struct outcome){true, lf_format(e->ctx, "%s", message)};
   }
}

/* Details that cannot be had are only missing from the report. */
static bool
attempt(void (*step)(struct lf_context *, void *), struct seat *seat)
{
   struct lf_error error;
   if (lf_try(&error, step, seat))
      return true;
   if (seat->pool->question == ASK_STATISTICS && !is_interrupted)
      note_failure(seat, error.message);
   return false;
}

/* Sends the seat's next request. Returns its socket, or -1 if no work is left. */
static int
advance(struct seat *seat)
{
   struct pool *pool = seat->pool;

   for (; pool->next < pool->tasks.count; pool->progress.done++) {
      const struct task *task = &pool->tasks.data[pool->next];
      if (!pool->budget && (!pool->next || task[-1].item != task->item))
         break;

      seat->task = &pool->tasks.data[pool->next++];
      if (attempt(send_request, seat))
         return seat->workers[task->side]->socket;
   }
   return -1;
}

static int
compare_tasks(const void *left, const void *right)
{
   const struct task *a = left, *b = right;
   if (a->phase != b->phase)
      return a->phase < b->phase ? -1 : 1;
   if (a->weight != b->weight)
      return a->weight > b->weight ? -1 : 1;
   if (a->item != b->item)
      return a->item < b->item ? -1 : 1;
   return a->side < b->side ? -1 : 1;
}

static void
run_pool(struct lf_context *ctx, struct pool *pool, const char *label)
{
   struct experiment *e = pool->e;
   const uint32_t num_seats = LF_MIN(e->num_workers, pool->tasks.count);
   struct seat *seats = lf_new(ctx, struct seat, num_seats);
   struct pollfd *waits = lf_new(ctx, struct pollfd, num_seats);
   uint32_t busy = 0;

   if (!num_seats)
      return;
   qsort(pool->tasks.data, pool->tasks.count, sizeof(struct task), compare_tasks);
   pool->progress = start_progress(label, pool->tasks.count);

   for (uint32_t i = 0; i < num_seats; i++) {
      seats[i] = (struct seat){pool, lf_new(ctx, struct worker *, e->sides.count)};
      for (uint32_t side = 0; side < e->sides.count; side++) {
         seats[i].workers[side] =
            worker_create(ctx, "the driver", e->seconds * LF_MAX(e->repeats, 1));
         seats[i].workers[side]->mebibytes = e->mebibytes;
      }
      waits[i] = (struct pollfd){.fd = advance(&seats[i]), .events = POLLIN};
      busy += waits[i].fd >= 0;
   }

   while (busy && !is_interrupted) {
      show_progress(&pool->progress);
      const bool has_any = poll(waits, num_seats, POLL_MILLISECONDS) > 0;
      for (uint32_t i = 0; i < num_seats && has_any; i++) {
         if (waits[i].fd < 0 || !waits[i].revents)
            continue;
         attempt(receive_answer, &seats[i]);
         pool->progress.done++;
         waits[i].fd = advance(&seats[i]);
         busy -= waits[i].fd < 0;
      }
   }
   end_progress();
}

static bool
is_compiled_here(const struct side *side)
{
   return side->choice && !side->is_run;
}

static uint32_t
phase_of(const struct experiment *e, uint32_t side)
{
   uint32_t first = 0;
   while (strcmp(e->sides.data[first].gpu, e->sides.data[side].gpu) != 0)
      first++;
   return first;
}

/* The largest go first, so that none is left to run alone at the end. */
void
compile_items(struct experiment *e)
{
   struct lf_context *ctx = lf_scratch_create(e->ctx);
   struct pool pool = {e, ASK_STATISTICS, .budget = SIZE_MAX};

   for (uint32_t side = 0; side < e->sides.count; side++) {
      for (uint32_t i = 0; i < e->items.count && is_compiled_here(&e->sides.data[side]); i++) {
         if (e->items.data[i].is_live)
            lf_push(ctx, &pool.tasks,
                    (struct task){&e->items.data[i], side, phase_of(e, side),
                                  (double)e->items.data[i].size});
      }
   }
   run_pool(ctx, &pool, "Compiling");
   lf_scratch_free(ctx);
}

void
fetch_details(struct experiment *e, const comparison_vec *comparisons, size_t budget)
{
   struct lf_context *ctx = lf_scratch_create(e->ctx);
   double *weights = lf_new(ctx, double, (size_t)e->items.count * e->sides.count);
   uint32_t num_phases = 0;

   for (uint32_t i = 0; i < comparisons->count; i++) {
      const struct comparison *c = &comparisons->data[i];
      for (uint32_t k = 0; k < c->affected.count; k++) {
         double *row = weights + (c->affected.data[k].item - e->items.data) * e->sides.count;
         row[phase_of(e, c->after)] =
            fmax(row[phase_of(e, c->after)], 1 + fabs(growth(&c->affected.data[k])));
      }
   }
   for (uint32_t side = 0; side < e->sides.count; side++)
      num_phases += is_compiled_here(&e->sides.data[side]) && phase_of(e, side) == side;

   /* Each chip has its share of the budget. */
   for (uint32_t phase = 0; phase < e->sides.count && num_phases && !is_interrupted; phase++) {
      struct lf_context *scratch = lf_scratch_create(ctx);
      struct pool pool = {e, ASK_DETAILS, .budget = budget / num_phases};

      for (size_t i = 0; i < (size_t)e->items.count * e->sides.count; i++) {
         struct item *item = &e->items.data[i / e->sides.count];
         const uint32_t side = i % e->sides.count;
         const double weight = weights[i - side + phase];
         if (weight && item->is_live && is_compiled_here(&e->sides.data[side]) &&
             phase_of(e, side) == phase && good_outcome(item, side))
            lf_push(scratch, &pool.tasks, (struct task){item, side, phase, weight});
      }
      run_pool(scratch, &pool, "Listing");
      lf_scratch_free(scratch);
   }
   lf_scratch_free(ctx);
}
