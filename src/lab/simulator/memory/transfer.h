/* SPDX-License-Identifier: MIT */

/* Moves data between registers and memory. Each kind of memory only says where a lane's bytes are.
 */

#ifndef LF_LAB_SIMULATOR_MEMORY_TRANSFER_H
#define LF_LAB_SIMULATOR_MEMORY_TRANSFER_H

#include "lab/simulator/state/wave.h"
#include "lab/simulator/texel/format.h"

/* The bytes that lie `offset` into a lane's access. NULL is out of range, where a load gives zeros
 * and a store does nothing.
 */
typedef uint8_t *(*sim_locator)(const struct sim_wave *wave, uint32_t lane, uint32_t offset,
                                uint32_t size);

/* Reads off the instruction's name what it moves, or which atomic it is. */
bool sim_bind_transfer(struct sim_step *step);

/* For each active lane in turn, the lowest first. */
void sim_transfer(struct sim_wave *wave, sim_locator locate);

/* How registers hold channels. */
enum sim_packing {
   SIM_IN_WORDS,
   SIM_IN_HALVES,
   SIM_IN_HIGH_HALF,
};

/* Between a lane's registers and the first `count` channels. A load also sets the status. */
void sim_put_channels(struct sim_wave *wave, uint32_t lane, const struct sim_format *format,
                      struct sim_texel texel, uint32_t count, enum sim_packing packing);
struct sim_texel sim_get_channels(const struct sim_wave *wave, uint32_t lane,
                                  const struct sim_format *format, uint32_t count,
                                  enum sim_packing packing);

/* A lane's word of one of the current instruction's sources. */
static inline uint32_t
sim_source_word(const struct sim_wave *wave, unsigned source, uint32_t word, uint32_t lane)
{
   return sim_vgprs(wave, &wave->step->instr.sources[source])[word][lane];
}

/* The descriptor in those registers. */
static inline const uint32_t *
sim_descriptor(const struct sim_wave *wave, unsigned source)
{
   return &wave->sgprs[wave->step->instr.sources[source].reg];
}

#endif
