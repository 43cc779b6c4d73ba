/* SPDX-License-Identifier: MIT */

#include "rdna/rdna.h"

#include "rdna/lower/module.h"

static void
check_options(struct lf_context *ctx, const struct lf_rdna_options *options)
{
   if (options->wave_size != 32 && options->wave_size != 64)
      lf_fail(ctx, LF_ERROR_USAGE, "a wave has 32 or 64 lanes, not %u", options->wave_size);
   if (!options->local_size || options->local_size > LF_RDNA_MAX_LOCAL_SIZE)
      lf_fail(ctx, LF_ERROR_USAGE, "a group has 1 to %u lanes, not %u", LF_RDNA_MAX_LOCAL_SIZE,
              options->local_size);
   if (options->user_data.count > LF_RDNA_MAX_USER_DATA)
      lf_fail(ctx, LF_ERROR_USAGE, "user data has at most %u words, not %u", LF_RDNA_MAX_USER_DATA,
              options->user_data.count);
   if (options->lds_size > LF_RDNA_MAX_LDS_SIZE || options->scratch_size > LF_RDNA_MAX_SCRATCH_SIZE)
      lf_fail(ctx, LF_ERROR_USAGE, "LDS has at most %u bytes, and scratch memory %u",
              LF_RDNA_MAX_LDS_SIZE, LF_RDNA_MAX_SCRATCH_SIZE);
}

lf_u32_vec
lf_rdna_to_spirv(struct lf_context *ctx, struct lf_bytes code,
                 const struct lf_rdna_options *options, struct lf_rdna_facts *facts)
{
   struct lf_rdna_program program = {lf_bounded_create(ctx, "translating the code"), options,
                                     facts};

   check_options(ctx, options);
   lf_rdna_trace(&program, code);
   facts->needs_subgroups =
      options->uses_subgroups ? "that was asked for" : lf_rdna_separate_lanes(&program);
   return lf_rdna_lower(ctx, &program);
}
