/* SPDX-License-Identifier: MIT */

/* A spiral of tiles, each of which is a draw with root arguments of its own. */

#ifndef RENDERER_TILES_H
#define RENDERER_TILES_H

#include "layer.h"

struct tiles {
   uint32_t count;
   struct tile *arguments;
   struct buffer blocks, frame;
   struct pipeline pipelines[LF_ROOT_OFFSET + 1]; /* by path */
};

/* `folder` has the DXIL of tiles.hlsl. */
struct tiles tiles_create(const struct layer *layer, const char *folder, uint32_t count);
void tiles_destroy(const struct layer *layer, const struct tiles *tiles);
void tiles_draw(struct layer *layer, const struct tiles *tiles, enum lf_root_path path);

#endif
