/* SPDX-License-Identifier: MIT */

#include "lab/simulator/simulation.h"

#include <dlfcn.h>

#include "lab/simulator/packets.h"

/* The kernel takes no more in a submission. */
#define MAX_PACKET_BUFFERS 192

/* The shim's functions, from amdgpu_noop_drm_shim.h. */
struct shim {
   void (*set_ib_hook)(void (*hook)(void *data, uint64_t address, uint32_t size), void *data);
   void *(*find_mapping)(uint64_t address, uint64_t *start, uint64_t *size, bool *is_writable);
};

struct submission {
   struct packet_buffer buffers[MAX_PACKET_BUFFERS];
   uint32_t count;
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

/* The shim signals a submission's end at once. Its packets are there until the next one. */
static struct lf_sim_dispatch
submit(struct lf_context *parent, const struct lf_launch *launch, struct shim *shim)
{
   struct lf_context *ctx = lf_scratch_create(parent);
   struct submission *submission = lf_new(ctx, struct submission, 1);
   VkCommandBuffer commands = lf_commands_begin(parent, launch->device);
   const uint32_t *groups = launch->workload->groups;

   lf_launch_bind(launch, commands, 0);
   vkCmdDispatch(commands, groups[0], groups[1], groups[2]);
   lf_defer(ctx, remove_hook, shim);
   shim->set_ib_hook(note_buffer, submission);
   lf_commands_finish(ctx, launch->device, commands);

   const struct lf_sim_dispatch dispatch = read_packets(
      ctx, &(struct lf_sim_memory){find_mapping, shim}, submission->buffers, submission->count);
   lf_scratch_free(ctx);
   return dispatch;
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

struct simulated
simulate(struct lf_context *ctx, struct lf_launch launch, const struct simulation *simulation)
{
   const struct lf_workload *workload = &simulation->workload;
   struct shim *shim = lf_new(ctx, struct shim, 1);

   *shim = find_shim(ctx);
   const struct lf_device_resource *resources =
      lf_resources_create_mapped(ctx, launch.device, workload);
   lf_launch_supply(ctx, &launch, resources);

   const struct lf_sim_dispatch dispatch = submit(ctx, &launch, shim);
   const uint32_t *sizes = launch.program.stages.data[0].entry.wave_sizes;
   if (sizes[0] && (dispatch.wave_size < sizes[0] || dispatch.wave_size > sizes[1]))
      lf_unsupported(ctx, "%s has no waves of %u lanes", launch.device->properties.deviceName,
                     dispatch.wave_size < sizes[0] ? sizes[0] : sizes[1]);

   const struct lf_sim_options options = {bound_on_steps(&simulation->options),
                                          .has_end_marker = true};
   struct lf_bytes *outputs = lf_new(ctx, struct lf_bytes, workload->resources.count);
   for (uint32_t i = 0; i < workload->resources.count; i++)
      outputs[i] = resources[i].output;
   return (struct simulated){
      lf_sim_execute(ctx, &dispatch, &(struct lf_sim_memory){find_mapping, shim}, options),
      outputs};
}
