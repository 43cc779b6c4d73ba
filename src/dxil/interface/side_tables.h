/* SPDX-License-Identifier: MIT */

/* The buffers in which a layer keeps what Vulkan's descriptors cannot say. */

#ifndef LF_DXIL_INTERFACE_SIDE_TABLES_H
#define LF_DXIL_INTERFACE_SIDE_TABLES_H

#include "dxil/values/lowering.h"

/* Loads a vector of two words. `index` is the id of a descriptor's index, or 0 for the first. */
uint32_t lf_load_entry(struct lf_lowering *l, const struct lf_side_table *table, uint32_t index);

/* The part of a descriptor that a buffer's view covers, as ids. */
struct lf_view_range {
   uint32_t start, length;
};

struct lf_view_range lf_load_range(struct lf_lowering *l, const struct lf_side_table *table,
                                   uint32_t index);

/* From an index into the view to one into the descriptor, or to the number `outside`. */
uint32_t lf_index_in_range(struct lf_emitter *e, struct lf_view_range range, uint32_t index,
                           uint32_t outside);

#endif
