/* SPDX-License-Identifier: MIT */

/* Preloaded into a program, it fails allocation number FAILING_ALLOCATION and says so. */

#include <dlfcn.h>
#include <errno.h>
#include <fts.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier): glibc's names.
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);
// NOLINTEND(bugprone-reserved-identifier)

static bool is_paused;

static bool
fails(void)
{
   static const char sign[] = "[failed]";
   static long count;
   const char *victim = getenv("FAILING_ALLOCATION");

   if (is_paused || !victim || ++count != strtol(victim, NULL, 10) ||
       write(STDERR_FILENO, sign, sizeof(sign) - 1) < 0)
      return false;
   errno = ENOMEM;
   return true;
}

void *
malloc(size_t size)
{
   return fails() ? NULL : __libc_malloc(size);
}

void *
calloc(size_t nmemb, size_t size)
{
   return fails() ? NULL : __libc_calloc(nmemb, size);
}

void *
realloc(void *ptr, size_t size)
{
   return fails() ? NULL : __libc_realloc(ptr, size);
}

/* It counts as one allocation, since glibc 2.36 crashes if one of those that it makes fails. */
FTS64 *
fts64_open(char *const *paths, int options, int (*compare)(const FTSENT64 **, const FTSENT64 **))
{
   if (fails())
      return NULL;

   is_paused = true;
   __typeof__(fts64_open) *open_in_libc = dlsym(RTLD_NEXT, "fts64_open");
   FTS64 *walk = open_in_libc(paths, options, compare);
   is_paused = false;
   return walk;
}
