/* SPDX-License-Identifier: MIT */

/* What steers the layer, and what it writes. The commands use this header too. */

#ifndef LF_LAYER_VARIABLES_H
#define LF_LAYER_VARIABLES_H

#define LAYER_NAME "VK_LAYER_LEAPFROG_structurize"

#define LAYER_STRUCTURIZER "LEAPFROG_LAYER_STRUCTURIZER"
#define LAYER_MESA_PLUGIN  "LEAPFROG_LAYER_MESA_PLUGIN"
#define LAYER_ALL          "LEAPFROG_LAYER_ALL"
#define LAYER_DUMP         "LEAPFROG_LAYER_DUMP"
#define LAYER_TIMES        "LEAPFROG_LAYER_TIMES"
#define LAYER_PIPELINES    "LEAPFROG_LAYER_PIPELINES"

/* The first line of a device's file of times. docs/timing.md has the others. */
#define LAYER_TIMES_FORMAT "leapfrog-times 1"

#endif
