/* SPDX-License-Identifier: MIT */

/* The part of dxil-spirv's C interface, version 2.66, that vkd3d-proton calls, as Leapfrog's
 * libleapfrog-dxil-spv provides it. The names, numbers and layouts are that interface's, so that
 * one source compiles with either header. tools/compare-dxil-spv.py checks this.
 *
 * docs/vkd3d-proton.md says what each option does here. New code should use layer.h instead.
 */

#ifndef LEAPFROG_DXIL_SPIRV_C_H
#define LEAPFROG_DXIL_SPIRV_C_H

#include <stddef.h>

#if defined(LF_BUILDING_DXIL_SPV) && defined(_WIN32)
#define DXIL_SPV_API __declspec(dllexport)
#elif defined(LF_BUILDING_DXIL_SPV)
#define DXIL_SPV_API __attribute__((visibility("default")))
#else
#define DXIL_SPV_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define DXIL_SPV_API_VERSION_MAJOR 2
#define DXIL_SPV_API_VERSION_MINOR 66
#define DXIL_SPV_API_VERSION_PATCH 0

#define DXIL_SPV_DESCRIPTOR_QA_INTERFACE_VERSION               2
#define DXIL_SPV_INSTRUCTION_INSTRUMENTATION_INTERFACE_VERSION 2

typedef unsigned char dxil_spv_bool;
#define DXIL_SPV_FALSE 0
#define DXIL_SPV_TRUE  1

typedef enum dxil_spv_result {
   DXIL_SPV_ERROR_NO_DATA = -7,
   DXIL_SPV_ERROR_INVALID_ARGUMENT = -6,
   DXIL_SPV_ERROR_FAILED_VALIDATION = -5,
   DXIL_SPV_ERROR_PARSER = -4,
   DXIL_SPV_ERROR_UNSUPPORTED_FEATURE = -3,
   DXIL_SPV_ERROR_GENERIC = -2,
   DXIL_SPV_ERROR_OUT_OF_MEMORY = -1,
   DXIL_SPV_SUCCESS = 0,
} dxil_spv_result;

/* The calling thread */

typedef enum dxil_spv_log_level {
   DXIL_SPV_LOG_LEVEL_DEBUG = 0,
   DXIL_SPV_LOG_LEVEL_WARN = 1,
   DXIL_SPV_LOG_LEVEL_ERROR = 2,
} dxil_spv_log_level;

/* A message ends with a newline. Without a callback, errors go to standard error. */
typedef void (*dxil_spv_log_cb)(void *user, dxil_spv_log_level level, const char *message);
DXIL_SPV_API void dxil_spv_set_thread_log_callback(dxil_spv_log_cb callback, void *user);

/* What the thread creates between these two, it must also free between them. They are optional. */
DXIL_SPV_API void dxil_spv_begin_thread_allocator_context(void);
DXIL_SPV_API void dxil_spv_end_thread_allocator_context(void);

DXIL_SPV_API void dxil_spv_get_version(unsigned *major, unsigned *minor, unsigned *patch);

/* Blobs: a shader's file. Several threads may read one at once. */

typedef struct dxil_spv_parsed_blob_s *dxil_spv_parsed_blob;

typedef enum dxil_spv_shader_stage {
   DXIL_SPV_STAGE_UNKNOWN = 0,
   DXIL_SPV_STAGE_VERTEX = 1,
   DXIL_SPV_STAGE_HULL = 2,
   DXIL_SPV_STAGE_DOMAIN = 3,
   DXIL_SPV_STAGE_GEOMETRY = 4,
   DXIL_SPV_STAGE_PIXEL = 5,
   DXIL_SPV_STAGE_COMPUTE = 6,
   DXIL_SPV_STAGE_INTERSECTION = 7,
   DXIL_SPV_STAGE_CLOSEST_HIT = 8,
   DXIL_SPV_STAGE_MISS = 9,
   DXIL_SPV_STAGE_ANY_HIT = 10,
   DXIL_SPV_STAGE_RAY_GENERATION = 11,
   DXIL_SPV_STAGE_CALLABLE = 12,
   DXIL_SPV_STAGE_AMPLIFICATION = 13,
   DXIL_SPV_STAGE_MESH = 14,
} dxil_spv_shader_stage;

/* The data is copied, but a subobject's payload points into it. */
DXIL_SPV_API dxil_spv_result dxil_spv_parse_dxil_blob(const void *data, size_t size,
                                                      dxil_spv_parsed_blob *blob);
DXIL_SPV_API void dxil_spv_parsed_blob_free(dxil_spv_parsed_blob blob);

/* Where a name is taken, it may be the mangled or the plain one. */
DXIL_SPV_API dxil_spv_result dxil_spv_parsed_blob_get_num_entry_points(dxil_spv_parsed_blob blob,
                                                                       unsigned *count);
DXIL_SPV_API dxil_spv_result dxil_spv_parsed_blob_get_entry_index_by_name(dxil_spv_parsed_blob blob,
                                                                          const char *name,
                                                                          unsigned *index);
DXIL_SPV_API dxil_spv_result dxil_spv_parsed_blob_get_entry_point_name(dxil_spv_parsed_blob blob,
                                                                       unsigned index,
                                                                       const char **name);
DXIL_SPV_API dxil_spv_result dxil_spv_parsed_blob_get_entry_point_demangled_name(
   dxil_spv_parsed_blob blob, unsigned index, const char **name);
DXIL_SPV_API dxil_spv_shader_stage dxil_spv_parsed_blob_get_shader_stage(dxil_spv_parsed_blob blob);
DXIL_SPV_API dxil_spv_shader_stage
dxil_spv_parsed_blob_get_shader_stage_for_entry(dxil_spv_parsed_blob blob, const char *name);

typedef enum dxil_spv_rdat_subobject_kind {
   DXIL_SPV_RDAT_SUBOBJECT_KIND_STATE_OBJECT_CONFIG = 0,
   DXIL_SPV_RDAT_SUBOBJECT_KIND_GLOBAL_ROOT_SIGNATURE = 1,
   DXIL_SPV_RDAT_SUBOBJECT_KIND_LOCAL_ROOT_SIGNATURE = 2,
   DXIL_SPV_RDAT_SUBOBJECT_KIND_SUBOBJECT_TO_EXPORTS_ASSOCIATION = 8,
   DXIL_SPV_RDAT_SUBOBJECT_KIND_RAYTRACING_SHADER_CONFIG = 9,
   DXIL_SPV_RDAT_SUBOBJECT_KIND_RAYTRACING_PIPELINE_CONFIG = 10,
   DXIL_SPV_RDAT_SUBOBJECT_KIND_HIT_GROUP = 11,
   DXIL_SPV_RDAT_SUBOBJECT_KIND_RAYTRACING_PIPELINE_CONFIG1 = 12,
} dxil_spv_rdat_subobject_kind;

typedef enum dxil_spv_hit_group_type {
   DXIL_SPV_HIT_GROUP_TYPE_TRIANGLE = 0,
   DXIL_SPV_HIT_GROUP_TYPE_PROCEDURAL = 1,
} dxil_spv_hit_group_type;

/* layer.h's lf_subobject_kind says what the names and the numbers of each kind are. */
typedef struct dxil_spv_rdat_subobject {
   dxil_spv_rdat_subobject_kind kind;
   const char *subobject_name;
   dxil_spv_hit_group_type hit_group_type;
   const char *const *exports;
   unsigned num_exports, args[2];
   const void *payload;
   size_t payload_size;
} dxil_spv_rdat_subobject;

DXIL_SPV_API unsigned dxil_spv_parsed_blob_get_num_rdat_subobjects(dxil_spv_parsed_blob blob);
DXIL_SPV_API void dxil_spv_parsed_blob_get_rdat_subobject(dxil_spv_parsed_blob blob, unsigned index,
                                                          dxil_spv_rdat_subobject *subobject);

/* Work graphs. Only the real dxil-spirv fills these in. */

typedef enum dxil_spv_node_launch_type {
   DXIL_SPV_NODE_LAUNCH_TYPE_INVALID = 0,
   DXIL_SPV_NODE_LAUNCH_TYPE_BROADCASTING = 1,
   DXIL_SPV_NODE_LAUNCH_TYPE_COALESCING = 2,
   DXIL_SPV_NODE_LAUNCH_TYPE_THREAD = 3,
} dxil_spv_node_launch_type;

typedef struct dxil_spv_node_input_data {
   const char *node_id;
   unsigned payload_stride;
   dxil_spv_node_launch_type launch_type;
   unsigned node_array_index;
   unsigned dispatch_grid_offset, dispatch_grid_type_bits, dispatch_grid_components;
   unsigned broadcast_grid[3], thread_group_size_spec_id[3], max_broadcast_grid_spec_id[3];
   unsigned recursion_factor, coalesce_factor;
   const char *node_share_input_id;
   unsigned node_share_input_array_index, local_root_arguments_table_index;
   unsigned is_indirect_bda_stride_program_entry_spec_id, is_entry_point_spec_id;
   unsigned dispatch_grid_is_upper_bound_spec_id, is_static_broadcast_node_spec_id;
   dxil_spv_bool dispatch_grid_is_upper_bound, node_track_rw_input_sharing, is_program_entry;
} dxil_spv_node_input_data;

typedef struct dxil_spv_node_output_data {
   const char *node_id;
   unsigned node_array_index, node_array_size, node_index_spec_constant_id, max_records;
   dxil_spv_bool sparse_array;
} dxil_spv_node_output_data;

DXIL_SPV_API dxil_spv_result dxil_spv_parsed_blob_get_entry_point_node_input(
   dxil_spv_parsed_blob blob, unsigned index, dxil_spv_node_input_data *data);
DXIL_SPV_API dxil_spv_result dxil_spv_parsed_blob_get_entry_point_num_node_outputs(
   dxil_spv_parsed_blob blob, unsigned index, unsigned *count);
DXIL_SPV_API dxil_spv_result dxil_spv_parsed_blob_get_entry_point_node_output(
   dxil_spv_parsed_blob blob, unsigned index, unsigned output, dxil_spv_node_output_data *data);

/* Converters: one translation of one entry point. The blob must outlast its converters. */

typedef struct dxil_spv_converter_s *dxil_spv_converter;

DXIL_SPV_API dxil_spv_result dxil_spv_create_converter(dxil_spv_parsed_blob blob,
                                                       dxil_spv_converter *converter);
DXIL_SPV_API void dxil_spv_converter_free(dxil_spv_converter converter);

/* Without this, the first is translated. In the SPIR-V its name is always "main". */
DXIL_SPV_API void dxil_spv_converter_set_entry_point(dxil_spv_converter converter,
                                                     const char *name);

/* Resources. A remapper that returns false makes the translation fail. */

typedef enum dxil_spv_resource_class {
   DXIL_SPV_RESOURCE_CLASS_SRV = 0,
   DXIL_SPV_RESOURCE_CLASS_UAV = 1,
   DXIL_SPV_RESOURCE_CLASS_CBV = 2,
   DXIL_SPV_RESOURCE_CLASS_SAMPLER = 3,
} dxil_spv_resource_class;

typedef enum dxil_spv_resource_kind {
   DXIL_SPV_RESOURCE_KIND_INVALID = 0,
   DXIL_SPV_RESOURCE_KIND_TEXTURE_1D = 1,
   DXIL_SPV_RESOURCE_KIND_TEXTURE_2D = 2,
   DXIL_SPV_RESOURCE_KIND_TEXTURE_2DMS = 3,
   DXIL_SPV_RESOURCE_KIND_TEXTURE_3D = 4,
   DXIL_SPV_RESOURCE_KIND_TEXTURE_CUBE = 5,
   DXIL_SPV_RESOURCE_KIND_TEXTURE_1D_ARRAY = 6,
   DXIL_SPV_RESOURCE_KIND_TEXTURE_2D_ARRAY = 7,
   DXIL_SPV_RESOURCE_KIND_TEXTURE_2D_MS_ARRAY = 8,
   DXIL_SPV_RESOURCE_KIND_TEXTURE_CUBE_ARRAY = 9,
   DXIL_SPV_RESOURCE_KIND_TYPED_BUFFER = 10,
   DXIL_SPV_RESOURCE_KIND_RAW_BUFFER = 11,
   DXIL_SPV_RESOURCE_KIND_STRUCTURED_BUFFER = 12,
   DXIL_SPV_RESOURCE_KIND_CONSTANT_BUFFER = 13,
   DXIL_SPV_RESOURCE_KIND_SAMPLER = 14,
   DXIL_SPV_RESOURCE_KIND_TBUFFER = 15,
   DXIL_SPV_RESOURCE_KIND_RT_ACCELERATION_STRUCTURE = 16,
   DXIL_SPV_RESOURCE_KIND_FEEDBACK_TEXTURE_2D = 17,
   DXIL_SPV_RESOURCE_KIND_FEEDBACK_TEXTURE_2D_ARRAY = 18,
} dxil_spv_resource_kind;

/* IDENTITY is the obvious descriptor. For a raw or structured buffer, that is a texel buffer. */
typedef enum dxil_spv_vulkan_descriptor_type {
   DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_IDENTITY = 0,
   DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO = 1,
   DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_TEXEL_BUFFER = 2,
   DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_BUFFER_DEVICE_ADDRESS = 3,
   DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_UBO = 4,
   DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_INPUT_ATTACHMENT = 5,
} dxil_spv_vulkan_descriptor_type;

typedef struct dxil_spv_d3d_binding {
   dxil_spv_shader_stage stage;
   dxil_spv_resource_kind kind;
   unsigned resource_index;
   unsigned register_space, register_index, range_size; /* all ones for a heap */
   unsigned alignment; /* in bytes, that the view of a raw or structured buffer is sure to have */
} dxil_spv_d3d_binding;

typedef struct dxil_spv_uav_d3d_binding {
   dxil_spv_d3d_binding d3d_binding;
   dxil_spv_bool has_counter;
} dxil_spv_uav_d3d_binding;

/* The root arguments are the root descriptors, of two words each, and then the root constants. */
typedef struct dxil_spv_vulkan_binding {
   unsigned set, binding;
   union {
      unsigned
         root_constant_index; /* of the descriptor, or of the constant at which a table starts */
      unsigned input_attachment_index;
   };
   struct {
      unsigned heap_root_offset; /* from the table's start */
      dxil_spv_bool use_heap;
   } bindless;
   dxil_spv_vulkan_descriptor_type descriptor_type;
} dxil_spv_vulkan_binding;

typedef struct dxil_spv_srv_vulkan_binding {
   dxil_spv_vulkan_binding buffer_binding, offset_binding;
} dxil_spv_srv_vulkan_binding;

typedef struct dxil_spv_uav_vulkan_binding {
   dxil_spv_vulkan_binding buffer_binding, counter_binding, offset_binding;
} dxil_spv_uav_vulkan_binding;

typedef struct dxil_spv_push_constant_mapping {
   unsigned offset_in_words; /* among the root constants */
} dxil_spv_push_constant_mapping;

typedef struct dxil_spv_cbv_vulkan_binding {
   union {
      dxil_spv_vulkan_binding uniform_binding;
      dxil_spv_push_constant_mapping push_constant;
   } vulkan;
   dxil_spv_bool push_constant;
} dxil_spv_cbv_vulkan_binding;

typedef dxil_spv_bool (*dxil_spv_srv_remapper_cb)(void *user, const dxil_spv_d3d_binding *from,
                                                  dxil_spv_srv_vulkan_binding *to);
typedef dxil_spv_bool (*dxil_spv_uav_remapper_cb)(void *user, const dxil_spv_uav_d3d_binding *from,
                                                  dxil_spv_uav_vulkan_binding *to);
typedef dxil_spv_bool (*dxil_spv_cbv_remapper_cb)(void *user, const dxil_spv_d3d_binding *from,
                                                  dxil_spv_cbv_vulkan_binding *to);
typedef dxil_spv_bool (*dxil_spv_sampler_remapper_cb)(void *user, const dxil_spv_d3d_binding *from,
                                                      dxil_spv_vulkan_binding *to);

DXIL_SPV_API void dxil_spv_converter_set_srv_remapper(dxil_spv_converter converter,
                                                      dxil_spv_srv_remapper_cb remapper,
                                                      void *user);
DXIL_SPV_API void dxil_spv_converter_set_uav_remapper(dxil_spv_converter converter,
                                                      dxil_spv_uav_remapper_cb remapper,
                                                      void *user);
DXIL_SPV_API void dxil_spv_converter_set_cbv_remapper(dxil_spv_converter converter,
                                                      dxil_spv_cbv_remapper_cb remapper,
                                                      void *user);
DXIL_SPV_API void dxil_spv_converter_set_sampler_remapper(dxil_spv_converter converter,
                                                          dxil_spv_sampler_remapper_cb remapper,
                                                          void *user);

DXIL_SPV_API void dxil_spv_converter_set_root_descriptor_count(dxil_spv_converter converter,
                                                               unsigned count);
DXIL_SPV_API void dxil_spv_converter_set_root_constant_word_count(dxil_spv_converter converter,
                                                                  unsigned count);

/* Each of these adds a parameter to the local root signature. Between a begin and an end, the
 * ranges that are added make one table.
 */
DXIL_SPV_API void dxil_spv_converter_add_local_root_constants(dxil_spv_converter converter,
                                                              unsigned space,
                                                              unsigned first_register,
                                                              unsigned num_words);
DXIL_SPV_API void
dxil_spv_converter_add_local_root_descriptor(dxil_spv_converter converter,
                                             dxil_spv_resource_class resource_class, unsigned space,
                                             unsigned first_register);
DXIL_SPV_API void dxil_spv_converter_add_local_root_descriptor_table(
   dxil_spv_converter converter, dxil_spv_resource_class resource_class, unsigned space,
   unsigned first_register, unsigned count, unsigned offset);
DXIL_SPV_API dxil_spv_result
dxil_spv_converter_begin_local_root_descriptor_table(dxil_spv_converter converter);
DXIL_SPV_API dxil_spv_result
dxil_spv_converter_end_local_root_descriptor_table(dxil_spv_converter converter);

/* Descriptors that the shader does not declare, and that some options need. */

typedef enum dxil_spv_meta_descriptor {
   DXIL_SPV_META_DESCRIPTOR_RESOURCE_DESCRIPTOR_HEAP_SIZE = 0,
   DXIL_SPV_META_DESCRIPTOR_RAW_DESCRIPTOR_HEAP_VIEW = 1,
   DXIL_SPV_META_DESCRIPTOR_DYNAMIC_VIEW_INSTANCING_OFFSETS = 2,
   DXIL_SPV_META_DESCRIPTOR_DYNAMIC_VIEW_INSTANCING_MASK = 3,
} dxil_spv_meta_descriptor;

typedef enum dxil_spv_meta_descriptor_kind {
   DXIL_SPV_META_DESCRIPTOR_KIND_INVALID = 0,
   DXIL_SPV_META_DESCRIPTOR_KIND_PUSH_CONSTANT = 1,
   DXIL_SPV_META_DESCRIPTOR_KIND_PUSH_BDA = 2,
   DXIL_SPV_META_DESCRIPTOR_KIND_UBO_CONTAINING_CONSTANT = 3,
   DXIL_SPV_META_DESCRIPTOR_KIND_UBO_CONTAINING_BDA = 4,
   DXIL_SPV_META_DESCRIPTOR_KIND_READONLY_SSBO = 5,
} dxil_spv_meta_descriptor_kind;

DXIL_SPV_API dxil_spv_result dxil_spv_converter_set_meta_descriptor(
   dxil_spv_converter converter, dxil_spv_meta_descriptor meta, dxil_spv_meta_descriptor_kind kind,
   unsigned set, unsigned binding);

/* Notes for debuggers. The data must last until the converter has run. */
DXIL_SPV_API void dxil_spv_converter_add_root_parameter_mapping(dxil_spv_converter converter,
                                                                unsigned parameter,
                                                                unsigned offset);
DXIL_SPV_API void dxil_spv_converter_add_root_descriptor_mapping(dxil_spv_converter converter,
                                                                 unsigned parameter, unsigned set,
                                                                 unsigned binding);
DXIL_SPV_API void dxil_spv_converter_add_non_semantic_debug_info(dxil_spv_converter converter,
                                                                 const char *tag, const void *data,
                                                                 size_t size);

/* Varyings */

typedef struct dxil_spv_d3d_vertex_input {
   const char *semantic;
   unsigned semantic_index, start_row, rows;
} dxil_spv_d3d_vertex_input;

typedef struct dxil_spv_vulkan_vertex_input {
   unsigned location;
} dxil_spv_vulkan_vertex_input;

typedef struct dxil_spv_d3d_shader_stage_io {
   const char *semantic;
   unsigned semantic_index, start_row, rows;
} dxil_spv_d3d_shader_stage_io;

enum dxil_spv_vulkan_shader_stage_io_flags {
   DXIL_SPV_SHADER_STAGE_IO_NONE = 0,
   DXIL_SPV_SHADER_STAGE_IO_PER_PRIMITIVE = 1,
};

typedef struct dxil_spv_vulkan_shader_stage_io {
   unsigned location, component, flags;
} dxil_spv_vulkan_shader_stage_io;

typedef struct dxil_spv_d3d_stream_output {
   const char *semantic;
   unsigned semantic_index;
} dxil_spv_d3d_stream_output;

typedef struct dxil_spv_vulkan_stream_output {
   unsigned offset, stride, buffer_index;
   dxil_spv_bool enable;
} dxil_spv_vulkan_stream_output;

typedef dxil_spv_bool (*dxil_spv_vertex_input_remapper_cb)(void *user,
                                                           const dxil_spv_d3d_vertex_input *from,
                                                           dxil_spv_vulkan_vertex_input *to);
typedef dxil_spv_bool (*dxil_spv_shader_stage_io_remapper_cb)(
   void *user, const dxil_spv_d3d_shader_stage_io *from, dxil_spv_vulkan_shader_stage_io *to);
typedef dxil_spv_bool (*dxil_spv_stream_output_remapper_cb)(void *user,
                                                            const dxil_spv_d3d_stream_output *from,
                                                            dxil_spv_vulkan_stream_output *to);

DXIL_SPV_API void dxil_spv_converter_set_vertex_input_remapper(
   dxil_spv_converter converter, dxil_spv_vertex_input_remapper_cb remapper, void *user);
DXIL_SPV_API void dxil_spv_converter_set_stage_input_remapper(
   dxil_spv_converter converter, dxil_spv_shader_stage_io_remapper_cb remapper, void *user);
DXIL_SPV_API void dxil_spv_converter_set_stage_output_remapper(
   dxil_spv_converter converter, dxil_spv_shader_stage_io_remapper_cb remapper, void *user);
DXIL_SPV_API void dxil_spv_converter_set_stream_output_remapper(
   dxil_spv_converter converter, dxil_spv_stream_output_remapper_cb remapper, void *user);

/* Where a domain shader finds its patch's constants: what the hull shader's converter gave. */
DXIL_SPV_API void dxil_spv_converter_set_patch_location_offset(dxil_spv_converter converter,
                                                               unsigned location);

/* Options */

typedef enum dxil_spv_option {
   DXIL_SPV_OPTION_INVALID = 0,
   DXIL_SPV_OPTION_SHADER_DEMOTE_TO_HELPER = 1,
   DXIL_SPV_OPTION_DUAL_SOURCE_BLENDING = 2,
   DXIL_SPV_OPTION_OUTPUT_SWIZZLE = 3,
   DXIL_SPV_OPTION_RASTERIZER_SAMPLE_COUNT = 4,
   DXIL_SPV_OPTION_ROOT_CONSTANT_INLINE_UNIFORM_BLOCK = 5,
   DXIL_SPV_OPTION_BINDLESS_CBV_SSBO_EMULATION = 6,
   DXIL_SPV_OPTION_PHYSICAL_STORAGE_BUFFER = 7,
   DXIL_SPV_OPTION_SBT_DESCRIPTOR_SIZE_LOG2 = 8,
   DXIL_SPV_OPTION_SSBO_ALIGNMENT = 9,
   DXIL_SPV_OPTION_TYPED_UAV_READ_WITHOUT_FORMAT = 10,
   DXIL_SPV_OPTION_SHADER_SOURCE_FILE = 11,
   DXIL_SPV_OPTION_BINDLESS_TYPED_BUFFER_OFFSETS = 12,
   DXIL_SPV_OPTION_BINDLESS_OFFSET_BUFFER_LAYOUT = 13,
   DXIL_SPV_OPTION_STORAGE_INPUT_OUTPUT_16BIT = 14,
   DXIL_SPV_OPTION_DESCRIPTOR_QA = 15,
   DXIL_SPV_OPTION_MIN_PRECISION_NATIVE_16BIT = 16,
   DXIL_SPV_OPTION_SHADER_I8_DOT = 17,
   DXIL_SPV_OPTION_SHADER_RAY_TRACING_PRIMITIVE_CULLING = 18,
   DXIL_SPV_OPTION_INVARIANT_POSITION = 19,
   DXIL_SPV_OPTION_SCALAR_BLOCK_LAYOUT = 20,
   DXIL_SPV_OPTION_BARYCENTRIC_KHR = 21,
   DXIL_SPV_OPTION_ROBUST_PHYSICAL_CBV_LOAD = 22,
   DXIL_SPV_OPTION_ARITHMETIC_RELAXED_PRECISION = 23,
   DXIL_SPV_OPTION_PHYSICAL_ADDRESS_DESCRIPTOR_INDEXING = 24,
   DXIL_SPV_OPTION_FORCE_SUBGROUP_SIZE = 25,
   DXIL_SPV_OPTION_DENORM_PRESERVE_SUPPORT = 26,
   DXIL_SPV_OPTION_STRICT_HELPER_LANE_WAVE_OPS = 27,
   DXIL_SPV_OPTION_SUBGROUP_PARTITIONED_NV = 28,
   DXIL_SPV_OPTION_DEAD_CODE_ELIMINATE = 29,
   DXIL_SPV_OPTION_PRECISE_CONTROL = 30,
   DXIL_SPV_OPTION_SAMPLE_GRAD_OPTIMIZATION_CONTROL = 31,
   DXIL_SPV_OPTION_OPACITY_MICROMAP = 32,
   DXIL_SPV_OPTION_BRANCH_CONTROL = 33,
   DXIL_SPV_OPTION_SUBGROUP_PROPERTIES = 34,
   DXIL_SPV_OPTION_DESCRIPTOR_HEAP_ROBUSTNESS = 35,
   DXIL_SPV_OPTION_COMPUTE_SHADER_DERIVATIVES_NV = 36,
   DXIL_SPV_OPTION_QUAD_CONTROL_RECONVERGENCE = 37,
   DXIL_SPV_OPTION_RAW_ACCESS_CHAINS_NV = 38,
   DXIL_SPV_OPTION_DRIVER_VERSION = 39,
   DXIL_SPV_OPTION_COMPUTE_SHADER_DERIVATIVES = 40,
   DXIL_SPV_OPTION_INSTRUCTION_INSTRUMENTATION = 41,
   DXIL_SPV_OPTION_SHADER_QUIRK = 42,
   DXIL_SPV_OPTION_EXTENDED_ROBUSTNESS = 43,
   DXIL_SPV_OPTION_MAX_TESS_FACTOR = 44,
   DXIL_SPV_OPTION_VULKAN_MEMORY_MODEL = 45,
   DXIL_SPV_OPTION_FLOAT8_SUPPORT = 46,
   DXIL_SPV_OPTION_NVAPI = 47,
   DXIL_SPV_OPTION_EXTENDED_NON_SEMANTIC = 48,
   DXIL_SPV_OPTION_VIEW_INSTANCING = 49,
   DXIL_SPV_OPTION_MIXED_FLOAT_DOT_PRODUCT = 50,
   DXIL_SPV_OPTION_COMPUTE_SHADER_DERIVATIVES_QUAD = 51,
} dxil_spv_option;

typedef enum dxil_spv_shader_quirk {
   DXIL_SPV_SHADER_QUIRK_NONE = 0,
   DXIL_SPV_SHADER_QUIRK_FORCE_DEVICE_MEMORY_BARRIERS_THREAD_GROUP_COHERENCE = 1,
   DXIL_SPV_SHADER_QUIRK_ASSUME_BROKEN_SUB_8x8_CUBE_MIPS = 2,
   DXIL_SPV_SHADER_QUIRK_ROBUST_PHYSICAL_CBV_FORWARDING = 3,
   DXIL_SPV_SHADER_QUIRK_MESH_OUTPUTS_ROBUSTNESS = 4,
   DXIL_SPV_SHADER_QUIRK_AGGRESSIVE_NONUNIFORM = 5,
   DXIL_SPV_SHADER_QUIRK_ROBUST_PHYSICAL_CBV = 6,
   DXIL_SPV_SHADER_QUIRK_PROMOTE_GROUP_TO_DEVICE_MEMORY_BARRIER = 7,
   DXIL_SPV_SHADER_QUIRK_GROUP_SHARED_AUTO_BARRIER = 8,
   DXIL_SPV_SHADER_QUIRK_FIXUP_LOOP_HEADER_UNDEF_PHIS = 9,
   DXIL_SPV_SHADER_QUIRK_FIXUP_RSQRT_INF_NAN = 10,
   DXIL_SPV_SHADER_QUIRK_IGNORE_PRIMITIVE_SHADING_RATE = 11,
   DXIL_SPV_SHADER_QUIRK_ROBUST_COMPUTE_QUAD_BROADCAST = 12,
   DXIL_SPV_SHADER_QUIRK_PRECISE_FMA = 13,
} dxil_spv_shader_quirk;

typedef enum dxil_spv_instruction_instrumentation_type {
   DXIL_SPV_INSTRUCTION_INSTRUMENTATION_TYPE_FULL_NAN_INF = 0,
   DXIL_SPV_INSTRUCTION_INSTRUMENTATION_TYPE_EXTERNALLY_VISIBLE_WRITE_NAN_INF = 1,
   DXIL_SPV_INSTRUCTION_INSTRUMENTATION_TYPE_FLUSH_NAN_TO_ZERO = 2,
   DXIL_SPV_INSTRUCTION_INSTRUMENTATION_TYPE_EXPECT_ASSUME = 3,
   DXIL_SPV_INSTRUCTION_INSTRUMENTATION_TYPE_BUFFER_SYNCHRONIZATION_VALIDATION = 4,
   DXIL_SPV_INSTRUCTION_INSTRUMENTATION_INT_MAX = 2147483647,
} dxil_spv_instruction_instrumentation_type;

typedef struct dxil_spv_option_base {
   dxil_spv_option type;
} dxil_spv_option_base;

/* An option's struct has the name of its type, in lower case. */
#define DXIL_SPV_DECLARE_OPTION(name, ...) \
   typedef struct dxil_spv_option_##name { \
      dxil_spv_option_base base;           \
      __VA_ARGS__;                         \
   } dxil_spv_option_##name

DXIL_SPV_DECLARE_OPTION(shader_demote_to_helper, dxil_spv_bool supported);
DXIL_SPV_DECLARE_OPTION(dual_source_blending, dxil_spv_bool enabled);
DXIL_SPV_DECLARE_OPTION(output_swizzle, const unsigned *swizzles; unsigned swizzle_count);
DXIL_SPV_DECLARE_OPTION(rasterizer_sample_count, unsigned sample_count;
                        dxil_spv_bool spec_constant);
DXIL_SPV_DECLARE_OPTION(root_constant_inline_uniform_block, unsigned desc_set, binding;
                        dxil_spv_bool enable);
DXIL_SPV_DECLARE_OPTION(bindless_cbv_ssbo_emulation, dxil_spv_bool enable);
DXIL_SPV_DECLARE_OPTION(physical_storage_buffer, dxil_spv_bool enable);
DXIL_SPV_DECLARE_OPTION(sbt_descriptor_size_log2, unsigned size_log2_srv_uav_cbv,
                        size_log2_sampler);
DXIL_SPV_DECLARE_OPTION(ssbo_alignment, unsigned alignment);
DXIL_SPV_DECLARE_OPTION(typed_uav_read_without_format, dxil_spv_bool supported);
DXIL_SPV_DECLARE_OPTION(shader_source_file, const char *name);
DXIL_SPV_DECLARE_OPTION(bindless_typed_buffer_offsets, dxil_spv_bool enable);
DXIL_SPV_DECLARE_OPTION(bindless_offset_buffer_layout, unsigned untyped_offset, typed_offset,
                        stride);
DXIL_SPV_DECLARE_OPTION(storage_input_output_16bit, dxil_spv_bool supported);
DXIL_SPV_DECLARE_OPTION(descriptor_qa, dxil_spv_bool enabled;
                        unsigned version, global_desc_set, global_binding, heap_desc_set,
                        heap_binding;
                        unsigned long long shader_hash);
DXIL_SPV_DECLARE_OPTION(min_precision_native_16bit, dxil_spv_bool enabled);
DXIL_SPV_DECLARE_OPTION(shader_i8_dot, dxil_spv_bool supported);
DXIL_SPV_DECLARE_OPTION(shader_ray_tracing_primitive_culling, dxil_spv_bool supported);
DXIL_SPV_DECLARE_OPTION(invariant_position, dxil_spv_bool enabled);
DXIL_SPV_DECLARE_OPTION(scalar_block_layout, dxil_spv_bool supported,
                        supports_per_component_robustness);
DXIL_SPV_DECLARE_OPTION(barycentric_khr, dxil_spv_bool supported);
DXIL_SPV_DECLARE_OPTION(robust_physical_cbv_load, dxil_spv_bool enabled);
DXIL_SPV_DECLARE_OPTION(arithmetic_relaxed_precision, dxil_spv_bool enabled);
DXIL_SPV_DECLARE_OPTION(physical_address_descriptor_indexing, unsigned element_stride,
                        element_offset);
DXIL_SPV_DECLARE_OPTION(force_subgroup_size, unsigned forced_value; dxil_spv_bool wave_size_enable);
DXIL_SPV_DECLARE_OPTION(denorm_preserve_support, dxil_spv_bool supports_float16_denorm_preserve,
                        supports_float64_denorm_preserve);
DXIL_SPV_DECLARE_OPTION(strict_helper_lane_wave_ops, dxil_spv_bool enable);
DXIL_SPV_DECLARE_OPTION(subgroup_partitioned_nv, dxil_spv_bool supported);
DXIL_SPV_DECLARE_OPTION(dead_code_eliminate, dxil_spv_bool enabled);
DXIL_SPV_DECLARE_OPTION(precise_control, dxil_spv_bool force_precise, propagate_precise);
DXIL_SPV_DECLARE_OPTION(sample_grad_optimization_control, dxil_spv_bool enabled,
                        assume_uniform_scale);
DXIL_SPV_DECLARE_OPTION(opacity_micromap, dxil_spv_bool enabled);
DXIL_SPV_DECLARE_OPTION(branch_control, dxil_spv_bool use_shader_metadata, force_unroll, force_loop,
                        force_flatten, force_branch);
DXIL_SPV_DECLARE_OPTION(subgroup_properties, unsigned minimum_size, maximum_size);
DXIL_SPV_DECLARE_OPTION(descriptor_heap_robustness, dxil_spv_bool enabled);
DXIL_SPV_DECLARE_OPTION(compute_shader_derivatives_nv, dxil_spv_bool supported);
DXIL_SPV_DECLARE_OPTION(quad_control_reconvergence, dxil_spv_bool supports_quad_control,
                        supports_maximal_reconvergence, force_maximal_reconvergence);
DXIL_SPV_DECLARE_OPTION(raw_access_chains_nv, dxil_spv_bool supported);
DXIL_SPV_DECLARE_OPTION(driver_version, unsigned driver_id, driver_version);
DXIL_SPV_DECLARE_OPTION(compute_shader_derivatives, dxil_spv_bool supports_nv, supports_khr);
DXIL_SPV_DECLARE_OPTION(instruction_instrumentation, dxil_spv_bool enabled;
                        unsigned version, control_desc_set, control_binding, payload_desc_set,
                        payload_binding;
                        unsigned long long shader_hash;
                        dxil_spv_instruction_instrumentation_type type);
DXIL_SPV_DECLARE_OPTION(shader_quirk, dxil_spv_shader_quirk quirk);
DXIL_SPV_DECLARE_OPTION(extended_robustness, dxil_spv_bool robust_group_shared, robust_alloca,
                        robust_constant_lut);
DXIL_SPV_DECLARE_OPTION(max_tess_factor, unsigned max_tess_factor);
DXIL_SPV_DECLARE_OPTION(vulkan_memory_model, dxil_spv_bool enabled);
DXIL_SPV_DECLARE_OPTION(float8_support, dxil_spv_bool wmma_fp8, nv_cooperative_matrix2_conversions);
DXIL_SPV_DECLARE_OPTION(nvapi, dxil_spv_bool enabled; unsigned register_index, register_space);
DXIL_SPV_DECLARE_OPTION(extended_non_semantic, dxil_spv_bool enabled);
DXIL_SPV_DECLARE_OPTION(view_instancing, dxil_spv_bool enabled, last_pre_rasterization_stage;
                        unsigned view_index_to_view_instance_spec_id,
                        view_instance_to_viewport_spec_id);
DXIL_SPV_DECLARE_OPTION(mixed_float_dot_product, dxil_spv_bool fp16_fp16_fp32, reserved[4]);
DXIL_SPV_DECLARE_OPTION(compute_shader_derivatives_quad, dxil_spv_bool supports_quad);

DXIL_SPV_API dxil_spv_bool dxil_spv_converter_supports_option(dxil_spv_option type);

/* The option is copied, with what it points to. It replaces an earlier one of its type, but
 * quirks add up.
 */
DXIL_SPV_API dxil_spv_result dxil_spv_converter_add_option(dxil_spv_converter converter,
                                                           const dxil_spv_option_base *option);

/* Translating, and then what came of it. That lasts as long as the converter. */

DXIL_SPV_API dxil_spv_result dxil_spv_converter_run(dxil_spv_converter converter);

typedef struct dxil_spv_compiled_spirv {
   const void *data;
   size_t size;
} dxil_spv_compiled_spirv;

DXIL_SPV_API dxil_spv_result dxil_spv_converter_get_compiled_spirv(dxil_spv_converter converter,
                                                                   dxil_spv_compiled_spirv *spirv);
DXIL_SPV_API dxil_spv_result
dxil_spv_converter_get_compiled_entry_point(dxil_spv_converter converter, const char **name);
DXIL_SPV_API dxil_spv_result dxil_spv_converter_get_compute_workgroup_dimensions(
   dxil_spv_converter converter, unsigned *x, unsigned *y, unsigned *z);

/* A size of 0 means that the shader has no wish. */
DXIL_SPV_API dxil_spv_result dxil_spv_converter_get_compute_wave_size_range(
   dxil_spv_converter converter, unsigned *least, unsigned *most, unsigned *preferred);
DXIL_SPV_API dxil_spv_result dxil_spv_converter_get_compute_heuristic_min_wave_size(
   dxil_spv_converter converter, unsigned *size);
DXIL_SPV_API dxil_spv_result dxil_spv_converter_get_compute_heuristic_max_wave_size(
   dxil_spv_converter converter, unsigned *size);

DXIL_SPV_API dxil_spv_result dxil_spv_converter_get_patch_vertex_count(dxil_spv_converter converter,
                                                                       unsigned *count);
DXIL_SPV_API dxil_spv_result
dxil_spv_converter_get_patch_location_offset(dxil_spv_converter converter, unsigned *location);

/* Whether one draw with Vulkan's multiview can render all views. */
DXIL_SPV_API dxil_spv_result
dxil_spv_converter_is_multiview_compatible(dxil_spv_converter converter, dxil_spv_bool *result);

#ifdef __cplusplus
}
#endif

#endif
