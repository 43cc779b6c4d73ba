/* SPDX-License-Identifier: MIT */

/* The host's side of leapfrog/plugin.h. */

#include <stdio.h>
#include <stdlib.h>

#include "structurize/structurize.h"

/* Far more than any plan needs, and soon reached by a plugin that never stops. */
#define MAX_OPS (1u << 26)

/* Nothing may unwind through the plugin's frames, so the first error is kept
 * until it has returned.
 */
struct recorder {
   struct lf_plan_writer writer;
   struct lf_op *ops;
   uint32_t count, capacity;
   struct lf_error error;
};

static void
record_error(struct recorder *r, enum lf_status status, const char *message)
{
   if (r->error.status == LF_OK) {
      r->error.status = status;
      snprintf(r->error.message, sizeof(r->error.message), "%s", message);
   }
}

static void
record_failure(struct lf_plan_writer *writer, const char *message)
{
   record_error((struct recorder *)writer, LF_ERROR_PLUGIN, message ? message : "no reason given");
}

static void
record_op(struct lf_plan_writer *writer, uint32_t kind, uint32_t a, uint32_t b)
{
   struct recorder *r = (struct recorder *)writer;
   if (r->count == MAX_OPS)
      record_error(r, LF_ERROR_LIMIT, "its plan is too long");
   if (r->error.status != LF_OK)
      return;

   if (r->count == r->capacity) {
      const uint32_t capacity = LF_MAX(r->capacity * 2, 256);
      struct lf_op *grown = realloc(r->ops, capacity * sizeof(*grown));
      if (!grown) {
         record_error(r, LF_ERROR_MEMORY, "out of memory");
         return;
      }
      r->ops = grown;
      r->capacity = capacity;
   }
   r->ops[r->count++] = (struct lf_op){kind, a, b};
}

static void
free_recording(void *data)
{
   free(((struct recorder *)data)->ops);
}

static void
run_plugin(struct lf_context *ctx, const void *data, const struct lf_graph *graph,
           const struct lf_source *source, lf_op_vec *ops)
{
   const struct lf_plugin *plugin = data;
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct recorder *r = lf_new(scratch, struct recorder, 1);
   r->writer = (struct lf_plan_writer){.emit = record_op, .fail = record_failure};
   lf_defer(scratch, free_recording, r);

   plugin->structurize(graph, &r->writer);
   if (r->error.status != LF_OK)
      lf_fail(ctx, r->error.status, "the structurizer gave up: %s", r->error.message);

   for (uint32_t i = 0; i < r->count; i++)
      lf_push(ctx, ops, r->ops[i]);
   lf_scratch_free(scratch);
}

struct lf_structurizer
lf_adopt_plugin(struct lf_context *ctx, const char *name, const struct lf_plugin *plugin)
{
   if (plugin->abi != LF_PLUGIN_ABI) {
      lf_fail(ctx, LF_ERROR_PLUGIN, "%s was built for version %u of the plugin ABI, not version %u",
              name, plugin->abi, LF_PLUGIN_ABI);
   }
   if (!plugin->structurize)
      lf_fail(ctx, LF_ERROR_PLUGIN, "%s has no structurize function", name);

   return (struct lf_structurizer){
      .name = name,
      .keeps_convergence = !(plugin->flags & LF_PLUGIN_IGNORES_CONVERGENCE),
      .plan = run_plugin,
      .data = plugin,
   };
}

const struct lf_plugin *
lf_plugin_of(const struct lf_structurizer *structurizer)
{
   return structurizer->plan == run_plugin ? structurizer->data : NULL;
}

static struct lf_split
split_every_switch(struct lf_context *ctx, const struct lf_graph *graph,
                   const struct lf_source *source)
{
   return lf_split_switches(ctx, graph);
}

struct lf_structurizer
lf_as_in_driver(struct lf_structurizer structurizer)
{
   const struct lf_plugin *plugin = lf_plugin_of(&structurizer);
   if (plugin && !(plugin->flags & LF_PLUGIN_TAKES_SWITCHES))
      structurizer.split = split_every_switch;
   return structurizer;
}
