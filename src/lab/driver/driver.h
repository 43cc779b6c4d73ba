/* SPDX-License-Identifier: MIT */

/* The patched Mesa, and the environment that steers it. */

#ifndef LF_LAB_DRIVER_DRIVER_H
#define LF_LAB_DRIVER_DRIVER_H

#include "base/context.h"

#define DEFAULT_GPU    "navi21"
#define DEFAULT_ADRENO "a630"

enum driver {
   DRIVER_RADV,
   DRIVER_LAVAPIPE,
   DRIVER_TURNIP,
};

/* The chips that the shims can simulate. */
extern const char *const simulated_gpus[];
extern const size_t num_simulated_gpus;

/* The driver for one of those. For NULL, which is the machine's own GPU, it is RADV. */
enum driver driver_of_gpu(const char *gpu);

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
   const char *gpu; /* a chip to simulate, or NULL */
   const struct choice *structurizer;
   bool takes_all;       /* structured modules too */
   bool may_fall_back;   /* to another structurizer, if this one fails */
   bool is_for_program;  /* a user's, which may have 32 bits or be in a container */
   const char *folder;   /* from require_tree(), or NULL for our own drivers */
   const char *manifest; /* of any other driver, to use instead of the folder's */
};

/* Otherwise it stands for the patched RADV, or below the layer for the machine's own driver. */
static inline bool
names_a_driver(const struct driver_setup *setup)
{
   return setup->is_lavapipe || setup->gpu || setup->folder || setup->manifest;
}

/* Returns the absolute path of the manifest that the setup uses, or fails. In a checkout it first
 * has the driver and its shim built, which may take minutes. So call it before starting a worker,
 * whose time and memory are limited. It does not read the setup's structurizer.
 */
const char *find_manifest(struct lf_context *ctx, const struct driver_setup *setup);

/* The same for one of our own drivers. */
const char *require_driver(struct lf_context *ctx, enum driver driver);

/* The same for a structurizer that runs outside a driver: Mesa's pass is built with RADV. */
void require_structurizer(struct lf_context *ctx, const struct choice *choice);

/* Builds the driver from a user's checkout of Mesa, as it is now. Returns the folder of the result,
 * which is laid out as that of our own drivers. Only with `needs_patches` does it have the
 * structurizers.
 */
const char *require_tree(struct lf_context *ctx, const char *tree, enum driver driver,
                         bool needs_patches);

/* A line that says what the setup's driver was built from, or NULL if that is not known. */
const char *find_origin(struct lf_context *ctx, const struct driver_setup *setup);

/* Whether the setup's driver is known to have assertions, and so to validate NIR. */
bool has_assertions(struct lf_context *ctx, const struct driver_setup *setup);

/* Sets this process's environment. It takes effect in a program that it starts. After
 * find_manifest() it builds nothing.
 */
void select_driver(struct lf_context *ctx, const struct driver_setup *setup);

/* The path of Mesa's pass as a plugin. It builds nothing, so a worker may call it. */
const char *find_mesa_plugin(struct lf_context *ctx);

/* The path of the OpenCL compiler that was built with the setup's driver, or NULL. */
const char *find_opencl_compiler(struct lf_context *ctx, const struct driver_setup *setup);

#endif
