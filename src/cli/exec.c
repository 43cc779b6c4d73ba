/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/commands.h"
#include "lab/driver/layer.h"

static const char help[] =
   "Usage: leapfrog exec [-s STRUCTURIZER] [--all] [--gpu CHIP | --cpu]\n"
   "                     [--layer] [--dump DIR] -- COMMAND...\n"
   "\n"
   "Runs a Vulkan program on the patched RADV, on this machine's AMD GPU, or with\n"
   "--layer on any driver. The exit status is the program's.\n"
   "\n"
   "  -s NAME     mesa, levels (the default), dispatch, source or a plugin's path\n"
   "  --all       structurize structured modules afresh too\n"
   "  --gpu CHIP  simulate a chip: pipelines compile, and nothing runs\n"
   "  --cpu       run on the patched lavapipe instead\n"
   "  --layer     structurize in a Vulkan layer, on whatever driver the machine has\n"
   "  --dump DIR  save each module that the program creates, as DIR/HASH.spv\n"
   "\n"
   "Example: leapfrog exec -s mesa --all --cpu -- vkcube\n";

/* Makes the folder and those above it. Returns its absolute path, since a game may change its own.
 */
static const char *
make_dump_folder(struct lf_context *ctx, const char *path)
{
   char *absolute = lf_new(ctx, char, PATH_MAX);

   if (!strcmp(path, "-"))
      lf_fail(ctx, LF_ERROR_IO, "a folder cannot be standard output");
   for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));)
      mkdir(lf_copy(ctx, path, slash - path), 0777);
   if ((mkdir(path, 0777) && errno != EEXIST) ||
       access(lf_format(ctx, "%s/.", path), W_OK | X_OK) || !realpath(path, absolute))
      lf_fail(ctx, LF_ERROR_IO, "cannot write to the folder \"%s\": %s", path, strerror(errno));
   return absolute;
}

/* During a capture RADV uses nothing that another process compiled, so its disk cache would only
 * fill up.
 */
static void
capture_modules(struct lf_context *ctx, const struct driver_setup *setup, const char *path)
{
   if (setenv("MESA_SPIRV_CAPTURE_PATH", make_dump_folder(ctx, path), true) ||
       (!setup->is_lavapipe && setenv("MESA_SHADER_CACHE_DISABLE", "true", true)))
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
}

/* Whether execvp() will find it. If not, that is all that the user needs to hear. */
static bool
is_command(struct lf_context *ctx, const char *name)
{
   const char *path = getenv("PATH");
   if (strchr(name, '/') || !path)
      return !access(name, X_OK);

   for (char *rest = lf_copy(ctx, path, strlen(path)); rest;) {
      const char *folder = strsep(&rest, ":");
      if (!access(lf_format(ctx, "%s/%s", *folder ? folder : ".", name), X_OK))
         return true;
   }
   return false;
}

static void
warn_of_assertions(struct lf_context *ctx, const struct driver_setup *setup, const char *command)
{
   const char *wanted = getenv("LEAPFROG_MESA_ASSERTS"),
              *builder = getenv("LEAPFROG_DRIVER_BUILDER");

   if (has_assertions(ctx, setup) && (!wanted || strcmp(wanted, "1") != 0) &&
       is_command(ctx, command))
      fprintf(
         stderr,
         "leapfrog: these drivers have assertions, so shaders compile slowly. For a game, %s\n",
         builder && *builder ? "set LEAPFROG_MESA_ASSERTS=0"
                             : "install with -Ddriver_asserts=false");
}

static void
use_patched_driver(struct lf_context *ctx, const struct driver_setup *setup, const char *dump)
{
   select_driver(ctx, setup);
   if (dump)
      capture_modules(ctx, setup, dump);
   if (!names_a_driver(setup) && !has_amd_gpu())
      fputs("leapfrog: this machine seems to have no AMD GPU: --gpu simulates one, and --cpu runs "
            "on lavapipe\n",
            stderr);
}

static void
use_layer(struct lf_context *ctx, const struct driver_setup *setup, const char *dump)
{
   require_layer(ctx, setup->structurizer);
   select_driver_below(ctx, *setup);
   select_layer(ctx, &(struct layer_setup){setup->structurizer, setup->takes_all,
                                           dump ? make_dump_folder(ctx, dump) : NULL});
}

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   static const struct option options[] = {
      {"structurizer", required_argument, NULL, 's'},
      {"all", no_argument, NULL, 'A'},
      {"gpu", required_argument, NULL, 'G'},
      {"cpu", no_argument, NULL, 'C'},
      {"dump", required_argument, NULL, 'D'},
      {"layer", no_argument, NULL, 'L'},
      {0},
   };
   struct driver_setup setup = {.may_fall_back = true, .is_for_program = true};
   const char *name = "levels", *dump = NULL;
   bool uses_layer = false;

   for (int option; (option = next_option(args, "+:s:", options)) != -1;) {
      if (option == 's')
         name = optarg;
      else if (option == 'A')
         setup.takes_all = true;
      else if (option == 'G')
         setup.gpu = choose_gpu(args, optarg);
      else if (option == 'D')
         dump = optarg;
      else if (option == 'L')
         uses_layer = true;
      else
         setup.is_lavapipe = true;
   }
   if (setup.gpu && setup.is_lavapipe)
      usage_error(args, "--gpu and --cpu exclude each other");
   if (optind == args->count)
      usage_error(args, "name a program to run");

   const struct choice choice = choose_structurizer(ctx, args, name);
   if (choice.is_source && setup.takes_all)
      usage_error(args, "--all needs a structurizer, and `source` is none");
   setup.structurizer = &choice;
   if (uses_layer)
      use_layer(ctx, &setup, dump);
   else
      use_patched_driver(ctx, &setup, dump);
   if (!uses_layer || names_a_driver(&setup))
      warn_of_assertions(ctx, &setup, args->values[optind]);

   execvp(args->values[optind], args->values + optind);
   lf_fail(ctx, LF_ERROR_IO, "cannot run %s: %s", args->values[optind], strerror(errno));
}

const struct command exec_command = {
   "exec", "Run a Vulkan program on the patched driver, or through the layer", help, run};
