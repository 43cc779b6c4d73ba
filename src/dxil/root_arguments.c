/* SPDX-License-Identifier: MIT */

/* Reads root arguments, which are words: of the shader record, of the push constants,
 * or of a root block that the push constants lead to.
 *
 *    push constants ── base ──┐
 *    BaseInstance ── x 16 ──▶ + ──▶ the root block
 *         └──▶ a flat varying, which is the pixel shader's offset
 *
 * The offset is the same for all of a draw. So to Vulkan it is dynamically uniform, and
 * what is indexed by root arguments needs no NonUniform.
 */

#include "dxil/lower.h"

#define ADDRESS_WORDS 2

static uint32_t
word_pointer(struct lf_lowering *l, SpvStorageClass storage, uint32_t block, uint32_t index)
{
   return lf_spv_value(&l->b, SpvOpAccessChain,
                       lf_spv_pointer_type(&l->b, storage, lf_type(l, LF_I32)),
                       LF_WORDS(block, lf_uint(l, 0), index));
}

static uint32_t
load_variable_word(struct lf_lowering *l, bool is_local, uint32_t num_words, uint32_t index)
{
   const SpvStorageClass storage =
      is_local ? SpvStorageClassShaderRecordBufferKHR : SpvStorageClassPushConstant;
   uint32_t *variable = &l->root_arguments[is_local];

   if (!*variable) {
      *variable = lf_declare(
         l, storage, lf_spv_block_type(&l->b, lf_type(l, LF_I32), sizeof(uint32_t), num_words));
      lf_spv_name(&l->b, *variable, is_local ? "local_root_arguments" : "root_arguments");
   }
   return lf_op(l, SpvOpLoad, LF_I32, word_pointer(l, storage, *variable, index));
}

static uint32_t
declare_offset(struct lf_lowering *l, SpvStorageClass storage)
{
   const uint32_t variable = lf_declare(l, storage, lf_type(l, LF_I32));

   lf_spv_name(&l->b, variable, "root_offset");
   lf_decorate(l, variable, SpvDecorationLocation, l->options->offset_location);
   lf_decorate(l, variable, SpvDecorationFlat);
   return variable;
}

static uint32_t
load_offset(struct lf_lowering *l)
{
   if (l->shader->stage == LF_DXIL_PIXEL)
      return lf_op(l, SpvOpLoad, LF_I32, declare_offset(l, SpvStorageClassInput));
   return lf_load_builtin(l, SpvBuiltInBaseInstance, lf_type(l, LF_I32));
}

void
lf_pass_root_offset(struct lf_lowering *l)
{
   if (l->options->root_path == LF_ROOT_OFFSET && l->shader->stage == LF_DXIL_VERTEX &&
       l->options->offset_location != LF_NONE) {
      const uint32_t offset = load_offset(l);
      lf_do(l, SpvOpStore, declare_offset(l, SpvStorageClassOutput), offset);
   }
}

/* The sum is made in words, so that the device needs no 64-bit integers. */
static uint32_t
find_block(struct lf_lowering *l)
{
   uint32_t words[ADDRESS_WORDS];
   for (uint32_t i = 0; i < ADDRESS_WORDS; i++)
      words[i] = load_variable_word(l, false, ADDRESS_WORDS, lf_uint(l, i));

   if (l->options->root_path == LF_ROOT_OFFSET) {
      const uint32_t offset = load_offset(l);
      const uint32_t bytes = lf_op(l, SpvOpIMul, LF_I32, offset, lf_uint(l, LF_ROOT_STEP));

      words[0] = lf_op(l, SpvOpIAdd, LF_I32, words[0], bytes);
      const uint32_t carries = lf_op(l, SpvOpULessThan, LF_BOOL, words[0], bytes);
      words[1] = lf_op(l, SpvOpIAdd, LF_I32, words[1],
                       lf_op(l, SpvOpSelect, LF_I32, carries, lf_uint(l, 1), lf_uint(l, 0)));
   }
   return lf_vector(l, lf_type(l, LF_I32), words, ADDRESS_WORDS);
}

/* Whichever use comes first, the address is worked out where it dominates them all. */
static void
declare_block(struct lf_lowering *l)
{
   const uint32_t type = lf_spv_block_type(&l->b, lf_type(l, LF_I32), sizeof(uint32_t),
                                           l->options->root_signature->num_words);
   lf_u32_vec *code = &l->b.sections[LF_SPV_CODE];
   const uint32_t start = code->count;

   lf_spv_use_addresses(&l->b);
   lf_spv_add(&l->b, LF_SPV_ANNOTATIONS, SpvOpMemberDecorate,
              LF_WORDS(type, 0, SpvDecorationNonWritable));
   l->root_block_type = lf_spv_pointer_type(&l->b, SpvStorageClassPhysicalStorageBuffer, type);
   l->root_block = find_block(l);

   lf_append(l->ctx, &l->prologue, code->data + start, code->count - start);
   code->count = start;
}

uint32_t
lf_load_root_word(struct lf_lowering *l, const struct lf_binding *binding, uint32_t index)
{
   if (binding->is_local)
      return load_variable_word(l, true, l->options->local_root_signature->num_words, index);
   if (l->options->root_path == LF_ROOT_PUSH_CONSTANTS)
      return load_variable_word(l, false, l->options->root_signature->num_words, index);

   if (!l->root_block)
      declare_block(l);

   const uint32_t block = lf_spv_value(&l->b, SpvOpBitcast, l->root_block_type, &l->root_block, 1);
   return lf_op(l, SpvOpLoad, LF_I32,
                word_pointer(l, SpvStorageClassPhysicalStorageBuffer, block, index),
                SpvMemoryAccessAlignedMask, sizeof(uint32_t));
}

uint32_t
lf_load_root_address(struct lf_lowering *l, const struct lf_binding *binding)
{
   uint32_t words[ADDRESS_WORDS];

   for (uint32_t i = 0; i < ADDRESS_WORDS; i++)
      words[i] = lf_load_root_word(l, binding, lf_uint(l, binding->range->word + i));
   return lf_vector(l, lf_type(l, LF_I32), words, ADDRESS_WORDS);
}
