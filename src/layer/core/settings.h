/* SPDX-License-Identifier: MIT */

/* The environment's choices. They are read once, and then never change. */

#ifndef LF_LAYER_CORE_SETTINGS_H
#define LF_LAYER_CORE_SETTINGS_H

#include <limits.h>

#include "layer/core/blake3.h"
#include "leapfrog/leapfrog.h"

struct layer_settings {
   const char *structurizer; /* as `driverInfo` names it, or NULL for `source` */
   struct lf_options options;
   bool takes_all, times_pipelines;
   char dump[PATH_MAX], times[PATH_MAX]; /* folders, or empty */

   /* It differs if the driver may be given other code for the same module. */
   struct layer_hash key;
};

/* NULL if a variable is wrong, which has then been said. */
const struct layer_settings *layer_settings(void);

/* Prints one line on standard error. */
void layer_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
