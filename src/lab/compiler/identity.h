/* SPDX-License-Identifier: MIT */

/* Tells one build of a driver from another. */

#ifndef LF_LAB_COMPILER_IDENTITY_H
#define LF_LAB_COMPILER_IDENTITY_H

#include "lab/vulkan/device.h"

/* JSON with the members of a side's "driver" in a saved run, as far as the driver's own process
 * knows them. Besides, "vendor" is Vulkan's number, and "fingerprint" is text that changes with
 * the driver's code, its settings and the simulated chip.
 */
struct lf_bytes describe_driver(struct lf_context *ctx, const struct lf_device *device);

/* A checksum of the file's content, as text. */
const char *checksum_file(struct lf_context *ctx, const char *path);

#endif
