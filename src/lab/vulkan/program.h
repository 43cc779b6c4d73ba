/* SPDX-License-Identifier: MIT */

#ifndef LF_LAB_VULKAN_PROGRAM_H
#define LF_LAB_VULKAN_PROGRAM_H

#include "lab/vulkan/device.h"
#include "spirv/reflect/reflect.h"

#define LF_MAX_SETS            32
#define LF_MAX_GRAPHICS_STAGES 5

struct lf_slot {
   uint32_t set;
   VkDescriptorSetLayoutBinding binding;
   uint32_t variable; /* the first that has it */
};

struct lf_stage {
   struct lf_entry_point entry;
   VkPipelineShaderStageCreateInfo info;
};

/* Modules on a device, with one layout made from their reflection.
 *
 * D3D allows any register space, and Vulkan only a few sets. So the modules' sets
 * and bindings are numbered anew, densely and in their own order.
 */
struct lf_program {
   LF_VEC(struct lf_stage) stages; /* every entry point of every module */

   LF_VEC(struct lf_slot) slots;
   uint32_t num_sets;
   VkDescriptorSetLayout set_layouts[LF_MAX_SETS];
   VkPipelineLayout layout;

   VkPipelineCache cache; /* for its pipelines; none unless the caller sets one */
};

#define LF_UNBOUNDED_DESCRIPTORS 1024

/* An unbounded array gets `num_unbounded` descriptors. */
struct lf_program lf_program_create(struct lf_context *ctx, const struct lf_device *device,
                                    const struct lf_spv_module *modules, uint32_t num_modules,
                                    uint32_t num_unbounded);

/* For forms of one shader, whose variables have the same ids. Here variables that share a binding
 * each get a slot, so that each can have views of its own type. `lengths` has their numbers of
 * descriptors, by id.
 */
struct lf_program lf_program_create_apart(struct lf_context *ctx, const struct lf_device *device,
                                          const struct lf_spv_module *modules, uint32_t num_modules,
                                          const uint32_t *lengths);

/* The first entry point of a module that has no descriptors. */
struct lf_stage lf_stage_create(struct lf_context *ctx, const struct lf_device *device,
                                const struct lf_spv_module *module);

/* Fails unless both the shader and the device allow waves of that size. */
void lf_require_wave_size(struct lf_context *ctx, const struct lf_device *device,
                          struct lf_stage *stage, uint32_t size);

/* A pipeline with that one stage of the program, and stubs for the others that it
 * needs. For a ray-tracing stage it has all of the program's. One for a graphics
 * stage is a library.
 */
VkPipeline lf_pipeline_create(struct lf_context *ctx, const struct lf_device *device,
                              const struct lf_program *program, uint32_t stage,
                              VkPipelineCreateFlags flags);

/* stubs.c: a shader of `model` that feeds `partner`, or takes what it gives. */
struct lf_spv_module lf_stub_create(struct lf_context *ctx, SpvExecutionModel model,
                                    const struct lf_entry_point *partner);

/* The state of a pipeline that draws without a render pass. It points into itself. */
struct lf_graphics_state {
   VkVertexInputBindingDescription vertex_buffer;
   VkVertexInputAttributeDescription attributes[LF_MAX_LOCATIONS];
   VkPipelineVertexInputStateCreateInfo vertex_input;
   VkPipelineInputAssemblyStateCreateInfo assembly;
   VkPipelineTessellationStateCreateInfo tessellation;
   VkPipelineViewportStateCreateInfo viewport;
   VkPipelineRasterizationStateCreateInfo rasterization;
   VkPipelineMultisampleStateCreateInfo multisample;
   VkPipelineDepthStencilStateCreateInfo depth_stencil;
   VkFormat formats[LF_MAX_LOCATIONS];
   VkPipelineColorBlendAttachmentState targets[LF_MAX_LOCATIONS];
   VkPipelineColorBlendStateCreateInfo blend;
   VkPipelineRenderingCreateInfo rendering;
   VkPipelineDynamicStateCreateInfo dynamic;
   VkPipelineShaderStageCreateInfo stages[LF_MAX_GRAPHICS_STAGES];
   VkGraphicsPipelineCreateInfo info;
};

/* Each vertex input and each target is four 32-bit numbers. The inputs are in one
 * buffer, in the order of their locations. It draws triangles, or what a geometry
 * shader takes, or patches with as many points as a hull shader gives.
 */
void lf_graphics_state_init(struct lf_graphics_state *state, const struct lf_stage *stages,
                            uint32_t count);

#endif
