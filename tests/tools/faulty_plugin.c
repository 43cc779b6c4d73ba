/* SPDX-License-Identifier: MIT */

/* A plugin that is right for a graph of one block, and for any other goes wrong
 * in the way that FAULT names.
 */

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <leapfrog/plugin.h>

#ifndef FAULT
#define FAULT "plan"
#endif

#ifndef ABI
#define ABI LF_PLUGIN_ABI
#endif

static void
structurize(const struct lf_graph *graph, struct lf_plan_writer *out)
{
   const char *fault = graph->num_blocks > 1 ? FAULT : "";

   if (!strcmp(fault, "crash"))
      abort();
   if (!strcmp(fault, "hang"))
      sleep(1000);
   if (!strcmp(fault, "refusal"))
      out->fail(out, "too many blocks");

   out->emit(out, LF_OP_BLOCK, 0, 0);
   if (graph->num_blocks == 1)
      out->emit(out, LF_OP_LEAVE, 0, 0);
}

const struct lf_plugin lf_plugin = {.abi = ABI, .structurize = structurize};
