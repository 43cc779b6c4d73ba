/* SPDX-License-Identifier: MIT */

/* Declares each resource's variables, on first use, and leads to their descriptors.
 *
 * A constant buffer is a uniform array of uvec4. A raw or structured buffer is a
 * storage array of integers, seen through one variable for each width.
 */

#include "dxil/lower.h"

static const char class_letters[] = "btusu";

const struct lf_image_shape *
lf_image_shape(struct lf_lowering *l, const struct lf_dxil_resource *resource)
{
   static const struct lf_image_shape shapes[] = {
      [LF_SHAPE_1D] = {SpvDim1D, 1, false, false},
      [LF_SHAPE_2D] = {SpvDim2D, 2, false, false},
      [LF_SHAPE_2D_MS] = {SpvDim2D, 2, false, true},
      [LF_SHAPE_3D] = {SpvDim3D, 3, false, false},
      [LF_SHAPE_CUBE] = {SpvDimCube, 3, false, false},
      [LF_SHAPE_1D_ARRAY] = {SpvDim1D, 1, true, false},
      [LF_SHAPE_2D_ARRAY] = {SpvDim2D, 2, true, false},
      [LF_SHAPE_2D_MS_ARRAY] = {SpvDim2D, 2, true, true},
      [LF_SHAPE_CUBE_ARRAY] = {SpvDimCube, 3, true, false},
      [LF_SHAPE_TYPED_BUFFER] = {SpvDimBuffer, 1, false, false},
   };

   if (resource->shape < LF_SHAPE_1D || resource->shape > LF_SHAPE_TYPED_BUFFER) {
      lf_malformed(l->ctx, "%c%u is used as a texture or typed buffer, and is neither",
                   class_letters[resource->register_class], resource->first_register);
   }
   return &shapes[resource->shape];
}

static uint32_t
image_type(struct lf_lowering *l, const struct lf_dxil_resource *resource, enum lf_view view)
{
   const struct lf_image_shape *shape = lf_image_shape(l, resource);
   const bool is_uav = resource->register_class == LF_REGISTER_U;
   SpvImageFormat format = SpvImageFormatUnknown;

   if (is_uav && (shape->is_multisampled || shape->dim == SpvDimCube))
      lf_unsupported(l->ctx, "writable multisampled textures are not supported");
   if (shape->dim == SpvDim1D)
      lf_spv_capability(&l->b, is_uav ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
   if (shape->dim == SpvDimBuffer)
      lf_spv_capability(&l->b, is_uav ? SpvCapabilityImageBuffer : SpvCapabilitySampledBuffer);
   if (shape->dim == SpvDimCube && shape->is_array)
      lf_spv_capability(&l->b, SpvCapabilitySampledCubeArray);
   if (view == LF_VIEW_TEXEL_ATOMICS)
      format = resource->numbers == LF_NUMBERS_SIGNED ? SpvImageFormatR32i : SpvImageFormatR32ui;

   return lf_spv_global(&l->b, SpvOpTypeImage, 0,
                        LF_WORDS(lf_numbers_type(l, resource->numbers), shape->dim, 0,
                                 shape->is_array, shape->is_multisampled, 1 + is_uav, format));
}

/* Its types are new ones, since they carry a layout. `length` is an id, or 0. */
static uint32_t
block_type(struct lf_lowering *l, uint32_t element, uint32_t stride, uint32_t length)
{
   const uint32_t array = lf_spv_id(&l->b), block = lf_spv_id(&l->b);
   const uint32_t words[] = {array, element, length};

   lf_spv_add(&l->b, LF_SPV_GLOBALS, length ? SpvOpTypeArray : SpvOpTypeRuntimeArray, words,
              length ? 3 : 2);
   lf_spv_add(&l->b, LF_SPV_GLOBALS, SpvOpTypeStruct, LF_WORDS(block, array));
   lf_spv_decorate(&l->b, array, LF_WORDS(SpvDecorationArrayStride, stride));
   lf_spv_decorate(&l->b, block, LF_WORDS(SpvDecorationBlock));
   lf_spv_add(&l->b, LF_SPV_ANNOTATIONS, SpvOpMemberDecorate,
              LF_WORDS(block, 0, SpvDecorationOffset, 0));
   return block;
}

static SpvStorageClass
storage_of(const struct lf_dxil_resource *resource)
{
   if (resource->shape == LF_SHAPE_CONSTANT_BUFFER)
      return SpvStorageClassUniform;
   if (resource->shape == LF_SHAPE_RAW_BUFFER || resource->shape == LF_SHAPE_STRUCTURED_BUFFER)
      return SpvStorageClassStorageBuffer;
   return SpvStorageClassUniformConstant;
}

static uint32_t
descriptor_type(struct lf_lowering *l, const struct lf_dxil_resource *resource, enum lf_view view)
{
   if (resource->shape == LF_SHAPE_SAMPLER)
      return lf_spv_global(&l->b, SpvOpTypeSampler, 0, NULL, 0);
   if (storage_of(resource) == SpvStorageClassUniformConstant)
      return image_type(l, resource, view);
   if (resource->shape == LF_SHAPE_CONSTANT_BUFFER) {
      const uint32_t rows = resource->size / 16 + (resource->size % 16 || !resource->size);
      return block_type(l, lf_vector_type(l, LF_I32, 4), 16, lf_uint(l, rows));
   }

   const enum lf_scalar element = view == LF_VIEW_16_BIT   ? LF_I16
                                  : view == LF_VIEW_64_BIT ? LF_I64
                                                           : LF_I32;
   if (element == LF_I16)
      lf_spv_capability(&l->b, SpvCapabilityStorageBuffer16BitAccess);
   return block_type(l, lf_type(l, element), lf_scalar_bits(element) / 8, 0);
}

static uint32_t
binding_number(struct lf_lowering *l, const struct lf_dxil_resource *resource, enum lf_view view)
{
   const enum lf_register_class class =
      view == LF_VIEW_COUNTER ? LF_REGISTER_COUNTER : resource->register_class;
   const uint64_t number =
      l->options->has_shifts ? (uint64_t)resource->first_register + l->options->shifts[class]
                             : (uint64_t)resource->first_register * LF_NUM_REGISTER_CLASSES + class;
   if (number > UINT32_MAX)
      lf_fail(l->ctx, LF_ERROR_LIMIT, "the binding of %c%u does not fit in 32 bits",
              class_letters[class], resource->first_register);
   return number;
}

static void
use_descriptor_indexing(struct lf_lowering *l, SpvCapability capability)
{
   lf_spv_capability(&l->b, capability);
   lf_spv_extension(&l->b, "SPV_EXT_descriptor_indexing");
}

static void
declare_view(struct lf_lowering *l, struct lf_binding *binding, enum lf_view view)
{
   const struct lf_dxil_resource *resource = binding->resource;
   uint32_t type = binding->types[view] = descriptor_type(l, resource, view);

   if (resource->count == LF_DXIL_UNBOUNDED) {
      use_descriptor_indexing(l, SpvCapabilityRuntimeDescriptorArray);
      type = lf_spv_global(&l->b, SpvOpTypeRuntimeArray, 0, &type, 1);
   } else if (resource->count > 1) {
      type = lf_spv_global(&l->b, SpvOpTypeArray, 0, LF_WORDS(type, lf_uint(l, resource->count)));
   }

   const uint32_t variable = binding->variables[view] =
      lf_spv_variable(&l->b, storage_of(resource), type);
   lf_spv_name(&l->b, variable,
               *resource->name ? resource->name
                               : lf_format(l->ctx, "%c%u", class_letters[resource->register_class],
                                           resource->first_register));
   lf_spv_decorate(&l->b, variable, LF_WORDS(SpvDecorationDescriptorSet, resource->space));
   lf_spv_decorate(&l->b, variable,
                   LF_WORDS(SpvDecorationBinding, binding_number(l, resource, view)));
   if (resource->register_class == LF_REGISTER_T &&
       storage_of(resource) == SpvStorageClassStorageBuffer)
      lf_spv_decorate(&l->b, variable, LF_WORDS(SpvDecorationNonWritable));
}

uint32_t
lf_mark_non_uniform(struct lf_lowering *l, uint32_t id, bool is_non_uniform)
{
   if (is_non_uniform)
      lf_spv_decorate(&l->b, id, LF_WORDS(SpvDecorationNonUniform));
   return id;
}

static void
allow_indexing(struct lf_lowering *l, const struct lf_handle *handle)
{
   static const SpvCapability capabilities[][2] = {
      {SpvCapabilityUniformBufferArrayDynamicIndexing,
       SpvCapabilityUniformBufferArrayNonUniformIndexing},
      {SpvCapabilityStorageBufferArrayDynamicIndexing,
       SpvCapabilityStorageBufferArrayNonUniformIndexing},
      {SpvCapabilitySampledImageArrayDynamicIndexing,
       SpvCapabilitySampledImageArrayNonUniformIndexing},
      {SpvCapabilityStorageImageArrayDynamicIndexing,
       SpvCapabilityStorageImageArrayNonUniformIndexing},
      {SpvCapabilityUniformTexelBufferArrayDynamicIndexing,
       SpvCapabilityUniformTexelBufferArrayNonUniformIndexing},
      {SpvCapabilityStorageTexelBufferArrayDynamicIndexing,
       SpvCapabilityStorageTexelBufferArrayNonUniformIndexing},
   };
   const struct lf_dxil_resource *resource = handle->binding->resource;
   const bool is_texels = resource->shape == LF_SHAPE_TYPED_BUFFER;
   const uint32_t row = storage_of(resource) != SpvStorageClassUniformConstant
                           ? storage_of(resource) == SpvStorageClassStorageBuffer
                           : 2 + 2 * is_texels + (resource->register_class == LF_REGISTER_U);

   if (is_texels)
      use_descriptor_indexing(l, capabilities[row][0]);
   else
      lf_spv_capability(&l->b, capabilities[row][0]);

   if (handle->is_non_uniform) {
      use_descriptor_indexing(l, SpvCapabilityShaderNonUniform);
      use_descriptor_indexing(l, capabilities[row][1]);
   }
}

/* Leads from the view's variable through the handle's index, then through `indices`. */
static uint32_t
access(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view, uint32_t type,
       const uint32_t *indices, size_t count)
{
   struct lf_binding *binding = handle->binding;
   if (!binding->variables[view])
      declare_view(l, binding, view);

   uint32_t words[4] = {binding->variables[view], handle->index}, length = handle->index ? 2 : 1;
   for (size_t i = 0; i < count; i++)
      words[length++] = indices[i];
   if (length == 1)
      return words[0];

   if (handle->index)
      allow_indexing(l, handle);
   type =
      lf_spv_pointer_type(&l->b, storage_of(binding->resource), type ? type : binding->types[view]);
   return lf_mark_non_uniform(l, lf_spv_value(&l->b, SpvOpAccessChain, type, words, length),
                              handle->is_non_uniform);
}

uint32_t
lf_buffer_pointer(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view,
                  uint32_t type, uint32_t index)
{
   return access(l, handle, view, type, LF_WORDS(lf_uint(l, 0), index));
}

uint32_t
lf_descriptor_pointer(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view)
{
   return access(l, handle, view, 0, NULL, 0);
}

uint32_t
lf_load_descriptor(struct lf_lowering *l, const struct lf_handle *handle)
{
   const uint32_t pointer = lf_descriptor_pointer(l, handle, LF_VIEW_PLAIN);
   const uint32_t loaded =
      lf_spv_value(&l->b, SpvOpLoad, handle->binding->types[LF_VIEW_PLAIN], &pointer, 1);
   return lf_mark_non_uniform(l, loaded, handle->is_non_uniform);
}

static void
decorate_uav(struct lf_lowering *l, const struct lf_binding *binding)
{
   uint32_t num_views = 0;
   for (enum lf_view view = 0; view < LF_VIEW_COUNTER; view++)
      num_views += binding->variables[view] != 0;

   /* In D3D a barrier orders any UAV for its group. In Vulkan only coherent ones. */
   for (enum lf_view view = 0; view < LF_VIEW_COUNTER; view++) {
      if (binding->variables[view] && num_views > 1)
         lf_spv_decorate(&l->b, binding->variables[view], LF_WORDS(SpvDecorationAliased));
      if (binding->variables[view] && (binding->resource->is_coherent || l->has_uav_barrier))
         lf_spv_decorate(&l->b, binding->variables[view], LF_WORDS(SpvDecorationCoherent));
   }
}

/* Only shifts can give two registers one binding. */
static void
check_distinct(struct lf_lowering *l, const struct lf_binding *a, const struct lf_binding *b)
{
   for (uint32_t i = 0; i < LF_NUM_VIEWS * LF_NUM_VIEWS; i++) {
      const enum lf_view first = i / LF_NUM_VIEWS, second = i % LF_NUM_VIEWS;
      const bool is_same = a == b && (first == LF_VIEW_COUNTER) == (second == LF_VIEW_COUNTER);
      if (is_same || !a->variables[first] || !b->variables[second] ||
          a->resource->space != b->resource->space ||
          binding_number(l, a->resource, first) != binding_number(l, b->resource, second))
         continue;

      lf_unsupported(l->ctx, "the shifts give %c%u%s and %c%u%s one binding, %u",
                     class_letters[a->resource->register_class], a->resource->first_register,
                     first == LF_VIEW_COUNTER ? "'s counter" : "",
                     class_letters[b->resource->register_class], b->resource->first_register,
                     second == LF_VIEW_COUNTER ? "'s counter" : "",
                     binding_number(l, a->resource, first));
   }
}

void
lf_finish_bindings(struct lf_lowering *l)
{
   for (uint32_t i = 0; i < l->shader->resources.count; i++) {
      if (l->bindings[i].resource->register_class == LF_REGISTER_U)
         decorate_uav(l, &l->bindings[i]);
      for (uint32_t k = 0; k <= i && l->options->has_shifts; k++)
         check_distinct(l, &l->bindings[k], &l->bindings[i]);
   }
}
