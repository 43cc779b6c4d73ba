/* SPDX-License-Identifier: MIT */

#include "dxil/binding/callback.h"

struct callback_binder {
   struct lf_binder base;
   const struct lf_layer *layer;
   const struct lf_binder *rest;
};

static bool
is_kind_possible(const struct lf_resource_query *query, enum lf_binding_kind kind)
{
   const bool is_uav = query->resource->register_class == LF_REGISTER_U;

   if (kind == query->kind)
      return true;
   if (query->kind == LF_BINDING_UNIFORM_BUFFER)
      return kind == LF_BINDING_STORAGE_BUFFER;
   return query->kind == LF_BINDING_STORAGE_BUFFER &&
          kind == (is_uav ? LF_BINDING_STORAGE_TEXELS : LF_BINDING_UNIFORM_TEXELS);
}

static const char *
fault_of_argument(const struct lf_binder *binder, const struct lf_resource_query *query,
                  const struct lf_resource_place *place)
{
   const uint32_t size = place->source == LF_SOURCE_CONSTANTS ? place->num_words
                         : place->source == LF_SOURCE_ADDRESS ? 2
                                                              : 1;
   const enum lf_dxil_shape shape = query->resource->shape;

   if ((uint64_t)place->first_word + size >
       (place->is_local ? binder->num_local_root_words : binder->num_root_words))
      return "its words are beyond the end of the root arguments";
   if (place->is_local && !(LF_IN_RAY_TRACING >> query->stage & 1))
      return "only ray tracing has local root arguments";
   if (place->source == LF_SOURCE_TABLE)
      return place->table_shift < 32 ? NULL : "its table's shift is over 31";
   if (place->source == LF_SOURCE_CONSTANTS && shape != LF_SHAPE_CONSTANT_BUFFER)
      return "only a constant buffer can be root constants";
   if (query->is_counter ||
       (!lf_is_plain_buffer(query->resource) && shape != LF_SHAPE_CONSTANT_BUFFER &&
        shape != LF_SHAPE_ACCELERATION_STRUCTURE))
      return "it cannot be a root descriptor";
   return place->is_array ? "an array cannot be root constants or a root descriptor" : NULL;
}

static const char *
fault_of_descriptor(const struct lf_resource_query *query, const struct lf_resource_place *place)
{
   const enum lf_dxil_shape shape = query->resource->shape;

   if (place->source != LF_SOURCE_BINDING && !place->is_array)
      return "a heap or a table must be an array";
   if (place->ranges.stride &&
       (query->is_counter || shape < LF_SHAPE_TYPED_BUFFER || shape > LF_SHAPE_STRUCTURED_BUFFER))
      return "it cannot have a table of ranges";
   if (place->addresses.stride)
      return query->is_counter || shape == LF_SHAPE_ACCELERATION_STRUCTURE
                ? NULL
                : "it cannot have a table of addresses";
   if (query->kind != place->kind && lf_is_plain_buffer(query->resource) &&
       query->kind != LF_BINDING_STORAGE_BUFFER)
      return "its tiled status is read, which takes a texel buffer";
   return is_kind_possible(query, place->kind) ? NULL : "it cannot be that kind of descriptor";
}

static const char *
find_fault(const struct lf_binder *binder, const struct lf_resource_query *query,
           const struct lf_resource_place *place)
{
   if (place->source > LF_SOURCE_ADDRESS)
      return "its source is not known";
   if ((place->source == LF_SOURCE_HEAP) != query->is_in_heap)
      return "LF_SOURCE_HEAP is for what the shader takes from a heap, and for all of that";

   const char *fault =
      place->source >= LF_SOURCE_TABLE ? fault_of_argument(binder, query, place) : NULL;
   return fault || place->source > LF_SOURCE_TABLE ? fault : fault_of_descriptor(query, place);
}

static struct lf_resource_place
place_by_callback(const struct lf_binder *base, struct lf_context *ctx,
                  const struct lf_resource_query *query)
{
   const struct callback_binder *binder = (const struct callback_binder *)base;
   const struct lf_dxil_resource *resource = query->resource;
   const struct lf_resource_request request = {
      .name = resource->name,
      .stage = query->stage,
      .register_class = resource->register_class,
      .shape = resource->shape,
      .size = resource->size,
      .id = resource->id,
      .space = resource->space,
      .first_register = resource->first_register,
      .count = resource->count,
      .is_in_heap = query->is_in_heap,
      .is_counter = query->is_counter,
   };
   struct lf_resource_place place = binder->rest->place(binder->rest, ctx, query);

   const char *fault = binder->layer->place_resource(binder->layer->user, &request, &place)
                          ? find_fault(base, query, &place)
                          : "it has none for it";
   if (fault)
      lf_fail(ctx, LF_ERROR_USAGE, "the layer gives %s%s no usable place: %s",
              query->is_in_heap ? resource->name : lf_dxil_register_name(ctx, resource),
              query->is_counter ? "'s counter" : "", fault);
   return place;
}

const struct lf_binder *
lf_callback_binder(struct lf_context *ctx, const struct lf_layer *layer,
                   const struct lf_binder *rest)
{
   struct callback_binder *binder = lf_new(ctx, struct callback_binder, 1);
   *binder = (struct callback_binder){
      {place_by_callback, LF_MAX(layer->num_root_words, rest->num_root_words),
       LF_MAX(layer->num_local_root_words, rest->num_local_root_words)},
      layer,
      rest,
   };
   return &binder->base;
}
