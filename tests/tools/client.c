/* SPDX-License-Identifier: MIT */

#include "client.h"

#include <string.h>

#define MAX_FILE_SIZE (1 << 20)

enum {
   BRANCHES,
   RAYS,
   QUERIES,
   ROOT,
   PLUGIN,
   RDNA2,
   STRUCTURED,
   UNSTRUCTURED,
   VERTEX,
   PIXEL,
   LAYOUT,
   PATCHER,
   UNSTRUCTURING,
   DXIL_DUMP,
   PLAN_DUMP,
};

const struct lf_rdna2_options two_buffers = {
   .size = sizeof(two_buffers),
   .user_data = (const uint32_t[]){0x10000, 0, 1024, 0x31016fac, 0x20000, 0, 4096, 0x31016fac},
   .num_user_data = 8,
};

void
fail(int line, const char *condition)
{
   fprintf(stderr, "line %d: not so: %s\n", line, condition);
   abort();
}

struct lf_blob
load(const char *path)
{
   FILE *file = fopen(path, "rb");
   void *data = malloc(MAX_FILE_SIZE);
   check(file && data);

   const struct lf_blob blob = {data, fread(data, 1, MAX_FILE_SIZE, file)};
   fclose(file);
   return blob;
}

bool
is_same_shader(const struct lf_shader *a, const struct lf_shader *b)
{
   return a && b && a->size == b->size && !memcmp(a->words, b->words, a->size);
}

struct inputs
load_inputs(void)
{
   return (struct inputs){{
      [BRANCHES] = load("cases/programs/p0003.dxil"),
      [RAYS] = load("hlsl/rays.dxil"),
      [QUERIES] = load("../examples/shadow-rays.dxil"),
      [ROOT] = load("hlsl/root.dxil"),
      [PLUGIN] = load("../examples/materials.dxil"),
      [RDNA2] = load("rdna/compiled/nested.wave32"),
      [STRUCTURED] = load("cases/programs/p0003.spv"),
      [UNSTRUCTURED] = load("cases/graphs/nest.spv"),
      [VERTEX] = load("hlsl/blocks-vertex.dxil"),
      [PIXEL] = load("hlsl/blocks-slope.dxil"),
      [UNSTRUCTURING] = load("cases/programs/p0003.spv"),
      [DXIL_DUMP] = load("cases/programs/p0003.dxil"),
      [PLAN_DUMP] = load("cases/graphs/nest.spv"),
   }};
}

void
free_inputs(const struct inputs *inputs)
{
   for (size_t i = 0; i < NUM_CALLS; i++)
      free((void *)inputs->files[i].data);
}

static uint64_t
hash_shader(const struct lf_shader *shader, struct lf_error *error)
{
   const struct lf_shader_info *info = shader ? lf_reflect(shader, error) : NULL;
   if (!info)
      return 0;

   uint64_t hash = info->num_bindings + 64 * info->num_features;
   for (size_t i = 0; i < shader->size / sizeof(uint32_t); i++)
      hash = (hash ^ shader->words[i]) * 0x100000001b3;
   lf_free(info);
   return hash | 1;
}

static uint64_t
link_pipeline(const struct inputs *inputs, uint32_t flags, struct lf_error *error)
{
   const struct lf_pipeline_state state = {sizeof(state), inputs->files + VERTEX, 2, flags};
   const struct lf_pipeline *pipeline = lf_translate_pipeline(&state, NULL, error);
   const uint64_t hash = pipeline ? hash_shader(pipeline->shaders[1], error) : 0;

   lf_free(pipeline);
   return hash;
}

static const struct lf_shader *
make_shader(struct lf_blob file, unsigned index, struct lf_error *error)
{
   const struct lf_options options = {
      .size = sizeof(options),
      .structurizer = index == PLUGIN    ? LF_STRUCTURIZER_PLUGIN
                      : index == QUERIES ? LF_STRUCTURIZER_DISPATCH
                                         : LF_STRUCTURIZER_LEVELS,
      .plugin = index == PLUGIN ? &lf_plugin : NULL,
      .root_signature = {file.data, index == ROOT ? file.size : 0},
      .rdna2 = index == RDNA2 ? &two_buffers : NULL,
   };

   if (index == PATCHER)
      return lf_patch_shader(error);
   if (index == UNSTRUCTURING)
      return lf_unstructure(file.data, file.size, error);
   return (index >= STRUCTURED ? lf_structurize : lf_translate)(file.data, file.size, &options,
                                                                error);
}

static uint64_t
measure_dump(struct lf_blob file, unsigned index, struct lf_error *error)
{
   const struct lf_dump *dump = index == DXIL_DUMP
                                   ? lf_dump_dxil(file.data, file.size, error)
                                   : lf_dump_plans(file.data, file.size, NULL, error);
   const uint64_t size = dump ? dump->size : 0;

   lf_free(dump);
   return size;
}

uint64_t
make_call(const struct inputs *inputs, unsigned index, struct lf_error *error)
{
   if (index == VERTEX || index == PIXEL)
      return link_pipeline(inputs, index == VERTEX ? LF_PIPELINE_ALLOW_DERIVATIVES : 0, error);

   if (index == DXIL_DUMP || index == PLAN_DUMP)
      return measure_dump(inputs->files[index], index, error);

   if (index == LAYOUT) {
      const struct lf_root_layout *layout =
         lf_lay_out_root(inputs->files[ROOT].data, inputs->files[ROOT].size, error);
      const uint64_t size = layout ? layout->size : 0;
      lf_free(layout);
      return size;
   }

   const struct lf_shader *shader = make_shader(inputs->files[index], index, error);
   const uint64_t hash = hash_shader(shader, error);
   lf_free(shader);
   return hash;
}
