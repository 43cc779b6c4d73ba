/* SPDX-License-Identifier: MIT */

#include "lab/driver/layer.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "lab/driver/builder.h"
#include "lab/driver/variables.h"
#include "layer/core/variables.h"

/* In the program's build folder the manifest is in the layer's. */
static const char *
find_folder(struct lf_context *ctx)
{
   static const char *const folders[] = {"src/layer", LF_LAYER_DIR};
   char *path = lf_new(ctx, char, PATH_MAX);

   for (size_t i = 0; i < LF_ARRAY_SIZE(folders); i++) {
      if (realpath(beside_program(ctx, folders[i]), path) &&
          !access(
             lf_format(ctx, "%s/VkLayer_LEAPFROG_structurize.%zu.json", path, 8 * sizeof(void *)),
             R_OK)) {
         if (strchr(path, ':'))
            lf_fail(ctx, LF_ERROR_DRIVER,
                    "the Vulkan loader cannot take %s, whose path has a colon", path);
         return path;
      }
   }
   lf_fail(ctx, LF_ERROR_DRIVER, "this needs the Vulkan layer: build with -Dlayer=enabled");
}

void
require_layer(struct lf_context *ctx, const struct choice *choice)
{
   find_folder(ctx);
   require_structurizer(ctx, choice);
}

/* The first layer is the nearest to the program. A command that is nested in another keeps one. */
static void
prepend_to_variable(struct lf_context *ctx, const char *name, const char *value)
{
   const char *others = getenv(name);

   if (!others || !*others)
      set_variable(ctx, name, value);
   else if (!strstr(lf_format(ctx, ":%s:", others), lf_format(ctx, ":%s:", value)))
      set_variable(ctx, name, lf_format(ctx, "%s:%s", value, others));
}

void
select_layer(struct lf_context *ctx, const struct layer_setup *setup)
{
   const struct choice *choice = setup->structurizer;

   /* The loader ignores the second if the first is set. */
   prepend_to_variable(ctx, getenv("VK_LAYER_PATH") ? "VK_LAYER_PATH" : "VK_ADD_LAYER_PATH",
                       find_folder(ctx));
   prepend_to_variable(ctx, "VK_INSTANCE_LAYERS", LAYER_NAME);

   set_variable(ctx, LAYER_STRUCTURIZER, choice->plugin_path ? choice->plugin_path : choice->name);
   set_variable(ctx, LAYER_MESA_PLUGIN,
                strcmp(choice->name, "mesa") ? NULL : find_mesa_plugin(ctx));
   set_variable(ctx, LAYER_ALL, setup->takes_all ? "1" : NULL);
   set_variable(ctx, LAYER_DUMP, setup->dump);
   if (setup->times) {
      set_variable(ctx, LAYER_TIMES, setup->times);
      set_variable(ctx, LAYER_PIPELINES, setup->times_pipelines ? "1" : NULL);
   }
}

void
select_driver_below(struct lf_context *ctx, struct driver_setup setup)
{
   setup.structurizer = &(struct choice){"source", .is_source = true};
   setup.may_fall_back = true;
   if (names_a_driver(&setup))
      select_driver(ctx, &setup);
}
