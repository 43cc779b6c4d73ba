/* SPDX-License-Identifier: MIT */

/* Draws one frame of tiles with root offsets, and saves the picture. */

#include <inttypes.h>
#include <stdio.h>

#include "tiles.h"

#define SIZE      512
#define NUM_TILES 2000

static void
save_picture(const char *path, const uint8_t *pixels)
{
   FILE *file = fopen(path, "wb");
   if (!file)
      die(path, "cannot open the file");

   fprintf(file, "P6\n%d %d\n255\n", SIZE, SIZE);
   for (size_t i = 0; i < (size_t)SIZE * SIZE; i++)
      fwrite(pixels + 4 * i, 3, 1, file);
   if (ferror(file) || fclose(file))
      die(path, "cannot write the file");
}

int
main(int argc, char **argv)
{
   if (argc != 3 || *argv[1] == '-') {
      fputs("Usage: tiles SHADER_FOLDER OUT.ppm\n", stderr);
      return 2;
   }

   struct layer layer = layer_create(VK_FORMAT_R8G8B8A8_UNORM, 4, SIZE);
   const struct tiles tiles = tiles_create(&layer, argv[1], NUM_TILES);

   layer_begin(&layer, true);
   tiles_draw(&layer, &tiles, LF_ROOT_OFFSET);
   layer_submit(&layer, true);
   layer_wait(&layer);

   save_picture(argv[2], layer.target.pixels.data);
   printf("draws: %d, binds: %" PRIu64 "\n", NUM_TILES, layer.num_binds);
   tiles_destroy(&layer, &tiles);
   layer_destroy(&layer);
   return 0;
}
