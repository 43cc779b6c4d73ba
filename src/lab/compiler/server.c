/* SPDX-License-Identifier: MIT */

/* The worker's own side: it answers a compile_request at a time. */

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "lab/compiler/compiler.h"
#include "lab/compiler/counts.h"
#include "lab/compiler/details.h"
#include "lab/compiler/identity.h"
#include "lab/compiler/kernels.h"
#include "lab/compiler/measures.h"
#include "lab/compiler/message.h"
#include "lab/compiler/stages.h"
#include "lab/driver/structurizer.h"
#include "lab/fossil/replay.h"
#include "lab/input/shader.h"
#include "lab/io/result.h"
#include "lab/vulkan/statistics.h"
#include "lab/vulkan/support.h"
#include "lab/workload/runnable.h"
#include "nir_bridge/figures.h"

#define STATISTICS_EXTENSION "VK_KHR_pipeline_executable_properties"

struct server {
   struct lf_context *lasting;
   struct choice structurizer;
   int figures;
   const struct lf_device *device, *tracing_device;
   struct lf_bytes archive_paths;
   struct simulation_settings simulation;
   struct kernel_compiler opencl;

   /* The last archive, which the next request will most likely name too. */
   struct lf_context *archive_context;
   struct lf_archive_set archive;
   const struct lf_device *archive_device, *archive_tracing_device;
};

struct job {
   struct server *server;
   struct compile_request request;
   struct lf_bytes parts[NUM_MESSAGE_PARTS];
   const struct lf_device *device;
   uint64_t own_time; /* spent on the shaders before the driver got them */
   struct lf_spv_module module;
   struct lf_replayed replayed;
   bool is_traced;
   uint32_t num_marked; /* functions */

   /* What the simulator adds to an answer lasts as long as this context. */
   struct lf_context *ctx;
   json_object *result;
   struct lf_sim_counts counts;
   struct listings listings;
};

static void
open_archive(struct lf_context *ctx, struct server *server, const char *path)
{
   if (server->archive_device && !strcmp(server->archive.files.data[0].path, path))
      return;

   server->archive_device = server->archive_tracing_device = NULL;
   if (server->archive_context)
      lf_scratch_free(server->archive_context);
   server->archive_context = lf_scratch_create(server->lasting);
   server->archive = lf_archive_set_create(server->archive_context, path, server->archive_paths);
   server->archive_device =
      lf_device_open(server->archive_context, lf_archive_device(ctx, &server->archive));
}

static const struct lf_device *
plain_device(struct lf_context *ctx, struct server *server)
{
   if (!server->device)
      server->device =
         lf_device_open(server->lasting, (struct lf_device_choice){LF_DEVICE_COMPILES});
   if (!lf_has_extension(server->device, STATISTICS_EXTENSION))
      lf_fail(ctx, LF_ERROR_DRIVER, "%s reports no statistics: it lacks " STATISTICS_EXTENSION,
              server->device->properties.deviceName);
   return server->device;
}

static void
prepare(struct lf_context *ctx, struct job *job)
{
   struct server *server = job->server;

   if (job->request.tag) {
      open_archive(ctx, server, (const char *)job->parts[PART_CODE].data);
      job->device = server->archive_device;
      return;
   }

   const struct lf_bytes root = job->parts[PART_ROOT_SIGNATURE];
   const struct lf_bytes entry = job->parts[PART_ENTRY_POINT];
   const struct input_options options = {
      .general.root_signature = {root.size ? root.data : NULL, root.size},
      .general.entry_point = entry.size ? (const char *)entry.data : NULL,
   };
   const struct lf_shader shader = read_shader(ctx, job->parts[PART_CODE], &options);

   job->module = lf_spv_parse(ctx, shader_bytes(&shader));
   check_source(ctx, &server->structurizer, &job->module);
   if (job->module.is_opencl)
      prepare_kernels(ctx, &server->opencl, &job->module);
   else
      job->device = plain_device(ctx, server);
}

static uint64_t
cpu_time(void)
{
   struct timespec now;
   clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
   return now.tv_sec * 1000000000ull + now.tv_nsec;
}

static bool
structurizes_first(const struct job *job, const struct lf_spv_module *module)
{
   return job->request.route == ROUTE_FIRST ||
          (job->request.route == ROUTE_FIRST_IF_NEEDED && module->is_unstructured);
}

/* What the driver gets. */
static struct lf_spv_module
hand_over(struct lf_context *ctx, struct job *job, struct lf_spv_module module)
{
   if (job->request.checks_features)
      lf_check_support(ctx, job->device, &module);
   if (job->is_traced)
      module = mark_blocks(ctx, &module, &job->num_marked);
   if (structurizes_first(job, &module))
      return lf_spv_parse(
         ctx, structurize_here(ctx, &job->server->structurizer, lf_spv_module_bytes(&module)));
   return module;
}

static struct lf_bytes
hand_over_recorded(struct lf_context *ctx, struct lf_bytes spirv, void *data)
{
   struct job *job = data;
   const uint64_t start = cpu_time();
   const struct lf_spv_module module = hand_over(ctx, job, lf_spv_parse(ctx, spirv));

   job->own_time += cpu_time() - start;
   return lf_spv_module_bytes(&module);
}

static lf_executable_vec
compile(struct lf_context *ctx, struct job *job, VkPipelineCreateFlags flags)
{
   lf_executable_vec executables = {0};

   job->own_time = 0;
   if (!job->request.tag) {
      const uint64_t start = cpu_time();
      const struct lf_spv_module module = hand_over(ctx, job, job->module);
      job->own_time = cpu_time() - start;
      return lf_compile_module(ctx, job->device, &module, job->request.wave_size, flags);
   }

   const bool looks_first =
      job->is_traced || job->request.checks_features || job->request.route != ROUTE_IN_DRIVER;
   job->replayed =
      lf_replay(ctx, job->device, &job->server->archive, job->request.tag, job->request.hash,
                (struct lf_replay_options){flags, looks_first ? hand_over_recorded : NULL, job});
   lf_find_executables(ctx, job->device, job->replayed.pipeline, VK_SHADER_STAGE_ALL, &executables);
   return executables;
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

static double
amount_of(const VkPipelineExecutableStatisticKHR *statistic)
{
   switch (statistic->format) {
   case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
      return statistic->value.b32 != 0;
   case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
      return (double)statistic->value.i64;
   case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
      return (double)statistic->value.u64;
   default:
      return statistic->value.f64;
   }
}

/* NAN if the driver does not report it. */
static double
find_amount(const lf_statistic_vec *statistics, uint32_t measure)
{
   for (uint32_t i = 0; i < statistics->count; i++) {
      if (measure_reported_as(statistics->data[i].name) == &known_measures[measure])
         return amount_of(&statistics->data[i]);
   }
   return NAN;
}

/* A hash that we do not know cannot be summed, and may not be of the code. */
static void
describe_executable(struct lf_context *ctx, const struct lf_device *device,
                    const struct lf_executable *executable, json_object *out)
{
   const lf_statistic_vec statistics = lf_get_statistics(ctx, device, executable);
   const bool is_by_llvm = find_amount(&statistics, MEASURE_INSTRUCTIONS) == 0 &&
                           find_amount(&statistics, MEASURE_CODE_SIZE) > 0;

   json_add_string(out, "name", executable->name);
   json_add_number(out, "subgroup_size", executable->subgroup_size);
   save_stages(stages_of_flags(executable->stages), out);

   for (uint32_t i = 0; i < statistics.count; i++) {
      VkPipelineExecutableStatisticKHR *statistic = &statistics.data[i];
      const struct measure *known = measure_reported_as(statistic->name);
      double amount = amount_of(statistic);

      if (known && known->is_of_aco && is_by_llvm)
         continue;

      /* Turnip's is in words, and every other driver's in bytes. */
      if (known == &known_measures[MEASURE_CODE_SIZE] &&
          device->driver.driverID == VK_DRIVER_ID_MESA_TURNIP)
         amount *= sizeof(uint32_t);

      if (!strcasestr(statistic->name, "hash") && isfinite(amount))
         json_add_amount(out, known ? known->name : as_utf8(statistic->name), amount);
      else if (known && strcasestr(statistic->name, "hash"))
         json_add_string(out, known->name, lf_format(ctx, "%016" PRIx64, statistic->value.u64));
   }
}

static struct listings
get_listings(struct lf_context *ctx, const struct job *job, const lf_executable_vec *executables)
{
   return (struct listings){lf_get_listing(ctx, job->device, executables, LF_LISTING_NIR),
                            lf_get_listing(ctx, job->device, executables, LF_LISTING_ISA)};
}

/* The simulator has a pipeline of its own, whose layout fits the resources. */
static void
simulate_subject(struct lf_context *ctx, void *data)
{
   struct job *job = data;
   const struct simulation_settings *settings = &job->server->simulation;
   const bool lists = job->request.question != ASK_STATISTICS;

   if (job->request.tag)
      lf_unsupported(ctx, "an archive's pipelines cannot be run");

   const struct runnable runnable =
      prepare_to_run(ctx, job->parts[PART_CODE], NULL, &settings->workload);
   const struct simulation simulation = {.workload = runnable.workload,
                                         .options = settings->options};
   check_simulation(ctx, &simulation);

   const struct lf_spv_module module = hand_over(ctx, job, runnable.module);
   const struct lf_launch launch =
      compile_simulation(ctx, job->device, &module, &simulation,
                         lists ? VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR : 0);
   job->request.wave_size = settings->options.wave_size;

   const struct simulated done = simulate(ctx, launch, &simulation);
   if (lists) {
      lf_executable_vec executables = {0};
      lf_find_executables(ctx, job->device, *launch.pipelines, VK_SHADER_STAGE_ALL, &executables);
      const struct listings own = get_listings(ctx, job, &executables);
      job->listings =
         (struct listings){lf_format(job->ctx, "%s", own.nir), lf_format(job->ctx, "%s", own.isa),
                           .counts = count_by_line(job->ctx, own.isa, &done.profile)};
   } else {
      job->counts = done.profile.counts;
      json_add_string(job->result, "output",
                      checksum_outputs(ctx, &runnable.workload, done.resources));
   }
}

/* It is no failure if a shader cannot be simulated, or if data that was made up leads it astray. */
static void
try_simulating(struct lf_context *ctx, struct job *job)
{
   const struct workload_options *given = &job->server->simulation.workload;
   const bool is_made_up = !given->supplies.count && !given->push_constants.size;
   struct lf_error error;

   if (!job->server->simulation.options.is_on || lf_try(&error, simulate_subject, job))
      return;
   if (error.status != LF_ERROR_UNSUPPORTED && error.status != LF_ERROR_LIMIT &&
       !(is_made_up && lf_sim_tells_of_address(error.message)))
      lf_fail(ctx, error.status, "%s", error.message);
   json_add_string(job->result, "not_simulated", error.message);
}

/* Returns the time that it took. Unless `rows` is NULL, it gets the executables. */
static uint64_t
time_in_driver(struct lf_context *ctx, struct job *job, json_object *rows)
{
   const uint64_t start = cpu_time();
   const lf_executable_vec executables =
      compile(ctx, job, VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR);
   const uint64_t taken = cpu_time() - start - job->own_time;

   for (uint32_t i = 0; i < executables.count && rows; i++)
      describe_executable(ctx, job->device, &executables.data[i], json_add_object(rows, NULL));
   return taken;
}

/* The same for OpenCL. */
static uint64_t
time_kernels(struct lf_context *ctx, const struct job *job, json_object *rows)
{
   const uint64_t start = cpu_time();
   const kernel_vec kernels = compile_kernels(ctx, &job->server->opencl, &job->module);
   const uint64_t taken = cpu_time() - start;

   if (rows)
      describe_kernels(ctx, &job->server->opencl, &kernels, rows);
   return taken;
}

/* Of each time it keeps the least. */
static struct lf_bytes
measure(struct lf_context *ctx, struct job *job)
{
   json_object *result = job->result, *rows = json_add_array(result, "executables");
   uint64_t compile_time = INT64_MAX, structurize_time = INT64_MAX;
   struct lf_figures figures = {0};

   for (uint32_t round = 0; round < job->request.repeats; round++) {
      struct lf_context *scratch = lf_scratch_create(ctx);
      take_figures(ctx, job->server->figures);
      const uint64_t taken = job->module.is_opencl
                                ? time_kernels(scratch, job, round ? NULL : rows)
                                : time_in_driver(scratch, job, round ? NULL : rows);

      figures = take_figures(ctx, job->server->figures);
      compile_time = LF_MIN(compile_time, taken);
      structurize_time = LF_MIN(structurize_time, figures.nanoseconds);
      lf_scratch_free(scratch);
   }

   if (job->counts.wave_size)
      add_counts(&job->counts, json_item(result, "executables", 0));

   const uint64_t values[] = {figures.selectors, figures.bypasses, figures.depth, structurize_time,
                              compile_time};
   for (uint32_t i = 0; i < LF_ARRAY_SIZE(values); i++)
      json_add_number(result, known_measures[MEASURE_SELECTORS + i].name, (int64_t)values[i]);
   return json_text(ctx, result, false);
}

static const struct lf_device *
tracing_device(struct lf_context *ctx, const struct job *job)
{
   struct server *server = job->server;

   if (!job->request.tag && !server->tracing_device)
      server->tracing_device =
         open_tracing_device(server->lasting, (struct lf_device_choice){LF_DEVICE_COMPILES});
   if (job->request.tag && !server->archive_tracing_device)
      server->archive_tracing_device =
         open_tracing_device(server->archive_context, lf_archive_device(ctx, &server->archive));
   return job->request.tag ? server->archive_tracing_device : server->tracing_device;
}

static void
trace(struct lf_context *ctx, struct job job, struct listings *listings)
{
   job.device = tracing_device(ctx, &job);
   job.is_traced = true;

   const lf_executable_vec executables =
      compile(ctx, &job, VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR);
   listings->traced_nir = lf_get_listing(ctx, job.device, &executables, LF_LISTING_NIR);
   listings->traced_aco = lf_get_listing(ctx, job.device, &executables, LF_LISTING_ACO);
}

static struct lf_bytes
list(struct lf_context *ctx, struct job *job)
{
   const enum question question = job->request.question;
   struct listings listings = job->listings;

   if (job->module.is_opencl) {
      const kernel_vec kernels = compile_kernels(ctx, &job->server->opencl, &job->module);
      listings = (struct listings){list_kernels(ctx, &job->server->opencl, &kernels), ""};
   } else if (!listings.isa) {
      const lf_executable_vec executables =
         compile(ctx, job, VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR);
      listings = get_listings(ctx, job, &executables);
   }
   if (question == ASK_NIR || question == ASK_ISA)
      return lf_string_bytes(question == ASK_NIR ? listings.nir : listings.isa);
   if (question == ASK_TRACED_DETAILS && !job->module.is_opencl &&
       job->device->driver.driverID == VK_DRIVER_ID_MESA_RADV)
      trace(ctx, *job, &listings);

   const bool has_plans =
      job->request.route == ROUTE_IN_DRIVER || structurizes_first(job, &job->module);
   if (!job->request.tag)
      lf_push(ctx, &job->replayed.shaders, lf_spv_module_bytes(&job->module));
   return describe_changes(
      ctx, has_plans ? &job->server->structurizer : &(struct choice){"source", .is_source = true},
      job->replayed.shaders.data, job->replayed.shaders.count, &listings);
}

static struct lf_bytes
answer_simulation(struct lf_context *ctx, struct job *job)
{
   const struct simulation simulation = unpack_simulation(ctx, job->parts[PART_CODE]);

   job->device = plain_device(ctx, job->server);
   const struct lf_spv_module module = hand_over(ctx, job, lf_spv_parse(ctx, simulation.spirv));
   const struct simulated done =
      simulate(ctx, compile_simulation(ctx, job->device, &module, &simulation, 0), &simulation);
   return pack_simulated(ctx, &simulation, &done);
}

/* As ask_compiler() lays it out. */
static struct job
read_message(struct lf_context *ctx, struct server *server, struct lf_bytes message)
{
   struct job job = {server, .ctx = ctx, .result = json_create(ctx)};
   memcpy(&job.request, message.data, sizeof(job.request));

   const uint8_t *next = message.data + sizeof(job.request);
   for (uint32_t i = 0; i < NUM_MESSAGE_PARTS; next += job.parts[i++].size + 1)
      job.parts[i] = (struct lf_bytes){next, job.request.sizes[i]};

   const struct lf_bytes paths = job.parts[PART_ARCHIVES];
   if (paths.size)
      server->archive_paths =
         (struct lf_bytes){lf_copy(server->lasting, paths.data, paths.size), paths.size};
   if (job.parts[PART_SETTINGS].size)
      server->simulation = unpack_settings(server->lasting, job.parts[PART_SETTINGS]);
   return job;
}

static struct lf_bytes
answer(struct lf_context *ctx, struct lf_bytes message, void *server)
{
   struct job job = read_message(ctx, server, message);

   if (job.request.question == ASK_IDENTITY)
      return describe_driver(ctx, plain_device(ctx, server));
   if (job.request.question == ASK_SIMULATION)
      return answer_simulation(ctx, &job);

   prepare(ctx, &job);
   try_simulating(ctx, &job);
   return job.request.question == ASK_STATISTICS ? measure(ctx, &job) : list(ctx, &job);
}

static void
serve(struct lf_context *ctx, void *data)
{
   const char *const *arguments = data, *name = arguments[0];
   struct server server = {
      .lasting = ctx,
      .structurizer = {name, *name == '/' ? name : NULL, !strcmp(name, "source")},
      .figures = memfd_create("figures", 0),
      .opencl = {ctx, arguments[1], strcmp(name, "mesa") ? name : LF_MEASURED_MESA},
   };

   setenv(LF_FIGURES_VARIABLE, lf_format(ctx, "%d", server.figures), true);
   worker_serve(answer, &server);
}

void
serve_compiler(const char *structurizer, const char *opencl_compiler)
{
   worker_main(serve, (const char *[]){structurizer, opencl_compiler});
}
