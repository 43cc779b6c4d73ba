/* SPDX-License-Identifier: MIT */

#include "dxil/binding/rooted.h"

struct root_binder {
   struct lf_binder base;
   const struct lf_root_signature *global, *local;
   const struct lf_binder *rest;
};

static void
check_range(struct lf_context *ctx, const struct lf_resource_query *query,
            const struct lf_root_range *range)
{
   const struct lf_dxil_resource *resource = query->resource;
   const bool is_unbounded = resource->count == LF_DXIL_UNBOUNDED;

   if (!range || (!is_unbounded && resource->count > range->count - (resource->first_register -
                                                                     range->first_register)))
      lf_unsupported(ctx, "the root signature does not give the %s shader all of %s",
                     lf_dxil_stage_name(query->stage), lf_dxil_register_name(ctx, resource));

   /* D3D12 lets an unbounded array start at a static sampler, and its drivers then take that
    * sampler whatever the index is.
    */
   if (range->source != LF_SOURCE_TABLE && resource->count > 1 &&
       !(range->source == LF_SOURCE_BINDING && is_unbounded))
      lf_unsupported(ctx, "%s is an array, so the root signature must have it in a table",
                     lf_dxil_register_name(ctx, resource));
   if (range->source == LF_SOURCE_ADDRESS && resource->shape <= LF_SHAPE_TYPED_BUFFER)
      lf_unsupported(ctx, "%s is typed, so it cannot be a root descriptor",
                     lf_dxil_register_name(ctx, resource));
}

static struct lf_resource_place
place_in_range(struct lf_context *ctx, const struct lf_binder *rest, struct lf_resource_query query,
               const struct lf_root_range *range)
{
   struct lf_resource_place place = {0};

   query.is_in_heap = range->source == LF_SOURCE_TABLE;
   if (range->source == LF_SOURCE_CONSTANTS)
      place.kind = LF_BINDING_ROOT_CONSTANTS;
   else if (range->source == LF_SOURCE_ADDRESS)
      place.kind = LF_BINDING_ROOT_DESCRIPTOR;
   else
      place = rest->place(rest, ctx, &query);

   place.source = range->source;
   place.is_array = range->source == LF_SOURCE_TABLE;
   place.first_word = range->word;
   place.num_words = range->num_words;
   place.table_offset = range->offset + query.resource->first_register - range->first_register;
   return place;
}

static struct lf_resource_place
place_rooted(const struct lf_binder *base, struct lf_context *ctx,
             const struct lf_resource_query *query)
{
   const struct root_binder *binder = (const struct root_binder *)base;
   const struct lf_root_range *local = NULL;

   if (!query->is_in_heap && LF_IN_RAY_TRACING >> query->stage & 1)
      local = lf_find_root_range(ctx, binder->local, query->stage, query->resource);
   if (query->is_in_heap || (!local && !binder->global))
      return binder->rest->place(binder->rest, ctx, query);

   const struct lf_root_range *range =
      local ? local : lf_find_root_range(ctx, binder->global, query->stage, query->resource);
   check_range(ctx, query, range);

   struct lf_resource_place place = place_in_range(ctx, binder->rest, *query, range);
   place.is_local = local;
   return place;
}

const struct lf_binder *
lf_root_binder(struct lf_context *ctx, const struct lf_root_signature *global,
               const struct lf_root_signature *local, const struct lf_binder *rest)
{
   struct root_binder *binder = lf_new(ctx, struct root_binder, 1);

   *binder = (struct root_binder){
      {place_rooted, global ? global->num_words : 0, local ? local->num_words : 0,
       rest->fallible_options},
      global,
      local,
      rest,
   };
   return &binder->base;
}

lf_u32_vec
lf_sets_of_registers(struct lf_context *ctx, const struct lf_root_signature *global,
                     const struct lf_root_signature *local, const lf_dxil_resource_vec *resources)
{
   const struct lf_root_signature *signatures[] = {global, local};
   lf_u32_vec sets = {0};

   for (uint32_t i = 0; i < resources->count && !global; i++)
      lf_push(ctx, &sets, resources->data[i].space);

   for (size_t k = 0; k < LF_ARRAY_SIZE(signatures); k++) {
      for (uint32_t i = 0; signatures[k] && i < signatures[k]->ranges.count; i++) {
         if (signatures[k]->ranges.data[i].source == LF_SOURCE_BINDING)
            lf_push(ctx, &sets, signatures[k]->ranges.data[i].space);
      }
   }
   return sets;
}
