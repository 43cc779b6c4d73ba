/* SPDX-License-Identifier: MIT */

#include "lab/measure/listings.h"

#include <stdlib.h>

#include "lab/measure/pool.h"
#include "lab/store/store.h"
#include "leapfrog/plugin.h"

struct collector {
   struct lf_context *ctx;
   LF_VEC(struct task) failed;

   bool is_for_page;
   listing_vec listings;
   size_t budget;
   const struct item *item; /* once one of its sides is in, so are the others */
};

static bool
can_list(const struct experiment *e, const struct item *item, uint32_t side)
{
   const struct outcome *outcome = good_outcome(item, side);
   return outcome && outcome->is_fresh && !e->sides.data[side].is_run;
}

static void
collect(struct pool *pool, const struct task *task, struct lf_bytes bytes)
{
   struct experiment *e = pool->e;
   struct collector *c = pool->data;

   bytes.data = lf_copy(e->ctx, bytes.data, bytes.size);
   lf_push(e->ctx, &c->listings, (struct listing){task->item - e->items.data, task->side, bytes});
   c->budget -= LF_MIN(c->budget, bytes.size);
}

static bool
needs_listing(struct pool *pool, const struct task *task)
{
   struct experiment *e = pool->e;
   struct collector *c = pool->data;

   if (c->is_for_page && !c->budget && c->item != task->item)
      return false;

   const struct lf_bytes kept = find_listing(e->scratch, e, task->item, task->side);
   c->item = task->item;
   if (c->is_for_page && kept.data)
      collect(pool, task, kept);
   lf_scratch_free(e->scratch);
   return !kept.data && can_list(e, task->item, task->side);
}

static void
take_listing(struct pool *pool, const struct task *task, struct lf_bytes answer,
             const struct lf_error *error)
{
   struct collector *c = pool->data;

   if (error)
      lf_push(c->ctx, &c->failed, *task);
   if (!error && pool->e->store)
      keep_listing(pool->e, task->item, task->side, answer);
   if (!error && c->is_for_page)
      collect(pool, task, answer);
}

/* Tracing may crash the driver or take too long, so what fails is tried again without. A listing
 * that still cannot be had is only missing from the report.
 */
static void
make_listings(struct pool *pool)
{
   struct collector *c = pool->data;
   struct pool again = {pool->e, ASK_DETAILS, pool->label, .take = take_listing, .data = c};

   c->failed.count = 0;
   run_pool(pool);
   for (uint32_t i = 0; i < c->failed.count; i++)
      lf_push(c->ctx, &again.tasks, c->failed.data[i]);
   run_pool(&again);
}

void
store_listings(struct experiment *e)
{
   struct lf_context *ctx = lf_scratch_create(e->ctx);
   struct collector collector = {ctx};
   struct pool pool = {e, ASK_TRACED_DETAILS, "Listing", .take = take_listing, .data = &collector};

   for (uint32_t i = 0; i < e->items.count; i++) {
      struct item *item = &e->items.data[i];
      for (uint32_t side = 0; side < e->sides.count; side++) {
         const struct task task = {item, side, phase_of(e, side), (double)item->own.size};
         if (can_list(e, item, side) && needs_listing(&pool, &task))
            lf_push(ctx, &pool.tasks, task);
      }
   }
   make_listings(&pool);
   lf_scratch_free(ctx);
}

struct weigher {
   const struct item *items;
   uint32_t measure;
   double *weights; /* by item, and 0 for one that has not changed */
};

static void
weigh(const struct pair *pair, void *data)
{
   const struct weigher *w = data;
   double *weight = &w->weights[pair->item - w->items];

   if (pair->is_affected)
      *weight =
         fmax(*weight, 1 + (w->measure == LF_NONE ? 0 : fmax(fabs(growth(pair, w->measure)), 0)));
}

/* Returns false if the group has no comparison of compiled code. */
static bool
add_tasks(struct lf_context *ctx, struct pool *pool, const comparison_vec *comparisons,
          uint32_t phase)
{
   struct experiment *e = pool->e;
   double *weights = lf_new(ctx, double, e->items.count);
   bool *is_shown = lf_new(ctx, bool, e->sides.count), has_any = false;

   for (uint32_t i = 0; i < comparisons->count; i++) {
      const struct comparison *c = &comparisons->data[i];
      if (phase_of(e, c->pairing.sides[1]) != phase || !c->num_affected)
         continue;

      visit_pairs(e, &c->pairing, weigh,
                  &(struct weigher){e->items.data, leading_measure(e, c), weights});
      has_any = is_shown[c->pairing.sides[0]] = is_shown[c->pairing.sides[1]] = true;
   }

   for (uint32_t i = 0; i < e->items.count; i++) {
      for (uint32_t side = 0; side < e->sides.count && weights[i]; side++) {
         if (is_shown[side] && good_outcome(&e->items.data[i], side))
            lf_push(ctx, &pool->tasks, (struct task){&e->items.data[i], side, phase, weights[i]});
      }
   }
   return has_any;
}

static int
compare_listings(const void *left, const void *right)
{
   const struct listing *a = left, *b = right;
   return a->item != b->item ? (a->item < b->item ? -1 : 1) : (int)a->side - (int)b->side;
}

/* Each group has its share of the budget. */
listing_vec
fetch_listings(struct experiment *e, const comparison_vec *comparisons, size_t budget)
{
   struct lf_context *ctx = lf_scratch_create(e->ctx);
   struct collector collector = {ctx, .is_for_page = true};
   LF_VEC(struct pool) pools = {0};

   for (uint32_t phase = 0; phase < e->sides.count; phase++) {
      struct pool pool = {e,
                          ASK_TRACED_DETAILS,
                          "Listing",
                          .needs_worker = needs_listing,
                          .take = take_listing,
                          .data = &collector};
      if (add_tasks(ctx, &pool, comparisons, phase))
         lf_push(ctx, &pools, pool);
   }

   for (uint32_t i = 0; i < pools.count; i++) {
      collector.budget = budget / pools.count;
      collector.item = NULL;
      make_listings(&pools.data[i]);
   }
   if (collector.listings.count)
      qsort(collector.listings.data, collector.listings.count, sizeof(struct listing),
            compare_listings);
   lf_scratch_free(ctx);
   return collector.listings;
}
