/* SPDX-License-Identifier: MIT */

/* Checks what layer.h has beyond dxil-spirv's interface. It runs in the tests' folder, and writes a
 * shader whose stream output takes parts of rows to the file that it is given.
 */

#include <leapfrog/layer.h>
#include <string.h>

#include "client.h"

static const struct lf_shader *
translate(const char *path, struct lf_layer layer, struct lf_error *error)
{
   const struct lf_blob code = load(path);
   layer.size = sizeof(layer);
   const struct lf_options options = {.size = sizeof(options), .layer = &layer};
   const struct lf_shader *shader = lf_translate(code.data, code.size, &options, error);
   free((void *)code.data);
   return shader;
}

static void
check_refused(const char *path, struct lf_layer layer, enum lf_status status, const char *cause)
{
   struct lf_error error;
   check(!translate(path, layer, &error));
   if (error.status != status || !strstr(error.message, cause))
      fail(__LINE__, error.message);
}

static bool
leave_place(void *user, const struct lf_resource_request *request, struct lf_resource_place *place)
{
   return true;
}

static void
check_that_the_usual_places_are_filled_in(void)
{
   const struct lf_blob code = load("hlsl/heap.dxil");
   const struct lf_shader *plain = lf_translate(code.data, code.size, NULL, NULL);
   const struct lf_shader *asked =
      translate("hlsl/heap.dxil",
                (struct lf_layer){.place_resource = leave_place, .features = UINT32_MAX}, NULL);

   check(plain && asked && is_same_shader(plain, asked));
   lf_free(plain);
   lf_free(asked);
   free((void *)code.data);
}

/* Gives t2 of root.hlsl, which is a raw buffer, the place that `user` points to. */
static bool
replace_place(void *user, const struct lf_resource_request *request,
              struct lf_resource_place *place)
{
   if (request->register_class == LF_REGISTER_T && request->first_register == 2) {
      check(request->shape == LF_SHAPE_RAW_BUFFER && request->stage == LF_DXIL_COMPUTE &&
            request->count == 1);
      *place = *(const struct lf_resource_place *)user;
   }
   return true;
}

static void
check_impossible_places(void)
{
   static const struct {
      struct lf_resource_place place;
      const char *cause;
   } rows[] = {
      {{.source = 9}, "source is not known"},
      {{LF_SOURCE_HEAP, LF_BINDING_STORAGE_BUFFER, .is_array = true}, "takes from a heap"},
      {{LF_SOURCE_BINDING, LF_BINDING_SAMPLER}, "that kind of descriptor"},
      {{LF_SOURCE_BINDING, LF_BINDING_STORAGE_TEXELS}, "that kind of descriptor"},
      {{LF_SOURCE_TABLE, LF_BINDING_STORAGE_BUFFER}, "must be an array"},
      {{LF_SOURCE_TABLE, .first_word = 4}, "beyond the end"},
      {{LF_SOURCE_TABLE, .table_shift = 32}, "shift"},
      {{LF_SOURCE_ADDRESS, .first_word = 3}, "beyond the end"},
      {{LF_SOURCE_ADDRESS, .first_word = UINT32_MAX}, "beyond the end"},
      {{LF_SOURCE_ADDRESS, .is_array = true}, "an array cannot"},
      {{LF_SOURCE_ADDRESS, .is_local = true}, "only ray tracing"},
      {{LF_SOURCE_CONSTANTS, .num_words = 1}, "only a constant buffer"},
      {{LF_SOURCE_BINDING, .addresses.stride = 1}, "table of addresses"},
   };

   for (size_t i = 0; i < sizeof(rows) / sizeof(rows[0]); i++)
      check_refused("hlsl/root.dxil",
                    (struct lf_layer){.user = (void *)&rows[i].place,
                                      .place_resource = replace_place,
                                      .num_root_words = 4,
                                      .num_local_root_words = 4},
                    LF_ERROR_USAGE, rows[i].cause);
}

static void
check_that_a_side_table_is_reflected(void)
{
   struct lf_resource_place place = {LF_SOURCE_BINDING, LF_BINDING_STORAGE_BUFFER, 3,
                                     .ranges = {5, 6, 1}};
   const struct lf_shader *shader = translate(
      "hlsl/root.dxil", (struct lf_layer){.user = &place, .place_resource = replace_place}, NULL);
   const struct lf_shader_info *info = lf_reflect(shader, NULL);
   check(info && info->num_bindings == 9);

   const struct lf_binding_info *table = info->bindings[8];
   check(table->set == 5 && table->binding == 6 && table->kind == LF_BINDING_STORAGE_BUFFER &&
         !table->is_writable);
   lf_free(info);
   lf_free(shader);
}

static void
check_impossible_layers(void)
{
   check_refused("hlsl/root.dxil", (struct lf_layer){.flags = 1u << 31}, LF_ERROR_UNSUPPORTED,
                 "newer");
   check_refused("hlsl/root.dxil", (struct lf_layer){.swizzles = {0, 1}}, LF_ERROR_USAGE,
                 "target 1");
   check_refused("hlsl/rays.dxil", (struct lf_layer){.entry_name = "main"}, LF_ERROR_USAGE,
                 "one entry point");
   check_refused("layer/compute-feedback.dxil", (struct lf_layer){0}, LF_ERROR_UNSUPPORTED,
                 "sampler feedback");
   check_refused("layer/hit-objects.dxil", (struct lf_layer){0}, LF_ERROR_UNSUPPORTED,
                 "rayTracingInvocationReorder");
}

static void
check_damaged_subobjects(void)
{
   const struct lf_blob code = load("layer/subobjects.dxil");
   uint8_t *bytes = (uint8_t *)code.data;
   const uint8_t *part = memmem(bytes, code.size, "RDAT", 4);
   uint32_t size, num_refused = 0;

   check(part);
   memcpy(&size, part + 4, sizeof(size));
   for (size_t i = part + 8 - bytes, end = i + size; i < end; i++) {
      bytes[i] ^= 0xc1;
      const struct lf_contents *contents = lf_inspect(bytes, code.size, NULL);
      for (uint32_t k = 0; contents && k < contents->num_subobjects; k++)
         check(contents->subobjects[k]->offset + contents->subobjects[k]->size <= code.size);
      num_refused += !contents;
      lf_free(contents);
      bytes[i] ^= 0xc1;
   }
   check(num_refused > 50);
   free(bytes);
}

/* The middle of the position, and the end of the second ROW. */
static bool
capture_parts(void *user, const struct lf_varying *row, struct lf_capture *capture)
{
   if (!strcmp(row->semantic, "SV_Position"))
      *capture = (struct lf_capture){true, 0, 0, 12, 1, 2};
   else if (!strcmp(row->semantic, "ROW") && row->semantic_index == 1)
      *capture = (struct lf_capture){true, 0, 8, 12, 2, user ? 2 : 1};
   return true;
}

static void
write_stream_shader(const char *path)
{
   const char *source = "layer/graphics-stream.dxil";
   const struct lf_shader *shader =
      translate(source, (struct lf_layer){.place_capture = capture_parts}, NULL);
   FILE *file = fopen(path, "wb");

   check(shader && file && fwrite(shader->words, shader->size, 1, file) && !fclose(file));
   lf_free(shader);
   check_refused(source, (struct lf_layer){.user = &file, .place_capture = capture_parts},
                 LF_ERROR_USAGE, "ROW1 no usable place");
}

int
main(int argc, char **argv)
{
   check(argc == 2);
   check_that_the_usual_places_are_filled_in();
   check_impossible_places();
   check_that_a_side_table_is_reflected();
   check_impossible_layers();
   check_damaged_subobjects();
   write_stream_shader(argv[1]);
   return 0;
}
