/* SPDX-License-Identifier: MIT */

#include "lab/execute/execute.h"

#include <inttypes.h>
#include <string.h>

#include "lab/compiler/compiler.h"
#include "lab/driver/structurizer.h"
#include "lab/io/files.h"
#include "lab/io/output.h"
#include "lab/run/race.h"
#include "lab/workload/dds.h"

const struct lf_device *
open_chosen_device(struct lf_context *ctx, const struct workload_options *options)
{
   if (options->is_lavapipe)
      select_driver(ctx,
                    &(struct driver_setup){.is_lavapipe = true,
                                           .structurizer = &(struct choice){.is_source = true}});
   return lf_device_open(
      ctx, (struct lf_device_choice){LF_DEVICE_RUNS,
                                     LF_ROBUST_BUFFERS_2 | LF_ROBUST_IMAGES_2 | LF_ROBUST_NULL,
                                     options->device});
}

struct device_job {
   const struct execution *execution;
   struct lf_bytes structured;
};

/* Answers with the outputs, and then a line for the user. */
static struct lf_bytes
run_on_device(struct lf_context *ctx, struct lf_bytes request, void *data)
{
   const struct device_job *job = data;
   const struct execution *execution = job->execution;
   const struct lf_device *device = open_chosen_device(ctx, &execution->options);
   const struct lf_spv_module module = lf_spv_parse(ctx, job->structured);
   const struct lf_bytes *resources =
      lf_race_run(lf_race_create(ctx, device, &execution->runnable.workload, &module, 1), 0);
   const char *line = lf_format(ctx, "Ran on %s, whose subgroup size is %u.\n",
                                device->properties.deviceName, device->subgroup_size);

   size_t size = strlen(line);
   for (uint32_t i = 0; i < execution->outputs.count; i++)
      size += resources[execution->outputs.data[i].resource].size;
   if (size > UINT32_MAX)
      lf_fail(ctx, LF_ERROR_LIMIT, "the outputs are over 4 GiB together");

   uint8_t *answer = lf_new(ctx, uint8_t, size), *at = answer;
   for (uint32_t i = 0; i < execution->outputs.count; i++)
      at = mempcpy(at, resources[execution->outputs.data[i].resource].data,
                   resources[execution->outputs.data[i].resource].size);
   mempcpy(at, line, strlen(line));
   return (struct lf_bytes){answer, size};
}

static const char *
execute_on_device(struct lf_context *ctx, struct execution *e)
{
   struct device_job job = {e,
                            structured_spirv(ctx, &e->structurizer,
                                             lf_spv_module_bytes(&e->runnable.module), e->seconds)};

   if (e->options.is_lavapipe)
      require_driver(ctx, DRIVER_LAVAPIPE);

   const uint8_t *answer = run_isolated(ctx, "the driver", e->seconds, run_on_device, &job).data;
   for (uint32_t i = 0; i < e->outputs.count; i++) {
      struct output *output = &e->outputs.data[i];
      output->content = (struct lf_bytes){
         answer, e->runnable.workload.resources.data[output->resource].content.size};
      answer += output->content.size;
   }
   return (const char *)answer;
}

static const char *
describe_counts(struct lf_context *ctx, const char *gpu, const struct lf_sim_counts *c)
{
   const uint64_t *n = c->executed;
   const double lanes = (double)n[LF_SIM_VALU] * c->wave_size;

   return lf_format(
      ctx,
      "Simulated %s in wave%u, and reached %u of %u instructions.\n"
      "Executed %" PRIu64 ": %" PRIu64 " VALU, %" PRIu64 " SALU, %" PRIu64 " VMEM, %" PRIu64
      " SMEM, %" PRIu64 " LDS, %" PRIu64 " branches and %" PRIu64 " others.\n"
      "%.1f%% of the VALU's lanes were active. These are counts, not cycles.\n",
      gpu, c->wave_size, c->num_reached, c->num_instructions, lf_sim_total(c), n[LF_SIM_VALU],
      n[LF_SIM_SALU], n[LF_SIM_VMEM], n[LF_SIM_SMEM], n[LF_SIM_LDS], n[LF_SIM_BRANCH],
      n[LF_SIM_OTHER], lanes > 0 ? 100 * (double)c->active_lanes / lanes : 0);
}

static const char *
execute_in_simulator(struct lf_context *ctx, struct execution *e)
{
   const char *gpu = e->gpu ? e->gpu : DEFAULT_GPU;
   const struct compiler compiler = {{.gpu = gpu, .structurizer = &e->structurizer}};
   const struct simulation simulation = {lf_spv_module_bytes(&e->runnable.module),
                                         e->runnable.workload, e->simulator};

   check_source(ctx, &e->structurizer, &e->runnable.module);
   check_simulation(ctx, &simulation);
   require_driver(ctx, DRIVER_RADV);

   const struct simulated result = ask_simulator(
      ctx, worker_create(ctx, "the driver or the simulator", e->seconds), &compiler, &simulation);
   for (uint32_t i = 0; i < e->outputs.count; i++)
      e->outputs.data[i].content = result.resources[e->outputs.data[i].resource];
   return describe_counts(ctx, gpu, &result.profile.counts);
}

const char *
execute(struct lf_context *ctx, struct execution *execution)
{
   return execution->simulator.is_on ? execute_in_simulator(ctx, execution)
                                     : execute_on_device(ctx, execution);
}

void
save_outputs(struct lf_context *ctx, const struct execution *execution)
{
   struct lf_bytes *files = lf_new(ctx, struct lf_bytes, execution->outputs.count);

   for (uint32_t i = 0; i < execution->outputs.count; i++) {
      const struct output *output = &execution->outputs.data[i];
      const struct lf_resource *resource =
         &execution->runnable.workload.resources.data[output->resource];
      const bool is_dds = resource->kind == LF_RESOURCE_TEXTURE && has_suffix(output->path, ".dds");

      files[i] = is_dds ? write_dds(ctx, resource, output->content) : output->content;
   }
   for (uint32_t i = 0; i < execution->outputs.count; i++)
      write_output(ctx, execution->outputs.data[i].path, files[i]);
}
