/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_BINDING_ROOT_SIGNATURE_H
#define LF_DXIL_BINDING_ROOT_SIGNATURE_H

#include "dxil/binding/binder.h"

/* Registers that one root parameter, or one range of a table, provides. A static
 * sampler's source is LF_SOURCE_BINDING.
 */
struct lf_root_range {
   enum lf_dxil_source source;
   enum lf_register_class register_class;
   uint32_t space, first_register, count;
   uint32_t stages; /* those that see it */

   uint32_t word;      /* where the parameter's argument starts */
   uint32_t num_words; /* of that argument */
   uint32_t offset;    /* of the range in its table */
};

/* A local one's arguments are laid out as in D3D. A global one's addresses come
 * first, and then its constants and tables, each in the order of the parameters.
 */
struct lf_root_signature {
   bool is_local;
   uint32_t num_words;
   uint32_t num_parameters, *offsets; /* in bytes */
   LF_VEC(struct lf_root_range) ranges;
};

/* From any container that has one, or from the bare part. */
const struct lf_root_signature *lf_read_root_signature(struct lf_context *ctx,
                                                       struct lf_bytes bytes);

struct lf_root_layout lf_root_signature_layout(const struct lf_root_signature *signature);

/* The range that has the resource's first register, or NULL. */
const struct lf_root_range *lf_find_root_range(struct lf_context *ctx,
                                               const struct lf_root_signature *signature,
                                               enum lf_dxil_stage stage,
                                               const struct lf_dxil_resource *resource);

#endif
