/* SPDX-License-Identifier: MIT */

/* Our Vulkan layer, and the environment that turns it on. */

#ifndef LF_LAB_DRIVER_LAYER_H
#define LF_LAB_DRIVER_LAYER_H

#include "lab/driver/driver.h"

struct layer_setup {
   const struct choice *structurizer;
   bool takes_all;
   const char *dump, *times; /* absolute paths of folders, or NULL */
   bool times_pipelines;
};

/* Fails unless the layer and the structurizer are there. In a checkout it may build Mesa's pass. */
void require_layer(struct lf_context *ctx, const struct choice *choice);

/* Sets this process's environment. It takes effect in a program that it starts. */
void select_layer(struct lf_context *ctx, const struct layer_setup *setup);

/* The same for the driver below the layer, which then leaves each module as it is. It does nothing
 * unless the setup names a driver.
 */
void select_driver_below(struct lf_context *ctx, struct driver_setup setup);

#endif
