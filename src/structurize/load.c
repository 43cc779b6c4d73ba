/* SPDX-License-Identifier: MIT */

/* Loads a plugin from its file. The library leaves that to its caller. */

#include <dlfcn.h>

#include "structurize/structurize.h"

struct lf_structurizer
lf_load_plugin(struct lf_context *ctx, const char *name, const char *path)
{
   void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
   if (!library)
      lf_fail(ctx, LF_ERROR_PLUGIN, "cannot load the plugin: %s", dlerror());

   const struct lf_plugin *plugin = dlsym(library, "lf_plugin");
   if (!plugin)
      lf_fail(ctx, LF_ERROR_PLUGIN, "%s is not a plugin: it does not define lf_plugin", path);
   return lf_adopt_plugin(ctx, name, plugin);
}
