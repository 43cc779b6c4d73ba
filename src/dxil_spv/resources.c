/* SPDX-License-Identifier: MIT */

/* Answers the library's questions about resources, from the local root signature and the caller's
 * remappers.
 */

#include "dxil_spv/steps.h"

#define ADDRESS_WORDS 2
#define RAW_ALIGNMENT 16

/* What any of the four remappers says. */
struct answer {
   dxil_spv_vulkan_binding binding, ranges;
   bool is_constants;
   unsigned first_constant;
};

static bool
is_plain_buffer(const struct lf_resource_request *request)
{
   return request->shape == LF_SHAPE_RAW_BUFFER || request->shape == LF_SHAPE_STRUCTURED_BUFFER;
}

static unsigned
alignment_of(const struct lf_resource_request *request)
{
   if (request->shape == LF_SHAPE_STRUCTURED_BUFFER)
      return request->size & -request->size;
   return request->shape == LF_SHAPE_RAW_BUFFER ? RAW_ALIGNMENT : 0;
}

static bool
remap(dxil_spv_converter c, const struct lf_resource_request *request, unsigned count,
      struct answer *out)
{
   const dxil_spv_d3d_binding from = {
      .stage = lf_their_stage(request->stage),
      .kind = request->shape,
      .resource_index = request->id,
      .register_space = request->is_in_heap ? LF_NONE : request->space,
      .register_index = request->is_in_heap ? LF_NONE : request->first_register,
      .range_size = count,
      .alignment = alignment_of(request),
   };
   const dxil_spv_vulkan_binding usual = {request->space, request->first_register};
   bool is_mapped;

   if (request->register_class == LF_REGISTER_T) {
      dxil_spv_srv_vulkan_binding to = {usual};
      is_mapped = !c->srv.remap || c->srv.remap(c->srv.user, &from, &to);
      *out = (struct answer){to.buffer_binding, to.offset_binding};
   } else if (request->register_class == LF_REGISTER_U) {
      const dxil_spv_uav_d3d_binding uav = {from, request->is_counter};
      dxil_spv_uav_vulkan_binding to = {usual, {request->space + 1, request->first_register}};
      is_mapped = !c->uav.remap || c->uav.remap(c->uav.user, &uav, &to);
      *out = request->is_counter ? (struct answer){to.counter_binding}
                                 : (struct answer){to.buffer_binding, to.offset_binding};
   } else if (request->register_class == LF_REGISTER_B) {
      dxil_spv_cbv_vulkan_binding to = {{usual}};
      is_mapped = !c->cbv.remap || c->cbv.remap(c->cbv.user, &from, &to);
      *out = (struct answer){to.vulkan.uniform_binding, .is_constants = to.push_constant,
                             .first_constant = to.vulkan.push_constant.offset_in_words};
   } else {
      *out = (struct answer){usual};
      is_mapped = !c->sampler.remap || c->sampler.remap(c->sampler.user, &from, &out->binding);
   }
   return is_mapped;
}

/* An unbounded array may start at something that is no array, such as a static sampler. */
static bool
ask(dxil_spv_converter c, const struct lf_resource_request *request, struct answer *out,
    struct lf_resource_place *place)
{
   if (remap(c, request, request->count, out))
      return true;

   place->is_array = false;
   if (request->count == LF_DXIL_UNBOUNDED && !request->is_in_heap && remap(c, request, 1, out))
      return true;
   c->was_refused = true;
   return false;
}

static bool
covers(const struct lf_recorded *call, const struct lf_resource_request *request)
{
   static const dxil_spv_resource_class classes[] = {
      [LF_REGISTER_B] = DXIL_SPV_RESOURCE_CLASS_CBV,
      [LF_REGISTER_T] = DXIL_SPV_RESOURCE_CLASS_SRV,
      [LF_REGISTER_U] = DXIL_SPV_RESOURCE_CLASS_UAV,
      [LF_REGISTER_S] = DXIL_SPV_RESOURCE_CLASS_SAMPLER,
   };
   const unsigned *numbers = call->numbers;

   return request && !request->is_in_heap && numbers[0] == classes[request->register_class] &&
          numbers[1] == request->space && request->first_register >= numbers[2] &&
          request->first_register - numbers[2] < (call->kind == LF_ADD_RANGE ? numbers[3] : 1);
}

/* Returns the first local parameter or range that has the resource, and the word at which its
 * argument starts. Otherwise, and if `request` is NULL, `word` is the end of all arguments.
 */
static const struct lf_recorded *
find_local(dxil_spv_converter c, const struct lf_resource_request *request, uint32_t *word)
{
   *word = 0;
   for (const struct lf_recorded *call = c->calls; call; call = call->next) {
      if (call->kind == LF_ADD_DESCRIPTOR || call->kind == LF_BEGIN_TABLE)
         *word += *word % ADDRESS_WORDS;
      if (call->kind >= LF_ADD_CONSTANTS && call->kind <= LF_ADD_RANGE && covers(call, request))
         return call;
      if (call->kind == LF_ADD_CONSTANTS)
         *word += call->numbers[3];
      else if (call->kind == LF_ADD_DESCRIPTOR || call->kind == LF_END_TABLE)
         *word += ADDRESS_WORDS;
   }
   return NULL;
}

static struct lf_side_table
table_at(const dxil_spv_vulkan_binding *binding, unsigned stride, unsigned offset)
{
   return (struct lf_side_table){binding->set, binding->binding, stride, offset};
}

/* A counter in the heap is an address, unless the remapper says otherwise or the device has none.
 */
static bool
is_address(dxil_spv_converter c, const struct lf_resource_request *request,
           const dxil_spv_vulkan_binding *binding)
{
   if (!binding->bindless.use_heap)
      return false;
   if (request->shape == LF_SHAPE_ACCELERATION_STRUCTURE)
      return binding->descriptor_type == DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO;
   return request->is_counter && (c->layer.features & LF_DEVICE_ADDRESSES) &&
          binding->descriptor_type != DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO &&
          binding->descriptor_type != DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_TEXEL_BUFFER;
}

static void
choose_descriptor(dxil_spv_converter c, const struct lf_resource_request *request,
                  const struct answer *answer, struct lf_resource_place *place)
{
   const struct lf_binding_rules *rules = &c->rules;
   const dxil_spv_vulkan_binding *binding = &answer->binding;
   const bool is_in_heap = binding->bindless.use_heap;

   place->set = binding->set;
   place->binding = binding->binding;
   if (binding->descriptor_type == DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_INPUT_ATTACHMENT) {
      lf_give_up(c, "input attachments are not implemented");
   } else if (is_address(c, request, binding)) {
      place->addresses = table_at(binding, rules->address_stride, rules->address_offset);
      if (rules->has_heap_view)
         lf_give_up(c, "addresses in a raw view of the heap are not implemented");
   } else if (request->shape == LF_SHAPE_CONSTANT_BUFFER) {
      if (is_in_heap && rules->has_constants_in_storage)
         place->kind = LF_BINDING_STORAGE_BUFFER;
   } else if (is_plain_buffer(request) &&
              binding->descriptor_type == DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO) {
      place->kind = LF_BINDING_STORAGE_BUFFER;
      if (is_in_heap && !request->is_counter && alignment_of(request) < rules->storage_alignment)
         place->ranges = table_at(&answer->ranges, rules->range_stride, rules->storage_range);
   } else if (is_plain_buffer(request) || request->shape == LF_SHAPE_TYPED_BUFFER) {
      place->kind = request->register_class == LF_REGISTER_U ? LF_BINDING_STORAGE_TEXELS
                                                             : LF_BINDING_UNIFORM_TEXELS;
      if (is_in_heap && !request->is_counter && rules->has_typed_ranges)
         place->ranges = table_at(&answer->ranges, rules->range_stride, rules->typed_range);
   }
}

static void
place_in_table(struct lf_resource_place *place, uint32_t word, uint32_t offset)
{
   place->source = LF_SOURCE_TABLE;
   place->is_array = true;
   place->length = 0;
   place->first_word = word;
   place->table_offset = offset;
}

static bool
place_local(dxil_spv_converter c, const struct lf_resource_request *request,
            const struct lf_recorded *parameter, uint32_t word, struct lf_resource_place *place)
{
   const unsigned *numbers = parameter->numbers;
   struct answer answer;

   place->is_local = true;
   if (parameter->kind != LF_ADD_RANGE) {
      place->source = parameter->kind == LF_ADD_CONSTANTS ? LF_SOURCE_CONSTANTS : LF_SOURCE_ADDRESS;
      place->first_word = word;
      place->num_words = numbers[3];
      return true;
   }

   if (!ask(c, request, &answer, place) || !answer.binding.bindless.use_heap)
      return false;
   choose_descriptor(c, request, &answer, place);
   place_in_table(place, word, numbers[4] + request->first_register - numbers[2]);
   place->table_shift =
      request->register_class == LF_REGISTER_S ? c->rules.sampler_shift : c->rules.resource_shift;
   return true;
}

static bool
place_global(dxil_spv_converter c, const struct lf_resource_request *request,
             struct lf_resource_place *place)
{
   const uint32_t first_constant = ADDRESS_WORDS * c->num_root_descriptors;
   struct answer answer;
   if (!ask(c, request, &answer, place))
      return false;

   const dxil_spv_vulkan_binding *binding = &answer.binding;
   if (answer.is_constants) {
      /* The interface does not say where the parameter ends. */
      place->source = LF_SOURCE_CONSTANTS;
      place->first_word = first_constant + answer.first_constant;
      place->num_words = c->num_root_constants - answer.first_constant;
   } else if (binding->descriptor_type == DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_BUFFER_DEVICE_ADDRESS) {
      place->source = LF_SOURCE_ADDRESS;
      place->first_word = ADDRESS_WORDS * binding->root_constant_index;
   } else {
      choose_descriptor(c, request, &answer, place);
      if (binding->bindless.use_heap && !request->is_in_heap) {
         place_in_table(place, first_constant + binding->root_constant_index,
                        binding->bindless.heap_root_offset);
         return binding->root_constant_index < c->num_root_constants;
      }
   }
   return true;
}

static bool
place_resource(void *user, const struct lf_resource_request *request,
               struct lf_resource_place *place)
{
   dxil_spv_converter c = user;
   const bool has_record =
      request->stage >= LF_DXIL_RAY_GENERATION && request->stage <= LF_DXIL_CALLABLE;
   uint32_t word = 0;
   const struct lf_recorded *local = has_record ? find_local(c, request, &word) : NULL;

   return (local ? place_local(c, request, local, word, place) : place_global(c, request, place)) &&
          !*c->why.message;
}

void
lf_connect_resources(dxil_spv_converter converter)
{
   struct lf_layer *layer = &converter->layer;

   layer->place_resource = place_resource;
   layer->num_root_words =
      ADDRESS_WORDS * converter->num_root_descriptors + converter->num_root_constants;
   find_local(converter, NULL, &layer->num_local_root_words);
}
