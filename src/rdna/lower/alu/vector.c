/* SPDX-License-Identifier: MIT */

/* Vector arithmetic, from an instruction's operands to its calculation and back. */

#include <string.h>

#include "rdna/lower/alu/alu.h"

/* `first` is the word of the first source, which may be another lane's. */
static uint32_t
word_of(struct lf_rdna_lowering *l, uint32_t index, uint32_t first)
{
   return index ? lf_rdna_get_word(l, &l->instr->sources[index], 0) : first;
}

/* A pair becomes the half that `is_high` says. */
static void
read_sources(struct lf_rdna_lowering *l, uint32_t first, bool is_high, uint32_t values[3])
{
   for (uint32_t i = 0; i < 3; i++) {
      struct lf_rdna_operand source = l->instr->sources[i];
      const uint32_t place = i < 2 && l->instr->op->flags & LF_SWAPS ? !i : i;

      if (source.type == 'p' || source.type == 'P')
         source = lf_rdna_half_of(l, &source, is_high);
      values[place] = source.size ? lf_rdna_value_of(l, &source, word_of(l, i, first)) : 0;
   }
}

/* A sum of 16 bits is exact in a word. Only one with an unsigned product can reach its sign. */
static uint32_t
saturate(struct lf_rdna_lowering *l, const uint32_t v[2], uint32_t result)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_op *op = l->instr->op;
   const enum lf_scalar type = lf_rdna_type(op->types[0]);
   const bool is_signed = op->flags & LF_IS_SIGNED;

   if (lf_is_float(type))
      return lf_glsl(e, GLSLstd450NMin, type,
                     lf_glsl(e, GLSLstd450NMax, type, result, lf_float(e, type, 0)),
                     lf_float(e, type, 1));
   if (op->types[0] != 'i')
      return lf_clamp_to_short(
         e,
         op->then || is_signed ? result : lf_glsl(e, GLSLstd450SMax, LF_I32, result, lf_uint(e, 0)),
         is_signed);
   if (!is_signed)
      return lf_choose(e, lf_rdna_add_carry(l, v, 0, &result),
                       lf_uint(e, op->calculation == SpvOpIAdd ? UINT32_MAX : 0), result);

   const uint32_t limit =
      lf_with(e, SpvOpBitwiseXor, lf_bit_field(e, v[0], 31, 1, true), INT32_MAX);
   return lf_choose(e, lf_rdna_overflows(l, v, result), limit, result);
}

/* OMOD has no effect while denormal results are kept. */
static uint32_t
scale_and_clamp(struct lf_rdna_lowering *l, const uint32_t v[2], uint32_t result)
{
   static const float scales[] = {1, 2, 4, 0.5F};
   const struct lf_rdna_instr *instr = l->instr;
   const enum lf_scalar type = lf_rdna_type(instr->op->types[0]);
   const bool keeps_denormals = l->step->float_mode >> (instr->op->types[0] == 'f' ? 5 : 7) & 1;

   if (instr->scale && !keeps_denormals)
      result = lf_as_written(
         l->e, lf_op(l->e, SpvOpFMul, type, result, lf_float(l->e, type, scales[instr->scale])));
   return instr->clamps ? saturate(l, v, result) : result;
}

static uint32_t
calculate(struct lf_rdna_lowering *l, uint32_t first, bool is_high)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_op *op = l->instr->op;
   const bool has_second = op->then && op->calculation != LF_CALC_MEDIAN;
   uint32_t v[3] = {0}, last = 0;

   read_sources(l, first, is_high, v);
   if (has_second) {
      last = v[strlen(op->types) - 2];
      v[strlen(op->types) - 2] = 0;
   }

   uint32_t result = lf_rdna_calculate(l, op->calculation, v);
   if (has_second)
      result = lf_rdna_calculate(l, op->then, (uint32_t[]){result, last, 0});
   if (op->flags & LF_INVERTS)
      result = op->kind == LF_V_COMPARE ? lf_op(e, SpvOpLogicalNot, LF_BOOL, result)
                                        : lf_op(e, SpvOpNot, LF_I32, result);
   return scale_and_clamp(l, v, result);
}

static uint32_t
calculate_halves(struct lf_rdna_lowering *l, uint32_t first)
{
   struct lf_rdna_operand half = {.type = l->instr->result.type == 'P' ? 'e' : 'h',
                                  .keeps_rest = true};
   uint32_t word = lf_uint(l->e, 0);

   for (half.part = LF_PART_WORD; half.part <= LF_PART_WORD + 1; half.part++)
      word = lf_rdna_place(l, &half, calculate(l, first, half.part != LF_PART_WORD), word);
   return word;
}

static uint32_t
calculate_dot(struct lf_rdna_lowering *l, uint32_t first)
{
   const struct lf_rdna_op *op = l->instr->op;
   const bool is_float = op->then == SpvOpFAdd;
   uint32_t v[3] = {0}, sum = 0;

   for (uint32_t i = 0; i < 32u / op->argument; i++) {
      read_sources(l, first, i, v);
      for (uint32_t k = 0; k < 2 && op->argument == 8; k++)
         v[k] = lf_bit_field(l->e, v[k], 8 * i, 8, op->flags & LF_IS_SIGNED);

      const uint32_t product =
         lf_rdna_calculate(l, is_float ? SpvOpFMul : SpvOpIMul, (uint32_t[]){v[0], v[1], 0});
      sum = sum ? lf_rdna_calculate(l, op->then, (uint32_t[]){sum, product, 0}) : product;
   }
   return scale_and_clamp(l, v, lf_rdna_calculate(l, op->then, (uint32_t[]){sum, v[2], 0}));
}

static uint32_t
test_class(struct lf_rdna_lowering *l, uint32_t first)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_operand *source = &l->instr->sources[0];
   uint32_t bits =
      lf_rdna_bits_of(l, source, source->size == 2 ? lf_rdna_get_word(l, source, 1) : first);

   if (source->size == 2)
      bits = lf_op(e, SpvOpBitwiseOr, LF_I32, bits,
                   lf_glsl(e, GLSLstd450UMin, LF_I32, first, lf_uint(e, 1)));
   return lf_rdna_is_of_class(e, source->type, bits, lf_rdna_read(l, &l->instr->sources[1]));
}

/* v_pack_b32_f16 only moves bits, unless it has denormals to flush. */
static uint32_t
pack_halves(struct lf_rdna_lowering *l, uint32_t first)
{
   struct lf_emitter *e = l->e;
   const enum lf_half_rules rules = lf_rdna_half_rules(l, true) | LF_HALF_TO_ZERO;
   uint32_t halves[2];

   for (uint32_t i = 0; i < 2; i++) {
      const struct lf_rdna_operand *source = &l->instr->sources[i];
      const uint32_t word = word_of(l, i, first);
      halves[i] = source->type == 'e' && !(rules & LF_HALF_FLUSHES)
                     ? lf_rdna_bits_of(l, source, word)
                     : lf_narrow_to_half(e, lf_rdna_value_of(l, source, word), rules);
   }
   return lf_op(e, SpvOpBitFieldInsert, LF_I32, halves[0], halves[1], lf_uint(e, 16),
                lf_uint(e, 16));
}

/* The carry out of a wide multiply-add is bit 64 of the exact result. */
static uint32_t
multiply_wide(struct lf_rdna_lowering *l, uint32_t v[3], uint32_t *carry)
{
   struct lf_emitter *e = l->e;
   const bool is_signed = l->instr->op->calculation == SpvOpSMulExtended;

   for (uint32_t i = 0; i < 2; i++)
      v[i] = lf_op(e, is_signed ? SpvOpSConvert : SpvOpUConvert, LF_I64, v[i]);

   const uint32_t product = lf_op(e, SpvOpIMul, LF_I64, v[0], v[1]);
   const uint32_t result = lf_op(e, SpvOpIAdd, LF_I64, product, v[2]);
   *carry = lf_op(e, SpvOpULessThan, LF_BOOL, result, product);
   if (is_signed)
      *carry =
         lf_op(e, SpvOpLogicalNotEqual, LF_BOOL, *carry,
               lf_op(e, SpvOpSLessThan, LF_BOOL, lf_op(e, SpvOpBitwiseXor, LF_I64, product, v[2]),
                     lf_constant(e, LF_I64, 0)));
   return result;
}

static uint32_t
calculate_with_carry(struct lf_rdna_lowering *l, uint32_t first, uint32_t *carry)
{
   const struct lf_rdna_instr *instr = l->instr;
   uint32_t v[3] = {0};

   read_sources(l, first, false, v);
   if (instr->op->calculation == LF_CALC_DIVISION_SCALE)
      return scale_and_clamp(l, v, lf_rdna_scale_for_division(l->e, v, carry));
   if (instr->result.size == 2)
      return multiply_wide(l, v, carry);

   uint32_t result = lf_rdna_calculate(l, instr->op->calculation, v);
   *carry = lf_rdna_add_carry(l, v, v[2], &result);
   return instr->clamps ? saturate(l, v, lf_rdna_calculate(l, instr->op->calculation, v)) : result;
}

static uint32_t
count_lanes(struct lf_rdna_lowering *l, uint32_t first)
{
   struct lf_emitter *e = l->e;
   const uint32_t below = lf_with(e, SpvOpISub, l->lane, 32 * l->instr->op->argument);
   const uint32_t count =
      lf_glsl(e, GLSLstd450SClamp, LF_I32, below, lf_uint(e, 0), lf_uint(e, 32));
   const uint32_t found =
      lf_op(e, SpvOpBitCount, LF_I32,
            lf_op(e, SpvOpBitFieldUExtract, LF_I32, first, lf_uint(e, 0), count));

   return lf_op(e, SpvOpIAdd, LF_I32, found, lf_rdna_read(l, &l->instr->sources[1]));
}

static uint32_t
find_result(struct lf_rdna_lowering *l, uint32_t first, uint32_t *carry)
{
   const struct lf_rdna_instr *instr = l->instr;
   const struct lf_rdna_operand *sources = instr->sources;

   if (instr->op->flags & LF_PERMUTES)
      return first;
   if (instr->op->kind == LF_V_CARRY)
      return calculate_with_carry(l, first, carry);
   if (instr->op->kind == LF_V_COUNT_LANES)
      return count_lanes(l, first);
   if (instr->op->kind == LF_V_SELECT)
      return lf_choose(l->e, lf_rdna_get_mask(l, &sources[2]),
                       lf_rdna_bits_of(l, &sources[1], word_of(l, 1, first)),
                       lf_rdna_bits_of(l, &sources[0], first));

   switch (instr->op->calculation) {
   case LF_CALC_CLASS:
      return test_class(l, first);
   case LF_CALC_DOT:
      return calculate_dot(l, first);
   case LF_CALC_PACK_HALVES:
      return pack_halves(l, first);
   default:
      return strchr("pP", instr->result.type) ? calculate_halves(l, first)
                                              : calculate(l, first, false);
   }
}

/* The host rounds to nearest. Halves are rounded here, and can also go toward zero. */
static void
check_float_mode(struct lf_rdna_lowering *l)
{
   const char *types = l->instr->op->types;
   const uint32_t mode = l->step->float_mode, of_others = mode >> 2 & 3;

   if (!strpbrk(types, "fedP") || l->instr->op->kind == LF_V_SELECT)
      return;
   if (mode == LF_UNKNOWN_MODE)
      lf_rdna_refuse(l->ctx, l->instr, "has a float mode that is not known");
   if (types[0] == 'f'   ? mode & 3
       : types[0] == 'd' ? of_others
                         : strchr("eP", types[0]) && of_others % 3)
      lf_rdna_refuse(l->ctx, l->instr, "has a rounding mode that is not translated");

   l->has_floats = true;
   l->has_doubles |= strchr(types, 'd') != NULL;
}

void
lf_rdna_lower_vector(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_instr *instr = l->instr;
   uint32_t is_written = 0, carry = 0;

   check_float_mode(l);
   const uint32_t first = lf_crosses_lanes(instr) ? lf_rdna_move_source(l, &is_written)
                                                  : lf_rdna_get_word(l, &instr->sources[0], 0);
   const uint32_t result = find_result(l, first, &carry);

   if (instr->op->kind == LF_V_COMPARE) {
      lf_rdna_set_mask(l, &instr->result, lf_both(e, result, is_written));
   } else if (is_written) {
      const uint32_t old = lf_rdna_get_word(l, &instr->result, 0);
      lf_rdna_set_vgpr(
         l, instr->result.reg,
         lf_choose(e, is_written, lf_rdna_place(l, &instr->result, result, old), old));
   } else {
      lf_rdna_write(l, &instr->result, result);
   }
   if (carry)
      lf_rdna_set_mask(l, &instr->carry, lf_both(e, carry, is_written));
}
