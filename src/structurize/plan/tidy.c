/* SPDX-License-Identifier: MIT */

/* Drops the ops of a plan that cannot run or have no effect, so that neither a
 * structurizer nor the code that applies a plan has to think about them.
 * Afterwards nothing follows a jump, or a construct that no lane gets out of.
 */

#include "structurize/plan/plan.h"

static void
drop_unreachable(struct lf_context *ctx, const struct lf_plan *plan, bool *keep)
{
   bool *gets_out = lf_new(ctx, bool, plan->num_ops);
   bool reachable = true;

   for (uint32_t at = 0; at < plan->num_ops; at++) {
      const enum lf_op_kind kind = plan->ops[at].kind;
      const uint32_t construct = plan->construct[at];

      if (kind == LF_OP_ELSE || kind == LF_OP_CASE || kind == LF_OP_END) {
         const enum lf_op_kind opener = plan->ops[construct].kind;
         const bool ends_arm = opener != LF_OP_LOOP && !(kind == LF_OP_CASE && at == construct + 1);
         const bool lacks_else = lf_op_is_if(opener) && !lf_plan_num_dividers(plan, construct);

         gets_out[construct] |= (ends_arm && reachable) || lacks_else;
         keep[at] = true;
         reachable = kind != LF_OP_END || gets_out[construct];
      } else if (reachable) {
         keep[at] = true;
         if (kind == LF_OP_BREAK)
            gets_out[plan->loop[at]] = true;
         reachable = kind != LF_OP_BREAK && kind != LF_OP_CONTINUE && kind != LF_OP_LEAVE;
      } else if (lf_op_opens(kind)) {
         at = plan->end[at];
      }
   }
}

/* A SET is dead if every way from it meets a block before it meets any test. */
static void
drop_dead_sets(struct lf_context *ctx, const struct lf_plan *plan, bool *keep)
{
   /* Whether a test may come first, from each position on. */
   bool *tested = lf_new(ctx, bool, (size_t)plan->num_ops + 1);

   for (uint32_t at = plan->num_ops; at-- > 0;) {
      const enum lf_op_kind kind = plan->ops[at].kind;
      const uint32_t construct = plan->construct[at], loop = plan->loop[at];

      if (kind == LF_OP_CONTINUE || (kind == LF_OP_END && construct == loop)) {
         tested[at] = plan->ops[loop + 1].kind != LF_OP_BLOCK;
      } else if (kind == LF_OP_BREAK) {
         tested[at] = tested[plan->end[loop] + 1];
      } else if (kind == LF_OP_ELSE || kind == LF_OP_CASE || kind == LF_OP_END) {
         tested[at] = tested[plan->end[construct] + 1];
      } else if (kind == LF_OP_SET || kind == LF_OP_LOOP) {
         tested[at] = tested[at + 1];
         keep[at] &= kind == LF_OP_LOOP || tested[at];
      } else {
         tested[at] = kind != LF_OP_BLOCK && kind != LF_OP_LEAVE;
      }
   }
}

struct lf_plan
lf_plan_tidy(struct lf_context *ctx, const struct lf_graph *graph, const struct lf_plan *plan)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   bool *keep = lf_new(scratch, bool, plan->num_ops);

   assert(plan->construct && plan->loop && plan->end);
   drop_unreachable(scratch, plan, keep);
   drop_dead_sets(scratch, plan, keep);

   lf_op_vec ops = {0};
   lf_reserve(ctx, &ops, plan->num_ops);
   for (uint32_t at = 0; at < plan->num_ops; at++) {
      if (!keep[at])
         continue;
      if (plan->ops[at].kind == LF_OP_END && ops.count && lf_top(&ops).kind == LF_OP_ELSE)
         ops.count--;
      lf_push(ctx, &ops, plan->ops[at]);
   }

   lf_scratch_free(scratch);
   return lf_plan_create(ctx, graph, &ops);
}
