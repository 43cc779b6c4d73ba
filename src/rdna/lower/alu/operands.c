/* SPDX-License-Identifier: MIT */

/*    register --> byte or half --> abs, neg --> widen a half --> value
 *    register <-- byte or half <-- narrow to a half <----------- value
 */

#include <string.h>

#include "rdna/lower/alu/alu.h"

/* Of the float mode, for halves and doubles. */
#define ROUNDS_TO_ZERO         0x0c
#define KEEPS_DENORMAL_SOURCES 0x40
#define KEEPS_DENORMAL_RESULTS 0x80

enum lf_scalar
lf_rdna_type(char letter)
{
   switch (letter) {
   case '-':
   case 'm':
      return LF_BOOL;
   case 'l':
   case 'L':
      return LF_I64;
   case 'e':
   case 'f':
   case 'P':
      return LF_F32;
   default:
      return letter == 'd' ? LF_F64 : LF_I32;
   }
}

enum lf_half_rules
lf_rdna_half_rules(const struct lf_rdna_lowering *l, bool is_result)
{
   const uint32_t mode = l->step->float_mode;
   return (mode & ROUNDS_TO_ZERO ? LF_HALF_TO_ZERO : 0) |
          (mode & (is_result ? KEEPS_DENORMAL_RESULTS : KEEPS_DENORMAL_SOURCES) ? 0
                                                                                : LF_HALF_FLUSHES);
}

static uint32_t
part_size(uint32_t part)
{
   return part == LF_PART_WHOLE ? 32 : part < LF_PART_WORD ? 8 : 16;
}

static uint32_t
part_start(uint32_t part)
{
   return part == LF_PART_WHOLE ? 0
          : part < LF_PART_WORD ? 8 * (part - LF_PART_BYTE)
                                : 16 * (part - LF_PART_WORD);
}

uint32_t
lf_rdna_bits_of(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand, uint32_t word)
{
   static const char narrow[] = "bBhHuU";
   struct lf_emitter *e = l->e;
   const char *letter = strchr(narrow, operand->type);
   const uint32_t sign = operand->type == 'e' ? 0x8000 : 0x80000000;
   const bool is_number =
      lf_is_float(lf_rdna_type(operand->type)) && l->instr->op->kind != LF_V_SELECT;
   uint32_t bits = lf_bit_field(e, word, part_start(operand->part), part_size(operand->part),
                                operand->extends_sign && !is_number);

   if (letter) {
      const uint32_t whole = bits;
      bits = lf_bit_field(e, bits, operand->type == 'b' ? 8 * l->instr->op->argument : 0,
                          8 + 8 * ((letter - narrow) / 2), (letter - narrow) % 2);
      if (operand->type != 'b')
         lf_rdna_note_low_zeros(l, bits, lf_rdna_low_zeros(l, whole));
   }
   if (operand->is_absolute)
      bits = lf_mask_bits(e, bits, ~sign);
   return operand->is_negated ? lf_with(e, SpvOpBitwiseXor, bits, sign) : bits;
}

uint32_t
lf_rdna_value_of(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand, uint32_t word)
{
   if (operand->type == 'm')
      return lf_rdna_get_mask(l, operand);
   if (lf_scalar_bits(lf_rdna_type(operand->type)) == 64)
      return lf_join_words(l->e, lf_rdna_type(operand->type), word,
                           lf_rdna_bits_of(l, operand, lf_rdna_get_word(l, operand, 1)));

   const uint32_t bits = lf_rdna_bits_of(l, operand, word);
   if (operand->type == 'e')
      return lf_widen_half(l->e, bits, lf_rdna_half_rules(l, false));
   return operand->type == 'f' ? lf_as_float(l->e, bits) : bits;
}

struct lf_rdna_operand
lf_rdna_half_of(const struct lf_rdna_lowering *l, const struct lf_rdna_operand *pair, bool is_high)
{
   struct lf_rdna_operand half = *pair;

   half.type = (char)(pair->type == 'P' ? 'e' : l->instr->op->flags & LF_IS_SIGNED ? 'H' : 'h');
   half.part = is_high ? pair->high_part : pair->part;
   half.is_negated = is_high ? pair->is_high_negated : pair->is_negated;
   return half;
}

/* A result of 16 bits leaves the register's other half, unless SDWA says otherwise. */
uint32_t
lf_rdna_place(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand, uint32_t value,
              uint32_t old)
{
   struct lf_emitter *e = l->e;
   const bool is_short = operand->type == 'h' || operand->type == 'e';
   const uint32_t part = operand->part || !is_short ? operand->part : LF_PART_WORD;

   if (operand->type == 'e')
      value = lf_narrow_to_half(e, value, lf_rdna_half_rules(l, true));
   else if (operand->type == 'f')
      value = lf_as_word(e, value);

   if (part == LF_PART_WHOLE)
      return value;
   if (!operand->part || operand->keeps_rest)
      return lf_op(e, SpvOpBitFieldInsert, LF_I32, old, value, lf_uint(e, part_start(part)),
                   lf_uint(e, part_size(part)));
   return lf_with(e, SpvOpShiftLeftLogical,
                  lf_bit_field(e, value, 0, part_size(part), operand->extends_sign),
                  part_start(part));
}

void
lf_rdna_write(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand, uint32_t value)
{
   uint32_t words[2];

   if (operand->reg == LF_CONSTANT)
      return;
   if (operand->size == 2)
      lf_split_words(l->e, value, words);
   else
      words[0] = lf_rdna_place(l, operand, value,
                               lf_keeps_result(l->instr) ? lf_rdna_get_word(l, operand, 0) : 0);

   for (uint32_t i = 0; i < (operand->size == 2 ? 2 : 1); i++)
      (lf_is_vgpr(operand) ? lf_rdna_set_vgpr : lf_rdna_set_word)(l, operand->reg + i, words[i]);
}
