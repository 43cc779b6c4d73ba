/* SPDX-License-Identifier: MIT */

#include "base/context.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Allocations up to SMALL_SIZE share chunks. A larger one has a chunk of its
 * own, which lets it grow in place. AddressSanitizer must see each one.
 */
#define SMALL_SIZE (LF_HAS_ASAN ? 0 : 2048)
#define CHUNK_SIZE 16384

struct lf_chunk {
   struct lf_chunk *next;
   struct lf_chunk **link; /* the pointer that leads here */
   alignas(max_align_t) char data[];
};

struct deferred {
   struct deferred *next;
   void (*cleanup)(void *data);
   void *data;
};

struct budget {
   const char *task;
   size_t max_memory;
   size_t memory, steps; /* that are left */
};

struct lf_context {
   struct budget *budget; /* or NULL */
   size_t max_memory;     /* for a new budget */
   size_t held;           /* in its chunks */
   struct lf_chunk *chunks;
   char *free_space;
   size_t free_size;
   struct deferred *deferred;

   const char *subject; /* or NULL */
   lf_locator locate;   /* or NULL */
   const void *locator_data;
   struct lf_error *error;
   jmp_buf *way_out;
};

void
lf_kept_free(struct lf_chunk *chunks)
{
   while (chunks) {
      struct lf_chunk *next = chunks->next;
      free(chunks);
      chunks = next;
   }
}

struct lf_chunk *
lf_keep(struct lf_context *ctx)
{
   for (; ctx->deferred; ctx->deferred = ctx->deferred->next)
      ctx->deferred->cleanup(ctx->deferred->data);

   struct lf_chunk *chunks = ctx->chunks;
   if (ctx->budget)
      ctx->budget->memory += ctx->held;
   ctx->chunks = NULL;
   ctx->held = ctx->free_size = 0;
   return chunks;
}

static void
empty_context(void *ctx)
{
   lf_kept_free(lf_keep(ctx));
}

/* Apart from lf_try(), so that the context is not local to setjmp's caller. */
static __attribute__((noinline)) void
run_guarded(struct lf_context *ctx, void (*work)(struct lf_context *, void *), void *data)
{
   jmp_buf way_out;
   ctx->way_out = &way_out;
   if (!setjmp(way_out))
      work(ctx, data);
   ctx->way_out = NULL;
}

bool
lf_try(struct lf_error *error, void (*work)(struct lf_context *ctx, void *data), void *data)
{
   struct lf_context ctx = {.max_memory = LF_MAX_MEMORY, .error = error};
   error->status = LF_OK;
   error->shader = UINT32_MAX;
   error->message[0] = '\0';
   run_guarded(&ctx, work, data);
   empty_context(&ctx);
   return error->status == LF_OK;
}

void
lf_fail(struct lf_context *ctx, enum lf_status status, const char *format, ...)
{
   char *message = ctx->error->message;
   const size_t room = sizeof(ctx->error->message);
   int start = ctx->subject ? snprintf(message, room, "%.64s: ", ctx->subject) : 0;
   char place[128] = "";

   if (ctx->locate)
      ctx->locate(ctx->locator_data, place, sizeof(place));
   if (*place)
      start += snprintf(message + start, room - start, "%s: ", place);

   va_list args;
   va_start(args, format);
   vsnprintf(message + start, room - start, format, args);
   va_end(args);

   /* A message is one line, whatever it quotes from the input. */
   for (char *c = message; *c; c++) {
      if ((unsigned char)*c < ' ' || *c == '\x7f')
         *c = '?';
   }

   ctx->error->status = status;
   longjmp(*ctx->way_out, 1);
}

static _Noreturn void
out_of_memory(struct lf_context *ctx)
{
   lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
}

static void
hold(struct lf_context *ctx, size_t bytes)
{
   if (!ctx->budget)
      return;
   if (bytes > ctx->budget->memory) {
      const size_t limit = ctx->budget->max_memory;
      const bool is_round = limit % (1 << 20) == 0;
      lf_fail(ctx, LF_ERROR_LIMIT, "%s would take more than %zu %s", ctx->budget->task,
              is_round ? limit >> 20 : limit, is_round ? "MiB" : "bytes");
   }
   ctx->budget->memory -= bytes;
   ctx->held += bytes;
}

void
lf_spend(struct lf_context *ctx, uint64_t steps)
{
   if (!ctx->budget)
      return;
   if (steps > ctx->budget->steps)
      lf_fail(ctx, LF_ERROR_LIMIT, "%s would take more than %u steps", ctx->budget->task,
              LF_MAX_STEPS);
   ctx->budget->steps -= steps;
}

static size_t
byte_size(struct lf_context *ctx, size_t count, size_t size)
{
   size_t bytes;
   if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
      out_of_memory(ctx);
   return bytes;
}

static void
link_chunk(struct lf_chunk *chunk)
{
   *chunk->link = chunk;
   if (chunk->next)
      chunk->next->link = &chunk->next;
}

static char *
add_chunk(struct lf_context *ctx, size_t bytes)
{
   hold(ctx, bytes);
   struct lf_chunk *chunk = calloc(1, sizeof(*chunk) + bytes);
   if (!chunk)
      out_of_memory(ctx);
   chunk->next = ctx->chunks;
   chunk->link = &ctx->chunks;
   link_chunk(chunk);
   return chunk->data;
}

void *
lf_alloc(struct lf_context *ctx, size_t count, size_t size)
{
   size_t bytes = LF_MAX(byte_size(ctx, count, size), 1);
   if (bytes > SMALL_SIZE)
      return add_chunk(ctx, bytes);

   bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
   if (bytes > ctx->free_size) {
      ctx->free_space = add_chunk(ctx, CHUNK_SIZE);
      ctx->free_size = CHUNK_SIZE;
   }
   ctx->free_space += bytes;
   ctx->free_size -= bytes;
   return ctx->free_space - bytes;
}

void *
lf_grow(struct lf_context *ctx, void *data, uint32_t *capacity, size_t needed, size_t size)
{
   if (needed > INT32_MAX)
      out_of_memory(ctx);

   const size_t old_bytes = *capacity * size;
   const size_t doubled = LF_MAX((size_t)*capacity * 2, 8);
   const size_t count = LF_MAX(needed, doubled);
   void *grown;

   if (old_bytes > SMALL_SIZE) {
      struct lf_chunk *chunk = (struct lf_chunk *)((char *)data - offsetof(struct lf_chunk, data));
      hold(ctx, byte_size(ctx, count, size) - old_bytes);
      chunk = realloc(chunk, sizeof(*chunk) + byte_size(ctx, count, size));
      if (!chunk)
         out_of_memory(ctx);
      link_chunk(chunk);
      grown = chunk->data;
   } else {
      grown = lf_alloc(ctx, count, size);
      if (old_bytes)
         memcpy(grown, data, old_bytes);
   }
   *capacity = count;
   return grown;
}

void
lf_append(struct lf_context *ctx, lf_u32_vec *vec, const uint32_t *words, size_t count)
{
   if (!count)
      return;
   lf_reserve(ctx, vec, count);
   memcpy(vec->data + vec->count, words, count * sizeof(*words));
   vec->count += count;
}

void *
lf_copy(struct lf_context *ctx, const void *data, size_t size)
{
   void *copy = lf_alloc(ctx, size + 1, 1);
   return size ? memcpy(copy, data, size) : copy;
}

uint32_t *
lf_new_unset(struct lf_context *ctx, size_t count)
{
   return memset(lf_new(ctx, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

char *
lf_format(struct lf_context *ctx, const char *format, ...)
{
   va_list args;
   va_start(args, format);
   const int length = vsnprintf(NULL, 0, format, args);
   va_end(args);
   if (length < 0)
      out_of_memory(ctx);

   char *text = lf_new(ctx, char, (size_t)length + 1);
   va_start(args, format);
   vsnprintf(text, (size_t)length + 1, format, args);
   va_end(args);
   return text;
}

void
lf_defer(struct lf_context *ctx, void (*cleanup)(void *data), void *data)
{
   struct deferred *deferred = lf_new(ctx, struct deferred, 1);
   *deferred = (struct deferred){ctx->deferred, cleanup, data};
   ctx->deferred = deferred;
}

struct lf_context *
lf_scratch_create(struct lf_context *parent)
{
   struct lf_context *scratch = lf_new(parent, struct lf_context, 1);
   scratch->budget = parent->budget;
   scratch->max_memory = parent->max_memory;
   scratch->subject = parent->subject;
   scratch->error = parent->error;
   scratch->way_out = parent->way_out;
   lf_defer(parent, empty_context, scratch);
   return scratch;
}

struct lf_context *
lf_scratch_about(struct lf_context *parent, const char *subject)
{
   struct lf_context *scratch = lf_scratch_create(parent);
   scratch->subject = subject;
   return scratch;
}

void
lf_set_locator(struct lf_context *ctx, lf_locator locate, const void *data)
{
   ctx->locate = locate;
   ctx->locator_data = data;
}

void
lf_set_max_memory(struct lf_context *ctx, size_t bytes)
{
   if (bytes)
      ctx->max_memory = bytes;
}

struct lf_context *
lf_bounded_create(struct lf_context *parent, const char *task)
{
   struct lf_context *scratch = lf_scratch_create(parent);

   if (!scratch->budget) {
      scratch->budget = lf_new(parent, struct budget, 1);
      *scratch->budget =
         (struct budget){task, parent->max_memory, parent->max_memory, LF_MAX_STEPS};
   }
   return scratch;
}

void
lf_scratch_free(struct lf_context *scratch)
{
   empty_context(scratch);
}
