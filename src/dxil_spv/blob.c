/* SPDX-License-Identifier: MIT */

#include "dxil_spv/blob.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dxil_spv/settings.h"
#include "dxil_spv/thread.h"

/* Only the real library can describe a node, so it gets the whole of a library that has one. */
static const struct lf_contents *
inspect(const void *data, size_t size, struct lf_error *why)
{
   if (lf_forwards_all()) {
      snprintf(why->message, sizeof(why->message), LF_CHOICE_VARIABLE " is real");
      return NULL;
   }

   const struct lf_contents *contents = lf_inspect(data, size, why);
   for (uint32_t i = 0; contents && i < contents->num_exports; i++) {
      if (contents->exports[i]->stage == LF_DXIL_NODE) {
         snprintf(why->message, sizeof(why->message), "the library has a work graph");
         lf_free(contents);
         return NULL;
      }
   }
   return contents;
}

/* The advice after the cause is for those who can compile their shaders again. */
static void
drop_advice(struct lf_error *why)
{
   char *advice = strstr(why->message, ": compile it");
   if (advice)
      *advice = 0;
}

static dxil_spv_result
forward(dxil_spv_parsed_blob blob)
{
   struct lf_error error;

   drop_advice(&blob->why);
   if (!lf_enter_real(&blob->real, blob->why.message, &error)) {
      lf_tell(DXIL_SPV_LOG_LEVEL_ERROR, "%s", error.message);
      lf_log_shader("failed", NULL, "-", error.message);
      return DXIL_SPV_ERROR_PARSER;
   }

   const dxil_spv_result result =
      blob->real.parse_dxil_blob(blob->original, blob->size, &blob->forwarded);
   if (result != DXIL_SPV_SUCCESS)
      lf_log_shader("failed", NULL, "-", blob->why.message);
   return result;
}

dxil_spv_result
dxil_spv_parse_dxil_blob(const void *data, size_t size, dxil_spv_parsed_blob *blob)
{
   struct lf_error why = {0};
   const struct lf_contents *contents = inspect(data, size, &why);
   dxil_spv_parsed_blob made = malloc(sizeof(*made) + (contents ? size : 0));
   if (!made) {
      lf_free(contents);
      return DXIL_SPV_ERROR_OUT_OF_MEMORY;
   }

   *made = (struct dxil_spv_parsed_blob_s){contents, .why = why, .original = data, .size = size};
   if (contents)
      memcpy(made->data, data, size);

   const dxil_spv_result result = contents ? DXIL_SPV_SUCCESS : forward(made);
   if (result == DXIL_SPV_SUCCESS)
      *blob = made;
   else
      free(made);
   return result;
}

void
dxil_spv_parsed_blob_free(dxil_spv_parsed_blob blob)
{
   if (!blob)
      return;
   if (blob->forwarded)
      blob->real.parsed_blob_free(blob->forwarded);
   lf_free(blob->contents);
   free(blob);
}

dxil_spv_result
dxil_spv_parsed_blob_get_num_entry_points(dxil_spv_parsed_blob blob, unsigned *count)
{
   if (blob->forwarded)
      return blob->real.parsed_blob_get_num_entry_points(blob->forwarded, count);

   *count = blob->contents->num_exports;
   return DXIL_SPV_SUCCESS;
}

dxil_spv_result
dxil_spv_parsed_blob_get_entry_index_by_name(dxil_spv_parsed_blob blob, const char *name,
                                             unsigned *index)
{
   if (blob->forwarded)
      return blob->real.parsed_blob_get_entry_index_by_name(blob->forwarded, name, index);

   for (uint32_t i = 0; i < blob->contents->num_exports; i++) {
      const struct lf_export *entry = blob->contents->exports[i];
      if (!strcmp(entry->name, name) || !strcmp(entry->mangled_name, name)) {
         *index = i;
         return DXIL_SPV_SUCCESS;
      }
   }
   return DXIL_SPV_ERROR_GENERIC;
}

const struct lf_export *
lf_find_export(dxil_spv_parsed_blob blob, const char *name)
{
   unsigned index = 0;
   if (name && dxil_spv_parsed_blob_get_entry_index_by_name(blob, name, &index) != DXIL_SPV_SUCCESS)
      return NULL;
   return index < blob->contents->num_exports ? blob->contents->exports[index] : NULL;
}

dxil_spv_result
dxil_spv_parsed_blob_get_entry_point_name(dxil_spv_parsed_blob blob, unsigned index,
                                          const char **name)
{
   if (blob->forwarded)
      return blob->real.parsed_blob_get_entry_point_name(blob->forwarded, index, name);
   if (index >= blob->contents->num_exports)
      return DXIL_SPV_ERROR_INVALID_ARGUMENT;

   *name = blob->contents->exports[index]->mangled_name;
   return DXIL_SPV_SUCCESS;
}

dxil_spv_result
dxil_spv_parsed_blob_get_entry_point_demangled_name(dxil_spv_parsed_blob blob, unsigned index,
                                                    const char **name)
{
   if (blob->forwarded)
      return blob->real.parsed_blob_get_entry_point_demangled_name(blob->forwarded, index, name);
   if (index >= blob->contents->num_exports)
      return DXIL_SPV_ERROR_INVALID_ARGUMENT;

   *name = blob->contents->exports[index]->name;
   return DXIL_SPV_SUCCESS;
}

dxil_spv_shader_stage
lf_their_stage(enum lf_dxil_stage stage)
{
   static const dxil_spv_shader_stage stages[] = {
      [LF_DXIL_PIXEL] = DXIL_SPV_STAGE_PIXEL,
      [LF_DXIL_VERTEX] = DXIL_SPV_STAGE_VERTEX,
      [LF_DXIL_GEOMETRY] = DXIL_SPV_STAGE_GEOMETRY,
      [LF_DXIL_HULL] = DXIL_SPV_STAGE_HULL,
      [LF_DXIL_DOMAIN] = DXIL_SPV_STAGE_DOMAIN,
      [LF_DXIL_COMPUTE] = DXIL_SPV_STAGE_COMPUTE,
      [LF_DXIL_RAY_GENERATION] = DXIL_SPV_STAGE_RAY_GENERATION,
      [LF_DXIL_INTERSECTION] = DXIL_SPV_STAGE_INTERSECTION,
      [LF_DXIL_ANY_HIT] = DXIL_SPV_STAGE_ANY_HIT,
      [LF_DXIL_CLOSEST_HIT] = DXIL_SPV_STAGE_CLOSEST_HIT,
      [LF_DXIL_MISS] = DXIL_SPV_STAGE_MISS,
      [LF_DXIL_CALLABLE] = DXIL_SPV_STAGE_CALLABLE,
      [LF_DXIL_MESH] = DXIL_SPV_STAGE_MESH,
      [LF_DXIL_AMPLIFICATION] = DXIL_SPV_STAGE_AMPLIFICATION,
      [LF_DXIL_NODE] = DXIL_SPV_STAGE_COMPUTE,
   };
   return stages[stage];
}

dxil_spv_shader_stage
dxil_spv_parsed_blob_get_shader_stage_for_entry(dxil_spv_parsed_blob blob, const char *name)
{
   if (blob->forwarded)
      return blob->real.parsed_blob_get_shader_stage_for_entry(blob->forwarded, name);

   const struct lf_export *entry = lf_find_export(blob, name);
   return entry ? lf_their_stage(entry->stage) : DXIL_SPV_STAGE_UNKNOWN;
}

dxil_spv_shader_stage
dxil_spv_parsed_blob_get_shader_stage(dxil_spv_parsed_blob blob)
{
   if (blob->forwarded)
      return blob->real.parsed_blob_get_shader_stage(blob->forwarded);
   return dxil_spv_parsed_blob_get_shader_stage_for_entry(blob, NULL);
}

unsigned
dxil_spv_parsed_blob_get_num_rdat_subobjects(dxil_spv_parsed_blob blob)
{
   if (blob->forwarded)
      return blob->real.parsed_blob_get_num_rdat_subobjects(blob->forwarded);
   return blob->contents->num_subobjects;
}

void
dxil_spv_parsed_blob_get_rdat_subobject(dxil_spv_parsed_blob blob, unsigned index,
                                        dxil_spv_rdat_subobject *subobject)
{
   if (blob->forwarded) {
      blob->real.parsed_blob_get_rdat_subobject(blob->forwarded, index, subobject);
      return;
   }

   const struct lf_subobject *own = blob->contents->subobjects[index];
   const bool is_group = own->kind == LF_SUBOBJECT_HIT_GROUP;
   *subobject = (dxil_spv_rdat_subobject){
      .kind = own->kind,
      .subobject_name = own->name,
      .hit_group_type = is_group ? own->numbers[0] : 0,
      .exports = own->names,
      .num_exports = own->num_names,
      .args = {is_group ? 0 : own->numbers[0], own->numbers[1]},
      .payload = own->size ? blob->original + own->offset : NULL,
      .payload_size = own->size,
   };
}

dxil_spv_result
dxil_spv_parsed_blob_get_entry_point_node_input(dxil_spv_parsed_blob blob, unsigned index,
                                                dxil_spv_node_input_data *data)
{
   if (blob->forwarded)
      return blob->real.parsed_blob_get_entry_point_node_input(blob->forwarded, index, data);
   return DXIL_SPV_ERROR_NO_DATA;
}

dxil_spv_result
dxil_spv_parsed_blob_get_entry_point_num_node_outputs(dxil_spv_parsed_blob blob, unsigned index,
                                                      unsigned *count)
{
   if (blob->forwarded)
      return blob->real.parsed_blob_get_entry_point_num_node_outputs(blob->forwarded, index, count);

   *count = 0;
   return index < blob->contents->num_exports ? DXIL_SPV_SUCCESS : DXIL_SPV_ERROR_INVALID_ARGUMENT;
}

dxil_spv_result
dxil_spv_parsed_blob_get_entry_point_node_output(dxil_spv_parsed_blob blob, unsigned index,
                                                 unsigned output, dxil_spv_node_output_data *data)
{
   if (blob->forwarded)
      return blob->real.parsed_blob_get_entry_point_node_output(blob->forwarded, index, output,
                                                                data);
   return DXIL_SPV_ERROR_INVALID_ARGUMENT;
}
