/* SPDX-License-Identifier: MIT */

/* The library's border: the caller's structs come in, and results go out with their arena. */

#include "api/result.h"

#include <stdalign.h>
#include <string.h>

/* No version of a struct will be larger, so this is a size that was never set. */
#define MAX_STRUCT_SIZE 4096

struct result {
   struct lf_chunk *memory;
   alignas(max_align_t) char content[];
};

struct call {
   size_t size;
   lf_maker make;
   const void *arguments;
   void *result;
};

void *
lf_make_part(struct lf_context *kept, size_t size)
{
   return ((struct result *)lf_alloc(kept, 1, sizeof(struct result) + size))->content;
}

static struct result *
result_of(const void *content)
{
   return (struct result *)((const char *)content - offsetof(struct result, content));
}

static void
run_call(struct lf_context *ctx, void *data)
{
   struct call *call = data;
   struct lf_context *kept = lf_scratch_create(ctx);

   call->result = lf_make_part(kept, call->size);
   call->make(ctx, kept, call->result, call->arguments);
   result_of(call->result)->memory = lf_keep(kept);
}

void *
lf_make_result(size_t size, lf_maker make, const void *arguments, struct lf_error *error)
{
   struct call call = {size, make, arguments};
   struct lf_error unwanted;

   return lf_try(error ? error : &unwanted, run_call, &call) ? call.result : NULL;
}

void
lf_free(const void *result)
{
   if (result)
      lf_kept_free(result_of(result)->memory);
}

const char *
lf_version(void)
{
   return LF_VERSION;
}

void
lf_take_struct(struct lf_context *ctx, const char *name, void *own, size_t size, size_t first_size,
               const void *given)
{
   const size_t given_size = *(const size_t *)given;
   if (given_size < first_size || given_size > MAX_STRUCT_SIZE)
      lf_fail(ctx, LF_ERROR_USAGE, "the size of a struct %s must be set to its sizeof, not %zu",
              name, given_size);

   for (size_t i = size; i < given_size; i++) {
      if (((const char *)given)[i])
         lf_unsupported(ctx, "a struct %s sets a field that is newer than Leapfrog " LF_VERSION,
                        name);
   }
   memcpy(own, given, LF_MIN(size, given_size));
}

struct lf_bytes
lf_take_blob(struct lf_context *ctx, const char *name, struct lf_blob blob)
{
   if (blob.size && !blob.data)
      lf_fail(ctx, LF_ERROR_USAGE, "%s has a size, but is NULL", name);
   if (blob.size > LF_MAX_FILE_SIZE)
      lf_fail(ctx, LF_ERROR_LIMIT, "%s is larger than %u MiB", name, LF_MAX_FILE_SIZE >> 20);
   return (struct lf_bytes){blob.size ? blob.data : "", blob.size};
}

static const char *
keep_string(struct lf_context *kept, const char *text)
{
   return text ? lf_copy(kept, text, strlen(text)) : NULL;
}

/* The names of operations are static. */
static struct lf_dxil_facts
keep_dxil_facts(struct lf_context *kept, const struct lf_dxil_facts *facts)
{
   struct lf_dxil_facts copy = {keep_string(kept, facts->model),
                                .reads_root_arguments = facts->reads_root_arguments,
                                .least_lanes = facts->least_lanes, .most_lanes = facts->most_lanes};

   for (uint32_t i = 0; i < facts->placements.count; i++) {
      struct lf_dxil_placement placement = facts->placements.data[i];
      placement.name = keep_string(kept, placement.name);
      placement.register_name = keep_string(kept, placement.register_name);
      lf_push(kept, &copy.placements, placement);
   }
   for (uint32_t i = 0; i < facts->operations.count; i++)
      lf_push(kept, &copy.operations, facts->operations.data[i]);
   for (uint32_t i = 0; i < facts->ambiguous_loops.count; i++) {
      struct lf_dxil_loop loop = facts->ambiguous_loops.data[i];
      loop.function = keep_string(kept, loop.function);
      lf_push(kept, &copy.ambiguous_loops, loop);
   }
   return copy;
}

static struct lf_rdna_facts
keep_rdna_facts(struct lf_context *kept, const struct lf_rdna_facts *facts)
{
   struct lf_rdna_facts copy = {
      .scratch_size = facts->scratch_size,
      .lds_size = facts->lds_size,
      .has_stop_flag = facts->has_stop_flag,
      .runs_as_waves = keep_string(kept, facts->runs_as_waves),
      .needs_subgroups = facts->needs_subgroups,
   };

   for (uint32_t i = 0; i < facts->calls.count; i++)
      lf_push(kept, &copy.calls, facts->calls.data[i]);
   for (uint32_t i = 0; i < facts->bindings.count; i++)
      lf_push(kept, &copy.bindings, facts->bindings.data[i]);
   return copy;
}

static const struct lf_origin *
keep_origin(struct lf_context *kept, const struct lf_origin *origin)
{
   struct lf_origin *copy = lf_new(kept, struct lf_origin, 1);

   copy->dxil = keep_dxil_facts(kept, &origin->dxil);
   copy->rdna = keep_rdna_facts(kept, &origin->rdna);
   return copy;
}

struct lf_shader
lf_keep_shader(struct lf_context *kept, struct lf_bytes spirv, const struct lf_origin *origin)
{
   return (struct lf_shader){lf_copy(kept, spirv.data, spirv.size), spirv.size,
                             origin ? keep_origin(kept, origin) : NULL};
}
