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
#include "spirv/builder.h"

#define INSTANCE_COUNT_WORD 1
#define DRAW_WORDS          4

#define FIELD(name) (offsetof(struct lf_patch, name) / sizeof(uint32_t))

struct writer {
   struct lf_spv_builder b;
   uint32_t word, truth, pair;
   uint32_t constants, buffer; /* a variable, and a type of pointer */
};

#define value(w, op, type, ...) lf_spv_value(&(w)->b, op, (w)->type, LF_WORDS(__VA_ARGS__))
#define code(w, op, ...)        lf_spv_add(&(w)->b, LF_SPV_CODE, op, LF_WORDS(__VA_ARGS__))
#define number(w, n)            lf_spv_uint(&(w)->b, n)

static uint32_t
word_pointer(struct writer *w, SpvStorageClass storage, uint32_t block, uint32_t index)
{
   return lf_spv_value(&w->b, SpvOpAccessChain, lf_spv_pointer_type(&w->b, storage, w->word),
                       LF_WORDS(block, number(w, 0), index));
}

static uint32_t
field(struct writer *w, uint32_t index)
{
   return value(w, SpvOpLoad, word,
                word_pointer(w, SpvStorageClassPushConstant, w->constants, number(w, index)));
}

static uint32_t
has_flag(struct writer *w, uint32_t flag)
{
   const uint32_t bits = value(w, SpvOpBitwiseAnd, word, field(w, FIELD(flags)), number(w, flag));
   return value(w, SpvOpINotEqual, truth, bits, number(w, 0));
}

static uint32_t
address(struct writer *w, uint32_t index)
{
   const uint32_t low = field(w, index);
   return value(w, SpvOpCompositeConstruct, pair, low, field(w, index + 1));
}

/* A place in memory, as an index of words from an address on. */
struct place {
   uint32_t address, start;
};

static struct place
arguments_at(struct writer *w, uint32_t address_field, uint32_t stride_field, uint32_t draw)
{
   const uint32_t stride =
      value(w, SpvOpUDiv, word, field(w, stride_field), number(w, sizeof(uint32_t)));
   const uint32_t start = value(w, SpvOpIMul, word, stride, draw);
   return (struct place){address(w, address_field), start};
}

static uint32_t
pointer_to(struct writer *w, struct place place, uint32_t index)
{
   const uint32_t block = value(w, SpvOpBitcast, buffer, place.address);
   return word_pointer(w, SpvStorageClassPhysicalStorageBuffer, block,
                       value(w, SpvOpIAdd, word, place.start, index));
}

static uint32_t
load(struct writer *w, struct place place, uint32_t index)
{
   return value(w, SpvOpLoad, word, pointer_to(w, place, index), SpvMemoryAccessAlignedMask,
                sizeof(uint32_t));
}

static void
store(struct writer *w, struct place place, uint32_t index, uint32_t id)
{
   code(w, SpvOpStore, pointer_to(w, place, index), id, SpvMemoryAccessAlignedMask,
        sizeof(uint32_t));
}

/* Returns the label of the block after it. */
static uint32_t
begin_if(struct writer *w, uint32_t condition)
{
   const uint32_t then = lf_spv_id(&w->b), after = lf_spv_id(&w->b);

   code(w, SpvOpSelectionMerge, after, SpvSelectionControlMaskNone);
   code(w, SpvOpBranchConditional, condition, then, after);
   code(w, SpvOpLabel, then);
   return after;
}

static void
end_if(struct writer *w, uint32_t after)
{
   code(w, SpvOpBranch, after);
   code(w, SpvOpLabel, after);
}

static void
apply_predicate(struct writer *w, struct place to)
{
   const uint32_t after =
      begin_if(w, has_flag(w, LF_PATCH_SKIP_IF_ZERO | LF_PATCH_SKIP_IF_NONZERO));
   const struct place predicate = {address(w, FIELD(predicate)), number(w, 0)};
   const uint32_t low = load(w, predicate, number(w, 0));
   const uint32_t bits = value(w, SpvOpBitwiseOr, word, low, load(w, predicate, number(w, 1)));
   const uint32_t is_zero = value(w, SpvOpIEqual, truth, bits, number(w, 0));
   const uint32_t if_zero = has_flag(w, LF_PATCH_SKIP_IF_ZERO);
   const uint32_t if_nonzero = has_flag(w, LF_PATCH_SKIP_IF_NONZERO);

   const uint32_t skipped = begin_if(w, value(w, SpvOpSelect, truth, is_zero, if_zero, if_nonzero));
   store(w, to, number(w, INSTANCE_COUNT_WORD), number(w, 0));
   end_if(w, skipped);
   end_if(w, after);
}

static void
patch_draw(struct writer *w, uint32_t draw)
{
   const struct place from = arguments_at(w, FIELD(source), FIELD(source_stride), draw);
   const struct place to = arguments_at(w, FIELD(destination), FIELD(destination_stride), draw);

   for (uint32_t i = 0; i < DRAW_WORDS; i++)
      store(w, to, number(w, i), load(w, from, number(w, i)));

   const uint32_t is_indexed = has_flag(w, LF_PATCH_INDEXED);
   const uint32_t longer = number(w, DRAW_WORDS), shorter = number(w, DRAW_WORDS - 1);
   const uint32_t last = value(w, SpvOpSelect, word, is_indexed, longer, shorter);
   const uint32_t start = load(w, from, last);
   const uint32_t clears = has_flag(w, LF_PATCH_CLEAR_START_INSTANCE);

   store(w, to, last, value(w, SpvOpSelect, word, clears, number(w, 0), start));
   apply_predicate(w, to);
}

static void
make_shader(struct lf_context *ctx, struct lf_context *kept, void *result, const void *arguments)
{
   struct writer writer = {lf_spv_builder_create(ctx, 1)}, *w = &writer;
   struct lf_spv_builder *b = &w->b;

   lf_spv_begin_shader(b, 5);
   lf_spv_use_addresses(b);
   w->word = lf_spv_uint_type(b, 32);
   w->truth = lf_spv_bool_type(b);
   w->pair = lf_spv_vector_type(b, w->word, 2);
   w->constants = lf_spv_variable(
      b, SpvStorageClassPushConstant,
      lf_spv_block_type(b, w->word, sizeof(uint32_t), sizeof(struct lf_patch) / sizeof(uint32_t)));
   w->buffer = lf_spv_pointer_type(b, SpvStorageClassPhysicalStorageBuffer,
                                   lf_spv_block_type(b, w->word, sizeof(uint32_t), 0));

   const uint32_t triple = lf_spv_vector_type(b, w->word, 3);
   const uint32_t id = lf_spv_variable(b, SpvStorageClassInput, triple);
   const uint32_t function = lf_spv_begin_main(b, 0);

   lf_spv_decorate(b, id, LF_WORDS(SpvDecorationBuiltIn, SpvBuiltInGlobalInvocationId));
   lf_spv_entry_point(b, SpvExecutionModelGLCompute, function, "main", LF_WORDS(id, w->constants));
   lf_spv_add(b, LF_SPV_MODES, SpvOpExecutionMode,
              LF_WORDS(function, SpvExecutionModeLocalSize, LF_PATCH_GROUP_SIZE, 1, 1));

   code(w, SpvOpLabel, lf_spv_id(b));
   const uint32_t draw =
      value(w, SpvOpCompositeExtract, word, lf_spv_value(b, SpvOpLoad, triple, &id, 1), 0);
   const uint32_t after =
      begin_if(w, value(w, SpvOpULessThan, truth, draw, field(w, FIELD(count))));
   patch_draw(w, draw);
   end_if(w, after);
   lf_spv_add(b, LF_SPV_CODE, SpvOpReturn, NULL, 0);
   lf_spv_add(b, LF_SPV_CODE, SpvOpFunctionEnd, NULL, 0);

   const lf_u32_vec words = lf_spv_finish(ctx, b);
   *(struct lf_shader *)result = lf_keep_shader(kept, lf_spv_bytes(&words), NULL);
}

const struct lf_shader *
lf_patch_shader(struct lf_error *error)
{
   return lf_make_result(sizeof(struct lf_shader), make_shader, NULL, error);
}
