/* SPDX-License-Identifier: MIT */

#include "lab/simulator/simulation.h"

#include <dlfcn.h>

/* The shim's functions, from amdgpu_noop_drm_shim.h. */
struct shim {
   void (*set_ib_hook)(void (*hook)(void *data, uint64_t address, uint32_t size), void *data);
   void *(*find_mapping)(uint64_t address, uint64_t *start, uint64_t *size, bool *is_writable);
};

bool
can_simulate(const char *gpu)
{
   static const char *const rdna2[] = {"navi21", "vangogh", "rembrandt", "raphael_mendocino"};

   for (size_t i = 0; i < LF_ARRAY_SIZE(rdna2) && gpu; i++) {
      if (!strcmp(gpu, rdna2[i]))
         return true;
   }
   return false;
}

void
check_simulation(struct lf_context *ctx, const struct simulation *simulation)
{
   for (uint32_t i = 0; i < simulation->workload.variables.count; i++) {
      const struct lf_bound_variable *variable = &simulation->workload.variables.data[i];
      if (variable->kind == LF_BINDING_ACCELERATION_STRUCTURE)
         lf_unsupported(ctx, "%s is an acceleration structure, and ray queries are not simulated",
                        variable->name);
   }
}

static struct shim
find_shim(struct lf_context *ctx)
{
   struct shim shim;

   *(void **)&shim.set_ib_hook = dlsym(RTLD_DEFAULT, "drm_shim_amdgpu_set_ib_hook");
   *(void **)&shim.find_mapping = dlsym(RTLD_DEFAULT, "drm_shim_amdgpu_find_mapping");
   if (!shim.set_ib_hook || !shim.find_mapping)
      lf_fail(ctx, LF_ERROR_DRIVER,
              "the drm-shim lacks the patch that lets a program execute what is submitted");
   return shim;
}

static bool
find_mapping(void *data, uint64_t address, struct lf_sim_mapping *mapping)
{
   const struct shim *shim = data;
   mapping->data =
      shim->find_mapping(address, &mapping->address, &mapping->size, &mapping->is_writable);
   return mapping->data;
}

/* It is called inside the driver, and so must not fail. */
static void
note_buffer(void *data, uint64_t address, uint32_t size)
{
   struct submission *submission = data;
   if (submission->count < MAX_PACKET_BUFFERS)
      submission->buffers[submission->count++] = (struct packet_buffer){address, size};
}

static void
remove_hook(void *data)
{
   const struct shim *shim = data;
   shim->set_ib_hook(NULL, NULL);
}

/* The shim signals a submission's end at once. */
const struct submission *
submit_to_shim(struct lf_context *parent, const struct lf_device *device, VkCommandBuffer commands)
{
   struct submission *submission = lf_new(parent, struct submission, 1);
   struct shim *shim = lf_new(parent, struct shim, 1);
   struct lf_context *ctx = lf_scratch_create(parent);

   *shim = find_shim(ctx);
   submission->memory = (struct lf_sim_memory){find_mapping, shim};
   lf_defer(ctx, remove_hook, shim);
   shim->set_ib_hook(note_buffer, submission);
   lf_commands_finish(ctx, device, commands);
   lf_scratch_free(ctx);
   return submission;
}

struct lf_launch
compile_simulation(struct lf_context *ctx, const struct lf_device *device,
                   const struct lf_spv_module *module, const struct simulation *simulation,
                   VkPipelineCreateFlags flags)
{
   struct lf_launch launch = lf_launch_create(ctx, device, &simulation->workload, module, 1);

   if (simulation->options.wave_size)
      lf_require_wave_size(ctx, device, launch.program.stages.data, simulation->options.wave_size);
   lf_launch_compile(ctx, &launch, flags);
   return launch;
}

struct staged
stage_simulation(struct lf_context *ctx, struct lf_launch launch)
{
   const struct lf_workload *workload = launch.workload;
   const struct lf_device_resource *resources =
      lf_resources_create_mapped(ctx, launch.device, workload);
   lf_launch_supply(ctx, &launch, resources);

   VkCommandBuffer commands = lf_commands_begin(ctx, launch.device);
   lf_launch_bind(&launch, commands, 0);
   vkCmdDispatch(commands, workload->groups[0], workload->groups[1], workload->groups[2]);

   const struct submission *submission = submit_to_shim(ctx, launch.device, commands);
   const struct lf_sim_dispatch dispatch =
      read_packets(ctx, &submission->memory, submission->buffers, submission->count);
   const uint32_t *sizes = launch.program.stages.data[0].entry.wave_sizes;
   if (sizes[0] && (dispatch.wave_size < sizes[0] || dispatch.wave_size > sizes[1]))
      lf_unsupported(ctx, "%s has no waves of %u lanes", launch.device->properties.deviceName,
                     dispatch.wave_size < sizes[0] ? sizes[0] : sizes[1]);

   struct lf_bytes *mapped = lf_new(ctx, struct lf_bytes, workload->resources.count);
   for (uint32_t i = 0; i < workload->resources.count; i++)
      mapped[i] = resources[i].output;
   return (struct staged){dispatch, submission->memory, mapped};
}

struct simulated
simulate(struct lf_context *ctx, struct lf_launch launch, const struct simulation *simulation)
{
   const struct staged staged = stage_simulation(ctx, launch);
   const struct lf_sim_options options = {bound_on_steps(&simulation->options),
                                          .has_end_marker = true};

   return (struct simulated){lf_sim_execute(ctx, &staged.dispatch, &staged.memory, options),
                             staged.resources};
}
