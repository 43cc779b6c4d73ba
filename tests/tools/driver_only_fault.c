/* SPDX-License-Identifier: MIT */

/* The example plugin, as one that gives up only when a driver calls it. */

#include <dlfcn.h>
#include <string.h>

#include <leapfrog/plugin.h>

/* The example's lf_plugin, renamed by the build. */
extern const struct lf_plugin sweep;

static void
structurize(const struct lf_graph *graph, struct lf_plan_writer *out)
{
   Dl_info caller;
   if (dladdr(__builtin_return_address(0), &caller) && strstr(caller.dli_fname, "libvulkan"))
      out->fail(out, "not in a driver");
   else
      sweep.structurize(graph, out);
}

const struct lf_plugin lf_plugin = {
   .abi = LF_PLUGIN_ABI,
   .flags = LF_PLUGIN_IGNORES_CONVERGENCE,
   .structurize = structurize,
};
