/* SPDX-License-Identifier: MIT */

/* Plain Vulkan 1.3, with nothing of Leapfrog in it. Any failure ends the program. */

#ifndef RENDERER_DEVICE_H
#define RENDERER_DEVICE_H

#include <stdbool.h>
#include <vulkan/vulkan.h>

_Noreturn void die(const char *what, const char *why);
void check_result(VkResult result, const char *call);

#define must(function, ...) check_result(function(__VA_ARGS__), #function)

struct device {
   VkInstance instance;
   VkPhysicalDevice physical;
   VkPhysicalDeviceProperties properties;
   VkDevice handle;
   VkQueue queue;
   uint32_t queue_family;
};

/* The loader's first. */
struct device device_open(void);
void device_close(const struct device *device);

/* Fit for any use, and always mapped. */
struct buffer {
   VkBuffer handle;
   VkDeviceMemory memory;
   VkDeviceAddress address;
   uint8_t *data;
   size_t size;
};

struct buffer buffer_create(const struct device *device, size_t size);
void buffer_destroy(const struct device *device, const struct buffer *buffer);

/* A square image to draw on, and a buffer to read it back into. */
struct target {
   VkFormat format;
   uint32_t size;
   VkImage image;
   VkDeviceMemory memory;
   VkImageView view;
   struct buffer pixels;
};

struct target target_create(const struct device *device, VkFormat format, uint32_t pixel_size,
                            uint32_t size);
void target_destroy(const struct device *device, const struct target *target);

/* The image stays in the general layout from the first of these on. */
void target_clear(VkCommandBuffer commands, const struct target *target);
void target_read_back(VkCommandBuffer commands, const struct target *target);

/* Orders everything so far before everything after, the host's reads too. */
void barrier(VkCommandBuffer commands);

#endif
