/* SPDX-License-Identifier: MIT */

/* Stream output, as Vulkan's transform feedback.
 *
 * Vulkan captures whole variables, and D3D any columns of any row. So where a capture is not
 * exactly one variable, the shader writes those columns to a copy too, at a free location.
 */

#include "dxil/interface/stream_output.h"

#include "dxil/values/scalars.h"

#define MAX_BUFFERS   4
#define MAX_LOCATIONS 32

/* The variable that holds the row and nothing else, or 0. */
static uint32_t
variable_of_row(const struct lf_dxil_element *element, const struct lf_stage_element *variables)
{
   const struct lf_stage_variable *variable =
      variables->located.variable ? &variables->located : &variables->builtin;
   return element->rows == 1 && variable->length == element->columns ? variable->variable : 0;
}

static uint32_t
declare_copy(struct lf_lowering *l, const struct lf_dxil_element *element, uint32_t num_columns)
{
   struct lf_emitter *e = l->e;
   const uint32_t variable =
      lf_declare(e, SpvStorageClassOutput,
                 lf_spv_vector_type(&e->b, lf_numbers_type(e, element->numbers), num_columns));

   if (l->signatures->free_location >= MAX_LOCATIONS)
      lf_fail(l->ctx, LF_ERROR_LIMIT,
              "stream output of a part of %s needs a location, and none is free", element->name);
   lf_decorate(e, variable, SpvDecorationLocation, l->signatures->free_location++);
   if (element->stream)
      lf_decorate(e, variable, SpvDecorationStream, element->stream);
   return variable;
}

static bool
capture_row(struct lf_lowering *l, uint32_t number, uint32_t row)
{
   struct lf_emitter *e = l->e;
   const struct lf_layer *layer = &l->options->layer;
   const struct lf_dxil_element *element = &l->shader->outputs.elements[number];
   struct lf_stage_element *variables = &l->signatures->outputs[number];
   struct lf_varying varying = lf_describe_varying(element, LF_VARYING_OUTPUT);
   struct lf_capture capture = {.num_columns = element->columns};

   varying.semantic_index += row;
   varying.first_row += row;
   varying.num_rows = 1;
   if (!layer->place_capture(layer->user, &varying, &capture) ||
       (capture.is_captured &&
        (capture.buffer >= MAX_BUFFERS || (capture.offset | capture.stride) % sizeof(uint32_t) ||
         !capture.num_columns || capture.first_column >= element->columns ||
         capture.num_columns > element->columns - capture.first_column)))
      lf_fail(l->ctx, LF_ERROR_USAGE, "the layer gives %s%u no usable place in the stream output",
              element->name, element->semantic_index + row);
   if (!capture.is_captured)
      return false;

   uint32_t variable =
      capture.num_columns == element->columns ? variable_of_row(element, variables) : 0;
   if (!variable) {
      variable = declare_copy(l, element, capture.num_columns);
      lf_push(l->ctx, &variables->copies,
              (struct lf_stream_copy){variable, row, capture.first_column, capture.num_columns});
   }
   lf_decorate(e, variable, SpvDecorationXfbBuffer, capture.buffer);
   lf_decorate(e, variable, SpvDecorationXfbStride, capture.stride);
   lf_decorate(e, variable, SpvDecorationOffset, capture.offset);
   return true;
}

void
lf_declare_stream_output(struct lf_lowering *l)
{
   const struct lf_dxil_signature *outputs = &l->shader->outputs;
   bool has_any = false;
   if (!l->options->layer.place_capture ||
       !lf_is_in(l, LF_IN(VERTEX) | LF_IN(DOMAIN) | LF_IN(GEOMETRY)))
      return;

   for (uint32_t i = 0; i < outputs->count; i++) {
      for (uint32_t row = 0; row < outputs->elements[i].rows; row++)
         has_any |= capture_row(l, i, row);
   }
   if (has_any) {
      lf_require(l->e, SpvCapabilityTransformFeedback);
      lf_mode(l->e, SpvExecutionModeXfb);
   }
}
