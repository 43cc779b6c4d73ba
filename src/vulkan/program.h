/* SPDX-License-Identifier: MIT */

#ifndef LF_VULKAN_PROGRAM_H
#define LF_VULKAN_PROGRAM_H

#include "spirv/reflect.h"
#include "vulkan/device.h"

#define LF_MAX_SETS 32

struct lf_slot {
   uint32_t set;
   VkDescriptorSetLayoutBinding binding;
};

/* A module on a device, with a layout made from its reflection.
 *
 * D3D allows any register space, and Vulkan only a few sets. So the module's sets
 * and bindings are numbered anew, densely and in their own order.
 */
struct lf_program {
   struct lf_reflection reflection;
   VkPipelineShaderStageCreateInfo stage;

   LF_VEC(struct lf_slot) slots;
   uint32_t num_sets;
   VkDescriptorSetLayout set_layouts[LF_MAX_SETS];
   VkPipelineLayout layout;

   VkPipelineCache cache; /* for its pipelines; none unless the caller sets one */
};

struct lf_program lf_program_create(struct lf_context *ctx, const struct lf_device *device,
                                    const struct lf_spv_module *module);

/* A compute pipeline, or for a vertex or pixel shader a library that has it alone. */
VkPipeline lf_pipeline_create(struct lf_context *ctx, const struct lf_device *device,
                              const struct lf_program *program, VkPipelineCreateFlags flags);

/* The state of a pipeline that draws triangles without a render pass. It points into itself. */
struct lf_graphics_state {
   VkVertexInputBindingDescription vertex_buffer;
   VkVertexInputAttributeDescription attributes[LF_MAX_LOCATIONS];
   VkPipelineVertexInputStateCreateInfo vertex_input;
   VkPipelineInputAssemblyStateCreateInfo assembly;
   VkPipelineViewportStateCreateInfo viewport;
   VkPipelineRasterizationStateCreateInfo rasterization;
   VkPipelineMultisampleStateCreateInfo multisample;
   VkPipelineDepthStencilStateCreateInfo depth_stencil;
   VkFormat formats[LF_MAX_LOCATIONS];
   VkPipelineColorBlendAttachmentState targets[LF_MAX_LOCATIONS];
   VkPipelineColorBlendStateCreateInfo blend;
   VkPipelineRenderingCreateInfo rendering;
   VkPipelineDynamicStateCreateInfo dynamic;
   VkGraphicsPipelineCreateInfo info;
};

/* Each vertex input and each target is four 32-bit numbers. The inputs are in one
 * buffer, in the order of their locations. Either stage may be NULL.
 */
void lf_graphics_state_init(struct lf_graphics_state *state, const struct lf_reflection *vertex,
                            const struct lf_reflection *pixel);

#endif
