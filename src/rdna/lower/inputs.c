/* SPDX-License-Identifier: MIT */

/* What the hardware puts in a wave's registers. */

#include "rdna/lower/stages.h"

/* Of SPI_BARYC_CNTL and PA_SC_MODE_CNTL_1. */
#define FRONT_FACE_ALL_BITS 24
#define PS_ITER_SAMPLE      16

static uint32_t
declare_built_in(struct lf_rdna_lowering *l, SpvBuiltIn name, uint32_t type, bool is_integer)
{
   const uint32_t variable = lf_declare(l->e, SpvStorageClassInput, type);

   lf_decorate(l->e, variable, SpvDecorationBuiltIn, name);
   if (is_integer && l->program->stage == LF_RDNA_PIXEL)
      lf_decorate(l->e, variable, SpvDecorationFlat);
   return variable;
}

static uint32_t
load_built_in(struct lf_rdna_lowering *l, SpvBuiltIn name, enum lf_scalar scalar, uint32_t length)
{
   const uint32_t type = lf_vector_type(l->e, scalar, length);
   return lf_value(l->e, SpvOpLoad, type, declare_built_in(l, name, type, scalar == LF_I32));
}

/* Any invocations of a draw may share a wave, so any subgroup can be one. A subgroup that is larger
 * than a wave is several.
 */
void
lf_rdna_find_lane(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const enum lf_rdna_stage stage = l->program->stage;
   const uint32_t wave_size = l->program->options->wave_size;

   if (l->mode == LF_IN_SUBGROUP || stage == LF_RDNA_PIXEL) {
      lf_require(e, l->mode == LF_IN_SUBGROUP ? SpvCapabilityGroupNonUniformBallot
                                              : SpvCapabilityGroupNonUniform);
      l->index = load_built_in(l, SpvBuiltInSubgroupLocalInvocationId, LF_I32, 1);
   } else {
      l->index = load_built_in(
         l, stage == LF_RDNA_VERTEX ? SpvBuiltInVertexIndex : SpvBuiltInLocalInvocationIndex,
         LF_I32, 1);
   }
   l->lane = lf_mask_bits(e, l->index, wave_size - 1);

   if (stage == LF_RDNA_COMPUTE) {
      for (uint32_t i = 0; i < 2; i++)
         l->launched[i] =
            lf_uint(e, UINT64_MAX >> (64 - LF_MIN(l->num_invocations, wave_size)) >> 32 * i);
   } else if (l->mode == LF_IN_SUBGROUP) {
      l->first_invocation = lf_op(e, SpvOpISub, LF_I32, l->index, l->lane);
      lf_rdna_ballot(l, lf_bool(e, true), l->launched);
   }
}

static uint32_t
index_of_wave(struct lf_rdna_lowering *l)
{
   const uint32_t wave_size = l->program->options->wave_size;

   if (l->program->local_size <= wave_size)
      return lf_uint(l->e, 0);
   if (l->mode == LF_EMULATED)
      return lf_op(l->e, SpvOpLoad, LF_I32, l->wave);
   return l->mode == LF_APART ? lf_with(l->e, SpvOpUDiv, l->index, wave_size)
                              : load_built_in(l, SpvBuiltInSubgroupId, LF_I32, 1);
}

/* The number of waves, the wave's index twice, and whether it is the first. */
static uint32_t
describe_group(struct lf_rdna_lowering *l, uint32_t wave)
{
   struct lf_emitter *e = l->e;
   const uint32_t wave_size = l->program->options->wave_size;
   const uint32_t count = (l->program->local_size + wave_size - 1) / wave_size;

   return lf_choose(e, lf_is(e, SpvOpIEqual, wave, 0), lf_uint(e, count | 1u << 31),
                    lf_with(e, SpvOpIAdd, lf_with(e, SpvOpIMul, wave, 1 << 6 | 1 << 20), count));
}

static void
start_compute(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_options *options = l->program->options;
   const uint32_t wave = index_of_wave(l), first = lf_with(e, SpvOpIMul, wave, options->wave_size);
   const uint32_t group = load_built_in(l, SpvBuiltInWorkgroupId, LF_I32, 3);
   uint32_t rest = lf_op(e, SpvOpIAdd, LF_I32, first, l->lane), next = options->user_data.count;

   for (uint32_t axis = 0; axis < 3; axis++) {
      lf_rdna_set_whole_vgpr(l, LF_VGPR + axis,
                             lf_with(e, SpvOpUMod, rest, options->group_size[axis]));
      rest = lf_with(e, SpvOpUDiv, rest, options->group_size[axis]);
      if (lf_setting(l, LF_COMPUTE_PGM_RSRC2, 7 + axis, 1))
         lf_rdna_set_word(l, next++, lf_op(e, SpvOpCompositeExtract, LF_I32, group, axis));
   }
   if (lf_setting(l, LF_COMPUTE_PGM_RSRC2, 10, 1))
      lf_rdna_set_word(l, next, describe_group(l, wave));

   for (uint32_t i = 0;
        i < l->mask_size && l->mode != LF_APART && l->program->local_size % options->wave_size;
        i++) {
      const uint32_t left =
         lf_op(e, SpvOpISub, LF_I32, lf_uint(e, l->program->local_size - 32 * i), first);
      lf_rdna_set_word(
         l, LF_EXEC + i,
         lf_op(e, SpvOpBitFieldUExtract, LF_I32, lf_uint(e, UINT32_MAX), lf_uint(e, 0),
               lf_glsl(e, GLSLstd450SClamp, LF_I32, left, lf_uint(e, 0), lf_uint(e, 32))));
   }
}

/* Reading it makes the host run the shader for each sample. */
static uint32_t
find_sample(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_settings *settings = &l->program->options->settings;

   if (!lf_has_pixel_input(settings, LF_PERSPECTIVE_SAMPLE) &&
       !lf_has_pixel_input(settings, LF_LINEAR_SAMPLE) &&
       !lf_setting(l, LF_PA_SC_MODE_CNTL_1, PS_ITER_SAMPLE, 1))
      return lf_uint(l->e, 0);
   lf_require(l->e, SpvCapabilitySampleRateShading);
   return load_built_in(l, SpvBuiltInSampleId, LF_I32, 1);
}

static uint32_t
ancillary(struct lf_rdna_lowering *l, uint32_t sample)
{
   struct lf_emitter *e = l->e;
   const uint32_t layer =
      lf_with(e, SpvOpShiftLeftLogical, load_built_in(l, SpvBuiltInLayer, LF_I32, 1), 16);

   lf_require(e, SpvCapabilityGeometry);
   return lf_op(e, SpvOpBitwiseOr, LF_I32, layer, lf_with(e, SpvOpShiftLeftLogical, sample, 8));
}

static uint32_t
pixel_input(struct lf_rdna_lowering *l, enum lf_pixel_input input, uint32_t position,
            uint32_t sample)
{
   struct lf_emitter *e = l->e;
   const bool is_boolean = lf_setting(l, LF_SPI_BARYC_CNTL, FRONT_FACE_ALL_BITS, 1);

   switch (input) {
   case LF_LINE_STIPPLE:
      return lf_uint(e, 0);
   case LF_POSITION_W:
      return lf_as_word(e, lf_op(e, SpvOpFDiv, LF_F32, lf_float(e, LF_F32, 1),
                                 lf_op(e, SpvOpCompositeExtract, LF_F32, position, 3)));
   case LF_FRONT_FACE:
      return lf_choose(e, load_built_in(l, SpvBuiltInFrontFacing, LF_BOOL, 1),
                       lf_uint(e, is_boolean ? 1 : 0x3f800000),
                       lf_uint(e, is_boolean ? 0 : 0xbf800000));
   case LF_ANCILLARY:
      return ancillary(l, sample);
   case LF_SAMPLE_COVERAGE:
      return lf_op(
         e, SpvOpLoad, LF_I32,
         lf_access(e, SpvStorageClassInput, lf_type(e, LF_I32),
                   declare_built_in(l, SpvBuiltInSampleMask, lf_array_type(e, LF_I32, 1), true),
                   lf_uint(e, 0)));
   case LF_FIXED_POSITION:
      return lf_op(
         e, SpvOpBitFieldInsert, LF_I32,
         lf_op(e, SpvOpConvertFToU, LF_I32, lf_op(e, SpvOpCompositeExtract, LF_F32, position, 0)),
         lf_op(e, SpvOpConvertFToU, LF_I32, lf_op(e, SpvOpCompositeExtract, LF_F32, position, 1)),
         lf_uint(e, 16), lf_uint(e, 16));
   default:
      return input < LF_LINE_STIPPLE ? lf_uint(e, lf_barycentric_token(input))
                                     : lf_as_word(e, lf_op(e, SpvOpCompositeExtract, LF_F32,
                                                           position, input - LF_POSITION_X));
   }
}

/* Helper lanes start inactive, and must take part in the subgroup's operations. */
static void
start_pixels(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_settings *settings = &l->program->options->settings;
   const uint32_t position = load_built_in(l, SpvBuiltInFragCoord, LF_F32, 4);
   const uint32_t sample = find_sample(l);
   uint32_t exec[2];

   for (enum lf_pixel_input input = 0; input < LF_NUM_PIXEL_INPUTS; input++) {
      for (uint32_t i = lf_pixel_input_start(settings, input);
           i < lf_pixel_input_start(settings, input + 1); i++)
         lf_rdna_set_whole_vgpr(l, LF_VGPR + i, pixel_input(l, input, position, sample));
   }
   if (l->mode == LF_APART)
      return;

   lf_spv_extension(&e->b, "SPV_KHR_maximal_reconvergence");
   lf_mode(e, SpvExecutionModeMaximallyReconvergesKHR);
   lf_require(e, SpvCapabilityQuadControlKHR);
   lf_mode(e, SpvExecutionModeRequireFullQuadsKHR);

   lf_rdna_ballot(
      l,
      lf_op(e, SpvOpLogicalNot, LF_BOOL, load_built_in(l, SpvBuiltInHelperInvocation, LF_BOOL, 1)),
      exec);
   for (uint32_t i = 0; i < l->mask_size; i++)
      lf_rdna_set_word(l, LF_EXEC + i, exec[i]);
}

static void
start_vertices(struct lf_rdna_lowering *l)
{
   lf_rdna_set_whole_vgpr(l, LF_VGPR,
                          l->mode == LF_APART ? l->index
                                              : load_built_in(l, SpvBuiltInVertexIndex, LF_I32, 1));
   lf_rdna_set_whole_vgpr(l, LF_VGPR + 3, load_built_in(l, SpvBuiltInInstanceIndex, LF_I32, 1));
   for (uint32_t i = 0; i < l->mask_size && l->mode != LF_APART; i++)
      lf_rdna_set_word(l, LF_EXEC + i, l->launched[i]);
}

void
lf_rdna_start_wave(struct lf_rdna_lowering *l)
{
   const lf_u32_vec *user_data = &l->program->options->user_data;
   const enum lf_rdna_stage stage = l->program->stage;

   for (uint32_t i = 0; i < l->mask_size; i++)
      lf_rdna_set_word(l, LF_EXEC + i, lf_uint(l->e, UINT32_MAX));
   for (uint32_t i = 0; i < user_data->count; i++)
      lf_rdna_set_word(l, i, lf_uint(l->e, user_data->data[i]));
   (stage == LF_RDNA_COMPUTE  ? start_compute
    : stage == LF_RDNA_VERTEX ? start_vertices
                              : start_pixels)(l);
}
