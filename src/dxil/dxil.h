/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_DXIL_H
#define LF_DXIL_DXIL_H

#include "base/file.h"

enum lf_register_class {
   LF_REGISTER_B,
   LF_REGISTER_T,
   LF_REGISTER_U,
   LF_REGISTER_S,
   LF_REGISTER_COUNTER, /* the counter of a u register */
   LF_NUM_REGISTER_CLASSES,
};

/* A register's space is its descriptor set. Its binding is
 * register * LF_NUM_REGISTER_CLASSES + class, or with shifts, register + shift.
 */
struct lf_dxil_options {
   bool has_shifts;
   uint32_t shifts[LF_NUM_REGISTER_CLASSES];
};

/* Whether the bytes start as a container or as bare bitcode does. */
bool lf_is_dxil(struct lf_bytes bytes);

/* The result is unstructured SPIR-V 1.3, whose entry point is "main". */
lf_u32_vec lf_dxil_to_spirv(struct lf_context *ctx, struct lf_bytes bytes,
                            const struct lf_dxil_options *options);

#endif
