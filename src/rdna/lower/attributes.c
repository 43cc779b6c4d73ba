/* SPDX-License-Identifier: MIT */

/* A pixel shader's attributes. Each is four floats at the location of its parameter. */

#include "rdna/lower/stages.h"

/* Of SPI_PS_INPUT_CNTL. */
enum {
   HAS_NO_PARAMETER = 5,
   DEFAULT_VALUE = 8,
   FLAT_SHADE = 10,
   POINT_SPRITE = 17,
};

/* Sets of barycentrics. A flat attribute has none. */
#define IS_FLAT     (1u << 8)
#define PERSPECTIVE (7u << LF_PERSPECTIVE_SAMPLE)
#define LINEAR      (7u << LF_LINEAR_SAMPLE)

static uint32_t
control(const struct lf_rdna_lowering *l, const struct lf_rdna_instr *instr, unsigned first,
        unsigned count)
{
   return lf_setting(l, LF_SPI_PS_INPUT_CNTL + instr->target, first, count);
}

/* The first of an interpolation's two instructions has nothing to do. */
static bool
reads_attribute(const struct lf_rdna_instr *instr)
{
   return instr->op->kind == LF_V_INTERPOLATE && instr->sources[0].size == instr->sources[1].size;
}

void
lf_rdna_survey_attributes(struct lf_rdna_lowering *l, struct lf_rdna_interface *interface)
{
   lf_foreach_block(block, l->program) {
      lf_foreach_step(step, block) {
         const struct lf_rdna_instr *instr = step->instr;
         if (!reads_attribute(instr))
            continue;
         if (instr->target >= LF_NUM_ATTRIBUTES || control(l, instr, POINT_SPRITE, 1))
            lf_rdna_refuse(l->ctx, instr, "reads an attribute that is no parameter");
         if (instr->sources[0].size &&
             (!step->barycentrics || step->barycentrics & 1 << LF_PULL_MODEL))
            lf_rdna_refuse(l->ctx, instr,
                           "has barycentrics that are not the hardware's, which is not translated");
         if (control(l, instr, HAS_NO_PARAMETER, 1))
            continue;

         uint16_t *all = &interface->barycentrics[control(l, instr, 0, 5)];
         *all |= !instr->sources[0].size || control(l, instr, FLAT_SHADE, 1) ? IS_FLAT
                                                                             : step->barycentrics;
         if (*all & ~IS_FLAT && *all & ~PERSPECTIVE && *all & ~LINEAR)
            lf_rdna_refuse(l->ctx, instr,
                           "reads its attribute in more than one of the ways flat, linear and in "
                           "perspective, which is not translated");
      }
   }
}

/* Sample, centre and centroid, whether or not they are linear. */
static uint32_t
places_of(uint32_t barycentrics)
{
   return (barycentrics >> LF_PERSPECTIVE_SAMPLE | barycentrics >> LF_LINEAR_SAMPLE) & 7;
}

static uint32_t
declare_attribute(struct lf_emitter *e, uint32_t location, uint32_t barycentrics)
{
   const uint32_t variable = lf_declare(e, SpvStorageClassInput, lf_vector_type(e, LF_F32, 4));

   lf_decorate(e, variable, SpvDecorationLocation, location);
   if (barycentrics & (IS_FLAT | LINEAR))
      lf_decorate(e, variable,
                  barycentrics & IS_FLAT ? SpvDecorationFlat : SpvDecorationNoPerspective);
   if (places_of(barycentrics) == 1 << LF_PERSPECTIVE_CENTROID)
      lf_decorate(e, variable, SpvDecorationCentroid);
   if (barycentrics & (1 << LF_PERSPECTIVE_SAMPLE | 1 << LF_LINEAR_SAMPLE)) {
      lf_require(e, SpvCapabilitySampleRateShading);
      lf_decorate(e, variable, SpvDecorationSample);
   }
   return variable;
}

/* The variable is decorated for the first of its places. */
static uint32_t
interpolate(struct lf_rdna_lowering *l, uint32_t variable, uint32_t places,
            enum lf_pixel_input place)
{
   struct lf_emitter *e = l->e;
   const uint32_t type = lf_vector_type(e, LF_F32, 4);
   uint32_t value;

   if (!(places & ((1u << place) - 1))) {
      value = lf_value(e, SpvOpLoad, type, variable);
   } else {
      const uint32_t centre =
         lf_spv_global(&e->b, SpvOpConstantNull, lf_vector_type(e, LF_F32, 2), NULL, 0);
      lf_require(e, SpvCapabilityInterpolationFunction);
      value =
         place == LF_PERSPECTIVE_CENTROID
            ? lf_value(e, SpvOpExtInst, type, e->glsl, GLSLstd450InterpolateAtCentroid, variable)
            : lf_value(e, SpvOpExtInst, type, e->glsl, GLSLstd450InterpolateAtOffset, variable,
                       centre);
   }
   return lf_as_word(e, lf_op(e, SpvOpCompositeExtract, LF_F32, value, l->instr->channel));
}

static uint32_t
read_attribute(struct lf_rdna_lowering *l, struct lf_rdna_interface *interface)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_instr *instr = l->instr;
   const uint32_t location = control(l, instr, 0, 5), all = interface->barycentrics[location];
   uint32_t *variable = &interface->attributes[location], value = 0;

   if (control(l, instr, HAS_NO_PARAMETER, 1))
      return lf_uint(e,
                     control(l, instr, DEFAULT_VALUE + (instr->channel < 3), 1) ? 0x3f800000 : 0);
   if (!*variable)
      *variable = declare_attribute(e, location, all);
   if (all & IS_FLAT)
      return interpolate(l, *variable, 0, 0);

   for (enum lf_pixel_input input = 0; input < LF_LINE_STIPPLE; input++) {
      if (!(l->step->barycentrics >> input & 1))
         continue;
      const uint32_t here = interpolate(l, *variable, places_of(all), input % LF_LINEAR_SAMPLE);
      value = !value ? here
                     : lf_choose(e,
                                 lf_is(e, SpvOpIEqual, lf_rdna_get_word(l, &instr->sources[0], 0),
                                       lf_barycentric_token(input)),
                                 here, value);
   }
   return value;
}

void
lf_rdna_lower_interpolation(struct lf_rdna_lowering *l, struct lf_rdna_interface *interface)
{
   lf_rdna_set_vgpr(l, l->instr->result.reg,
                    reads_attribute(l->instr)
                       ? read_attribute(l, interface)
                       : lf_uint(l->e, lf_barycentric_token(LF_LINE_STIPPLE)));
}
