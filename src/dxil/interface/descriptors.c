/* SPDX-License-Identifier: MIT */

#include "dxil/interface/descriptors.h"

#include "dxil/interface/root_arguments.h"
#include "dxil/interface/side_tables.h"
#include "dxil/values/forgiving.h"
#include "dxil/values/scalars.h"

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

   if (lf_is_feedback_map(resource))
      return &shapes[resource->shape == LF_SHAPE_FEEDBACK_2D ? LF_SHAPE_2D : LF_SHAPE_2D_ARRAY];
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
   struct lf_emitter *e = l->e;
   const struct lf_image_shape *shape =
      view >= LF_VIEW_WORD_TEXELS ? &words : lf_image_shape(l, resource);
   const bool is_uav = resource->register_class == LF_REGISTER_U;
   SpvImageFormat format = SpvImageFormatUnknown;
   uint32_t texel = lf_numbers_type(e, resource->numbers);

   if (shape->dim == SpvDim1D)
      lf_require(e, is_uav ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
   if (shape->dim == SpvDimBuffer)
      lf_require(e, is_uav ? SpvCapabilityImageBuffer : SpvCapabilitySampledBuffer);
   if (shape->dim == SpvDimCube && shape->is_array)
      lf_require(e, is_uav ? SpvCapabilityImageCubeArray : SpvCapabilitySampledCubeArray);
   if (shape->is_multisampled && is_uav)
      lf_require(e, SpvCapabilityStorageImageMultisample);
   if (shape->is_multisampled && is_uav && shape->is_array)
      lf_require(e, SpvCapabilityImageMSArray);

   if (view == LF_VIEW_64_BIT || lf_is_feedback_map(resource)) {
      lf_require(e, SpvCapabilityInt64ImageEXT);
      texel = lf_type(e, LF_I64);
      format = SpvImageFormatR64ui;
   } else if (view == LF_VIEW_ONE_CHANNEL && resource->numbers != LF_NUMBERS_UNSIGNED) {
      format = resource->numbers == LF_NUMBERS_SIGNED ? SpvImageFormatR32i : SpvImageFormatR32f;
   } else if (view == LF_VIEW_TEXEL_ATOMICS && resource->numbers == LF_NUMBERS_SIGNED) {
      format = SpvImageFormatR32i;
   } else if (view != LF_VIEW_PLAIN) {
      texel = lf_type(e, LF_I32);
      format = is_uav ? SpvImageFormatR32ui : SpvImageFormatUnknown;
   }

   return lf_compound_type(e, SpvOpTypeImage, texel, shape->dim, 0, shape->is_array,
                           shape->is_multisampled, 1 + is_uav, format);
}

/* A layer may choose another. */
static enum lf_binding_kind
usual_kind(const struct lf_dxil_resource *resource, enum lf_view view)
{
   const bool is_uav = resource->register_class == LF_REGISTER_U;

   if (view == LF_VIEW_WORD_TEXELS || resource->shape == LF_SHAPE_TYPED_BUFFER)
      return is_uav ? LF_BINDING_STORAGE_TEXELS : LF_BINDING_UNIFORM_TEXELS;
   if (lf_is_plain_buffer(resource))
      return LF_BINDING_STORAGE_BUFFER;

   switch (resource->shape) {
   case LF_SHAPE_CONSTANT_BUFFER:
      return LF_BINDING_UNIFORM_BUFFER;
   case LF_SHAPE_SAMPLER:
      return LF_BINDING_SAMPLER;
   case LF_SHAPE_ACCELERATION_STRUCTURE:
      return LF_BINDING_ACCELERATION_STRUCTURE;
   default:
      return is_uav ? LF_BINDING_STORAGE_IMAGE : LF_BINDING_SAMPLED_IMAGE;
   }
}

static struct lf_resource_place
ask_binder(struct lf_lowering *l, const struct lf_binding *binding, enum lf_view view)
{
   const struct lf_binder *binder = l->descriptors->binder;
   const struct lf_resource_query query = {
      .resource = binding->resource,
      .stage = l->shader->stage,
      .kind = usual_kind(binding->resource, view),
      .is_counter = view == LF_VIEW_COUNTER,
      .is_in_heap = binding->is_in_heap,
   };
   return binder->place(binder, l->ctx, &query);
}

const struct lf_resource_place *
lf_place_of(struct lf_lowering *l, struct lf_binding *binding, enum lf_view view)
{
   if (view < LF_VIEW_WORD_TEXELS || binding->place.source == LF_SOURCE_ADDRESS ||
       (view == LF_VIEW_WORD_TEXELS && lf_is_texels(&binding->place)))
      return &binding->place;

   const struct lf_resource_place **known =
      view == LF_VIEW_COUNTER ? &binding->counter_place : &binding->texel_place;
   if (!*known) {
      const struct lf_resource_place place = ask_binder(l, binding, view);
      *known = lf_copy(l->ctx, &place, sizeof(place));
   }
   return *known;
}

static struct lf_binding *
use_binding(struct lf_lowering *l, struct lf_binding *binding)
{
   if (binding->is_used || binding->resource->vendor)
      return binding;
   if (binding->resource->shape > LF_SHAPE_FEEDBACK_2D_ARRAY)
      lf_malformed(l->ctx, "%s is of no known kind",
                   lf_dxil_register_name(l->ctx, binding->resource));
   if (lf_is_feedback_map(binding->resource) && !lf_layer_asks(l, LF_LAYER_EMULATES_FEEDBACK))
      lf_unsupported(l->ctx, "sampler feedback is not supported, unless a layer emulates it");

   binding->place = ask_binder(l, binding, LF_VIEW_PLAIN);
   binding->is_used = true;
   l->needs.ordered_views |= binding->resource->is_rasterizer_ordered;
   return binding;
}

static struct lf_binding *
add_binding(struct lf_lowering *l, const struct lf_dxil_resource *resource, bool is_in_heap)
{
   struct lf_binding *binding = lf_new(l->ctx, struct lf_binding, 1);

   binding->resource = resource;
   binding->is_in_heap = is_in_heap;
   lf_push(l->ctx, &l->descriptors->bindings, binding);
   return binding;
}

void
lf_begin_descriptors(struct lf_lowering *l, const struct lf_binder *binder)
{
   l->descriptors = lf_new(l->ctx, struct lf_descriptors, 1);
   l->descriptors->binder = binder;
   for (uint32_t i = 0; i < l->program->resources.count; i++)
      add_binding(l, &l->program->resources.data[i], false);
}

struct lf_binding *
lf_binding_of(struct lf_lowering *l, const struct lf_dxil_resource *resource)
{
   const size_t number = resource - l->program->resources.data;

   assert(number < l->program->resources.count);
   return use_binding(l, l->descriptors->bindings.data[number]);
}

struct lf_binding *
lf_heap_binding(struct lf_lowering *l, const struct lf_dxil_resource *kind)
{
   struct lf_binding *const *bindings = l->descriptors->bindings.data;
   const uint32_t count = l->descriptors->bindings.count;

   lf_spend(l->ctx, count - l->program->resources.count);
   for (uint32_t i = l->program->resources.count; i < count; i++) {
      if (lf_is_same_kind(bindings[i]->resource, kind)) {
         bindings[i]->has_mixed_channels |=
            bindings[i]->resource->num_channels != kind->num_channels;
         return bindings[i];
      }
   }
   return use_binding(l, add_binding(l, lf_copy(l->ctx, kind, sizeof(*kind)), true));
}

static SpvStorageClass
storage_of(const struct lf_resource_place *place)
{
   if (place->source == LF_SOURCE_ADDRESS)
      return SpvStorageClassPhysicalStorageBuffer;
   return place->kind == LF_BINDING_UNIFORM_BUFFER   ? SpvStorageClassUniform
          : place->kind == LF_BINDING_STORAGE_BUFFER ? SpvStorageClassStorageBuffer
                                                     : SpvStorageClassUniformConstant;
}

static uint32_t
descriptor_type(struct lf_lowering *l, struct lf_binding *binding, enum lf_view view)
{
   struct lf_emitter *e = l->e;
   const struct lf_dxil_resource *resource = binding->resource;

   if (resource->shape == LF_SHAPE_SAMPLER)
      return lf_spv_global(&e->b, SpvOpTypeSampler, 0, NULL, 0);
   if (resource->shape == LF_SHAPE_ACCELERATION_STRUCTURE)
      return lf_spv_global(&e->b, SpvOpTypeAccelerationStructureKHR, 0, NULL, 0);
   if (storage_of(lf_place_of(l, binding, view)) == SpvStorageClassUniformConstant)
      return image_type(l, resource, view);
   if (resource->shape == LF_SHAPE_CONSTANT_BUFFER) {
      const uint32_t num_rows = resource->size / 16 + (resource->size % 16 || !resource->size);
      return lf_spv_block_type(&e->b, lf_vector_type(e, LF_I32, 4), 16,
                               lf_forgive_size(l, num_rows));
   }

   const enum lf_scalar element = view == LF_VIEW_16_BIT   ? LF_I16
                                  : view == LF_VIEW_64_BIT ? LF_I64
                                                           : LF_I32;
   if (element == LF_I16)
      lf_require(e, SpvCapabilityStorageBuffer16BitAccess);
   return lf_spv_block_type(&e->b, lf_type(e, element), lf_scalar_bits(element) / 8, 0);
}

static void
declare_view(struct lf_lowering *l, struct lf_binding *binding, enum lf_view view)
{
   struct lf_emitter *e = l->e;
   const struct lf_dxil_resource *resource = binding->resource;
   uint32_t type = binding->types[view] = descriptor_type(l, binding, view);

   if (binding->place.source == LF_SOURCE_ADDRESS) {
      lf_spv_use_addresses(&e->b);
      return;
   }

   const struct lf_resource_place place = *lf_place_of(l, binding, view);
   if (place.is_array && place.length) {
      type = lf_spv_array_type(&e->b, type, place.length);
   } else if (place.is_array) {
      lf_require(e, SpvCapabilityRuntimeDescriptorArray);
      type = lf_compound_type(e, SpvOpTypeRuntimeArray, type);
   }

   const uint32_t variable = lf_declare(e, storage_of(&place), type);
   lf_spv_name(&e->b, variable,
               *resource->name ? resource->name : lf_dxil_register_name(l->ctx, resource));
   lf_decorate(e, variable, SpvDecorationDescriptorSet, place.set);
   lf_decorate(e, variable, SpvDecorationBinding, place.binding);
   binding->variables[view] = variable;
}

uint32_t
lf_mark_non_uniform(struct lf_emitter *e, uint32_t id, bool is_non_uniform)
{
   if (is_non_uniform) {
      lf_require(e, SpvCapabilityShaderNonUniform);
      lf_decorate(e, id, SpvDecorationNonUniform);
   }
   return id;
}

static void
allow_indexing(struct lf_emitter *e, const struct lf_handle *handle, enum lf_binding_kind kind)
{
   static const SpvCapability capabilities[][2] = {
      [LF_BINDING_SAMPLER] = {SpvCapabilitySampledImageArrayDynamicIndexing,
                              SpvCapabilitySampledImageArrayNonUniformIndexing},
      [LF_BINDING_SAMPLED_IMAGE] = {SpvCapabilitySampledImageArrayDynamicIndexing,
                                    SpvCapabilitySampledImageArrayNonUniformIndexing},
      [LF_BINDING_STORAGE_IMAGE] = {SpvCapabilityStorageImageArrayDynamicIndexing,
                                    SpvCapabilityStorageImageArrayNonUniformIndexing},
      [LF_BINDING_UNIFORM_TEXELS] = {SpvCapabilityUniformTexelBufferArrayDynamicIndexing,
                                     SpvCapabilityUniformTexelBufferArrayNonUniformIndexing},
      [LF_BINDING_STORAGE_TEXELS] = {SpvCapabilityStorageTexelBufferArrayDynamicIndexing,
                                     SpvCapabilityStorageTexelBufferArrayNonUniformIndexing},
      [LF_BINDING_UNIFORM_BUFFER] = {SpvCapabilityUniformBufferArrayDynamicIndexing,
                                     SpvCapabilityUniformBufferArrayNonUniformIndexing},
      [LF_BINDING_STORAGE_BUFFER] = {SpvCapabilityStorageBufferArrayDynamicIndexing,
                                     SpvCapabilityStorageBufferArrayNonUniformIndexing},
   };

   for (uint32_t i = 0; i <= handle->is_non_uniform && kind < LF_ARRAY_SIZE(capabilities); i++)
      lf_require(e, capabilities[kind][i]);
}

/* A handle has its index among the descriptors of its binding's own place. */
uint32_t
lf_descriptor_index(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view)
{
   struct lf_emitter *e = l->e;
   const struct lf_resource_place *own = &handle->binding->place;
   const struct lf_resource_place *place = lf_place_of(l, handle->binding, view);
   if (!place->is_array)
      return 0;

   uint32_t index = handle->index ? handle->index : lf_uint(e, 0);
   if (own->source != LF_SOURCE_TABLE && place->source != LF_SOURCE_TABLE)
      return index;
   if (own->source == place->source && own->is_local == place->is_local &&
       own->first_word == place->first_word && own->table_shift == place->table_shift &&
       own->table_offset == place->table_offset)
      return index;

   if (own->source == LF_SOURCE_TABLE)
      index = lf_op(
         e, SpvOpISub, LF_I32, index,
         lf_op(e, SpvOpIAdd, LF_I32, lf_load_table_start(l, own), lf_uint(e, own->table_offset)));
   if (place->source == LF_SOURCE_TABLE)
      index = lf_op(e, SpvOpIAdd, LF_I32, index,
                    lf_op(e, SpvOpIAdd, LF_I32, lf_load_table_start(l, place),
                          lf_uint(e, place->table_offset)));
   return lf_mark_non_uniform(e, index, handle->is_non_uniform);
}

/* Leads from the view's variable through the handle's index, then through `indices`. */
static uint32_t
access(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view, uint32_t type,
       const uint32_t *indices, size_t count)
{
   struct lf_emitter *e = l->e;
   struct lf_binding *binding = handle->binding;
   const struct lf_resource_place *place = lf_place_of(l, binding, view);
   const SpvStorageClass storage = storage_of(place);

   if (binding->place.source == LF_SOURCE_ADDRESS && (!count || view >= LF_VIEW_WORD_TEXELS))
      lf_unsupported(l->ctx, "%s is a root descriptor, which has no size, counter or status",
                     lf_dxil_register_name(l->ctx, binding->resource));
   if (!binding->types[view])
      declare_view(l, binding, view);

   const uint32_t index = lf_descriptor_index(l, handle, view);
   uint32_t words[5] = {binding->variables[view], index}, length = index ? 2 : 1;
   if (binding->place.source == LF_SOURCE_ADDRESS) {
      const uint32_t address = lf_load_root_address(l, &binding->place);
      words[0] = lf_value(e, SpvOpBitcast,
                          lf_spv_pointer_type(&e->b, storage, binding->types[view]), address);
   }
   for (size_t i = 0; i < count; i++)
      words[length++] = indices[i];
   if (length == 1)
      return words[0];

   if (index)
      allow_indexing(e, handle, place->kind);
   type = lf_spv_pointer_type(&e->b, storage, type ? type : binding->types[view]);
   return lf_mark_non_uniform(e, lf_value_from(e, SpvOpAccessChain, type, words, length),
                              handle->is_non_uniform);
}

uint32_t
lf_buffer_pointer(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view,
                  uint32_t type, uint32_t index)
{
   return access(l, handle, view, type, LF_WORDS(lf_uint(l->e, 0), index));
}

uint32_t
lf_word_pointer(struct lf_lowering *l, const struct lf_handle *handle, uint32_t row,
                uint32_t column)
{
   const uint32_t type = lf_type(l->e, LF_I32);
   return access(l, handle, LF_VIEW_PLAIN, type, LF_WORDS(lf_uint(l->e, 0), row, column));
}

uint32_t
lf_descriptor_pointer(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view)
{
   return access(l, handle, view, 0, NULL, 0);
}

uint32_t
lf_load_descriptor(struct lf_lowering *l, const struct lf_handle *handle, enum lf_view view)
{
   struct lf_emitter *e = l->e;
   struct lf_binding *binding = handle->binding;
   const bool is_in_root = binding->place.source == LF_SOURCE_ADDRESS;

   if (binding->resource->shape == LF_SHAPE_ACCELERATION_STRUCTURE &&
       (is_in_root || binding->place.addresses.stride))
      return lf_value(e, SpvOpConvertUToAccelerationStructureKHR, descriptor_type(l, binding, view),
                      is_in_root ? lf_load_root_address(l, &binding->place)
                                 : lf_load_entry(l, &binding->place.addresses, handle->index));

   const uint32_t pointer = lf_descriptor_pointer(l, handle, view);
   return lf_mark_non_uniform(e, lf_value(e, SpvOpLoad, binding->types[view], pointer),
                              handle->is_non_uniform);
}

/* A buffer that is reached by its address has no variable. */
static void
decorate_view(struct lf_emitter *e, const struct lf_binding *binding, enum lf_view view,
              SpvDecoration decoration)
{
   if (binding->variables[view])
      lf_decorate(e, binding->variables[view], decoration);
   else if (binding->types[view] && decoration != SpvDecorationAliased)
      lf_spv_add(&e->b, LF_SPV_ANNOTATIONS, SpvOpMemberDecorate,
                 LF_WORDS(binding->types[view], 0, decoration));
}

static void
finish_binding(struct lf_lowering *l, struct lf_binding *binding)
{
   struct lf_emitter *e = l->e;
   const struct lf_dxil_resource *resource = binding->resource;
   uint32_t num_views = 0;
   for (enum lf_view view = 0; view < LF_VIEW_COUNTER; view++)
      num_views += binding->types[view] != 0;

   for (enum lf_view view = 0; view < LF_VIEW_COUNTER; view++) {
      if (!binding->types[view])
         continue;

      const SpvStorageClass storage = storage_of(lf_place_of(l, binding, view));
      if (resource->register_class != LF_REGISTER_U) {
         if (storage != SpvStorageClassUniform && storage != SpvStorageClassUniformConstant)
            decorate_view(e, binding, view, SpvDecorationNonWritable);
         continue;
      }

      if (num_views > 1 || binding->place.source != LF_SOURCE_BINDING)
         decorate_view(e, binding, view, SpvDecorationAliased);
      /* In D3D a barrier orders any UAV for its group. In Vulkan only coherent ones. */
      if (resource->is_coherent || resource->is_rasterizer_ordered || l->needs.coherent_uavs)
         decorate_view(e, binding, view, SpvDecorationCoherent);
   }
}

static void
check_views(struct lf_lowering *l, const struct lf_binding *binding)
{
   const uint32_t *views = binding->variables;

   if (binding->place.source == LF_SOURCE_BINDING && binding->texel_place &&
       binding->texel_place->set == binding->place.set &&
       binding->texel_place->binding == binding->place.binding &&
       (views[LF_VIEW_PLAIN] || views[LF_VIEW_16_BIT] || views[LF_VIEW_64_BIT]))
      lf_unsupported(l->ctx,
                     "%s is used with and without a tiled resource's status, which takes two "
                     "descriptors: put it in a root signature's table",
                     lf_dxil_register_name(l->ctx, binding->resource));
}

static void
check_distinct(struct lf_lowering *l, struct lf_binding *a, struct lf_binding *b)
{
   lf_spend(l->ctx, 1);
   if (!a->is_used || a->place.source != LF_SOURCE_BINDING ||
       b->place.source != LF_SOURCE_BINDING || a->place.set != b->place.set)
      return;

   lf_spend(l->ctx, (uint64_t)LF_NUM_VIEWS * LF_NUM_VIEWS);
   for (uint32_t i = 0; i < LF_NUM_VIEWS * LF_NUM_VIEWS; i++) {
      const enum lf_view first = i / LF_NUM_VIEWS, second = i % LF_NUM_VIEWS;
      const bool is_same = a == b && (first == LF_VIEW_COUNTER) == (second == LF_VIEW_COUNTER);
      if (is_same || !a->variables[first] || !b->variables[second] ||
          lf_place_of(l, a, first)->binding != lf_place_of(l, b, second)->binding)
         continue;

      lf_fail(l->ctx, LF_ERROR_USAGE, "%s give %s%s and %s%s one binding, %u",
              l->descriptors->binder->fallible_options, lf_dxil_register_name(l->ctx, a->resource),
              first == LF_VIEW_COUNTER ? "'s counter" : "",
              lf_dxil_register_name(l->ctx, b->resource),
              second == LF_VIEW_COUNTER ? "'s counter" : "", lf_place_of(l, a, first)->binding);
   }
}

void
lf_finish_descriptors(struct lf_lowering *l)
{
   struct lf_binding *const *bindings = l->descriptors->bindings.data;

   for (uint32_t i = 0; i < l->descriptors->bindings.count; i++) {
      if (!bindings[i]->is_used)
         continue;
      finish_binding(l, bindings[i]);
      check_views(l, bindings[i]);
      for (uint32_t k = 0; k <= i && l->descriptors->binder->fallible_options; k++)
         check_distinct(l, bindings[k], bindings[i]);
   }
}
