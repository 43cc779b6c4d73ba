/* SPDX-License-Identifier: MIT */

#include "vulkan/program.h"

#include <stdlib.h>

/* What an unbounded array gets, and the most that any array gets. */
#define UNBOUNDED_DESCRIPTORS 1024
#define MAX_DESCRIPTORS       65536

static const VkDescriptorType descriptor_types[] = {
   [LF_DESCRIPTOR_SAMPLER] = VK_DESCRIPTOR_TYPE_SAMPLER,
   [LF_DESCRIPTOR_COMBINED_SAMPLER] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
   [LF_DESCRIPTOR_SAMPLED_IMAGE] = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
   [LF_DESCRIPTOR_STORAGE_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
   [LF_DESCRIPTOR_UNIFORM_TEXELS] = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
   [LF_DESCRIPTOR_STORAGE_TEXELS] = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
   [LF_DESCRIPTOR_UNIFORM_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
   [LF_DESCRIPTOR_STORAGE_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
   [LF_DESCRIPTOR_INPUT_ATTACHMENT] = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT,
   [LF_DESCRIPTOR_ACCELERATION_STRUCTURE] = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR,
};

static int
compare_descriptors(const void *left, const void *right)
{
   const struct lf_descriptor *a = left, *b = right;
   if (a->set != b->set)
      return a->set < b->set ? -1 : 1;
   if (a->binding != b->binding)
      return a->binding < b->binding ? -1 : 1;
   return (int)a->kind - (int)b->kind;
}

/* Returns each variable's slot, by id. Variables of one kind and binding share one. */
static uint32_t *
assign_slots(struct lf_context *ctx, struct lf_program *p, uint32_t bound, uint32_t max_sets)
{
   struct lf_descriptor *descriptors = p->reflection.descriptors.data;
   const uint32_t count = p->reflection.descriptors.count;
   uint32_t *slot_of = lf_new_unset(ctx, bound);
   uint32_t binding = 0;

   if (count)
      qsort(descriptors, count, sizeof(*descriptors), compare_descriptors);

   for (uint32_t i = 0; i < count; i++) {
      const struct lf_descriptor *d = &descriptors[i];
      if ((!i || d->set != d[-1].set) && p->num_sets < max_sets) {
         p->num_sets++;
         binding = 0;
      }
      if (!i || compare_descriptors(d, d - 1))
         lf_push(
            ctx, &p->slots,
            (struct lf_slot){p->num_sets - 1,
                             {binding++, descriptor_types[d->kind], 0, VK_SHADER_STAGE_ALL, NULL}});

      const uint32_t wanted = d->count ? LF_MIN(d->count, MAX_DESCRIPTORS) : UNBOUNDED_DESCRIPTORS;
      uint32_t *size = &lf_top(&p->slots).binding.descriptorCount;
      *size = LF_MAX(*size, wanted);
      slot_of[d->variable] = p->slots.count - 1;
   }
   return slot_of;
}

static VkShaderModule
create_module(struct lf_context *ctx, const struct lf_device *device, const struct lf_program *p,
              const struct lf_spv_module *module, const uint32_t *slot_of)
{
   lf_u32_vec words = {0};
   lf_append(ctx, &words, module->words, module->end - module->words);

   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->globals) {
      if (lf_spv_op(instruction) != SpvOpDecorate || lf_spv_length(instruction) < 4 ||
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
create_layout(struct lf_context *ctx, const struct lf_device *device, struct lf_program *p)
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
      .pushConstantRangeCount = p->reflection.has_push_constants,
      .pPushConstantRanges = &constants,
   };
   lf_vk(ctx, vkCreatePipelineLayout, device->device, &info, NULL, &p->layout);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_PIPELINE_LAYOUT, p->layout);
}

static VkShaderStageFlagBits
stage_of(struct lf_context *ctx, SpvExecutionModel model)
{
   switch (model) {
   case SpvExecutionModelVertex:
      return VK_SHADER_STAGE_VERTEX_BIT;
   case SpvExecutionModelFragment:
      return VK_SHADER_STAGE_FRAGMENT_BIT;
   case SpvExecutionModelGLCompute:
      return VK_SHADER_STAGE_COMPUTE_BIT;
   default:
      lf_unsupported(ctx, "pipelines are made only for compute, vertex and pixel shaders");
   }
}

struct lf_program
lf_program_create(struct lf_context *ctx, const struct lf_device *device,
                  const struct lf_spv_module *module)
{
   struct lf_program p = {.reflection = lf_spv_reflect(ctx, module)};
   const uint32_t max_sets = LF_MIN(device->properties.limits.maxBoundDescriptorSets, LF_MAX_SETS);
   const uint32_t *slot_of = assign_slots(ctx, &p, module->bound, max_sets);

   p.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
   p.stage.stage = stage_of(ctx, p.reflection.stage);
   p.stage.pName = p.reflection.entry_point;
   p.stage.module = create_module(ctx, device, &p, module, slot_of);
   create_layout(ctx, device, &p);
   return p;
}
