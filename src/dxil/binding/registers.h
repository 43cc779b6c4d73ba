/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_BINDING_REGISTERS_H
#define LF_DXIL_BINDING_REGISTERS_H

#include "dxil/binding/binder.h"

#define LF_DEFAULT_HEAP_SET 7

/* docs/dxil.md has the rules. */
struct lf_register_options {
   bool has_shifts;
   uint32_t shifts[LF_NUM_REGISTER_CLASSES];

   bool has_heap_set;
   uint32_t heap_set;
   uint32_t heap_size; /* or 0 for no bound */
};

/* Gives each register a binding in the set of its space, and the heaps a set that is none of
 * `taken_sets`. The binder points to its arguments.
 */
const struct lf_binder *lf_register_binder(struct lf_context *ctx,
                                           const struct lf_register_options *options,
                                           const lf_dxil_resource_vec *resources,
                                           const lf_u32_vec *taken_sets);

#endif
