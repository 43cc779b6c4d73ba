/* SPDX-License-Identifier: MIT */

/* The dx.op calls. Each file under ops/ has a table of those that it lowers, by DXIL's opcode.
 * lower/operation.c finds a call's row, and checks the call against it before the row's function
 * sees it.
 */

#ifndef LF_DXIL_OPS_CALL_H
#define LF_DXIL_OPS_CALL_H

#include "dxil/interface/cells.h"
#include "dxil/interface/descriptors.h"
#include "dxil/shader/waterfall.h"
#include "dxil/values/values.h"

#define LF_MAX_ARGUMENTS 18
#define LF_NUM_OPCODES   512 /* more than any that has a row */

/* The opcodes that carry vendors' intrinsics. */
enum {
   LF_OP_BUFFER_STORE = 69,
   LF_OP_BUFFER_UPDATE_COUNTER = 70,
   LF_OP_ATOMIC_COMPARE_EXCHANGE = 79,
   LF_OP_RAW_BUFFER_STORE = 140,
};

#define LF_OP_TRACE_RAY_INLINE 179

/* Of a loaded or sampled value: whether a tiled resource had it. */
#define LF_STATUS_MEMBER 4

/* A call whose arguments fit its row. They are counted from after the opcode. */
struct lf_call {
   const struct lf_dxil_op *op;
   uint32_t opcode;
   enum lf_scalar type; /* the overload */
   uint32_t count;
   uint32_t args[LF_MAX_ARGUMENTS];    /* a scalar's id, or a constant's value */
   const uint32_t *values;             /* LLVM's numbers for them */
   const struct lf_handle *handles[3]; /* by argument */
};

/* A signature has a letter for the result, and one for each argument:
 *
 *    F, I, N, A  the overload: a float, an integer, either, or also a bool
 *    e, f, d     half, float, double
 *    b, s, i, l  i1, i16, i32, i64
 *    c           a constant integer
 *    h           a handle
 *    r           a struct whose first member has the overload's type
 *    v           nothing, or something that the lowering looks at itself
 *
 * A call that gives a vector where its row has a number is lowered once for each component.
 */
struct lf_dxil_op {
   const char *name;
   const char *signature;
   void (*lower)(struct lf_lowering *l, const struct lf_call *call);
   uint32_t detail; /* for `lower`: most often a SPIR-V opcode */
   uint32_t stages; /* those that may have it, or 0 for all */
   enum lf_call_kind kind;
};

/* Rows without a name are not in it. */
struct lf_op_table {
   const struct lf_dxil_op *rows;
   size_t count;
};

extern const struct lf_op_table lf_math_ops, lf_packed_ops, lf_io_ops, lf_stage_ops, lf_pixel_ops,
   lf_primitive_ops, lf_handle_ops, lf_constant_ops, lf_buffer_ops, lf_texture_ops, lf_wave_ops,
   lf_ray_ops, lf_query_ops, lf_feedback_ops, lf_hit_object_ops, lf_register_ops;

/* What operations declare on their first use, or 0. */
struct lf_ops {
   uint32_t sample_count, sample_positions;
   struct lf_memory *hit_attributes;
   uint32_t queries, num_queries;         /* the array of the ray queries that escape */
   uint32_t hit_objects, num_hit_objects; /* an array too */
   uint32_t *temporaries;                 /* the variables of shader model 5's registers */
   struct lf_nvidia_state *nvidia;
};

/* That of the first argument. */
static inline const struct lf_dxil_resource *
lf_resource_of(const struct lf_call *call)
{
   return call->handles[0]->binding->resource;
}

/* Fails unless the condition holds. */
void lf_check_resource(struct lf_lowering *l, const struct lf_call *call, bool condition);

const struct lf_ir_type *lf_arg_type(struct lf_lowering *l, uint32_t arg);

/* What the argument, which is a pointer, points to. */
const struct lf_ir_type *lf_arg_pointee(struct lf_lowering *l, uint32_t arg);

/* Whether an argument is undef or a constant, and which. */
bool lf_arg_is_constant(const struct lf_lowering *l, const struct lf_call *call, uint32_t arg);
uint32_t lf_arg_constant(const struct lf_lowering *l, const struct lf_call *call, uint32_t arg);

/* Fails unless the constant argument is below `limit`. */
uint32_t lf_arg_choice(const struct lf_lowering *l, const struct lf_call *call, uint32_t arg,
                       uint32_t limit);

/* The cell that the call's second and third arguments name. */
struct lf_cell lf_cell_of(struct lf_lowering *l, const struct lf_call *call,
                          const struct lf_dxil_element *element, uint32_t vertex);

/* Lowerings for rows whose detail is a built-in: a scalar, or a vector of three. */
void lf_lower_builtin(struct lf_lowering *l, const struct lf_call *call);
void lf_lower_builtin_component(struct lf_lowering *l, const struct lf_call *call);

/* Fails unless the shader's threads can form quads. */
void lf_need_derivatives(struct lf_lowering *l, const struct lf_call *call);

/* Nothing after the instruction runs. */
void lf_end_shader(struct lf_lowering *l, SpvOp op, const uint32_t *words, size_t count);

/* Whether the type takes 16 bits in a buffer. */
bool lf_is_packed(const struct lf_lowering *l, enum lf_scalar type);

#endif
