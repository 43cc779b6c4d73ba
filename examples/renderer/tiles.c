/* SPDX-License-Identifier: MIT */

#include "tiles.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GOLDEN_ANGLE 2.39996f

/* The root block of tiles.hlsl, as `leapfrog pipeline` prints it: the address comes first. */
struct tile {
   uint64_t frame;
   float centre[2], axis[2], colour[4];
   uint32_t padding[2];
};

static struct lf_blob
read_stage(const char *folder, const char *stage)
{
   char path[4096];
   snprintf(path, sizeof(path), "%s/tiles-%s.dxil", folder, stage);
   return read_file(path);
}

static struct tile
place_tile(const struct tiles *t, uint32_t index)
{
   const float radius = sqrtf((float)index / (float)t->count), size = 0.6f / sqrtf((float)t->count);
   const float x = cosf(GOLDEN_ANGLE * (float)index), y = sinf(GOLDEN_ANGLE * (float)index);

   return (struct tile){t->frame.address,
                        {radius * x, radius * y},
                        {size * x, size * y},
                        {0.6f + 0.4f * x, 0.6f + 0.4f * y, 1 - radius, 1}};
}

struct tiles
tiles_create(const struct layer *layer, const char *folder, uint32_t count)
{
   const struct lf_blob shaders[] = {read_stage(folder, "vertex"), read_stage(folder, "pixel")};
   struct pipeline_description description = {{sizeof(description.state), shaders, 2}};
   struct tiles t = {
      .count = count,
      .arguments = calloc(count, sizeof(struct tile)),
      .blocks = buffer_create(&layer->device, count * sizeof(struct tile)),
      .frame = buffer_create(&layer->device, 16),
   };

   if (!t.arguments)
      die("the tiles", "out of memory");
   for (uint32_t i = 0; i < count; i++)
      t.arguments[i] = place_tile(&t, i);
   memcpy(t.frame.data, &(float){0.95f}, sizeof(float));

   for (; description.path <= LF_ROOT_OFFSET; description.path++)
      t.pipelines[description.path] = pipeline_create(layer, &description);
   for (size_t i = 0; i < 2; i++)
      free((void *)shaders[i].data);
   return t;
}

void
tiles_destroy(const struct layer *layer, const struct tiles *t)
{
   for (enum lf_root_path path = 0; path <= LF_ROOT_OFFSET; path++)
      pipeline_destroy(layer, &t->pipelines[path]);
   buffer_destroy(&layer->device, &t->frame);
   buffer_destroy(&layer->device, &t->blocks);
   free(t->arguments);
}

void
tiles_draw(struct layer *layer, const struct tiles *t, enum lf_root_path path)
{
   const struct draw square = {.count = 6, .num_instances = 1};

   for (uint32_t i = 0; i < t->count; i++) {
      const size_t offset = i * sizeof(struct tile);

      /* A layer writes each draw's block as it meets the draw. */
      if (path != LF_ROOT_PUSH_CONSTANTS)
         memcpy(t->blocks.data + offset, &t->arguments[i], sizeof(struct tile));
      layer_draw(layer, &t->pipelines[path],
                 (struct root_block){t->blocks.address + offset, &t->arguments[i]}, &square);
   }
}
