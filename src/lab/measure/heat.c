/* SPDX-License-Identifier: MIT */

#include "lab/measure/heat.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lab/experiment/compare.h"
#include "lab/measure/sides.h"
#include "lab/run/race.h"

#define WARM_UP_ROUNDS 3
#define REPEATED_RUNS  16

static struct lf_bytes
join_outputs(struct lf_context *ctx, const struct heat *heat, const struct lf_bytes *outputs)
{
   const uint32_t count = heat->runnable.workload.resources.count;
   size_t size = 0;

   for (uint32_t k = 0; k < count; k++)
      size += outputs[k].size;

   uint8_t *all = lf_new(ctx, uint8_t, size), *at = all;
   for (uint32_t k = 0; k < count; k++)
      at = outputs[k].size ? mempcpy(at, outputs[k].data, outputs[k].size) : at;
   return (struct lf_bytes){all, size};
}

/* Whether the first module disagrees with itself, as it does if its threads race. */
static bool
varies(struct lf_race *race, uint32_t resource, const uint8_t *expected)
{
   for (uint32_t i = 0; i < REPEATED_RUNS; i++) {
      const struct lf_bytes found = lf_race_run(race, 0)[resource];
      if (memcmp(found.data, expected, found.size) != 0)
         return true;
   }
   return false;
}

static void
find_dispute(const struct heat *heat, struct lf_race *race, uint32_t module,
             const uint8_t *expected, struct timing *timing)
{
   const struct lf_workload *workload = &heat->runnable.workload;
   const struct lf_bytes *outputs = lf_race_run(race, module);

   for (uint32_t k = 0; k < workload->resources.count; expected += outputs[k++].size) {
      const struct lf_resource *resource = &workload->resources.data[k];
      size_t at = 0;
      while (at < outputs[k].size && outputs[k].data[at] == expected[at])
         at++;
      if (at == outputs[k].size)
         continue;

      const bool is_erratic = !heat->reference.outputs.data && varies(race, k, expected);
      snprintf(timing->dispute, sizeof(timing->dispute),
               "%s %s differs at byte %zu from that of %s%s",
               resource->kind == LF_RESOURCE_TEXTURE ? "texture" : "buffer", resource->name, at,
               heat->reference.label, is_erratic ? ", which itself varies from run to run" : "");
      return;
   }
}

static void
take_times(struct lf_context *ctx, const struct heat *heat, struct lf_race *race,
           struct timing *timings)
{
   const size_t count = heat->modules.count, rounds = heat->rounds;
   double *times = lf_new(ctx, double, count), *samples = lf_new(ctx, double, count *rounds);

   for (size_t round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
      lf_race_time(race, round, times);
      for (size_t i = 0; i < count && round >= WARM_UP_ROUNDS; i++) {
         samples[i * rounds + round - WARM_UP_ROUNDS] = times[i];
         timings[i].mean += times[i] / (double)rounds;
      }
   }
   for (size_t i = 0; i < count; i++)
      timings[i].margin = fmax(margin_of_mean(samples + i * rounds, rounds), 0);
}

/* Answers with the timings, and then any outputs that are kept. */
static struct lf_bytes
race_modules(struct lf_context *ctx, struct lf_bytes request, void *data)
{
   const struct heat *heat = data;
   const size_t count = heat->modules.count;
   struct lf_race *race = lf_race_create(ctx, open_side_device(ctx, heat->recipe),
                                         &heat->runnable.workload, heat->modules.data, count);
   const struct lf_bytes own = join_outputs(ctx, heat, lf_race_run(race, 0));
   const struct lf_bytes expected = heat->reference.outputs.data ? heat->reference.outputs : own;
   const size_t size = count * sizeof(struct timing) + (heat->keeps_outputs ? own.size : 0);
   if (size > UINT32_MAX)
      lf_fail(ctx, LF_ERROR_LIMIT, "the outputs are over 4 GiB together");

   struct timing *timings = lf_alloc(ctx, size, 1);
   if (heat->keeps_outputs)
      memcpy(timings + count, own.data, own.size);

   for (uint32_t i = !heat->reference.outputs.data; i < count; i++) {
      if (own.size == expected.size)
         find_dispute(heat, race, i, expected.data, &timings[i]);
      else
         snprintf(timings[i].dispute, sizeof(timings[i].dispute),
                  "its resources have other sizes than those of %s", heat->reference.label);
   }
   take_times(ctx, heat, race, timings);
   return (struct lf_bytes){(const uint8_t *)timings, size};
}

const struct timing *
run_heat(struct lf_context *ctx, struct heat *heat, unsigned seconds)
{
   const struct lf_bytes answer = run_isolated(ctx, "the device", seconds, race_modules, heat);
   const size_t size = heat->modules.count * sizeof(struct timing);

   if (heat->keeps_outputs)
      heat->reference.outputs = (struct lf_bytes){answer.data + size, answer.size - size};
   return (const struct timing *)answer.data;
}
