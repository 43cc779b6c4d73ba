/* SPDX-License-Identifier: MIT */

/* The shim must be preloaded, and Mesa reads its choice of structurizer once. So
 * a worker is this program started anew, and serves one structurizer.
 */

#include "cli/radv_worker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "vulkan/statistics.h"

struct launch {
   struct driver_setup setup;
   const char *listing;
};

static void
launch_worker(struct lf_context *ctx, void *data)
{
   const struct launch *launch = data;
   select_driver(ctx, &launch->setup);

   /* The user's cache and layers have no business in a measurement. */
   setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
   setenv("VK_LOADER_LAYERS_DISABLE", "~implicit~", true);

   execl("/proc/self/exe", "leapfrog", radv_worker_command.name, launch->listing, NULL);
   lf_fail(ctx, LF_ERROR_IO, "cannot start a worker: %s", strerror(errno));
}

void
start_radv_worker(struct lf_context *ctx, struct worker *worker, const struct choice *structurizer,
                  const char *gpu, const char *listing)
{
   struct launch launch = {{.gpu = gpu, .structurizer = structurizer, .takes_all = true}, listing};
   worker_start(ctx, worker, launch_worker, &launch);
}

struct lf_bytes
radv_request(struct lf_context *ctx, const struct choice *structurizer,
             const struct lf_spv_module *module)
{
   if (structurizer->is_source && module->is_unstructured)
      lf_unsupported(
         ctx, "`source` needs structured SPIR-V, and this shader's control flow is unstructured");
   return (struct lf_bytes){(const uint8_t *)module->words,
                            (module->end - module->words) * sizeof(uint32_t)};
}

struct server {
   const struct lf_device *device;
   const char *listing;
};

static struct lf_bytes
compile(struct lf_context *ctx, struct lf_bytes request, void *data)
{
   const struct server *server = data;
   const struct lf_spv_module module = lf_spv_parse(ctx, request);

   if (server->listing) {
      const char *text = lf_compile_listing(ctx, server->device, &module, server->listing);
      return (struct lf_bytes){(const uint8_t *)text, strlen(text)};
   }

   struct lf_statistics *statistics = lf_new(ctx, struct lf_statistics, 1);
   *statistics = lf_compile_statistics(ctx, server->device, &module);
   return (struct lf_bytes){(const uint8_t *)statistics, sizeof(*statistics)};
}

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   struct server server = {lf_device_open(ctx, LF_DEVICE_COMPILES), args->values[1]};
   worker_serve(compile, &server);
   return STATUS_DONE;
}

const struct command radv_worker_command = {.name = "internal-radv-worker", .run = run};
