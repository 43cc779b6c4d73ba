/* SPDX-License-Identifier: MIT */

/* The draw loop. */

#include <string.h>

#include "layer.h"

void
layer_begin(struct layer *l, bool clears)
{
   const VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                          .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};

   must(vkResetCommandPool, l->device.handle, l->pool, 0);
   must(vkBeginCommandBuffer, l->commands, &info);
   for (VkPipelineBindPoint point = 0; point <= VK_PIPELINE_BIND_POINT_COMPUTE; point++)
      vkCmdBindDescriptorSets(l->commands, point, l->layout, 0, 1, &l->heap, 0, NULL);
   if (clears)
      target_clear(l->commands, &l->target);

   /* A command buffer starts with nothing bound. */
   lf_root_forget(&l->root);
   l->graphics = VK_NULL_HANDLE;
   l->copies_used = l->skip_flag = 0;
}

static void
start_rendering(struct layer *l, const struct pipeline *pipeline)
{
   if (!l->is_rendering) {
      const VkRenderingAttachmentInfo colour = {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                                .imageView = l->target.view,
                                                .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
      const VkRenderingInfo info = {
         VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea.extent = {l->target.size, l->target.size},
         .layerCount = 1, .colorAttachmentCount = 1, .pColorAttachments = &colour};
      vkCmdBeginRendering(l->commands, &info);
   }
   if (l->graphics != pipeline->handle)
      vkCmdBindPipeline(l->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline->handle);
   l->is_rendering = true;
   l->graphics = pipeline->handle;
}

static void
stop_rendering(struct layer *l)
{
   if (l->is_rendering) {
      vkCmdEndRendering(l->commands);
      barrier(l->commands);
   }
   l->is_rendering = false;
}

void
layer_submit(struct layer *l, bool reads_back)
{
   const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                              .pCommandBuffers = &l->commands};

   stop_rendering(l);
   if (reads_back)
      target_read_back(l->commands, &l->target);
   must(vkEndCommandBuffer, l->commands);
   must(vkQueueSubmit, l->device.queue, 1, &info, VK_NULL_HANDLE);
}

void
layer_wait(const struct layer *l)
{
   must(vkQueueWaitIdle, l->device.queue);
}

void
layer_set_predicate(struct layer *l, uint64_t address, bool skips_if_zero)
{
   l->predicate = address;
   l->skip_flag = !address ? 0 : skips_if_zero ? LF_PATCH_SKIP_IF_ZERO : LF_PATCH_SKIP_IF_NONZERO;
}

static void
bind_root(struct layer *l, const struct pipeline *pipeline, struct root_block block)
{
   const bool is_pushed = pipeline->path == LF_ROOT_PUSH_CONSTANTS;

   vkCmdPushConstants(l->commands, l->layout, VK_SHADER_STAGE_ALL, 0,
                      is_pushed ? pipeline->block_size : sizeof(block.address),
                      is_pushed ? block.data : &block.address);
   l->num_binds++;
}

static void
run_compute(struct layer *l, VkPipeline pipeline, uint32_t num_groups)
{
   stop_rendering(l);
   vkCmdBindPipeline(l->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
   vkCmdDispatch(l->commands, num_groups, 1, 1);
   barrier(l->commands);
}

void
layer_dispatch(struct layer *l, const struct pipeline *pipeline, struct root_block block,
               uint32_t num_groups)
{
   bind_root(l, pipeline, block);
   run_compute(l, pipeline->handle, num_groups);

   /* Draws and dispatches share the push constants. */
   if (pipeline->path == LF_ROOT_BOUND)
      lf_root_note_bind(&l->root, block.address);
   else
      lf_root_forget(&l->root);
}

/* Makes room for the arguments of `count` draws. */
static struct indirect_draw
take_copies(struct layer *l, bool is_indexed, uint32_t count)
{
   const uint32_t stride =
      is_indexed ? sizeof(VkDrawIndexedIndirectCommand) : sizeof(VkDrawIndirectCommand);
   const struct indirect_draw copy = {is_indexed, &l->copies, l->copies_used, count, stride};

   l->copies_used += (size_t)count * stride;
   if (l->copies_used > l->copies.size)
      die("the layer", "a frame has too many indirect draws");
   return copy;
}

/* This breaks the render pass. A real layer would gather such copies ahead of it where it can. */
static struct indirect_draw
patch_arguments(struct layer *l, const struct indirect_draw *draw, uint32_t flags)
{
   const struct indirect_draw copy = take_copies(l, draw->is_indexed, draw->count);
   const struct lf_patch patch = {
      .source = draw->buffer->address + draw->offset,
      .destination = l->copies.address + copy.offset,
      .predicate = l->predicate,
      .source_stride = draw->stride,
      .destination_stride = copy.stride,
      .count = draw->count,
      .flags = flags | (draw->is_indexed ? LF_PATCH_INDEXED : 0),
   };

   vkCmdPushConstants(l->commands, l->layout, VK_SHADER_STAGE_ALL, 0, sizeof(patch), &patch);
   run_compute(l, l->patcher, (draw->count + LF_PATCH_GROUP_SIZE - 1) / LF_PATCH_GROUP_SIZE);
   return copy;
}

void
layer_draw_indirect(struct layer *l, const struct pipeline *pipeline, struct root_block block,
                    const struct indirect_draw *draw)
{
   const enum lf_draw_kind kind = l->skip_flag ? LF_DRAW_PREDICATED : LF_DRAW_INDIRECT;
   const struct lf_root_step step = lf_root_draw(&l->root, pipeline->path, kind, block.address, 0);
   const uint32_t flags =
      l->skip_flag | (step.clears_start_instance ? LF_PATCH_CLEAR_START_INSTANCE : 0);

   /* Patching overwrites the push constants, so it comes first: these draws always bind. */
   const struct indirect_draw d = flags ? patch_arguments(l, draw, flags) : *draw;

   start_rendering(l, pipeline);
   if (step.binds)
      bind_root(l, pipeline, block);
   if (d.is_indexed)
      vkCmdDrawIndexedIndirect(l->commands, d.buffer->handle, d.offset, d.count, d.stride);
   else
      vkCmdDrawIndirect(l->commands, d.buffer->handle, d.offset, d.count, d.stride);
}

/* Only the device knows the predicate, so the draw becomes an indirect one. */
static void
draw_predicated(struct layer *l, const struct pipeline *pipeline, struct root_block block,
                const struct draw *d)
{
   const struct indirect_draw indirect = take_copies(l, d->is_indexed, 1);
   const VkDrawIndirectCommand plain = {d->count, d->num_instances, d->first, d->start_instance};
   const VkDrawIndexedIndirectCommand indexed = {d->count, d->num_instances, d->first,
                                                 d->base_vertex, d->start_instance};

   memcpy(l->copies.data + indirect.offset, d->is_indexed ? (const void *)&indexed : &plain,
          indirect.stride);
   layer_draw_indirect(l, pipeline, block, &indirect);
}

void
layer_draw(struct layer *l, const struct pipeline *pipeline, struct root_block block,
           const struct draw *d)
{
   if (l->skip_flag) {
      draw_predicated(l, pipeline, block, d);
      return;
   }

   const struct lf_root_step step =
      lf_root_draw(&l->root, pipeline->path, LF_DRAW_DIRECT, block.address, d->start_instance);

   start_rendering(l, pipeline);
   if (step.binds)
      bind_root(l, pipeline, block);
   if (d->is_indexed)
      vkCmdDrawIndexed(l->commands, d->count, d->num_instances, d->first, d->base_vertex,
                       step.base_instance);
   else
      vkCmdDraw(l->commands, d->count, d->num_instances, d->first, step.base_instance);
}
