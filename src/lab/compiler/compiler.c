/* SPDX-License-Identifier: MIT */

/* The shim must be preloaded, and Mesa reads its choice of structurizer once. So
 * a worker is this program started anew, and serves one structurizer.
 */

#include "lab/compiler/compiler.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lab/compiler/message.h"
#include "nir_bridge/figures.h"

void
put_environment(struct lf_context *ctx, const path_vec *environment)
{
   for (uint32_t i = 0; i < environment->count; i++) {
      if (putenv((char *)environment->data[i]))
         lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
   }
}

static void
add_flag(struct lf_context *ctx, const char *variable, const char *flag)
{
   const char *others = getenv(variable);
   setenv(variable, lf_format(ctx, "%s,%s", flag, others ? others : ""), true);
}

static void
launch_worker(struct lf_context *ctx, void *data)
{
   const struct compiler *compiler = data;
   const struct choice *choice = compiler->setup.structurizer;
   const struct choice none = {"source", .is_source = true};
   struct driver_setup setup = compiler->setup;

   setup.takes_all = true;
   if (compiler->route != ROUTE_IN_DRIVER)
      setup.structurizer = &none;
   put_environment(ctx, &compiler->environment);
   select_driver(ctx, &setup);
   if (!strcmp(setup.structurizer->name, "mesa"))
      setenv("MESA_SPIRV_STRUCTURIZER", LF_MEASURED_MESA, true);

   /* Caches and the user's layers have no business in a measurement. */
   setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
   setenv("__GL_SHADER_DISK_CACHE", "0", true);
   add_flag(ctx, "RADV_DEBUG", "nocache");
   setenv("VK_LOADER_LAYERS_DISABLE", "~implicit~", true);

   /* These only offer descriptor heaps, which an archive's pipelines may use, and in a RADV before
    * Mesa 23.1 the pipeline libraries that a lone graphics stage needs.
    */
   add_flag(ctx, "RADV_EXPERIMENTAL", "heap");
   if (setup.manifest || setup.folder)
      add_flag(ctx, "RADV_PERFTEST", "gpl");

   const char *opencl = find_opencl_compiler(ctx, &setup);
   execl("/proc/self/exe", "leapfrog", COMPILER_WORKER_COMMAND,
         choice->plugin_path ? choice->plugin_path : choice->name, opencl ? opencl : "", NULL);
   lf_fail(ctx, LF_ERROR_IO, "cannot start a worker: %s", strerror(errno));
}

void
ask_compiler(struct lf_context *ctx, struct worker *worker, const struct compiler *compiler,
             struct compile_request request, struct subject subject, struct lf_bytes archives)
{
   const struct driver_setup *setup = &compiler->setup;

   /* Our RADV compiles a shader even where it does not offer a feature on that chip. */
   request.checks_features =
      setup->manifest || !setup->gpu || driver_of_gpu(setup->gpu) != DRIVER_RADV;
   request.route = compiler->route;

   struct lf_bytes parts[NUM_MESSAGE_PARTS] = {
      [PART_CODE] = subject.code,
      [PART_ROOT_SIGNATURE] = subject.root_signature,
      [PART_ENTRY_POINT] = lf_string_bytes(subject.entry_point ? subject.entry_point : ""),
   };
   if (!worker->pid) {
      parts[PART_ARCHIVES] = archives;
      if (compiler->simulation)
         parts[PART_SETTINGS] = pack_settings(ctx, compiler->simulation);
      worker_start(ctx, worker, launch_worker, (void *)compiler);
   }

   size_t size = sizeof(request);
   for (uint32_t i = 0; i < NUM_MESSAGE_PARTS; i++) {
      request.sizes[i] = parts[i].size;
      size += parts[i].size + 1;
   }

   uint8_t *message = lf_new(ctx, uint8_t, size), *next = message + sizeof(request);
   memcpy(message, &request, sizeof(request));
   for (uint32_t i = 0; i < NUM_MESSAGE_PARTS; next += parts[i++].size + 1) {
      if (parts[i].size)
         memcpy(next, parts[i].data, parts[i].size);
   }
   worker_send(worker, (struct lf_bytes){message, size});
}

struct simulated
ask_simulator(struct lf_context *ctx, struct worker *worker, const struct compiler *compiler,
              const struct simulation *simulation)
{
   ask_compiler(ctx, worker, compiler, (struct compile_request){ASK_SIMULATION},
                (struct subject){pack_simulation(ctx, simulation)}, (struct lf_bytes){0});
   return unpack_simulated(ctx, simulation, worker_receive(ctx, worker));
}
