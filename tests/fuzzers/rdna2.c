/* SPDX-License-Identifier: MIT */

/* A word of options, and then RDNA2 code. Its second half also serves as a fetch shader,
 * and as what scalar loads find.
 */

#include "target.h"

#define FETCH_ADDRESS 0x30000

void
fuzz(struct lf_context *ctx, struct lf_bytes bytes)
{
   if (bytes.size < sizeof(uint32_t))
      return;

   const uint32_t choice = lf_read_u32(bytes.data);
   const struct lf_bytes code = {bytes.data + sizeof(choice), bytes.size - sizeof(choice)};
   const struct lf_bytes half = {code.data + code.size / 8 * 4, code.size - code.size / 8 * 4};
   struct lf_rdna_options options = {
      .wave_size = choice & 1 ? 64 : 32,
      .group_size = {choice & 2 ? 8 : 64, 1, 1},
      .address = choice & 4 ? 0x100000 : 0,
      .uses_subgroups = choice & 8,
      .subgroup_sizes = choice >> 6 & 0x60,
   };
   const uint32_t user_data[] = {0x10000,       0, 1024,        0x31016fac,
                                 0x20000,       0, 4096,        0x31016fac,
                                 FETCH_ADDRESS, 0, choice >> 8, choice};
   struct lf_origin origin = {0};

   lf_append(ctx, &options.user_data, user_data, choice & 16 ? LF_ARRAY_SIZE(user_data) : 8);
   lf_push(ctx, &options.fetch_shaders, (struct lf_rdna_region){FETCH_ADDRESS, half});
   if (choice & 32)
      lf_push(ctx, &options.memory, (struct lf_rdna_region){user_data[0], half});
   if (choice & 64)
      lf_push(ctx, &options.targets, options.address + (half.data - code.data));
   for (uint32_t i = 0; i < LF_NUM_SETTINGS && choice & 128; i++) {
      options.settings.is_given[i] = choice >> (16 + i % 16) & 1;
      options.settings.values[i] = choice * (2 * i + 1) * 0x9e3779b1;
   }

   const lf_u32_vec words = lf_rdna_to_spirv(ctx, code, &options, &origin.rdna);
   use_module(ctx, lf_spv_bytes(&words), &origin);
}
