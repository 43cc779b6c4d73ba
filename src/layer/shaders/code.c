/* SPDX-License-Identifier: MIT */

/* Takes one module through the structurizer. */

#include <errno.h>
#include <fcntl.h>
#include <spirv/unified1/spirv.h>
#include <stdio.h>
#include <unistd.h>

#include "base/text.h"
#include "layer/shaders/hooks.h"
#include "layer/timing/timing.h"

#define EXTENSION    "SPV_FROG_unstructured_control_flow"
#define HEADER_WORDS 5
#define NAME_BYTES   16

/* Until Mesa 25.1 lavapipe's driverVersion is 1, and driverInfo needs more than Vulkan 1.0. */
#define VULKAN_OF_MESA_23_3 VK_MAKE_API_VERSION(0, 1, 3, 267)

struct lf_options
layer_options_for(const struct layer_instance *instance, VkPhysicalDevice physical)
{
   struct lf_options options = layer_settings()->options;
   VkPhysicalDeviceProperties properties;

   instance->GetPhysicalDeviceProperties(physical, &properties);
   if (properties.vendorID == VK_VENDOR_ID_MESA &&
       properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU &&
       properties.apiVersion < VULKAN_OF_MESA_23_3)
      options.flags |= LF_OPTION_GUARD_LOOPS;
   return options;
}

/* Only capabilities come before the extensions. */
static bool
is_unstructured(struct lf_bytes code)
{
   const size_t count = code.size / sizeof(uint32_t);

   for (size_t at = HEADER_WORDS, length; at < count; at += length) {
      const uint8_t *instruction = code.data + at * sizeof(uint32_t);
      const SpvOp op = lf_read_u32(instruction) & SpvOpCodeMask;

      length = lf_read_u32(instruction) >> SpvWordCountShift;
      if (!length || length > count - at || (op != SpvOpCapability && op != SpvOpExtension))
         return false;
      if (op == SpvOpExtension && (length - 1) * sizeof(uint32_t) >= sizeof(EXTENSION) &&
          !memcmp(instruction + sizeof(uint32_t), EXTENSION, sizeof(EXTENSION)))
         return true;
   }
   return false;
}

static const char *
name_of(struct lf_context *ctx, struct lf_bytes code)
{
   const struct layer_hash hash = layer_blake3(code);
   struct lf_text name = {ctx};

   for (size_t i = 0; i < NAME_BYTES; i++)
      lf_print(&name, "%02x", hash.bytes[i]);
   return name.chars.data;
}

/* The file gets its name once it is whole. Those who race for a name have the same bytes. */
static void
dump(struct lf_context *ctx, const char *folder, struct lf_bytes code)
{
   const char *path = lf_format(ctx, "%s/%s.spv", folder, name_of(ctx, code));
   const char *partial = lf_format(ctx, "%s.%d.part", path, gettid());
   if (!access(path, F_OK))
      return;

   FILE *file = fopen(partial, "wbe");
   const bool is_written = file && fwrite(code.data, 1, code.size, file) == code.size;
   if (!file || fclose(file) || !is_written || rename(partial, path)) {
      layer_say("cannot write %s: %s", path, strerror(errno));
      unlink(partial);
   }
}

static void
free_shader(void *shader)
{
   lf_free(shader);
}

static struct lf_bytes
structurize(struct lf_context *ctx, struct lf_bytes code, const struct lf_options *options,
            struct lf_error *error)
{
   if (options->plugin)
      return layer_structurize_apart(ctx, code, options, error);

   const struct lf_shader *shader = lf_structurize(code.data, code.size, options, error);
   if (!shader)
      return (struct lf_bytes){0};
   lf_defer(ctx, free_shader, (void *)shader);
   return (struct lf_bytes){(const uint8_t *)shader->words, shader->size};
}

struct lf_bytes
layer_take_code(struct lf_context *ctx, const struct layer_device *device, struct lf_bytes code,
                const char *obstacle)
{
   const struct layer_settings *settings = layer_settings();
   const bool must_change = is_unstructured(code);
   struct lf_error error = {LF_ERROR_UNSUPPORTED};

   if (*settings->dump)
      dump(ctx, settings->dump, code);
   if (!must_change && !settings->takes_all)
      return code;
   if (!settings->structurizer)
      obstacle = "`source` needs structured SPIR-V, and its control flow is unstructured";

   const struct lf_bytes changed =
      obstacle ? (struct lf_bytes){0} : structurize(ctx, code, &device->options, &error);
   layer_count_module(device, changed.data);
   if (changed.data)
      return changed;

   const char *cause = obstacle ? obstacle : error.message;
   if (must_change)
      lf_fail(ctx, error.status, "the module %s: %s", name_of(ctx, code), cause);
   layer_say("the module %s is passed on unchanged: %s", name_of(ctx, code), cause);
   return code;
}
