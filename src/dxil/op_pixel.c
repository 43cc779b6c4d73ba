/* SPDX-License-Identifier: MIT */

/* Discarding, coverage, samples and interpolation. */

#include "dxil/ops.h"

#define SAMPLE_COUNT_SPEC_ID 0
#define MAX_SAMPLES          16

/* The lane runs on as a helper, so derivatives after it stay defined. */
static void
lower_discard(struct lf_lowering *l, const struct lf_call *call)
{
   const bool is_certain = lf_arg_is_constant(l, call, 0) && lf_arg_constant(l, call, 0);
   const uint32_t after = is_certain ? 0 : lf_begin_if(l, call->args[0]);

   lf_require(l, SpvCapabilityDemoteToHelperInvocation);
   lf_do_alone(l, SpvOpDemoteToHelperInvocation);
   if (after)
      lf_end_if(l, after);
}

uint32_t
lf_is_helper(struct lf_lowering *l)
{
   if (l->shader->stage != LF_DXIL_PIXEL)
      return lf_constant(l, LF_BOOL, false);
   lf_require(l, SpvCapabilityDemoteToHelperInvocation);
   return lf_spv_value(&l->b, SpvOpIsHelperInvocationEXT, lf_type(l, LF_BOOL), NULL, 0);
}

static void
lower_is_helper(struct lf_lowering *l, const struct lf_call *call)
{
   lf_set_result(l, LF_BOOL, lf_is_helper(l));
}

static void
lower_coverage(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t masks =
      lf_load_builtin(l, SpvBuiltInSampleMask, lf_spv_array_type(&l->b, lf_type(l, LF_I32), 1));
   lf_set_result(l, LF_I32, lf_op(l, SpvOpCompositeExtract, LF_I32, masks, 0));
}

static void
lower_inner_coverage(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t is_covered = lf_load_builtin(l, SpvBuiltInFullyCoveredEXT, lf_type(l, LF_BOOL));
   lf_set_result(l, LF_I32,
                 lf_op(l, SpvOpSelect, LF_I32, is_covered, lf_uint(l, 1), lf_uint(l, 0)));
}

/* D3D's offsets are signed numbers of four bits, in sixteenths of a pixel. */
static uint32_t
sixteenths(struct lf_lowering *l, uint32_t word, uint32_t first_bit)
{
   const uint32_t number =
      lf_op(l, SpvOpBitFieldSExtract, LF_I32, word, lf_uint(l, first_bit), lf_uint(l, 4));
   return lf_op(l, SpvOpFMul, LF_F32, lf_op(l, SpvOpConvertSToF, LF_F32, number),
                lf_float(l, LF_F32, 1.0 / 16));
}

static void
lower_evaluate(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t index = lf_arg_choice(l, call, 0, l->shader->inputs.count);
   const struct lf_dxil_element *element = &l->shader->inputs.elements[index];
   const struct lf_stage_variable *variable =
      l->inputs[index].located.variable ? &l->inputs[index].located : &l->inputs[index].builtin;

   if (variable->numbers != LF_NUMBERS_FLOAT || element->semantic == LF_SV_POSITION)
      lf_unsupported(l->ctx, "%s cannot be evaluated at another place", element->name);

   const uint32_t pointer = lf_cell_pointer(l, variable, lf_cell_of(l, call, element, 0));
   uint32_t words[] = {l->glsl, call->op->detail, pointer, call->args[3]};
   if (call->op->detail == GLSLstd450InterpolateAtOffset) {
      const uint32_t x = sixteenths(l, call->args[3], 0);
      words[3] = lf_vector(l, lf_type(l, LF_F32), LF_WORDS(x, sixteenths(l, call->args[4], 0)));
   }

   lf_require(l, SpvCapabilityInterpolationFunction);
   const uint32_t value =
      variable->is_arrayed
         ? lf_op(l, SpvOpLoad, LF_F32, words[2])
         : lf_spv_value(&l->b, SpvOpExtInst, lf_type(l, LF_F32), words, call->count > 3 ? 4 : 3);
   lf_set_result(l, call->type, lf_from_stored(l, value, LF_NUMBERS_FLOAT, call->type));
}

/* No built-in has it, so the pipeline must say. */
static uint32_t
sample_count(struct lf_lowering *l)
{
   if (!l->sample_count) {
      l->sample_count = lf_spv_id(&l->b);
      lf_spv_add(&l->b, LF_SPV_GLOBALS, SpvOpSpecConstant,
                 LF_WORDS(lf_type(l, LF_I32), l->sample_count, 1));
      lf_decorate(l, l->sample_count, SpvDecorationSpecId, SAMPLE_COUNT_SPEC_ID);
      lf_spv_name(&l->b, l->sample_count, "sample_count");
   }
   return l->sample_count;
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
   uint32_t ids[LF_ARRAY_SIZE(positions)];
   if (l->sample_positions)
      return l->sample_positions;

   for (size_t i = 0; i < LF_ARRAY_SIZE(ids); i++)
      ids[i] = lf_uint(l, (positions[i][0] & 15) | (positions[i][1] & 15) << 4);
   const uint32_t type = lf_spv_array_type(&l->b, lf_type(l, LF_I32), LF_ARRAY_SIZE(ids));
   const uint32_t table =
      lf_spv_global(&l->b, SpvOpConstantComposite, type, ids, LF_ARRAY_SIZE(ids));

   l->sample_positions = lf_declare_private(l, type, table);
   return l->sample_positions;
}

/* A sample that does not exist is at the centre. */
static void
lower_sample_position(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t sample = call->args[call->count - 1];
   uint32_t count;

   if (call->handles[0]) {
      lf_check_resource(l, call,
                        lf_image_shape(l, call->handles[0]->binding->resource)->is_multisampled);
      lf_require(l, SpvCapabilityImageQuery);
      count = lf_op(l, SpvOpImageQuerySamples, LF_I32,
                    lf_load_descriptor(l, call->handles[0], LF_VIEW_PLAIN));
   } else {
      count = sample_count(l);
   }

   count = lf_glsl(l, GLSLstd450UMin, LF_I32, count, lf_uint(l, MAX_SAMPLES));
   const uint32_t exists = lf_op(l, SpvOpULessThan, LF_BOOL, sample, count);
   const uint32_t index = lf_op(l, SpvOpSelect, LF_I32, exists,
                                lf_op(l, SpvOpIAdd, LF_I32, count, sample), lf_uint(l, 0));
   const uint32_t pointer = lf_spv_pointer_type(&l->b, SpvStorageClassPrivate, lf_type(l, LF_I32));
   const uint32_t word =
      lf_op(l, SpvOpLoad, LF_I32,
            lf_spv_value(&l->b, SpvOpAccessChain, pointer, LF_WORDS(sample_positions(l), index)));

   for (uint32_t i = 0; i < 2; i++)
      lf_set_member(l, i, LF_F32, sixteenths(l, word, 4 * i));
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

const struct lf_dxil_ops lf_pixel_ops = {rows, LF_ARRAY_SIZE(rows)};
