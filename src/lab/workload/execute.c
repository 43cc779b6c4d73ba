/* SPDX-License-Identifier: MIT */

#include "lab/workload/execute.h"

#include <string.h>

#include "lab/driver/driver.h"
#include "lab/driver/worker.h"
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

/* Answers with the outputs, and then a line for the user. */
static struct lf_bytes
run_on_device(struct lf_context *ctx, struct lf_bytes request, void *data)
{
   const struct execution *execution = data;
   const struct lf_device *device = open_chosen_device(ctx, &execution->options);
   const struct lf_spv_module module = lf_spv_parse(ctx, execution->structured);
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

const uint8_t *
execute(struct lf_context *ctx, const struct execution *execution, unsigned seconds)
{
   if (execution->options.is_lavapipe)
      require_driver(ctx, DRIVER_LAVAPIPE);
   return run_isolated(ctx, "the driver", seconds, run_on_device, (void *)execution).data;
}

const char *
save_outputs(struct lf_context *ctx, const struct execution *execution, const uint8_t *answer)
{
   struct lf_bytes *files = lf_new(ctx, struct lf_bytes, execution->outputs.count);

   for (uint32_t i = 0; i < execution->outputs.count; i++) {
      const struct output *output = &execution->outputs.data[i];
      const struct lf_resource *resource =
         &execution->runnable.workload.resources.data[output->resource];

      files[i] = (struct lf_bytes){answer, resource->content.size};
      answer += files[i].size;
      if (resource->kind == LF_RESOURCE_TEXTURE && has_suffix(output->path, ".dds"))
         files[i] = write_dds(ctx, resource, files[i]);
   }
   for (uint32_t i = 0; i < execution->outputs.count; i++)
      write_output(ctx, execution->outputs.data[i].path, files[i]);
   return (const char *)answer;
}
