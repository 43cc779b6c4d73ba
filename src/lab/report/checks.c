/* SPDX-License-Identifier: MIT */

#include "lab/report/checks.h"

#include <math.h>
#include <stdio.h>

#include "lab/io/console.h"
#include "leapfrog/plugin.h"

static uint32_t
default_measure(const struct experiment *e, const comparison_vec *comparisons)
{
   bool has_compiled = false;

   for (uint32_t i = 0; i < comparisons->count; i++) {
      const uint32_t leading = leading_measure(e, &comparisons->data[i]);
      if (leading != LF_NONE)
         return leading;
      has_compiled |= !side_of(e, &comparisons->data[i], true)->is_run;
   }
   return has_compiled ? MEASURE_INSTRUCTIONS : MEASURE_GPU_TIME;
}

static bool
passes_in(const struct experiment *e, const comparison_vec *comparisons,
          const struct threshold *threshold, uint32_t k)
{
   const char *name = k == LF_NONE ? threshold->name : e->measures.data[k].name;
   bool passes = true, is_checked = false;

   for (uint32_t i = 0; i < comparisons->count && k != LF_NONE; i++) {
      const struct comparison *c = &comparisons->data[i];
      const struct side *after = side_of(e, c, true);
      const double percent = 100 * regression(e, c, k);

      is_checked |= !isnan(percent);
      if (percent > threshold->percent) {
         fprintf(
            stderr,
            "leapfrog: %s is %.2f%% worse with %s than with %s on %s, and the threshold is %g%%\n",
            name, percent, after->label, side_name(e->ctx, side_of(e, c, false)), after->gpu,
            threshold->percent);
         passes = false;
      }
   }

   if (!is_checked)
      fprintf(stderr, "leapfrog: --threshold has nothing to compare for %s%s\n", name,
              k != LF_NONE && e->measures.data[k].is_time ? ", which needs a confidence interval"
                                                          : "");
   return passes && is_checked;
}

/* One without a name covers OpenCL's modules as well as the shaders. */
static bool
passes_threshold(const struct experiment *e, const comparison_vec *comparisons,
                 const struct threshold *threshold)
{
   if (threshold->name)
      return passes_in(e, comparisons, threshold, find_measure(e, threshold->name));

   const uint32_t first = default_measure(e, comparisons);
   const bool passes = passes_in(e, comparisons, threshold, first);
   for (uint32_t i = 0; i < comparisons->count; i++) {
      const uint32_t second = second_measure(e, &comparisons->data[i]);
      if (second != LF_NONE && second != first)
         return passes_in(e, comparisons, threshold, second) && passes;
   }
   return passes;
}

/* New shaders are only worth a warning. */
static bool
is_in_baseline(const struct experiment *e, const struct comparison *c)
{
   const struct side *after = side_of(e, c, true);
   const bool has_chip = side_of(e, c, false)->is_baseline;
   uint32_t missing = 0;

   for (uint32_t i = 0; i < e->items.count; i++)
      missing += !has_chip || !good_outcome(&e->items.data[i], c->pairing.sides[0]);

   if (missing && missing == e->items.count)
      fprintf(stderr, "leapfrog: the baseline has none of these shaders on %s\n", after->gpu);
   else if (missing)
      fprintf(stderr, "leapfrog: warning: the baseline lacks %u of %u for %s on %s\n", missing,
              e->items.count, after->label, after->gpu);
   return !missing || missing < e->items.count;
}

static uint32_t
count_outside_baseline(const struct experiment *e, const comparison_vec *comparisons)
{
   uint32_t count = 0;

   for (uint32_t i = 0; i < e->items.count; i++) {
      const struct item *item = &e->items.data[i];
      bool is_missing = false;
      for (uint32_t k = 0; k < comparisons->count; k++)
         is_missing |= !known_outcome(item, comparisons->data[k].pairing.sides[0]);
      count += item->is_outside_baseline && is_missing;
   }
   return count;
}

/* Says which side lacks which items, or returns NULL. Runs that were made with different sides
 * leave such gaps, as an interruption does.
 */
static const char *
find_gap(const struct experiment *e, bool counts_live)
{
   for (uint32_t side = 0; side < e->sides.count && !e->was_interrupted; side++) {
      const uint32_t missing =
         e->sides.data[side].is_baseline ? 0 : count_unknown(e, side, counts_live);
      if (missing)
         return lf_format(
            e->ctx,
            "were made with different -s, --gpu or --run: %u of %u have no result for %s on %s",
            missing, e->items.count, e->sides.data[side].label, e->sides.data[side].gpu);
   }
   return NULL;
}

void
check_shards(const struct experiment *e)
{
   const char *gap = e->num_saved_shards ? find_gap(e, false) : NULL;
   if (gap)
      lf_unsupported(e->ctx, "the shards %s", gap);
}

static void
warn_of_unpaired(const struct experiment *e, const struct comparison *c)
{
   if (!c->num_unpaired)
      return;

   const bool is_after = c->unpaired_rows[1];
   report_error(item_name(e->ctx, c->unpaired_item),
                lf_format(e->ctx,
                          "warning: on %s, %s has an executable \"%s\" and %s has none. Such "
                          "executables (%u in all) are in the totals, but not among the affected",
                          side_of(e, c, is_after)->gpu, side_name(e->ctx, side_of(e, c, is_after)),
                          c->unpaired_rows[is_after]->name,
                          side_name(e->ctx, side_of(e, c, !is_after)), c->num_unpaired));
}

bool
passes_checks(const struct experiment *e, const comparison_vec *comparisons,
              const threshold_vec *thresholds, bool has_baseline)
{
   const bool lacks_shards = e->saved_shards.count < e->num_saved_shards;
   const char *gap = find_gap(e, true);
   const uint32_t num_outside = count_outside_baseline(e, comparisons);
   bool passes = (!lacks_shards && !gap && !num_outside) || !thresholds->count;

   if (!e->items.count && !e->lacks_input && e->num_shards == 1 && !e->num_saved_shards) {
      fprintf(stderr, "leapfrog: the saved run has no shaders\n");
      return false;
   }
   for (uint32_t i = 0; i < comparisons->count; i++)
      warn_of_unpaired(e, &comparisons->data[i]);
   if (gap)
      fprintf(stderr, "leapfrog: %sthe runs %s\n", passes ? "warning: " : "", gap);
   if (lacks_shards)
      fprintf(stderr, "leapfrog: %sthe saved runs have only %u of %u shards\n",
              passes ? "warning: " : "", e->saved_shards.count, e->num_saved_shards);
   if (num_outside)
      fprintf(stderr, "leapfrog: %sthe baseline lacks shards, which hold %u of these %u shaders\n",
              passes ? "warning: " : "", num_outside, e->items.count);
   for (uint32_t i = 0; i < comparisons->count; i++) {
      const struct comparison *c = &comparisons->data[i];
      if ((has_baseline || side_of(e, c, false)->is_baseline) && !is_in_baseline(e, c))
         return false;
   }
   for (uint32_t i = 0; i < thresholds->count; i++)
      passes &= passes_threshold(e, comparisons, &thresholds->data[i]);
   return passes;
}
