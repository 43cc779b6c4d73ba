/* SPDX-License-Identifier: MIT */

/* Usage: replay SCRIPT PIXELS
 *
 * Sends a script through the example renderer's layer, and saves the target. A line is a
 * command and its numbers, as in `commands` below. A place is an offset in one large
 * buffer, in which the low word of the address wraps at WRAP_PLACE if that can be arranged.
 * After each draw or dispatch it prints how many binds that took.
 */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "renderer/layer.h"

#define SIZE          128
#define MAX_PIPELINES 32
#define MAX_SHADERS   5
#define MAX_TRIES     64
#define WRAP_PLACE    (1u << 20)
#define SPACE         (LF_ROOT_WINDOW + 8 * WRAP_PLACE)

struct player {
   struct layer layer;
   struct buffer memory;
   size_t origin; /* of the places */
   struct pipeline pipelines[MAX_PIPELINES];
   uint32_t num_pipelines;
   char *rest; /* of the line */
};

static uint32_t
number(struct player *p)
{
   return strtoll(p->rest, &p->rest, 10);
}

static size_t
place(struct player *p)
{
   return p->origin + number(p);
}

static struct root_block
block(struct player *p)
{
   const size_t at = place(p);
   return (struct root_block){p->memory.address + at, p->memory.data + at};
}

/* Its pages are never touched, so the buffers that do not fit cost only addresses. */
static void
find_memory(struct player *p)
{
   struct buffer misfits[MAX_TRIES];
   uint32_t count = 0;

   for (;; misfits[count++] = p->memory) {
      p->memory = buffer_create(&p->layer.device, 3 * (size_t)SPACE);
      p->origin = (uint32_t) - (p->memory.address + WRAP_PLACE);
      if (p->origin + SPACE <= p->memory.size || count == MAX_TRIES)
         break;
   }
   printf("%s\n", p->origin + SPACE <= p->memory.size ? "wraps" : "plain");
   if (p->origin + SPACE > p->memory.size)
      p->origin = 0;
   while (count)
      buffer_destroy(&p->layer.device, &misfits[--count]);
}

static void
put_words(struct player *p)
{
   for (uint8_t *at = p->memory.data + place(p); *p->rest == ' '; at += sizeof(uint32_t))
      memcpy(at, &(uint32_t){number(p)}, sizeof(uint32_t));
}

static void
put_address(struct player *p)
{
   uint8_t *at = p->memory.data + place(p);
   memcpy(at, &(uint64_t){block(p).address}, sizeof(uint64_t));
}

static void
set_descriptor(struct player *p)
{
   const uint32_t index = number(p);
   layer_set_descriptor(&p->layer, index, &p->memory, place(p), 64);
}

static void
add_pipeline(struct player *p)
{
   struct lf_blob shaders[MAX_SHADERS];
   struct pipeline_description d = {{sizeof(d.state), shaders}};

   d.path = number(p);
   d.num_inputs = number(p);
   d.state.flags = number(p);
   d.state.num_locations = number(p);
   d.state.location = number(p);
   for (char *path = strtok(p->rest, " \n"); path; path = strtok(NULL, " \n"))
      shaders[d.state.num_shaders++] = read_file(path);

   struct pipeline *pipeline = &p->pipelines[p->num_pipelines++];
   *pipeline = pipeline_create(&p->layer, &d);
   printf("pipeline %d %d\n", pipeline->path, pipeline->fallback);
   while (d.state.num_shaders)
      free((void *)shaders[--d.state.num_shaders].data);
}

static void
begin(struct player *p)
{
   layer_begin(&p->layer, number(p));
   for (uint32_t i = 0; i < 2; i++)
      vkCmdBindVertexBuffers(p->layer.commands, i, 1, &p->memory.handle, &(VkDeviceSize){place(p)});
   vkCmdBindIndexBuffer(p->layer.commands, p->memory.handle, place(p), VK_INDEX_TYPE_UINT32);
}

static void
submit(struct player *p)
{
   layer_submit(&p->layer, true);
   layer_wait(&p->layer);
}

static void
set_predicate(struct player *p)
{
   const uint32_t mode = number(p);
   layer_set_predicate(&p->layer, mode ? block(p).address : 0, mode == 1);
}

static void
draw(struct player *p)
{
   const struct pipeline *pipeline = &p->pipelines[number(p)];
   const struct root_block root = block(p);
   uint32_t n[6];

   for (size_t i = 0; i < 6; i++)
      n[i] = number(p);
   layer_draw(&p->layer, pipeline, root, &(struct draw){n[0], n[1], n[2], n[3], n[4], n[5]});
}

static void
draw_indirect(struct player *p)
{
   const struct pipeline *pipeline = &p->pipelines[number(p)];
   const struct root_block root = block(p);
   struct indirect_draw d = {number(p), &p->memory};

   d.offset = place(p);
   d.count = number(p);
   d.stride = number(p);
   layer_draw_indirect(&p->layer, pipeline, root, &d);
}

static void
dispatch(struct player *p)
{
   const struct pipeline *pipeline = &p->pipelines[number(p)];
   const struct root_block root = block(p);
   layer_dispatch(&p->layer, pipeline, root, number(p));
}

static const struct {
   const char *name;
   void (*run)(struct player *p);
   bool may_bind;
} commands[] = {
   {"words", put_words},           /* place, words... */
   {"address", put_address},       /* place, the place that it leads to */
   {"descriptor", set_descriptor}, /* index, place */
   {"pipeline", add_pipeline},     /* path, inputs, flags, locations, location, files... */
   {"begin", begin},               /* clears; the places of vertices, instance data and indices */
   {"submit", submit},
   {"predicate", set_predicate},      /* 0 for none, 1 to skip if zero or 2 if not; place */
   {"draw", draw, true},              /* pipeline, block, a struct draw */
   {"indirect", draw_indirect, true}, /* pipeline, block, is indexed, place, count, stride */
   {"dispatch", dispatch, true},      /* pipeline, block, groups */
};

static void
play(struct player *p, char *line)
{
   const size_t length = strcspn(line, " \n");

   for (size_t i = 0; i < sizeof(commands) / sizeof(commands[0]); i++) {
      if (strlen(commands[i].name) == length && !strncmp(line, commands[i].name, length)) {
         p->rest = line + length;
         p->layer.num_binds = 0;
         commands[i].run(p);
         if (commands[i].may_bind)
            printf("binds %" PRIu64 "\n", p->layer.num_binds);
         return;
      }
   }
   die(line, "no such command");
}

int
main(int argc, char **argv)
{
   FILE *script = argc == 3 ? fopen(argv[1], "r") : NULL;
   FILE *pixels = script ? fopen(argv[2], "wb") : NULL;
   if (!pixels)
      die("usage", "replay SCRIPT PIXELS");

   struct player p = {layer_create(VK_FORMAT_R32G32B32A32_UINT, 16, SIZE)};
   char *line = NULL;

   find_memory(&p);
   for (size_t room = 0; getline(&line, &room, script) > 0;)
      play(&p, line);
   fwrite(p.layer.target.pixels.data, 1, p.layer.target.pixels.size, pixels);

   while (p.num_pipelines)
      pipeline_destroy(&p.layer, &p.pipelines[--p.num_pipelines]);
   buffer_destroy(&p.layer.device, &p.memory);
   layer_destroy(&p.layer);
   free(line);
   fclose(script);
   return fclose(pixels) != 0;
}
