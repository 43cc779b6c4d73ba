/* SPDX-License-Identifier: MIT */

#include "lab/vulkan/program.h"

#include <stdlib.h>

#include "lab/vulkan/support.h"

/* The most that any array gets. */
#define MAX_DESCRIPTORS 65536

static const VkDescriptorType descriptor_types[] = {
   [LF_BINDING_SAMPLER] = VK_DESCRIPTOR_TYPE_SAMPLER,
   [LF_BINDING_COMBINED_SAMPLER] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
   [LF_BINDING_SAMPLED_IMAGE] = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
   [LF_BINDING_STORAGE_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
   [LF_BINDING_UNIFORM_TEXELS] = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
   [LF_BINDING_STORAGE_TEXELS] = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
   [LF_BINDING_UNIFORM_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
   [LF_BINDING_STORAGE_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
   [LF_BINDING_INPUT_ATTACHMENT] = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT,
   [LF_BINDING_ACCELERATION_STRUCTURE] = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR,
};

struct use {
   struct lf_descriptor descriptor;
   uint32_t *slot;  /* where to note the one that it gets */
   uint32_t length; /* in descriptors */
   uint32_t party;  /* only variables of one party share a slot */
};

static int
compare_uses(const void *left, const void *right)
{
   const struct use *first = left, *second = right;
   const struct lf_descriptor *a = &first->descriptor, *b = &second->descriptor;
   if (a->set != b->set)
      return a->set < b->set ? -1 : 1;
   if (a->binding != b->binding)
      return a->binding < b->binding ? -1 : 1;
   if (first->party != second->party)
      return first->party < second->party ? -1 : 1;
   return (int)a->kind - (int)b->kind;
}

/* Variables of one kind and binding share a slot. */
static void
assign_slots(struct lf_context *ctx, struct lf_program *p, struct use *uses, uint32_t count,
             uint32_t max_sets)
{
   uint32_t binding = 0;
   if (count)
      qsort(uses, count, sizeof(*uses), compare_uses);

   for (uint32_t i = 0; i < count; i++) {
      const struct lf_descriptor *d = &uses[i].descriptor;
      if ((!i || d->set != uses[i - 1].descriptor.set) && p->num_sets < max_sets) {
         p->num_sets++;
         binding = 0;
      }
      if (!i || compare_uses(&uses[i], &uses[i - 1]))
         lf_push(
            ctx, &p->slots,
            (struct lf_slot){p->num_sets - 1,
                             {binding++, descriptor_types[d->kind], 0, VK_SHADER_STAGE_ALL, NULL},
                             d->variable});

      uint32_t *size = &lf_top(&p->slots).binding.descriptorCount;
      *size = LF_MAX(*size, uses[i].length);
      *uses[i].slot = p->slots.count - 1;
   }
}

static VkShaderModule
create_module(struct lf_context *ctx, const struct lf_device *device, const struct lf_program *p,
              const struct lf_spv_module *module, const uint32_t *slot_of)
{
   lf_u32_vec words = {0};
   lf_append(ctx, &words, module->words, module->end - module->words);

   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->globals) {
      if (lf_spv_op(instruction) != SpvOpDecorate || lf_spv_length(instruction) < 4 || !slot_of ||
          instruction[1] >= module->bound || slot_of[instruction[1]] == UINT32_MAX)
         continue;

      const struct lf_slot *slot = &p->slots.data[slot_of[instruction[1]]];
      uint32_t *value = &words.data[instruction + 3 - module->words];
      if (instruction[2] == SpvDecorationDescriptorSet)
         *value = slot->set;
      else if (instruction[2] == SpvDecorationBinding)
         *value = slot->binding.binding;
   }

   const VkShaderModuleCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
      .codeSize = words.count * sizeof(uint32_t),
      .pCode = words.data,
   };
   VkShaderModule handle;
   lf_vk(ctx, vkCreateShaderModule, device->device, &info, NULL, &handle);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_SHADER_MODULE, handle);
   return handle;
}

static void
create_layout(struct lf_context *ctx, const struct lf_device *device, struct lf_program *p,
              bool has_push_constants)
{
   VkDescriptorSetLayoutBinding *bindings =
      lf_new(ctx, VkDescriptorSetLayoutBinding, p->slots.count);

   for (uint32_t set = 0, slot = 0; set < p->num_sets; set++) {
      VkDescriptorSetLayoutCreateInfo info = {
         .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .pBindings = bindings};
      for (; slot < p->slots.count && p->slots.data[slot].set == set; slot++)
         bindings[info.bindingCount++] = p->slots.data[slot].binding;

      lf_vk(ctx, vkCreateDescriptorSetLayout, device->device, &info, NULL, &p->set_layouts[set]);
      lf_vk_own(ctx, device, VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT, p->set_layouts[set]);
   }

   const VkPushConstantRange constants = {VK_SHADER_STAGE_ALL, 0,
                                          device->properties.limits.maxPushConstantsSize};
   const VkPipelineLayoutCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
      .setLayoutCount = p->num_sets,
      .pSetLayouts = p->set_layouts,
      .pushConstantRangeCount = has_push_constants,
      .pPushConstantRanges = &constants,
   };
   lf_vk(ctx, vkCreatePipelineLayout, device->device, &info, NULL, &p->layout);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_PIPELINE_LAYOUT, p->layout);
}

static VkShaderStageFlagBits
stage_of(struct lf_context *ctx, const struct lf_device *device, SpvExecutionModel model)
{
   static const VkShaderStageFlagBits rays[] = {
      VK_SHADER_STAGE_RAYGEN_BIT_KHR,  VK_SHADER_STAGE_INTERSECTION_BIT_KHR,
      VK_SHADER_STAGE_ANY_HIT_BIT_KHR, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR,
      VK_SHADER_STAGE_MISS_BIT_KHR,    VK_SHADER_STAGE_CALLABLE_BIT_KHR,
   };
   const bool is_mesh = model == SpvExecutionModelTaskEXT || model == SpvExecutionModelMeshEXT;

   /* The first six are in the order of their bits. */
   if (model <= SpvExecutionModelGLCompute)
      return 1 << model;
   if (!is_mesh && !lf_is_ray_tracing(model))
      lf_unsupported(ctx, "no pipeline can be made for SPIR-V's execution model %u", model);
   if (is_mesh ? !device->has_meshes : !device->has_ray_tracing)
      lf_unsupported(ctx, LF_DEVICE_LACKS "%s", is_mesh ? "meshShader" : "rayTracingPipeline");

   if (is_mesh)
      return model == SpvExecutionModelTaskEXT ? VK_SHADER_STAGE_TASK_BIT_EXT
                                               : VK_SHADER_STAGE_MESH_BIT_EXT;
   return rays[model - SpvExecutionModelRayGenerationKHR];
}

static const void *
ask_for_wave_size(struct lf_context *ctx, uint32_t size)
{
   VkPipelineShaderStageRequiredSubgroupSizeCreateInfo *info =
      lf_new(ctx, VkPipelineShaderStageRequiredSubgroupSizeCreateInfo, 1);
   info->sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO;
   info->requiredSubgroupSize = size;
   return info;
}

/* A shader that is only compiled gets the nearest size that there is. */
static const void *
choose_wave_size(struct lf_context *ctx, const struct lf_device *device, const uint32_t sizes[3])
{
   const uint32_t wanted =
      sizes[2] ? sizes[2] : LF_MIN(LF_MAX(device->subgroup_size, sizes[0]), sizes[1]);
   const uint32_t size =
      LF_MIN(LF_MAX(wanted, device->min_subgroup_size), device->max_subgroup_size);
   if ((size < sizes[0] || size > sizes[1]) && !device->only_compiles)
      lf_unsupported(ctx, "%s has no waves of %u lanes", device->properties.deviceName, wanted);
   return ask_for_wave_size(ctx, size);
}

static VkShaderStageFlags
stages_with_wave_sizes(const struct lf_device *device)
{
   VkPhysicalDeviceVulkan13Properties v13 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
   vkGetPhysicalDeviceProperties2(
      device->physical,
      &(VkPhysicalDeviceProperties2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &v13});
   return v13.requiredSubgroupSizeStages;
}

void
lf_require_wave_size(struct lf_context *ctx, const struct lf_device *device, struct lf_stage *stage,
                     uint32_t size)
{
   const uint32_t *sizes = stage->entry.wave_sizes;

   if (size < device->min_subgroup_size || size > device->max_subgroup_size)
      lf_unsupported(ctx, "%s has no waves of %u lanes", device->properties.deviceName, size);
   if (sizes[0] && (size < sizes[0] || size > sizes[1]))
      lf_unsupported(ctx, "the shader does not allow waves of %u lanes", size);
   if (!(stage->info.stage & stages_with_wave_sizes(device)))
      lf_unsupported(ctx, "%s takes no wave size for a shader of this stage",
                     device->properties.deviceName);
   stage->info.pNext = ask_for_wave_size(ctx, size);
}

static struct lf_stage
describe_stage(struct lf_context *ctx, const struct lf_device *device,
               const struct lf_entry_point *entry, VkShaderModule module)
{
   return (struct lf_stage){
      .entry = *entry,
      .info.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
      .info.pNext = entry->wave_sizes[0] ? choose_wave_size(ctx, device, entry->wave_sizes) : NULL,
      .info.stage = stage_of(ctx, device, entry->stage),
      .info.module = module,
      .info.pName = entry->name,
   };
}

struct lf_stage
lf_stage_create(struct lf_context *ctx, const struct lf_device *device,
                const struct lf_spv_module *module)
{
   return describe_stage(ctx, device, lf_spv_reflect(ctx, module).entry_points.data,
                         create_module(ctx, device, NULL, module, NULL));
}

/* `lengths` may be NULL. */
static struct lf_program
create_program(struct lf_context *ctx, const struct lf_device *device,
               const struct lf_spv_module *modules, uint32_t num_modules, uint32_t num_unbounded,
               const uint32_t *lengths)
{
   struct lf_reflection *reflections = lf_new(ctx, struct lf_reflection, num_modules);
   uint32_t **slot_of = lf_new(ctx, uint32_t *, num_modules);
   LF_VEC(struct use) uses = {0};
   struct lf_program p = {0};
   bool has_push_constants = false;

   for (uint32_t m = 0; m < num_modules; m++) {
      lf_check_extensions(ctx, device, &modules[m]);
      reflections[m] = lf_spv_reflect(ctx, &modules[m]);
      slot_of[m] = lf_new_unset(ctx, modules[m].bound);
      has_push_constants |= reflections[m].push_constants != 0;
      for (uint32_t i = 0; i < reflections[m].descriptors.count; i++) {
         const struct lf_descriptor *descriptor = &reflections[m].descriptors.data[i];
         if (descriptor->kind == LF_BINDING_ACCELERATION_STRUCTURE && !device->has_ray_tracing)
            lf_unsupported(ctx, LF_DEVICE_LACKS "rayTracingPipeline");

         struct use use = {*descriptor, &slot_of[m][descriptor->variable], num_unbounded};
         if (lengths) {
            use.length = lengths[descriptor->variable];
            use.party = descriptor->variable;
         } else if (descriptor->count) {
            use.length = LF_MIN(descriptor->count, MAX_DESCRIPTORS);
         }
         lf_push(ctx, &uses, use);
      }
   }
   assign_slots(ctx, &p, uses.data, uses.count,
                LF_MIN(device->properties.limits.maxBoundDescriptorSets, LF_MAX_SETS));
   create_layout(ctx, device, &p, has_push_constants);

   for (uint32_t m = 0; m < num_modules; m++) {
      VkShaderModule module = create_module(ctx, device, &p, &modules[m], slot_of[m]);
      for (uint32_t i = 0; i < reflections[m].entry_points.count; i++)
         lf_push(ctx, &p.stages,
                 describe_stage(ctx, device, &reflections[m].entry_points.data[i], module));
   }
   return p;
}

struct lf_program
lf_program_create(struct lf_context *ctx, const struct lf_device *device,
                  const struct lf_spv_module *modules, uint32_t num_modules, uint32_t num_unbounded)
{
   return create_program(ctx, device, modules, num_modules, num_unbounded, NULL);
}

struct lf_program
lf_program_create_apart(struct lf_context *ctx, const struct lf_device *device,
                        const struct lf_spv_module *modules, uint32_t num_modules,
                        const uint32_t *lengths)
{
   return create_program(ctx, device, modules, num_modules, 0, lengths);
}
