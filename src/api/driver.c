/* SPDX-License-Identifier: MIT */

/* Reads what a patched driver says of itself: see docs/extension.md. */

#include <string.h>

#include "base/context.h"
#include "leapfrog/leapfrog.h"

static const char key[] = "SPV_FROG_unstructured_control_flow=";

const char *
lf_driver_structurizer(const char *driver_info)
{
   static const char *const names[] = {"mesa", "levels", "dispatch", "plugin"};
   const char *word = driver_info ? strstr(driver_info, key) : NULL;

   while (word && word != driver_info && word[-1] != ' ')
      word = strstr(word + 1, key);
   if (!word)
      return NULL;

   const char *name = word + strlen(key);
   const size_t length = strcspn(name, " ");
   for (size_t i = 0; i < LF_ARRAY_SIZE(names); i++) {
      if (strlen(names[i]) == length && !memcmp(names[i], name, length))
         return names[i];
   }
   return length ? "other" : NULL;
}
