/* SPDX-License-Identifier: MIT */

#include "spirv/apply/transform.h"

#include "spirv/apply/apply.h"
#include "spirv/module/limits.h"
#include "structurize/plan/pin.h"
#include "structurize/print.h"

lf_u32_vec
lf_spv_structurize(struct lf_context *parent, const struct lf_spv_module *module,
                   const struct lf_structurizer *structurizer, bool guards_loops)
{
   struct lf_context *ctx = lf_bounded_create(parent, "structurizing");
   struct lf_spv_rewriter rewriter = lf_spv_rewriter_create(ctx, module);

   lf_spv_foreach(instruction, module->functions, module->end) {
      if (lf_spv_op(instruction) == SpvOpFunction) {
         struct lf_context *scratch = lf_scratch_create(ctx);
         const struct lf_spv_function function =
            lf_spv_read_function(scratch, module, instruction, rewriter.block_of);
         if (function.graph.num_blocks) {
            const struct lf_plan plan =
               lf_plan_graph(scratch, structurizer, &function.graph, &function.source);
            lf_spv_apply_plan(scratch, &rewriter, &function, &plan, guards_loops);
            instruction = function.end;
         }
         lf_scratch_free(scratch);
      }
      lf_append(ctx, &rewriter.builder.sections[LF_SPV_CODE], instruction,
                lf_spv_length(instruction));
   }

   const lf_u32_vec words = lf_spv_rewriter_finish(parent, &rewriter);
   lf_scratch_free(ctx);
   return words;
}

static void
print_name(struct lf_text *out, const char *name)
{
   if (name)
      lf_print(out, " ");
   for (const char *c = name; c && *c; c++)
      lf_print(out, "%c", (unsigned char)*c < ' ' ? '?' : *c);
}

void
lf_spv_print_plans(struct lf_text *out, const struct lf_spv_module *module,
                   const struct lf_structurizer *structurizer)
{
   struct lf_context *ctx = lf_bounded_create(out->ctx, "structurizing");
   const lf_spv_function_vec functions = lf_spv_read_functions(ctx, module);

   for (uint32_t i = 0; i < functions.count; i++) {
      const struct lf_spv_function *function = &functions.data[i];
      const struct lf_graph *graph = &function->graph;
      uint32_t *labels = lf_new(ctx, uint32_t, graph->num_blocks);

      for (uint32_t block = 0; block < graph->num_blocks; block++)
         labels[block] = function->blocks[block].label[1];
      lf_print(out, "%sfunction %%%u", i ? "\n" : "", function->start[2]);
      print_name(out, lf_spv_function_name(ctx, function));
      lf_print(out, "\n\n");
      lf_print_blocks(out, graph, labels, function->source.loop_merges);
      if (structurizer) {
         const struct lf_plan plan = lf_plan_graph(ctx, structurizer, graph, &function->source);
         lf_print_plan(out, graph, &plan);
      }
   }
   lf_scratch_free(ctx);
}

static void
require_no_pins(struct lf_context *parent, const struct lf_spv_module *module,
                const uint32_t *start, uint32_t *block_of)
{
   struct lf_context *ctx = lf_bounded_create(parent, "reading a function");
   const struct lf_spv_function function = lf_spv_read_function(ctx, module, start, block_of);
   const struct lf_pinned pinned =
      function.source.loop_merges
         ? lf_pin_blocks(ctx, &function.graph, function.source.loop_merges, true)
         : (struct lf_pinned){0};

   if (pinned.blocks.count) {
      lf_unsupported(ctx,
                     "block %%%u must run inside the loop that it leaves, which only its merge "
                     "instructions say",
                     function.blocks[pinned.blocks.data[0]].label[1]);
   }
   lf_scratch_free(ctx);
}

static bool
is_merge(const uint32_t *instruction)
{
   return lf_spv_op(instruction) == SpvOpLoopMerge || lf_spv_op(instruction) == SpvOpSelectionMerge;
}

/* Declares what the unstructured form needs, and returns the id of the hints' set, or 0. */
static uint32_t
declare_unstructured(struct lf_spv_builder *b, const struct lf_spv_module *module)
{
   lf_spv_extension(b, LF_SPV_UNSTRUCTURED);
   lf_spv_foreach(instruction, module->functions, module->end) {
      if (is_merge(instruction) && lf_spv_hint_of_merge(instruction)) {
         lf_spv_extension(b, LF_SPV_NON_SEMANTIC);
         return module->hints ? module->hints : lf_spv_import(b, LF_SPV_HINTS);
      }
   }
   return 0;
}

lf_u32_vec
lf_spv_unstructure(struct lf_context *ctx, const struct lf_spv_module *module)
{
   struct lf_spv_builder b = lf_spv_builder_create(ctx, module->bound);
   const uint32_t hints = module->is_unstructured ? 0 : declare_unstructured(&b, module);
   uint32_t *block_of = lf_new_unset(ctx, module->bound), void_type = 0;
   lf_u32_vec out = {0};

   lf_append(ctx, &out, module->words, LF_SPV_HEADER_WORDS);
   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->end) {
      const SpvOp op = lf_spv_op(instruction);
      if (op != SpvOpCapability) {
         lf_append(ctx, &out, b.sections[LF_SPV_EXTENSIONS].data,
                   b.sections[LF_SPV_EXTENSIONS].count);
         b.sections[LF_SPV_EXTENSIONS].count = 0;
      }

      if (op == SpvOpMemoryModel)
         lf_append(ctx, &out, b.sections[LF_SPV_IMPORTS].data, b.sections[LF_SPV_IMPORTS].count);
      else if (op == SpvOpTypeVoid)
         void_type = instruction[1];
      else if (op == SpvOpFunction)
         require_no_pins(ctx, module, instruction, block_of);

      if (module->is_unstructured || !is_merge(instruction))
         lf_append(ctx, &out, instruction, lf_spv_length(instruction));
      else if (lf_spv_hint_of_merge(instruction))
         lf_spv_write(ctx, &out, SpvOpExtInst,
                      LF_WORDS(void_type, lf_spv_id(&b), hints, lf_spv_hint_of_merge(instruction)));
   }
   out.data[3] = b.bound;
   lf_spv_check_limits(ctx, &out);
   return out;
}
