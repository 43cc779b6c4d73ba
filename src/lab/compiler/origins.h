/* SPDX-License-Identifier: MIT */

/* Says which block of the input each line of RADV's NIR and ISA came from. */

#ifndef LF_LAB_COMPILER_ORIGINS_H
#define LF_LAB_COMPILER_ORIGINS_H

#include "lab/io/json.h"
#include "lab/vulkan/device.h"
#include "spirv/module/function.h"

/* Each as lf_get_listing() gives it. */
struct listings {
   const char *nir, *isa;

   /* Of the marked shaders on the tracing device, or NULL. */
   const char *traced_nir, *traced_aco;

   json_object *counts; /* as count_by_line() gives them, or NULL */
};

/* The report has no graph of any other function, and gives it no number. */
static inline bool
has_branches(const struct lf_spv_function *function)
{
   return function->graph.num_blocks > 1;
}

/* A device that carries the marks into its listings. It may compile to other code. */
const struct lf_device *open_tracing_device(struct lf_context *ctx, struct lf_device_choice choice);

/* Numbers the module's functions from `*num_functions` on, and advances that. */
struct lf_spv_module mark_blocks(struct lf_context *ctx, const struct lf_spv_module *module,
                                 uint32_t *num_functions);

/* Adds the member "origins" of docs/report.md. */
void add_origins(struct lf_context *ctx, const struct listings *listings, json_object *details);

#endif
