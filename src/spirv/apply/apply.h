/* SPDX-License-Identifier: MIT */

/* Applies a plan to a function's own blocks.
 *
 * The nodes are first written to a draft, in which an operand may be a promise
 * of lf_spv_ssa. Once those are solved the draft is copied out.
 */

#ifndef LF_SPIRV_APPLY_APPLY_H
#define LF_SPIRV_APPLY_APPLY_H

#include "spirv/apply/ssa.h"

/* Adds the structured function, up to its OpFunctionEnd, to the rewriter's code. */
void lf_spv_apply_plan(struct lf_context *ctx, struct lf_spv_rewriter *rewriter,
                       const struct lf_spv_function *function, const struct lf_plan *plan,
                       bool guards_loops);

struct lf_spv_draft {
   struct lf_context *ctx;
   struct lf_spv_rewriter *rewriter;
   const struct lf_spv_function *function;
   const struct lf_plan *plan;
   struct lf_spv_layout layout;
   struct lf_spv_ssa *ssa;

   uint32_t node;    /* the one being drafted */
   uint32_t *labels; /* by node */
   lf_u32_vec words;
   lf_u32_vec operands; /* the places in `words` that may hold a promise */

   uint32_t *selectors;         /* each one's variable, or LF_NONE */
   uint32_t *convergent_before; /* by op: how many convergent blocks precede it */
   uint32_t *arm_of;            /* by block, for the switch at hand */

   /* Scratch for apply_values.c. */
   lf_u32_vec found, values;
   LF_VEC(struct lf_spv_copy) copies;
};

/* apply_values.c: the input's value `id`, as the current node can use it. */
uint32_t lf_spv_draft_use(struct lf_spv_draft *d, uint32_t id);

/* apply_values.c: drafts an instruction of the input. */
void lf_spv_draft_copy(struct lf_spv_draft *d, const uint32_t *instruction);

/* apply_exits.c: drafts the node's SETs, its merge instruction and its terminator. */
void lf_spv_draft_exit(struct lf_spv_draft *d);

#endif
