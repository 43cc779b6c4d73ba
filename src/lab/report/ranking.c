/* SPDX-License-Identifier: MIT */

#include "lab/report/ranking.h"

#include <stdlib.h>

#include "lab/report/figures.h"
#include "leapfrog/plugin.h"

struct entry {
   const struct item *item;
   const char *executable; /* NULL if the item has no other */
   double before, after;
   double harm; /* what it is ranked by */
   uint32_t position;
};

struct ranking {
   struct lf_context *ctx;
   const struct measure *measure;
   uint32_t index;
   enum rank_order order;
   LF_VEC(struct entry) entries;
};

static void
add_pair(const struct pair *pair, void *data)
{
   struct ranking *r = data;
   const double before = pair->values[0].of[r->index], after = pair->values[1].of[r->index];
   const double amount = r->order == RANK_VALUE      ? after
                         : r->order == RANK_ABSOLUTE ? after - before
                                                     : growth(pair, r->index);

   if (isnan(before + after) || (r->order != RANK_VALUE && before == after))
      return;
   lf_push(r->ctx, &r->entries,
           (struct entry){
              pair->item,
              pair->rows[1] && pair->outcomes[1]->num_rows > 1 ? pair->rows[1]->name : NULL,
              before,
              after,
              r->measure->is_more_better ? -amount : amount,
              r->entries.count,
           });
}

/* Of those that grew from nothing, the largest is the worst. */
static int
compare_entries(const void *left, const void *right)
{
   const struct entry *a = left, *b = right;
   if (a->harm != b->harm)
      return a->harm < b->harm ? -1 : 1;
   if (isinf(a->harm) && a->after != b->after)
      return (a->after < b->after) == (a->harm > 0) ? -1 : 1;
   return a->position < b->position ? -1 : 1;
}

static void
print_entries(const struct ranking *r, const struct comparison *c, uint32_t count, bool from_worst)
{
   for (uint32_t i = 0; i < count; i++) {
      const struct entry *entry = &r->entries.data[from_worst ? r->entries.count - 1 - i : i];

      printf("  %s", item_name(r->ctx, entry->item));
      if (entry->executable)
         printf(" (%s)", entry->executable);
      fputs(": ", stdout);
      if (is_alone(c))
         fputs(format_amount(r->ctx, r->measure, entry->after), stdout);
      else
         print_change(r->ctx, r->measure, entry->before, entry->after);
      putchar('\n');
   }
}

static void
print_ranking(struct lf_context *ctx, const struct experiment *e, const struct comparison *c,
              const struct view *view, uint32_t measure)
{
   if (measure == LF_NONE || !c->totals[measure].count)
      return;

   struct ranking r = {lf_scratch_create(ctx), &e->measures.data[measure], measure,
                       is_alone(c) ? RANK_VALUE : view->order};
   uint32_t num_helped = 0;

   visit_pairs(e, &c->pairing, add_pair, &r);
   if (r.entries.count)
      qsort(r.entries.data, r.entries.count, sizeof(struct entry), compare_entries);
   while (num_helped < r.entries.count && r.entries.data[num_helped].harm < 0)
      num_helped++;

   if (r.order == RANK_VALUE) {
      printf("\n%s, the %s:\n", r.measure->name, r.measure->is_more_better ? "lowest" : "highest");
      print_entries(&r, c, LF_MIN(r.entries.count, view->top), true);
   } else {
      printf("\n%s helped: %u\n", r.measure->name, num_helped);
      print_entries(&r, c, LF_MIN(num_helped, view->top), false);
      printf("\n%s hurt: %u\n", r.measure->name, r.entries.count - num_helped);
      print_entries(&r, c, LF_MIN(r.entries.count - num_helped, view->top), true);
   }
   lf_scratch_free(r.ctx);
}

void
print_rankings(struct lf_context *ctx, const struct experiment *e, const struct comparison *c,
               const struct view *view)
{
   const bool is_run = side_of(e, c, true)->is_run;

   for (uint32_t i = 0; i < view->rankings.count; i++)
      print_ranking(ctx, e, c, view, find_measure(e, view->rankings.data[i]));
   if (!view->rankings.count && !is_run && (c->num_affected || view->order == RANK_VALUE))
      print_ranking(ctx, e, c, view,
                    view->statistics.count ? find_measure(e, view->statistics.data[0])
                                           : leading_measure(e, c));

   if (!view->rankings.count && !view->statistics.count) {
      if (c->num_affected || view->order == RANK_VALUE) {
         print_ranking(ctx, e, c, view, second_measure(e, c));
         print_ranking(ctx, e, c, view, MEASURE_EXECUTED);
      }

      /* A count is worth only as much as was reached. */
      print_ranking(ctx, e, c, &(struct view){.order = RANK_VALUE, .top = view->top},
                    MEASURE_REACHED_SHARE);
   }
}
