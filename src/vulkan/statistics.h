/* SPDX-License-Identifier: MIT */

/* What RADV made of a module. The device must be opened as LF_DEVICE_COMPILES. */

#ifndef LF_VULKAN_STATISTICS_H
#define LF_VULKAN_STATISTICS_H

#include "vulkan/program.h"

enum lf_statistic {
   LF_STATISTIC_MAX_WAVES,
   LF_STATISTIC_INSTRUCTIONS,
   LF_NUM_STATISTICS = 22,
};

/* By statistic: its name in RADV, and the short one of Mesa's reports. */
extern const char *const lf_statistic_names[LF_NUM_STATISTICS][2];

struct lf_statistics {
   uint64_t values[LF_NUM_STATISTICS];
};

/* One shader of a pipeline, as the driver has it. It may hold several stages. */
struct lf_executable {
   VkPipelineExecutableInfoKHR info;
   const char *name;
};

typedef LF_VEC(struct lf_executable) lf_executable_vec;

/* Appends those that hold any of the stages. */
void lf_find_executables(struct lf_context *ctx, const struct lf_device *device,
                         VkPipeline pipeline, VkShaderStageFlags stages, lf_executable_vec *out);

/* Their sums. The pipelines must have been made to capture them. */
struct lf_statistics lf_sum_statistics(struct lf_context *ctx, const struct lf_device *device,
                                       const lf_executable_vec *executables);

/* Of all the module's entry points. */
struct lf_statistics lf_compile_statistics(struct lf_context *ctx, const struct lf_device *device,
                                           const struct lf_spv_module *module);

#define LF_LISTING_NIR "NIR Shader(s)"
#define LF_LISTING_ISA "Assembly"

const char *lf_compile_listing(struct lf_context *ctx, const struct lf_device *device,
                               const struct lf_spv_module *module, const char *name);

#endif
