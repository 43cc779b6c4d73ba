/* SPDX-License-Identifier: MIT */

#include "lab/measure/time.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lab/driver/structurizer.h"
#include "lab/experiment/compare.h"
#include "lab/measure/progress.h"
#include "lab/run/race.h"
#include "lab/workload/execute.h"

#define DEFAULT_ROUNDS 20
#define WARM_UP_ROUNDS 3
#define REPEATED_RUNS  16

struct timing {
   double mean, margin;
   char dispute[256];
};

struct job {
   struct experiment *e;
   const struct workload_options *options;
   struct item *item;
   lf_u32_vec sides;

   /* Those of the sides that have SPIR-V. */
   struct runnable runnable;
   LF_VEC(struct lf_spv_module) modules;
   lf_u32_vec entered;
};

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
compare_outputs(struct lf_context *ctx, const struct job *job, struct lf_race *race,
                struct timing *timings)
{
   const struct lf_workload *workload = &job->runnable.workload;
   const char *first = job->e->sides.data[job->entered.data[0]].name;
   const uint8_t **expected = lf_new(ctx, const uint8_t *, workload->resources.count);
   const struct lf_bytes *outputs = lf_race_run(race, 0);

   for (uint32_t k = 0; k < workload->resources.count; k++)
      expected[k] = lf_copy(ctx, outputs[k].data, outputs[k].size);

   for (uint32_t i = 1; i < job->modules.count; i++) {
      outputs = lf_race_run(race, i);
      for (uint32_t k = 0; k < workload->resources.count && !*timings[i].dispute; k++) {
         const struct lf_resource *resource = &workload->resources.data[k];
         size_t at = 0;
         while (at < outputs[k].size && outputs[k].data[at] == expected[k][at])
            at++;
         if (at < outputs[k].size)
            snprintf(timings[i].dispute, sizeof(timings[i].dispute),
                     "%s %s differs at byte %zu from that of %s%s",
                     resource->kind == LF_RESOURCE_TEXTURE ? "texture" : "buffer", resource->name,
                     at, first,
                     varies(race, k, expected[k]) ? ", which itself varies from run to run" : "");
      }
   }
}

static struct lf_bytes
race_modules(struct lf_context *ctx, struct lf_bytes request, void *data)
{
   const struct job *job = data;
   const size_t count = job->modules.count,
                rounds = job->e->repeats ? job->e->repeats : DEFAULT_ROUNDS;
   struct lf_race *race = lf_race_create(ctx, open_chosen_device(ctx, job->options),
                                         &job->runnable.workload, job->modules.data, count);
   struct timing *timings = lf_new(ctx, struct timing, count);
   double *times = lf_new(ctx, double, count), *samples = lf_new(ctx, double, count *rounds);

   compare_outputs(ctx, job, race, timings);
   for (size_t round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
      lf_race_time(race, round, times);
      for (size_t i = 0; i < count && round >= WARM_UP_ROUNDS; i++) {
         samples[i * rounds + round - WARM_UP_ROUNDS] = times[i];
         timings[i].mean += times[i] / (double)rounds;
      }
   }
   for (size_t i = 0; i < count; i++)
      timings[i].margin = fmax(margin_of_mean(samples + i * rounds, rounds), 0);
   return (struct lf_bytes){(const uint8_t *)timings, count * sizeof(*timings)};
}

static void
note_error(const struct job *job, uint32_t side, const struct lf_error *error)
{
   struct outcome *outcome = outcome_of(job->e, job->item, side);
   if (!outcome->is_known && !is_interrupted)
      *outcome = (struct outcome){true, lf_format(job->e->ctx, "%s", error->message)};
}

struct entrant {
   struct job *job;
   struct lf_context *lasting;
   uint32_t side;
};

static void
enter(struct lf_context *ctx, void *data)
{
   const struct entrant *entrant = data;
   struct job *job = entrant->job;
   const struct lf_bytes words =
      structured_spirv(ctx, job->e->sides.data[entrant->side].choice,
                       lf_spv_module_bytes(&job->runnable.module), job->e->seconds);
   const uint8_t *kept = lf_copy(entrant->lasting, words.data, words.size);
   lf_push(entrant->lasting, &job->modules,
           lf_spv_parse(entrant->lasting, (struct lf_bytes){kept, words.size}));
   lf_push(entrant->lasting, &job->entered, entrant->side);
}

static void
time_item(struct lf_context *ctx, void *data)
{
   struct job job = *(struct job *)data;
   if (job.item->tag)
      lf_unsupported(ctx, "an archive's pipelines cannot be run");
   job.runnable = prepare_to_run(ctx, item_bytes(ctx, job.item), NULL, job.options);

   for (uint32_t i = 0; i < job.sides.count; i++) {
      struct lf_error error;
      if (!lf_try(&error, enter, &(struct entrant){&job, ctx, job.sides.data[i]}))
         note_error(&job, job.sides.data[i], &error);
   }
   if (!job.modules.count)
      return;

   const struct timing *timings =
      (const struct timing *)run_isolated(ctx, "the device", job.e->seconds, race_modules, &job)
         .data;
   for (uint32_t i = 0; i < job.entered.count; i++) {
      *outcome_of(job.e, job.item, job.entered.data[i]) = (struct outcome){
         .is_known = true,
         .dispute = *timings[i].dispute ? lf_format(job.e->ctx, "%s", timings[i].dispute) : NULL,
         .figures[FIGURE_GPU_TIME] = (uint64_t)timings[i].mean,
         .gpu_margin = (uint64_t)timings[i].margin,
      };
   }
}

static struct lf_bytes
name_device(struct lf_context *ctx, struct lf_bytes request, void *job)
{
   const char *name = open_chosen_device(ctx, ((struct job *)job)->options)->properties.deviceName;
   return lf_string_bytes(name);
}

void
time_items(struct experiment *e, const struct choice *choices, uint32_t num_choices,
           const struct workload_options *options)
{
   struct job job = {e, options};
   const char *device =
      (const char *)run_isolated(e->ctx, "the device", e->seconds, name_device, &job).data;

   for (uint32_t i = 0; i < num_choices; i++) {
      lf_push(e->ctx, &job.sides,
              find_side(e, (struct side){choices[i].name, device, .is_run = true}));
      e->sides.data[lf_top(&job.sides)].choice = &choices[i];
   }

   struct progress progress = start_progress("Running", e->items.count);
   for (; progress.done < e->items.count && !is_interrupted; progress.done++) {
      struct lf_error error;
      show_progress(&progress);
      job.item = &e->items.data[progress.done];
      if (!job.item->is_live || lf_try(&error, time_item, &job))
         continue;
      for (uint32_t i = 0; i < job.sides.count; i++)
         note_error(&job, job.sides.data[i], &error);
   }
   end_progress();
}
