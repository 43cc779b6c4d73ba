/* SPDX-License-Identifier: MIT */

#include "lab/simulator/state/wave.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void
sim_fault(const struct sim_wave *wave, enum lf_status status, const char *format, ...)
{
   const struct sim_machine *m = wave->machine;
   char cause[256];
   va_list arguments;

   va_start(arguments, format);
   vsnprintf(cause, sizeof(cause), format, arguments);
   va_end(arguments);
   lf_fail(m->ctx, status, "%s, in wave %u of group %u,%u,%u",
           lf_rdna_remark(m->ctx, &wave->step->instr, cause), wave->index, m->group[0], m->group[1],
           m->group[2]);
}

static bool
holds(const struct lf_sim_mapping *mapping, uint64_t address, uint64_t size)
{
   const uint64_t offset = address - mapping->address;
   return offset < mapping->size && size <= mapping->size - offset;
}

uint8_t *
sim_reach(const struct sim_wave *wave, uint64_t address, uint64_t size)
{
   struct sim_machine *m = wave->machine;

   address &= LF_SIM_ADDRESS_MASK;
   if (!holds(&m->recent[0], address, size)) {
      struct lf_sim_mapping found = m->recent[1];
      if (!holds(&found, address, size) &&
          !(m->memory.find(m->memory.data, address, &found) && holds(&found, address, size)))
         sim_fault(wave, LF_ERROR_WRONG_RESULT,
                   "accesses %" PRIu64 " bytes at 0x%" PRIx64 ", outside mapped memory", size,
                   address);
      m->recent[1] = m->recent[0];
      m->recent[0] = found;
   }

   /* Only a store or an atomic has data. */
   if (!m->recent[0].is_writable && wave->step->instr.sources[LF_FROM_DATA].size)
      sim_fault(wave, LF_ERROR_WRONG_RESULT,
                "writes %" PRIu64 " bytes at 0x%" PRIx64 ", outside writable memory", size,
                address);
   return m->recent[0].data + (address - m->recent[0].address);
}

void
sim_fill_with_garbage(void *data, size_t size, uint32_t seed)
{
   uint32_t *words = data;
   for (size_t i = 0; i < size / sizeof(*words); i++) {
      const uint32_t product = (seed + i + 1) * 0x9e3779b1u;
      words[i] = product ^ product >> 15;
   }
}

void
sim_list_lanes(struct sim_lanes *lanes, uint64_t mask)
{
   uint32_t count = 0;

   lanes->mask = mask;
   for (; mask; mask &= mask - 1)
      lanes->list[count++] = __builtin_ctzll(mask);
   lanes->count = count;
}

const void *
sim_find_row(const void *table, size_t count, size_t row_size, const char *name)
{
   if (strlen(name) < 2)
      return NULL;

   /* Many names share their first two letters, and all have two. */
   for (const char *row = table; count--; row += row_size) {
      const char *own = *(const char *const *)row;
      if (own[2] == name[2] && !strcmp(own, name))
         return row;
   }
   return NULL;
}
