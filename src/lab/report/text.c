/* SPDX-License-Identifier: MIT */

#include "lab/report/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lab/io/console.h"

#define NUM_LISTED 5

static double
percent(double part, uint64_t whole)
{
   return whole ? 100 * part / (double)whole : 0;
}

static void
print_change(uint32_t measure, uint64_t before, uint64_t after)
{
   const bool is_better = (after > before) == (measure == LF_STATISTIC_MAX_WAVES);

   printf("%" PRIu64 " -> %" PRIu64 " (", before, after);
   set_colour(stdout, before == after ? PLAIN : is_better ? GREEN : RED);
   if (before)
      printf("%+.2f%%", percent((double)after - (double)before, before));
   else
      printf("+inf%%");
   set_colour(stdout, PLAIN);
   putchar(')');
}

static const char *
duration(struct lf_context *ctx, uint64_t nanoseconds)
{
   const double time = (double)nanoseconds;
   return time >= 1e9   ? lf_format(ctx, "%.2f s", time / 1e9)
          : time >= 1e6 ? lf_format(ctx, "%.2f ms", time / 1e6)
                        : lf_format(ctx, "%.2f us", time / 1e3);
}

static void
print_time(struct lf_context *ctx, uint32_t measure, const struct total *total)
{
   printf("%s -> %s", duration(ctx, total->before), duration(ctx, total->after));
   if (isnan(total->ratio))
      return;

   printf(" (%s%+.1f%%", measure == MEASURE(FIGURE_GPU_TIME) ? "geometric mean " : "",
          100 * (total->ratio - 1));
   if (!isnan(total->low))
      printf("; 95%% CI %+.1f%% to %+.1f%%", 100 * (total->low - 1), 100 * (total->high - 1));
   putchar(')');
}

static void
print_total(struct lf_context *ctx, const struct comparison *c, uint32_t measure,
            const struct total *total)
{
   if (!total->before && !total->after)
      return;

   printf("%s: ", measure_name(measure));
   if (c->before == c->after)
      fputs(is_time(measure) ? duration(ctx, total->after)
                             : lf_format(ctx, "%" PRIu64, total->after),
            stdout);
   else if (is_time(measure))
      print_time(ctx, measure, total);
   else
      print_change(measure, total->before, total->after);

   /* The gain comes first. */
   const double parts[] = {percent(-(double)total->down, total->before),
                           percent((double)total->up, total->before)};
   const bool is_more_better = measure == LF_STATISTIC_MAX_WAVES;
   if (total->down && total->up && !is_time(measure))
      printf("; split: %+.2f%%, %+.2f%%", parts[is_more_better], parts[!is_more_better]);
   putchar('\n');
}

static void
print_extremes(struct lf_context *ctx, const struct comparison *c, bool hurt)
{
   uint32_t count = 0;
   for (uint32_t i = 0; i < c->affected.count; i++)
      count += hurt ? growth(&c->affected.data[i]) > 0 : growth(&c->affected.data[i]) < 0;

   printf("\nInstrs %s: %u\n", hurt ? "hurt" : "helped", count);
   for (uint32_t i = 0; i < LF_MIN(count, NUM_LISTED); i++) {
      const struct pair *pair = &c->affected.data[hurt ? c->affected.count - 1 - i : i];
      printf("  %s", item_name(ctx, pair->item));
      printf(good_outcome(pair->item, c->after)->num_rows > 1 ? " (%s): " : ": ",
             pair->after->name);
      print_change(LF_STATISTIC_INSTRUCTIONS,
                   pair->before->statistics.values[LF_STATISTIC_INSTRUCTIONS],
                   pair->after->statistics.values[LF_STATISTIC_INSTRUCTIONS]);
      putchar('\n');
   }
}

static void
print_compiled(struct lf_context *ctx, const struct comparison *c)
{
   puts("\nTotals:");
   for (uint32_t k = 0; k < LF_NUM_AMOUNTS; k++)
      print_total(ctx, c, k, &c->totals[k]);
   puts("\nPlans and CPU times:");
   for (uint32_t k = LF_NUM_AMOUNTS; k < NUM_MEASURES; k++)
      print_total(ctx, c, k, &c->totals[k]);
   if (c->before == c->after)
      return;

   printf("\nTotals from %u (%.2f%% of %u) affected shaders:\n", c->affected.count,
          percent(c->affected.count, c->num_rows), c->num_rows);
   for (uint32_t k = 0; k < LF_NUM_AMOUNTS; k++) {
      if (c->affected_totals[k].down || c->affected_totals[k].up)
         print_total(ctx, c, k, &c->affected_totals[k]);
   }
   if (c->affected.count) {
      print_extremes(ctx, c, false);
      print_extremes(ctx, c, true);
   }
}

static void
print_run(const struct experiment *e, const struct comparison *c)
{
   putchar('\n');
   for (uint32_t i = 0; i < e->items.count; i++) {
      const struct item *item = &e->items.data[i];
      const struct outcome *sides[] = {good_outcome(item, c->before), good_outcome(item, c->after)};
      if (!sides[0] || !sides[1])
         continue;

      printf("  %s: ", item->path);
      for (uint32_t k = c->before == c->after; k < 2; k++) {
         fputs(duration(e->ctx, sides[k]->figures[FIGURE_GPU_TIME]), stdout);
         if (sides[k]->gpu_margin)
            printf(" +/- %.1f%%",
                   percent((double)sides[k]->gpu_margin, sides[k]->figures[FIGURE_GPU_TIME]));
         fputs(k ? "" : " -> ", stdout);
      }
      puts(sides[1]->dispute ? ", with another output" : "");
   }
   print_total(e->ctx, c, MEASURE(FIGURE_GPU_TIME), &c->totals[MEASURE(FIGURE_GPU_TIME)]);
}

static const char *
noun_for_items(const struct experiment *e)
{
   uint32_t pipelines = 0;
   for (uint32_t i = 0; i < e->items.count; i++)
      pipelines += e->items.data[i].tag != 0;
   return !pipelines                    ? "shaders"
          : pipelines == e->items.count ? "pipelines"
                                        : "shaders and pipelines";
}

void
print_report(const struct experiment *e, const comparison_vec *comparisons)
{
   uint32_t copies = 0, printed = 0;
   for (uint32_t i = 0; i < e->items.count; i++)
      copies += e->items.data[i].copies.count;

   for (uint32_t i = 0; i < comparisons->count; i++) {
      const struct comparison *c = &comparisons->data[i];
      const struct side *side = &e->sides.data[c->after];
      if (!c->num_items)
         continue;

      fputs(printed++ ? "\n" : "", stdout);
      if (c->before != c->after)
         printf("%s -> ", side_name(e->ctx, &e->sides.data[c->before]));
      printf("%s on %s: %u of %u %s %s", side->name, side->gpu, c->num_items, e->items.count,
             noun_for_items(e), side->is_run ? "ran" : "compiled");
      printf(copies ? ", not counting %u %s\n" : "\n", copies, copies == 1 ? "copy" : "copies");

      if (side->is_run)
         print_run(e, c);
      else
         print_compiled(e->ctx, c);
   }
   fflush(stdout);
}

static const char *
complaint_of(const struct experiment *e, const struct item *item, uint32_t side)
{
   if (side >= item->outcomes.count || e->sides.data[side].is_baseline)
      return NULL;
   return item->outcomes.data[side].error ? item->outcomes.data[side].error
                                          : item->outcomes.data[side].dispute;
}

/* One line for a cause that all sides share, or else one for each. */
static bool
report_item(const struct experiment *e, const struct item *item)
{
   const char *first = item->error;
   bool are_alike = true, has_chips = false;

   for (uint32_t side = 0; side < item->outcomes.count; side++) {
      const char *complaint = complaint_of(e, item, side);
      first = first ? first : complaint;
      if (item->outcomes.data[side].is_known && !e->sides.data[side].is_baseline) {
         are_alike &= complaint && !strcmp(complaint, first);
         has_chips |= strcmp(e->sides.data[side].gpu, e->sides.data[0].gpu) != 0;
      }
   }

   for (uint32_t i = 0; i <= item->copies.count && first && are_alike; i++)
      report_error(i ? item->copies.data[i - 1] : item_name(e->ctx, item), first);
   for (uint32_t i = 0; i < e->sides.count && !are_alike; i++) {
      const struct side *side = &e->sides.data[i];
      if (complaint_of(e, item, i))
         report_error(item_name(e->ctx, item),
                      lf_format(e->ctx, "with %s%s%s, %s", side->name, has_chips ? " on " : "",
                                has_chips ? side->gpu : "", complaint_of(e, item, i)));
   }
   return first;
}

bool
report_failures(const struct experiment *e)
{
   bool has_any = false;
   for (uint32_t i = 0; i < e->items.count; i++)
      has_any |= report_item(e, &e->items.data[i]);
   return has_any;
}
