/* SPDX-License-Identifier: MIT */

/* Image instructions: from their registers to a texel's place or a sample, and back. */

#include "lab/simulator/memory/memory.h"
#include "lab/simulator/memory/sampler.h"
#include "lab/simulator/memory/transfer.h"

#define NUM_FACES 6

/* A cube's third coordinate is the face, plus this much for each cube before it. */
#define CUBE_STRIDE 8

/* Goes through a lane's addresses in their order. */
struct addresses {
   const struct sim_wave *wave;
   uint32_t lane;
   uint32_t num_halves; /* that have been taken */
};

static uint32_t
take(struct addresses *a, bool is_half)
{
   const uint32_t at = a->num_halves;
   const uint32_t word = a->wave->vgprs[a->wave->step->instr.image.addresses[at / 2]][a->lane];

   a->num_halves += 2 - is_half;
   return is_half ? word >> at % 2 * 16 & 0xffff : word;
}

/* Halves go on to the next register. */
static void
take_floats(struct addresses *a, bool are_halves, uint32_t count, float *values)
{
   for (uint32_t i = 0; i < count; i++)
      values[i] =
         are_halves ? sim_widen(take(a, true), SIM_HALF_MANTISSA) : sim_float(take(a, false));
   a->num_halves += a->num_halves % 2;
}

static struct sim_texel_place
read_place(const struct sim_wave *wave, uint32_t lane)
{
   const struct lf_rdna_instr *instr = &wave->step->instr;
   const bool are_halves = instr->image.has_half_addresses;
   struct addresses a = {wave, lane};
   struct sim_texel_place place = {0};

   for (uint32_t axis = 0; axis < sim_count_axes(&instr->image); axis++)
      place.position[axis] = take(&a, are_halves);
   if (sim_has_layer(&instr->image))
      place.layer = take(&a, are_halves);
   if (instr->image.dimension >= LF_DIM_2D_SAMPLES)
      place.sample = take(&a, are_halves);
   if (instr->op->argument & LF_IMAGE_LEVEL)
      place.level = take(&a, are_halves);
   return place;
}

static enum sim_packing
packing_of(const struct lf_rdna_image *image)
{
   return image->has_half_data ? SIM_IN_HALVES : SIM_IN_WORDS;
}

/* The registers have only the channels that the instruction's mask names. */
static void
put_masked(struct sim_wave *wave, uint32_t lane, const struct sim_format *format,
           struct sim_texel texel)
{
   const struct lf_rdna_instr *instr = &wave->step->instr;
   const uint32_t mask = instr->op->kind == LF_IMAGE_GATHER ? 0xf : instr->image.channel_mask;
   uint32_t count = 0;

   for (unsigned i = 0; i < 4; i++) {
      if (mask >> i & 1)
         texel.channels[count++] = texel.channels[i];
   }
   sim_put_channels(wave, lane, format, texel, count, packing_of(&instr->image));
}

static struct sim_texel
get_masked(const struct sim_wave *wave, uint32_t lane, const struct sim_format *format)
{
   const struct lf_rdna_image *image = &wave->step->instr.image;
   const struct sim_texel packed = sim_get_channels(
      wave, lane, format, __builtin_popcount(image->channel_mask), packing_of(image));
   struct sim_texel texel = {0};

   for (unsigned i = 0, count = 0; i < 4; i++) {
      if (image->channel_mask >> i & 1)
         texel.channels[i] = packed.channels[count++];
   }
   return texel;
}

/* Without an active lane, the descriptor's registers may hold anything. */
static bool
open_if_active(const struct sim_wave *wave, struct sim_texture *texture)
{
   if (wave->active.count)
      sim_open_texture(wave, texture);
   return wave->active.count;
}

static void
load(struct sim_wave *wave, const struct sim_step *step)
{
   struct sim_texture t;
   if (!open_if_active(wave, &t))
      return;

   sim_foreach_lane(lane, &wave->active) {
      const struct sim_texel_place place = read_place(wave, lane);
      put_masked(wave, lane, &t.format,
                 sim_swizzle(&t.format, t.selectors, sim_fetch_texel(&t, &place)));
   }
}

static void
store(struct sim_wave *wave, const struct sim_step *step)
{
   struct sim_texture t;
   if (!open_if_active(wave, &t))
      return;

   sim_foreach_lane(lane, &wave->active) {
      const struct sim_texel_place place = read_place(wave, lane);
      uint8_t *bytes = sim_locate_texel(&t, &place);
      if (bytes && !sim_write_texel(&t.format, bytes,
                                    sim_unswizzle(t.selectors, get_masked(wave, lane, &t.format))))
         sim_fault(wave, LF_ERROR_UNSUPPORTED, "stores in the format %u, which is only read",
                   t.format_number);
   }
}

static uint8_t *
locate_atomic(const struct sim_wave *wave, uint32_t lane, uint32_t offset, uint32_t size)
{
   const struct sim_texel_place place = read_place(wave, lane);
   struct sim_texture t;

   sim_open_texture(wave, &t);
   if (t.format.size && t.format.size != size)
      sim_fault(wave, LF_ERROR_WRONG_RESULT, "works on %u bytes, but a texel has %u", size,
                t.format.size);
   return sim_locate_texel(&t, &place);
}

static void
apply_atomic(struct sim_wave *wave, const struct sim_step *step)
{
   sim_transfer(wave, locate_atomic);
}

/* The addresses of an instruction with a sampler. */
struct request {
   uint32_t offsets;
   float bias, reference, gradients[2][3];
   float body[5]; /* the coordinates, and then the level or its limit */
};

static struct request
read_request(const struct sim_wave *wave, uint32_t lane)
{
   const struct lf_rdna_image *image = &wave->step->instr.image;
   const uint32_t flags = wave->step->instr.op->argument;
   struct addresses a = {wave, lane};
   struct request r = {flags & LF_IMAGE_OFFSET ? take(&a, false) : 0};

   take_floats(&a, image->has_half_addresses, !!(flags & LF_IMAGE_BIAS), &r.bias);
   take_floats(&a, false, !!(flags & LF_IMAGE_COMPARES), &r.reference);
   for (unsigned i = 0; i < 2 && flags & LF_IMAGE_GRADIENTS; i++)
      take_floats(&a, flags & LF_IMAGE_HALF_GRADIENTS, image->num_gradients, r.gradients[i]);
   take_floats(&a, image->has_half_addresses,
               image->num_coordinates + !!(flags & (LF_IMAGE_LEVEL | LF_IMAGE_CLAMP)), r.body);
   return r;
}

static uint32_t
face_of(const struct request *r)
{
   return LF_MIN((uint32_t)sim_clamp_float(r->body[2], 0, UINT16_MAX) % CUBE_STRIDE, NUM_FACES - 1);
}

/* Another lane's position. On a cube, whose coordinates go from 1 to 2, it is seen from `face`. */
static struct request
read_neighbour(const struct sim_wave *wave, uint32_t lane, uint32_t face)
{
   struct request r = read_request(wave, lane);
   float direction[3];

   if (wave->step->instr.image.dimension == LF_DIM_CUBE && face_of(&r) != face) {
      sim_cube_direction(face_of(&r), 2 * r.body[0] - 3, 2 * r.body[1] - 3, direction);
      const struct sim_cube_point point = sim_project_on_face(direction, face);
      r.body[0] = point.s / fabsf(2 * point.major) + 1.5f;
      r.body[1] = point.t / fabsf(2 * point.major) + 1.5f;
   }
   return r;
}

/* Without gradients, those are the differences from the first lane of the quad to the next two. */
static float
level_by_gradients(const struct sim_texture *t, uint32_t lane, struct request *r)
{
   const struct lf_rdna_instr *instr = &t->wave->step->instr;
   double longest = 0;

   for (unsigned i = 0; i < 2; i++) {
      if (!(instr->op->argument & LF_IMAGE_GRADIENTS)) {
         const struct request from = read_neighbour(t->wave, lane & ~3, face_of(r));
         const struct request to = read_neighbour(t->wave, (lane & ~3) + 1 + i, face_of(r));
         for (unsigned axis = 0; axis < 3; axis++)
            r->gradients[i][axis] = to.body[axis] - from.body[axis];
      }

      double square = 0;
      for (uint32_t axis = 0; axis < sim_count_axes(&instr->image); axis++) {
         const double texels = (double)r->gradients[i][axis] * t->levels[0].extent[axis];
         square += texels * texels;
      }
      longest = fmax(longest, square);
   }
   return (float)(log2(longest) / 2);
}

static struct sim_sample
describe_sample(const struct sim_texture *t, uint32_t lane)
{
   const struct lf_rdna_image *image = &t->wave->step->instr.image;
   const uint32_t flags = t->wave->step->instr.op->argument, num_axes = sim_count_axes(image);
   const bool is_cube = image->dimension == LF_DIM_CUBE;
   struct request r = read_request(t->wave, lane);
   struct sim_sample s = {.reference = r.reference};

   for (uint32_t axis = 0; axis < num_axes; axis++) {
      s.position[axis] = r.body[axis] - (is_cube ? 1.0f : 0.0f);
      s.offsets[axis] = sim_signed(r.offsets >> 8 * axis, 6);
   }

   if (is_cube) {
      const uint32_t last = LF_MAX(t->num_layers / NUM_FACES, 1) - 1;
      s.layer =
         NUM_FACES * (uint32_t)sim_clamp_float(r.body[2] / CUBE_STRIDE, 0, last) + face_of(&r);
   } else if (sim_has_layer(image)) {
      s.layer = (uint32_t)sim_clamp_float(roundevenf(r.body[num_axes]), 0, t->num_layers - 1);
   }

   if (flags & LF_IMAGE_LEVEL)
      s.level = r.body[image->num_coordinates];
   else if (!(flags & LF_IMAGE_LEVEL_ZERO))
      s.level = level_by_gradients(t, lane, &r) + r.bias;
   if (flags & LF_IMAGE_CLAMP)
      s.min_level = r.body[image->num_coordinates];
   return s;
}

/* The detail says whether it asks for the level. Lanes read one another, so they are written last.
 */
static void
sample(struct sim_wave *wave, const struct sim_step *step)
{
   const struct sim_format floats = {.numbers = SIM_FLOAT};
   struct sim_texel texels[SIM_MAX_LANES] = {0};
   struct sim_texture t;

   if (!open_if_active(wave, &t))
      return;

   sim_foreach_lane(lane, &wave->active) {
      if (!t.format.size)
         continue;

      const struct sim_sample s = describe_sample(&t, lane);
      if (step->instr.op->kind == LF_IMAGE_GATHER)
         texels[lane] = sim_gather(&t, &s, __builtin_ctz(step->instr.image.channel_mask));
      else
         texels[lane] = step->detail ? sim_query_level(&t, &s) : sim_sample(&t, &s);
   }
   sim_foreach_lane(lane, &wave->active)
      put_masked(wave, lane, step->detail ? &floats : &t.format, texels[lane]);
}

bool
sim_bind_image(struct sim_step *step)
{
   const enum lf_rdna_kind kind = step->instr.op->kind;

   step->kind = LF_SIM_VMEM;
   step->run = kind == LF_IMAGE_LOAD     ? load
               : kind == LF_IMAGE_STORE  ? store
               : kind == LF_IMAGE_ATOMIC ? apply_atomic
                                         : sample;
   step->detail = !strcmp(step->instr.op->name, "image_get_lod");
   return kind == LF_IMAGE_ATOMIC ? sim_bind_transfer(step) : kind != LF_IMAGE_SIZE;
}
