/* SPDX-License-Identifier: MIT */

#include "rdna/rdna.h"

#include "rdna/lower/module.h"

static double
count_lanes(const struct lf_rdna_options *options)
{
   return (double)options->group_size[0] * options->group_size[1] * options->group_size[2];
}

static void
check_options(struct lf_context *ctx, const struct lf_rdna_options *options)
{
   if (options->wave_size != 32 && options->wave_size != 64)
      lf_fail(ctx, LF_ERROR_USAGE, "a wave has 32 or 64 lanes, not %u", options->wave_size);
   if (count_lanes(options) > LF_RDNA_MAX_LOCAL_SIZE)
      lf_fail(ctx, LF_ERROR_USAGE, "a group has 1 to %u lanes, not %.0f", LF_RDNA_MAX_LOCAL_SIZE,
              count_lanes(options));
   if (options->user_data.count > LF_RDNA_MAX_USER_DATA)
      lf_fail(ctx, LF_ERROR_USAGE, "user data has at most %u words, not %u", LF_RDNA_MAX_USER_DATA,
              options->user_data.count);
   if (lf_rdna_lds_size(options) > LF_RDNA_MAX_LDS_SIZE ||
       options->scratch_size > LF_RDNA_MAX_SCRATCH_SIZE)
      lf_fail(ctx, LF_ERROR_USAGE, "LDS has at most %u bytes, and scratch memory %u",
              LF_RDNA_MAX_LDS_SIZE, LF_RDNA_MAX_SCRATCH_SIZE);
}

/* The ids follow the user data, so their places would be wrong. */
static void
check_user_data(struct lf_context *ctx, const struct lf_rdna_options *options)
{
   const uint32_t count = lf_rdna_setting(&options->settings, LF_COMPUTE_PGM_RSRC2, 1, 5);

   if (count && count != options->user_data.count)
      lf_fail(ctx, LF_ERROR_USAGE, "COMPUTE_PGM_RSRC2 has %u words of user data, but %u are given",
              count, options->user_data.count);
}

static void
choose_how_lanes_run(struct lf_rdna_program *p)
{
   const struct lf_rdna_options *options = p->options;
   const char *cause = lf_rdna_find_shared_vgprs(p);

   cause = options->uses_subgroups ? "that was asked for" : cause;
   cause = cause ? cause : lf_rdna_order_accesses(p, true);
   cause = cause ? cause : lf_rdna_separate_lanes(p);
   if (!cause)
      return;

   lf_rdna_order_accesses(p, false);
   p->facts->runs_as_waves = cause;
   p->facts->needs_subgroups = options->uses_subgroups || p->stage != LF_RDNA_COMPUTE ||
                               options->subgroup_sizes & lf_rdna_fitting_subgroups(p);
}

lf_u32_vec
lf_rdna_to_spirv(struct lf_context *ctx, struct lf_bytes code,
                 const struct lf_rdna_options *options, struct lf_rdna_facts *facts)
{
   check_options(ctx, options);
   check_user_data(ctx, options);

   struct lf_rdna_program program = {
      lf_bounded_create(ctx, "translating the code"), options, facts,
      (uint32_t)count_lanes(options),
      .stage = options->settings.is_given[LF_SPI_PS_INPUT_ADDR] ? LF_RDNA_PIXEL : LF_RDNA_COMPUTE};

   lf_rdna_trace(&program, code);
   lf_rdna_find_origins(&program);
   if (program.stage == LF_RDNA_PIXEL)
      lf_rdna_find_barycentrics(&program);
   lf_rdna_find_masks(&program);
   lf_foreach_block(block, &program)
      facts->has_stop_flag |= block->is_checked;

   choose_how_lanes_run(&program);
   return lf_rdna_lower(ctx, &program);
}
