/* SPDX-License-Identifier: MIT */

#include "lab/measure/environment.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

static const char *const driver_variables[] = {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"};

static bool
has_name(const char *variable, const char *name)
{
   const size_t length = strcspn(name, "=");
   return !strncmp(variable, name, length) && variable[length] == '=';
}

bool
names_driver(const char *variable)
{
   return has_name(variable, driver_variables[0]) || has_name(variable, driver_variables[1]);
}

const char *
inherited_driver_variable(void)
{
   for (size_t i = 0; i < LF_ARRAY_SIZE(driver_variables); i++) {
      const char *value = getenv(driver_variables[i]);
      if (value && *value)
         return driver_variables[i];
   }
   return NULL;
}

const char *
find_replacement(const char *variable)
{
   static const char *const starts[][2] = {
      {"MESA_SPIRV_STRUCTURIZER=", "use -s"},
      {"MESA_SPIRV_FORCE_UNSTRUCTURED=", "use -s"},
      {"AMDGPU_GPU_ID=", "use --gpu"},
      {"FD_GPU_ID=", "use --gpu"},
      {"LEAPFROG_MESA=", "use --mesa"},
      {"LEAPFROG_", "set it for the whole command"},
      {"MESA_SHADER_CACHE_", "caches are always off"},
   };

   for (size_t i = 0; i < LF_ARRAY_SIZE(starts); i++) {
      if (lf_has_prefix(variable, starts[i][0]))
         return starts[i][1];
   }
   return NULL;
}

/* The rest of the environment stays out of reports, as it may hold anything. */
static bool
may_steer_driver(const char *variable)
{
   static const char *const starts[] = {
      "ACO_", "AMD_",  "ANV_", "DRIRC_", "FD_",  "GALLIUM_", "GALLIVM_", "INTEL_", "IR3_", "LP_",
      "LVP_", "MESA_", "NAK_", "NIR_",   "NVK_", "RADV_",    "TU_",      "radv_",  "tu_",  "__GL_",
   };

   for (size_t i = 0; i < LF_ARRAY_SIZE(starts); i++) {
      if (lf_has_prefix(variable, starts[i]))
         return strchr(variable, '=') && !find_replacement(variable);
   }
   return false;
}

static void
put_variable(struct lf_context *ctx, path_vec *all, const char *variable)
{
   for (uint32_t i = 0; i < all->count; i++) {
      if (has_name(all->data[i], variable)) {
         all->data[i] = variable;
         return;
      }
   }
   lf_push(ctx, all, variable);
}

static int
compare_variables(const void *a, const void *b)
{
   return strcmp(*(const char *const *)a, *(const char *const *)b);
}

path_vec
merge_environments(struct lf_context *ctx, const path_vec *common, const path_vec *own)
{
   path_vec all = {0};

   for (char **variable = environ; *variable; variable++) {
      if (may_steer_driver(*variable))
         put_variable(ctx, &all, *variable);
   }
   for (uint32_t i = 0; i < common->count; i++)
      put_variable(ctx, &all, common->data[i]);
   for (uint32_t i = 0; i < own->count; i++)
      put_variable(ctx, &all, own->data[i]);
   if (all.count)
      qsort(all.data, all.count, sizeof(*all.data), compare_variables);
   return all;
}
