/* SPDX-License-Identifier: MIT */

#include "cli/input_options.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "lab/io/console.h"
#include "lab/io/result.h"

static void
parse_shift(const struct arguments *args, const char *text, struct lf_options *options)
{
   static const char *const prefixes[LF_NUM_REGISTER_CLASSES] = {
      "b=", "t=", "u=", "s=", "counter="};
   for (size_t i = 0; i < LF_ARRAY_SIZE(prefixes); i++) {
      if (lf_has_prefix(text, prefixes[i])) {
         options->flags |= LF_OPTION_SHIFTS;
         options->shifts[i] =
            parse_number(args, "--shift", text + strlen(prefixes[i]), 0, UINT32_MAX);
         return;
      }
   }
   usage_error(args, "--shift takes b=N, t=N, u=N, s=N or counter=N, not \"%s\"", text);
}

/* As HLSL writes a register: "u7", or "u7, space1". */
static void
parse_nvidia_slot(struct lf_context *ctx, const struct arguments *args, const char *text,
                  struct lf_options *options)
{
   char *space = lf_format(ctx, "%s", text);
   const char *number = strsep(&space, ",");

   space = space ? space + strspn(space, " ") : NULL;
   if (tolower((unsigned char)*number) != 'u' || (space && strncasecmp(space, "space", 5) != 0))
      usage_error(args, "--nvidia-slot takes a register such as u7 or u0,space1, not \"%s\"", text);

   options->flags |= LF_OPTION_NVIDIA_SLOT;
   options->nvidia_register = parse_number(args, "--nvidia-slot", number + 1, 0, UINT32_MAX);
   options->nvidia_space =
      space ? parse_number(args, "--nvidia-slot", space + 5, 0, UINT32_MAX) : 0;
}

static void
take_root_signature(struct lf_context *ctx, struct lf_blob blob, struct lf_options *options)
{
   struct lf_error error;
   const struct lf_root_layout *layout =
      take_result(ctx, lf_lay_out_root(blob.data, blob.size, &error), &error);
   struct lf_blob *place =
      layout->is_local ? &options->local_root_signature : &options->root_signature;

   if (place->size)
      lf_unsupported(ctx, "a %s root signature has already been named",
                     layout->is_local ? "local" : "global");
   *place = blob;
}

static void
read_companion(struct lf_context *ctx, int option, const char *path, struct input_options *options)
{
   blame(path);
   const struct lf_blob blob = as_blob(read_input(ctx, path));

   if (option == OPTION_ROOT_SIGNATURE) {
      take_root_signature(ctx, blob, &options->general);
   } else if (lf_identify(blob.data, blob.size) == LF_CODE_DXIL) {
      options->general.previous_stage = blob;
      options->previous_path = path;
   } else {
      lf_unsupported(ctx, "this is not DXIL, which --previous takes");
   }
   blame(NULL);
}

static void
take_dxil_option(struct lf_context *ctx, const struct arguments *args, int option,
                 struct lf_options *options)
{
   if (option == OPTION_SHIFT) {
      parse_shift(args, optarg, options);
   } else if (option == OPTION_HEAP_SET) {
      options->flags |= LF_OPTION_HEAP_SET;
      options->heap_set = parse_number(args, "--heap-set", optarg, 0, UINT32_MAX);
   } else if (option == OPTION_HEAP_SIZE) {
      options->heap_size = parse_number(args, "--heap-size", optarg, 1, UINT32_MAX);
   } else if (option == OPTION_ROOT_BLOCK) {
      options->root_path = LF_ROOT_BOUND;
   } else if (option == OPTION_ROBUST_ARRAYS) {
      options->flags |= LF_OPTION_ROBUST_ARRAYS;
   } else if (option == OPTION_KEEP_WATERFALL_EXITS) {
      options->flags |= LF_OPTION_KEEP_WATERFALL_EXITS;
   } else if (option == OPTION_NVIDIA_SLOT) {
      parse_nvidia_slot(ctx, args, optarg, options);
   } else {
      options->entry_point = optarg;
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
           region_vec *regions)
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
   lf_push(ctx, regions, (struct lf_region){address, as_blob(read_input(ctx, path))});
   blame(NULL);
}

static void
parse_local_size(struct lf_context *ctx, const struct arguments *args,
                 struct lf_rdna2_options *options)
{
   uint32_t *const sizes[] = {&options->local_size, &options->local_size_y, &options->local_size_z};
   char *rest = lf_format(ctx, "%s", optarg);

   for (size_t i = 0; i < LF_ARRAY_SIZE(sizes); i++)
      *sizes[i] =
         rest ? parse_number(args, "--local-size", strsep(&rest, ","), 1, LF_RDNA_MAX_LOCAL_SIZE)
              : 1;
   if (rest)
      usage_error(args, "--local-size takes up to three numbers, not \"%s\"", optarg);
}

static void
add_register(struct lf_context *ctx, const struct arguments *args, struct input_options *options)
{
   char *value = lf_format(ctx, "%s", optarg);
   const char *name = strsep(&value, "=");

   if (!value)
      usage_error(args, "--register takes NAME=VALUE, not \"%s\"", optarg);
   lf_push(ctx, &options->registers,
           (struct lf_rdna2_register){name, parse_word(args, "--register", value, 32)});
}

uint32_t
parse_wave_size(const struct arguments *args, const char *text)
{
   return 32 << parse_name(args, "--wave", text, (const char *[]){"32", "64"}, 2);
}

static void
take_rdna_option(struct lf_context *ctx, const struct arguments *args, int option,
                 struct input_options *options)
{
   switch (option) {
   case OPTION_WAVE:
      options->rdna.wave_size = parse_wave_size(args, optarg);
      break;
   case OPTION_LOCAL_SIZE:
      parse_local_size(ctx, args, &options->rdna);
      break;
   case OPTION_SET:
      options->rdna.set = parse_number(args, "--set", optarg, 0, UINT32_MAX);
      break;
   case OPTION_REGISTER:
      add_register(ctx, args, options);
      break;
   case OPTION_TARGETS:
      for (char *rest = lf_format(ctx, "%s", optarg); rest;)
         lf_push(ctx, &options->targets, parse_word(args, "--targets", strsep(&rest, ","), 48));
      break;
   case OPTION_SUBGROUP_SIZES:
      for (char *rest = lf_format(ctx, "%s", optarg); rest;)
         options->rdna.subgroup_sizes |=
            4 << parse_name(args, "--subgroup-sizes", strsep(&rest, ","),
                            (const char *[]){"4", "8", "16", "32", "64", "128"}, 6);
      break;
   case OPTION_USER_DATA:
      for (char *rest = *optarg ? lf_format(ctx, "%s", optarg) : NULL; rest;)
         lf_push(ctx, &options->user_data, parse_word(args, "--user-data", strsep(&rest, ","), 32));
      break;
   case OPTION_ADDRESS:
      options->rdna.address = parse_word(args, "--address", optarg, 48);
      break;
   case OPTION_FETCH:
      add_region(ctx, args, "--fetch", &options->fetch_shaders);
      break;
   case OPTION_MEMORY:
      add_region(ctx, args, "--memory", &options->memory);
      break;
   case OPTION_SCRATCH:
      options->rdna.scratch_size =
         parse_number(args, "--scratch", optarg, 1, LF_RDNA_MAX_SCRATCH_SIZE);
      break;
   case OPTION_LDS:
      options->rdna.lds_size = parse_number(args, "--lds", optarg, 1, LF_RDNA_MAX_LDS_SIZE);
      break;
   default:
      options->rdna.uses_subgroups = true;
   }
}

void
take_input_option(struct lf_context *ctx, const struct arguments *args, int option,
                  struct input_options *options)
{
   if (option == OPTION_ROOT_SIGNATURE || option == OPTION_PREVIOUS) {
      read_companion(ctx, option, optarg, options);
   } else if (option < OPTION_FROM) {
      take_dxil_option(ctx, args, option, &options->general);
   } else if (option == OPTION_FROM) {
      parse_name(args, "--from", optarg, (const char *[]){"rdna2"}, 1);
      options->is_rdna = true;
   } else {
      take_rdna_option(ctx, args, option, options);
      options->has_rdna_option = true;
   }
}
