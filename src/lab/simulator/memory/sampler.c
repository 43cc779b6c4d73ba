/* SPDX-License-Identifier: MIT */

#include "lab/simulator/memory/sampler.h"

#include "lab/simulator/memory/transfer.h"
#include "rdna/decode/descriptor.h"

/* The fields of a sampler's descriptor. Levels have 8 bits after the point. */
#define ADDRESSING(axis) ((struct lf_descriptor_field){0, 3 * (axis), 3})
#define COMPARISON       ((struct lf_descriptor_field){0, 12, 3})
#define IS_UNNORMALIZED  ((struct lf_descriptor_field){0, 15, 1})
#define HAS_CUBE_SEAMS   ((struct lf_descriptor_field){0, 28, 1})
#define REDUCTION        ((struct lf_descriptor_field){0, 29, 2})
#define MIN_LEVEL        ((struct lf_descriptor_field){1, 0, 12})
#define MAX_LEVEL        ((struct lf_descriptor_field){1, 12, 12})
#define BIAS             ((struct lf_descriptor_field){2, 0, 14})
#define MAG_FILTER       ((struct lf_descriptor_field){2, 20, 2})
#define MIN_FILTER       ((struct lf_descriptor_field){2, 22, 2})
#define LEVEL_FILTER     ((struct lf_descriptor_field){2, 26, 2})
#define BORDER_COLOR     ((struct lf_descriptor_field){3, 30, 2})

enum {
   WRAP,
   MIRROR,
   CLAMP_TO_EDGE,
   CLAMP_TO_BORDER = 6
};
enum {
   POINT,
   LINEAR
};
enum {
   FIRST_LEVEL,
   NEAREST_LEVEL,
   LINEAR_LEVELS
};

#define NUM_FACES 6

struct lookup {
   const struct sim_texture *texture;
   const struct sim_sample *sample;
   const struct lf_rdna_instr *instr;
   const uint32_t *sampler;
   uint32_t level;
};

static uint32_t
field(const struct lookup *l, struct lf_descriptor_field which)
{
   return lf_field_of(l->sampler[which.word], which);
}

static struct lookup
begin(const struct sim_texture *texture, const struct sim_sample *sample)
{
   const struct sim_wave *wave = texture->wave;
   const struct lookup l = {texture, sample, &wave->step->instr,
                            sim_descriptor(wave, LF_FROM_SAMPLER)};

   if (field(&l, REDUCTION) || field(&l, BORDER_COLOR) || field(&l, MAG_FILTER) > LINEAR ||
       field(&l, MIN_FILTER) > LINEAR)
      sim_fault(
         wave, LF_ERROR_UNSUPPORTED,
         "has a sampler with anisotropy, a reduction or a border colour, which is not simulated");
   return l;
}

/* Past the texture's end for the border. */
static uint32_t
wrap(const struct lookup *l, uint32_t axis, int64_t at)
{
   const int64_t size = l->texture->levels[l->level].extent[axis];
   const int64_t phase = (at % (2 * size) + 2 * size) % (2 * size);

   switch (field(l, ADDRESSING(axis))) {
   case WRAP:
      return phase % size;
   case MIRROR:
      return phase < size ? phase : 2 * size - 1 - phase;
   case CLAMP_TO_EDGE:
      return sim_clamp(at, 0, size - 1);
   case CLAMP_TO_BORDER:
      return at < 0 || at >= size ? size : at;
   default:
      sim_fault(l->texture->wave, LF_ERROR_UNSUPPORTED,
                "has the address mode %u, which is not simulated", field(l, ADDRESSING(axis)));
   }
}

/* After the comparison, if there is one. */
static struct sim_texel
fetch(const struct lookup *l, const struct sim_texel_place *place)
{
   const enum sim_numbers numbers = l->texture->format.numbers;
   struct sim_texel texel = sim_fetch_texel(l->texture, place);

   if (l->instr->op->argument & LF_IMAGE_COMPARES) {
      const bool is_bounded = numbers == SIM_UNORM || numbers == SIM_CLAMPED_FLOAT;
      const double reference =
         is_bounded ? sim_clamp_float(l->sample->reference, 0, 1) : l->sample->reference;
      const uint32_t relation = SIM_RELATION(reference, sim_float(texel.channels[0]));
      const uint32_t condition = field(l, COMPARISON), unequal = SIM_LESS | SIM_GREATER;

      texel.channels[0] =
         sim_float_bits(relation ? (relation & condition) != 0 : (condition & unequal) == unequal);
   }
   return texel;
}

/* A texel that is off the face on one axis is on the face beside it. */
static struct sim_texel
fetch_on_cube(const struct lookup *l, int64_t x, int64_t y)
{
   const float size = (float)l->texture->levels[l->level].extent[0];
   const uint32_t face = l->sample->layer % NUM_FACES;
   float direction[3];

   sim_cube_direction(face, (float)(2 * x + 1) / size - 1, (float)(2 * y + 1) / size - 1,
                      direction);
   const struct sim_cube_point point = sim_project_on_face(direction, sim_cube_face(direction));
   const double scale = size / 2 / fabsf(point.major);

   return fetch(l, &(struct sim_texel_place){
                      {(uint32_t)sim_clamp_float(point.s * scale + size / 2, 0, size - 1),
                       (uint32_t)sim_clamp_float(point.t * scale + size / 2, 0, size - 1)},
                      l->sample->layer - face + point.face,
                      l->level});
}

static void
accumulate(double sums[4], struct sim_texel texel, double weight)
{
   for (unsigned i = 0; i < 4; i++)
      sums[i] += weight * sim_float(texel.channels[i]);
}

static struct sim_texel
texel_of(const double sums[4])
{
   struct sim_texel texel;
   for (unsigned i = 0; i < 4; i++)
      texel.channels[i] = sim_float_bits(isnan(sums[i]) ? NAN : (float)sums[i]);
   return texel;
}

/* Off a corner there is no texel, and the three that meet there stand in for it. */
static struct sim_texel
fetch_across_seams(const struct lookup *l, const int64_t at[3])
{
   const int64_t size = l->texture->levels[l->level].extent[0];
   const int64_t x = sim_clamp(at[0], 0, size - 1), y = sim_clamp(at[1], 0, size - 1);
   double sums[4] = {0};

   if (x == at[0] || y == at[1] || sim_has_integers(&l->texture->format))
      return fetch_on_cube(l, at[0], x == at[0] ? at[1] : y);

   accumulate(sums, fetch_on_cube(l, x, y), 1.0 / 3);
   accumulate(sums, fetch_on_cube(l, at[0], y), 1.0 / 3);
   accumulate(sums, fetch_on_cube(l, x, at[1]), 1.0 / 3);
   return texel_of(sums);
}

static bool
is_seamless(const struct lookup *l)
{
   return l->instr->image.dimension == LF_DIM_CUBE && !field(l, HAS_CUBE_SEAMS);
}

static struct sim_texel
fetch_wrapped(const struct lookup *l, const int64_t at[3])
{
   struct sim_texel_place place = {.layer = l->sample->layer, .level = l->level};

   if (is_seamless(l))
      return fetch_across_seams(l, at);
   for (uint32_t axis = 0; axis < 3 && axis < sim_count_axes(&l->instr->image); axis++)
      place.position[axis] = wrap(l, axis, at[axis]);
   return fetch(l, &place);
}

/* The first of the texels that are read, and along each axis the weight of the next. */
struct footprint {
   int64_t first[3];
   double weights[3];
};

static struct footprint
find_footprint(const struct lookup *l, bool is_linear)
{
   const bool is_normalized = !l->instr->image.is_unnormalized && !field(l, IS_UNNORMALIZED);
   struct footprint f = {0};

   for (uint32_t axis = 0; axis < sim_count_axes(&l->instr->image); axis++) {
      const uint32_t size = l->texture->levels[l->level].extent[axis];
      const float scaled = l->sample->position[axis] * (float)(is_normalized ? size : 1);
      const double at = sim_clamp_float(scaled, INT32_MIN, INT32_MAX) - (is_linear ? 0.5 : 0);

      f.first[axis] = (int64_t)floor(at) + l->sample->offsets[axis];
      f.weights[axis] = is_linear ? at - floor(at) : 0;
      if (is_seamless(l) && !is_linear)
         f.first[axis] = sim_clamp(f.first[axis], 0, size - 1);
   }
   return f;
}

/* Bit N of `corner` is set for the next texel along axis N. */
static struct sim_texel
fetch_corner(const struct lookup *l, const struct footprint *f, uint32_t corner)
{
   return fetch_wrapped(l, (int64_t[]){f->first[0] + corner % 2, f->first[1] + corner / 2 % 2,
                                       f->first[2] + corner / 4});
}

static void
filter_level(const struct lookup *l, bool is_linear, double share, double sums[4])
{
   const struct footprint f = find_footprint(l, is_linear);

   for (uint32_t corner = 0; corner < 8; corner++) {
      double weight = share;
      for (uint32_t axis = 0; axis < 3; axis++)
         weight *= corner >> axis & 1 ? f.weights[axis] : 1 - f.weights[axis];
      if (weight > 0)
         accumulate(sums, fetch_corner(l, &f, corner), weight);
   }
}

static double
biased_level(const struct lookup *l)
{
   return l->sample->level + (double)sim_signed(field(l, BIAS), BIAS.count) / 256;
}

/* At or below 0 the texture is magnified. */
static double
limited_level(const struct lookup *l)
{
   const double least = fmax(field(l, MIN_LEVEL) / 256.0, l->sample->min_level);
   return fmin(fmax(biased_level(l), least), field(l, MAX_LEVEL) / 256.0);
}

/* It has a fraction only if two levels are mixed. */
static double
level_to_read(const struct lookup *l)
{
   const double level =
      sim_clamp_float(fmax(limited_level(l), l->texture->min_level), 0, l->texture->num_levels - 1);
   const uint32_t filter = field(l, LEVEL_FILTER);

   return filter == LINEAR_LEVELS ? level : filter == NEAREST_LEVEL ? ceil(level + 0.5) - 1 : 0;
}

struct sim_texel
sim_sample(const struct sim_texture *texture, const struct sim_sample *sample)
{
   struct lookup l = begin(texture, sample);
   const double level = level_to_read(&l), upper_share = level - floor(level);
   const bool is_linear = field(&l, limited_level(&l) > 0 ? MIN_FILTER : MAG_FILTER) == LINEAR;
   double sums[4] = {0};

   l.level = (uint32_t)level;
   if (sim_has_integers(&texture->format) || (!is_linear && upper_share == 0)) {
      const struct footprint f = find_footprint(&l, false);
      return sim_swizzle(&texture->format, texture->selectors, fetch_corner(&l, &f, 0));
   }

   filter_level(&l, is_linear, 1 - upper_share, sums);
   l.level++;
   if (upper_share > 0)
      filter_level(&l, is_linear, upper_share, sums);
   return sim_swizzle(&texture->format, texture->selectors, texel_of(sums));
}

struct sim_texel
sim_gather(const struct sim_texture *texture, const struct sim_sample *sample, uint32_t channel)
{
   static const uint8_t corners[] = {2, 3, 1, 0};
   struct lookup l = begin(texture, sample);
   struct sim_texel gathered;

   l.level = (uint32_t)(ceil(level_to_read(&l) + 0.5) - 1);
   const struct footprint f = find_footprint(&l, true);
   for (unsigned i = 0; i < 4; i++)
      gathered.channels[i] =
         sim_swizzle(&texture->format, texture->selectors, fetch_corner(&l, &f, corners[i]))
            .channels[channel];
   return gathered;
}

struct sim_texel
sim_query_level(const struct sim_texture *texture, const struct sim_sample *sample)
{
   const struct lookup l = begin(texture, sample);
   return texel_of((double[4]){level_to_read(&l), biased_level(&l)});
}
