/* SPDX-License-Identifier: MIT */

/* Splits the selector of `levels`, and gives each part the least values that will do.
 *
 * SETs and the tests that they can meet form webs. All that matters of a value is
 * how many of its web's bounds it reaches. So most webs need only 0 and 1, and a
 * driver can often use the branch's own condition for them.
 */

#include <stdlib.h>
#include <string.h>

#include "structurize/levels/levels.h"
#include "structurize/levels/placement.h"

struct use {
   uint32_t web, value, at;
   bool is_set;
};

static uint32_t
find_web(uint32_t *web, uint32_t at)
{
   for (; web[at] != at; at = web[at])
      web[at] = web[web[at]];
   return at;
}

static void
unite(uint32_t *web, uint32_t a, uint32_t b)
{
   if (a != LF_NONE && b != LF_NONE)
      web[find_web(web, a)] = find_web(web, b);
}

/* `next` has, for each position, the test that a lane meets first from there on, if
 * it meets one before a block or the end of an iteration.
 */
static uint32_t *
find_webs(struct lf_context *ctx, const struct lf_plan *plan)
{
   uint32_t *web = lf_new(ctx, uint32_t, plan->num_ops);
   uint32_t *next = lf_new_unset(ctx, (size_t)plan->num_ops + 1);

   for (uint32_t at = plan->num_ops; at-- > 0;) {
      const struct lf_op *op = &plan->ops[at];
      const uint32_t construct = plan->construct[at];
      web[at] = at;

      if (op->kind == LF_OP_BREAK) {
         next[at] = next[plan->end[plan->loop[at]] + 1];
      } else if (op->kind == LF_OP_ELSE || op->kind == LF_OP_CASE || op->kind == LF_OP_END) {
         next[at] = construct == plan->loop[at] ? LF_NONE : next[plan->end[construct] + 1];
      } else if (op->kind == LF_OP_SET) {
         next[at] = op->a == LF_SELECTOR_NEXT ? LF_NONE : next[at + 1];
         unite(web, op->a == LF_SELECTOR_NEXT ? at : LF_NONE, next[at + 1]);
      } else if (op->kind == LF_OP_IF_BELOW && op->a == LF_SELECTOR_NEXT) {
         next[at] = at;
         unite(web, at, next[at + 1]);
         unite(web, at, next[lf_plan_divider(plan, at, 0) + 1]);
      }
   }
   return web;
}

static int
compare_uses(const void *left, const void *right)
{
   const struct use *a = left, *b = right;
   if (a->web != b->web)
      return a->web < b->web ? -1 : 1;
   if (a->value != b->value)
      return a->value < b->value ? -1 : 1;
   return a->is_set - b->is_set;
}

void
lf_levels_narrow(struct lf_context *ctx, struct lf_plan *plan)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   uint32_t *web = find_webs(scratch, plan);
   struct lf_op *ops = lf_copy(ctx, plan->ops, plan->num_ops * sizeof(*ops));
   LF_VEC(struct use) uses = {0};

   for (uint32_t at = 0; at < plan->num_ops; at++) {
      const struct lf_op *op = &plan->ops[at];
      if ((op->kind == LF_OP_SET || op->kind == LF_OP_IF_BELOW) && op->a == LF_SELECTOR_NEXT)
         lf_push(scratch, &uses, (struct use){find_web(web, at), op->b, at, op->kind == LF_OP_SET});
   }
   if (uses.count)
      qsort(uses.data, uses.count, sizeof(struct use), compare_uses);

   for (uint32_t i = 0, bounds = 0; i < uses.count; i++) {
      const struct use *use = &uses.data[i];
      const bool is_first = !i || use[-1].web != use->web;
      bounds = is_first ? 0 : bounds;
      bounds += !use->is_set && (is_first || use[-1].is_set);
      plan->num_selectors += is_first;
      ops[use->at] = (struct lf_op){ops[use->at].kind, plan->num_selectors - 1, bounds};
   }
   plan->ops = ops;
   lf_scratch_free(scratch);
}
