/* SPDX-License-Identifier: MIT */

/* Lowering to SPIR-V, block for block. Every integer is unsigned there, as LLVM's
 * have no sign. Only scalars become SPIR-V values: what a struct, a pointer or a
 * handle stands for is remembered, and is looked up again at each use. Calls are
 * inlined, and each entry point has variables of its own.
 */

#ifndef LF_DXIL_LOWER_H
#define LF_DXIL_LOWER_H

#include <spirv/unified1/GLSL.std.450.h>

#include "dxil/root_signature.h"
#include "spirv/features.h"

#define LF_MAX_MEMBERS 8 /* of the struct that an operation gives */
#define LF_ALL_MEMBERS UINT8_MAX

struct lf_scalar_value {
   enum lf_scalar type;
   uint32_t id;
   uint8_t odd_width; /* of an integer that is narrower than `type`, whose other bits are 0 */
};

/* A variable, as a flat array of scalars of one size, or a library's resource. */
struct lf_memory {
   uint32_t variable;
   SpvStorageClass storage;
   enum lf_scalar element;
   uint32_t length;  /* in elements */
   uint32_t granule; /* the bytes that pointers into it count in: an element, or a part of one */
   struct lf_binding *binding;

   /* The handles that are stored in it are in a second variable: see handle_choice.c. */
   struct lf_choice *choice;
   uint32_t handles;
};

/* It points at the sum of the three. The ids may be 0. */
struct lf_pointer {
   struct lf_memory *memory;
   uint32_t index;
   uint32_t offset;    /* a number */
   uint32_t offset_id; /* takes its place after a phi */
};

/* The variables through which a resource is seen. They share its binding. */
enum lf_view {
   LF_VIEW_PLAIN,
   LF_VIEW_16_BIT,
   LF_VIEW_64_BIT,
   LF_VIEW_TEXEL_ATOMICS,
   LF_VIEW_RESIDENCY, /* a raw or structured buffer as texels, which alone can report it */
   LF_VIEW_COUNTER,   /* has a binding of its own */
   LF_NUM_VIEWS,
};

struct lf_binding {
   const struct lf_dxil_resource *resource;
   uint32_t number; /* among the program's resources */
   enum lf_dxil_source source;
   const struct lf_root_range *range; /* where a root signature has it */
   bool is_local, is_used;
   bool has_mixed_channels; /* in a heap: it stands for texels of different lengths */

   uint32_t variables[LF_NUM_VIEWS];
   uint32_t types[LF_NUM_VIEWS]; /* of one descriptor */
};

struct lf_handle {
   struct lf_binding *binding; /* NULL for one from a heap, until it is annotated */
   uint32_t index;             /* the id of the index into an array of descriptors, or 0 */
   bool is_non_uniform;

   /* In place of a binding, where the resource is known only at run time. */
   bool is_annotated;
   uint32_t which; /* the id of the resource's number */
   const struct lf_choice *choice;
   const struct lf_dxil_resource *kind; /* as which it reads the heap, or NULL */
};

/* The choices of all entry points. They last from one attempt at lowering to the next. */
struct lf_choices {
   LF_VEC(struct lf_choice *) all;
   uint32_t num_taken;
   bool were_incomplete;
};

enum lf_lowered_kind {
   LF_LOWERED_NOT_YET,
   LF_LOWERED_SCALAR,
   LF_LOWERED_STRUCT, /* or a vector, or any aggregate: a list of scalars */
   LF_LOWERED_POINTER,
   LF_LOWERED_HANDLE,
   LF_LOWERED_QUERY,
};

struct lf_lowered {
   enum lf_lowered_kind kind;
   uint8_t members_used; /* a bit for each member of a struct that is extracted */
   bool escapes;         /* a ray query that is used as a number */
   union {
      struct lf_scalar_value scalar;
      struct {
         struct lf_scalar_value *members;
         uint32_t num_members;
         bool is_nested; /* so its members are not those of its type */
      };
      struct lf_pointer pointer;
      struct lf_handle handle;
      struct {
         uint32_t variable, flags;
      } query;
   };
};

/* A value, and the block from which it comes to a join. */
struct lf_arrival {
   struct lf_lowered value;
   uint32_t label;
};

typedef LF_VEC(struct lf_arrival) lf_arrival_vec;

/* Where an element of a signature is. */
struct lf_stage_variable {
   uint32_t variable; /* or 0 */
   SpvStorageClass storage;
   enum lf_dxil_numbers numbers;
   bool is_bool;
   bool is_arrayed;       /* its first index is a vertex or a primitive */
   uint32_t length;       /* of each row's vector, or 0 if the variable is an array of scalars */
   uint32_t first_scalar; /* in such an array */
   uint32_t num_rows;     /* of the element that it holds */
   bool is_reversed;      /* its last row comes first */
};

/* Later stages read a system value from its location where Vulkan hides the built-in. */
struct lf_stage_element {
   struct lf_stage_variable located, builtin;
   struct lf_stage_variable last_rows; /* those of a patch's constants that `located` lacks */
};

struct lf_builtin {
   SpvBuiltIn builtin;
   SpvStorageClass storage;
   uint32_t variable;
};

#define LF_WHOLE_VALUE UINT32_MAX

/* The state of one entry point. The builder is handed on to the next. */
struct lf_lowering {
   struct lf_context *ctx;
   const struct lf_dxil_options *options;
   struct lf_ir_module *ir;
   const struct lf_dxil_program *program;
   const struct lf_dxil_shader *shader;
   struct lf_spv_builder b;
   const char **operations; /* by opcode: the names of those that are used */

   uint32_t entry_point, glsl;
   uint32_t attributes; /* of the entry point's function */
   uint32_t scalar_types[LF_F64 + 1];
   bool has_precise[LF_F64 + 1]; /* by type: some arithmetic on it is precise */
   lf_u32_vec interface;
   lf_u32_vec locals;   /* the function's OpVariables */
   lf_u32_vec prologue; /* what follows them */

   struct lf_lowered *globals, *values;         /* the module's, and those of the body at hand */
   const struct lf_ir_instruction *instruction; /* the one at hand */
   uint32_t component;                          /* of a vector, or LF_WHOLE_VALUE */
   uint32_t label;                              /* of the SPIR-V block being written */
   uint32_t call_depth, num_inlined_values;
   bool is_in_loop;  /* the instruction, or a call that leads to it; known only with waves */
   bool steers_loop; /* the instruction's result may decide when a loop ends */
   bool has_waves;   /* some function of the module may have a wave operation */
   struct lf_choices *choices;
   LF_VEC(struct lf_dxil_loop) ambiguous_loops;

   LF_VEC(struct lf_binding *) bindings; /* by resource, and then those of the heaps */
   uint32_t root_arguments[2];           /* the global and the local variable */
   uint32_t root_block, root_block_type; /* its address as two words, and a pointer type */
   bool has_coherent_uavs, has_ordered_views, has_quads;
   bool reads_start_instance, takes_derivatives;

   struct lf_stage_element *inputs, *outputs, *third;
   LF_VEC(struct lf_builtin) builtins;
   uint32_t sample_count, sample_positions;

   uint32_t payload_global; /* what DispatchMesh sends, plus one */
   struct lf_memory *task_payload, *hit_attributes;
   uint32_t queries, num_queries; /* the array of those that escape */
   uint32_t *temporaries;         /* the variables of shader model 5's registers */
   struct lf_nvidia_state *nvidia;
};

static inline bool
lf_is_in(const struct lf_lowering *l, uint32_t stages)
{
   return stages >> l->shader->stage & 1;
}

/* lower.c */

/* A variable of the module that the entry point uses. */
uint32_t lf_declare(struct lf_lowering *l, SpvStorageClass storage, uint32_t type);
/* One of the entry point's function. */
uint32_t lf_declare_local(struct lf_lowering *l, uint32_t type);
/* `initializer` may be 0. */
uint32_t lf_declare_private(struct lf_lowering *l, uint32_t type, uint32_t initializer);

#define lf_mode(l, ...) \
   lf_spv_add(&(l)->b, LF_SPV_MODES, SpvOpExecutionMode, LF_WORDS((l)->entry_point, __VA_ARGS__))
#define lf_decorate(l, id, ...)   lf_spv_decorate(&(l)->b, id, LF_WORDS(__VA_ARGS__))
#define lf_require(l, capability) lf_spv_require(&(l)->b, capability)

/* lower_values.c */

uint32_t lf_type(struct lf_lowering *l, enum lf_scalar scalar);
uint32_t lf_vector_type(struct lf_lowering *l, enum lf_scalar scalar, uint32_t count);
uint32_t lf_numbers_type(struct lf_lowering *l, enum lf_dxil_numbers numbers);
enum lf_scalar lf_integer_of_size(enum lf_scalar scalar);
const struct lf_ir_type *lf_pointee(struct lf_lowering *l, uint32_t pointer_type);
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

#define lf_do_alone(l, op) lf_spv_add(&(l)->b, LF_SPV_CODE, op, NULL, 0)

/* With a count of 1, the scalar itself. */
uint32_t lf_vector(struct lf_lowering *l, uint32_t scalar_type, const uint32_t *ids,
                   uint32_t count);

uint32_t lf_bitcast(struct lf_lowering *l, struct lf_scalar_value value, enum lf_scalar to);

/* Between an integer of an odd width and one that fills its scalar. Others pass as they are. */
uint32_t lf_extend_sign(struct lf_lowering *l, struct lf_scalar_value value);
struct lf_scalar_value lf_narrow(struct lf_lowering *l, struct lf_scalar_value value);

/* Between 64 bits and two words, the low one first. */
void lf_split_words(struct lf_lowering *l, uint32_t id, uint32_t words[2]);
uint32_t lf_join_words(struct lf_lowering *l, enum lf_scalar type, uint32_t low, uint32_t high);

/* Between a value of the shader and the 32 bits that hold it outside. */
uint32_t lf_from_stored(struct lf_lowering *l, uint32_t id, enum lf_dxil_numbers numbers,
                        enum lf_scalar to);
uint32_t lf_to_stored(struct lf_lowering *l, struct lf_scalar_value value,
                      enum lf_dxil_numbers numbers);

/* Floating-point arithmetic that is kept as written if the instruction is precise. */
uint32_t lf_arithmetic(struct lf_lowering *l, SpvOp op, enum lf_scalar scalar, uint32_t left,
                       uint32_t right);

/* A value's entry in the table, whether or not it has been lowered. */
struct lf_lowered *lf_entry(struct lf_lowering *l, uint32_t value);
const struct lf_lowered *lf_get_any(struct lf_lowering *l, uint32_t value);

/* These fail unless the value is of that kind. `type` may be LF_NOT_SCALAR for any. */
const struct lf_lowered *lf_get(struct lf_lowering *l, uint32_t value, enum lf_lowered_kind kind);
struct lf_scalar_value lf_get_scalar(struct lf_lowering *l, uint32_t value, enum lf_scalar type);

/* The result of the instruction at hand. */
struct lf_lowered *lf_result(struct lf_lowering *l, enum lf_lowered_kind kind);
struct lf_scalar_value *lf_result_members(struct lf_lowering *l, uint32_t count);
void lf_set_result(struct lf_lowering *l, enum lf_scalar type, uint32_t id);
void lf_set_scalar(struct lf_lowering *l, struct lf_scalar_value value);
void lf_set_member(struct lf_lowering *l, uint32_t member, enum lf_scalar type, uint32_t id);
/* Gives 0 for what an operation has not set of its result. */
void lf_complete_result(struct lf_lowering *l);
bool lf_is_member_used(struct lf_lowering *l, uint32_t member);

/* Bounds the tables, which calls can make grow exponentially. */
void lf_count_values(struct lf_lowering *l, uint32_t count);

/* lower_function.c */

/* Lowers a function from the block at hand on. Unless its returns `end_shader`,
 * they lead to a new block, and this gives their value.
 */
struct lf_lowered lf_lower_function(struct lf_lowering *l, uint32_t function,
                                    const struct lf_lowered *args, bool end_shader);
void lf_start_block(struct lf_lowering *l, uint32_t label);

/* What is lowered between these two runs only if the condition holds. */
uint32_t lf_begin_if(struct lf_lowering *l, uint32_t condition);
void lf_end_if(struct lf_lowering *l, uint32_t after);

/* lower_choice.c: a phi or a select chooses each of a value's parts. */

uint32_t lf_num_parts(const struct lf_lowered *value);
/* Fails unless the value can be chosen in place of `model`. */
struct lf_scalar_value lf_get_part(struct lf_lowering *l, const struct lf_lowered *value,
                                   const struct lf_lowered *model, uint32_t part);
/* A value like `model`, all of whose parts must be set. `choice` is for a handle. */
struct lf_lowered lf_value_like(struct lf_lowering *l, const struct lf_lowered *model,
                                struct lf_choice *choice);
/* Adds a handle to the choice, which it makes if that is NULL. Other values need none. */
struct lf_choice *lf_offer(struct lf_lowering *l, struct lf_choice *choice,
                           const struct lf_lowered *value);
void lf_set_part(struct lf_lowering *l, struct lf_lowered *value, uint32_t part, uint32_t id);
void lf_lower_select(struct lf_lowering *l);
/* Starts the block, with phis for the values that arrive there. */
struct lf_lowered lf_join_values(struct lf_lowering *l, uint32_t label,
                                 const lf_arrival_vec *arrivals);

/* handle_choice.c */

struct lf_handle lf_null_handle(void);
bool lf_is_handle_type(struct lf_lowering *l, const struct lf_ir_type *type);
struct lf_choice *lf_next_choice(struct lf_lowering *l);
void lf_offer_handle(struct lf_lowering *l, struct lf_choice *choice,
                     const struct lf_handle *handle);
/* Its index must be set, and if it has a choice, which resource it is. */
struct lf_handle lf_chosen_handle(struct lf_lowering *l, struct lf_choice *choice);
void lf_set_chosen_index(struct lf_lowering *l, struct lf_handle *handle, uint32_t index);
uint32_t lf_which_resource(struct lf_lowering *l, const struct lf_handle *handle);
void lf_store_handle(struct lf_lowering *l, struct lf_pointer pointer,
                     const struct lf_handle *handle);
struct lf_handle lf_load_handle(struct lf_lowering *l, struct lf_pointer pointer);

/* lower_vector.c */

/* Calls `lower` once, or if the operand is a vector once for each component. */
void lf_lower_components(struct lf_lowering *l, uint32_t operand,
                         void (*lower)(struct lf_lowering *l));
void lf_lower_extract(struct lf_lowering *l);
void lf_lower_extract_element(struct lf_lowering *l);
void lf_lower_insert_element(struct lf_lowering *l);
void lf_lower_shuffle(struct lf_lowering *l);

/* lower_alu.c */

void lf_lower_binary(struct lf_lowering *l);
void lf_lower_compare(struct lf_lowering *l);
void lf_lower_cast(struct lf_lowering *l);

/* D3D clamps to the integer's range, and gives 0 for NaN. */
uint32_t lf_float_to_integer(struct lf_lowering *l, struct lf_scalar_value value, enum lf_scalar to,
                             bool is_signed);

/* variables.c */

void lf_lower_alloca(struct lf_lowering *l);
struct lf_memory *lf_declare_global(struct lf_lowering *l, uint32_t value);

/* The bits of each scalar of a constant, which must fit the type. */
const uint64_t *lf_constant_leaves(struct lf_lowering *l, uint32_t value,
                                   const struct lf_ir_type *type);

/* For what one shader hands to another. It is in words, so they agree on its layout. */
struct lf_memory *lf_declare_payload(struct lf_lowering *l, SpvStorageClass storage,
                                     const struct lf_ir_type *type);

/* lower_address.c */

/* Of a global, or of a constant expression on one. */
struct lf_pointer lf_constant_pointer(struct lf_lowering *l, uint32_t value);
struct lf_pointer lf_get_pointer(struct lf_lowering *l, uint32_t value);
void lf_lower_gep(struct lf_lowering *l);
void lf_lower_pointer_cast(struct lf_lowering *l);

/* The id of the number of granules from the variable's start to `bytes` past the pointer. */
uint32_t lf_granule_index(struct lf_lowering *l, struct lf_pointer pointer, uint32_t bytes);
/* Whether the options ask that accesses to it stay in its bounds. */
bool lf_is_guarded(const struct lf_lowering *l, const struct lf_memory *memory);

/* lower_access.c */

void lf_copy_memory(struct lf_lowering *l, struct lf_pointer to, struct lf_pointer from,
                    const struct lf_ir_type *type);
void lf_lower_load(struct lf_lowering *l);
void lf_lower_store(struct lf_lowering *l);
void lf_lower_atomic(struct lf_lowering *l);
void lf_lower_compare_exchange(struct lf_lowering *l);

/* lower_call.c */

void lf_lower_call(struct lf_lowering *l);

/* placement.c */

/* Finds where the resource is, the first time. */
void lf_use_binding(struct lf_lowering *l, struct lf_binding *binding);
/* Whether its descriptor is one of an array. */
bool lf_is_array(const struct lf_binding *binding);

/* The handle to the resource's element `index` + `offset`. `index` is an id, or 0. */
struct lf_handle lf_make_handle(struct lf_lowering *l, struct lf_binding *binding, uint32_t index,
                                uint32_t offset, bool is_non_uniform);
struct lf_binding *lf_heap_binding(struct lf_lowering *l, const struct lf_dxil_resource *resource);
void lf_decorate_binding(struct lf_lowering *l, const struct lf_binding *binding,
                         enum lf_view view);

void lf_check_placements(struct lf_lowering *l);

/* root_arguments.c */

/* The word of the binding's root argument at `index`, which is an id. */
uint32_t lf_load_root_word(struct lf_lowering *l, const struct lf_binding *binding, uint32_t index);
uint32_t lf_load_root_address(struct lf_lowering *l, const struct lf_binding *binding);

/* Has a vertex shader hand the offset on, if the options ask for that. */
void lf_pass_root_offset(struct lf_lowering *l);

/* bindings.c */

/* A pointer into a handle's buffer: to the element at `index`, which is a `type`. */
uint32_t lf_buffer_pointer(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view,
                           uint32_t type, uint32_t index);
/* A pointer to the handle's image, sampler or block. */
uint32_t lf_descriptor_pointer(struct lf_lowering *l, const struct lf_handle *handle,
                               enum lf_view view);
uint32_t lf_load_descriptor(struct lf_lowering *l, const struct lf_handle *handle,
                            enum lf_view view);
uint32_t lf_mark_non_uniform(struct lf_lowering *l, uint32_t id, bool is_non_uniform);
void lf_finish_bindings(struct lf_lowering *l);

static inline bool
lf_is_plain_buffer(const struct lf_dxil_resource *resource)
{
   return resource->shape == LF_SHAPE_RAW_BUFFER || resource->shape == LF_SHAPE_STRUCTURED_BUFFER;
}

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

/* builtins.c */

/* It is declared on first use. */
uint32_t lf_declare_builtin(struct lf_lowering *l, SpvStorageClass storage, SpvBuiltIn builtin,
                            uint32_t type);
uint32_t lf_load_builtin(struct lf_lowering *l, SpvBuiltIn builtin, uint32_t type);

/* stages.c */

/* Lowers the entry point's function, and declares it with its modes. */
void lf_lower_entry_point(struct lf_lowering *l);

/* Has a group's threads form quads as D3D's do. Returns false if its size allows none. */
bool lf_form_quads(struct lf_lowering *l);

#endif
