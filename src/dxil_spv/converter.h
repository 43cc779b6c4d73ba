/* SPDX-License-Identifier: MIT */

/* A converter only records what it is told, until it runs. Then we translate the shader if we can,
 * and otherwise tell the real library all the same:
 *
 *    converter.c  records          options.c, resources.c, varyings.c  make a struct lf_layer of it
 *    run.c        decides, logs    forward.c                           replays it
 */

#ifndef LF_DXIL_SPV_CONVERTER_H
#define LF_DXIL_SPV_CONVERTER_H

#include "base/context.h"
#include "dxil_spv/blob.h"

enum lf_request_kind {
   LF_ADD_OPTION,     /* `data` is the option */
   LF_ADD_CONSTANTS,  /* the numbers of these three are a class, a space, a register, a count */
   LF_ADD_DESCRIPTOR, /* and an offset */
   LF_ADD_RANGE,
   LF_BEGIN_TABLE,
   LF_END_TABLE,
   LF_SET_META, /* the others have their function's numbers */
   LF_MAP_PARAMETER,
   LF_MAP_DESCRIPTOR,
   LF_ADD_DEBUG_INFO, /* `data` is the tag */
};

/* A call whose order among the others matters. */
struct lf_recorded {
   struct lf_recorded *next;
   enum lf_request_kind kind;
   unsigned numbers[5];
   const void *data;
   struct lf_blob info;
};

/* What the remapper of outputs has said. vkd3d-proton's fails if it is asked twice. */
struct lf_known_output {
   struct lf_known_output *next;
   dxil_spv_d3d_shader_stage_io from;
   dxil_spv_vulkan_shader_stage_io to;
};

/* What the options say that struct lf_layer has no field for. */
struct lf_binding_rules {
   unsigned storage_alignment; /* a buffer whose view may have less has a range in a table */
   bool has_typed_ranges, has_constants_in_storage, has_heap_view;
   unsigned range_stride, storage_range, typed_range;
   unsigned address_stride, address_offset;
   unsigned sampler_shift, resource_shift; /* of a local table's argument */
};

struct lf_converted {
   dxil_spv_compiled_spirv spirv;
   const char *name;
   unsigned group_size[3], wave_sizes[3], least_lanes, most_lanes;
   unsigned num_patch_points, patch_location;
   dxil_spv_bool suits_multiview;
};

#define LF_REMAPPER(type)                  \
   struct {                                \
      dxil_spv_##type##_remapper_cb remap; \
      void *user;                          \
   }

struct dxil_spv_converter_s {
   dxil_spv_parsed_blob blob;
   struct lf_allocation *memory; /* freed with the converter */
   bool is_out_of_memory;        /* so some call has been lost */

   /* What the caller has asked for. */
   const char *entry_point;
   unsigned num_root_descriptors, num_root_constants;
   unsigned patch_location; /* or LF_NONE */
   bool is_in_table;
   struct lf_recorded *calls, **last_call;
   LF_REMAPPER(srv) srv;
   LF_REMAPPER(uav) uav;
   LF_REMAPPER(cbv) cbv;
   LF_REMAPPER(sampler) sampler;
   LF_REMAPPER(vertex_input) vertex_input;
   LF_REMAPPER(shader_stage_io) stage_input;
   LF_REMAPPER(shader_stage_io) stage_output;
   LF_REMAPPER(stream_output) stream_output;

   /* While it runs. */
   struct lf_options options;
   struct lf_layer layer;
   struct lf_binding_rules rules;
   struct lf_known_output *outputs;
   bool was_refused;    /* by a remapper, as the real library would be too */
   struct lf_error why; /* if it has a message, we cannot translate the shader */

   /* After that: ours, or the real library's. */
   const struct lf_shader *shader;
   struct lf_real real;
   dxil_spv_parsed_blob real_blob;
   dxil_spv_converter real_converter;
   struct lf_converted converted;
};

/* These return NULL if there is no memory, and the converter then fails to run. */
void *lf_converter_copy(dxil_spv_converter converter, const void *data, size_t size);
struct lf_recorded *lf_record(dxil_spv_converter converter, struct lf_recorded call);

/* Says why the shader is for the real library. The first reason stays. */
void lf_give_up(dxil_spv_converter converter, const char *format, ...) LF_PRINTF(2, 3);

#endif
