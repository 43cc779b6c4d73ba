/* SPDX-License-Identifier: MIT */

#include "cli/input_options.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void
parse_shift(const struct arguments *args, const char *text, struct lf_dxil_options *options)
{
   static const char *const prefixes[LF_NUM_REGISTER_CLASSES] = {
      "b=", "t=", "u=", "s=", "counter="};
   for (size_t i = 0; i < LF_ARRAY_SIZE(prefixes); i++) {
      if (!strncmp(text, prefixes[i], strlen(prefixes[i]))) {
         options->registers.has_shifts = true;
         options->registers.shifts[i] =
            parse_number(args, "--shift", text + strlen(prefixes[i]), 0, UINT32_MAX);
         return;
      }
   }
   usage_error(args, "--shift takes b=N, t=N, u=N, s=N or counter=N, not \"%s\"", text);
}

/* As HLSL writes a register: "u7", or "u7, space1". */
static void
parse_nvidia_slot(struct lf_context *ctx, const struct arguments *args, const char *text,
                  struct lf_dxil_options *options)
{
   char *space = lf_format(ctx, "%s", text);
   const char *number = strsep(&space, ",");

   space = space ? space + strspn(space, " ") : NULL;
   if (tolower((unsigned char)*number) != 'u' || (space && strncasecmp(space, "space", 5) != 0))
      usage_error(args, "--nvidia-slot takes a register such as u7 or u0,space1, not \"%s\"", text);

   options->has_nvidia_slot = true;
   options->nvidia_register = parse_number(args, "--nvidia-slot", number + 1, 0, UINT32_MAX);
   options->nvidia_space =
      space ? parse_number(args, "--nvidia-slot", space + 5, 0, UINT32_MAX) : 0;
}

static void
read_companion(struct lf_context *ctx, int option, const char *path,
               struct lf_dxil_options *options)
{
   const struct lf_bytes bytes = read_input(ctx, path);
   if (option == OPTION_PREVIOUS) {
      options->lowering.previous = lf_dxil_read_link(ctx, bytes);
      return;
   }

   const struct lf_root_signature *signature = lf_read_root_signature(ctx, bytes);
   const bool is_local = signature->is_local;
   const struct lf_root_signature **place =
      is_local ? &options->local_root_signature : &options->root_signature;
   if (*place)
      lf_unsupported(ctx, "a %s root signature has already been named",
                     is_local ? "local" : "global");
   *place = signature;
}

static void
take_dxil_option(struct lf_context *ctx, const struct arguments *args, int option,
                 struct lf_dxil_options *options)
{
   if (option == OPTION_SHIFT) {
      parse_shift(args, optarg, options);
   } else if (option == OPTION_HEAP_SET) {
      options->registers.has_heap_set = true;
      options->registers.heap_set = parse_number(args, "--heap-set", optarg, 0, UINT32_MAX);
   } else if (option == OPTION_HEAP_SIZE) {
      options->registers.heap_size = parse_number(args, "--heap-size", optarg, 1, UINT32_MAX);
   } else if (option == OPTION_ROOT_BLOCK) {
      options->lowering.root_path = LF_ROOT_BOUND;
   } else if (option == OPTION_ROBUST_ARRAYS) {
      options->lowering.has_robust_arrays = true;
   } else if (option == OPTION_KEEP_WATERFALL_EXITS) {
      options->lowering.keeps_waterfall_exits = true;
   } else if (option == OPTION_NVIDIA_SLOT) {
      parse_nvidia_slot(ctx, args, optarg, options);
   } else if (option == OPTION_ENTRY) {
      options->entry_point = optarg;
   } else {
      blame(optarg);
      read_companion(ctx, option, optarg, options);
      blame(NULL);
   }
}

static uint64_t
parse_word(const struct arguments *args, const char *option, const char *text, unsigned bits)
{
   char *end;
   errno = 0;
   const uint64_t value = strtoull(text, &end, strncasecmp(text, "0x", 2) ? 10 : 16);
   if (!isdigit((unsigned char)*text) || *end || errno || value >> bits)
      usage_error(args, "%s takes numbers of %u bits, such as 4096 or 0x1000, not \"%s\"", option,
                  bits, text);
   return value;
}

static void
add_region(struct lf_context *ctx, const struct arguments *args, const char *option,
           lf_rdna_region_vec *regions)
{
   char *path = lf_format(ctx, "%s", optarg);
   const char *number = strsep(&path, "=");
   if (!path)
      usage_error(args, "%s takes ADDRESS=FILE, not \"%s\"", option, optarg);

   const uint64_t address = parse_word(args, option, number, 48);
   for (uint32_t i = 0; i < regions->count; i++) {
      if (regions->data[i].address == address)
         usage_error(args, "%s names the address %s twice", option, number);
   }
   blame(path);
   lf_push(ctx, regions, (struct lf_rdna_region){address, read_input(ctx, path)});
   blame(NULL);
}

static void
take_rdna_option(struct lf_context *ctx, const struct arguments *args, int option,
                 struct lf_rdna_options *options)
{
   switch (option) {
   case OPTION_WAVE:
      options->wave_size =
         32 << parse_name(args, "--wave", optarg, (const char *[]){"32", "64"}, 2);
      break;
   case OPTION_LOCAL_SIZE:
      options->local_size = parse_number(args, "--local-size", optarg, 1, LF_RDNA_MAX_LOCAL_SIZE);
      break;
   case OPTION_USER_DATA:
      for (char *rest = *optarg ? lf_format(ctx, "%s", optarg) : NULL; rest;)
         lf_push(ctx, &options->user_data, parse_word(args, "--user-data", strsep(&rest, ","), 32));
      break;
   case OPTION_ADDRESS:
      options->address = parse_word(args, "--address", optarg, 48);
      break;
   case OPTION_FETCH:
      add_region(ctx, args, "--fetch", &options->fetch_shaders);
      break;
   case OPTION_MEMORY:
      add_region(ctx, args, "--memory", &options->memory);
      break;
   case OPTION_SCRATCH:
      options->scratch_size = parse_number(args, "--scratch", optarg, 1, LF_RDNA_MAX_SCRATCH_SIZE);
      break;
   case OPTION_LDS:
      options->lds_size = parse_number(args, "--lds", optarg, 1, LF_RDNA_MAX_LDS_SIZE);
      break;
   default:
      options->uses_subgroups = true;
   }
}

void
take_input_option(struct lf_context *ctx, const struct arguments *args, int option,
                  struct input_options *options)
{
   if (option < OPTION_FROM) {
      take_dxil_option(ctx, args, option, &options->dxil);
   } else if (option == OPTION_FROM) {
      parse_name(args, "--from", optarg, (const char *[]){"rdna2"}, 1);
      options->is_rdna = true;
   } else {
      take_rdna_option(ctx, args, option, &options->rdna);
      options->has_rdna_option = true;
   }
}
