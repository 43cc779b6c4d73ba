/* SPDX-License-Identifier: MIT */

/* Runs a compute shader through RADV and the simulator.
 *
 *    Vulkan calls --> RADV --> packets, code, descriptors --> drm-shim --> packets.c --> machine.c
 *
 * RADV does all that it would for a real chip, and the simulator takes the chip's place behind the
 * kernel's interface. So it knows nothing of how RADV passes arguments to a shader.
 */

#ifndef LF_LAB_SIMULATOR_SIMULATION_H
#define LF_LAB_SIMULATOR_SIMULATION_H

#include "lab/run/launch.h"
#include "lab/simulator/machine.h"
#include "lab/simulator/packets.h"
#include "lab/workload/supply.h"

struct simulator_options {
   bool is_on;
   uint32_t wave_size; /* 0 leaves it to the driver */
   uint64_t max_steps; /* 0 for the default */
};

/* How to simulate any shader. */
struct simulation_settings {
   struct simulator_options options;
   struct workload_options workload;
};

struct simulation {
   struct lf_bytes spirv;
   struct lf_workload workload;
   struct simulator_options options;
};

static inline uint64_t
bound_on_steps(const struct simulator_options *options)
{
   return options->max_steps ? options->max_steps : LF_SIM_DEFAULT_STEPS;
}

struct simulated {
   struct lf_sim_profile profile;
   const struct lf_bytes *resources; /* as the shader left them */
};

/* Whether that is one of the shim's chips whose code the simulator runs. */
bool can_simulate(const char *gpu);

/* Fails unless the simulator has what the shader is given. */
void check_simulation(struct lf_context *ctx, const struct simulation *simulation);

/* The device must be RADV on the shim. `module` is the simulation's, or a structured form of it. */
struct lf_launch compile_simulation(struct lf_context *ctx, const struct lf_device *device,
                                    const struct lf_spv_module *module,
                                    const struct simulation *simulation,
                                    VkPipelineCreateFlags flags);

/* The kernel takes no more in a submission. */
#define MAX_PACKET_BUFFERS 192

struct submission {
   struct lf_sim_memory memory;
   struct packet_buffer buffers[MAX_PACKET_BUFFERS];
   uint32_t count;
};

/* Ends the commands. Their packets are in memory until the next submission. */
const struct submission *submit_to_shim(struct lf_context *ctx, const struct lf_device *device,
                                        VkCommandBuffer commands);

/* A dispatch that RADV has submitted, and that nothing has executed yet. */
struct staged {
   struct lf_sim_dispatch dispatch;
   struct lf_sim_memory memory;
   const struct lf_bytes *resources; /* in that memory */
};

struct staged stage_simulation(struct lf_context *ctx, struct lf_launch launch);

/* Fails as lf_sim_execute() does. */
struct simulated simulate(struct lf_context *ctx, struct lf_launch launch,
                          const struct simulation *simulation);

#endif
