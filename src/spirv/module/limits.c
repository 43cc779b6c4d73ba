/* SPDX-License-Identifier: MIT */

#include "spirv/module/limits.h"

#include "spirv/module/function.h"
#include "structurize/plan/plan.h"

#define MAX_GLOBAL_VARIABLES 65535
#define MAX_LOCAL_VARIABLES  524287

/* Instructions that end in a list of one word for each item. */
static const struct {
   SpvOp op;
   uint32_t first_word, limit;
   const char *items;
} lists[] = {
   {SpvOpTypeStruct, 2, 16383, "members in a struct"},
   {SpvOpTypeFunction, 3, 255, "parameters of a function"},
   {SpvOpAccessChain, 4, 255, "indices in an access chain"},
   {SpvOpInBoundsAccessChain, 4, 255, "indices in an access chain"},
   {SpvOpCompositeExtract, 4, 255, "indices into a composite"},
   {SpvOpCompositeInsert, 5, 255, "indices into a composite"},
};

static void
check(struct lf_context *ctx, uint32_t count, uint32_t limit, const char *items)
{
   if (count > limit)
      lf_fail(ctx, LF_ERROR_LIMIT, "the result would have %u %s, and SPIR-V allows %u", count,
              items, limit);
}

/* A case has two words or three, by the type of the selector. */
static void
check_long_switches(struct lf_context *parent, const lf_u32_vec *words)
{
   struct lf_context *ctx = lf_scratch_create(parent);
   const struct lf_spv_module module = lf_spv_parse(ctx, lf_spv_bytes(words));

   lf_spv_foreach(instruction, module.functions, module.end) {
      if (lf_spv_op(instruction) == SpvOpSwitch) {
         const uint32_t case_words = lf_spv_case_words(&module, instruction) + 1;
         check(ctx, (lf_spv_length(instruction) - 3) / case_words, LF_MAX_CASES,
               "cases in a switch");
      }
   }
   lf_scratch_free(ctx);
}

void
lf_spv_check_limits(struct lf_context *ctx, const lf_u32_vec *words)
{
   uint32_t num_globals = 0, num_locals = 0;
   bool has_long_switch = false;

   lf_spv_foreach(instruction, words->data + LF_SPV_HEADER_WORDS, words->data + words->count) {
      const SpvOp op = lf_spv_op(instruction);
      const uint32_t length = lf_spv_length(instruction);

      if (lf_spv_is_variable(instruction)) {
         num_locals += instruction[3] == SpvStorageClassFunction;
         num_globals += instruction[3] != SpvStorageClassFunction;
      }
      has_long_switch |= op == SpvOpSwitch && length > 3 + 2 * LF_MAX_CASES;

      for (size_t i = 0; length > 255 && i < LF_ARRAY_SIZE(lists); i++) {
         if (lists[i].op == op)
            check(ctx, length - lists[i].first_word, lists[i].limit, lists[i].items);
      }
   }

   check(ctx, num_globals, MAX_GLOBAL_VARIABLES, "global variables");
   check(ctx, num_locals, MAX_LOCAL_VARIABLES, "local variables");
   if (has_long_switch)
      check_long_switches(ctx, words);
}
