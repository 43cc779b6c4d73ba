/* SPDX-License-Identifier: MIT */

#include "cli/side_options.h"

#include <ctype.h>
#include <string.h>

#include "lab/measure/environment.h"

static void
start_side(struct lf_context *ctx, const struct arguments *args, struct lineup *lineup)
{
   bool is_plain = *optarg && *optarg != '-';

   for (const char *at = optarg; *at; at++)
      is_plain &= !iscntrl((unsigned char)*at);
   if (!is_plain)
      usage_error(args, "--side takes a label first, such as `--side base`, not \"%s\"", optarg);

   for (uint32_t i = 0; i < lineup->sides.count; i++) {
      if (!strcmp(lineup->sides.data[i].label, optarg))
         usage_error(args, "two sides are called %s", optarg);
   }
   lf_push(ctx, &lineup->sides, (struct side_options){optarg});
}

static void
add_structurizers(struct lf_context *ctx, const struct arguments *args, struct side_options *side,
                  const char *list)
{
   for (char *rest = lf_format(ctx, "%s", list); rest;) {
      const struct choice choice = choose_structurizer(ctx, args, strsep(&rest, ","));
      for (uint32_t i = 0; i < side->choices.count; i++) {
         if (!strcmp(side->choices.data[i].name, choice.name))
            usage_error(args, "-s names %s twice", choice.name);
      }
      lf_push(ctx, &side->choices, choice);
   }
}

static void
add_gpus(struct lf_context *ctx, const struct arguments *args, struct side_options *side)
{
   for (char *rest = lf_format(ctx, "%s", optarg); rest;) {
      const char *name = strsep(&rest, ",");
      const char *gpu = strcasecmp(name, REAL_GPU) ? choose_gpu(args, name) : REAL_GPU;
      bool is_new = true;

      for (uint32_t i = 0; i < side->gpus.count; i++)
         is_new &= strcmp(side->gpus.data[i], gpu) != 0;
      if (is_new)
         lf_push(ctx, &side->gpus, gpu);
   }
}

static void
set_driver(const struct arguments *args, struct side_options *side, const char **field,
           const char *path)
{
   if (!*path)
      usage_error(args, "%s needs a path", field == &side->tree ? "--mesa" : "--driver");
   if (side->tree || side->manifest)
      usage_error(args,
                  "a side has one driver, and this one has %s and %s. Start another with --side",
                  side->tree ? side->tree : side->manifest, path);
   *field = path;
}

static void
add_variable(struct lf_context *ctx, const struct arguments *args, struct side_options *side)
{
   const size_t length = strcspn(optarg, "= \t\n");

   if (!length || optarg[length] != '=')
      usage_error(args, "--env takes NAME=VALUE, not \"%s\"", optarg);
   if (find_replacement(optarg))
      usage_error(args, "--env cannot set %.*s: %s", (int)length, optarg, find_replacement(optarg));

   if (names_driver(optarg))
      set_driver(args, side, &side->manifest, optarg + length + 1);
   else
      lf_push(ctx, &side->environment, optarg);
}

bool
take_side_option(struct lf_context *ctx, const struct arguments *args, int option,
                 struct lineup *lineup)
{
   struct side_options *side = lineup->sides.count ? &lf_top(&lineup->sides) : &lineup->common;

   switch (option) {
   case OPTION_SIDE:
      start_side(ctx, args, lineup);
      return true;
   case 's':
      add_structurizers(ctx, args, side, optarg);
      return true;
   case OPTION_GPU:
      add_gpus(ctx, args, side);
      return true;
   case OPTION_ENV:
      add_variable(ctx, args, side);
      return true;
   case OPTION_MESA:
      set_driver(args, side, &side->tree, optarg);
      return true;
   case OPTION_DRIVER:
      set_driver(args, side, &side->manifest, optarg);
      return true;
   case OPTION_INPUT:
      lf_push(ctx, &side->inputs, optarg);
      return true;
   default:
      return false;
   }
}

static void
check_list(const struct arguments *args, const char *option, const char *label, uint32_t own,
           uint32_t common)
{
   if (own > 1)
      usage_error(args,
                  "the side %s has several values for %s. To compare the sides under each, "
                  "give the list before the first --side",
                  label, option);
   if (own && common > 1)
      usage_error(args, "the side %s has its own %s, so there cannot be a list for all sides",
                  label, option);
}

void
finish_side_options(struct lf_context *ctx, const struct arguments *args, struct lineup *lineup)
{
   struct side_options *common = &lineup->common;
   bool uses_common = !lineup->sides.count;

   for (int i = optind; i < args->count; i++)
      lf_push(ctx, &common->inputs, args->values[i]);
   if (!lineup->sides.count && !common->choices.count)
      add_structurizers(ctx, args, common, "mesa,levels");
   if (!lineup->sides.count && !common->inputs.count && !lineup->store)
      usage_error(args, "name the shaders, or folders of them");

   for (uint32_t i = 0; i < lineup->sides.count; i++) {
      const struct side_options *side = &lineup->sides.data[i];

      check_list(args, "-s", side->label, side->choices.count, common->choices.count);
      check_list(args, "--gpu", side->label, side->gpus.count, common->gpus.count);
      if (!side->inputs.count && !common->inputs.count)
         usage_error(args, "name the shaders, or folders of them: the side %s has none",
                     side->label);
      uses_common |= !side->inputs.count;
   }
   if (!uses_common && common->inputs.count)
      usage_error(args, "no side takes %s, since each has its own --input, which takes one path",
                  common->inputs.data[0]);
}

bool
has_other_drivers(const struct plan *plan)
{
   bool has_any = false;
   for (uint32_t i = 0; i < plan->sides.count; i++) {
      const struct recipe *recipe = plan->sides.data[i].recipe;
      has_any |= recipe->tree || recipe->compiler.setup.manifest ||
                 driver_of_gpu(recipe->compiler.setup.gpu) != DRIVER_RADV;
   }
   return has_any;
}
