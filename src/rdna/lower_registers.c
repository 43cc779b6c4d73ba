/* SPDX-License-Identifier: MIT */

#include <string.h>

#include "rdna/lower.h"

#define SIGN 0x80000000u

uint32_t
lf_rdna_variable(struct lf_rdna_lowering *l, SpvStorageClass storage, uint32_t type,
                 uint32_t initial)
{
   const uint32_t id = lf_spv_initialized_variable(&l->b, storage, type, initial);
   if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput)
      lf_push(l->ctx, &l->interface, id);
   return id;
}

uint32_t
lf_rdna_type(struct lf_rdna_lowering *l, char letter)
{
   if (letter != 'l' && letter != 'L')
      return letter == 'f' ? l->float_type : l->uint_type;
   lf_spv_capability(&l->b, SpvCapabilityInt64);
   return lf_spv_uint_type(&l->b, 64);
}

uint32_t
lf_rdna_float(struct lf_rdna_lowering *l, float value)
{
   uint32_t bits;
   memcpy(&bits, &value, sizeof(bits));
   return lf_spv_global(&l->b, SpvOpConstant, l->float_type, &bits, 1);
}

uint32_t
lf_rdna_extract(struct lf_rdna_lowering *l, uint32_t value, uint32_t first, uint32_t count,
                bool is_signed)
{
   return count == 32 ? value
                      : lf_int(l, is_signed ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract, value,
                               lf_number(l, first), lf_number(l, count));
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
   struct lf_rdna_cell *cell = &l->cells[index];
   const bool is_bit = is_bit_cell(l, index);

   if (!cell->variable)
      cell->variable =
         lf_rdna_variable(l, SpvStorageClassPrivate, is_bit ? l->bool_type : l->uint_type,
                          is_bit ? lf_spv_bool(&l->b, false) : lf_number(l, 0));
   if (!cell->value)
      lf_push(l->ctx, &l->used_cells, index);
   return cell;
}

static uint32_t
get_cell(struct lf_rdna_lowering *l, uint32_t index)
{
   struct lf_rdna_cell *cell = use_cell(l, index);
   if (!cell->value)
      cell->value = lf_value(l, SpvOpLoad, is_bit_cell(l, index) ? l->bool_type : l->uint_type,
                             cell->variable);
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
         lf_code(l, SpvOpStore, cell->variable, cell->value);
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
   if (value == lf_number(l, 0) || value == lf_number(l, UINT32_MAX))
      return lf_spv_bool(&l->b, value != lf_number(l, 0));

   const uint32_t bit =
      lf_int(l, SpvOpBitFieldUExtract, value, lf_int(l, SpvOpBitwiseAnd, l->lane, lf_number(l, 31)),
             lf_number(l, 1));
   return lf_test(l, SpvOpINotEqual, bit, lf_number(l, 0));
}

uint32_t
lf_rdna_get_word(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand, uint32_t word)
{
   if (operand->reg == LF_CONSTANT || !operand->size)
      return lf_number(l, word < 2 ? operand->value >> 32 * word : 0);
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
   if (condition != lf_spv_bool(&l->b, true))
      value = lf_int(l, SpvOpSelect, condition, value, get_cell(l, index));
   set_cell(l, index, value);
}

static uint32_t
read_mask(struct lf_rdna_lowering *l, const struct lf_rdna_operand *mask)
{
   const uint32_t low = lf_rdna_get_bit(l, mask, 0),
                  high = mask->size == 2 ? lf_rdna_get_bit(l, mask, 1) : low;
   return low == high ? low
                      : lf_test(l, SpvOpSelect,
                                lf_test(l, SpvOpULessThan, l->lane, lf_number(l, 32)), low, high);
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
   if (by_own_bit && !l->in_subgroup)
      return read_mask(l, operand);

   uint32_t any = lf_rdna_get_word(l, operand, 0);
   if (operand->size == 2)
      any = lf_int(l, SpvOpBitwiseOr, any, lf_rdna_get_word(l, operand, 1));
   return lf_test(l, SpvOpINotEqual, any, lf_number(l, 0));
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
   const char *letter = strchr(narrow, operand->type);
   uint32_t value = lf_rdna_extract(l, lf_rdna_get_word(l, operand, 0), part_start(operand->part),
                                    part_size(operand->part), operand->extends_sign);

   if (letter)
      value = lf_rdna_extract(l, value, 8 * l->instr->op->argument, 8 + 8 * ((letter - narrow) / 2),
                              (letter - narrow) % 2);
   if (operand->is_absolute)
      value = lf_int(l, SpvOpBitwiseAnd, value, lf_number(l, ~SIGN));
   return operand->is_negated ? lf_int(l, SpvOpBitwiseXor, value, lf_number(l, SIGN)) : value;
}

uint32_t
lf_rdna_read(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand)
{
   if (operand->type == 'm')
      return read_mask(l, operand);
   if (operand->size == 2) {
      const uint32_t words[] = {lf_rdna_get_word(l, operand, 0), lf_rdna_get_word(l, operand, 1)};
      const uint32_t pair =
         lf_value(l, SpvOpCompositeConstruct, lf_spv_vector_type(&l->b, l->uint_type, 2), words[0],
                  words[1]);
      return lf_value(l, SpvOpBitcast, lf_rdna_type(l, 'l'), pair);
   }

   const uint32_t bits = lf_rdna_read_bits(l, operand);
   return operand->type == 'f' ? lf_value(l, SpvOpBitcast, l->float_type, bits) : bits;
}

/* Inactive lanes get 0. */
static void
write_mask(struct lf_rdna_lowering *l, const struct lf_rdna_operand *mask, uint32_t condition)
{
   const uint32_t bit = lf_test(l, SpvOpLogicalAnd, condition, lf_rdna_is_active(l));
   const uint32_t ballot = l->in_subgroup ? lf_value(l, SpvOpGroupNonUniformBallot,
                                                     lf_spv_vector_type(&l->b, l->uint_type, 4),
                                                     lf_number(l, SpvScopeSubgroup), bit)
                                          : 0;

   for (uint32_t i = 0; i < mask->size; i++)
      lf_rdna_set_scalar(l, mask->reg + i,
                         ballot ? lf_int(l, SpvOpCompositeExtract, ballot, i) : lf_number(l, 0),
                         bit);
}

static uint32_t
place_in_register(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand, uint32_t value)
{
   const uint32_t part = operand->type == 'h' ? LF_PART_WORD : operand->part;

   if (part == LF_PART_WHOLE)
      return value;
   if (operand->type == 'h' || operand->keeps_rest)
      return lf_int(l, SpvOpBitFieldInsert, lf_rdna_get_word(l, operand, 0), value,
                    lf_number(l, part_start(part)), lf_number(l, part_size(part)));
   return lf_int(l, SpvOpShiftLeftLogical,
                 lf_rdna_extract(l, value, 0, part_size(part), operand->extends_sign),
                 lf_number(l, part_start(part)));
}

void
lf_rdna_write(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand, uint32_t value)
{
   if (operand->reg == LF_CONSTANT)
      return;
   if (operand->type == 'm') {
      write_mask(l, operand, value);
      return;
   }

   if (operand->size == 2)
      value = lf_value(l, SpvOpBitcast, lf_spv_vector_type(&l->b, l->uint_type, 2), value);
   else if (operand->type == 'f')
      value = lf_int(l, SpvOpBitcast, value);

   for (uint32_t i = 0; i < operand->size; i++) {
      const uint32_t word = operand->size == 2 ? lf_int(l, SpvOpCompositeExtract, value, i)
                                               : place_in_register(l, operand, value);
      if (lf_is_vgpr(operand))
         lf_rdna_set_vgpr(l, operand->reg + i, word, lf_rdna_is_active(l));
      else
         lf_rdna_set_scalar(l, operand->reg + i, word, 0);
   }
}
