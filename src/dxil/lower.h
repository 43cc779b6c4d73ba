/* SPDX-License-Identifier: MIT */

/* Lowering to SPIR-V, block for block. Every integer is unsigned there, as LLVM's
 * have no sign. Only scalars become SPIR-V values: what a struct, a pointer or a
 * handle stands for is remembered, and is looked up again at each use.
 */

#ifndef LF_DXIL_LOWER_H
#define LF_DXIL_LOWER_H

#include <spirv/unified1/GLSL.std.450.h>

#include "dxil/shader.h"
#include "spirv/builder.h"

#define LF_MAX_MEMBERS 8

struct lf_scalar_value {
   enum lf_scalar type;
   uint32_t id;
};

/* A variable, as a flat array of scalars of one size. */
struct lf_memory {
   uint32_t variable;
   SpvStorageClass storage;
   enum lf_scalar element;
};

/* The variables through which a resource is seen. They share its binding. */
enum lf_view {
   LF_VIEW_PLAIN,
   LF_VIEW_16_BIT,
   LF_VIEW_64_BIT,
   LF_VIEW_TEXEL_ATOMICS,
   LF_VIEW_COUNTER, /* has a binding of its own */
   LF_NUM_VIEWS,
};

struct lf_binding {
   const struct lf_dxil_resource *resource;
   uint32_t variables[LF_NUM_VIEWS];
   uint32_t types[LF_NUM_VIEWS]; /* of one descriptor */
};

struct lf_handle {
   struct lf_binding *binding;
   uint32_t index; /* the id of the index into an array of descriptors, or 0 */
   bool is_non_uniform;
};

enum lf_lowered_kind {
   LF_LOWERED_NOT_YET,
   LF_LOWERED_SCALAR,
   LF_LOWERED_STRUCT,
   LF_LOWERED_POINTER,
   LF_LOWERED_HANDLE,
};

struct lf_lowered {
   enum lf_lowered_kind kind;
   uint32_t members_used; /* a bit for each member of a struct that is extracted */
   union {
      struct lf_scalar_value scalar;
      struct lf_scalar_value *members;
      struct {
         const struct lf_memory *memory;
         uint32_t index;  /* an id, or 0 */
         uint32_t offset; /* added to it */
      } pointer;
      struct lf_handle handle;
   };
};

/* Where an element of a signature is. */
struct lf_stage_variable {
   uint32_t variable;
   enum lf_dxil_numbers numbers;
   uint32_t length;       /* of each row's vector, or 0 if the variable is an array of scalars */
   uint32_t first_scalar; /* in such an array */
};

struct lf_builtin {
   SpvBuiltIn builtin;
   SpvStorageClass storage;
   uint32_t variable;
};

struct lf_lowering {
   struct lf_context *ctx;
   const struct lf_dxil_options *options;
   const struct lf_ir_module *ir;
   const struct lf_dxil_shader *shader;
   struct lf_spv_builder b;

   uint32_t entry_point, glsl;
   uint32_t scalar_types[LF_F64 + 1];
   bool has_precise[LF_F64 + 1]; /* by type: some arithmetic on it is precise */
   lf_u32_vec interface;
   lf_u32_vec locals; /* the function's OpVariables */

   struct lf_lowered *values;
   const struct lf_ir_instruction *instruction; /* the one at hand */
   uint32_t label;                              /* of the SPIR-V block being written */

   struct lf_binding *bindings; /* by resource */
   bool has_uav_barrier;
   struct lf_stage_variable *inputs, *outputs;
   LF_VEC(struct lf_builtin) builtins;
};

/* lower_values.c */

uint32_t lf_type(struct lf_lowering *l, enum lf_scalar scalar);
uint32_t lf_vector_type(struct lf_lowering *l, enum lf_scalar scalar, uint32_t count);
uint32_t lf_numbers_type(struct lf_lowering *l, enum lf_dxil_numbers numbers);
enum lf_scalar lf_integer_of_size(enum lf_scalar scalar);
enum lf_scalar lf_scalar_of(struct lf_lowering *l, const struct lf_ir_type *type);

uint32_t lf_constant(struct lf_lowering *l, enum lf_scalar scalar, uint64_t bits);
uint32_t lf_float(struct lf_lowering *l, enum lf_scalar scalar, double value); /* must be exact */

static inline uint32_t
lf_uint(struct lf_lowering *l, uint32_t value)
{
   return lf_constant(l, LF_I32, value);
}

#define lf_op(l, op, scalar, ...) \
   lf_spv_value(&(l)->b, op, lf_type(l, scalar), LF_WORDS(__VA_ARGS__))
#define lf_glsl(l, op, scalar, ...) lf_op(l, SpvOpExtInst, scalar, (l)->glsl, op, __VA_ARGS__)
#define lf_do(l, op, ...)           lf_spv_add(&(l)->b, LF_SPV_CODE, op, LF_WORDS(__VA_ARGS__))

/* With a count of 1, the scalar itself. */
uint32_t lf_vector(struct lf_lowering *l, uint32_t scalar_type, const uint32_t *ids,
                   uint32_t count);

uint32_t lf_bitcast(struct lf_lowering *l, struct lf_scalar_value value, enum lf_scalar to);

/* Between a value of the shader and the 32 bits that hold it outside. */
uint32_t lf_from_stored(struct lf_lowering *l, uint32_t id, enum lf_dxil_numbers numbers,
                        enum lf_scalar to);
uint32_t lf_to_stored(struct lf_lowering *l, struct lf_scalar_value value,
                      enum lf_dxil_numbers numbers);

/* Floating-point arithmetic that is kept as written if the instruction is precise. */
uint32_t lf_arithmetic(struct lf_lowering *l, SpvOp op, enum lf_scalar scalar, uint32_t left,
                       uint32_t right);

/* These fail unless the value is of that kind. `type` may be LF_NOT_SCALAR for any. */
const struct lf_lowered *lf_get(struct lf_lowering *l, uint32_t value, enum lf_lowered_kind kind);
struct lf_scalar_value lf_get_scalar(struct lf_lowering *l, uint32_t value, enum lf_scalar type);

/* The result of the instruction at hand. */
struct lf_lowered *lf_result(struct lf_lowering *l, enum lf_lowered_kind kind);
void lf_set_result(struct lf_lowering *l, enum lf_scalar type, uint32_t id);
void lf_set_member(struct lf_lowering *l, uint32_t member, enum lf_scalar type, uint32_t id);
bool lf_is_member_used(const struct lf_lowering *l, uint32_t member);

/* lower_function.c */

void lf_lower_function(struct lf_lowering *l);
void lf_start_block(struct lf_lowering *l, uint32_t label);

/* lower_alu.c */

void lf_lower_binary(struct lf_lowering *l);
void lf_lower_compare(struct lf_lowering *l);
void lf_lower_cast(struct lf_lowering *l);
void lf_lower_select(struct lf_lowering *l);
void lf_lower_extract(struct lf_lowering *l);

/* lower_memory.c */

void lf_lower_alloca(struct lf_lowering *l);
void lf_lower_gep(struct lf_lowering *l);
void lf_lower_pointer_cast(struct lf_lowering *l);
void lf_lower_load(struct lf_lowering *l);
void lf_lower_store(struct lf_lowering *l);
void lf_lower_atomic(struct lf_lowering *l);
void lf_lower_compare_exchange(struct lf_lowering *l);

/* lower_call.c */

void lf_lower_call(struct lf_lowering *l);

/* bindings.c */

/* A pointer into a handle's buffer: to the element at `index`, which is a `type`. */
uint32_t lf_buffer_pointer(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view,
                           uint32_t type, uint32_t index);
/* A pointer to the handle's image, sampler or block. */
uint32_t lf_descriptor_pointer(struct lf_lowering *l, const struct lf_handle *handle,
                               enum lf_view view);
uint32_t lf_load_descriptor(struct lf_lowering *l, const struct lf_handle *handle);
uint32_t lf_mark_non_uniform(struct lf_lowering *l, uint32_t id, bool is_non_uniform);
void lf_finish_bindings(struct lf_lowering *l);

struct lf_image_shape {
   SpvDim dim;
   uint8_t num_axes;
   bool is_array, is_multisampled;
};

/* Fails unless the resource is a texture or a typed buffer. */
const struct lf_image_shape *lf_image_shape(struct lf_lowering *l,
                                            const struct lf_dxil_resource *resource);

/* signatures.c */

void lf_declare_signatures(struct lf_lowering *l);
void lf_execution_mode(struct lf_lowering *l, SpvExecutionMode mode);

/* An input built-in, declared on first use. */
uint32_t lf_builtin_input(struct lf_lowering *l, SpvBuiltIn builtin, uint32_t type);
uint32_t lf_load_builtin(struct lf_lowering *l, SpvBuiltIn builtin, uint32_t type);

#endif
