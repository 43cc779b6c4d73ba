/* SPDX-License-Identifier: MIT */

#include "lab/compiler/identity.h"

#include <dirent.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#include "base/text.h"
#include "lab/io/files.h"
#include "lab/io/json.h"

#define NVIDIA 0x10de

/* What glibc's assert() calls. */
#define ASSERT_SYMBOL "__assert_fail"

static const char *
checksum(struct lf_context *ctx, struct lf_bytes bytes)
{
   return lf_format(ctx, "%08lx", crc32_z(0, bytes.data, bytes.size));
}

const char *
checksum_file(struct lf_context *ctx, const char *path)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   const char *sum = checksum(ctx, map_file(scratch, path));

   lf_scratch_free(scratch);
   return sum;
}

static const char *
version_of(struct lf_context *ctx, const VkPhysicalDeviceProperties *properties)
{
   const uint32_t v = properties->driverVersion;
   if (properties->vendorID == NVIDIA)
      return lf_format(ctx, "%u.%u.%02u", v >> 22, v >> 14 & 0xff, v >> 6 & 0xff);
   return lf_format(ctx, "%u.%u.%u", v >> 22, VK_API_VERSION_MINOR(v), VK_API_VERSION_PATCH(v));
}

/* Mesa's workarounds for games, and the user's own settings. Their order does not matter here. */
static uint32_t
checksum_settings(struct lf_context *ctx)
{
   const char *chosen = getenv("DRIRC_CONFIGDIR"), *home = getenv("HOME");
   const char *path = chosen ? chosen : "/usr/share/drirc.d";
   DIR *folder = opendir(path);
   path_vec files = {0};
   uint32_t sum = 0;

   for (const struct dirent *entry; folder && (entry = readdir(folder));) {
      if (has_suffix(entry->d_name, ".conf"))
         lf_push(ctx, &files, lf_format(ctx, "%s/%s", path, entry->d_name));
   }
   if (folder)
      closedir(folder);
   if (!chosen)
      lf_push(ctx, &files, "/etc/drirc");
   if (home)
      lf_push(ctx, &files, lf_format(ctx, "%s/.drirc", home));

   for (uint32_t i = 0; i < files.count; i++)
      sum += access(files.data[i], R_OK) ? 0 : strtoul(checksum_file(ctx, files.data[i]), NULL, 16);
   return sum;
}

static const char *
library_with(struct lf_context *ctx, const void *function)
{
   Dl_info info;
   if (!function || !dladdr(function, &info))
      lf_fail(ctx, LF_ERROR_DRIVER, "cannot find the driver's library");
   return info.dli_fname;
}

struct lf_bytes
describe_driver(struct lf_context *ctx, const struct lf_device *device)
{
   const struct lf_bytes library =
      map_file(ctx, library_with(ctx, lf_vk_function(device, vkCreateComputePipelines)));
   const char *build = checksum(ctx, library);
   struct lf_text fingerprint = {ctx};
   json_object *json = json_create(ctx);

   /* The shim has the chips' descriptions, and takes the place of libc's ioctl(). */
   lf_print(&fingerprint, "%s %08x %s ", build, checksum_settings(ctx),
            getenv("LD_PRELOAD") ? checksum_file(ctx, library_with(ctx, dlsym(RTLD_NEXT, "ioctl")))
                                 : "");
   for (uint32_t i = 0; i < VK_UUID_SIZE; i++)
      lf_print(&fingerprint, "%02x", device->properties.pipelineCacheUUID[i]);

   json_add_string(json, "name", device->driver.driverName);
   json_add_string(json, "version", version_of(ctx, &device->properties));
   json_add_string(json, "info", device->driver.driverInfo);
   json_add_string(json, "device", device->properties.deviceName);
   json_add_string(json, "build", build);
   json_add_bool(json, "assertions",
                 memmem(library.data, library.size, ASSERT_SYMBOL, sizeof(ASSERT_SYMBOL)));
   json_add_number(json, "vendor", device->properties.vendorID);
   json_add_string(json, "fingerprint", fingerprint.chars.data);
   return json_text(ctx, json, false);
}
