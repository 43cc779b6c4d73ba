/* SPDX-License-Identifier: MIT */

#include "spirv/rewriter.h"

#include <string.h>

static const SpvDecoration inherited_decorations[] = {
   SpvDecorationNonUniform,
   SpvDecorationRelaxedPrecision,
};

struct lf_spv_rewriter
lf_spv_rewriter_create(struct lf_context *ctx, const struct lf_spv_module *module)
{
   struct lf_spv_rewriter r = {
      .module = module,
      .builder = lf_spv_builder_create(ctx, module->bound),
      .block_of = lf_new_unset(ctx, module->bound),
      .variable_of = lf_new_unset(ctx, module->bound),
      .inherited = lf_new(ctx, uint8_t, module->bound),
   };

   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->functions) {
      const SpvOp op = lf_spv_op(instruction);
      if (op == SpvOpTypeBool || op == SpvOpTypeInt)
         lf_spv_adopt_type(&r.builder, instruction);
      if (op != SpvOpDecorate || instruction[1] >= module->bound)
         continue;

      for (size_t i = 0; i < LF_ARRAY_SIZE(inherited_decorations); i++)
         r.inherited[instruction[1]] |= (instruction[2] == inherited_decorations[i]) << i;
   }
   return r;
}

uint32_t
lf_spv_id_like(struct lf_spv_rewriter *rewriter, uint32_t origin)
{
   const uint32_t id = lf_spv_id(&rewriter->builder);
   for (size_t i = 0; i < LF_ARRAY_SIZE(inherited_decorations); i++) {
      if (rewriter->inherited[origin] & 1 << i)
         lf_spv_decorate(&rewriter->builder, id, LF_WORDS(inherited_decorations[i]));
   }
   return id;
}

uint32_t
lf_spv_id_for_variable(struct lf_spv_rewriter *rewriter, uint32_t type)
{
   const uint32_t id = lf_spv_id(&rewriter->builder);
   if (type >= rewriter->module->bound)
      return id;

   /* A variable that holds a buffer's address must say whether it may alias. */
   const uint32_t *held = lf_spv_definition(rewriter->module, type);
   if (lf_spv_op(held) == SpvOpTypePointer && held[2] == SpvStorageClassPhysicalStorageBuffer)
      lf_spv_decorate(&rewriter->builder, id, LF_WORDS(SpvDecorationAliasedPointer));
   return id;
}

static bool
is_dropped(const struct lf_spv_rewriter *rewriter, uint32_t id)
{
   return id < rewriter->module->bound && rewriter->block_of[id] == LF_SPV_DROPPED;
}

/* Whether it is there only for the unstructured form. */
static bool
is_spent(struct lf_context *ctx, const struct lf_spv_module *module, const uint32_t *instruction)
{
   if (lf_spv_op(instruction) == SpvOpExtInstImport)
      return instruction[1] == module->hints;
   if (lf_spv_op(instruction) != SpvOpExtension || !module->hints ||
       strcmp(lf_spv_string(module, instruction, 1), LF_SPV_NON_SEMANTIC) != 0)
      return lf_spv_is_unstructured_extension(module, instruction);

   lf_spend(ctx, module->globals - instruction);
   lf_spv_foreach(other, instruction, module->globals) {
      if (lf_spv_op(other) == SpvOpExtInstImport && other[1] != module->hints &&
          strstr(lf_spv_string(module, other, 2), "NonSemantic."))
         return false;
   }
   return true;
}

static void
copy_preamble_instruction(struct lf_context *ctx, const struct lf_spv_rewriter *rewriter,
                          const uint32_t *instruction, lf_u32_vec *out)
{
   const SpvOp op = lf_spv_op(instruction);

   if (op == SpvOpGroupDecorate) {
      const uint32_t start = out->count;
      lf_spv_write(ctx, out, op, NULL, 0);
      for (uint32_t word = 1; word < lf_spv_length(instruction); word++)
         lf_spv_extend(ctx, out, start, &instruction[word],
                       !is_dropped(rewriter, instruction[word]));
      return;
   }

   const bool has_target =
      op == SpvOpName || op == SpvOpDecorate || op == SpvOpDecorateId || op == SpvOpDecorateString;
   if (has_target ? !is_dropped(rewriter, instruction[1])
                  : !is_spent(rewriter->builder.ctx, rewriter->module, instruction))
      lf_append(ctx, out, instruction, lf_spv_length(instruction));
}

lf_u32_vec
lf_spv_rewriter_finish(struct lf_context *ctx, struct lf_spv_rewriter *rewriter)
{
   const struct lf_spv_module *module = rewriter->module;
   const lf_u32_vec *added = rewriter->builder.sections;
   lf_u32_vec out = {0};

   lf_append(
      ctx, &out,
      LF_WORDS(SpvMagicNumber, module->words[1], module->words[2], rewriter->builder.bound, 0));
   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->globals)
      copy_preamble_instruction(ctx, rewriter, instruction, &out);

   lf_append(ctx, &out, added[LF_SPV_ANNOTATIONS].data, added[LF_SPV_ANNOTATIONS].count);
   lf_append(ctx, &out, module->globals, module->functions - module->globals);
   lf_append(ctx, &out, added[LF_SPV_GLOBALS].data, added[LF_SPV_GLOBALS].count);
   lf_append(ctx, &out, added[LF_SPV_CODE].data, added[LF_SPV_CODE].count);
   return out;
}
