/* SPDX-License-Identifier: MIT */

/* Decides who translates a shader, and gives the results. */

#include <stdio.h>
#include <string.h>

#include "dxil_spv/settings.h"
#include "dxil_spv/steps.h"
#include "dxil_spv/thread.h"

static bool
choose_structurizer(struct lf_options *options, struct lf_error *error)
{
   static const char *const names[] = {
      [LF_STRUCTURIZER_LEVELS] = "levels",
      [LF_STRUCTURIZER_DISPATCH] = "dispatch",
      [LF_STRUCTURIZER_NONE] = "none",
   };
   const char *choice = lf_choice();

   for (uint32_t i = 0; i < LF_ARRAY_SIZE(names); i++) {
      if (names[i] && !strcmp(choice, names[i])) {
         options->structurizer = i;
         return true;
      }
   }
   if (!strpbrk(choice, "/\\")) {
      snprintf(error->message, sizeof(error->message),
               LF_CHOICE_VARIABLE " is \"%s\", not levels, dispatch, none, real or a plugin's path",
               choice);
      return false;
   }
   options->structurizer = LF_STRUCTURIZER_PLUGIN;
   options->plugin = lf_load_symbol(choice, "lf_plugin", error);
   return options->plugin;
}

static void
describe(dxil_spv_converter converter, const struct lf_export *entry)
{
   struct lf_converted *out = &converter->converted;

   out->spirv = (dxil_spv_compiled_spirv){converter->shader->words, converter->shader->size};
   out->name = entry->mangled_name;
   memcpy(out->group_size, entry->group_size, sizeof(out->group_size));
   memcpy(out->wave_sizes, entry->wave_sizes, sizeof(out->wave_sizes));
   lf_suggest_wave_sizes(converter->shader, &out->least_lanes, &out->most_lanes);
   out->num_patch_points = entry->num_input_points;
   out->patch_location = converter->layer.patch_location;
   out->suits_multiview = converter->layer.view_id == LF_VIEW_ID_MAPPED;
}

/* It returns success also if it has given up. What the user or the caller got wrong, it does not
 * leave to the real library.
 */
static dxil_spv_result
translate(dxil_spv_converter converter, const struct lf_export *entry, struct lf_error *error)
{
   const bool has_location = converter->patch_location != LF_NONE;
   bool is_named;

   if (!lf_forwards_shader(entry->stage, lf_source_name(converter), &is_named, error))
      return DXIL_SPV_ERROR_INVALID_ARGUMENT;
   if (is_named)
      lf_give_up(converter, LF_FORWARD_VARIABLE " names it");
   if (has_location && entry->stage == LF_DXIL_MESH)
      lf_give_up(converter, "a first location for a mesh's primitives is not implemented");
   lf_apply_options(converter, entry);
   lf_connect_resources(converter);
   lf_connect_varyings(converter);
   converter->layer.patch_location =
      has_location ? converter->patch_location : entry->num_point_rows;

   if (!choose_structurizer(&converter->options, error))
      return DXIL_SPV_ERROR_INVALID_ARGUMENT;
   if (*converter->why.message)
      return DXIL_SPV_SUCCESS;

   converter->shader =
      lf_translate(converter->blob->data, converter->blob->size, &converter->options, error);
   if (converter->shader)
      describe(converter, entry);
   else if (error->status == LF_ERROR_MEMORY || converter->is_out_of_memory)
      return DXIL_SPV_ERROR_OUT_OF_MEMORY;
   else if (converter->was_refused || error->status == LF_ERROR_PLUGIN ||
            error->status == LF_ERROR_BAD_PLAN)
      return DXIL_SPV_ERROR_GENERIC;
   else
      lf_give_up(converter, "%s", error->message);
   return DXIL_SPV_SUCCESS;
}

static dxil_spv_result
run(dxil_spv_converter converter, const char **name, struct lf_error *error)
{
   dxil_spv_parsed_blob blob = converter->blob;

   if (converter->is_out_of_memory) {
      snprintf(error->message, sizeof(error->message), "out of memory");
      return DXIL_SPV_ERROR_OUT_OF_MEMORY;
   }
   if (converter->is_in_table || converter->shader || converter->real_converter) {
      snprintf(error->message, sizeof(error->message), "%s",
               converter->is_in_table ? "a local table has no end"
                                      : "the converter has run before");
      return DXIL_SPV_ERROR_INVALID_ARGUMENT;
   }
   if (blob->forwarded) {
      lf_give_up(converter, "%s", blob->why.message);
      return lf_forward(converter, error);
   }

   const struct lf_export *entry = lf_find_export(blob, converter->entry_point);
   if (!entry) {
      snprintf(error->message, sizeof(error->message), "the library has no such entry point");
      return DXIL_SPV_ERROR_GENERIC;
   }
   *name = entry->name;

   const dxil_spv_result result = translate(converter, entry, error);
   return result != DXIL_SPV_SUCCESS || converter->shader ? result : lf_forward(converter, error);
}

dxil_spv_result
dxil_spv_converter_run(dxil_spv_converter converter)
{
   const char *source = lf_source_name(converter);
   const char *name = converter->entry_point ? converter->entry_point : "-";
   struct lf_error error = {0};
   const dxil_spv_result result = run(converter, &name, &error);

   if (result != DXIL_SPV_SUCCESS) {
      lf_tell(DXIL_SPV_LOG_LEVEL_ERROR, "%s: %s", source ? source : name, error.message);
      lf_log_shader("failed", source, name, error.message);
   } else if (converter->shader) {
      lf_log_shader("leapfrog", source, name, lf_choice());
   } else {
      lf_log_shader("dxil-spirv", source, name, converter->why.message);
   }
   return result;
}

static dxil_spv_result
status_of(dxil_spv_converter converter)
{
   return converter->converted.spirv.data ? DXIL_SPV_SUCCESS : DXIL_SPV_ERROR_GENERIC;
}

dxil_spv_result
dxil_spv_converter_get_compiled_spirv(dxil_spv_converter converter, dxil_spv_compiled_spirv *spirv)
{
   *spirv = converter->converted.spirv;
   return status_of(converter);
}

dxil_spv_result
dxil_spv_converter_get_compiled_entry_point(dxil_spv_converter converter, const char **name)
{
   *name = converter->converted.name;
   return status_of(converter);
}

dxil_spv_result
dxil_spv_converter_get_compute_workgroup_dimensions(dxil_spv_converter converter, unsigned *x,
                                                    unsigned *y, unsigned *z)
{
   *x = converter->converted.group_size[0];
   *y = converter->converted.group_size[1];
   *z = converter->converted.group_size[2];
   return status_of(converter);
}

dxil_spv_result
dxil_spv_converter_get_compute_wave_size_range(dxil_spv_converter converter, unsigned *least,
                                               unsigned *most, unsigned *preferred)
{
   *least = converter->converted.wave_sizes[0];
   *most = converter->converted.wave_sizes[1];
   *preferred = converter->converted.wave_sizes[2];
   return status_of(converter);
}

dxil_spv_result
dxil_spv_converter_get_compute_heuristic_min_wave_size(dxil_spv_converter converter, unsigned *size)
{
   *size = converter->converted.least_lanes;
   return status_of(converter);
}

dxil_spv_result
dxil_spv_converter_get_compute_heuristic_max_wave_size(dxil_spv_converter converter, unsigned *size)
{
   *size = converter->converted.most_lanes;
   return status_of(converter);
}

dxil_spv_result
dxil_spv_converter_get_patch_vertex_count(dxil_spv_converter converter, unsigned *count)
{
   *count = converter->converted.num_patch_points;
   return status_of(converter);
}

dxil_spv_result
dxil_spv_converter_get_patch_location_offset(dxil_spv_converter converter, unsigned *location)
{
   *location = converter->converted.patch_location;
   return status_of(converter);
}

dxil_spv_result
dxil_spv_converter_is_multiview_compatible(dxil_spv_converter converter, dxil_spv_bool *result)
{
   *result = converter->converted.suits_multiview;
   return status_of(converter);
}
