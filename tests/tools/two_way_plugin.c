/* SPDX-License-Identifier: MIT */

/* The example plugin, as one that relies on the driver's promise of two successors. */

#include <leapfrog/plugin.h>

#ifndef FLAGS
#define FLAGS 0
#endif

/* The example's lf_plugin, renamed by the build. */
extern const struct lf_plugin sweep;

static void
structurize(const struct lf_graph *graph, struct lf_plan_writer *out)
{
   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      if (graph->first_edge[block + 1] - graph->first_edge[block] > 2) {
         out->fail(out, "a block has more than two successors");
         return;
      }
   }
   sweep.structurize(graph, out);
}

const struct lf_plugin lf_plugin = {
   .abi = LF_PLUGIN_ABI,
   .flags = LF_PLUGIN_IGNORES_CONVERGENCE | FLAGS,
   .structurize = structurize,
};
