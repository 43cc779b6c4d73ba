/* SPDX-License-Identifier: MIT */

/* Writes a new shader module, one entry point after another. Both front ends use it.
 *
 * Values, types and labels are SPIR-V ids, and 0 is none. Instructions go to the end of the
 * current block, and calls nest as the expression does:
 *
 *    sum = lf_op(e, SpvOpIAdd, LF_I32, lf_op(e, SpvOpLoad, LF_I32, pointer), lf_uint(e, 1));
 *
 * C leaves the order of a function's arguments to the compiler, and that order would show in the
 * output. The macros here evaluate their operands from left to right. In a call of anything
 * else, at most one argument may use the emitter.
 */

#ifndef LF_SPIRV_EMIT_EMITTER_H
#define LF_SPIRV_EMIT_EMITTER_H

#include <spirv/unified1/GLSL.std.450.h>

#include "spirv/emit/features.h"
#include "spirv/emit/scalar.h"

#define LF_MAX_PENDING_OPERANDS 64

enum lf_control_flow {
   LF_STRUCTURED,
   LF_UNSTRUCTURED, /* the module declares SPV_FROG_unstructured_control_flow */
};

struct lf_emitter {
   struct lf_context *ctx;
   struct lf_spv_builder b;
   enum lf_control_flow control_flow;
   uint32_t glsl; /* the set of extended instructions */
   uint32_t scalar_types[LF_NUM_SCALARS];
   uint32_t small_words[64]; /* the commonest constants, by value, or 0 */

   /* Of the current entry point. */
   uint32_t function, label;
   uint32_t body; /* where its code starts, after the first label */
   lf_u32_vec interface;
   lf_u32_vec locals, prologue; /* these two are put before the body at the end */

   /* The operands of the instructions that nested macros have begun. */
   uint32_t operands[LF_MAX_PENDING_OPERANDS], num_operands;
};

/* Begins a module of SPIR-V 1.`minor_version`. lf_spv_finish() gives its words. */
struct lf_emitter *lf_emitter_create(struct lf_context *ctx, uint32_t minor_version,
                                     enum lf_control_flow control_flow);

/* Begins the function and its first block. */
void lf_begin_entry_point(struct lf_emitter *e);
void lf_end_entry_point(struct lf_emitter *e, SpvExecutionModel model, const char *name);

static inline uint32_t
lf_new_id(struct lf_emitter *e)
{
   return lf_spv_id(&e->b);
}

static inline void
lf_require(struct lf_emitter *e, SpvCapability capability)
{
   lf_spv_require(&e->b, capability);
}

/* Types and constants. Each is declared once, with the capability that it needs. */

uint32_t lf_type(struct lf_emitter *e, enum lf_scalar scalar);
/* With a count of 1, the scalar's own type. */
uint32_t lf_vector_type(struct lf_emitter *e, enum lf_scalar scalar, uint32_t count);
uint32_t lf_array_type(struct lf_emitter *e, enum lf_scalar scalar, uint32_t length);

uint32_t lf_constant(struct lf_emitter *e, enum lf_scalar scalar, uint64_t bits);
/* The type must hold the value exactly. */
uint32_t lf_float(struct lf_emitter *e, enum lf_scalar scalar, double value);

static inline uint32_t
lf_uint(struct lf_emitter *e, uint32_t value)
{
   if (value >= LF_ARRAY_SIZE(e->small_words))
      return lf_constant(e, LF_I32, value);
   if (!e->small_words[value])
      e->small_words[value] = lf_constant(e, LF_I32, value);
   return e->small_words[value];
}

static inline uint32_t
lf_bool(struct lf_emitter *e, bool value)
{
   return lf_spv_bool(&e->b, value);
}

/* A word that the pipeline may set. */
uint32_t lf_specialization_constant(struct lf_emitter *e, uint32_t id, uint32_t otherwise);

/* Variables of the entry point. `type` is that of what they hold. */

uint32_t lf_declare(struct lf_emitter *e, SpvStorageClass storage, uint32_t type);
uint32_t lf_declare_local(struct lf_emitter *e, uint32_t type);
/* `initializer` may be 0. */
uint32_t lf_declare_private(struct lf_emitter *e, uint32_t type, uint32_t initializer);

/* A private array whose id the code has used before its length was known. */
void lf_declare_late_array(struct lf_emitter *e, uint32_t id, uint32_t element, uint32_t length);

/* Blocks */

void lf_start_block(struct lf_emitter *e, uint32_t label);
/* Branches to a block, and starts it. */
void lf_continue_at(struct lf_emitter *e, uint32_t label);

/* What is emitted between these two runs only if the condition holds. The first returns the label
 * that the second takes.
 */
uint32_t lf_begin_if(struct lf_emitter *e, uint32_t condition);
void lf_end_if(struct lf_emitter *e, uint32_t after);

/* The end of the code so far, in words. */
static inline uint32_t
lf_position(const struct lf_emitter *e)
{
   return e->b.sections[LF_SPV_CODE].count;
}

/* Moves the code since that position to the start of the function, to dominate all the rest. */
void lf_hoist(struct lf_emitter *e, uint32_t position);

/* Instructions whose operands are in an array. */

static inline uint32_t
lf_value_from(struct lf_emitter *e, SpvOp op, uint32_t type, const uint32_t *words, size_t count)
{
   return lf_spv_value(&e->b, op, type, words, count);
}

static inline void
lf_do_from(struct lf_emitter *e, SpvOp op, const uint32_t *words, size_t count)
{
   lf_spv_add(&e->b, LF_SPV_CODE, op, words, count);
}

#define lf_do_alone(e, op) lf_do_from(e, op, NULL, 0)

/* Instructions whose operands are listed. */

/* One whose result is a scalar. */
#define lf_op(e, op, scalar, ...) lf_finish_op(e, op, scalar, LF_IN_ORDER(e, __VA_ARGS__))
/* One of GLSL.std.450, whose result is a scalar. */
#define lf_glsl(e, op, scalar, ...) lf_op(e, SpvOpExtInst, scalar, (e)->glsl, op, __VA_ARGS__)
/* One whose result has any type. */
#define lf_value(e, op, type, ...) lf_finish_value(e, op, LF_IN_ORDER(e, type, __VA_ARGS__))
/* One that has no result. */
#define lf_do(e, op, ...) lf_finish_code(e, op, LF_IN_ORDER(e, __VA_ARGS__))
/* A pointer to a `type`, from a base and indices. */
#define lf_access(e, storage, type, ...) \
   lf_finish_access(e, storage, LF_IN_ORDER(e, type, __VA_ARGS__))
/* More operands for the last instruction, which starts at `position`. */
#define lf_extend(e, position, ...) lf_finish_extension(e, position, LF_IN_ORDER(e, __VA_ARGS__))
/* A type that has operands. */
#define lf_compound_type(e, op, ...) lf_finish_type(e, op, LF_IN_ORDER(e, __VA_ARGS__))

/* These two take literals. */
#define lf_decorate(e, id, ...) lf_spv_decorate(&(e)->b, id, LF_WORDS(__VA_ARGS__))
#define lf_mode(e, ...) \
   lf_spv_add(&(e)->b, LF_SPV_MODES, SpvOpExecutionMode, LF_WORDS((e)->function, __VA_ARGS__))

/* The rest serves the macros above. LF_IN_ORDER() pushes each operand, with comma operators
 * between them, and gives their number. An lf_finish function pops that many.
 */

static inline void
lf_push_operand(struct lf_emitter *e, uint32_t word)
{
   assert(e->num_operands < LF_MAX_PENDING_OPERANDS);
   e->operands[e->num_operands++] = word;
}

#define LF_PUSH_1(e, a)      lf_push_operand(e, a)
#define LF_PUSH_2(e, a, ...) lf_push_operand(e, a), LF_PUSH_1(e, __VA_ARGS__)
#define LF_PUSH_3(e, a, ...) lf_push_operand(e, a), LF_PUSH_2(e, __VA_ARGS__)
#define LF_PUSH_4(e, a, ...) lf_push_operand(e, a), LF_PUSH_3(e, __VA_ARGS__)
#define LF_PUSH_5(e, a, ...) lf_push_operand(e, a), LF_PUSH_4(e, __VA_ARGS__)
#define LF_PUSH_6(e, a, ...) lf_push_operand(e, a), LF_PUSH_5(e, __VA_ARGS__)
#define LF_PUSH_7(e, a, ...) lf_push_operand(e, a), LF_PUSH_6(e, __VA_ARGS__)
#define LF_PUSH_8(e, a, ...) lf_push_operand(e, a), LF_PUSH_7(e, __VA_ARGS__)

#define LF_NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define LF_PUSH_N(e, n, ...)                         (LF_PUSH_##n(e, __VA_ARGS__), n)
#define LF_PUSH_ALL(e, n, ...)                       LF_PUSH_N(e, n, __VA_ARGS__)
#define LF_IN_ORDER(e, ...) \
   LF_PUSH_ALL(e, LF_NINTH(__VA_ARGS__, 8, 7, 6, 5, 4, 3, 2, 1, 0), __VA_ARGS__)

uint32_t lf_finish_op(struct lf_emitter *e, SpvOp op, enum lf_scalar scalar, uint32_t count);
uint32_t lf_finish_value(struct lf_emitter *e, SpvOp op, uint32_t count);
void lf_finish_code(struct lf_emitter *e, SpvOp op, uint32_t count);
uint32_t lf_finish_access(struct lf_emitter *e, SpvStorageClass storage, uint32_t count);
void lf_finish_extension(struct lf_emitter *e, uint32_t position, uint32_t count);
uint32_t lf_finish_type(struct lf_emitter *e, SpvOp op, uint32_t count);

#endif
