/* SPDX-License-Identifier: MIT */

/* Its memory comes from lf_grow() of base/context.h, which includes this. */

#ifndef LF_BASE_VEC_H
#define LF_BASE_VEC_H

#include <stddef.h>
#include <stdint.h>

/* A growing array. All zeros is the empty one. Growing moves the elements, and
 * must always use the same context.
 */
#define LF_VEC(type)     \
   struct {              \
      type *data;        \
      uint32_t count;    \
      uint32_t capacity; \
   }

typedef LF_VEC(uint32_t) lf_u32_vec;

#define lf_reserve(ctx, vec, more)                                                        \
   ((void)((size_t)(vec)->count + (more) > (vec)->capacity &&                             \
           ((vec)->data =                                                                 \
               lf_grow(ctx, (vec)->data, &(vec)->capacity, (size_t)(vec)->count + (more), \
                       sizeof(__typeof__(*(vec)->data))))))

/* The value is computed first, so it may itself read or grow the array. */
#define lf_push(ctx, vec, ...)                          \
   do {                                                 \
      __typeof__(*(vec)->data) pushed_ = (__VA_ARGS__); \
      lf_reserve(ctx, vec, 1);                          \
      (vec)->data[(vec)->count++] = pushed_;            \
   } while (0)

#define lf_pop(vec) ((vec)->data[--(vec)->count])
#define lf_top(vec) ((vec)->data[(vec)->count - 1])

#endif
