/* SPDX-License-Identifier: MIT */

/* Declares a stage's inputs and outputs.
 *
 * An element's Location and Component are its row and column in the signature.
 * D3D requires those to match between stages, so stages that are translated one
 * by one link with each other. Vulkan numbers some signatures together: a mesh's
 * primitives follow its vertices, and a geometry shader's other streams the rasterized
 * one.
 *
 * A patch's constants count down from the top, since a domain shader need not say how many
 * rows its control points have. So an array of them is held in reverse. The top is that of
 * the locations that every device has, and the two rows that are left go above it:
 *
 *    row        29  28  ...   1   0  30  31
 *    location    0   1  ...  28  29  30  31
 *
 * A layer may ask for dxil-spirv's way with patches instead, and may move any element.
 */

#include "dxil/interface/signatures.h"

#include <string.h>
#include <strings.h>

#include "dxil/interface/builtins.h"
#include "dxil/values/scalars.h"

#define MAX_ROWS       32
#define MAX_PATCH_ROWS 30 /* all that Vulkan promises */

/* Where a signature is. */
enum {
   VERTEX_IN = 1 << 0,
   CORNER_IN = 1 << 1, /* of a primitive or a patch */
   PIXEL_IN = 1 << 2,
   VERTEX_OUT = 1 << 3, /* of a vertex or a domain shader */
   HULL_OUT = 1 << 4,
   GEOMETRY_OUT = 1 << 5,
   MESH_OUT = 1 << 6,
   PRIMITIVE_OUT = 1 << 7,
   PIXEL_OUT = 1 << 8,
   PATCH_OUT = 1 << 9,
   PATCH_IN = 1 << 10,

   CORNERS = CORNER_IN | VERTEX_OUT | HULL_OUT | GEOMETRY_OUT | MESH_OUT,
   TO_RASTERIZER = VERTEX_OUT | GEOMETRY_OUT | PRIMITIVE_OUT,
   BETWEEN_STAGES = VERTEX_OUT | HULL_OUT | CORNER_IN,
   PATCHES = PATCH_IN | PATCH_OUT,
};

static const struct system_value {
   enum lf_dxil_semantic semantic;
   uint32_t places; /* where it is the built-in */
   SpvBuiltIn builtin;
   enum lf_scalar type;
   uint32_t length;   /* of a vector, or 0 for an array of scalars */
   uint32_t mirrored; /* where it has a location, as well or instead */
} system_values[] = {
   {LF_SV_VERTEX_ID, VERTEX_IN, SpvBuiltInVertexIndex, LF_I32, 1},
   {LF_SV_INSTANCE_ID, VERTEX_IN, SpvBuiltInInstanceIndex, LF_I32, 1},
   {LF_SV_POSITION, CORNERS, SpvBuiltInPosition, LF_F32, 4},
   {LF_SV_POSITION, PIXEL_IN, SpvBuiltInFragCoord, LF_F32, 4},
   {LF_SV_RENDER_TARGET_ARRAY_INDEX, TO_RASTERIZER | PIXEL_IN, SpvBuiltInLayer, LF_I32, 1,
    BETWEEN_STAGES},
   {LF_SV_VIEWPORT_ARRAY_INDEX, TO_RASTERIZER | PIXEL_IN, SpvBuiltInViewportIndex, LF_I32, 1,
    BETWEEN_STAGES},
   {LF_SV_SHADING_RATE, TO_RASTERIZER, SpvBuiltInPrimitiveShadingRateKHR, LF_I32, 1,
    BETWEEN_STAGES},
   {LF_SV_SHADING_RATE, PIXEL_IN, SpvBuiltInShadingRateKHR, LF_I32, 1},
   {LF_SV_CLIP_DISTANCE, CORNERS | PIXEL_IN, SpvBuiltInClipDistance, LF_F32, 0},
   {LF_SV_CULL_DISTANCE, CORNERS | PIXEL_IN, SpvBuiltInCullDistance, LF_F32, 0},
   {LF_SV_PRIMITIVE_ID, GEOMETRY_OUT | PRIMITIVE_OUT | PIXEL_IN, SpvBuiltInPrimitiveId, LF_I32, 1},
   {LF_SV_CULL_PRIMITIVE, PRIMITIVE_OUT, SpvBuiltInCullPrimitiveEXT, LF_BOOL, 1},
   {LF_SV_TESS_FACTOR, PATCH_OUT, SpvBuiltInTessLevelOuter, LF_F32, 0, PATCHES},
   {LF_SV_INSIDE_TESS_FACTOR, PATCH_OUT, SpvBuiltInTessLevelInner, LF_F32, 0, PATCHES},
   {LF_SV_SAMPLE_INDEX, PIXEL_IN, SpvBuiltInSampleId, LF_I32, 1},
   {LF_SV_IS_FRONT_FACE, PIXEL_IN, SpvBuiltInFrontFacing, LF_BOOL, 1, GEOMETRY_OUT},
   {LF_SV_BARYCENTRICS, PIXEL_IN, SpvBuiltInBaryCoordKHR, LF_F32, 3},
   {LF_SV_COVERAGE, PIXEL_OUT, SpvBuiltInSampleMask, LF_I32, 0},
   {LF_SV_DEPTH, PIXEL_OUT, SpvBuiltInFragDepth, LF_F32, 1},
   {LF_SV_DEPTH_LESS_EQUAL, PIXEL_OUT, SpvBuiltInFragDepth, LF_F32, 1},
   {LF_SV_DEPTH_GREATER_EQUAL, PIXEL_OUT, SpvBuiltInFragDepth, LF_F32, 1},
   {LF_SV_STENCIL_REF, PIXEL_OUT, SpvBuiltInFragStencilRefEXT, LF_I32, 1},
};

struct side {
   const struct lf_dxil_signature *signature;
   uint32_t place;
   SpvStorageClass storage;
   uint32_t array_length; /* of vertices or primitives, or 0 */
   uint32_t first_location;
   bool is_plain; /* it is between a hull and a domain shader, with LF_LAYER_PLAIN_TESSELLATION */
};

/* The stream that has the position, or else the first. */
static uint32_t
rasterized_stream(const struct lf_dxil_signature *signature)
{
   for (uint32_t i = 0; i < signature->count; i++) {
      if (signature->elements[i].semantic == LF_SV_POSITION)
         return signature->elements[i].stream;
   }
   return 0;
}

static uint32_t
first_location_of_stream(const struct lf_dxil_signature *signature, uint32_t stream)
{
   const uint32_t first = rasterized_stream(signature);
   uint32_t location = 0;
   for (uint32_t i = 0; i < LF_DXIL_MAX_STREAMS && stream != first; i++)
      location += i < stream || i == first ? lf_count_rows(signature, i) : 0;
   return location;
}

/* After a mesh shader D3D links by semantic. */
static struct lf_varying_place
find_in_previous(struct lf_lowering *l, const struct lf_dxil_element *wanted)
{
   const struct lf_dxil_shader *previous = &l->options->previous->shader;

   for (uint32_t k = 0; k < (previous->stage == LF_DXIL_MESH ? 2 : 1); k++) {
      const struct lf_dxil_signature *signature = k ? &previous->third : &previous->outputs;
      for (uint32_t i = 0; i < signature->count; i++) {
         const struct lf_dxil_element *given = &signature->elements[i];
         const uint32_t row = wanted->semantic_index - given->semantic_index;
         if (!strcasecmp(given->name, wanted->name) && row < given->rows &&
             wanted->rows <= given->rows - row && wanted->columns <= given->columns &&
             given->stream == rasterized_stream(signature))
            return (struct lf_varying_place){(k ? lf_count_rows(&previous->outputs, 0) : 0) +
                                                given->first_row + row,
                                             given->first_column, k};
      }
   }
   lf_unsupported(l->ctx, "the previous stage does not write %s%u", wanted->name,
                  wanted->semantic_index);
}

static bool
is_reversed(const struct side *side, const struct lf_dxil_element *element)
{
   return (side->place & PATCHES) && !side->is_plain && element->first_row < MAX_PATCH_ROWS;
}

static bool
is_second_source(const struct lf_lowering *l, const struct lf_dxil_element *element)
{
   return lf_layer_asks(l, LF_LAYER_DUAL_SOURCE) && element->semantic == LF_SV_TARGET &&
          element->semantic_index;
}

static struct lf_varying_place
usual_location(struct lf_lowering *l, const struct side *side,
               const struct lf_dxil_element *element)
{
   const uint32_t row =
      element->semantic == LF_SV_TARGET ? element->semantic_index : element->first_row;
   if (row >= MAX_ROWS || element->first_column > 4 - element->columns)
      lf_malformed(l->ctx, "%s has no valid place in its signature", element->name);

   if (side->place == PIXEL_IN && l->options->previous)
      return find_in_previous(l, element);
   if (side->is_plain && (side->place & PATCHES))
      return (struct lf_varying_place){l->options->layer.patch_location + row,
                                       element->first_column};
   if (is_second_source(l, element))
      return (struct lf_varying_place){0, element->first_column};
   const uint32_t first =
      side->first_location + first_location_of_stream(side->signature, element->stream) + row;
   if (first + element->rows > MAX_ROWS)
      lf_fail(l->ctx, LF_ERROR_LIMIT, "%s is beyond the %u locations that Vulkan has for it",
              element->name, MAX_ROWS);
   return (struct lf_varying_place){
      is_reversed(side, element) ? MAX_PATCH_ROWS - first - element->rows : first,
      element->first_column, side->place == PRIMITIVE_OUT};
}

static struct lf_varying_place
locate(struct lf_lowering *l, const struct side *side, const struct lf_dxil_element *element)
{
   const struct lf_layer *layer = &l->options->layer;
   struct lf_varying_place place = usual_location(l, side, element);
   if (!layer->place_varying || side->place == PIXEL_OUT)
      return place;

   const struct lf_varying varying =
      lf_describe_varying(element, side->place == VERTEX_IN                ? LF_VARYING_VERTEX_INPUT
                                   : side->storage == SpvStorageClassInput ? LF_VARYING_INPUT
                                                                           : LF_VARYING_OUTPUT);
   if (!layer->place_varying(layer->user, &varying, &place) ||
       place.component > 4 - element->columns || place.location > UINT16_MAX)
      lf_fail(l->ctx, LF_ERROR_USAGE, "the layer gives %s%u no usable location", element->name,
              element->semantic_index);
   if (side->place != PIXEL_IN)
      place.is_per_primitive = side->place == PRIMITIVE_OUT;
   return place;
}

static bool
reads_vertices(const struct lf_lowering *l)
{
   static const char name[] = "dx.op.attributeAtVertex";
   lf_spend(l->ctx, l->ir->values.count);
   for (uint32_t i = 0; i < l->ir->values.count; i++) {
      const struct lf_ir_value *value = &l->ir->values.data[i];
      if (value->kind == LF_IR_FUNCTION && !strncmp(value->name, name, sizeof(name) - 1))
         return true;
   }
   return false;
}

static bool
is_flat(const struct lf_dxil_element *element)
{
   return element->interpolation == LF_INTERPOLATE_CONSTANT || element->numbers != LF_NUMBERS_FLOAT;
}

static bool
has_no_perspective(const struct lf_dxil_element *element)
{
   return element->interpolation == LF_INTERPOLATE_NO_PERSPECTIVE ||
          element->interpolation == LF_INTERPOLATE_NO_PERSPECTIVE_CENTROID ||
          element->interpolation == LF_INTERPOLATE_NO_PERSPECTIVE_SAMPLE;
}

static bool
is_per_sample(const struct lf_dxil_element *element)
{
   return element->interpolation == LF_INTERPOLATE_SAMPLE ||
          element->interpolation == LF_INTERPOLATE_NO_PERSPECTIVE_SAMPLE;
}

static void
decorate_sampling(struct lf_emitter *e, uint32_t variable, const struct lf_dxil_element *element)
{
   if (element->interpolation == LF_INTERPOLATE_CENTROID ||
       element->interpolation == LF_INTERPOLATE_NO_PERSPECTIVE_CENTROID)
      lf_decorate(e, variable, SpvDecorationCentroid);
   if (is_per_sample(element)) {
      lf_require(e, SpvCapabilitySampleRateShading);
      lf_decorate(e, variable, SpvDecorationSample);
   }
}

static void
decorate_place(struct lf_emitter *e, const struct side *side, const struct lf_dxil_element *element,
               uint32_t variable)
{
   if (side->place & PATCHES)
      lf_decorate(e, variable, SpvDecorationPatch);
   if (element->stream) {
      lf_require(e, SpvCapabilityGeometryStreams);
      lf_decorate(e, variable, SpvDecorationStream, element->stream);
   }
}

static struct lf_stage_variable
declare_rows(struct lf_lowering *l, const struct side *side, const struct lf_dxil_element *element)
{
   struct lf_emitter *e = l->e;
   const struct lf_varying_place location = locate(l, side, element);

   /* A flat input is its first vertex's, so all of them can be read by the vertex. */
   const bool is_per_vertex = side->place == PIXEL_IN && is_flat(element) &&
                              !location.is_per_primitive && reads_vertices(l);
   const uint32_t array_length = is_per_vertex ? 3 : side->array_length;

   uint32_t type =
      lf_spv_vector_type(&e->b, lf_numbers_type(e, element->numbers), element->columns);
   if (element->rows > 1)
      type = lf_spv_array_type(&e->b, type, element->rows);
   const uint32_t variable = lf_declare(
      e, side->storage, array_length ? lf_spv_array_type(&e->b, type, array_length) : type);

   lf_spv_name(&e->b, variable, lf_format(l->ctx, "%s%u", element->name, element->semantic_index));
   lf_decorate(e, variable, SpvDecorationLocation, location.location);
   if (location.component)
      lf_decorate(e, variable, SpvDecorationComponent, location.component);
   if (location.is_per_primitive) {
      lf_require(e, SpvCapabilityMeshShadingEXT);
      lf_decorate(e, variable, SpvDecorationPerPrimitiveEXT);
   }
   decorate_place(e, side, element, variable);
   if (is_second_source(l, element))
      lf_decorate(e, variable, SpvDecorationIndex, 1);
   if (side->storage == SpvStorageClassOutput)
      l->signatures->free_location =
         LF_MAX(l->signatures->free_location, location.location + element->rows);

   if (is_per_vertex) {
      lf_require(e, SpvCapabilityFragmentBarycentricKHR);
      lf_decorate(e, variable, SpvDecorationPerVertexKHR);
   } else if (side->place == PIXEL_IN) {
      if (is_flat(element) || has_no_perspective(element))
         lf_decorate(e, variable,
                     is_flat(element) ? SpvDecorationFlat : SpvDecorationNoPerspective);
      decorate_sampling(e, variable, element);
   }
   return (struct lf_stage_variable){
      .variable = variable,
      .storage = side->storage,
      .numbers = element->numbers,
      .is_arrayed = array_length,
      .length = element->columns,
      .num_rows = element->rows,
      .is_reversed = is_reversed(side, element),
   };
}

static void
declare_located(struct lf_lowering *l, const struct side *side,
                const struct lf_dxil_element *element, struct lf_stage_element *out)
{
   struct lf_dxil_element first = *element, last = *element;

   if (is_reversed(side, element))
      first.rows = LF_MIN(element->rows, MAX_PATCH_ROWS - element->first_row);
   out->located = declare_rows(l, side, &first);

   last.first_row += first.rows;
   last.semantic_index += first.rows;
   last.rows -= first.rows;
   if (last.rows)
      out->last_rows = declare_rows(l, side, &last);
}

/* Where a swizzle may move a channel, the variable has all four. */
static struct lf_stage_variable
declare_target_rows(struct lf_lowering *l, const struct side *side, struct lf_dxil_element element)
{
   const uint8_t *swizzles = NULL;
   for (uint32_t i = 0; i < element.rows; i++) {
      if (l->options->layer.swizzles[element.semantic_index + i])
         swizzles = &l->options->layer.swizzles[element.semantic_index];
   }
   if (swizzles && element.first_column)
      lf_malformed(l->ctx, "%s has no valid place in its signature", element.name);
   if (swizzles)
      element.columns = 4;

   struct lf_stage_variable variable = declare_rows(l, side, &element);
   variable.swizzles = swizzles;
   return variable;
}

/* With two sources, nothing sees the targets after those. */
static void
declare_targets(struct lf_lowering *l, const struct side *side,
                const struct lf_dxil_element *element, struct lf_stage_element *out)
{
   struct lf_emitter *e = l->e;
   struct lf_dxil_element row = *element;

   if (element->semantic_index >= LF_MAX_TARGETS ||
       element->rows > LF_MAX_TARGETS - element->semantic_index)
      lf_malformed(l->ctx, "%s has no valid place in its signature", element->name);

   if (!lf_layer_asks(l, LF_LAYER_DUAL_SOURCE)) {
      out->located = declare_target_rows(l, side, row);
   } else if (element->semantic_index >= 2) {
      const uint32_t type = lf_spv_array_type(&e->b, lf_numbers_type(e, element->numbers),
                                              element->rows * element->columns);
      out->located = (struct lf_stage_variable){lf_declare_private(e, type, 0),
                                                SpvStorageClassPrivate, element->numbers};
   } else if (element->semantic_index + element->rows > 2) {
      lf_unsupported(l->ctx,
                     "with dual-source blending, an array of targets must end at the second");
   } else {
      row.rows = 1;
      out->located = declare_target_rows(l, side, row);
      row.semantic_index++;
      if (element->rows > 1)
         out->last_rows = declare_target_rows(l, side, row);
   }
}

static void
declare_effects(struct lf_lowering *l, const struct lf_dxil_element *element,
                const struct system_value *row)
{
   struct lf_emitter *e = l->e;

   if (row->builtin == SpvBuiltInFragDepth)
      lf_mode(e, SpvExecutionModeDepthReplacing);
   if (row->semantic == LF_SV_DEPTH_LESS_EQUAL)
      lf_mode(e, SpvExecutionModeDepthLess);
   if (row->semantic == LF_SV_DEPTH_GREATER_EQUAL)
      lf_mode(e, SpvExecutionModeDepthGreater);
   if (row->semantic == LF_SV_STENCIL_REF)
      lf_mode(e, SpvExecutionModeStencilRefReplacingEXT);

   /* Having SampleId is what makes a shader run for each sample. */
   if (row->builtin == SpvBuiltInFragCoord && is_per_sample(element))
      lf_declare_builtin(l, SpvStorageClassInput, SpvBuiltInSampleId, lf_type(e, LF_I32));
}

/* All elements with one semantic share an array. Returns its length. */
static uint32_t
place_in_array(struct lf_lowering *l, const struct side *side,
               const struct lf_dxil_element *element, uint32_t *first)
{
   const bool is_linked = side->place == PIXEL_IN && l->options->previous;
   const struct lf_dxil_signature *signature =
      is_linked ? &l->options->previous->shader.outputs : side->signature;
   uint32_t total = 0;

   if (is_linked)
      find_in_previous(l, element);
   for (uint32_t i = 0; i < signature->count; i++) {
      const struct lf_dxil_element *other = &signature->elements[i];
      if (other->semantic != element->semantic || other->stream != rasterized_stream(signature))
         continue;
      if (element->semantic_index - other->semantic_index < other->rows)
         *first = total + (element->semantic_index - other->semantic_index) * other->columns;
      total += other->rows * other->columns;
   }
   return element->semantic == LF_SV_TESS_FACTOR          ? 4
          : element->semantic == LF_SV_INSIDE_TESS_FACTOR ? 2
                                                          : total;
}

static struct lf_stage_variable
declare_system_value(struct lf_lowering *l, const struct side *side,
                     const struct lf_dxil_element *element, const struct system_value *row)
{
   struct lf_emitter *e = l->e;
   const bool is_affine = row->semantic == LF_SV_BARYCENTRICS && has_no_perspective(element);
   const SpvBuiltIn builtin = is_affine ? SpvBuiltInBaryCoordNoPerspKHR : row->builtin;
   const bool is_known = lf_find_builtin(l, side->storage, builtin);
   struct lf_stage_variable out = {
      .storage = side->storage,
      .numbers = row->type == LF_F32 ? LF_NUMBERS_FLOAT : LF_NUMBERS_UNSIGNED,
      .is_bool = row->type == LF_BOOL,
      .is_arrayed = side->array_length,
      .length = row->length,
      .num_rows = element->rows,
   };

   if (row->length && (element->rows != 1 || element->columns > row->length))
      lf_malformed(l->ctx, "%s does not have that system value's shape", element->name);

   uint32_t type = lf_vector_type(e, row->type, LF_MAX(row->length, 1));
   if (!row->length)
      type = lf_spv_array_type(&e->b, type, place_in_array(l, side, element, &out.first_scalar));
   if (side->array_length)
      type = lf_spv_array_type(&e->b, type, side->array_length);

   out.variable = lf_declare_builtin(l, side->storage, builtin, type);
   if (is_known)
      return out;

   declare_effects(l, element, row);
   decorate_place(e, side, element, out.variable);
   if (side->place == PRIMITIVE_OUT)
      lf_decorate(e, out.variable, SpvDecorationPerPrimitiveEXT);
   if (row->semantic == LF_SV_BARYCENTRICS)
      decorate_sampling(e, out.variable, element);
   return out;
}

static struct lf_stage_element
declare_element(struct lf_lowering *l, const struct side *side,
                const struct lf_dxil_element *element)
{
   struct lf_stage_element out = {0};

   /* A layer may rasterize any stream that has a position, and cannot say which. */
   if (element->semantic == LF_SV_POSITION && element->stream && l->options->layer.size)
      lf_unsupported(l->ctx, "with a layer, only stream 0 can have a position");
   if (element->semantic == LF_SV_TARGET && side->place == PIXEL_OUT) {
      declare_targets(l, side, element, &out);
      return out;
   }
   if (element->semantic == LF_SV_NONE || element->semantic == LF_SV_TARGET ||
       (side->is_plain && !(side->place & PATCHES)) ||
       element->stream != rasterized_stream(side->signature)) {
      declare_located(l, side, element, &out);
      return out;
   }

   /* Vulkan's domain shaders cannot set a shading rate. */
   const bool is_hidden =
      element->semantic == LF_SV_SHADING_RATE && l->shader->stage == LF_DXIL_DOMAIN;
   for (size_t i = 0; i < LF_ARRAY_SIZE(system_values); i++) {
      const struct system_value *row = &system_values[i];
      const uint32_t places = side->is_plain && (row->places & PATCH_OUT) ? PATCHES : row->places;
      if (row->semantic == element->semantic && (places & side->place) && !is_hidden)
         out.builtin = declare_system_value(l, side, element, row);
      if (row->semantic == element->semantic && (row->mirrored & side->place) && !side->is_plain)
         declare_located(l, side, element, &out);
   }
   return out;
}

static struct lf_stage_element *
declare_signature(struct lf_lowering *l, struct side side)
{
   struct lf_stage_element *elements =
      lf_new(l->ctx, struct lf_stage_element, side.signature->count);
   side.is_plain = lf_layer_asks(l, LF_LAYER_PLAIN_TESSELLATION) &&
                   ((side.place & (HULL_OUT | PATCHES)) ||
                    (side.place == CORNER_IN && l->shader->stage == LF_DXIL_DOMAIN));
   if (side.signature->count && !side.place)
      lf_malformed(l->ctx, "a %s shader has a signature that it cannot have",
                   lf_dxil_stage_name(l->shader->stage));

   lf_spend(l->ctx, 8 * (uint64_t)side.signature->count * side.signature->count);
   for (uint32_t i = 0; i < side.signature->count; i++)
      elements[i] = declare_element(l, &side, &side.signature->elements[i]);
   return elements;
}

void
lf_declare_signatures(struct lf_lowering *l)
{
   static const uint32_t places[LF_DXIL_NODE][3] = {
      [LF_DXIL_PIXEL] = {PIXEL_IN, PIXEL_OUT},
      [LF_DXIL_VERTEX] = {VERTEX_IN, VERTEX_OUT},
      [LF_DXIL_GEOMETRY] = {CORNER_IN, GEOMETRY_OUT},
      [LF_DXIL_HULL] = {CORNER_IN, HULL_OUT, PATCH_OUT},
      [LF_DXIL_DOMAIN] = {CORNER_IN, VERTEX_OUT, PATCH_IN},
      [LF_DXIL_MESH] = {0, MESH_OUT, PRIMITIVE_OUT},
   };
   const struct lf_dxil_shader *s = l->shader;
   const uint32_t *place = places[s->stage];
   const bool is_domain = s->stage == LF_DXIL_DOMAIN;

   l->signatures = lf_new(l->ctx, struct lf_signatures, 1);
   l->signatures->inputs = declare_signature(
      l, (struct side){&s->inputs, place[0], SpvStorageClassInput, s->num_input_vertices});
   l->signatures->outputs = declare_signature(
      l, (struct side){&s->outputs, place[1], SpvStorageClassOutput,
                       place[1] & (HULL_OUT | MESH_OUT) ? s->num_output_vertices : 0});
   l->signatures->third = declare_signature(
      l,
      (struct side){&s->third, place[2], is_domain ? SpvStorageClassInput : SpvStorageClassOutput,
                    s->num_output_primitives,
                    s->stage == LF_DXIL_MESH ? lf_count_rows(&s->outputs, 0) : 0});
}
