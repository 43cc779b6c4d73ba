/* SPDX-License-Identifier: MIT */

/* Reads the PM4 packets that RADV submits, as the GPU's command processor would. */

#ifndef LF_LAB_SIMULATOR_PACKETS_H
#define LF_LAB_SIMULATOR_PACKETS_H

#include "lab/simulator/state/dispatch.h"

/* An indirect buffer of packets. */
struct packet_buffer {
   uint64_t address;
   uint32_t size; /* in bytes */
};

/* The one dispatch that those buffers start. Fails on a packet or a setting whose effect on it is
 * not simulated, and if it depends on a register that nothing has set.
 */
struct lf_sim_dispatch read_packets(struct lf_context *ctx, const struct lf_sim_memory *memory,
                                    const struct packet_buffer *buffers, uint32_t count);

#endif
