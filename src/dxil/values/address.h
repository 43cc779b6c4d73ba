/* SPDX-License-Identifier: MIT */

/* Addresses. A pointer is an index into a flat array (see variables.c), or into a
 * library's array of resources.
 */

#ifndef LF_DXIL_VALUES_ADDRESS_H
#define LF_DXIL_VALUES_ADDRESS_H

#include "dxil/values/lowering.h"

/* Of a global, or of a constant expression on one. */
struct lf_pointer lf_constant_pointer(struct lf_lowering *l, uint32_t value);

/* Takes one index of a GEP, and returns the type that it leads to. The index is a constant, or a
 * scalar that has been lowered.
 */
const struct lf_ir_type *lf_step_into(struct lf_lowering *l, struct lf_pointer *pointer,
                                      const struct lf_ir_type *type, uint32_t index, bool is_first);

/* The same place, without an `offset_id`. */
struct lf_pointer lf_settle_pointer(struct lf_emitter *e, struct lf_pointer pointer);

/* The id of the number of granules from the variable's start to `bytes` past the pointer. */
uint32_t lf_granule_index(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes);
/* Whether the options ask that accesses to it stay in its bounds. */
bool lf_is_guarded(const struct lf_lowering *l, const struct lf_memory *memory);

#endif
