/* SPDX-License-Identifier: MIT */

/* A context is an arena and a way out. lf_fail() unwinds to the lf_try() that
 * made the context, which frees everything, so code in between neither checks
 * allocations nor cleans up. While it calls something that can fail, it must hold
 * nothing but arena memory and what lf_defer() frees.
 *
 * The files that patches/levels takes into NIR get a smaller header of this name there,
 * on ralloc. They may use only what that one has.
 */

#ifndef LF_BASE_CONTEXT_H
#define LF_BASE_CONTEXT_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/vec.h"
#include "leapfrog/error.h"

#define LF_ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define LF_MIN(a, b)         ((a) < (b) ? (a) : (b))
#define LF_MAX(a, b)         ((a) > (b) ? (a) : (b))

/* To GCC for Windows, `printf` means Microsoft's formats. With _GNU_SOURCE, MinGW has C's. */
#if defined(__MINGW32__) && !defined(__clang__)
#define LF_PRINTF(f, a) __attribute__((format(gnu_printf, f, a)))
#else
#define LF_PRINTF(f, a) __attribute__((format(printf, f, a)))
#endif

#if defined(__SANITIZE_ADDRESS__)
#define LF_HAS_ASAN 1
#elif defined(__has_feature)
#define LF_HAS_ASAN __has_feature(address_sanitizer)
#else
#define LF_HAS_ASAN 0
#endif

struct lf_context;

/* Calls `work` with a new context. Returns false, with `error` set, if it failed. */
bool lf_try(struct lf_error *error, void (*work)(struct lf_context *ctx, void *data), void *data);

_Noreturn void lf_fail(struct lf_context *ctx, enum lf_status status, const char *format, ...)
   LF_PRINTF(3, 4);

#define lf_malformed(ctx, ...)   lf_fail(ctx, LF_ERROR_MALFORMED, __VA_ARGS__)
#define lf_unsupported(ctx, ...) lf_fail(ctx, LF_ERROR_UNSUPPORTED, __VA_ARGS__)
#define lf_bad_plan(ctx, ...)    lf_fail(ctx, LF_ERROR_BAD_PLAN, __VA_ARGS__)

/* An arena for one pass. It goes with its parent unless it is freed sooner. */
struct lf_context *lf_scratch_create(struct lf_context *parent);
void lf_scratch_free(struct lf_context *scratch);

/* A scratch context whose failures are told as "subject: message". */
struct lf_context *lf_scratch_about(struct lf_context *parent, const char *subject);

/* Writes where in the input a pass is, or nothing. It must not fail or allocate. */
typedef void (*lf_locator)(const void *data, char *out, size_t size);

/* Failures in this context are then told as "place: message". NULL ends that. */
void lf_set_locator(struct lf_context *ctx, lf_locator locate, const void *data);

#define LF_MAX_MEMORY (768u << 20)
#define LF_MAX_STEPS  (1u << 29)

/* Replaces LF_MAX_MEMORY for the bounded contexts that are made from this one, unless it is 0. */
void lf_set_max_memory(struct lf_context *ctx, size_t bytes);

/* A scratch context for a pass over untrusted input. With its own scratch contexts it
 * holds at most LF_MAX_MEMORY, and lf_spend() takes at most LF_MAX_STEPS from them.
 * `task` is for messages, such as "reading the DXIL".
 */
struct lf_context *lf_bounded_create(struct lf_context *parent, const char *task);

/* Any search whose cost is not linear in the input must count its steps here. */
void lf_spend(struct lf_context *ctx, uint64_t steps);

/* Takes all memory out of a scratch context, to last until lf_kept_free(). */
struct lf_chunk *lf_keep(struct lf_context *scratch);
void lf_kept_free(struct lf_chunk *chunks);

/* Has `cleanup` called when the context is freed, the last one added first. */
void lf_defer(struct lf_context *ctx, void (*cleanup)(void *data), void *data);

/* Zeroed memory. Never NULL. */
void *lf_alloc(struct lf_context *ctx, size_t count, size_t size)
   __attribute__((returns_nonnull, malloc));

#define lf_new(ctx, type, count) ((type *)lf_alloc(ctx, count, sizeof(type)))

/* The copy is followed by a zero byte. */
void *lf_copy(struct lf_context *ctx, const void *data, size_t size)
   __attribute__((returns_nonnull));

/* An array whose elements are all UINT32_MAX. */
uint32_t *lf_new_unset(struct lf_context *ctx, size_t count);

char *lf_format(struct lf_context *ctx, const char *format, ...) LF_PRINTF(2, 3);

void *lf_grow(struct lf_context *ctx, void *data, uint32_t *capacity, size_t needed, size_t size)
   __attribute__((returns_nonnull));

void lf_append(struct lf_context *ctx, lf_u32_vec *vec, const uint32_t *words, size_t count);

#endif
