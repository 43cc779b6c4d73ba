/* SPDX-License-Identifier: MIT */

#include "dxil_spv/converter.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct lf_allocation {
   struct lf_allocation *next;
   alignas(max_align_t) char content[];
};

void *
lf_converter_copy(dxil_spv_converter converter, const void *data, size_t size)
{
   struct lf_allocation *made = malloc(sizeof(*made) + size);
   if (!made) {
      converter->is_out_of_memory = true;
      return NULL;
   }
   made->next = converter->memory;
   converter->memory = made;
   return size ? memcpy(made->content, data, size) : made->content;
}

struct lf_recorded *
lf_record(dxil_spv_converter converter, struct lf_recorded call)
{
   struct lf_recorded *copy = lf_converter_copy(converter, &call, sizeof(call));
   if (copy) {
      *converter->last_call = copy;
      converter->last_call = &copy->next;
   }
   return copy;
}

void
lf_give_up(dxil_spv_converter converter, const char *format, ...)
{
   va_list args;

   va_start(args, format);
   if (!*converter->why.message) {
      // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): wrong for a file that is built twice.
      vsnprintf(converter->why.message, sizeof(converter->why.message), format, args);
   }
   va_end(args);
}

dxil_spv_result
dxil_spv_create_converter(dxil_spv_parsed_blob blob, dxil_spv_converter *converter)
{
   dxil_spv_converter made = calloc(1, sizeof(*made));
   if (!made)
      return DXIL_SPV_ERROR_OUT_OF_MEMORY;

   made->blob = blob;
   made->patch_location = LF_NONE;
   made->last_call = &made->calls;
   *converter = made;
   return DXIL_SPV_SUCCESS;
}

void
dxil_spv_converter_free(dxil_spv_converter converter)
{
   if (!converter)
      return;

   if (converter->real_converter)
      converter->real.converter_free(converter->real_converter);
   if (converter->real_blob)
      converter->real.parsed_blob_free(converter->real_blob);
   lf_free(converter->shader);
   while (converter->memory) {
      struct lf_allocation *next = converter->memory->next;
      free(converter->memory);
      converter->memory = next;
   }
   free(converter);
}

void
dxil_spv_converter_set_entry_point(dxil_spv_converter converter, const char *name)
{
   converter->entry_point =
      name && *name ? lf_converter_copy(converter, name, strlen(name) + 1) : NULL;
}

#define DEFINE_SETTER(member, type)                                                     \
   void dxil_spv_converter_set_##member##_remapper(                                     \
      dxil_spv_converter converter, dxil_spv_##type##_remapper_cb remapper, void *user) \
   {                                                                                    \
      converter->member.remap = remapper;                                               \
      converter->member.user = user;                                                    \
   }

DEFINE_SETTER(srv, srv)
DEFINE_SETTER(uav, uav)
DEFINE_SETTER(cbv, cbv)
DEFINE_SETTER(sampler, sampler)
DEFINE_SETTER(vertex_input, vertex_input)
DEFINE_SETTER(stage_input, shader_stage_io)
DEFINE_SETTER(stage_output, shader_stage_io)
DEFINE_SETTER(stream_output, stream_output)

void
dxil_spv_converter_set_root_descriptor_count(dxil_spv_converter converter, unsigned count)
{
   converter->num_root_descriptors = count;
}

void
dxil_spv_converter_set_root_constant_word_count(dxil_spv_converter converter, unsigned count)
{
   converter->num_root_constants = count;
}

void
dxil_spv_converter_set_patch_location_offset(dxil_spv_converter converter, unsigned location)
{
   converter->patch_location = location;
}

#define RECORD(converter, what, ...) \
   lf_record(converter, (struct lf_recorded){.kind = (what), .numbers = {__VA_ARGS__}})

void
dxil_spv_converter_add_local_root_constants(dxil_spv_converter converter, unsigned space,
                                            unsigned first_register, unsigned num_words)
{
   RECORD(converter, LF_ADD_CONSTANTS, DXIL_SPV_RESOURCE_CLASS_CBV, space, first_register,
          num_words);
}

void
dxil_spv_converter_add_local_root_descriptor(dxil_spv_converter converter,
                                             dxil_spv_resource_class resource_class, unsigned space,
                                             unsigned first_register)
{
   RECORD(converter, LF_ADD_DESCRIPTOR, resource_class, space, first_register);
}

void
dxil_spv_converter_add_local_root_descriptor_table(dxil_spv_converter converter,
                                                   dxil_spv_resource_class resource_class,
                                                   unsigned space, unsigned first_register,
                                                   unsigned count, unsigned offset)
{
   const bool is_alone = !converter->is_in_table;

   if (is_alone)
      RECORD(converter, LF_BEGIN_TABLE, 0);
   RECORD(converter, LF_ADD_RANGE, resource_class, space, first_register, count, offset);
   if (is_alone)
      RECORD(converter, LF_END_TABLE, 0);
}

static dxil_spv_result
set_in_table(dxil_spv_converter converter, bool is_in_table)
{
   if (converter->is_in_table == is_in_table)
      return DXIL_SPV_ERROR_INVALID_ARGUMENT;

   converter->is_in_table = is_in_table;
   return RECORD(converter, is_in_table ? LF_BEGIN_TABLE : LF_END_TABLE, 0)
             ? DXIL_SPV_SUCCESS
             : DXIL_SPV_ERROR_OUT_OF_MEMORY;
}

dxil_spv_result
dxil_spv_converter_begin_local_root_descriptor_table(dxil_spv_converter converter)
{
   return set_in_table(converter, true);
}

dxil_spv_result
dxil_spv_converter_end_local_root_descriptor_table(dxil_spv_converter converter)
{
   return set_in_table(converter, false);
}

dxil_spv_result
dxil_spv_converter_set_meta_descriptor(dxil_spv_converter converter, dxil_spv_meta_descriptor meta,
                                       dxil_spv_meta_descriptor_kind kind, unsigned set,
                                       unsigned binding)
{
   if (meta > DXIL_SPV_META_DESCRIPTOR_DYNAMIC_VIEW_INSTANCING_MASK)
      return DXIL_SPV_ERROR_UNSUPPORTED_FEATURE;
   return RECORD(converter, LF_SET_META, meta, kind, set, binding) ? DXIL_SPV_SUCCESS
                                                                   : DXIL_SPV_ERROR_OUT_OF_MEMORY;
}

void
dxil_spv_converter_add_root_parameter_mapping(dxil_spv_converter converter, unsigned parameter,
                                              unsigned offset)
{
   RECORD(converter, LF_MAP_PARAMETER, parameter, offset);
}

void
dxil_spv_converter_add_root_descriptor_mapping(dxil_spv_converter converter, unsigned parameter,
                                               unsigned set, unsigned binding)
{
   RECORD(converter, LF_MAP_DESCRIPTOR, parameter, set, binding);
}

void
dxil_spv_converter_add_non_semantic_debug_info(dxil_spv_converter converter, const char *tag,
                                               const void *data, size_t size)
{
   lf_record(converter,
             (struct lf_recorded){.kind = LF_ADD_DEBUG_INFO, .data = tag, .info = {data, size}});
}
