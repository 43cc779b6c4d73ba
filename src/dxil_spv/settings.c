/* SPDX-License-Identifier: MIT */

#include "dxil_spv/settings.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "dxil_spv/thread.h"

const char *
lf_setting(const char *variable)
{
   const char *value = getenv(variable);
   return value && *value ? value : NULL;
}

const char *
lf_choice(void)
{
   const char *choice = lf_setting(LF_CHOICE_VARIABLE);
   return choice ? choice : "levels";
}

bool
lf_forwards_all(void)
{
   return !strcmp(lf_choice(), "real");
}

static const char *const stage_names[] = {
   [LF_DXIL_PIXEL] = "pixel",
   [LF_DXIL_VERTEX] = "vertex",
   [LF_DXIL_GEOMETRY] = "geometry",
   [LF_DXIL_HULL] = "hull",
   [LF_DXIL_DOMAIN] = "domain",
   [LF_DXIL_COMPUTE] = "compute",
   [LF_DXIL_RAY_GENERATION] = "raygeneration",
   [LF_DXIL_INTERSECTION] = "intersection",
   [LF_DXIL_ANY_HIT] = "anyhit",
   [LF_DXIL_CLOSEST_HIT] = "closesthit",
   [LF_DXIL_MISS] = "miss",
   [LF_DXIL_CALLABLE] = "callable",
   [LF_DXIL_MESH] = "mesh",
   [LF_DXIL_AMPLIFICATION] = "amplification",
   [LF_DXIL_NODE] = "node",
};

/* The stage that has that name, or LF_NONE. */
static uint32_t
stage_called(const char *word, size_t length)
{
   for (uint32_t i = 0; i < LF_ARRAY_SIZE(stage_names); i++) {
      if (stage_names[i] && length == strlen(stage_names[i]) &&
          !strncasecmp(word, stage_names[i], length))
         return i;
   }
   return LF_NONE;
}

bool
lf_forwards_shader(enum lf_dxil_stage stage, const char *source, bool *forwards,
                   struct lf_error *error)
{
   const char *word = lf_setting(LF_FORWARD_VARIABLE);

   *forwards = false;
   while (word && *(word += strspn(word, ", "))) {
      const size_t length = strcspn(word, ", ");
      const uint32_t named = stage_called(word, length);
      if (named == LF_NONE && strspn(word, "0123456789abcdefABCDEF") < length) {
         snprintf(error->message, sizeof(error->message),
                  LF_FORWARD_VARIABLE
                  " has \"%.*s\", which is neither a stage nor the start of a hash",
                  (int)length, word);
         return false;
      }
      *forwards |= named == stage || (source && !strncasecmp(word, source, length));
      word += length;
   }
   return true;
}

/* Opening the file for each line lets threads and processes share it. */
void
lf_log_shader(const char *translator, const char *source, const char *entry, const char *why)
{
   const char *path = lf_setting(LF_LOG_VARIABLE);
   if (!path)
      return;

   char line[1024];
   snprintf(line, sizeof(line), "%s %s %s: %s", translator, source ? source : "-", entry, why);
   for (char *at = line; *at; at++) {
      if ((unsigned char)*at < ' ')
         *at = '?';
   }

   FILE *file = strcmp(path, "-") != 0 ? fopen(path, "a") : stderr;
   if (!file) {
      lf_tell(DXIL_SPV_LOG_LEVEL_ERROR, "cannot write the log %s: %s", path, strerror(errno));
      return;
   }
   fprintf(file, "%s\n", line);
   if (file != stderr)
      fclose(file);
}
