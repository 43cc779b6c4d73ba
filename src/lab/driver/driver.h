/* SPDX-License-Identifier: MIT */

/* The patched Mesa, and the environment that steers it. */

#ifndef LF_LAB_DRIVER_DRIVER_H
#define LF_LAB_DRIVER_DRIVER_H

#include "base/context.h"

#define DEFAULT_GPU "navi21"

/* The chips that the shim can simulate. */
extern const char *const simulated_gpus[];
extern const size_t num_simulated_gpus;

/* What -s names. */
struct choice {
   const char *name;
   const char *plugin_path; /* absolute, or NULL for one that has a name */
   bool is_source;
};

/* Whether this machine has a real one. */
bool has_amd_gpu(void);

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

/* The same for a structurizer that runs outside a driver: Mesa's pass is built with RADV. */
void require_structurizer(struct lf_context *ctx, const struct choice *choice);

/* The path of that pass as a plugin. It builds nothing, so a worker may call it. */
const char *find_mesa_plugin(struct lf_context *ctx);

#endif
