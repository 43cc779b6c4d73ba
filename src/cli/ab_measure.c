/* SPDX-License-Identifier: MIT */

/* Compiles every shader under every structurizer, on a pool of workers.
 *
 * A worker serves one structurizer, so each seat of the pool has one of each. It
 * reads a shader once, and sends it to them in turn.
 */

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/ab.h"
#include "cli/radv_worker.h"

struct seat {
   const struct experiment *experiment;
   struct worker **workers; /* by structurizer */

   uint32_t shader, structurizer;
   uint32_t *words;             /* from malloc(), as they outlive the step that reads them */
   struct lf_spv_module module; /* only as much of it as a request needs */
};

static struct outcome *
current_outcome(const struct seat *seat)
{
   return outcome_of(seat->experiment, seat->structurizer, seat->shader);
}

static void
load(struct lf_context *ctx, void *data)
{
   struct seat *seat = data;
   const struct lf_spv_module module =
      parse_shader(ctx, read_input(ctx, seat->experiment->paths.data[seat->shader]), NULL, NULL);
   const size_t count = module.end - module.words;
   uint32_t *words = realloc(seat->words, count * sizeof(*words));
   if (!words)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");

   seat->words = memcpy(words, module.words, count * sizeof(*words));
   seat->module = (struct lf_spv_module){
      .words = words, .end = words + count, .is_unstructured = module.is_unstructured};
}

static void
send_request(struct lf_context *ctx, void *data)
{
   struct seat *seat = data;
   const struct choice *structurizer = &seat->experiment->structurizers.data[seat->structurizer];
   const struct lf_bytes request = radv_request(ctx, structurizer, &seat->module);
   struct worker *worker = seat->workers[seat->structurizer];

   if (!worker->pid)
      start_radv_worker(ctx, worker, structurizer, seat->experiment->gpu, NULL);
   worker_send(worker, request);
}

static void
receive_answer(struct lf_context *ctx, void *data)
{
   const struct seat *seat = data;
   const struct lf_bytes answer = worker_receive(ctx, seat->workers[seat->structurizer]);
   if (answer.size != sizeof(struct lf_statistics))
      lf_fail(ctx, LF_ERROR_DRIVER, "the worker's answer is garbled");
   memcpy(&current_outcome(seat)->statistics, answer.data, answer.size);
}

static bool
attempt(struct lf_context *ctx, void (*step)(struct lf_context *, void *), struct seat *seat)
{
   struct lf_error error;
   if (lf_try(&error, step, seat))
      return true;
   current_outcome(seat)->error = lf_format(ctx, "%s", error.message);
   return false;
}

/* Sends the seat's next request. Returns its socket, or -1 if no work is left. */
static int
advance(struct lf_context *ctx, struct seat *seat, uint32_t *next_shader)
{
   const struct experiment *e = seat->experiment;

   do {
      while (++seat->structurizer >= e->structurizers.count) {
         if (*next_shader == e->paths.count)
            return -1;

         seat->shader = (*next_shader)++;
         seat->structurizer = 0;
         if (attempt(ctx, load, seat))
            break;
         while (++seat->structurizer < e->structurizers.count)
            *current_outcome(seat) = *outcome_of(e, 0, seat->shader);
      }
   } while (!attempt(ctx, send_request, seat));

   return seat->workers[seat->structurizer]->socket;
}

static void
free_words(void *seat)
{
   free(((struct seat *)seat)->words);
}

void
measure(struct lf_context *ctx, struct experiment *e, unsigned num_workers, unsigned seconds)
{
   e->outcomes = lf_new(ctx, struct outcome, (size_t)e->structurizers.count * e->paths.count);

   struct lf_context *pool = lf_scratch_create(ctx);
   struct seat *seats = lf_new(pool, struct seat, num_workers);
   struct pollfd *waits = lf_new(pool, struct pollfd, num_workers);
   const bool shows_progress = isatty(STDERR_FILENO);
   uint32_t next_shader = 0, busy = 0;

   for (unsigned i = 0; i < num_workers; i++) {
      seats[i] = (struct seat){.experiment = e,
                               .workers = lf_new(pool, struct worker *, e->structurizers.count),
                               .structurizer = e->structurizers.count};
      lf_defer(pool, free_words, &seats[i]);
      for (uint32_t s = 0; s < e->structurizers.count; s++)
         seats[i].workers[s] = worker_create(pool, "the driver", seconds);

      waits[i] = (struct pollfd){.fd = advance(ctx, &seats[i], &next_shader), .events = POLLIN};
      busy += waits[i].fd >= 0;
   }

   while (busy) {
      if (shows_progress)
         fprintf(stderr, "\rCompiling shader %u of %u", next_shader, e->paths.count);
      if (poll(waits, num_workers, -1) < 0)
         continue;

      for (unsigned i = 0; i < num_workers; i++) {
         if (waits[i].fd < 0 || !waits[i].revents)
            continue;
         attempt(ctx, receive_answer, &seats[i]);
         waits[i].fd = advance(ctx, &seats[i], &next_shader);
         busy -= waits[i].fd < 0;
      }
   }

   if (shows_progress)
      fputs("\r\033[K", stderr);
   lf_scratch_free(pool);
}
