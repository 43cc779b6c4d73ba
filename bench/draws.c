/* SPDX-License-Identifier: MIT */

/* Draws tens of thousands of small tiles a frame on each path for root arguments, in turn,
 * and prints the median frame of each.
 */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "renderer/tiles.h"

#define SIZE       1024
#define WARM_UPS   3
#define MAX_FRAMES 1000
#define NUM_PATHS  (LF_ROOT_OFFSET + 1)

enum {
   RECORDING, /* this thread's CPU time, up to the return of vkQueueSubmit */
   ALL_CPU,   /* every thread's, up to the frame's end */
   ELAPSED,
   NUM_CLOCKS,
};

struct timings {
   double times[NUM_CLOCKS][MAX_FRAMES];
   uint64_t binds;
};

static double
milliseconds(unsigned clock)
{
   static const clockid_t ids[] = {CLOCK_THREAD_CPUTIME_ID, CLOCK_PROCESS_CPUTIME_ID,
                                   CLOCK_MONOTONIC};
   struct timespec now;

   clock_gettime(ids[clock], &now);
   return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void
time_frame(struct layer *layer, const struct tiles *tiles, enum lf_root_path path,
           struct timings *out, uint32_t frame)
{
   double starts[NUM_CLOCKS];

   layer->num_binds = 0;
   for (unsigned clock = 0; clock < NUM_CLOCKS; clock++)
      starts[clock] = milliseconds(clock);

   layer_begin(layer, true);
   tiles_draw(layer, tiles, path);
   layer_submit(layer, false);

   for (unsigned clock = 0; clock < NUM_CLOCKS; clock++) {
      out->times[clock][frame] = milliseconds(clock) - starts[clock];
      if (clock == RECORDING)
         layer_wait(layer);
   }
   out->binds = layer->num_binds;
}

/* Returns whether anything was drawn, which on a simulated chip nothing is. */
static bool
compare_pictures(struct layer *layer, const struct tiles *tiles)
{
   static uint8_t first[SIZE * SIZE * 4];

   for (enum lf_root_path path = 0; path < NUM_PATHS; path++) {
      memset(layer->target.pixels.data, 0, sizeof(first));
      layer_begin(layer, true);
      tiles_draw(layer, tiles, path);
      layer_submit(layer, true);
      layer_wait(layer);

      if (!path)
         memcpy(first, layer->target.pixels.data, sizeof(first));
      else if (memcmp(first, layer->target.pixels.data, sizeof(first)) != 0)
         die("the paths", "their pictures differ");
   }
   return memchr(first, UINT8_MAX, sizeof(first));
}

static int
compare_times(const void *left, const void *right)
{
   const double a = *(const double *)left, b = *(const double *)right;
   return (a > b) - (a < b);
}

static double
median(double *times, uint32_t count)
{
   qsort(times, count, sizeof(*times), compare_times);
   return times[count / 2];
}

static void
print_table(struct timings *timings, uint32_t num_frames)
{
   static const struct {
      enum lf_root_path path;
      const char *name;
   } rows[] = {
      {LF_ROOT_BOUND, "a bind on each draw"},
      {LF_ROOT_PUSH_CONSTANTS, "push constants"},
      {LF_ROOT_OFFSET, "root offsets"},
   };

   printf("%-20s %7s %19s %19s %19s\n", "", "binds", "recording, CPU ms", "all threads, CPU ms",
          "elapsed, ms");
   for (size_t i = 0; i < NUM_PATHS; i++) {
      printf("%-20s %7" PRIu64, rows[i].name, timings[rows[i].path].binds);
      for (unsigned clock = 0; clock < NUM_CLOCKS; clock++) {
         const double time = median(timings[rows[i].path].times[clock], num_frames);
         printf(" %12.2f (%.2f)", time,
                time / median(timings[LF_ROOT_BOUND].times[clock], num_frames));
      }
      putchar('\n');
   }
}

int
main(int argc, char **argv)
{
   static struct timings timings[NUM_PATHS];
   const unsigned long num_draws = argc > 2 ? strtoul(argv[2], NULL, 10) : 50000;
   const unsigned long num_frames = argc > 3 ? strtoul(argv[3], NULL, 10) : 51;

   if (argc < 2 || argc > 4 || *argv[1] == '-' || num_draws - 1 >= 1000000 ||
       num_frames - 1 >= MAX_FRAMES) {
      fputs(
         "Usage: draws SHADER_FOLDER [DRAWS [FRAMES]], with up to 1000000 draws and 1000 frames\n",
         stderr);
      return 2;
   }

   struct layer layer = layer_create(VK_FORMAT_R8G8B8A8_UNORM, 4, SIZE);
   const struct tiles tiles = tiles_create(&layer, argv[1], num_draws);
   const bool is_drawn = compare_pictures(&layer, &tiles);

   for (uint32_t i = 0; i < WARM_UPS + num_frames; i++) {
      for (uint32_t k = 0; k < NUM_PATHS; k++) {
         const enum lf_root_path path = (i + k) % NUM_PATHS;
         time_frame(&layer, &tiles, path, &timings[path], i < WARM_UPS ? 0 : i - WARM_UPS);
      }
   }

   printf("%s: %lu draws a frame, the median of %lu frames. %s\n",
          layer.device.properties.deviceName, num_draws, num_frames,
          is_drawn ? "The pictures are the same." : "Nothing was drawn.");
   print_table(timings, num_frames);
   tiles_destroy(&layer, &tiles);
   layer_destroy(&layer);
   return 0;
}
