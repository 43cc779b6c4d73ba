/* SPDX-License-Identifier: MIT */

/* A plugin that is right for a graph of one block, and for any other goes wrong
 * in the way that FAULT names.
 */

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <leapfrog/plugin.h>

#ifndef FAULT
#define FAULT "plan"
#endif

#ifndef ABI
#define ABI LF_PLUGIN_ABI
#endif

static void
take_a_gibibyte(void)
{
   for (int i = 0; i < 1024; i++) {
      if (mmap(NULL, 1 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0) ==
          MAP_FAILED)
         abort();
   }
}

static void
structurize(const struct lf_graph *graph, struct lf_plan_writer *out)
{
   out->emit(out, LF_OP_BLOCK, 0, 0);
   if (graph->num_blocks == 1)
      out->emit(out, LF_OP_LEAVE, 0, 0);
   else if (!strcmp(FAULT, "crash"))
      abort();
   else if (!strcmp(FAULT, "greed"))
      take_a_gibibyte();
   else if (!strcmp(FAULT, "hang"))
      sleep(1000);
   else if (!strcmp(FAULT, "refusal"))
      out->fail(out, "too many blocks");
}

const struct lf_plugin lf_plugin = {.abi = ABI, .structurize = structurize};
