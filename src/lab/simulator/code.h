/* SPDX-License-Identifier: MIT */

/* A shader's instructions, each decoded and bound when it is first asked for. */

#ifndef LF_LAB_SIMULATOR_CODE_H
#define LF_LAB_SIMULATOR_CODE_H

#include "lab/simulator/state/wave.h"

struct sim_code {
   struct lf_context *ctx;
   const struct lf_sim_dispatch *dispatch;
   struct lf_rdna_region region;    /* from the first instruction, which counts as address 0 */
   LF_VEC(struct sim_step *) steps; /* by word, or NULL */
};

struct sim_code sim_open_code(struct lf_context *ctx, const struct lf_sim_dispatch *dispatch,
                              const struct lf_sim_memory *memory);

/* Fails if the instruction at that offset is not simulated. */
struct sim_step *sim_add_step(struct sim_code *code, uint64_t offset);

static inline struct sim_step *
sim_step_at(struct sim_code *code, uint64_t offset)
{
   struct sim_step *step = offset / 4 < code->steps.count ? code->steps.data[offset / 4] : NULL;
   return step ? step : sim_add_step(code, offset);
}

/* Adds every instruction before the s_code_end that ACO ends a shader with. */
void sim_add_all_steps(struct sim_code *code);

#endif
