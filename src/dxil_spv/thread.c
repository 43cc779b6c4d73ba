/* SPDX-License-Identifier: MIT */

#include "dxil_spv/thread.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local struct {
   dxil_spv_log_cb callback;
   void *user;

   /* The real library begins its allocator context when it is first needed in ours. */
   bool is_in_context;
   void (*end_real_context)(void);
} thread;

void
dxil_spv_get_version(unsigned *major, unsigned *minor, unsigned *patch)
{
   *major = DXIL_SPV_API_VERSION_MAJOR;
   *minor = DXIL_SPV_API_VERSION_MINOR;
   *patch = DXIL_SPV_API_VERSION_PATCH;
}

void
dxil_spv_set_thread_log_callback(dxil_spv_log_cb callback, void *user)
{
   thread.callback = callback;
   thread.user = user;
}

void
dxil_spv_begin_thread_allocator_context(void)
{
   thread.is_in_context = true;
}

void
dxil_spv_end_thread_allocator_context(void)
{
   if (thread.end_real_context)
      thread.end_real_context();
   thread.end_real_context = NULL;
   thread.is_in_context = false;
}

void
lf_tell(dxil_spv_log_level level, const char *format, ...)
{
   char text[1024], line[sizeof(text) + 16];
   va_list args;

   va_start(args, format);
   // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): wrong for a file that is built twice.
   vsnprintf(text, sizeof(text), format, args);
   va_end(args);
   snprintf(line, sizeof(line), "leapfrog: %s\n", text);

   if (thread.callback)
      thread.callback(thread.user, level, line);
   else if (level == DXIL_SPV_LOG_LEVEL_ERROR)
      fputs(line, stderr);
}

bool
lf_enter_real(struct lf_real *real, const char *why, struct lf_error *error)
{
   struct lf_error loading;
   if (!lf_real_load(real, &loading)) {
      snprintf(error->message, sizeof(error->message),
               "%.260s. That needs the real dxil-spirv: %.210s", why, loading.message);
      return false;
   }

   if (thread.callback)
      real->set_thread_log_callback(thread.callback, thread.user);
   if (thread.is_in_context && !thread.end_real_context) {
      real->begin_thread_allocator_context();
      thread.end_real_context = real->end_thread_allocator_context;
   }
   return true;
}
