/* SPDX-License-Identifier: MIT */

#include "dxil_spv/real.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include "base/context.h"
#include "dxil_spv/settings.h"

#ifdef _WIN32

static void *
open_library(const char *path, struct lf_error *error)
{
   HMODULE library = LoadLibraryA(path);
   if (!library)
      snprintf(error->message, sizeof(error->message), "cannot load %s: Windows error %lu", path,
               GetLastError());
   return library;
}

#define find_symbol(library, name) ((void *)GetProcAddress(library, name))

#else

static void *
open_library(const char *path, struct lf_error *error)
{
   void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
   if (!library)
      snprintf(error->message, sizeof(error->message), "cannot load %s", dlerror());
   return library;
}

#define find_symbol dlsym

#endif

static void *
require_symbol(void *library, const char *path, const char *name, struct lf_error *error)
{
   void *symbol = library ? find_symbol(library, name) : NULL;
   if (library && !symbol)
      snprintf(error->message, sizeof(error->message), "%s does not define %s", path, name);
   return symbol;
}

void *
lf_load_symbol(const char *path, const char *name, struct lf_error *error)
{
   return require_symbol(open_library(path, error), path, name, error);
}

bool
lf_real_load(struct lf_real *real, struct lf_error *error)
{
   static const struct {
      const char *name;
      size_t offset;
   } functions[] = {
#define ROW(name) {"dxil_spv_" #name, offsetof(struct lf_real, name)},
      ROW(create_converter_with_reflection) LF_REAL_FUNCTIONS(ROW)
#undef ROW
   };
   const char *path = lf_setting(LF_REAL_VARIABLE);
   if (!path) {
      snprintf(error->message, sizeof(error->message), "set " LF_REAL_VARIABLE " to its library");
      return false;
   }

   void *library = open_library(path, error);
   for (size_t i = 0; i < LF_ARRAY_SIZE(functions); i++) {
      void *symbol = require_symbol(library, path, functions[i].name, error);
      if (!symbol)
         return false;
      memcpy((char *)real + functions[i].offset, (const void *)&symbol, sizeof(symbol));
   }

   unsigned major, minor, patch;
   real->get_version(&major, &minor, &patch);
   if (major == DXIL_SPV_API_VERSION_MAJOR && minor >= DXIL_SPV_API_VERSION_MINOR)
      return true;
   snprintf(error->message, sizeof(error->message),
            "%s has version %u.%u of the interface, not %u.%u or a later %u", path, major, minor,
            DXIL_SPV_API_VERSION_MAJOR, DXIL_SPV_API_VERSION_MINOR, DXIL_SPV_API_VERSION_MAJOR);
   return false;
}
