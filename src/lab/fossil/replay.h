/* SPDX-License-Identifier: MIT */

/* Makes an archive's pipelines again. */

#ifndef LF_LAB_FOSSIL_REPLAY_H
#define LF_LAB_FOSSIL_REPLAY_H

#include "lab/fossil/set.h"
#include "lab/vulkan/device.h"

/* With the recorded application and its features. */
struct lf_device_choice lf_archive_device(struct lf_context *ctx, struct lf_archive_set *archive);

struct lf_replayed {
   VkPipeline pipeline;
   LF_VEC(struct lf_bytes) shaders; /* the SPIR-V that it has */
};

struct lf_replay_options {
   VkPipelineCreateFlags flags; /* are added to those of the pipeline, and of its libraries */

   /* Returns what the driver gets in place of a shader. It may be NULL. */
   struct lf_bytes (*prepare)(struct lf_context *ctx, struct lf_bytes spirv, void *data);
   void *data;
};

struct lf_replayed lf_replay(struct lf_context *ctx, const struct lf_device *device,
                             struct lf_archive_set *archive, uint64_t tag, uint64_t hash,
                             struct lf_replay_options options);

#endif
