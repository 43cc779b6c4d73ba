/* SPDX-License-Identifier: MIT */

/* Cuts a function into blocks and reads its graph. */

#include "spirv/module/function.h"

#include "structurize/graph/limits.h"

struct reader {
   struct lf_context *ctx;
   const struct lf_spv_module *module;
   struct lf_spv_function function;
   uint32_t *block_of;

   LF_VEC(struct lf_spv_block) blocks;
   lf_u32_vec targets; /* of the terminator at hand */
};

static bool
is_terminator(SpvOp op)
{
   return op == SpvOpBranch || op == SpvOpBranchConditional || op == SpvOpSwitch ||
          op == SpvOpReturn || op == SpvOpReturnValue || op == SpvOpUnreachable ||
          op == SpvOpKill || op == SpvOpTerminateInvocation || op == SpvOpIgnoreIntersectionKHR ||
          op == SpvOpTerminateRayKHR || op == SpvOpEmitMeshTasksEXT;
}

/* Optimizers leave debug information between blocks, and after the last one. */
static bool
may_stand_outside(const struct reader *r, const uint32_t *instruction)
{
   const SpvOp op = lf_spv_op(instruction);
   if (op == SpvOpFunction || op == SpvOpFunctionParameter)
      return !r->blocks.count;
   return op == SpvOpLine || op == SpvOpNoLine || (op == SpvOpExtInst && !r->blocks.count) ||
          lf_spv_is_debug_info(r->module, instruction);
}

static void
cut_blocks(struct reader *r)
{
   struct lf_spv_block block = {0};
   const uint32_t *at = r->function.start;

   for (; lf_spv_op(at) != SpvOpFunctionEnd; at += lf_spv_length(at)) {
      const SpvOp op = lf_spv_op(at);
      if (op == SpvOpLabel) {
         if (block.label)
            break;
         block.label = at;
         block.lead = block.lead ? block.lead : at;
         r->block_of[at[1]] = r->blocks.count;
      } else if (!block.label) {
         if (!may_stand_outside(r, at))
            lf_malformed(r->ctx, "an %s stands outside any block", lf_spv_opcode(op)->name);
      } else if (op == SpvOpLoopMerge || op == SpvOpSelectionMerge) {
         block.merge = at;
      } else if (is_terminator(op)) {
         block.terminator = at;
         lf_push(r->ctx, &r->blocks, block);
         lf_check_num_blocks(r->ctx, r->blocks.count);
         block = (struct lf_spv_block){.lead = at + lf_spv_length(at)};
      }
   }

   if (block.label)
      lf_malformed(r->ctx, "block %%%u has no terminator", block.label[1]);
   r->function.tail = block.lead;
   r->function.end = at;
}

static uint32_t
block_with_label(const struct reader *r, uint32_t id)
{
   const uint32_t *label = lf_spv_definition(r->module, id);
   if (lf_spv_op(label) != SpvOpLabel || label < r->function.start || label > r->function.end)
      lf_malformed(r->ctx, "%%%u is used as a label, but is no block of that function", id);
   return r->block_of[id];
}

uint32_t
lf_spv_case_words(const struct lf_spv_module *module, const uint32_t *terminator)
{
   const uint32_t *type = lf_spv_type_of(module, terminator[1]);
   if (lf_spv_op(type) != SpvOpTypeInt)
      lf_malformed(module->ctx, "an OpSwitch selects on %%%u, which is no integer", terminator[1]);

   const uint32_t words = type[2] > 32 ? 2 : 1;
   if ((lf_spv_length(terminator) - 3) % (words + 1))
      lf_malformed(module->ctx, "the OpSwitch on %%%u has a case without a label", terminator[1]);
   return words;
}

static void
list_targets(struct reader *r, const uint32_t *terminator)
{
   uint32_t first = 2, end = 0, stride = 1;

   if (lf_spv_op(terminator) == SpvOpBranch) {
      first = 1;
      end = 2;
   } else if (lf_spv_op(terminator) == SpvOpBranchConditional) {
      end = 4;
   } else if (lf_spv_op(terminator) == SpvOpSwitch) {
      end = lf_spv_length(terminator);
      stride += lf_spv_case_words(r->module, terminator);
   }

   r->targets.count = 0;
   for (uint32_t word = first; word < end; word += stride)
      lf_push(r->ctx, &r->targets, block_with_label(r, terminator[word]));
}

static void
drop_unreachable(struct reader *r)
{
   bool *reached = lf_new(r->ctx, bool, r->blocks.count);
   lf_u32_vec work = {0};

   reached[0] = true;
   lf_push(r->ctx, &work, 0);
   while (work.count) {
      list_targets(r, r->blocks.data[lf_pop(&work)].terminator);
      for (uint32_t i = 0; i < r->targets.count; i++) {
         const uint32_t target = r->targets.data[i];
         if (target == 0)
            lf_malformed(r->ctx, "a branch leads to %%%u, the first block of its function",
                         r->blocks.data[0].label[1]);
         if (!reached[target])
            lf_push(r->ctx, &work, target);
         reached[target] = true;
      }
   }

   uint32_t kept = 0;
   for (uint32_t i = 0; i < r->blocks.count; i++) {
      const struct lf_spv_block block = r->blocks.data[i];
      lf_spv_foreach(instruction, block.lead, block.terminator) {
         const uint32_t id = lf_spv_result(instruction);
         if (id)
            r->block_of[id] = reached[i] ? kept : LF_SPV_DROPPED;
      }
      if (reached[i])
         r->blocks.data[kept++] = block;
   }
   r->blocks.count = kept;
}

static bool
is_convergent(const struct lf_spv_module *module, const uint32_t *instruction)
{
   return lf_spv_opcode(lf_spv_op(instruction))->is_convergent ||
          lf_spv_is_from_set(module, instruction, "SPV_AMD_shader_ballot");
}

enum lf_spv_hint
lf_spv_hint_of_merge(const uint32_t *merge)
{
   if (lf_spv_op(merge) == SpvOpLoopMerge) {
      return merge[3] & SpvLoopControlDontUnrollMask ? LF_SPV_HINT_DONT_UNROLL
             : merge[3] & SpvLoopControlUnrollMask   ? LF_SPV_HINT_UNROLL
                                                     : 0;
   }
   return merge[2] & SpvSelectionControlDontFlattenMask ? LF_SPV_HINT_DONT_FLATTEN
          : merge[2] & SpvSelectionControlFlattenMask   ? LF_SPV_HINT_FLATTEN
                                                        : 0;
}

static uint32_t
hint_flag(uint32_t hint)
{
   static const uint32_t flags[] = {
      [LF_SPV_HINT_UNROLL] = LF_BLOCK_UNROLL,
      [LF_SPV_HINT_DONT_UNROLL] = LF_BLOCK_DONT_UNROLL,
      [LF_SPV_HINT_FLATTEN] = LF_BLOCK_FLATTEN,
      [LF_SPV_HINT_DONT_FLATTEN] = LF_BLOCK_DONT_FLATTEN,
   };
   return hint < LF_ARRAY_SIZE(flags) ? flags[hint] : 0;
}

static uint32_t
count_repeats(const struct reader *r, const uint32_t *phi)
{
   uint32_t count = 0;
   for (uint32_t word = 5; word < lf_spv_length(phi); word += 2)
      count += phi[word] == phi[word - 2] && phi[word] < r->module->bound &&
               r->block_of[phi[word]] != LF_NONE;
   return count;
}

static bool
is_numbered(const struct reader *r, const uint32_t *terminator, uint32_t num_successors)
{
   if (lf_spv_op(terminator) != SpvOpSwitch || lf_spv_case_words(r->module, terminator) != 1 ||
       num_successors != r->targets.count)
      return false;

   for (uint32_t word = 5; word < lf_spv_length(terminator); word += 2) {
      if (terminator[word] != terminator[word - 2] + 1)
         return false;
   }
   return lf_spv_type_of(r->module, terminator[1])[2] == 32;
}

static void
build_graph(struct reader *r)
{
   struct lf_graph_builder builder = {.ctx = r->ctx};
   uint32_t *listed_by = lf_new_unset(r->ctx, r->blocks.count);
   uint32_t *loop_merges = lf_new_unset(r->ctx, r->blocks.count);
   uint32_t *repeats = lf_new(r->ctx, uint32_t, r->blocks.count);
   bool *numbered = lf_new(r->ctx, bool, r->blocks.count);

   for (uint32_t i = 0; i < r->blocks.count; i++) {
      const struct lf_spv_block *block = &r->blocks.data[i];
      uint32_t flags = block->merge ? hint_flag(lf_spv_hint_of_merge(block->merge)) : 0, size = 0;
      lf_spv_foreach(instruction, block->label, block->terminator) {
         flags |= is_convergent(r->module, instruction) ? LF_BLOCK_CONVERGENT : 0;
         flags |= lf_spv_is_hint(r->module, instruction) ? hint_flag(instruction[4]) : 0;
         repeats[i] += lf_spv_op(instruction) == SpvOpPhi ? count_repeats(r, instruction) : 0;
         size += !lf_spv_is_debug_info(r->module, instruction);
      }
      lf_graph_add_block(&builder, flags, size);

      const uint32_t first_edge = builder.successors.count;
      list_targets(r, block->terminator);
      for (uint32_t k = 0; k < r->targets.count; k++) {
         if (listed_by[r->targets.data[k]] != i)
            lf_graph_add_edge(&builder, r->targets.data[k]);
         listed_by[r->targets.data[k]] = i;
      }
      numbered[i] = is_numbered(r, block->terminator, builder.successors.count - first_edge);

      if (block->merge && lf_spv_op(block->merge) == SpvOpLoopMerge) {
         const uint32_t merge = block_with_label(r, block->merge[1]);
         loop_merges[i] = merge == LF_SPV_DROPPED ? LF_NONE : merge;
      }
   }

   r->function.graph = lf_graph_finish(&builder);
   r->function.source = (struct lf_source){
      .loop_merges = r->module->is_unstructured ? NULL : loop_merges,
      .repeats = repeats,
      .is_numbered = numbered,
      .num_blocks = r->blocks.count,
      .default_is_first = true,
   };
}

struct lf_spv_function
lf_spv_read_function(struct lf_context *ctx, const struct lf_spv_module *module,
                     const uint32_t *start, uint32_t *block_of)
{
   struct reader r = {
      .ctx = ctx,
      .module = module,
      .function = {.module = module, .start = start, .block_of = block_of},
      .block_of = block_of,
   };

   cut_blocks(&r);
   if (r.blocks.count) {
      drop_unreachable(&r);
      build_graph(&r);
   }
   r.function.blocks = r.blocks.data;
   return r.function;
}

lf_spv_function_vec
lf_spv_read_functions(struct lf_context *ctx, const struct lf_spv_module *module)
{
   uint32_t *block_of = lf_new_unset(ctx, module->bound);
   lf_spv_function_vec functions = {0};

   lf_spv_foreach(instruction, module->functions, module->end) {
      if (lf_spv_op(instruction) != SpvOpFunction)
         continue;
      const struct lf_spv_function function =
         lf_spv_read_function(ctx, module, instruction, block_of);
      if (function.graph.num_blocks)
         lf_push(ctx, &functions, function);
   }
   return functions;
}

const char *
lf_spv_function_name(struct lf_context *ctx, const struct lf_spv_function *function)
{
   const struct lf_spv_module *module = function->module;

   lf_spend(ctx, module->globals - module->words);
   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->globals) {
      const SpvOp op = lf_spv_op(instruction);
      const uint32_t at = op == SpvOpEntryPoint ? 2 : 1;
      if ((op == SpvOpEntryPoint || op == SpvOpName) && instruction[at] == function->start[2])
         return lf_spv_string(module, instruction, at + 1);
   }
   return NULL;
}
