/* SPDX-License-Identifier: MIT */

/* Which of the SPIR-V capabilities and extensions that many devices lack a device takes. */

#ifndef LF_LAB_VULKAN_SUPPORT_H
#define LF_LAB_VULKAN_SUPPORT_H

#include "lab/vulkan/device.h"
#include "spirv/module/module.h"

/* Fails with LF_DEVICE_LACKS if the module needs one that the device does not take. */
void lf_check_support(struct lf_context *ctx, const struct lf_device *device,
                      const struct lf_spv_module *module);

/* Fails if the module has an extension on which a driver, ours too, would crash. */
void lf_check_extensions(struct lf_context *ctx, const struct lf_device *device,
                         const struct lf_spv_module *module);

#endif
