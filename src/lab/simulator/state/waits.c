/* SPDX-License-Identifier: MIT */

#include "lab/simulator/state/waits.h"

#include <inttypes.h>

/* The hardware's counters have six bits. An access that would overflow one waits for the oldest. */
#define MAX_COUNT 63

static void
count_registers(struct sim_wave *wave, const struct sim_step *step, int change)
{
   const struct lf_rdna_operand *result = &step->instr.result;
   for (uint32_t i = 0; i < result->size; i++)
      wave->awaited[result->reg + i] += change;
   wave->num_pending += change;
}

void
sim_wait(struct sim_wave *wave, enum sim_queue_kind kind, uint32_t left)
{
   struct sim_queue *queue = &wave->queues[kind];
   for (; queue->count > left; queue->count--) {
      count_registers(wave, queue->ring[queue->first].step, -1);
      queue->first = (queue->first + 1) % SIM_MAX_PENDING;
   }
}

void
sim_issue(struct sim_wave *wave, enum sim_queue_kind kind)
{
   struct sim_queue *queue = &wave->queues[kind];

   /* No two pending scalar loads share a register, which bounds their number. */
   if (kind != SIM_SCALAR_LOADS)
      sim_wait(wave, kind, MAX_COUNT - 1);
   assert(queue->count < SIM_MAX_PENDING);

   queue->ring[(queue->first + queue->count++) % SIM_MAX_PENDING] =
      (struct sim_pending){wave->step, kind == SIM_SCALAR_LOADS ? UINT64_MAX : wave->active.mask};
   count_registers(wave, wave->step, 1);
}

static bool
may_load_a_half(const struct lf_rdna_instr *instr)
{
   return instr->image.has_half_data || strstr(instr->op->name, "_d16");
}

/* Whether the two may write one register without a wait between them. Loads of one sort write in
 * order, and loads through a sampler are a sort of their own.
 */
static bool
may_overwrite(const struct sim_step *later, const struct sim_step *earlier)
{
   const struct lf_rdna_instr *a = &later->instr, *b = &earlier->instr;

   return later->kind == earlier->kind && later->kind != LF_SIM_SMEM &&
          ((a->op->kind >= LF_IMAGE_SAMPLE) == (b->op->kind >= LF_IMAGE_SAMPLE) ||
           (may_load_a_half(a) && may_load_a_half(b)));
}

static void
check_register(const struct sim_wave *wave, uint32_t reg, uint64_t lanes, bool writes)
{
   for (const struct sim_queue *queue = wave->queues; queue < wave->queues + SIM_NUM_QUEUES;
        queue++) {
      for (uint32_t i = 0; i < queue->count; i++) {
         const struct sim_pending *load = &queue->ring[(queue->first + i) % SIM_MAX_PENDING];
         const struct lf_rdna_instr *instr = &load->step->instr;

         if (reg - instr->result.reg < instr->result.size && load->lanes & lanes &&
             !(writes && may_overwrite(wave->step, load->step)))
            sim_fault(wave, LF_ERROR_WRONG_RESULT,
                      "%s %c%u before an s_waitcnt for %s at 0x%" PRIx64,
                      writes ? "writes" : "reads", reg < LF_VGPR ? 's' : 'v', reg % LF_VGPR,
                      instr->op->name, instr->address);
      }
   }
}

void
sim_check_waits(const struct sim_wave *wave)
{
   const struct sim_step *step = wave->step;
   const enum lf_rdna_kind kind = step->instr.op->kind;

   /* These two ignore EXEC, and check their one lane themselves. */
   const uint64_t lanes = kind == LF_V_READ_LANE || kind == LF_V_WRITE_LANE ? 0 : sim_exec(wave);

   for (uint32_t i = 0; i < step->num_registers; i++) {
      const uint32_t reg = step->registers[i];
      if (wave->awaited[reg])
         check_register(wave, reg, reg < LF_VGPR ? UINT64_MAX : lanes, i >= step->num_read);
   }
}

void
sim_check_lanes(const struct sim_wave *wave, const struct lf_rdna_operand *operand, uint64_t lanes)
{
   if (wave->awaited[operand->reg])
      check_register(wave, operand->reg, lanes, operand == &wave->step->instr.result);
}
