/* SPDX-License-Identifier: MIT */

/* What the functions of leapfrog.h share. */

#ifndef LF_API_RESULT_H
#define LF_API_RESULT_H

#include "api/reflect.h"

/* Fills in `result`, which is zeroed. What it points to must be in `kept`. */
typedef void (*lf_maker)(struct lf_context *ctx, struct lf_context *kept, void *result,
                         const void *arguments);

/* Returns a result of `size` bytes for lf_free(), or NULL. `error` may be NULL. */
void *lf_make_result(size_t size, lf_maker make, const void *arguments, struct lf_error *error);

/* Copies a struct that starts with its size, and may be of another version than ours, into
 * `own`, which is zeroed. `first_size` is that of its first version.
 */
void lf_take_struct(struct lf_context *ctx, const char *name, void *own, size_t size,
                    size_t first_size, const void *given);

#define LF_END_OF(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))

struct lf_bytes lf_take_blob(struct lf_context *ctx, const char *name, struct lf_blob blob);

/* A zeroed part of a result, for which lf_free() does nothing. */
void *lf_make_part(struct lf_context *kept, size_t size);

/* `origin` may be NULL. */
struct lf_shader lf_keep_shader(struct lf_context *kept, struct lf_bytes spirv,
                                const struct lf_origin *origin);

#endif
