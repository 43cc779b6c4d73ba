/* SPDX-License-Identifier: MIT */

/* Discarding, coverage, samples and interpolation. */

#include "dxil/interface/builtins.h"
#include "dxil/ops/call.h"

#define MAX_SAMPLES 16

/* The lane runs on as a helper, so derivatives after it stay defined. */
static void
lower_discard(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const bool is_certain = lf_arg_is_constant(l, call, 0) && lf_arg_constant(l, call, 0);
   const uint32_t after = is_certain ? 0 : lf_begin_if(e, call->args[0]);

   lf_require(e, SpvCapabilityDemoteToHelperInvocation);
   lf_do_alone(e, SpvOpDemoteToHelperInvocation);
   if (after)
      lf_end_if(e, after);
}

static void
lower_is_helper(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, LF_BOOL, lf_is_helper(l));
}

static void
lower_coverage(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t masks = lf_load_builtin(l, SpvBuiltInSampleMask, lf_array_type(l->e, LF_I32, 1));
   lf_set_result(l, LF_I32, lf_op(l->e, SpvOpCompositeExtract, LF_I32, masks, 0));
}

static void
lower_inner_coverage(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t is_covered =
      lf_load_builtin(l, SpvBuiltInFullyCoveredEXT, lf_type(l->e, LF_BOOL));
   lf_set_result(l, LF_I32, lf_bool_to_word(l->e, is_covered));
}

/* D3D's offsets are signed numbers of four bits, in sixteenths of a pixel. */
static uint32_t
sixteenths(struct lf_emitter *e, uint32_t word, uint32_t first_bit)
{
   const uint32_t number =
      lf_op(e, SpvOpBitFieldSExtract, LF_I32, word, lf_uint(e, first_bit), lf_uint(e, 4));
   return lf_op(e, SpvOpFMul, LF_F32, lf_op(e, SpvOpConvertSToF, LF_F32, number),
                lf_float(e, LF_F32, 1.0 / 16));
}

static void
lower_evaluate(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t index = lf_arg_choice(l, call, 0, l->shader->inputs.count);
   const struct lf_dxil_element *element = &l->shader->inputs.elements[index];
   const struct lf_stage_variable *variable = l->signatures->inputs[index].located.variable
                                                 ? &l->signatures->inputs[index].located
                                                 : &l->signatures->inputs[index].builtin;

   if (variable->numbers != LF_NUMBERS_FLOAT || element->semantic == LF_SV_POSITION)
      lf_unsupported(l->ctx, "%s cannot be evaluated at another place", element->name);

   const uint32_t pointer = lf_cell_pointer(l, variable, lf_cell_of(l, call, element, 0));
   uint32_t words[] = {e->glsl, call->op->detail, pointer, call->args[3]};
   if (call->op->detail == GLSLstd450InterpolateAtOffset) {
      const uint32_t x = sixteenths(e, call->args[3], 0);
      words[3] = lf_vector(e, LF_F32, LF_WORDS(x, sixteenths(e, call->args[4], 0)));
   }

   lf_require(e, SpvCapabilityInterpolationFunction);
   const uint32_t value = variable->is_arrayed ? lf_op(e, SpvOpLoad, LF_F32, words[2])
                                               : lf_value_from(e, SpvOpExtInst, lf_type(e, LF_F32),
                                                               words, call->count > 3 ? 4 : 3);
   lf_set_result(l, call->type, lf_from_stored(e, value, LF_NUMBERS_FLOAT, call->type));
}

/* No built-in has it, so the pipeline must say. */
static uint32_t
sample_count(struct lf_lowering *l)
{
   struct lf_emitter *e = l->e;

   if (l->options->layer.sample_count)
      return lf_uint(e, l->options->layer.sample_count);
   if (!l->ops->sample_count) {
      l->ops->sample_count =
         lf_specialization_constant(e, l->options->layer.sample_count_constant, 1);
      lf_spv_name(&e->b, l->ops->sample_count, "sample_count");
   }
   return l->ops->sample_count;
}

static void
lower_sample_count(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, LF_I32, sample_count(l));
}

/* D3D's standard patterns, which are Vulkan's too. That for n samples starts at n. */
static uint32_t
sample_positions(struct lf_lowering *l)
{
   static const int8_t positions[2 * MAX_SAMPLES][2] = {
      {0, 0},  {0, 0},   {4, 4},   {-4, -4}, {-2, -6}, {6, -2},  {-6, 2}, {2, 6},
      {1, -3}, {-1, 3},  {5, 1},   {-3, -5}, {-5, 5},  {-7, -1}, {3, 7},  {7, -7},
      {1, 1},  {-1, -3}, {-3, 2},  {4, -1},  {-5, -2}, {2, 5},   {5, 3},  {3, -5},
      {-2, 6}, {0, -7},  {-4, -6}, {-6, 4},  {-8, 0},  {7, -4},  {6, 7},  {-7, -8},
   };
   struct lf_emitter *e = l->e;
   uint32_t ids[LF_ARRAY_SIZE(positions)];
   if (l->ops->sample_positions)
      return l->ops->sample_positions;

   for (size_t i = 0; i < LF_ARRAY_SIZE(ids); i++)
      ids[i] = lf_uint(e, (positions[i][0] & 15) | (positions[i][1] & 15) << 4);
   const uint32_t type = lf_array_type(e, LF_I32, LF_ARRAY_SIZE(ids));
   const uint32_t table =
      lf_spv_global(&e->b, SpvOpConstantComposite, type, ids, LF_ARRAY_SIZE(ids));

   l->ops->sample_positions = lf_declare_private(e, type, table);
   return l->ops->sample_positions;
}

/* A sample that does not exist is at the centre. */
static void
lower_sample_position(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t sample = call->args[call->count - 1];
   uint32_t count;

   if (call->handles[0]) {
      lf_check_resource(l, call,
                        lf_image_shape(l, call->handles[0]->binding->resource)->is_multisampled);
      lf_require(e, SpvCapabilityImageQuery);
      count = lf_op(e, SpvOpImageQuerySamples, LF_I32,
                    lf_load_descriptor(l, call->handles[0], LF_VIEW_PLAIN));
   } else {
      count = sample_count(l);
   }

   count = lf_glsl(e, GLSLstd450UMin, LF_I32, count, lf_uint(e, MAX_SAMPLES));
   const uint32_t exists = lf_op(e, SpvOpULessThan, LF_BOOL, sample, count);
   const uint32_t index = lf_op(e, SpvOpSelect, LF_I32, exists,
                                lf_op(e, SpvOpIAdd, LF_I32, count, sample), lf_uint(e, 0));
   const uint32_t pointer = lf_spv_pointer_type(&e->b, SpvStorageClassPrivate, lf_type(e, LF_I32));
   const uint32_t word = lf_op(e, SpvOpLoad, LF_I32,
                               lf_value(e, SpvOpAccessChain, pointer, sample_positions(l), index));

   for (uint32_t i = 0; i < 2; i++)
      lf_set_member(l, i, LF_F32, sixteenths(e, word, 4 * i));
}

static const struct lf_dxil_op rows[] = {
   [75] = {"Texture2DMSGetSamplePosition", "rhi", lower_sample_position},
   [76] = {"RenderTargetGetSamplePosition", "ri", lower_sample_position, 0, LF_IN(PIXEL)},
   [77] = {"RenderTargetGetSampleCount", "i", lower_sample_count, 0, LF_IN(PIXEL)},
   [82] = {"Discard", "vb", lower_discard, 0, LF_IN(PIXEL)},
   [87] = {"EvalSnapped", "Fcicii", lower_evaluate, GLSLstd450InterpolateAtOffset, LF_IN(PIXEL)},
   [88] = {"EvalSampleIndex", "Fcici", lower_evaluate, GLSLstd450InterpolateAtSample, LF_IN(PIXEL)},
   [89] = {"EvalCentroid", "Fcic", lower_evaluate, GLSLstd450InterpolateAtCentroid, LF_IN(PIXEL)},
   [90] = {"SampleIndex", "i", lf_lower_builtin, SpvBuiltInSampleId, LF_IN(PIXEL)},
   [91] = {"Coverage", "i", lower_coverage, 0, LF_IN(PIXEL)},
   [92] = {"InnerCoverage", "i", lower_inner_coverage, 0, LF_IN(PIXEL)},
   [221] = {"IsHelperLane", "b", lower_is_helper},
};

const struct lf_op_table lf_pixel_ops = {rows, LF_ARRAY_SIZE(rows)};
