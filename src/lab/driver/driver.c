/* SPDX-License-Identifier: MIT */

#include "lab/driver/driver.h"

#include <errno.h>
#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "nir_bridge/figures.h"

#define MESA_PLUGIN "lib/mesa-plugin.so"

static const struct {
   const char *name; /* as setup/build-driver takes it */
   const char *manifest;
} drivers[] = {
   [DRIVER_RADV] = {"radv", "share/vulkan/icd.d/radeon_icd*.json"},
   [DRIVER_LAVAPIPE] = {"lavapipe", "share/vulkan/icd.d/lvp_icd*.json"},
};

/* Those of Mesa's src/amd/common/amdgpu_devices.c, but for pitcairn and bonaire, on
 * which RADV fails an assertion whatever the shader.
 */
const char *const simulated_gpus[] = {
   "stoney",
   "polaris10",
   "polaris12",
   "vega10",
   "vega20",
   "raven",
   "raven2",
   "renoir",
   "navi10",
   "navi21",
   "vangogh",
   "rembrandt",
   "raphael_mendocino",
   "navi31",
   "navi33",
   "phoenix",
   "strix1",
   "gfx1201",
};
const size_t num_simulated_gpus = LF_ARRAY_SIZE(simulated_gpus);

/* A relative LF_DRIVER_DIR starts from the installed program. In its build folder the
 * drivers are beside it.
 */
static const char *
driver_folder(struct lf_context *ctx)
{
   const char *given = getenv("LEAPFROG_DRIVER_DIR"), *built_in = LF_DRIVER_DIR;
   char *own = lf_new(ctx, char, PATH_MAX);

   if (given && *given)
      return given;
   if (*built_in == '/')
      return built_in;
   if (!*built_in || !realpath("/proc/self/exe", own))
      lf_fail(
         ctx, LF_ERROR_DRIVER,
         "this needs the patched Mesa: build with -Ddrivers=true, or set LEAPFROG_DRIVER_DIR to "
         "where it is");

   const char *home = dirname(own);
   return lf_format(ctx, "%s/%s", home,
                    access(lf_format(ctx, "%s/drivers/fingerprint", home), F_OK) ? built_in
                                                                                 : "drivers");
}

/* Has glob() take the text as it is. */
static const char *
quote(struct lf_context *ctx, const char *text)
{
   char *quoted = lf_new(ctx, char, 2 * strlen(text) + 1);

   for (char *at = quoted; *text; *at++ = *text++) {
      if (strchr("*?[\\", *text))
         *at++ = '\\';
   }
   return quoted;
}

/* `what` is the thing that the file belongs to. */
static const char *
driver_file(struct lf_context *ctx, const char *what, const char *pattern)
{
   const char *folder = driver_folder(ctx);
   glob_t found;
   char *path = lf_new(ctx, char, PATH_MAX);
   const bool exists =
      !glob(lf_format(ctx, "%s/%s", quote(ctx, folder), pattern), 0, NULL, &found) &&
      realpath(found.gl_pathv[0], path);
   globfree(&found);
   if (!exists)
      lf_fail(ctx, LF_ERROR_DRIVER, "this needs %s, but the patched Mesa in %s has no %s", what,
              folder, pattern);
   return path;
}

/* In a checkout, ./leapfrog names a program that builds a driver if it is missing or out of date.
 */
static void
build_driver(struct lf_context *ctx, enum driver driver)
{
   static bool is_built[LF_ARRAY_SIZE(drivers)];
   char *words[] = {getenv("LEAPFROG_DRIVER_BUILDER"), (char *)drivers[driver].name, NULL};
   pid_t pid;
   int status;

   if (!words[0] || !*words[0] || is_built[driver])
      return;

   signal(SIGCHLD, SIG_DFL);
   const int error = posix_spawn(&pid, words[0], NULL, NULL, words, environ);
   if (error)
      lf_fail(ctx, LF_ERROR_DRIVER, "cannot run %s: %s", words[0], strerror(error));
   if (waitpid(pid, &status, 0) < 0 || status)
      lf_fail(ctx, LF_ERROR_DRIVER, "this needs %s, which could not be built", words[1]);
   is_built[driver] = true;
}

const char *
require_driver(struct lf_context *ctx, enum driver driver)
{
   build_driver(ctx, driver);
   return driver_file(ctx, drivers[driver].name, drivers[driver].manifest);
}

const char *
find_mesa_plugin(struct lf_context *ctx)
{
   return driver_file(ctx, "Mesa's structurizer", MESA_PLUGIN);
}

void
require_structurizer(struct lf_context *ctx, const struct choice *choice)
{
   if (!strcmp(choice->name, "mesa")) {
      build_driver(ctx, DRIVER_RADV);
      find_mesa_plugin(ctx);
   }
}

/* NULL removes the variable. */
static void
set_variable(struct lf_context *ctx, const char *name, const char *value)
{
   if (value ? setenv(name, value, true) : unsetenv(name))
      lf_fail(ctx, LF_ERROR_MEMORY, "cannot set %s: %s", name, strerror(errno));
}

static void
preload_shim(struct lf_context *ctx)
{
   const char *shim = driver_file(ctx, "the drm-shim", "lib/libamdgpu_noop_drm_shim.so");
   const char *others = getenv("LD_PRELOAD");

   if (strpbrk(shim, " :"))
      lf_fail(ctx, LF_ERROR_DRIVER,
              "%s cannot be preloaded, because its path has a space or a colon", shim);
   set_variable(ctx, "LD_PRELOAD",
                others && *others ? lf_format(ctx, "%s:%s", others, shim) : shim);
}

void
select_driver(struct lf_context *ctx, const struct driver_setup *setup)
{
   const struct choice *choice = setup->structurizer;
   const char *manifest = require_driver(ctx, setup->is_lavapipe ? DRIVER_LAVAPIPE : DRIVER_RADV);

   /* Loaders before 1.3.207 know only the second. */
   set_variable(ctx, "VK_DRIVER_FILES", manifest);
   set_variable(ctx, "VK_ICD_FILENAMES", manifest);

   set_variable(ctx, "MESA_SPIRV_STRUCTURIZER",
                choice->is_source     ? NULL
                : choice->plugin_path ? choice->plugin_path
                                      : choice->name);
   set_variable(ctx, "MESA_SPIRV_FORCE_UNSTRUCTURED",
                setup->takes_all && !choice->is_source ? "true" : NULL);
   if (!setup->may_fall_back)
      set_variable(ctx, LF_NO_FALLBACK_VARIABLE, "true");

   /* Mesa looks for its games' workarounds where it was built. */
   if (!getenv("DRIRC_CONFIGDIR"))
      set_variable(ctx, "DRIRC_CONFIGDIR", driver_file(ctx, "Mesa's settings", "share/drirc.d"));

   if (setup->gpu) {
      set_variable(ctx, "AMDGPU_GPU_ID", setup->gpu);
      preload_shim(ctx);
   }
}

bool
has_amd_gpu(void)
{
   glob_t found;
   const bool exists = !glob("/sys/bus/pci/drivers/amdgpu/*/drm", 0, NULL, &found);
   globfree(&found);
   return exists;
}
