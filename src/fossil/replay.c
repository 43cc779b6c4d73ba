/* SPDX-License-Identifier: MIT */

/* Reads each entry into its create info as the schemas say, and makes the objects
 * that it names on the way.
 */

#include "fossil/replay.h"

#include <inttypes.h>
#include <json.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "fossil/schema.h"

#define MAX_DEPTH     64
#define MAX_JSON_SIZE (4 << 20) /* of which json-c makes some fifty times as much */

/* These ask for another pipeline, or to be let off compiling. */
#define DROPPED_FLAGS \
   (VK_PIPELINE_CREATE_DERIVATIVE_BIT | VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT)

struct made {
   const struct lf_fossil_entry *entry;
   void *handle;
};

struct replayer {
   struct lf_context *ctx;
   const struct lf_device *device;
   const struct lf_archive *archive;
   VkPipelineCreateFlags flags;

   LF_VEC(struct made) made;
   uint32_t depth;
   struct lf_replayed out;
};

static void
release(void *json)
{
   json_object_put(json);
}

static json_object *
parse(struct lf_context *ctx, const struct lf_fossil_entry *entry, struct lf_bytes payload)
{
   if (strlen((const char *)payload.data) > MAX_JSON_SIZE)
      lf_fail(ctx, LF_ERROR_LIMIT,
              "the archive's entry %016" PRIx64 " has more than %u MiB of JSON", entry->hash,
              MAX_JSON_SIZE >> 20);

   json_object *json = json_tokener_parse((const char *)payload.data);
   if (!json)
      lf_malformed(ctx, "the archive's entry %016" PRIx64 " is not JSON", entry->hash);
   lf_defer(ctx, release, json);
   return json;
}

/* These give NULL or 0 where the JSON has another form. */
static json_object *
member(const json_object *object, const char *key)
{
   json_object *value = NULL;
   json_object_object_get_ex(object, key, &value);
   return value;
}

static size_t
length_of(const json_object *array)
{
   return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

static json_object *
description_of(struct lf_context *ctx, const json_object *json, const char *key, uint64_t hash)
{
   return member(member(json, key), lf_format(ctx, "%016" PRIx64, hash));
}

static struct lf_bytes
decode_base64(struct lf_context *ctx, const char *text)
{
   static const char digits[] = LF_BASE64_DIGITS;
   const size_t length = strspn(text, digits);
   uint8_t *data = lf_new(ctx, uint8_t, length);
   size_t size = 0;

   for (uint32_t i = 0, bits = 0; i < length; i++) {
      bits = bits << 6 | (strchr(digits, text[i]) - digits);
      if (i % 4)
         data[size++] = bits >> (6 - 2 * (i % 4));
   }
   return (struct lf_bytes){data, size};
}

/* The words follow the JSON, each in as many groups of seven bits as it needs. */
static VkShaderModule
make_shader(struct replayer *r, const struct lf_fossil_entry *entry, struct lf_bytes payload)
{
   const json_object *shader =
      description_of(r->ctx, parse(r->ctx, entry, payload), "shaderModules", entry->hash);
   const uint64_t start = strlen((const char *)payload.data) + 1 +
                          (uint32_t)json_object_get_int64(member(shader, "varintOffset"));
   const uint64_t end = start + (uint32_t)json_object_get_int64(member(shader, "varintSize"));
   lf_u32_vec words = {0};

   for (uint64_t at = start, word = 0, shift = 0; at < LF_MIN(end, payload.size) && shift < 32;
        at++) {
      word |= (uint64_t)(payload.data[at] & 0x7f) << shift;
      shift += 7;
      if (payload.data[at] < 0x80) {
         lf_push(r->ctx, &words, word);
         word = shift = 0;
      }
   }

   const struct lf_bytes code = {(const uint8_t *)words.data, words.count * sizeof(uint32_t)};
   if (!code.size || code.size != json_object_get_uint64(member(shader, "codeSize")))
      lf_malformed(r->ctx, "the archive's shader %016" PRIx64 " is damaged", entry->hash);
   lf_push(r->ctx, &r->out.shaders, code);

   const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                          code.size, words.data};
   VkShaderModule module;
   lf_vk(r->ctx, vkCreateShaderModule, r->device->device, &info, NULL, &module);
   lf_vk_own(r->ctx, r->device, VK_OBJECT_TYPE_SHADER_MODULE, module);
   return module;
}

static VkPipeline
make_pipeline(const struct replayer *r, VkBaseOutStructure *info)
{
   /* Every kind has its flags there. */
   VkPipelineCreateFlags *flags = &((VkComputePipelineCreateInfo *)info)->flags;
   VkDevice device = r->device->device;
   VkPipeline pipeline;

   *flags = (*flags | r->flags) & ~DROPPED_FLAGS;
   for (VkBaseOutStructure *next = info; next; next = next->pNext) {
      if (next->sType == LF_CREATE_FLAGS_2) {
         struct lf_create_flags_2 *wide = (void *)next;
         wide->flags = (wide->flags | r->flags) & ~(uint64_t)DROPPED_FLAGS;
      }
   }

   if (info->sType == VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO)
      lf_vk(r->ctx, vkCreateGraphicsPipelines, device, VK_NULL_HANDLE, 1, (void *)info, NULL,
            &pipeline);
   else if (info->sType == VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO)
      lf_vk(r->ctx, vkCreateComputePipelines, device, VK_NULL_HANDLE, 1, (void *)info, NULL,
            &pipeline);
   else if (r->device->has_ray_tracing)
      lf_vk_check(r->ctx,
                  lf_vk_function(r->device, vkCreateRayTracingPipelinesKHR)(
                     device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, (void *)info, NULL, &pipeline),
                  "vkCreateRayTracingPipelinesKHR");
   else
      lf_unsupported(r->ctx, "%s does not trace rays", r->device->properties.deviceName);

   lf_vk_own(r->ctx, r->device, VK_OBJECT_TYPE_PIPELINE, pipeline);
   return pipeline;
}

static void *
make_object(const struct replayer *r, VkBaseOutStructure *info)
{
#define MAKE(type, function, handle_type, object_type)                         \
   case VK_STRUCTURE_TYPE_##type: {                                            \
      handle_type handle;                                                      \
      lf_vk(r->ctx, function, r->device->device, (void *)info, NULL, &handle); \
      lf_vk_own(r->ctx, r->device, VK_OBJECT_TYPE_##object_type, handle);      \
      return handle;                                                           \
   }

   switch (info->sType) {
      MAKE(SAMPLER_CREATE_INFO, vkCreateSampler, VkSampler, SAMPLER)
      MAKE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO, vkCreateDescriptorSetLayout, VkDescriptorSetLayout,
           DESCRIPTOR_SET_LAYOUT)
      MAKE(PIPELINE_LAYOUT_CREATE_INFO, vkCreatePipelineLayout, VkPipelineLayout, PIPELINE_LAYOUT)
      MAKE(RENDER_PASS_CREATE_INFO, vkCreateRenderPass, VkRenderPass, RENDER_PASS)
      MAKE(RENDER_PASS_CREATE_INFO_2, vkCreateRenderPass2, VkRenderPass, RENDER_PASS)
   default:
      return make_pipeline(r, info);
   }
#undef MAKE
}

// NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it.
static void *find_object(struct replayer *r, uint64_t tag, uint64_t hash);
static void read_struct(struct replayer *r, json_object *json, const struct lf_schema *schema,
                        uint8_t *out);
static void read_field(struct replayer *r, json_object *json, const struct lf_field *field,
                       uint8_t *out);

static void
read_value(struct replayer *r, json_object *json, const struct lf_field *field, uint8_t *out)
{
   const char *text =
      json_object_is_type(json, json_type_string) ? json_object_get_string(json) : "";

   if (field->kind == LF_VALUE_INTEGER) {
      const uint64_t number = json_object_get_int64(json) < 0
                                 ? (uint64_t)json_object_get_int64(json)
                                 : json_object_get_uint64(json);
      memcpy(out, &number, field->size);
   } else if (field->kind == LF_VALUE_FLOAT) {
      *(float *)out = (float)json_object_get_double(json);
   } else if (field->kind == LF_VALUE_STRING) {
      *(const char **)out = text;
   } else if (field->kind == LF_VALUE_HANDLE) {
      *(void **)out = find_object(r, field->tag, strtoull(text, NULL, 16));
   } else if (field->kind == LF_VALUE_LIST) {
      read_field(r, json, field->schema->fields, out);
   } else {
      read_struct(r, json, field->schema, out);
   }
}

static void
read_field(struct replayer *r, json_object *json, const struct lf_field *field, uint8_t *out)
{
   const bool is_array = field->form == LF_FIELD_ARRAY || field->form == LF_FIELD_FIXED;
   size_t count = is_array ? length_of(json) : json != NULL;
   uint8_t *values = out + field->offset;

   if (!count)
      return;
   if (field->kind == LF_VALUE_BASE64) {
      const struct lf_bytes bytes = decode_base64(r->ctx, json_object_get_string(json));
      *(const void **)values = bytes.data;
      *(size_t *)(out + field->count) = bytes.size;
      return;
   }

   if (field->form == LF_FIELD_FIXED)
      count = LF_MIN(count, field->count);
   else if (field->form != LF_FIELD_PLAIN)
      values = *(void **)values = lf_alloc(r->ctx, count, field->size);
   if (field->form == LF_FIELD_ARRAY && field->count != LF_NO_COUNT)
      *(uint32_t *)(out + field->count) = count;

   for (size_t i = 0; i < count; i++)
      read_value(r, is_array ? json_object_array_get_idx(json, i) : json, field,
                 values + i * field->size);
}

static void
read_extensions(struct replayer *r, const json_object *list, VkBaseOutStructure *last)
{
   for (size_t i = 0; i < length_of(list); i++) {
      json_object *json = json_object_array_get_idx(list, i);
      const uint32_t type = json_object_get_int64(member(json, "sType"));
      const struct lf_schema *const *schema = lf_fossil_extensions;

      while (*schema && (*schema)->type != type)
         schema++;
      if (!*schema)
         lf_unsupported(
            r->ctx, "the pipeline has state that is not replayed: a structure of sType %u", type);

      last = last->pNext = lf_alloc(r->ctx, 1, (*schema)->size);
      read_struct(r, json, *schema, (uint8_t *)last);
   }
}

static void
read_struct(struct replayer *r, json_object *json, const struct lf_schema *schema, uint8_t *out)
{
   if (++r->depth > MAX_DEPTH)
      lf_malformed(r->ctx, "the archive's pipelines are each other's libraries");

   for (const struct lf_field *field = schema->fields; field->key; field++)
      read_field(r, member(json, field->key), field, out);
   if (schema->type != LF_NO_TYPE) {
      ((VkBaseOutStructure *)out)->sType = schema->type;
      read_extensions(r, member(json, "pNext"), (VkBaseOutStructure *)out);
   }
   r->depth--;
}

static void *
make_entry(struct replayer *r, const struct lf_fossil_entry *entry)
{
   const struct lf_bytes payload = lf_fossil_payload(r->ctx, entry);
   if (entry->tag == LF_FOSSIL_SHADER)
      return make_shader(r, entry, payload);

   const json_object *json = parse(r->ctx, entry, payload);
   for (const struct lf_fossil_kind *kind = lf_fossil_kinds; kind->key; kind++) {
      json_object *description = description_of(r->ctx, json, kind->key, entry->hash);
      if (kind->tag == entry->tag && description) {
         void *info = lf_alloc(r->ctx, 1, kind->schema->size);
         read_struct(r, description, kind->schema, info);
         return make_object(r, info);
      }
   }
   lf_malformed(r->ctx, "the archive's entry %016" PRIx64 " is not what its tag says", entry->hash);
}

static void *
find_object(struct replayer *r, uint64_t tag, uint64_t hash)
{
   const struct lf_fossil_entry *entry = lf_archive_find(r->archive, tag, hash);
   if (!hash)
      return NULL;

   /* A library is of either kind. */
   if (!entry && tag == LF_FOSSIL_GRAPHICS)
      entry = lf_archive_find(r->archive, LF_FOSSIL_RAY_TRACING, hash);
   if (!entry)
      lf_malformed(r->ctx, "the pipeline needs %016" PRIx64 ", which the archive lacks", hash);

   for (uint32_t i = 0; i < r->made.count; i++) {
      if (r->made.data[i].entry == entry)
         return r->made.data[i].handle;
   }
   lf_push(r->ctx, &r->made, (struct made){entry, make_entry(r, entry)});
   return lf_top(&r->made).handle;
}
// NOLINTEND(misc-no-recursion)

struct lf_replayed
lf_replay(struct lf_context *ctx, const struct lf_device *device, const struct lf_archive *archive,
          uint64_t tag, uint64_t hash, VkPipelineCreateFlags flags)
{
   struct replayer r = {ctx, device, archive, flags};
   r.out.pipeline = find_object(&r, tag, hash);
   if (!r.out.pipeline)
      lf_malformed(ctx, "a pipeline cannot have the hash 0");
   return r.out;
}

struct lf_device_choice
lf_archive_device(struct lf_context *ctx, const struct lf_archive *archive)
{
   static const struct {
      const char *key;
      uint32_t flag;
   } features[] = {
      {"robustBufferAccess", LF_ROBUST_BUFFERS},    {"robustImageAccess", LF_ROBUST_IMAGES},
      {"robustBufferAccess2", LF_ROBUST_BUFFERS_2}, {"robustImageAccess2", LF_ROBUST_IMAGES_2},
      {"nullDescriptor", LF_ROBUST_NULL},
   };
   const struct lf_fossil_entry *entry = archive->entries.data;
   struct lf_device_choice choice = {LF_DEVICE_COMPILES};
   if (!archive->entries.count || entry->tag != LF_FOSSIL_APPLICATION)
      return choice;

   const json_object *json = parse(ctx, entry, lf_fossil_payload(ctx, entry));
   const json_object *names = member(json, "applicationInfo"),
                     *core = member(json, "physicalDeviceFeatures");
   VkApplicationInfo *application = lf_new(ctx, VkApplicationInfo, 1);
   application->pApplicationName = json_object_get_string(member(names, "applicationName"));
   application->applicationVersion = json_object_get_int64(member(names, "applicationVersion"));
   application->pEngineName = json_object_get_string(member(names, "engineName"));
   application->engineVersion = json_object_get_int64(member(names, "engineVersion"));
   choice.application = application;

   const json_object *others = member(core, "pNext");
   for (size_t i = 0; i <= length_of(others); i++) {
      for (size_t k = 0; k < LF_ARRAY_SIZE(features); k++) {
         if (json_object_get_int(
                member(i ? json_object_array_get_idx(others, i - 1) : core, features[k].key)))
            choice.robustness |= features[k].flag;
      }
   }
   return choice;
}
