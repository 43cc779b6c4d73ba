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

/* The pipeline must have been made to capture them. */
struct lf_statistics lf_pipeline_statistics(struct lf_context *ctx, const struct lf_device *device,
                                            VkPipeline pipeline);

struct lf_statistics lf_compile_statistics(struct lf_context *ctx, const struct lf_device *device,
                                           const struct lf_spv_module *module);

#define LF_LISTING_NIR "NIR Shader(s)"
#define LF_LISTING_ISA "Assembly"

const char *lf_compile_listing(struct lf_context *ctx, const struct lf_device *device,
                               const struct lf_spv_module *module, const char *name);

#endif
