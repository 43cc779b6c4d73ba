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

#include "dxil/interface/root_arguments.h"

#include "dxil/interface/builtins.h"

#define ADDRESS_WORDS 2

struct lf_root_arguments {
   const struct lf_binder *binder;
   uint32_t variables[2];      /* the global and the local one */
   uint32_t block, block_type; /* the root block's address as two words, and a pointer type */
};

static uint32_t
word_pointer(struct lf_emitter *e, SpvStorageClass storage, uint32_t block, uint32_t index)
{
   return lf_access(e, storage, lf_type(e, LF_I32), block, lf_uint(e, 0), index);
}

/* A uniform buffer's array must be of rows. */
static uint32_t
load_buffer_word(struct lf_lowering *l, uint32_t num_words, uint32_t index)
{
   struct lf_emitter *e = l->e;
   uint32_t *variable = &l->root_arguments->variables[false];

   if (!*variable) {
      const uint32_t type =
         lf_spv_block_type(&e->b, lf_vector_type(e, LF_I32, 4), 16, (num_words + 3) / 4);
      *variable = lf_declare(e, SpvStorageClassUniform, type);
      lf_spv_name(&e->b, *variable, "root_arguments");
      lf_decorate(e, *variable, SpvDecorationDescriptorSet, l->options->layer.root_set);
      lf_decorate(e, *variable, SpvDecorationBinding, l->options->layer.root_binding);
   }
   return lf_op(e, SpvOpLoad, LF_I32,
                lf_access(e, SpvStorageClassUniform, lf_type(e, LF_I32), *variable, lf_uint(e, 0),
                          lf_op(e, SpvOpShiftRightLogical, LF_I32, index, lf_uint(e, 2)),
                          lf_mask_bits(e, index, 3)));
}

static uint32_t
load_variable_word(struct lf_lowering *l, bool is_local, uint32_t num_words, uint32_t index)
{
   struct lf_emitter *e = l->e;
   const SpvStorageClass storage =
      is_local ? SpvStorageClassShaderRecordBufferKHR : SpvStorageClassPushConstant;
   uint32_t *variable = &l->root_arguments->variables[is_local];

   l->needs.root_arguments |= !is_local;
   if (!is_local && lf_layer_asks(l, LF_LAYER_ROOT_IN_BUFFER))
      return load_buffer_word(l, num_words, index);
   if (!*variable) {
      *variable = lf_declare(
         e, storage, lf_spv_block_type(&e->b, lf_type(e, LF_I32), sizeof(uint32_t), num_words));
      lf_spv_name(&e->b, *variable, is_local ? "local_root_arguments" : "root_arguments");
   }
   return lf_op(e, SpvOpLoad, LF_I32, word_pointer(e, storage, *variable, index));
}

static uint32_t
declare_offset(struct lf_lowering *l, SpvStorageClass storage)
{
   struct lf_emitter *e = l->e;
   const uint32_t variable = lf_declare(e, storage, lf_type(e, LF_I32));

   lf_spv_name(&e->b, variable, "root_offset");
   lf_decorate(e, variable, SpvDecorationLocation, l->options->offset_location);
   lf_decorate(e, variable, SpvDecorationFlat);
   return variable;
}

static uint32_t
load_offset(struct lf_lowering *l)
{
   if (l->shader->stage != LF_DXIL_PIXEL)
      return lf_load_builtin(l, SpvBuiltInBaseInstance, lf_type(l->e, LF_I32));

   /* A driver cannot see that a varying is uniform. */
   const uint32_t offset = lf_op(l->e, SpvOpLoad, LF_I32, declare_offset(l, SpvStorageClassInput));
   return l->options->has_one_draw_per_wave ? lf_read_first_lane(l->e, LF_I32, offset) : offset;
}

/* A vertex shader hands the offset on, if the options ask for that. */
void
lf_begin_root_arguments(struct lf_lowering *l, const struct lf_binder *binder)
{
   l->root_arguments = lf_new(l->ctx, struct lf_root_arguments, 1);
   l->root_arguments->binder = binder;

   if (l->options->root_path == LF_ROOT_OFFSET && l->shader->stage == LF_DXIL_VERTEX &&
       l->options->offset_location != LF_NONE) {
      const uint32_t offset = load_offset(l);
      lf_do(l->e, SpvOpStore, declare_offset(l, SpvStorageClassOutput), offset);
   }
}

/* The sum is made in words, so that the device needs no 64-bit integers. */
static uint32_t
find_block(struct lf_lowering *l)
{
   struct lf_emitter *e = l->e;
   uint32_t words[ADDRESS_WORDS];
   for (uint32_t i = 0; i < ADDRESS_WORDS; i++)
      words[i] = load_variable_word(l, false, ADDRESS_WORDS, lf_uint(e, i));

   if (l->options->root_path == LF_ROOT_OFFSET) {
      const uint32_t offset = load_offset(l);
      const uint32_t bytes = lf_op(e, SpvOpIMul, LF_I32, offset, lf_uint(e, LF_ROOT_STEP));

      words[0] = lf_op(e, SpvOpIAdd, LF_I32, words[0], bytes);
      const uint32_t carries = lf_op(e, SpvOpULessThan, LF_BOOL, words[0], bytes);
      words[1] = lf_op(e, SpvOpIAdd, LF_I32, words[1], lf_bool_to_word(e, carries));
   }
   return lf_vector(e, LF_I32, words, ADDRESS_WORDS);
}

/* Whichever use comes first, the address is worked out where it dominates them all. */
static void
declare_block(struct lf_lowering *l)
{
   struct lf_emitter *e = l->e;
   const uint32_t type = lf_spv_block_type(&e->b, lf_type(e, LF_I32), sizeof(uint32_t),
                                           l->root_arguments->binder->num_root_words);
   const uint32_t start = lf_position(e);

   lf_spv_use_addresses(&e->b);
   lf_spv_add(&e->b, LF_SPV_ANNOTATIONS, SpvOpMemberDecorate,
              LF_WORDS(type, 0, SpvDecorationNonWritable));
   l->root_arguments->block_type =
      lf_spv_pointer_type(&e->b, SpvStorageClassPhysicalStorageBuffer, type);
   l->root_arguments->block = find_block(l);
   lf_hoist(e, start);
}

uint32_t
lf_load_root_word(struct lf_lowering *l, bool is_local, uint32_t index)
{
   struct lf_emitter *e = l->e;

   if (is_local)
      return load_variable_word(l, true, l->root_arguments->binder->num_local_root_words, index);
   if (l->options->root_path == LF_ROOT_PUSH_CONSTANTS)
      return load_variable_word(l, false, l->root_arguments->binder->num_root_words, index);

   if (!l->root_arguments->block)
      declare_block(l);

   const uint32_t block =
      lf_value(e, SpvOpBitcast, l->root_arguments->block_type, l->root_arguments->block);
   return lf_op(e, SpvOpLoad, LF_I32,
                word_pointer(e, SpvStorageClassPhysicalStorageBuffer, block, index),
                SpvMemoryAccessAlignedMask, sizeof(uint32_t));
}

uint32_t
lf_load_table_start(struct lf_lowering *l, const struct lf_resource_place *place)
{
   struct lf_emitter *e = l->e;
   const uint32_t word = lf_load_root_word(l, place->is_local, lf_uint(e, place->first_word));
   return place->table_shift
             ? lf_op(e, SpvOpShiftRightLogical, LF_I32, word, lf_uint(e, place->table_shift))
             : word;
}

uint32_t
lf_load_root_address(struct lf_lowering *l, const struct lf_resource_place *place)
{
   uint32_t words[ADDRESS_WORDS];

   for (uint32_t i = 0; i < ADDRESS_WORDS; i++)
      words[i] = lf_load_root_word(l, place->is_local, lf_uint(l->e, place->first_word + i));
   return lf_vector(l->e, LF_I32, words, ADDRESS_WORDS);
}
