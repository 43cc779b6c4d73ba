/* SPDX-License-Identifier: MIT */

#ifndef LF_TESTS_GUEST_BINDINGS_H
#define LF_TESTS_GUEST_BINDINGS_H

#include "lab/simulator/simulation.h"
#include "leapfrog/leapfrog.h"

/* Does what an emulator would: reads the descriptors that a translated shader's bindings name, and
 * binds what they describe. The result starts with the resources of `original`.
 */
struct lf_workload bind_as_guest(struct lf_context *ctx, const struct lf_shader_info *info,
                                 const struct lf_spv_module *module,
                                 const struct lf_workload *original, const struct staged *guest);

/* From that address to the end of its mapping, or nothing. */
struct lf_bytes guest_bytes(const struct lf_sim_memory *memory, uint64_t address);

#endif
