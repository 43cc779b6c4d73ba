/* SPDX-License-Identifier: MIT */

/* An example of a structurizer as a plugin. It needs only the one header:
 *
 *    cc -shared -fPIC -Iinclude examples/plugin/sweep.c -o sweep.so
 *    ./leapfrog ab examples -s levels,./sweep.so
 *
 * It sweeps down the blocks, and runs each one for the lanes that want it next.
 * A lane that wants an earlier block waits for another sweep.
 *
 *    next = 0
 *    loop {
 *       if (next == 0) { block 0; next = ... }
 *       if (next == 1) { block 1; next = ...; if that is 0 or 1, continue }
 *       ...
 *    }
 */

#include <leapfrog/plugin.h>

/* The number of the one selector. */
#define NEXT 0

static void
emit_edge(struct lf_plan_writer *out, uint32_t from, uint32_t to)
{
   out->emit(out, LF_OP_SET, NEXT, to);
   if (to <= from)
      out->emit(out, LF_OP_CONTINUE, 0, 0);
}

/* What follows a block depends on how many successors it has. */
static void
emit_branch(struct lf_plan_writer *out, const struct lf_graph *graph, uint32_t block)
{
   const uint32_t *successors = graph->successors + graph->first_edge[block];
   const uint32_t count = graph->first_edge[block + 1] - graph->first_edge[block];

   if (count == 0) {
      out->emit(out, LF_OP_LEAVE, block, 0);
   } else if (count == 1) {
      emit_edge(out, block, successors[0]);
   } else if (count == 2) {
      out->emit(out, LF_OP_IF, block, 0);
      emit_edge(out, block, successors[0]);
      out->emit(out, LF_OP_ELSE, 0, 0);
      emit_edge(out, block, successors[1]);
      out->emit(out, LF_OP_END, 0, 0);
   } else {
      out->emit(out, LF_OP_SWITCH, block, 0);
      for (uint32_t i = 0; i < count; i++) {
         out->emit(out, LF_OP_CASE, i, 0);
         emit_edge(out, block, successors[i]);
      }
      out->emit(out, LF_OP_END, 0, 0);
   }
}

static void
structurize(const struct lf_graph *graph, struct lf_plan_writer *out)
{
   out->emit(out, LF_OP_SET, NEXT, 0);
   out->emit(out, LF_OP_LOOP, LF_NONE, 0);

   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      out->emit(out, LF_OP_IF_EQUAL, NEXT, block);
      out->emit(out, LF_OP_BLOCK, block, 0);
      emit_branch(out, graph, block);
      out->emit(out, LF_OP_END, 0, 0);
   }

   out->emit(out, LF_OP_END, 0, 0);
}

/* Lanes that leave a loop at different times run what follows it in different
 * sweeps. Without the flag, the verifier would refuse such a plan wherever that
 * code is convergent.
 */
const struct lf_plugin lf_plugin = {
   .abi = LF_PLUGIN_ABI,
   .flags = LF_PLUGIN_IGNORES_CONVERGENCE | LF_PLUGIN_TAKES_SWITCHES,
   .structurize = structurize,
};
