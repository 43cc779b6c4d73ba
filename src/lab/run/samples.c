/* SPDX-License-Identifier: MIT */

/* Vulkan cannot copy between a buffer and a texture with several samples, so a shader does. It sees
 * both as unsigned integers of the texel's size, which keeps every bit:
 *
 *    index = ((id.z * height + id.y) * width + id.x) * samples
 *    for each sample
 *       texture[id, sample] = buffer[index + sample]      or the other way
 */

#include "lab/run/resource.h"
#include "spirv/emit/builder.h"

struct lf_sample_copier {
   struct pass {
      VkPipeline pipeline;
      VkPipelineLayout layout;
      VkDescriptorSet set;
   } passes[2];         /* by direction */
   VkBuffer in_between; /* the shader's buffer */
};

static const struct lf_format *
raw_format(const struct lf_format *format)
{
   if (format->size >= sizeof(uint32_t))
      return lf_format_of_words(LF_NUMBER_UNSIGNED, format->size / sizeof(uint32_t));
   return lf_format_of_vulkan(format->size == 1 ? VK_FORMAT_R8_UINT : VK_FORMAT_R16_UINT);
}

/* Adds its variable to `interface`, whose length is its binding. */
static uint32_t
load_image(struct lf_spv_builder *b, lf_u32_vec *interface, SpvDim dim, SpvImageFormat format)
{
   const bool is_texture = dim == SpvDim2D;
   const uint32_t type =
      lf_spv_global(b, SpvOpTypeImage, 0,
                    LF_WORDS(lf_spv_uint_type(b, 32), dim, 0, is_texture, is_texture, 2, format));
   const uint32_t variable = lf_spv_variable(b, SpvStorageClassUniformConstant, type);

   lf_spv_decorate(b, variable, LF_WORDS(SpvDecorationDescriptorSet, 0));
   lf_spv_decorate(b, variable, LF_WORDS(SpvDecorationBinding, interface->count));
   lf_push(b->ctx, interface, variable);
   return lf_spv_value(b, SpvOpLoad, type, &variable, 1);
}

static uint32_t
first_index(struct lf_spv_builder *b, uint32_t id, const struct lf_texture_shape *shape)
{
   const uint32_t uint = lf_spv_uint_type(b, 32);
   const uint32_t sizes[] = {shape->samples, shape->extent.width, shape->extent.height};
   uint32_t index = lf_spv_uint(b, 0);

   for (uint32_t axis = LF_ARRAY_SIZE(sizes); axis--;) {
      const uint32_t place = lf_spv_value(b, SpvOpCompositeExtract, uint, LF_WORDS(id, axis));
      index = lf_spv_value(b, SpvOpIAdd, uint, LF_WORDS(index, place));
      index = lf_spv_value(b, SpvOpIMul, uint, LF_WORDS(index, lf_spv_uint(b, sizes[axis])));
   }
   return index;
}

static lf_u32_vec
write_shader(struct lf_context *ctx, const struct lf_resource *resource,
             enum lf_direction direction)
{
   static const SpvCapability capabilities[] = {SpvCapabilityImageBuffer, SpvCapabilityImageMSArray,
                                                SpvCapabilityStorageImageExtendedFormats,
                                                SpvCapabilityStorageImageMultisample};
   struct lf_spv_builder builder = lf_spv_builder_create(ctx, 1), *b = &builder;
   lf_u32_vec interface = {0};

   lf_spv_begin_shader(b, 5);
   for (size_t i = 0; i < LF_ARRAY_SIZE(capabilities); i++)
      lf_spv_capability(b, capabilities[i]);

   const uint32_t function = lf_spv_begin_main(b, 0), uint = lf_spv_uint_type(b, 32);
   lf_spv_add(b, LF_SPV_CODE, SpvOpLabel, LF_WORDS(lf_spv_id(b)));

   const uint32_t uint3 = lf_spv_vector_type(b, uint, 3), uint4 = lf_spv_vector_type(b, uint, 4);
   const SpvImageFormat format = raw_format(resource->format)->spirv;
   const uint32_t texture = load_image(b, &interface, SpvDim2D, format);
   const uint32_t buffer = load_image(b, &interface, SpvDimBuffer, format);

   lf_push(ctx, &interface, lf_spv_variable(b, SpvStorageClassInput, uint3));
   lf_spv_decorate(b, lf_top(&interface), LF_WORDS(SpvDecorationBuiltIn, SpvBuiltInWorkgroupId));
   const uint32_t id = lf_spv_value(b, SpvOpLoad, uint3, &lf_top(&interface), 1);
   const uint32_t first = first_index(b, id, &resource->shape);

   for (uint32_t i = 0; i < resource->shape.samples; i++) {
      const uint32_t sample = lf_spv_uint(b, i);
      const uint32_t index = lf_spv_value(b, SpvOpIAdd, uint, LF_WORDS(first, sample));
      if (direction == LF_TO_TEXTURE) {
         const uint32_t texel = lf_spv_value(b, SpvOpImageRead, uint4, LF_WORDS(buffer, index));
         lf_spv_add(b, LF_SPV_CODE, SpvOpImageWrite,
                    LF_WORDS(texture, id, texel, SpvImageOperandsSampleMask, sample));
      } else {
         const uint32_t texel = lf_spv_value(
            b, SpvOpImageRead, uint4, LF_WORDS(texture, id, SpvImageOperandsSampleMask, sample));
         lf_spv_add(b, LF_SPV_CODE, SpvOpImageWrite, LF_WORDS(buffer, index, texel));
      }
   }

   lf_spv_add(b, LF_SPV_CODE, SpvOpReturn, NULL, 0);
   lf_spv_add(b, LF_SPV_CODE, SpvOpFunctionEnd, NULL, 0);
   lf_spv_entry_point(b, SpvExecutionModelGLCompute, function, "main", interface.data,
                      interface.count);
   lf_spv_add(b, LF_SPV_MODES, SpvOpExecutionMode,
              LF_WORDS(function, SpvExecutionModeLocalSize, 1, 1, 1));
   return lf_spv_finish(ctx, b);
}

/* The shader's own workload: the texture as an array, and the buffer. */
static struct pass
create_pass(struct lf_context *ctx, const struct lf_device *device,
            const struct lf_device_resource *texture, enum lf_direction direction)
{
   const lf_u32_vec words = write_shader(ctx, texture->description, direction);
   const struct lf_spv_module module = lf_spv_parse(ctx, lf_spv_bytes(&words));
   const struct lf_program program = lf_program_create(ctx, device, &module, 1, 0);
   struct lf_resource layered = *texture->description;
   const struct lf_device_resource resources[] = {
      {&layered, .image = texture->image}, {&layered, .buffer = texture->copier->in_between}};
   struct lf_workload workload = {0};
   uint32_t views[] = {0, 1};

   layered.shape.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY;
   for (uint32_t i = 0; i < LF_ARRAY_SIZE(resources); i++) {
      const enum lf_binding_kind kind = i ? LF_BINDING_STORAGE_TEXELS : LF_BINDING_STORAGE_IMAGE;
      lf_push(ctx, &workload.views, (struct lf_resource_view){kind, i, raw_format(layered.format)});
      lf_push(ctx, &workload.variables,
              (struct lf_bound_variable){layered.name, program.slots.data[i].variable, kind, 1,
                                         &views[i]});
   }
   return (struct pass){lf_pipeline_create(ctx, device, &program, 0, 0), program.layout,
                        *lf_bind_resources(ctx, device, &program, &workload, resources)};
}

void
lf_sample_copier_create(struct lf_context *ctx, const struct lf_device *device,
                        struct lf_device_resource *r)
{
   r->copier = lf_new(ctx, struct lf_sample_copier, 1);
   r->copier->in_between = lf_device_buffer_create(ctx, device, r->output.size).handle;
   r->copier->passes[LF_TO_TEXTURE] = create_pass(ctx, device, r, LF_TO_TEXTURE);
   if (r->description->is_writable)
      r->copier->passes[LF_FROM_TEXTURE] = create_pass(ctx, device, r, LF_FROM_TEXTURE);
}

void
lf_copy_samples(VkCommandBuffer commands, const struct lf_device_resource *r,
                enum lf_direction direction)
{
   const struct pass *pass = &r->copier->passes[direction];
   const struct lf_texture_shape *shape = &r->description->shape;

   if (direction == LF_TO_TEXTURE) {
      vkCmdCopyBuffer(commands, r->before.handle, r->copier->in_between, 1,
                      &(VkBufferCopy){r->offset, 0, r->output.size});
      lf_commands_barrier(commands);
   }

   vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pass->pipeline);
   vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pass->layout, 0, 1, &pass->set,
                           0, NULL);
   vkCmdDispatch(commands, shape->extent.width, shape->extent.height, shape->layers);

   if (direction == LF_FROM_TEXTURE) {
      lf_commands_barrier(commands);
      vkCmdCopyBuffer(commands, r->copier->in_between, r->after.handle, 1,
                      &(VkBufferCopy){0, r->offset, r->output.size});
   }
}
