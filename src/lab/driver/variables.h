/* SPDX-License-Identifier: MIT */

/* This process's environment. */

#ifndef LF_LAB_DRIVER_VARIABLES_H
#define LF_LAB_DRIVER_VARIABLES_H

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"

/* NULL removes the variable. */
static inline void
set_variable(struct lf_context *ctx, const char *name, const char *value)
{
   if (value ? setenv(name, value, true) : unsetenv(name))
      lf_fail(ctx, LF_ERROR_MEMORY, "cannot set %s: %s", name, strerror(errno));
}

#endif
