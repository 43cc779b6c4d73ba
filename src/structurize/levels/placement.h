/* SPDX-License-Identifier: MIT */

/* What levels.c works out and levels_emit.c writes down. */

#ifndef LF_STRUCTURIZE_LEVELS_PLACEMENT_H
#define LF_STRUCTURIZE_LEVELS_PLACEMENT_H

#include "structurize/levels/forward.h"
#include "structurize/plan/plan.h"

enum {
   LF_SELECTOR_NEXT,  /* the address to go to */
   LF_SELECTOR_ENTRY, /* the arc for a dispatcher to take */
};

struct lf_place {
   /* A join runs in a level of its owner. Any other node runs in the arm of the
    * one arc that leads to it, or is the start of a loop's body.
    */
   bool is_join;

   /* For a loop: an arc from within it leaves the loop around it too. */
   bool has_bypass;

   /* The node and all that it owns take the addresses from `address` up to, but
    * without, `end`. A loop's latch has the address after its body.
    */
   uint32_t address, end;

   /* The highest address in the same loop to which any of them branches. */
   uint32_t reach;

   uint32_t first_level, num_levels;
};

struct lf_level {
   uint32_t first_join, num_joins; /* in lf_levels::joins */

   /* The highest address that a lane may be heading for when it gets here. */
   uint32_t reach;
};

struct lf_levels {
   struct lf_forward forward;
   struct lf_place *places; /* by node */
   struct lf_level *levels;
   uint32_t *joins;
};

static inline uint32_t
lf_arc_address(const struct lf_levels *levels, const struct lf_arc *arc)
{
   return arc->to_latch ? levels->places[arc->target + 1].end : levels->places[arc->target].address;
}

/* By node: the owner whose join it had better be, or 0. NULL if there is no such node. */
uint32_t *lf_find_lifts(struct lf_context *ctx, const struct lf_levels *levels);

/* Returns how deep the plan nests. */
uint32_t lf_levels_emit(struct lf_context *ctx, const struct lf_levels *levels, lf_op_vec *ops);

#endif
