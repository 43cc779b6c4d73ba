/* SPDX-License-Identifier: MIT */

/* The real dxil-spirv, which gets the shaders that we do not translate. */

#ifndef LF_DXIL_SPV_REAL_H
#define LF_DXIL_SPV_REAL_H

#include <stdbool.h>

#include "leapfrog/dxil_spv/dxil_spirv_c.h"
#include "leapfrog/error.h"

#define LF_REAL_FUNCTIONS(X)                        \
   X(set_thread_log_callback)                       \
   X(begin_thread_allocator_context)                \
   X(end_thread_allocator_context)                  \
   X(get_version)                                   \
   X(parse_dxil_blob)                               \
   X(parsed_blob_free)                              \
   X(parsed_blob_get_num_entry_points)              \
   X(parsed_blob_get_entry_index_by_name)           \
   X(parsed_blob_get_entry_point_name)              \
   X(parsed_blob_get_entry_point_demangled_name)    \
   X(parsed_blob_get_shader_stage)                  \
   X(parsed_blob_get_shader_stage_for_entry)        \
   X(parsed_blob_get_num_rdat_subobjects)           \
   X(parsed_blob_get_rdat_subobject)                \
   X(parsed_blob_get_entry_point_node_input)        \
   X(parsed_blob_get_entry_point_num_node_outputs)  \
   X(parsed_blob_get_entry_point_node_output)       \
   X(converter_free)                                \
   X(converter_set_entry_point)                     \
   X(converter_set_srv_remapper)                    \
   X(converter_set_uav_remapper)                    \
   X(converter_set_cbv_remapper)                    \
   X(converter_set_sampler_remapper)                \
   X(converter_set_root_descriptor_count)           \
   X(converter_set_root_constant_word_count)        \
   X(converter_add_local_root_constants)            \
   X(converter_add_local_root_descriptor)           \
   X(converter_add_local_root_descriptor_table)     \
   X(converter_begin_local_root_descriptor_table)   \
   X(converter_end_local_root_descriptor_table)     \
   X(converter_set_meta_descriptor)                 \
   X(converter_add_root_parameter_mapping)          \
   X(converter_add_root_descriptor_mapping)         \
   X(converter_add_non_semantic_debug_info)         \
   X(converter_set_vertex_input_remapper)           \
   X(converter_set_stage_input_remapper)            \
   X(converter_set_stage_output_remapper)           \
   X(converter_set_stream_output_remapper)          \
   X(converter_set_patch_location_offset)           \
   X(converter_add_option)                          \
   X(converter_run)                                 \
   X(converter_get_compiled_spirv)                  \
   X(converter_get_compiled_entry_point)            \
   X(converter_get_compute_workgroup_dimensions)    \
   X(converter_get_compute_wave_size_range)         \
   X(converter_get_compute_heuristic_min_wave_size) \
   X(converter_get_compute_heuristic_max_wave_size) \
   X(converter_get_patch_vertex_count)              \
   X(converter_get_patch_location_offset)           \
   X(converter_is_multiview_compatible)

struct lf_real {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a member's name.
#define LF_MEMBER(name) __typeof__(dxil_spv_##name) *name;
   LF_REAL_FUNCTIONS(LF_MEMBER)
#undef LF_MEMBER

   /* Its plain form calls this by its exported name, which could lead back to us. */
   dxil_spv_result (*create_converter_with_reflection)(dxil_spv_parsed_blob blob,
                                                       dxil_spv_parsed_blob reflection,
                                                       dxil_spv_converter *converter);
};

/* Loads the library that the user names, unless that has been done. It is never unloaded. */
bool lf_real_load(struct lf_real *real, struct lf_error *error);

/* Returns NULL if the library or the symbol is missing. */
void *lf_load_symbol(const char *path, const char *name, struct lf_error *error);

#endif
