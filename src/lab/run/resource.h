/* SPDX-License-Identifier: MIT */

/* A workload's resources on a device. All that is made here lasts as long as the context. */

#ifndef LF_LAB_RUN_RESOURCE_H
#define LF_LAB_RUN_RESOURCE_H

#include "lab/run/workload.h"
#include "lab/vulkan/commands.h"

struct lf_device_resource {
   const struct lf_resource *description;
   VkBuffer buffer;
   VkImage image; /* always in the general layout */
   VkAccelerationStructureKHR scene;

   /* Its content is at `offset` in both of these. The second is only for a writable one. */
   struct lf_buffer before, after;
   VkDeviceSize offset;
   LF_VEC(VkBufferImageCopy) regions; /* of a texture with one sample */
   struct lf_sample_copier *copier;   /* for one with more */

   struct lf_bytes output; /* its content as of the last download */
};

/* One for each of the workload's. They can be used once `commands` have run. */
const struct lf_device_resource *lf_resources_create(struct lf_context *ctx,
                                                     const struct lf_device *device,
                                                     VkCommandBuffer commands,
                                                     const struct lf_workload *workload);

/* The same for a simulated GPU, but for scenes. Each starts with its content, which stays mapped as
 * its `output`. A texture's is not tiled, and so only the simulator can use it.
 */
const struct lf_device_resource *lf_resources_create_mapped(struct lf_context *ctx,
                                                            const struct lf_device *device,
                                                            const struct lf_workload *workload);

/* Gives it the content that it starts with. */
void lf_resource_upload(VkCommandBuffer commands, const struct lf_device_resource *resource);

void lf_resource_download(VkCommandBuffer commands, const struct lf_device_resource *resource);

VkImageSubresourceRange lf_whole_texture(const struct lf_resource *texture);

/* samples.c */

enum lf_direction {
   LF_TO_TEXTURE,
   LF_FROM_TEXTURE,
};

/* The image must be one that shaders can write, in any format of its texel's size. */
void lf_sample_copier_create(struct lf_context *ctx, const struct lf_device *device,
                             struct lf_device_resource *resource);

void lf_copy_samples(VkCommandBuffer commands, const struct lf_device_resource *resource,
                     enum lf_direction direction);

/* descriptors.c */

/* Fails if the device does not take that many descriptors. */
void lf_check_descriptor_limits(struct lf_context *ctx, const struct lf_device *device,
                                const struct lf_workload *workload);

/* The sets of a program that lf_program_create_apart() made for the workload. */
VkDescriptorSet *lf_bind_resources(struct lf_context *ctx, const struct lf_device *device,
                                   const struct lf_program *program,
                                   const struct lf_workload *workload,
                                   const struct lf_device_resource *resources);

/* scene.c */

struct lf_structure {
   VkAccelerationStructureKHR handle;
   VkDeviceAddress address;
};

/* An acceleration structure, of the top level if its geometry is instances. */
struct lf_structure lf_structure_build(struct lf_context *ctx, const struct lf_device *device,
                                       VkCommandBuffer commands,
                                       const VkAccelerationStructureGeometryKHR *geometries,
                                       const uint32_t *num_primitives, uint32_t num_geometries);

/* One instance of one opaque geometry. */
VkAccelerationStructureKHR lf_scene_create(struct lf_context *ctx, const struct lf_device *device,
                                           VkCommandBuffer commands, struct lf_bytes triangles);

#endif
