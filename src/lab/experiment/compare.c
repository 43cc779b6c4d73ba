/* SPDX-License-Identifier: MIT */

#include "lab/experiment/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *
measure_name(uint32_t measure)
{
   static const char *const names[NUM_FIGURES] = {"Selectors",       "Bypasses",    "Depth",
                                                  "StructurizeTime", "CompileTime", "GPUTime"};
   return measure < LF_NUM_AMOUNTS ? lf_statistic_names[measure][1]
                                   : names[measure - LF_NUM_AMOUNTS];
}

/* Student's t for 95%. Beyond the table, the series in 1/n is within 0.01 of it. */
static double
t_value(uint32_t degrees)
{
   static const double first[] = {NAN, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365};
   const double n = degrees;
   return degrees < LF_ARRAY_SIZE(first) ? first[degrees] : 1.96 + 2.372 / n + 2.823 / (n * n);
}

double
margin_of_mean(const double *numbers, uint32_t count)
{
   double mean = 0, squares = 0;
   if (count < 2)
      return NAN;

   for (uint32_t i = 0; i < count; i++)
      mean += numbers[i] / count;
   for (uint32_t i = 0; i < count; i++)
      squares += (numbers[i] - mean) * (numbers[i] - mean);
   return t_value(count - 1) * sqrt(squares / (count - 1) / count);
}

static void
add(struct total *total, uint64_t before, uint64_t after)
{
   total->before += before;
   total->after += after;
   total->down += before > after ? before - after : 0;
   total->up += after > before ? after - before : 0;
}

double
growth(const struct pair *pair)
{
   const double before = (double)pair->before->statistics.values[LF_STATISTIC_INSTRUCTIONS];
   return ((double)pair->after->statistics.values[LF_STATISTIC_INSTRUCTIONS] - before) /
          fmax(before, 1);
}

static int
compare_growth(const void *left, const void *right)
{
   const struct pair *a = left, *b = right;
   if (growth(a) != growth(b))
      return growth(a) < growth(b) ? -1 : 1;
   if (a->item != b->item)
      return a->item < b->item ? -1 : 1;
   return a->before < b->before ? -1 : 1;
}

/* As in report-fossil.py, a shader is affected if only its code's hash differs too. */
bool
is_same_code(const struct radv_row *a, const struct radv_row *b)
{
   return !memcmp(&a->statistics, &b->statistics, (LF_STATISTIC_HASH + 1) * sizeof(uint64_t));
}

static void
add_rows(struct lf_context *ctx, struct comparison *c, struct pair pair)
{
   const uint64_t *before = pair.before->statistics.values, *after = pair.after->statistics.values;
   const bool is_affected = !is_same_code(pair.before, pair.after);

   c->num_rows++;
   for (uint32_t k = 0; k < LF_NUM_AMOUNTS; k++) {
      add(&c->totals[k], before[k], after[k]);
      if (is_affected)
         add(&c->affected_totals[k], before[k], after[k]);
   }
   if (is_affected)
      lf_push(ctx, &c->affected, pair);
}

/* The row of `other` that has this row's name, and as many namesakes before it. Or NULL. */
static const struct radv_row *
find_partner(const struct outcome *own, const struct radv_row *row, const struct outcome *other)
{
   uint32_t earlier = 0;
   for (const struct radv_row *before = own->rows; before < row; before++)
      earlier += !strcmp(before->name, row->name);
   for (uint32_t i = 0; i < other->num_rows; i++) {
      if (!strcmp(other->rows[i].name, row->name) && !earlier--)
         return &other->rows[i];
   }
   return NULL;
}

static void
add_unpaired(struct lf_context *ctx, struct comparison *c, struct pair pair)
{
   for (uint32_t k = 0; k < LF_NUM_AMOUNTS; k++) {
      c->totals[k].before += pair.before ? pair.before->statistics.values[k] : 0;
      c->totals[k].after += pair.after ? pair.after->statistics.values[k] : 0;
   }
   lf_push(ctx, &c->unpaired, pair);
}

/* A driver may leave out an executable on one side, such as a pixel shader that does nothing,
 * and another version of it may name one differently.
 */
static void
pair_rows(struct lf_context *ctx, struct comparison *c, const struct item *item,
          const struct outcome *a, const struct outcome *b)
{
   for (uint32_t i = 0; i < a->num_rows; i++) {
      const struct pair pair = {item, &a->rows[i], find_partner(a, &a->rows[i], b)};
      (pair.after ? add_rows : add_unpaired)(ctx, c, pair);
   }
   for (uint32_t i = 0; i < b->num_rows; i++) {
      if (!find_partner(b, &b->rows[i], a))
         add_unpaired(ctx, c, (struct pair){item, NULL, &b->rows[i]});
   }
}

/* The items are the sample. CPU times are compared by their sums, and GPU times by
 * the geometric mean of their ratios, as their sizes depend on the workload.
 */
static void
estimate(const struct experiment *e, struct comparison *c, enum figure figure)
{
   struct total *total = &c->totals[MEASURE(figure)];
   struct lf_context *scratch = lf_scratch_create(e->ctx);
   double *errors = lf_new(scratch, double, c->num_items), own_margin = NAN, logarithm = 0;
   const double of_sums = total->before ? (double)total->after / (double)total->before : NAN;

   for (uint32_t i = 0, n = 0; i < e->items.count; i++) {
      const struct outcome *a = good_outcome(&e->items.data[i], c->before),
                           *b = good_outcome(&e->items.data[i], c->after);
      if (!a || !b)
         continue;

      const double before = fmax((double)a->figures[figure], 1),
                   after = fmax((double)b->figures[figure], 1);
      errors[n++] = figure == FIGURE_GPU_TIME
                       ? log(after / before)
                       : (after - of_sums * before) * c->num_items / (double)total->after;
      logarithm += log(after / before) / c->num_items;
      if (a->gpu_margin && b->gpu_margin)
         own_margin = hypot((double)a->gpu_margin / before, (double)b->gpu_margin / after);
   }

   /* A machine drifts between runs by more than the shaders' spread shows. */
   const double margin = e->sides.data[c->before].is_baseline || !total->before ? NAN
                         : c->num_items == 1                                    ? own_margin
                                             : margin_of_mean(errors, c->num_items);
   total->ratio = figure == FIGURE_GPU_TIME && total->before ? exp(logarithm) : of_sums;
   total->low = total->ratio * exp(-margin);
   total->high = total->ratio * exp(margin);
   lf_scratch_free(scratch);
}

/* `source` has no plan. */
static bool
is_measured(const struct experiment *e, const struct comparison *c, uint32_t measure)
{
   const struct side *a = &e->sides.data[c->before], *b = &e->sides.data[c->after];
   if (b->is_run || measure == MEASURE(FIGURE_GPU_TIME))
      return b->is_run && measure == MEASURE(FIGURE_GPU_TIME);
   return measure < LF_NUM_AMOUNTS || measure == MEASURE(FIGURE_COMPILE_TIME) ||
          (strcmp(a->name, "source") != 0 && strcmp(b->name, "source") != 0);
}

static struct comparison
compare(const struct experiment *e, uint32_t before, uint32_t after)
{
   struct comparison c = {before, after};

   for (uint32_t i = 0; i < e->items.count; i++) {
      const struct item *item = &e->items.data[i];
      const struct outcome *a = good_outcome(item, before), *b = good_outcome(item, after);
      if (!a || !b)
         continue;

      c.num_items++;
      pair_rows(e->ctx, &c, item, a, b);
      for (uint32_t k = 0; k < NUM_FIGURES; k++) {
         if (is_measured(e, &c, MEASURE(k)))
            add(&c.totals[MEASURE(k)], a->figures[k], b->figures[k]);
      }
   }

   for (enum figure k = FIGURE_STRUCTURIZE_TIME; k < NUM_FIGURES; k++)
      estimate(e, &c, k);
   if (c.affected.count)
      qsort(c.affected.data, c.affected.count, sizeof(struct pair), compare_growth);
   return c;
}

static bool
has_figures(const struct experiment *e, uint32_t side)
{
   for (uint32_t i = 0; i < e->items.count; i++) {
      if (good_outcome(&e->items.data[i], side))
         return true;
   }
   return false;
}

/* The first side with figures on the same chip, among the saved ones or the others. One of the same
 * name goes before it if `by_name`.
 */
static uint32_t
find_reference(const struct experiment *e, const struct side *side, bool is_baseline, bool by_name)
{
   uint32_t found = LF_NONE;
   for (uint32_t i = 0; i < e->sides.count; i++) {
      const struct side *other = &e->sides.data[i];
      if (other->is_baseline == is_baseline && other->is_run == side->is_run &&
          !strcmp(other->gpu, side->gpu) &&
          (found == LF_NONE || (!has_figures(e, found) && has_figures(e, i)) ||
           (by_name && !strcmp(other->name, side->name))))
         found = i;
   }
   return found;
}

comparison_vec
compare_sides(const struct experiment *e)
{
   comparison_vec all = {0};

   for (uint32_t i = 0; i < e->sides.count; i++) {
      const struct side *side = &e->sides.data[i];
      const uint32_t saved = find_reference(e, side, true, true),
                     first = find_reference(e, side, false, false);
      bool is_alone = true;
      if (side->is_baseline)
         continue;

      for (uint32_t k = 0; k < e->sides.count; k++)
         is_alone &= k == i || e->sides.data[k].is_baseline ||
                     find_reference(e, &e->sides.data[k], false, false) != i;
      if (saved != LF_NONE || first != i || is_alone)
         lf_push(e->ctx, &all, compare(e, saved != LF_NONE ? saved : first, i));
   }
   return all;
}

double
regression(const struct experiment *e, const struct comparison *c, uint32_t measure)
{
   const struct total *total = &c->totals[measure];
   if (c->before == c->after || !c->num_items || !is_measured(e, c, measure))
      return NAN;
   if (is_time(measure))
      return total->low - 1;
   if (total->before == total->after)
      return 0;

   const double change =
      total->before ? (double)total->after / (double)total->before - 1 : INFINITY;
   return measure == LF_STATISTIC_MAX_WAVES ? -change : change;
}
