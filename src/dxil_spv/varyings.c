/* SPDX-License-Identifier: MIT */

/* Passes the library's questions about inputs and outputs on to the caller's remappers. */

#include <string.h>

#include "dxil_spv/steps.h"

dxil_spv_bool
lf_remap_output(void *user, const dxil_spv_d3d_shader_stage_io *from,
                dxil_spv_vulkan_shader_stage_io *to)
{
   dxil_spv_converter c = user;

   for (const struct lf_known_output *known = c->outputs; known; known = known->next) {
      if (known->from.semantic_index == from->semantic_index &&
          known->from.start_row == from->start_row &&
          !strcmp(known->from.semantic, from->semantic)) {
         *to = known->to;
         return true;
      }
   }
   if (!c->stage_output.remap(c->stage_output.user, from, to))
      return false;

   struct lf_known_output known = {c->outputs, *from, *to};
   known.from.semantic = lf_converter_copy(c, from->semantic, strlen(from->semantic) + 1);
   struct lf_known_output *copy = lf_converter_copy(c, &known, sizeof(known));
   if (c->is_out_of_memory)
      return false;
   c->outputs = copy;
   return true;
}

static bool
place_varying(void *user, const struct lf_varying *varying, struct lf_varying_place *place)
{
   dxil_spv_converter c = user;
   const dxil_spv_d3d_shader_stage_io from = {varying->semantic, varying->semantic_index,
                                              varying->first_row, varying->num_rows};
   dxil_spv_vulkan_shader_stage_io to = {
      place->location, place->component,
      place->is_per_primitive ? DXIL_SPV_SHADER_STAGE_IO_PER_PRIMITIVE : 0};
   bool is_mapped = true;

   /* A vertex's attribute always starts at the first component. */
   if (varying->kind == LF_VARYING_VERTEX_INPUT) {
      const dxil_spv_d3d_vertex_input input = {from.semantic, from.semantic_index, from.start_row,
                                               from.rows};
      dxil_spv_vulkan_vertex_input attribute = {to.location};
      is_mapped =
         !c->vertex_input.remap || c->vertex_input.remap(c->vertex_input.user, &input, &attribute);
      to = (dxil_spv_vulkan_shader_stage_io){attribute.location};
   }

   if (varying->kind == LF_VARYING_OUTPUT)
      is_mapped = !c->stage_output.remap || lf_remap_output(c, &from, &to);
   else if (is_mapped && c->stage_input.remap)
      is_mapped = c->stage_input.remap(c->stage_input.user, &from, &to);

   *place = (struct lf_varying_place){to.location, to.component,
                                      to.flags & DXIL_SPV_SHADER_STAGE_IO_PER_PRIMITIVE};
   c->was_refused |= !is_mapped;
   return is_mapped;
}

static bool
place_capture(void *user, const struct lf_varying *row, struct lf_capture *capture)
{
   dxil_spv_converter c = user;
   const dxil_spv_d3d_stream_output from = {row->semantic, row->semantic_index};
   dxil_spv_vulkan_stream_output to = {0};

   c->was_refused |= !c->stream_output.remap(c->stream_output.user, &from, &to);
   capture->is_captured = to.enable;
   capture->buffer = to.buffer_index;
   capture->offset = to.offset;
   capture->stride = to.stride;
   return !c->was_refused;
}

void
lf_connect_varyings(dxil_spv_converter converter)
{
   converter->layer.place_varying = place_varying;
   if (converter->stream_output.remap)
      converter->layer.place_capture = place_capture;
}
