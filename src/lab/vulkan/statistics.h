/* SPDX-License-Identifier: MIT */

/* What RADV made of a module. The device must be opened as LF_DEVICE_COMPILES. */

#ifndef LF_LAB_VULKAN_STATISTICS_H
#define LF_LAB_VULKAN_STATISTICS_H

#include "lab/vulkan/program.h"

enum lf_statistic {
   LF_STATISTIC_MAX_WAVES,
   LF_STATISTIC_INSTRUCTIONS,

   /* These are no amounts. The first is of the code, and the second of the pipeline's key. */
   LF_STATISTIC_HASH = 24,
   LF_STATISTIC_DRIVER_HASH,
   LF_NUM_STATISTICS,
};

#define LF_NUM_AMOUNTS LF_STATISTIC_HASH

/* By statistic: its name in RADV, and the short one of Mesa's reports. */
extern const char *const lf_statistic_names[LF_NUM_STATISTICS][2];

struct lf_statistics {
   uint64_t values[LF_NUM_STATISTICS];
};

/* One shader of a pipeline, as the driver has it. It may hold several stages. */
struct lf_executable {
   VkPipelineExecutableInfoKHR info;
   const char *name;
   uint32_t subgroup_size;
};

typedef LF_VEC(struct lf_executable) lf_executable_vec;

/* Appends those that hold any of the stages. */
void lf_find_executables(struct lf_context *ctx, const struct lf_device *device,
                         VkPipeline pipeline, VkShaderStageFlags stages, lf_executable_vec *out);

/* Those of all the module's entry points. */
lf_executable_vec lf_compile_module(struct lf_context *ctx, const struct lf_device *device,
                                    const struct lf_spv_module *module,
                                    VkPipelineCreateFlags flags);

/* For these the pipelines must have been made to capture them. */
struct lf_statistics lf_get_statistics(struct lf_context *ctx, const struct lf_device *device,
                                       const struct lf_executable *executable);

#define LF_LISTING_NIR "NIR Shader(s)"
#define LF_LISTING_ISA "Assembly"

const char *lf_get_listing(struct lf_context *ctx, const struct lf_device *device,
                           const lf_executable_vec *executables, const char *name);

#endif
