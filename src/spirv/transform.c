/* SPDX-License-Identifier: MIT */

#include "spirv/transform.h"

#include "spirv/apply.h"
#include "structurize/pin.h"

lf_u32_vec
lf_spv_structurize(struct lf_context *ctx, const struct lf_spv_module *module,
                   const struct lf_structurizer *structurizer)
{
   struct lf_spv_rewriter rewriter = lf_spv_rewriter_create(ctx, module);

   lf_spv_foreach(instruction, module->functions, module->end) {
      if (lf_spv_op(instruction) == SpvOpFunction) {
         struct lf_context *scratch = lf_scratch_create(ctx);
         const struct lf_spv_function function =
            lf_spv_read_function(scratch, module, instruction, rewriter.block_of);
         if (function.graph.num_blocks) {
            const struct lf_plan plan =
               lf_structurize(scratch, structurizer, &function.graph, function.loop_merges);
            lf_spv_apply_plan(scratch, &rewriter, &function, &plan);
            instruction = function.end;
         }
         lf_scratch_free(scratch);
      }
      lf_append(ctx, &rewriter.builder.sections[LF_SPV_CODE], instruction,
                lf_spv_length(instruction));
   }
   return lf_spv_rewriter_finish(&rewriter);
}

static void
require_no_pins(struct lf_context *ctx, const struct lf_spv_module *module, const uint32_t *start,
                uint32_t *block_of)
{
   const struct lf_spv_function function = lf_spv_read_function(ctx, module, start, block_of);
   if (!function.loop_merges)
      return;

   const struct lf_pinned pinned = lf_pin_blocks(ctx, &function.graph, function.loop_merges);
   if (pinned.blocks.count) {
      lf_unsupported(ctx,
                     "block %%%u must run inside the loop that it leaves, which only its merge "
                     "instructions say",
                     function.blocks[pinned.blocks.data[0]].label[1]);
   }
}

lf_u32_vec
lf_spv_unstructure(struct lf_context *ctx, const struct lf_spv_module *module)
{
   uint32_t *block_of = lf_new_unset(ctx, module->bound);
   bool is_declared = module->is_unstructured;
   lf_u32_vec out = {0};

   lf_append(ctx, &out, module->words, LF_SPV_HEADER_WORDS);
   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->end) {
      const SpvOp op = lf_spv_op(instruction);
      if (!is_declared && op != SpvOpCapability) {
         lf_spv_write(ctx, &out, SpvOpExtension, NULL, 0);
         lf_spv_extend_string(ctx, &out, out.count - 1, LF_SPV_UNSTRUCTURED);
         is_declared = true;
      }
      if (op == SpvOpFunction)
         require_no_pins(ctx, module, instruction, block_of);
      if (module->is_unstructured || (op != SpvOpLoopMerge && op != SpvOpSelectionMerge))
         lf_append(ctx, &out, instruction, lf_spv_length(instruction));
   }
   return out;
}
