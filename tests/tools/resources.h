/* SPDX-License-Identifier: MIT */

/* The runner's resources, each made from a description:
 *
 *    buffer:FILE
 *    texels:FORMAT:FILE
 *    image:FORMAT:VIEW_TYPE:WIDTH:HEIGHT:DEPTH:LAYERS:LEVELS:FILE
 *    sampler:FILTER:COMPARES
 *    scene
 *    none
 *
 * The numbers are Vulkan's. A file is the content, and is written again afterwards.
 * An image of 0 levels has four samples, and one of 0 layers is sparse and has no
 * memory. Those two ignore their files.
 */

#ifndef LF_TESTS_RESOURCES_H
#define LF_TESTS_RESOURCES_H

#include "lab/vulkan/commands.h"

#define MAX_LEVELS 8

struct resource {
   const char *path;
   struct lf_buffer buffer;
   VkBufferView texels;
   VkSampler sampler;
   VkAccelerationStructureKHR scene;

   VkImage image;
   VkImageView view;
   bool is_depth;
   uint32_t num_levels; /* that are copied */
   VkBufferImageCopy levels[MAX_LEVELS];
};

/* Images are put in the general layout. */
struct resource resource_create(struct lf_context *ctx, const struct lf_device *device,
                                VkCommandBuffer commands, char *description);

struct resource scene_create(struct lf_context *ctx, const struct lf_device *device,
                             VkCommandBuffer commands);

void resource_read_back(VkCommandBuffer commands, const struct resource *resource);

#endif
