/* SPDX-License-Identifier: MIT */

#ifndef LF_SPIRV_MODULE_FUNCTION_H
#define LF_SPIRV_MODULE_FUNCTION_H

#include "spirv/module/module.h"
#include "structurize/graph/graph.h"

/* Stands for the block of an id whose block is unreachable. */
#define LF_SPV_DROPPED (LF_NONE - 1)

struct lf_spv_block {
   const uint32_t *lead; /* the debug information between the block before and the label */
   const uint32_t *label;
   const uint32_t *merge; /* or NULL */
   const uint32_t *terminator;
};

/* A function's reachable blocks, in the module's order, and their graph. The
 * successors come in the terminator's order, so a switch's default is first.
 */
struct lf_spv_function {
   const struct lf_spv_module *module;
   const uint32_t *start, *end; /* from OpFunction to OpFunctionEnd */
   const uint32_t *tail;        /* what follows the last terminator */

   struct lf_graph graph; /* with no blocks for a declaration */
   struct lf_spv_block *blocks;
   struct lf_source source;

   /* By id: the block that defines it or that it labels. */
   const uint32_t *block_of;
};

/* `block_of` serves all of a module's functions. It starts out as LF_NONE. */
struct lf_spv_function lf_spv_read_function(struct lf_context *ctx,
                                            const struct lf_spv_module *module,
                                            const uint32_t *start, uint32_t *block_of);

typedef LF_VEC(struct lf_spv_function) lf_spv_function_vec;

/* All that have blocks. */
lf_spv_function_vec lf_spv_read_functions(struct lf_context *ctx,
                                          const struct lf_spv_module *module);

/* From its entry point or its OpName, or NULL. */
const char *lf_spv_function_name(struct lf_context *ctx, const struct lf_spv_function *function);

/* What a merge instruction's controls say, or 0. */
enum lf_spv_hint lf_spv_hint_of_merge(const uint32_t *merge);

/* How many words each literal of an OpSwitch has. */
uint32_t lf_spv_case_words(const struct lf_spv_module *module, const uint32_t *terminator);

#endif
