/* SPDX-License-Identifier: MIT */

/* Declares each resource's variables, on first use, and leads to their descriptors.
 *
 * A constant buffer is a uniform array of uvec4. A raw or structured buffer is a
 * storage array of integers, seen through one variable for each width.
 */

#include "dxil/lower.h"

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
      lf_malformed(l->ctx, "%s is used as a texture or typed buffer, and is neither",
                   lf_dxil_register_name(l->ctx, resource));
   }
   return &shapes[resource->shape];
}

static uint32_t
image_type(struct lf_lowering *l, const struct lf_dxil_resource *resource, enum lf_view view)
{
   static const struct lf_image_shape words = {SpvDimBuffer, 1, false, false};
   const struct lf_image_shape *shape =
      view == LF_VIEW_RESIDENCY ? &words : lf_image_shape(l, resource);
   const bool is_uav = resource->register_class == LF_REGISTER_U;
   SpvImageFormat format = SpvImageFormatUnknown;
   uint32_t texel = lf_numbers_type(l, resource->numbers);

   if (shape->dim == SpvDim1D)
      lf_require(l, is_uav ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
   if (shape->dim == SpvDimBuffer)
      lf_require(l, is_uav ? SpvCapabilityImageBuffer : SpvCapabilitySampledBuffer);
   if (shape->dim == SpvDimCube && shape->is_array)
      lf_require(l, is_uav ? SpvCapabilityImageCubeArray : SpvCapabilitySampledCubeArray);
   if (shape->is_multisampled && is_uav)
      lf_require(l, SpvCapabilityStorageImageMultisample);
   if (shape->is_multisampled && is_uav && shape->is_array)
      lf_require(l, SpvCapabilityImageMSArray);

   if (view == LF_VIEW_64_BIT) {
      lf_require(l, SpvCapabilityInt64ImageEXT);
      texel = lf_type(l, LF_I64);
      format = SpvImageFormatR64ui;
   } else if (view == LF_VIEW_TEXEL_ATOMICS && resource->numbers == LF_NUMBERS_SIGNED) {
      format = SpvImageFormatR32i;
   } else if (view != LF_VIEW_PLAIN) {
      texel = lf_type(l, LF_I32);
      format = is_uav ? SpvImageFormatR32ui : SpvImageFormatUnknown;
   }

   return lf_spv_global(
      &l->b, SpvOpTypeImage, 0,
      LF_WORDS(texel, shape->dim, 0, shape->is_array, shape->is_multisampled, 1 + is_uav, format));
}

static SpvStorageClass
storage_of(const struct lf_binding *binding, enum lf_view view)
{
   if (binding->source == LF_SOURCE_ADDRESS)
      return SpvStorageClassPhysicalStorageBuffer;
   if (binding->resource->shape == LF_SHAPE_CONSTANT_BUFFER)
      return SpvStorageClassUniform;
   if (lf_is_plain_buffer(binding->resource) && view != LF_VIEW_RESIDENCY)
      return SpvStorageClassStorageBuffer;
   return SpvStorageClassUniformConstant;
}

static uint32_t
descriptor_type(struct lf_lowering *l, const struct lf_binding *binding, enum lf_view view)
{
   const struct lf_dxil_resource *resource = binding->resource;

   if (resource->shape == LF_SHAPE_SAMPLER)
      return lf_spv_global(&l->b, SpvOpTypeSampler, 0, NULL, 0);
   if (resource->shape == LF_SHAPE_ACCELERATION_STRUCTURE)
      return lf_spv_global(&l->b, SpvOpTypeAccelerationStructureKHR, 0, NULL, 0);
   if (storage_of(binding, view) == SpvStorageClassUniformConstant)
      return image_type(l, resource, view);
   if (resource->shape == LF_SHAPE_CONSTANT_BUFFER)
      return lf_spv_block_type(&l->b, lf_vector_type(l, LF_I32, 4), 16,
                               resource->size / 16 + (resource->size % 16 || !resource->size));

   const enum lf_scalar element = view == LF_VIEW_16_BIT   ? LF_I16
                                  : view == LF_VIEW_64_BIT ? LF_I64
                                                           : LF_I32;
   if (element == LF_I16)
      lf_require(l, SpvCapabilityStorageBuffer16BitAccess);
   return lf_spv_block_type(&l->b, lf_type(l, element), lf_scalar_bits(element) / 8, 0);
}

static void
declare_view(struct lf_lowering *l, struct lf_binding *binding, enum lf_view view)
{
   const struct lf_dxil_resource *resource = binding->resource;
   uint32_t type = binding->types[view] = descriptor_type(l, binding, view);

   if (binding->source == LF_SOURCE_ADDRESS) {
      lf_spv_use_addresses(&l->b);
      return;
   }

   if (binding->source != LF_SOURCE_BINDING && l->options->heap_size) {
      type = lf_spv_array_type(&l->b, type, l->options->heap_size);
   } else if (resource->count == LF_DXIL_UNBOUNDED || binding->source == LF_SOURCE_TABLE) {
      lf_require(l, SpvCapabilityRuntimeDescriptorArray);
      type = lf_spv_global(&l->b, SpvOpTypeRuntimeArray, 0, &type, 1);
   } else if (resource->count > 1) {
      type = lf_spv_array_type(&l->b, type, resource->count);
   }
   binding->variables[view] = lf_declare(l, storage_of(binding, view), type);
   lf_decorate_binding(l, binding, view);
}

uint32_t
lf_mark_non_uniform(struct lf_lowering *l, uint32_t id, bool is_non_uniform)
{
   if (is_non_uniform) {
      lf_require(l, SpvCapabilityShaderNonUniform);
      lf_decorate(l, id, SpvDecorationNonUniform);
   }
   return id;
}

static void
allow_indexing(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view)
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
   const SpvStorageClass storage = storage_of(handle->binding, view);
   const bool is_texels = resource->shape == LF_SHAPE_TYPED_BUFFER || view == LF_VIEW_RESIDENCY;
   const uint32_t row = storage != SpvStorageClassUniformConstant
                           ? storage == SpvStorageClassStorageBuffer
                           : 2 + 2 * is_texels + (resource->register_class == LF_REGISTER_U);

   for (uint32_t i = 0;
        i <= handle->is_non_uniform && resource->shape != LF_SHAPE_ACCELERATION_STRUCTURE; i++)
      lf_require(l, capabilities[row][i]);
}

/* Leads from the view's variable through the handle's index, then through `indices`. */
static uint32_t
access(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view, uint32_t type,
       const uint32_t *indices, size_t count)
{
   struct lf_binding *binding = handle->binding;
   const SpvStorageClass storage = storage_of(binding, view);

   if (binding->source == LF_SOURCE_ADDRESS && (!count || view >= LF_VIEW_RESIDENCY))
      lf_unsupported(l->ctx, "%s is a root descriptor, which has no size, counter or status",
                     lf_dxil_register_name(l->ctx, binding->resource));
   if (!binding->types[view])
      declare_view(l, binding, view);

   uint32_t words[4] = {binding->variables[view], handle->index}, length = handle->index ? 2 : 1;
   if (binding->source == LF_SOURCE_ADDRESS) {
      const uint32_t address = lf_load_root_address(l, binding);
      words[0] =
         lf_spv_value(&l->b, SpvOpBitcast,
                      lf_spv_pointer_type(&l->b, storage, binding->types[view]), &address, 1);
   }
   for (size_t i = 0; i < count; i++)
      words[length++] = indices[i];
   if (length == 1)
      return words[0];

   if (handle->index)
      allow_indexing(l, handle, view);
   type = lf_spv_pointer_type(&l->b, storage, type ? type : binding->types[view]);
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
lf_load_descriptor(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view)
{
   const struct lf_binding *binding = handle->binding;
   if (binding->source == LF_SOURCE_ADDRESS &&
       binding->resource->shape == LF_SHAPE_ACCELERATION_STRUCTURE)
      return lf_spv_value(&l->b, SpvOpConvertUToAccelerationStructureKHR,
                          descriptor_type(l, binding, view),
                          LF_WORDS(lf_load_root_address(l, binding)));

   const uint32_t pointer = lf_descriptor_pointer(l, handle, view);
   return lf_mark_non_uniform(l, lf_spv_value(&l->b, SpvOpLoad, binding->types[view], &pointer, 1),
                              handle->is_non_uniform);
}

/* A buffer that is reached by its address has no variable. */
static void
decorate_view(struct lf_lowering *l, const struct lf_binding *binding, enum lf_view view,
              SpvDecoration decoration)
{
   if (binding->variables[view])
      lf_decorate(l, binding->variables[view], decoration);
   else if (binding->types[view] && decoration != SpvDecorationAliased)
      lf_spv_add(&l->b, LF_SPV_ANNOTATIONS, SpvOpMemberDecorate,
                 LF_WORDS(binding->types[view], 0, decoration));
}

static void
finish_binding(struct lf_lowering *l, const struct lf_binding *binding)
{
   const struct lf_dxil_resource *resource = binding->resource;
   uint32_t num_views = 0;
   for (enum lf_view view = 0; view < LF_VIEW_COUNTER; view++)
      num_views += binding->types[view] != 0;

   for (enum lf_view view = 0; view < LF_VIEW_COUNTER; view++) {
      const SpvStorageClass storage = storage_of(binding, view);
      if (resource->register_class != LF_REGISTER_U) {
         if (storage != SpvStorageClassUniform && storage != SpvStorageClassUniformConstant)
            decorate_view(l, binding, view, SpvDecorationNonWritable);
         continue;
      }

      if (num_views > 1 || binding->source != LF_SOURCE_BINDING)
         decorate_view(l, binding, view, SpvDecorationAliased);
      /* In D3D a barrier orders any UAV for its group. In Vulkan only coherent ones. */
      if (resource->is_coherent || resource->is_rasterizer_ordered || l->has_coherent_uavs)
         decorate_view(l, binding, view, SpvDecorationCoherent);
   }
}

void
lf_finish_bindings(struct lf_lowering *l)
{
   for (uint32_t i = 0; i < l->bindings.count; i++) {
      if (l->bindings.data[i]->is_used)
         finish_binding(l, l->bindings.data[i]);
   }
}
