/* SPDX-License-Identifier: MIT */

/* Prints a comparison in the form of shader-db's report-fossil.py. */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/ab.h"

#define NUM_LISTED 5

/* A shader that compiled on both sides. */
struct pair {
   const char *path;
   const uint64_t *before, *after;
};

typedef LF_VEC(struct pair) pair_vec;

static double
percent(double part, uint64_t whole)
{
   return 100 * part / (double)whole;
}

static void
print_change(uint64_t before, uint64_t after)
{
   printf("%" PRIu64 " -> %" PRIu64, before, after);
   if (before)
      printf(" (%+.2f%%)", percent((double)after - (double)before, before));
   else
      printf(" (+inf%%)");
}

static void
print_totals(const pair_vec *pairs, bool only_changed)
{
   for (uint32_t k = 0; k < LF_NUM_STATISTICS; k++) {
      uint64_t before = 0, down = 0, up = 0;
      for (uint32_t i = 0; i < pairs->count; i++) {
         const uint64_t a = pairs->data[i].before[k], b = pairs->data[i].after[k];
         before += a;
         down += a > b ? a - b : 0;
         up += b > a ? b - a : 0;
      }
      if (!down && !up && (only_changed || !before))
         continue;

      printf("%s: ", lf_statistic_names[k][1]);
      print_change(before, before + up - down);
      if (down && up)
         printf("; split: %+.2f%%, %+.2f%%", percent(-(double)down, before),
                percent((double)up, before));
      putchar('\n');
   }
}

static double
growth(const struct pair *pair)
{
   const uint64_t before = pair->before[LF_STATISTIC_INSTRUCTIONS];
   return percent((double)pair->after[LF_STATISTIC_INSTRUCTIONS] - (double)before,
                  LF_MAX(before, 1));
}

static int
compare_growth(const void *a, const void *b)
{
   if (growth(a) != growth(b))
      return growth(a) < growth(b) ? -1 : 1;
   return strcmp(((const struct pair *)a)->path, ((const struct pair *)b)->path);
}

/* The pairs are sorted by growth. */
static void
print_extremes(const pair_vec *pairs, bool hurt)
{
   uint32_t count = 0;
   for (uint32_t i = 0; i < pairs->count; i++)
      count += hurt ? growth(&pairs->data[i]) > 0 : growth(&pairs->data[i]) < 0;

   printf("\nInstrs %s: %u\n", hurt ? "hurt" : "helped", count);
   for (uint32_t i = 0; i < LF_MIN(count, NUM_LISTED); i++) {
      const struct pair *pair = &pairs->data[hurt ? pairs->count - 1 - i : i];
      printf("  %s: ", pair->path);
      print_change(pair->before[LF_STATISTIC_INSTRUCTIONS], pair->after[LF_STATISTIC_INSTRUCTIONS]);
      putchar('\n');
   }
}

static void
print_comparison(struct lf_context *ctx, const struct experiment *e, uint32_t other)
{
   pair_vec all = {0}, affected = {0};

   for (uint32_t shader = 0; shader < e->paths.count; shader++) {
      const struct outcome *a = outcome_of(e, 0, shader), *b = outcome_of(e, other, shader);
      if (a->error || b->error)
         continue;
      lf_push(ctx, &all,
              (struct pair){e->paths.data[shader], a->statistics.values, b->statistics.values});
      if (memcmp(&a->statistics, &b->statistics, sizeof(a->statistics)) != 0)
         lf_push(ctx, &affected, lf_top(&all));
   }
   if (!all.count)
      return;

   printf("%s%s -> %s on %s: %u of %u shaders compiled\n\nTotals:\n", other > 1 ? "\n" : "",
          e->structurizers.data[0].name, e->structurizers.data[other].name, e->gpu, all.count,
          e->paths.count);
   print_totals(&all, false);

   printf("\nTotals from %u (%.2f%% of %u) affected shaders:\n", affected.count,
          percent(affected.count, all.count), all.count);
   if (affected.count) {
      print_totals(&affected, true);
      qsort(affected.data, affected.count, sizeof(struct pair), compare_growth);
      print_extremes(&affected, false);
      print_extremes(&affected, true);
   }
}

static void
print_alone(const struct experiment *e)
{
   struct lf_statistics sums = {0};
   uint32_t count = 0;

   for (uint32_t shader = 0; shader < e->paths.count; shader++) {
      const struct outcome *outcome = outcome_of(e, 0, shader);
      count += !outcome->error;
      for (uint32_t k = 0; k < LF_NUM_STATISTICS; k++)
         sums.values[k] += outcome->statistics.values[k];
   }

   if (count)
      printf("%s on %s: %u of %u shaders compiled\n\nTotals:\n", e->structurizers.data[0].name,
             e->gpu, count, e->paths.count);
   for (uint32_t k = 0; k < LF_NUM_STATISTICS; k++) {
      if (sums.values[k])
         printf("%s: %" PRIu64 "\n", lf_statistic_names[k][1], sums.values[k]);
   }
}

/* One line for a cause that all structurizers share, or else one for each. */
static bool
report_failures(struct lf_context *ctx, const struct experiment *e, uint32_t shader)
{
   const char *first = outcome_of(e, 0, shader)->error;
   uint32_t failed = 0, alike = 0;

   for (uint32_t s = 0; s < e->structurizers.count; s++) {
      const char *error = outcome_of(e, s, shader)->error;
      failed += error != NULL;
      alike += error && first && !strcmp(error, first);
   }

   if (alike == e->structurizers.count) {
      report_error(e->paths.data[shader], first);
      return true;
   }
   for (uint32_t s = 0; s < e->structurizers.count; s++) {
      const char *error = outcome_of(e, s, shader)->error;
      if (error)
         report_error(e->paths.data[shader],
                      lf_format(ctx, "with %s, %s", e->structurizers.data[s].name, error));
   }
   return failed;
}

bool
print_report(struct lf_context *ctx, const struct experiment *e)
{
   if (e->structurizers.count == 1)
      print_alone(e);
   for (uint32_t other = 1; other < e->structurizers.count; other++)
      print_comparison(ctx, e, other);
   fflush(stdout);

   bool any_failed = false;
   for (uint32_t shader = 0; shader < e->paths.count; shader++)
      any_failed |= report_failures(ctx, e, shader);
   return !any_failed;
}
