/* SPDX-License-Identifier: MIT */

/* What the files share that decide whether each lane can run on its own. */

#ifndef LF_RDNA_ANALYZE_LANES_H
#define LF_RDNA_ANALYZE_LANES_H

#include "rdna/analyze/program.h"

/* What a lane that runs on its own knows of a register. Where ways meet, what holds on
 * all of them holds.
 */
enum {
   LF_HAS_NUMBER = 1 << 0,   /* the value that the wave has */
   LF_HAS_LOW_BIT = 1 << 1,  /* its own bit, if this is the mask of lanes 0 to 31 */
   LF_HAS_HIGH_BIT = 1 << 2, /* the same for lanes 32 to 63 */
   LF_IS_EVEN = 1 << 3,      /* a mask or a VGPR that is the same for all active lanes */
   LF_IS_WITHIN = 1 << 4,    /* a mask that has no inactive lane */

   LF_HAS_BIT = LF_HAS_LOW_BIT | LF_HAS_HIGH_BIT,
   LF_HAS_ALL = LF_HAS_NUMBER | LF_HAS_BIT,
};

/* Registers go by the number of a scalar, or by that of a VGPR after those. */
static inline uint32_t
lf_register_index(const struct lf_rdna_program *program, uint32_t reg)
{
   return reg < LF_VGPR ? reg : program->num_scalars + reg - LF_VGPR;
}

/* What no longer holds of a register once a step has turned lanes on again. */
struct lf_loss {
   uint32_t index;
   uint8_t flags;
};

typedef LF_VEC(struct lf_loss) lf_loss_vec;

struct lf_losses {
   lf_loss_vec **by_step; /* by block, and then by step */
   const char *objection;
};

struct lf_losses lf_find_losses(struct lf_context *ctx, const struct lf_rdna_program *program);

void lf_find_masks(struct lf_rdna_program *program);

#endif
