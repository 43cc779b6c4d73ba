/* SPDX-License-Identifier: MIT */

/* Declares local arrays, static tables, group memory and payloads.
 *
 * Each becomes one flat array. If its scalars are all of one size it is an array
 * of those, and otherwise of words. An array of bytes is of words too: it is how the
 * converter from shader model 5 declares group memory, which it then reads by the word.
 * Group memory is always of integers, since an atomic may see any of it so.
 */

#ifndef LF_DXIL_VALUES_VARIABLES_H
#define LF_DXIL_VALUES_VARIABLES_H

#include "dxil/values/lowering.h"

struct lf_memory *lf_declare_alloca(struct lf_lowering *l, const struct lf_ir_type *type);
struct lf_memory *lf_declare_global(struct lf_lowering *l, uint32_t value);

/* The bits of each scalar of a constant, which must fit the type. */
const uint64_t *lf_constant_leaves(struct lf_lowering *l, uint32_t value,
                                   const struct lf_ir_type *type);

/* For what one shader hands to another. It is in words, so they agree on its layout. */
struct lf_memory *lf_declare_payload(struct lf_lowering *l, SpvStorageClass storage,
                                     const struct lf_ir_type *type);

#endif
