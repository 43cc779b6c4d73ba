/* SPDX-License-Identifier: MIT */

#include "nir_bridge/apply/bridge.h"

static uint32_t
hint_flags(const nir_jump_instr *jump)
{
   return (jump->loop_control == nir_loop_control_unroll ? LF_BLOCK_UNROLL : 0) |
          (jump->loop_control == nir_loop_control_dont_unroll ? LF_BLOCK_DONT_UNROLL : 0) |
          (jump->selection_control == nir_selection_control_flatten ? LF_BLOCK_FLATTEN : 0) |
          (jump->selection_control == nir_selection_control_dont_flatten ? LF_BLOCK_DONT_FLATTEN
                                                                         : 0);
}

void
lf_nir_read_hints(struct lf_context *ctx, struct lf_nir_function *function)
{
   uint32_t *merges = lf_new_unset(ctx, function->graph.num_blocks);

   for (uint32_t i = 0; i < function->graph.num_blocks; i++) {
      const nir_jump_instr *jump = lf_nir_jump(function->blocks[i]);
      function->flags[i] |= hint_flags(jump);
      if (!jump->loop_merge)
         continue;

      function->source.loop_merges = merges;
      if (jump->loop_merge != function->impl->end_block)
         merges[i] = jump->loop_merge->index;
   }
}
