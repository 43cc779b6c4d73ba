/* SPDX-License-Identifier: MIT */

/* Fails each allocation of each call in turn, and prints how many there were. The linker
 * sends the library's calls of the allocator here.
 */

#include "client.h"

static long countdown, num_held;

static bool
fails(void)
{
   return --countdown == 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size), *__wrap_realloc(void *old, size_t size);
void __real_free(void *old), __wrap_free(void *old);

void *
__wrap_calloc(size_t count, size_t size)
{
   void *memory = fails() ? NULL : __real_calloc(count, size);
   num_held += memory != NULL;
   return memory;
}

void *
__wrap_realloc(void *old, size_t size)
{
   void *memory = fails() ? NULL : __real_realloc(old, size);
   num_held += memory && !old;
   return memory;
}

void
__wrap_free(void *old)
{
   num_held -= old != NULL;
   __real_free(old);
}
// NOLINTEND(bugprone-reserved-identifier)

int
main(void)
{
   const struct inputs inputs = load_inputs();
   long total = 0;

   for (unsigned call = 0; call < NUM_CALLS; call++) {
      const uint64_t expected = make_call(&inputs, call, NULL);
      check(expected);

      for (long victim = 1;; victim++, total++) {
         struct lf_error error;
         countdown = victim;

         const uint64_t hash = make_call(&inputs, call, &error);
         check(num_held == 0);
         if (countdown > 0) {
            check(hash == expected && victim > 1);
            break;
         }
         check(!hash && error.status == LF_ERROR_MEMORY);
      }
      countdown = 0;
   }

   printf("%ld\n", total);
   free_inputs(&inputs);
   return 0;
}
