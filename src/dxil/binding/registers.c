/* SPDX-License-Identifier: MIT */

#include "dxil/binding/registers.h"

#define FOLDED_REGISTERS 4096

struct register_binder {
   struct lf_binder base;
   const struct lf_register_options *options;
   const lf_dxil_resource_vec *resources;
   const lf_u32_vec *taken_sets;
   uint32_t *slots; /* by resource: what its default binding is made from */
};

/* Five times a very high register does not fit in a binding. Such a register counts as its
 * remainder, so that all stages agree, or as the next number that no other register has.
 */
static void
fold_register(struct lf_context *ctx, struct register_binder *binder, uint32_t number)
{
   const struct lf_dxil_resource *all = binder->resources->data;
   uint32_t *slots = binder->slots;

   slots[number] %= FOLDED_REGISTERS;
   for (bool has_moved = true; has_moved;) {
      has_moved = false;
      lf_spend(ctx, binder->resources->count);
      for (uint32_t i = 0; i < binder->resources->count; i++) {
         if (i != number && all[i].register_class == all[number].register_class &&
             all[i].space == all[number].space && slots[i] == slots[number]) {
            slots[number]++;
            has_moved = true;
         }
      }
   }
}

static uint32_t
own_binding(struct lf_context *ctx, const struct register_binder *binder,
            const struct lf_resource_query *query)
{
   const struct lf_dxil_resource *resource = query->resource;
   assert((size_t)(resource - binder->resources->data) < binder->resources->count);

   const enum lf_register_class class =
      query->is_counter ? LF_REGISTER_COUNTER : resource->register_class;

   if (!binder->options->has_shifts)
      return binder->slots[resource - binder->resources->data] * LF_NUM_REGISTER_CLASSES + class;
   if (binder->options->shifts[class] > UINT32_MAX - resource->first_register)
      lf_fail(ctx, LF_ERROR_LIMIT, "the shifted binding of %s does not fit in 32 bits",
              lf_dxil_register_name(ctx, resource));
   return resource->first_register + binder->options->shifts[class];
}

static bool
is_taken(struct lf_context *ctx, const struct register_binder *binder, uint32_t set)
{
   lf_spend(ctx, binder->taken_sets->count);
   for (uint32_t i = 0; i < binder->taken_sets->count; i++) {
      if (binder->taken_sets->data[i] == set)
         return true;
   }
   return false;
}

static uint32_t
heap_set(struct lf_context *ctx, const struct register_binder *binder)
{
   const struct lf_register_options *options = binder->options;
   uint32_t set = options->has_heap_set ? options->heap_set : LF_DEFAULT_HEAP_SET;

   for (; is_taken(ctx, binder, set); set++) {
      if (options->has_heap_set)
         lf_fail(ctx, LF_ERROR_USAGE,
                 "set %u cannot be the heap's, as the registers of space%u are there", set, set);
   }
   return set;
}

static uint32_t
heap_binding(const struct lf_resource_query *query)
{
   enum {
      COUNTERS = 4
   };
   static const uint8_t bindings[] = {
      [LF_BINDING_UNIFORM_BUFFER] = 0, [LF_BINDING_SAMPLED_IMAGE] = 1,
      [LF_BINDING_STORAGE_IMAGE] = 2,  [LF_BINDING_SAMPLER] = 3,
      [LF_BINDING_STORAGE_BUFFER] = 5, [LF_BINDING_UNIFORM_TEXELS] = 6,
      [LF_BINDING_STORAGE_TEXELS] = 7, [LF_BINDING_ACCELERATION_STRUCTURE] = 8,
   };

   assert(query->kind < LF_ARRAY_SIZE(bindings));
   return query->is_counter ? COUNTERS : bindings[query->kind];
}

static struct lf_resource_place
place_register(const struct lf_binder *base, struct lf_context *ctx,
               const struct lf_resource_query *query)
{
   const struct register_binder *binder = (const struct register_binder *)base;
   const struct lf_dxil_resource *resource = query->resource;

   if (query->is_in_heap) {
      return (struct lf_resource_place){
         .source = LF_SOURCE_HEAP,
         .kind = query->kind,
         .set = heap_set(ctx, binder),
         .binding = heap_binding(query),
         .is_array = true,
         .length = binder->options->heap_size,
      };
   }
   return (struct lf_resource_place){
      .source = LF_SOURCE_BINDING,
      .kind = query->kind,
      .set = resource->space,
      .binding = own_binding(ctx, binder, query),
      .is_array = resource->count > 1,
      .length = resource->count == LF_DXIL_UNBOUNDED ? 0 : resource->count,
   };
}

const struct lf_binder *
lf_register_binder(struct lf_context *ctx, const struct lf_register_options *options,
                   const lf_dxil_resource_vec *resources, const lf_u32_vec *taken_sets)
{
   struct register_binder *binder = lf_new(ctx, struct register_binder, 1);

   *binder = (struct register_binder){
      .base = {.place = place_register,
               .fallible_options = options->has_shifts ? "the shifts" : NULL},
      .options = options,
      .resources = resources,
      .taken_sets = taken_sets,
      .slots = lf_new(ctx, uint32_t, resources->count),
   };
   for (uint32_t i = 0; i < resources->count; i++)
      binder->slots[i] = resources->data[i].first_register;
   for (uint32_t i = 0; i < resources->count; i++) {
      if (binder->slots[i] >= UINT32_MAX / LF_NUM_REGISTER_CLASSES)
         fold_register(ctx, binder, i);
   }
   return &binder->base;
}
