/* SPDX-License-Identifier: MIT */

/* Global memory and scratch memory. */

#include "lab/simulator/memory/memory.h"
#include "lab/simulator/memory/transfer.h"

/* The sum of the base, the lane's registers and the instruction's offset. */
static uint64_t
address_of(const struct sim_wave *wave, uint32_t lane)
{
   const struct lf_rdna_instr *instr = &wave->step->instr;
   uint64_t address = sim_get(wave, &instr->sources[LF_FROM_RESOURCE]) + instr->offset;

   for (uint32_t i = 0; i < instr->sources[LF_FROM_ADDRESS].size; i++)
      address += (uint64_t)sim_source_word(wave, LF_FROM_ADDRESS, i, lane) << 32 * i;
   return address;
}

static uint8_t *
locate_global(const struct sim_wave *wave, uint32_t lane, uint32_t offset, uint32_t size)
{
   return sim_reach(wave, address_of(wave, lane) + offset, size);
}

static void
access_global(struct sim_wave *wave, const struct sim_step *step)
{
   sim_transfer(wave, locate_global);
}

static uint64_t
scratch_base(const struct sim_wave *wave)
{
   return wave->flat_scratch[0] | (uint64_t)wave->flat_scratch[1] << 32;
}

/* The lanes' words are interleaved. */
static uint8_t *
locate_scratch(const struct sim_wave *wave, uint32_t lane, uint32_t offset, uint32_t size)
{
   const uint32_t at = address_of(wave, lane) + offset;
   const uint32_t limit = wave->machine->dispatch->scratch_size / wave->size;

   if (at >= limit)
      sim_fault(wave, LF_ERROR_WRONG_RESULT,
                "accesses byte 0x%x of lane %u's scratch memory, outside the %u bytes that it has",
                at, lane, limit);
   if (at % 4 + size > 4)
      sim_fault(
         wave, LF_ERROR_UNSUPPORTED,
         "accesses %u bytes at 0x%x of scratch memory, which is not simulated unless it is aligned",
         size, at);
   return sim_reach(wave, scratch_base(wave) + ((uint64_t)at / 4 * wave->size + lane) * 4 + at % 4,
                    size);
}

static void
access_scratch(struct sim_wave *wave, const struct sim_step *step)
{
   const uint32_t size = wave->machine->dispatch->scratch_size;

   if (!wave->has_used_scratch && size)
      sim_fill_with_garbage(sim_reach(wave, scratch_base(wave), size), size, wave->index);
   wave->has_used_scratch = true;
   sim_transfer(wave, locate_scratch);
}

bool
sim_bind_flat(struct sim_step *step)
{
   step->run = step->instr.op->encoding == LF_GLOBAL ? access_global : access_scratch;
   step->kind = LF_SIM_VMEM;
   return sim_bind_transfer(step);
}
