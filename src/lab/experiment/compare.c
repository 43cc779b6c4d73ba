/* SPDX-License-Identifier: MIT */

#include "lab/experiment/compare.h"

#include <string.h>

#include "leapfrog/plugin.h"

/* Times have no interval if more than this share of the items were timed in different runs. */
#define MOST_APART 0.1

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

void
add_to_totals(const struct experiment *e, const struct pair *pair, struct total *totals)
{
   for (uint32_t k = 0; k < e->measures.count; k++) {
      const double before = pair->values[0].of[k], after = pair->values[1].of[k];
      if (isnan(before) && isnan(after))
         continue;

      totals[k].count++;
      totals[k].before += isnan(before) ? 0 : before;
      totals[k].after += isnan(after) ? 0 : after;
      totals[k].down += isgreater(before, after) ? before - after : 0;
      totals[k].up += isgreater(after, before) ? after - before : 0;
   }
}

void
finish_totals(const struct experiment *e, struct total *totals)
{
   for (uint32_t k = 0; k < e->measures.count; k++) {
      const uint8_t *parts = e->measures.data[k].ratio_of;
      if (!parts[1])
         continue;

      const double before = ratio_in_percent(totals[parts[0]].before, totals[parts[1]].before),
                   after = ratio_in_percent(totals[parts[0]].after, totals[parts[1]].after);
      totals[k] = isnan(before + after) ? (struct total){0}
                                        : (struct total){before, after, fmax(before - after, 0),
                                                         fmax(after - before, 0), totals[k].count};
   }
}

#define NUM_TIMES (MEASURE_GPU_TIME + 1 - MEASURE_STRUCTURIZE_TIME)

struct sample {
   const struct item *item;
   double times[NUM_TIMES][2];
};

struct summer {
   const struct experiment *e;
   struct comparison *c;
   struct lf_context *scratch;
   LF_VEC(struct sample) samples;
   uint32_t num_apart;
   double own_margin; /* of the last item's ratio of GPU times */
};

static void
add_sample(struct summer *s, const struct pair *pair)
{
   struct sample sample = {pair->item};
   double margins[2];

   for (uint32_t i = 0; i < 2; i++) {
      for (uint32_t k = 0; k < NUM_TIMES; k++)
         sample.times[k][i] = fmax(pair->values[i].of[MEASURE_STRUCTURIZE_TIME + k], 1);
      margins[i] = pair->values[i].of[MEASURE_GPU_MARGIN] / sample.times[NUM_TIMES - 1][i];
   }
   lf_push(s->scratch, &s->samples, sample);
   s->own_margin = margins[0] && margins[1] ? hypot(margins[0], margins[1]) : NAN;
   s->num_apart += pair->outcomes[0]->sitting != pair->outcomes[1]->sitting;
}

static void
add_pair(const struct pair *pair, void *data)
{
   struct summer *s = data;
   struct comparison *c = s->c;

   add_to_totals(s->e, pair, c->totals);
   if (pair->is_affected)
      add_to_totals(s->e, pair, c->affected_totals);
   c->num_affected += pair->is_affected;
   c->num_rows += is_paired(pair);

   if (is_whole_item(pair)) {
      c->num_items++;
      add_sample(s, pair);
   } else if (!is_paired(pair) && !c->num_unpaired++) {
      c->unpaired_item = pair->item;
      memcpy(c->unpaired_rows, pair->rows, sizeof(pair->rows));
   }
}

/* The items are the sample. CPU times are compared by their sums, and GPU times by
 * the geometric mean of their ratios, as their sizes depend on the workload.
 */
static struct estimate
estimate(const struct summer *s, uint32_t measure)
{
   const struct total *total = &s->c->totals[measure];
   const uint32_t count = s->samples.count;
   const bool is_gpu = measure == MEASURE_GPU_TIME;
   double *errors = lf_new(s->scratch, double, count), logarithm = 0;
   struct estimate out = {total->before ? total->after / total->before : NAN};

   for (uint32_t i = 0; i < count && total->before; i++) {
      const double *times = s->samples.data[i].times[measure - MEASURE_STRUCTURIZE_TIME];
      const double share = fmax(times[0] / total->before, times[1] / fmax(total->after, 1));

      errors[i] = is_gpu ? log(times[1] / times[0])
                         : (times[1] - out.ratio * times[0]) * count / total->after;
      logarithm += errors[i] / count;

      /* Among few items, a large share is only to be expected. */
      if (!is_gpu && share > fmax(out.share, 0.25 + 0.75 / count))
         out = (struct estimate){out.ratio, .dominant = s->samples.data[i].item, .share = share};
   }

   /* A machine drifts between runs by more than the shaders' spread shows. */
   const bool has_drift =
      side_of(s->e, s->c, false)->is_baseline || s->num_apart > MOST_APART * count;
   const double margin = has_drift || !total->before ? NAN
                         : count == 1                ? s->own_margin
                                                     : margin_of_mean(errors, count);
   out.ratio = is_gpu && total->before ? exp(logarithm) : out.ratio;
   out.low = out.ratio * exp(-margin);
   out.high = out.ratio * exp(margin);
   return out;
}

static struct comparison
compare(const struct experiment *e, struct pairing pairing)
{
   struct comparison c = {pairing};
   struct summer s = {e, &c, lf_scratch_create(e->ctx)};

   visit_pairs(e, &pairing, add_pair, &s);
   finish_totals(e, c.totals);
   finish_totals(e, c.affected_totals);
   for (uint32_t k = MEASURE_STRUCTURIZE_TIME; k <= MEASURE_GPU_TIME; k++)
      c.estimates[k] = estimate(&s, k);
   lf_scratch_free(s.scratch);
   return c;
}

static bool
has_values(const struct side *side)
{
   return side->counts[side->is_run ? MEASURE_GPU_TIME : MEASURE_COMPILE_TIME];
}

/* The first side of the group that has values. */
static uint32_t
find_first(const struct experiment *e, const struct side *side)
{
   uint32_t found = LF_NONE;
   for (uint32_t i = 0; i < e->sides.count; i++) {
      const struct side *other = &e->sides.data[i];
      if (!other->is_baseline && other->is_run == side->is_run &&
          !strcmp(other->group, side->group) &&
          (found == LF_NONE || (!has_values(&e->sides.data[found]) && has_values(other))))
         found = i;
   }
   return found;
}

/* The baseline's side on the same chip that is most like this one, and of those the first. */
static uint32_t
find_saved(const struct experiment *e, const struct side *side)
{
   uint32_t found = LF_NONE, best = 0;
   for (uint32_t i = 0; i < e->sides.count; i++) {
      const struct side *other = &e->sides.data[i];
      const uint32_t likeness = 1 + has_values(other) +
                                2 * !strcmp(other->structurizer, side->structurizer) +
                                4 * !strcmp(other->label, side->label);
      if (other->is_baseline && other->is_run == side->is_run && !strcmp(other->gpu, side->gpu) &&
          likeness > best) {
         found = i;
         best = likeness;
      }
   }
   return found;
}

comparison_vec
compare_sides(const struct experiment *e, struct filter filter)
{
   comparison_vec all = {0};

   for (uint32_t i = 0; i < e->sides.count; i++) {
      const struct side *side = &e->sides.data[i];
      const uint32_t saved = find_saved(e, side), first = find_first(e, side);
      bool is_first_of_others = false;
      if (side->is_baseline)
         continue;

      for (uint32_t k = 0; k < e->sides.count; k++)
         is_first_of_others |=
            k != i && !e->sides.data[k].is_baseline && find_first(e, &e->sides.data[k]) == i;
      if (saved != LF_NONE || !is_first_of_others)
         lf_push(e->ctx, &all,
                 compare(e, (struct pairing){{saved != LF_NONE ? saved : first, i}, filter}));
   }
   return all;
}

uint32_t
leading_measure(const struct experiment *e, const struct comparison *c)
{
   for (uint32_t k = MEASURE_INSTRUCTIONS; k < e->measures.count; k++) {
      if (c->totals[k].count && !e->measures.data[k].is_of_item && !e->measures.data[k].is_hidden)
         return k;
   }
   return LF_NONE;
}

uint32_t
second_measure(const struct experiment *e, const struct comparison *c)
{
   const uint32_t k = MEASURE_NIR_INSTRUCTIONS;
   return c->totals[k].count && leading_measure(e, c) != k ? k : LF_NONE;
}

double
regression(const struct experiment *e, const struct comparison *c, uint32_t measure)
{
   const struct total *total = &c->totals[measure];
   if (is_alone(c) || !total->count)
      return NAN;
   if (e->measures.data[measure].is_time)
      return c->estimates[measure].low - 1;
   if (total->before == total->after)
      return 0;

   const double change = (total->after - total->before) / fabs(total->before);
   return e->measures.data[measure].is_more_better ? -change : change;
}
