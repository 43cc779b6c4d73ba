/* SPDX-License-Identifier: MIT */

#include "cli/workload.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/driver.h"

#define ZEROS "zeros:"

const char *
split_name(struct lf_context *ctx, const char *text, const char **name)
{
   const size_t length = strcspn(text, "=/");
   *name = text[length] == '=' && length && access(text, F_OK)
              ? lf_format(ctx, "%.*s", (int)length, text)
              : NULL;
   return *name ? text + length + 1 : text;
}

static struct lf_bytes
read_content(struct lf_context *ctx, const struct arguments *args, const char *source)
{
   if (!strncmp(source, ZEROS, strlen(ZEROS)))
      return (struct lf_bytes){NULL,
                               parse_number(args, ZEROS, source + strlen(ZEROS), 1, UINT32_MAX)};

   blame(source);
   const struct lf_bytes content = read_input(ctx, source);
   if (!content.size)
      lf_malformed(ctx, "the file is empty");
   blame(NULL);
   return content;
}

void
take_workload_option(struct lf_context *ctx, const struct arguments *args, int option,
                     struct workload_options *options)
{
   if (option == OPTION_BUFFER) {
      struct named_buffer buffer;
      buffer.content = read_content(ctx, args, split_name(ctx, optarg, &buffer.name));
      lf_push(ctx, &options->buffers, buffer);
   } else if (option == OPTION_GROUPS) {
      char *rest = lf_format(ctx, "%s", optarg);
      for (uint32_t i = 0; i < 3; i++)
         options->groups[i] =
            rest ? parse_number(args, "--groups", i < 2 ? strsep(&rest, ",") : rest, 1, UINT32_MAX)
                 : 1;
   } else if (option == OPTION_PUSH) {
      const struct lf_bytes content = read_content(ctx, args, optarg);
      const size_t size = (content.size + 3) / 4 * 4;
      uint8_t *padded = lf_new(ctx, uint8_t, size);
      if (content.data)
         memcpy(padded, content.data, content.size);
      options->push_constants = (struct lf_bytes){padded, size};
   } else if (option == OPTION_DEVICE) {
      options->device = parse_number(args, "--device", optarg, 0, UINT32_MAX);
   } else {
      options->is_lavapipe = true;
   }
}

static const char *
register_of(const struct runnable *runnable, uint32_t variable)
{
   for (uint32_t i = 0; i < runnable->facts.dxil.placements.count; i++) {
      const struct lf_dxil_placement *placement = &runnable->facts.dxil.placements.data[i];
      if (placement->variable == variable && placement->register_class != LF_REGISTER_COUNTER)
         return placement->register_name;
   }
   return "";
}

static bool
is_same_but_for_spaces(const char *a, const char *b)
{
   for (;; a++, b++) {
      a += strspn(a, " ");
      b += strspn(b, " ");
      if (!*b && (!strcmp(a, ",space0") || !strcmp(a, ", space0")))
         return true;
      if (*a != *b || !*a)
         return *a == *b;
   }
}

static const char *
place_of(const struct runnable *runnable, const struct lf_descriptor *binding)
{
   return lf_format(runnable->module.ctx, "%u.%u", binding->set, binding->binding);
}

uint32_t
find_buffer(const struct runnable *runnable, const char *name)
{
   for (uint32_t i = 0; i < runnable->bindings.count; i++) {
      const struct lf_descriptor *binding = &runnable->bindings.data[i];
      if (!strcmp(name, place_of(runnable, binding)) || !strcmp(name, binding->name) ||
          is_same_but_for_spaces(name, register_of(runnable, binding->variable)))
         return i;
   }
   return LF_NONE;
}

const char *
buffer_name(const struct runnable *runnable, uint32_t index)
{
   const struct lf_descriptor *binding = &runnable->bindings.data[index];
   const char *name = register_of(runnable, binding->variable);
   return *name ? name : place_of(runnable, binding);
}

static int
compare_bindings(const void *left, const void *right)
{
   const struct lf_descriptor *a = left, *b = right;
   if (a->set != b->set)
      return a->set < b->set ? -1 : 1;
   if (a->binding != b->binding)
      return a->binding < b->binding ? -1 : 1;
   return a->variable < b->variable ? -1 : 1;
}

static void
list_bindings(struct lf_context *ctx, struct runnable *r)
{
   struct lf_descriptor *all = r->reflection.descriptors.data;
   if (r->reflection.descriptors.count)
      qsort(all, r->reflection.descriptors.count, sizeof(*all), compare_bindings);

   for (uint32_t i = 0; i < r->reflection.descriptors.count; i++) {
      if (!i || all[i].set != all[i - 1].set || all[i].binding != all[i - 1].binding)
         lf_push(ctx, &r->bindings, all[i]);
      if (all[i].count != 1 ||
          (all[i].kind != LF_BINDING_STORAGE_BUFFER && all[i].kind != LF_BINDING_UNIFORM_BUFFER))
         lf_unsupported(ctx,
                        "only constant, raw and structured buffers can be given, and %s is none, "
                        "or is an array",
                        buffer_name(r, r->bindings.count - 1));
   }
}

static void
assign_buffers(struct lf_context *ctx, struct runnable *r, const struct workload_options *options)
{
   for (uint32_t i = 0; i < r->bindings.count; i++)
      lf_push(ctx, &r->workload.buffers, (struct lf_bytes){0});
   struct lf_bytes *buffers = r->workload.buffers.data;

   for (uint32_t i = 0; i < options->buffers.count; i++) {
      const struct named_buffer *given = &options->buffers.data[i];
      if (given->name && find_buffer(r, given->name) != LF_NONE)
         buffers[find_buffer(r, given->name)] = given->content;
   }

   for (uint32_t i = 0, next = 0; i < options->buffers.count; i++) {
      if (options->buffers.data[i].name)
         continue;
      while (next < r->bindings.count && buffers[next].size)
         next++;
      if (next == r->bindings.count)
         lf_unsupported(ctx, "more buffers are given than the shader's %u", r->bindings.count);
      buffers[next] = options->buffers.data[i].content;
   }

   struct lf_text missing = {ctx};
   for (uint32_t i = 0; i < r->bindings.count; i++) {
      if (!buffers[i].size)
         lf_print(&missing, "%s%s", missing.chars.count ? " and " : "", buffer_name(r, i));
   }
   if (missing.chars.count)
      lf_unsupported(ctx, "no --buffer is given for %s", missing.chars.data);
}

struct runnable
prepare_to_run(struct lf_context *ctx, struct lf_bytes shader,
               const struct input_options *input_options, const struct workload_options *options)
{
   struct runnable r = {0};
   r.module = parse_shader(ctx, shader, input_options, &r.facts);
   r.reflection = lf_spv_reflect(ctx, &r.module);

   if (r.reflection.entry_points.count != 1 ||
       r.reflection.entry_points.data[0].stage != SpvExecutionModelGLCompute)
      lf_unsupported(ctx, "only a file with one compute shader can be run");
   if (r.reflection.has_push_constants && !options->push_constants.size)
      lf_unsupported(ctx, "the shader has push constants: give them with --push");
   if (r.reflection.has_push_constants)
      r.workload.push_constants = options->push_constants;
   for (uint32_t i = 0; i < 3; i++)
      r.workload.groups[i] = LF_MAX(options->groups[i], 1);

   list_bindings(ctx, &r);
   assign_buffers(ctx, &r, options);
   return r;
}

const struct lf_device *
open_chosen_device(struct lf_context *ctx, const struct workload_options *options)
{
   if (options->is_lavapipe)
      select_driver(ctx,
                    &(struct driver_setup){.is_lavapipe = true,
                                           .structurizer = &(struct choice){.is_source = true}});
   return lf_device_open(
      ctx, (struct lf_device_choice){LF_DEVICE_RUNS, LF_ROBUST_BUFFERS_2, options->device});
}
