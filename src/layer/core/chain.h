/* SPDX-License-Identifier: MIT */

/* The pNext chains that a program passes, which the layer must not write to. */

#ifndef LF_LAYER_CORE_CHAIN_H
#define LF_LAYER_CORE_CHAIN_H

#include "base/context.h"
#include "layer/core/vulkan.h"

#define TYPE(name) ((VkStructureType)VK_STRUCTURE_TYPE_##name)

/* NULL if it has none. The result is only as writable as the chain. */
void *layer_find(const void *chain, VkStructureType type);

/* Copies the chain as far as that structure, and returns the copy of it. Returns NULL, and changes
 * nothing, if one of those has a size that is not known.
 */
void *layer_edit(struct lf_context *ctx, const void **chain, VkStructureType type);

#endif
