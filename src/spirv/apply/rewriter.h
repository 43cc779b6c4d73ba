/* SPDX-License-Identifier: MIT */

/* A module whose functions are being replaced. Everything else comes through
 * untouched, but for what names a block that was dropped.
 */

#ifndef LF_SPIRV_APPLY_REWRITER_H
#define LF_SPIRV_APPLY_REWRITER_H

#include "base/buckets.h"
#include "spirv/emit/builder.h"
#include "spirv/module/function.h"
#include "spirv/module/traits.h"

struct lf_spv_rewriter {
   const struct lf_spv_module *module;

   /* New annotations and globals, and all the code. */
   struct lf_spv_builder builder;

   /* These go by the input's ids. */
   uint32_t *block_of;
   uint32_t *variable_of; /* in the function's lf_spv_ssa, or LF_NONE */
   uint8_t *inherited;    /* decorations that every value that stands for it must have */
   const uint8_t *traits;

   /* The offsets of the instructions that decorate each id. */
   struct lf_buckets decorations;
};

struct lf_spv_rewriter lf_spv_rewriter_create(struct lf_context *ctx,
                                              const struct lf_spv_module *module);

/* The enum lf_spv_trait of an id. New ids have none. */
static inline uint32_t
lf_spv_traits(const struct lf_spv_rewriter *rewriter, uint32_t id)
{
   return id < rewriter->module->bound ? rewriter->traits[id] : 0;
}

/* A new id for a phi or a load that carries the value `origin`, which may be 0. */
uint32_t lf_spv_id_like(struct lf_spv_rewriter *rewriter, uint32_t origin);

/* A new id for a copy of the instruction that defines `origin`, with all its decorations. */
uint32_t lf_spv_id_for_copy(struct lf_spv_rewriter *rewriter, uint32_t origin);

/* A new id for a variable that holds a `type`. */
uint32_t lf_spv_id_for_variable(struct lf_spv_rewriter *rewriter, uint32_t type);

/* The module with the new code, and without the unstructured extension. */
lf_u32_vec lf_spv_rewriter_finish(struct lf_context *ctx, struct lf_spv_rewriter *rewriter);

#endif
