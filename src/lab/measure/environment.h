/* SPDX-License-Identifier: MIT */

/* The variables that make a side. Each is NAME=VALUE. */

#ifndef LF_LAB_MEASURE_ENVIRONMENT_H
#define LF_LAB_MEASURE_ENVIRONMENT_H

#include "lab/io/files.h"

/* Those of this process that may steer a driver, then `common`, and then `own`. A later one
 * replaces an earlier one. The result is in the order of the names.
 */
path_vec merge_environments(struct lf_context *ctx, const path_vec *common, const path_vec *own);

/* Whether it chooses the Vulkan driver. */
bool names_driver(const char *variable);

/* If `ab` sets that variable itself, says what to use instead. Otherwise returns NULL. */
const char *find_replacement(const char *variable);

/* The name of the one by which this process has chosen a driver, or NULL. */
const char *inherited_driver_variable(void);

#endif
