/* SPDX-License-Identifier: MIT */

/* Executes one dispatch of RDNA2 code, a wave at a time.
 *
 * Groups run one after another. A group's waves take turns: each runs until it ends or comes to a
 * barrier, or for so long that it may be waiting for another. So a run always gives the same
 * result.
 */

#ifndef LF_LAB_SIMULATOR_MACHINE_H
#define LF_LAB_SIMULATOR_MACHINE_H

#include "lab/simulator/state/dispatch.h"

#define LF_SIM_DEFAULT_STEPS 10000000

struct lf_sim_options {
   uint64_t max_steps; /* the instructions that one group's waves may execute together */

   /* The code ends in s_code_end, and has no data before that. All of it is then checked and
    * counted, and not only what is reached.
    */
   bool has_end_marker;
};

struct lf_sim_profile {
   struct lf_sim_counts counts;

   /* By word of the code: how often the instruction that starts there was executed. */
   const uint64_t *executions;
   uint32_t num_words;
};

/* Fails with LF_ERROR_UNSUPPORTED for what is not simulated, LF_ERROR_LIMIT at the bound on steps,
 * and LF_ERROR_WRONG_RESULT if the code breaks a rule.
 */
struct lf_sim_profile lf_sim_execute(struct lf_context *ctx, const struct lf_sim_dispatch *dispatch,
                                     const struct lf_sim_memory *memory,
                                     struct lf_sim_options options);

/* Whether such a failure's message is about the bound on steps, or about an address that data can
 * have led to. They go by the message, which is all that a saved run has.
 */
bool lf_sim_tells_of_bound(const char *message);
bool lf_sim_tells_of_address(const char *message);

#endif
