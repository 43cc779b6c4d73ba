/* SPDX-License-Identifier: MIT */

/* Times a device's submissions and pipelines, for `ab --program`. */

#ifndef LF_LAYER_TIMING_TIMING_H
#define LF_LAYER_TIMING_TIMING_H

#include "layer/core/dispatch.h"

/* If the first cannot time the device, it says why, and the program runs untimed. */
void layer_start_timing(struct layer_device *device, VkPhysicalDevice physical);
void layer_stop_timing(struct layer_device *device);

PFN_vkVoidFunction layer_find_timing_hook(const struct layer_device *device, const char *name);

/* Naming an object is in an instance's extension, so the loader may ask the instance for it. */
extern const struct layer_hook layer_name_hooks[];

/* For a module that was to be structurized. */
void layer_count_module(const struct layer_device *device, bool was_taken);

/* A pipeline is known by the modules that the program gave for it, which are the same under every
 * structurizer. There is a slot for each of Vulkan's first eight stages, and one with the sum for
 * those of ray tracing. A module has its hash in the first.
 */
#define LAYER_NUM_SLOTS 9
#define LAYER_UNSEEN    UINT64_MAX /* the program gave an identifier or a binary */

struct layer_identity {
   uint64_t of[LAYER_NUM_SLOTS];
};

static inline uint32_t
layer_slot_of(VkShaderStageFlagBits stage)
{
   return __builtin_ctz(stage | 1u << (LAYER_NUM_SLOTS - 1));
}

static inline bool
layer_names_pipelines(const struct layer_device *device)
{
   return device->timer && layer_settings()->times_pipelines;
}

/* These are only for such a device. An object that is not known has all zeros. */
uint64_t layer_hash_of(struct lf_bytes code);
void layer_identify(const struct layer_device *device, VkObjectType type, uint64_t handle,
                    const struct layer_identity *identity);
struct layer_identity layer_identity_of(const struct layer_device *device, VkObjectType type,
                                        uint64_t handle);

#endif
