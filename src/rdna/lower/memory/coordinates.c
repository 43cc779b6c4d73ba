/* SPDX-License-Identifier: MIT */

/* An image instruction's addresses are in this order, as far as it has them:
 *
 *    offsets, bias, reference, gradients along x, gradients along y, coordinates, level or clamp
 *
 * Halves are packed two to a register, but each of those groups starts a new one.
 */

#include "rdna/lower/memory/memory.h"

/* A cube's third coordinate is the face, plus this much for each cube before it. */
#define CUBE_STRIDE 8

struct reader {
   struct lf_rdna_lowering *l;
   uint32_t num_halves; /* that have been taken */
};

static uint32_t
take(struct reader *r, bool is_half)
{
   const uint32_t at = r->num_halves;
   const struct lf_rdna_operand vgpr = {LF_VGPR + r->l->instr->image.addresses[at / 2], 1};
   const uint32_t word = lf_rdna_get_word(r->l, &vgpr, 0);

   r->num_halves += 2 - is_half;
   return is_half ? lf_bit_field(r->l->e, word, at % 2 * 16, 16, false) : word;
}

static void
take_floats(struct reader *r, bool are_halves, uint32_t count, uint32_t *values)
{
   for (uint32_t i = 0; i < count; i++) {
      const uint32_t word = take(r, are_halves);
      values[i] =
         are_halves ? lf_widen_half(r->l->e, word, LF_HALF_TO_NEAREST) : lf_as_float(r->l->e, word);
   }
   r->num_halves += r->num_halves % 2;
}

static void
add_operand(struct lf_rdna_coordinates *c, SpvImageOperandsMask mask, uint32_t id)
{
   c->operands[0] |= mask;
   c->num_operands += !c->num_operands;
   c->operands[c->num_operands++] = id;
}

uint32_t
lf_rdna_first_address(struct lf_rdna_lowering *l)
{
   return take(&(struct reader){l}, l->instr->image.has_half_addresses);
}

static struct lf_rdna_coordinates
read_texel_place(struct lf_rdna_lowering *l, struct lf_rdna_view view)
{
   const struct lf_rdna_image *image = &l->instr->image;
   const bool has_level = l->instr->op->argument & LF_IMAGE_LEVEL,
              has_samples = view.dimension >= LF_DIM_2D_SAMPLES;
   const uint32_t count = image->num_coordinates - has_samples;
   struct reader r = {l};
   uint32_t values[5] = {0}, level;

   for (uint32_t i = 0; i < image->num_coordinates + (uint32_t)has_level; i++)
      values[i] = take(&r, image->has_half_addresses);

   struct lf_rdna_coordinates c = {lf_vector(l->e, LF_I32, values, count)};
   if (has_samples)
      add_operand(&c, SpvImageOperandsSampleMask, values[count]);
   else if (view.kind == LF_VIEW_SAMPLED)
      add_operand(&c, SpvImageOperandsLodMask, has_level ? values[count] : lf_uint(l->e, 0));
   else if (has_level && (!lf_rdna_is_constant(l, values[count], &level) || level))
      lf_rdna_refuse(l->ctx, l->instr,
                     "chooses the level of a writable image, which is not translated");
   return c;
}

/* The direction for a point of a face, or without `is_point` for a step along the face. */
static void
find_direction(struct lf_emitter *e, uint32_t face, const uint32_t on_face[2], bool is_point,
               uint32_t direction[3])
{
   const uint32_t sign =
      lf_op(e, SpvOpSelect, LF_F32, lf_is(e, SpvOpIEqual, lf_mask_bits(e, face, 1), 0),
            lf_float(e, LF_F32, 1), lf_float(e, LF_F32, -1));
   const uint32_t major =
      lf_op(e, SpvOpFMul, LF_F32, sign, lf_float(e, LF_F32, is_point ? 0.5 : 0));
   const uint32_t is_x = lf_is(e, SpvOpULessThan, face, 2),
                  is_z = lf_is(e, SpvOpUGreaterThanEqual, face, 4);
   uint32_t v[2], signed_v[2];

   /* A face goes from 1 to 2. */
   for (uint32_t i = 0; i < 2; i++) {
      v[i] =
         is_point ? lf_op(e, SpvOpFSub, LF_F32, on_face[i], lf_float(e, LF_F32, 1.5)) : on_face[i];
      signed_v[i] = lf_op(e, SpvOpFMul, LF_F32, v[i], sign);
   }

   const uint32_t down = lf_op(e, SpvOpFNegate, LF_F32, v[1]),
                  back = lf_op(e, SpvOpFNegate, LF_F32, signed_v[0]);
   const uint32_t by_axis[3][3] = {
      {major, down, back}, {v[0], major, signed_v[1]}, {signed_v[0], down, major}};
   for (uint32_t i = 0; i < 3; i++)
      direction[i] = lf_op(e, SpvOpSelect, LF_F32, is_x, by_axis[0][i],
                           lf_op(e, SpvOpSelect, LF_F32, is_z, by_axis[2][i], by_axis[1][i]));
}

struct request {
   uint32_t offsets, bias, level; /* the last may also be the clamp */
   uint32_t position[4], gradients[2][3];
   uint32_t num_axes, num_coordinates;
};

static void
leave_face(struct lf_emitter *e, struct request *q)
{
   const uint32_t third = lf_float_to_integer(e, q->position[2], LF_F32, LF_I32, false);
   const uint32_t face = lf_mask_bits(e, third, CUBE_STRIDE - 1);

   for (uint32_t i = 0; i < 2 && q->gradients[i][0]; i++)
      find_direction(e, face, (uint32_t[]){q->gradients[i][0], q->gradients[i][1]}, false,
                     q->gradients[i]);
   find_direction(e, face, (uint32_t[]){q->position[0], q->position[1]}, true, q->position);
   q->position[3] = lf_op(e, SpvOpConvertUToF, LF_F32, lf_with(e, SpvOpUDiv, third, CUBE_STRIDE));
   q->num_axes = 3;
   q->num_coordinates = 4;
}

/* Only a pixel shader has derivatives in Vulkan. They go from a quad's first lane to the next two.
 */
static void
take_differences(struct lf_rdna_lowering *l, struct request *q)
{
   struct lf_emitter *e = l->e;
   const uint32_t first = lf_mask_bits(e, l->lane, ~3u);
   const uint32_t scale =
      q->bias ? lf_glsl(e, GLSLstd450Exp2, LF_F32, q->bias) : lf_float(e, LF_F32, 1);

   for (uint32_t axis = 0; axis < q->num_axes; axis++) {
      const uint32_t own = lf_as_word(e, q->position[axis]);
      uint32_t seen[3];

      for (uint32_t i = 0; i < 3; i++)
         seen[i] = lf_as_float(e, lf_rdna_shuffle(l, own, lf_with(e, SpvOpIAdd, first, i)));
      for (uint32_t i = 0; i < 2; i++)
         q->gradients[i][axis] =
            lf_op(e, SpvOpFMul, LF_F32, lf_op(e, SpvOpFSub, LF_F32, seen[1 + i], seen[0]), scale);
   }
   q->bias = 0;
}

/* Without maintenance8, Vulkan takes an offset that is not constant only for a gather. On the first
 * level, the position can be moved instead.
 */
static void
add_offsets(struct lf_rdna_lowering *l, const struct request *q, struct lf_rdna_coordinates *c)
{
   struct lf_emitter *e = l->e;
   const uint32_t signed_word = lf_signed_word_type(e);
   uint32_t packed, offsets[3];
   const bool is_constant = lf_rdna_is_constant(l, q->offsets, &packed);
   const bool gathers = l->instr->op->kind == LF_IMAGE_GATHER;

   if (l->instr->image.dimension == LF_DIM_CUBE)
      lf_rdna_refuse(l->ctx, l->instr, "has an offset on a cube, which is not translated");

   if (is_constant && !gathers) {
      for (uint32_t i = 0; i < q->num_axes; i++)
         offsets[i] = lf_spv_global(&e->b, SpvOpConstant, signed_word,
                                    LF_WORDS((int32_t)(packed >> 8 * i << 26) >> 26));
      add_operand(c, SpvImageOperandsConstOffsetMask,
                  q->num_axes == 1
                     ? offsets[0]
                     : lf_spv_global(&e->b, SpvOpConstantComposite,
                                     lf_spv_vector_type(&e->b, signed_word, q->num_axes), offsets,
                                     q->num_axes));
      return;
   }

   if (!gathers && l->instr->op->argument & LF_IMAGE_LEVEL_ZERO) {
      c->late_offset = q->offsets;
      return;
   }

   for (uint32_t i = 0; i < q->num_axes; i++)
      offsets[i] = lf_bit_field(e, q->offsets, 8 * i, 6, true);
   const uint32_t offset = lf_vector(e, LF_I32, offsets, q->num_axes);
   lf_require(e, SpvCapabilityImageGatherExtended);
   add_operand(
      c, SpvImageOperandsOffsetMask,
      lf_value(e, SpvOpBitcast, lf_spv_vector_type(&e->b, signed_word, q->num_axes), offset));
}

uint32_t
lf_rdna_add_late_offset(struct lf_rdna_lowering *l, const struct lf_rdna_coordinates *c,
                        uint32_t image)
{
   struct lf_emitter *e = l->e;
   const uint32_t count = l->instr->image.num_coordinates;
   uint32_t position[3];

   if (!c->late_offset)
      return c->position;

   lf_require(e, SpvCapabilityImageQuery);
   const uint32_t sizes =
      lf_value(e, SpvOpImageQuerySizeLod, lf_vector_type(e, LF_I32, count), image, lf_uint(e, 0));
   for (uint32_t i = 0; i < count; i++) {
      position[i] =
         count == 1 ? c->position : lf_op(e, SpvOpCompositeExtract, LF_F32, c->position, i);
      if (i >= l->instr->image.num_gradients)
         continue;

      const uint32_t size = count == 1 ? sizes : lf_op(e, SpvOpCompositeExtract, LF_I32, sizes, i);
      position[i] = lf_op(
         e, SpvOpFAdd, LF_F32, position[i],
         lf_op(e, SpvOpFDiv, LF_F32,
               lf_op(e, SpvOpConvertSToF, LF_F32, lf_bit_field(e, c->late_offset, 8 * i, 6, true)),
               lf_op(e, SpvOpConvertUToF, LF_F32, size)));
   }
   return lf_vector(e, LF_F32, position, count);
}

static struct request
read_request(struct lf_rdna_lowering *l, uint32_t *reference)
{
   const struct lf_rdna_image *image = &l->instr->image;
   const uint32_t flags = l->instr->op->argument;
   struct reader r = {l};
   struct request q = {flags & LF_IMAGE_OFFSET ? take(&r, false) : 0,
                       .num_axes = image->num_gradients, .num_coordinates = image->num_coordinates};

   take_floats(&r, image->has_half_addresses, !!(flags & LF_IMAGE_BIAS), &q.bias);
   take_floats(&r, false, !!(flags & LF_IMAGE_COMPARES), reference);
   for (uint32_t i = 0; i < 2 && flags & LF_IMAGE_GRADIENTS; i++)
      take_floats(&r, flags & LF_IMAGE_HALF_GRADIENTS, q.num_axes, q.gradients[i]);
   take_floats(&r, image->has_half_addresses,
               q.num_coordinates + !!(flags & (LF_IMAGE_LEVEL | LF_IMAGE_CLAMP)), q.position);
   q.level = q.position[q.num_coordinates];

   if (image->dimension == LF_DIM_CUBE)
      leave_face(l->e, &q);
   if (lf_takes_derivatives(l->instr->op) && l->program->stage != LF_RDNA_PIXEL)
      take_differences(l, &q);
   return q;
}

static void
check_sampling(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_instr *instr = l->instr;
   const enum lf_rdna_dimension dimension = instr->image.dimension;
   const bool is_flat =
      dimension == LF_DIM_2D || dimension == LF_DIM_2D_ARRAY || dimension == LF_DIM_CUBE;
   const char *cause = NULL;

   if (instr->image.is_unnormalized)
      cause = "samples by texels";
   else if (dimension >= LF_DIM_2D_SAMPLES ||
            (dimension == LF_DIM_3D && instr->op->argument & LF_IMAGE_COMPARES))
      cause = "samples an image of that dimension";
   else if (instr->op->kind == LF_IMAGE_GATHER &&
            (!is_flat || !(instr->op->argument & LF_IMAGE_LEVEL_ZERO)))
      cause = "gathers from another level than the first, or from other than two dimensions";
   else if (instr->op->calculation == SpvOpImageQueryLod && l->program->stage != LF_RDNA_PIXEL)
      cause = "asks for a level outside a pixel shader";

   if (cause)
      lf_rdna_refuse(l->ctx, instr, lf_format(l->ctx, "%s, which is not translated", cause));
}

struct lf_rdna_coordinates
lf_rdna_read_coordinates(struct lf_rdna_lowering *l, struct lf_rdna_view view)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_op *op = l->instr->op;
   struct lf_rdna_coordinates c = {0};

   if (op->kind < LF_IMAGE_SAMPLE)
      return read_texel_place(l, view);

   check_sampling(l);
   const struct request q = read_request(l, &c.reference);
   c.position = lf_vector(e, LF_F32, q.position,
                          op->calculation == SpvOpImageQueryLod ? q.num_axes : q.num_coordinates);

   if (q.bias)
      add_operand(&c, SpvImageOperandsBiasMask, q.bias);
   if (op->argument & (LF_IMAGE_LEVEL | LF_IMAGE_LEVEL_ZERO) && op->kind != LF_IMAGE_GATHER)
      add_operand(&c, SpvImageOperandsLodMask,
                  op->argument & LF_IMAGE_LEVEL ? q.level : lf_float(e, LF_F32, 0));
   for (uint32_t i = 0; i < 2 && q.gradients[i][0]; i++)
      add_operand(&c, SpvImageOperandsGradMask, lf_vector(e, LF_F32, q.gradients[i], q.num_axes));
   if (q.offsets)
      add_offsets(l, &q, &c);
   if (op->argument & LF_IMAGE_CLAMP) {
      lf_require(e, SpvCapabilityMinLod);
      add_operand(&c, SpvImageOperandsMinLodMask, q.level);
   }
   return c;
}
