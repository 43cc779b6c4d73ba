/* SPDX-License-Identifier: MIT */

/* A load takes effect at once here, but its registers may not be touched until an s_waitcnt shows
 * that the hardware would have written them:
 *
 *    vmcnt(N)      all vector loads but the last N
 *    lgkmcnt(N)    all LDS accesses but the last N
 *    lgkmcnt(0)    also the scalar loads, which return in any order
 *
 * A vector load holds only the lanes that were active for it. ACO relies on that: the other arm of
 * a branch may use the same register without a wait.
 */

#ifndef LF_LAB_SIMULATOR_STATE_WAITS_H
#define LF_LAB_SIMULATOR_STATE_WAITS_H

#include "lab/simulator/state/wave.h"

/* Notes that the current instruction has been issued. */
void sim_issue(struct sim_wave *wave, enum sim_queue_kind kind);

/* Until at most `left` are pending. */
void sim_wait(struct sim_wave *wave, enum sim_queue_kind kind, uint32_t left);

/* A fault if the current instruction touches what it has not waited for. */
void sim_check_waits(const struct sim_wave *wave);

/* The same for lanes of a VGPR that an instruction reads from other lanes. */
void sim_check_lanes(const struct sim_wave *wave, const struct lf_rdna_operand *operand,
                     uint64_t lanes);

#endif
