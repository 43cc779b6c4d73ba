/* SPDX-License-Identifier: MIT */

/* The pipelines of several forms of one compute shader, bound to a workload's resources. */

#ifndef LF_LAB_RUN_LAUNCH_H
#define LF_LAB_RUN_LAUNCH_H

#include "lab/run/resource.h"

struct lf_launch {
   const struct lf_device *device;
   const struct lf_workload *workload;
   struct lf_program program; /* with a stage for each module */

   VkPipeline *pipelines;
   const VkDescriptorSet *sets;
   uint8_t *push_constants; /* as many as the device takes */
};

/* Makes only the program. Fails if the workload is beyond the device's limits. */
struct lf_launch lf_launch_create(struct lf_context *ctx, const struct lf_device *device,
                                  const struct lf_workload *workload,
                                  const struct lf_spv_module *modules, uint32_t num_modules);

/* These make the rest, in either order: the pipelines, and the descriptor sets. */
void lf_launch_compile(struct lf_context *ctx, struct lf_launch *launch,
                       VkPipelineCreateFlags flags);
void lf_launch_supply(struct lf_context *ctx, struct lf_launch *launch,
                      const struct lf_device_resource *resources);

/* Records all that a dispatch of that module needs before it. */
void lf_launch_bind(const struct lf_launch *launch, VkCommandBuffer commands, uint32_t module);

#endif
