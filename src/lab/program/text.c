/* SPDX-License-Identifier: MIT */

#include <stdio.h>

#include "lab/io/console.h"
#include "lab/program/reports.h"

static void
print_in_colour(const char *text, int side)
{
   set_colour(stdout, side > 0 ? RED : side < 0 ? GREEN : PLAIN);
   fputs(text, stdout);
   set_colour(stdout, PLAIN);
}

static void
print_side(const struct verdict *v, uint32_t index)
{
   struct lf_context *ctx = v->contest->ctx;
   const struct contestant *side = &v->contest->sides.data[index];

   if (!has_times(side)) {
      printf("%s: the program %s\n", side->label,
             side->ending.failure ? side->ending.failure : "was not run to its end");
      return;
   }

   const struct run_times *first = &side->rounds.data[0].frames;
   printf("%s: %s of GPU time for each %s, on %s\n", side->label,
          format_mean_time(ctx, v->standings[index].time, false), v->unit, first->device);
   printf("  %u run%s of %.0f, after the first %u; %u module%s structurized\n", side->rounds.count,
          side->rounds.count == 1 ? "" : "s", v->standings[index].num_units, first->num_skipped,
          first->num_structurized, first->num_structurized == 1 ? "" : "s");
   printf("  %s\n", describe_cost(v, index));
}

static void
print_ranking(const struct verdict *v, const struct duel *duel, uint32_t top, bool have_lost)
{
   struct lf_context *ctx = v->contest->ctx;

   for (uint32_t i = 0; i < LF_MIN(top, duel->pipelines.count); i++) {
      const struct pipeline_change *p =
         &duel->pipelines.data[have_lost ? i : duel->pipelines.count - 1 - i];
      const int side = side_of_value(p->change, 0);
      if (have_lost ? p->change.value <= 0 : p->change.value >= 0)
         break;

      if (!i)
         printf("Pipelines that %s the most time, for each %s:\n", have_lost ? "lost" : "gained",
                v->unit);
      printf("  %s%s%s: %s -> %s, ", p->name ? p->name : "", p->name ? ", " : "", p->shaders,
             format_time(ctx, p->before, false), format_time(ctx, p->after, false));
      print_in_colour(format_mean_time(ctx, p->change, true), side);
      puts(side ? "" : ", which may be noise");
   }
}

void
print_verdict(const struct verdict *v, uint32_t top)
{
   struct lf_context *ctx = v->contest->ctx;

   for (uint32_t i = 0; i < v->contest->sides.count; i++)
      print_side(v, i);

   for (const struct duel *duel = v->duels.data; duel && duel < v->duels.data + v->duels.count;
        duel++) {
      printf("\n%s -> %s: ", duel->before->label, duel->after->label);
      print_in_colour(format_mean_ratio(ctx, duel->ratio), side_of_value(duel->ratio, 1));
      printf(", so %s\n", describe_duel(ctx, duel));
      print_ranking(v, duel, top, true);
      print_ranking(v, duel, top, false);
   }
   if (v->duels.count && v->contest->num_rounds > 1)
      puts("\nThe ranges are 95% confidence intervals over the runs.");
}

void
report_troubles(const struct verdict *v)
{
   struct lf_context *ctx = v->contest->ctx;

   fflush(stdout);
   for (uint32_t i = 0; i < v->contest->sides.count; i++) {
      const struct contestant *side = &v->contest->sides.data[i];
      if (!side->ending.failure)
         continue;

      report_error("leapfrog", lf_format(ctx, "in run %u with %s, the program %s%s",
                                         side->rounds.count + 1, side->label, side->ending.failure,
                                         *side->ending.output ? ". Its last lines were:" : ""));
      for (char *rest = *side->ending.output ? lf_format(ctx, "%s", side->ending.output) : NULL;
           rest;)
         fprintf(stderr, "  %s\n", strsep(&rest, "\n"));
   }
   for (uint32_t i = 0; i < v->warnings.count; i++)
      report_error("leapfrog", lf_format(ctx, "warning: %s", v->warnings.data[i]));
}
