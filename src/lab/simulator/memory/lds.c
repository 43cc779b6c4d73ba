/* SPDX-License-Identifier: MIT */

/* LDS, and the permutes that go through its hardware. */

#include "lab/simulator/memory/memory.h"
#include "lab/simulator/memory/transfer.h"

/* Also in wave64, a permute stays within this many lanes. */
#define PERMUTE_SPAN 32

/* The modes of ds_swizzle_b32. Below the first, its offset is three masks. */
enum {
   SWIZZLE_QUADS = 0x8000,
   SWIZZLE_ROTATES = 0xc000,
   SWIZZLE_FFT = 0xe000,
};

/* Out of range a load gives zeros, as the hardware promises, and NIR moves loads ahead of the
 * branches that guard them. Nothing may do that to a store.
 */
static uint8_t *
reach(const struct sim_wave *wave, uint32_t address, uint32_t size)
{
   const uint32_t limit = wave->machine->dispatch->lds_size;

   if (address < limit && size <= limit - address)
      return wave->machine->lds + address;
   if (wave->step->instr.sources[LF_FROM_DATA].size)
      sim_fault(wave, LF_ERROR_WRONG_RESULT,
                "accesses %u bytes at 0x%x, outside the %u bytes of LDS", size, address, limit);
   return NULL;
}

/* The second half of a pair has its own offset. */
static uint8_t *
locate(const struct sim_wave *wave, uint32_t lane, uint32_t offset, uint32_t size)
{
   const struct lf_rdna_instr *instr = &wave->step->instr;
   const uint32_t element_size = instr->op->count * sizeof(uint32_t);
   const uint32_t start =
      offset < element_size ? (uint32_t)instr->offset : instr->second_offset - element_size;

   return reach(wave, sim_source_word(wave, LF_FROM_ADDRESS, 0, lane) + start + offset, size);
}

static void
access_lds(struct sim_wave *wave, const struct sim_step *step)
{
   sim_transfer(wave, locate);
}

static uint8_t *
locate_by_lane(const struct sim_wave *wave, uint32_t lane, uint32_t offset, uint32_t size)
{
   return reach(wave, (wave->sgprs[LF_M0] & 0xffff) + wave->step->instr.offset + lane * size, size);
}

static void
access_by_lane(struct sim_wave *wave, const struct sim_step *step)
{
   sim_transfer(wave, locate_by_lane);
}

/* Adds the number of active lanes times the detail, and gives each the value from before. */
static void
count_lanes(struct sim_wave *wave, const struct sim_step *step)
{
   uint8_t *bytes = reach(wave, step->instr.offset, sizeof(uint32_t));
   const uint32_t old = bytes ? lf_read_u32(bytes) : 0,
                  new = old + step->detail * wave->active.count;

   if (bytes)
      memcpy(bytes, &new, sizeof(new));
   sim_foreach_lane(lane, &wave->active)
      (*sim_vgprs(wave, &step->instr.result))[lane] = old;
}

/* A lane that reads an inactive one gets 0. */
static void
permute(struct sim_wave *wave, unsigned source,
        uint32_t (*choose)(const struct sim_wave *wave, uint32_t lane))
{
   sim_vector moved;

   sim_foreach_lane(lane, &wave->active) {
      const uint32_t from = lane - lane % PERMUTE_SPAN + choose(wave, lane) % PERMUTE_SPAN;
      moved[lane] = wave->active.mask >> from & 1 ? sim_source_word(wave, source, 0, from) : 0;
   }
   sim_foreach_lane(lane, &wave->active)
      (*sim_vgprs(wave, &wave->step->instr.result))[lane] = moved[lane];
}

static uint32_t
choose_by_address(const struct sim_wave *wave, uint32_t lane)
{
   return (sim_source_word(wave, LF_FROM_ADDRESS, 0, lane) + wave->step->instr.offset) / 4;
}

static uint32_t
choose_by_pattern(const struct sim_wave *wave, uint32_t lane)
{
   const uint32_t pattern = wave->step->instr.offset, mask = pattern & 31,
                  amount = pattern >> 5 & 31;

   if (pattern >= SWIZZLE_FFT)
      sim_fault(wave, LF_ERROR_UNSUPPORTED, "has the FFT mode, which is not simulated");
   if (pattern >= SWIZZLE_ROTATES)
      return (lane & mask) | ((pattern >> 10 & 1 ? lane - amount : lane + amount) & ~mask);
   if (pattern >= SWIZZLE_QUADS)
      return (lane & ~3) | (pattern >> lane % 4 * 2 & 3);
   return ((lane & mask) | amount) ^ pattern >> 10;
}

static void
permute_backward(struct sim_wave *wave, const struct sim_step *step)
{
   permute(wave, LF_FROM_DATA, choose_by_address);
}

static void
swizzle(struct sim_wave *wave, const struct sim_step *step)
{
   permute(wave, LF_FROM_ADDRESS, choose_by_pattern);
}

bool
sim_bind_lds(struct sim_step *step)
{
   static const struct row {
      const char *name;
      void (*run)(struct sim_wave *wave, const struct sim_step *step);
      int32_t detail;
   } rows[] = {
      {"ds_bpermute_b32", permute_backward},
      {"ds_swizzle_b32", swizzle},
      {"ds_append", count_lanes, 1},
      {"ds_consume", count_lanes, -1},
   };
   const struct row *row = SIM_FIND_ROW(rows, step->instr.op->name);

   step->kind = LF_SIM_LDS;
   step->run = row                                       ? row->run
               : strstr(step->instr.op->name, "_addtid") ? access_by_lane
                                                         : access_lds;
   step->detail = row ? row->detail : 0;
   return row || sim_bind_transfer(step);
}
