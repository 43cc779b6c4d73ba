/* SPDX-License-Identifier: MIT */

/* A worker serves one side. Each seat of the pool has one for each side of a group, and keeps one
 * of them busy. The groups are taken in turn, and an item's sides together, so that their times are
 * taken under the same load.
 */

#include "lab/measure/pool.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "lab/measure/forms.h"
#include "lab/measure/lineup.h"
#include "lab/measure/progress.h"

#define POLL_MILLISECONDS 200

/* The least of shaders takes as long as this many more bytes do. */
#define BYTES_OF_OVERHEAD 4096

struct seat {
   struct crew *crew;
   struct worker **workers; /* by side */
   const struct task *task;

   struct lf_context *scratch;
   struct lf_bytes answer;
};

struct crew {
   struct pool *pool;
   uint32_t next;
   struct progress progress;
};

uint32_t
phase_of(const struct experiment *e, uint32_t side)
{
   const struct side *own = &e->sides.data[side], *first = e->sides.data;
   while (strcmp(first->group, own->group) != 0 || first->is_run != own->is_run)
      first++;
   return first - e->sides.data;
}

static double
effort_of(const struct task *task)
{
   return (double)form_of(task->item, task->side)->size + BYTES_OF_OVERHEAD;
}

static void
send_request(struct lf_context *ctx, void *data)
{
   const struct seat *seat = data;
   const struct pool *pool = seat->crew->pool;
   const struct experiment *e = pool->e;
   const struct task *task = seat->task;
   const struct form *form = form_of(task->item, task->side);

   for (uint32_t i = 0; i < e->sides.count; i++) {
      if (seat->workers[i]->pid && phase_of(e, i) != task->phase)
         worker_stop(seat->workers[i]);
   }
   ask_compiler(
      ctx, seat->workers[task->side], &e->sides.data[task->side].recipe->compiler,
      (struct compile_request){pool->question, LF_MAX(e->repeats, 1), task->item->tag, form->hash},
      read_form(ctx, task->item, form), lf_text_bytes(&e->archives));
}

static void
receive_answer(struct lf_context *ctx, void *data)
{
   struct seat *seat = data;
   const struct lf_bytes bytes = worker_receive(ctx, seat->workers[seat->task->side]);
   seat->answer = (struct lf_bytes){lf_copy(seat->scratch, bytes.data, bytes.size), bytes.size};
}

static void
finish_task(struct seat *seat, const struct lf_error *error)
{
   struct pool *pool = seat->crew->pool;

   pool->take(pool, seat->task, seat->answer, error);
   advance_progress(&seat->crew->progress, effort_of(seat->task));
   seat->answer = (struct lf_bytes){0};
   lf_scratch_free(seat->scratch);
}

/* Sends the seat's next request. Returns its socket, or -1 if no work is left. */
static int
advance(struct seat *seat)
{
   struct crew *crew = seat->crew;
   struct pool *pool = crew->pool;
   struct lf_error error;

   while (crew->next < pool->tasks.count && !is_interrupted) {
      seat->task = &pool->tasks.data[crew->next++];
      if (pool->needs_worker && !pool->needs_worker(pool, seat->task))
         advance_progress(&crew->progress, effort_of(seat->task));
      else if (lf_try(&error, send_request, seat))
         return seat->workers[seat->task->side]->socket;
      else
         finish_task(seat, &error);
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

static struct seat
create_seat(struct lf_context *ctx, struct crew *crew)
{
   const struct experiment *e = crew->pool->e;
   struct seat seat = {crew, lf_new(ctx, struct worker *, e->sides.count),
                       .scratch = lf_scratch_create(ctx)};

   for (uint32_t side = 0; side < e->sides.count; side++) {
      seat.workers[side] = worker_create(ctx, "the driver", e->seconds * LF_MAX(e->repeats, 1));
      seat.workers[side]->mebibytes = e->mebibytes;
   }
   return seat;
}

void
run_pool(struct pool *pool)
{
   const uint32_t num_seats = LF_MIN(pool->e->num_workers, pool->tasks.count);
   if (!num_seats)
      return;

   struct lf_context *ctx = lf_scratch_create(pool->e->ctx);
   struct seat *seats = lf_new(ctx, struct seat, num_seats);
   struct pollfd *waits = lf_new(ctx, struct pollfd, num_seats);
   struct crew crew = {pool, .progress = start_progress(pool->label, pool->tasks.count)};
   uint32_t busy = 0;

   qsort(pool->tasks.data, pool->tasks.count, sizeof(struct task), compare_tasks);
   for (uint32_t i = 0; i < pool->tasks.count; i++)
      crew.progress.total_effort += effort_of(&pool->tasks.data[i]);

   for (uint32_t i = 0; i < num_seats; i++) {
      seats[i] = create_seat(ctx, &crew);
      waits[i] = (struct pollfd){.fd = advance(&seats[i]), .events = POLLIN};
      busy += waits[i].fd >= 0;
   }

   while (busy && !is_interrupted) {
      show_progress(&crew.progress);
      const bool has_any = poll(waits, num_seats, POLL_MILLISECONDS) > 0;
      for (uint32_t i = 0; i < num_seats && has_any; i++) {
         struct lf_error error;
         if (waits[i].fd < 0 || !waits[i].revents)
            continue;
         finish_task(&seats[i], lf_try(&error, receive_answer, &seats[i]) ? NULL : &error);
         waits[i].fd = advance(&seats[i]);
         busy -= waits[i].fd < 0;
      }
   }
   end_progress();
   lf_scratch_free(ctx);
}
