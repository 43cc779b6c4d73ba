/* SPDX-License-Identifier: MIT */

/* What a CI job relies on. Nothing that goes unchecked may pass in silence. */

#include <math.h>
#include <stdio.h>

#include "cli/ab/ab.h"

static bool
passes_threshold(const struct experiment *e, const comparison_vec *comparisons,
                 const struct threshold *threshold)
{
   const char *name = measure_name(threshold->measure);
   bool passes = true, is_checked = !e->items.count;

   for (uint32_t i = 0; i < comparisons->count; i++) {
      const struct comparison *c = &comparisons->data[i];
      const struct side *after = &e->sides.data[c->after];
      const double percent = 100 * regression(e, c, threshold->measure);

      is_checked |= !isnan(percent);
      if (percent > threshold->percent) {
         fprintf(
            stderr,
            "leapfrog: %s is %.2f%% worse with %s than with %s on %s, and the threshold is %g%%\n",
            name, percent, after->name, side_name(e->ctx, &e->sides.data[c->before]), after->gpu,
            threshold->percent);
         passes = false;
      }
   }

   if (!is_checked)
      fprintf(stderr, "leapfrog: --threshold has nothing to compare for %s%s\n", name,
              is_time(threshold->measure) ? ", which needs a confidence interval" : "");
   return passes && is_checked;
}

/* New shaders are only worth a warning. */
static bool
is_in_baseline(const struct experiment *e, const struct comparison *c)
{
   const struct side *after = &e->sides.data[c->after];
   const bool has_chip = e->sides.data[c->before].is_baseline;
   uint32_t missing = 0;

   for (uint32_t i = 0; i < e->items.count; i++)
      missing += !has_chip || !known_outcome(&e->items.data[i], c->before);

   if (missing && missing == e->items.count)
      fprintf(stderr, "leapfrog: the baseline has none of these shaders on %s\n", after->gpu);
   else if (missing)
      fprintf(stderr, "leapfrog: warning: the baseline lacks %u of %u for %s on %s\n", missing,
              e->items.count, after->name, after->gpu);
   return !missing || missing < e->items.count;
}

bool
passes_checks(const struct experiment *e, const comparison_vec *comparisons,
              const threshold_vec *thresholds, bool has_baseline)
{
   const bool lacks_shards = e->saved_shards.count < e->num_saved_shards;
   bool passes = !lacks_shards || !thresholds->count;

   if (lacks_shards)
      fprintf(stderr, "leapfrog: %sthe saved runs have only %u of %u shards\n",
              passes ? "warning: " : "", e->saved_shards.count, e->num_saved_shards);
   for (uint32_t i = 0; i < comparisons->count && has_baseline; i++) {
      if (!is_in_baseline(e, &comparisons->data[i]))
         return false;
   }
   for (uint32_t i = 0; i < thresholds->count; i++)
      passes &= passes_threshold(e, comparisons, &thresholds->data[i]);
   return passes;
}
