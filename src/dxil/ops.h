/* SPDX-License-Identifier: MIT */

/* The dx.op calls. Each op_*.c has a table of those that it lowers, by DXIL's
 * opcode, and lower_call.c checks a call against its row.
 */

#ifndef LF_DXIL_OPS_H
#define LF_DXIL_OPS_H

#include "dxil/lower.h"
#include "dxil/waterfall.h"

#define LF_MAX_ARGUMENTS 18
#define LF_NUM_OPCODES   259

/* The opcodes that carry vendors' intrinsics. */
enum {
   LF_OP_BUFFER_STORE = 69,
   LF_OP_BUFFER_UPDATE_COUNTER = 70,
   LF_OP_ATOMIC_COMPARE_EXCHANGE = 79,
   LF_OP_RAW_BUFFER_STORE = 140,
};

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
   const struct lf_handle *handles[2]; /* by argument */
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
 */
struct lf_dxil_op {
   const char *name;
   const char *signature;
   void (*lower)(struct lf_lowering *l, const struct lf_call *call);
   uint32_t detail; /* for `lower`: most often a SPIR-V opcode */
   uint32_t stages; /* those that may have it, or 0 for all */
   enum lf_call_kind kind;
};

struct lf_dxil_ops {
   const struct lf_dxil_op *rows;
   size_t count;
};

extern const struct lf_dxil_ops lf_math_ops, lf_packed_ops, lf_io_ops, lf_stage_ops, lf_pixel_ops,
   lf_primitive_ops, lf_handle_ops, lf_constant_ops, lf_buffer_ops, lf_texture_ops, lf_wave_ops,
   lf_ray_ops, lf_query_ops, lf_register_ops;

/* That of the first argument. */
static inline const struct lf_dxil_resource *
lf_resource_of(const struct lf_call *call)
{
   return call->handles[0]->binding->resource;
}

/* Looks at a call before its function is lowered. */
void lf_note_call(struct lf_lowering *l, const struct lf_ir_instruction *call);

/* An lf_call_classifier, whose data is the lowering. */
enum lf_call_kind lf_classify_call(void *data, const struct lf_ir_instruction *call);
bool lf_may_have_waves(const struct lf_ir_module *ir, const struct lf_dxil_program *program);

/* handle_choice.c: calls `lower` for each resource that the handle `arg` may be. */
void lf_lower_for_each_resource(struct lf_lowering *l, const struct lf_call *call, uint32_t arg,
                                void (*lower)(struct lf_lowering *l, const struct lf_call *call));

/* Fails unless the condition holds. */
void lf_check_resource(struct lf_lowering *l, const struct lf_call *call, bool condition);

/* What the argument, which is a pointer, points to. */
const struct lf_ir_type *lf_arg_pointee(struct lf_lowering *l, uint32_t arg);

/* Whether an argument is undef or a constant, and which. */
bool lf_arg_is_constant(const struct lf_lowering *l, const struct lf_call *call, uint32_t arg);
uint32_t lf_arg_constant(const struct lf_lowering *l, const struct lf_call *call, uint32_t arg);

/* Fails unless the constant argument is below `limit`. */
uint32_t lf_arg_choice(const struct lf_lowering *l, const struct lf_call *call, uint32_t arg,
                       uint32_t limit);

/* op_buffer.c */

/* Whether the type takes 16 bits in a buffer. */
bool lf_is_packed(const struct lf_lowering *l, enum lf_scalar type);
/* What is reached by its address must state its alignment. */
uint32_t lf_load_from(struct lf_lowering *l, const struct lf_handle *handle, uint32_t pointer,
                      uint32_t type, uint32_t alignment);

/* op_texture.c, for typed buffers too. The arguments hold the coordinates. */
void lf_load_texel(struct lf_lowering *l, const struct lf_call *call, const uint32_t *coordinates,
                   uint32_t level_or_sample);
void lf_store_texel(struct lf_lowering *l, const struct lf_call *call, const uint32_t *coordinates,
                    const uint32_t *values);
uint32_t lf_texel_pointer(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view,
                          uint32_t type, const uint32_t *coordinates);
void lf_lower_image_size(struct lf_lowering *l, const struct lf_call *call);

/* Gives a texel of type `type`. If the call's status is used, that is in `status`. */
uint32_t lf_read_image(struct lf_lowering *l, SpvOp op, uint32_t type, const uint32_t *words,
                       uint32_t count, uint32_t *status);

/* op_stage.c */

/* Lowerings for rows whose detail is a built-in: a scalar, or a vector of three. */
void lf_lower_builtin(struct lf_lowering *l, const struct lf_call *call);
void lf_lower_builtin_component(struct lf_lowering *l, const struct lf_call *call);

void lf_need_derivatives(struct lf_lowering *l, const struct lf_call *call);

/* Nothing after the instruction runs. */
void lf_end_shader(struct lf_lowering *l, SpvOp op, const uint32_t *words, size_t count);

/* op_pixel.c */
uint32_t lf_is_helper(struct lf_lowering *l);

/* op_io.c */

/* One scalar of an element of a signature. */
struct lf_cell {
   const struct lf_dxil_element *element;
   uint32_t vertex; /* an id, or 0 */
   uint32_t row_id; /* or 0, and then the row is `row` */
   uint32_t row, column;
};

/* The one that the call's second and third arguments name. */
struct lf_cell lf_cell_of(struct lf_lowering *l, const struct lf_call *call,
                          const struct lf_dxil_element *element, uint32_t vertex);
uint32_t lf_cell_pointer(struct lf_lowering *l, const struct lf_stage_variable *variable,
                         struct lf_cell cell);

/* What a hull shader without a control-point function does. */
void lf_pass_control_point(struct lf_lowering *l);

/* op_wave.c. Helper lanes take part in these. */

/* The scope is added to the operands. */
uint32_t lf_group_op(struct lf_lowering *l, SpvCapability capability, SpvOp op, uint32_t type,
                     const uint32_t *operands, size_t count);
uint32_t lf_ballot_op(struct lf_lowering *l, SpvOp op, uint32_t type, const uint32_t *operands,
                      size_t count);
uint32_t lf_ballot_all(struct lf_lowering *l, uint32_t condition);
uint32_t lf_read_lane(struct lf_lowering *l, enum lf_scalar type, uint32_t value, uint32_t lane);
uint32_t lf_lane_index(struct lf_lowering *l);

/* op_amd.c and op_nvidia.c: any call on the vendor's UAV. */
void lf_lower_amd_intrinsic(struct lf_lowering *l, const struct lf_call *call);
enum lf_call_kind lf_classify_amd_intrinsic(uint32_t address);
void lf_lower_nvidia_intrinsic(struct lf_lowering *l, const struct lf_call *call);
void lf_check_nvidia_is_idle(struct lf_lowering *l);

/* op_primitive.c */
uint32_t lf_mesh_corners(const struct lf_lowering *l);

/* op_ray.c */
uint32_t lf_acceleration_structure(struct lf_lowering *l, const struct lf_call *call, uint32_t arg);
uint32_t lf_transform_type(struct lf_lowering *l);
/* The argument and the next are a row and a column of D3D's 3x4 matrix. */
uint32_t lf_transform_element(struct lf_lowering *l, const struct lf_call *call, uint32_t matrix,
                              uint32_t arg);

/* op_query.c */
void lf_finish_queries(struct lf_lowering *l);

#endif
