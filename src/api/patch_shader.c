/* SPDX-License-Identifier: MIT */

/* The compute shader that copies the arguments of indirect and predicated draws:
 *
 *    if (i < count) {
 *       skips = has a flag that skips && (predicate == 0) is as that flag says
 *       to = destination + i * destination_stride, from = source + i * source_stride
 *       to[0] = from[0], to[1] = skips ? 0 : from[1], to[2] = from[2], to[3] = from[3]
 *       last = is indexed ? 4 : 3
 *       to[last] = clears ? 0 : from[last]
 *    }
 */

#include "api/result.h"
#include "spirv/emit/idioms.h"

#define INSTANCE_COUNT_WORD 1
#define DRAW_WORDS          4

#define FIELD(name) (offsetof(struct lf_patch, name) / sizeof(uint32_t))

struct writer {
   struct lf_emitter *e;
   uint32_t constants, buffer; /* a variable, and a type of pointer */
};

static uint32_t
word_pointer(struct writer *w, SpvStorageClass storage, uint32_t block, uint32_t index)
{
   return lf_access(w->e, storage, lf_type(w->e, LF_I32), block, lf_uint(w->e, 0), index);
}

static uint32_t
field(struct writer *w, uint32_t index)
{
   return lf_op(w->e, SpvOpLoad, LF_I32,
                word_pointer(w, SpvStorageClassPushConstant, w->constants, lf_uint(w->e, index)));
}

static uint32_t
has_flag(struct writer *w, uint32_t flag)
{
   const uint32_t bits =
      lf_op(w->e, SpvOpBitwiseAnd, LF_I32, field(w, FIELD(flags)), lf_uint(w->e, flag));
   return lf_op(w->e, SpvOpINotEqual, LF_BOOL, bits, lf_uint(w->e, 0));
}

static uint32_t
address(struct writer *w, uint32_t index)
{
   const uint32_t low = field(w, index);
   return lf_value(w->e, SpvOpCompositeConstruct, lf_vector_type(w->e, LF_I32, 2), low,
                   field(w, index + 1));
}

/* A place in memory, as an index of words from an address on. */
struct place {
   uint32_t address, start;
};

static struct place
arguments_at(struct writer *w, uint32_t address_field, uint32_t stride_field, uint32_t draw)
{
   const uint32_t stride =
      lf_op(w->e, SpvOpUDiv, LF_I32, field(w, stride_field), lf_uint(w->e, sizeof(uint32_t)));
   const uint32_t start = lf_op(w->e, SpvOpIMul, LF_I32, stride, draw);
   return (struct place){address(w, address_field), start};
}

static uint32_t
pointer_to(struct writer *w, struct place place, uint32_t index)
{
   const uint32_t block = lf_value(w->e, SpvOpBitcast, w->buffer, place.address);
   return word_pointer(w, SpvStorageClassPhysicalStorageBuffer, block,
                       lf_op(w->e, SpvOpIAdd, LF_I32, place.start, index));
}

static uint32_t
load(struct writer *w, struct place place, uint32_t index)
{
   return lf_op(w->e, SpvOpLoad, LF_I32, pointer_to(w, place, index), SpvMemoryAccessAlignedMask,
                sizeof(uint32_t));
}

static void
store(struct writer *w, struct place place, uint32_t index, uint32_t id)
{
   lf_do(w->e, SpvOpStore, pointer_to(w, place, index), id, SpvMemoryAccessAlignedMask,
         sizeof(uint32_t));
}

static void
apply_predicate(struct writer *w, struct place to)
{
   const uint32_t after =
      lf_begin_if(w->e, has_flag(w, LF_PATCH_SKIP_IF_ZERO | LF_PATCH_SKIP_IF_NONZERO));
   const uint32_t zero = lf_uint(w->e, 0);
   const struct place predicate = {address(w, FIELD(predicate)), zero};
   const uint32_t low = load(w, predicate, zero);
   const uint32_t bits =
      lf_op(w->e, SpvOpBitwiseOr, LF_I32, low, load(w, predicate, lf_uint(w->e, 1)));
   const uint32_t is_zero = lf_op(w->e, SpvOpIEqual, LF_BOOL, bits, zero);
   const uint32_t if_zero = has_flag(w, LF_PATCH_SKIP_IF_ZERO);
   const uint32_t if_nonzero = has_flag(w, LF_PATCH_SKIP_IF_NONZERO);

   const uint32_t skipped =
      lf_begin_if(w->e, lf_op(w->e, SpvOpSelect, LF_BOOL, is_zero, if_zero, if_nonzero));
   store(w, to, lf_uint(w->e, INSTANCE_COUNT_WORD), zero);
   lf_end_if(w->e, skipped);
   lf_end_if(w->e, after);
}

static void
patch_draw(struct writer *w, uint32_t draw)
{
   const struct place from = arguments_at(w, FIELD(source), FIELD(source_stride), draw);
   const struct place to = arguments_at(w, FIELD(destination), FIELD(destination_stride), draw);

   for (uint32_t i = 0; i < DRAW_WORDS; i++) {
      const uint32_t index = lf_uint(w->e, i);
      store(w, to, index, load(w, from, index));
   }

   const uint32_t is_indexed = has_flag(w, LF_PATCH_INDEXED);
   const uint32_t longer = lf_uint(w->e, DRAW_WORDS), shorter = lf_uint(w->e, DRAW_WORDS - 1);
   const uint32_t last = lf_op(w->e, SpvOpSelect, LF_I32, is_indexed, longer, shorter);
   const uint32_t start = load(w, from, last);
   const uint32_t clears = has_flag(w, LF_PATCH_CLEAR_START_INSTANCE);

   store(w, to, last, lf_op(w->e, SpvOpSelect, LF_I32, clears, lf_uint(w->e, 0), start));
   apply_predicate(w, to);
}

static void
make_shader(struct lf_context *ctx, struct lf_context *kept, void *result, const void *arguments)
{
   struct lf_emitter *e = lf_emitter_create(ctx, 5, LF_STRUCTURED);
   const uint32_t word = lf_type(e, LF_I32), triple = lf_vector_type(e, LF_I32, 3);
   const uint32_t num_fields = sizeof(struct lf_patch) / sizeof(uint32_t);
   struct writer w = {e};

   lf_spv_use_addresses(&e->b);
   lf_begin_entry_point(e);
   lf_mode(e, SpvExecutionModeLocalSize, LF_PATCH_GROUP_SIZE, 1, 1);
   w.constants = lf_declare(e, SpvStorageClassPushConstant,
                            lf_spv_block_type(&e->b, word, sizeof(uint32_t), num_fields));
   w.buffer = lf_spv_pointer_type(&e->b, SpvStorageClassPhysicalStorageBuffer,
                                  lf_spv_block_type(&e->b, word, sizeof(uint32_t), 0));

   const uint32_t id = lf_declare(e, SpvStorageClassInput, triple);
   lf_decorate(e, id, SpvDecorationBuiltIn, SpvBuiltInGlobalInvocationId);

   const uint32_t draw =
      lf_op(e, SpvOpCompositeExtract, LF_I32, lf_value(e, SpvOpLoad, triple, id), 0);
   const uint32_t after =
      lf_begin_if(e, lf_op(e, SpvOpULessThan, LF_BOOL, draw, field(&w, FIELD(count))));
   patch_draw(&w, draw);
   lf_end_if(e, after);
   lf_do_alone(e, SpvOpReturn);
   lf_end_entry_point(e, SpvExecutionModelGLCompute, "main");

   const lf_u32_vec words = lf_spv_finish(ctx, &e->b);
   *(struct lf_shader *)result = lf_keep_shader(kept, lf_spv_bytes(&words), NULL);
}

const struct lf_shader *
lf_patch_shader(struct lf_error *error)
{
   return lf_make_result(sizeof(struct lf_shader), make_shader, NULL, error);
}
