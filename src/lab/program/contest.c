/* SPDX-License-Identifier: MIT */

#include "lab/program/contest.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "lab/driver/layer.h"
#include "lab/measure/progress.h"

struct turn {
   const struct contestant *side;
   struct layer_setup layer;
};

static void
prepare(struct lf_context *ctx, void *data)
{
   const struct turn *turn = data;

   for (uint32_t i = 0; i < turn->side->environment.count; i++) {
      if (putenv((char *)turn->side->environment.data[i]))
         lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
   }
   select_driver_below(ctx, turn->side->driver);
   select_layer(ctx, &turn->layer);
}

static const char *
lack_of_times(struct lf_context *ctx, const struct run_times *times)
{
   if (!times->device)
      return "made no Vulkan device that the layer could time";
   if (times->num_skipped && !times->units.count)
      return lf_format(ctx, "has only %u %s, and --skip leaves out all of them", times->num_skipped,
                       times->has_frames ? "frames" : "submissions");
   if (!times->units.count)
      return "submitted nothing that could be timed";
   return times->mean ? NULL : "took no time, by the device's timestamps";
}

static void
remove_folder(void *path)
{
   rmdir(path);
}

static const char *
make_folder_of_times(struct lf_context *ctx)
{
   const char *given = getenv("TMPDIR"), *parent = given && *given == '/' ? given : "/tmp";
   char *path = lf_format(ctx, "%s/leapfrog-XXXXXX", parent);

   if (!mkdtemp(path))
      lf_fail(ctx, LF_ERROR_IO, "cannot make a folder in %s: %s", parent, strerror(errno));
   lf_defer(ctx, remove_folder, path);
   return path;
}

static bool
is_busy(struct lf_context *ctx, void *turn)
{
   return is_being_timed(ctx, ((const struct turn *)turn)->layer.times);
}

/* Returns whether it has worked. */
static bool
take_turn(const struct contest *c, struct contestant *side, bool times_pipelines,
          struct round *round)
{
   struct lf_context *scratch = lf_scratch_create(c->ctx);
   const char *folder = make_folder_of_times(scratch);
   struct turn turn = {side, {&side->choice, side->takes_all, NULL, folder, times_pipelines}};
   struct ending ending =
      run_program(c->ctx, &(struct launch){c->command, c->seconds, prepare, is_busy, &turn});
   const struct run_times times = take_times(c->ctx, folder, c->skip);

   lf_scratch_free(scratch);
   if (is_interrupted)
      return false;
   ending.failure = ending.failure ? ending.failure : lack_of_times(c->ctx, &times);
   if (ending.failure)
      side->ending = ending;

   *(times_pipelines ? &round->pipelines : &round->frames) = times;
   round->seconds = times_pipelines ? round->seconds : ending.seconds;
   return !ending.failure;
}

/* Every other round goes backwards, so that a GPU which warms up favours no side. */
void
hold_contest(struct contest *c)
{
   for (const struct contestant *side = c->sides.data; side < c->sides.data + c->sides.count;
        side++) {
      require_layer(c->ctx, &side->choice);
      if (names_a_driver(&side->driver))
         find_manifest(c->ctx, &side->driver);
   }

   struct progress progress = start_progress("Running", c->num_rounds * c->sides.count);
   progress.total_effort = progress.total;
   catch_interruption();

   for (uint32_t turn = 0; turn < progress.total && !is_interrupted; turn++) {
      const uint32_t place = turn % c->sides.count;
      struct contestant *side =
         &c->sides.data[turn / c->sides.count % 2 ? c->sides.count - 1 - place : place];
      struct round round = {0};

      show_progress(&progress);
      if (!side->ending.failure && take_turn(c, side, false, &round) &&
          (!c->times_pipelines || take_turn(c, side, true, &round)))
         lf_push(c->ctx, &side->rounds, round);
      advance_progress(&progress, 1);
   }
   end_progress();
}
