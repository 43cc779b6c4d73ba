/* SPDX-License-Identifier: MIT */

/* What a driver made of a module. The device must be opened as LF_DEVICE_COMPILES. */

#ifndef LF_LAB_VULKAN_STATISTICS_H
#define LF_LAB_VULKAN_STATISTICS_H

#include "lab/vulkan/program.h"

/* One shader of a pipeline, as the driver has it. It may hold several stages. */
struct lf_executable {
   VkPipelineExecutableInfoKHR info;
   const char *name;
   uint32_t subgroup_size;
   VkShaderStageFlags stages;
};

typedef LF_VEC(struct lf_executable) lf_executable_vec;

/* Appends those that hold any of the stages. */
void lf_find_executables(struct lf_context *ctx, const struct lf_device *device,
                         VkPipeline pipeline, VkShaderStageFlags stages, lf_executable_vec *out);

/* Those of all the module's entry points. A wave size of 0 leaves that to the driver. */
lf_executable_vec lf_compile_module(struct lf_context *ctx, const struct lf_device *device,
                                    const struct lf_spv_module *module, uint32_t wave_size,
                                    VkPipelineCreateFlags flags);

typedef LF_VEC(VkPipelineExecutableStatisticKHR) lf_statistic_vec;

/* For these the pipelines must have been made to capture them. */
lf_statistic_vec lf_get_statistics(struct lf_context *ctx, const struct lf_device *device,
                                   const struct lf_executable *executable);

enum lf_listing {
   LF_LISTING_NIR,
   LF_LISTING_ISA,
   LF_LISTING_ACO,
};

/* If there are several executables, each starts with a line of this and its name. */
#define LF_LISTING_HEADING "; "

/* Empty if the driver has none of that kind. An ISA starts with a line such as "// wave64". */
const char *lf_get_listing(struct lf_context *ctx, const struct lf_device *device,
                           const lf_executable_vec *executables, enum lf_listing kind);

#endif
