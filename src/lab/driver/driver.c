/* SPDX-License-Identifier: MIT */

#include "lab/driver/driver.h"

#include <ctype.h>
#include <errno.h>
#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "lab/driver/builder.h"
#include "lab/driver/variables.h"
#include "nir_bridge/figures.h"

#define MESA_PLUGIN     "lib/mesa-plugin.so"
#define OPENCL_COMPILER "lib/opencl-compiler.so"

/* An installation has RADV twice: without LLVM for games, and with it for listings. */
#define RADV_WITH_LLVM "share/vulkan/icd.d/llvm_radeon_icd*.json"

/* The drivers for 32-bit programs are in this subfolder, if the user has asked for any. */
#define FOLDER_32 "32"

static const struct {
   const char *name; /* as setup/build-driver takes it */
   const char *manifest;
   const char *shim;
} drivers[] = {
   [DRIVER_RADV] = {"radv", "share/vulkan/icd.d/radeon_icd*.json",
                    "lib/libamdgpu_noop_drm_shim.so"},
   [DRIVER_LAVAPIPE] = {"lavapipe", "share/vulkan/icd.d/lvp_icd*.json"},
   [DRIVER_TURNIP] = {"turnip", "share/vulkan/icd.d/freedreno_icd*.json",
                      "lib/libfreedreno_noop_drm_shim.so"},
};

const char *const simulated_gpus[] = {
   /* Those of Mesa's src/amd/common/amdgpu_devices.c, but for pitcairn and bonaire, on
    * which RADV fails an assertion whatever the shader.
    */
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

   /* Those of src/freedreno/drm-shim/freedreno_noop.c on which Turnip has Vulkan 1.3. */
   "a618",
   "a630",
   "a660",
   "a730",
   "a740",
   "a750",
   "a810",
   "a830",
};
const size_t num_simulated_gpus = LF_ARRAY_SIZE(simulated_gpus);

enum driver
driver_of_gpu(const char *gpu)
{
   return gpu && gpu[0] == 'a' && isdigit((unsigned char)gpu[1]) ? DRIVER_TURNIP : DRIVER_RADV;
}

static enum driver
driver_of(const struct driver_setup *setup)
{
   return setup->is_lavapipe ? DRIVER_LAVAPIPE : driver_of_gpu(setup->gpu);
}

/* A relative LF_DRIVER_DIR starts from the installed program. In its build folder the
 * drivers are beside it.
 */
static const char *
own_folder(struct lf_context *ctx)
{
   const char *given = getenv("LEAPFROG_DRIVER_DIR"), *built_in = LF_DRIVER_DIR;

   if (given && *given)
      return given;
   if (*built_in == '/')
      return built_in;
   if (!*built_in)
      lf_fail(
         ctx, LF_ERROR_DRIVER,
         "this needs the patched Mesa: build with -Ddrivers=true, or set LEAPFROG_DRIVER_DIR to "
         "where it is");
   return beside_program(ctx, access(beside_program(ctx, "drivers/fingerprint"), F_OK) ? built_in
                                                                                       : "drivers");
}

static const char *
folder_of(struct lf_context *ctx, const struct driver_setup *setup)
{
   return setup->folder ? setup->folder : own_folder(ctx);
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

/* Returns an absolute path, or NULL. */
static const char *
find_file(struct lf_context *ctx, const char *folder, const char *pattern)
{
   glob_t found;
   char *path = lf_new(ctx, char, PATH_MAX);
   const bool exists =
      !glob(lf_format(ctx, "%s/%s", quote(ctx, folder), pattern), 0, NULL, &found) &&
      realpath(found.gl_pathv[0], path);
   globfree(&found);
   return exists ? path : NULL;
}

/* `what` is the thing that the file belongs to. */
static const char *
require_file(struct lf_context *ctx, const char *what, const char *folder, const char *pattern)
{
   const char *path = find_file(ctx, folder, pattern);
   if (!path)
      lf_fail(ctx, LF_ERROR_DRIVER, "this needs %s, but the patched Mesa in %s has no %s", what,
              folder, pattern);
   return path;
}

static void
build_once(struct lf_context *ctx, enum driver driver, bool is_32_bit)
{
   static bool is_built[LF_ARRAY_SIZE(drivers)][2];

   if (!is_built[driver][is_32_bit])
      build_driver(ctx, drivers[driver].name, is_32_bit);
   is_built[driver][is_32_bit] = true;
}

const char *
require_driver(struct lf_context *ctx, enum driver driver)
{
   build_once(ctx, driver, false);
   return require_file(ctx, drivers[driver].name, own_folder(ctx), drivers[driver].manifest);
}

const char *
require_tree(struct lf_context *ctx, const char *tree, enum driver driver, bool needs_patches)
{
   return build_tree(ctx, tree, drivers[driver].name, needs_patches);
}

const char *
find_mesa_plugin(struct lf_context *ctx)
{
   return require_file(ctx, "Mesa's structurizer", own_folder(ctx), MESA_PLUGIN);
}

const char *
find_opencl_compiler(struct lf_context *ctx, const struct driver_setup *setup)
{
   return setup->manifest ? NULL : find_file(ctx, folder_of(ctx, setup), OPENCL_COMPILER);
}

void
require_structurizer(struct lf_context *ctx, const struct choice *choice)
{
   if (!strcmp(choice->name, "mesa")) {
      build_once(ctx, DRIVER_RADV, false);
      find_mesa_plugin(ctx);
   }
}

/* A tree's own shim knows what its driver asks of the kernel. Ours serves the rest. */
static const char *
require_shim(struct lf_context *ctx, const struct driver_setup *setup)
{
   const enum driver driver = driver_of_gpu(setup->gpu);
   const char *shim = setup->folder ? find_file(ctx, setup->folder, drivers[driver].shim) : NULL;

   if (!shim) {
      build_once(ctx, driver, false);
      shim = require_file(ctx, "the drm-shim", own_folder(ctx), drivers[driver].shim);
   }
   if (strpbrk(shim, " :"))
      lf_fail(ctx, LF_ERROR_DRIVER,
              "%s cannot be preloaded, because its path has a space or a colon", shim);
   return shim;
}

/* The loader would pass over a wrong path in silence. A link is not followed, as the manifest may
 * name its library relative to where the user found it.
 */
static const char *
require_other_manifest(struct lf_context *ctx, const char *path)
{
   struct stat status;
   char *cwd = lf_new(ctx, char, PATH_MAX);

   if (access(path, R_OK) || stat(path, &status) || (*path != '/' && !getcwd(cwd, PATH_MAX)))
      lf_fail(ctx, LF_ERROR_IO, "cannot read the driver's manifest %s: %s", path, strerror(errno));
   if (!S_ISREG(status.st_mode))
      lf_fail(ctx, LF_ERROR_IO, "%s is not a driver's manifest, which is a JSON file", path);

   if (*path != '/')
      path = lf_format(ctx, "%s/%s", cwd, path);
   if (strchr(path, ':'))
      lf_fail(ctx, LF_ERROR_DRIVER, "the Vulkan loader cannot take %s, whose path has a colon",
              path);
   return path;
}

static bool
needs_llvm(const struct driver_setup *setup)
{
   const char *debug = getenv("RADV_DEBUG");
   return driver_of(setup) == DRIVER_RADV &&
          (!setup->is_for_program ||
           (debug && (strstr(debug, "asm") || strstr(debug, "shaders") || strstr(debug, "llvm"))));
}

static const char *
require_own_manifest(struct lf_context *ctx, const struct driver_setup *setup)
{
   const char *manifest = require_driver(ctx, driver_of(setup));
   const char *with_llvm =
      needs_llvm(setup) ? find_file(ctx, own_folder(ctx), RADV_WITH_LLVM) : NULL;
   return with_llvm ? with_llvm : manifest;
}

/* A file of the setup's driver for 32-bit programs, brought up to date, or NULL. */
static const char *
find_file_32(struct lf_context *ctx, const struct driver_setup *setup, const char *pattern)
{
   if (!setup->is_for_program || setup->folder || setup->manifest)
      return NULL;

   const char *folder = lf_format(ctx, "%s/" FOLDER_32, own_folder(ctx));
   if (!find_file(ctx, folder, drivers[driver_of(setup)].manifest))
      return NULL;
   build_once(ctx, driver_of(setup), true);
   return find_file(ctx, folder, pattern);
}

const char *
find_manifest(struct lf_context *ctx, const struct driver_setup *setup)
{
   const enum driver driver = driver_of(setup);
   const char *manifest;

   if (setup->manifest)
      manifest = require_other_manifest(ctx, setup->manifest);
   else if (setup->folder)
      manifest = require_file(ctx, drivers[driver].name, setup->folder, drivers[driver].manifest);
   else
      manifest = require_own_manifest(ctx, setup);

   find_file_32(ctx, setup, drivers[driver].manifest);
   if (setup->gpu)
      require_shim(ctx, setup);
   return manifest;
}

const char *
find_origin(struct lf_context *ctx, const struct driver_setup *setup)
{
   const char *path = setup->manifest ? NULL : find_file(ctx, folder_of(ctx, setup), "origin");
   if (!path)
      return NULL;

   const struct lf_bytes text = lf_read_file(ctx, path);
   char *line = lf_format(ctx, "%.*s", (int)text.size, (const char *)text.data);
   return strsep(&line, "\n");
}

bool
has_assertions(struct lf_context *ctx, const struct driver_setup *setup)
{
   return !setup->manifest && find_file(ctx, folder_of(ctx, setup), "assertions");
}

static void
append_to_variable(struct lf_context *ctx, const char *name, const char *value)
{
   const char *others = getenv(name);
   set_variable(ctx, name, others && *others ? lf_format(ctx, "%s:%s", others, value) : value);
}

/* The dynamic linker complains of a preloaded file of the wrong size, but passes over one when it
 * searches. So with two shims it gets their name, and both folders.
 */
static void
simulate_gpu(struct lf_context *ctx, const struct driver_setup *setup)
{
   const enum driver driver = driver_of_gpu(setup->gpu);
   const char *shim = require_shim(ctx, setup);
   const char *shim_32 = find_file_32(ctx, setup, drivers[driver].shim);

   if (driver == DRIVER_TURNIP)
      set_variable(ctx, "FD_GPU_ID", setup->gpu + 1);
   else
      set_variable(ctx, "AMDGPU_GPU_ID", setup->gpu);

   if (shim_32) {
      append_to_variable(ctx, "LD_LIBRARY_PATH", dirname(lf_copy(ctx, shim, strlen(shim))));
      append_to_variable(ctx, "LD_LIBRARY_PATH", dirname(lf_copy(ctx, shim_32, strlen(shim_32))));
      shim = strrchr(shim, '/') + 1;
   }
   append_to_variable(ctx, "LD_PRELOAD", shim);
}

void
select_driver(struct lf_context *ctx, const struct driver_setup *setup)
{
   const struct choice *choice = setup->structurizer;
   const char *manifest = find_manifest(ctx, setup);
   const char *manifest_32 = find_file_32(ctx, setup, drivers[driver_of(setup)].manifest);

   if (manifest_32)
      manifest = lf_format(ctx, "%s:%s", manifest, manifest_32);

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
   if (!setup->manifest && !getenv("DRIRC_CONFIGDIR"))
      set_variable(ctx, "DRIRC_CONFIGDIR",
                   require_file(ctx, "Mesa's settings", folder_of(ctx, setup), "share/drirc.d"));

   if (setup->gpu)
      simulate_gpu(ctx, setup);
}

bool
has_amd_gpu(void)
{
   glob_t found;
   const bool exists = !glob("/sys/bus/pci/drivers/amdgpu/*/drm", 0, NULL, &found);
   globfree(&found);
   return exists;
}
