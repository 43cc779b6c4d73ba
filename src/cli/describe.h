/* SPDX-License-Identifier: MIT */

#ifndef LF_CLI_DESCRIBE_H
#define LF_CLI_DESCRIBE_H

#include "cli/input.h"
#include "cli/json.h"
#include "spirv/module.h"

/* The shape of all of a module's functions. */
struct shape {
   uint32_t functions, blocks, edges, switches, convergent_blocks;
   uint32_t loops, irreducible_loops, loop_depth;
};

struct shape measure_shape(struct lf_context *ctx, const struct lf_spv_module *module);

/* In D3D's words. */
const char *stage_name(SpvExecutionModel stage);

/* Adds what `leapfrog info` reports to the object. */
void describe_shader(struct lf_context *ctx, struct lf_bytes bytes,
                     const struct input_options *options, json_object *out);

#endif
