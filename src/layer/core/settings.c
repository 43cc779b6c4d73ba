/* SPDX-License-Identifier: MIT */

#include "layer/core/settings.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "layer/core/variables.h"

static struct layer_settings settings = {.options.size = sizeof(struct lf_options)};
static bool are_right;

void
layer_say(const char *format, ...)
{
   char line[1024];
   va_list args;

   va_start(args, format);
   vsnprintf(line, sizeof(line), format, args);
   va_end(args);
   for (char *at = line; *at; at++) {
      if ((unsigned char)*at < ' ')
         *at = '?';
   }
   fprintf(stderr, "leapfrog: %s\n", line);
}

static const char *
value_of(const char *variable)
{
   const char *value = secure_getenv(variable);
   return value && *value ? value : NULL;
}

static bool
is_on(struct lf_context *ctx, const char *variable)
{
   static const char *const words[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
   const char *value = value_of(variable);

   for (size_t i = 0; i < LF_ARRAY_SIZE(words); i++) {
      if (!value || !strcasecmp(value, words[i]))
         return i % 2;
   }
   lf_fail(ctx, LF_ERROR_USAGE, "%s is 1 or 0, not \"%s\"", variable, value);
}

/* The path is made absolute, since a game may change its own folder. */
static void
take_folder(struct lf_context *ctx, const char *variable, char *absolute)
{
   const char *path = value_of(variable);

   if (path && ((mkdir(path, 0777) && errno != EEXIST) ||
                access(lf_format(ctx, "%s/.", path), W_OK | X_OK) || !realpath(path, absolute)))
      lf_fail(ctx, LF_ERROR_IO, "%s: cannot write to the folder \"%s\": %s", variable, path,
              strerror(errno));
}

static void
print_content(struct lf_text *key, const char *path)
{
   const struct layer_hash hash = layer_blake3(lf_read_file(key->ctx, path));

   for (size_t i = 0; i < sizeof(hash.bytes); i++)
      lf_print(key, "%02x", hash.bytes[i]);
}

static void
load_plugin(struct lf_text *key, const char *path)
{
   void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
   if (!library)
      lf_fail(key->ctx, LF_ERROR_PLUGIN, "cannot load the plugin: %s", dlerror());

   settings.options.structurizer = LF_STRUCTURIZER_PLUGIN;
   settings.options.plugin = dlsym(library, "lf_plugin");
   if (!settings.options.plugin)
      lf_fail(key->ctx, LF_ERROR_PLUGIN, "%s is not a plugin: it does not define lf_plugin", path);
   print_content(key, path);
}

static void
take_structurizer(struct lf_text *key)
{
   const char *name = value_of(LAYER_STRUCTURIZER), *mesa = value_of(LAYER_MESA_PLUGIN);

   if (!name || !strcmp(name, "levels")) {
      settings.structurizer = "levels";
   } else if (!strcmp(name, "dispatch")) {
      settings.structurizer = "dispatch";
      settings.options.structurizer = LF_STRUCTURIZER_DISPATCH;
   } else if (!strcmp(name, "mesa")) {
      if (!mesa)
         lf_fail(key->ctx, LF_ERROR_USAGE,
                 "`mesa` needs " LAYER_MESA_PLUGIN ", which `leapfrog exec --layer -s mesa` sets");
      settings.structurizer = "mesa";
      load_plugin(key, mesa);
   } else if (strchr(name, '/')) {
      settings.structurizer = "plugin";
      load_plugin(key, name);
   } else if (strcmp(name, "source") != 0) {
      lf_fail(key->ctx, LF_ERROR_USAGE,
              LAYER_STRUCTURIZER " is levels, mesa, dispatch, source or a plugin's path with a "
                                 "slash, not \"%s\"",
              name);
   }
   lf_print(key, " %s", settings.structurizer ? settings.structurizer : "source");
}

static void
read_settings(struct lf_context *ctx, void *data)
{
   struct lf_text key = {ctx};
   struct timespec now;
   struct stat own = {0};
   Dl_info library;

   take_structurizer(&key);
   settings.takes_all = is_on(ctx, LAYER_ALL) && settings.structurizer;
   take_folder(ctx, LAYER_DUMP, settings.dump);
   take_folder(ctx, LAYER_TIMES, settings.times);
   settings.times_pipelines = is_on(ctx, LAYER_PIPELINES) && *settings.times;

   /* Another build of the layer may structurize differently. */
   if (dladdr(&settings, &library))
      stat(library.dli_fname, &own);
   lf_print(&key, " %d %s %lld %lld", settings.takes_all, lf_version(), (long long)own.st_size,
            (long long)own.st_mtime);

   /* These two must see each module, so nothing that an earlier run has cached will do. */
   clock_gettime(CLOCK_REALTIME, &now);
   if (*settings.dump || settings.times_pipelines)
      lf_print(&key, " %d %lld.%ld", getpid(), (long long)now.tv_sec, now.tv_nsec);
   settings.key = layer_blake3(lf_text_bytes(&key));
}

static void
start(void)
{
   struct lf_error error;

   are_right = lf_try(&error, read_settings, NULL);
   if (!are_right)
      layer_say("%s", error.message);
}

const struct layer_settings *
layer_settings(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, start);
   return are_right ? &settings : NULL;
}
