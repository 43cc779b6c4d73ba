/* SPDX-License-Identifier: MIT */

/* The ways by which a program's shaders reach the driver. */

#ifndef LF_LAYER_SHADERS_HOOKS_H
#define LF_LAYER_SHADERS_HOOKS_H

#include "layer/core/dispatch.h"

/* Each is in the file of that name. The last is for physical devices. */
extern const struct layer_hook layer_module_hooks[], layer_pipeline_hooks[], layer_object_hooks[],
   layer_cache_hooks[], layer_property_hooks[];

/* code.c: how modules are structurized for a driver. */
struct lf_options layer_options_for(const struct layer_instance *instance,
                                    VkPhysicalDevice physical);

/* code.c: what the driver is to get for a module. It fails only for an unstructured one.
 * `obstacle` is NULL, or says why the driver cannot be given other code.
 */
struct lf_bytes layer_take_code(struct lf_context *ctx, const struct layer_device *device,
                                struct lf_bytes code, const char *obstacle);

/* modules.c: the hash of the module whose identifier the program was given, or LAYER_UNSEEN. */
uint64_t layer_hash_of_identifier(const struct layer_device *device, const uint8_t *bytes,
                                  size_t size);

/* isolate.c: lf_structurize(), in a process of its own. Its data is NULL if that fails. */
struct lf_bytes layer_structurize_apart(struct lf_context *ctx, struct lf_bytes code,
                                        const struct lf_options *options, struct lf_error *error);

/* caches.c: turns the driver's UUID or identifier into the one that the program sees, and back. */
void layer_disguise(uint8_t *bytes, size_t size);

#endif
