/* SPDX-License-Identifier: MIT */

/* Running things on a device. All that is made here lasts as long as the context. */

#ifndef LF_LAB_VULKAN_COMMANDS_H
#define LF_LAB_VULKAN_COMMANDS_H

#include "lab/vulkan/program.h"

/* Fit for any use. */
struct lf_buffer {
   VkBuffer handle;
   void *data;
   size_t size;
   VkDeviceAddress address;
};

/* `content` may be NULL for zeros. */
struct lf_buffer lf_buffer_create(struct lf_context *ctx, const struct lf_device *device,
                                  const void *content, size_t size);

/* In the device's own memory, and not mapped. */
struct lf_buffer lf_device_buffer_create(struct lf_context *ctx, const struct lf_device *device,
                                         size_t size);

VkDeviceMemory lf_allocate_memory(struct lf_context *ctx, const struct lf_device *device,
                                  const VkMemoryRequirements *needs, VkMemoryPropertyFlags flags);

/* One for each of the program's sets. */
VkDescriptorSet *lf_allocate_sets(struct lf_context *ctx, const struct lf_device *device,
                                  const struct lf_program *program);

VkCommandBuffer lf_commands_begin(struct lf_context *ctx, const struct lf_device *device);

/* Orders everything so far before everything after, the host's reads too. */
void lf_commands_barrier(VkCommandBuffer commands);

/* Runs them, and waits. */
void lf_commands_finish(struct lf_context *ctx, const struct lf_device *device,
                        VkCommandBuffer commands);

/* dispatch.c: the sets for a compute shader whose descriptors are these buffers, in the order of
 * their bindings.
 */
VkDescriptorSet *lf_bind_buffers(struct lf_context *ctx, const struct lf_device *device,
                                 const struct lf_program *program, const struct lf_buffer *buffers,
                                 uint32_t num_buffers);

/* Runs such a shader. */
void lf_dispatch(struct lf_context *ctx, const struct lf_device *device,
                 const struct lf_spv_module *module, const struct lf_buffer *buffers,
                 uint32_t num_buffers, uint32_t num_groups);

#endif
