/* SPDX-License-Identifier: MIT */

/* What a worker says of a shader that it has simulated. */

#ifndef LF_LAB_COMPILER_COUNTS_H
#define LF_LAB_COMPILER_COUNTS_H

#include "lab/io/json.h"
#include "lab/simulator/simulation.h"

/* Adds them to an executable's statistics. */
void add_counts(const struct lf_sim_counts *counts, json_object *executable);

/* Of all that the shader could write. */
const char *checksum_outputs(struct lf_context *ctx, const struct lf_workload *workload,
                             const struct lf_bytes *resources);

/* An array with an element for each line of the listing: how often its instruction was executed, or
 * null if the line has none.
 */
json_object *count_by_line(struct lf_context *ctx, const char *isa,
                           const struct lf_sim_profile *profile);

#endif
