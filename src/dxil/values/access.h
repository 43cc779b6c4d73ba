/* SPDX-License-Identifier: MIT */

/* Loads, stores and atomics on variables. What is accessed need not be an element of the
 * variable: it may be two of its words, or a byte or a half of one.
 */

#ifndef LF_DXIL_VALUES_ACCESS_H
#define LF_DXIL_VALUES_ACCESS_H

#include "dxil/values/lowering.h"

/* These two access what is `bytes` past the pointer. */
struct lf_scalar_value lf_load_scalar(struct lf_lowering *l, struct lf_pointer pointer,
                                      uint32_t bytes, const struct lf_ir_type *type);
void lf_store_scalar(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes,
                     struct lf_scalar_value value);

void lf_copy_memory(struct lf_lowering *l, struct lf_pointer to, struct lf_pointer from,
                    const struct lf_ir_type *type);

/* The SPIR-V pointer to an element, for an atomic whose operand has that type. */
uint32_t lf_atomic_pointer(struct lf_lowering *l, struct lf_pointer pointer, enum lf_scalar type);

#endif
