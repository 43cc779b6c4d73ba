/* SPDX-License-Identifier: MIT */

/* docs/timing.md describes the format. */

#include "lab/io/json.h"

#include "lab/io/output.h"
#include "lab/program/reports.h"

#define FORMAT  "leapfrog-program"
#define VERSION 1

static void
add_mean(json_object *parent, const char *key, struct mean mean)
{
   json_object *out = json_add_object(parent, key);

   json_add_real(out, "value", mean.value);
   json_add_real(out, "low", mean.low);
   json_add_real(out, "high", mean.high);
}

static void
add_strings(json_object *parent, const char *key, const path_vec *strings)
{
   json_object *out = json_add_array(parent, key);

   for (uint32_t i = 0; i < strings->count; i++)
      json_add_string(out, NULL, strings->data[i]);
}

static void
add_run(json_object *out, const struct round *round)
{
   const struct run_times *times = &round->frames;

   json_add_real(out, "mean", times->mean);
   json_add_real(out, "seconds", round->seconds);
   json_add_number(out, "skipped", times->num_skipped);
   json_add_number(out, "structurized", times->num_structurized);
   json_add_number(out, "unchanged", times->num_unchanged);
   json_add_number(out, "untimed", times->num_untimed);

   json_object *units = json_add_array(out, "times");
   for (uint32_t i = 0; i < times->units.count; i++)
      json_add_amount(units, NULL, times->units.data[i]);
}

static void
add_side(json_object *out, const struct verdict *v, uint32_t index)
{
   const struct contestant *side = &v->contest->sides.data[index];
   const struct standing *standing = &v->standings[index];

   json_add_string(out, "label", side->label);
   json_add_string(out, "structurizer", side->choice.name);
   json_add_bool(out, "all", side->takes_all);
   add_strings(out, "environment", &side->environment);
   if (side->ending.failure) {
      json_object *failure = json_add_object(out, "failure");
      json_add_string(failure, "cause", side->ending.failure);
      json_add_bool(failure, "hung", side->ending.has_hung);
      json_add_string(failure, "output", side->ending.output);
   }
   if (has_times(side)) {
      json_add_string(out, "device", side->rounds.data[0].frames.device);
      add_mean(out, "time", standing->time);

      json_object *cost = json_add_object(out, "cost");
      json_add_real(cost, "cpu", standing->cpu_cost);
      json_add_real(cost, "gpu", standing->gpu_cost);
      if (v->contest->times_pipelines)
         json_add_real(cost, "pipelines", standing->slowing);
   }

   json_object *runs = json_add_array(out, "runs");
   for (uint32_t i = 0; i < side->rounds.count; i++)
      add_run(json_add_object(runs, NULL), &side->rounds.data[i]);
}

static void
add_duel(json_object *out, const struct duel *duel)
{
   static const char *const verdicts[] = {"faster", "unclear", "slower"};

   json_add_string(out, "before", duel->before->label);
   json_add_string(out, "after", duel->after->label);
   add_mean(out, "ratio", duel->ratio);
   json_add_string(out, "verdict", verdicts[1 + side_of_value(duel->ratio, 1)]);

   json_object *pipelines = json_add_array(out, "pipelines");
   for (uint32_t i = 0; i < duel->pipelines.count; i++) {
      const struct pipeline_change *p = &duel->pipelines.data[i];
      json_object *row = json_add_object(pipelines, NULL);

      json_add_string(row, "shaders", p->shaders);
      if (p->name)
         json_add_string(row, "name", p->name);
      json_add_real(row, "commands", p->count);
      json_add_real(row, "before", p->before);
      json_add_real(row, "after", p->after);
      add_mean(row, "change", p->change);
   }
}

void
save_verdict(const struct verdict *v, const char *path)
{
   const struct contest *c = v->contest;
   json_object *document = json_document(c->ctx, FORMAT, VERSION);

   json_object *command = json_add_array(document, "command");
   for (char *const *word = c->command; *word; word++)
      json_add_string(command, NULL, *word);
   json_add_string(document, "unit", v->unit);

   json_object *sides = json_add_array(document, "sides");
   for (uint32_t i = 0; i < c->sides.count; i++)
      add_side(json_add_object(sides, NULL), v, i);

   json_object *duels = json_add_array(document, "comparisons");
   for (uint32_t i = 0; i < v->duels.count; i++)
      add_duel(json_add_object(duels, NULL), &v->duels.data[i]);
   add_strings(document, "warnings", &v->warnings);
   write_output(c->ctx, path, json_text(c->ctx, document, false));
}
