/* SPDX-License-Identifier: MIT */

/* The part of a D3D12 layer that root offsets touch: pipelines, and the draw loop.
 *
 * There is one command list, one target, and a heap that has only raw and structured buffers.
 */

#ifndef RENDERER_LAYER_H
#define RENDERER_LAYER_H

#include <leapfrog/leapfrog.h>

#include "device.h"

#define HEAP_SIZE           16
#define HEAP_BINDING        5 /* Leapfrog's for storage buffers */
#define PUSH_CONSTANTS_SIZE 128

struct layer {
   struct device device;
   struct target target;
   VkDescriptorSetLayout heap_layout;
   VkDescriptorPool heap_pool;
   VkDescriptorSet heap;
   VkPipelineLayout layout;
   VkPipeline patcher;
   VkCommandPool pool;
   VkCommandBuffer commands;

   /* The state of the command list. */
   struct lf_root_state root;
   VkPipeline graphics;
   bool is_rendering;
   uint64_t predicate;
   uint32_t skip_flag;   /* an lf_patch_flags, or 0 */
   struct buffer copies; /* of draws' arguments */
   size_t copies_used;
   uint64_t num_binds; /* of root arguments, ever */
};

/* layer.c */

struct layer layer_create(VkFormat format, uint32_t pixel_size, uint32_t size);
void layer_destroy(const struct layer *layer);
void layer_set_descriptor(const struct layer *layer, uint32_t index, const struct buffer *buffer,
                          size_t offset, size_t size);

/* pipelines.c */

struct pipeline_description {
   struct lf_pipeline_state state;

   /* LF_ROOT_OFFSET lets Leapfrog decide. The others are there to compare it with. */
   enum lf_root_path path;

   /* Input i is a uint4 from vertex buffer i. The second is the one with instance data. */
   uint32_t num_inputs;
};

struct pipeline {
   VkPipeline handle;
   enum lf_root_path path;
   enum lf_fallback fallback;
   uint32_t block_size;
};

/* The caller frees its data. */
struct lf_blob read_file(const char *path);

/* The first shader embeds the root signature. */
struct pipeline pipeline_create(const struct layer *layer,
                                const struct pipeline_description *description);
void pipeline_destroy(const struct layer *layer, const struct pipeline *pipeline);
VkPipeline patcher_create(const struct layer *layer);

/* commands.c */

struct root_block {
   uint64_t address;
   const void *data; /* only push constants need this */
};

struct draw {
   bool is_indexed;
   uint32_t count, num_instances, first;
   int32_t base_vertex; /* if it is indexed */
   uint32_t start_instance;
};

struct indirect_draw {
   bool is_indexed;
   const struct buffer *buffer;
   size_t offset;
   uint32_t count, stride;
};

void layer_begin(struct layer *layer, bool clears);
void layer_submit(struct layer *layer, bool reads_back);
void layer_wait(const struct layer *layer);

/* Draws are skipped while the 64 bits there are zero, or are not. An address of 0 ends that.
 * A real layer would copy those bits here, and predicate dispatches too.
 */
void layer_set_predicate(struct layer *layer, uint64_t address, bool skips_if_zero);

void layer_draw(struct layer *layer, const struct pipeline *pipeline, struct root_block block,
                const struct draw *draw);
void layer_draw_indirect(struct layer *layer, const struct pipeline *pipeline,
                         struct root_block block, const struct indirect_draw *draw);
void layer_dispatch(struct layer *layer, const struct pipeline *pipeline, struct root_block block,
                    uint32_t num_groups);

#endif
