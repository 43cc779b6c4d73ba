/* SPDX-License-Identifier: MIT */

#include "lab/program/verdict.h"

#include <math.h>
#include <stdlib.h>

#include "base/table.h"
#include "lab/experiment/compare.h"
#include "leapfrog/leapfrog.h"

/* Sides whose numbers of units differ by more than this share have not done the same work. */
#define MOST_UNEVEN 0.05

static struct mean
mean_of(const double *numbers, uint32_t count)
{
   const double margin = margin_of_mean(numbers, count);
   double value = 0;

   for (uint32_t i = 0; i < count; i++)
      value += numbers[i] / count;
   return (struct mean){value, value - margin, value + margin};
}

/* A time is positive, and its errors are in proportion to it. */
static struct mean
geometric_mean_of(double *numbers, uint32_t count)
{
   for (uint32_t i = 0; i < count; i++)
      numbers[i] = log(numbers[i]);

   const struct mean mean = mean_of(numbers, count);
   return (struct mean){exp(mean.value), exp(mean.low), exp(mean.high)};
}

static struct standing
find_standing(struct lf_context *ctx, const struct contestant *side)
{
   const uint32_t count = side->rounds.count;
   double *times = lf_new(ctx, double, count);
   struct standing s = {0};

   for (uint32_t i = 0; i < count; i++) {
      const struct round *round = &side->rounds.data[i];

      times[i] = round->frames.mean;
      s.num_units += round->frames.units.count;
      s.cpu_cost += round->frames.cpu_cost / count;
      s.gpu_cost += round->frames.gpu_cost / count;
      s.slowing += round->pipelines.mean / round->frames.mean / count;
   }
   s.num_units /= count;
   s.time = geometric_mean_of(times, count);
   return s;
}

static int
compare_changes(const void *a, const void *b)
{
   const struct pipeline_change *x = a, *y = b;
   const int order = (x->change.value < y->change.value) - (x->change.value > y->change.value);
   return order ? order : strcmp(x->shaders, y->shaders);
}

/* A run that did not use it spent no time in it. */
static struct pipeline_change
compare_pipeline(struct lf_context *ctx, const struct duel *duel, const char *shaders,
                 uint32_t count)
{
   struct pipeline_change out = {shaders};
   double *changes = lf_new(ctx, double, count);
   bool is_on[2] = {false};

   for (uint32_t i = 0; i < 2 * count; i++) {
      const bool is_after = i % 2;
      const struct pipeline_time *own = find_pipeline_time(
         &(is_after ? duel->after : duel->before)->rounds.data[i / 2].pipelines, shaders);
      if (!own)
         continue;

      *(is_after ? &out.after : &out.before) += own->time / count;
      changes[i / 2] += is_after ? own->time : -own->time;
      is_on[is_after] = true;
      out.count = fmax(out.count, own->count);
      out.name = own->name ? own->name : out.name;
   }
   out.is_on_both = is_on[0] && is_on[1];
   out.change = mean_of(changes, count);
   return out;
}

static void
compare_pipelines(struct lf_context *ctx, struct duel *duel, uint32_t count)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct lf_table seen = {0};

   for (uint32_t i = 0; i < 2 * count; i++) {
      const struct run_times *times =
         &(i % 2 ? duel->after : duel->before)->rounds.data[i / 2].pipelines;

      for (uint32_t k = 0; k < times->pipelines.count; k++) {
         const char *shaders = times->pipelines.data[k].shaders;
         const size_t length = strlen(shaders), num_words = length / sizeof(uint32_t) + 1;
         uint32_t *mark =
            lf_table_at(scratch, &seen,
                        memcpy(lf_new(scratch, uint32_t, num_words), shaders, length), num_words);

         if (*mark == LF_NONE)
            lf_push(ctx, &duel->pipelines, compare_pipeline(scratch, duel, shaders, count));
         *mark = 0;
      }
   }
   if (duel->pipelines.count)
      qsort(duel->pipelines.data, duel->pipelines.count, sizeof(*duel->pipelines.data),
            compare_changes);
   lf_scratch_free(scratch);
}

/* The two runs of a round are a pair, so that a slow drift cancels. */
static struct duel
hold_duel(struct lf_context *ctx, const struct contestant *before, const struct contestant *after)
{
   const uint32_t count = LF_MIN(before->rounds.count, after->rounds.count);
   double *ratios = lf_new(ctx, double, count);

   for (uint32_t i = 0; i < count; i++)
      ratios[i] = after->rounds.data[i].frames.mean / before->rounds.data[i].frames.mean;

   struct duel duel = {before, after, geometric_mean_of(ratios, count)};
   compare_pipelines(ctx, &duel, count);
   return duel;
}

/* The first run, with the largest counts of troubles that any has. */
static struct run_times
find_worst(const struct contestant *side)
{
   struct run_times worst = side->rounds.data[0].frames;

   for (uint32_t i = 0; i < 2 * side->rounds.count; i++) {
      const struct round *round = &side->rounds.data[i / 2];
      const struct run_times *times = i % 2 ? &round->pipelines : &round->frames;

      worst.num_unchanged = LF_MAX(worst.num_unchanged, times->num_unchanged);
      worst.num_untimed = LF_MAX(worst.num_untimed, times->num_untimed);
      worst.num_unmarked = LF_MAX(worst.num_unmarked, times->num_unmarked);
   }
   return worst;
}

static void
warn_of_strangers(struct verdict *v, const struct duel *duel)
{
   struct lf_context *ctx = v->contest->ctx;
   uint32_t count = 0;

   for (uint32_t i = 0; i < duel->pipelines.count; i++)
      count += !duel->pipelines.data[i].is_on_both;
   if (count)
      lf_push(ctx, &v->warnings,
              lf_format(ctx,
                        "%u of %u pipelines ran with only one of %s and %s: the program may have "
                        "made other modules",
                        count, duel->pipelines.count, duel->before->label, duel->after->label));
}

static void
find_warnings(struct verdict *v, uint32_t index, uint32_t first)
{
   struct lf_context *ctx = v->contest->ctx;
   const struct contestant *side = &v->contest->sides.data[index],
                           *other = &v->contest->sides.data[first];
   const struct run_times worst = find_worst(side), *times = &worst;
   const double count = v->standings[index].num_units, other_count = v->standings[first].num_units;

   if (times->num_unchanged)
      lf_push(ctx, &v->warnings,
              lf_format(ctx,
                        "%s passed on %u of %u modules unchanged: `exec --layer --all` says why",
                        side->label, times->num_unchanged,
                        times->num_unchanged + times->num_structurized));
   else if (side->takes_all && !times->num_structurized)
      lf_push(ctx, &v->warnings,
              lf_format(ctx, "the program gave %s no module to structurize", side->label));
   if (times->num_untimed)
      lf_push(ctx, &v->warnings,
              lf_format(ctx,
                        "%u submissions could not be timed with %s, such as those to a queue that "
                        "only transfers",
                        times->num_untimed, side->label));
   if (times->num_unmarked)
      lf_push(ctx, &v->warnings,
              lf_format(ctx,
                        "with %s, the pipelines' times lack %u secondary command buffers that are "
                        "for simultaneous use",
                        side->label, times->num_unmarked));
   if (!times->has_frames && fabs(count - other_count) > MOST_UNEVEN * other_count)
      lf_push(ctx, &v->warnings,
              lf_format(
                 ctx,
                 "%s has %.0f submissions and %s has %.0f, so they may not have done the same work",
                 side->label, count, other->label, other_count));
}

struct verdict
judge_contest(const struct contest *c)
{
   struct verdict v = {c, "frame", lf_new(c->ctx, struct standing, c->sides.count)};
   uint32_t first = LF_NONE;

   for (uint32_t i = 0; i < c->sides.count; i++) {
      const struct contestant *side = &c->sides.data[i];
      if (!has_times(side))
         continue;

      first = LF_MIN(first, i);
      const bool has_frames = c->sides.data[first].rounds.data[0].frames.has_frames;
      if (side->rounds.data[0].frames.has_frames != has_frames)
         lf_unsupported(c->ctx, "the program presents frames with only one of %s and %s",
                        c->sides.data[first].label, side->label);

      v.unit = has_frames ? "frame" : "submission";
      v.standings[i] = find_standing(c->ctx, side);
      find_warnings(&v, i, first);
      if (i != first)
         lf_push(c->ctx, &v.duels, hold_duel(c->ctx, &c->sides.data[first], side));
   }
   for (uint32_t i = 0; i < v.duels.count; i++)
      warn_of_strangers(&v, &v.duels.data[i]);
   return v;
}

const char *
describe_duel(struct lf_context *ctx, const struct duel *duel)
{
   const char *before = duel->before->label, *after = duel->after->label;
   const int side = side_of_value(duel->ratio, 1);

   if (isnan(duel->ratio.low))
      return lf_format(ctx, "one run cannot tell %s from %s", after, before);
   return side ? lf_format(ctx, "%s is %s than %s", after, side > 0 ? "slower" : "faster", before)
               : lf_format(ctx, "no difference was found between %s and %s", after, before);
}

const char *
format_time(struct lf_context *ctx, double nanoseconds, bool is_change)
{
   const double size = fabs(nanoseconds), unit = size >= 1e9 ? 1e9 : size >= 1e6 ? 1e6 : 1e3;

   return lf_format(ctx, "%s%.2f %s",
                    nanoseconds < 0 ? "-"
                    : is_change     ? "+"
                                    : "",
                    size / unit,
                    unit == 1e9   ? "s"
                    : unit == 1e6 ? "ms"
                                  : "us");
}

const char *
format_mean_time(struct lf_context *ctx, struct mean mean, bool is_change)
{
   const char *value = format_time(ctx, mean.value, is_change);

   return isnan(mean.low)
             ? value
             : lf_format(ctx, "%s (%s to %s)", value, format_time(ctx, mean.low, is_change),
                         format_time(ctx, mean.high, is_change));
}

const char *
format_mean_ratio(struct lf_context *ctx, struct mean ratio)
{
   const char *value = lf_format(ctx, "%+.2f%%", 100 * (ratio.value - 1));

   return isnan(ratio.low) ? value
                           : lf_format(ctx, "%s (%+.2f%% to %+.2f%%)", value, 100 * (ratio.low - 1),
                                       100 * (ratio.high - 1));
}

const char *
describe_cost(const struct verdict *v, uint32_t side)
{
   struct lf_context *ctx = v->contest->ctx;
   const struct standing *s = &v->standings[side];
   const char *cost = lf_format(ctx, "timing took %s of CPU and %s of GPU for each %s",
                                format_time(ctx, s->cpu_cost, false),
                                format_time(ctx, s->gpu_cost, false), v->unit);

   return v->contest->times_pipelines
             ? lf_format(
                  ctx,
                  "%s. Timing pipelines, in runs of its own, changed the GPU's time by %+.1f%%",
                  cost, 100 * (s->slowing - 1))
             : cost;
}
