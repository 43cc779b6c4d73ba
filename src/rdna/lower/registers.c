/* SPDX-License-Identifier: MIT */

#include <string.h>

#include "rdna/lower/lower.h"

#define SIGN 0x80000000u

enum lf_scalar
lf_rdna_type(char letter)
{
   return letter == 'l' || letter == 'L' ? LF_I64 : letter == 'f' ? LF_F32 : LF_I32;
}

static bool
is_bit_cell(const struct lf_rdna_lowering *l, uint32_t index)
{
   return index - l->program->num_scalars < l->program->num_scalars;
}

static uint32_t
vgpr_cell(const struct lf_rdna_lowering *l, uint32_t reg)
{
   return 2 * l->program->num_scalars + reg - LF_VGPR;
}

static struct lf_rdna_cell *
use_cell(struct lf_rdna_lowering *l, uint32_t index)
{
   struct lf_emitter *e = l->e;
   assert(index < vgpr_cell(l, LF_VGPR + LF_NUM_VGPRS));

   struct lf_rdna_cell *cell = &l->cells[index];

   if (!cell->variable) {
      const enum lf_scalar scalar = is_bit_cell(l, index) ? LF_BOOL : LF_I32;
      const uint32_t type = lf_type(e, scalar);
      cell->variable = lf_declare_private(e, type, lf_constant(e, scalar, 0));
   }
   if (!cell->value)
      lf_push(l->ctx, &l->used_cells, index);
   return cell;
}

static uint32_t
get_cell(struct lf_rdna_lowering *l, uint32_t index)
{
   struct lf_rdna_cell *cell = use_cell(l, index);
   if (!cell->value)
      cell->value =
         lf_op(l->e, SpvOpLoad, is_bit_cell(l, index) ? LF_BOOL : LF_I32, cell->variable);
   return cell->value;
}

static void
set_cell(struct lf_rdna_lowering *l, uint32_t index, uint32_t value)
{
   struct lf_rdna_cell *cell = use_cell(l, index);
   cell->value = value;
   cell->is_changed = true;
}

void
lf_rdna_flush(struct lf_rdna_lowering *l)
{
   for (uint32_t i = 0; i < l->used_cells.count; i++) {
      struct lf_rdna_cell *cell = &l->cells[l->used_cells.data[i]];
      if (cell->is_changed)
         lf_do(l->e, SpvOpStore, cell->variable, cell->value);
      *cell = (struct lf_rdna_cell){cell->variable};
   }
   l->used_cells.count = 0;
}

static bool
has_bit_cell(const struct lf_rdna_lowering *l, uint32_t scalar)
{
   return !l->in_subgroup && l->program->holds_masks[scalar];
}

static uint32_t
own_bit(struct lf_rdna_lowering *l, uint32_t value)
{
   struct lf_emitter *e = l->e;

   if (value == lf_uint(e, 0) || value == lf_uint(e, UINT32_MAX))
      return lf_bool(e, value != lf_uint(e, 0));

   const uint32_t bit =
      lf_op(e, SpvOpBitFieldUExtract, LF_I32, value, lf_mask_bits(e, l->lane, 31), lf_uint(e, 1));
   return lf_op(e, SpvOpINotEqual, LF_BOOL, bit, lf_uint(e, 0));
}

uint32_t
lf_rdna_get_word(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand, uint32_t word)
{
   if (operand->reg == LF_CONSTANT || !operand->size)
      return lf_uint(l->e, word < 2 ? operand->value >> 32 * word : 0);
   return get_cell(l,
                   lf_is_vgpr(operand) ? vgpr_cell(l, operand->reg + word) : operand->reg + word);
}

uint32_t
lf_rdna_get_bit(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand, uint32_t word)
{
   if (lf_is_scalar(operand) && has_bit_cell(l, operand->reg + word))
      return get_cell(l, l->program->num_scalars + operand->reg + word);
   return own_bit(l, lf_rdna_get_word(l, operand, word));
}

void
lf_rdna_get_scalar(struct lf_rdna_lowering *l, uint32_t scalar, uint32_t *value, uint32_t *bit)
{
   *value = get_cell(l, scalar);
   *bit = has_bit_cell(l, scalar) ? get_cell(l, l->program->num_scalars + scalar) : 0;
}

void
lf_rdna_set_scalar(struct lf_rdna_lowering *l, uint32_t scalar, uint32_t value, uint32_t bit)
{
   set_cell(l, scalar, value);
   if (has_bit_cell(l, scalar))
      set_cell(l, l->program->num_scalars + scalar, bit ? bit : own_bit(l, value));
}

void
lf_rdna_set_vgpr(struct lf_rdna_lowering *l, uint32_t reg, uint32_t value, uint32_t condition)
{
   const uint32_t index = vgpr_cell(l, reg);
   if (condition != lf_bool(l->e, true))
      value = lf_op(l->e, SpvOpSelect, LF_I32, condition, value, get_cell(l, index));
   set_cell(l, index, value);
}

static uint32_t
read_mask(struct lf_rdna_lowering *l, const struct lf_rdna_operand *mask)
{
   struct lf_emitter *e = l->e;
   const uint32_t low = lf_rdna_get_bit(l, mask, 0),
                  high = mask->size == 2 ? lf_rdna_get_bit(l, mask, 1) : low;
   return low == high
             ? low
             : lf_op(e, SpvOpSelect, LF_BOOL,
                     lf_op(e, SpvOpULessThan, LF_BOOL, l->lane, lf_uint(e, 32)), low, high);
}

uint32_t
lf_rdna_is_active(struct lf_rdna_lowering *l)
{
   return read_mask(l, &(struct lf_rdna_operand){LF_EXEC, l->program->options->wave_size / 32});
}

uint32_t
lf_rdna_is_nonzero(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand,
                   bool by_own_bit)
{
   struct lf_emitter *e = l->e;

   if (by_own_bit && !l->in_subgroup)
      return read_mask(l, operand);

   uint32_t any = lf_rdna_get_word(l, operand, 0);
   if (operand->size == 2)
      any = lf_op(e, SpvOpBitwiseOr, LF_I32, any, lf_rdna_get_word(l, operand, 1));
   return lf_op(e, SpvOpINotEqual, LF_BOOL, any, lf_uint(e, 0));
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
lf_rdna_read_bits(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand)
{
   static const char narrow[] = "bBhHuU";
   struct lf_emitter *e = l->e;
   const char *letter = strchr(narrow, operand->type);
   uint32_t value = lf_bit_field(e, lf_rdna_get_word(l, operand, 0), part_start(operand->part),
                                 part_size(operand->part), operand->extends_sign);

   if (letter)
      value = lf_bit_field(e, value, 8 * l->instr->op->argument, 8 + 8 * ((letter - narrow) / 2),
                           (letter - narrow) % 2);
   if (operand->is_absolute)
      value = lf_mask_bits(e, value, ~SIGN);
   return operand->is_negated ? lf_op(e, SpvOpBitwiseXor, LF_I32, value, lf_uint(e, SIGN)) : value;
}

uint32_t
lf_rdna_read(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand)
{
   if (operand->type == 'm')
      return read_mask(l, operand);
   if (operand->size == 2) {
      const uint32_t low = lf_rdna_get_word(l, operand, 0);
      return lf_join_words(l->e, LF_I64, low, lf_rdna_get_word(l, operand, 1));
   }

   const uint32_t bits = lf_rdna_read_bits(l, operand);
   return operand->type == 'f' ? lf_op(l->e, SpvOpBitcast, LF_F32, bits) : bits;
}

/* Inactive lanes get 0. */
static void
write_mask(struct lf_rdna_lowering *l, const struct lf_rdna_operand *mask, uint32_t condition)
{
   struct lf_emitter *e = l->e;
   const uint32_t bit = lf_op(e, SpvOpLogicalAnd, LF_BOOL, condition, lf_rdna_is_active(l));
   const uint32_t ballot = l->in_subgroup ? lf_ballot(e, bit) : 0;

   for (uint32_t i = 0; i < mask->size; i++)
      lf_rdna_set_scalar(
         l, mask->reg + i,
         ballot ? lf_op(e, SpvOpCompositeExtract, LF_I32, ballot, i) : lf_uint(e, 0), bit);
}

static uint32_t
place_in_register(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand, uint32_t value)
{
   struct lf_emitter *e = l->e;
   const uint32_t part = operand->type == 'h' ? LF_PART_WORD : operand->part;

   if (part == LF_PART_WHOLE)
      return value;
   if (operand->type == 'h' || operand->keeps_rest)
      return lf_op(e, SpvOpBitFieldInsert, LF_I32, lf_rdna_get_word(l, operand, 0), value,
                   lf_uint(e, part_start(part)), lf_uint(e, part_size(part)));
   return lf_op(e, SpvOpShiftLeftLogical, LF_I32,
                lf_bit_field(e, value, 0, part_size(part), operand->extends_sign),
                lf_uint(e, part_start(part)));
}

void
lf_rdna_write(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand, uint32_t value)
{
   struct lf_emitter *e = l->e;

   if (operand->reg == LF_CONSTANT)
      return;
   if (operand->type == 'm') {
      write_mask(l, operand, value);
      return;
   }

   if (operand->size == 2)
      value = lf_value(e, SpvOpBitcast, lf_vector_type(e, LF_I32, 2), value);
   else if (operand->type == 'f')
      value = lf_op(e, SpvOpBitcast, LF_I32, value);

   for (uint32_t i = 0; i < operand->size; i++) {
      const uint32_t word = operand->size == 2 ? lf_op(e, SpvOpCompositeExtract, LF_I32, value, i)
                                               : place_in_register(l, operand, value);
      if (lf_is_vgpr(operand))
         lf_rdna_set_vgpr(l, operand->reg + i, word, lf_rdna_is_active(l));
      else
         lf_rdna_set_scalar(l, operand->reg + i, word, 0);
   }
}
