/* SPDX-License-Identifier: MIT */

/* What the simulator is given, and what it counts. */

#ifndef LF_LAB_SIMULATOR_STATE_DISPATCH_H
#define LF_LAB_SIMULATOR_STATE_DISPATCH_H

#include "base/context.h"

#define LF_SIM_MAX_USER_SGPRS 16
#define LF_SIM_ADDRESS_MASK   ((UINT64_C(1) << 48) - 1)

struct lf_sim_mapping {
   uint64_t address, size;
   uint8_t *data;
   bool is_writable;
};

/* The GPU's address space. `find` returns false if nothing is mapped at the address. */
struct lf_sim_memory {
   bool (*find)(void *data, uint64_t address, struct lf_sim_mapping *mapping);
   void *data;
};

/* What the hardware takes from its COMPUTE_* registers and from the packet that starts it. */
struct lf_sim_dispatch {
   uint64_t code;
   uint32_t wave_size;
   uint32_t groups[3], group_size[3];

   /* The first SGPRs, in this order, and then the wave's offset in scratch memory. */
   uint32_t user_sgprs[LF_SIM_MAX_USER_SGPRS], num_user_sgprs;
   bool has_group_id[3], has_group_info;

   uint32_t num_thread_ids; /* the first VGPRs */
   uint32_t num_vgprs, num_shared_vgprs;
   uint32_t float_mode;
   uint32_t lds_size, scratch_size; /* in bytes, of a group and of a wave */
};

enum lf_sim_kind {
   LF_SIM_VALU,
   LF_SIM_SALU,
   LF_SIM_VMEM,
   LF_SIM_SMEM,
   LF_SIM_LDS,
   LF_SIM_BRANCH,
   LF_SIM_OTHER, /* waits, barriers, modes, hints and the end */
   LF_SIM_NUM_KINDS,
};

/* An instruction counts once for each wave that executes it, whichever lanes are active. */
struct lf_sim_counts {
   uint64_t executed[LF_SIM_NUM_KINDS];
   uint64_t active_lanes; /* summed over the VALU instructions */
   uint32_t wave_size;
   uint32_t num_instructions, num_reached;
};

static inline uint64_t
lf_sim_total(const struct lf_sim_counts *counts)
{
   uint64_t total = 0;
   for (unsigned kind = 0; kind < LF_SIM_NUM_KINDS; kind++)
      total += counts->executed[kind];
   return total;
}

#endif
