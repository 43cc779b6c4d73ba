/* SPDX-License-Identifier: MIT */

/* Converts the elements of typed buffers. */

#include "rdna/decode/descriptor.h"
#include "rdna/lower/lower.h"

enum number {
   UNORM,
   SNORM,
   USCALED,
   SSCALED,
   UINT,
   SINT,
   FLOAT,
};

enum {
   CHANNEL_ONE = 1,
   CHANNEL_X = 4,
};

/* Each has a format for each kind of number from `least` to `most`. Bits go from the lowest. */
static const struct family {
   uint8_t first, least, most;
   uint8_t bits[4];
} families[] = {
   {1, UNORM, SINT, {8}},
   {7, UNORM, FLOAT, {16}},
   {14, UNORM, SINT, {8, 8}},
   {20, UINT, FLOAT, {32}},
   {23, UNORM, FLOAT, {16, 16}},
   {44, UNORM, SINT, {2, 10, 10, 10}},
   {50, UNORM, SINT, {10, 10, 10, 2}},
   {56, UNORM, SINT, {8, 8, 8, 8}},
   {62, UINT, FLOAT, {32, 32}},
   {65, UNORM, FLOAT, {16, 16, 16, 16}},
   {72, UINT, FLOAT, {32, 32, 32}},
   {75, UINT, FLOAT, {32, 32, 32, 32}},
};

struct format {
   enum number number;
   const uint8_t *bits;
};

static struct format
find_format(struct lf_rdna_lowering *l, const struct lf_rdna_step *step)
{
   const uint32_t format = l->instr->op->encoding == LF_MTBUF
                              ? l->instr->format
                              : lf_field_of(step->last_word, LF_FORMAT);

   for (size_t i = 0; i < LF_ARRAY_SIZE(families); i++) {
      if (format >= families[i].first &&
          format - families[i].first + families[i].least <= families[i].most)
         return (struct format){format - families[i].first + families[i].least, families[i].bits};
   }
   lf_rdna_refuse(l->ctx, l->instr,
                  lf_format(l->ctx, "has the format %u, which is not translated", format));
}

static uint32_t
channel_for(const struct lf_rdna_step *step, uint32_t component)
{
   return step->instr->op->encoding == LF_MTBUF
             ? CHANNEL_X + component
             : lf_field_of(step->last_word, LF_CHANNEL(component));
}

static uint32_t
convert(struct lf_emitter *e, uint32_t value, enum number number, uint32_t bits)
{
   const bool is_signed = number % 2;

   if (number == UINT || number == SINT || bits == 32)
      return value;
   if (number == FLOAT)
      return lf_op(e, SpvOpBitcast, LF_I32, lf_unpack_half(e, value));

   value = lf_op(e, is_signed ? SpvOpConvertSToF : SpvOpConvertUToF, LF_F32, value);
   if (number <= SNORM) {
      value = lf_op(e, SpvOpFDiv, LF_F32, value,
                    lf_float(e, LF_F32, (float)((1u << (bits - is_signed)) - 1)));
      value = lf_glsl(e, GLSLstd450FMax, LF_F32, value, lf_float(e, LF_F32, -1));
   }
   return lf_op(e, SpvOpBitcast, LF_I32, value);
}

static uint32_t
load_component(struct lf_rdna_lowering *l, const struct lf_rdna_access *access,
               struct format format, uint32_t component)
{
   const uint32_t bits = format.bits[component];
   const bool is_signed = format.number % 2;
   uint32_t first = 0, value;

   for (uint32_t i = 0; i < component; i++)
      first += format.bits[i];
   if (bits % 8)
      value =
         lf_bit_field(l->e, lf_rdna_load(l, access, l->instr->offset, 'i'), first, bits, is_signed);
   else
      value =
         lf_rdna_load(l, access, l->instr->offset + first / 8, "bBhHii"[bits / 16 * 2 + is_signed]);
   return convert(l->e, value, format.number, bits);
}

/* A component that the format lacks is 0, or 1 if it is the fourth. */
void
lf_rdna_load_format(struct lf_rdna_lowering *l, const struct lf_rdna_step *step,
                    const struct lf_rdna_access *access, uint32_t *results)
{
   const struct format format = find_format(l, step);
   const uint32_t one = format.number == UINT || format.number == SINT ? 1 : 0x3f800000;

   for (uint32_t i = 0; i < l->instr->op->count; i++) {
      const uint32_t channel = channel_for(step, i);
      if (channel >= CHANNEL_X && format.bits[channel - CHANNEL_X])
         results[i] = load_component(l, access, format, channel - CHANNEL_X);
      else
         results[i] = lf_uint(l->e, channel == CHANNEL_ONE || channel == CHANNEL_X + 3 ? one : 0);
   }
}

void
lf_rdna_check_stored_format(struct lf_rdna_lowering *l, const struct lf_rdna_step *step)
{
   const struct format format = find_format(l, step);

   for (uint32_t i = 0; i < 4; i++) {
      const bool is_stored = i < l->instr->op->count;
      if (format.bits[i] != (is_stored ? 32 : 0) ||
          (is_stored && channel_for(step, i) != CHANNEL_X + i))
         lf_rdna_refuse(l->ctx, l->instr,
                        "converts or reorders what it stores, which is not translated");
   }
}
