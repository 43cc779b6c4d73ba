/* SPDX-License-Identifier: MIT */

/* Instructions that move values between lanes. A row is 16 lanes, and a bank 4 of a row's. */

#include "lab/simulator/alu/alu.h"
#include "lab/simulator/alu/kernel.h"
#include "lab/simulator/state/waits.h"

#define ROW_SIZE 16
#define NO_LANE  UINT32_MAX

/* DPP's controls. The low four bits of most are an amount. */
enum {
   DPP_ROW_SHL = 0x100,
   DPP_ROW_SHR = 0x110,
   DPP_ROW_ROR = 0x120,
   DPP_MIRRORS = 0x140, /* a whole row, or plus 1 each half of it */
   DPP_ROW_SHARE = 0x150,
   DPP_ROW_XMASK = 0x160,
};

/* From which place in its row the lane at `place` reads. It may lie outside the row. */
static uint32_t
dpp_source(const struct sim_wave *wave, const struct lf_rdna_dpp *dpp, uint32_t place)
{
   const uint32_t amount = dpp->control % ROW_SIZE;

   if (dpp->form == LF_DPP_8)
      return (place & 8) | (dpp->control >> place % 8 * 3 & 7);
   if (dpp->control < DPP_ROW_SHL)
      return (place & ~3) | (dpp->control >> place % 4 * 2 & 3);
   if (dpp->control == DPP_MIRRORS || dpp->control == DPP_MIRRORS + 1)
      return place ^ 15 >> amount;

   switch (dpp->control - amount) {
   case DPP_ROW_SHL:
      return place + amount;
   case DPP_ROW_SHR:
      return place - amount;
   case DPP_ROW_ROR:
      return (place - amount) % ROW_SIZE;
   case DPP_ROW_SHARE:
      return amount;
   case DPP_ROW_XMASK:
      return place ^ amount;
   default:
      sim_fault(wave, LF_ERROR_UNSUPPORTED, "has the DPP control 0x%x, which RDNA2 lacks",
                dpp->control);
   }
}

/* Gives `lane` the first source of the lane `from`. Returns the lane's bit, or 0 if there is no
 * such value and so the lane is left as it is.
 */
static uint64_t
fetch(const struct sim_wave *wave, const struct lf_rdna_instr *instr, uint32_t lane, uint32_t from,
      sim_vector moved)
{
   const bool exists =
      from != NO_LANE && (instr->dpp.reads_inactive || wave->active.mask >> from & 1);

   if (exists)
      sim_check_lanes(wave, &instr->sources[0], 1ull << from);
   moved[lane] = exists ? (*sim_vgprs(wave, &instr->sources[0]))[from] : 0;
   return (uint64_t)(exists || instr->dpp.reads_zero) << lane;
}

uint64_t
sim_apply_dpp(const struct sim_wave *wave, const struct lf_rdna_instr *instr, sim_vector moved)
{
   uint64_t written = 0;

   sim_foreach_lane(lane, &wave->active) {
      const uint32_t place = lane % ROW_SIZE, source = dpp_source(wave, &instr->dpp, place);
      if (instr->dpp.row_mask >> lane / ROW_SIZE & instr->dpp.bank_mask >> place / 4 & 1)
         written |=
            fetch(wave, instr, lane, source < ROW_SIZE ? lane - place + source : NO_LANE, moved);
   }
   return written;
}

/* The detail is ROW_SIZE to read from the neighbouring row, or else 0. */
static void
permute_in_rows(struct sim_wave *wave, const struct sim_step *step)
{
   const struct lf_rdna_instr *instr = &step->instr;
   const uint64_t places = sim_get(wave, &instr->sources[1]) | sim_get(wave, &instr->sources[2])
                                                                  << 32;
   uint64_t written = 0;
   sim_vector moved;

   sim_foreach_lane(lane, &wave->active) {
      const uint32_t place = lane % ROW_SIZE, row = (lane - place) ^ step->detail;
      written |= fetch(wave, instr, lane, row + (places >> 4 * place) % ROW_SIZE, moved);
   }
   sim_foreach_lane(lane, &wave->active) {
      if (written >> lane & 1)
         (*sim_vgprs(wave, &instr->result))[lane] = moved[lane];
   }
}

static void
read_one(struct sim_wave *wave, const struct lf_rdna_instr *instr, uint32_t lane)
{
   sim_check_lanes(wave, &instr->sources[0], 1ull << lane);
   sim_set(wave, &instr->result, (*sim_vgprs(wave, &instr->sources[0]))[lane]);
}

static void
read_lane(struct sim_wave *wave, const struct sim_step *step)
{
   read_one(wave, &step->instr, sim_get(wave, &step->instr.sources[1]) % wave->size);
}

/* With no lane active it reads the first, and ACO does not wait for that one. */
static void
read_first_lane(struct sim_wave *wave, const struct sim_step *step)
{
   if (wave->active.count)
      read_one(wave, &step->instr, wave->active.list[0]);
   else
      sim_set(wave, &step->instr.result, (*sim_vgprs(wave, &step->instr.sources[0]))[0]);
}

static void
write_lane(struct sim_wave *wave, const struct sim_step *step)
{
   const struct lf_rdna_instr *instr = &step->instr;
   const uint32_t lane = sim_get(wave, &instr->sources[1]) % wave->size;

   sim_check_lanes(wave, &instr->result, 1ull << lane);
   (*sim_vgprs(wave, &instr->result))[lane] = sim_get(wave, &instr->sources[0]);
}

static void
swap(struct sim_wave *wave, const struct sim_step *step)
{
   uint32_t *a = *sim_vgprs(wave, &step->instr.result),
            *b = *sim_vgprs(wave, &step->instr.sources[0]);

   sim_foreach_lane(lane, &wave->active) {
      const uint32_t old = a[lane];
      a[lane] = b[lane];
      b[lane] = old;
   }
}

static const struct row {
   const char *name;
   void (*run)(struct sim_wave *wave, const struct sim_step *step);
   uint32_t detail;
} rows[] = {
   {"v_readlane_b32", read_lane},
   {"v_readfirstlane_b32", read_first_lane},
   {"v_writelane_b32", write_lane},
   {"v_permlane16_b32", permute_in_rows},
   {"v_permlanex16_b32", permute_in_rows, ROW_SIZE},
   {"v_swap_b32", swap},
};

bool
sim_bind_lanes(struct sim_step *step)
{
   const struct lf_rdna_instr *instr = &step->instr;
   const struct row *row = SIM_FIND_ROW(rows, instr->op->name);

   if (!row || instr->dpp.form || instr->sources[0].part || instr->result.part ||
       (row->run != write_lane && !lf_is_vgpr(&instr->sources[0])))
      return false;
   step->run = row->run;
   step->kind = LF_SIM_VALU;
   step->detail = row->detail;
   return true;
}
