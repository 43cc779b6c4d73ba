/* SPDX-License-Identifier: MIT */

/* Instructions that move values between lanes. A row is 16 lanes, and a bank 4 of a row's. */

#include "rdna/lower/alu/alu.h"

#define ROW 16

/* DPP's controls, from where those for quads end. Most have an amount in their low four bits. */
enum {
   ROW_LEFT = 0x100,
   ROW_RIGHT = 0x110,
   ROW_ROTATE = 0x120,
   ROW_MIRROR = 0x140,
   HALF_ROW_MIRROR,
   ROW_SHARE = 0x150,
   ROW_XOR = 0x160,
};

static void
get_exec(struct lf_rdna_lowering *l, uint32_t words[2])
{
   const struct lf_rdna_operand exec = lf_rdna_exec(l);
   for (uint32_t i = 0; i < 2; i++)
      words[i] = lf_rdna_get_word(l, &exec, i);
}

static uint32_t
is_lane_active(struct lf_rdna_lowering *l, uint32_t lane)
{
   uint32_t exec[2];
   get_exec(l, exec);
   return lf_rdna_has_lane(l, exec, lane);
}

/* The lane at that place of the 2^bits lanes around this one. */
static uint32_t
lane_nearby(struct lf_rdna_lowering *l, uint32_t place, uint32_t bits)
{
   return lf_op(l->e, SpvOpBitFieldInsert, LF_I32, l->lane, place, lf_uint(l->e, 0),
                lf_uint(l->e, bits));
}

/* `places` has that many bits for each of the 2^bits lanes, or for the first eight of sixteen. */
static uint32_t
lane_by_table(struct lf_rdna_lowering *l, uint32_t places, uint32_t bits)
{
   struct lf_emitter *e = l->e;
   const uint32_t own = lf_mask_bits(e, l->lane, LF_MIN((1u << bits) - 1, 7));
   return lane_nearby(
      l, lf_op(e, SpvOpShiftRightLogical, LF_I32, places, lf_with(e, SpvOpIMul, own, bits)), bits);
}

/* `exists` becomes a condition if the source may lie outside the row. */
static uint32_t
dpp_source(struct lf_rdna_lowering *l, uint32_t *exists)
{
   struct lf_emitter *e = l->e;
   const uint32_t control = l->instr->dpp.control, amount = control % ROW, kind = control - amount;

   if (l->instr->dpp.form == LF_DPP_8 || control < ROW_LEFT)
      return lane_by_table(l, lf_uint(e, control), l->instr->dpp.form == LF_DPP_8 ? 3 : 2);
   if (control == ROW_MIRROR || control == HALF_ROW_MIRROR || kind == ROW_XOR)
      return lf_with(e, SpvOpBitwiseXor, l->lane, kind == ROW_XOR ? amount : (ROW - 1u) >> amount);
   if (kind == ROW_SHARE)
      return lane_nearby(l, lf_uint(e, amount), 4);
   if (kind > ROW_ROTATE)
      lf_rdna_refuse(l->ctx, l->instr,
                     lf_format(l->ctx, "has the DPP control 0x%x, which RDNA2 lacks", control));

   const uint32_t place = lf_with(e, kind == ROW_LEFT ? SpvOpIAdd : SpvOpISub,
                                  lf_mask_bits(e, l->lane, ROW - 1), amount);
   if (kind != ROW_ROTATE)
      *exists = lf_is(e, SpvOpULessThan, place, ROW);
   return lane_nearby(l, place, 4);
}

static uint32_t
permute_source(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const uint32_t places = lf_choose(e, lf_is(e, SpvOpIEqual, lf_mask_bits(e, l->lane, 8), 0),
                                     lf_rdna_get_word(l, &l->instr->sources[1], 0),
                                     lf_rdna_get_word(l, &l->instr->sources[2], 0));
   return lf_with(e, SpvOpBitwiseXor, lane_by_table(l, places, 4), l->instr->op->argument);
}

uint32_t
lf_rdna_move_source(struct lf_rdna_lowering *l, uint32_t *is_written)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_dpp *dpp = &l->instr->dpp;
   uint32_t exists = 0;
   const uint32_t from = dpp->form ? dpp_source(l, &exists) : permute_source(l);
   const uint32_t value = lf_rdna_read_lane(l, l->instr->sources[0].reg, from);

   if (!dpp->reads_inactive)
      exists = lf_both(e, exists, is_lane_active(l, from));
   *is_written = dpp->reads_zero ? 0 : exists;

   if (dpp->form && (dpp->row_mask & dpp->bank_mask) != 0xf) {
      uint32_t words[2] = {0};
      for (uint32_t lane = 0; lane < 64; lane++)
         words[lane / 32] |=
            (uint32_t)(dpp->row_mask >> lane / ROW & dpp->bank_mask >> lane % ROW / 4 & 1)
            << lane % 32;
      for (uint32_t i = 0; i < 2; i++)
         words[i] = lf_uint(e, words[i]);
      *is_written = lf_both(e, *is_written, lf_rdna_has_lane(l, words, l->lane));
   }
   return exists ? lf_choose(e, exists, value, lf_uint(e, 0)) : value;
}

/* Its offset is a rotation, a table for quads, or three masks. */
static uint32_t
swizzle_source(struct lf_rdna_lowering *l)
{
   enum {
      QUADS = 0x8000,
      ROTATES = 0xc000,
      FFT = 0xe000
   };
   struct lf_emitter *e = l->e;
   const uint32_t pattern = l->instr->offset, mask = pattern & 31, amount = pattern >> 5 & 31;

   if (pattern >= FFT)
      lf_rdna_refuse(l->ctx, l->instr, "has the FFT mode, which is not translated");
   if (pattern >= QUADS && pattern < ROTATES)
      return lane_by_table(l, lf_uint(e, pattern), 2);

   const uint32_t kept = lf_mask_bits(e, l->lane, mask);
   if (pattern < QUADS)
      return lf_with(e, SpvOpBitwiseXor, lf_with(e, SpvOpBitwiseOr, kept, amount), pattern >> 10);
   return lf_op(e, SpvOpBitwiseOr, LF_I32, kept,
                lf_mask_bits(e,
                             lf_with(e, pattern >> 10 & 1 ? SpvOpISub : SpvOpIAdd, l->lane, amount),
                             ~mask));
}

/* It stays within 32 lanes, and reads 0 from an inactive one. */
static void
permute_through_lds(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_operand *address = &l->instr->sources[LF_FROM_ADDRESS],
                                *data = &l->instr->sources[LF_FROM_DATA];
   const uint32_t place =
      data->size
         ? lf_with(e, SpvOpShiftRightLogical,
                   lf_with(e, SpvOpIAdd, lf_rdna_get_word(l, address, 0), l->instr->offset), 2)
         : swizzle_source(l);
   const uint32_t from = lane_nearby(l, place, 5);

   lf_rdna_set_vgpr(l, l->instr->result.reg,
                    lf_choose(e, is_lane_active(l, from),
                              lf_rdna_read_lane(l, (data->size ? data : address)->reg, from),
                              lf_uint(e, 0)));
}

/* With no lane active, the first one counts. */
static uint32_t
picked_lane(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   uint32_t exec[2];

   if (l->instr->sources[1].size)
      return lf_mask_bits(e, lf_rdna_get_word(l, &l->instr->sources[1], 0),
                          l->program->options->wave_size - 1);
   get_exec(l, exec);
   return lf_glsl(e, GLSLstd450SMax, LF_I32, lf_lowest_bit(e, exec, l->mask_size), lf_uint(e, 0));
}

static void
read_lane(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_instr *instr = l->instr;
   struct lf_rdna_scalar value = {0};

   if (l->step->spill != LF_NONE)
      value = lf_rdna_get_scalar(l, l->step->spill);
   else if (lf_is_vgpr(&instr->sources[0]))
      value.value = lf_rdna_read_lane(l, instr->sources[0].reg, picked_lane(l));
   else
      lf_rdna_refuse(l->ctx, instr, "has a scalar for a vector register");

   if (lf_is_scalar(&instr->result))
      lf_rdna_set_scalar(l, instr->result.reg, value);
}

static void
write_lane(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_operand *source = &l->instr->sources[0];
   const uint32_t reg = l->instr->result.reg, lane = picked_lane(l),
                  missing = l->missing[reg - LF_VGPR];
   const struct lf_rdna_scalar value = lf_is_scalar(source)
                                          ? lf_rdna_get_scalar(l, source->reg)
                                          : (struct lf_rdna_scalar){lf_rdna_get_word(l, source, 0)};

   if (l->step->spill != LF_NONE)
      lf_rdna_set_scalar(l, l->step->spill, value);
   if (missing)
      lf_do(e, SpvOpStore, lf_rdna_point_into(l, missing, lane), value.value);
   lf_rdna_set_whole_vgpr(l, reg,
                          lf_choose(e, lf_op(e, SpvOpIEqual, LF_BOOL, l->lane, lane), value.value,
                                    lf_rdna_get_whole_vgpr(l, reg)));
}

static void
swap(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_instr *instr = l->instr;
   const uint32_t old = lf_rdna_get_word(l, &instr->result, 0);

   lf_rdna_set_vgpr(l, instr->result.reg, lf_rdna_get_word(l, &instr->sources[0], 0));
   lf_rdna_set_vgpr(l, instr->sources[0].reg, old);
}

void
lf_rdna_lower_lanes(struct lf_rdna_lowering *l)
{
   const enum lf_rdna_kind kind = l->instr->op->kind;

   (kind == LF_V_READ_LANE    ? read_lane
    : kind == LF_V_WRITE_LANE ? write_lane
    : kind == LF_V_SWAP       ? swap
                              : permute_through_lds)(l);
}

/* The low half runs first, and each leaves its results for both. */
void
lf_rdna_lower_by_halves(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const uint32_t reg = l->instr->result.reg;
   uint32_t exec[2];

   get_exec(l, exec);
   for (uint32_t half = 0; half < 2; half++) {
      const uint32_t lane = lf_with(e, SpvOpBitwiseOr, lf_mask_bits(e, l->lane, 31), 32 * half);

      lf_rdna_set_word(l, LF_EXEC + half, exec[half]);
      lf_rdna_set_word(l, LF_EXEC + !half, lf_uint(e, 0));
      (l->instr->op->kind == LF_V_ALU ? lf_rdna_lower_vector : permute_through_lds)(l);
      lf_rdna_set_whole_vgpr(l, reg, lf_rdna_read_lane(l, reg, lane));
   }
   lf_rdna_set_word(l, LF_EXEC, exec[0]);
}
