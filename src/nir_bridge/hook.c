/* SPDX-License-Identifier: MIT */

/* What the patched spirv_to_nir calls when MESA_SPIRV_STRUCTURIZER names
 * anything but Mesa's own pass.
 */

#include "nir_bridge/bridge.h"

#include "util/log.h"
#include "spirv_structurizer.h"

#include "base/file.h"

static const char *
run(const struct spirv_structurizer *hook, nir_function_impl *impl, void *mem_ctx)
{
   const struct lf_structurizer *structurizer = hook->data;
   struct lf_error error;
   if (lf_nir_structurize(impl, structurizer, &error))
      return NULL;

   /* A driver without assertions does not print why spirv_to_nir failed. */
   mesa_loge("%s: %s", structurizer->name, error.message);
   return ralloc_strdup(mem_ctx, error.message);
}

struct request {
   const char *name;
   struct spirv_structurizer *hook;
};

static void
load(struct lf_context *ctx, void *data)
{
   const struct request *request = data;
   struct spirv_structurizer *hook = request->hook;
   const char *name = request->name;

   /* The code of a built-in one is covered by the driver's build id. */
   hook->data = lf_builtin_structurizer(name);
   if (hook->data) {
      _mesa_blake3_compute(name, strlen(name), hook->key);
      return;
   }

   if (!strchr(name, '/'))
      lf_fail(ctx, LF_ERROR_PLUGIN, "expected mesa, levels, dispatch or the path of a plugin");

   /* A process has one choice of structurizer, made once. */
   static struct lf_structurizer plugin;
   const struct lf_bytes content = lf_read_file(ctx, name);
   _mesa_blake3_compute(content.data, content.size, hook->key);
   plugin = lf_load_plugin(ctx, "plugin", name);
   hook->data = &plugin;
}

bool
spirv_structurizer_load(const char *name, struct spirv_structurizer *out)
{
   struct request request = {name, out};
   struct lf_error error;
   if (!lf_try(&error, load, &request)) {
      mesa_loge("MESA_SPIRV_STRUCTURIZER=%s: %s", name, error.message);
      return false;
   }
   out->run = run;
   return true;
}
