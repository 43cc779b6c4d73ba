/* SPDX-License-Identifier: MIT */

/* A message is a struct as it is, and then what each of its pointers leads to. One function walks
 * the pointers for both ends.
 */

#include "lab/compiler/message.h"

#define MAX_MESSAGE_SIZE (1u << 30)

struct stream {
   struct lf_context *ctx;
   const uint8_t *next; /* NULL while it is written */
   LF_VEC(uint8_t) written;
};

/* Returns what the pointer is to be at this end. A pointer that was read only says if it is NULL.
 */
static void *
move(struct stream *s, const void *data, size_t size)
{
   if (!data || !size)
      return NULL;

   if (s->next) {
      s->next += size;
      return lf_copy(s->ctx, s->next - size, size);
   }

   if (size > MAX_MESSAGE_SIZE - s->written.count)
      lf_fail(s->ctx, LF_ERROR_LIMIT, "the resources are over %u MiB together",
              MAX_MESSAGE_SIZE >> 20);
   lf_reserve(s->ctx, &s->written, size);
   memcpy(s->written.data + s->written.count, data, size);
   s->written.count += size;
   return (void *)data;
}

#define MOVE(s, pointer, count) ((pointer) = move(s, pointer, (count) * sizeof(*(pointer))))

static const char *
move_string(struct stream *s, const char *text)
{
   return text ? move(s, text, strlen(s->next ? (const char *)s->next : text) + 1) : NULL;
}

static const struct lf_format *
move_format(struct stream *s, const struct lf_format *format)
{
   return format ? lf_format_named(move_string(s, s->next ? "" : format->name)) : NULL;
}

static struct simulation_settings
move_settings(struct stream *s, const struct simulation_settings *given)
{
   assert(given);
   struct simulation_settings settings = *MOVE(s, given, 1);
   struct workload_options *w = &settings.workload;

   MOVE(s, w->push_constants.data, w->push_constants.size);
   MOVE(s, w->supplies.data, w->supplies.count);
   for (uint32_t i = 0; i < w->supplies.count; i++) {
      struct supply *supply = &w->supplies.data[i];
      supply->name = move_string(s, supply->name);
      supply->format = move_format(s, supply->format);
      MOVE(s, supply->content.data, supply->content.size);
   }
   return settings;
}

struct lf_bytes
pack_settings(struct lf_context *ctx, const struct simulation_settings *settings)
{
   struct stream s = {ctx};
   move_settings(&s, settings);
   return (struct lf_bytes){s.written.data, s.written.count};
}

struct simulation_settings
unpack_settings(struct lf_context *ctx, struct lf_bytes message)
{
   return move_settings(&(struct stream){ctx, message.data}, &(struct simulation_settings){0});
}

static struct simulation
move_simulation(struct stream *s, const struct simulation *given)
{
   struct simulation simulation = *MOVE(s, given, 1);
   struct lf_workload *w = &simulation.workload;

   MOVE(s, simulation.spirv.data, simulation.spirv.size);
   MOVE(s, w->push_constants.data, w->push_constants.size);
   MOVE(s, w->resources.data, w->resources.count);
   MOVE(s, w->views.data, w->views.count);
   MOVE(s, w->variables.data, w->variables.count);

   for (uint32_t i = 0; i < w->resources.count; i++) {
      struct lf_resource *resource = &w->resources.data[i];
      resource->name = move_string(s, resource->name);
      resource->format = move_format(s, resource->format);
      MOVE(s, resource->content.data, resource->content.size);
   }
   for (uint32_t i = 0; i < w->views.count; i++)
      w->views.data[i].format = move_format(s, w->views.data[i].format);
   for (uint32_t i = 0; i < w->variables.count; i++) {
      struct lf_bound_variable *variable = &w->variables.data[i];
      variable->name = move_string(s, variable->name);
      MOVE(s, variable->views, variable->length);
   }
   return simulation;
}

struct lf_bytes
pack_simulation(struct lf_context *ctx, const struct simulation *simulation)
{
   struct stream s = {ctx};
   move_simulation(&s, simulation);
   return (struct lf_bytes){s.written.data, s.written.count};
}

struct simulation
unpack_simulation(struct lf_context *ctx, struct lf_bytes message)
{
   return move_simulation(&(struct stream){ctx, message.data}, &(struct simulation){0});
}

struct lf_bytes
pack_simulated(struct lf_context *ctx, const struct simulation *simulation,
               const struct simulated *result)
{
   struct stream s = {ctx};

   move(&s, &result->profile.counts, sizeof(result->profile.counts));
   for (uint32_t i = 0; i < simulation->workload.resources.count; i++)
      move(&s, result->resources[i].data, result->resources[i].size);
   return (struct lf_bytes){s.written.data, s.written.count};
}

struct simulated
unpack_simulated(struct lf_context *ctx, const struct simulation *simulation,
                 struct lf_bytes message)
{
   struct lf_bytes *resources = lf_new(ctx, struct lf_bytes, simulation->workload.resources.count);
   struct simulated result = {.resources = resources};
   const uint8_t *next = message.data + sizeof(result.profile.counts);

   memcpy(&result.profile.counts, message.data, sizeof(result.profile.counts));
   for (uint32_t i = 0; i < simulation->workload.resources.count; next += resources[i++].size)
      resources[i] = (struct lf_bytes){next, simulation->workload.resources.data[i].content.size};
   return result;
}
