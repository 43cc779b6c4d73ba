/* SPDX-License-Identifier: MIT */

/* Lets code that has a context call the public API. */

#ifndef LF_LAB_IO_RESULT_H
#define LF_LAB_IO_RESULT_H

#include "base/bytes.h"
#include "leapfrog/leapfrog.h"

/* Takes what a function of leapfrog.h returned, and has it freed with the context. If that is
 * NULL, fails with the error.
 */
const void *take_result(struct lf_context *ctx, const void *result, const struct lf_error *error);

static inline struct lf_blob
as_blob(struct lf_bytes bytes)
{
   return (struct lf_blob){bytes.data, bytes.size};
}

static inline struct lf_bytes
shader_bytes(const struct lf_shader *shader)
{
   return (struct lf_bytes){(const uint8_t *)shader->words, shader->size};
}

#endif
