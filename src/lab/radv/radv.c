/* SPDX-License-Identifier: MIT */

/* The shim must be preloaded, and Mesa reads its choice of structurizer once. So
 * a worker is this program started anew, and serves one structurizer.
 */

#include "lab/radv/radv.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "lab/driver/structurizer.h"
#include "lab/fossil/replay.h"
#include "lab/input/shader.h"
#include "lab/radv/details.h"

static void
launch_worker(struct lf_context *ctx, void *data)
{
   const struct driver_setup *setup = data;
   const struct choice *choice = setup->structurizer;
   const char *debug = getenv("RADV_DEBUG"), *experiments = getenv("RADV_EXPERIMENTAL");

   select_driver(ctx, setup);
   if (!strcmp(choice->name, "mesa"))
      setenv("MESA_SPIRV_STRUCTURIZER", LF_MEASURED_MESA, true);

   /* Caches and the user's layers have no business in a measurement. */
   setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
   setenv("RADV_DEBUG", lf_format(ctx, "nocache,%s", debug ? debug : ""), true);
   setenv("VK_LOADER_LAYERS_DISABLE", "~implicit~", true);

   /* This only offers descriptor heaps, which an archive's pipelines may use. */
   setenv("RADV_EXPERIMENTAL", lf_format(ctx, "heap,%s", experiments ? experiments : ""), true);

   execl("/proc/self/exe", "leapfrog", RADV_WORKER_COMMAND,
         choice->plugin_path ? choice->plugin_path : choice->name, NULL);
   lf_fail(ctx, LF_ERROR_IO, "cannot start a worker: %s", strerror(errno));
}

void
ask_radv(struct lf_context *ctx, struct worker *worker, const struct choice *structurizer,
         const char *gpu, struct radv_request request, struct lf_bytes subject,
         struct lf_bytes archives)
{
   struct driver_setup setup = {.gpu = gpu, .structurizer = structurizer, .takes_all = true};

   /* A message is the request, the subject, and in a worker's first one the archives' paths. */
   request.paths_size = worker->pid ? 0 : archives.size;
   if (!worker->pid)
      worker_start(ctx, worker, launch_worker, &setup);

   const size_t size = sizeof(request) + subject.size + 1 + request.paths_size;
   uint8_t *message = lf_new(ctx, uint8_t, size);
   memcpy(message, &request, sizeof(request));
   memcpy(message + sizeof(request), subject.data, subject.size);
   if (request.paths_size)
      memcpy(message + size - archives.size, archives.data, archives.size);
   worker_send(worker, (struct lf_bytes){message, size});
}

struct server {
   struct lf_context *lasting;
   struct choice structurizer;
   int figures;
   const struct lf_device *device;
   struct lf_bytes archive_paths;

   /* The last archive, which the next request will most likely name too. */
   struct lf_context *archive_context;
   struct lf_archive_set archive;
   const struct lf_device *archive_device;
};

struct job {
   struct server *server;
   struct radv_request request;
   const struct lf_device *device;
   struct lf_spv_module module;
   struct lf_replayed replayed;
};

static void
open_archive(struct lf_context *ctx, struct server *server, const char *path)
{
   if (server->archive_device && !strcmp(server->archive.files.data[0].path, path))
      return;

   server->archive_device = NULL;
   if (server->archive_context)
      lf_scratch_free(server->archive_context);
   server->archive_context = lf_scratch_create(server->lasting);
   server->archive = lf_archive_set_create(server->archive_context, path, server->archive_paths);
   server->archive_device =
      lf_device_open(server->archive_context, lf_archive_device(ctx, &server->archive));
}

static void
prepare(struct lf_context *ctx, struct job *job, struct lf_bytes subject)
{
   struct server *server = job->server;

   if (job->request.tag) {
      open_archive(ctx, server, (const char *)subject.data);
      job->device = server->archive_device;
      return;
   }

   job->module = parse_shader(ctx, subject);
   check_source(ctx, &server->structurizer, &job->module);
   if (!server->device)
      server->device =
         lf_device_open(server->lasting, (struct lf_device_choice){LF_DEVICE_COMPILES});
   job->device = server->device;
}

static lf_executable_vec
compile(struct lf_context *ctx, struct job *job, VkPipelineCreateFlags flags)
{
   lf_executable_vec executables = {0};
   if (!job->request.tag)
      return lf_compile_module(ctx, job->device, &job->module, flags);

   job->replayed = lf_replay(ctx, job->device, &job->server->archive, job->request.tag,
                             job->request.hash, flags);
   lf_find_executables(ctx, job->device, job->replayed.pipeline, VK_SHADER_STAGE_ALL, &executables);
   return executables;
}

static uint64_t
cpu_time(void)
{
   struct timespec now;
   clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
   return now.tv_sec * 1000000000ull + now.tv_nsec;
}

/* Sums what the driver has written since the last call. */
static struct lf_figures
take_figures(struct lf_context *ctx, int file)
{
   struct lf_figures sums = {0}, one;
   for (off_t at = 0; pread(file, &one, sizeof(one), at) == sizeof(one); at += sizeof(one)) {
      sums.nanoseconds += one.nanoseconds;
      sums.selectors += one.selectors;
      sums.bypasses += one.bypasses;
      sums.depth = LF_MAX(sums.depth, one.depth);
   }
   if (ftruncate(file, 0) || lseek(file, 0, SEEK_SET))
      lf_fail(ctx, LF_ERROR_IO, "cannot read the driver's figures: %s", strerror(errno));
   return sums;
}

/* Of each time it keeps the least. */
static struct lf_bytes
measure(struct lf_context *ctx, struct job *job)
{
   struct radv_answer *answer = NULL;
   size_t size = 0;

   for (uint32_t round = 0; round < job->request.repeats; round++) {
      struct lf_context *scratch = lf_scratch_create(ctx);
      take_figures(ctx, job->server->figures);
      const uint64_t start = cpu_time();
      const lf_executable_vec executables =
         compile(scratch, job, VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR);
      const uint64_t taken = cpu_time() - start;
      const struct lf_figures figures = take_figures(ctx, job->server->figures);

      if (!answer) {
         size = sizeof(*answer) + executables.count * sizeof(struct radv_row);
         answer = lf_alloc(ctx, 1, size);
         *answer = (struct radv_answer){taken, figures};

         struct radv_row *row = (struct radv_row *)(answer + 1);
         for (uint32_t i = 0; i < executables.count; i++, row++) {
            strncpy(row->name, executables.data[i].name, sizeof(row->name) - 1);
            row->subgroup_size = executables.data[i].subgroup_size;
            row->statistics = lf_get_statistics(ctx, job->device, &executables.data[i]);
         }
      }
      answer->nanoseconds = LF_MIN(answer->nanoseconds, taken);
      answer->figures.nanoseconds = LF_MIN(answer->figures.nanoseconds, figures.nanoseconds);
      lf_scratch_free(scratch);
   }
   return (struct lf_bytes){(const uint8_t *)answer, size};
}

static struct lf_bytes
answer(struct lf_context *ctx, struct lf_bytes message, void *data)
{
   struct job job = {.server = data};
   memcpy(&job.request, message.data, sizeof(job.request));

   const size_t paths_size = job.request.paths_size, paths_start = message.size - paths_size;
   if (paths_size)
      job.server->archive_paths = (struct lf_bytes){
         lf_copy(job.server->lasting, message.data + paths_start, paths_size), paths_size};
   prepare(
      ctx, &job,
      (struct lf_bytes){message.data + sizeof(job.request), paths_start - 1 - sizeof(job.request)});
   if (job.request.question == ASK_STATISTICS)
      return measure(ctx, &job);

   const lf_executable_vec executables =
      compile(ctx, &job, VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR);
   const char *nir = lf_get_listing(ctx, job.device, &executables, LF_LISTING_NIR);
   const char *isa = lf_get_listing(ctx, job.device, &executables, LF_LISTING_ISA);
   if (job.request.question != ASK_DETAILS) {
      const char *text = job.request.question == ASK_NIR ? nir : isa;
      return lf_string_bytes(text);
   }

   if (!job.request.tag)
      lf_push(ctx, &job.replayed.shaders, lf_spv_module_bytes(&job.module));
   return describe_changes(ctx, &job.server->structurizer, job.replayed.shaders.data,
                           job.replayed.shaders.count, nir, isa);
}

static void
serve(struct lf_context *ctx, void *data)
{
   const char *name = data;
   struct server server = {
      .lasting = ctx,
      .structurizer = {name, *name == '/' ? name : NULL, !strcmp(name, "source")},
      .figures = memfd_create("figures", 0),
   };

   setenv(LF_FIGURES_VARIABLE, lf_format(ctx, "%d", server.figures), true);
   worker_serve(answer, &server);
}

void
serve_radv(const char *structurizer)
{
   worker_main(serve, (void *)structurizer);
}
