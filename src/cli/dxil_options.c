/* SPDX-License-Identifier: MIT */

#include "cli/dxil_options.h"

#include <string.h>

static void
parse_shift(const struct arguments *args, const char *text, struct lf_dxil_options *options)
{
   static const char *const prefixes[LF_NUM_REGISTER_CLASSES] = {
      "b=", "t=", "u=", "s=", "counter="};
   for (size_t i = 0; i < LF_ARRAY_SIZE(prefixes); i++) {
      if (!strncmp(text, prefixes[i], strlen(prefixes[i]))) {
         options->has_shifts = true;
         options->shifts[i] =
            parse_number(args, "--shift", text + strlen(prefixes[i]), 0, UINT32_MAX);
         return;
      }
   }
   usage_error(args, "--shift takes b=N, t=N, u=N, s=N or counter=N, not \"%s\"", text);
}

static void
read_companion(struct lf_context *ctx, int option, const char *path,
               struct lf_dxil_options *options)
{
   const struct lf_bytes bytes = lf_read_file(ctx, path);
   if (option == OPTION_PREVIOUS) {
      options->previous = lf_dxil_read_link(ctx, bytes);
      return;
   }

   const struct lf_root_signature *signature = lf_read_root_signature(ctx, bytes);
   const bool is_local = lf_is_local_root_signature(signature);
   const struct lf_root_signature **place =
      is_local ? &options->local_root_signature : &options->root_signature;
   if (*place)
      lf_unsupported(ctx, "a %s root signature has already been named",
                     is_local ? "local" : "global");
   *place = signature;
}

void
take_dxil_option(struct lf_context *ctx, const struct arguments *args, int option,
                 struct lf_dxil_options *options)
{
   if (option == OPTION_SHIFT) {
      parse_shift(args, optarg, options);
   } else if (option == OPTION_HEAP_SET) {
      options->has_heap_set = true;
      options->heap_set = parse_number(args, "--heap-set", optarg, 0, UINT32_MAX);
   } else if (option == OPTION_ENTRY) {
      options->entry_point = optarg;
   } else {
      blame(optarg);
      read_companion(ctx, option, optarg, options);
      blame(NULL);
   }
}
