/* SPDX-License-Identifier: MIT */

/* The patched Mesa, and the environment that steers it. */

#ifndef LF_LAB_DRIVER_DRIVER_H
#define LF_LAB_DRIVER_DRIVER_H

#include "cli/cli.h"
#include "spirv/module/module.h"
#include "structurize/structurize.h"

#define DEFAULT_GPU "navi21"

/* What -s names. */
struct choice {
   const char *name;
   const char *plugin_path; /* absolute, or NULL for one that has a name */
   bool is_source;
};

/* A name that is none is a usage error, and a plugin that does not load a failure. */
struct choice choose_structurizer(struct lf_context *ctx, const struct arguments *args,
                                  const char *name);

/* For use outside a driver. Not for `source`. */
struct lf_structurizer load_structurizer(struct lf_context *ctx, const struct choice *choice);

/* Mesa's pass and plugins may crash, so they run in a worker. */
bool needs_isolation(const struct choice *choice);

/* Fails if the choice is `source` and the module is unstructured. */
void check_source(struct lf_context *ctx, const struct choice *choice,
                  const struct lf_spv_module *module);

/* For any driver. `seconds` limits Mesa's pass or a plugin, and may be 0. */
struct lf_bytes structured_spirv(struct lf_context *ctx, const struct choice *choice,
                                 const struct lf_spv_module *module, unsigned seconds);

/* Returns the name, if the shim can simulate that chip. */
const char *choose_gpu(const struct arguments *args, const char *name);

struct driver_setup {
   bool is_lavapipe;
   const char *gpu; /* a chip for RADV to simulate, or NULL */
   const struct choice *structurizer;
   bool takes_all;     /* structured modules too */
   bool may_fall_back; /* to another structurizer, if this one fails */
};

/* Sets this process's environment. It takes effect in a program that it starts. */
void select_driver(struct lf_context *ctx, const struct driver_setup *setup);

enum driver {
   DRIVER_RADV,
   DRIVER_LAVAPIPE,
};

/* Returns the driver's manifest, or fails. In a checkout it first has the driver built, which
 * may take minutes. So call it before starting a worker, whose time and memory are limited.
 */
const char *require_driver(struct lf_context *ctx, enum driver driver);

/* The same for load_structurizer(): Mesa's pass is built with RADV. */
void require_structurizer(struct lf_context *ctx, const struct choice *choice);

#endif
