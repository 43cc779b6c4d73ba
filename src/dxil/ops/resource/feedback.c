/* SPDX-License-Identifier: MIT */

/* Sampler feedback. Vulkan has none, so this writes the map that vkd3d-proton's resolves read.
 *
 * The map is an image of 64-bit words, one for each mip region. The low four bits of its width and
 * height are the base-2 logarithms of a region's. A word has four bits for each level, and each
 * level counts its regions from the same corner:
 *
 *    +---+---+
 *    | 1 | 2 |    A sample reaches at most 2x2 regions. It sets these bits, in the word of the
 *    +---+---+    top left one, for those that it reaches.
 *    | 4 | 8 |
 *    +---+---+
 *
 * The shader cannot see the sampler's state. So it takes the filter to be trilinear, anisotropic
 * where the level comes from derivatives, and the coordinates to wrap.
 */

#include "dxil/interface/builtins.h"
#include "dxil/ops/resource/texture.h"

/* The arguments. */
enum {
   MAP,
   TEXTURE,
   SAMPLER,
   COORDINATES,
   EXTRA = COORDINATES + 4, /* the bias, the level or the gradients */
};

/* Where the level comes from. */
enum {
   DERIVATIVES,
   BIASED_DERIVATIVES,
   LEVEL,
   GRADIENTS,
};

#define LAST_LEVEL     14 /* the bits of the next are the resolve's own */
#define MAX_ANISOTROPY 16

/* Hardware has levels and coordinates in fixed point, with this step. */
#define STEP (1.0 / 256)

struct sample {
   const struct lf_call *call;
   bool is_array;
   uint32_t texture;

   /* By axis. */
   uint32_t region_sizes[2]; /* in texels */
   uint32_t slopes[2];       /* the change of the coordinate to the next pixel, or 0 */
};

static uint32_t
real(struct lf_emitter *e, double value)
{
   return lf_float(e, LF_F32, value);
}

/* Of a level, or without one of a storage image. */
static void
measure(struct lf_emitter *e, const struct sample *s, uint32_t image, uint32_t level,
        uint32_t sizes[2])
{
   const uint32_t all = lf_value_from(e, level ? SpvOpImageQuerySizeLod : SpvOpImageQuerySize,
                                      lf_vector_type(e, LF_I32, 2 + s->is_array),
                                      (const uint32_t[]){image, level}, level ? 2 : 1);
   for (uint32_t axis = 0; axis < 2; axis++)
      sizes[axis] = lf_op(e, SpvOpCompositeExtract, LF_I32, all, axis);
}

static uint32_t
to_float(struct lf_emitter *e, uint32_t number)
{
   return lf_op(e, SpvOpConvertUToF, LF_F32, number);
}

/* A bias is as good as steeper coordinates. The quad must agree on that, so its first lane's
 * counts.
 */
static uint32_t
level_by_derivatives(struct lf_lowering *l, struct sample *s)
{
   struct lf_emitter *e = l->e;
   uint32_t coordinates[2] = {s->call->args[COORDINATES], s->call->args[COORDINATES + 1]};
   uint32_t scale = 0;

   if (s->call->op->detail == BIASED_DERIVATIVES) {
      const uint32_t own = lf_glsl(e, GLSLstd450Exp2, LF_F32, s->call->args[EXTRA]);
      scale = lf_group_op(e, SpvCapabilityGroupNonUniformQuad, SpvOpGroupNonUniformQuadBroadcast,
                          LF_F32, LF_WORDS(own, lf_uint(e, 0)));
   }
   for (uint32_t axis = 0; axis < 2; axis++) {
      if (scale)
         coordinates[axis] = lf_op(e, SpvOpFMul, LF_F32, coordinates[axis], scale);
      s->slopes[axis] = lf_glsl(
         e, GLSLstd450NMax, LF_F32,
         lf_glsl(e, GLSLstd450FAbs, LF_F32, lf_op(e, SpvOpDPdx, LF_F32, coordinates[axis])),
         lf_glsl(e, GLSLstd450FAbs, LF_F32, lf_op(e, SpvOpDPdy, LF_F32, coordinates[axis])));
   }

   const uint32_t levels =
      lf_value(e, SpvOpImageQueryLod, lf_vector_type(e, LF_F32, 2),
               lf_combine_with_sampler(l, s->call, TEXTURE), lf_vector(e, LF_F32, coordinates, 2));
   return lf_op(e, SpvOpCompositeExtract, LF_F32, levels, 0);
}

/* The logarithm of the longer gradient, in texels. */
static uint32_t
level_by_gradients(struct lf_emitter *e, const struct sample *s)
{
   uint32_t sizes[2], squares[2];

   measure(e, s, s->texture, lf_uint(e, 0), sizes);
   for (uint32_t k = 0; k < 2; k++) {
      uint32_t steps[2];
      for (uint32_t axis = 0; axis < 2; axis++)
         steps[axis] = lf_op(e, SpvOpFMul, LF_F32, s->call->args[EXTRA + 3 * k + axis],
                             to_float(e, sizes[axis]));
      const uint32_t gradient = lf_vector(e, LF_F32, steps, 2);
      squares[k] = lf_op(e, SpvOpDot, LF_F32, gradient, gradient);
   }
   return lf_op(e, SpvOpFMul, LF_F32, real(e, 0.5),
                lf_glsl(e, GLSLstd450Log2, LF_F32,
                        lf_glsl(e, GLSLstd450NMax, LF_F32, squares[0], squares[1])));
}

static uint32_t
find_level(struct lf_lowering *l, struct sample *s, uint32_t last)
{
   struct lf_emitter *e = l->e;
   const struct lf_call *call = s->call;
   const uint32_t form = call->op->detail, clamp = call->count - 1;
   uint32_t level = form == LEVEL       ? call->args[EXTRA]
                    : form == GRADIENTS ? level_by_gradients(e, s)
                                        : level_by_derivatives(l, s);

   level = lf_glsl(e, GLSLstd450NClamp, LF_F32, level, real(e, 0), to_float(e, last));
   if (form != LEVEL && lf_ir_value(l->ir, call->values[clamp])->kind != LF_IR_UNDEF)
      level = lf_glsl(e, GLSLstd450NMax, LF_F32, level, call->args[clamp]);
   return lf_glsl(e, GLSLstd450NMin, LF_F32, level, real(e, LAST_LEVEL));
}

/* How many texels the filter spans. Anisotropy is rounded up to a power of two. */
static uint32_t
span_of(struct lf_emitter *e, uint32_t slope, uint32_t size)
{
   if (!slope)
      return real(e, 1);

   const uint32_t texels =
      lf_op(e, SpvOpFSub, LF_F32, lf_op(e, SpvOpFMul, LF_F32, slope, size), real(e, STEP));
   const uint32_t whole =
      lf_op(e, SpvOpConvertFToU, LF_I32,
            lf_glsl(e, GLSLstd450NClamp, LF_F32, texels, real(e, 0), real(e, MAX_ANISOTROPY - 1)));
   const uint32_t bits =
      lf_op(e, SpvOpIAdd, LF_I32, lf_glsl(e, GLSLstd450FindUMsb, LF_I32, whole), lf_uint(e, 1));
   return to_float(e, lf_op(e, SpvOpShiftLeftLogical, LF_I32, lf_uint(e, 1), bits));
}

/* Gives the first region along the axis, and says whether the sample reaches the next too. */
static uint32_t
find_region(struct lf_emitter *e, const struct sample *s, uint32_t axis, uint32_t size,
            uint32_t *reaches_next)
{
   const uint32_t region = s->region_sizes[axis];
   const uint32_t centre =
      lf_op(e, SpvOpFMul, LF_F32,
            lf_glsl(e, GLSLstd450Fract, LF_F32, s->call->args[COORDINATES + axis]), size);
   const uint32_t radius = lf_op(
      e, SpvOpFMul, LF_F32, real(e, 0.5),
      lf_glsl(e, GLSLstd450NMin, LF_F32, span_of(e, s->slopes[axis], size), to_float(e, region)));
   uint32_t ends[2];

   for (uint32_t i = 0; i < 2; i++) {
      const uint32_t texel = lf_glsl(e, GLSLstd450NMax, LF_F32, real(e, 0),
                                     lf_op(e, i ? SpvOpFAdd : SpvOpFSub, LF_F32, centre, radius));
      ends[i] = lf_op(e, SpvOpUDiv, LF_I32, lf_op(e, SpvOpConvertFToU, LF_I32, texel), region);
   }
   *reaches_next = lf_op(e, SpvOpINotEqual, LF_BOOL, ends[0], ends[1]);
   return ends[0];
}

static void
mark_level(struct lf_lowering *l, const struct sample *s, uint32_t level)
{
   struct lf_emitter *e = l->e;
   uint32_t sizes[2], address[3], reaches[2];

   measure(e, s, s->texture, level, sizes);
   for (uint32_t axis = 0; axis < 2; axis++)
      address[axis] = find_region(e, s, axis, to_float(e, sizes[axis]), &reaches[axis]);
   if (s->is_array)
      address[2] = lf_op(e, SpvOpConvertFToS, LF_I32,
                         lf_glsl(e, GLSLstd450RoundEven, LF_F32, s->call->args[COORDINATES + 2]));

   /* The bits of the upper row, and then those again for the lower one. */
   const uint32_t bits = lf_op(
      e, SpvOpIMul, LF_I32, lf_op(e, SpvOpSelect, LF_I32, reaches[0], lf_uint(e, 3), lf_uint(e, 1)),
      lf_op(e, SpvOpSelect, LF_I32, reaches[1], lf_uint(e, 5), lf_uint(e, 1)));
   const uint32_t word =
      lf_op(e, SpvOpShiftLeftLogical, LF_I64, lf_op(e, SpvOpUConvert, LF_I64, bits),
            lf_op(e, SpvOpIMul, LF_I32, level, lf_uint(e, 4)));
   const uint32_t pointer =
      lf_texel_pointer(l, s->call->handles[MAP], LF_VIEW_PLAIN, lf_type(e, LF_I64), address);
   lf_relaxed_atomic(e, SpvOpAtomicOr, LF_I64, SpvScopeDevice, pointer, word);
}

static void
lower_feedback(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const struct lf_dxil_resource *map = lf_resource_of(call);
   const struct lf_dxil_resource *texture = call->handles[TEXTURE]->binding->resource;
   struct sample s = {call, map->shape == LF_SHAPE_FEEDBACK_2D_ARRAY};

   lf_check_resource(l, call,
                     lf_is_feedback_map(map) && map->register_class == LF_REGISTER_U &&
                        texture->register_class == LF_REGISTER_T &&
                        texture->shape == (s.is_array ? LF_SHAPE_2D_ARRAY : LF_SHAPE_2D));
   if (call->op->stages)
      lf_need_derivatives(l, call);
   lf_require(e, SpvCapabilityImageQuery);
   lf_require(e, SpvCapabilityInt64Atomics);

   s.texture = lf_load_descriptor(l, call->handles[TEXTURE], LF_VIEW_PLAIN);
   measure(e, &s, lf_load_descriptor(l, call->handles[MAP], LF_VIEW_PLAIN), 0, s.region_sizes);
   for (uint32_t axis = 0; axis < 2; axis++)
      s.region_sizes[axis] = lf_op(e, SpvOpShiftLeftLogical, LF_I32, lf_uint(e, 1),
                                   lf_mask_bits(e, s.region_sizes[axis], 15));

   /* The coarser level counts once its weight rounds to a step. */
   const uint32_t last = lf_op(e, SpvOpISub, LF_I32,
                               lf_op(e, SpvOpImageQueryLevels, LF_I32, s.texture), lf_uint(e, 1));
   const uint32_t level = find_level(l, &s, last);
   const uint32_t fine = lf_op(e, SpvOpConvertFToU, LF_I32, level);
   const uint32_t coarse =
      lf_glsl(e, GLSLstd450UMin, LF_I32, last,
              lf_op(e, SpvOpConvertFToU, LF_I32,
                    lf_op(e, SpvOpFAdd, LF_F32, level, real(e, 1 - 0.75 * STEP))));

   mark_level(l, &s, fine);
   const uint32_t after = lf_begin_if(e, lf_op(e, SpvOpUGreaterThan, LF_BOOL, coarse, fine));
   mark_level(l, &s, coarse);
   lf_end_if(e, after);
}

static const struct lf_dxil_op rows[] = {
   [174] = {"WriteSamplerFeedback", "vhhhfffff", lower_feedback, DERIVATIVES, LF_IN_QUADS},
   [175] = {"WriteSamplerFeedbackBias", "vhhhffffff", lower_feedback, BIASED_DERIVATIVES,
            LF_IN_QUADS},
   [176] = {"WriteSamplerFeedbackLevel", "vhhhfffff", lower_feedback, LEVEL},
   [177] = {"WriteSamplerFeedbackGrad", "vhhhfffffffffff", lower_feedback, GRADIENTS},
};

const struct lf_op_table lf_feedback_ops = {rows, LF_ARRAY_SIZE(rows)};
