/* SPDX-License-Identifier: MIT */

#include <inttypes.h>

#include "rdna/analyze/trace/trace.h"

#define MAX_TARGETS 1024

static bool
is_in_code(const struct lf_rdna_region *code, uint64_t address)
{
   return address - code->address < code->bytes.size && address % sizeof(uint32_t) == 0;
}

static void
add_target(struct lf_context *ctx, lf_address_vec *targets, uint64_t address)
{
   lf_spend(ctx, targets->count);
   for (uint32_t i = 0; i < targets->count; i++) {
      if (targets->data[i] == address)
         return;
   }
   if (targets->count == MAX_TARGETS)
      lf_fail(ctx, LF_ERROR_LIMIT, "there are over %u targets", MAX_TARGETS);
   lf_push(ctx, targets, address);
}

/* Unless the code's address is given, any small number in memory would pass for a target. */
lf_address_vec
lf_list_targets(struct lf_context *ctx, const struct lf_rdna_options *options,
                const struct lf_rdna_region *code)
{
   lf_address_vec targets = {0};

   for (uint32_t i = 0; i < options->targets.count; i++) {
      if (!is_in_code(code, options->targets.data[i]))
         lf_fail(ctx, LF_ERROR_USAGE,
                 "the target 0x%" PRIx64 " is not a word of the code, which is at 0x%" PRIx64
                 " and has %zu bytes",
                 options->targets.data[i], code->address, code->bytes.size);
      add_target(ctx, &targets, options->targets.data[i]);
   }

   for (uint32_t i = 0; i < options->memory.count && code->address && !options->targets.count;
        i++) {
      const struct lf_bytes bytes = options->memory.data[i].bytes;
      for (size_t at = 0; at + sizeof(uint64_t) <= bytes.size; at += sizeof(uint32_t)) {
         const uint64_t address =
            lf_read_u32(bytes.data + at) | (uint64_t)lf_read_u32(bytes.data + at + 4) << 32;
         if (is_in_code(code, address))
            add_target(ctx, &targets, address);
      }
   }
   return targets;
}
