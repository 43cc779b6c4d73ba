/* SPDX-License-Identifier: MIT */

#include "rdna/lower/state/state.h"

/* The cells of the scalars are in these banks, and those of the VGPRs follow. */
enum bank {
   VALUES,
   BITS,
   RESOURCES,
   ELEMENTS,
   NUM_BANKS,
};

static uint32_t
scalar_cell(const struct lf_rdna_lowering *l, enum bank bank, uint32_t scalar)
{
   return bank * l->program->num_scalars + scalar;
}

static uint32_t
vgpr_cell(const struct lf_rdna_lowering *l, uint32_t reg)
{
   return scalar_cell(l, NUM_BANKS, reg - LF_VGPR);
}

void
lf_rdna_make_cells(struct lf_rdna_lowering *l)
{
   l->num_cells = vgpr_cell(l, LF_VGPR + LF_NUM_VGPRS);
   l->cells = lf_new(l->ctx, struct lf_rdna_cell, l->num_cells);
}

static enum lf_scalar
type_of_cell(const struct lf_rdna_lowering *l, uint32_t index)
{
   return index - scalar_cell(l, BITS, 0) < l->program->num_scalars ? LF_BOOL : LF_I32;
}

static struct lf_rdna_cell *
use_cell(struct lf_rdna_lowering *l, uint32_t index)
{
   struct lf_emitter *e = l->e;
   assert(index < l->num_cells);

   struct lf_rdna_cell *cell = &l->cells[index];

   if (!cell->variable) {
      const uint32_t type = lf_type(e, type_of_cell(l, index));
      cell->variable = lf_declare_private(e, type, lf_constant(e, type_of_cell(l, index), 0));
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
      cell->value = lf_op(l->e, SpvOpLoad, type_of_cell(l, index), cell->variable);
   return cell->value;
}

static void
set_cell(struct lf_rdna_lowering *l, uint32_t index, uint32_t value)
{
   struct lf_rdna_cell *cell = use_cell(l, index);
   *cell = (struct lf_rdna_cell){cell->variable, value, true};
}

static void
settle(struct lf_rdna_lowering *l, struct lf_rdna_cell *cell)
{
   if (cell->is_partial)
      cell->value =
         lf_choose(l->e, l->is_active, cell->value,
                   cell->old ? cell->old : lf_op(l->e, SpvOpLoad, LF_I32, cell->variable));
   cell->is_partial = false;
}

static void
settle_all(struct lf_rdna_lowering *l)
{
   for (uint32_t i = 0; i < l->used_cells.count && l->is_active; i++)
      settle(l, &l->cells[l->used_cells.data[i]]);
   l->is_active = 0;
}

void
lf_rdna_flush(struct lf_rdna_lowering *l)
{
   settle_all(l);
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
   return l->mode == LF_APART && l->program->holds_masks[scalar];
}

static uint32_t
own_bit(struct lf_rdna_lowering *l, uint32_t value)
{
   struct lf_emitter *e = l->e;

   if (value == lf_uint(e, 0) || value == lf_uint(e, UINT32_MAX))
      return lf_bool(e, value != lf_uint(e, 0));
   return lf_has_bit(e, value, lf_mask_bits(e, l->lane, 31));
}

struct lf_rdna_scalar
lf_rdna_get_scalar(struct lf_rdna_lowering *l, uint32_t scalar)
{
   struct lf_rdna_scalar out = {get_cell(l, scalar)};

   if (has_bit_cell(l, scalar))
      out.bit = get_cell(l, scalar_cell(l, BITS, scalar));
   if (l->program->needs_origin[scalar]) {
      out.resource = get_cell(l, scalar_cell(l, RESOURCES, scalar));
      out.element = get_cell(l, scalar_cell(l, ELEMENTS, scalar));
   }
   return out;
}

void
lf_rdna_set_scalar(struct lf_rdna_lowering *l, uint32_t scalar, struct lf_rdna_scalar value)
{
   struct lf_emitter *e = l->e;

   if (scalar - LF_EXEC < l->mask_size) {
      settle_all(l);
      if (l->program->facts->has_stop_flag)
         value.value =
            lf_op(e, SpvOpBitwiseAnd, LF_I32, value.value,
                  lf_op(e, SpvOpNot, LF_I32, get_cell(l, LF_STOPPED + scalar - LF_EXEC)));
   }

   set_cell(l, scalar, value.value);
   if (has_bit_cell(l, scalar))
      set_cell(l, scalar_cell(l, BITS, scalar), value.bit ? value.bit : own_bit(l, value.value));
   if (l->program->needs_origin[scalar] && value.resource) {
      set_cell(l, scalar_cell(l, RESOURCES, scalar), value.resource);
      set_cell(l, scalar_cell(l, ELEMENTS, scalar), value.element);
   }
}

bool
lf_rdna_is_constant(struct lf_rdna_lowering *l, uint32_t id, uint32_t *value)
{
   *value = *lf_table_at(l->ctx, &l->constants, &id, 1);
   return *value != UINT32_MAX;
}

uint32_t
lf_rdna_low_zeros(struct lf_rdna_lowering *l, uint32_t id)
{
   uint32_t value;

   if (lf_rdna_is_constant(l, id, &value))
      return value ? __builtin_ctz(value) : 32;
   value = *lf_table_at(l->ctx, &l->low_zeros, &id, 1);
   return value == UINT32_MAX ? 0 : value;
}

void
lf_rdna_note_low_zeros(struct lf_rdna_lowering *l, uint32_t id, uint32_t count)
{
   if (count)
      *lf_table_at(l->ctx, &l->low_zeros, &id, 1) = LF_MIN(count, 32);
}

uint32_t
lf_rdna_get_word(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand, uint32_t word)
{
   struct lf_emitter *e = l->e;

   if (operand->reg == LF_CONSTANT || word >= operand->size) {
      const uint32_t value = word < 2 ? operand->value >> 32 * word : 0, id = lf_uint(e, value);
      *lf_table_at(l->ctx, &l->constants, &id, 1) = value;
      return id;
   }
   if (!lf_is_vgpr(operand))
      return get_cell(l, operand->reg + word);
   if (!l->missing_result)
      return get_cell(l, vgpr_cell(l, operand->reg + word));

   const uint32_t array = l->missing[operand->reg - LF_VGPR + word];
   return array ? lf_op(e, SpvOpLoad, LF_I32, lf_rdna_point_into(l, array, l->lane))
                : lf_uint(e, 0);
}

uint32_t
lf_rdna_get_bit(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand, uint32_t word)
{
   if (lf_is_scalar(operand) && word < operand->size && has_bit_cell(l, operand->reg + word))
      return get_cell(l, scalar_cell(l, BITS, operand->reg + word));
   return own_bit(l, lf_rdna_get_word(l, operand, word));
}

uint32_t
lf_rdna_get_mask(struct lf_rdna_lowering *l, const struct lf_rdna_operand *mask)
{
   struct lf_emitter *e = l->e;
   uint32_t words[2] = {0};

   for (uint32_t i = 0; i < l->mask_size; i++)
      words[i] = (l->mode == LF_APART ? lf_rdna_get_bit : lf_rdna_get_word)(l, mask, i);
   if (l->mode != LF_APART)
      return lf_rdna_has_lane(l, words, l->lane);
   if (!words[1] || words[0] == words[1])
      return words[0];
   return lf_op(e, SpvOpSelect, LF_BOOL, lf_is(e, SpvOpULessThan, l->lane, 32), words[0], words[1]);
}

uint32_t
lf_rdna_is_active(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_operand exec = lf_rdna_exec(l);

   if (!l->is_active)
      l->is_active = l->mode == LF_APART && l->step->is_active ? lf_bool(l->e, true)
                                                               : lf_rdna_get_mask(l, &exec);
   return l->is_active;
}

uint32_t
lf_rdna_is_nonzero(struct lf_rdna_lowering *l, const struct lf_rdna_operand *operand,
                   bool by_own_bit)
{
   if (by_own_bit && l->mode == LF_APART)
      return lf_rdna_get_mask(l, operand);

   uint32_t any = lf_rdna_get_word(l, operand, 0);
   if (operand->size == 2)
      any = lf_op(l->e, SpvOpBitwiseOr, LF_I32, any, lf_rdna_get_word(l, operand, 1));
   return lf_is(l->e, SpvOpINotEqual, any, 0);
}

uint32_t
lf_rdna_get_whole_vgpr(struct lf_rdna_lowering *l, uint32_t reg)
{
   settle(l, &l->cells[vgpr_cell(l, reg)]);
   return get_cell(l, vgpr_cell(l, reg));
}

void
lf_rdna_set_whole_vgpr(struct lf_rdna_lowering *l, uint32_t reg, uint32_t value)
{
   set_cell(l, vgpr_cell(l, reg), value);
}

void
lf_rdna_set_vgpr(struct lf_rdna_lowering *l, uint32_t reg, uint32_t value)
{
   if (l->missing_result) {
      lf_do(l->e, SpvOpStore, lf_rdna_point_into(l, l->missing_result, l->lane), value);
      return;
   }

   const uint32_t is_active = lf_rdna_is_active(l);
   struct lf_rdna_cell *cell = use_cell(l, vgpr_cell(l, reg));
   *cell = (struct lf_rdna_cell){cell->variable, value, true, is_active != lf_bool(l->e, true),
                                 cell->is_partial ? cell->old : cell->value};
}

void
lf_rdna_set_mask(struct lf_rdna_lowering *l, const struct lf_rdna_operand *mask, uint32_t condition)
{
   if (!lf_is_scalar(mask))
      return;

   const uint32_t bit = lf_both(l->e, condition, lf_rdna_is_active(l));
   uint32_t words[2];

   lf_rdna_ballot(l, bit, words);
   for (uint32_t i = 0; i < l->mask_size; i++)
      lf_rdna_set_scalar(l, mask->reg + i, (struct lf_rdna_scalar){words[i], bit});
}

void
lf_rdna_load_operands(struct lf_rdna_lowering *l)
{
   uint16_t registers[LF_MAX_READS];
   const uint32_t count = lf_rdna_list_reads(l->instr, registers);

   for (uint32_t i = 0; i < count; i++) {
      if (registers[i] < LF_VGPR)
         lf_rdna_get_scalar(l, registers[i]);
      else if (lf_crosses_lanes(l->instr))
         lf_rdna_get_whole_vgpr(l, registers[i]);
      else
         get_cell(l, vgpr_cell(l, registers[i]));
   }
   if (l->instr->op->kind >= LF_V_ALU)
      lf_rdna_is_active(l);
}

void
lf_rdna_put_result(struct lf_rdna_lowering *l, uint32_t index, uint32_t value)
{
   assert(index < LF_MAX_RESULTS);
   if (!l->results[index])
      l->results[index] = lf_declare_local(l->e, lf_type(l->e, LF_I32));
   lf_do(l->e, SpvOpStore, l->results[index], value);
}

uint32_t
lf_rdna_get_result(struct lf_rdna_lowering *l, uint32_t index)
{
   assert(index < LF_MAX_RESULTS && l->results[index]);
   return lf_op(l->e, SpvOpLoad, LF_I32, l->results[index]);
}
