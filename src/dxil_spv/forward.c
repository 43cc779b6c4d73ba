/* SPDX-License-Identifier: MIT */

/* Replays a converter's calls to the real library. */

#include <stdio.h>

#include "dxil_spv/steps.h"
#include "dxil_spv/thread.h"

static dxil_spv_result
replay(const struct lf_real *real, dxil_spv_converter to, const struct lf_recorded *call)
{
   const unsigned *n = call->numbers;

   switch (call->kind) {
   case LF_ADD_OPTION:
      return real->converter_add_option(to, call->data);
   case LF_BEGIN_TABLE:
      return real->converter_begin_local_root_descriptor_table(to);
   case LF_END_TABLE:
      return real->converter_end_local_root_descriptor_table(to);
   case LF_SET_META:
      return real->converter_set_meta_descriptor(to, n[0], n[1], n[2], n[3]);
   case LF_ADD_CONSTANTS:
      real->converter_add_local_root_constants(to, n[1], n[2], n[3]);
      break;
   case LF_ADD_DESCRIPTOR:
      real->converter_add_local_root_descriptor(to, n[0], n[1], n[2]);
      break;
   case LF_ADD_RANGE:
      real->converter_add_local_root_descriptor_table(to, n[0], n[1], n[2], n[3], n[4]);
      break;
   case LF_MAP_PARAMETER:
      real->converter_add_root_parameter_mapping(to, n[0], n[1]);
      break;
   case LF_MAP_DESCRIPTOR:
      real->converter_add_root_descriptor_mapping(to, n[0], n[1], n[2]);
      break;
   case LF_ADD_DEBUG_INFO:
      real->converter_add_non_semantic_debug_info(to, call->data, call->info.data, call->info.size);
      break;
   }
   return DXIL_SPV_SUCCESS;
}

static void
pass_settings(dxil_spv_converter c)
{
   const struct lf_real *real = &c->real;
   dxil_spv_converter to = c->real_converter;

   if (c->entry_point)
      real->converter_set_entry_point(to, c->entry_point);
   real->converter_set_root_descriptor_count(to, c->num_root_descriptors);
   real->converter_set_root_constant_word_count(to, c->num_root_constants);
   real->converter_set_patch_location_offset(to, c->patch_location);

   real->converter_set_srv_remapper(to, c->srv.remap, c->srv.user);
   real->converter_set_uav_remapper(to, c->uav.remap, c->uav.user);
   real->converter_set_cbv_remapper(to, c->cbv.remap, c->cbv.user);
   real->converter_set_sampler_remapper(to, c->sampler.remap, c->sampler.user);
   real->converter_set_vertex_input_remapper(to, c->vertex_input.remap, c->vertex_input.user);
   real->converter_set_stage_input_remapper(to, c->stage_input.remap, c->stage_input.user);
   real->converter_set_stream_output_remapper(to, c->stream_output.remap, c->stream_output.user);
   if (c->stage_output.remap)
      real->converter_set_stage_output_remapper(to, lf_remap_output, c);
}

static void
take_results(const struct lf_real *real, dxil_spv_converter from, struct lf_converted *out)
{
   real->converter_get_compiled_spirv(from, &out->spirv);
   real->converter_get_compiled_entry_point(from, &out->name);
   real->converter_get_compute_workgroup_dimensions(from, &out->group_size[0], &out->group_size[1],
                                                    &out->group_size[2]);
   real->converter_get_compute_wave_size_range(from, &out->wave_sizes[0], &out->wave_sizes[1],
                                               &out->wave_sizes[2]);
   real->converter_get_compute_heuristic_min_wave_size(from, &out->least_lanes);
   real->converter_get_compute_heuristic_max_wave_size(from, &out->most_lanes);
   real->converter_get_patch_vertex_count(from, &out->num_patch_points);
   real->converter_get_patch_location_offset(from, &out->patch_location);
   real->converter_is_multiview_compatible(from, &out->suits_multiview);
}

dxil_spv_result
lf_forward(dxil_spv_converter converter, struct lf_error *error)
{
   const struct lf_real *real = &converter->real;
   dxil_spv_parsed_blob blob = converter->blob;
   dxil_spv_result result = DXIL_SPV_SUCCESS;

   if (!lf_enter_real(&converter->real, converter->why.message, error))
      return DXIL_SPV_ERROR_UNSUPPORTED_FEATURE;

   /* Other threads may be using our blob, so the real one is this converter's own. */
   if (!blob->forwarded)
      result = real->parse_dxil_blob(blob->data, blob->size, &converter->real_blob);
   if (result == DXIL_SPV_SUCCESS)
      result = real->create_converter_with_reflection(blob->forwarded ? blob->forwarded
                                                                      : converter->real_blob,
                                                      NULL, &converter->real_converter);
   for (const struct lf_recorded *call = converter->calls; call && result == DXIL_SPV_SUCCESS;
        call = call->next)
      result = replay(real, converter->real_converter, call);
   if (result == DXIL_SPV_SUCCESS) {
      pass_settings(converter);
      result = real->converter_run(converter->real_converter);
   }

   if (result == DXIL_SPV_SUCCESS)
      take_results(real, converter->real_converter, &converter->converted);
   else
      snprintf(error->message, sizeof(error->message), "%.400s, and the real dxil-spirv failed",
               converter->why.message);
   return result;
}
