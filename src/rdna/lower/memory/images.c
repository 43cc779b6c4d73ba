/* SPDX-License-Identifier: MIT */

/* An instruction does not say whether its image has floats or integers, and SPIR-V must. Where the
 * descriptor is only loaded at run time, the binding has a variable for each type, and the
 * descriptor's format picks one.
 */

#include "rdna/lower/memory/memory.h"

struct target {
   struct lf_rdna_candidate image, sampler;
   struct lf_rdna_view view;
   const struct lf_rdna_coordinates *c;
};

static uint32_t
point_at(struct lf_rdna_lowering *l, const struct lf_rdna_candidate *c, struct lf_rdna_view view)
{
   const uint32_t variable = lf_rdna_variable(l, c->resource, view);

   if (!c->element)
      return variable;
   return lf_rdna_non_uniform(l->e,
                              lf_access(l->e, SpvStorageClassUniformConstant,
                                        lf_rdna_type_of_view(l, view), variable, c->element),
                              true);
}

static uint32_t
load_handle(struct lf_rdna_lowering *l, const struct lf_rdna_candidate *c, struct lf_rdna_view view)
{
   return lf_rdna_non_uniform(
      l->e, lf_value(l->e, SpvOpLoad, lf_rdna_type_of_view(l, view), point_at(l, c, view)),
      c->element);
}

static void
add_operands(struct lf_emitter *e, uint32_t position, const struct lf_rdna_coordinates *c)
{
   lf_spv_extend(e->ctx, &e->b.sections[LF_SPV_CODE], position, c->operands, c->num_operands);
}

static uint32_t
count_channels(const struct lf_rdna_instr *instr)
{
   return instr->op->kind == LF_IMAGE_GATHER   ? 4
          : instr->op->kind == LF_IMAGE_ATOMIC ? 1
                                               : __builtin_popcount(instr->image.channel_mask);
}

/* The registers have only the channels that the instruction's mask names. */
static void
put_texel(struct lf_rdna_lowering *l, const struct target *t, uint32_t texel, uint32_t length)
{
   struct lf_emitter *e = l->e;
   const uint32_t mask = l->instr->op->kind == LF_IMAGE_GATHER ? 0xf : l->instr->image.channel_mask;
   const uint32_t words = t->view.channels == LF_UNSIGNED
                             ? texel
                             : lf_value(e, SpvOpBitcast, lf_vector_type(e, LF_I32, length), texel);
   uint32_t channels[4], count = 0;

   /* A comparison gives one number, which is in each channel. */
   for (uint32_t i = 0; i < 4; i++) {
      if (mask >> i & 1)
         channels[count++] = length == 1  ? words
                             : i < length ? lf_op(e, SpvOpCompositeExtract, LF_I32, words, i)
                                          : lf_uint(e, 0);
   }
   lf_rdna_put_channels(l, channels, count, lf_uint(e, t->view.channels));
}

static void
sample(struct lf_rdna_lowering *l, const struct target *t)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_coordinates *c = t->c;
   const bool gathers = l->instr->op->kind == LF_IMAGE_GATHER,
              asks = l->instr->op->calculation == SpvOpImageQueryLod;
   const bool is_explicit = c->operands[0] & (SpvImageOperandsLodMask | SpvImageOperandsGradMask);
   const SpvOp op =
      asks      ? SpvOpImageQueryLod
      : gathers ? (c->reference ? SpvOpImageDrefGather : SpvOpImageGather)
      : c->reference
         ? (is_explicit ? SpvOpImageSampleDrefExplicitLod : SpvOpImageSampleDrefImplicitLod)
         : (is_explicit ? SpvOpImageSampleExplicitLod : SpvOpImageSampleImplicitLod);
   const uint32_t length = asks ? 2 : c->reference && !gathers ? 1 : 4;
   const uint32_t type =
      lf_spv_vector_type(&e->b, lf_type_of_channel(e, asks ? LF_FLOATS : t->view.channels), length);
   const uint32_t last = c->reference || !gathers
                            ? c->reference
                            : lf_uint(e, __builtin_ctz(l->instr->image.channel_mask));

   const uint32_t image = load_handle(l, &t->image, t->view),
                  position = lf_rdna_add_late_offset(l, c, image);
   const uint32_t both =
      lf_value(e, SpvOpSampledImage,
               lf_compound_type(e, SpvOpTypeSampledImage, lf_rdna_type_of_view(l, t->view)), image,
               load_handle(l, &t->sampler, (struct lf_rdna_view){LF_VIEW_SAMPLER}));
   const uint32_t start = lf_position(e);
   const uint32_t texel =
      lf_value_from(e, op, type, (uint32_t[]){both, position, last}, last ? 3 : 2);

   add_operands(e, start, c);
   lf_rdna_non_uniform(e, both, t->image.element || t->sampler.element);
   if (asks)
      lf_require(e, SpvCapabilityImageQuery);
   put_texel(l, asks ? &(struct target){0} : t, texel, length);
}

static void
load(struct lf_rdna_lowering *l, const struct target *t)
{
   struct lf_emitter *e = l->e;
   const bool is_storage = t->view.kind == LF_VIEW_STORAGE;
   const uint32_t type = lf_spv_vector_type(&e->b, lf_type_of_channel(e, t->view.channels), 4);
   const uint32_t image = load_handle(l, &t->image, t->view), start = lf_position(e);
   const uint32_t texel =
      lf_value(e, is_storage ? SpvOpImageRead : SpvOpImageFetch, type, image, t->c->position);

   add_operands(e, start, t->c);
   if (is_storage)
      lf_require(e, SpvCapabilityStorageImageReadWithoutFormat);
   put_texel(l, t, texel, 4);
}

/* A channel that the mask does not name becomes 0. */
static void
store(struct lf_rdna_lowering *l, const struct target *t)
{
   struct lf_emitter *e = l->e;
   uint32_t given[4], channels[4];

   lf_rdna_get_channels(l, given, count_channels(l->instr), lf_uint(e, t->view.channels));
   for (uint32_t i = 0, count = 0; i < 4; i++)
      channels[i] = l->instr->image.channel_mask >> i & 1 ? given[count++] : lf_uint(e, 0);

   uint32_t texel = lf_vector(e, LF_I32, channels, 4);
   if (t->view.channels != LF_UNSIGNED)
      texel =
         lf_value(e, SpvOpBitcast,
                  lf_spv_vector_type(&e->b, lf_type_of_channel(e, t->view.channels), 4), texel);

   const uint32_t image = load_handle(l, &t->image, t->view), start = lf_position(e);
   lf_do(e, SpvOpImageWrite, image, t->c->position, texel);
   add_operands(e, start, t->c);
   lf_require(e, SpvCapabilityStorageImageWriteWithoutFormat);
}

static void
apply_atomic(struct lf_rdna_lowering *l, const struct target *t)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_operand *data = &l->instr->sources[LF_FROM_DATA];
   const uint32_t type = lf_type_of_channel(e, t->view.channels), none = lf_uint(e, 0);
   const uint32_t pointer =
      lf_value(e, SpvOpImageTexelPointer, lf_spv_pointer_type(&e->b, SpvStorageClassImage, type),
               point_at(l, &t->image, t->view), t->c->position,
               t->c->num_operands ? t->c->operands[1] : none);
   uint32_t words[] = {lf_rdna_non_uniform(e, pointer, t->image.element),
                       lf_uint(e, SpvScopeDevice),
                       none,
                       none,
                       0,
                       0};

   for (uint32_t i = 0; i < data->size; i++) {
      const uint32_t word = lf_rdna_get_word(l, data, i);
      words[2 + data->size + i] =
         t->view.channels == LF_UNSIGNED ? word : lf_value(e, SpvOpBitcast, type, word);
   }

   const uint32_t old =
      lf_value_from(e, l->instr->op->calculation, type, words, 2 + 2 * data->size);
   lf_rdna_put_result(l, 0, t->view.channels == LF_UNSIGNED ? old : lf_as_word(e, old));
}

static bool
may_have_type(const struct lf_rdna_lowering *l, enum lf_channel_type type)
{
   const struct lf_rdna_op *op = l->instr->op;
   const struct lf_rdna_use *use = l->step->use;

   if (op->kind == LF_IMAGE_ATOMIC && op->calculation != SpvOpAtomicExchange && type == LF_FLOATS)
      return false;
   if (op->argument & LF_IMAGE_COMPARES)
      return type == LF_FLOATS;
   return !(use->known_words & 2) ||
          type == lf_rdna_channel_type(lf_field_of(use->words[1], LF_IMAGE_FORMAT));
}

/* What a program writes it must also read through a storage image, to see its own writes. */
static struct lf_rdna_view
find_view(const struct lf_rdna_lowering *l)
{
   const struct lf_rdna_instr *instr = l->instr;
   const enum lf_rdna_kind kind = instr->op->kind;
   const lf_u32_vec *resources = &l->step->use->resource.resources;
   struct lf_rdna_view view = {LF_VIEW_SAMPLED, instr->image.dimension,
                               .is_atomic = kind == LF_IMAGE_ATOMIC};

   for (uint32_t i = 0; i < resources->count && kind < LF_IMAGE_SAMPLE; i++) {
      if (l->program->resources.data[resources->data[i]].is_written &&
          (kind != LF_IMAGE_LOAD || !instr->op->argument))
         view.kind = LF_VIEW_STORAGE;
   }
   if (kind < LF_IMAGE_SAMPLE && view.dimension == LF_DIM_CUBE)
      view.dimension = LF_DIM_2D_ARRAY;
   return view;
}

static void
run_for_types(struct lf_rdna_lowering *l, struct target t, uint32_t condition, uint32_t type)
{
   struct lf_emitter *e = l->e;
   const enum lf_rdna_kind kind = l->instr->op->kind;

   condition = lf_both(e, lf_both(e, condition, t.image.is_chosen), t.sampler.is_chosen);
   for (t.view.channels = LF_FLOATS; t.view.channels <= LF_SIGNED; t.view.channels++) {
      if (!may_have_type(l, t.view.channels))
         continue;

      const uint32_t after = lf_begin_if(
         e, lf_both(e, condition, type ? lf_is(e, SpvOpIEqual, type, t.view.channels) : 0));
      (kind == LF_IMAGE_LOAD     ? load
       : kind == LF_IMAGE_STORE  ? store
       : kind == LF_IMAGE_ATOMIC ? apply_atomic
                                 : sample)(l, &t);
      lf_end_if(e, after);
   }
}

/* The width, the height, the depth or layers, and the levels. A null descriptor has zeros. */
static void
find_size(struct lf_rdna_lowering *l, uint32_t exists)
{
   struct lf_emitter *e = l->e;
   const enum lf_rdna_dimension dimension = l->instr->image.dimension;
   const bool has_samples = dimension >= LF_DIM_2D_SAMPLES;
   const uint32_t one = lf_uint(e, 1), base = lf_rdna_field(l, LF_IMAGE_BASE_LEVEL),
                  depth = lf_rdna_field(l, LF_IMAGE_DEPTH);
   const uint32_t level =
      has_samples
         ? lf_uint(e, 0)
         : lf_mask_bits(e, lf_op(e, SpvOpIAdd, LF_I32, base, lf_rdna_first_address(l)), 31);
   const uint32_t last_layer =
      lf_op(e, SpvOpISub, LF_I32, depth, lf_rdna_field(l, LF_IMAGE_BASE_LAYER));
   uint32_t last[4], count = 0;

   last[0] = lf_op(e, SpvOpBitwiseOr, LF_I32, lf_rdna_field(l, LF_IMAGE_WIDTH_LOW),
                   lf_with(e, SpvOpShiftLeftLogical, lf_rdna_field(l, LF_IMAGE_WIDTH_HIGH), 2));
   last[1] = dimension == LF_DIM_1D_ARRAY ? last_layer : lf_rdna_field(l, LF_IMAGE_HEIGHT);
   last[2] = dimension == LF_DIM_3D ? depth : last_layer;
   last[3] = has_samples ? lf_uint(e, 0)
                         : lf_op(e, SpvOpISub, LF_I32, lf_rdna_field(l, LF_IMAGE_LAST_LEVEL), base);

   for (uint32_t i = 0; i < 4; i++) {
      uint32_t size = lf_op(e, SpvOpIAdd, LF_I32, last[i], one);
      if (i < l->instr->image.num_gradients)
         size = lf_glsl(e, GLSLstd450UMax, LF_I32,
                        lf_op(e, SpvOpShiftRightLogical, LF_I32, size, level), one);
      if (l->instr->image.channel_mask >> i & 1)
         lf_rdna_put_result(l, count++, lf_choose(e, exists, size, lf_uint(e, 0)));
   }
}

/* Derivatives need the whole quad, whichever of its lanes are active. */
static void
run_for_candidates(struct lf_rdna_lowering *l, uint32_t exists)
{
   const struct lf_rdna_instr *instr = l->instr;
   const struct lf_rdna_use *use = l->step->use;
   const struct lf_rdna_operand exec = lf_rdna_exec(l);
   const uint32_t runs = lf_takes_derivatives(instr->op) && l->mode != LF_APART
                            ? lf_rdna_is_nonzero(l, &exec, false)
                            : lf_rdna_is_active(l);
   const uint32_t condition = lf_both(l->e, runs, exists);
   const bool knows_type = use->known_words & 2 || instr->op->argument & LF_IMAGE_COMPARES;
   const uint32_t type =
      knows_type ? 0 : lf_rdna_channel_type_of(l, lf_rdna_field(l, LF_IMAGE_FORMAT));
   const struct lf_rdna_view view = find_view(l);
   const struct lf_rdna_coordinates c = lf_rdna_read_coordinates(l, view);
   struct target t = {.view = view, .c = &c};

   if (instr->op->kind == LF_IMAGE_ATOMIC &&
       (instr->sources[LF_FROM_DATA].size != instr->op->count || instr->image.has_half_data ||
        (!may_have_type(l, LF_UNSIGNED) && !may_have_type(l, LF_SIGNED) &&
         !may_have_type(l, LF_FLOATS))))
      lf_rdna_refuse(l->ctx, instr,
                     "is on other than integers of 32 bits, which is not translated");

   for (uint32_t i = 0; i < use->resource.resources.count; i++) {
      t.image = lf_rdna_candidate(l, &use->resource, i, &instr->sources[LF_FROM_RESOURCE]);
      for (uint32_t k = 0; k < LF_MAX(use->sampler.resources.count, 1); k++) {
         if (use->sampler.resources.count)
            t.sampler = lf_rdna_candidate(l, &use->sampler, k, &instr->sources[LF_FROM_SAMPLER]);
         run_for_types(l, t, condition, type);
      }
   }
}

void
lf_rdna_lower_image(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const uint32_t count = l->instr->result.size ? count_channels(l->instr) : 0;

   lf_rdna_load_operands(l);
   for (uint32_t i = 0; i < count; i++)
      lf_rdna_put_result(l, i, lf_uint(e, 0));

   const uint32_t exists =
      lf_is(e, SpvOpUGreaterThanEqual, lf_rdna_field(l, LF_IMAGE_TYPE), LF_FIRST_IMAGE_TYPE);
   (l->instr->op->kind == LF_IMAGE_SIZE ? find_size : run_for_candidates)(l, exists);
   lf_rdna_write_results(l, count);
}
