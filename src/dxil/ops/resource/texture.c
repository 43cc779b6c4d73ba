/* SPDX-License-Identifier: MIT */

/* Sampling, gathering, loading, storing and measuring textures and typed buffers. */

#include "dxil/ops/resource/texture.h"

#include <string.h>

#include "dxil/interface/side_tables.h"

#define FIRST_COORDINATE 2
#define FIRST_OFFSET     6
#define STORED_SAMPLE    9

/* What follows the offsets of a sampling call, in this order. */
enum {
   HAS_CHANNEL = 1 << 0, /* a gather, which has only two offsets */
   HAS_REFERENCE = 1 << 1,
   HAS_BIAS = 1 << 2,
   HAS_LEVEL = 1 << 3,
   HAS_GRADIENTS = 1 << 4,
   HAS_CLAMP = 1 << 5,
   AT_LEVEL_ZERO = 1 << 6,
   IS_RAW = 1 << 7, /* a gather that names no channel */
};

/* The words of an image instruction. Its operands must come in the order of their flags. */
struct image_words {
   uint32_t words[12], count;
   uint32_t mask_at;
};

static void
add_word(struct image_words *w, uint32_t word)
{
   w->words[w->count++] = word;
}

static void
add_operand(struct image_words *w, SpvImageOperandsMask flag, uint32_t id)
{
   if (!w->mask_at)
      w->mask_at = w->count++;
   w->words[w->mask_at] |= flag;
   add_word(w, id);
}

static uint32_t
texel_type(struct lf_emitter *e, const struct lf_dxil_resource *resource)
{
   return lf_spv_vector_type(&e->b, lf_numbers_type(e, resource->numbers), 4);
}

uint32_t
lf_read_image(struct lf_lowering *l, SpvOp op, uint32_t type, const uint32_t *words, uint32_t count,
              uint32_t *status)
{
   static const SpvOp sparse_ops[][2] = {
      {SpvOpImageSampleImplicitLod, SpvOpImageSparseSampleImplicitLod},
      {SpvOpImageSampleExplicitLod, SpvOpImageSparseSampleExplicitLod},
      {SpvOpImageSampleDrefImplicitLod, SpvOpImageSparseSampleDrefImplicitLod},
      {SpvOpImageSampleDrefExplicitLod, SpvOpImageSparseSampleDrefExplicitLod},
      {SpvOpImageFetch, SpvOpImageSparseFetch},
      {SpvOpImageGather, SpvOpImageSparseGather},
      {SpvOpImageDrefGather, SpvOpImageSparseDrefGather},
      {SpvOpImageRead, SpvOpImageSparseRead},
   };
   struct lf_emitter *e = l->e;

   if (!status)
      return lf_value_from(e, op, type, words, count);

   size_t row = 0;
   while (sparse_ops[row][0] != op)
      row++;

   lf_require(e, SpvCapabilitySparseResidency);
   const uint32_t pair =
      lf_value_from(e, sparse_ops[row][1],
                    lf_compound_type(e, SpvOpTypeStruct, lf_type(e, LF_I32), type), words, count);
   *status = lf_op(e, SpvOpCompositeExtract, LF_I32, pair, 0);
   return lf_value(e, SpvOpCompositeExtract, type, pair, 1);
}

static void
lower_is_mapped(struct lf_lowering *l, const struct lf_call *call)
{
   lf_require(l->e, SpvCapabilitySparseResidency);
   lf_set_result(l, LF_BOOL, lf_op(l->e, SpvOpImageSparseTexelsResident, LF_BOOL, call->args[0]));
}

static uint32_t *
if_used(struct lf_lowering *l, uint32_t *status)
{
   return lf_is_member_used(l, LF_STATUS_MEMBER) ? status : NULL;
}

static uint32_t
channel_of(struct lf_emitter *e, const struct lf_call *call, uint32_t texel, uint32_t channel)
{
   return lf_value(e, SpvOpCompositeExtract, lf_numbers_type(e, lf_resource_of(call)->numbers),
                   texel, channel);
}

static void
read_texel(struct lf_lowering *l, const struct lf_call *call, SpvOp op, const struct image_words *w)
{
   struct lf_emitter *e = l->e;
   const enum lf_dxil_numbers numbers = lf_resource_of(call)->numbers;
   const bool is_scalar =
      op == SpvOpImageSampleDrefImplicitLod || op == SpvOpImageSampleDrefExplicitLod;
   uint32_t status = 0;
   const uint32_t texel = lf_read_image(
      l, op, is_scalar ? lf_numbers_type(e, numbers) : texel_type(e, lf_resource_of(call)),
      w->words, w->count, if_used(l, &status));

   lf_set_member(l, LF_STATUS_MEMBER, LF_I32, status);
   for (uint32_t i = 0; i < 4; i++) {
      if (lf_is_member_used(l, i))
         lf_set_member(l, i, call->type,
                       lf_from_stored(e, is_scalar ? texel : channel_of(e, call, texel, i), numbers,
                                      call->type));
   }
}

/* The view has two channels of 32 bits. `w` gathers the first. */
static void
gather_wide(struct lf_lowering *l, const struct lf_call *call, struct image_words *w)
{
   struct lf_emitter *e = l->e;
   const enum lf_dxil_numbers numbers = lf_resource_of(call)->numbers;
   uint32_t texels[2], status = 0;

   for (uint32_t k = 0; k < 2; k++) {
      w->words[2] = lf_uint(e, k);
      texels[k] = lf_read_image(l, SpvOpImageGather, texel_type(e, lf_resource_of(call)), w->words,
                                w->count, if_used(l, &status));
   }

   lf_set_member(l, LF_STATUS_MEMBER, LF_I32, status);
   for (uint32_t i = 0; i < 4; i++) {
      uint32_t words[2];
      for (uint32_t k = 0; k < 2; k++)
         words[k] = lf_from_stored(e, channel_of(e, call, texels[k], i), numbers, LF_I32);
      lf_set_member(l, i, call->type, lf_join_words(e, call->type, words[0], words[1]));
   }
}

uint32_t
lf_combine_with_sampler(struct lf_lowering *l, const struct lf_call *call, uint32_t arg)
{
   struct lf_emitter *e = l->e;
   const struct lf_handle *texture = call->handles[arg], *state = call->handles[arg + 1];
   const struct lf_image_shape *shape = lf_image_shape(l, texture->binding->resource);
   lf_check_resource(l, call,
                     texture->binding->resource->register_class == LF_REGISTER_T &&
                        shape->dim != SpvDimBuffer && !shape->is_multisampled &&
                        state->binding->resource->shape == LF_SHAPE_SAMPLER);

   const uint32_t image = lf_load_descriptor(l, texture, LF_VIEW_PLAIN);
   const uint32_t sampler = lf_load_descriptor(l, state, LF_VIEW_PLAIN);
   const uint32_t type =
      lf_compound_type(e, SpvOpTypeSampledImage, texture->binding->types[LF_VIEW_PLAIN]);
   return lf_mark_non_uniform(e, lf_value(e, SpvOpSampledImage, type, image, sampler),
                              texture->is_non_uniform || state->is_non_uniform);
}

static uint32_t
float_vector(struct lf_emitter *e, const uint32_t *ids, uint32_t count)
{
   return lf_vector(e, LF_F32, ids, count);
}

static void
add_offsets(struct lf_lowering *l, const struct lf_call *call, struct image_words *w,
            uint32_t count)
{
   struct lf_emitter *e = l->e;
   const uint32_t type = lf_numbers_type(e, LF_NUMBERS_SIGNED);
   uint32_t constants[3], any = 0;

   for (uint32_t i = 0; i < count; i++) {
      if (!lf_arg_is_constant(l, call, FIRST_OFFSET + i)) {
         /* D3D takes the low bits, as a signed number. */
         const uint32_t bits = lf_uint(e, call->op->detail & HAS_CHANNEL ? 6 : 4);
         for (uint32_t k = 0; k < count; k++)
            constants[k] = lf_op(e, SpvOpBitFieldSExtract, LF_I32, call->args[FIRST_OFFSET + k],
                                 lf_uint(e, 0), bits);
         lf_require(e, SpvCapabilityImageGatherExtended);
         add_operand(w, SpvImageOperandsOffsetMask, lf_vector(e, LF_I32, constants, count));
         return;
      }

      const uint32_t offset = lf_arg_constant(l, call, FIRST_OFFSET + i);
      constants[i] = lf_spv_global(&e->b, SpvOpConstant, type, &offset, 1);
      any |= offset;
   }

   if (any) {
      add_operand(w, SpvImageOperandsConstOffsetMask,
                  count == 1
                     ? constants[0]
                     : lf_spv_global(&e->b, SpvOpConstantComposite,
                                     lf_spv_vector_type(&e->b, type, count), constants, count));
   }
}

static SpvOp
sample_opcode(uint32_t form)
{
   const bool compares = form & HAS_REFERENCE;
   if (form & HAS_CHANNEL)
      return compares ? SpvOpImageDrefGather : SpvOpImageGather;
   if (form & (HAS_LEVEL | HAS_GRADIENTS | AT_LEVEL_ZERO))
      return compares ? SpvOpImageSampleDrefExplicitLod : SpvOpImageSampleExplicitLod;
   return compares ? SpvOpImageSampleDrefImplicitLod : SpvOpImageSampleImplicitLod;
}

static void
lower_sample(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t form = call->op->detail;
   const struct lf_image_shape *shape = lf_image_shape(l, lf_resource_of(call));
   const bool is_gather = form & HAS_CHANNEL;
   uint32_t arg = FIRST_OFFSET + (is_gather ? 2 : 3);
   struct image_words w = {0};

   lf_check_resource(l, call, !is_gather || shape->dim == SpvDim2D || shape->dim == SpvDimCube);

   add_word(&w, lf_combine_with_sampler(l, call, 0));
   add_word(&w, float_vector(e, &call->args[FIRST_COORDINATE], shape->num_axes + shape->is_array));

   const uint32_t channel = is_gather && !(form & IS_RAW) ? lf_arg_choice(l, call, arg++, 4) : 0;
   if (form & HAS_REFERENCE) {
      if (channel)
         lf_unsupported(l->ctx, "GatherCmp of another channel than red is not supported");
      add_word(&w, call->args[arg++]);
   } else if (is_gather) {
      add_word(&w, lf_uint(e, channel));
   }

   if (form & HAS_BIAS)
      add_operand(&w, SpvImageOperandsBiasMask, call->args[arg++]);
   if (form & (HAS_LEVEL | AT_LEVEL_ZERO))
      add_operand(&w, SpvImageOperandsLodMask,
                  form & HAS_LEVEL ? call->args[arg++] : lf_float(e, LF_F32, 0));
   if (form & HAS_GRADIENTS) {
      add_operand(&w, SpvImageOperandsGradMask, float_vector(e, &call->args[arg], shape->num_axes));
      add_word(&w, float_vector(e, &call->args[arg + 3], shape->num_axes));
      arg += 6;
   }
   if (shape->dim != SpvDimCube)
      add_offsets(l, call, &w, shape->num_axes);
   if ((form & HAS_CLAMP) && lf_ir_value(l->ir, call->values[arg])->kind != LF_IR_UNDEF) {
      lf_require(e, SpvCapabilityMinLod);
      add_operand(&w, SpvImageOperandsMinLodMask, call->args[arg]);
   }

   if (call->op->stages)
      lf_need_derivatives(l, call);
   if ((form & IS_RAW) && call->type == LF_I64)
      gather_wide(l, call, &w);
   else
      read_texel(l, call, sample_opcode(form), &w);
}

static void
lower_calculate_lod(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t image = lf_combine_with_sampler(l, call, 0);
   const uint32_t place = float_vector(e, &call->args[FIRST_COORDINATE],
                                       lf_image_shape(l, lf_resource_of(call))->num_axes);
   const uint32_t levels =
      lf_value(e, SpvOpImageQueryLod, lf_vector_type(e, LF_F32, 2), image, place);

   lf_need_derivatives(l, call);
   lf_require(e, SpvCapabilityImageQuery);
   lf_set_result(l, LF_F32, lf_op(e, SpvOpCompositeExtract, LF_F32, levels, call->args[5] ? 0 : 1));
}

static uint32_t
texel_address(struct lf_lowering *l, const struct lf_handle *handle, const uint32_t *coordinates)
{
   const struct lf_image_shape *shape = lf_image_shape(l, handle->binding->resource);
   const struct lf_side_table *ranges = &handle->binding->place.ranges;

   if (shape->dim == SpvDimCube)
      lf_malformed(l->ctx, "a cube texture's texels cannot be addressed");
   if (ranges->stride)
      return lf_index_in_range(l->e, lf_load_range(l, ranges, handle->index), coordinates[0],
                               UINT32_MAX);
   return lf_vector(l->e, LF_I32, coordinates, shape->num_axes + shape->is_array);
}

void
lf_load_texel(struct lf_lowering *l, const struct lf_call *call, const uint32_t *coordinates,
              uint32_t level_or_sample)
{
   const struct lf_dxil_resource *resource = lf_resource_of(call);
   const struct lf_image_shape *shape = lf_image_shape(l, resource);
   const bool is_uav = resource->register_class == LF_REGISTER_U;
   struct image_words w = {0};

   /* Without that feature, D3D12 too can load only from the formats of one 32-bit channel. */
   const bool needs_format = is_uav && lf_device_lacks(l, LF_DEVICE_READ_WITHOUT_FORMAT);
   add_word(&w, lf_load_descriptor(l, call->handles[0],
                                   needs_format ? LF_VIEW_ONE_CHANNEL : LF_VIEW_PLAIN));
   add_word(&w, texel_address(l, call->handles[0], coordinates));
   if (is_uav && !needs_format)
      lf_require(l->e, SpvCapabilityStorageImageReadWithoutFormat);
   if (shape->is_multisampled || (!is_uav && shape->dim != SpvDimBuffer))
      add_operand(&w, shape->is_multisampled ? SpvImageOperandsSampleMask : SpvImageOperandsLodMask,
                  level_or_sample);

   read_texel(l, call, is_uav ? SpvOpImageRead : SpvOpImageFetch, &w);
}

static void
lower_load(struct lf_lowering *l, const struct lf_call *call)
{
   uint32_t coordinates[3];
   memcpy(coordinates, &call->args[2], sizeof(coordinates));

   for (uint32_t i = 0; i < lf_image_shape(l, lf_resource_of(call))->num_axes; i++) {
      if (!lf_arg_is_constant(l, call, 5 + i) || lf_arg_constant(l, call, 5 + i))
         coordinates[i] = lf_op(l->e, SpvOpIAdd, LF_I32, coordinates[i], call->args[5 + i]);
   }
   lf_load_texel(l, call, coordinates,
                 lf_arg_is_constant(l, call, 1) ? lf_uint(l->e, lf_arg_constant(l, call, 1))
                                                : call->args[1]);
}

void
lf_store_texel(struct lf_lowering *l, const struct lf_call *call, const uint32_t *coordinates,
               const uint32_t *values)
{
   struct lf_emitter *e = l->e;
   const struct lf_dxil_resource *resource = lf_resource_of(call);
   lf_check_resource(l, call, resource->register_class == LF_REGISTER_U);

   uint32_t stored[4];
   for (uint32_t i = 0; i < 4; i++)
      stored[i] =
         lf_to_stored(e, (struct lf_scalar_value){call->type, values[i]}, resource->numbers);

   struct image_words w = {0};
   add_word(&w, lf_load_descriptor(l, call->handles[0], LF_VIEW_PLAIN));
   add_word(&w, texel_address(l, call->handles[0], coordinates));
   add_word(&w, lf_value_from(e, SpvOpCompositeConstruct, texel_type(e, resource), stored, 4));
   if (lf_image_shape(l, resource)->is_multisampled)
      add_operand(&w, SpvImageOperandsSampleMask,
                  call->count > STORED_SAMPLE ? call->args[STORED_SAMPLE] : lf_uint(e, 0));

   lf_require(e, SpvCapabilityStorageImageWriteWithoutFormat);
   lf_do_from(e, SpvOpImageWrite, w.words, w.count);
}

static void
lower_store(struct lf_lowering *l, const struct lf_call *call)
{
   lf_store_texel(l, call, &call->args[1], &call->args[4]);
}

uint32_t
lf_pointer_to_texel(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view,
                    uint32_t type, uint32_t address)
{
   struct lf_emitter *e = l->e;
   const uint32_t image = lf_descriptor_pointer(l, handle, view);

   type = lf_spv_pointer_type(&e->b, SpvStorageClassImage, type);
   return lf_mark_non_uniform(
      e, lf_value(e, SpvOpImageTexelPointer, type, image, address, lf_uint(e, 0)),
      handle->is_non_uniform);
}

uint32_t
lf_texel_pointer(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view,
                 uint32_t type, const uint32_t *coordinates)
{
   return lf_pointer_to_texel(l, handle, view, type, texel_address(l, handle, coordinates));
}

void
lf_lower_image_size(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const struct lf_image_shape *shape = lf_image_shape(l, lf_resource_of(call));
   const bool has_levels = lf_resource_of(call)->register_class == LF_REGISTER_T &&
                           shape->dim != SpvDimBuffer && !shape->is_multisampled;
   const uint32_t count = (shape->dim == SpvDimCube ? 2 : shape->num_axes) + shape->is_array;
   const struct lf_side_table *ranges = &call->handles[0]->binding->place.ranges;
   if (ranges->stride) {
      lf_set_member(l, 0, LF_I32, lf_load_range(l, ranges, call->handles[0]->index).length);
      lf_set_member(l, 3, LF_I32, lf_uint(e, 1));
      return;
   }

   const uint32_t level =
      lf_arg_is_constant(l, call, 1) ? lf_uint(e, lf_arg_constant(l, call, 1)) : call->args[1];
   const uint32_t words[] = {lf_load_descriptor(l, call->handles[0], LF_VIEW_PLAIN), level};

   lf_require(e, SpvCapabilityImageQuery);
   const uint32_t size = lf_value_from(e, has_levels ? SpvOpImageQuerySizeLod : SpvOpImageQuerySize,
                                       lf_vector_type(e, LF_I32, count), words, 1 + has_levels);

   /* In D3D a level that does not exist has no size. */
   const bool may_lack = has_levels && level != lf_uint(e, 0);
   const uint32_t exists = may_lack ? lf_op(e, SpvOpULessThan, LF_BOOL, level,
                                            lf_op(e, SpvOpImageQueryLevels, LF_I32, words[0]))
                                    : 0;
   for (uint32_t i = 0; i < count; i++) {
      const uint32_t length = count == 1 ? size : lf_op(e, SpvOpCompositeExtract, LF_I32, size, i);
      lf_set_member(l, i, LF_I32,
                    exists ? lf_op(e, SpvOpSelect, LF_I32, exists, length, lf_uint(e, 0)) : length);
   }

   if (lf_is_member_used(l, 3) && (has_levels || shape->is_multisampled))
      lf_set_member(
         l, 3, LF_I32,
         lf_op(e, has_levels ? SpvOpImageQueryLevels : SpvOpImageQuerySamples, LF_I32, words[0]));
   else
      lf_set_member(l, 3, LF_I32, lf_uint(e, 1));
}

static const struct lf_dxil_op rows[] = {
   [60] = {"Sample", "rhhffffiiif", lower_sample, HAS_CLAMP, LF_IN_QUADS},
   [61] = {"SampleBias", "rhhffffiiiff", lower_sample, HAS_BIAS | HAS_CLAMP, LF_IN_QUADS},
   [62] = {"SampleLevel", "rhhffffiiif", lower_sample, HAS_LEVEL},
   [63] = {"SampleGrad", "rhhffffiiifffffff", lower_sample, HAS_GRADIENTS | HAS_CLAMP},
   [64] = {"SampleCmp", "rhhffffiiiff", lower_sample, HAS_REFERENCE | HAS_CLAMP, LF_IN_QUADS},
   [65] = {"SampleCmpLevelZero", "rhhffffiiif", lower_sample, HAS_REFERENCE | AT_LEVEL_ZERO},
   [66] = {"TextureLoad", "rhiiiiiii", lower_load},
   [67] = {"TextureStore", "vhiiiNNNNc", lower_store},
   [71] = {"CheckAccessFullyMapped", "bi", lower_is_mapped},
   [73] = {"TextureGather", "rhhffffiic", lower_sample, HAS_CHANNEL},
   [74] = {"TextureGatherCmp", "rhhffffiicf", lower_sample, HAS_CHANNEL | HAS_REFERENCE},
   [81] = {"CalculateLOD", "fhhfffc", lower_calculate_lod, 0, LF_IN_QUADS},
   [223] = {"TextureGatherRaw", "rhhffffii", lower_sample, HAS_CHANNEL | IS_RAW},
   [224] = {"SampleCmpLevel", "rhhffffiiiff", lower_sample, HAS_REFERENCE | HAS_LEVEL},
   [225] = {"TextureStoreSample", "vhiiiNNNNci", lower_store},
   [254] = {"SampleCmpGrad", "rhhffffiiiffffffff", lower_sample,
            HAS_REFERENCE | HAS_GRADIENTS | HAS_CLAMP},
   [255] = {"SampleCmpBias", "rhhffffiiifff", lower_sample, HAS_REFERENCE | HAS_BIAS | HAS_CLAMP,
            LF_IN_QUADS},
};

const struct lf_op_table lf_texture_ops = {rows, LF_ARRAY_SIZE(rows)};
