/* SPDX-License-Identifier: MIT */

/* Decides where each resource is: at a binding of its own, in the heap, or among
 * the root arguments. docs/dxil.md has the rules.
 */

#include <string.h>

#include "dxil/lower.h"

enum heap_binding {
   HEAP_UNIFORM_BUFFERS,
   HEAP_SAMPLED_IMAGES,
   HEAP_STORAGE_IMAGES,
   HEAP_SAMPLERS,
   HEAP_COUNTERS,
   HEAP_STORAGE_BUFFERS,
   HEAP_UNIFORM_TEXELS,
   HEAP_STORAGE_TEXELS,
   HEAP_ACCELERATION_STRUCTURES,
};

static void
note_use(struct lf_lowering *l, struct lf_binding *binding)
{
   if (binding->resource->shape > LF_SHAPE_ACCELERATION_STRUCTURE)
      lf_unsupported(l->ctx, "sampler feedback is not supported");
   l->has_ordered_views |= binding->resource->is_rasterizer_ordered;
   binding->is_used = true;
}

static void
find_in_root_signatures(struct lf_lowering *l, struct lf_binding *binding)
{
   const struct lf_dxil_resource *resource = binding->resource;
   const struct lf_root_signature *local =
      lf_is_in(l, LF_IN_RAY_TRACING) ? l->options->local_root_signature : NULL;
   const struct lf_root_range *range =
      lf_find_root_range(l->ctx, local, l->shader->stage, resource);

   binding->is_local = range;
   if (!range)
      range = lf_find_root_range(l->ctx, l->options->root_signature, l->shader->stage, resource);
   if (!range && !l->options->root_signature)
      return;

   if (!range ||
       (resource->count != LF_DXIL_UNBOUNDED &&
        resource->count > range->count - (resource->first_register - range->first_register)))
      lf_unsupported(l->ctx, "the root signature does not give the %s shader all of %s",
                     lf_dxil_stage_name(l->shader->stage), lf_dxil_register_name(l->ctx, resource));

   /* D3D12 lets an unbounded array start at a static sampler, and its drivers then take that
    * sampler whatever the index is.
    */
   if (range->source == LF_SOURCE_BINDING && resource->count == LF_DXIL_UNBOUNDED) {
      struct lf_dxil_resource *first = lf_copy(l->ctx, resource, sizeof(*resource));
      first->count = 1;
      resource = binding->resource = first;
   }
   if (range->source != LF_SOURCE_TABLE && resource->count > 1)
      lf_unsupported(l->ctx, "%s is an array, so the root signature must have it in a table",
                     lf_dxil_register_name(l->ctx, resource));
   if (range->source == LF_SOURCE_ADDRESS && resource->shape <= LF_SHAPE_TYPED_BUFFER)
      lf_unsupported(l->ctx, "%s is typed, so it cannot be a root descriptor",
                     lf_dxil_register_name(l->ctx, resource));

   binding->range = range;
   binding->source = range->source;
}

void
lf_use_binding(struct lf_lowering *l, struct lf_binding *binding)
{
   if (!binding->is_used && !binding->resource->vendor) {
      note_use(l, binding);
      find_in_root_signatures(l, binding);
   }
}

bool
lf_is_array(const struct lf_binding *binding)
{
   return binding->resource->count > 1 || binding->source == LF_SOURCE_TABLE;
}

struct lf_handle
lf_make_handle(struct lf_lowering *l, struct lf_binding *binding, uint32_t index, uint32_t offset,
               bool is_non_uniform)
{
   lf_use_binding(l, binding);

   const struct lf_dxil_resource *resource = binding->resource;
   if (resource->count == 1)
      index = offset = 0;
   struct lf_handle handle = {binding, index, index && is_non_uniform};

   if (binding->source == LF_SOURCE_TABLE) {
      const uint32_t start = lf_load_root_word(l, binding, lf_uint(l, binding->range->word));
      handle.index = index ? lf_op(l, SpvOpIAdd, LF_I32, start, index) : start;
      handle.is_non_uniform |= binding->is_local;
      offset += binding->range->offset + resource->first_register - binding->range->first_register;
   } else if (resource->count == 1) {
      return handle;
   }

   handle.index = handle.index ? lf_op(l, SpvOpIAdd, LF_I32, handle.index, lf_uint(l, offset))
                               : lf_uint(l, offset);
   lf_mark_non_uniform(l, handle.index, handle.is_non_uniform);
   return handle;
}

struct lf_binding *
lf_heap_binding(struct lf_lowering *l, const struct lf_dxil_resource *wanted)
{
   lf_spend(l->ctx, l->bindings.count - l->program->resources.count);
   for (uint32_t i = l->program->resources.count; i < l->bindings.count; i++) {
      struct lf_binding *known = l->bindings.data[i];
      if (lf_is_same_kind(known->resource, wanted)) {
         known->has_mixed_channels |= known->resource->num_channels != wanted->num_channels;
         return known;
      }
   }

   struct lf_binding *binding = lf_new(l->ctx, struct lf_binding, 1);
   binding->resource = lf_copy(l->ctx, wanted, sizeof(*wanted));
   binding->source = LF_SOURCE_HEAP;
   note_use(l, binding);
   lf_push(l->ctx, &l->bindings, binding);
   return binding;
}

static bool
is_space_taken(const struct lf_lowering *l, uint32_t space)
{
   lf_spend(l->ctx, l->program->resources.count);
   for (uint32_t i = 0; i < l->program->resources.count; i++) {
      const struct lf_dxil_resource *resource = &l->program->resources.data[i];
      if (resource->space == space && !l->options->root_signature)
         return true;
   }

   /* A root signature leaves bindings to its static samplers alone. */
   const struct lf_root_signature *signatures[] = {l->options->root_signature,
                                                   l->options->local_root_signature};
   for (size_t k = 0; k < LF_ARRAY_SIZE(signatures); k++) {
      lf_spend(l->ctx, signatures[k] ? signatures[k]->ranges.count : 0);
      for (uint32_t i = 0; signatures[k] && i < signatures[k]->ranges.count; i++) {
         if (signatures[k]->ranges.data[i].source == LF_SOURCE_BINDING &&
             signatures[k]->ranges.data[i].space == space)
            return true;
      }
   }
   return false;
}

static uint32_t
heap_set(const struct lf_lowering *l)
{
   uint32_t set = l->options->has_heap_set ? l->options->heap_set : LF_DEFAULT_HEAP_SET;
   for (; is_space_taken(l, set); set++) {
      if (l->options->has_heap_set)
         lf_fail(l->ctx, LF_ERROR_USAGE,
                 "set %u cannot be the heap's, as the registers of space%u are there", set, set);
   }
   return set;
}

static enum heap_binding
heap_binding(const struct lf_dxil_resource *resource, enum lf_view view)
{
   const bool is_uav = resource->register_class == LF_REGISTER_U;

   if (view == LF_VIEW_COUNTER)
      return HEAP_COUNTERS;
   if (view == LF_VIEW_RESIDENCY || resource->shape == LF_SHAPE_TYPED_BUFFER)
      return is_uav ? HEAP_STORAGE_TEXELS : HEAP_UNIFORM_TEXELS;
   if (lf_is_plain_buffer(resource))
      return HEAP_STORAGE_BUFFERS;

   switch (resource->shape) {
   case LF_SHAPE_CONSTANT_BUFFER:
      return HEAP_UNIFORM_BUFFERS;
   case LF_SHAPE_SAMPLER:
      return HEAP_SAMPLERS;
   case LF_SHAPE_ACCELERATION_STRUCTURE:
      return HEAP_ACCELERATION_STRUCTURES;
   default:
      return is_uav ? HEAP_STORAGE_IMAGES : HEAP_SAMPLED_IMAGES;
   }
}

static uint32_t
own_binding(struct lf_lowering *l, const struct lf_binding *binding, enum lf_view view)
{
   const struct lf_dxil_resource *resource = binding->resource;
   const enum lf_register_class class =
      view == LF_VIEW_COUNTER ? LF_REGISTER_COUNTER : resource->register_class;

   if (!l->options->has_shifts)
      return resource->slot * LF_NUM_REGISTER_CLASSES + class;
   if (l->options->shifts[class] > UINT32_MAX - resource->first_register)
      lf_fail(l->ctx, LF_ERROR_LIMIT, "the shifted binding of %s does not fit in 32 bits",
              lf_dxil_register_name(l->ctx, resource));
   return resource->first_register + l->options->shifts[class];
}

void
lf_decorate_binding(struct lf_lowering *l, const struct lf_binding *binding, enum lf_view view)
{
   const struct lf_dxil_resource *resource = binding->resource;
   const bool is_own = binding->source == LF_SOURCE_BINDING;
   const uint32_t variable = binding->variables[view];

   lf_spv_name(&l->b, variable,
               *resource->name ? resource->name : lf_dxil_register_name(l->ctx, resource));
   lf_decorate(l, variable, SpvDecorationDescriptorSet, is_own ? resource->space : heap_set(l));
   lf_decorate(l, variable, SpvDecorationBinding,
               is_own ? own_binding(l, binding, view) : heap_binding(resource, view));
}

/* Only shifts can give two registers one binding. */
static void
check_distinct(struct lf_lowering *l, const struct lf_binding *a, const struct lf_binding *b)
{
   lf_spend(l->ctx, 1);
   if (!a->is_used || !b->is_used || a->source != LF_SOURCE_BINDING ||
       b->source != LF_SOURCE_BINDING || a->resource->space != b->resource->space)
      return;

   lf_spend(l->ctx, (size_t)LF_NUM_VIEWS * LF_NUM_VIEWS);
   for (uint32_t i = 0; i < LF_NUM_VIEWS * LF_NUM_VIEWS; i++) {
      const enum lf_view first = i / LF_NUM_VIEWS, second = i % LF_NUM_VIEWS;
      const bool is_same = a == b && (first == LF_VIEW_COUNTER) == (second == LF_VIEW_COUNTER);
      if (is_same || !a->variables[first] || !b->variables[second] ||
          own_binding(l, a, first) != own_binding(l, b, second))
         continue;

      lf_fail(l->ctx, LF_ERROR_USAGE, "the shifts give %s%s and %s%s one binding, %u",
              lf_dxil_register_name(l->ctx, a->resource),
              first == LF_VIEW_COUNTER ? "'s counter" : "",
              lf_dxil_register_name(l->ctx, b->resource),
              second == LF_VIEW_COUNTER ? "'s counter" : "", own_binding(l, a, first));
   }
}

void
lf_check_placements(struct lf_lowering *l)
{
   for (uint32_t i = 0; i < l->bindings.count; i++) {
      const struct lf_binding *binding = l->bindings.data[i];
      const uint32_t *views = binding->variables;

      if (binding->source == LF_SOURCE_BINDING && views[LF_VIEW_RESIDENCY] &&
          (views[LF_VIEW_PLAIN] || views[LF_VIEW_16_BIT] || views[LF_VIEW_64_BIT]))
         lf_unsupported(l->ctx,
                        "%s is used with and without a tiled resource's status, which takes two "
                        "descriptors: put it in a root signature's table",
                        lf_dxil_register_name(l->ctx, binding->resource));
      for (uint32_t k = 0; k <= i && l->options->has_shifts; k++)
         check_distinct(l, l->bindings.data[k], binding);
   }
}
