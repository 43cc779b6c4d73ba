/* SPDX-License-Identifier: MIT */

#include "spirv/apply/rewriter.h"

#include <string.h>

#include "spirv/module/limits.h"

static const SpvDecoration inherited_decorations[] = {
   SpvDecorationNonUniform,
   SpvDecorationRelaxedPrecision,
};

static bool
is_decoration(SpvOp op)
{
   return op == SpvOpDecorate || op == SpvOpDecorateId || op == SpvOpDecorateString;
}

static uint32_t
inherited_from(const struct lf_spv_rewriter *r, const uint32_t *decoration)
{
   if (lf_spv_op(decoration) == SpvOpGroupDecorate)
      return decoration[1] < r->module->bound ? r->inherited[decoration[1]] : 0;

   uint32_t bits = 0;
   for (size_t i = 0; i < LF_ARRAY_SIZE(inherited_decorations); i++)
      bits |= (decoration[2] == inherited_decorations[i]) << i;
   return bits;
}

static void
index_decorations(struct lf_context *ctx, struct lf_spv_rewriter *r)
{
   const struct lf_spv_module *module = r->module;
   lf_u32_vec targets = {0}, offsets = {0};

   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->globals) {
      const bool is_group = lf_spv_op(instruction) == SpvOpGroupDecorate;
      if (!is_group && !is_decoration(lf_spv_op(instruction)))
         continue;

      for (uint32_t word = 1 + is_group; word < (is_group ? lf_spv_length(instruction) : 2);
           word++) {
         if (instruction[word] >= module->bound)
            continue;
         r->inherited[instruction[word]] |= inherited_from(r, instruction);
         lf_push(ctx, &targets, instruction[word]);
         lf_push(ctx, &offsets, instruction - module->words);
      }
   }

   r->decorations = lf_buckets_create(ctx, NULL, targets.count, targets.data, module->bound);
   for (uint32_t i = 0; i < targets.count; i++)
      r->decorations.items[i] = offsets.data[r->decorations.items[i]];
}

struct lf_spv_rewriter
lf_spv_rewriter_create(struct lf_context *ctx, const struct lf_spv_module *module)
{
   struct lf_spv_rewriter r = {
      .module = module,
      .builder = lf_spv_builder_create(ctx, module->bound),
      .block_of = lf_new_unset(ctx, module->bound),
      .variable_of = lf_new_unset(ctx, module->bound),
      .inherited = lf_new(ctx, uint8_t, module->bound),
      .traits = lf_spv_find_traits(ctx, module),
   };

   /* These types may be declared only once. */
   lf_spv_foreach(instruction, module->globals, module->functions) {
      const SpvOp op = lf_spv_op(instruction);
      if (op == SpvOpTypeBool || op == SpvOpTypeInt || op == SpvOpTypeFloat ||
          op == SpvOpTypeVector)
         lf_spv_adopt_type(&r.builder, instruction);
   }
   index_decorations(ctx, &r);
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
lf_spv_id_for_copy(struct lf_spv_rewriter *rewriter, uint32_t origin)
{
   struct lf_spv_builder *b = &rewriter->builder;
   lf_u32_vec *out = &b->sections[LF_SPV_ANNOTATIONS];
   const struct lf_buckets *decorations = &rewriter->decorations;
   const uint32_t id = lf_spv_id(b);

   for (uint32_t i = decorations->first[origin]; i < decorations->first[origin + 1]; i++) {
      const uint32_t *decoration = rewriter->module->words + decorations->items[i];
      const uint32_t start = out->count;
      if (lf_spv_op(decoration) == SpvOpGroupDecorate) {
         lf_spv_write(b->ctx, out, SpvOpGroupDecorate, LF_WORDS(decoration[1], id));
      } else {
         lf_append(b->ctx, out, decoration, lf_spv_length(decoration));
         out->data[start + 1] = id;
      }
   }
   return id;
}

uint32_t
lf_spv_id_for_variable(struct lf_spv_rewriter *rewriter, uint32_t type)
{
   const uint32_t id = lf_spv_id(&rewriter->builder);
   if (lf_spv_traits(rewriter, type) & LF_SPV_ADDRESS)
      lf_spv_decorate(&rewriter->builder, id, LF_WORDS(SpvDecorationAliasedPointer));
   return id;
}

/* Unreachable blocks are dropped, and so are hints. */
static bool
is_dropped(const struct lf_spv_rewriter *rewriter, uint32_t id)
{
   const struct lf_spv_module *module = rewriter->module;
   return id < module->bound && module->definitions[id] &&
          (rewriter->block_of[id] == LF_SPV_DROPPED || id == module->hints ||
           lf_spv_is_hint(module, lf_spv_definition(module, id)));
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

   const bool has_target = op == SpvOpName || is_decoration(op);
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
   lf_append(ctx, &out, added[LF_SPV_CAPABILITIES].data, added[LF_SPV_CAPABILITIES].count);
   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->globals)
      copy_preamble_instruction(ctx, rewriter, instruction, &out);

   lf_append(ctx, &out, added[LF_SPV_ANNOTATIONS].data, added[LF_SPV_ANNOTATIONS].count);
   lf_append(ctx, &out, module->globals, module->functions - module->globals);
   lf_append(ctx, &out, added[LF_SPV_GLOBALS].data, added[LF_SPV_GLOBALS].count);
   lf_append(ctx, &out, added[LF_SPV_CODE].data, added[LF_SPV_CODE].count);
   lf_spv_check_limits(ctx, &out);
   return out;
}
