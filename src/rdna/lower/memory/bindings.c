/* SPDX-License-Identifier: MIT */

/* Gives each resource a binding, in the order of their first use. */

#include <inttypes.h>

#include "rdna/lower/memory/memory.h"

/* What an instruction's length allows a constant. */
#define MAX_TABLE_WORDS 65000

struct lf_rdna_variable {
   uint32_t id, binding, resource;
   struct lf_rdna_view view;
};

void
lf_rdna_begin_bindings(struct lf_rdna_lowering *l)
{
   l->memory = lf_new(l->ctx, struct lf_rdna_memory, 1);
}

static uint32_t
image_type(struct lf_emitter *e, struct lf_rdna_view view)
{
   static const SpvDim dims[] = {SpvDim1D, SpvDim2D, SpvDim3D, SpvDimCube,
                                 SpvDim1D, SpvDim2D, SpvDim2D, SpvDim2D};
   static const SpvImageFormat formats[] = {SpvImageFormatR32f, SpvImageFormatR32ui,
                                            SpvImageFormatR32i};
   const SpvDim dim = dims[view.dimension];
   const bool is_storage = view.kind == LF_VIEW_STORAGE,
              has_samples = view.dimension >= LF_DIM_2D_SAMPLES;
   const bool is_array = view.dimension >= LF_DIM_CUBE && view.dimension != LF_DIM_2D_SAMPLES;
   const uint32_t channel = lf_type_of_channel(e, view.channels);

   if (dim == SpvDim1D)
      lf_require(e, is_storage ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
   if (dim == SpvDimCube)
      lf_require(e, SpvCapabilitySampledCubeArray);
   if (is_storage && has_samples)
      lf_require(e, SpvCapabilityStorageImageMultisample);
   if (is_storage && has_samples && is_array)
      lf_require(e, SpvCapabilityImageMSArray);
   return lf_compound_type(e, SpvOpTypeImage, channel, dim, false, is_array, has_samples,
                           1 + is_storage,
                           view.is_atomic ? formats[view.channels] : SpvImageFormatUnknown);
}

uint32_t
lf_rdna_type_of_view(struct lf_rdna_lowering *l, struct lf_rdna_view view)
{
   struct lf_emitter *e = l->e;

   if (view.kind == LF_VIEW_SAMPLER)
      return lf_spv_global(&e->b, SpvOpTypeSampler, 0, NULL, 0);
   if (view.kind != LF_VIEW_BUFFER)
      return image_type(e, view);
   if (!l->memory->buffer_type)
      l->memory->buffer_type = lf_spv_block_type(&e->b, lf_type(e, LF_I32), sizeof(uint32_t), 0);
   return l->memory->buffer_type;
}

static uint32_t
declare_table(struct lf_rdna_lowering *l, struct lf_bytes table)
{
   struct lf_emitter *e = l->e;
   const size_t count = table.size / sizeof(uint32_t);

   if (count > MAX_TABLE_WORDS)
      lf_rdna_refuse(
         l->ctx, l->instr,
         lf_format(l->ctx, "has a table of over %u words in the code", MAX_TABLE_WORDS));

   const uint32_t type = lf_array_type(e, LF_I32, count);
   uint32_t *ids = lf_new(l->ctx, uint32_t, count);
   for (size_t i = 0; i < count; i++)
      ids[i] = lf_uint(e, lf_read_u32(table.data + i * sizeof(uint32_t)));
   return lf_declare_private(e, type,
                             lf_spv_global(&e->b, SpvOpConstantComposite, type, ids, count));
}

static uint32_t
as_array(struct lf_emitter *e, uint32_t type, struct lf_rdna_view view)
{
   lf_spv_extension(&e->b, "SPV_EXT_descriptor_indexing");
   lf_require(e, SpvCapabilityRuntimeDescriptorArray);
   lf_require(e, SpvCapabilityShaderNonUniform);
   lf_require(e, view.kind == LF_VIEW_BUFFER    ? SpvCapabilityStorageBufferArrayNonUniformIndexing
                 : view.kind == LF_VIEW_STORAGE ? SpvCapabilityStorageImageArrayNonUniformIndexing
                                                : SpvCapabilitySampledImageArrayNonUniformIndexing);
   return lf_compound_type(e, SpvOpTypeRuntimeArray, type);
}

// NOLINTBEGIN(misc-no-recursion): a chain of parents is only as long as the tracer allows.
static uint32_t
binding_of(struct lf_rdna_lowering *l, uint32_t resource, struct lf_rdna_view view)
{
   struct lf_rdna_facts *facts = l->program->facts;
   struct lf_rdna_place place = l->program->resources.data[resource].place;

   if (place.parent != LF_NONE) {
      lf_rdna_variable(l, place.parent, (struct lf_rdna_view){LF_VIEW_BUFFER});
      place.parent =
         *lf_table_at(l->ctx, &l->memory->bindings, LF_WORDS(place.parent, LF_VIEW_BUFFER, 0));
   }

   uint32_t *binding =
      lf_table_at(l->ctx, &l->memory->bindings, LF_WORDS(resource, view.kind, view.dimension));
   if (*binding == LF_NONE) {
      *binding = facts->bindings.count;
      lf_push(l->program->ctx, &facts->bindings, place);
   }
   return *binding;
}

uint32_t
lf_rdna_variable(struct lf_rdna_lowering *l, uint32_t index, struct lf_rdna_view view)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_resource *resource = &l->program->resources.data[index];
   const uint32_t key[] = {index, view.kind, view.dimension, view.channels, view.is_atomic};
   uint32_t id = *lf_table_at(l->ctx, &l->memory->variables, key, LF_ARRAY_SIZE(key));

   if (id == LF_NONE && resource->table.size) {
      id = declare_table(l, resource->table);
   } else if (id == LF_NONE) {
      const uint32_t binding = binding_of(l, index, view), type = lf_rdna_type_of_view(l, view);

      id = lf_declare(e,
                      view.kind == LF_VIEW_BUFFER ? SpvStorageClassStorageBuffer
                                                  : SpvStorageClassUniformConstant,
                      resource->place.stride ? as_array(e, type, view) : type);
      lf_push(l->ctx, &l->memory->declared, (struct lf_rdna_variable){id, binding, index, view});
   }
   return *lf_table_at(l->ctx, &l->memory->variables, key, LF_ARRAY_SIZE(key)) = id;
}
// NOLINTEND(misc-no-recursion)

uint32_t
lf_rdna_point_at_stop_flag(struct lf_rdna_lowering *l, uint32_t word)
{
   struct lf_emitter *e = l->e;

   if (!l->memory->stop_flag)
      l->memory->stop_flag =
         lf_declare(e, SpvStorageClassStorageBuffer,
                    lf_rdna_type_of_view(l, (struct lf_rdna_view){LF_VIEW_BUFFER}));
   return lf_access(e, SpvStorageClassStorageBuffer, lf_type(e, LF_I32), l->memory->stop_flag,
                    lf_uint(e, 0), lf_uint(e, word));
}

static const char *
name_of(struct lf_context *ctx, const struct lf_rdna_place *place, struct lf_rdna_view view)
{
   if (place->stride)
      return lf_format(ctx, "by byte %" PRIu64 " of every %u of binding %u", place->address,
                       place->stride, place->parent);
   if (place->parent != LF_NONE && place->num_words)
      return lf_format(ctx, "by byte %" PRIu64 " of binding %u and the high word 0x%x",
                       place->address, place->parent, place->words[1]);
   if (place->parent != LF_NONE)
      return lf_format(ctx, "by byte %" PRIu64 " of binding %u", place->address, place->parent);
   if (view.kind == LF_VIEW_SAMPLER)
      return lf_format(ctx, "sampler %08x %08x %08x %08x", place->words[0], place->words[1],
                       place->words[2], place->words[3]);
   return lf_format(ctx, "%s0x%" PRIx64, view.kind == LF_VIEW_BUFFER ? "" : "image ",
                    place->address);
}

static void
bind(struct lf_rdna_lowering *l, uint32_t variable, uint32_t binding, const char *name)
{
   struct lf_emitter *e = l->e;

   lf_decorate(e, variable, SpvDecorationDescriptorSet, l->program->options->set);
   lf_decorate(e, variable, SpvDecorationBinding, binding);
   lf_spv_name(&e->b, variable, name);
}

void
lf_rdna_end_bindings(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_program *p = l->program;
   bool writes = false;

   for (uint32_t i = 0; i < p->resources.count; i++)
      writes |= p->resources.data[i].is_written;

   for (uint32_t i = 0; i < l->memory->declared.count; i++) {
      const struct lf_rdna_variable *v = &l->memory->declared.data[i];
      const struct lf_rdna_resource *resource = &p->resources.data[v->resource];

      bind(l, v->id, v->binding, name_of(l->ctx, &p->facts->bindings.data[v->binding], v->view));
      if (v->view.kind != LF_VIEW_BUFFER && v->view.kind != LF_VIEW_STORAGE)
         continue;

      lf_decorate(e, v->id, SpvDecorationAliased);
      if (!resource->is_written)
         lf_decorate(e, v->id, SpvDecorationNonWritable);
      if (writes && (resource->is_coherent || (l->has_barrier && !resource->has_descriptors)))
         lf_decorate(e, v->id, SpvDecorationCoherent);
   }
   if (l->memory->stop_flag)
      bind(l, l->memory->stop_flag, p->facts->bindings.count, "stop flag");
}

struct lf_rdna_candidate
lf_rdna_candidate(struct lf_rdna_lowering *l, const struct lf_rdna_choice *choice, uint32_t index,
                  const struct lf_rdna_operand *descriptor)
{
   struct lf_emitter *e = l->e;
   struct lf_rdna_candidate out = {choice->resources.data[index]};
   const struct lf_rdna_place *place = &l->program->resources.data[out.resource].place;

   if (place->stride)
      out.element = lf_rdna_get_scalar(l, descriptor->reg).element;
   if (choice->resources.count == 1)
      return out;

   if (choice->is_loaded) {
      out.is_chosen =
         lf_is(e, SpvOpIEqual, lf_rdna_get_scalar(l, descriptor->reg).resource, out.resource);
   } else if (!place->num_words) {
      out.is_chosen = lf_is(e, SpvOpIEqual, lf_rdna_get_word(l, descriptor, 0), place->address);
      out.is_chosen =
         lf_both(e, out.is_chosen,
                 lf_is(e, SpvOpIEqual, lf_rdna_field(l, LF_BASE_HIGH), place->address >> 32));
   }
   for (uint32_t i = 0; i < place->num_words; i++)
      out.is_chosen =
         lf_both(e, out.is_chosen,
                 lf_is(e, SpvOpIEqual, lf_rdna_get_word(l, descriptor, i), place->words[i]));
   return out;
}

/* It is the same in a wave, but Vulkan asks about more invocations than that. */
uint32_t
lf_rdna_non_uniform(struct lf_emitter *e, uint32_t id, bool condition)
{
   if (condition)
      lf_decorate(e, id, SpvDecorationNonUniform);
   return id;
}

static bool
is_known(const struct lf_rdna_use *use, struct lf_descriptor_field field)
{
   return use && use->known_words >> field.word & 1;
}

uint32_t
lf_rdna_field(struct lf_rdna_lowering *l, struct lf_descriptor_field field)
{
   if (is_known(l->step->use, field))
      return lf_uint(l->e, lf_field_of(l->step->use->words[field.word], field));
   return lf_bit_field(l->e, lf_rdna_get_word(l, &l->instr->sources[LF_FROM_RESOURCE], field.word),
                       field.first, field.count, false);
}

bool
lf_rdna_may_have(const struct lf_rdna_lowering *l, struct lf_descriptor_field field)
{
   return !is_known(l->step->use, field) || lf_field_of(l->step->use->words[field.word], field);
}
