/* SPDX-License-Identifier: MIT */

/* The dx.op calls. Each op_*.c has a table of those that it lowers, by DXIL's
 * opcode, and lower_call.c checks a call against its row.
 */

#ifndef LF_DXIL_OPS_H
#define LF_DXIL_OPS_H

#include "dxil/lower.h"

#define LF_MAX_ARGUMENTS 18

/* A call whose arguments fit its row. They are counted from after the opcode. */
struct lf_call {
   const struct lf_dxil_op *op;
   enum lf_scalar type; /* the overload */
   uint32_t count;
   uint32_t args[LF_MAX_ARGUMENTS]; /* a scalar's id, or a constant's value */
   const uint32_t *values;          /* LLVM's numbers for them */
   const struct lf_handle *handles[2];
};

/* A signature has a letter for the result, and one for each argument:
 *
 *    F, I, N, A  the overload: a float, an integer, either, or also a bool
 *    f, d, e     float, double, half
 *    i, b        i32, i1
 *    c           a constant integer
 *    h           a handle
 *    r           a struct whose first member has the overload's type
 *    v           nothing, or something that the lowering looks at itself
 */
struct lf_dxil_op {
   const char *name;
   const char *signature;
   void (*lower)(struct lf_lowering *l, const struct lf_call *call);
   uint32_t detail; /* for `lower`: most often a SPIR-V opcode */
   uint32_t stages; /* a bit for each stage that may not have it */
};

#define LF_PIXEL_ONLY   (1 << LF_DXIL_VERTEX | 1 << LF_DXIL_COMPUTE)
#define LF_COMPUTE_ONLY (1 << LF_DXIL_VERTEX | 1 << LF_DXIL_PIXEL)

struct lf_dxil_ops {
   const struct lf_dxil_op *rows;
   size_t count;
};

extern const struct lf_dxil_ops lf_math_ops, lf_stage_ops, lf_handle_ops, lf_buffer_ops,
   lf_texture_ops, lf_wave_ops;

/* Whether an argument is undef or a constant, and which. */
bool lf_arg_is_constant(const struct lf_lowering *l, const struct lf_call *call, uint32_t arg);
uint32_t lf_arg_constant(const struct lf_lowering *l, const struct lf_call *call, uint32_t arg);

/* Fails unless the constant argument is below `limit`. */
uint32_t lf_arg_choice(const struct lf_lowering *l, const struct lf_call *call, uint32_t arg,
                       uint32_t limit);

/* op_texture.c, for typed buffers too. The arguments hold the coordinates. */
void lf_load_texel(struct lf_lowering *l, const struct lf_call *call, const uint32_t *coordinates,
                   uint32_t level_or_sample);
void lf_store_texel(struct lf_lowering *l, const struct lf_call *call, const uint32_t *coordinates,
                    const uint32_t *values);
uint32_t lf_texel_pointer(struct lf_lowering *l, const struct lf_handle *handle,
                          const uint32_t *coordinates);
void lf_lower_image_size(struct lf_lowering *l, const struct lf_call *call);

/* op_stage.c */
uint32_t lf_is_helper(struct lf_lowering *l);

#endif
