/* SPDX-License-Identifier: MIT */

/* Converts the texels of typed buffers. The format is in a descriptor that may only be loaded at
 * run time, so the shader has a table of all formats. With a known format the driver folds that.
 */

#include "rdna/lower/memory/memory.h"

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

#define NUM_FORMATS 192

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
   {30, UNORM, FLOAT, {11, 11, 10}},
   {37, UNORM, FLOAT, {10, 11, 11}},
   {44, UNORM, SINT, {2, 10, 10, 10}},
   {50, UNORM, SINT, {10, 10, 10, 2}},
   {56, UNORM, SINT, {8, 8, 8, 8}},
   {62, UINT, FLOAT, {32, 32}},
   {65, UNORM, FLOAT, {16, 16, 16, 16}},
   {72, UINT, FLOAT, {32, 32, 32}},
   {75, UINT, FLOAT, {32, 32, 32, 32}},
};

/* Only images have these. They say where each sample of a texel is stored. */
enum {
   FIRST_FMASK = 156,
   LAST_FMASK = 168,
};

/* A row of the table has six bits for each channel's width, and then these. */
#define NUMBER_SHIFT 24
#define SIZE_SHIFT   27

static uint32_t
row_of(uint32_t format)
{
   for (const struct family *f = families; f < families + LF_ARRAY_SIZE(families); f++) {
      if (format < f->first || format - f->first + f->least > f->most)
         continue;

      uint32_t row = (format - f->first + f->least) << NUMBER_SHIFT, bits = 0;
      for (uint32_t i = 0; i < 4; bits += f->bits[i++])
         row |= (uint32_t)f->bits[i] << 6 * i;
      return row | bits / 8 << SIZE_SHIFT;
   }
   return format >= FIRST_FMASK && format <= LAST_FMASK ? UINT << NUMBER_SHIFT : 0;
}

static uint32_t
look_up(struct lf_rdna_lowering *l, uint32_t format)
{
   struct lf_emitter *e = l->e;

   if (!l->memory->formats) {
      const uint32_t type = lf_array_type(e, LF_I32, NUM_FORMATS);
      uint32_t rows[NUM_FORMATS];

      for (uint32_t i = 0; i < NUM_FORMATS; i++)
         rows[i] = lf_uint(e, row_of(i));
      l->memory->formats = lf_declare_private(
         e, type, lf_spv_global(&e->b, SpvOpConstantComposite, type, rows, NUM_FORMATS));
   }
   return lf_op(e, SpvOpLoad, LF_I32,
                lf_access(e, SpvStorageClassPrivate, lf_type(e, LF_I32), l->memory->formats,
                          lf_glsl(e, GLSLstd450UMin, LF_I32, format, lf_uint(e, NUM_FORMATS - 1))));
}

enum lf_channel_type
lf_rdna_channel_type(uint32_t format)
{
   const enum number number = row_of(format) >> NUMBER_SHIFT & 7;
   return number == UINT ? LF_UNSIGNED : number == SINT ? LF_SIGNED : LF_FLOATS;
}

static uint32_t
type_of_row(struct lf_emitter *e, uint32_t row)
{
   const uint32_t types = LF_UNSIGNED << 2 * UINT | LF_SIGNED << 2 * SINT;
   return lf_op(e, SpvOpBitFieldUExtract, LF_I32, lf_uint(e, types),
                lf_with(e, SpvOpIMul, lf_bit_field(e, row, NUMBER_SHIFT, 3, false), 2),
                lf_uint(e, 2));
}

uint32_t
lf_rdna_channel_type_of(struct lf_rdna_lowering *l, uint32_t format)
{
   return type_of_row(l->e, look_up(l, format));
}

static bool
has_halves(const struct lf_rdna_instr *instr)
{
   return instr->op->flags & LF_HAS_HALVES || instr->image.has_half_data;
}

static uint32_t
start_of_half(const struct lf_rdna_instr *instr, uint32_t index)
{
   return index % 2 || instr->op->flags & LF_HAS_HIGH_HALF ? 16 : 0;
}

/* `make` gives the value for a type. It is only asked for those that `type` can be. */
static uint32_t
by_type(struct lf_emitter *e, uint32_t type, uint32_t value,
        uint32_t (*make)(struct lf_emitter *e, enum lf_channel_type type, uint32_t value))
{
   for (enum lf_channel_type t = LF_FLOATS; t <= LF_SIGNED; t++) {
      if (type == lf_uint(e, t))
         return make(e, t, value);
   }
   return lf_choose(e, lf_is(e, SpvOpIEqual, type, LF_FLOATS), make(e, LF_FLOATS, value),
                    lf_choose(e, lf_is(e, SpvOpIEqual, type, LF_SIGNED), make(e, LF_SIGNED, value),
                              make(e, LF_UNSIGNED, value)));
}

static uint32_t
narrow(struct lf_emitter *e, enum lf_channel_type type, uint32_t channel)
{
   if (type == LF_FLOATS)
      return lf_narrow_to_half(e, lf_as_float(e, channel), LF_HALF_TO_NEAREST);
   return lf_clamp_to_short(e, channel, type == LF_SIGNED);
}

static uint32_t
widen(struct lf_emitter *e, enum lf_channel_type type, uint32_t half)
{
   if (type == LF_FLOATS)
      return lf_as_word(e, lf_widen_half(e, half, LF_HALF_TO_NEAREST));
   return lf_bit_field(e, half, 0, 16, type == LF_SIGNED);
}

void
lf_rdna_put_channels(struct lf_rdna_lowering *l, const uint32_t *channels, uint32_t count,
                     uint32_t type)
{
   for (uint32_t i = 0; i < count; i++)
      lf_rdna_put_result(
         l, i, has_halves(l->instr) ? by_type(l->e, type, channels[i], narrow) : channels[i]);
}

void
lf_rdna_get_channels(struct lf_rdna_lowering *l, uint32_t *channels, uint32_t count, uint32_t type)
{
   const struct lf_rdna_instr *instr = l->instr;

   for (uint32_t i = 0; i < count; i++) {
      channels[i] = lf_rdna_get_word(l, &instr->sources[LF_FROM_DATA], i >> has_halves(instr));
      if (has_halves(instr))
         channels[i] = by_type(
            l->e, type, lf_with(l->e, SpvOpShiftRightLogical, channels[i], start_of_half(instr, i)),
            widen);
   }
}

void
lf_rdna_write_results(struct lf_rdna_lowering *l, uint32_t count)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_instr *instr = l->instr;

   for (uint32_t i = 0; i < count; i++) {
      const uint32_t word = i >> has_halves(instr);
      uint32_t value = lf_rdna_get_result(l, i);

      if (has_halves(instr))
         value = lf_op(e, SpvOpBitFieldInsert, LF_I32, lf_rdna_get_word(l, &instr->result, word),
                       value, lf_uint(e, start_of_half(instr, i)), lf_uint(e, 16));
      lf_rdna_set_vgpr(l, instr->result.reg + word, value);
   }
}

/* All of these are ids. */
struct format {
   uint32_t type, size;
   uint32_t is_float, is_signed, is_normalized, is_integer;
   uint32_t bits[4], starts[4];
   uint32_t is_inside;
};

static struct format
find_format(struct lf_rdna_lowering *l, const struct lf_rdna_access *a)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_use *use = l->step->use;
   const uint32_t row = l->instr->op->encoding == LF_MTBUF ? lf_uint(e, row_of(l->instr->format))
                        : use->known_words & 8
                           ? lf_uint(e, row_of(lf_field_of(use->words[3], LF_FORMAT)))
                           : look_up(l, lf_rdna_field(l, LF_FORMAT));
   const uint32_t number = lf_bit_field(e, row, NUMBER_SHIFT, 3, false);
   struct format f = {type_of_row(e, row)};

   f.size = lf_with(e, SpvOpShiftRightLogical, row, SIZE_SHIFT);
   f.is_float = lf_is(e, SpvOpIEqual, number, FLOAT);
   f.is_signed = lf_is(e, SpvOpINotEqual, lf_mask_bits(e, number, 1), 0);
   f.is_normalized = lf_is(e, SpvOpULessThanEqual, number, SNORM);
   f.is_integer = lf_is(e, SpvOpINotEqual, f.type, LF_FLOATS);
   for (uint32_t i = 0; i < 4; i++) {
      f.bits[i] = lf_bit_field(e, row, 6 * i, 6, false);
      f.starts[i] = i ? lf_op(e, SpvOpIAdd, LF_I32, f.starts[i - 1], f.bits[i - 1]) : lf_uint(e, 0);
   }
   f.is_inside = lf_rdna_may_access(e, a, f.size);
   return f;
}

static uint32_t
selector(struct lf_rdna_lowering *l, uint32_t component)
{
   return l->instr->op->encoding == LF_MTBUF ? lf_uint(l->e, CHANNEL_X + component)
                                             : lf_rdna_field(l, LF_CHANNEL(component));
}

/* How many of that word's bytes the texel has, and whether they are accessed. */
static uint32_t
bytes_in_word(struct lf_emitter *e, const struct format *f, uint32_t word, uint32_t *condition)
{
   *condition = lf_both(e, f->is_inside, lf_is(e, SpvOpUGreaterThan, f->size, 4 * word));
   return lf_glsl(e, GLSLstd450UMin, LF_I32, lf_with(e, SpvOpISub, f->size, 4 * word),
                  lf_uint(e, 4));
}

static uint32_t
largest(struct lf_emitter *e, const struct format *f, uint32_t channel)
{
   const uint32_t ones = lf_op(e, SpvOpBitFieldUExtract, LF_I32, lf_uint(e, UINT32_MAX),
                               lf_uint(e, 0), f->bits[channel]);
   return lf_op(e, SpvOpShiftRightLogical, LF_I32, ones, lf_bool_to_word(e, f->is_signed));
}

/* A float of 10 or 11 bits is the top of a half, without the sign. */
static uint32_t
missing_of_half(struct lf_emitter *e, uint32_t bits)
{
   return lf_glsl(e, GLSLstd450SMax, LF_I32, lf_op(e, SpvOpISub, LF_I32, lf_uint(e, 15), bits),
                  lf_uint(e, 0));
}

static uint32_t
read_channel(struct lf_emitter *e, const struct format *f, uint32_t texel, uint32_t channel)
{
   const uint32_t bits = f->bits[channel], first = lf_mask_bits(e, f->starts[channel], 31);
   const uint32_t word = lf_op(e, SpvOpVectorExtractDynamic, LF_I32, texel,
                               lf_bit_field(e, f->starts[channel], 5, 2, false));
   const uint32_t field =
      lf_choose(e, f->is_signed, lf_op(e, SpvOpBitFieldSExtract, LF_I32, word, first, bits),
                lf_op(e, SpvOpBitFieldUExtract, LF_I32, word, first, bits));
   const uint32_t whole = lf_op(e, SpvOpConvertSToF, LF_F32, field);
   const uint32_t fraction =
      lf_glsl(e, GLSLstd450FMax, LF_F32,
              lf_op(e, SpvOpFDiv, LF_F32, whole,
                    lf_op(e, SpvOpConvertUToF, LF_F32, largest(e, f, channel))),
              lf_float(e, LF_F32, -1));
   const uint32_t half =
      lf_widen_half(e, lf_op(e, SpvOpShiftLeftLogical, LF_I32, field, missing_of_half(e, bits)),
                    LF_HALF_TO_NEAREST);
   const uint32_t value = lf_op(e, SpvOpSelect, LF_F32, f->is_float, half,
                                lf_op(e, SpvOpSelect, LF_F32, f->is_normalized, fraction, whole));

   return lf_choose(
      e, lf_op(e, SpvOpLogicalOr, LF_BOOL, f->is_integer, lf_is(e, SpvOpIEqual, bits, 32)), field,
      lf_as_word(e, value));
}

/* A channel that the format lacks is 0, or within the bounds 1 if it is the fourth. */
void
lf_rdna_load_texel(struct lf_rdna_lowering *l, const struct lf_rdna_access *a)
{
   struct lf_emitter *e = l->e;
   const struct format f = find_format(l, a);
   const uint32_t zero = lf_uint(e, 0),
                  one = lf_choose(e, f.is_integer, lf_uint(e, 1), lf_uint(e, 0x3f800000));
   uint32_t words[4], stored[4], seen[4];

   for (uint32_t i = 0; i < 4; i++) {
      uint32_t condition;
      const uint32_t size = bytes_in_word(e, &f, i, &condition);
      words[i] = lf_rdna_load_bytes(e, a, 4 * i, size, condition);
   }

   const uint32_t texel = lf_vector(e, LF_I32, words, 4);
   const uint32_t fourth =
      lf_choose(e, lf_both(e, f.is_inside, lf_is(e, SpvOpINotEqual, f.size, 0)), one, zero);
   for (uint32_t i = 0; i < 4; i++)
      stored[i] = lf_choose(e, lf_is(e, SpvOpINotEqual, f.bits[i], 0),
                            read_channel(e, &f, texel, i), i == 3 ? fourth : zero);

   const uint32_t channels = lf_vector(e, LF_I32, stored, 4);
   for (uint32_t i = 0; i < l->instr->op->argument; i++) {
      const uint32_t which = selector(l, i);
      seen[i] =
         lf_choose(e, lf_is(e, SpvOpUGreaterThanEqual, which, CHANNEL_X),
                   lf_op(e, SpvOpVectorExtractDynamic, LF_I32, channels, lf_mask_bits(e, which, 3)),
                   lf_choose(e, lf_is(e, SpvOpIEqual, which, CHANNEL_ONE), one, zero));
   }
   lf_rdna_put_channels(l, seen, l->instr->op->argument, f.type);
}

/* Floats are cut toward zero, as D3D has it. */
static uint32_t
write_channel(struct lf_emitter *e, const struct format *f, uint32_t given, uint32_t channel)
{
   const uint32_t bits = f->bits[channel], most = largest(e, f, channel),
                  value = lf_as_float(e, given);
   const uint32_t whole =
      lf_choose(e, f->is_integer, given, lf_float_to_integer(e, value, LF_F32, LF_I32, true));
   const uint32_t least =
      lf_choose(e, f->is_signed, lf_op(e, SpvOpNot, LF_I32, most), lf_uint(e, 0));
   const uint32_t clamped = lf_choose(
      e, lf_is(e, SpvOpIEqual, f->type, LF_UNSIGNED),
      lf_glsl(e, GLSLstd450UMin, LF_I32, whole, most),
      lf_glsl(e, GLSLstd450SMin, LF_I32, lf_glsl(e, GLSLstd450SMax, LF_I32, whole, least), most));
   const uint32_t bottom =
      lf_op(e, SpvOpSelect, LF_F32, f->is_signed, lf_float(e, LF_F32, -1), lf_float(e, LF_F32, 0));
   const uint32_t fraction =
      lf_normalized_integer(e, value, bottom, lf_op(e, SpvOpConvertUToF, LF_F32, most));

   const uint32_t half = lf_narrow_to_half(e, value, LF_HALF_TO_ZERO);
   const uint32_t has_no_sign = lf_is(e, SpvOpULessThan, bits, 16);
   const uint32_t small = lf_choose(
      e, lf_both(e, has_no_sign, lf_is(e, SpvOpUGreaterThan, half, INT16_MAX)), lf_uint(e, 0),
      lf_op(e, SpvOpShiftRightLogical, LF_I32, half, missing_of_half(e, bits)));

   return lf_choose(
      e, lf_is(e, SpvOpIEqual, bits, 32), given,
      lf_choose(e, f->is_float, small, lf_choose(e, f->is_normalized, fraction, clamped)));
}

/* A channel that no register is for becomes 0. */
void
lf_rdna_store_texel(struct lf_rdna_lowering *l, const struct lf_rdna_access *a)
{
   struct lf_emitter *e = l->e;
   const struct format f = find_format(l, a);
   const uint32_t zero = lf_uint(e, 0);
   uint32_t given[] = {zero, zero, zero, zero}, words[] = {zero, zero, zero, zero};

   lf_rdna_get_channels(l, given, l->instr->op->argument, f.type);
   for (uint32_t i = 0; i < 4; i++) {
      uint32_t value = zero;
      for (uint32_t k = 4; k--;)
         value =
            lf_choose(e, lf_is(e, SpvOpIEqual, selector(l, k), CHANNEL_X + i), given[k], value);

      const uint32_t field =
         lf_op(e, SpvOpBitFieldInsert, LF_I32, zero, write_channel(e, &f, value, i),
               lf_mask_bits(e, f.starts[i], 31), f.bits[i]);
      for (uint32_t k = 0; k <= i; k++)
         words[k] = lf_op(
            e, SpvOpBitwiseOr, LF_I32, words[k],
            lf_choose(e,
                      lf_is(e, SpvOpIEqual, lf_with(e, SpvOpShiftRightLogical, f.starts[i], 5), k),
                      field, zero));
   }

   for (uint32_t i = 0; i < 4; i++) {
      uint32_t condition;
      const uint32_t size = bytes_in_word(e, &f, i, &condition);
      lf_rdna_store_bytes(e, a, 4 * i, size, condition, words[i]);
   }
}
