/* SPDX-License-Identifier: MIT */

/* Reads each entry into its create info as the schemas say, and makes the objects
 * that it names on the way.
 */

#include "lab/fossil/replay.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lab/fossil/schema.h"
#include "lab/io/base64.h"
#include "lab/io/json.h"
#include "spirv/module/grammar.h"

#define MAX_DEPTH     64
#define MAX_JSON_SIZE (4 << 20) /* of which json-c makes some fifty times as much */

/* These ask for another pipeline, or to be let off compiling. */
#define DROPPED_FLAGS \
   (VK_PIPELINE_CREATE_DERIVATIVE_BIT | VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT)

struct made {
   const struct lf_fossil_entry *entry;
   void *handle;
   struct lf_bytes code; /* of a shader */
};

struct replayer {
   struct lf_context *ctx;
   const struct lf_device *device;
   struct lf_archive_set *archive;
   struct lf_replay_options options;
   uint64_t kind; /* the pipeline's tag */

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

   errno = 0;
   json_object *json = json_tokener_parse((const char *)payload.data);
   if (errno == ENOMEM) {
      json_object_put(json);
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
   }
   if (!json)
      lf_malformed(ctx, "the archive's entry %016" PRIx64 " is not JSON", entry->hash);
   lf_defer(ctx, release, json);
   return json;
}

static size_t
length_of(const json_object *array)
{
   return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

static json_object *
description_of(struct lf_context *ctx, const json_object *json, const char *key, uint64_t hash)
{
   return json_member(json_member(json, key), lf_format(ctx, "%016" PRIx64, hash));
}

/* The words follow the JSON, each in as many groups of seven bits as it needs. */
static struct lf_bytes
decode_varints(struct lf_context *ctx, const json_object *shader, struct lf_bytes payload)
{
   const uint64_t start = strlen((const char *)payload.data) + 1 +
                          (uint32_t)json_object_get_int64(json_member(shader, "varintOffset"));
   const uint64_t end = start + (uint32_t)json_object_get_int64(json_member(shader, "varintSize"));
   lf_u32_vec words = {0};

   for (uint64_t at = start, word = 0, shift = 0; at < LF_MIN(end, payload.size) && shift < 32;
        at++) {
      word |= (uint64_t)(payload.data[at] & 0x7f) << shift;
      shift += 7;
      if (payload.data[at] < 0x80) {
         lf_push(ctx, &words, word);
         word = shift = 0;
      }
   }
   return (struct lf_bytes){(const uint8_t *)words.data, words.count * sizeof(uint32_t)};
}

static VkShaderModule
make_shader(struct replayer *r, const struct lf_fossil_entry *entry, struct lf_bytes payload)
{
   const json_object *shader =
      description_of(r->ctx, parse(r->ctx, entry, payload), "shaderModules", entry->hash);
   const char *base64 = json_object_get_string(json_member(shader, "code"));
   const struct lf_bytes code =
      base64 ? decode_base64(r->ctx, base64) : decode_varints(r->ctx, shader, payload);

   if (!code.size || code.size != json_object_get_uint64(json_member(shader, "codeSize")))
      lf_malformed(r->ctx, "the archive's shader %016" PRIx64 " is damaged", entry->hash);
   lf_push(r->ctx, &r->out.shaders, code);

   const struct lf_bytes given =
      r->options.prepare ? r->options.prepare(r->ctx, code, r->options.data) : code;
   const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                          given.size, (const uint32_t *)given.data};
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

   *flags = (*flags | r->options.flags) & ~DROPPED_FLAGS;
   for (VkBaseOutStructure *next = info; next; next = next->pNext) {
      if (next->sType == LF_CREATE_FLAGS_2) {
         struct lf_create_flags_2 *wide = (void *)next;
         wide->flags = (wide->flags | r->options.flags) & ~(uint64_t)DROPPED_FLAGS;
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
      lf_unsupported(r->ctx, LF_DEVICE_LACKS "rayTracingPipeline");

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
      MAKE(SAMPLER_YCBCR_CONVERSION_CREATE_INFO, vkCreateSamplerYcbcrConversion,
           VkSamplerYcbcrConversion, SAMPLER_YCBCR_CONVERSION)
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

/* Fossilize records how a sampler's conversion was made, in the place of its handle. */
static VkBaseOutStructure *
make_conversion(const struct replayer *r, VkBaseOutStructure *create_info)
{
   VkSamplerYcbcrConversionInfo *info = lf_new(r->ctx, VkSamplerYcbcrConversionInfo, 1);
   info->sType = VK_STRUCTURE_TYPE_SAMPLER_YCBCR_CONVERSION_INFO;
   info->conversion = make_object(r, create_info);
   return (VkBaseOutStructure *)info;
}

/* A stage that takes its descriptors from heaps must say where each binding is, and RADV crashes
 * on one that does not. So a stage that maps nothing gets each of its sets at the heap's start.
 */
static json_object *
default_mappings(const struct replayer *r, VkShaderModule module)
{
   struct lf_bytes code = {0};
   struct lf_text text = {r->ctx};
   uint64_t sets = 0;

   for (uint32_t i = 0; i < r->made.count; i++)
      code = r->made.data[i].handle == module ? r->made.data[i].code : code;

   const uint32_t *words = (const uint32_t *)code.data;
   for (size_t at = LF_SPV_HEADER_WORDS; at + 3 < code.size / sizeof(*words);
        at += LF_MAX(lf_spv_length(words + at), 1)) {
      if (lf_spv_op(words + at) == SpvOpDecorate && words[at + 2] == SpvDecorationDescriptorSet)
         sets |= 1ull << words[at + 3] % 64;
   }

   lf_print(&text, "{'mappings': [");
   for (; sets; sets &= sets - 1)
      lf_print(&text,
               "{'descriptorSet': %d, 'bindingCount': %d, 'resourceMask': %d, 'sourceData': "
               "{'constantOffset': {'heapArrayStride': 64, 'samplerHeapArrayStride': 16}}},",
               __builtin_ctzll(sets), INT32_MAX, INT32_MAX);
   lf_print(&text, "]}");
   return parse(r->ctx, &(struct lf_fossil_entry){0}, lf_text_bytes(&text));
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
read_extensions(struct replayer *r, const json_object *list, VkBaseOutStructure *head)
{
   VkBaseOutStructure *last = head;

   for (size_t i = 0; i < length_of(list); i++) {
      json_object *json = json_object_array_get_idx(list, i);
      const uint32_t type = json_object_get_int64(json_member(json, "sType"));
      const struct lf_schema *const *schema = lf_fossil_chained;

      while (*schema && (*schema)->type != type)
         schema++;
      if (!*schema)
         lf_unsupported(
            r->ctx, "the pipeline has state that is not replayed: a structure of sType %u", type);

      if (type == LF_HEAP_MAPPINGS &&
          head->sType == VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO &&
          !length_of(json_member(json, "mappings")))
         json = default_mappings(r, ((VkPipelineShaderStageCreateInfo *)head)->module);

      VkBaseOutStructure *next = lf_alloc(r->ctx, 1, (*schema)->size);
      read_struct(r, json, *schema, (uint8_t *)next);
      if (type == VK_STRUCTURE_TYPE_SAMPLER_YCBCR_CONVERSION_CREATE_INFO)
         next = make_conversion(r, next);
      last = last->pNext = next;
   }
}

static void
read_struct(struct replayer *r, json_object *json, const struct lf_schema *schema, uint8_t *out)
{
   if (++r->depth > MAX_DEPTH)
      lf_malformed(r->ctx, "the archive's pipelines are each other's libraries");

   for (const struct lf_field *field = schema->fields; field->key; field++)
      read_field(r, json_member(json, field->key), field, out);
   if (schema->type != LF_NO_TYPE) {
      ((VkBaseOutStructure *)out)->sType = schema->type;
      read_extensions(r, json_member(json, "pNext"), (VkBaseOutStructure *)out);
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
   if (!hash)
      return NULL;

   /* A library is of its pipeline's kind. */
   const struct lf_fossil_entry *entry =
      lf_archive_set_find(r->archive, lf_fossil_is_pipeline(tag) ? r->kind : tag, hash);
   if (!entry)
      lf_malformed(r->ctx, "the pipeline needs %016" PRIx64 ", which the archive lacks%s", hash,
                   r->archive->files.count > 1 ? "" : ". If it is in parts, name their folder");

   for (uint32_t i = 0; i < r->made.count; i++) {
      if (r->made.data[i].entry == entry)
         return r->made.data[i].handle;
   }

   struct made made = {entry, make_entry(r, entry)};
   if (entry->tag == LF_FOSSIL_SHADER)
      made.code = lf_top(&r->out.shaders);
   lf_push(r->ctx, &r->made, made);
   return made.handle;
}
// NOLINTEND(misc-no-recursion)

struct lf_replayed
lf_replay(struct lf_context *ctx, const struct lf_device *device, struct lf_archive_set *archive,
          uint64_t tag, uint64_t hash, struct lf_replay_options options)
{
   struct replayer r = {ctx, device, archive, options, tag};
   r.out.pipeline = find_object(&r, tag, hash);
   if (!r.out.pipeline)
      lf_malformed(ctx, "a pipeline cannot have the hash 0");
   return r.out;
}

/* Fossilize does not record these, and its replayer turns them on wherever they are offered.
 * RADV compiles for smooth lines only if they are on.
 */
static const struct lf_extension unrecorded[] = {
   {"VK_EXT_descriptor_heap", 1000135009, 0x1},
   {"VK_EXT_line_rasterization", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_LINE_RASTERIZATION_FEATURES_EXT,
    0x3f},
};

static void
add_features(struct lf_context *ctx, const json_object *json, struct lf_device_choice *choice)
{
   const struct lf_fossil_features *known = lf_fossil_features;
   while (known->schema && known->schema->type != json_object_get_int64(json_member(json, "sType")))
      known++;

   if (json_object_get_int(json_member(json, "robustImageAccess")))
      choice->robustness |= LF_ROBUST_IMAGES;
   if (!known->schema)
      return;

   struct lf_extension extension = {known->extension, known->schema->type};
   for (uint32_t i = 0; known->schema->fields[i].key; i++)
      extension.wanted |=
         (json_object_get_int(json_member(json, known->schema->fields[i].key)) != 0) << i;
   lf_push(ctx, &choice->extensions, extension);
}

struct lf_device_choice
lf_archive_device(struct lf_context *ctx, struct lf_archive_set *archive)
{
   const struct lf_fossil_entry *entry = lf_archive_set_application(archive);
   struct lf_device_choice choice = {LF_DEVICE_COMPILES};

   for (size_t i = 0; i < LF_ARRAY_SIZE(unrecorded); i++)
      lf_push(ctx, &choice.extensions, unrecorded[i]);
   if (!entry)
      return choice;

   const json_object *json = parse(ctx, entry, lf_fossil_payload(ctx, entry));
   const json_object *names = json_member(json, "applicationInfo"),
                     *core = json_member(json, "physicalDeviceFeatures");
   VkApplicationInfo *application = lf_new(ctx, VkApplicationInfo, 1);
   application->pApplicationName = json_object_get_string(json_member(names, "applicationName"));
   application->applicationVersion =
      json_object_get_int64(json_member(names, "applicationVersion"));
   application->pEngineName = json_object_get_string(json_member(names, "engineName"));
   application->engineVersion = json_object_get_int64(json_member(names, "engineVersion"));
   choice.application = application;

   if (json_object_get_int(json_member(core, "robustBufferAccess")))
      choice.robustness |= LF_ROBUST_BUFFERS;
   for (size_t i = 0; i < length_of(json_member(core, "pNext")); i++)
      add_features(ctx, json_object_array_get_idx(json_member(core, "pNext"), i), &choice);
   return choice;
}
