/* SPDX-License-Identifier: MIT */

#include "lab/driver/structurizer.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lab/io/result.h"

#define PLUGIN_LOAD_SECONDS 30

static bool
is_known_name(const char *name)
{
   return !strcmp(name, "source") || !strcmp(name, "mesa") || lf_builtin_structurizer(name);
}

bool
may_be_structurizer(const char *name)
{
   return is_known_name(name) || strchr(name, '/') || strstr(name, ".so");
}

static struct lf_bytes
try_loading(struct lf_context *ctx, struct lf_bytes request, void *choice)
{
   load_structurizer(ctx, choice);
   return request;
}

struct choice
find_structurizer(struct lf_context *ctx, const char *name)
{
   struct choice choice = {.name = name, .is_source = !strcmp(name, "source")};
   if (is_known_name(name))
      return choice;

   char *path = lf_new(ctx, char, PATH_MAX);
   if (!realpath(name, path))
      lf_fail(ctx, LF_ERROR_PLUGIN, "cannot open the plugin %s: %s", name, strerror(errno));
   choice.plugin_path = path;

   run_isolated(ctx, "the plugin", PLUGIN_LOAD_SECONDS, try_loading, &choice);
   return choice;
}

struct lf_structurizer
load_structurizer(struct lf_context *ctx, const struct choice *choice)
{
   const struct lf_structurizer *builtin = lf_builtin_structurizer(choice->name);
   if (builtin)
      return *builtin;
   return lf_load_plugin(ctx, choice->name,
                         choice->plugin_path ? choice->plugin_path : find_mesa_plugin(ctx));
}

struct lf_options
structurizer_options(struct lf_context *ctx, const struct choice *choice)
{
   struct lf_options options = {sizeof(options), .structurizer = LF_STRUCTURIZER_LEVELS};

   if (choice->is_source) {
      options.structurizer = LF_STRUCTURIZER_NONE;
   } else if (!strcmp(choice->name, "dispatch")) {
      options.structurizer = LF_STRUCTURIZER_DISPATCH;
   } else if (needs_isolation(choice)) {
      options.structurizer = LF_STRUCTURIZER_PLUGIN;
      const struct lf_structurizer loaded = load_structurizer(ctx, choice);
      options.plugin = lf_plugin_of(&loaded);
   }
   return options;
}

bool
needs_isolation(const struct choice *choice)
{
   return !choice->is_source && !lf_builtin_structurizer(choice->name);
}

struct lf_bytes
run_with_structurizer(struct lf_context *ctx, const struct choice *choice, unsigned seconds,
                      worker_handler work, void *data)
{
   require_structurizer(ctx, choice);
   return needs_isolation(choice) ? run_isolated(ctx, choice->name, seconds, work, data)
                                  : work(ctx, (struct lf_bytes){0}, data);
}

void
check_source(struct lf_context *ctx, const struct choice *choice,
             const struct lf_spv_module *module)
{
   if (choice->is_source && module->is_unstructured)
      lf_unsupported(
         ctx, "`source` needs structured SPIR-V, and this shader's control flow is unstructured");
}

struct lf_bytes
structurize_here(struct lf_context *ctx, const struct choice *choice, struct lf_bytes spirv)
{
   const struct lf_options options = structurizer_options(ctx, choice);
   struct lf_error error;

   return shader_bytes(
      take_result(ctx, lf_structurize(spirv.data, spirv.size, &options, &error), &error));
}

struct job {
   const struct choice *choice;
   struct lf_bytes spirv;
};

static struct lf_bytes
structurize(struct lf_context *ctx, struct lf_bytes request, void *data)
{
   const struct job *job = data;
   return structurize_here(ctx, job->choice, job->spirv);
}

struct lf_bytes
structured_spirv(struct lf_context *ctx, const struct choice *choice, struct lf_bytes spirv,
                 unsigned seconds)
{
   if (!choice->is_source)
      return run_with_structurizer(ctx, choice, seconds, structurize, &(struct job){choice, spirv});

   const struct lf_spv_module module = lf_spv_parse(ctx, spirv);
   check_source(ctx, choice, &module);
   return lf_spv_module_bytes(&module);
}
