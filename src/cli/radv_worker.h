/* SPDX-License-Identifier: MIT */

#ifndef LF_CLI_RADV_WORKER_H
#define LF_CLI_RADV_WORKER_H

#include "cli/driver.h"
#include "cli/worker.h"
#include "spirv/module.h"

/* Starts a worker that compiles in RADV on a simulated chip. It answers with the
 * named listing, or if that is NULL with a struct lf_statistics.
 */
void start_radv_worker(struct lf_context *ctx, struct worker *worker,
                       const struct choice *structurizer, const char *gpu, const char *listing);

/* The request for a module. Fails if the structurizer is `source` and the module has none. */
struct lf_bytes radv_request(struct lf_context *ctx, const struct choice *structurizer,
                             const struct lf_spv_module *module);

#endif
