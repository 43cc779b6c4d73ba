/* SPDX-License-Identifier: MIT */

/* Finds the structurizer that -s names, and runs it outside a driver. */

#ifndef LF_LAB_DRIVER_STRUCTURIZER_H
#define LF_LAB_DRIVER_STRUCTURIZER_H

#include "lab/driver/driver.h"
#include "lab/driver/worker.h"
#include "leapfrog/leapfrog.h"
#include "spirv/module/module.h"
#include "structurize/structurize.h"

/* Whether it is one of the names, or looks like the path of a plugin. */
bool may_be_structurizer(const char *name);

/* Fails if it is a plugin that does not load. */
struct choice find_structurizer(struct lf_context *ctx, const char *name);

/* Not for `source`. */
struct lf_structurizer load_structurizer(struct lf_context *ctx, const struct choice *choice);

/* The library's options that select it. For `source` they select none. */
struct lf_options structurizer_options(struct lf_context *ctx, const struct choice *choice);

/* Mesa's pass and plugins may crash, so they run in a worker. */
bool needs_isolation(const struct choice *choice);

/* Work that uses a structurizer. It gets an empty request, and runs in a worker if the
 * structurizer needs one. `seconds` limits that worker, and may be 0.
 */
struct lf_bytes run_with_structurizer(struct lf_context *ctx, const struct choice *choice,
                                      unsigned seconds, worker_handler work, void *data);

/* Fails if the choice is `source` and the module is unstructured. */
void check_source(struct lf_context *ctx, const struct choice *choice,
                  const struct lf_spv_module *module);

/* In this process, so only for a worker. Not for `source`. */
struct lf_bytes structurize_here(struct lf_context *ctx, const struct choice *choice,
                                 struct lf_bytes spirv);

/* For any driver. `seconds` is as above. */
struct lf_bytes structured_spirv(struct lf_context *ctx, const struct choice *choice,
                                 struct lf_bytes spirv, unsigned seconds);

#endif
